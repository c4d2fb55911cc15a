//! Groups the things that depend on one another, by Kosaraju's algorithm.

use crate::base::sort::sort;
use crate::base::{Id, IdVec};

/// The things below `count` in groups, each group after those that it depends on, and the group of each thing.
pub fn groups<I: Id + Ord>(count: usize, dependencies: &[(I, I)]) -> (Vec<Vec<I>>, IdVec<I, usize>) {
    let (mut needs, mut needed_by) = (IdVec::filled(count, vec![]), IdVec::filled(count, vec![]));
    for &(user, used) in dependencies {
        needs[user].push(used);
        needed_by[used].push(user);
    }
    let mut seen = IdVec::filled(count, false);
    let order: Vec<_> = seen.ids().flat_map(|start| post_order(start, &needed_by, &mut seen)).collect();
    seen.values_mut().fill(false);
    let mut groups: Vec<_> =
        order.into_iter().rev().map(|start| post_order(start, &needs, &mut seen)).collect();
    groups.retain(|group| !group.is_empty());

    let mut group_of = IdVec::filled(count, 0);
    for (index, group) in groups.iter_mut().enumerate() {
        sort(group);
        group.iter().for_each(|&member| group_of[member] = index);
    }
    (groups, group_of)
}

/// The unseen things that `start` leads to, each after those that it leads to.
fn post_order<I: Id>(start: I, edges: &IdVec<I, Vec<I>>, seen: &mut IdVec<I, bool>) -> Vec<I> {
    let (mut order, mut stack) = (vec![], vec![]);
    if !std::mem::replace(&mut seen[start], true) {
        stack.push((start, edges[start].iter()));
    }
    while let Some((current, rest)) = stack.last_mut() {
        match rest.find(|&&next| !std::mem::replace(&mut seen[next], true)) {
            Some(&next) => stack.push((next, edges[next].iter())),
            None => {
                order.push(*current);
                stack.pop();
            }
        }
    }
    order
}
