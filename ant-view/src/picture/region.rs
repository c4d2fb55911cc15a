//! The part of a world that is drawn.

use ant_sim::{MAX_WORLD_SIDE, Position, World};

/// The cells within some number of columns and rows of a middle cell.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    middle: Position,
    reach: usize,
}

/// The middle of a [`Region`] is not a cell of the world.
#[derive(Debug, thiserror::Error)]
#[error("{middle} is outside the world, which is {width} by {height}")]
pub struct OutsideWorld {
    middle: Position,
    width: usize,
    height: usize,
}

impl Region {
    /// The whole of any world.
    pub const ALL: Region = Region { middle: Position::new(0, 0), reach: MAX_WORLD_SIDE };

    /// Returns the region that extends `reach` columns and rows to each side of `middle`.
    pub fn around(middle: Position, reach: usize) -> Self {
        Region { middle, reach: reach.min(MAX_WORLD_SIDE) }
    }

    /// Returns the top left and bottom right cells of the part of the region that lies in `world`.
    ///
    /// # Errors
    ///
    /// Fails if the middle of the region is outside the world.
    pub fn corners(self, world: &World) -> Result<(Position, Position), OutsideWorld> {
        let Region { middle, reach } = self;
        let width = world.width();
        let height = world.height();
        if !world.contains(middle) {
            return Err(OutsideWorld { middle, width, height });
        }
        let top_left = Position::new(middle.x.saturating_sub(reach), middle.y.saturating_sub(reach));
        let bottom_right =
            Position::new((middle.x + reach).min(width - 1), (middle.y + reach).min(height - 1));
        Ok((top_left, bottom_right))
    }
}
