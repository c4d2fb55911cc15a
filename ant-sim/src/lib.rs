//! An exact and fast simulator of the ICFP 2004 ant game.
//!
//! ```
//! use ant_core::{Brain, Instruction, Op, Side};
//! use ant_sim::{DEFAULT_SEED, World, play};
//!
//! let spinner = Brain::new(vec![Instruction::then(Op::Turn(Side::Left), 0)])?;
//! let outcome = play(&World::built_in(), &spinner, &spinner, DEFAULT_SEED, 1_000);
//! assert_eq!((outcome.red.alive, outcome.winner()), (91, None));
//! # Ok::<(), ant_core::InvalidBrain>(())
//! ```
//!
//! Two Cargo features, both on by default, add the modules that play many matches on all cores: `tournaments`
//! adds `tournament`, `hand_ins` and `label`, and `tuning` adds `compare` and `tune` too.

#![warn(missing_debug_implementations)]

mod ant;
mod cell;
mod colour;
#[cfg(feature = "tuning")]
pub mod compare;
pub mod debug;
mod engine;
mod event;
mod game;
#[cfg(feature = "tournaments")]
pub mod hand_ins;
#[cfg(feature = "tournaments")]
#[doc(hidden)]
pub mod label;
pub mod life;
mod matchup;
mod observer;
mod outcome;
mod position;
pub mod rennes;
mod scenario;
mod setup;
mod starts;
pub mod stats;
#[cfg(feature = "tournaments")]
#[doc(hidden)]
pub mod text;
#[cfg(feature = "tournaments")]
pub mod tournament;
mod trace;
#[cfg(feature = "tuning")]
pub mod tune;
mod world;

pub use ant::{Ant, AntId};
pub use cell::Cell;
pub use colour::Colour;
pub use debug::{Behaviour, Profile, Replay, STUCK_ROUNDS, Stuck, Usage};
pub use event::{DEATH_FOOD, Death, Move, Step, Transfer};
pub use game::{DEFAULT_SEED, Game, MATCH_ROUNDS, play};
pub use matchup::Matchup;
pub use observer::Observer;
pub use outcome::{Outcome, Score};
pub use position::{DIRECTIONS, Position};
pub use scenario::{Drawing, IntoBrain, Scenario, Scene};
pub use setup::{Setup, SetupError};
pub use trace::write_trace;
pub use world::{InvalidWorld, MAX_WORLD_SIDE, Tile, World, WorldFormat};
