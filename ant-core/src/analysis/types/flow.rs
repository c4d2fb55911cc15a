//! A syntactic analysis of control flow, which finds the functions that can end without a `return`.

use crate::syntax::ast::{Block, Command, CommandKind, ExprKind, Name};

/// Returns whether any command in the block is `wanted`. Block arguments and inner functions are not searched.
pub fn contains_command(block: &Block, wanted: fn(&Command) -> bool) -> bool {
    block.commands.iter().any(|command| {
        wanted(command) || command.blocks().into_iter().any(|block| contains_command(block, wanted))
    })
}

/// Returns whether control can reach the end of a block.
pub fn can_finish(block: &Block) -> bool {
    block.commands.iter().all(|command| match &command.kind {
        _ if command.has_syntax_error => false,
        CommandKind::Return(_)
        | CommandKind::Become(_)
        | CommandKind::Break(_)
        | CommandKind::Continue(_) => false,
        CommandKind::Assert(claim) => !matches!(claim.kind, ExprKind::Bool(false)),
        // `move else { ... }` has no block for success, so control goes on after it.
        CommandKind::If(branches, Some(_)) if branches[0].body.is_none() => true,
        CommandKind::If(_, Some(_)) | CommandKind::Match(..) | CommandKind::Scope(_) => {
            command.blocks().into_iter().any(can_finish)
        }
        CommandKind::Loop(repeated) if repeated.is_endless() => {
            breaks(&repeated.body, repeated.label.as_ref(), true)
        }
        _ => true,
    })
}

/// Returns whether a `break` in `block` leaves the loop that has `label`. A `break` with no label does so only if
/// that loop is the `innermost`.
fn breaks(block: &Block, label: Option<&Name>, innermost: bool) -> bool {
    block.commands.iter().any(|command| match &command.kind {
        CommandKind::Break(None) => innermost,
        CommandKind::Break(Some(target)) => label.is_some_and(|label| label.text == target.text),
        CommandKind::Loop(inner) => breaks(&inner.body, label, false),
        _ => command.blocks().into_iter().any(|block| breaks(block, label, innermost)),
    })
}
