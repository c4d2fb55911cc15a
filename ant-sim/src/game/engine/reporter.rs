//! Passes a run's events to its observer. The inner loop is compiled once for each reporter here, and not for
//! each type of a user's observer.

use super::subscription::WantedSteps;
use crate::{Colour, Observer, Step};

/// Decides which events reach the observer.
pub trait Reporter {
    /// Whether the nodes being played may have `Effect::Report`. The other loops then need no test for it.
    const HAS_REPORT_EFFECTS: bool = false;

    /// Reports that an ant ran an instruction that has no effect.
    #[inline(always)]
    fn step(&mut self, _step: Step) {}

    /// Reports that an ant ran an instruction whose effect is about to be carried out.
    #[inline(always)]
    fn step_with_effect(&mut self, step: Step) {
        self.step(step);
    }

    /// Makes room for `count` steps. No more than that may be reported before the next call of this method.
    #[inline(always)]
    fn reserve(&mut self, _count: usize) {}

    /// Reports an event other than a step, by calling `event` with the observer.
    fn emit(&mut self, event: impl FnOnce(&mut dyn Observer));
}

/// Reports nothing, for a run with no observer.
pub struct NoEvents;

impl Reporter for NoEvents {
    #[inline(always)]
    fn emit(&mut self, _: impl FnOnce(&mut dyn Observer)) {}
}

/// Reports every event but the steps. Forecasts and sleep skip only steps, so the run can use both.
pub struct AllButSteps<'a>(pub &'a mut dyn Observer);

impl Reporter for AllButSteps<'_> {
    #[inline(always)]
    fn emit(&mut self, event: impl FnOnce(&mut dyn Observer)) {
        event(self.0);
    }
}

/// Reports the wanted steps, each of which has an effect in the nodes being played, and every other event.
pub struct SomeSteps<'a> {
    pub observer: &'a mut dyn Observer,
    pub wanted: &'a WantedSteps,
}

impl Reporter for SomeSteps<'_> {
    const HAS_REPORT_EFFECTS: bool = true;

    #[inline(always)]
    fn step_with_effect(&mut self, step: Step) {
        if self.wanted.contains(step.colour, step.state, step.success) {
            self.observer.stepped(step);
        }
    }

    #[inline(always)]
    fn emit(&mut self, event: impl FnOnce(&mut dyn Observer)) {
        event(self.observer);
    }
}

/// Reports every event. Steps are buffered until the next other event, since a dynamic call for each step
/// would cost more than the step.
pub struct AllEvents<'a> {
    observer: &'a mut dyn Observer,
    steps: [Step; u8::MAX as usize + 1],
    /// The number of buffered steps. It is a byte, so that indexing `steps` needs no bounds check.
    count: u8,
}

impl<'a> AllEvents<'a> {
    pub fn new(observer: &'a mut dyn Observer) -> Self {
        let blank = Step { round: 0, ant: 0, colour: Colour::Red, state: 0, success: false };
        AllEvents { observer, steps: [blank; _], count: 0 }
    }

    #[inline(always)]
    fn flush(&mut self) {
        self.observer.stepped_all(&self.steps[..usize::from(self.count)]);
        self.count = 0;
    }
}

impl Reporter for AllEvents<'_> {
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
    fn emit(&mut self, event: impl FnOnce(&mut dyn Observer)) {
        self.flush();
        event(self.observer);
    }
}

/// Reports every event at once, to an observer whose methods are compiled into the inner loop. Each type of observer
/// costs a copy of the loop, so this is only for this crate's own.
#[cfg(feature = "tournaments")]
pub struct Inlined<'a, O>(pub &'a mut O);

#[cfg(feature = "tournaments")]
impl<O: Observer> Reporter for Inlined<'_, O> {
    #[inline(always)]
    fn step(&mut self, step: Step) {
        self.0.stepped(step);
    }

    #[inline(always)]
    fn emit(&mut self, event: impl FnOnce(&mut dyn Observer)) {
        event(self.0);
    }
}
