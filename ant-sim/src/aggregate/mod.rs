//! A colony's profile over many matches, played on all cores.
//!
//! ```
//! use ant_core::{Options, Source, load};
//! use ant_sim::aggregate::AggregateProfile;
//! use ant_sim::tournament::{Conditions, NamedWorld};
//!
//! let colony = load(Source::new("spinner.ant", "loop { turn Left }"), &Options::default())?;
//! let rival = ant_core::compile("loop { wait }")?;
//! let conditions = Conditions { rounds: 100, ..Conditions::on(NamedWorld::series(1, 3)) };
//! let profile = AggregateProfile::record(&colony, &[rival], &conditions, 1, || {})?;
//! assert_eq!(profile.matches, 6);
//! assert_eq!(profile.lines[0].runs, 6 * 91 * 100);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod play;
mod report;
mod sums;

pub use report::{AggregateProfile, LedgerSum, RoleDeaths, RoleUse};
