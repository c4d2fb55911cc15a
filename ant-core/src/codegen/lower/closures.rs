//! Arguments in brackets: an expression of the caller's, with what the caller's locals stand for.

use super::jobs::Task;
use super::variables::Binding;
use super::{Lowering, STEP_COST};
use crate::analysis::names::VariableId;
use crate::base::{Map, PrimaryMap, Span, ids};
use crate::codegen::cfg::{NodeId, Slot};
use crate::syntax::ast::{Expr, ExprId, ExprKind, Name};

ids! {
    ClosureId;
}

type Captures = Vec<(VariableId, Binding)>;

pub(super) struct Closure<'a> {
    pub expr: &'a Expr,
    pub captures: Captures,
    /// How many closures are wrapped in it, one inside another.
    pub depth: usize,
    traits: Traits,
}

/// What an expression holds, once its arguments are substituted.
#[derive(Clone, Copy, Default)]
pub(super) struct Traits {
    pub has_test: bool,
    /// A variable, or a call of a function.
    pub has_memory: bool,
}

/// Equal closures get the same id, so that calls can be compared.
#[derive(Default)]
pub(super) struct Closures<'a> {
    all: PrimaryMap<ClosureId, Closure<'a>>,
    ids: Map<(ExprId, Captures), ClosureId>,
    size: usize,
}

impl<'a> Closures<'a> {
    pub fn get(&self, id: ClosureId) -> &Closure<'a> {
        &self.all[id]
    }

    /// The work that closures have taken, which counts towards the size of the graph.
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn intern(&mut self, expr: &'a Expr, captures: Captures, traits: Traits) -> ClosureId {
        self.size += 1 + captures.len() / 4;
        *self.ids.entry((expr.id, captures.clone())).or_insert_with(|| {
            let wrapped = captures
                .iter()
                .filter_map(|(_, binding)| if let Binding::Closure(id) = binding { Some(*id) } else { None });
            let depth = wrapped.map(|id| self.all[id].depth + 1).max().unwrap_or(0);
            self.all.push(Closure { expr, captures, depth, traits })
        })
    }

    /// The same closure over other slots. `done` saves doing a closure that two others wrap twice.
    pub fn rename(
        &mut self,
        id: ClosureId,
        slot: &mut dyn FnMut(Slot) -> Slot,
        done: &mut Map<ClosureId, ClosureId>,
    ) -> ClosureId {
        if let Some(&renamed) = done.get(&id) {
            return renamed;
        }
        let Closure { expr, traits, .. } = self.all[id];
        let mut captures = self.all[id].captures.clone();
        for (_, binding) in &mut captures {
            *binding = match *binding {
                Binding::Slot(old) => Binding::Slot(slot(old)),
                Binding::Closure(inner) => Binding::Closure(self.rename(inner, slot, done)),
            };
        }
        let renamed = self.intern(expr, captures, traits);
        done.insert(id, renamed);
        renamed
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn closure_of(&mut self, argument: &Name) -> ClosureId {
        match self.binding(self.variable(argument)) {
            Binding::Closure(id) => id,
            Binding::Slot(_) => unreachable!("only an argument in brackets is read in brackets"),
        }
    }

    /// The closure of an argument that mentions the locals `captured`. A plain `[a]` is passed on as it is.
    pub(super) fn close_over(&mut self, expr: &'a Expr, captured: &[VariableId]) -> ClosureId {
        if let ExprKind::Argument(name) = &expr.kind {
            return self.closure_of(name);
        }
        let (captures, traits) =
            (captured.iter().map(|&id| (id, self.binding(id))).collect(), self.traits(expr));
        self.closures.intern(expr, captures, traits)
    }

    /// Whether an argument is a block, written there or passed on.
    pub(super) fn is_block(&mut self, mut argument: &'a Expr) -> bool {
        if let ExprKind::Argument(name) = &argument.kind {
            let closure = self.closure_of(name);
            argument = self.closures.get(closure).expr;
        }
        matches!(argument.kind, ExprKind::Block(_))
    }

    /// Enters the scope of a closure, and gives its expression.
    pub(super) fn open(&mut self, id: ClosureId) -> &'a Expr {
        self.budget.spend(self.closures.get(id).captures.len());
        for (variable, binding) in self.closures.get(id).captures.clone() {
            self.bind(variable, binding);
        }
        self.closures.get(id).expr
    }

    pub(super) fn read_argument(&mut self, name: &Name, span: Span, target: Slot, next: NodeId) -> NodeId {
        let (closure, variable) = (self.closure_of(name), self.variable(name));
        let checks = self.variable_checks(variable, self.analysis.names.ranges_of(variable));
        self.checked(checks, span, target, next, |lowering, target, next| {
            lowering.evaluate(closure, target, next)
        })
    }

    pub(super) fn evaluate(&mut self, closure: ClosureId, target: Slot, next: NodeId) -> NodeId {
        self.postpone(Task::Evaluate(closure), target, next, self.context, false)
    }

    pub(super) fn traits(&mut self, expr: &Expr) -> Traits {
        let mut traits = Traits::default();
        for part in expr.descendants() {
            self.budget.spend(STEP_COST);
            traits.has_test |= part.is_test();
            match &part.kind {
                ExprKind::Name(path) => {
                    traits.has_memory |= self.analysis.names.variable(&path.name).is_some()
                }
                ExprKind::Call(call) => traits.has_memory |= self.analysis.names.function(call).is_some(),
                ExprKind::Argument(name) => {
                    let closure = self.closure_of(name);
                    let inner = self.closures.get(closure).traits;
                    traits.has_test |= inner.has_test;
                    traits.has_memory |= inner.has_memory;
                }
                _ => {}
            }
        }
        traits
    }
}
