//! What a file holds, from its own text alone: one unit, or in Rust one for each macro.

use std::collections::HashSet;
use std::ops::Range;
use std::path::PathBuf;

use ant_core::syntax::ast::{CommandKind, ImportForm, UseRoot};
use ant_core::syntax::parse;
use ant_core::{FileKind, Outline, Source};

use super::paths::{file_name, identify, is_rust};
use crate::embedded::{self, Embedded};

#[derive(Clone, Debug)]
pub struct Unit {
    /// The identity of its file.
    pub path: PathBuf,
    /// The path by which its file was found, which a `use` starts from.
    pub spelling: PathBuf,
    /// Its name in a message.
    pub name: String,
    pub role: Role,
    /// Its bytes, if it is in a Rust file. Those of an `include_ant!` are its settings.
    pub body: Option<Range<usize>>,
    /// What it uses itself.
    pub uses: Vec<Used>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Used {
    /// By its identity.
    File(PathBuf),
    /// That of a `use routes::nav`, which only an analysis can find.
    RustModule,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Program,
    /// A file that only declares things.
    Library,
    /// A module of an `ant_module!`.
    RustModule,
    Include {
        file: PathBuf,
        has_settings: bool,
        sets_limit: bool,
    },
    Table,
}

/// Tells a unit from every other.
pub type UnitKey = (PathBuf, Option<usize>);

impl Unit {
    pub fn key(&self) -> UnitKey {
        (self.path.clone(), self.body.as_ref().map(|body| body.end))
    }

    /// Whether it has no commands for an ant to run.
    pub fn is_library(&self) -> bool {
        matches!(self.role, Role::Library | Role::RustModule)
    }

    pub fn holds(&self, offset: usize) -> bool {
        self.body.as_ref().is_none_or(|body| body.start <= offset && offset <= body.end)
    }

    /// Its own text, given that of its file.
    pub fn source(&self, file: &Source) -> Source {
        self.body.clone().map_or_else(|| file.clone(), |body| embedded::excerpt(file, body))
    }
}

pub fn units_of(file: &Source) -> Vec<Unit> {
    let spelling = file.path().map(PathBuf::from).unwrap_or_default();
    let whole = Unit {
        path: identify(&spelling),
        name: file_name(&spelling),
        spelling,
        role: Role::Program,
        body: None,
        uses: vec![],
    };
    if !is_rust(&whole.spelling) {
        return vec![outlined(whole, file)];
    }
    let macros = embedded::find(file).into_iter().filter(|found| !found.is_template);
    macros.filter_map(|found| of_macro(found, file, whole.clone())).collect()
}

fn of_macro(found: Embedded, file: &Source, whole: Unit) -> Option<Unit> {
    let unit =
        Unit { name: format!("{}:{}", whole.name, found.name), body: Some(found.body.clone()), ..whole };
    match &found.kind {
        embedded::Kind::Program => Some(Unit { role: Role::Program, ..outlined(unit, &found.source(file)) }),
        embedded::Kind::Module => {
            Some(Unit { role: Role::RustModule, ..outlined(unit, &found.source(file)) })
        }
        embedded::Kind::Include { path, settings } => {
            let included = unit.spelling.parent()?.join(path.as_ref()?);
            let written = &file.text()[settings.clone()];
            let given = parse(&Source::new("", &format!("#![{written}\n]")).in_rust()).0.settings;
            let sets_limit = given.is_some_and(|given| given.max_states.is_some());
            let uses = vec![Used::File(identify(&included))];
            let role = Role::Include { file: included, has_settings: !written.trim().is_empty(), sets_limit };
            Some(Unit { role, body: Some(settings.clone()), uses, ..unit })
        }
    }
}

fn outlined(unit: Unit, source: &Source) -> Unit {
    let outline = Outline::of(source);
    let role = match outline.kind {
        FileKind::Program => Role::Program,
        FileKind::Module => Role::Library,
        FileKind::Table => return Unit { role: Role::Table, ..unit },
    };
    let files = outline.uses.iter().map(|path| Used::File(identify(path)));
    Unit { role, uses: files.chain(uses_rust_modules(source).then_some(Used::RustModule)).collect(), ..unit }
}

/// Whether a path starts with neither `std` nor a name that an earlier `as` has made.
fn uses_rust_modules(source: &Source) -> bool {
    let (file, _) = parse(source);
    let mut known = HashSet::from(["std"]);
    for command in &file.block.commands {
        let CommandKind::Use(tree) = &command.kind else { continue };
        for import in &tree.imports {
            if !matches!(tree.root, UseRoot::File(..)) && !known.contains(&*import.path[0].text) {
                return true;
            }
            if let ImportForm::As(alias) = &import.form {
                known.insert(&alias.text);
            }
        }
    }
    false
}
