//! The cells, each one word of flags, so that any `Sense` is a load and a mask.
//!
//! Rows are sheared into axial coordinates, which makes each neighbour a constant offset. Rock pads every side.

use ant_core::MARKERS;

use crate::{AntId, Cell, Colour, Position, Tile, World};

pub const ROCK: u32 = 1;
pub const FOOD: u32 = 1 << 1;
pub const HILL: [u32; 2] = [1 << 2, 1 << 3];
pub const ANT: [u32; 2] = [1 << 4, 1 << 5];
/// An ant that carries food.
pub const LADEN: [u32; 2] = [1 << 6, 1 << 7];
/// Marker `i` is this flag shifted left by `i`.
pub const FIRST_MARKER: [u32; 2] = [1 << 8, 1 << 14];
/// A sleeping ant senses this cell.
pub const WATCHED: u32 = 1 << 20;
/// An ant began the game surrounded here, so even a friend's move next to it may kill it.
pub const BESIEGED: u32 = 1 << 21;

/// What seldom or never appears on a cell.
pub const SCENERY: u32 = ROCK | FOOD | HILL[0] | HILL[1];
pub const ANY_ANT: u32 = ANT[0] | ANT[1];
pub const ANY_LADEN: u32 = LADEN[0] | LADEN[1];
pub const ALL_MARKERS: u32 = (1 << MARKERS) - 1;

/// The index of a cell.
pub type Spot = usize;

#[derive(Clone)]
pub struct Grid {
    stride: usize,
    pub flags: Vec<u32>,
    pub food: Vec<u32>,
    /// Stale where the flags show no ant.
    pub occupants: Vec<u32>,
}

impl Grid {
    /// The world's rocks, hills and food.
    pub fn new(world: &World) -> Self {
        let stride = world.width() + 2;
        let size = stride * (world.height() + 2);
        let mut grid =
            Grid { stride, flags: vec![ROCK; size], food: vec![0; size], occupants: vec![0; size] };
        for (position, &tile) in world.positions().zip(world.tiles()) {
            let spot = grid.spot(position);
            match tile {
                Tile::Rock => {}
                Tile::Hill(colour) => grid.flags[spot] = HILL[colour as usize],
                Tile::Clear { food } => {
                    grid.flags[spot] = 0;
                    grid.set_food(spot, food.into());
                }
            }
        }
        grid
    }

    pub fn set_food(&mut self, spot: Spot, amount: u32) {
        self.food[spot] = amount;
        self.flags[spot] = self.flags[spot] & !FOOD | if amount > 0 { FOOD } else { 0 };
    }

    pub fn spot(&self, Position { x, y }: Position) -> Spot {
        (y + 1) * self.stride + x - y / 2
    }

    pub fn position(&self, spot: Spot) -> Position {
        let pair = 2 * self.stride - 1;
        let (pairs, rest) = ((spot - self.stride) / pair, (spot - self.stride) % pair);
        Position { x: rest % self.stride, y: 2 * pairs + rest / self.stride }
    }

    /// How far away the neighbour in each direction is.
    pub fn offsets(&self) -> [isize; 6] {
        let stride = self.stride as isize;
        [1, stride, stride - 1, -1, -stride, 1 - stride]
    }

    pub fn neighbours(&self, spot: Spot) -> [Spot; 6] {
        self.offsets().map(|offset| spot.wrapping_add_signed(offset))
    }

    /// The flags of a clear cell's neighbours, by direction.
    #[inline(always)]
    pub fn ring(&self, spot: Spot) -> [u32; 6] {
        debug_assert!(self.neighbours(spot).iter().all(|&it| it < self.flags.len()));
        // SAFETY: the padding gives every clear cell six neighbours.
        self.neighbours(spot).map(|it| unsafe { *self.flags.get_unchecked(it) })
    }

    pub fn occupant(&self, spot: Spot) -> Option<AntId> {
        (self.flags[spot] & ANY_ANT != 0).then(|| self.occupants[spot] as AntId)
    }

    /// Whether an ant stands here with five or six foes round it.
    pub fn is_surrounded(&self, spot: Spot) -> bool {
        let own = self.flags[spot] & ANY_ANT;
        own != 0 && self.ring(spot).iter().filter(|&&flags| flags & (ANY_ANT ^ own) != 0).count() >= 5
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        let flags = self.flags[spot];
        Cell {
            rock: flags & ROCK != 0,
            hill: Colour::ALL.into_iter().find(|&colour| flags & HILL[colour as usize] != 0),
            food: self.food[spot],
            markers: FIRST_MARKER.map(|first| ((flags / first) & ALL_MARKERS) as u8),
            ant: self.occupant(spot),
        }
    }

    pub fn hill_food(&self) -> [u32; 2] {
        let cells = || self.flags.iter().zip(&self.food);
        HILL.map(|hill| cells().map(|(flags, &food)| if flags & hill != 0 { food } else { 0 }).sum())
    }
}
