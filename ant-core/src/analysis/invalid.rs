//! Finds the commands that an error has made invalid.
//!
//! Code generation ends a path at an invalid command, so it can still report the errors on all the other paths.

use super::modules::ParsedProgram;
use super::types::Types;
use crate::base::{Diagnostic, Set, Span};
use crate::syntax::ast::{Command, CommandKind};

/// Returns the spans of the invalid commands, or `None` if the declaration of a type or a constant is invalid,
/// because then no path can be trusted.
pub fn invalid_commands(
    program: &ParsedProgram,
    types: &Types,
    diagnostics: &[Diagnostic],
) -> Option<Set<Span>> {
    let mut errors: Vec<_> =
        diagnostics.iter().filter(|error| error.is_error()).map(|error| error.span.before()).collect();
    errors.sort();
    let errors_in = |span: Span| {
        errors.partition_point(|&error| error < span.after())
            - errors.partition_point(|&error| error < span.before())
    };
    let has_own_error = |command: &Command| {
        let inner = command.inner_blocks().into_iter().flat_map(|block| &block.commands);
        let inner = inner.filter(|inner| command.span.contains(inner.span));
        let inner_errors: usize = inner.map(|inner| errors_in(inner.span)).sum();
        errors_in(command.span) > inner_errors
    };
    let mut invalid = Set::default();
    let mut declarations_are_valid = true;
    program.walk(&mut |command| {
        let mut expressions = command.all_expressions();
        let is_unknown =
            expressions.any(|expr| types.is_unknown(types.of(expr)) || types.mismatched.contains(&expr.id));
        if command.has_syntax_error || is_unknown || has_own_error(command) {
            invalid.insert(command.span);
            if matches!(command.kind, CommandKind::Declare(_)) && command.function().is_none() {
                declarations_are_valid = false;
            }
        }
    });
    declarations_are_valid.then_some(invalid)
}
