//! Runs one test. The compiler interprets the test's code, and asks a [`Simulator`] to do each of its steps.

use std::mem::take;
use std::sync::Arc;

use super::cfg::{Cfg, NodeId, Operand, Pause};
use super::explore::{Memory, Start, StepInterpreter, Stop};
use super::lower::{Lowering, Root};
use super::{Generator, SourceMap, limits, liveness, point_at_caller};
use crate::analysis::Analysis;
use crate::analysis::data::TUPLE;
use crate::analysis::names::VariableId;
use crate::analysis::values::{Interner, Value};
use crate::base::wording::{counted, thousands};
use crate::base::{Budget, Cancel, Code, Diagnostic, Log, Report, Span};
use crate::brain::Brain;
use crate::syntax::ast::{ExprId, TestBlock};
use crate::syntax::drawing::DrawnWorld;

/// The game that the steps of a test act on.
pub trait Simulator {
    /// Does one step, and returns its result. `compiler` compiles the code that the ants need.
    ///
    /// # Errors
    ///
    /// Returns the reason why the step cannot be done, which ends the test.
    fn handle(&mut self, request: SimulatorRequest, compiler: &ColonyCompiler) -> Result<Reply, String>;
}

/// What a test asks of its [`Simulator`].
#[derive(Debug)]
pub enum SimulatorRequest<'a> {
    /// `world "..."`
    World(&'a DrawnWorld),
    /// `red` or `black`.
    Colony {
        /// Whether the step is `red`.
        is_red: bool,
        /// The code of the ants, or `None` for the whole program.
        routine: Option<Routine>,
    },
    /// `seed n`
    Seed(i64),
    /// `run n`, or one round of a `within`. The number is not negative.
    Run(i64),
    /// Asks whether the game looks like this drawing.
    Compare(&'a Arc<DrawnWorld>),
    /// A call of this function of `std::testing`. A cell is two numbers, and a `bool` or a colour is the position of
    /// its variant.
    Call(&'a str, &'a [i64]),
}

/// The result of a [`SimulatorRequest`].
#[derive(Clone, Copy, Debug)]
pub enum Reply {
    /// The step has no result.
    Nothing,
    /// A `bool`.
    Bool(bool),
    /// An `int`.
    Int(i64),
    /// A column and a row.
    Cell(i64, i64),
}

/// The block of a `red` or a `black`, with the values of the test's variables that it uses. It has a meaning only
/// in the run that made it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Routine {
    block: ExprId,
    variables: Vec<(VariableId, Value)>,
}

/// Compiles the code that a test gives to its ants.
#[derive(Debug)]
pub struct ColonyCompiler<'a> {
    analysis: &'a Analysis,
    interner: &'a Interner,
    cancel: &'a Cancel,
}

impl ColonyCompiler<'_> {
    /// Compiles a routine, or else the whole program, for the ants of a match and for those in `extra_starts`.
    pub(crate) fn generate(
        &self,
        routine: Option<&Routine>,
        extra_starts: &[Start],
    ) -> Result<(Brain, SourceMap), Report> {
        let analysis = self.analysis;
        let mut root = Root::Program;
        if let Some(routine) = routine {
            analysis.program.walk(&mut |command| {
                command.each_expression(&mut |expr| {
                    if expr.id == routine.block {
                        root = Root::Routine(expr, &routine.variables);
                    }
                });
            });
        }
        let budget = Budget::new(analysis.max_states, self.cancel.clone());
        let mut log = Log::new(&budget);
        let starts = [&[Start::default()], extra_starts].concat();
        let generated = Generator { analysis, root, interner: self.interner, starts: &starts, merge: true }
            .generate(&mut log);
        log.diagnostics.retain(Diagnostic::is_error);
        match generated {
            Some(generated) if log.diagnostics.is_empty() => Ok(generated),
            _ => Err(Report::new(analysis.sources().clone(), log.diagnostics)),
        }
    }

    pub(crate) fn analysis(&self) -> &Analysis {
        self.analysis
    }
}

/// Runs a test of a program that has no errors, and returns the error that ends it, if any.
pub fn run_test(
    analysis: &Analysis,
    test: &TestBlock,
    cancel: &Cancel,
    simulator: &mut dyn Simulator,
) -> Option<Diagnostic> {
    let budget = Budget::new(analysis.max_states, cancel.clone());
    let no_commands = Default::default();
    let mut lowering =
        Lowering::new(analysis, Root::Test(test), &analysis.constants.interner, &no_commands, None, &budget);
    let mut run = TestRun { analysis, cancel, simulator, observed: Vec::new() };
    let mut at = lowering.cfg.entry;
    let mut memory = None;
    // Recursion is lowered only as deep as the test goes, so lowering and interpretation alternate.
    loop {
        let cfg = &lowering.cfg;
        let liveness = if lowering.is_too_large() { None } else { liveness::analyse(cfg, &budget) };
        let Some(liveness) = liveness else { return Some(limits::too_much_code(cfg)) };
        let mut interpreter =
            StepInterpreter::new(analysis, cfg, &liveness, &budget, test.title_span, memory);
        at = loop {
            let error = match interpreter.run(at) {
                Stop::Paused(_, Pause::End, _) => return None,
                Stop::Paused(node, pause, operands) => {
                    at = cfg.nodes[node].yes;
                    let Err(message) = run.resume(cfg, node, pause, operands, interpreter.memory()) else {
                        continue;
                    };
                    interpreter
                        .in_context(Diagnostic::error(Code::TestFails, cfg.nodes[node].span, message), node)
                }
                Stop::Unexpanded(placeholder) => break placeholder,
                Stop::Error(error) => *error,
            };
            return Some(point_at_caller(error, analysis));
        };
        memory = Some(interpreter.into_memory());
        lowering.expand(&[at], lowering.cfg.nodes.len());
    }
}

struct TestRun<'a> {
    analysis: &'a Analysis,
    cancel: &'a Cancel,
    simulator: &'a mut dyn Simulator,
    /// The values of the parts of the claim that was tried last.
    observed: Vec<(Span, Value)>,
}

impl TestRun<'_> {
    /// Does what a pause asks for, so that the test can go on. An error is the message of the test's failure.
    fn resume(
        &mut self,
        cfg: &Cfg,
        node: NodeId,
        pause: &Pause,
        operands: &[Operand],
        memory: &mut Memory,
    ) -> Result<(), String> {
        let values: Vec<_> = operands.iter().map(|&operand| memory.read(operand)).collect();
        let number = values.first().and_then(|value| value.int());
        let mut arguments = Vec::new();
        let request = match pause {
            Pause::World(drawing) => SimulatorRequest::World(drawing),
            Pause::Colony { is_red, routine } => {
                let routine = routine.map(|block| {
                    let captures = self.analysis.names.routine_captures[&block].iter().copied();
                    Routine { block, variables: captures.zip(values).collect() }
                });
                SimulatorRequest::Colony { is_red: *is_red, routine }
            }
            Pause::Seed => SimulatorRequest::Seed(number.unwrap_or_default()),
            Pause::Run => SimulatorRequest::Run(number.unwrap_or_default()),
            Pause::Compare(drawing, _) => SimulatorRequest::Compare(drawing),
            Pause::Call(function, _) => {
                flatten(&values, &memory.interner, cfg, &mut arguments);
                SimulatorRequest::Call(&cfg.functions[*function].name, &arguments)
            }
            Pause::Attempt | Pause::End => {
                self.observed.clear();
                return Ok(());
            }
            Pause::Observe => {
                self.observed.push((cfg.nodes[node].span, values[0]));
                return Ok(());
            }
            Pause::Fail => return Err(self.failed_expectation(number, cfg, memory)),
        };
        let compiler =
            ColonyCompiler { analysis: self.analysis, interner: &memory.interner, cancel: self.cancel };
        let value = match self.simulator.handle(request, &compiler)? {
            Reply::Nothing => Value::NOTHING,
            Reply::Bool(truth) => Value::bool(truth),
            Reply::Int(number) => Value::Int(number),
            Reply::Cell(x, y) => Value::Data(TUPLE, memory.interner.intern(&[Value::Int(x), Value::Int(y)])),
        };
        if let Pause::Compare(_, result) | Pause::Call(_, result) = pause {
            memory.set(*result, value);
        }
        Ok(())
    }

    /// Returns the message for an `expect` that has failed. `within` is the number of rounds that it allowed.
    fn failed_expectation(&mut self, within: Option<i64>, cfg: &Cfg, memory: &Memory) -> String {
        let headline = match within {
            Some(rounds) => {
                format!("this `expect` does not hold within {}", counted(thousands(rounds as usize), "round"))
            }
            None => "this `expect` fails".to_owned(),
        };
        let mut facts = Vec::new();
        for (span, value) in take(&mut self.observed) {
            let text = self.analysis.sources().text(span).split_whitespace().collect::<Vec<_>>().join(" ");
            let value = value.show(&memory.interner, &cfg.data);
            // A literal explains nothing.
            if text.replace([' ', '_'], "") != value.replace([' ', '_'], "") {
                facts.push(format!("`{text}` is {value}"));
            }
        }
        if facts.is_empty() { headline } else { format!("{headline}: {}", facts.join(", ")) }
    }
}

/// Appends the numbers in `values` to `numbers`. A variant counts as its position in its enum.
fn flatten(values: &[Value], interner: &Interner, cfg: &Cfg, numbers: &mut Vec<i64>) {
    for &value in values {
        match value {
            Value::Data(TUPLE, parts) => flatten(interner.get(parts), interner, cfg, numbers),
            Value::Data(id, _) => {
                let first = cfg.data.types[cfg.data.constructors[id].data].first;
                numbers.push(i64::from(id.0 - first.0));
            }
            _ => numbers.extend(value.int()),
        }
    }
}
