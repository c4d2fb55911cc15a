//! Answers the editor's queries with `ant_ide`, and converts the results to the messages of [`crate::protocol`].
//!
//! Every request carries all of the colony's files, so a new web worker can take over at any time.

use std::path::Path;

use ant_core::analysis::Kind;
use ant_core::wording::{counted, thousands};
use ant_core::{Options, Severity, Source, load, table};
use ant_ide::{Class, CompletionKind, Workspace};

use crate::protocol::{
    CheckRequest, CheckResult, Completion, Completions, CursorRequest, Fix, Highlight, Hover, Location,
    Position, Problem, Range, TextEdit, TextFile,
};
use crate::{Result, files};

/// Holds the analysis of the colony that is being edited.
#[derive(Debug)]
pub struct Editor {
    workspace: Workspace,
    /// The files that are open in the workspace, as the last request gave them. The first is the colony's entry file.
    files: Vec<TextFile>,
}

impl Default for Editor {
    fn default() -> Self {
        Editor { workspace: Workspace::new(files::empty_loader()), files: vec![] }
    }
}

impl Editor {
    /// Returns the highlighting of one file, the problems of all files, and the size of the colony.
    pub fn check(&mut self, CheckRequest { files, file, thorough }: CheckRequest) -> CheckResult {
        self.sync_files(files);
        if thorough {
            // A thorough check also compiles each program, which counts its states and finds the remaining problems.
            for program in self.workspace.open_programs() {
                program.compile();
            }
        }
        let highlights = ant_ide::highlights(&self.workspace, Path::new(&file))
            .into_iter()
            .map(|word| Highlight { range: to_range(word.range), style: css_class(word.class).to_owned() })
            .collect();
        let mut problems = vec![];
        for (path, file_problems) in ant_ide::diagnostics(&self.workspace) {
            problems.extend(file_problems.into_iter().map(|problem| to_problem(&path, problem)));
        }
        if thorough && !problems.iter().any(|problem| problem.is_error) {
            problems.extend(files::goto_warnings(&self.files));
        }
        CheckResult { highlights, problems, size: self.describe_size() }
    }

    pub fn hover(&mut self, request: CursorRequest) -> Option<Hover> {
        let hover = self.query_at(request, ant_ide::hover)?;
        Some(Hover { range: to_range(hover.range), code: hover.code, paragraphs: hover.paragraphs })
    }

    pub fn completions(&mut self, request: CursorRequest) -> Option<Completions> {
        let completions = self.query_at(request, ant_ide::completions)?;
        let items = completions.items.into_iter().map(|item| {
            let class = match item.kind {
                CompletionKind::Keyword => Class::Keyword,
                CompletionKind::File => Class::String,
                CompletionKind::Name(kind) => Class::Name(kind),
            };
            Completion {
                label: item.label,
                style: css_class(class).to_owned(),
                text: item.text,
                arguments: item.arguments,
                detail: item.detail,
                documentation: item.documentation,
                origin: item.origin,
                import: item.import.map(to_edit),
            }
        });
        Some(Completions { range: to_range(completions.range), items: items.collect() })
    }

    /// Returns the first declaration of the name at the cursor.
    pub fn definition(&mut self, request: CursorRequest) -> Option<Location> {
        self.query_at(request, ant_ide::definition).into_iter().next().map(to_location)
    }

    /// Returns the edits that format the whole file, wherever the cursor is. Fails if the file has a syntax error.
    pub fn format(&mut self, request: CursorRequest) -> Result<Vec<TextEdit>> {
        self.sync_files(request.files);
        let changes = ant_ide::formatting(&self.workspace, Path::new(&request.file))
            .map_err(|_| "Only a program with no mistake in its syntax can be formatted.")?;
        Ok(changes.into_iter().map(to_edit).collect())
    }

    /// Returns the number of states as text for the status bar, or `None` if that number is not known.
    fn describe_size(&self) -> Option<String> {
        let entry_file = self.files.first()?;
        let source = Source::new(&entry_file.name, &entry_file.text);
        if table::detect(&source).is_some() {
            let states = load(source, &Options::default()).ok()?.brain.states().len();
            return Some(format!("a table of {}", counted(thousands(states), "state")));
        }
        let lenses = ant_ide::lenses(&self.workspace, Path::new(&entry_file.name))?;
        lenses.into_iter().find(|lens| lens.is_total).map(|lens| lens.text)
    }

    /// Updates the workspace to the request's files, and runs a query at the request's position.
    fn query_at<T>(
        &mut self,
        request: CursorRequest,
        query: impl FnOnce(&Workspace, &Path, ant_ide::Position) -> T,
    ) -> T {
        let CursorRequest { files, file, position: Position { line, column } } = request;
        self.sync_files(files);
        query(&self.workspace, Path::new(&file), ant_ide::Position { line, column })
    }

    /// Makes `files` the open files of the workspace. An unchanged file is left alone, so it keeps its analysis.
    fn sync_files(&mut self, files: Vec<TextFile>) {
        for old in &self.files {
            if files.iter().all(|new| new.name != old.name) {
                self.workspace.close(Path::new(&old.name));
            }
        }
        for new in &files {
            if !self.files.contains(new) {
                self.workspace.edit(Path::new(&new.name), &new.text);
            }
        }
        self.files = files;
    }
}

/// Returns the class in `page/editor/style.css` that colours a kind of token.
fn css_class(class: Class) -> &'static str {
    match class {
        Class::Keyword => "keyword",
        Class::Number | Class::String => "literal",
        Class::Comment | Class::Documentation => "comment",
        // These are the names that the keywords `fun` and `def` declare.
        Class::Name(Kind::Function | Kind::Def) => "function",
        Class::Name(Kind::Const | Kind::Param | Kind::Variant) => "constant",
        Class::Name(Kind::Enum | Kind::Struct | Kind::Type | Kind::Module) => "type",
        Class::Name(_) => "variable",
    }
}

fn to_problem(path: &Path, problem: ant_ide::Problem) -> Problem {
    let fixes = problem
        .fixes
        .into_iter()
        .map(|fix| Fix { title: fix.title, changes: fix.changes.into_iter().map(to_edit).collect() })
        .collect();
    Problem {
        location: to_location(ant_ide::Location { path: path.to_owned(), range: problem.range }),
        is_error: problem.severity == Severity::Error,
        message: problem.message,
        related: problem
            .related
            .into_iter()
            .map(|(location, label)| (to_location(location), label))
            .collect(),
        fixes,
        details: None,
    }
}

fn to_edit(change: ant_ide::Change) -> TextEdit {
    TextEdit { location: to_location(change.location), text: change.text }
}

fn to_location(location: ant_ide::Location) -> Location {
    Location { file: location.path.display().to_string(), range: to_range(location.range) }
}

fn to_range(range: ant_ide::Range) -> Range {
    Range { start: to_position(range.start), end: to_position(range.end) }
}

fn to_position(ant_ide::Position { line, column }: ant_ide::Position) -> Position {
    Position { line, column }
}
