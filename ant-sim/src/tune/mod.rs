//! Searches a program's `param`s for the values that play best against a field.
//!
//! ```
//! use ant_core::{Options, Source, compile};
//! use ant_sim::tune::{Settings, tune};
//!
//! let text = "param odds = 2 in 2..=30; loop { if flip odds { turn Left }; move; pickup }";
//! let field = [compile("loop { wait }")?];
//! let settings = Settings { budget: 40, holdout: 4, rounds: 200, ..Settings::default() };
//! let tuned = tune(&Source::new("walker.ant", text), &Options::default(), &field, &settings, |_| {})?;
//! assert!((2..=30).contains(&tuned.values["odds"].as_int().unwrap()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod axis;
mod effects;
mod evaluator;
mod features;
mod model;
mod observations;
mod regression;
mod run;
mod search;
mod settings;
#[cfg(test)]
mod simulation;
mod tuned;

pub use effects::Effect;
pub use run::{tune, tune_brain};
pub use settings::{Goal, Progress, Settings, Values};
pub use tuned::{BeforeAndAfter, Tuned, Verdict};
