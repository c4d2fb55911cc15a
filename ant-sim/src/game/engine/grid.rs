//! The grid. Each cell is one word of flags, so that any `Sense` is a load and a mask.
//!
//! Rows are sheared into axial coordinates, which puts each neighbour at a constant offset. A border of rock
//! pads every side, so all six neighbours of a clear cell are in the array. A pair of flags is indexed by
//! colour.

use ant_core::MARKERS;

use crate::{AntId, Cell, Colour, Position, Tile, World};

pub const ROCK: u32 = 1;
pub const FOOD: u32 = 1 << 1;
pub const HILL: [u32; 2] = [1 << 2, 1 << 3];
pub const ANT: [u32; 2] = [1 << 4, 1 << 5];
/// The ant on the cell carries food.
pub const CARRYING: [u32; 2] = [1 << 6, 1 << 7];
/// Marker `i` is this flag shifted left by `i`.
pub const FIRST_MARKER: [u32; 2] = [1 << 8, 1 << 14];
/// A sleeping ant senses whether this cell has an ant of the colour, or whether that ant carries food.
const WATCHED_FOR_ANT: [u32; 2] = [ANT[0] << WATCH_SHIFT, ANT[1] << WATCH_SHIFT];
const WATCH_SHIFT: u32 = 16;
/// A sleeping ant senses the markers or the food on this cell.
pub const WATCHED_FOR_CONTENTS: u32 = 1 << 22;
/// An ant began the game surrounded here, so even a friend's move next to it may kill it.
pub const STARTED_SURROUNDED: u32 = 1 << 23;

/// The flags that seldom or never appear on a cell that lacks them.
pub const TERRAIN: u32 = ROCK | FOOD | HILL[0] | HILL[1];
/// A clear cell also holds the union of its neighbours' [`TERRAIN`] flags, shifted left by this many bits.
pub const NEARBY: u32 = TERRAIN.leading_zeros();
pub const ANY_ANT: u32 = ANT[0] | ANT[1];
pub const ANY_CARRYING: u32 = CARRYING[0] | CARRYING[1];
pub const ALL_MARKERS: u32 = (1 << MARKERS) - 1;
const ANY_MARKER: u32 = ALL_MARKERS * (FIRST_MARKER[0] | FIRST_MARKER[1]);
pub const WATCHED: u32 = WATCHED_FOR_ANT[0] | WATCHED_FOR_ANT[1] | WATCHED_FOR_CONTENTS;

/// Returns the `WATCHED` flags to set on a cell when a sleeping ant tests its flags in `mask`.
pub fn watched_for(mask: u32) -> u32 {
    let contents = if mask & (FOOD | ANY_MARKER) == 0 { 0 } else { WATCHED_FOR_CONTENTS };
    watched_for_ant(mask | mask >> (CARRYING[0] / ANT[0]).ilog2()) | contents
}

/// Returns the flag which says that a sleeping ant senses ants of the colour that `flags` shows.
#[inline(always)]
pub fn watched_for_ant(flags: u32) -> u32 {
    (flags & ANY_ANT) << WATCH_SHIFT
}

/// The index of a cell in the grid's arrays.
pub type CellIndex = usize;

/// The mapping between positions and cell indices, which depends only on the world's width.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct GridLayout {
    stride: usize,
}

impl GridLayout {
    pub fn new(width: usize) -> Self {
        GridLayout { stride: width + 2 }
    }

    pub fn index_of(self, Position { x, y }: Position) -> CellIndex {
        (y + 1) * self.stride + x - y / 2
    }

    #[inline]
    pub fn position(self, cell: CellIndex) -> Position {
        let index = (cell - self.stride) as u32;
        // The shear makes every second row start one cell earlier, so rows repeat in pairs.
        let pair_length = 2 * self.stride as u32 - 1;
        let pairs = (index / pair_length) as usize;
        let rest = (index % pair_length) as usize;
        let odd = usize::from(rest >= self.stride);
        Position { x: rest - odd * self.stride, y: 2 * pairs + odd }
    }

    /// Returns the difference between a cell's index and its neighbour's, for each direction.
    #[inline(always)]
    pub fn offsets(self) -> [isize; 6] {
        let stride = self.stride as isize;
        [1, stride, stride - 1, -1, -stride, 1 - stride]
    }

    #[inline(always)]
    pub fn neighbours(self, cell: CellIndex) -> [CellIndex; 6] {
        self.offsets().map(|offset| cell.wrapping_add_signed(offset))
    }
}

/// The contents of every cell. The three vectors have the same length, which never changes.
#[derive(Clone)]
pub struct Grid {
    pub layout: GridLayout,
    pub flags: Vec<u32>,
    pub food: Vec<u32>,
    /// The id of the ant on each cell. An entry is stale where the flags show no ant.
    pub occupants: Vec<u32>,
    /// The food on each hill. It is kept up to date, since tests ask for the score after every round.
    hill_food: [u64; 2],
}

impl Grid {
    /// Creates a grid with the world's rocks, hills and food, and no ants.
    pub fn new(world: &World) -> Self {
        let layout = GridLayout::new(world.width());
        let size = layout.stride * (world.height() + 2);
        let mut grid = Grid {
            layout,
            flags: vec![ROCK; size],
            food: vec![0; size],
            occupants: vec![0; size],
            hill_food: [0; 2],
        };
        for (position, &tile) in world.positions().zip(world.tiles()) {
            let cell = grid.layout.index_of(position);
            match tile {
                Tile::Rock => {}
                Tile::Hill(colour) => grid.flags[cell] = HILL[colour as usize],
                Tile::Clear { food } => {
                    grid.flags[cell] = if food > 0 { FOOD } else { 0 };
                    grid.food[cell] = food.into();
                }
            }
        }
        (0..size).for_each(|cell| grid.update_nearby_flags(cell));
        grid
    }

    pub fn set_food(&mut self, cell: CellIndex, amount: u32) {
        for (total, hill) in self.hill_food.iter_mut().zip(HILL) {
            if self.flags[cell] & hill != 0 {
                *total = *total + u64::from(amount) - u64::from(self.food[cell]);
            }
        }
        if (std::mem::replace(&mut self.food[cell], amount) > 0) != (amount > 0) {
            self.flags[cell] ^= FOOD;
            self.layout
                .neighbours(cell)
                .into_iter()
                .for_each(|neighbour| self.update_nearby_flags(neighbour));
        }
    }

    /// Sets a cell's [`NEARBY`] flags, unless it is rock.
    fn update_nearby_flags(&mut self, cell: CellIndex) {
        if self.flags[cell] & ROCK == 0 {
            let around = self.neighbour_flags(cell).into_iter().fold(0, |all, flags| all | flags);
            self.flags[cell] = self.flags[cell] & !(TERRAIN << NEARBY) | around << NEARBY;
        }
    }

    /// Returns the flags of a clear cell's neighbours, by direction.
    #[inline(always)]
    pub fn neighbour_flags(&self, cell: CellIndex) -> [u32; 6] {
        let neighbours = self.layout.neighbours(cell);
        std::array::from_fn(|direction| self.flags[neighbours[direction]])
    }

    #[inline(always)]
    pub fn unchecked(&mut self) -> UncheckedGrid<'_> {
        UncheckedGrid { layout: self.layout, flags: &mut self.flags, occupants: &mut self.occupants }
    }

    pub fn occupant(&self, cell: CellIndex) -> Option<AntId> {
        (self.flags[cell] & ANY_ANT != 0).then(|| self.occupants[cell] as AntId)
    }

    /// Returns whether an ant stands on the cell with five or six foes next to it.
    pub fn is_surrounded(&self, cell: CellIndex) -> bool {
        let own = self.flags[cell] & ANY_ANT;
        own != 0
            && self.neighbour_flags(cell).iter().filter(|&&flags| flags & (ANY_ANT ^ own) != 0).count() >= 5
    }

    pub fn cell(&self, cell: CellIndex) -> Cell {
        let flags = self.flags[cell];
        Cell {
            rock: flags & ROCK != 0,
            hill: Colour::ALL.into_iter().find(|&colour| flags & HILL[colour as usize] != 0),
            food: self.food[cell],
            markers: FIRST_MARKER.map(|first| ((flags / first) & ALL_MARKERS) as u8),
            ant: self.occupant(cell),
        }
    }

    pub fn hill_food(&self) -> [u32; 2] {
        self.hill_food.map(|food| u32::try_from(food).unwrap_or(u32::MAX))
    }
}

/// The grid as the inner loop sees it. It is borrowed so that its address stays in a register, and its
/// methods have no bounds checks.
///
/// A cell is *clear* if it is not rock. A cell index is *in bounds* if it is that of a clear cell, or of a
/// neighbour of a clear cell.
pub struct UncheckedGrid<'a> {
    pub layout: GridLayout,
    flags: &'a mut [u32],
    occupants: &'a mut [u32],
}

impl UncheckedGrid<'_> {
    /// Returns the flags of a cell.
    ///
    /// # Safety
    ///
    /// `cell` must be in bounds.
    #[inline(always)]
    pub unsafe fn flags(&self, cell: CellIndex) -> u32 {
        // SAFETY: the caller guarantees that the index is in bounds.
        unsafe { *self.flags.get_unchecked(cell) }
    }

    /// Returns whether a move to a free neighbour can neither kill an ant nor wake one.
    ///
    /// # Safety
    ///
    /// `from` and `to` must be clear cells.
    #[inline(always)]
    pub unsafe fn is_plain_move(&self, from: CellIndex, to: CellIndex) -> bool {
        // SAFETY: it reads only the two clear cells and the neighbours of `to`, which are all in bounds.
        unsafe {
            let here = self.flags(from);
            let around =
                self.layout.neighbours(to).into_iter().fold(0, |all, neighbour| all | self.flags(neighbour));
            let watched = (here | self.flags(to)) & watched_for_ant(here);
            watched | around & !(here & ANY_ANT) & (ANY_ANT | STARTED_SURROUNDED) == 0
        }
    }

    /// Inverts a flag of a cell.
    ///
    /// # Safety
    ///
    /// `cell` must be in bounds. `flag` must not include [`ROCK`], which is what keeps ants off the padding.
    #[inline(always)]
    pub unsafe fn toggle(&mut self, cell: CellIndex, flag: u32) {
        // SAFETY: the caller guarantees that the index is in bounds.
        unsafe { *self.flags.get_unchecked_mut(cell) ^= flag }
    }

    /// Moves an ant and its food to a free neighbour, and returns that cell's new flags.
    ///
    /// # Safety
    ///
    /// `from` and `to` must be in bounds.
    #[inline(always)]
    pub unsafe fn move_ant(&mut self, id: AntId, from: CellIndex, to: CellIndex) -> u32 {
        // SAFETY: the caller guarantees that both indices are in bounds, and the slices have the same length.
        unsafe {
            let ant = self.flags(from) & (ANY_ANT | ANY_CARRYING);
            let arrived = self.flags(to) | ant;
            *self.flags.get_unchecked_mut(from) ^= ant;
            *self.flags.get_unchecked_mut(to) = arrived;
            *self.occupants.get_unchecked_mut(to) = id as u32;
            arrived
        }
    }
}
