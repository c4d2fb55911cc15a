//! Finds the functions or constants that depend on one another.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use crate::base::{EntityRef, PrimaryMap, filled};

/// The strongly connected components of a graph of dependencies.
pub struct Components<Id: EntityRef> {
    /// The members of each component. A component comes after those that it depends on.
    pub members: Vec<Vec<Id>>,
    component_of: PrimaryMap<Id, usize>,
}

impl<Id: EntityRef> Components<Id> {
    /// The nodes are the first `count` ids, and each dependency is a user and what it uses.
    pub fn new(count: usize, dependencies: &[(Id, Id)]) -> Self {
        let mut graph = DiGraph::<(), ()>::with_capacity(count, dependencies.len());
        let nodes: Vec<_> = (0..count).map(|_| graph.add_node(())).collect();
        for (user, used) in dependencies {
            graph.add_edge(nodes[user.index()], nodes[used.index()], ());
        }
        let mut members = Vec::new();
        let mut component_of = filled(count, 0);
        // Unlike petgraph's other algorithm, this one does not recurse, so a long chain of calls is safe.
        for mut component in kosaraju_scc(&graph) {
            component.sort();
            let component: Vec<_> = component.iter().map(|node| Id::new(node.index())).collect();
            for &member in &component {
                component_of[member] = members.len();
            }
            members.push(component);
        }
        Components { members, component_of }
    }

    /// Returns the index in `members` of the component that has `id`.
    pub fn of(&self, id: Id) -> usize {
        self.component_of[id]
    }

    /// Whether each of the two depends on the other, directly or not.
    pub fn are_together(&self, a: Id, b: Id) -> bool {
        self.of(a) == self.of(b)
    }
}
