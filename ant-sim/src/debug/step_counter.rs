//! Counts how often each state runs, which is all that a profile needs to observe.
//!
//! A match has millions of steps, so a step is only counted. The rounds are computed afterwards: a step takes one round,
//! and a successful move takes its rest too. Only the rests that cross an end of the counted rounds need a correction.

use ant_core::{Brain, Op, REST_ROUNDS, StateId};

use crate::{AntId, Colour, Death, Game, Observer, Step};

/// What the ants of a colony did in one state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Usage {
    /// How many times the state's instruction ran.
    pub runs: u64,
    /// How many of those failed.
    pub failures: u64,
    /// The rounds that those runs took, including the rest after a move.
    pub rounds: u64,
    /// The rounds that ants began with this state as their next. Here a rest counts for the state after the move.
    pub rounds_as_next: u64,
}

impl std::ops::AddAssign for Usage {
    fn add_assign(&mut self, other: Usage) {
        self.runs += other.runs;
        self.failures += other.failures;
        self.rounds += other.rounds;
        self.rounds_as_next += other.rounds_as_next;
    }
}

impl Usage {
    /// Returns how many runs had this outcome.
    pub(crate) fn with_outcome(self, success: bool) -> u64 {
        if success { self.runs - self.failures } else { self.failures }
    }
}

/// An observer that counts the steps of both colonies.
pub(crate) struct StepCounter {
    /// The failures and the successes of each state, first red's and then black's.
    counts: Vec<[u64; 2]>,
    /// The position in `counts` of each colour's first state.
    offsets: [usize; 2],
    last_steps: Vec<LastStep>,
    /// How many rounds were played before the counting began.
    skipped: u32,
    /// The last step of each ant that was alive when the counting began.
    at_start: Vec<Option<LastStep>>,
    pub deaths: Vec<Death>,
}

/// An ant's latest step. Its round is 0 if the ant has taken none.
#[derive(Clone, Copy, Default)]
struct LastStep {
    round: u32,
    state: StateId,
    success: bool,
}

impl LastStep {
    /// Returns the last round that the step takes, and the ant's next state.
    fn end_and_next(self, brain: &Brain) -> (u64, StateId) {
        let instruction = brain.states()[self.state as usize];
        match (self.round, self.success) {
            (0, _) => (0, 0),
            (round, true) => (u64::from(round) + rest_after(instruction.op), instruction.yes),
            (round, false) => (u64::from(round), instruction.no),
        }
    }
}

/// Returns the rounds that an ant rests after `op` has succeeded.
fn rest_after(op: Op) -> u64 {
    if op == Op::Move { REST_ROUNDS.into() } else { 0 }
}

impl StepCounter {
    /// Plays the first `skipped` rounds of a new game, and returns a counter for the later rounds. `observer` sees the
    /// skipped rounds.
    pub fn after(game: &mut Game, skipped: u32, observer: &mut impl Observer) -> Self {
        let [red, black] = Colour::ALL.map(|colour| game.brain(colour).states().len());
        let mut counter = StepCounter {
            counts: vec![[0; 2]; red + black],
            offsets: [0, red],
            last_steps: vec![LastStep::default(); game.ants().len()],
            skipped,
            at_start: vec![],
            deaths: vec![],
        };
        // Every living ant takes a step in this many rounds, so the counter learns the last step of each.
        let watched = skipped.min(REST_ROUNDS + 1);
        game.run_observed(skipped - watched, observer);
        game.run_observed(watched, &mut (&mut counter, observer));
        counter.counts.fill([0; 2]);
        counter.deaths.clear();
        counter.at_start =
            game.ants().zip(&counter.last_steps).map(|(ant, &last)| ant.alive.then_some(last)).collect();
        counter
    }

    /// Returns the state whose instruction an ant ran last, unless the ant has run none.
    pub fn last_state(&self, ant: AntId) -> Option<StateId> {
        let last = self.last_steps[ant];
        (last.round > 0).then_some(last.state)
    }

    /// Returns how many of a colour's ants began their program in the counted rounds.
    pub fn starts(&self, game: &Game, colour: Colour) -> u64 {
        if self.skipped > 0 { 0 } else { game.ants().filter(|ant| ant.colour == colour).count() as u64 }
    }

    /// Returns the usage of each state of a colour's brain, up to the round that `game` has reached.
    pub fn usage(&self, game: &Game, colour: Colour) -> Vec<Usage> {
        let brain = game.brain(colour);
        let mut usage = vec![Usage::default(); brain.states().len()];
        let counts = &self.counts[self.offsets[colour as usize]..];
        for (state, (instruction, &[failures, successes])) in brain.states().iter().zip(counts).enumerate() {
            let runs = failures + successes;
            let rests = successes * rest_after(instruction.op);
            usage[state] += Usage { runs, failures, rounds: runs + rests, rounds_as_next: runs };
            usage[instruction.yes as usize].rounds_as_next += rests;
        }

        let mut ends = vec![game.round(); self.last_steps.len()];
        for death in &self.deaths {
            ends[death.ant] = death.round;
        }
        let mut correct = |step: LastStep, correction: &dyn Fn(u64) -> i64| {
            let (end_of_step, next) = step.end_and_next(brain);
            let rounds = &mut usage[step.state as usize].rounds;
            *rounds = rounds.saturating_add_signed(correction(end_of_step));
            let rounds = &mut usage[next as usize].rounds_as_next;
            *rounds = rounds.saturating_add_signed(correction(end_of_step));
        };
        for (id, _) in game.ants().enumerate().filter(|(_, ant)| ant.colour == colour) {
            if let Some(first) = self.at_start[id] {
                correct(first, &|end_of_step| end_of_step as i64 - i64::from(self.skipped));
                correct(self.last_steps[id], &|end_of_step| i64::from(ends[id]) - end_of_step as i64);
            }
        }
        usage
    }
}

impl Observer for StepCounter {
    #[inline]
    fn stepped(&mut self, Step { round, ant, colour, state, success }: Step) {
        self.counts[self.offsets[colour as usize] + state as usize][usize::from(success)] += 1;
        self.last_steps[ant] = LastStep { round, state, success };
    }

    fn died(&mut self, death: Death) {
        self.deaths.push(death);
    }
}
