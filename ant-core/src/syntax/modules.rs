//! Parses a program's first file and every file that it uses.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use super::ast::{Block, CommandKind, Import, Program};
use super::lexer::lex;
use super::parser::{ParseState, parse};
use crate::compiler::Loader;
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, MAX_SOURCE_BYTES, Source, Sources, Span};
use crate::suggest::did_you_mean;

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
    let path = sources[0].path().map(Path::to_owned);
    let state = ParseState::default();
    let mut modules = Modules { sources, loader, state, open: vec![], loaded: HashSet::new(), bytes: 0 };
    modules.open.extend(path.as_deref().map(|path| modules.identify(path)));
    let main = modules.file(0, path.as_deref());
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
    loaded: HashSet<Identity>,
    bytes: usize,
}

impl Modules<'_> {
    fn file(&mut self, file: FileId, path: Option<&Path>) -> Block {
        let text = self.sources[file].text();
        self.bytes += text.len();
        if self.bytes > MAX_SOURCE_BYTES {
            self.fail(Diagnostic::error(
                Span::new(file, 0..0),
                "the program is larger than the limit of 16 MiB",
            ));
            return Block::default();
        }
        let tokens = lex(file, text, &mut self.state.errors);
        let mut block = parse(text, &tokens, &mut self.state);
        for command in &mut block.commands {
            if let CommandKind::Use(import, body) = &mut command.kind {
                match self.import(import, path, command.span) {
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
    fn import(
        &mut self,
        import: &Import,
        from: Option<&Path>,
        span: Span,
    ) -> Result<Option<Block>, Diagnostic> {
        let (identity, path) = match import {
            Import::Standard(name) => (Identity::Standard(name.clone()), PathBuf::from(name)),
            Import::File(_) if from.is_none() && self.loader.is_none() => {
                return Err(Diagnostic::error(span, "this program is not in a file, so it cannot `use` one")
                    .help("give the `Source` a path, or the `Options` a loader"));
            }
            Import::File(name) => {
                let path = from.and_then(Path::parent).unwrap_or(Path::new("")).join(name);
                (self.identify(&path), path)
            }
        };
        if self.open.contains(&identity) {
            return Err(Diagnostic::error(span, format!("`{}` uses itself, in a cycle", path.display())));
        }
        if self.open.len() > MAX_USE_DEPTH {
            return Err(Diagnostic::error(
                span,
                format!("files `use` one another more than {MAX_USE_DEPTH} deep"),
            ));
        }
        if self.bytes > MAX_SOURCE_BYTES || !self.loaded.insert(identity.clone()) {
            return Ok(None);
        }
        let source = self.read(&identity, &path, span)?;
        let file = self.sources.add(source);
        self.open.push(identity);
        let block = self.file(file, Some(&path));
        self.open.pop();
        Ok(Some(block))
    }

    fn identify(&self, path: &Path) -> Identity {
        let on_disk = self.loader.is_none().then(|| path.canonicalize().ok()).flatten();
        Identity::File(on_disk.unwrap_or_else(|| without_dots(path)))
    }

    fn read(&self, identity: &Identity, path: &Path, span: Span) -> Result<Source, Diagnostic> {
        match identity {
            Identity::Standard(name) => standard_module(name, span),
            Identity::File(tidy) => {
                self.loader.map_or_else(|| Source::read(path), |loader| loader(tidy)).map_err(|error| {
                    Diagnostic::error(span, format!("cannot read `{}`: {error}", path.display()))
                })
            }
        }
    }
}

fn standard_module(name: &str, span: Span) -> Result<Source, Diagnostic> {
    if let Some((_, text)) = STANDARD_LIBRARY.iter().find(|(known, _)| *known == name) {
        return Ok(Source::new(format!("std::{name}"), text));
    }
    let known: Vec<_> = STANDARD_LIBRARY.iter().map(|(name, _)| *name).collect();
    let help = did_you_mean(name, known.clone()).unwrap_or_else(|| format!("it has {}", known.join(", ")));
    Err(Diagnostic::error(span, format!("the standard library has no module `{name}`")).help(help))
}

fn without_dots(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => drop(tidy.pop()),
            _ => tidy.push(part),
        }
    }
    tidy
}
