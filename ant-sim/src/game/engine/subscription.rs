//! Which steps an observer wants.
//!
//! If it wants only some, the engine plays a copy of the nodes, in which each wanted branch that had no effect has [`Effect::Report`]. The
//! other steps then cost nothing, and forecasts and sleep stop short of a wanted step as they do of any effect.
//!
//! [`Effect::Report`]: super::node::Effect::Report

use std::sync::Arc;

use ant_core::StateId;

use super::decode::DecodedBrains;
use crate::{Colour, Observer};

/// The steps that one observer wants of one game.
pub enum Subscription {
    Nothing,
    Only(WantedSteps),
    Everything,
}

/// Some of the steps of two brains, with the nodes that report them.
pub struct WantedSteps {
    /// For each colour and state, whether its failures and whether its successes are wanted.
    results: [Vec<[bool; 2]>; 2],
    pub(super) original: Arc<DecodedBrains>,
    pub(super) reporting: Arc<DecodedBrains>,
}

impl Subscription {
    /// Asks the observer about every state, which takes as long as thousands of rounds for a large brain.
    pub(super) fn exact(observer: &dyn Observer, decoded: &Arc<DecodedBrains>) -> Self {
        if !observer.wants_steps() {
            return Subscription::Nothing;
        }
        let of_colour = |colour: Colour| {
            let of_state = |state| [false, true].map(|success| observer.wants_step(colour, state, success));
            (0..decoded.state_count(colour) as StateId).map(of_state).collect::<Vec<_>>()
        };
        let results = Colour::ALL.map(of_colour);
        if results.iter().all(|states| !states.as_flattened().contains(&false)) {
            return Subscription::Everything;
        }
        let mut wanted = WantedSteps { results, original: decoded.clone(), reporting: decoded.clone() };
        wanted.reporting =
            decoded.reporting(|colour, state, success| wanted.contains(colour, state, success)).into();
        Subscription::Only(wanted)
    }

    /// Asks the observer only whether it wants any steps.
    pub(super) fn all_or_none(observer: &dyn Observer) -> Self {
        if observer.wants_steps() { Subscription::Everything } else { Subscription::Nothing }
    }
}

impl WantedSteps {
    #[inline(always)]
    pub(super) fn contains(&self, colour: Colour, state: StateId, success: bool) -> bool {
        self.results[colour as usize][state as usize][usize::from(success)]
    }
}
