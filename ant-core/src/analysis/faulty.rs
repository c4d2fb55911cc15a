//! Which commands an error has left without a meaning. A path ends at one, and all other paths are still checked.

use super::modules::Program;
use super::types::Types;
use crate::base::{Diagnostic, Set, Span};
use crate::syntax::ast::{Command, CommandKind};

/// Their spans. `None` if a type or a constant has an error, which leaves no path to be trusted.
pub fn faulty_commands(program: &Program, types: &Types, diagnostics: &[Diagnostic]) -> Option<Set<Span>> {
    let mut errors: Vec<_> =
        diagnostics.iter().filter(|error| error.is_error()).map(|error| error.span.before()).collect();
    errors.sort();
    let errors_in = |span: Span| {
        errors.partition_point(|&error| error < span.after())
            - errors.partition_point(|&error| error < span.before())
    };
    let has_own_error = |command: &Command| {
        let inner = command.inner_blocks().into_iter().flat_map(|block| &block.commands);
        errors_in(command.span)
            > inner.filter(|inner| command.span.contains(inner.span)).map(|inner| errors_in(inner.span)).sum()
    };
    let (mut faulty, mut is_sound) = (Set::default(), true);
    program.walk(&mut |command| {
        let mut expressions = command.all_expressions();
        let is_unknown =
            expressions.any(|expr| types.is_unknown(types.of(expr)) || types.mismatched.contains(&expr.id));
        if command.is_broken || is_unknown || has_own_error(command) {
            faulty.insert(command.span);
            is_sound &= command.function().is_some() || !matches!(command.kind, CommandKind::Declare(_));
        }
    });
    is_sound.then_some(faulty)
}
