//! Sets of cells in axial coordinates, which can be moved and rotated without regard to odd and even rows.

use std::ops::Add;

use super::random::Random;

/// A cell or an offset, as steps to the east and steps to the south-east.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hex(pub i32, pub i32);

impl Hex {
    pub const ORIGIN: Hex = Hex(0, 0);

    /// Returns the cell in column `x` of row `y`.
    pub fn at(x: i32, y: i32) -> Hex {
        Hex(x - (y >> 1), y)
    }

    /// Returns the offset of one step in a direction, counted clockwise from east.
    pub fn step(direction: i32) -> Hex {
        [Hex(1, 0), Hex(0, 1), Hex(-1, 1), Hex(-1, 0), Hex(0, -1), Hex(1, -1)]
            [direction.rem_euclid(6) as usize]
    }

    pub fn column_and_row(self) -> (i32, i32) {
        (self.0 + (self.1 >> 1), self.1)
    }

    pub fn neighbours(self) -> impl Iterator<Item = Hex> {
        (0..6).map(move |direction| self + Hex::step(direction))
    }

    pub fn distance(self, other: Hex) -> i32 {
        let Hex(q, r) = Hex(self.0 - other.0, self.1 - other.1);
        q.abs().max(r.abs()).max((q + r).abs())
    }

    /// Rotates clockwise around the origin, by sixths of a circle.
    pub fn rotated(self, turns: i32) -> Hex {
        (0..turns).fold(self, |Hex(q, r), _| Hex(-r, q + r))
    }
}

impl Add for Hex {
    type Output = Hex;

    fn add(self, offset: Hex) -> Hex {
        Hex(self.0 + offset.0, self.1 + offset.1)
    }
}

/// A parallelogram: its first corner, and its size along each axis.
pub type Parallelogram = ((i32, i32), (i32, i32));

/// A set of cells. It is a sorted list, because a `BTreeSet` adds much more to the playground's download.
#[derive(Clone, Default)]
pub struct Shape(Vec<Hex>);

impl Shape {
    pub fn cell() -> Shape {
        Shape::from_iter([Hex::ORIGIN])
    }

    pub fn parallelogram(wide: i32, tall: i32) -> Shape {
        Shape::of_parts(&[((0, 0), (wide, tall))])
    }

    pub fn of_parts(parts: &[Parallelogram]) -> Shape {
        let cells = |&((q, r), (wide, tall)): &Parallelogram| {
            (q..q + wide).flat_map(move |q| (r..r + tall).map(move |r| Hex(q, r)))
        };
        parts.iter().flat_map(cells).collect()
    }

    /// Returns the cells within `radius` steps of the origin.
    pub fn hexagon(radius: i32) -> Shape {
        let side = 2 * radius + 1;
        Shape::of_parts(&[((-radius, -radius), (side, side))])
            .filter(|hex| hex.distance(Hex::ORIGIN) <= radius)
    }

    /// Grows a connected shape from `start`, by adding random neighbours that `is_free` accepts. It has `size` cells, or
    /// fewer if there is no room.
    pub fn blob(start: Hex, size: i32, is_free: impl Fn(Hex) -> bool, random: &mut Random) -> Shape {
        let mut cells = Shape::default();
        // A cell is listed once for each neighbour in the shape, so gaps fill first.
        let mut frontier = vec![start];
        while cells.size() < size
            && let Some(hex) = random.take(&mut frontier)
        {
            if is_free(hex) && cells.insert(hex) {
                frontier.extend(hex.neighbours());
            }
        }
        cells
    }

    /// Adds a cell, and returns whether it is new.
    pub fn insert(&mut self, hex: Hex) -> bool {
        let Err(index) = self.0.binary_search(&hex) else { return false };
        self.0.insert(index, hex);
        true
    }

    pub fn contains(&self, hex: Hex) -> bool {
        self.0.binary_search(&hex).is_ok()
    }

    pub fn cells(&self) -> impl Iterator<Item = Hex> + Clone {
        self.0.iter().copied()
    }

    pub fn size(&self) -> i32 {
        self.0.len() as i32
    }

    pub fn filter(mut self, keep: impl Fn(Hex) -> bool) -> Shape {
        self.0.retain(|&hex| keep(hex));
        self
    }

    pub fn moved(&self, offset: Hex) -> Shape {
        self.cells().map(|hex| hex + offset).collect()
    }
}

impl FromIterator<Hex> for Shape {
    fn from_iter<I: IntoIterator<Item = Hex>>(cells: I) -> Shape {
        let mut shape = Shape::default();
        shape.extend(cells);
        shape
    }
}

impl Extend<Hex> for Shape {
    fn extend<I: IntoIterator<Item = Hex>>(&mut self, cells: I) {
        for hex in cells {
            self.insert(hex);
        }
    }
}
