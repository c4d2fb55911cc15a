//! Classifies a file from its own text alone.

use std::path::PathBuf;

use crate::base::Source;
use crate::base::loader::confined::is_network_path;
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
    /// The paths of the files that this file uses directly, as a loader would be asked for them. A file on a server is
    /// left out.
    pub uses: Vec<PathBuf>,
    /// Whether the file is a program with a syntax error, or is in another language.
    #[cfg_attr(feature = "serde", serde(default))]
    pub has_syntax_errors: bool,
    /// Whether the file has a `test` block.
    #[cfg_attr(feature = "serde", serde(default))]
    pub has_tests: bool,
    /// Whether the file has no commands, and includes a program in order to override its functions.
    #[cfg_attr(feature = "serde", serde(default))]
    pub is_variant: bool,
    /// Whether the file has no commands, and includes a program only in order to test it. That program is still a
    /// whole program, and not a part of a larger one.
    #[cfg_attr(feature = "serde", serde(default))]
    pub is_test_file: bool,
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
            return Outline {
                kind: FileKind::Table,
                uses: Vec::new(),
                has_syntax_errors: false,
                has_tests: false,
                is_variant: false,
                is_test_file: false,
            };
        }
        let (file, errors) = parse(source);
        let used_file = |command: &Command| {
            let CommandKind::Use(tree) = &command.kind else { return None };
            let UseRoot::File(name, _) = &tree.root else { return None };
            // Callers resolve these paths, also for a program that is not trusted.
            (!is_network_path(name)).then(|| source.path_of_use(name))
        };
        let only_declares =
            errors.is_empty() && file.block.commands.iter().all(|command| is_declaration(&command.kind));
        let kind = if only_declares { FileKind::Module } else { FileKind::Program };
        let uses = file.block.commands.iter().filter_map(used_file).collect();
        let mut has_tests = false;
        file.block.walk(&mut |command| has_tests |= matches!(command.kind, CommandKind::Test(_)));
        let extends_a_program = only_declares && file.block.commands.iter().any(is_include);
        let is_variant = extends_a_program && file.block.commands.iter().any(is_override);
        let is_test_file = extends_a_program && !is_variant && !file.test_code.is_empty();
        Outline { kind, uses, has_syntax_errors: !errors.is_empty(), has_tests, is_variant, is_test_file }
    }
}

fn is_include(command: &Command) -> bool {
    matches!(&command.kind, CommandKind::Use(tree) if tree.is_include())
}

fn is_override(command: &Command) -> bool {
    command.function().is_some_and(|function| function.overrides.is_some())
}

fn is_declaration(command: &CommandKind) -> bool {
    use CommandKind::{Assert, Comment, Declare, Def, Let, Test, Use};
    matches!(command, Assert(..) | Comment(..) | Declare(..) | Def(..) | Let(..) | Test(..) | Use(..))
}
