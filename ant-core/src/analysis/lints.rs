//! The checks that need only the tree and its resolved names, and follow no path through the program.

use super::data::MARKER;
use super::modules::ParsedProgram;
use super::names::{Definition, DefinitionId, Names, Symbol};
use super::values::operations::{self, EvalError};
use crate::base::suggest::unused_name;
use crate::base::{Code, Diagnostic, Fix, Log, Map, Set, Span};
use crate::syntax::ast::{Command, CommandKind, Expr, ExprKind};

/// Warns of each variable, function and constant that is never used. The globals of an imported file are exempt,
/// since a program needs only part of a library, and so is whatever is marked `pub`.
pub fn unused_names(program: &ParsedProgram, names: &Names, log: &mut Log) {
    let is_unused = |Definition { name, span, scope, symbol, is_used, .. }: &Definition| {
        let can_be_unused = match *symbol {
            Symbol::Variable(_) | Symbol::Function(_) => true,
            Symbol::Constant(id) => {
                names.constants[id].syntax.is_param || !program.sources[0].exports_constants()
            }
            _ => false,
        };
        let is_own = span.is_some_and(|span| span.file == 0 || scope.is_some() && !program.is_standard(span));
        can_be_unused && is_own && !is_used && !name.starts_with('_')
    };
    let mut unused: Map<DefinitionId, Vec<Span>> = Map::default();
    for reference in &names.references {
        if is_unused(&names.definitions[reference.definition]) {
            unused.entry(reference.definition).or_default().push(reference.span);
        }
    }
    for exported in names.namespaces.exported() {
        unused.swap_remove(&exported);
    }
    let mut taken = Set::default();
    for definition in names.definitions.values().filter(|definition| definition.name.starts_with('_')) {
        taken.insert(definition.name.as_str());
    }
    for (id, mentions) in unused.iter() {
        let Definition { name, span: Some(span), symbol, .. } = &names.definitions[*id] else { continue };
        let warning = Diagnostic::warning(Code::UnusedName, *span, format!("`{name}` is never used"));
        if name == "main" && matches!(symbol, Symbol::Function(_)) {
            log.push(warning.note("an ant runs the commands at the top level").fix(call_main(program)));
            continue;
        }
        // The new name must not be declared anywhere else, or the renamed variable could shadow that declaration.
        let new_name = unused_name(format!("_{name}"), |candidate| taken.contains(&candidate));
        let others = mentions.iter().filter(|mention| *mention != span);
        let rename = others.fold(Fix::write(*span, &new_name), |fix, mention| fix.and(*mention, &new_name));
        log.push(warning.help(format!("remove it, or name it `{new_name}`")).fix(rename.guessed()));
    }
}

/// Returns the fix that appends a call of `main` to the root file.
fn call_main(program: &ParsedProgram) -> Fix {
    let end = program.file(0).syntax.block.span.after();
    let is_closed = program.sources[0].text()[..end.range().end].ends_with(['}', ';']);
    Fix::new("call it: add `main()` at the end", end, if is_closed { "\n\nmain()" } else { ";\n\nmain()" })
}

/// Warns if the root file has no commands, which is more often a failed copy than a deliberate colony.
pub fn empty_program(program: &ParsedProgram, log: &mut Log) {
    let block = &program.file(0).syntax.block;
    if block.commands.is_empty() {
        let warning = Diagnostic::warning(
            Code::StandsStill,
            block.span,
            "this program is empty, so its ants stand still",
        );
        log.push(warning.help("if that is meant, write `loop { }`"));
    }
}

/// Reports literal markers and odds that are out of range. Code generation normally finds these, but another error
/// may keep it from reaching them.
pub fn literal_operands(program: &ParsedProgram, names: &Names, log: &mut Log) {
    program.walk(&mut |command| literal_operands_of(command, names, log));
}

/// Reports the literal markers and odds of one command that are out of range.
pub fn literal_operands_of(command: &Command, names: &Names, log: &mut Log) {
    let mut check = |operand: &Expr, validate: &dyn Fn(i64) -> Option<EvalError>| {
        if let ExprKind::Int(value) = operand.kind
            && let Some(error) = validate(value)
        {
            log.push(error.at(operand.span));
        }
    };
    match &command.kind {
        _ if command.has_syntax_error => return,
        CommandKind::Mark(bit) => check(bit, &|bit| operations::marker("mark", bit).err()),
        CommandKind::Unmark(bit) => check(bit, &|bit| operations::marker("unmark", bit).err()),
        CommandKind::Declare(_) => return,
        _ => {}
    }
    for expr in command.all_expressions() {
        match &expr.kind {
            ExprKind::Flip(odds) => check(odds, &|odds| operations::odds(odds).err()),
            ExprKind::Call(call) if names.symbol(&call.callee.name) == Symbol::Constructor(MARKER) => {
                for bit in &call.arguments {
                    check(bit, &|bit| operations::marker("Marker", bit).err());
                }
            }
            _ => {}
        }
    }
}
