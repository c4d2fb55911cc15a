//! An observer that keeps every event.

use ant_sim::{Death, Move, Observer, Step, Transfer};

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
    with_steps: bool,
}

impl Log {
    pub fn new(with_steps: bool) -> Self {
        Log { events: vec![], with_steps }
    }
}

impl Observer for Log {
    fn stepped(&mut self, step: Step) {
        if self.with_steps {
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
        self.with_steps
    }
}
