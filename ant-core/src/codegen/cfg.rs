//! The control-flow graph: one flat graph for the whole program, with every call inlined.
//!
//! Inlining means that an ant's position is one node and needs no call stack, that a by-name argument (`[name]`) is
//! substituted at each read, and that liveness is exact for each call. A recursive tail call and a `become` jump to
//! a shared copy of the callee. Other recursion is inlined only as deep as exploration finds that ants go.

use std::sync::Arc;

use crate::analysis::Analysis;
use crate::analysis::data::{ConstructorId, DataTable};
use crate::analysis::names::{FunctionId, Names, Storage, VariableId};
use crate::analysis::values::Value;
use crate::analysis::values::operations::RangeCheck;
use crate::base::{Diagnostic, PrimaryMap, Span, ids};
use crate::brain::Op;
use crate::syntax::ast::{Arithmetic, ComparisonOperator, ExprId};
use crate::syntax::drawing::DrawnWorld;

ids! {
    NodeId;
    FrameId;
    TimerId;
    /// A storage location: a variable of one inlined copy of a function, or a temporary.
    Slot;
    SlotNameId;
    /// A piece of code that is waiting to be lowered.
    JobId;
}

impl SlotNameId {
    /// Returns the id of a variable's name. The names of the variables come first, in the order of their ids.
    pub fn of(variable: VariableId) -> Self {
        SlotNameId(variable.0)
    }

    /// Returns the variable that has this name, or `None` for the name of a counter.
    pub fn variable(self, names: &Names) -> Option<VariableId> {
        Some(VariableId(self.0)).filter(|&id| names.variables.is_valid(id))
    }
}

/// The node at which an ant stands still for ever.
pub const HALT: NodeId = NodeId(0);

/// The frame of the top level.
pub const MAIN: FrameId = FrameId(0);

/// The slot of the built-in variable `heading`.
pub const HEADING: Slot = Slot(0);
/// The slot of the built-in variable `carrying`.
pub const CARRYING: Slot = Slot(1);
/// The slot that receives values that nothing reads.
pub const DISCARD: Slot = Slot(2);

#[derive(Clone, Debug)]
pub struct Cfg {
    pub nodes: PrimaryMap<NodeId, Node>,
    pub entry: NodeId,
    pub slots: PrimaryMap<Slot, SlotInfo>,
    pub slot_names: PrimaryMap<SlotNameId, SlotName>,
    /// The `def`s and top-level `let`s, which are unset when an ant starts.
    pub globals: Vec<Slot>,
    pub frames: PrimaryMap<FrameId, InlinedFrame>,
    pub timers: PrimaryMap<TimerId, Timer>,
    pub functions: PrimaryMap<FunctionId, FunctionInfo>,
    pub data: DataTable,
    /// The span and the first node of each inlined copy of each command.
    pub commands: Vec<(Span, NodeId)>,
}

/// A function of the program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FunctionInfo {
    /// The name, prefixed with its module's name unless it belongs to the root module or the standard library.
    pub name: String,
    /// The span of the whole declaration.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct SlotInfo {
    /// The name of the slot. A temporary has none.
    pub name: Option<SlotNameId>,
    /// The frame that the slot belongs to.
    pub frame: FrameId,
}

/// The name of a variable or of a loop counter, and the span of its declaration.
#[derive(Clone, Debug, PartialEq, Hash, Eq, PartialOrd, Ord)]
pub struct SlotName {
    pub span: Span,
    pub name: String,
    /// Whether this is the position counter of a `for`. Debuggers hide it, since the loop's variable shows the same
    /// thing.
    pub is_hidden: bool,
}

/// One inlined copy of a function.
#[derive(Clone, Copy, Debug)]
pub struct InlinedFrame {
    /// The function that was inlined, or `None` for [`MAIN`].
    pub function: Option<FunctionId>,
    /// The call for which the copy was made.
    pub site: Span,
    /// Whether other calls may jump to this copy too, in which case `site` might not be the call that an ant made.
    pub shared: bool,
    /// The frame that the call returns to.
    pub caller: FrameId,
    /// The node that the call returns to.
    pub exit: NodeId,
    /// How many recursive calls were inlined on the way to this frame.
    pub recursion: usize,
}

/// The timer of an `exactly` block. Every instruction inside the block counts it down.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    /// The slot that holds the rounds that remain.
    pub left: Slot,
    /// The rounds that the block must take in total.
    pub rounds: Operand,
    /// The timer of the enclosing `exactly`, if there is one.
    pub outer: Option<TimerId>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub kind: NodeKind,
    /// The successor, or for a test or a branch, the successor if it is true. [`HALT`] if the node has no
    /// successor.
    pub yes: NodeId,
    /// The successor if a test or a branch is false. For any other node it equals `yes`.
    pub no: NodeId,
    pub span: Span,
    pub frame: FrameId,
}

#[derive(Clone, Debug)]
pub enum NodeKind {
    /// Runs an instruction, and counts down the given timer. Only this kind of node takes a round.
    Instruction(Action, Option<TimerId>),
    Assign(Slot, Computation),
    /// Replaces the field or element of a slot that the projections lead to.
    Store(Slot, Vec<Projection>, Operand),
    /// Branches on whether the operand is this `int`, or has this constructor.
    Branch(Operand, Value),
    /// Branches on whether the operand is less than this `int`, or has an earlier constructor than this one.
    BranchBelow(Operand, Value),
    Check(Check),
    /// A comment that is kept in the table. Its text is at the span of the node.
    Comment,
    Jump,
    /// Marks the start of a call, once its arguments are computed. It holds the callee's frame, and for a `become`
    /// also the callee.
    CallStart(FrameId, Option<FunctionId>),
    /// The end of a loop's body, or the jump into a shared frame. Every cycle of the graph has such a node.
    BackEdge(Cycle),
    Halt,
    /// Reports an error if a path reaches it. The message shows the values of the given slots.
    Fail(Box<Diagnostic>, Vec<Slot>),
    /// A placeholder for code that has not been lowered yet: a function body, a by-name argument, or more branches of
    /// an indirect call.
    Unexpanded(JobId),
    /// Code whose error has been reported already. A path ends here with no further error.
    Invalid,
    /// Hands the operands to whatever runs the test. Only the graph of a test has this kind of node.
    Pause(Box<Pause>, Vec<Operand>),
}

/// The reason why the code of a test pauses.
#[derive(Clone, Debug)]
pub enum Pause {
    World(Arc<DrawnWorld>),
    /// `red` or `black`. The operands are the variables that the routine captures.
    Colony {
        is_red: bool,
        routine: Option<ExprId>,
    },
    Seed,
    Run,
    /// Stores in the slot whether the game looks like the drawing.
    Compare(Arc<DrawnWorld>, Slot),
    /// Has the simulator answer a function of `std::testing`, and stores the result in the slot.
    Call(FunctionId, Slot),
    /// Starts one evaluation of the claim of an `expect`.
    Attempt,
    /// Records the operand as the value of the part of the claim that is at the span of the node.
    Observe,
    /// An `expect` has failed. The operand, if there is one, is the number after `within`.
    Fail,
    /// The test has passed.
    End,
}

/// What a [`NodeKind::BackEdge`] node repeats, and the timer that is running there.
#[derive(Clone, Copy, Debug)]
pub struct Cycle {
    pub kind: CycleKind,
    pub timer: Option<TimerId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CycleKind {
    /// `loop` or `while true`.
    Endless,
    /// Any other loop.
    Loop,
    /// A call of a shared frame.
    Enter(FrameId),
}

#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Slot(Slot),
    Constant(Value),
}

/// An instruction whose operands may be variables. A marker or odds operand has a span, for the error if it is out
/// of range.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    /// An instruction that has no variable operand.
    Fixed(Op),
    Turn(Operand),
    Mark(Operand, Span),
    Unmark(Operand, Span),
    Sense(Operand, Operand),
    Flip(Operand, Span),
    /// The next test of a [`Value::Formula`].
    NextTest(Operand),
}

/// The right side of an assignment to a slot.
#[derive(Clone, Debug)]
pub enum Computation {
    Copy(Operand),
    Arithmetic(Arithmetic, Operand, Operand),
    Compare(ComparisonOperator, Operand, Operand),
    Construct(ConstructorId, Vec<Operand>),
    List(Vec<Operand>),
    /// `[value; count]`.
    Fill(Operand, Operand),
    /// Reads a field or an element.
    Part(Operand, Projection),
    Len(Operand),
    /// Makes a formula of one test, without running the test.
    DeferTest(Action),
    /// Makes the formula "if the first, then the second, else the third".
    Choose([Operand; 3]),
    /// The formula that remains once the operand's next test has had this outcome.
    After(Operand, bool),
}

/// One step into a compound value: a field by its position, or an element by its index.
#[derive(Clone, Copy, Debug)]
pub enum Projection {
    Field(u32),
    Index(Operand),
}

/// A condition that must hold on every path that reaches it.
#[derive(Clone, Debug)]
pub enum Check {
    /// A global has been given a value.
    IsSet(Slot),
    /// The count of this keyword is not negative.
    Count(Operand, &'static str),
    /// The operand is a valid marker number.
    Marker(Operand),
    /// The operand is within a declared range.
    Range(Operand, Box<RangeCheck>),
    /// An `exactly` block has not run out of rounds.
    InTime(TimerId),
}

impl NodeKind {
    /// Returns the heap memory that this kind of node owns.
    pub fn heap_bytes(&self) -> usize {
        match self {
            NodeKind::Assign(_, Computation::Construct(_, parts) | Computation::List(parts)) => {
                size_of_val(&parts[..])
            }
            NodeKind::Store(_, steps, _) => size_of_val(&steps[..]),
            NodeKind::Pause(_, operands) => size_of::<Pause>() + size_of_val(&operands[..]),
            NodeKind::Check(Check::Range(_, check)) => {
                size_of::<RangeCheck>() + check.subject.len() + size_of_val(&check.path[..])
            }
            NodeKind::Fail(error, shown_slots) => {
                2 * size_of::<Diagnostic>() + error.message.len() + size_of_val(&shown_slots[..])
            }
            _ => 0,
        }
    }
}

impl Action {
    pub fn operands(self) -> [Option<Operand>; 2] {
        match self {
            Action::Fixed(_) => [None, None],
            Action::Sense(place, cond) => [Some(place), Some(cond)],
            Action::Mark(number, _) | Action::Unmark(number, _) | Action::Flip(number, _) => {
                [Some(number), None]
            }
            Action::Turn(operand) | Action::NextTest(operand) => [Some(operand), None],
        }
    }

    /// Returns the span of the marker or the odds, if the instruction has one.
    pub fn number_span(self) -> Option<Span> {
        match self {
            Action::Mark(_, span) | Action::Unmark(_, span) | Action::Flip(_, span) => Some(span),
            _ => None,
        }
    }
}

impl Cfg {
    /// Returns a graph with no nodes, which has the names of the variables and functions and the top level's frame.
    pub fn empty(analysis: &Analysis) -> Cfg {
        let names = &analysis.names;
        let qualified = |definition| names.qualified_name(&analysis.program, definition);
        let slot_names = names.variables.values().map(|variable| {
            let definition = &names.definitions[variable.definition];
            let sigil = if variable.storage == Storage::Def { "!" } else { "" };
            SlotName {
                name: format!("{sigil}{}", qualified(variable.definition)),
                span: definition.span.unwrap_or_default(),
                is_hidden: false,
            }
        });
        let functions = names
            .functions
            .values()
            .map(|function| FunctionInfo { name: qualified(function.definition), span: function.span });
        let main = InlinedFrame {
            function: None,
            site: Span::default(),
            shared: false,
            caller: MAIN,
            exit: HALT,
            recursion: 0,
        };
        Cfg {
            nodes: PrimaryMap::new(),
            entry: HALT,
            slots: PrimaryMap::new(),
            slot_names: slot_names.collect(),
            globals: vec![],
            frames: PrimaryMap::from_iter([main]),
            timers: PrimaryMap::new(),
            functions: functions.collect(),
            data: names.data.clone(),
            commands: vec![],
        }
    }

    /// Returns the name of a slot, or `None` for a temporary.
    pub fn slot_name(&self, slot: Slot) -> Option<&SlotName> {
        Some(&self.slot_names[self.slots[slot].name?])
    }

    /// Returns `timer` and the timers of the `exactly` blocks around it, innermost first.
    pub fn timers_from(&self, timer: Option<TimerId>) -> impl Iterator<Item = (TimerId, &Timer)> {
        std::iter::successors(timer, |&id| self.timers[id].outer).map(|id| (id, &self.timers[id]))
    }

    /// Returns the call stack of `frame`, innermost first and without [`MAIN`], with the name of each frame's
    /// function.
    pub fn stack(&self, frame: FrameId) -> impl Iterator<Item = (FrameId, &str)> {
        std::iter::successors(Some(frame), |&id| Some(self.frames[id].caller))
            .map_while(|id| Some((id, self.functions[self.frames[id].function?].name.as_str())))
    }

    /// Returns `span`, or if that is in the standard library, the call in the user's code that leads to it.
    pub fn span_in_user_code(&self, analysis: &Analysis, span: Span, frame: FrameId) -> Span {
        let mut outwards = [span].into_iter().chain(self.stack(frame).map(|(id, _)| self.frames[id].site));
        outwards.find(|&span| !analysis.program.is_standard(span)).unwrap_or(span)
    }
}
