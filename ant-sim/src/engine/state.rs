//! All that a game is between two rounds: how it starts, and how it is read.

use std::sync::Arc;

use ant_core::StateId;

use super::grid::{ANT, ANY_LADEN, BESIEGED, FIRST_MARKER, Grid, LADEN, Spot};
use super::program::Program;
use super::random::Random;
use super::round::Round;
use super::squad::{SQUAD_SIZE, Squad, split};
use crate::{Ant, AntId, Cell, Position, Setup};

#[derive(Clone)]
pub struct Engine {
    pub(super) program: Arc<Program>,
    pub(super) grid: Grid,
    pub(super) squads: Vec<Squad>,
    ant_count: usize,
    pub(super) random: Random,
    /// The round being played, or the last one. It never passes `u32::MAX`, but a rest may.
    pub(super) round: u64,
}

impl Engine {
    pub fn new(
        program: Arc<Program>,
        setup: &Setup,
        seed: u32,
        first_state: &dyn Fn(&Ant) -> StateId,
    ) -> Self {
        // The inner loop follows the program's offsets unchecked.
        assert!(program.fits(setup.world.width()), "the brains were decoded for another width");
        let mut grid = Grid::new(&setup.world);
        for &(position, amount) in &setup.food {
            grid.set_food(grid.shape.spot(position), amount.into());
        }
        for &(position, colour, marker) in &setup.markers {
            let spot = grid.shape.spot(position);
            grid.flags[spot] |= FIRST_MARKER[colour as usize] << marker;
        }
        let mut bodies = Vec::new();
        for (id, ant) in setup.ants.values().enumerate() {
            let (spot, colour) = (grid.shape.spot(ant.position), ant.colour as usize);
            grid.flags[spot] |= ANT[colour] | if ant.carrying { LADEN[colour] } else { 0 };
            grid.occupants[spot] = id as u32;
            bodies.push((program.pc(ant.colour, ant.direction, first_state(ant)), spot as u32));
        }
        for spot in bodies.iter().map(|&(_, spot)| spot as Spot) {
            if grid.is_surrounded(spot) {
                grid.flags[spot] |= BESIEGED;
            }
        }
        let squads = bodies
            .chunks(SQUAD_SIZE)
            .enumerate()
            .map(|(index, ants)| Squad::new(index * SQUAD_SIZE, ants))
            .collect();
        Engine { program, grid, squads, ant_count: bodies.len(), random: Random::new(seed), round: 0 }
    }

    /// The present round as the inner loop sees it, and the ants.
    #[inline(always)]
    pub(super) fn open_round<'a, F, R>(
        &'a mut self,
        foresight: &'a mut F,
        report: &'a mut R,
    ) -> (Round<'a, F, R>, &'a mut [Squad]) {
        let (nodes, cells, numbers) = (self.program.nodes(), self.grid.cells(), self.random.ahead());
        (Round { number: self.round, nodes, cells, numbers, foresight, report }, &mut self.squads)
    }

    pub fn round(&self) -> u32 {
        self.round as u32
    }

    pub fn cell(&self, position: Position) -> Cell {
        self.grid.cell(self.grid.shape.spot(position))
    }

    pub fn hill_food(&self) -> [u32; 2] {
        self.grid.hill_food()
    }

    pub fn ant_count(&self) -> usize {
        self.ant_count
    }

    pub fn ant(&self, id: AntId) -> Ant {
        assert!(id < self.ant_count, "there is no ant {id}: the game has {} ants", self.ant_count);
        let (index, slot) = split(id);
        let squad = &self.squads[index];
        let (spot, alive) = (squad.spots[slot] as Spot, squad.alive >> slot & 1 == 1);
        let (colour, direction, state) = self.program.locate(squad.pcs[slot]);
        let carrying = alive && self.grid.flags[spot] & ANY_LADEN != 0;
        let resting = if alive { squad.pauses[slot].round.saturating_sub(self.round) as u32 } else { 0 };
        Ant { colour, position: self.grid.shape.position(spot), direction, carrying, state, resting, alive }
    }
}
