//! Plays a number of rounds, in the fastest way that still gives an observer the events that it wants.

use std::sync::Arc;

use super::forecast::{ForecastCache, Forecaster, NoForecasts};
use super::reporter::{AllButSteps, AllEvents, NoEvents, Reporter, SomeSteps};
use super::round::LoopExit;
use super::sleep::SEARCH_ROUNDS;
use super::state::Engine;
use super::subscription::Subscription;
use crate::{AntId, Observer};

/// The fewest rounds for which forecasts are used. A shorter run would not repay filling their cache.
const SHORTEST_FAST_RUN: u32 = 400;

/// The fewest rounds that repay asking an observer about each state.
const SHORTEST_SUBSCRIBED_RUN: u32 = 2048;

impl Engine {
    pub fn run(&mut self, rounds: u32) {
        self.run_quickly(rounds, &mut NoEvents);
    }

    pub fn run_observed(&mut self, rounds: u32, observer: &mut dyn Observer) {
        let subscription = match rounds {
            SHORTEST_SUBSCRIBED_RUN.. => self.subscribe(observer),
            _ => Subscription::all_or_none(observer),
        };
        self.run_subscribed(rounds, observer, &subscription);
    }

    pub fn subscribe(&self, observer: &dyn Observer) -> Subscription {
        Subscription::exact(observer, &self.decoded)
    }

    pub fn run_subscribed(&mut self, rounds: u32, observer: &mut dyn Observer, subscription: &Subscription) {
        match subscription {
            Subscription::Nothing => self.run_quickly(rounds, &mut AllButSteps(observer)),
            Subscription::Everything => self.run_every_step(rounds, &mut AllEvents::new(observer)),
            Subscription::Only(wanted) => {
                // This check keeps invariants 1 and 3 of `Engine`.
                assert!(Arc::ptr_eq(&wanted.original, &self.decoded), "the subscription is to another game");
                self.decoded = wanted.reporting.clone();
                self.run_quickly(rounds, &mut SomeSteps { observer, wanted });
                self.decoded = wanted.original.clone();
            }
        }
    }

    #[cfg(feature = "tournaments")]
    pub fn run_inlined(&mut self, rounds: u32, observer: &mut impl Observer) {
        self.run_every_step(rounds, &mut super::reporter::Inlined(observer));
    }

    fn run_quickly(&mut self, rounds: u32, reporter: &mut impl Reporter) {
        if rounds < SHORTEST_FAST_RUN {
            self.run_every_step(rounds, reporter);
        } else {
            self.run_skipping(rounds, reporter);
        }
    }

    /// Plays with forecasts and sleep, and then brings every ant up to date. It is never inlined, because
    /// every caller would then need stack space for the large cache.
    #[inline(never)]
    fn run_skipping(&mut self, rounds: u32, reporter: &mut impl Reporter) {
        let mut forecasts = ForecastCache::new();
        let last = self.after(rounds);
        while last - self.round > SEARCH_ROUNDS {
            self.play(self.round + SEARCH_ROUNDS, &mut forecasts, reporter);
            self.put_waiting_ants_to_sleep();
        }
        self.play(last, &mut forecasts, reporter);
        self.catch_up_all();
    }

    fn run_every_step(&mut self, rounds: u32, reporter: &mut impl Reporter) {
        self.play(self.after(rounds), &mut NoForecasts, reporter);
    }

    /// Plays from the next round to the end of round `last`.
    fn play(&mut self, last: u64, forecaster: &mut impl Forecaster, reporter: &mut impl Reporter) {
        if self.round == last {
            return;
        }
        self.round += 1;
        let mut first = 0;
        loop {
            first = match self.resume(first, last, forecaster, reporter) {
                LoopExit::Done => return,
                LoopExit::OutOfNumbers(next) => next,
                LoopExit::Effect(id, effect) => {
                    // SAFETY: the inner loop has just returned this effect, and a forecaster lasts for only one run.
                    unsafe { self.apply_effect(id, effect, forecaster, reporter) };
                    id + 1
                }
            };
        }
    }

    /// Runs the inner loop. It is never inlined, so that the loop has all the registers to itself.
    #[inline(never)]
    fn resume(
        &mut self,
        first: AntId,
        last: u64,
        forecaster: &mut impl Forecaster,
        reporter: &mut impl Reporter,
    ) -> LoopExit {
        let (mut round, groups) = self.borrow_round(forecaster, reporter);
        // SAFETY: the round and the groups come from this engine, and a forecaster lasts for only one run.
        let stop = unsafe { round.play(groups, first, last) };
        let number = round.number;
        let left = round.numbers.left();
        self.round = number;
        self.random.keep(left);
        stop
    }

    /// Returns the number of the round that is `rounds` later, or the last round that a game can have.
    fn after(&self, rounds: u32) -> u64 {
        self.round().saturating_add(rounds).into()
    }
}
