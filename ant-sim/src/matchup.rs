//! Two brains, decoded once for many games.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use ant_core::{Brain, Report, Start, StateId};

use crate::engine::{Engine, Program};
use crate::starts::{self, Started};
use crate::{Ant, Colour, Setup};

/// Red's brain and black's, for many games between them. Threads can share one.
///
/// [`Game::new`](crate::Game::new) decodes both brains each time, which is most of the cost of a short game.
/// A matchup does it for its first game, and again only when the width of the world changes.
///
/// ```
/// use ant_sim::{Matchup, World};
///
/// let walker = ant_core::compile("loop { if flip 4 { turn Left }; move }")?;
/// let (matchup, world) = (Matchup::new(&walker, &walker), World::built_in());
/// for seed in 0..10 {
///     assert_eq!(matchup.play(&world, seed, 100).winner(), None);
/// }
/// # Ok::<(), ant_core::Report>(())
/// ```
pub struct Matchup {
    pub(crate) brains: Arc<[Brain; 2]>,
    decoded: Mutex<Option<Arc<Program>>>,
    /// For the last setup whose ants did not all start in the usual way.
    adapted: Mutex<Option<Arc<Adapted>>>,
}

/// The brains compiled again, for ants that start in other ways.
pub(crate) struct Adapted {
    starts: [Vec<Start>; 2],
    pub started: [Started; 2],
    pub matchup: Matchup,
}

impl Matchup {
    /// Pairs two brains.
    pub fn new(red: &Brain, black: &Brain) -> Self {
        Matchup {
            brains: Arc::new([red.clone(), black.clone()]),
            decoded: Mutex::default(),
            adapted: Mutex::default(),
        }
    }

    /// Each ant starts in the state that `first_state` gives it. It panics if the ant's brain has no such state.
    pub(crate) fn engine(&self, setup: &Setup, seed: u32, first_state: &dyn Fn(&Ant) -> StateId) -> Engine {
        Engine::new(self.program(setup.world.width()), setup, seed, first_state)
    }

    /// `None` if every ant starts in the usual way.
    pub(crate) fn adapted_to(&self, setup: &Setup) -> Result<Option<Arc<Adapted>>, Report> {
        let starts = Colour::ALL.map(|colour| starts::unusual(setup, colour));
        if starts.iter().all(Vec::is_empty) {
            return Ok(None);
        }
        let mut adapted = self.adapted.lock().unwrap_or_else(PoisonError::into_inner);
        if adapted.as_ref().is_none_or(|last| last.starts != starts) {
            let started =
                [Started::new(&self.brains[0], &starts[0])?, Started::new(&self.brains[1], &starts[1])?];
            let matchup = Matchup::new(&started[0].brain, &started[1].brain);
            *adapted = Some(Arc::new(Adapted { starts, started, matchup }));
        }
        Ok(adapted.clone())
    }

    fn program(&self, width: usize) -> Arc<Program> {
        let mut decoded = self.decoded.lock().unwrap_or_else(PoisonError::into_inner);
        decoded.take_if(|program| !program.fits(width));
        decoded.get_or_insert_with(|| Arc::new(Program::new(&self.brains, width))).clone()
    }
}

impl Clone for Matchup {
    fn clone(&self) -> Self {
        let decoded = self.decoded.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Matchup { brains: self.brains.clone(), decoded: Mutex::new(decoded), adapted: Mutex::default() }
    }
}

impl fmt::Debug for Matchup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, black] = self.brains.each_ref().map(|brain| brain.states().len());
        f.debug_struct("Matchup").field("red_states", &red).field("black_states", &black).finish()
    }
}
