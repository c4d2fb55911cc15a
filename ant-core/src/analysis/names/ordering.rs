//! Sorts functions and constants in dependency order and finds their cycles, by strongly connected components.

use super::{FunctionId, Resolver, Symbol};
use crate::analysis::components::Components;
use crate::base::{Code, EntityRef, Set};
use crate::syntax::ast::{ExprKind, NameId};

/// An edge of the call graph.
struct CallEdge {
    caller: FunctionId,
    callee: FunctionId,
    /// The callee's name, if the call is direct.
    name: Option<NameId>,
    is_become: bool,
}

impl Resolver<'_, '_, '_> {
    /// Sorts the functions so that each comes after those whose types it needs: the functions that it names, and the
    /// function that it overrides.
    pub(super) fn order_functions(&mut self) {
        let mut needs = Vec::new();
        for edge in self.call_graph().0.iter().filter(|edge| edge.name.is_some()) {
            needs.push((edge.caller, edge.callee));
        }
        for &(user, name) in &self.dependencies.function_values {
            if let (Some(user), Symbol::Function(used)) = (user, self.names.symbol(name)) {
                needs.push((user, used));
            }
        }
        for (id, function) in self.names.functions.iter() {
            if let Some(original) = function.original {
                needs.push((id, original));
            }
        }
        self.names.function_order = Components::new(self.names.functions.len(), &needs).members;
    }

    /// Marks the recursive functions and calls.
    pub(super) fn find_recursion(&mut self) {
        let (edges, nodes) = self.call_graph();
        let ends = |edge: &CallEdge| (edge.caller, edge.callee);
        let all: Vec<_> = edges.iter().map(ends).collect();
        // A `become` never returns to its caller.
        let returning: Vec<_> = edges.iter().filter(|edge| !edge.is_become).map(ends).collect();
        let by_any_call = Components::new(nodes, &all);
        let by_returning_call = Components::new(nodes, &returning);
        for CallEdge { caller, callee, name, is_become } in edges {
            if !by_any_call.in_same_component(caller, callee) {
                continue;
            }
            if let Some(function) = self.names.functions.get_mut(callee) {
                function.is_recursive = true;
            }
            if let Some(name) = name {
                self.names.calls.entry(name).or_default().is_recursive =
                    is_become || by_returning_call.in_same_component(caller, callee);
            }
        }
    }

    /// Returns the edges of the call graph, and its number of nodes.
    ///
    /// An indirect call may run any function value that takes as many arguments. So after the functions, the graph has
    /// a node for each number of arguments, which such calls lead to and which leads to those functions.
    fn call_graph(&self) -> (Vec<CallEdge>, usize) {
        let functions = &self.names.functions;
        let mut arities = Set::default();
        let mut node_for = |arity: usize| FunctionId::new(functions.len() + arities.insert_full(arity).0);
        let mut edges = Vec::new();
        for &(caller, expr) in &self.dependencies.calls {
            let (callee, name) = if let ExprKind::Call(call) = &expr.kind
                && let Some(callee) = self.names.function(call)
            {
                (callee, Some(call.callee.name.id))
            } else {
                (node_for(expr.arguments().unwrap_or_default().len()), None)
            };
            edges.push(CallEdge {
                caller,
                callee,
                name,
                is_become: self.dependencies.become_calls.contains(&expr.id),
            });
        }
        for &callee in self.names.function_values.keys() {
            let caller = node_for(functions[callee].arguments.len());
            edges.push(CallEdge { caller, callee, name: None, is_become: false });
        }
        (edges, functions.len() + arities.len())
    }

    /// Sorts the constants in dependency order, and reports one error for each cycle among them.
    pub(super) fn order_constants(&mut self) {
        let components = Components::new(self.names.constants.len(), &self.dependencies.constants);
        let mut reported = Set::default();
        for &(id, used) in &self.dependencies.constants {
            if !components.in_same_component(id, used) {
                continue;
            }
            let constant = &mut self.names.constants[id];
            constant.has_value = false;
            if reported.insert(components.of(id)) {
                let name = &constant.syntax.name;
                self.log.error(Code::Cycle, name.span, format!("`{}` is defined by itself", name.text));
            }
        }
        self.names.constant_order = components.members.concat();
    }
}
