//! How much of a run an observer is told. The inner loop is compiled once for each way, not for each observer.

use crate::{Colour, Observer, Step};

pub trait Report {
    /// An ant ran an instruction.
    #[inline(always)]
    fn step(&mut self, _step: Step) {}

    /// At most `count` steps come before the next call of this.
    #[inline(always)]
    fn reserve(&mut self, _count: usize) {}

    /// Any other event.
    fn tell(&mut self, event: impl FnOnce(&mut dyn Observer));
}

/// Nobody watches.
pub struct Silence;

impl Report for Silence {
    #[inline(always)]
    fn tell(&mut self, _: impl FnOnce(&mut dyn Observer)) {}
}

/// Tells all but the steps. Forecasts and sleep skip nothing else, so they can be used.
pub struct EveryEffect<'a>(pub &'a mut dyn Observer);

impl Report for EveryEffect<'_> {
    #[inline(always)]
    fn tell(&mut self, event: impl FnOnce(&mut dyn Observer)) {
        event(self.0);
    }
}

/// Tells everything. Steps wait for the next other event, since a call for each would cost more than the step.
pub struct EveryStep<'a> {
    observer: &'a mut dyn Observer,
    steps: [Step; u8::MAX as usize + 1],
    /// How many wait. As a byte, it needs no bounds check.
    count: u8,
}

impl<'a> EveryStep<'a> {
    pub fn new(observer: &'a mut dyn Observer) -> Self {
        let blank = Step { round: 0, ant: 0, colour: Colour::Red, state: 0, success: false };
        EveryStep { observer, steps: [blank; _], count: 0 }
    }

    #[inline(always)]
    fn flush(&mut self) {
        self.observer.stepped_all(&self.steps[..usize::from(self.count)]);
        self.count = 0;
    }
}

impl Report for EveryStep<'_> {
    #[inline(always)]
    fn step(&mut self, step: Step) {
        self.steps[usize::from(self.count)] = step;
        self.count += 1;
    }

    #[inline(always)]
    fn reserve(&mut self, count: usize) {
        if usize::from(self.count) + count > usize::from(u8::MAX) {
            self.flush();
        }
    }

    #[inline(always)]
    fn tell(&mut self, event: impl FnOnce(&mut dyn Observer)) {
        self.flush();
        event(self.observer);
    }
}
