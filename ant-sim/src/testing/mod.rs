//! Runs the `test` blocks of a program.
//!
//! Nothing here needs a thread, a clock or a disk.
//!
//! ```
//! use ant_core::{Options, Source};
//! use ant_sim::testing::TestSuite;
//!
//! let text = r#"
//!     fun deliver() { while not sense Here Home { move }; drop }
//!
//!     test "a loaded ant delivers" {
//!         world "+ . R3";
//!         red { deliver() }
//!         expect score(Red) == 2 within 100
//!     }"#;
//! let suite = TestSuite::new(Source::new("colony.ant", text), &Options::default())?;
//! let result = suite.run(&suite.tests()[0]);
//! let failure = result.failure().unwrap();
//! assert_eq!(failure.message, "this `expect` does not hold within 100 rounds: `score(Red)` is 1");
//! assert_eq!(suite.sources().locate(failure.span).line, 7);
//! # Ok::<(), ant_core::Report>(())
//! ```

mod colonies;
mod functions;
mod macro_suite;
mod result;
mod simulator;
mod suite;

pub use macro_suite::MacroSuite;
pub use result::{AntStatus, TestFailure, TestGame, TestResult, TestVerdict};
pub use suite::{Test, TestSuite};

pub use crate::scenario::stacks::AntFrame;
