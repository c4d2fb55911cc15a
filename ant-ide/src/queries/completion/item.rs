//! One entry of the completion menu.

use ant_core::analysis::Kind;

use crate::position::Change;

/// One word that can be typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completion {
    /// The word, for the menu and for filtering.
    pub label: String,
    /// The kind of word.
    pub kind: CompletionKind,
    /// The text to insert: the word, with any `!`, brackets or module path that it needs.
    pub text: String,
    /// If a call's parentheses should follow, how many arguments go between them.
    pub arguments: Option<usize>,
    /// The declaration of a name, or the syntax of a keyword.
    pub detail: Option<String>,
    /// The documentation, as plain text.
    pub documentation: Option<String>,
    /// The module or the quoted file that declares the name, if the program does not `use` it yet.
    pub origin: Option<String>,
    /// The change that adds that `use`. If the `use` belongs at the cursor, it is part of `text` instead.
    pub import: Option<Change>,
}

/// The kinds of [`Completion`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    /// A keyword.
    Keyword,
    /// A file or a folder.
    File,
    /// Something that is declared.
    Name(Kind),
}

impl Completion {
    pub(super) fn word(word: &str, kind: CompletionKind) -> Self {
        Completion {
            label: word.to_owned(),
            kind,
            text: word.to_owned(),
            arguments: None,
            detail: None,
            documentation: None,
            origin: None,
            import: None,
        }
    }
}
