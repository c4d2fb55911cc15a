//! Playing a number of rounds, in the fastest way that shows an observer what it wants.

use super::forecast::{Forecasts, Foresight, NoForecasts};
use super::report::{EveryEffect, EveryStep, Report, Silence};
use super::round::Round;
use super::sleep::SEARCH_ROUNDS;
use super::state::Engine;
use crate::Observer;

/// A shorter run would not repay an empty cache of forecasts.
const SHORTEST_FAST_RUN: u32 = 64;

impl Engine {
    pub fn run(&mut self, rounds: u32) {
        self.run_quickly(rounds, &mut Silence);
    }

    pub fn run_observed(&mut self, rounds: u32, observer: &mut dyn Observer) {
        if observer.wants_steps() {
            self.run_every_step(rounds, &mut EveryStep::new(observer));
        } else {
            self.run_quickly(rounds, &mut EveryEffect(observer));
        }
    }

    fn run_quickly(&mut self, rounds: u32, report: &mut impl Report) {
        if rounds < SHORTEST_FAST_RUN {
            self.run_every_step(rounds, report);
        } else {
            self.run_skipping(rounds, report);
        }
    }

    /// Plays with forecasts and sleep, and then recalls every ant. Inlined, its large cache would cost every caller.
    #[inline(never)]
    fn run_skipping(&mut self, rounds: u32, report: &mut impl Report) {
        let mut forecasts = Forecasts::new();
        for _ in 0..self.playable(rounds) {
            self.play_round(&mut forecasts, report);
            if self.round.is_multiple_of(SEARCH_ROUNDS) {
                self.put_waiting_ants_to_sleep();
            }
        }
        self.recall_all();
    }

    #[inline(never)]
    fn run_every_step(&mut self, rounds: u32, report: &mut impl Report) {
        for _ in 0..self.playable(rounds) {
            self.play_round(&mut NoForecasts, report);
        }
    }

    fn play_round(&mut self, foresight: &mut impl Foresight, report: &mut impl Report) {
        self.round += 1;
        let mut first = 0;
        loop {
            let round = Round {
                number: self.round,
                program: &self.program,
                cells: self.grid.cells(),
                foresight,
                report,
            };
            let Some(id) = round.run(&mut self.squads, &mut self.random, first) else { break };
            self.settle(id, foresight, report);
            first = id + 1;
        }
        report.tell(|observer| observer.round_ended(self.round()));
    }

    fn playable(&self, rounds: u32) -> u32 {
        rounds.min(u32::MAX - self.round())
    }
}
