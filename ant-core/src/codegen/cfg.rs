//! The control-flow graph: one flat graph for the whole program, with every call expanded in place.
//!
//! So an ant's position is one node, with no stack, an argument in brackets really is substituted, and
//! liveness is exact for each call. A recursive last call and a `become` jump to a copy that is shared.
//! Other recursion is expanded only as far as the explorer finds that ants go.

use crate::analysis::Analysis;
use crate::analysis::data::{ConstructorId, DataTable};
use crate::analysis::names::{Definition, FunctionId, Storage, VariableId};
use crate::analysis::values::Value;
use crate::analysis::values::operations::RangeCheck;
use crate::base::{Diagnostic, PrimaryMap, Span, ids};
use crate::brain::Op;
use crate::syntax::ast::{Arithmetic, ComparisonOperator};

ids! {
    NodeId;
    FrameId;
    ClockId;
    /// A variable of one expansion of a function, or a temporary.
    Slot;
    LabelId;
    /// Code that lowering has put off.
    JobId;
}

impl LabelId {
    /// The variables have the first labels, in their order.
    pub fn of(variable: VariableId) -> Self {
        LabelId(variable.0)
    }
}

/// Where an ant stands still for good.
pub const HALT: NodeId = NodeId(0);

/// The frame of the top level.
pub const MAIN: FrameId = FrameId(0);

pub const HEADING: Slot = Slot(0);
pub const CARRYING: Slot = Slot(1);
/// Takes the values that nothing reads.
pub const DISCARD: Slot = Slot(2);

#[derive(Clone, Debug)]
pub struct Cfg {
    pub nodes: PrimaryMap<NodeId, Node>,
    pub entry: NodeId,
    pub slots: PrimaryMap<Slot, SlotInfo>,
    pub labels: PrimaryMap<LabelId, Label>,
    /// The `def`s and top-level `let`s, which are unset when an ant starts.
    pub globals: Vec<Slot>,
    pub frames: PrimaryMap<FrameId, Frame>,
    pub clocks: PrimaryMap<ClockId, Clock>,
    pub functions: PrimaryMap<FunctionId, FunctionInfo>,
    pub data: DataTable,
    /// Each expansion of each command, and its first node.
    pub commands: Vec<(Span, NodeId)>,
}

/// A function of the program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FunctionInfo {
    /// Its name, after that of its module unless it is the program's own or the standard library's.
    pub name: String,
    /// The whole declaration.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct SlotInfo {
    /// Only a slot that the user would recognise has one.
    pub label: Option<LabelId>,
    /// The expansion that it belongs to.
    pub frame: FrameId,
}

/// The name of a variable or of a hidden counter, and where it is declared.
#[derive(Clone, Debug, PartialEq, Hash, Eq, PartialOrd, Ord)]
pub struct Label {
    pub span: Span,
    pub name: String,
    /// Whether it is how far a `for` has got, which its own variable shows as well.
    pub is_hidden: bool,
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
    /// The kept comment at the span of the node.
    Comment,
    Jump,
    /// The start of a call, once its arguments are computed. It has the callee's frame, and a `become` its function.
    Called(FrameId, Option<FunctionId>),
    /// Every cycle of the graph goes through one of these.
    Again(Cycle),
    Halt,
    /// An error, if a path gets here, and the variables whose values explain it.
    Fail(Box<Diagnostic>, Vec<Slot>),
    /// A call or an argument whose code has not been made yet.
    Unexpanded(JobId),
    /// Code whose error has been reported. A path ends here in silence.
    Faulty,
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

/// An instruction whose operands may be variables. A number, which can be wrong, has its place.
#[derive(Clone, Copy, Debug)]
pub enum Action {
    Fixed(Op),
    Turn(Operand),
    Mark(Operand, Span),
    Unmark(Operand, Span),
    Sense(Operand, Operand),
    Flip(Operand, Span),
    /// The next test of a [`Value::Formula`].
    Held(Operand),
}

#[derive(Clone, Debug)]
pub enum Computation {
    Copy(Operand),
    Arithmetic(Arithmetic, Operand, Operand),
    Compare(ComparisonOperator, Operand, Operand),
    Construct(ConstructorId, Vec<Operand>),
    List(Vec<Operand>),
    /// A value, and how many times.
    Fill(Operand, Operand),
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
    Range(Operand, Box<RangeCheck>),
    InTime(ClockId),
}

impl Kind {
    /// The memory that it holds outside its node.
    pub fn held_bytes(&self) -> usize {
        match self {
            Kind::Assign(_, Computation::Construct(_, parts) | Computation::List(parts)) => {
                size_of_val(&parts[..])
            }
            Kind::Store(_, steps, _) => size_of_val(&steps[..]),
            Kind::Check(Check::Range(_, check)) => {
                size_of::<RangeCheck>() + check.subject.len() + size_of_val(&check.way[..])
            }
            Kind::Fail(error, witnesses) => {
                2 * size_of::<Diagnostic>() + error.message.len() + size_of_val(&witnesses[..])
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
            Action::Turn(operand) | Action::Held(operand) => [Some(operand), None],
        }
    }

    /// Where its marker or its odds are written.
    pub fn number_span(self) -> Option<Span> {
        match self {
            Action::Mark(_, span) | Action::Unmark(_, span) | Action::Flip(_, span) => Some(span),
            _ => None,
        }
    }
}

impl Cfg {
    /// A graph with no nodes yet.
    pub fn empty(analysis: &Analysis) -> Cfg {
        let (names, program) = (&analysis.names, &analysis.program);
        let qualified = |definition: &Definition| {
            let module = definition
                .span
                .filter(|_| definition.scope.is_none())
                .map(|span| program.unit(span.file).module);
            match module.filter(|&module| module != 0).map(|module| program.unit(module)) {
                Some(module) if !module.is_standard => format!("{}::{}", module.name, definition.name),
                _ => definition.name.clone(),
            }
        };
        let labels = names.variables.values().map(|variable| {
            let (definition, sigil) = (
                &names.definitions[variable.definition],
                if variable.storage == Storage::Def { "!" } else { "" },
            );
            Label {
                name: format!("{sigil}{}", qualified(definition)),
                span: definition.span.unwrap_or_default(),
                is_hidden: false,
            }
        });
        let functions = names.functions.values();
        let main = Frame {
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
            labels: labels.collect(),
            globals: vec![],
            frames: PrimaryMap::from_iter([main]),
            clocks: PrimaryMap::new(),
            functions: functions
                .map(|function| FunctionInfo {
                    name: qualified(&names.definitions[function.definition]),
                    span: function.span,
                })
                .collect(),
            data: names.data.clone(),
            commands: vec![],
        }
    }

    pub fn label(&self, slot: Slot) -> Option<&Label> {
        Some(&self.labels[self.slots[slot].label?])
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

    /// `span`, or if that is in the standard library, the user's call that leads to it.
    pub fn users_span(&self, analysis: &Analysis, span: Span, frame: FrameId) -> Span {
        let mut outwards = [span].into_iter().chain(self.stack(frame).map(|(id, _)| self.frames[id].site));
        outwards.find(|&span| !analysis.program.is_standard(span)).unwrap_or(span)
    }
}
