//! Lowering: takes the analysed tree, and builds the control-flow graph with every call inlined.
//!
//! Code is lowered backwards, as in destination-driven code generation: each method is given the node that comes
//! `next`, and returns the node at which its own code starts. A call is therefore a tail call exactly when its
//! `next` is the exit of the calling function.
//!
//! The body of each call, and each read of a by-name argument, is a [`Job`] that waits behind a placeholder node.
//! That keeps the compiler's own stack shallow, and lets recursion be inlined on demand.

mod assignments;
mod bindings;
mod calls;
mod closures;
mod commands;
mod defs;
mod expressions;
mod function_flow;
mod indirect_calls;
mod jobs;
mod loops;
mod nodes;
mod patterns;
mod ranges;
mod steps;
mod variables;

pub use steps::Root;

use super::cfg::{Cfg, DISCARD, FrameId, HALT, JobId, MAIN, NodeId, NodeKind, Slot, TimerId};
use crate::analysis::Analysis;
use crate::analysis::values::Interner;
use crate::base::{Budget, Map, Set, Span};
use bindings::Bindings;
use closures::Closures;
use jobs::{Job, Jobs, Task};

/// The least number of nodes that are lowered speculatively for recursion, before exploration tells whether ants
/// reach them.
const MIN_SPECULATIVE_NODES: usize = 500;

/// The steps that lowering one command, expression or pattern costs.
const STEP_COST: usize = 4;

/// What surrounds the code that is being lowered. A callee inherits it from its caller.
#[derive(Clone, Copy)]
struct Context {
    frame: FrameId,
    /// The timer of the innermost `exactly`.
    timer: Option<TimerId>,
    /// The span and keyword of the enclosing `def` or `assert`, inside which an instruction is an error.
    without_instructions: Option<(Span, &'static str)>,
}

/// The state of lowering. Each submodule adds methods to it.
pub struct Lowering<'a> {
    pub cfg: Cfg,
    analysis: &'a Analysis,
    root: Root<'a>,
    /// The parts of the constants, and of the values in `root`.
    interner: &'a Interner,
    /// The spans of the commands that have errors, where a path must end.
    invalid_commands: &'a Set<Span>,
    /// The span of a command to leave out, in order to find what it costs.
    omitted: Option<Span>,
    budget: &'a Budget,
    jobs: Jobs,
    context: Context,
    loops: Vec<loops::LoopTargets<'a>>,
    bindings: Bindings,
    closures: Closures<'a>,
    /// The copies of functions that several calls can jump to.
    shared: Map<calls::InstanceKey, calls::Instance>,
    indirect_calls: indirect_calls::IndirectCalls,
}

impl<'a> Lowering<'a> {
    /// Lowers the code at `root`, and the calls that it leads to.
    pub fn new(
        analysis: &'a Analysis,
        root: Root<'a>,
        interner: &'a Interner,
        invalid_commands: &'a Set<Span>,
        omitted: Option<Span>,
        budget: &'a Budget,
    ) -> Self {
        let context = Context { frame: MAIN, timer: None, without_instructions: None };
        let mut lowering = Lowering {
            cfg: Cfg::empty(analysis),
            analysis,
            root,
            interner,
            invalid_commands,
            omitted,
            budget,
            jobs: Jobs::default(),
            context,
            loops: vec![],
            bindings: Bindings::new(analysis.names.variables.len()),
            closures: Closures::default(),
            shared: Map::default(),
            indirect_calls: Default::default(),
        };
        lowering.node(NodeKind::Halt, Span::default(), HALT);
        lowering.declare_globals();
        lowering.cfg.entry = lowering.defer(Task::Main, DISCARD, HALT, context, false);
        lowering.expand(&[lowering.cfg.entry], 0);
        lowering
    }

    /// Lowers the placeholders that ants have `reached`, and then the calls in the new code.
    ///
    /// Recursion is inlined speculatively by about as many nodes as ants have `visited`. The graph can therefore
    /// double each time, and a deep recursion needs few explorations.
    pub fn expand(&mut self, reached: &[NodeId], visited: usize) {
        let start = self.size();
        for &node in reached {
            if let NodeKind::Unexpanded(job) = self.cfg.nodes[node].kind {
                self.run(job);
            }
        }
        // Code that no ant reaches may be huge, so one expansion may use only a quarter of the limit.
        while self.size() - start < self.budget.limits().nodes / 4 {
            let may_speculate = self.size() - start < visited.max(MIN_SPECULATIVE_NODES);
            let mut job = self.jobs.next_eager().or_else(|| self.next_dispatch());
            if job.is_none() && may_speculate {
                job = self.jobs.next_speculative();
            }
            let Some(job) = job else { break };
            self.run(job);
        }
        self.jobs.clear_queues();
    }

    fn size(&self) -> usize {
        self.cfg.nodes.len()
    }

    pub fn is_too_large(&self) -> bool {
        self.size() + self.closures.size() > self.budget.limits().nodes || self.budget.is_spent()
    }

    /// Queues a job, and returns the placeholder node that stands for its code.
    fn defer(
        &mut self,
        task: Task,
        result: Slot,
        exit: NodeId,
        context: Context,
        is_speculative: bool,
    ) -> NodeId {
        self.budget.keep(size_of::<Job>());
        let placeholder = self.node(NodeKind::Unexpanded(self.jobs.next_key()), Span::default(), HALT);
        self.jobs.add(Job { task, placeholder, result, exit, context }, is_speculative);
        placeholder
    }

    /// Lowers a job unless that has been done, and turns its placeholder into a jump to the new code.
    fn run(&mut self, id: JobId) {
        let Job { task, placeholder, result, exit, context } = self.jobs.start(id).clone();
        if self.is_too_large() || !matches!(self.cfg.nodes[placeholder].kind, NodeKind::Unexpanded(_)) {
            return;
        }
        self.context = context;
        let entry = match task {
            Task::Main => self.root(exit),
            Task::Body(function, arguments) => self.body(function, &arguments),
            Task::Evaluate(closure) => {
                let expr = self.enter_closure(closure);
                self.value(expr, result, exit)
            }
            Task::DeferTest(closure) => {
                let expr = self.enter_closure(closure);
                self.formula(expr, result, exit)
            }
            Task::Dispatch(call) => self.dispatch(call, result, exit),
        };
        self.link(placeholder, entry);
        self.cfg.nodes[placeholder].kind = NodeKind::Jump;
    }
}
