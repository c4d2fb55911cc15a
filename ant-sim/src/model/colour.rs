//! The two sides of a match.

use std::fmt;

use serde::{Deserialize, Serialize};

/// One of the two colonies. `colour as usize` indexes a pair: red first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    /// The colony whose anthill is written `+` in a world file.
    Red,
    /// The colony whose anthill is written `-` in a world file.
    Black,
}

impl Colour {
    /// Both colours, red first.
    pub const ALL: [Colour; 2] = [Colour::Red, Colour::Black];

    /// Returns the opposing colour.
    pub const fn other(self) -> Colour {
        match self {
            Colour::Red => Colour::Black,
            Colour::Black => Colour::Red,
        }
    }
}

/// Writes `red` or `black`.
impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["red", "black"][*self as usize])
    }
}
