//! The call that is being typed, and which of its arguments.

use std::path::Path;

use ant_core::analysis::Kind;
use ant_core::syntax::token::Token;
use ant_core::syntax::token::TokenKind::*;

use super::glossary;
use crate::position::Position;
use crate::workspace::{Part, Workspace};

/// What a call takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Signature {
    /// The declaration, on one line.
    pub text: String,
    /// The bytes of each argument in that.
    pub arguments: Vec<std::ops::Range<usize>>,
    /// The index of the argument at the cursor. It is past the last if the call has too many.
    pub active: usize,
    /// Plain text.
    pub documentation: Option<String>,
}

/// The signature of the innermost call or `sense` around a position. It needs no closing parenthesis.
pub fn signature(workspace: &Workspace, path: &Path, position: Position) -> Option<Signature> {
    let cursor = workspace.cursor(path, position)?;
    let Part { program, file } = &cursor.parts[0];
    let tokens = &program.analysis.syntax(*file).tokens;
    let before =
        &tokens[..tokens.partition_point(|token| token.kind != End && token.span.start < cursor.offset)];
    if let Some(active) = operand_of_sense(before, cursor.offset) {
        let documentation = glossary::help("sense").map(|(_, help)| help.to_owned());
        let arguments = ["place: Place", "cond: Cond"].map(str::to_owned);
        return Some(described(format!("sense {}", arguments.join(" ")), &arguments, active, documentation));
    }

    let (callee, active) = open_call(before)?;
    let analysis = &program.analysis;
    let in_scope = || {
        let mut names = analysis.names_at(*file, callee.span.start).into_iter();
        names.find(|(name, _)| *name == program.spelling(callee.span)).map(|(_, id)| id)
    };
    let id = program.name_at(*file, callee.span.start).map(|(_, id)| id).or_else(in_scope)?;
    let is_call = matches!(analysis.kind(id), Kind::Function | Kind::Struct | Kind::Variant)
        && analysis.definition(id).span != Some(callee.span);
    let documentation = glossary::documentation(analysis, id);
    is_call.then(|| described(analysis.signature(id), &analysis.arguments(id), active, documentation))
}

fn described(text: String, arguments: &[String], active: usize, documentation: Option<String>) -> Signature {
    let mut from = text.find(['(', '{']).unwrap_or(0);
    let place = |argument: &String| {
        let start = from + text[from..].find(argument.as_str())?;
        from = start + argument.len();
        Some(start..from)
    };
    Signature { arguments: arguments.iter().map_while(place).collect(), text, active, documentation }
}

fn operand_of_sense(before: &[Token], offset: u32) -> Option<usize> {
    let finished = match before {
        [finished @ .., typed] if typed.kind == Name && offset <= typed.span.end => finished,
        _ => before,
    };
    match finished {
        [.., sense] if sense.kind == Sense && sense.span.end < offset => Some(0),
        [.., sense, place] if sense.kind == Sense && place.kind == Name => Some(1),
        _ => None,
    }
}

/// The name before the innermost call that is still open, and the commas since. A block starts afresh.
fn open_call(before: &[Token]) -> Option<(Token, usize)> {
    let (mut depth, mut commas) = (0, 0);
    for (index, token) in before.iter().enumerate().rev() {
        match token.kind {
            CloseParen | CloseBracket | CloseBrace | Done => depth += 1,
            OpenParen | OpenBracket | OpenBrace | Do if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            Comma => commas += 1,
            OpenParen if index > 0 && before[index - 1].kind == Name => {
                return Some((before[index - 1], commas));
            }
            OpenParen | OpenBracket => commas = 0,
            OpenBrace | Do => return None,
            kind if kind.is_command_keyword() => return None,
            _ => {}
        }
    }
    None
}
