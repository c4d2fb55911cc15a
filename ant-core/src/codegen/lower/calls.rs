//! Lowers calls, `return` and `become`.

use super::bindings::{Binding, ClosureId};
use super::jobs::{Job, Task};
use super::{Context, Lowering, STEP_COST};
use crate::analysis::names::{FunctionId, Storage, ranges_of};
use crate::analysis::values::Value;
use crate::base::wording::thousands;
use crate::base::{Code, Diagnostic, Map, Span};
use crate::codegen::cfg::{
    CycleKind, DISCARD, FrameId, HALT, InlinedFrame, MAIN, NodeId, NodeKind, Operand, Slot, SlotNameId,
};
use crate::syntax::MAX_NESTING;
use crate::syntax::ast::{Call, Expr, ExprKind};
use crate::syntax::token::TokenKind;

/// Everything that an inlined copy of a function depends on. Calls with equal keys can share one copy.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct InstanceKey {
    function: FunctionId,
    closures: Vec<ClosureId>,
    result: Slot,
    exit: NodeId,
}

/// One inlined copy of a function.
#[derive(Clone)]
pub(super) struct Instance {
    entry: NodeId,
    frame: FrameId,
    /// A slot for each argument that is passed by value.
    arguments: Vec<Slot>,
    /// The copy's own slots for the variables that its closures captured from a caller that has ended.
    inherited: Vec<Slot>,
}

/// One call, as it is being lowered.
#[derive(Clone, Copy)]
pub(super) struct InlineSite<'a> {
    /// What an error message calls the function.
    pub name: &'a str,
    pub span: Span,
    pub function: FunctionId,
    /// Whether the call is a `become`.
    pub becomes: bool,
    /// Whether the function may lead back to this call.
    pub is_recursive: bool,
}

impl<'a> Lowering<'a> {
    /// Lowers a call that stores its value in `result`.
    pub(super) fn call(&mut self, call: &'a Expr, result: Slot, next: NodeId) -> NodeId {
        self.any_call(call, call.span, false, result, next)
    }

    /// Lowers `become`, which is a call that never returns.
    pub(super) fn become_command(&mut self, call: &'a Expr, span: Span) -> NodeId {
        let error_node = self.error_if_leaving_exactly(TokenKind::Become, None, span);
        error_node.unwrap_or_else(|| self.any_call(call, span, true, DISCARD, HALT))
    }

    fn any_call(&mut self, expr: &'a Expr, span: Span, becomes: bool, result: Slot, exit: NodeId) -> NodeId {
        let names = &self.analysis.names;
        if let ExprKind::Call(call) = &expr.kind
            && let Some(function) = names.function(call)
        {
            let name = &call.callee.name;
            let is_recursive = names.calls[&name.id].is_recursive;
            let site = InlineSite { name: &name.text, span, function, becomes, is_recursive };
            return self.direct_call(call, site, result, exit);
        }
        self.indirect_call(expr, span, becomes, result, exit)
    }

    /// Lowers a call of a function by its name. It evaluates the by-value arguments, and then enters the function.
    fn direct_call(&mut self, call: &'a Call, site: InlineSite<'a>, result: Slot, exit: NodeId) -> NodeId {
        let names = &self.analysis.names;
        let captures = &names.calls[&call.callee.name.id].captures;
        let mut closures = vec![];
        let mut by_value = vec![];
        let arguments = call.arguments.iter().zip(&names.functions[site.function].arguments);
        for ((argument, &variable), captured) in arguments.zip(captures) {
            match names.variables[variable].storage {
                Storage::ByName => closures.push(self.close_over(argument, captured)),
                _ => by_value.push((argument, variable)),
            }
        }
        let (mut next, slots) = self.enter(site, closures, result, exit);
        for (&(argument, variable), slot) in by_value.iter().zip(slots).rev() {
            // A block that the function never reads is never run.
            if !self.is_block(argument) {
                next = self.initialise(variable, argument, slot, next);
            }
        }
        next
    }

    /// Lowers the entry into a new or a shared copy of a function, which returns to `exit`. Returns the first node, and
    /// the slots that the by-value arguments must be written to. A call that is too deep is an error, with no slots.
    pub(super) fn enter(
        &mut self,
        site: InlineSite<'a>,
        closures: Vec<ClosureId>,
        result: Slot,
        exit: NodeId,
    ) -> (NodeId, Vec<Slot>) {
        let function = &self.analysis.names.functions[site.function];
        self.budget.spend(STEP_COST * function.arguments.len());
        self.budget.keep(size_of::<(InlinedFrame, InstanceKey, Instance)>() + 16 * function.arguments.len());
        if let Some(error) = self.too_deep(site, &closures) {
            return (self.fail(error), vec![]);
        }
        let key = InstanceKey { function: site.function, closures, result, exit };
        let (next, frame, slots) = if site.becomes || function.is_recursive {
            self.enter_shared(site, key)
        } else {
            let instance = self.instantiate(site, key, vec![]);
            (instance.entry, instance.frame, instance.arguments)
        };
        let start = NodeKind::CallStart(frame, site.becomes.then_some(site.function));
        (self.node(start, site.span, next), slots)
    }

    /// Returns an error if a recursive call nests its closures or its frames too deep.
    fn too_deep(&self, site: InlineSite, closures: &[ClosureId]) -> Option<Diagnostic> {
        let name = site.name;
        let (message, help) = if closures.iter().any(|&id| self.closures.get(id).depth > MAX_NESTING) {
            let message = format!(
                "the recursion of `{name}` wraps an argument in brackets more than {MAX_NESTING} deep"
            );
            (
                message,
                "pass a plain `[name]` on, or read the argument bare so that it is computed at the call",
            )
        } else if self.cfg.frames[self.context.frame].recursion > self.budget.limits().recursion {
            let message = format!(
                "the recursion of `{name}` goes more than {} calls deep",
                thousands(self.budget.limits().recursion)
            );
            (message, "only a call that is the last thing a function does may recurse without bound")
        } else {
            return None;
        };
        Some(Diagnostic::error(Code::Limit, site.span, message).help(help))
    }

    /// Lowers a jump to the shared copy of a function. Returns the first node, the copy's frame, and the slots that
    /// the by-value arguments must be written to.
    ///
    /// If the closures capture variables of a caller that ends with this call, those variables move into the
    /// callee. Otherwise each level of a recursion would capture the slots of the level before, and no two keys
    /// would be equal.
    fn enter_shared(&mut self, site: InlineSite<'a>, mut key: InstanceKey) -> (NodeId, FrameId, Vec<Slot>) {
        let mut moved = Vec::new();
        let mut placeholders = Map::default();
        // In the key, the moved slots are replaced by placeholders that count down from `u32::MAX`.
        let mut placeholder_for = |slot: Slot| match self.bindings.scope_ends[slot] {
            Some(end) if site.becomes || end == key.exit => *placeholders.entry(slot).or_insert_with(|| {
                moved.push(slot);
                Slot(u32::MAX - (moved.len() as u32 - 1))
            }),
            _ => slot,
        };
        let done = &mut Map::default();
        for id in &mut key.closures {
            *id = self.closures.rename(*id, &mut placeholder_for, done);
        }
        let instance = self.shared_instance(site, key, &moved);

        // The values pass through temporaries, so that all are read before any is written. The callee's slots may
        // be the caller's own.
        let mut next = self.back_edge(CycleKind::Enter(instance.frame), site.span);
        self.link(next, instance.entry);
        let mut staged = Vec::new();
        for &slot in instance.arguments.iter().chain(&instance.inherited) {
            let temporary = self.temporary();
            staged.push(temporary);
            next = self.copy(slot, Operand::Slot(temporary), next);
        }
        for (temporary, slot) in staged.split_off(instance.arguments.len()).into_iter().zip(moved) {
            next = self.copy(temporary, Operand::Slot(slot), next);
        }
        (next, instance.frame, staged)
    }

    /// Returns the shared copy for a key, and creates it if needed. A new copy gets its own slot for each of the
    /// `moved` slots.
    fn shared_instance(&mut self, site: InlineSite<'a>, key: InstanceKey, moved: &[Slot]) -> Instance {
        if let Some(instance) = self.shared.get(&key) {
            return instance.clone();
        }
        let inherited: Vec<_> =
            moved.iter().map(|&slot| self.slot(self.cfg.slots[slot].name, Some(key.exit))).collect();
        let mut own = key.clone();
        let mut inherit = |slot: Slot| inherited.get((u32::MAX - slot.0) as usize).copied().unwrap_or(slot);
        let done = &mut Map::default();
        for id in &mut own.closures {
            *id = self.closures.rename(*id, &mut inherit, done);
        }
        let instance = self.instantiate(site, own, inherited);
        self.shared.insert(key, instance.clone());
        instance
    }

    /// Creates a copy of a function: its frame, the slots of its arguments, and a job that lowers its body.
    fn instantiate(&mut self, site: InlineSite<'a>, key: InstanceKey, inherited: Vec<Slot>) -> Instance {
        let InstanceKey { function, closures, result, exit } = key;
        let is_tail_call = site.becomes || exit == self.cfg.frames[self.context.frame].exit;
        // Tail calls with no closures lead to finitely many keys. Other recursion might not, so it is inlined on
        // demand.
        let may_grow = site.is_recursive && !(is_tail_call && closures.is_empty());
        let frame = self.new_frame(site, exit, is_tail_call, may_grow);

        let mut closures = closures.into_iter();
        let mut arguments = vec![];
        let mut bindings = vec![];
        for &variable in &self.analysis.names.functions[function].arguments {
            if self.analysis.names.variables[variable].storage == Storage::ByName {
                if let Some(closure) = closures.next() {
                    bindings.push(Binding::Closure(closure));
                }
            } else {
                let slot = self.slot(Some(SlotNameId::of(variable)), Some(exit));
                arguments.push(slot);
                bindings.push(Binding::Slot(slot));
            }
        }
        for &slot in arguments.iter().chain(&inherited) {
            self.cfg.slots[slot].frame = frame;
        }
        let without_instructions = if site.becomes { None } else { self.context.without_instructions };
        let context = Context { frame, without_instructions, ..self.context };
        let entry = self.defer(Task::Body(function, bindings), result, exit, context, may_grow);
        Instance { entry, frame, arguments, inherited }
    }

    fn new_frame(&mut self, site: InlineSite, exit: NodeId, is_tail_call: bool, may_grow: bool) -> FrameId {
        let frames = &mut self.cfg.frames;
        let shared =
            site.becomes || is_tail_call && self.analysis.names.functions[site.function].is_recursive;
        let mut caller = if site.becomes { MAIN } else { self.context.frame };
        // A shared frame replaces the callers that end with it.
        while shared && caller != MAIN && frames[caller].exit == exit {
            caller = frames[caller].caller;
        }
        let recursion = frames[self.context.frame].recursion + usize::from(may_grow);
        frames.push(InlinedFrame {
            function: Some(site.function),
            site: site.span,
            shared,
            caller,
            exit,
            recursion,
        })
    }

    /// Lowers the body of a function, with its arguments bound to `arguments`.
    pub(super) fn body(&mut self, function: FunctionId, arguments: &[Binding]) -> NodeId {
        if let Some(node) = self.simulator_function(function, arguments) {
            return node;
        }
        let function = &self.analysis.names.functions[function];
        if self.is_invalid(function.span) {
            return self.node(NodeKind::Invalid, function.span, HALT);
        }
        for (&variable, &binding) in function.arguments.iter().zip(arguments) {
            self.bind(variable, binding);
        }
        let end = self.return_command(None, function.span);
        self.block(&function.syntax.body, end)
    }

    /// Lowers `return`, with the range checks of the function's result.
    pub(super) fn return_command(&mut self, value: Option<&'a Expr>, span: Span) -> NodeId {
        let Job { result, exit, context, task: Task::Body(function, _), .. } = *self.jobs.current() else {
            unreachable!("only a function returns")
        };
        if let Some(error_node) = self.error_if_leaving_exactly(TokenKind::Return, context.timer, span) {
            return error_node;
        }
        let Some(value) = value else { return self.copy(result, Operand::Constant(Value::NOTHING), exit) };
        let checks = |function: FunctionId| {
            let ranges = ranges_of(self.analysis.names.functions[function].result.as_ref());
            self.checks(ranges, || format!("the result of `{}`", self.cfg.functions[function].name))
        };
        let mut own = checks(function);
        // A callee with the same ranges checks its own result. Leaving out those checks keeps the call a tail call.
        if let ExprKind::Call(call) = &value.kind
            && let Some(callee_checks) = self.analysis.names.function(call).map(checks)
        {
            own.retain(|own| {
                !callee_checks.iter().any(|check| check.path == own.path && check.bounds == own.bounds)
            });
            self.budget.spend(callee_checks.len() * (1 + own.len()));
        }
        self.with_checks(own, value.span, result, exit, |lowering, target, next| {
            lowering.value(value, target, next)
        })
    }
}
