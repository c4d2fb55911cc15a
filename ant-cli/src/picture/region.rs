//! A part of the world, as the command line names it.

use std::str::FromStr;

use ant_sim::{MAX_WORLD_SIDE, Position, World};

use crate::failure::{Failure, Result};

/// Enough to hold a contest hill and a ring around it.
const DEFAULT_REACH: usize = 6;

/// The cells within `reach` columns and rows of one.
#[derive(Clone, Copy)]
pub struct Region {
    middle: Position,
    reach: usize,
}

impl Region {
    pub const ALL: Region = Region { middle: Position::new(0, 0), reach: MAX_WORLD_SIDE };

    /// Its top left and bottom right cells in a world.
    pub fn corners(self, world: &World) -> Result<(Position, Position)> {
        let (Region { middle, reach }, width, height) = (self, world.width(), world.height());
        if !world.contains(middle) {
            return Err(Failure::new(format!("{middle} is outside the world, which is {width} by {height}")));
        }
        let first = Position::new(middle.x.saturating_sub(reach), middle.y.saturating_sub(reach));
        Ok((first, Position::new((middle.x + reach).min(width - 1), (middle.y + reach).min(height - 1))))
    }
}

impl FromStr for Region {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Option<Vec<usize>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
        match numbers.as_deref() {
            Some(&[x, y]) => Ok(Region { middle: Position { x, y }, reach: DEFAULT_REACH }),
            Some(&[x, y, reach]) => {
                Ok(Region { middle: Position { x, y }, reach: reach.min(MAX_WORLD_SIDE) })
            }
            _ => Err("write a column and a row, and how far to reach if you like, such as 40,25 or 40,25,3"),
        }
    }
}
