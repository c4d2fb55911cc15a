//! Plays games. The engine is private to this module, so [`Game`] and [`Matchup`] are the only ways to reach it.

mod engine;
mod matchup;
mod play;
mod setup;
mod starts;

pub use matchup::Matchup;
pub use play::{DEFAULT_SEED, Game, MATCH_ROUNDS, play};
pub use setup::{Setup, SetupError};
pub(crate) use starts::unusual_starts;
