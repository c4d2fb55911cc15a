//! The structure of a file: the symbols that it declares, and the ranges that can be folded.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ant_core::Span;
use ant_core::analysis::Kind;
use ant_core::syntax::ast::{CommandKind, Declaration, Name};
use ant_core::syntax::token::TokenKind;

use super::test_blocks::tests;
use crate::position::Range;
use crate::workspace::{AnalysedProgram, ProgramFile, Workspace};

/// Something global that a file declares.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// The symbol's name.
    pub name: String,
    /// The kind of declaration.
    pub kind: Kind,
    /// The declaration on one line.
    pub signature: String,
    /// The range of the whole declaration.
    pub range: Range,
    /// The range of the name within the declaration.
    pub name_range: Range,
    /// The variants of an enum, or the fields of a struct.
    pub children: Vec<Symbol>,
}

/// Returns the symbols that a program, or the macros of a Rust file, declare, in order.
pub fn outline(workspace: &Workspace, path: &Path) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    for ProgramFile { program, id: file } in in_first_programs(workspace, path) {
        let syntax = program.analysis.syntax(file);
        for command in &syntax.block.commands {
            if let CommandKind::Let(declared) = &command.kind {
                let names = declared.pattern.variables().into_iter();
                symbols.extend(names.filter_map(|name| symbol(&program, name, Some(command.span), vec![])));
            }
        }
        syntax.block.walk(&mut |command| {
            let (name, members): (_, Vec<_>) = match &command.kind {
                CommandKind::Def(name, _) => (name, vec![]),
                CommandKind::Declare(declaration) => match &**declaration {
                    Declaration::Enum(name, variants) => {
                        (name, variants.iter().map(|(name, _)| name).collect())
                    }
                    Declaration::Struct(name, fields) => {
                        (name, fields.iter().map(|(name, _)| name).collect())
                    }
                    other => (other.name(), vec![]),
                },
                _ => return,
            };
            let children = members.into_iter().filter_map(|name| symbol(&program, name, None, vec![]));
            symbols.extend(symbol(&program, name, Some(command.span), children.collect()));
        });
    }
    symbols.extend(tests(workspace, path).into_iter().map(|test| Symbol {
        signature: "test".to_owned(),
        name: test.title,
        kind: Kind::Test,
        range: test.range,
        name_range: test.title_range,
        children: vec![],
    }));
    symbols.sort_by_key(|symbol| symbol.name_range);
    symbols
}

/// Returns each unit of a file in the first of its root programs.
fn in_first_programs(workspace: &Workspace, path: &Path) -> impl Iterator<Item = ProgramFile> {
    workspace.units(path).into_iter().filter_map(|unit| workspace.in_root_programs(&unit).into_iter().next())
}

fn symbol(
    program: &AnalysedProgram,
    name: &Name,
    extent: Option<Span>,
    children: Vec<Symbol>,
) -> Option<Symbol> {
    let (_, id) = program.name_at(name.span.file, name.span.start).filter(|(span, _)| *span == name.span)?;
    let extent =
        extent.or(program.analysis.definition(id).extent).filter(|extent| extent.contains(name.span));
    Some(Symbol {
        name: name.text.clone(),
        kind: program.analysis.kind(id),
        signature: program.analysis.signature(id),
        range: program.locate(extent.unwrap_or(name.span)).range,
        name_range: program.locate(name.span).range,
        children,
    })
}

/// Returns the symbols of every known file whose names contain the letters of `query` in order, ignoring case.
pub fn search_symbols(workspace: &Workspace, query: &str) -> Vec<(PathBuf, Symbol)> {
    let query = query.to_lowercase();
    let matches_query = |symbol: &Symbol| {
        let mut letters = symbol.name.chars().flat_map(char::to_lowercase);
        query.chars().all(|wanted| letters.any(|letter| letter == wanted))
    };
    let paths: BTreeSet<_> = workspace.known_units().map(|unit| &unit.path).collect();
    let found = paths.into_iter().flat_map(|path| {
        let symbols = outline(workspace, path).into_iter();
        let flat =
            symbols.flat_map(|mut symbol| std::mem::take(&mut symbol.children).into_iter().chain([symbol]));
        flat.filter(matches_query).map(|symbol| (path.clone(), symbol))
    });
    found.collect()
}

/// Returns the range of each pair of brackets that spans several lines, in order.
pub fn folds(workspace: &Workspace, path: &Path) -> Vec<Range> {
    use TokenKind::{
        CloseBrace, CloseBracket, CloseParen, Do, Done, OpenBrace, OpenBracket, OpenParen, Settings,
    };
    let mut folds = Vec::new();
    for ProgramFile { program, id: file } in in_first_programs(workspace, path) {
        let mut open = Vec::new();
        for token in &program.analysis.syntax(file).tokens {
            match token.kind {
                OpenBrace | OpenBracket | OpenParen | Do | Settings => open.push(token.span),
                CloseBrace | CloseBracket | CloseParen | Done => {
                    if let Some(opening) = open.pop() {
                        folds.push(program.locate(opening.to(token.span)).range);
                    }
                }
                _ => {}
            }
        }
    }
    folds.retain(|fold| fold.start.line < fold.end.line);
    folds.sort();
    folds
}
