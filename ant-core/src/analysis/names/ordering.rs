//! Sorts functions and constants in dependency order and finds their cycles, by strongly connected components.

use super::{Dependencies, Resolver};
use crate::analysis::components::Components;
use crate::base::{Code, Set};

impl Resolver<'_, '_, '_> {
    /// Sorts the functions so that callees come first, and marks the recursive functions and calls.
    pub(super) fn order_functions(&mut self) {
        let Dependencies { calls, become_calls, .. } = &self.dependencies;
        let mut all = Vec::new();
        // A `become` never returns to its caller.
        let mut returning = Vec::new();
        for &(caller, callee, name) in calls {
            all.push((caller, callee));
            if !become_calls.contains(&name) {
                returning.push((caller, callee));
            }
        }
        let by_any_call = Components::new(self.names.functions.len(), &all);
        let by_returning_call = Components::new(self.names.functions.len(), &returning);
        for &(caller, callee, name) in calls {
            if !by_any_call.in_same_component(caller, callee) {
                continue;
            }
            self.names.functions[callee].is_recursive = true;
            self.names.calls.entry(name).or_default().is_recursive =
                become_calls.contains(&name) || by_returning_call.in_same_component(caller, callee);
        }

        // The type of an override is checked against that of its original, so the original must come first.
        for (id, function) in self.names.functions.iter() {
            all.extend(function.original.map(|original| (id, original)));
        }
        self.names.function_order = Components::new(self.names.functions.len(), &all).members;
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
