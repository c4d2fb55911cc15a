//! Hooks for statistics, profiles and debuggers.

use ant_core::StateId;

use crate::{AntId, Colour, Position};

/// Watches [`Game::run_observed`](crate::Game::run_observed). A method left out costs nothing.
///
/// Events come in the order of play. A successful `Move` gives a [`Step`], a [`Move`], and then a [`Death`]
/// for each ant that it kills.
///
/// ```
/// use ant_core::{Brain, Instruction, Op};
/// use ant_sim::{Game, Observer, Step, World};
///
/// struct Failures(u32);
///
/// impl Observer for Failures {
///     fn stepped(&mut self, step: Step) {
///         self.0 += u32::from(!step.success);
///     }
/// }
///
/// let hungry = Brain::new(vec![Instruction::then(Op::PickUp, 0)])?;
/// let mut failures = Failures(0);
/// Game::new(&World::built_in(), &hungry, &hungry, 1).run_observed(10, &mut failures);
/// assert_eq!(failures.0, 10 * 182);
/// # Ok::<(), ant_core::InvalidBrain>(())
/// ```
pub trait Observer {
    /// An ant ran an instruction.
    fn stepped(&mut self, _step: Step) {}

    /// An ant went to another cell.
    fn moved(&mut self, _move: Move) {}

    /// An ant was surrounded.
    fn died(&mut self, _death: Death) {}
}

/// Sees nothing.
impl Observer for () {}

/// One instruction that an ant ran.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The round being played. The first is 1.
    pub round: u32,
    /// The ant.
    pub ant: AntId,
    /// Its colour.
    pub colour: Colour,
    /// The state whose instruction it ran.
    pub state: StateId,
    /// Whether it went on to the `yes` state. An instruction that cannot fail succeeds.
    pub success: bool,
}

/// A successful `Move`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The round being played.
    pub round: u32,
    /// The ant.
    pub ant: AntId,
    /// Its colour.
    pub colour: Colour,
    /// The cell that it left.
    pub from: Position,
    /// The cell that it entered.
    pub to: Position,
}

/// The end of an ant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Death {
    /// The round being played.
    pub round: u32,
    /// The ant.
    pub ant: AntId,
    /// Its colour.
    pub colour: Colour,
    /// Where it died.
    pub position: Position,
    /// The state that it would have run next.
    pub state: StateId,
}
