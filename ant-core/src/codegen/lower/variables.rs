//! Allocates slots: one for each global, and one for each local in each inlined copy of its function.

use super::Lowering;
use super::bindings::Binding;
use crate::analysis::names::{self, Storage, VariableId};
use crate::analysis::values::Value;
use crate::base::Span;
use crate::codegen::cfg::{DISCARD, NodeId, Slot, SlotInfo, SlotName, SlotNameId};
use crate::syntax::ast::Name;

impl Lowering<'_> {
    /// Allocates the slots of the globals. The first three must be `HEADING`, `CARRYING` and `DISCARD`, in that
    /// order.
    pub(super) fn declare_globals(&mut self) {
        for built_in in [names::HEADING, names::CARRYING] {
            self.global(built_in);
        }
        let discard = self.temporary();
        debug_assert_eq!(discard, DISCARD);
        for (id, variable) in self.analysis.names.variables.iter() {
            if matches!(variable.storage, Storage::Def | Storage::TopLevel) {
                let slot = self.global(id);
                self.cfg.globals.push(slot);
            }
        }
    }

    fn global(&mut self, id: VariableId) -> Slot {
        let slot = self.slot(Some(SlotNameId::of(id)), None);
        self.bind(id, Binding::Slot(slot));
        slot
    }

    pub(super) fn slot(&mut self, name: Option<SlotNameId>, scope_end: Option<NodeId>) -> Slot {
        self.budget.keep(size_of::<(SlotInfo, Option<NodeId>, Value, usize)>());
        self.bindings.scope_ends.push(scope_end);
        self.cfg.slots.push(SlotInfo { name, frame: self.context.frame })
    }

    pub(super) fn temporary(&mut self) -> Slot {
        self.slot(None, None)
    }

    /// Allocates a loop counter or a timer. The program does not name it, but it costs states, so it gets a name
    /// for messages.
    pub(super) fn counter(&mut self, name: SlotName) -> Slot {
        self.budget.keep(size_of::<SlotName>() + name.name.len());
        let name = self.cfg.slot_names.push(name);
        self.slot(Some(name), None)
    }

    pub(super) fn bind(&mut self, variable: VariableId, binding: Binding) {
        self.bindings.latest[variable] = (self.jobs.current_id(), binding);
    }

    /// Returns what a variable stands for in the current job. A local gets its slot at its last use, which is
    /// lowered first.
    pub(super) fn binding(&mut self, variable: VariableId) -> Binding {
        let is_stale = self.bindings.latest[variable].0 != self.jobs.current_id();
        if is_stale && !self.analysis.names.variables[variable].storage.is_global() {
            let slot = self.slot(Some(SlotNameId::of(variable)), Some(self.jobs.current().exit));
            self.bind(variable, Binding::Slot(slot));
        }
        self.bindings.latest[variable].1
    }

    pub(super) fn variable(&self, name: &Name) -> VariableId {
        self.analysis.names.variable(name).expect("a command with an unknown name is not lowered")
    }

    pub(super) fn slot_of(&mut self, name: &Name) -> Slot {
        let variable = self.variable(name);
        if self.analysis.names.variables[variable].storage == Storage::BuiltIn {
            self.note_read_of_built_in(variable, name.span);
        }
        match self.binding(variable) {
            Binding::Slot(slot) => slot,
            Binding::Closure(_) => unreachable!("an argument in brackets is never read bare"),
        }
    }

    /// Records the first place where the user's code reads `heading` or `carrying`. They have no declaration, so
    /// messages point there instead.
    fn note_read_of_built_in(&mut self, variable: VariableId, span: Span) {
        let read = self.cfg.span_in_user_code(self.analysis, span, self.context.frame);
        let known = &mut self.cfg.slot_names[SlotNameId::of(variable)].span;
        *known = if *known == Span::default() { read } else { read.min(*known) };
    }
}
