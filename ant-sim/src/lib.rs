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
//! adds `tournament`, `aggregate`, `hand_ins` and `label`, and `tuning` adds `compare` and `tune` too.

#![warn(missing_debug_implementations, clippy::missing_errors_doc)]

// The modules are in layers: each uses only those that are declared above it.
mod model;

mod world;

mod game;
#[doc(hidden)]
pub mod rennes;

mod scenario;
pub mod stats;
#[doc(hidden)]
pub mod text;
mod trace;

pub mod debug;

pub mod equiv;
#[cfg(feature = "tournaments")]
#[doc(hidden)]
pub mod label;
pub mod life;
pub mod testing;

#[cfg(feature = "tournaments")]
#[allow(clippy::missing_errors_doc)]
pub mod hand_ins;
#[cfg(feature = "tournaments")]
pub mod tournament;

#[cfg(feature = "tournaments")]
pub mod aggregate;

#[cfg(feature = "tuning")]
mod trials;

#[cfg(feature = "tuning")]
pub mod compare;
#[cfg(feature = "tuning")]
pub mod tune;

#[doc(no_inline)]
pub use debug::{Behaviour, Profile, Replay, STUCK_ROUNDS, Stuck, Usage};
pub use game::{DEFAULT_SEED, Game, MATCH_ROUNDS, Matchup, Setup, SetupError, play};
pub use model::{
    Ant, AntId, Cell, Colour, DEATH_FOOD, DIRECTIONS, Death, Move, Observer, Outcome, Position, Score, Step,
    Transfer,
};
pub use scenario::{Drawing, IntoBrain, Scenario, Scene};
pub use trace::write_trace;
pub use world::{
    BUILT_IN_WORLD_SEED, HillSummary, InvalidWorld, MAX_WORLD_SIDE, Tile, UnknownWorldKind, World,
    WorldFormat, WorldKind, WorldSummary, WorldWarning,
};
