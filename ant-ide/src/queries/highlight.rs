//! What each word of a file is, for colouring it.

use std::path::Path;

use ant_core::Span;
use ant_core::analysis::Kind;
use ant_core::syntax::token::{CONTEXTUAL_KEYWORDS, CommentKind, Token, TokenKind};

use crate::position::Range;
use crate::workspace::{Part, Program, Workspace};

/// A run of text within one line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Highlight {
    /// Where it is.
    pub range: Range,
    /// What it is.
    pub class: Class,
    /// Whether it is a name at its declaration.
    pub is_declaration: bool,
    /// Whether it names something that is built in, or in the standard library.
    pub is_standard: bool,
}

/// The kinds of [`Highlight`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// A keyword.
    Keyword,
    /// A number.
    Number,
    /// Quoted text.
    Text,
    /// A comment, kept or not.
    Comment,
    /// `///` or `//!`
    Documentation,
    /// A name whose meaning is known.
    Name(Kind),
}

/// The words of a file, or of the macros in it, in order. Symbols and unknown names are left out.
pub fn highlights(workspace: &Workspace, path: &Path) -> Vec<Highlight> {
    let mut highlights = Vec::new();
    for unit in workspace.units(path) {
        let Some(Part { program, file }) = workspace.judges(&unit).into_iter().next() else { continue };
        let syntax = program.analysis.syntax(file);
        let comments = syntax.comments.iter().map(|comment| {
            let is_doc = matches!(comment.kind, CommentKind::Doc | CommentKind::FileDoc);
            (comment.span, if is_doc { Class::Documentation } else { Class::Comment })
        });
        let tokens = syntax.tokens.iter().filter_map(|token| Some((token.span, class_of(&program, token)?)));
        for (span, class) in comments.chain(tokens) {
            let named = program.name_at(file, span.start).filter(|(name, _)| *name == span);
            let declared = named.map(|(_, id)| program.analysis.definition(id).span);
            highlights.extend(lines(&program, span).map(|range| {
                Highlight {
                    range,
                    class,
                    is_declaration: declared == Some(Some(span)),
                    is_standard: declared
                        .is_some_and(|name| name.is_none_or(|name| program.analysis.is_standard(name.file))),
                }
            }));
        }
    }
    highlights.sort_by_key(|highlight| highlight.range);
    highlights
}

fn class_of(program: &Program, &Token { kind, span, .. }: &Token) -> Option<Class> {
    match kind {
        TokenKind::Name | TokenKind::Label => match program.name_at(span.file, span.start) {
            Some((name, id)) if name == span => Some(Class::Name(program.analysis.kind(id))),
            _ => CONTEXTUAL_KEYWORDS.contains(&program.spelling(span)).then_some(Class::Keyword),
        },
        TokenKind::Number => Some(Class::Number),
        TokenKind::Text => Some(Class::Text),
        TokenKind::KeptComment => Some(Class::Comment),
        // `&&` is read as `and`, with an error.
        _ => (kind.is_keyword() && kind.spelling() == program.spelling(span)).then_some(Class::Keyword),
    }
}

fn lines(program: &Program, span: Span) -> impl Iterator<Item = Range> {
    let mut next = span.range().start;
    program.spelling(span).split('\n').filter_map(move |line| {
        let bytes = next..next + line.len();
        next = bytes.end + 1;
        (!line.is_empty()).then(|| program.text(span.file).range(bytes))
    })
}
