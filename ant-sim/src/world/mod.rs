//! The map that a match is played on.

mod border;
mod generate;
mod read;
mod text;
mod write;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
pub use write::WorldFormat;

use crate::{Colour, Position};

/// The most columns, and the most rows, that a world can have.
pub const MAX_WORLD_SIDE: usize = 2000;

/// What a world file says about one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tile {
    /// `#`.
    Rock,
    /// `.`, or a digit.
    Clear {
        /// The food that lies there at the start, 0 to 9.
        food: u8,
    },
    /// `+` for red and `-` for black. An ant starts there.
    Hill(Colour),
}

impl Tile {
    /// A clear cell with no food.
    pub const CLEAR: Tile = Tile::Clear { food: 0 };

    /// The tile that a character of a world file stands for.
    pub fn from_symbol(symbol: char) -> Option<Tile> {
        match symbol {
            '#' => Some(Tile::Rock),
            '.' => Some(Tile::CLEAR),
            '+' => Some(Tile::Hill(Colour::Red)),
            '-' => Some(Tile::Hill(Colour::Black)),
            digit => digit.to_digit(10).map(|food| Tile::Clear { food: food as u8 }),
        }
    }

    /// Its character in a world file.
    pub fn symbol(self) -> char {
        match self {
            Tile::Rock => '#',
            Tile::CLEAR => '.',
            Tile::Hill(Colour::Red) => '+',
            Tile::Hill(Colour::Black) => '-',
            Tile::Clear { food } => char::from(b'0' + food.min(9)),
        }
    }
}

/// A grid of hexagonal tiles. Clones share them.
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
    width: usize,
    tiles: Arc<[Tile]>,
}

/// Why some tiles are not a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidWorld {
    /// A side is 0 or above [`MAX_WORLD_SIDE`].
    #[error("a world's width and height go from 1 to {MAX_WORLD_SIDE}")]
    Size,
    /// There are too few tiles or too many.
    #[error("the number of tiles is not the width times the height")]
    TileCount,
    /// A world file could not hold so much food.
    #[error("a cell starts with at most 9 food")]
    Food,
}

impl World {
    /// A world of `tiles`, given in reading order.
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

    /// The contest world that is played when no other is given.
    pub fn built_in() -> World {
        World::generate(2004)
    }

    /// Whether it has the size of a generated world, and as many tiles of each kind.
    pub fn looks_generated(&self) -> bool {
        let census = |world: &World| {
            let mut symbols: Vec<char> = world.tiles.iter().map(|tile| tile.symbol()).collect();
            symbols.sort_unstable();
            (world.width, symbols)
        };
        census(self) == census(&World::built_in())
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.tiles.len() / self.width
    }

    /// Whether a position is on the grid.
    pub fn contains(&self, position: Position) -> bool {
        position.x < self.width && position.y < self.height()
    }

    /// The tile at a position. Everything outside the grid is rock.
    pub fn tile(&self, position: Position) -> Tile {
        if self.contains(position) { self.tiles[position.y * self.width + position.x] } else { Tile::Rock }
    }

    /// Every tile, in reading order.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// Every position, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        let width = self.width;
        (0..self.height()).flat_map(move |y| (0..width).map(move |x| Position { x, y }))
    }
}
