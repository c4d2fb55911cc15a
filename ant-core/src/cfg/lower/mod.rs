//! From the syntax tree to the control-flow graph.
//!
//! Code is lowered backwards: each method is given the node that comes `next`, and returns the node at
//! which its own code starts. A call is therefore a last call exactly when its `next` is its function's.
//!
//! The body of a call, and each read of an argument in brackets, is a [`Job`] that waits behind a
//! placeholder node. That keeps the native stack shallow, and lets recursion be expanded on demand.

mod calls;
mod closures;
mod commands;
mod defs;
mod expressions;
mod loops;
mod patterns;
mod places;

use std::collections::{HashMap, VecDeque};

use super::*;
use crate::limits::Limits;
use crate::names::{self, Names, Storage, VariableId};
use crate::syntax::ast::{Name, Program};
use crate::types::Types;
use closures::{ClosureId, Closures};

/// How many nodes of recursion are expanded, at least, before asking the explorer whether ants get there.
const FIRST_GUESS: usize = 500;

/// What a local name stands for in one expansion.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Binding {
    Slot(Slot),
    Closure(ClosureId),
}

/// What the code being lowered is inside of. A call passes it on.
#[derive(Clone, Copy)]
struct Context {
    frame: FrameId,
    clock: Option<ClockId>,
    /// The `def` or `assert` that must run no instruction, and its keyword.
    timeless: Option<(Span, &'static str)>,
}

#[derive(Clone)]
struct Job {
    task: Task,
    placeholder: NodeId,
    /// Where its value goes, and where control goes after it.
    result: Slot,
    exit: NodeId,
    context: Context,
}

#[derive(Clone)]
enum Task {
    Main,
    Body(FunctionId, Vec<Binding>),
    Evaluate(ClosureId),
    /// Turns an argument into a formula for a `def`, without running its tests.
    Hold(ClosureId),
}

pub struct Lowering<'a> {
    pub cfg: Cfg,
    program: &'a Program,
    names: &'a Names<'a>,
    types: &'a Types,
    limits: Limits,
    jobs: Vec<Job>,
    /// Jobs that are expanded without asking, and recursive ones that are expanded on a guess.
    certain: VecDeque<usize>,
    guesses: VecDeque<usize>,
    /// The job being expanded.
    job: usize,
    context: Context,
    loops: Vec<loops::Targets<'a>>,
    /// For each variable, the job that last bound it, and to what.
    bindings: Vec<(usize, Binding)>,
    /// For each slot, the node past which it is out of scope. A global has none.
    scope_ends: Vec<Option<NodeId>>,
    closures: Closures<'a>,
    shared: HashMap<calls::Signature, calls::Instance>,
}

impl<'a> Lowering<'a> {
    /// Lowers the top level, and the calls that it leads to.
    pub fn new(program: &'a Program, names: &'a Names<'a>, types: &'a Types, limits: Limits) -> Self {
        let context = Context { frame: MAIN, clock: None, timeless: None };
        let mut lowering = Lowering {
            cfg: empty_graph(names),
            program,
            names,
            types,
            limits,
            jobs: vec![],
            certain: VecDeque::new(),
            guesses: VecDeque::new(),
            job: 0,
            context,
            loops: vec![],
            bindings: vec![(usize::MAX, Binding::Slot(DISCARD)); names.variables.len()],
            scope_ends: vec![],
            closures: Closures::default(),
            shared: HashMap::new(),
        };
        lowering.node(Kind::Halt, Span::default(), HALT);
        lowering.declare_globals();
        lowering.cfg.entry = lowering.postpone(Task::Main, DISCARD, HALT, context, false);
        lowering.expand(&[lowering.cfg.entry], 0);
        lowering
    }

    fn declare_globals(&mut self) {
        self.global(names::HEADING, Value::Int(0));
        self.global(names::CARRYING, Value::FALSE);
        self.slot(None, None);
        for (id, variable) in self.names.variables.iter().enumerate() {
            if matches!(variable.storage, Storage::Def | Storage::TopLevel) {
                self.global(id, Value::Unset);
            }
        }
    }

    fn global(&mut self, id: VariableId, initial: Value) {
        let slot = self.slot(Some(id), None);
        self.bindings[id].1 = Binding::Slot(slot);
        self.cfg.initial.push((slot, initial));
    }

    /// Expands the placeholders that ants have `reached`, then what they call. Recursion gets about as many
    /// new nodes as ants have visited, so that a deep one takes few rounds of exploring.
    pub fn expand(&mut self, reached: &[NodeId], visited: usize) {
        let start = self.cfg.nodes.len();
        for &node in reached {
            if let Kind::Unexpanded(job) = self.cfg.nodes[node].kind {
                self.run(job);
            }
        }
        // Code that no ant reaches may be huge, so one round does not spend the whole limit on it.
        while self.cfg.nodes.len() - start < self.limits.nodes / 4 {
            let may_guess = self.cfg.nodes.len() - start < visited.max(FIRST_GUESS);
            match self.certain.pop_front().or_else(|| self.guesses.pop_front().filter(|_| may_guess)) {
                Some(job) => self.run(job),
                None => break,
            }
        }
        self.certain.clear();
        self.guesses.clear();
    }

    pub fn is_too_large(&self) -> bool {
        self.cfg.nodes.len() + self.closures.size() > self.limits.nodes
    }

    fn postpone(&mut self, task: Task, result: Slot, exit: NodeId, context: Context, guess: bool) -> NodeId {
        let id = self.jobs.len();
        let placeholder = self.node(Kind::Unexpanded(id), Span::default(), HALT);
        self.jobs.push(Job { task, placeholder, result, exit, context });
        if guess { &mut self.guesses } else { &mut self.certain }.push_back(id);
        placeholder
    }

    fn run(&mut self, id: usize) {
        let Job { task, placeholder, result, exit, context } = self.jobs[id].clone();
        if self.is_too_large() || !matches!(self.cfg.nodes[placeholder].kind, Kind::Unexpanded(_)) {
            return;
        }
        (self.job, self.context) = (id, context);
        let entry = match task {
            Task::Main => self.block(&self.program.main, exit),
            Task::Body(function, arguments) => self.body(function, &arguments),
            Task::Evaluate(closure) => {
                let expr = self.open(closure);
                self.value(expr, result, exit)
            }
            Task::Hold(closure) => {
                let expr = self.open(closure);
                self.formula(expr, result, exit)
            }
        };
        self.link(placeholder, entry);
        self.cfg.nodes[placeholder].kind = Kind::Jump;
    }

    fn fork(&mut self, kind: Kind, span: Span, yes: NodeId, no: NodeId) -> NodeId {
        self.cfg.nodes.push(Node { kind, yes, no, span, frame: self.context.frame });
        self.cfg.nodes.len() - 1
    }

    fn node(&mut self, kind: Kind, span: Span, next: NodeId) -> NodeId {
        self.fork(kind, span, next, next)
    }

    /// Sets the way on from a node that was made before what follows it.
    fn link(&mut self, node: NodeId, next: NodeId) {
        let node = &mut self.cfg.nodes[node];
        (node.yes, node.no) = (next, next);
    }

    fn compute(&mut self, target: Slot, computation: Computation, span: Span, next: NodeId) -> NodeId {
        self.node(Kind::Assign(target, computation), span, next)
    }

    fn copy(&mut self, target: Slot, value: Operand, next: NodeId) -> NodeId {
        if target == DISCARD {
            next
        } else {
            self.compute(target, Computation::Copy(value), Span::default(), next)
        }
    }

    fn fail(&mut self, error: Diagnostic) -> NodeId {
        let span = error.span;
        self.node(Kind::Fail(Box::new(error), vec![]), span, HALT)
    }

    fn act(&mut self, action: Action, span: Span, yes: NodeId, no: NodeId) -> NodeId {
        match self.context.timeless {
            Some(inside) => self.fail(defs::takes_time(inside, span)),
            None => self.fork(Kind::Act(action, self.context.clock), span, yes, no),
        }
    }

    fn slot(&mut self, label: Option<usize>, scope_end: Option<NodeId>) -> Slot {
        self.cfg.slots.push(label);
        self.cfg.owners.push(self.context.frame);
        self.scope_ends.push(scope_end);
        self.cfg.slots.len() - 1
    }

    fn temporary(&mut self) -> Slot {
        self.slot(None, None)
    }

    /// A slot that the program does not name, but that costs states, so the user should hear of it.
    fn counter(&mut self, name: &str, span: Span) -> Slot {
        self.cfg.labels.push(Label { name: name.to_owned(), span });
        self.slot(Some(self.cfg.labels.len() - 1), None)
    }

    fn bind(&mut self, variable: VariableId, binding: Binding) {
        self.bindings[variable] = (self.job, binding);
    }

    /// What a variable stands for here. A local gets its slot at its last use, which is lowered first.
    fn binding(&mut self, variable: VariableId) -> Binding {
        if self.bindings[variable].0 != self.job && !self.names.variables[variable].storage.is_global() {
            let slot = self.slot(Some(variable), Some(self.jobs[self.job].exit));
            self.bind(variable, Binding::Slot(slot));
        }
        self.bindings[variable].1
    }

    fn variable(&self, name: &Name) -> VariableId {
        self.names.variable(name).expect("only a resolved program is lowered")
    }

    fn slot_of(&mut self, name: &Name) -> Slot {
        match self.binding(self.variable(name)) {
            Binding::Slot(slot) => slot,
            Binding::Closure(_) => unreachable!("an argument in brackets is never read bare"),
        }
    }
}

fn empty_graph(names: &Names) -> Cfg {
    let main = Frame {
        function: None,
        site: Span::default(),
        shared: false,
        caller: MAIN,
        exit: HALT,
        recursion: 0,
    };
    let label = |it: &names::Variable| {
        let sigil = if it.storage == Storage::Def { "!" } else { "" };
        Label { name: format!("{sigil}{}", it.name), span: it.span }
    };
    Cfg {
        nodes: vec![],
        entry: HALT,
        slots: vec![],
        // A variable's id is the index of its label.
        labels: names.variables.iter().map(label).collect(),
        owners: vec![],
        initial: vec![],
        frames: vec![main],
        clocks: vec![],
        functions: names
            .functions
            .iter()
            .map(|it| Function { name: it.syntax.name.text.clone(), span: it.span })
            .collect(),
        data: names.data.clone(),
        commands: vec![],
    }
}
