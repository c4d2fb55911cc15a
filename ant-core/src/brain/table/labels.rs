//! Chooses the labels of a table that is being written.

use std::borrow::Cow;

use crate::base::Set;
use crate::brain::{Brain, StateId};

/// The names that the course's simulator cannot take as labels. It keeps its labels in a JavaScript object, which has
/// these properties already.
pub const RESERVED_LABELS: [&str; 12] = [
    "constructor",
    "hasOwnProperty",
    "isPrototypeOf",
    "propertyIsEnumerable",
    "toLocaleString",
    "toString",
    "valueOf",
    "__defineGetter__",
    "__defineSetter__",
    "__lookupGetter__",
    "__lookupSetter__",
    "__proto__",
];

/// The name by which a `.brain` jumps to each state.
pub(super) struct JumpNames<'a> {
    brain: &'a Brain,
    taken: Set<&'a str>,
}

impl<'a> JumpNames<'a> {
    pub fn new(brain: &'a Brain) -> Self {
        JumpNames { brain, taken: brain.labels().iter().map(|(_, name)| name.as_str()).collect() }
    }

    /// Returns the state's first label that every simulator accepts in a jump, or else `s` and its number. If
    /// another state has that name as its label, `_` is added.
    pub fn of(&self, state: StateId) -> Cow<'a, str> {
        if let Some(own) = self.brain.labels_of(state).find(|name| is_portable(name)) {
            return own.into();
        }
        let mut name = format!("s{state}");
        while self.taken.contains(name.as_str()) {
            name.push('_');
        }
        name.into()
    }
}

/// Returns whether every simulator accepts `name` as the target of a jump.
fn is_portable(name: &str) -> bool {
    let is_plain = |letter: char| letter.is_alphanumeric() || (letter.is_ascii_graphic() && letter != ':');
    name.chars().all(is_plain) && !RESERVED_LABELS.contains(&name)
}

/// Returns whether a label is one that [`JumpNames`] makes up. Such a label only repeats a state's number, which
/// changes when states are merged, so it is not worth a comment.
pub(super) fn is_generated(name: &str) -> bool {
    name.strip_prefix('s').is_some_and(|rest| rest.trim_end_matches('_').parse::<StateId>().is_ok())
}
