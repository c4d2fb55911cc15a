//! Playing a number of rounds, in the fastest way that shows an observer what it wants.

use super::forecast::{Forecasts, Foresight, NoForecasts};
use super::report::{EveryEffect, EveryStep, Report, Silence};
use super::round::Stop;
use super::sleep::SEARCH_ROUNDS;
use super::state::Engine;
use crate::{AntId, Observer};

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
        let (mut forecasts, last) = (Forecasts::new(), self.after(rounds));
        while last - self.round > SEARCH_ROUNDS {
            self.play(self.round + SEARCH_ROUNDS, &mut forecasts, report);
            self.put_waiting_ants_to_sleep();
        }
        self.play(last, &mut forecasts, report);
        self.recall_all();
    }

    fn run_every_step(&mut self, rounds: u32, report: &mut impl Report) {
        self.play(self.after(rounds), &mut NoForecasts, report);
    }

    /// Plays from the next round to the end of round `last`.
    fn play(&mut self, last: u64, foresight: &mut impl Foresight, report: &mut impl Report) {
        if self.round == last {
            return;
        }
        self.round += 1;
        let mut first = 0;
        loop {
            first = match self.resume(first, last, foresight, report) {
                Stop::Done => return,
                Stop::Numbers(next) => next,
                Stop::Effect(id, effect) => {
                    self.settle(id, effect, foresight, report);
                    id + 1
                }
            };
        }
    }

    /// Runs the inner loop, which has every register to itself here.
    #[inline(never)]
    fn resume(
        &mut self,
        first: AntId,
        last: u64,
        foresight: &mut impl Foresight,
        report: &mut impl Report,
    ) -> Stop {
        let (mut round, squads) = self.open_round(foresight, report);
        let stop = round.play(squads, first, last);
        let (number, left) = (round.number, round.numbers.left());
        self.round = number;
        self.random.keep(left);
        stop
    }

    /// The round after so many more, or the last that a game has.
    fn after(&self, rounds: u32) -> u64 {
        self.round().saturating_add(rounds).into()
    }
}
