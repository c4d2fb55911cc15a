//! Classifies a file from its own text alone.

use std::path::PathBuf;

use crate::base::Source;
use crate::brain::table;
use crate::syntax::ast::{Command, CommandKind, UseRoot};
use crate::syntax::parse;

/// The kind of a file and the files that it uses, which is enough to distinguish a main program from its modules.
/// Making an outline reads no other file, and compiles nothing.
///
/// ```
/// use ant_core::{FileKind, Outline, Source};
///
/// let outline = Outline::of(&Source::new("steps.ant", r#"use "map.ant"; fun step() { walk_by_the_map() }"#));
/// assert_eq!((outline.kind, outline.uses), (FileKind::Module, vec!["map.ant".into()]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outline {
    /// Whether the file is a program, a module or a table.
    pub kind: FileKind,
    /// The paths of the files that this file uses directly, as a loader would be asked for them.
    pub uses: Vec<PathBuf>,
    /// Whether the file is a program with a syntax error, or is in another language.
    #[cfg_attr(feature = "serde", serde(default))]
    pub has_syntax_errors: bool,
}

/// The kinds of file that a brain is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum FileKind {
    /// A file with commands of its own, or with a syntax error that may hide some.
    Program,
    /// A file that only declares things and uses other files.
    Module,
    /// A numbered table or a `.brain`.
    Table,
}

impl Outline {
    /// Returns the outline of a program, a module or a table.
    pub fn of(source: &Source) -> Outline {
        if table::detect(source).is_some() {
            return Outline { kind: FileKind::Table, uses: Vec::new(), has_syntax_errors: false };
        }
        let (file, errors) = parse(source);
        let used_file = |command: &Command| {
            let CommandKind::Use(tree) = &command.kind else { return None };
            let UseRoot::File(name, _) = &tree.root else { return None };
            Some(source.path_of_use(name))
        };
        let only_declares =
            errors.is_empty() && file.block.commands.iter().all(|command| is_declaration(&command.kind));
        let kind = if only_declares { FileKind::Module } else { FileKind::Program };
        let uses = file.block.commands.iter().filter_map(used_file).collect();
        Outline { kind, uses, has_syntax_errors: !errors.is_empty() }
    }
}

fn is_declaration(command: &CommandKind) -> bool {
    use CommandKind::{Assert, Comment, Declare, Def, Let, Test, Use};
    matches!(command, Assert(..) | Comment(..) | Declare(..) | Def(..) | Let(..) | Test(..) | Use(..))
}
