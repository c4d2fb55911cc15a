//! The instructions of the game. An ant runs one in each round.

use std::fmt;

/// The index of a state in a [`Brain`](crate::Brain). Every ant starts in state 0.
pub type StateId = u32;

/// How many marker bits each colour has on a cell.
pub const MARKERS: u8 = 6;

/// How many rounds an ant rests after a successful move.
pub const REST_ROUNDS: u32 = 14;

/// The way an ant turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// Anticlockwise: the direction goes down by one.
    Left,
    /// Clockwise: the direction goes up by one.
    Right,
}

impl Side {
    /// Both sides.
    pub const ALL: [Side; 2] = [Side::Left, Side::Right];

    pub(super) fn name(self) -> &'static str {
        match self {
            Side::Left => "Left",
            Side::Right => "Right",
        }
    }
}

/// The cell that an ant senses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Place {
    /// The cell that the ant stands on.
    Here,
    /// The cell that the ant faces.
    Ahead,
    /// The cell that the ant would face after a left turn.
    LeftAhead,
    /// The cell that the ant would face after a right turn.
    RightAhead,
}

impl Place {
    /// Every place.
    pub const ALL: [Place; 4] = [Place::Here, Place::Ahead, Place::LeftAhead, Place::RightAhead];

    pub(super) fn name(self) -> &'static str {
        match self {
            Place::Here => "Here",
            Place::Ahead => "Ahead",
            Place::LeftAhead => "LeftAhead",
            Place::RightAhead => "RightAhead",
        }
    }
}

/// What an ant looks for in a cell. Only [`Cond::Rock`] holds on rock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Cond {
    /// An ant of the sensing ant's colour, the sensing ant included.
    Friend,
    /// An ant of the other colour.
    Foe,
    /// A friend that carries food.
    FriendWithFood,
    /// A foe that carries food.
    FoeWithFood,
    /// Food lying on the cell.
    Food,
    /// Rock, or the outside of the world.
    Rock,
    /// Any marker of the other colour.
    FoeMarker,
    /// The hill of the sensing ant's colour.
    Home,
    /// The other colour's hill.
    FoeHome,
    /// One of the markers of the sensing ant's colour, 0 to 5.
    Marker(u8),
}

impl Cond {
    /// Every condition but [`Cond::Marker`], which takes an operand.
    pub const PLAIN: [Cond; 9] = [
        Cond::Friend,
        Cond::Foe,
        Cond::FriendWithFood,
        Cond::FoeWithFood,
        Cond::Food,
        Cond::Rock,
        Cond::FoeMarker,
        Cond::Home,
        Cond::FoeHome,
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Cond::Friend => "Friend",
            Cond::Foe => "Foe",
            Cond::FriendWithFood => "FriendWithFood",
            Cond::FoeWithFood => "FoeWithFood",
            Cond::Food => "Food",
            Cond::Rock => "Rock",
            Cond::FoeMarker => "FoeMarker",
            Cond::Home => "Home",
            Cond::FoeHome => "FoeHome",
            Cond::Marker(_) => "Marker",
        }
    }
}

/// An instruction without its jump targets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Op {
    /// Succeeds if the condition holds at the place.
    Sense(Place, Cond),
    /// Sets a marker, 0 to 5, on the ant's cell.
    Mark(u8),
    /// Clears a marker, 0 to 5, on the ant's cell.
    Unmark(u8),
    /// Takes one food. Fails if the ant carries some or the cell has none.
    PickUp,
    /// Puts down what the ant carries, if anything.
    Drop,
    /// Turns by one direction.
    Turn(Side),
    /// Steps ahead and then rests. Fails into rock or an ant.
    Move,
    /// Succeeds one time in `n`, for `n` of at least 1.
    Flip(u32),
    /// Does nothing for a round. Only a `.brain` file has it.
    Goto,
}

impl Op {
    /// The operation with which a table does nothing for a round: a `Sense` whose two targets are the same.
    /// `Flip 1` would not do, because it draws a random number.
    pub const WAIT: Op = Op::Sense(Place::Here, Cond::Friend);

    /// Returns whether the operation can fail, and so has two targets.
    pub const fn is_test(self) -> bool {
        matches!(self, Op::Sense(..) | Op::PickUp | Op::Move | Op::Flip(_))
    }
}

/// One state of a brain: what to do, and where to go next.
///
/// ```
/// # use ant_core as ant_lang;
/// use ant_lang::{Cond, Instruction, Op, Place};
///
/// let look = Instruction::new(Op::Sense(Place::Ahead, Cond::Food), 1, 2);
/// assert_eq!(look.to_string(), "Sense Ahead 1 2 Food");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Instruction {
    /// What the ant does.
    pub op: Op,
    /// The next state after a success.
    pub yes: StateId,
    /// The next state after a failure. It equals `yes` unless [`Op::is_test`].
    pub no: StateId,
}

impl Instruction {
    /// Creates an instruction that goes to `yes` on success and to `no` on failure.
    pub const fn new(op: Op, yes: StateId, no: StateId) -> Self {
        Instruction { op, yes, no }
    }

    /// Creates an instruction that goes to `next` whatever happens.
    pub const fn then(op: Op, next: StateId) -> Self {
        Instruction { op, yes: next, no: next }
    }
}

impl fmt::Display for Cond {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cond::Marker(bit) => write!(f, "Marker {bit}"),
            plain => f.write_str(plain.name()),
        }
    }
}

/// Displays the operation as the ant language spells it.
impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Op::Sense(place, cond) => write!(f, "sense {place:?} {cond}"),
            Op::Mark(bit) => write!(f, "mark {bit}"),
            Op::Unmark(bit) => write!(f, "unmark {bit}"),
            Op::PickUp => f.write_str("pickup"),
            Op::Drop => f.write_str("drop"),
            Op::Turn(side) => write!(f, "turn {side:?}"),
            Op::Move => f.write_str("move"),
            Op::Flip(odds) => write!(f, "flip {odds}"),
            Op::Goto => f.write_str("goto"),
        }
    }
}
