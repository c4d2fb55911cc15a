//! Module loading: takes the root source, and returns a [`ParsedProgram`] that holds the tree of every file that it
//! uses.
//!
//! A module is a file together with every file that it includes by a plain `use "..."`. The id of a module is the
//! id of its first file. The root file is file 0, so the program itself is module 0.

pub(super) mod library;
mod load;
mod missing;
pub(super) mod namespaces;
mod spelling;

use std::sync::Arc;

pub(super) use load::load;

use crate::base::{FileId, Fix, Map, Set, Sources, Span};
use crate::syntax::ast::{Command, CommandKind, File, MacroSettings};
use crate::syntax::parser::ParseSession;
use crate::syntax::token::CommentKind;

/// The parsed files of a program, and the imports between them.
#[derive(Debug)]
pub struct ParsedProgram {
    pub sources: Sources,
    /// The parsed form of each source, indexed by file id.
    files: Vec<ParsedFile>,
    /// The resolved imports of each `use`, keyed by the span of the command.
    resolved_imports: Map<Span, Vec<ResolvedImport>>,
    /// The files in dependency order: each comes after the files that it uses.
    pub(super) order: Vec<FileId>,
    /// The file that holds the text of [`Options::entry`](crate::Options::entry), if there is one.
    pub entry: Option<FileId>,
    /// The file that holds the text of [`Source::settings`](crate::Source::settings), if there is one.
    pub(super) settings: Option<FileId>,
    /// What the parser accumulated over all the files, such as the counts of ids.
    pub(super) parsed: ParseSession,
}

/// One file of a program, with its tree and its imports.
#[derive(Debug)]
pub struct ParsedFile {
    pub syntax: Arc<File>,
    /// The module that the file is part of.
    pub module: FileId,
    /// The name under which the file was first imported.
    pub name: String,
    /// Whether the file is part of the standard library.
    pub is_standard: bool,
    /// Whether the file, or a file that it includes, marks anything `pub`. If not, it exports all its declarations.
    pub(super) has_pub: bool,
    pub(super) uses: Vec<UsedFile>,
}

/// A file that a `use` leads to.
#[derive(Clone, Copy, Debug)]
pub(super) struct UsedFile {
    pub file: FileId,
    pub kind: ImportKind,
    /// Whether the command is a `pub use`, which exports what it imports.
    pub is_public: bool,
}

/// How a `use` makes the names of the imported file visible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ImportKind {
    /// The file becomes part of the importing module: `use "steps.ant"`.
    Include,
    /// All the names of the module are imported: `use std::walk`.
    Glob,
    /// The names need a path, or are imported one by one: `use "nav.ant" as nav`.
    Named,
}

/// The file that one import of a `use` refers to.
#[derive(Clone, Copy, Debug)]
pub(super) struct ResolvedImport {
    pub file: FileId,
    /// Whether this `use` is the one that loads the file, and so runs its commands.
    pub is_first: bool,
    /// How many segments of the import's path name the module. The remaining segments name an item in it.
    pub depth: usize,
}

impl ParsedProgram {
    pub fn file(&self, file: FileId) -> &ParsedFile {
        &self.files[file as usize]
    }

    /// Returns the settings of `include_ant!`, or the settings at the start of `ant!`.
    pub(super) fn macro_settings(&self) -> Option<&MacroSettings> {
        self.file(self.settings.unwrap_or(0)).syntax.settings.as_ref()
    }

    /// Returns the resolved imports of a `use`, up to the first that failed. The first test of a file imports
    /// `std::testing`, and any other command has none.
    pub(super) fn resolved_imports(&self, command: &Command) -> &[ResolvedImport] {
        match command.kind {
            CommandKind::Use(_) | CommandKind::Test(_) | CommandKind::Declare(_) => {
                self.resolved_imports.get(&command.span).map_or(&[], Vec::as_slice)
            }
            _ => &[],
        }
    }

    /// Returns the files that `command` is the first to use. Their commands run in its place.
    pub fn loaded_by(&self, command: &Command) -> impl DoubleEndedIterator<Item = &File> + use<'_> {
        let first_uses = self.resolved_imports(command).iter().filter(|resolved| resolved.is_first);
        first_uses.map(|resolved| &*self.file(resolved.file).syntax)
    }

    /// Returns the root file, and then the entry command's file if there is one.
    pub(super) fn roots(&self) -> impl Iterator<Item = &File> {
        [0].into_iter().chain(self.entry).map(|file| &*self.file(file).syntax)
    }

    /// Visits every command, with those of each file at its first `use`.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Command)) {
        self.roots().for_each(|file| self.walk_file(file, visit));
    }

    fn walk_file<'a>(&'a self, file: &'a File, visit: &mut dyn FnMut(&'a Command)) {
        file.block.walk(&mut |command| {
            visit(command);
            self.loaded_by(command).for_each(|used| self.walk_file(used, visit));
        });
    }

    /// Returns `file` and every file that it uses, directly or not.
    pub(super) fn reachable_files(&self, file: FileId) -> Set<FileId> {
        let mut reached = Set::default();
        let mut pending = vec![file];
        while let Some(file) = pending.pop() {
            if reached.insert(file) {
                pending.extend(self.file(file).uses.iter().map(|used| used.file));
            }
        }
        reached
    }

    /// Returns whether `span` is in the standard library.
    pub fn is_standard(&self, span: Span) -> bool {
        self.file(span.file).is_standard
    }

    /// Returns the fix that adds `use module;` to a file, before its first command and that command's
    /// documentation.
    pub(super) fn add_use(&self, file: FileId, module: &str) -> Fix {
        let syntax = &self.file(file).syntax;
        let mut first = syntax.block.span;
        if let Some(comment) = syntax.comments.first()
            && comment.kind == CommentKind::Doc
        {
            first = first.min(comment.span);
        }
        let first = first.before();
        let before = self.sources.text(Span { start: self.sources[file].line_start(first.start), ..first });
        let gap = if before.trim().is_empty() { format!("\n{before}") } else { " ".to_owned() };
        Fix::new(format!("add `use {module};`"), first, format!("use {module};{gap}"))
    }
}
