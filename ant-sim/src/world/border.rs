//! The border of rock around a world, which other simulators need.

use super::map::{InvalidWorld, World};
use super::tile::Tile;
use crate::Position;

impl World {
    /// Returns whether every cell at the edge is rock.
    pub fn has_border(&self) -> bool {
        self.open_sides() == [false; 4]
    }

    /// Returns a copy with rock added along each side that is open. Every match on the copy has the same
    /// result.
    ///
    /// # Errors
    ///
    /// Fails if a side would grow past [`MAX_WORLD_SIDE`](crate::MAX_WORLD_SIDE).
    pub fn with_border(&self) -> Result<World, InvalidWorld> {
        let [left, right, top, bottom] = self.open_sides().map(usize::from);
        // Odd rows are shifted, so two rows are added at the top to keep them odd.
        let top = 2 * top;
        let width = left + self.width() + right;
        let height = top + self.height() + bottom;
        let tile =
            |x: usize, y: usize| Some(self.tile(Position::new(x.checked_sub(left)?, y.checked_sub(top)?)));
        let tiles = (0..height).flat_map(|y| (0..width).map(move |x| tile(x, y).unwrap_or(Tile::Rock)));
        World::from_tiles(width, height, tiles.collect())
    }

    /// Returns whether the left, right, top and bottom edges have a cell that is not rock.
    fn open_sides(&self) -> [bool; 4] {
        let is_clear = |x, y| self.tile(Position::new(x, y)) != Tile::Rock;
        let [left, right] = [0, self.width() - 1].map(|x| (0..self.height()).any(|y| is_clear(x, y)));
        let [top, bottom] = [0, self.height() - 1].map(|y| (0..self.width()).any(|x| is_clear(x, y)));
        [left, right, top, bottom]
    }
}
