//! The rules in motion. `docs/engine.md` explains the design.
//!
//! Between two calls, no ant sleeps or runs on a forecast, so the state can be read and cloned as it is.

#![allow(unsafe_code, reason = "the inner loop has no bounds checks")]

mod effects;
mod forecast;
mod grid;
mod program;
mod random;
mod round;
mod sleep;
mod squad;

use std::sync::Arc;

use ant_core::Brain;

use crate::{Ant, AntId, Cell, Observer, Position, Setup};
use forecast::{Forecasts, Foresight, NoForecasts};
use grid::{ANT, ANY_LADEN, BESIEGED, FIRST_MARKER, Grid, LADEN, Spot};
use program::Program;
use random::Random;
use round::Round;
use sleep::SEARCH_ROUNDS;
use squad::{Body, SQUAD_SIZE, Squad, slots, split};

/// A shorter run would not repay an empty cache of forecasts.
const SHORTEST_FAST_RUN: u32 = 64;

#[derive(Clone)]
pub struct Engine {
    program: Arc<Program>,
    grid: Grid,
    squads: Vec<Squad>,
    ant_count: usize,
    random: Random,
    /// The round being played, or the last one. It never passes `u32::MAX`, but a rest may.
    round: u64,
}

impl Engine {
    pub fn new(setup: &Setup, brains: [&Brain; 2], seed: u32) -> Self {
        let mut grid = Grid::new(&setup.world);
        let program = Program::new(brains, grid.shape.offsets());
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
            bodies.push(Body { pc: program.pc(ant.colour, ant.direction, 0), spot: spot as u32 });
        }
        for spot in bodies.iter().map(|body| body.spot as Spot) {
            if grid.is_surrounded(spot) {
                grid.flags[spot] |= BESIEGED;
            }
        }
        let squads = bodies.chunks(SQUAD_SIZE).map(Squad::new).collect();
        Engine {
            program: Arc::new(program),
            grid,
            squads,
            ant_count: bodies.len(),
            random: Random::new(seed),
            round: 0,
        }
    }

    /// Plays with forecasts and sleep, and then recalls every ant.
    pub fn run(&mut self, rounds: u32) {
        if rounds < SHORTEST_FAST_RUN {
            return self.run_observed(rounds, &mut ());
        }
        let mut forecasts = Forecasts::new();
        for _ in 0..self.playable(rounds) {
            self.play_round(&mut forecasts, &mut ());
            if self.round.is_multiple_of(SEARCH_ROUNDS) {
                self.lull();
            }
        }
        for index in 0..self.squads.len() {
            slots(self.squads[index].alive)
                .for_each(|slot| self.recall(index * SQUAD_SIZE + slot, AntId::MAX));
        }
    }

    /// Plays every instruction in its round.
    pub fn run_observed(&mut self, rounds: u32, observer: &mut impl Observer) {
        for _ in 0..self.playable(rounds) {
            self.play_round(&mut NoForecasts, observer);
        }
    }

    fn play_round(&mut self, foresight: &mut impl Foresight, observer: &mut impl Observer) {
        self.round += 1;
        let mut first = 0;
        loop {
            let round = Round {
                number: self.round,
                program: &self.program,
                cells: self.grid.cells(),
                foresight,
                observer,
            };
            let Some(id) = round.run(&mut self.squads, &mut self.random, first) else { return };
            self.settle(id, foresight, observer);
            first = id + 1;
        }
    }

    fn playable(&self, rounds: u32) -> u32 {
        rounds.min(u32::MAX - self.round())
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
        let (spot, alive) = (squad.bodies[slot].spot as Spot, squad.alive >> slot & 1 == 1);
        let (colour, direction, state) = self.program.locate(squad.bodies[slot].pc);
        let carrying = alive && self.grid.flags[spot] & ANY_LADEN != 0;
        let resting = if alive { squad.pauses[slot].round.saturating_sub(self.round) as u32 } else { 0 };
        Ant { colour, position: self.grid.shape.position(spot), direction, carrying, state, resting, alive }
    }
}
