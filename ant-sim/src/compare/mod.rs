//! Tells whether a new version of a colony is better than the old, in no more matches than that takes.
//!
//! ```
//! use ant_core::compile;
//! use ant_sim::compare::{CompareSettings, CompareVerdict, compare};
//!
//! let old = compile("loop { wait }")?;
//! let new = compile(
//!     "use std::walk;
//!      loop { wander(4); if sense Here Home { drop } else { pickup } }",
//! )?;
//! let field = [("idler".to_owned(), old.clone())];
//! let mut settings = CompareSettings::default();
//! settings.rounds = 5_000;
//! let comparison = compare(&old, &new, &field, &settings, |_| {})?;
//! assert_eq!(comparison.verdict, CompareVerdict::Better);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod comparison;
mod lead_sums;
mod run;
mod sequential_test;
mod settings;
#[cfg(test)]
mod simulation;
mod sums;

pub use comparison::{ChangedMatch, CompareVerdict, Comparison, Figures, OpponentFigures};
pub use run::{compare, compare_many};
pub use settings::{CompareSettings, MAX_MATCHES, Measure};

pub use crate::trials::Food;
