//! Two brains, decoded once for many games.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use ant_core::{Brain, Report, Start, StateId};

use super::engine::{DecodedBrains, Engine};
use super::setup::Setup;
use super::starts::{self, StartStates};
use crate::{Ant, Colour};

/// Red's brain and black's, for many games between them. Threads can share one.
///
/// [`Game::new`](crate::Game::new) decodes both brains each time, which is most of the cost of a short game.
/// A matchup does it for its first game, and again only when the width of the world changes.
///
/// ```
/// use ant_sim::{Matchup, World};
///
/// let walker = ant_core::compile("loop { if flip 4 { turn Left }; move }")?;
/// let matchup = Matchup::new(&walker, &walker);
/// let world = World::built_in();
/// for seed in 0..10 {
///     assert_eq!(matchup.play(&world, seed, 100).winner(), None);
/// }
/// # Ok::<(), ant_core::Report>(())
/// ```
pub struct Matchup {
    pub(super) brains: Arc<[Brain; 2]>,
    /// The brains as they were decoded for the most recent width of world.
    decoded: Mutex<Option<Arc<DecodedBrains>>>,
    /// The brains as they were recompiled for the most recent setup with an ant that starts turned or with
    /// food.
    recompiled: Mutex<Option<Arc<Recompiled>>>,
}

/// Both brains, recompiled for ants that start turned or with food.
pub(super) struct Recompiled {
    starts: [Vec<Start>; 2],
    pub start_states: [StartStates; 2],
    pub matchup: Matchup,
}

impl Matchup {
    /// Pairs two brains.
    pub fn new(red: &Brain, black: &Brain) -> Self {
        Matchup {
            brains: Arc::new([red.clone(), black.clone()]),
            decoded: Mutex::default(),
            recompiled: Mutex::default(),
        }
    }

    /// Creates an engine in which each ant starts in the state that `first_state` gives it. It panics if the
    /// ant's brain has no such state.
    pub(super) fn engine(&self, setup: &Setup, seed: u32, first_state: &dyn Fn(&Ant) -> StateId) -> Engine {
        Engine::new(self.decoded_for(setup.world.width()), setup, seed, first_state)
    }

    /// Returns the brains recompiled for a setup, or `None` if every ant starts facing east with no food.
    pub(super) fn recompiled_for(&self, setup: &Setup) -> Result<Option<Arc<Recompiled>>, Report> {
        let starts = Colour::ALL.map(|colour| starts::unusual_starts(setup, colour));
        if starts.iter().all(Vec::is_empty) {
            return Ok(None);
        }
        let mut recompiled = self.recompiled.lock().unwrap_or_else(PoisonError::into_inner);
        if recompiled.as_ref().is_none_or(|last| last.starts != starts) {
            let start_states = [
                StartStates::new(&self.brains[0], &starts[0])?,
                StartStates::new(&self.brains[1], &starts[1])?,
            ];
            let matchup = Matchup::new(&start_states[0].brain, &start_states[1].brain);
            *recompiled = Some(Arc::new(Recompiled { starts, start_states, matchup }));
        }
        Ok(recompiled.clone())
    }

    fn decoded_for(&self, width: usize) -> Arc<DecodedBrains> {
        let mut decoded = self.decoded.lock().unwrap_or_else(PoisonError::into_inner);
        decoded.take_if(|decoded_for| !decoded_for.fits(width));
        decoded.get_or_insert_with(|| Arc::new(DecodedBrains::new(&self.brains, width))).clone()
    }
}

impl Clone for Matchup {
    fn clone(&self) -> Self {
        let decoded = self.decoded.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Matchup { brains: self.brains.clone(), decoded: Mutex::new(decoded), recompiled: Mutex::default() }
    }
}

impl fmt::Debug for Matchup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, black] = self.brains.each_ref().map(|brain| brain.states().len());
        f.debug_struct("Matchup").field("red_states", &red).field("black_states", &black).finish()
    }
}
