//! Many matches on every core, their results files, and the standings that they give.
//!
//! An *entrant* is a brain with a name, which plays in a tournament.
//!
//! ```
//! use ant_sim::tournament::{Conditions, Entrant, NamedWorld, Tournament};
//!
//! let entrants = vec![
//!     Entrant::new("spinner", ant_core::compile("loop { turn Left }")?),
//!     Entrant::new("walker", ant_core::compile("loop { move else { turn Right } }")?),
//! ];
//! let conditions = Conditions { rounds: 1_000, ..Conditions::on(NamedWorld::series(1, 3)) };
//! let standings = Tournament::round_robin(entrants, conditions)?.play()?;
//! assert_eq!((standings.matches, standings.entrants[0].total.draws), (6, 6));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod appender;
mod by_kind;
mod display;
mod error;
mod estimate;
mod fingerprint;
mod groups;
mod identity;
mod match_side;
mod merge;
mod missing;
mod named_world;
mod names;
mod ranking;
mod record;
mod results;
mod run;
mod schedule;
mod standings;

pub(crate) use by_kind::WorldKinds;
#[cfg(feature = "tuning")]
pub(crate) use by_kind::kind_name;
pub use error::Error;
pub use estimate::Estimate;
pub(crate) use match_side::{MatchSide, worst_losses};
pub use merge::{Merge, Merged};
pub use named_world::{MAX_GENERATED_WORLDS, NamedWorld};
pub use record::Record;
pub use results::is_results_file;
pub use run::{Reused, Run, Shard};
pub(crate) use schedule::entrants;
pub use schedule::{Conditions, Entrant, Tournament};
#[cfg(feature = "tuning")]
pub(crate) use standings::points;
pub use standings::{Difference, Encounter, Performance, Standing, Standings};
