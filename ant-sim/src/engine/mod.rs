//! The rules in motion. `docs/engine.md` explains the design.
//!
//! Between two calls, no ant sleeps or runs on a forecast, so the state can be read and cloned as it is.

#![allow(unsafe_code, reason = "the inner loop has no bounds checks")]

mod effects;
mod forecast;
mod grid;
mod node;
mod program;
mod random;
mod report;
mod round;
mod run;
mod sleep;
mod squad;
mod state;

pub use program::Program;
pub use state::Engine;
