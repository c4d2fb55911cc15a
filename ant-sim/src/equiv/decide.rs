//! The verdict on two brains.

use std::fmt;

use ant_core::{Brain, StateId};
use serde::Serialize;

use super::graph::Graph;
use super::lockstep::act_alike;
use super::path::{self, Arrival, PathStep};
use super::reduced::{Reduced, differ};
use super::witness::{Witness, WitnessSearch};
use crate::{Colour, Game};

/// How alike two brains are. The variants are in order, from the most alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum EquivVerdict {
    /// The brains act alike in every round, so every match is the same with either.
    Same,
    /// The brains differ only in idle rounds. A match may still go another way, because the ants meet at other times.
    Timing,
    /// Some results of their tests lead the brains to different instructions. The rules of the game may never allow
    /// those results.
    Different,
}

/// Writes `same`, `timing` or `different`.
impl fmt::Display for EquivVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["same", "timing", "different"][*self as usize])
    }
}

/// The result of [`equiv`].
///
/// ```
/// use ant_core::Brain;
/// use ant_sim::equiv::equiv;
/// use ant_sim::{Colour, DEFAULT_SEED, Game, World};
///
/// let left: Brain = "Move 0 1\nTurn Left 0".parse()?;
/// let right: Brain = "Move 0 1\nTurn Right 0".parse()?;
/// let found = equiv(&left, &right);
/// let path: Vec<_> = found.path().iter().map(|step| (step.a.state, step.success)).collect();
/// assert_eq!(path, [(0, Some(false)), (1, None)]);
///
/// let game = Game::new(&World::built_in(), &left, &left, DEFAULT_SEED);
/// assert_eq!(found.witness(game, &Colour::ALL, 100).unwrap().round, 2);
/// # Ok::<(), ant_core::Report>(())
/// ```
#[derive(Clone, Debug)]
pub struct Equivalence {
    verdict: EquivVerdict,
    path: Vec<PathStep>,
    /// The brains without their idle instructions, unless the verdict is `Same`.
    reduced: Option<[Reduced; 2]>,
    /// The form of the brains in which the path was found, if it is not `reduced`.
    with_every_test: Option<[Reduced; 2]>,
}

/// Decides whether two brains behave alike, in O(n log n) time. The [module's documentation](super) has an example.
pub fn equiv(a: &Brain, b: &Brain) -> Equivalence {
    let without_path =
        |verdict, reduced| Equivalence { verdict, path: Vec::new(), reduced, with_every_test: None };
    if act_alike(a, b) {
        return without_path(EquivVerdict::Same, None);
    }
    let reduced = [a, b].map(Graph::new).map(Reduced::new);
    let Some(shortest) = path::shortest(&reduced) else {
        return without_path(EquivVerdict::Timing, Some(reduced));
    };

    let mut path = path::steps(&shortest, &reduced, &reduced);
    let mut with_every_test = None;
    if has_test_that_matters_in_one(&path, &reduced) {
        // Such a test leads to two copies of some code, and in one brain the copies differ. The difference that the
        // user is looking for is in a copy, and the path gets there if the test counts in both brains.
        let brains = reduced.each_ref().map(Reduced::with_every_test);
        let goes_further = |other: &Vec<Arrival>| {
            other.len() >= shortest.len() && other.last().is_some_and(|end| differ(&reduced, end.states))
        };
        if let Some(further) = path::shortest(&brains).filter(goes_further) {
            path = path::steps(&further, &brains, &reduced);
            with_every_test = Some(brains);
        }
    }
    Equivalence { verdict: EquivVerdict::Different, path, reduced: Some(reduced), with_every_test }
}

/// Returns whether a path has a test that both brains run, but whose result matters in only one of them.
fn has_test_that_matters_in_one(path: &[PathStep], [a, b]: &[Reduced; 2]) -> bool {
    path.iter().any(|step| {
        a.ignored_test(step.a.state) == Some(b.instruction(step.b.state).op)
            || b.ignored_test(step.b.state) == Some(a.instruction(step.a.state).op)
    })
}

impl Equivalence {
    /// Returns how alike the two brains are.
    pub fn verdict(&self) -> EquivVerdict {
        self.verdict
    }

    /// Returns a path from the start to a difference, which is empty unless the verdict is `Different`.
    ///
    /// No path has fewer instructions that are not idle, with one exception. If both brains run a test whose result
    /// matters in only one of them, the cause lies further on. The path is then the shortest one when every test with two
    /// targets counts.
    pub fn path(&self) -> &[PathStep] {
        &self.path
    }

    /// Plays up to `rounds` rounds of a new game, in which the ants of `colours` run the first brain. Returns the first
    /// of them to come to the difference at the end of the [path](Self::path), or else the first to come to any.
    ///
    /// # Panics
    ///
    /// May panic if those ants run another brain.
    pub fn witness(&self, mut game: Game, colours: &[Colour], rounds: u32) -> Option<Witness> {
        let reduced = self.reduced.as_ref()?;
        let searched = self.with_every_test.as_ref().unwrap_or(reduced);
        let end = self.path.last()?;
        WitnessSearch::run(&mut game, colours, rounds, searched, reduced, [end.a, end.b])
    }

    /// Returns whether a state of the first or second brain delays an instruction that is not idle.
    pub(super) fn is_delay(&self, side: usize, state: StateId) -> bool {
        self.reduced
            .as_ref()
            .is_some_and(|brains| brains[side].is_idle(state) && !brains[side].has_stopped(state))
    }
}
