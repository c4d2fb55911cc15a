//! Observers that explain a match: where the food went, what the ants were doing, and where.
//!
//! Each observer is created from a game, and must then see every round that the game plays. It panics if it
//! finds that it has missed one.
//!
//! ```
//! use ant_sim::stats::{Heat, Layer, Ledger};
//! use ant_sim::{Colour, Game, World};
//!
//! let world: World = "4\n1\n+ 5 # -".parse()?;
//! let fetcher = ant_core::compile(
//!     "fun about() { turn Left; turn Left; turn Left }
//!      loop { move; pickup; about(); move; drop; about() }",
//! )?;
//! let mut game = Game::new(&world, &fetcher, &fetcher, 1);
//! let mut ledger = Ledger::new(&game);
//! let mut heat = Heat::new(&game);
//! game.run_observed(100, &mut (&mut ledger, &mut heat));
//!
//! assert_eq!(ledger.balance().red.brought, 2);
//! assert_eq!(heat.map(Colour::Black, Layer::Walks).total(), 0);
//! # Ok::<(), ant_core::Report>(())
//! ```

mod food;
mod heat;
mod histogram;
mod label_roles;
mod leads;
mod ledger;
mod progress;
mod role_map;
mod roles;
mod series;
mod trips;

pub use food::{ColonyFood, FoodTotals};
pub use heat::{Heat, HeatMap, Layer};
#[cfg(feature = "tournaments")]
pub(crate) use histogram::Histogram;
pub use histogram::Spread;
pub use ledger::{ColonyStats, DeathSite, Deaths, Ledger};
pub use progress::Progress;
pub(crate) use role_map::RoleMap;
pub use roles::{Census, Role, Roles};
pub use series::MAX_SAMPLES;
pub use trips::Trips;
