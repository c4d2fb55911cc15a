//! The score of a game.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Index;

use serde::{Deserialize, Serialize};

use crate::Colour;

/// The score of one colony.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Score {
    /// The food that lies on the colony's hill. Food that ants carry does not count.
    pub food: u32,
    /// The number of the colony's living ants.
    pub alive: u32,
    /// The number of the other colony's dead ants.
    pub kills: u32,
}

/// The scores of both colonies. Index it by [`Colour`].
///
/// ```
/// use ant_sim::{Colour, Scenario};
///
/// let outcome = Scenario::new("+3 . -1").run(0).game().outcome();
/// assert_eq!(outcome.winner(), Some(Colour::Red));
/// assert_eq!(outcome[Colour::Black].food, 1);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Outcome {
    /// Red's score.
    pub red: Score,
    /// Black's score.
    pub black: Score,
}

impl Outcome {
    /// Returns the colour with more food, or `None` for a draw.
    pub fn winner(&self) -> Option<Colour> {
        match self.red.food.cmp(&self.black.food) {
            Ordering::Greater => Some(Colour::Red),
            Ordering::Less => Some(Colour::Black),
            Ordering::Equal => None,
        }
    }
}

/// Writes the score as in `12 food, 90 alive, 1 kill`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Score { food, alive, kills } = *self;
        f.pad(&format!("{food} food, {alive} alive, {kills} {}", if kills == 1 { "kill" } else { "kills" }))
    }
}

/// Writes the outcome as in `black wins, 40 food to 12` or `a draw, 12 food each`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.winner() {
            Some(winner) => {
                format!("{winner} wins, {} food to {}", self[winner].food, self[winner.other()].food)
            }
            None => format!("a draw, {} food each", self.red.food),
        })
    }
}

impl Index<Colour> for Outcome {
    type Output = Score;

    fn index(&self, colour: Colour) -> &Score {
        match colour {
            Colour::Red => &self.red,
            Colour::Black => &self.black,
        }
    }
}
