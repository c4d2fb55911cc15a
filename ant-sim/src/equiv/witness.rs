//! Watches a real match for an ant that comes to a difference between two brains.

use ant_core::StateId;
use serde::Serialize;

use super::path::Visit;
use super::reduced::{Reduced, instructions};
use crate::{AntId, Colour, Game, Observer, Step};

/// How many rounds are played between two checks of whether the search is over.
const ROUNDS_PER_CHECK: u32 = 500;

/// An ant of the first brain that would have done something else if it had run the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Witness<Where = Visit> {
    /// The ant.
    pub ant: AntId,
    /// The round in which the ant runs the instruction that differs.
    pub round: u32,
    /// Where the ant is in the first brain.
    pub a: Where,
    /// Where it would be in the second.
    pub b: Where,
}

/// Where an ant of the first brain would be in the second, if its tests had the same results.
#[derive(Clone, Copy)]
struct Shadow<'a> {
    state: StateId,
    /// The form of the two brains in which the ant is followed.
    brains: &'a [Reduced; 2],
}

pub(super) struct WitnessSearch<'a> {
    reduced: &'a [Reduced; 2],
    /// The difference that is preferred to all others.
    wanted: [Visit; 2],
    /// An ant has no shadow if it runs another brain, or has come to a difference.
    shadows: Vec<Option<Shadow<'a>>>,
    found: Option<Witness>,
}

impl<'a> WitnessSearch<'a> {
    /// Plays up to `rounds` rounds, and follows the ants of some colours through `searched`. Returns the first ant to
    /// come to the `wanted` difference, or else the first to come to any.
    pub fn run(
        game: &mut Game,
        colours: &[Colour],
        rounds: u32,
        searched: &'a [Reduced; 2],
        reduced: &'a [Reduced; 2],
        wanted: [Visit; 2],
    ) -> Option<Witness> {
        let start = Shadow { state: 0, brains: searched };
        let shadows = game.ants().map(|ant| colours.contains(&ant.colour).then_some(start)).collect();
        let mut search = WitnessSearch { reduced, wanted, shadows, found: None };
        while game.round() < rounds && !search.has_wanted() && search.shadows.iter().any(Option::is_some) {
            game.run_observed(ROUNDS_PER_CHECK.min(rounds - game.round()), &mut search);
        }
        search.found
    }

    fn has_wanted(&self) -> bool {
        self.found.is_some_and(|found| [found.a, found.b] == self.wanted)
    }

    fn record(&mut self, witness: Witness) {
        if self.found.is_none() || ([witness.a, witness.b] == self.wanted && !self.has_wanted()) {
            self.found = Some(witness);
        }
    }
}

impl Observer for WitnessSearch<'_> {
    fn stepped(&mut self, step: Step) {
        let Some(shadow) = &mut self.shadows[step.ant] else { return };
        let [a, b] = shadow.brains;
        // An ant that idles for ever might never leave an idle test by the branch that `resolve` follows.
        let is_on_its_way = a.resolve(step.state) != step.state
            && !(a.has_stopped(step.state) && a.ignored_test(step.state).is_some());
        if is_on_its_way {
            return;
        }
        let [first, second] = instructions(shadow.brains, [step.state, shadow.state]);
        if first.op == second.op {
            shadow.state = if step.success { second.yes } else { second.no };
        } else if std::ptr::eq(shadow.brains, self.reduced) {
            let Step { ant, round, state, .. } = step;
            let a = Visit::after_idling(a, state);
            let b = Visit::after_idling(b, shadow.state);
            self.shadows[ant] = None;
            self.record(Witness { ant, round, a, b });
        } else {
            // One of the two instructions may be an idle test, which is no difference.
            shadow.brains = self.reduced;
            self.stepped(step);
        }
    }
}
