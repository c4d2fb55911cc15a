//! An observer that keeps every event.

use ant_core::StateId;
use ant_sim::{Colour, Death, Move, Observer, Step, Transfer};

#[derive(Debug, PartialEq)]
pub enum Event {
    Step(Step),
    Move(Move),
    Pickup(Transfer),
    Drop(Transfer),
    Death(Death),
    RoundEnd(u32),
}

#[derive(Debug, PartialEq)]
pub struct Log {
    pub events: Vec<Event>,
    /// A bit for each kind of step that is kept. Each kind is some of the colours, states and results.
    kept_steps: u64,
}

impl Log {
    pub fn new(with_steps: bool) -> Self {
        Log::of_some_steps(if with_steps { u64::MAX } else { 0 })
    }

    pub fn of_some_steps(kept_steps: u64) -> Self {
        Log { events: vec![], kept_steps }
    }
}

impl Observer for Log {
    fn stepped(&mut self, step: Step) {
        if self.wants_step(step.colour, step.state, step.success) {
            self.events.push(Event::Step(step));
        }
    }

    fn moved(&mut self, walk: Move) {
        self.events.push(Event::Move(walk));
    }

    fn picked_up(&mut self, pickup: Transfer) {
        self.events.push(Event::Pickup(pickup));
    }

    fn dropped(&mut self, drop: Transfer) {
        self.events.push(Event::Drop(drop));
    }

    fn died(&mut self, death: Death) {
        self.events.push(Event::Death(death));
    }

    fn round_ended(&mut self, round: u32) {
        self.events.push(Event::RoundEnd(round));
    }

    fn wants_steps(&self) -> bool {
        self.kept_steps != 0
    }

    fn wants_step(&self, colour: Colour, state: StateId, success: bool) -> bool {
        self.kept_steps >> (state % 16 * 4 + colour as u32 * 2 + u32::from(success)) & 1 == 1
    }
}
