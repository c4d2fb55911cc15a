//! Finds the call that is being typed, and which of its arguments the cursor is in.

use std::path::Path;

use ant_core::Analysis;
use ant_core::analysis::{DefinitionId, Kind};
use ant_core::syntax::token::Token;
use ant_core::syntax::token::TokenKind::*;

use super::glossary;
use crate::position::Position;
use crate::workspace::{ProgramFile, Workspace};

/// The arguments that a call takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Signature {
    /// The declaration, on one line.
    pub text: String,
    /// The bytes of each argument within `text`.
    pub arguments: Vec<std::ops::Range<usize>>,
    /// The index of the argument at the cursor. It is past the last if the call has too many.
    pub active: usize,
    /// The documentation of what is called, as plain text.
    pub documentation: Option<String>,
}

/// Returns the signature of the innermost call or `sense` around a position. The call needs no closing parenthesis.
pub fn signature(workspace: &Workspace, path: &Path, position: Position) -> Option<Signature> {
    let cursor = workspace.cursor(path, position)?;
    let ProgramFile { program, id: file } = &cursor.files[0];
    let tokens = &program.analysis.syntax(*file).tokens;
    let before =
        &tokens[..tokens.partition_point(|token| token.kind != End && token.span.start < cursor.offset)];
    if let Some(active) = operand_of_sense(before, cursor.offset) {
        let documentation = glossary::help("sense").map(|(_, help)| help.to_owned());
        let arguments = ["place: Place", "cond: Cond"].map(str::to_owned);
        return Some(build_signature(
            format!("sense {}", arguments.join(" ")),
            &arguments,
            active,
            documentation,
        ));
    }

    let (callee, active) = open_call(before)?;
    let analysis = &program.analysis;
    let in_scope = || {
        let mut names = analysis.names_at(*file, callee.span.start).into_iter();
        names.find(|(name, _)| *name == program.text_of(callee.span)).map(|(_, id)| id)
    };
    let id = program.name_at(*file, callee.span.start).map(|(_, id)| id).or_else(in_scope)?;
    let is_callable = matches!(analysis.kind(id), Kind::Function | Kind::Struct | Kind::Variant);
    let is_call =
        (is_callable || holds_function(analysis, id)) && analysis.definition(id).span != Some(callee.span);
    let documentation = glossary::documentation(analysis, id);
    is_call.then(|| build_signature(analysis.signature(id), &analysis.arguments(id), active, documentation))
}

/// Returns whether a definition is a variable, an argument, a constant or a field whose value is a function.
pub(super) fn holds_function(analysis: &Analysis, id: DefinitionId) -> bool {
    !matches!(analysis.kind(id), Kind::Function | Kind::Type)
        && analysis.type_of_definition(id).is_some_and(|ty| ty.arguments().is_some())
}

/// Builds a signature by finding each of `arguments` in the declaration `text`.
fn build_signature(
    text: String,
    arguments: &[String],
    active: usize,
    documentation: Option<String>,
) -> Signature {
    let mut from = text.find(['(', '{']).unwrap_or(0);
    let place = |argument: &String| {
        let start = from + text[from..].find(argument.as_str())?;
        from = start + argument.len();
        Some(start..from)
    };
    Signature { arguments: arguments.iter().map_while(place).collect(), text, active, documentation }
}

/// Returns the index of the operand at the cursor, if the tokens `before` it end in an unfinished `sense`.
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

/// Returns the name of the innermost call that is still open, and the number of commas since its `(`. The search does
/// not leave the current block or command.
fn open_call(before: &[Token]) -> Option<(Token, usize)> {
    let mut depth = 0;
    let mut commas = 0;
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
