//! Which entrants can be ranked beside each other.

use std::collections::{BTreeSet, HashMap};

/// Returns each entrant's group. Groups are numbered from 1, in the order of their first members. Each
/// entrant is given with the set of those that it met.
///
/// Two entrants are in one group if they met the same others. They need not have met each other.
pub(super) fn number(entrants: impl Iterator<Item = (u32, BTreeSet<u32>)>) -> Vec<usize> {
    // Members that did not meet each other have equal sets. Members that did have equal sets once each is added to
    // its own. A set of one kind never equals a set of the other, since every meeting is in the sets of both sides.
    let mut group_of_set = HashMap::new();
    let mut count = 0;
    let mut groups = Vec::new();
    for (entrant, met) in entrants {
        let mut with_itself = met.clone();
        with_itself.insert(entrant);
        let known = group_of_set.get(&met).or(group_of_set.get(&with_itself)).copied();
        let group = known.unwrap_or(count + 1);
        if known.is_none() {
            count = group;
            group_of_set.insert(met, group);
            group_of_set.insert(with_itself, group);
        }
        groups.push(group);
    }
    groups
}
