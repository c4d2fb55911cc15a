//! Parses a program's root file, and follows each `use` depth first to load the other files.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::library::{STANDARD_LIBRARY, TESTING};
use super::spelling::{Listings, Spelling};
use super::{ImportKind, ParsedFile, ParsedProgram, ResolvedImport, UsedFile, missing};
use crate::base::loader::{Disk, LoadError, LoadFailure, Loader, Request};
use crate::base::{
    Code, Diagnostic, FileId, Log, MAX_SOURCE_BYTES, Map, Module, Options, Source, SourceKey, Span,
    load_from_modules,
};
use crate::syntax::ast::{Command, CommandKind, Import, ImportForm, Name, NameId, Use, UseRoot};
use crate::syntax::parser::{ParseSession, parse, parse_settings};

/// How long a chain of files that use one another may be.
const MAX_USE_DEPTH: usize = 50;

/// The steps that one call of the loader is charged, in addition to the length of the text.
pub(super) const LOADER_COST: usize = 10_000;

/// Loads and parses `source`, every file that it uses, and any entry command and macro settings.
pub fn load(source: Source, options: &Options, log: &mut Log) -> ParsedProgram {
    let loader = options.loader.as_deref().or(source.path().map(|_| &Disk as &dyn Loader));
    let mut by_key = Map::default();
    by_key.insert(source.key(), 0);
    let program = ParsedProgram {
        sources: source.into(),
        files: vec![],
        resolved_imports: Map::default(),
        order: vec![],
        entry: None,
        settings: None,
        parsed: ParseSession::default(),
    };
    let mut loading = ProgramLoader {
        program,
        loader,
        modules: &options.modules,
        in_progress: vec![],
        by_key,
        by_path: Map::default(),
        listings: Listings::default(),
        aliases: Map::default(),
        bytes: 0,
        log,
    };
    loading.parse_file(0, 0, String::new(), false);
    if let Some(command) = &options.entry {
        let entry = loading.program.sources.add(Source::new("<entry>", command));
        loading.parse_file(entry, 0, String::new(), false);
        loading.program.files[0].uses.push(UsedFile {
            file: entry,
            kind: ImportKind::Include,
            is_public: false,
        });
        loading.program.entry = Some(entry);
    }
    if let Some(text) = loading.program.sources[0].settings().cloned() {
        let program = &mut loading.program;
        let file = program.sources.add(text);
        let syntax = parse_settings(file, &program.sources[file], &mut program.parsed, loading.log);
        let parsed_file = ParsedFile {
            syntax: Arc::new(syntax),
            module: 0,
            name: String::new(),
            is_standard: false,
            has_pub: false,
            uses: vec![],
        };
        program.files.push(parsed_file);
        program.settings = Some(file);
    }
    loading.program
}

type ImportResult = Result<ResolvedImport, Box<Diagnostic>>;

/// The state of loading one program.
struct ProgramLoader<'a, 'b> {
    program: ParsedProgram,
    loader: Option<&'a dyn Loader>,
    modules: &'a BTreeMap<String, Module>,
    /// The files that are being loaded, outermost first. Using one of these again is a cycle.
    in_progress: Vec<FileId>,
    /// The file that was loaded under each key, so that two paths to one file give one id.
    by_key: Map<SourceKey, FileId>,
    /// The file at each path that has been read, so that a file with many users is read once.
    by_path: Map<PathBuf, FileId>,
    listings: Listings,
    /// The modules that each module has imported so far, keyed by the importing module and its name for them.
    aliases: Map<(FileId, String), FileId>,
    /// The total size of the files so far.
    bytes: usize,
    log: &'a mut Log<'b>,
}

impl ProgramLoader<'_, '_> {
    /// Parses `file` as a part of `module`, and loads the files that it uses.
    fn parse_file(&mut self, file: FileId, module: FileId, name: String, is_standard: bool) {
        let mut source = &self.program.sources[file];
        let empty = Source::new("", "");
        self.bytes += source.code().len();
        if self.bytes > MAX_SOURCE_BYTES {
            self.log.error(
                Code::Limit,
                Span::new(file, 0..0),
                "the program is larger than the limit of 16 MiB",
            );
            source = &empty;
            self.program.parsed.is_incomplete = true;
        }
        let syntax = Arc::new(parse(file, source, &mut self.program.parsed, self.log));
        if let Some(settings) = &syntax.settings
            && file != 0
        {
            self.log.push(settings.error_in_module());
        }
        self.program.files.push(ParsedFile {
            syntax: Arc::clone(&syntax),
            module,
            name,
            is_standard,
            has_pub: syntax.has_pub,
            uses: vec![],
        });
        self.in_progress.push(file);
        for command in &syntax.block.commands {
            if let CommandKind::Use(tree) = &command.kind {
                self.resolve_use(tree, command);
            }
        }
        if let Some(command) = syntax.block.commands.iter().find(|command| syntax.is_test_code(command.span))
        {
            self.import_testing(command.span);
        }
        self.in_progress.pop();
        self.program.order.push(file);
    }

    /// Imports the names of `std::testing` for the test at `span`.
    fn import_testing(&mut self, span: Span) {
        let name = Name { text: TESTING.to_owned(), span, id: NameId(0) };
        match self.standard_module(Some(&name), span) {
            Ok(resolved) => {
                let used = UsedFile { file: resolved.file, kind: ImportKind::Glob, is_public: false };
                self.program.files[span.file as usize].uses.push(used);
                self.program.resolved_imports.insert(span, vec![resolved]);
                if resolved.is_first {
                    self.parse_file(resolved.file, resolved.file, name.text, true);
                }
            }
            Err(error) => self.log.push(*error),
        }
    }

    /// Resolves the imports of one `use`. It stops at the first that fails, since the rest would mostly repeat its
    /// error.
    fn resolve_use(&mut self, tree: &Use, command: &Command) {
        let mut resolved_imports = Vec::new();
        for import in &tree.imports {
            if self.bytes > MAX_SOURCE_BYTES || self.log.must_stop(command.span) {
                self.program.parsed.is_incomplete = true;
                break;
            }
            match self.find(tree, import, command.span) {
                Ok(resolved) => {
                    resolved_imports.push(resolved);
                    self.record_import(tree, import, command, resolved);
                }
                Err(error) => {
                    if !command.has_syntax_error {
                        self.log.push(*error);
                    }
                    break;
                }
            }
        }
        // A failed import of a whole module could have declared any name, so unknown names must not be reported.
        let is_file = matches!(tree.root, UseRoot::File(..));
        let may_be_glob = |import: &Import| match import.form {
            ImportForm::Plain => !is_file || import.path.is_empty(),
            ImportForm::Star => true,
            ImportForm::As(_) | ImportForm::Nothing => false,
        };
        self.program.parsed.is_incomplete |= tree.imports[resolved_imports.len()..].iter().any(may_be_glob);
        self.program.resolved_imports.insert(command.span, resolved_imports);
    }

    /// Records a resolved import in the importing file, and parses the imported file if this is its first use.
    fn record_import(&mut self, tree: &Use, import: &Import, command: &Command, resolved: ResolvedImport) {
        let span = command.span;
        let importer = self.program.file(span.file).module;
        let mut name = match &tree.root {
            UseRoot::File(path, _) => Path::new(path).file_stem().unwrap_or_default().to_string_lossy(),
            UseRoot::Scope | UseRoot::Crates => import.path[resolved.depth - 1].text.as_str().into(),
        };
        let import_kind = match &import.form {
            _ if import.path.len() > resolved.depth => ImportKind::Named,
            ImportForm::Plain if matches!(tree.root, UseRoot::File(..)) => ImportKind::Include,
            ImportForm::Plain => {
                // As in Rust, a later path may start at this name. After `use nav::nav`, though, `nav` must still
                // mean the outer module.
                if import.path[..resolved.depth - 1].iter().all(|outer| outer.text != name) {
                    self.aliases.insert((importer, name.to_string()), resolved.file);
                }
                ImportKind::Glob
            }
            ImportForm::Star => ImportKind::Glob,
            ImportForm::Nothing => ImportKind::Named,
            ImportForm::As(alias) => {
                self.aliases.insert((importer, alias.text.clone()), resolved.file);
                name = alias.text.as_str().into();
                ImportKind::Named
            }
        };
        let used = UsedFile { file: resolved.file, kind: import_kind, is_public: command.is_public };
        self.program.files[span.file as usize].uses.push(used);
        if resolved.is_first {
            let is_standard = matches!(self.program.sources[resolved.file].key(), SourceKey::Standard(_));
            let module = if import_kind == ImportKind::Include { importer } else { resolved.file };
            self.parse_file(resolved.file, module, name.into_owned(), is_standard);
        }
        if import_kind == ImportKind::Include && self.program.file(resolved.file).has_pub {
            self.program.files[span.file as usize].has_pub = true;
        }
    }

    /// Finds the file that an import refers to.
    fn find(&mut self, tree: &Use, import: &Import, span: Span) -> ImportResult {
        match &tree.root {
            UseRoot::File(name, literal) => self.file(name, *literal, span),
            _ if import.path[0].text == "std" => self.standard_module(import.path.get(1), span),
            UseRoot::Crates => self.rust_module("::", import, span),
            UseRoot::Scope => {
                let importer = self.program.file(span.file).module;
                match self.aliases.get(&(importer, import.path[0].text.clone())) {
                    Some(&file) => Ok(ResolvedImport { file, is_first: false, depth: 1 }),
                    None => self.rust_module("", import, span),
                }
            }
        }
    }

    /// Resolves `use std::name`, whose path names the module with two segments.
    fn standard_module(&mut self, name: Option<&Name>, span: Span) -> ImportResult {
        let found = STANDARD_LIBRARY.iter().find(|(known, _)| name.is_some_and(|name| name.text == *known));
        let &(name, text) = found.ok_or_else(|| missing::standard_module(name, span))?;
        let key = SourceKey::Standard(name);
        match self.by_key.get(&key) {
            Some(&file) => self.already_loaded(file, 2, span),
            None => self.add(Source::new(format!("std::{name}"), text).with_key(key), 2, span),
        }
    }

    /// Resolves `use "name"`, relative to the importing file. `literal` is the span of the quoted name.
    fn file(&mut self, name: &str, literal: Span, span: Span) -> ImportResult {
        let request = Request::File(name.to_owned().into());
        let importer = &self.program.sources[span.file];
        let path = importer.path_of_use(name);
        // A source with no path has no folder, so its file names cannot be compared with those of other sources.
        let shared_path = importer.path().map(|_| path.clone());
        let known = shared_path.as_ref().and_then(|path| self.by_path.get(path).copied());
        let resolved = match known.or_else(|| self.program.sources.resolved_import(span.file, &request)) {
            Some(file) => self.already_loaded(file, 0, span)?,
            None => match self.read_file(&request, &path, literal, span)? {
                source if source.is_anonymous() => self.add(source.with_path(path, None), 0, span)?,
                source => self.add(source, 0, span)?,
            },
        };
        if let Some(path) = shared_path {
            self.by_path.insert(path, resolved.file);
        }
        self.program.sources.record_use(span.file, request, resolved.file);
        Ok(resolved)
    }

    /// Asks the loader for the file at `path`, and checks that every platform would find it by this name.
    fn read_file(
        &mut self,
        request: &Request,
        path: &Path,
        literal: Span,
        span: Span,
    ) -> Result<Source, Box<Diagnostic>> {
        // The loader is asked even for a wrong name, so that an editor watches for a file of that name.
        let mut answer = self.call_loader(request, span);
        let Some(loader) = self.loader else { return answer.map_err(|_| missing::loader(span).into()) };
        let sources = &self.program.sources;
        match self.listings.spelling(sources.text(literal), &sources[span.file], loader, self.log) {
            Spelling::AsWritten => {}
            Spelling::Equivalent(name) => answer = self.call_loader(&Request::File(name.into()), span),
            Spelling::Wrong(name) => {
                let diagnostic = missing::misspelled_file(sources.text(literal), &name, literal);
                let error = io::Error::from(io::ErrorKind::NotFound).into();
                return Err(self.record_failure(diagnostic, request.clone(), error));
            }
        }
        answer.map_err(|error| self.record_failure(missing::file(path, &error, span), request.clone(), error))
    }

    /// Resolves a Rust path to an `ant_module!`. Only the loader knows whether `lib::a::f` is a module or an item
    /// of the module `lib::a`, so this tries the longest path first.
    fn rust_module(&mut self, root: &str, import: &Import, span: Span) -> ImportResult {
        // An item is at most two names past its module, as in `nav::Role::Guard`.
        let depths = import.path.len().saturating_sub(2).max(1)..=import.path.len();
        let path_text = |depth: usize| root.to_owned() + &missing::path_text(&import.path[..depth]);
        let requests: Vec<_> =
            depths.rev().map(|depth| (depth, Request::Module(path_text(depth).into()))).collect();
        for (depth, request) in &requests {
            if let Some(file) = self.program.sources.resolved_import(span.file, request) {
                return self.already_loaded(file, *depth, span);
            }
        }
        for (depth, request) in requests {
            match self.call_loader(&request, span) {
                Ok(source) => {
                    let resolved = self.add(source, depth, span)?;
                    self.program.sources.record_use(span.file, request, resolved.file);
                    return Ok(resolved);
                }
                Err(LoadError::NoSuchModule) => {}
                Err(error) => {
                    let diagnostic = missing::unreachable_module(&import.path[..depth], &error);
                    return Err(self.record_failure(diagnostic, request, error));
                }
            }
        }
        let request = Request::Module(path_text(import.path.len()).into());
        let offered: Vec<_> = self.modules.keys().map(String::as_str).collect();
        Err(self.record_failure(missing::module(import, &offered), request, LoadError::NoSuchModule))
    }

    fn call_loader(&mut self, request: &Request, span: Span) -> Result<Source, LoadError> {
        self.log.budget.spend(LOADER_COST);
        let importer = &self.program.sources[span.file];
        let source = match load_from_modules(self.modules, importer, request) {
            Some(answer) => answer?,
            None => self.loader.ok_or(LoadError::NoSuchModule)?.load(importer, request)?,
        };
        self.log.budget.spend(source.code().len());
        Ok(source)
    }

    /// Records a failed request in the sources, where tools can find it, and returns `diagnostic`.
    fn record_failure(
        &mut self,
        diagnostic: Diagnostic,
        request: Request,
        error: LoadError,
    ) -> Box<Diagnostic> {
        self.program.sources.record_failure(LoadFailure { span: diagnostic.span, request, error });
        Box::new(diagnostic)
    }

    /// Adds a loaded source to the program, unless the program has it already.
    fn add(&mut self, source: Source, depth: usize, span: Span) -> ImportResult {
        let key = source.key();
        if let Some(&file) = self.by_key.get(&key) {
            return self.already_loaded(file, depth, span);
        }
        if self.in_progress.len() > MAX_USE_DEPTH {
            let message = format!("files `use` one another more than {MAX_USE_DEPTH} deep");
            return Err(Diagnostic::error(Code::Limit, span, message).into());
        }
        let file = self.program.sources.add(source);
        self.by_key.insert(key, file);
        Ok(ResolvedImport { file, is_first: true, depth })
    }

    /// Resolves an import to a file that is loaded already, or reports a cycle if that file is still being loaded.
    fn already_loaded(&self, file: FileId, depth: usize, span: Span) -> ImportResult {
        if self.in_progress.contains(&file) {
            let message = format!("`{}` uses itself, in a cycle", self.program.sources[file].name());
            return Err(Diagnostic::error(Code::Cycle, span, message).into());
        }
        Ok(ResolvedImport { file, is_first: false, depth })
    }
}
