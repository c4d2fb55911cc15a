//! The rock round a world, which other simulators need.

use super::{InvalidWorld, Tile, World};
use crate::Position;

impl World {
    /// Whether every cell at the edge is rock.
    pub fn has_border(&self) -> bool {
        self.open_sides() == [false; 4]
    }

    /// The same world with rock added along each side that is open. Every match on it goes as before.
    pub fn with_border(&self) -> Result<World, InvalidWorld> {
        let [left, right, top, bottom] = self.open_sides().map(usize::from);
        // Odd rows must stay odd.
        let top = 2 * top;
        let (width, height) = (left + self.width() + right, top + self.height() + bottom);
        let tile =
            |x: usize, y: usize| Some(self.tile(Position::new(x.checked_sub(left)?, y.checked_sub(top)?)));
        let tiles = (0..height).flat_map(|y| (0..width).map(move |x| tile(x, y).unwrap_or(Tile::Rock)));
        World::from_tiles(width, height, tiles.collect())
    }

    /// Left, right, top and bottom.
    fn open_sides(&self) -> [bool; 4] {
        let is_clear = |x, y| self.tile(Position::new(x, y)) != Tile::Rock;
        let [left, right] = [0, self.width() - 1].map(|x| (0..self.height()).any(|y| is_clear(x, y)));
        let [top, bottom] = [0, self.height() - 1].map(|y| (0..self.width()).any(|x| is_clear(x, y)));
        [left, right, top, bottom]
    }
}
