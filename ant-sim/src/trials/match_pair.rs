//! Two matches that differ only in who has which colour.

use ant_core::Brain;
use serde::Serialize;

use crate::tournament::points;
use crate::{Colour, World, play};

/// The food on each hill at the end of a match, as one of the colonies sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Food {
    /// The food on the colony's own hill.
    pub own: u32,
    /// The food on the opponent's hill.
    pub opponent: u32,
}

impl Food {
    /// Returns the colony's own food minus the opponent's.
    pub fn lead(self) -> i64 {
        i64::from(self.own) - i64::from(self.opponent)
    }

    /// Returns 2 for a win, 1 for a draw and 0 for a loss.
    pub fn points(self) -> u8 {
        points(self.own, self.opponent) as u8
    }
}

/// A colony's results as red and as black, against one opponent on one world with one seed.
#[derive(Clone, Copy)]
pub(crate) struct MatchPair(pub [Food; 2]);

impl MatchPair {
    pub(crate) const MAX_POINTS: u8 = 4;

    pub(crate) fn play(world: &World, brain: &Brain, opponent: &Brain, seed: u32, rounds: u32) -> Self {
        let side = |red, black, own: Colour, other: Colour| {
            let outcome = play(world, red, black, seed, rounds);
            Food { own: outcome[own].food, opponent: outcome[other].food }
        };
        let as_red = || side(brain, opponent, Colour::Red, Colour::Black);
        let as_black = || side(opponent, brain, Colour::Black, Colour::Red);
        MatchPair(rayon::join(as_red, as_black).into())
    }

    pub(crate) fn points(&self) -> u8 {
        self.0[0].points() + self.0[1].points()
    }

    /// Returns the share of the points, from 0 to 1.
    pub(crate) fn share(&self) -> f64 {
        f64::from(self.points()) / f64::from(MatchPair::MAX_POINTS)
    }

    /// Returns the mean lead in food.
    pub(crate) fn lead(&self) -> f64 {
        self.mean(|food| food.lead() as f64)
    }

    /// Returns the mean food on the colony's own hill.
    pub(crate) fn food(&self) -> f64 {
        self.mean(|food| food.own.into())
    }

    pub(crate) fn mean(&self, figure: impl Fn(Food) -> f64) -> f64 {
        (figure(self.0[0]) + figure(self.0[1])) / 2.0
    }
}
