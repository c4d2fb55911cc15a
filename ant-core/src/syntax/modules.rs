//! Parses a program's first file and every file that it uses.

#![allow(clippy::result_large_err)]

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::ast::{Block, CommandKind, Import, Program};
use super::lexer::lex;
use super::parser::{ParseState, parse};
use crate::base::Loader;
use crate::base::loader::{disk, file_request, without_dots};
use crate::base::suggest::did_you_mean;
use crate::base::{Code, Diagnostic};
use crate::base::{FileId, MAX_SOURCE_BYTES, Source, Sources, Span};

const STANDARD_LIBRARY: &[(&str, &str)] = &[
    ("chance", include_str!("../../std/chance.ant")),
    ("compass", include_str!("../../std/compass.ant")),
    ("fields", include_str!("../../std/fields.ant")),
    ("trails", include_str!("../../std/trails.ant")),
    ("walk", include_str!("../../std/walk.ant")),
];

/// How long a chain of files that use one another may be.
const MAX_USE_DEPTH: usize = 50;

/// Parses file 0 of `sources`, adding the files that it uses. `None` if too much is missing to go on.
pub fn load(sources: &mut Sources, loader: Option<&Loader>, errors: &mut Vec<Diagnostic>) -> Option<Program> {
    let state = ParseState::default();
    let mut modules = Modules { sources, loader, state, open: vec![], loaded: HashMap::new(), bytes: 0 };
    modules.open.push(identify(&modules.sources[0]));
    let main = modules.file(0);
    let ParseState { errors: found, name_count, skipped_names, incomplete } = modules.state;
    errors.extend(found);
    (!incomplete).then_some(Program { main, name_count, skipped_names })
}

/// Whether a file is part of the standard library.
pub fn is_standard(source: &Source) -> bool {
    source.path().is_none() && source.name().starts_with("std::")
}

/// The module of the standard library that declares a function.
pub fn standard_module_with(function: &str) -> Option<&'static str> {
    let declaration = format!("\nfun {function}(");
    STANDARD_LIBRARY.iter().find(|(_, text)| text.contains(&declaration)).map(|(name, _)| *name)
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Identity {
    File(PathBuf),
    Standard(String),
}

struct Modules<'a> {
    sources: &'a mut Sources,
    loader: Option<&'a Loader>,
    state: ParseState,
    /// The files that are being loaded, outermost first.
    open: Vec<Identity>,
    loaded: HashMap<Identity, FileId>,
    bytes: usize,
}

impl Modules<'_> {
    fn file(&mut self, file: FileId) -> Block {
        let text = self.sources[file].text();
        self.bytes += text.len();
        if self.bytes > MAX_SOURCE_BYTES {
            self.fail(Diagnostic::error(
                Code::Syntax,
                Span::new(file, 0..0),
                "the program is larger than the limit of 16 MiB",
            ));
            return Block::default();
        }
        let tokens = lex(file, text, &mut self.state.errors);
        let mut block = parse(text, &tokens, &mut self.state);
        for command in &mut block.commands {
            if let CommandKind::Use(import, body) = &mut command.kind {
                match self.import(import, file, command.span) {
                    Ok(loaded) => *body = loaded,
                    Err(error) => self.fail(error),
                }
            }
        }
        block
    }

    fn fail(&mut self, error: Diagnostic) {
        self.state.errors.push(error);
        self.state.incomplete = true;
    }

    /// The commands of the file, unless it has been loaded before.
    fn import(&mut self, import: &Import, from: FileId, span: Span) -> Result<Option<Block>, Diagnostic> {
        if self.bytes > MAX_SOURCE_BYTES {
            return Ok(None);
        }
        let user = &self.sources[from];
        let (identity, path, source) = match import {
            Import::Standard(name) => {
                (Identity::Standard(name.clone()), PathBuf::from(name), standard_module(name, span)?)
            }
            Import::File(_) if user.path().is_none() && self.loader.is_none() => {
                return Err(Diagnostic::error(
                    Code::UnreadableFile,
                    span,
                    "this program is not in a file, so it cannot `use` one",
                )
                .help("give the `Source` a path, or the `Options` a loader"));
            }
            Import::File(name) => {
                let path = file_request(user, name);
                let source = self.loader.cloned().unwrap_or_else(disk)(&path).map_err(|error| {
                    Diagnostic::error(
                        Code::UnreadableFile,
                        span,
                        format!("cannot read `{}`: {error}", path.display()),
                    )
                })?;
                let source = if source.path().is_some() { source } else { source.placed(&path, None) };
                (identify(&source), path, source)
            }
        };
        if self.open.contains(&identity) {
            return Err(Diagnostic::error(
                Code::Cycle,
                span,
                format!("`{}` uses itself, in a cycle", path.display()),
            ));
        }
        if self.open.len() > MAX_USE_DEPTH {
            return Err(Diagnostic::error(
                Code::Limit,
                span,
                format!("files `use` one another more than {MAX_USE_DEPTH} deep"),
            ));
        }
        if let Some(&file) = self.loaded.get(&identity) {
            self.sources.record(path, file);
            return Ok(None);
        }
        let file = self.sources.add(source);
        self.sources.record(path, file);
        self.loaded.insert(identity.clone(), file);
        self.open.push(identity);
        let block = self.file(file);
        self.open.pop();
        Ok(Some(block))
    }
}

fn identify(source: &Source) -> Identity {
    Identity::File(without_dots(source.identity().or(source.path()).unwrap_or(Path::new(""))))
}

fn standard_module(name: &str, span: Span) -> Result<Source, Diagnostic> {
    if let Some((_, text)) = STANDARD_LIBRARY.iter().find(|(known, _)| *known == name) {
        return Ok(Source::new(format!("std::{name}"), text));
    }
    let known: Vec<_> = STANDARD_LIBRARY.iter().map(|(name, _)| *name).collect();
    let help = did_you_mean(name, known.clone()).unwrap_or_else(|| format!("it has {}", known.join(", ")));
    Err(Diagnostic::error(Code::Syntax, span, format!("the standard library has no module `{name}`"))
        .help(help))
}
