//! The editor's queries. Each brings all the files, so a new worker can take over at any time.

use std::path::{Path, PathBuf};

use ant_core::analysis::Kind;
use ant_core::{Options, Severity, Source, load, table};
use ant_ide::{Class, CompletionKind, Workspace};

use crate::protocol::{
    Change, CheckRequest, Checked, Completion, Completions, Cursor, File, Fix, Highlight, Hover, Location,
    Position, Problem, Range,
};
use crate::{Result, files};

#[derive(Debug)]
pub struct Editor {
    workspace: Workspace,
    /// Those that the workspace has open.
    files: Vec<File>,
}

impl Default for Editor {
    fn default() -> Self {
        Editor { workspace: Workspace::new(files::no_disk()), files: vec![] }
    }
}

impl Editor {
    pub fn check(&mut self, CheckRequest { files, file, thorough }: CheckRequest) -> Checked {
        self.open(files);
        if thorough {
            self.workspace.open_programs().iter().for_each(|program| program.measure());
        }
        let highlights = ant_ide::highlights(&self.workspace, &path_of(&file)).into_iter();
        let highlights = highlights
            .map(|word| Highlight { range: range(word.range), style: style(word.class).to_owned() });
        let problems = ant_ide::diagnostics(&self.workspace).into_iter();
        let problems =
            problems.flat_map(|(path, all)| all.into_iter().map(move |found| problem(&path, found)));
        Checked { highlights: highlights.collect(), problems: problems.collect(), size: self.size() }
    }

    pub fn hover(&mut self, cursor: Cursor) -> Option<Hover> {
        let found = self.ask(cursor, ant_ide::hover)?;
        Some(Hover { range: range(found.range), code: found.code, paragraphs: found.paragraphs })
    }

    pub fn complete(&mut self, cursor: Cursor) -> Option<Completions> {
        let found = self.ask(cursor, ant_ide::completions)?;
        let items = found.items.into_iter().map(|item| {
            let class = match item.kind {
                CompletionKind::Keyword => Class::Keyword,
                CompletionKind::File => Class::Text,
                CompletionKind::Name(kind) => Class::Name(kind),
            };
            Completion {
                label: item.label,
                style: style(class).to_owned(),
                text: item.text,
                arguments: item.arguments,
                detail: item.detail,
                documentation: item.documentation,
                origin: item.origin,
                import: item.import.map(change),
            }
        });
        Some(Completions { range: range(found.range), items: items.collect() })
    }

    pub fn define(&mut self, cursor: Cursor) -> Option<Location> {
        self.ask(cursor, ant_ide::definition).into_iter().next().map(location)
    }

    pub fn format(&mut self, cursor: Cursor) -> Result<Vec<Change>> {
        let changes = self.ask(cursor, |workspace, path, _| ant_ide::formatting(workspace, path));
        let changes =
            changes.map_err(|_| "Only a program with no mistake in its syntax can be formatted.")?;
        Ok(changes.into_iter().map(change).collect())
    }

    fn size(&self) -> Option<String> {
        let first = self.files.first()?;
        let source = Source::new(&first.name, &first.text);
        if table::detect(&source).is_some() {
            let states = load(source, &Options::default()).ok()?.brain.states().len();
            return Some(format!("a table of {}", ant_core::wording::counted(states, "state")));
        }
        let lenses = ant_ide::lenses(&self.workspace, &path_of(&first.name))?;
        lenses.into_iter().find(|lens| lens.is_total).map(|lens| lens.text)
    }

    fn ask<T>(&mut self, cursor: Cursor, query: impl FnOnce(&Workspace, &Path, ant_ide::Position) -> T) -> T {
        let Cursor { files, file, position: Position { line, column } } = cursor;
        self.open(files);
        query(&self.workspace, &path_of(&file), ant_ide::Position { line, column })
    }

    /// What has not changed keeps its analysis.
    fn open(&mut self, files: Vec<File>) {
        for gone in self.files.iter().filter(|old| files.iter().all(|new| new.name != old.name)) {
            self.workspace.close(&path_of(&gone.name));
        }
        for changed in files.iter().filter(|new| !self.files.contains(new)) {
            self.workspace.edit(&path_of(&changed.name), &changed.text);
        }
        self.files = files;
    }
}

/// A workspace resolves `..` only in a path that has a root.
fn path_of(name: &str) -> PathBuf {
    Path::new("/").join(name)
}

fn style(class: Class) -> &'static str {
    match class {
        Class::Keyword => "keyword",
        Class::Number | Class::Text => "literal",
        Class::Comment | Class::Documentation => "comment",
        Class::Name(Kind::Function | Kind::Def) => "function",
        Class::Name(Kind::Const | Kind::Param | Kind::Variant) => "constant",
        Class::Name(Kind::Enum | Kind::Struct | Kind::Type | Kind::Module) => "type",
        Class::Name(_) => "variable",
    }
}

fn problem(path: &Path, found: ant_ide::Problem) -> Problem {
    let fixes = found.fixes.into_iter();
    let fixes =
        fixes.map(|fix| Fix { title: fix.title, changes: fix.changes.into_iter().map(change).collect() });
    Problem {
        location: location(ant_ide::Location { path: path.to_owned(), range: found.range }),
        is_error: found.severity == Severity::Error,
        message: found.message,
        related: found.related.into_iter().map(|(place, label)| (location(place), label)).collect(),
        fixes: fixes.collect(),
    }
}

fn change(change: ant_ide::Change) -> Change {
    Change { location: location(change.location), text: change.text }
}

fn location(place: ant_ide::Location) -> Location {
    let file = place.path.strip_prefix("/").unwrap_or(&place.path).display().to_string();
    Location { file, range: range(place.range) }
}

fn range(ant_ide::Range { start, end }: ant_ide::Range) -> Range {
    let [start, end] = [start, end].map(|ant_ide::Position { line, column }| Position { line, column });
    Range { start, end }
}
