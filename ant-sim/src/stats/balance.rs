//! Where all the food is after a round, and how it got there.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::Colour;

/// One colony's food. For its hill,
/// `food` = `at_start` + `brought` + `from_deaths` + `left_by_foes` - `taken_back` - `stolen`.
///
/// A piece that an ant shifts within its own hill counts as both `taken_back` and `brought`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Account {
    /// What lies on the hill: the colony's score.
    pub food: u64,
    /// What lay on it when the ledger was opened. It is 0 for a whole match.
    pub at_start: u64,
    /// What its own ants dropped on it.
    pub brought: u64,
    /// What ants of either colour left by dying on it, their loads included.
    pub from_deaths: u64,
    /// What foes dropped on it.
    pub left_by_foes: u64,
    /// What its own ants picked up from it.
    pub taken_back: u64,
    /// What foes picked up from it.
    pub stolen: u64,
    /// What its ants hold, which does not score.
    pub carried: u64,
}

/// All the food in the world. Index it by [`Colour`].
///
/// `at_start` + `from_deaths` = `loose` + each colony's `food` and `carried`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Balance {
    /// How many rounds have been played.
    pub round: u32,
    /// Red's food.
    pub red: Account,
    /// Black's food.
    pub black: Account,
    /// What lies on neither hill.
    pub loose: u64,
    /// All that there was when the ledger was opened.
    pub at_start: u64,
    /// All that dead ants have turned into.
    pub from_deaths: u64,
}

impl Index<Colour> for Balance {
    type Output = Account;

    fn index(&self, colour: Colour) -> &Account {
        match colour {
            Colour::Red => &self.red,
            Colour::Black => &self.black,
        }
    }
}

impl IndexMut<Colour> for Balance {
    fn index_mut(&mut self, colour: Colour) -> &mut Account {
        match colour {
            Colour::Red => &mut self.red,
            Colour::Black => &mut self.black,
        }
    }
}
