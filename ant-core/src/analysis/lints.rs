//! What can be told of a program without following any path through it.

use super::data::MARKER;
use super::modules::Program;
use super::names::{Definition, DefinitionId, Names, Symbol};
use super::values::operations::{self, Fault};
use crate::base::suggest::unused_name;
use crate::base::{Code, Diagnostic, Fix, Log, Map, Set, Span};
use crate::syntax::ast::{CommandKind, Expr, ExprKind};

/// A used file is a library, and its globals are there for whoever wants them.
pub fn unused_names(program: &Program, names: &Names, log: &mut Log) {
    let is_unused = |Definition { name, span, scope, symbol, is_used, .. }: &Definition| {
        let can_be_unused = matches!(symbol, Symbol::Variable(_) | Symbol::Function(_) | Symbol::Constant(_));
        let is_own = span.is_some_and(|span| span.file == 0 || scope.is_some());
        can_be_unused && is_own && !is_used && !name.starts_with('_')
    };
    let mut unused: Map<DefinitionId, Vec<Span>> = Map::default();
    for reference in
        names.references.iter().filter(|reference| is_unused(&names.definitions[reference.definition]))
    {
        unused.entry(reference.definition).or_default().push(reference.span);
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
        // A name that is declared elsewhere could capture the reads of that declaration.
        let new_name = unused_name(format!("_{name}"), |candidate| taken.contains(&candidate));
        let others = mentions.iter().filter(|mention| *mention != span);
        let rename = others.fold(Fix::write(*span, &new_name), |fix, mention| fix.and(*mention, &new_name));
        log.push(warning.help(format!("remove it, or name it `{new_name}`")).fix(rename.guessed()));
    }
}

fn call_main(program: &Program) -> Fix {
    let end = program.unit(0).syntax.block.span.after();
    let is_closed = program.sources[0].text()[..end.range().end].ends_with(['}', ';']);
    Fix::new("call it: add `main()` at the end", end, if is_closed { "\n\nmain()" } else { ";\n\nmain()" })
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
