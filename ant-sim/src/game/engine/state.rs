//! The state of a game between two rounds: how it is set up, and how it is read.

use std::sync::Arc;

use ant_core::StateId;

use super::decode::DecodedBrains;
use super::grid::{ANT, ANY_CARRYING, CARRYING, CellIndex, FIRST_MARKER, Grid, STARTED_SURROUNDED};
use super::group::{AntGroup, GROUP_SIZE, group_and_slot};
use super::random::RandomBuffer;
use super::round::Round;
use crate::{Ant, AntId, Cell, Position, Setup};

/// The whole state of a game.
///
/// The unchecked accesses of the inner loop rely on three invariants. [`Engine::new`] establishes them, and
/// the fields are private to the engine, all of whose code must keep them.
///
/// (1) Every `Pc` in `groups`, including those of pauses, belongs to the nodes of `decoded`, which is replaced only by
/// a [copy](DecodedBrains::reporting) that has the same `Pc`s.
///
/// (2) Every living ant stands on a clear cell of `grid`. `Setup` refuses an ant on rock, and a `Move` onto
/// rock fails.
///
/// (3) `decoded` was decoded for the width of `grid`, so a `Pc` tests the ant's cell or one of its
/// neighbours.
#[derive(Clone)]
pub struct Engine {
    pub(super) decoded: Arc<DecodedBrains>,
    pub(super) grid: Grid,
    pub(super) groups: Vec<AntGroup>,
    ant_count: usize,
    pub(super) random: RandomBuffer,
    /// The round being played, or else the last one played. It never passes `u32::MAX`, but the end of a rest
    /// may.
    pub(super) round: u64,
}

impl Engine {
    /// Sets up a game. `first_state` gives the state in which each ant starts.
    pub fn new(
        decoded: Arc<DecodedBrains>,
        setup: &Setup,
        seed: u32,
        first_state: &dyn Fn(&Ant) -> StateId,
    ) -> Self {
        // This check establishes invariant 3.
        assert!(decoded.fits(setup.world.width()), "the brains were decoded for another width");
        let mut grid = Grid::new(&setup.world);
        for &(position, amount) in &setup.food {
            grid.set_food(grid.layout.index_of(position), amount.into());
        }
        for &(position, colour, marker) in &setup.markers {
            let cell = grid.layout.index_of(position);
            grid.flags[cell] |= FIRST_MARKER[colour as usize] << marker;
        }
        let mut ants = Vec::new();
        for (id, ant) in setup.ants.values().enumerate() {
            let cell = grid.layout.index_of(ant.position);
            let colour = ant.colour as usize;
            grid.flags[cell] |= ANT[colour] | if ant.carrying { CARRYING[colour] } else { 0 };
            grid.occupants[cell] = id as u32;
            ants.push((decoded.pc(ant.colour, ant.direction, first_state(ant)), cell as u32));
        }
        for cell in ants.iter().map(|&(_, cell)| cell as CellIndex) {
            if grid.is_surrounded(cell) {
                grid.flags[cell] |= STARTED_SURROUNDED;
            }
        }
        let groups = ants
            .chunks(GROUP_SIZE)
            .enumerate()
            .map(|(index, ants)| AntGroup::new(index * GROUP_SIZE, ants))
            .collect();
        Engine { decoded, grid, groups, ant_count: ants.len(), random: RandomBuffer::new(seed), round: 0 }
    }

    /// Borrows the present round as the inner loop sees it, and the ants.
    #[inline(always)]
    pub(super) fn borrow_round<'a, F, R>(
        &'a mut self,
        forecaster: &'a mut F,
        reporter: &'a mut R,
    ) -> (Round<'a, F, R>, &'a mut [AntGroup]) {
        let nodes = self.decoded.nodes();
        let grid = self.grid.unchecked();
        let numbers = self.random.upcoming();
        (Round { number: self.round, nodes, grid, numbers, forecaster, reporter }, &mut self.groups)
    }

    pub fn round(&self) -> u32 {
        self.round as u32
    }

    pub fn cell(&self, position: Position) -> Cell {
        self.grid.cell(self.grid.layout.index_of(position))
    }

    pub fn hill_food(&self) -> [u32; 2] {
        self.grid.hill_food()
    }

    pub fn ant_count(&self) -> usize {
        self.ant_count
    }

    pub fn ant(&self, id: AntId) -> Ant {
        assert!(id < self.ant_count, "there is no ant {id}: the game has {} ants", self.ant_count);
        let (index, slot) = group_and_slot(id);
        let group = &self.groups[index];
        let cell = group.cells[slot] as CellIndex;
        let alive = group.alive >> slot & 1 == 1;
        let (colour, direction, state) = self.decoded.locate(group.pcs[slot]);
        let carrying = alive && self.grid.flags[cell] & ANY_CARRYING != 0;
        let resting = if alive { group.pauses[slot].round.saturating_sub(self.round) as u32 } else { 0 };
        Ant { colour, position: self.grid.layout.position(cell), direction, carrying, state, resting, alive }
    }
}
