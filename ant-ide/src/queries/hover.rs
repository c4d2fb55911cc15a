//! Describes the name, keyword or expression under the pointer.

use std::path::Path;

use ant_core::Span;
use ant_core::analysis::Kind;
use ant_core::markdown::{code_block, escape};
use ant_core::syntax::token::TokenKind;

use super::{costs, glossary};
use crate::position::{Position, Range};
use crate::workspace::{Cursor, ProgramFile, Workspace};

/// The description of a name, a keyword or an expression.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hover {
    /// The text that is described.
    pub range: Range,
    /// A declaration with its types, the form of a keyword, or a type.
    pub code: String,
    /// Plain text: the documentation, and then what a function or a variable costs in each program.
    pub paragraphs: Vec<String>,
}

impl Hover {
    /// Returns the whole description as Markdown.
    pub fn markdown(&self) -> String {
        let paragraphs = self.paragraphs.iter().map(|text| escape(text));
        [code_block(&self.code)].into_iter().chain(paragraphs).collect::<Vec<_>>().join("\n\n")
    }

    /// Returns the whole description as plain text.
    pub fn text(&self) -> String {
        [std::slice::from_ref(&self.code), &self.paragraphs].concat().join("\n\n")
    }
}

/// Describes what is at a position. It never waits for a program to be compiled.
pub fn hover(workspace: &Workspace, path: &Path, position: Position) -> Option<Hover> {
    let cursor = workspace.cursor(path, position)?;
    let mut names = cursor.files.iter().filter_map(|file| describe_name(file, &cursor));
    names.next().or_else(|| describe_token(&cursor.files[0], cursor.offset))
}

fn describe_name(ProgramFile { program, id: file }: &ProgramFile, cursor: &Cursor) -> Option<Hover> {
    let analysis = &program.analysis;
    let (span, id) = program.name_at(*file, cursor.offset)?;
    let mut paragraphs = Vec::from_iter(glossary::documentation(analysis, id));
    match analysis.kind(id) {
        Kind::Function => paragraphs.extend(costs::function_paragraphs(cursor)),
        Kind::Variable | Kind::Argument | Kind::Def => paragraphs.extend(costs::variable_paragraphs(cursor)),
        _ => {}
    }
    Some(Hover { range: program.locate(span).range, code: analysis.signature(id), paragraphs })
}

fn describe_token(ProgramFile { program, id: file }: &ProgramFile, offset: u32) -> Option<Hover> {
    let place = Span { file: *file, start: offset, end: offset };
    let touched = program.analysis.syntax(*file).tokens.iter().filter(|token| token.span.contains(place));
    // Between two tokens, a keyword is preferred.
    let token = touched.max_by_key(|token| (token.kind.is_keyword(), token.kind != TokenKind::End))?;
    if let Some((form, help)) = glossary::help(program.text_of(token.span)) {
        let range = program.locate(token.span).range;
        return Some(Hover { range, code: form.to_owned(), paragraphs: vec![help.to_owned()] });
    }
    let expr = program.analysis.expression_at(*file, offset).filter(|_| token.kind != TokenKind::Name)?;
    let ty = program.analysis.type_of(expr).filter(|ty| !ty.is_nothing())?;
    Some(Hover { range: program.locate(expr.outer).range, code: ty.to_string(), paragraphs: vec![] })
}
