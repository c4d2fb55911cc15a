//! From the tree to the control-flow graph.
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
mod jobs;
mod loops;
mod nodes;
mod patterns;
mod places;
mod ranges;
mod variables;

use super::cfg::{Cfg, ClockId, DISCARD, FrameId, HALT, JobId, Kind, MAIN, NodeId, Slot};
use crate::analysis::Analysis;
use crate::base::{Budget, Map, Set, Span};
use closures::Closures;
use jobs::{Job, Jobs, Task};
use variables::Bindings;

/// How many nodes of recursion are expanded, at least, before asking the explorer whether ants get there.
const FIRST_GUESS: usize = 500;

/// The steps that lowering one command, expression or pattern costs.
const STEP_COST: usize = 4;

/// What the code being lowered is inside of. A call passes it on.
#[derive(Clone, Copy)]
struct Context {
    frame: FrameId,
    clock: Option<ClockId>,
    /// The `def` or `assert` that must run no instruction, and its keyword.
    timeless: Option<(Span, &'static str)>,
}

pub struct Lowering<'a> {
    pub cfg: Cfg,
    analysis: &'a Analysis,
    /// The commands at which a path ends, for an error in them.
    faulty: &'a Set<Span>,
    budget: &'a Budget,
    jobs: Jobs,
    context: Context,
    loops: Vec<loops::Targets<'a>>,
    bindings: Bindings,
    closures: Closures<'a>,
    shared: Map<calls::Signature, calls::Instance>,
}

impl<'a> Lowering<'a> {
    /// Lowers the top level, and the calls that it leads to.
    pub fn new(analysis: &'a Analysis, faulty: &'a Set<Span>, budget: &'a Budget) -> Self {
        let context = Context { frame: MAIN, clock: None, timeless: None };
        let mut lowering = Lowering {
            cfg: Cfg::empty(analysis),
            analysis,
            faulty,
            budget,
            jobs: Jobs::default(),
            context,
            loops: vec![],
            bindings: Bindings::new(analysis.names.variables.len()),
            closures: Closures::default(),
            shared: Map::default(),
        };
        lowering.node(Kind::Halt, Span::default(), HALT);
        lowering.declare_globals();
        lowering.cfg.entry = lowering.postpone(Task::Main, DISCARD, HALT, context, false);
        lowering.expand(&[lowering.cfg.entry], 0);
        lowering
    }

    /// Expands the placeholders that ants have `reached`, then what they call. Recursion gets about as many
    /// new nodes as ants have visited, so that a deep one takes few rounds of exploring.
    pub fn expand(&mut self, reached: &[NodeId], visited: usize) {
        let start = self.size();
        for &node in reached {
            if let Kind::Unexpanded(job) = self.cfg.nodes[node].kind {
                self.run(job);
            }
        }
        // Code that no ant reaches may be huge, so one round does not spend the whole limit on it.
        while self.size() - start < self.budget.limits().nodes / 4 {
            let Some(job) = self.jobs.next(self.size() - start < visited.max(FIRST_GUESS)) else { break };
            self.run(job);
        }
        self.jobs.forget_waiting();
    }

    fn size(&self) -> usize {
        self.cfg.nodes.len()
    }

    pub fn is_too_large(&self) -> bool {
        self.size() + self.closures.size() > self.budget.limits().nodes || self.budget.is_spent()
    }

    fn postpone(
        &mut self,
        task: Task,
        result: Slot,
        exit: NodeId,
        context: Context,
        is_guess: bool,
    ) -> NodeId {
        self.budget.keep(size_of::<Job>());
        let placeholder = self.node(Kind::Unexpanded(self.jobs.next_key()), Span::default(), HALT);
        self.jobs.add(Job { task, placeholder, result, exit, context }, is_guess);
        placeholder
    }

    fn run(&mut self, id: JobId) {
        let Job { task, placeholder, result, exit, context } = self.jobs.start(id).clone();
        if self.is_too_large() || !matches!(self.cfg.nodes[placeholder].kind, Kind::Unexpanded(_)) {
            return;
        }
        self.context = context;
        let entry = match task {
            Task::Main => self.program(exit),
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
}
