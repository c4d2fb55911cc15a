//! Positions on the grid of hexagons.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The number of directions that an ant can face. They run clockwise from 0, which is east.
pub const DIRECTIONS: u8 = 6;

/// A cell's column and row, from (0, 0) at the top left. Odd rows are shifted half a cell to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Position {
    /// The column.
    pub x: usize,
    /// The row.
    pub y: usize,
}

impl Position {
    /// Creates the position of column `x` in row `y`.
    pub const fn new(x: usize, y: usize) -> Self {
        Position { x, y }
    }

    /// Returns the fewest moves from this cell to another, ignoring rocks.
    pub fn distance(self, other: Position) -> usize {
        let half_cells = |position: Position| 2 * position.x + position.y % 2;
        let rows = self.y.abs_diff(other.y);
        rows + half_cells(self).abs_diff(half_cells(other)).saturating_sub(rows) / 2
    }

    /// Returns the next cell in a direction, unless that is above or to the left of the grid.
    ///
    /// ```
    /// use ant_sim::Position;
    ///
    /// assert_eq!(Position::new(3, 1).neighbour(1), Some(Position::new(4, 2)));
    /// assert_eq!(Position::new(0, 0).neighbour(3), None);
    /// ```
    pub fn neighbour(self, direction: u8) -> Option<Position> {
        let shift = (self.y % 2) as isize;
        let steps = [(1, 0), (shift, 1), (shift - 1, 1), (-1, 0), (shift - 1, -1), (shift, -1)];
        let (dx, dy) = steps[usize::from(direction % DIRECTIONS)];
        Some(Position { x: self.x.checked_add_signed(dx)?, y: self.y.checked_add_signed(dy)? })
    }
}

impl From<(usize, usize)> for Position {
    fn from((x, y): (usize, usize)) -> Self {
        Position { x, y }
    }
}

/// Writes `(x, y)`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}
