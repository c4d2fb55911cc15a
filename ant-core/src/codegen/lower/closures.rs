//! Lowers by-name arguments (`[name]`) as compile-time closures.
//!
//! A closure is an expression of the caller together with the bindings of the caller's locals. The expression is
//! lowered again at each read.

use super::bindings::{Binding, ClosureId};
use super::jobs::Task;
use super::{Lowering, STEP_COST};
use crate::analysis::names::VariableId;
use crate::base::{Map, PrimaryMap, Span};
use crate::codegen::cfg::{NodeId, Slot};
use crate::syntax::ast::{Expr, ExprId, ExprKind, Name};

type Captures = Vec<(VariableId, Binding)>;

pub(super) struct Closure<'a> {
    pub expr: &'a Expr,
    pub captures: Captures,
    /// How deeply other closures are nested in this closure's captures.
    pub depth: usize,
    contents: Contents,
}

/// What an expression contains, once its by-name arguments are substituted.
#[derive(Clone, Copy, Default)]
pub(super) struct Contents {
    pub has_test: bool,
    /// Whether it reads a variable or calls a function.
    pub has_variable_or_call: bool,
}

/// Interns closures. Equal closures get the same id, so that calls can be compared.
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

    /// Returns a measure of the work spent on closures, which counts towards the limit on the size of the graph.
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn intern(&mut self, expr: &'a Expr, captures: Captures, contents: Contents) -> ClosureId {
        self.size += 1 + captures.len() / 4;
        *self.ids.entry((expr.id, captures.clone())).or_insert_with(|| {
            let mut depth = 0;
            for &(_, binding) in &captures {
                if let Binding::Closure(inner) = binding {
                    depth = depth.max(self.all[inner].depth + 1);
                }
            }
            self.all.push(Closure { expr, captures, depth, contents })
        })
    }

    /// Returns the closure `id` with each captured slot mapped through `slot`. `done` caches the results, since
    /// several closures can capture the same one.
    pub fn rename(
        &mut self,
        id: ClosureId,
        slot: &mut dyn FnMut(Slot) -> Slot,
        done: &mut Map<ClosureId, ClosureId>,
    ) -> ClosureId {
        if let Some(&renamed) = done.get(&id) {
            return renamed;
        }
        let Closure { expr, contents, .. } = self.all[id];
        let mut captures = self.all[id].captures.clone();
        for (_, binding) in &mut captures {
            *binding = match *binding {
                Binding::Slot(old) => Binding::Slot(slot(old)),
                Binding::Closure(inner) => Binding::Closure(self.rename(inner, slot, done)),
            };
        }
        let renamed = self.intern(expr, captures, contents);
        done.insert(id, renamed);
        renamed
    }
}

impl<'a> Lowering<'a> {
    /// Returns the closure that a by-name argument is bound to.
    pub(super) fn closure_of(&mut self, argument: &Name) -> ClosureId {
        match self.binding(self.variable(argument)) {
            Binding::Closure(id) => id,
            Binding::Slot(_) => unreachable!("only an argument in brackets is read in brackets"),
        }
    }

    /// Returns the closure of an argument that mentions the locals `captured`. A plain `[a]` reuses the closure of
    /// `a`.
    pub(super) fn close_over(&mut self, expr: &'a Expr, captured: &[VariableId]) -> ClosureId {
        if let ExprKind::Argument(name) = &expr.kind {
            return self.closure_of(name);
        }
        let captures = captured.iter().map(|&id| (id, self.binding(id))).collect();
        let contents = self.contents(expr);
        self.closures.intern(expr, captures, contents)
    }

    /// Returns whether an argument is a block, either written in place or passed on as `[name]`.
    pub(super) fn is_block(&mut self, mut argument: &'a Expr) -> bool {
        if let ExprKind::Argument(name) = &argument.kind {
            let closure = self.closure_of(name);
            argument = self.closures.get(closure).expr;
        }
        matches!(argument.kind, ExprKind::Block(_))
    }

    /// Binds the captured variables of a closure, and returns its expression.
    pub(super) fn enter_closure(&mut self, id: ClosureId) -> &'a Expr {
        self.budget.spend(self.closures.get(id).captures.len());
        for (variable, binding) in self.closures.get(id).captures.clone() {
            self.bind(variable, binding);
        }
        self.closures.get(id).expr
    }

    /// Lowers a read of `[name]`, with the range checks of the argument.
    pub(super) fn read_argument(&mut self, name: &Name, span: Span, target: Slot, next: NodeId) -> NodeId {
        let closure = self.closure_of(name);
        let variable = self.variable(name);
        let checks = self.variable_checks(variable, self.analysis.names.ranges_of(variable));
        self.with_checks(checks, span, target, next, |lowering, target, next| {
            lowering.evaluate(closure, target, next)
        })
    }

    /// Queues a job that evaluates a closure into `target`, and returns its placeholder.
    pub(super) fn evaluate(&mut self, closure: ClosureId, target: Slot, next: NodeId) -> NodeId {
        self.defer(Task::Evaluate(closure), target, next, self.context, false)
    }

    /// Returns what `expr` contains, including the expressions of the by-name arguments that it reads.
    pub(super) fn contents(&mut self, expr: &Expr) -> Contents {
        let mut contents = Contents::default();
        for part in expr.descendants() {
            self.budget.spend(STEP_COST);
            contents.has_test |= part.is_test();
            contents.has_variable_or_call |= self.analysis.names.calls_function(part);
            match &part.kind {
                ExprKind::Name(path) => {
                    contents.has_variable_or_call |= self.analysis.names.variable(&path.name).is_some()
                }
                ExprKind::Argument(name) => {
                    let closure = self.closure_of(name);
                    let inner = self.closures.get(closure).contents;
                    contents.has_test |= inner.has_test;
                    contents.has_variable_or_call |= inner.has_variable_or_call;
                }
                _ => {}
            }
        }
        contents
    }
}
