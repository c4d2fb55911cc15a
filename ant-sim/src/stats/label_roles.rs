//! Chooses which labels of a table start a role.

use std::collections::{HashMap, HashSet};

use ant_core::StateId;

/// The most roles that are named after labels which differ only in their number, such as `guard1` and `guard2`.
const MAX_NUMBERED_ROLES: usize = 10;

/// The most roles of one table. The roles are counted after every round, so each makes a match slower.
const MAX_ROLES: usize = 500;

/// Returns the first state and the name of each stretch of a table that is one role, in order.
///
/// Many labels with one stem, such as `search_1` to `search_40`, share the role `search`. If most of the table's labels
/// have that stem, it is the counter of a compiler, and starts no role.
pub(super) fn role_starts(labels: &[(StateId, String)]) -> Vec<(StateId, &str)> {
    let mut counts = HashMap::<&str, usize>::new();
    for stem in labels.iter().filter_map(|(_, label)| stem(label)) {
        *counts.entry(stem).or_default() += 1;
    }
    let mut starts = Vec::new();
    for (state, label) in labels {
        match stem(label).map(|stem| (stem, counts[stem])).filter(|&(_, count)| count > MAX_NUMBERED_ROLES) {
            Some((stem, count)) if stem.is_empty() || 2 * count > labels.len() => {}
            Some((stem, _)) => starts.push((*state, stem)),
            None => starts.push((*state, label.as_str())),
        }
    }
    starts.dedup_by_key(|(state, _)| *state);

    let mut names = HashSet::new();
    for (_, name) in &mut starts {
        if names.len() < MAX_ROLES {
            names.insert(*name);
        } else if !names.contains(name) {
            *name = "(other labels)";
        }
    }
    starts
}

/// Returns a label without the number at its end, or `None` if it ends in no number.
fn stem(label: &str) -> Option<&str> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    label.ends_with(is_digit).then(|| label.trim_end_matches(|letter: char| !letter.is_alphabetic()))
}
