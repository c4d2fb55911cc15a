//! A teacher's choice of the file that plays in each hand-in.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use glob::{MatchOptions, Pattern};

/// A pattern for the file that plays in each hand-in, such as `*.brain` or `out/final.brain`.
///
/// As in `.gitignore`, a pattern with no `/` matches a file's name at any depth, and any other pattern matches its
/// path from the top of the hand-in. Letter case is ignored, since teams name their files on every kind of system.
///
/// ```
/// use ant_sim::hand_ins::Pick;
///
/// assert!("*.brain".parse::<Pick>()?.matches("out/Final.BRAIN".as_ref()));
/// assert!(!"./*.brain".parse::<Pick>()?.matches("tests/turn.brain".as_ref()));
/// # Ok::<(), ant_sim::hand_ins::InvalidPick>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pick {
    text: String,
    /// The pattern for the whole path from the top of the hand-in.
    pattern: Pattern,
}

/// The error that a text is not a pattern for a file.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct InvalidPick(&'static str);

impl FromStr for Pick {
    type Err = InvalidPick;

    fn from_str(text: &str) -> Result<Self, InvalidPick> {
        let path = text.replace('\\', "/");
        if path.is_empty() || path.ends_with('/') {
            return Err(InvalidPick("the pattern must end with the name of a file, such as *.brain"));
        }
        let whole_path = if path.contains('/') {
            path.trim_start_matches("./").trim_start_matches('/').to_owned()
        } else {
            format!("**/{path}")
        };
        let pattern = Pattern::new(&whole_path).map_err(|error| InvalidPick(error.msg))?;
        Ok(Pick { text: text.to_owned(), pattern })
    }
}

impl Pick {
    /// Returns whether the pattern matches a file, whose `path` starts at the top of its hand-in.
    pub fn matches(&self, path: &Path) -> bool {
        let options =
            MatchOptions { case_sensitive: false, require_literal_separator: true, ..MatchOptions::new() };
        // A name that is not UTF-8 must still match `*`.
        self.pattern.matches_with(&path.to_string_lossy(), options)
    }
}

impl fmt::Display for Pick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
