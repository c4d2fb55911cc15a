//! What can be told of a program without following any path through it.

use super::data::MARKER;
use super::modules::Program;
use super::names::{Definition, Names, Symbol};
use super::values::operations::{self, Fault};
use crate::base::{Code, Diagnostic, Fix, Log};
use crate::syntax::ast::{CommandKind, Expr, ExprKind};

/// A used file is a library, and its globals are there for whoever wants them.
pub fn unused_names(program: &Program, names: &Names, log: &mut Log) {
    for Definition { name, span, scope, symbol, is_used, .. } in names.definitions.values() {
        let can_be_unused = matches!(symbol, Symbol::Variable(_) | Symbol::Function(_) | Symbol::Constant(_));
        let Some(span) = span.filter(|span| span.file == 0 || scope.is_some()) else { continue };
        if !can_be_unused || *is_used || name.starts_with('_') {
            continue;
        }
        let warning = Diagnostic::warning(Code::UnusedName, span, format!("`{name}` is never used"));
        log.push(if name == "main" && matches!(symbol, Symbol::Function(_)) {
            let end = program.unit(0).syntax.block.span.after();
            let is_closed = program.sources[0].text()[..end.range().end].ends_with(['}', ';']);
            let call = if is_closed { "\n\nmain()" } else { ";\n\nmain()" };
            warning.note("an ant runs the commands at the top level").fix(Fix::new(
                "call it: add `main()` at the end",
                end,
                call,
            ))
        } else {
            warning
                .help(format!("remove it, or name it `_{name}`"))
                .fix(Fix::write(span, &format!("_{name}")).guessed())
        });
    }
}

/// An empty file is more often a failed copy than a colony.
pub fn empty_program(program: &Program, log: &mut Log) {
    let block = &program.unit(0).syntax.block;
    if block.commands.is_empty() {
        let warning = Diagnostic::warning(
            Code::StandsStill,
            block.span,
            "this program is empty, so its ants stand still",
        );
        log.push(warning.help("if that is meant, write `loop { }`"));
    }
}

/// Numbers that no instruction takes. These are errors only on a path, but another error may hide that path.
pub fn literal_operands(program: &Program, names: &Names, log: &mut Log) {
    let mut check = |operand: &Expr, fault: &dyn Fn(i64) -> Option<Fault>| {
        if let ExprKind::Int(value) = operand.kind {
            fault(value).into_iter().for_each(|fault| log.push(fault.at(operand.span)));
        }
    };
    program.walk(&mut |command| {
        match &command.kind {
            _ if command.is_broken => return,
            CommandKind::Mark(bit) => check(bit, &|bit| operations::marker("mark", bit).err()),
            CommandKind::Unmark(bit) => check(bit, &|bit| operations::marker("unmark", bit).err()),
            CommandKind::Declare(_) => return,
            _ => {}
        }
        for expr in command.all_expressions() {
            match &expr.kind {
                ExprKind::Flip(odds) => check(odds, &|odds| operations::odds(odds).err()),
                ExprKind::Call(call) if names.symbol(&call.callee.name) == Symbol::Constructor(MARKER) => {
                    call.arguments
                        .iter()
                        .for_each(|bit| check(bit, &|bit| operations::marker("Marker", bit).err()));
                }
                _ => {}
            }
        }
    });
}
