//! Finds the functions or constants that depend on one another, by Kosaraju's algorithm.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use crate::base::{EntityRef, PrimaryMap, filled};

/// The strongly connected components of a graph of dependencies.
pub struct Components<Id: EntityRef> {
    /// The members of each component. A component comes after the components that it depends on.
    pub members: Vec<Vec<Id>>,
    component_of: PrimaryMap<Id, usize>,
}

impl<Id: EntityRef> Components<Id> {
    /// Finds the components of the graph whose nodes are the first `count` ids. In each pair of `dependencies`, the
    /// first id depends on the second.
    pub fn new(count: usize, dependencies: &[(Id, Id)]) -> Self {
        let mut graph = DiGraph::<(), ()>::with_capacity(count, dependencies.len());
        let nodes: Vec<_> = (0..count).map(|_| graph.add_node(())).collect();
        for (dependent, dependency) in dependencies {
            graph.add_edge(nodes[dependent.index()], nodes[dependency.index()], ());
        }
        let mut members = Vec::new();
        let mut component_of = filled(count, 0);
        // Unlike `tarjan_scc`, `kosaraju_scc` does not recurse, so a long chain of calls cannot overflow the stack.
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

    /// Returns whether `a` and `b` are in the same component.
    pub fn in_same_component(&self, a: Id, b: Id) -> bool {
        self.of(a) == self.of(b)
    }
}
