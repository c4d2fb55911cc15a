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
/// A sleeper senses whether this cell has an ant of each colour, or what that carries.
const WATCHED_FOR_ANT: [u32; 2] = [ANT[0] << WATCH_SHIFT, ANT[1] << WATCH_SHIFT];
const WATCH_SHIFT: u32 = 16;
/// A sleeper senses the markers or the food on this cell.
pub const WATCHED_FOR_TRACES: u32 = 1 << 22;
/// An ant began the game surrounded here, so even a friend's move next to it may kill it.
pub const BESIEGED: u32 = 1 << 23;

/// What seldom or never appears on a cell.
pub const SCENERY: u32 = ROCK | FOOD | HILL[0] | HILL[1];
/// A clear cell also has the scenery of its neighbours, shifted left by this.
pub const NEARBY: u32 = SCENERY.leading_zeros();
pub const ANY_ANT: u32 = ANT[0] | ANT[1];
pub const ANY_LADEN: u32 = LADEN[0] | LADEN[1];
pub const ALL_MARKERS: u32 = (1 << MARKERS) - 1;
const ANY_MARKER: u32 = ALL_MARKERS * (FIRST_MARKER[0] | FIRST_MARKER[1]);
pub const WATCHED: u32 = WATCHED_FOR_ANT[0] | WATCHED_FOR_ANT[1] | WATCHED_FOR_TRACES;

/// What a cell is watched for, by a sleeper that tests these flags of it.
pub fn watched_for(mask: u32) -> u32 {
    let traces = if mask & (FOOD | ANY_MARKER) == 0 { 0 } else { WATCHED_FOR_TRACES };
    watched_for_ant(mask | mask >> (LADEN[0] / ANT[0]).ilog2()) | traces
}

/// What a cell is watched for, if a sleeper senses the ant that these flags show.
#[inline(always)]
pub fn watched_for_ant(flags: u32) -> u32 {
    (flags & ANY_ANT) << WATCH_SHIFT
}

/// The index of a cell.
pub type Spot = usize;

/// How positions map to spots.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    stride: usize,
}

impl Shape {
    pub fn new(width: usize) -> Self {
        Shape { stride: width + 2 }
    }

    pub fn spot(self, Position { x, y }: Position) -> Spot {
        (y + 1) * self.stride + x - y / 2
    }

    #[inline]
    pub fn position(self, spot: Spot) -> Position {
        let (index, pair) = ((spot - self.stride) as u32, 2 * self.stride as u32 - 1);
        let (pairs, rest) = ((index / pair) as usize, (index % pair) as usize);
        let odd = usize::from(rest >= self.stride);
        Position { x: rest - odd * self.stride, y: 2 * pairs + odd }
    }

    /// How far away the neighbour in each direction is.
    #[inline(always)]
    pub fn offsets(self) -> [isize; 6] {
        let stride = self.stride as isize;
        [1, stride, stride - 1, -1, -stride, 1 - stride]
    }

    #[inline(always)]
    pub fn neighbours(self, spot: Spot) -> [Spot; 6] {
        self.offsets().map(|offset| spot.wrapping_add_signed(offset))
    }
}

#[derive(Clone)]
pub struct Grid {
    pub shape: Shape,
    pub flags: Vec<u32>,
    pub food: Vec<u32>,
    /// Stale where the flags show no ant.
    pub occupants: Vec<u32>,
    /// Kept up to date, since tests ask for the score after every round.
    hill_food: [u64; 2],
}

impl Grid {
    /// The world's rocks, hills and food.
    pub fn new(world: &World) -> Self {
        let shape = Shape::new(world.width());
        let size = shape.stride * (world.height() + 2);
        let mut grid = Grid {
            shape,
            flags: vec![ROCK; size],
            food: vec![0; size],
            occupants: vec![0; size],
            hill_food: [0; 2],
        };
        for (position, &tile) in world.positions().zip(world.tiles()) {
            let spot = grid.shape.spot(position);
            match tile {
                Tile::Rock => {}
                Tile::Hill(colour) => grid.flags[spot] = HILL[colour as usize],
                Tile::Clear { food } => {
                    grid.flags[spot] = if food > 0 { FOOD } else { 0 };
                    grid.food[spot] = food.into();
                }
            }
        }
        (0..size).for_each(|spot| grid.note_scenery(spot));
        grid
    }

    pub fn set_food(&mut self, spot: Spot, amount: u32) {
        for (total, hill) in self.hill_food.iter_mut().zip(HILL) {
            if self.flags[spot] & hill != 0 {
                *total = *total + u64::from(amount) - u64::from(self.food[spot]);
            }
        }
        if (std::mem::replace(&mut self.food[spot], amount) > 0) != (amount > 0) {
            self.flags[spot] ^= FOOD;
            self.shape.neighbours(spot).into_iter().for_each(|neighbour| self.note_scenery(neighbour));
        }
    }

    /// Sets a cell's [`NEARBY`] flags, unless it is rock.
    fn note_scenery(&mut self, spot: Spot) {
        if self.flags[spot] & ROCK == 0 {
            let around = self.ring(spot).into_iter().fold(0, |all, flags| all | flags);
            self.flags[spot] = self.flags[spot] & !(SCENERY << NEARBY) | around << NEARBY;
        }
    }

    /// The flags of a clear cell's neighbours, by direction.
    #[inline(always)]
    pub fn ring(&self, spot: Spot) -> [u32; 6] {
        let neighbours = self.shape.neighbours(spot);
        std::array::from_fn(|direction| self.flags[neighbours[direction]])
    }

    #[inline(always)]
    pub fn cells(&mut self) -> Cells<'_> {
        Cells { shape: self.shape, flags: &mut self.flags, occupants: &mut self.occupants }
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
        self.hill_food.map(|food| u32::try_from(food).unwrap_or(u32::MAX))
    }
}

/// The grid as the inner loop sees it: borrowed, so that its address stays in a register, and unchecked.
///
/// Every spot given to it is an ant's cell or a neighbour of a clear cell, which the padding keeps in bounds.
pub struct Cells<'a> {
    pub shape: Shape,
    flags: &'a mut [u32],
    occupants: &'a mut [u32],
}

impl Cells<'_> {
    #[inline(always)]
    pub fn flags(&self, spot: Spot) -> u32 {
        // SAFETY: see the type.
        unsafe { *self.flags.get_unchecked(spot) }
    }

    /// Whether a move to a free neighbour can neither kill an ant nor wake one.
    #[inline(always)]
    pub fn is_plain_move(&self, from: Spot, to: Spot) -> bool {
        let here = self.flags(from);
        let around =
            self.shape.neighbours(to).into_iter().fold(0, |all, neighbour| all | self.flags(neighbour));
        let watched = (here | self.flags(to)) & watched_for_ant(here);
        watched | around & !(here & ANY_ANT) & (ANY_ANT | BESIEGED) == 0
    }

    #[inline(always)]
    pub fn toggle(&mut self, spot: Spot, flag: u32) {
        // SAFETY: see the type.
        unsafe { *self.flags.get_unchecked_mut(spot) ^= flag }
    }

    /// Moves an ant and its load to a free neighbour, and returns that cell's new flags.
    #[inline(always)]
    pub fn carry(&mut self, id: AntId, from: Spot, to: Spot) -> u32 {
        let ant = self.flags(from) & (ANY_ANT | ANY_LADEN);
        let arrived = self.flags(to) | ant;
        // SAFETY: see the type. The two slices have the same length.
        unsafe {
            *self.flags.get_unchecked_mut(from) ^= ant;
            *self.flags.get_unchecked_mut(to) = arrived;
            *self.occupants.get_unchecked_mut(to) = id as u32;
        }
        arrived
    }
}
