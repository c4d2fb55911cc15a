//! The grid of tiles that makes up a world.

use std::sync::Arc;

use super::tile::Tile;
use crate::Position;

/// The most columns, and the most rows, that a world can have.
pub const MAX_WORLD_SIDE: usize = 2000;

/// A grid of hexagonal tiles. Cloning is cheap, since clones share the tiles.
///
/// ```
/// use ant_core::Source;
/// use ant_sim::{Position, Tile, World, WorldFormat};
///
/// let world = World::parse(&Source::new("strip.world", "4\n1\n+ 5 # -\n"))?;
/// assert_eq!(world.tile(Position::new(1, 0)), Tile::Clear { food: 5 });
/// assert_eq!(world.write(WorldFormat::Icfp), "4\n1\n+ 5 # - \n");
/// # Ok::<(), ant_core::Report>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct World {
    pub(super) width: usize,
    pub(super) tiles: Arc<[Tile]>,
}

/// Why some tiles are not a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidWorld {
    /// A side is 0 or above [`MAX_WORLD_SIDE`].
    #[error("a world's width and height go from 1 to {MAX_WORLD_SIDE}")]
    Size,
    /// There are too few tiles or too many.
    #[error("the number of tiles is not the width times the height")]
    TileCount,
    /// A tile has more than the 9 food that a world file can hold.
    #[error("a cell starts with at most 9 food")]
    Food,
}

impl World {
    /// Creates a world from `tiles`, given in reading order.
    ///
    /// # Errors
    ///
    /// Fails if a side is 0 or above [`MAX_WORLD_SIDE`], if the number of tiles is wrong, or if a tile has
    /// more than 9 food.
    pub fn from_tiles(width: usize, height: usize, tiles: Vec<Tile>) -> Result<World, InvalidWorld> {
        if ![width, height].iter().all(|side| (1..=MAX_WORLD_SIDE).contains(side)) {
            Err(InvalidWorld::Size)
        } else if tiles.len() != width * height {
            Err(InvalidWorld::TileCount)
        } else if tiles.iter().any(|tile| matches!(tile, Tile::Clear { food: 10.. })) {
            Err(InvalidWorld::Food)
        } else {
            Ok(World { width, tiles: tiles.into() })
        }
    }

    /// Returns the number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Returns the number of rows.
    pub fn height(&self) -> usize {
        self.tiles.len() / self.width
    }

    /// Returns whether a position is on the grid.
    pub fn contains(&self, position: Position) -> bool {
        position.x < self.width && position.y < self.height()
    }

    /// Returns the tile at a position. Everything outside the grid is rock.
    pub fn tile(&self, position: Position) -> Tile {
        if self.contains(position) { self.tiles[self.index(position)] } else { Tile::Rock }
    }

    /// Returns the place in reading order of a position on the grid.
    pub(super) fn index(&self, position: Position) -> usize {
        position.y * self.width + position.x
    }

    /// Returns every tile, in reading order.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Returns every position, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        let width = self.width;
        (0..self.height()).flat_map(move |y| (0..width).map(move |x| Position { x, y }))
    }
}
