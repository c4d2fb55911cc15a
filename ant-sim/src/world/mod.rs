//! The map that a match is played on: reading it, writing it, generating it and describing it.

mod border;
mod distances;
mod generate;
mod map;
mod read;
mod summary;
mod text;
mod tile;
mod write;

pub use generate::{BUILT_IN_WORLD_SEED, UnknownWorldKind, WorldKind};
pub use map::{InvalidWorld, MAX_WORLD_SIDE, World};
pub use summary::{HillSummary, WorldSummary, WorldWarning};
pub use tile::Tile;
pub use write::WorldFormat;
