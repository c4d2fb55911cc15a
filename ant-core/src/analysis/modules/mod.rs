//! The files of a program, and which of them make up each module.
//!
//! A module is a file with every file that it takes in by a plain `use "..."`, and goes by the id of that first
//! file. The program itself is module 0.

pub mod library;
mod load;
mod missing;
pub mod namespaces;

use std::sync::Arc;

pub use load::load;

use crate::base::{FileId, Fix, Map, Set, Sources, Span};
use crate::syntax::ast::{Command, CommandKind, File, MacroSettings};
use crate::syntax::parser::ParseSession;
use crate::syntax::token::CommentKind;

#[derive(Debug)]
pub struct Program {
    pub sources: Sources,
    /// One for each of the sources.
    units: Vec<Unit>,
    /// Where the imports of each `use` lead, by its span.
    links: Map<Span, Vec<Link>>,
    /// The files, each after those that it uses.
    pub order: Vec<FileId>,
    /// The text of [`Options::entry`](crate::Options::entry).
    pub entry: Option<FileId>,
    /// The text of [`Source::settings`](crate::Source::settings).
    pub settings: Option<FileId>,
    pub parsed: ParseSession,
}

#[derive(Debug)]
pub struct Unit {
    pub syntax: Arc<File>,
    /// The module that it is part of.
    pub module: FileId,
    /// The name by which it was first used.
    pub name: String,
    pub is_standard: bool,
    pub uses: Vec<(FileId, Bond)>,
}

/// What a `use` does with the names of its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bond {
    /// They are the user's own: `use "steps.ant"`.
    Part,
    /// They are all brought in: `use std::walk`.
    Glob,
    /// They need a path, or are chosen one by one.
    Named,
}

#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub file: FileId,
    /// Whether this `use` is the one that loads the file, and so runs its commands.
    pub is_first: bool,
    /// How many names of its path name the module. Any other is a name in that.
    pub depth: usize,
}

impl Program {
    pub fn unit(&self, file: FileId) -> &Unit {
        &self.units[file as usize]
    }

    /// Those of `include_ant!`, or those at the start of `ant!`.
    pub fn given_settings(&self) -> Option<&MacroSettings> {
        self.unit(self.settings.unwrap_or(0)).syntax.settings.as_ref()
    }

    /// Where each import of a `use` leads, up to the first that failed. Any other command has none.
    pub fn links(&self, command: &Command) -> &[Link] {
        match command.kind {
            CommandKind::Use(_) => self.links.get(&command.span).map_or(&[], Vec::as_slice),
            _ => &[],
        }
    }

    /// The files whose commands run in the place of this one.
    pub fn loaded_by(&self, command: &Command) -> impl DoubleEndedIterator<Item = &File> + use<'_> {
        let first_uses = self.links(command).iter().filter(|link| link.is_first);
        first_uses.map(|link| &*self.unit(link.file).syntax)
    }

    /// The first file, and the entry if there is one.
    pub fn roots(&self) -> impl Iterator<Item = &File> {
        [0].into_iter().chain(self.entry).map(|file| &*self.unit(file).syntax)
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

    /// A file, and all that it uses, directly or not.
    pub fn reach(&self, file: FileId) -> Set<FileId> {
        let (mut reached, mut pending) = (Set::default(), vec![file]);
        while let Some(file) = pending.pop() {
            if reached.insert(file) {
                pending.extend(self.unit(file).uses.iter().map(|&(used, _)| used));
            }
        }
        reached
    }

    pub fn is_standard(&self, span: Span) -> bool {
        self.unit(span.file).is_standard
    }

    /// The edit that adds `use module;` to a file, before its first command and that command's documentation.
    pub fn add_use(&self, file: FileId, module: &str) -> Fix {
        let syntax = &self.unit(file).syntax;
        let docs = syntax
            .comments
            .first()
            .filter(|comment| comment.kind == CommentKind::Doc)
            .map(|comment| comment.span);
        let first = docs.map_or(syntax.block.span, |docs| docs.min(syntax.block.span)).before();
        let before = self.sources.text(Span { start: self.sources[file].line_start(first.start), ..first });
        let gap = if before.trim().is_empty() { format!("\n{before}") } else { " ".to_owned() };
        Fix::new(format!("add `use {module};`"), first, format!("use {module};{gap}"))
    }
}
