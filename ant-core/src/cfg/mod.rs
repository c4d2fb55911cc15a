//! The control-flow graph: one flat graph for the whole program, with every call expanded in place.
//!
//! So an ant's position is one node, with no stack, an argument in brackets really is substituted, and
//! [`liveness`] is exact for each call. A recursive last call and a `become` jump to a copy that is shared.
//! Other recursion is expanded only as far as the explorer finds that ants go.

pub mod demand;
pub mod liveness;
pub mod lower;
pub mod print;

use crate::base::Diagnostic;
use crate::base::Span;
use crate::brain::Op;
use crate::data::{Bounds, ConstructorId, DataTable};
use crate::names::FunctionId;
use crate::source_map::Function;
use crate::syntax::ast::{Arithmetic, Comparison};
use crate::value::Value;

pub type NodeId = usize;
pub type FrameId = usize;
pub type ClockId = usize;

/// A variable of one expansion of a function, or a temporary.
pub type Slot = usize;

/// Where an ant stands still for good.
pub const HALT: NodeId = 0;

/// The frame of the top level.
pub const MAIN: FrameId = 0;

pub const HEADING: Slot = 0;
pub const CARRYING: Slot = 1;
/// Takes the values that nothing reads.
pub const DISCARD: Slot = 2;

#[derive(Clone, Debug)]
pub struct Cfg {
    pub nodes: Vec<Node>,
    pub entry: NodeId,
    /// For each slot that the user would recognise, an index into `labels`.
    pub slots: Vec<Option<usize>>,
    pub labels: Vec<Label>,
    /// The expansion that each slot belongs to.
    pub owners: Vec<FrameId>,
    /// The value of each global when an ant starts.
    pub initial: Vec<(Slot, Value)>,
    pub frames: Vec<Frame>,
    pub clocks: Vec<Clock>,
    pub functions: Vec<Function>,
    pub data: DataTable,
    /// Each expansion of each command, and its first node.
    pub commands: Vec<(Span, NodeId)>,
}

/// The name of a variable or of a hidden counter, and where it is declared.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    pub span: Span,
    pub name: String,
}

/// One expansion of a function.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// `None` for [`MAIN`].
    pub function: Option<FunctionId>,
    /// The call that it was first made for.
    pub site: Span,
    /// Whether other calls may jump to it too, so that `site` may not be the one an ant came by.
    pub shared: bool,
    /// The frame that it returns to.
    pub caller: FrameId,
    /// The node that it returns to.
    pub exit: NodeId,
    /// How many recursive calls were expanded on the way to it.
    pub recursion: usize,
}

/// The rounds that an `exactly` has left. Every instruction inside it counts them down.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub left: Slot,
    pub rounds: Operand,
    pub outer: Option<ClockId>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    /// After a test or a branch, the way on if it holds. [`HALT`] if there is no way on.
    pub yes: NodeId,
    /// The way on if it does not hold; otherwise the same as `yes`.
    pub no: NodeId,
    pub span: Span,
    pub frame: FrameId,
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// The only node that takes a round.
    Act(Action, Option<ClockId>),
    Assign(Slot, Computation),
    /// Replaces a part of a slot.
    Store(Slot, Vec<Step>, Operand),
    /// Whether the operand is this `int`, or has this constructor.
    Branch(Operand, Value),
    /// Whether the operand comes before this `int` or constructor.
    Below(Operand, Value),
    Check(Check),
    Comment(String),
    Jump,
    /// The start of a call, once its arguments are computed.
    Called,
    /// Every cycle of the graph goes through one of these.
    Again(Cycle),
    Halt,
    /// An error, if a path gets here, and the variables whose values explain it.
    Fail(Box<Diagnostic>, Vec<Slot>),
    /// A call or an argument whose code has not been made yet.
    Unexpanded(usize),
}

#[derive(Clone, Copy, Debug)]
pub struct Cycle {
    pub kind: CycleKind,
    pub clock: Option<ClockId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CycleKind {
    /// `loop` or `while true`.
    Endless,
    Loop,
    /// A call of a shared frame.
    Enter(FrameId),
}

#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Slot(Slot),
    Constant(Value),
}

/// An instruction whose operands may be variables.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    Fixed(Op),
    Turn(Operand),
    Mark(Operand),
    Unmark(Operand),
    Sense(Operand, Operand),
    Flip(Operand),
    /// The next test of a [`Value::Formula`].
    Held(Operand),
}

#[derive(Clone, Debug)]
pub enum Computation {
    Copy(Operand),
    Arithmetic(Arithmetic, Operand, Operand),
    Compare(Comparison, Operand, Operand),
    Construct(ConstructorId, Vec<Operand>),
    List(Vec<Operand>),
    Part(Operand, Step),
    Len(Operand),
    /// A formula of one test.
    Hold(Action),
    /// The formula "if the first, then the second, else the third".
    Choose([Operand; 3]),
    /// What is left of a formula once its next test has had this outcome.
    After(Operand, bool),
}

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Field(u32),
    Index(Operand),
}

#[derive(Clone, Debug)]
pub enum Check {
    IsSet(Slot),
    /// The count of this keyword is not negative.
    Count(Operand, &'static str),
    Marker(Operand),
    /// The value that the thing so named is given lies in its range.
    Range(Operand, Bounds, String),
    InTime(ClockId),
}

impl Action {
    pub fn operands(self) -> [Option<Operand>; 2] {
        match self {
            Action::Fixed(_) => [None, None],
            Action::Sense(place, cond) => [Some(place), Some(cond)],
            Action::Turn(it)
            | Action::Mark(it)
            | Action::Unmark(it)
            | Action::Flip(it)
            | Action::Held(it) => [Some(it), None],
        }
    }
}

impl Cfg {
    pub fn label(&self, slot: Slot) -> Option<&Label> {
        Some(&self.labels[self.slots[slot]?])
    }

    /// A clock and those around it.
    pub fn clocks_from(&self, clock: Option<ClockId>) -> impl Iterator<Item = (ClockId, &Clock)> {
        std::iter::successors(clock, |&id| self.clocks[id].outer).map(|id| (id, &self.clocks[id]))
    }

    /// A frame and those that it returns to, without [`MAIN`], each with the name of its function.
    pub fn stack(&self, frame: FrameId) -> impl Iterator<Item = (FrameId, &str)> {
        std::iter::successors(Some(frame), |&id| Some(self.frames[id].caller))
            .map_while(|id| Some((id, self.functions[self.frames[id].function?].name.as_str())))
    }
}
