//! Classifies the tokens and comments of a file, for syntax highlighting.

use std::path::Path;

use ant_core::Span;
use ant_core::analysis::Kind;
use ant_core::syntax::token::{CONTEXTUAL_KEYWORDS, CommentKind, Token, TokenKind};

use crate::position::Range;
use crate::workspace::{AnalysedProgram, ProgramFile, Workspace};

/// A run of text within one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Highlight {
    /// The position of the text.
    pub range: Range,
    /// The kind of text.
    pub class: Class,
    /// Whether the text is a name at its declaration.
    pub is_declaration: bool,
    /// Whether the text names something that is built in, or in the standard library.
    pub is_standard: bool,
}

/// The kinds of [`Highlight`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A keyword.
    Keyword,
    /// A number.
    Number,
    /// A string literal.
    String,
    /// A comment, kept or not.
    Comment,
    /// A `///` or `//!` comment.
    Documentation,
    /// A name whose meaning is known.
    Name(Kind),
}

/// Returns the highlights of a program, or of the macros of a Rust file, in order. Punctuation and unknown names have
/// none.
pub fn highlights(workspace: &Workspace, path: &Path) -> Vec<Highlight> {
    let mut highlights = Vec::new();
    for unit in workspace.units(path) {
        let Some(ProgramFile { program, id: file }) = workspace.in_root_programs(&unit).into_iter().next()
        else {
            continue;
        };
        let syntax = program.analysis.syntax(file);
        let comments = syntax.comments.iter().map(|comment| {
            let is_doc = matches!(comment.kind, CommentKind::Doc | CommentKind::FileDoc);
            (comment.span, if is_doc { Class::Documentation } else { Class::Comment })
        });
        let tokens = syntax.tokens.iter().filter_map(|token| Some((token.span, class_of(&program, token)?)));
        for (span, class) in comments.chain(tokens) {
            let named = program.name_at(file, span.start).filter(|(name, _)| *name == span);
            let definition = named.map(|(_, id)| program.analysis.definition(id));
            let is_declaration = definition.is_some_and(|definition| definition.span == Some(span));
            // A built-in name has no span.
            let is_standard = definition.is_some_and(|definition| {
                definition.span.is_none_or(|name| program.analysis.is_standard(name.file))
            });
            highlights.extend(lines(&program, span).map(|range| Highlight {
                range,
                class,
                is_declaration,
                is_standard,
            }));
        }
    }
    highlights.sort_by_key(|highlight| highlight.range);
    highlights
}

fn class_of(program: &AnalysedProgram, &Token { kind, span, .. }: &Token) -> Option<Class> {
    match kind {
        TokenKind::Name | TokenKind::Label => match program.name_at(span.file, span.start) {
            Some((name, id)) if name == span => Some(Class::Name(program.analysis.kind(id))),
            _ if program.analysis.syntax(span.file).is_test_word(span) => Some(Class::Keyword),
            _ => CONTEXTUAL_KEYWORDS.contains(&program.text_of(span)).then_some(Class::Keyword),
        },
        TokenKind::Number => Some(Class::Number),
        TokenKind::Text => Some(Class::String),
        TokenKind::KeptComment => Some(Class::Comment),
        // The lexer reads `&&` as the keyword `and` and reports an error, so the spelling is checked too.
        _ => (kind.is_keyword() && kind.spelling() == program.text_of(span)).then_some(Class::Keyword),
    }
}

/// Splits a span into one range for each line that is not empty.
fn lines(program: &AnalysedProgram, span: Span) -> impl Iterator<Item = Range> {
    let mut next = span.range().start;
    program.text_of(span).split('\n').filter_map(move |line| {
        let bytes = next..next + line.len();
        next = bytes.end + 1;
        (!line.is_empty()).then(|| program.text(span.file).range(bytes))
    })
}
