//! Where all the food is after a round, and how it got there.

use std::ops::{AddAssign, Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::Colour;

/// One colony's food. For its hill,
/// `food` = `at_start` + `brought` + `from_deaths` + `left_by_foes` - `taken_back` - `stolen`.
///
/// A piece that an ant shifts within its own hill counts as both `taken_back` and `brought`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ColonyFood {
    /// The food that lies on the hill, which is the colony's score.
    pub food: u64,
    /// The food that lay on the hill when the [`Ledger`](super::Ledger) started tracking. This is 0 if it started
    /// before the first round of an ordinary match.
    pub at_start: u64,
    /// The food that the colony's own ants dropped on the hill.
    pub brought: u64,
    /// The food that ants of either colour left by dying on the hill, including what they carried.
    /// [`FoodTotals::from_deaths`] differs: it excludes what they carried.
    pub from_deaths: u64,
    /// The food that foes dropped on the hill.
    pub left_by_foes: u64,
    /// The food that the colony's own ants picked up from its own hill.
    pub taken_back: u64,
    /// The food stolen from this colony: what foes picked up from its hill.
    pub stolen: u64,
    /// The food that the colony's ants carry, which does not score.
    pub carried: u64,
    /// The part of the [loose](FoodTotals::loose) food that the colony's ants stand on, so that no foe can take it.
    #[serde(default)]
    pub under_ants: u64,
}

impl AddAssign for ColonyFood {
    fn add_assign(&mut self, other: ColonyFood) {
        self.food += other.food;
        self.at_start += other.at_start;
        self.brought += other.brought;
        self.from_deaths += other.from_deaths;
        self.left_by_foes += other.left_by_foes;
        self.taken_back += other.taken_back;
        self.stolen += other.stolen;
        self.carried += other.carried;
        self.under_ants += other.under_ants;
    }
}

/// All the food in the world. Index it by [`Colour`].
///
/// `at_start` + `from_deaths` = `loose` + each colony's `food` and `carried`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FoodTotals {
    /// How many rounds have been played.
    pub round: u32,
    /// Red's food.
    pub red: ColonyFood,
    /// Black's food.
    pub black: ColonyFood,
    /// The food that lies on neither hill, including what is [under ants](ColonyFood::under_ants).
    pub loose: u64,
    /// All the food that there was when the [`Ledger`](super::Ledger) started tracking.
    pub at_start: u64,
    /// All the food that dead ants have turned into. Unlike [`ColonyFood::from_deaths`], this excludes what they
    /// carried, which was in the world already.
    pub from_deaths: u64,
}

impl Index<Colour> for FoodTotals {
    type Output = ColonyFood;

    fn index(&self, colour: Colour) -> &ColonyFood {
        match colour {
            Colour::Red => &self.red,
            Colour::Black => &self.black,
        }
    }
}

impl IndexMut<Colour> for FoodTotals {
    fn index_mut(&mut self, colour: Colour) -> &mut ColonyFood {
        match colour {
            Colour::Red => &mut self.red,
            Colour::Black => &mut self.black,
        }
    }
}
