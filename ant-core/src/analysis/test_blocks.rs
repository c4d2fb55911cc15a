//! Lists the `test` blocks of a program, and checks what names and types do not: that their titles differ, and
//! that their steps do nothing that only an ant can do.

use super::modules::ParsedProgram;
use super::modules::library::TESTING;
use super::names::{Names, Storage};
use super::{Analysis, lints};
use crate::base::{Code, Diagnostic, FileId, Log, Map, SourceKey, Span};
use crate::syntax::ast::{Block, Command, CommandKind, ExprKind, Setting, TestBlock, TestStep};

impl ParsedProgram {
    /// Returns the tests of every module with their spans, in the order of the files and then of the text.
    pub fn test_blocks(&self) -> impl Iterator<Item = (Span, &TestBlock)> {
        let files = 0..self.sources.files().len() as FileId;
        files.flat_map(|file| &self.file(file).syntax.block.commands).filter_map(|command| {
            let CommandKind::Test(test) = &command.kind else { return None };
            Some((command.span, &**test))
        })
    }

    /// Returns the `params(...)` of each of the program's own tests. Those of a module's tests are left out, because
    /// its `param`s have the names that they use only when the module is the root.
    pub(super) fn test_settings(&self) -> impl Iterator<Item = &[Setting]> {
        let own = self.test_blocks().filter(|(span, _)| self.file(span.file).module == 0);
        own.map(|(_, test)| &test.params[..])
    }
}

impl Analysis {
    /// Returns whether a file is `std::testing`, whose names only tests can use.
    #[doc(hidden)]
    pub fn is_testing(&self, file: FileId) -> bool {
        self.sources()[file].key() == SourceKey::Standard(TESTING)
    }

    /// Returns the tests of the program itself with their spans. Those of the modules that it imports are left out.
    #[doc(hidden)]
    pub fn test_blocks(&self) -> impl Iterator<Item = (Span, &TestBlock)> {
        self.program.test_blocks().filter(|(span, _)| self.program.file(span.file).module == 0)
    }
}

/// Reports the mistakes of each test.
pub fn check(program: &ParsedProgram, names: &Names, log: &mut Log) {
    let mut titles = Map::default();
    for (span, test) in program.test_blocks() {
        let module = program.file(span.file).module;
        let first = *titles.entry((module, &test.title)).or_insert(test.title_span);
        if first != test.title_span && !test.title.is_empty() {
            let error =
                Diagnostic::error(Code::DuplicateName, test.title_span, "another test has this title");
            log.push(error.label(first, "the other test is here"));
        }
        check_steps(&test.body, names, log);
    }
}

/// Reports the literal markers and odds in tests that are out of range. Code generation would find these only when
/// the test runs.
pub fn literal_operands(program: &ParsedProgram, names: &Names, log: &mut Log) {
    for (_, test) in program.test_blocks() {
        test.body.walk(&mut |command| lints::literal_operands_of(command, names, log));
    }
}

/// Returns the error for an instruction that the steps of a test would have to run.
pub fn instruction_in_steps(span: Span) -> Diagnostic {
    Diagnostic::error(Code::TakesTime, span, "only an ant can do this, and a test is not an ant")
        .help("put the commands of the ants in `red { ... }` or `black { ... }`")
}

fn check_steps(block: &Block, names: &Names, log: &mut Log) {
    for command in block.commands.iter().filter(|command| !command.has_syntax_error && !is_for_ants(command))
    {
        command.each_action(&mut |span| log.push(instruction_in_steps(span)));
        command.walk_expressions(&mut |expr| {
            if expr.is_test() {
                log.push(instruction_in_steps(expr.span));
            }
            let name =
                if let ExprKind::Call(call) = &expr.kind { Some(&call.callee.name) } else { expr.name() };
            let Some(name) = name else { return };
            let help = match names.variable(name).map(|id| names.variables[id].storage) {
                Some(Storage::BuiltIn) => "ask about one ant, as in `direction_of(0)` or `is_carrying(0)`",
                Some(Storage::TopLevel) => "a test can read a `const`",
                _ => return,
            };
            let message = format!("each ant has its own `{}`, and a test is not an ant", name.text);
            log.push(Diagnostic::error(Code::MisusedName, name.span, message).help(help));
        });
        for inner in command.inner_blocks() {
            check_steps(inner, names, log);
        }
    }
}

/// Returns whether a command of a test holds code that ants may run.
fn is_for_ants(command: &Command) -> bool {
    match &command.kind {
        CommandKind::Step(step) => matches!(**step, TestStep::Colony { .. }),
        _ => command.function().is_some(),
    }
}
