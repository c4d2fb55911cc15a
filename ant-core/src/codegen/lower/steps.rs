//! Lowers the steps of a test, and the routines that a test gives to its ants.
//!
//! The code of a test is lowered like any other, so it has the whole language. Each step becomes a [`Pause`], at
//! which the interpreter hands control to the simulator.

use super::Lowering;
use super::bindings::Binding;
use crate::analysis::names::{FunctionId, VariableId};
use crate::analysis::values::Value;
use crate::base::{Code, Diagnostic, Span};
use crate::codegen::cfg::{
    Check, Computation, CycleKind, DISCARD, HALT, NodeId, NodeKind, Operand, Pause, Slot,
};
use crate::syntax::ast::{Arithmetic, Claim, CommandKind, Expr, ExprKind, Logic, TestBlock, TestStep};

/// The code at which a control-flow graph starts.
#[derive(Clone, Copy)]
pub enum Root<'a> {
    /// The top level of the program, or its entry command.
    Program,
    /// The steps of a test.
    Test(&'a TestBlock),
    /// The block of a `red` or a `black`, with the values of the test's variables that it uses.
    Routine(&'a Expr, &'a [(VariableId, Value)]),
}

impl<'a> Lowering<'a> {
    pub(super) fn root(&mut self, exit: NodeId) -> NodeId {
        match self.root {
            Root::Program => self.program(exit),
            Root::Test(test) => {
                let end = self.pause(Pause::End, vec![], test.body.span, exit);
                self.block(&test.body, end)
            }
            Root::Routine(block, variables) => {
                let mut next = self.value(block, DISCARD, exit);
                for &(variable, value) in variables {
                    if let Binding::Slot(slot) = self.binding(variable) {
                        next = self.copy(slot, Operand::Constant(value), next);
                    }
                }
                self.file(&self.analysis.program.file(0).syntax, next)
            }
        }
    }

    /// Adds a pause, or an error if the code is that of an ant.
    fn pause(&mut self, pause: Pause, operands: Vec<Operand>, span: Span, next: NodeId) -> NodeId {
        if let Root::Test(_) = self.root {
            return self.node(NodeKind::Pause(Box::new(pause), operands), span, next);
        }
        let error = Diagnostic::error(Code::MisusedName, span, "only a test can do this, and an ant cannot");
        self.fail(error.help("call it in a `test`, outside `red { ... }` and `black { ... }`"))
    }

    pub(super) fn step(&mut self, step: &'a TestStep, span: Span, next: NodeId) -> NodeId {
        match step {
            TestStep::World(drawing) => self.pause(Pause::World(drawing.clone()), vec![], span, next),
            TestStep::Colony { is_red, routine } => self.colony(*is_red, routine.as_ref(), span, next),
            TestStep::Seed(seed) => self.with_operands(&[seed], |lowering, seed| {
                lowering.pause(Pause::Seed, seed.to_vec(), span, next)
            }),
            TestStep::Run(rounds) => self.with_operands(&[rounds], |lowering, count| {
                let run = lowering.pause(Pause::Run, count.to_vec(), span, next);
                lowering.node(NodeKind::Check(Check::Count(count[0], "run")), rounds.span, run)
            }),
            TestStep::Expect { claim, within: None } => {
                let failure = self.pause(Pause::Fail, vec![], span, HALT);
                self.attempt(claim, span, next, failure)
            }
            TestStep::Expect { claim, within: Some(rounds) } => self.expect_within(claim, rounds, span, next),
        }
    }

    /// Lowers `red` or `black`. Its operands are the variables that the routine uses.
    fn colony(&mut self, is_red: bool, routine: Option<&Expr>, span: Span, next: NodeId) -> NodeId {
        let names = &self.analysis.names;
        let mut operands = Vec::new();
        for &variable in routine.map_or(&[][..], |routine| &names.routine_captures[&routine.id][..]) {
            let Binding::Slot(slot) = self.binding(variable) else {
                let name = &names.definition_of(variable).name;
                let message = format!("the ants can be given only values, and `{name}` is not one");
                return self.fail(Diagnostic::error(Code::MisusedName, span, message));
            };
            operands.push(Operand::Slot(slot));
        }
        self.pause(Pause::Colony { is_red, routine: routine.map(|routine| routine.id) }, operands, span, next)
    }

    /// Lowers `expect claim within rounds` as a loop that tries the claim, and plays a round each time it is false.
    fn expect_within(&mut self, claim: &'a Claim, rounds: &'a Expr, span: Span, next: NodeId) -> NodeId {
        let one = Operand::Constant(Value::Int(1));
        let allowed = self.temporary();
        let left = self.temporary();

        let again = self.back_edge(CycleKind::Loop, span);
        let one_less = Computation::Arithmetic(Arithmetic::Subtract, Operand::Slot(left), one);
        let count_down = self.compute(left, one_less, span, again);
        let play = self.pause(Pause::Run, vec![one], span, count_down);
        let failure = self.pause(Pause::Fail, vec![Operand::Slot(allowed)], span, HALT);
        let is_over = self.fork(NodeKind::Branch(Operand::Slot(left), Value::Int(0)), span, failure, play);
        let attempt = self.attempt(claim, span, next, is_over);
        self.link(again, attempt);

        let start = self.copy(left, Operand::Slot(allowed), attempt);
        let checked =
            self.node(NodeKind::Check(Check::Count(Operand::Slot(allowed), "within")), rounds.span, start);
        self.value(rounds, allowed, checked)
    }

    /// Lowers one evaluation of a claim, as a branch to `yes` or `no`.
    fn attempt(&mut self, claim: &'a Claim, span: Span, yes: NodeId, no: NodeId) -> NodeId {
        let evaluation = match claim {
            Claim::Condition(condition) => self.observed_condition(condition, yes, no),
            Claim::Drawing(drawing) => {
                let result = self.temporary();
                let branch = self.branch_on(result, span, yes, no);
                self.pause(Pause::Compare(drawing.clone(), result), vec![], span, branch)
            }
        };
        self.pause(Pause::Attempt, vec![], span, evaluation)
    }

    /// Lowers a condition so that it records the value of each term, or of both sides of a term that is a
    /// comparison. The message of a failure shows those values.
    fn observed_condition(&mut self, condition: &'a Expr, yes: NodeId, no: NodeId) -> NodeId {
        match &condition.kind {
            ExprKind::Not(operand) => self.observed_condition(operand, no, yes),
            ExprKind::Logic(Logic::And, terms) => {
                terms.iter().rfold(yes, |rest, term| self.observed_condition(term, rest, no))
            }
            ExprKind::Logic(Logic::Or, terms) => {
                terms.iter().rfold(no, |rest, term| self.observed_condition(term, yes, rest))
            }
            ExprKind::Compare(operator, left, right) => {
                self.with_operands(&[&**left, &**right], |lowering, sides| {
                    let result = lowering.temporary();
                    let branch = lowering.branch_on(result, condition.span, yes, no);
                    let comparison = Computation::Compare(*operator, sides[0], sides[1]);
                    let next = lowering.compute(result, comparison, condition.span, branch);
                    let next = lowering.pause(Pause::Observe, vec![sides[1]], right.span, next);
                    lowering.pause(Pause::Observe, vec![sides[0]], left.span, next)
                })
            }
            _ => {
                let result = self.temporary();
                let branch = self.branch_on(result, condition.span, yes, no);
                let next = self.pause(Pause::Observe, vec![Operand::Slot(result)], condition.span, branch);
                self.value(condition, result, next)
            }
        }
    }

    fn branch_on(&mut self, truth: Slot, span: Span, yes: NodeId, no: NodeId) -> NodeId {
        self.fork(NodeKind::Branch(Operand::Slot(truth), Value::TRUE), span, yes, no)
    }

    /// Lowers the body of a function of `std::testing` that the simulator answers. Returns `None` for any other
    /// function.
    pub(super) fn simulator_function(&mut self, id: FunctionId, arguments: &[Binding]) -> Option<NodeId> {
        let function = &self.analysis.names.functions[id];
        let is_placeholder = matches!(
            function.syntax.body.commands.first()?.kind,
            CommandKind::Assert(Expr { kind: ExprKind::Bool(false), .. })
        );
        if !is_placeholder || !self.analysis.program.is_standard(function.span) {
            return None;
        }
        let mut operands = Vec::new();
        for argument in arguments {
            if let Binding::Slot(slot) = argument {
                operands.push(Operand::Slot(*slot));
            }
        }
        let job = self.jobs.current();
        let exit = job.exit;
        Some(self.pause(Pause::Call(id, job.result), operands, function.syntax.name.span, exit))
    }
}
