//! Decides whether two brains behave alike, exactly and in O(n log n) time.
//!
//! [`equiv`] gives the verdict, and the path to a difference as states. [`EquivReport`] gives them in the files' own
//! lines, and plays the matches that show what they mean.
//!
//! ```
//! use ant_core::Brain;
//! use ant_sim::equiv::{EquivVerdict, equiv};
//!
//! let spinner: Brain = "loop { turn Left }".parse()?;
//! let verdict = |other: &str| other.parse().map(|other| equiv(&spinner, &other).verdict());
//! assert_eq!(verdict("Turn Left 1\nTurn Left 0")?, EquivVerdict::Same);
//! assert_eq!(verdict("spin:\nTurn Left\nGoto spin")?, EquivVerdict::Timing);
//! assert_eq!(verdict("turn Left; turn Left")?, EquivVerdict::Different);
//! # Ok::<(), ant_core::Report>(())
//! ```
//!
//! A `Goto` is *idle*, and so is a `Sense` whose two branches differ at most in idle rounds. A `Flip` is never idle,
//! because it draws from the random numbers that all ants share.

// Each module uses only those that are declared above it.
mod graph;

mod idle;
mod lockstep;

mod reduced;

mod path;

mod witness;

mod decide;

mod report;
mod text;

pub use decide::{EquivVerdict, Equivalence, equiv};
pub use path::{Activity, PathStep, Visit};
pub use report::{EquivReport, EquivSettings, IdleRounds, RealMatch, VisitedLine};
pub use witness::Witness;
