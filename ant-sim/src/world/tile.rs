//! One cell of a world, before a match begins.

use serde::{Deserialize, Serialize};

use crate::Colour;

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

    /// Returns the tile that a character of a world file stands for.
    pub fn from_symbol(symbol: char) -> Option<Tile> {
        match symbol {
            '#' => Some(Tile::Rock),
            '.' => Some(Tile::CLEAR),
            '+' => Some(Tile::Hill(Colour::Red)),
            '-' => Some(Tile::Hill(Colour::Black)),
            digit => digit.to_digit(10).map(|food| Tile::Clear { food: food as u8 }),
        }
    }

    /// Returns the tile's character in a world file.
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
