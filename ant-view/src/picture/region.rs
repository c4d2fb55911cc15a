//! The part of a world that is drawn.

use ant_sim::{MAX_WORLD_SIDE, Position, World};

/// The cells within some number of columns and rows of a central cell.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    centre: Position,
    radius: usize,
}

/// The error that is returned when the centre of a [`Region`] is not a cell of the world.
#[derive(Debug, thiserror::Error)]
#[error("{centre} is outside the world, which is {width} by {height}")]
pub struct OutsideWorld {
    centre: Position,
    width: usize,
    height: usize,
}

impl Region {
    /// The whole of any world.
    pub const ALL: Region = Region { centre: Position::new(0, 0), radius: MAX_WORLD_SIDE };

    /// Returns the region that extends `radius` columns and rows to each side of `centre`.
    pub fn around(centre: Position, radius: usize) -> Self {
        Region { centre, radius: radius.min(MAX_WORLD_SIDE) }
    }

    /// Returns the top left and bottom right cells of the part of the region that lies in `world`.
    ///
    /// # Errors
    ///
    /// Fails if the centre of the region is outside the world.
    pub fn corners(self, world: &World) -> Result<(Position, Position), OutsideWorld> {
        let Region { centre, radius } = self;
        let width = world.width();
        let height = world.height();
        if !world.contains(centre) {
            return Err(OutsideWorld { centre, width, height });
        }
        let top_left = Position::new(centre.x.saturating_sub(radius), centre.y.saturating_sub(radius));
        let bottom_right =
            Position::new((centre.x + radius).min(width - 1), (centre.y + radius).min(height - 1));
        Ok((top_left, bottom_right))
    }
}
