//! Splits a file into source units, and describes each from its own text alone.

use std::collections::HashSet;
use std::ops::Range;
use std::path::PathBuf;

use ant_core::syntax::ast::{CommandKind, File, ImportForm, UseRoot};
use ant_core::syntax::parse;
use ant_core::{FileKind, Outline, Source};

use crate::embedded::{self, Embedded};
use crate::paths::{canonical_path, file_name, is_rust};

/// A piece of ant code that is parsed on its own: a whole `.ant` file, or one macro in a Rust file.
#[derive(Clone, Debug)]
pub struct SourceUnit {
    /// The canonical path of the unit's file.
    pub path: PathBuf,
    /// The path by which the file was found, with links unresolved. The unit's `use`s are relative to this path.
    pub spelled_path: PathBuf,
    /// What a message calls the unit.
    pub name: String,
    pub kind: UnitKind,
    /// The unit's bytes, if it is in a Rust file. For an `include_ant!`, these are the bytes of its settings.
    pub body: Option<Range<usize>>,
    /// Whether the unit is in an `ant_program!`, whose constants Rust code can read.
    pub exports_constants: bool,
    /// What the unit uses directly.
    pub uses: Vec<Dependency>,
    /// Whether the unit includes a program only in order to test it.
    pub is_test_file: bool,
}

/// The target of a `use` or an `include_ant!`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Dependency {
    /// A file, by its canonical path.
    File(PathBuf),
    /// Some `ant_module!`, as in `use routes::nav`. Only an analysis can tell which.
    RustModule,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UnitKind {
    /// Code with commands for an ant to run.
    Program,
    /// A file with no commands of its own, which uses a program and overrides some of its functions.
    Variant,
    /// A file that only declares things.
    Library,
    /// A module of an `ant_module!`.
    RustModule,
    /// A call of `include_ant!`.
    Include { file: PathBuf, has_settings: bool, sets_limit: bool },
    /// A table of states, and not a program.
    Table,
}

/// Identifies a unit by its file and, for a macro, by the offset at which its body ends.
pub type UnitKey = (PathBuf, Option<usize>);

impl SourceUnit {
    pub fn key(&self) -> UnitKey {
        (self.path.clone(), self.body.as_ref().map(|body| body.end))
    }

    /// Returns whether the unit has no commands for an ant to run.
    pub fn is_library(&self) -> bool {
        matches!(self.kind, UnitKind::Library | UnitKind::RustModule)
    }

    pub fn contains(&self, offset: usize) -> bool {
        self.body.as_ref().is_none_or(|body| body.start <= offset && offset <= body.end)
    }

    /// Returns the unit's own source, given the source of its file.
    pub fn source(&self, file: &Source) -> Source {
        let source = self.body.clone().map_or_else(|| file.clone(), |body| embedded::excerpt(file, body));
        if self.exports_constants { source.exporting_constants() } else { source }
    }
}

/// Returns one unit for each ant macro of a Rust file, or a single unit for any other file.
pub fn units_of(file: &Source) -> Vec<SourceUnit> {
    let spelled_path = file.path().map(PathBuf::from).unwrap_or_default();
    let whole = SourceUnit {
        path: canonical_path(&spelled_path),
        name: file_name(&spelled_path),
        spelled_path,
        kind: UnitKind::Program,
        body: None,
        exports_constants: false,
        uses: vec![],
        is_test_file: false,
    };
    if !is_rust(&whole.spelled_path) {
        return vec![with_kind_and_uses(whole, file)];
    }
    let macros = embedded::find(file).into_iter().filter(|found| !found.is_template);
    macros.filter_map(|found| macro_unit(found, file, whole.clone())).collect()
}

fn macro_unit(found: Embedded, file: &Source, whole: SourceUnit) -> Option<SourceUnit> {
    let unit = SourceUnit {
        name: format!("{}:{}", whole.name, found.name),
        body: Some(found.body.clone()),
        exports_constants: found.kind == embedded::Kind::NamedProgram,
        ..whole
    };
    match &found.kind {
        embedded::Kind::Program | embedded::Kind::NamedProgram => {
            Some(SourceUnit { kind: UnitKind::Program, ..with_kind_and_uses(unit, &found.source(file)) })
        }
        embedded::Kind::Module => {
            Some(SourceUnit { kind: UnitKind::RustModule, ..with_kind_and_uses(unit, &found.source(file)) })
        }
        embedded::Kind::Include { path, settings } => {
            let included = unit.spelled_path.parent()?.join(path.as_ref()?);
            let written = &file.text()[settings.clone()];
            let given = parse(&Source::new("", &format!("#![{written}\n]")).in_rust()).0.settings;
            let sets_limit = given.is_some_and(|given| given.max_states.is_some());
            let uses = vec![Dependency::File(canonical_path(&included))];
            let kind =
                UnitKind::Include { file: included, has_settings: !written.trim().is_empty(), sets_limit };
            Some(SourceUnit { kind, body: Some(settings.clone()), uses, ..unit })
        }
    }
}

/// Fills in a unit's kind and dependencies from its source.
fn with_kind_and_uses(unit: SourceUnit, source: &Source) -> SourceUnit {
    let outline = Outline::of(source);
    let (file, _) = parse(source);
    let kind = match outline.kind {
        FileKind::Program => UnitKind::Program,
        FileKind::Module if outline.is_variant => UnitKind::Variant,
        FileKind::Module => UnitKind::Library,
        FileKind::Table => return SourceUnit { kind: UnitKind::Table, ..unit },
    };
    let mut uses: Vec<_> = outline.uses.iter().map(|path| Dependency::File(canonical_path(path))).collect();
    if uses_rust_modules(&file) {
        uses.push(Dependency::RustModule);
    }
    SourceUnit { kind, uses, is_test_file: outline.is_test_file, ..unit }
}

/// Returns whether any `use` has a path that starts with neither `std` nor an alias from an earlier `as`.
fn uses_rust_modules(file: &File) -> bool {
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
