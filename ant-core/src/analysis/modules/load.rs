//! Parses a program's first file, and follows each `use`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::library::STANDARD_LIBRARY;
use super::{Bond, Link, Program, Unit};
use crate::base::loader::{disk, file_request, module_request, without_dots};
use crate::base::suggest::respelling;
use crate::base::{Code, Diagnostic, FileId, Fix, Loader, Log, MAX_SOURCE_BYTES, Map, Options, Source, Span};
use crate::syntax::ast::{CommandKind, Name, Use, UseForm, UseTarget};
use crate::syntax::parser::{Shared, parse, parse_settings};

/// How long a chain of files that use one another may be.
const MAX_USE_DEPTH: usize = 50;

pub fn load(source: Source, options: &Options, log: &mut Log) -> Program {
    let loader = options.loader.clone().or_else(|| source.path().map(|_| disk()));
    let mut loaded = Map::new();
    loaded.insert(identify(&source), 0);
    let (links, parsed) = (Map::new(), Shared::default());
    let program = Program {
        sources: source.into(),
        units: vec![],
        links,
        order: vec![],
        entry: None,
        settings: None,
        parsed,
    };
    let mut loading = Loading { program, loader, open: vec![], loaded, aliases: Map::new(), bytes: 0, log };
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

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    File(PathBuf),
    Standard(&'static str),
}

fn identify(source: &Source) -> Identity {
    Identity::File(without_dots(source.identity().or(source.path()).unwrap_or(Path::new(""))))
}

/// A file that a `use` leads to, and whether it is new.
type Found = Result<(FileId, bool), Box<Diagnostic>>;

struct Loading<'a, 'b> {
    program: Program,
    loader: Option<Loader>,
    /// The files that are being loaded, outermost first.
    open: Vec<FileId>,
    loaded: Map<Identity, FileId>,
    /// What each module has named with `as` so far.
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
            (source, self.program.parsed.is_incomplete) = (&nothing, true);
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
            if let CommandKind::Use(import) = &command.kind {
                self.follow(import, command.span, command.is_broken);
            }
        }
        self.program.order.extend(self.open.pop());
    }

    fn follow(&mut self, import: &Use, span: Span, is_broken: bool) {
        let is_over = self.bytes > MAX_SOURCE_BYTES || self.log.must_stop(span);
        let found = (!is_over).then(|| self.find(&import.target, span));
        match found {
            Some((depth, Ok((file, is_first)))) => self.attach(import, span, Link { file, is_first, depth }),
            Some((_, Err(error))) if !is_broken => {
                self.log.push(*error);
                self.program.parsed.is_incomplete |= matches!(import.form, UseForm::Plain | UseForm::Star);
            }
            _ => self.program.parsed.is_incomplete = true,
        }
    }

    fn attach(&mut self, import: &Use, span: Span, link: Link) {
        let user = self.program.unit(span.file).module;
        let (name, has_item) = match &import.target {
            UseTarget::File(path, _) => {
                (Path::new(path).file_stem().unwrap_or_default().to_string_lossy(), false)
            }
            UseTarget::Path(names) => (names[link.depth - 1].text.as_str().into(), names.len() > link.depth),
        };
        let (bond, name) = match (&import.target, &import.form) {
            _ if has_item => (Bond::Named, name.into_owned()),
            (UseTarget::File(..), UseForm::Plain) => (Bond::Part, name.into_owned()),
            (_, UseForm::Plain | UseForm::Star) => (Bond::Glob, name.into_owned()),
            (_, UseForm::Chosen(_)) => (Bond::Named, name.into_owned()),
            (_, UseForm::As(alias)) => {
                self.aliases.insert((user, alias.text.clone()), link.file);
                (Bond::Named, alias.text.clone())
            }
        };
        self.program.links.insert(span, link);
        self.program.units[span.file as usize].uses.push((link.file, bond));
        if link.is_first {
            let is_standard = matches!(&import.target, UseTarget::Path(names) if names[0].text == "std");
            self.unit(link.file, if bond == Bond::Part { user } else { link.file }, name, is_standard);
        }
    }

    /// Also gives how many names of the path name the module.
    fn find(&mut self, target: &UseTarget, span: Span) -> (usize, Found) {
        let names = match target {
            UseTarget::File(name, _) => return (0, self.file(name, span)),
            UseTarget::Path(names) => names,
        };
        let alias = (self.program.unit(span.file).module, names[0].text.clone());
        match self.aliases.get(&alias) {
            _ if names[0].text == "std" => (2, self.standard_module(names.get(1), span)),
            Some(&file) => (1, Ok((file, false))),
            None => (names.len(), self.rust_module(names, span)),
        }
    }

    fn standard_module(&mut self, name: Option<&Name>, span: Span) -> Found {
        let wanted = name.map_or("", |name| &name.text);
        if let Some(&(name, text)) = STANDARD_LIBRARY.iter().find(|(known, _)| *known == wanted) {
            return self.add(Identity::Standard(name), || Source::new(format!("std::{name}"), text), span);
        }
        let known: Vec<_> = STANDARD_LIBRARY.iter().map(|(name, _)| *name).collect();
        let (at, message) = name
            .map_or((span, "name one module of the standard library".to_owned()), |name| {
                (name.span, format!("the standard library has no module `{wanted}`"))
            });
        let error = Diagnostic::error(Code::UnknownModule, at, message);
        Err(Box::new(match respelling(wanted, at, known.clone(), |_| true) {
            Some(fix) => error.fix(fix),
            None => error.help(format!("it has {}", known.join(", "))),
        }))
    }

    fn file(&mut self, name: &str, span: Span) -> Found {
        let request = file_request(&self.program.sources[span.file], name);
        let unreadable = |message: String| Diagnostic::error(Code::UnreadableFile, span, message);
        self.ask(request.clone(), span, |cause| match cause {
            Some(cause) => unreadable(format!("cannot read `{}`: {cause}", request.display())),
            None => unreadable("this program is not in a file, so it cannot `use` one".to_owned())
                .help("give the `Source` a path, or the `Options` a loader"),
        })
    }

    fn rust_module(&mut self, names: &[Name], span: Span) -> Found {
        let path = names.iter().map(|name| &*name.text).collect::<Vec<_>>().join("::");
        let (at, last) = (names[0].span.to(names[names.len() - 1].span), &names[names.len() - 1].text);
        let unknown = |message: String| Diagnostic::error(Code::UnknownModule, at, message);
        let request = module_request(&self.program.sources[span.file], names.iter().map(|name| &*name.text));
        self.ask(request, span, |cause| match cause {
            Some(cause) if !matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                unknown(format!("cannot find the module `{path}`: {cause}"))
            }
            _ if STANDARD_LIBRARY.iter().any(|(name, _)| *name == path) => {
                unknown(format!("there is no module `{path}`")).fix(Fix::write(at, &format!("std::{path}")))
            }
            _ => unknown(format!("there is no module `{path}`")).help(format!(
                "for a file, write `use \"{last}.ant\" as {last}`; only Rust code can use an `ant_module!`"
            )),
        })
    }

    /// `refusal` gets the loader's error, if there is a loader.
    fn ask(
        &mut self,
        request: PathBuf,
        span: Span,
        refusal: impl Fn(Option<std::io::Error>) -> Diagnostic,
    ) -> Found {
        if let Some(file) = self.program.sources.found(&request) {
            return self.known(file, span);
        }
        let source = self.loader.as_ref().ok_or_else(|| refusal(None))?(&request)
            .map_err(|cause| refusal(Some(cause)))?;
        self.log.budget.spend(10_000 + source.text().len());
        let source = if source.path().is_some() { source } else { source.placed(&request, None) };
        let (file, is_new) = self.add(identify(&source), || source, span)?;
        self.program.sources.record(request, file);
        Ok((file, is_new))
    }

    fn add(&mut self, identity: Identity, source: impl FnOnce() -> Source, span: Span) -> Found {
        if let Some(&file) = self.loaded.get(&identity) {
            return self.known(file, span);
        }
        if self.open.len() > MAX_USE_DEPTH {
            let message = format!("files `use` one another more than {MAX_USE_DEPTH} deep");
            return Err(Diagnostic::error(Code::Limit, span, message).into());
        }
        let file = self.program.sources.add(source());
        self.loaded.insert(identity, file);
        Ok((file, true))
    }

    fn known(&self, file: FileId, span: Span) -> Found {
        if self.open.contains(&file) {
            let message = format!("`{}` uses itself, in a cycle", self.program.sources[file].name());
            return Err(Diagnostic::error(Code::Cycle, span, message).into());
        }
        Ok((file, false))
    }
}
