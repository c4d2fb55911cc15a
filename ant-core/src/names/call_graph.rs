//! Groups the functions that call one another, by Kosaraju's algorithm.

use super::{CallEdge, FunctionId, Names};

/// Fills in [`Names::groups`], and marks the recursive functions and calls.
pub(super) fn find_recursion(names: &mut Names, calls: &[CallEdge]) {
    let count = names.functions.len();
    let edges = || calls.iter().filter_map(|call| Some((call.caller?, call.callee, call.name_id)));
    let (mut callees, mut callers) = (vec![vec![]; count], vec![vec![]; count]);
    for (caller, callee, _) in edges() {
        callees[caller].push(callee);
        callers[callee].push(caller);
    }
    let mut seen = vec![false; count];
    let order: Vec<_> = (0..count).flat_map(|start| post_order(start, &callers, &mut seen)).collect();
    seen.fill(false);
    let groups = order.into_iter().rev().map(|start| post_order(start, &callees, &mut seen));
    names.groups = groups.filter(|group| !group.is_empty()).collect();

    let mut group_of = vec![0; count];
    for (index, group) in names.groups.iter_mut().enumerate() {
        group.sort_unstable();
        group.iter().for_each(|&function| group_of[function] = index);
    }
    for (_, callee, name_id) in edges().filter(|&(caller, callee, _)| group_of[caller] == group_of[callee]) {
        names.functions[callee].recursive = true;
        names.calls.entry(name_id).or_default().recursive = true;
    }
}

/// The unseen functions that `start` leads to, each after those that it leads to.
fn post_order(start: FunctionId, edges: &[Vec<FunctionId>], seen: &mut [bool]) -> Vec<FunctionId> {
    let (mut order, mut stack) = (vec![], vec![]);
    if !std::mem::replace(&mut seen[start], true) {
        stack.push((start, edges[start].iter()));
    }
    while let Some((function, rest)) = stack.last_mut() {
        match rest.find(|&&next| !std::mem::replace(&mut seen[next], true)) {
            Some(&next) => stack.push((next, edges[next].iter())),
            None => {
                order.push(*function);
                stack.pop();
            }
        }
    }
    order
}
