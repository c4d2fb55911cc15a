//! Runs the code of a test, which has one path, from each of its pauses to the next.

use super::Explorer;
use super::graph::LimitExceeded;
use super::memory::Memory;
use crate::analysis::Analysis;
use crate::analysis::test_blocks::instruction_in_steps;
use crate::analysis::values::Value;
use crate::base::{Budget, Code, Diagnostic, Span, StopReason};
use crate::codegen::cfg::{CARRYING, Cfg, HEADING, MAIN, NodeId, NodeKind, Operand, Pause};
use crate::codegen::liveness::Liveness;

/// An interpreter of the code of one test.
pub struct StepInterpreter<'a> {
    analysis: &'a Analysis,
    explorer: Explorer<'a>,
    /// The span of the test's title, for errors that belong to no step.
    title: Span,
}

/// The reason why the interpreter has stopped.
pub enum Stop<'a> {
    /// It has reached a node with this pause and these operands.
    Paused(NodeId, &'a Pause, &'a [Operand]),
    /// It has reached a placeholder, which must be lowered before it can go on.
    Unexpanded(NodeId),
    Error(Box<Diagnostic>),
}

impl<'a> StepInterpreter<'a> {
    /// Creates an interpreter. `memory` is that of an earlier interpreter, if `cfg` has been expanded since.
    pub fn new(
        analysis: &'a Analysis,
        cfg: &'a Cfg,
        liveness: &'a Liveness,
        budget: &'a Budget,
        title: Span,
        memory: Option<Memory>,
    ) -> Self {
        let mut explorer =
            Explorer::new(Some(analysis), cfg, liveness, analysis.constants.interner.clone(), budget);
        if let Some(memory) = memory {
            explorer.memory = memory.with_slots(cfg.slots.len());
        } else {
            for &slot in cfg.globals.iter().chain(&[HEADING, CARRYING]) {
                explorer.memory.set(slot, Value::Unset);
            }
        }
        StepInterpreter { analysis, explorer, title }
    }

    pub fn memory(&mut self) -> &mut Memory {
        &mut self.explorer.memory
    }

    pub fn into_memory(self) -> Memory {
        self.explorer.memory
    }

    /// Runs from `start` until the test pauses or fails.
    pub fn run(&mut self, start: NodeId) -> Stop<'a> {
        self.explorer.comments.clear();
        let reached = self.explorer.run_to_instruction(start);
        let Explorer { cfg, graph, diagnostics, .. } = &mut self.explorer;
        let cfg: &'a Cfg = cfg;
        if let Some(error) = diagnostics.drain(..).find(Diagnostic::is_error) {
            return Stop::Error(Box::new(error));
        }
        let error = match (reached, &graph.limit_exceeded, graph.unexpanded.first()) {
            (Some(at), ..) => match &cfg.nodes[at].kind {
                NodeKind::Pause(pause, operands) => return Stop::Paused(at, pause, operands),
                NodeKind::Instruction(..) => self.in_context(instruction_in_steps(cfg.nodes[at].span), at),
                _ => Diagnostic::error(Code::StandsStill, self.title, "this test never reaches its end"),
            },
            (None, None, Some(&placeholder)) => return Stop::Unexpanded(placeholder),
            (None, Some(LimitExceeded::Budget(StopReason::Cancelled)), _) => {
                Diagnostic::error(Code::Cancelled, self.title, "the job was cancelled")
            }
            (None, ..) => {
                Diagnostic::error(Code::Limit, self.title, "the code of this test takes too long to run")
            }
        };
        Stop::Error(Box::new(error))
    }

    /// Adds the calls that lead to node `at` to an error there, and the variables that are in scope at each call.
    pub fn in_context(&self, error: Diagnostic, at: NodeId) -> Diagnostic {
        let Explorer { cfg, memory, arrival, .. } = &self.explorer;
        let node = &cfg.nodes[at];
        let mut places = vec![(node.frame, node.span)];
        for (id, _) in cfg.stack(node.frame) {
            places.push((cfg.frames[id].caller, cfg.frames[id].site));
        }
        places.retain(|&(frame, span)| frame == MAIN || !self.analysis.program.is_standard(span));

        let names = &self.analysis.names;
        let mut variables = Vec::new();
        for (slot, info) in cfg.slots.iter() {
            let Some(variable) = info.name.and_then(|name| name.variable(names)) else { continue };
            let definition = names.definition_of(variable);
            let Some(scope) = definition.scope else { continue };
            let value = memory.get(slot);
            if value != Value::Unknown
                && places.iter().any(|&(frame, span)| frame == info.frame && scope.contains(span))
            {
                let shown = format!("{} = {}", definition.name, value.show(&memory.interner, &cfg.data));
                variables.push((definition.span, shown));
            }
        }
        variables.sort();
        let variables: Vec<_> = variables.into_iter().map(|(_, shown)| shown).collect();
        let error = self.explorer.with_calls(error, at, *arrival);
        if variables.is_empty() { error } else { error.note(format!("with {}", variables.join(", "))) }
    }
}
