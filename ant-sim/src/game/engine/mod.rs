//! The engine, which plays rounds by the rules of the game. `docs/architecture.md#the-engine` explains the
//! design.
//!
//! Two optimisations skip instructions during a run: forecasts (`forecast.rs`) and sleep (`sleep.rs`). Both
//! end before the run returns, so between two runs the state is exact, and can be read and cloned.
//!
//! The inner loop has no bounds checks. Every function that relies on its caller for that is `unsafe`, and
//! the invariants that justify the calls are stated on [`Engine`].

#![allow(unsafe_code, reason = "the inner loop has no bounds checks")]
#![warn(clippy::undocumented_unsafe_blocks)]

mod decode;
mod effects;
mod forecast;
mod grid;
mod group;
mod node;
mod random;
mod reporter;
mod round;
mod run;
mod sleep;
mod state;
mod subscription;

pub(super) use decode::DecodedBrains;
pub(super) use state::Engine;
pub(crate) use subscription::Subscription;
