//! Parses a program's first file, and follows each `use`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::library::STANDARD_LIBRARY;
use super::{Bond, Link, Program, Unit, missing};
use crate::base::loader::{Disk, LoadError, LoadFailure, Loader, Request};
use crate::base::{Code, Diagnostic, FileId, Log, MAX_SOURCE_BYTES, Map, Options, Source, SourceKey, Span};
use crate::syntax::ast::{Command, CommandKind, Import, ImportForm, Name, Use, UseRoot};
use crate::syntax::parser::{ParseSession, parse, parse_settings};

/// How long a chain of files that use one another may be.
const MAX_USE_DEPTH: usize = 50;

/// What a call of the loader costs the budget, besides the length of the text.
const LOADER_COST: usize = 10_000;

pub fn load(source: Source, options: &Options, log: &mut Log) -> Program {
    let loader = options.loader.as_deref().or(source.path().map(|_| &Disk as &dyn Loader));
    let mut by_key = Map::default();
    by_key.insert(source.key(), 0);
    let program = Program {
        sources: source.into(),
        units: vec![],
        links: Map::default(),
        order: vec![],
        entry: None,
        settings: None,
        parsed: ParseSession::default(),
    };
    let mut loading = Loading {
        program,
        loader,
        open: vec![],
        by_key,
        by_path: Map::default(),
        aliases: Map::default(),
        bytes: 0,
        log,
    };
    loading.unit(0, 0, String::new(), false);
    if let Some(command) = &options.entry {
        let entry = loading.program.sources.add(Source::new("<entry>", command));
        loading.unit(entry, 0, String::new(), false);
        loading.program.units[0].uses.push((entry, Bond::Part));
        loading.program.entry = Some(entry);
    }
    if let Some(text) = loading.program.sources[0].settings().cloned() {
        let file = loading.program.sources.add(text);
        let syntax =
            parse_settings(file, &loading.program.sources[file], &mut loading.program.parsed, loading.log);
        let unit = Unit {
            syntax: Arc::new(syntax),
            module: 0,
            name: String::new(),
            is_standard: false,
            uses: vec![],
        };
        loading.program.units.push(unit);
        loading.program.settings = Some(file);
    }
    loading.program
}

type Linked = Result<Link, Box<Diagnostic>>;

struct Loading<'a, 'b> {
    program: Program,
    loader: Option<&'a dyn Loader>,
    /// The files that are being loaded, outermost first.
    open: Vec<FileId>,
    by_key: Map<SourceKey, FileId>,
    /// The file at each path that has been read, so that a file with many users is read once.
    by_path: Map<PathBuf, FileId>,
    /// The modules that each module has imported so far, by the names that it has for them.
    aliases: Map<(FileId, String), FileId>,
    bytes: usize,
    log: &'a mut Log<'b>,
}

impl Loading<'_, '_> {
    fn unit(&mut self, file: FileId, module: FileId, name: String, is_standard: bool) {
        let mut source = &self.program.sources[file];
        let nothing = Source::new("", "");
        self.bytes += source.text().len();
        if self.bytes > MAX_SOURCE_BYTES {
            self.log.error(
                Code::Limit,
                Span::new(file, 0..0),
                "the program is larger than the limit of 16 MiB",
            );
            source = &nothing;
            self.program.parsed.is_incomplete = true;
        }
        let syntax = Arc::new(parse(file, source, &mut self.program.parsed, self.log));
        if let Some(settings) = syntax.settings.as_ref().filter(|_| file != 0) {
            self.log.push(settings.refusal_in_a_module());
        }
        self.program.units.push(Unit {
            syntax: Arc::clone(&syntax),
            module,
            name,
            is_standard,
            uses: vec![],
        });
        self.open.push(file);
        for command in &syntax.block.commands {
            if let CommandKind::Use(tree) = &command.kind {
                self.follow(tree, command);
            }
        }
        self.program.order.extend(self.open.pop());
    }

    /// Links the imports of one `use`. It stops at the first that fails, since the rest would mostly repeat its error.
    fn follow(&mut self, tree: &Use, command: &Command) {
        let mut links = Vec::new();
        for import in &tree.imports {
            if self.bytes > MAX_SOURCE_BYTES || self.log.must_stop(command.span) {
                self.program.parsed.is_incomplete = true;
                break;
            }
            match self.find(tree, import, command.span) {
                Ok(link) => {
                    links.push(link);
                    self.attach(tree, import, command.span, link);
                }
                Err(error) => {
                    if !command.is_broken {
                        self.log.push(*error);
                    }
                    break;
                }
            }
        }
        let is_file = matches!(tree.root, UseRoot::File(..));
        let may_be_glob = |import: &Import| match import.form {
            ImportForm::Plain => !is_file || import.path.is_empty(),
            ImportForm::Star => true,
            ImportForm::As(_) | ImportForm::Nothing => false,
        };
        self.program.parsed.is_incomplete |= tree.imports[links.len()..].iter().any(may_be_glob);
        self.program.links.insert(command.span, links);
    }

    fn attach(&mut self, tree: &Use, import: &Import, span: Span, link: Link) {
        let user = self.program.unit(span.file).module;
        let mut name = match &tree.root {
            UseRoot::File(path, _) => Path::new(path).file_stem().unwrap_or_default().to_string_lossy(),
            UseRoot::Scope | UseRoot::Crates => import.path[link.depth - 1].text.as_str().into(),
        };
        let bond = match &import.form {
            _ if import.path.len() > link.depth => Bond::Named,
            ImportForm::Plain if matches!(tree.root, UseRoot::File(..)) => Bond::Part,
            ImportForm::Plain => {
                // As in Rust, a later path may start at this name. That must not hide the first `nav` of `nav::nav`.
                if import.path[..link.depth - 1].iter().all(|outer| outer.text != name) {
                    self.aliases.insert((user, name.to_string()), link.file);
                }
                Bond::Glob
            }
            ImportForm::Star => Bond::Glob,
            ImportForm::Nothing => Bond::Named,
            ImportForm::As(alias) => {
                self.aliases.insert((user, alias.text.clone()), link.file);
                name = alias.text.as_str().into();
                Bond::Named
            }
        };
        self.program.units[span.file as usize].uses.push((link.file, bond));
        if link.is_first {
            let is_standard = matches!(self.program.sources[link.file].key(), SourceKey::Standard(_));
            let module = if bond == Bond::Part { user } else { link.file };
            self.unit(link.file, module, name.into_owned(), is_standard);
        }
    }

    fn find(&mut self, tree: &Use, import: &Import, span: Span) -> Linked {
        match &tree.root {
            UseRoot::File(name, _) => self.file(name, span),
            _ if import.path[0].text == "std" => self.standard_module(import.path.get(1), span),
            UseRoot::Crates => self.rust_module("::", import, span),
            UseRoot::Scope => {
                let user = self.program.unit(span.file).module;
                match self.aliases.get(&(user, import.path[0].text.clone())) {
                    Some(&file) => Ok(Link { file, is_first: false, depth: 1 }),
                    None => self.rust_module("", import, span),
                }
            }
        }
    }

    fn standard_module(&mut self, name: Option<&Name>, span: Span) -> Linked {
        let found = STANDARD_LIBRARY.iter().find(|(known, _)| name.is_some_and(|name| name.text == *known));
        let &(name, text) = found.ok_or_else(|| missing::standard_module(name, span))?;
        let key = SourceKey::Standard(name);
        match self.by_key.get(&key) {
            Some(&file) => self.link_again(file, 2, span),
            None => self.add(Source::new(format!("std::{name}"), text).with_key(key), 2, span),
        }
    }

    fn file(&mut self, name: &str, span: Span) -> Linked {
        let request = Request::File(name.to_owned().into());
        let user = &self.program.sources[span.file];
        let path = user.beside(name);
        // A name in a source with no path says nothing about the same name in another.
        let shared_path = user.path().map(|_| path.clone());
        let known = shared_path.as_ref().and_then(|path| self.by_path.get(path).copied());
        let link = match known.or_else(|| self.program.sources.used_by(span.file, &request)) {
            Some(file) => self.link_again(file, 0, span)?,
            None if self.loader.is_none() => return Err(missing::loader(span).into()),
            None => match self.ask(&request, span) {
                Ok(source) if source.is_anonymous() => self.add(source.placed(path, None), 0, span)?,
                Ok(source) => self.add(source, 0, span)?,
                Err(error) => return Err(self.fail(missing::file(&path, &error, span), request, error)),
            },
        };
        if let Some(path) = shared_path {
            self.by_path.insert(path, link.file);
        }
        self.program.sources.record_use(span.file, request, link.file);
        Ok(link)
    }

    /// Only the loader knows whether `lib::a::f` is a module, or an item of the module `lib::a`.
    fn rust_module(&mut self, root: &str, import: &Import, span: Span) -> Linked {
        // An item is at most two names past its module, as in `nav::Role::Guard`.
        let depths = import.path.len().saturating_sub(2).max(1)..=import.path.len();
        let spell = |depth: usize| root.to_owned() + &missing::spell(&import.path[..depth]);
        let requests: Vec<_> =
            depths.rev().map(|depth| (depth, Request::Module(spell(depth).into()))).collect();
        for (depth, request) in &requests {
            if let Some(file) = self.program.sources.used_by(span.file, request) {
                return self.link_again(file, *depth, span);
            }
        }
        for (depth, request) in requests {
            match self.ask(&request, span) {
                Ok(source) => {
                    let link = self.add(source, depth, span)?;
                    self.program.sources.record_use(span.file, request, link.file);
                    return Ok(link);
                }
                Err(LoadError::NoSuchModule) => {}
                Err(error) => {
                    let diagnostic = missing::unreachable_module(&import.path[..depth], &error);
                    return Err(self.fail(diagnostic, request, error));
                }
            }
        }
        let request = Request::Module(spell(import.path.len()).into());
        Err(self.fail(missing::module(import), request, LoadError::NoSuchModule))
    }

    fn ask(&mut self, request: &Request, span: Span) -> Result<Source, LoadError> {
        self.log.budget.spend(LOADER_COST);
        let loader = self.loader.ok_or(LoadError::NoSuchModule)?;
        let source = loader.load(&self.program.sources[span.file], request)?;
        self.log.budget.spend(source.text().len());
        Ok(source)
    }

    fn fail(&mut self, diagnostic: Diagnostic, request: Request, error: LoadError) -> Box<Diagnostic> {
        self.program.sources.record_failure(LoadFailure { span: diagnostic.span, request, error });
        Box::new(diagnostic)
    }

    fn add(&mut self, source: Source, depth: usize, span: Span) -> Linked {
        let key = source.key();
        if let Some(&file) = self.by_key.get(&key) {
            return self.link_again(file, depth, span);
        }
        if self.open.len() > MAX_USE_DEPTH {
            let message = format!("files `use` one another more than {MAX_USE_DEPTH} deep");
            return Err(Diagnostic::error(Code::Limit, span, message).into());
        }
        let file = self.program.sources.add(source);
        self.by_key.insert(key, file);
        Ok(Link { file, is_first: true, depth })
    }

    fn link_again(&self, file: FileId, depth: usize, span: Span) -> Linked {
        if self.open.contains(&file) {
            let message = format!("`{}` uses itself, in a cycle", self.program.sources[file].name());
            return Err(Diagnostic::error(Code::Cycle, span, message).into());
        }
        Ok(Link { file, is_first: false, depth })
    }
}
