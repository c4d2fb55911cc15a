//! Gives each variable a slot, in each expansion of its function.

use super::Lowering;
use super::closures::ClosureId;
use crate::analysis::names::{self, Storage, VariableId};
use crate::analysis::values::Value;
use crate::base::{PrimaryMap, Span, filled};
use crate::codegen::cfg::{DISCARD, JobId, Label, LabelId, NodeId, Slot, SlotInfo};
use crate::syntax::ast::Name;

/// What a local name stands for in one expansion.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Binding {
    Slot(Slot),
    Closure(ClosureId),
}

pub struct Bindings {
    /// For each variable, the job that last bound it, and to what.
    latest: PrimaryMap<VariableId, (Option<JobId>, Binding)>,
    /// For each slot, the node past which it is out of scope. A global has none.
    pub scope_ends: PrimaryMap<Slot, Option<NodeId>>,
}

impl Bindings {
    pub fn new(variables: usize) -> Self {
        Bindings { latest: filled(variables, (None, Binding::Slot(DISCARD))), scope_ends: PrimaryMap::new() }
    }
}

impl Lowering<'_> {
    pub(super) fn declare_globals(&mut self) {
        for built_in in [names::HEADING, names::CARRYING] {
            self.global(built_in);
        }
        self.temporary();
        for (id, variable) in self.analysis.names.variables.iter() {
            if matches!(variable.storage, Storage::Def | Storage::TopLevel) {
                let slot = self.global(id);
                self.cfg.globals.push(slot);
            }
        }
    }

    fn global(&mut self, id: VariableId) -> Slot {
        let slot = self.slot(Some(LabelId::of(id)), None);
        self.bind(id, Binding::Slot(slot));
        slot
    }

    pub(super) fn slot(&mut self, label: Option<LabelId>, scope_end: Option<NodeId>) -> Slot {
        self.budget.keep(size_of::<(SlotInfo, Option<NodeId>, Value, usize)>());
        self.bindings.scope_ends.push(scope_end);
        self.cfg.slots.push(SlotInfo { label, frame: self.context.frame })
    }

    pub(super) fn temporary(&mut self) -> Slot {
        self.slot(None, None)
    }

    /// A slot that the program does not name, but that costs states, so the user should hear of it.
    pub(super) fn counter(&mut self, label: Label) -> Slot {
        self.budget.keep(size_of::<Label>() + label.name.len());
        let label = self.cfg.labels.push(label);
        self.slot(Some(label), None)
    }

    pub(super) fn bind(&mut self, variable: VariableId, binding: Binding) {
        self.bindings.latest[variable] = (self.jobs.current_id(), binding);
    }

    /// What a variable stands for here. A local gets its slot at its last use, which is lowered first.
    pub(super) fn binding(&mut self, variable: VariableId) -> Binding {
        let is_stale = self.bindings.latest[variable].0 != self.jobs.current_id();
        if is_stale && !self.analysis.names.variables[variable].storage.is_global() {
            let slot = self.slot(Some(LabelId::of(variable)), Some(self.jobs.current().exit));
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

    /// `heading` is declared nowhere, so a message about it points at the first place where the user reads it.
    fn note_read_of_built_in(&mut self, variable: VariableId, span: Span) {
        let read = self.cfg.users_span(self.analysis, span, self.context.frame);
        let known = &mut self.cfg.labels[LabelId::of(variable)].span;
        *known = if *known == Span::default() { read } else { read.min(*known) };
    }
}
