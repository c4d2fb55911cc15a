//! Random worlds of each kind.
//!
//! Results files name worlds by their kinds and seeds, so a seed must give the same world for ever and on every
//! platform. The code here therefore uses no floating point and no hash order, and any change to the numbers that it
//! draws needs a new kind.

mod canvas;
mod contest;
mod kind;
mod random;
mod shape;
mod sussex;
mod varied;

pub use kind::{UnknownWorldKind, WorldKind};

use self::random::Random;
use super::map::World;

/// The seed of [`World::built_in`].
pub const BUILT_IN_WORLD_SEED: u64 = 2004;

impl WorldKind {
    /// Generates a world of this kind. A seed gives the same world on every platform and in every release.
    pub fn generate(self, seed: u64) -> World {
        // Each kind has its own stream, so that the worlds of one seed are independent samples.
        match self {
            WorldKind::Contest => contest::generate(&mut Random::new(seed, 0)),
            WorldKind::Sussex => sussex::generate(&mut Random::new(seed, 1)),
            WorldKind::Varied => varied::generate(&mut Random::new(seed, 2)),
        }
    }
}

impl World {
    /// Generates a contest world: 100 by 100, with two hills of 91 cells, ten rocks and eight blobs of food.
    /// [`WorldKind::generate`] makes the other kinds.
    ///
    /// A seed gives the same world on every platform and in every release.
    pub fn generate(seed: u64) -> World {
        WorldKind::Contest.generate(seed)
    }

    /// Returns the contest world that is played when no other is given.
    pub fn built_in() -> World {
        World::generate(BUILT_IN_WORLD_SEED)
    }

    /// Returns whether the world has the size of a generated contest world, and as many tiles of each kind.
    #[doc(hidden)]
    pub fn looks_generated(&self) -> bool {
        let contents = |world: &World| {
            let mut symbols: Vec<char> = world.tiles.iter().map(|tile| tile.symbol()).collect();
            symbols.sort_unstable();
            (world.width, symbols)
        };
        contents(self) == contents(&World::built_in())
    }
}
