//! Lowers calls, `return` and `become`.

use super::closures::ClosureId;
use super::jobs::{Job, Task};
use super::variables::Binding;
use super::{Context, Lowering, STEP_COST};
use crate::analysis::names::{FunctionId, Storage, ranges_of};
use crate::analysis::values::Value;
use crate::base::wording::thousands;
use crate::base::{Code, Diagnostic, Map, Span};
use crate::codegen::cfg::{
    CycleKind, DISCARD, Frame, FrameId, HALT, Kind, LabelId, MAIN, NodeId, Operand, Slot,
};
use crate::syntax::MAX_NESTING;
use crate::syntax::ast::{Call, Expr, ExprKind};
use crate::syntax::token::TokenKind;

/// All that an expansion of a function depends on. Calls that agree on it can share one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Signature {
    function: FunctionId,
    closures: Vec<ClosureId>,
    result: Slot,
    exit: NodeId,
}

#[derive(Clone)]
pub(super) struct Instance {
    entry: NodeId,
    frame: FrameId,
    /// A slot for each argument that is passed by value.
    arguments: Vec<Slot>,
    /// Its own copies of the variables that its closures took from a caller that has ended.
    inherited: Vec<Slot>,
}

/// One call, as it is being lowered.
#[derive(Clone, Copy)]
struct Site<'a> {
    call: &'a Call,
    span: Span,
    function: FunctionId,
    becomes: bool,
}

impl<'a> Lowering<'a> {
    fn site(&self, call: &'a Call, span: Span, becomes: bool) -> Site<'a> {
        let function =
            self.analysis.names.function(call).expect("a command with an unknown name is not lowered");
        Site { call, span, function, becomes }
    }

    pub(super) fn call(&mut self, call: &'a Call, span: Span, result: Slot, next: NodeId) -> NodeId {
        self.enter(self.site(call, span, false), result, next)
    }

    pub(super) fn change_role(&mut self, call: &'a Call, span: Span) -> NodeId {
        let refusal = self.refuse_leaving_exactly(TokenKind::Become, None, span);
        refusal.unwrap_or_else(|| self.enter(self.site(call, span, true), DISCARD, HALT))
    }

    fn enter(&mut self, site: Site<'a>, result: Slot, exit: NodeId) -> NodeId {
        let (names, mut closures, mut by_value) = (&self.analysis.names, vec![], vec![]);
        self.budget.spend(STEP_COST * site.call.arguments.len());
        self.budget.keep(size_of::<(Frame, Signature, Instance)>() + 16 * site.call.arguments.len());
        let (function, captures) =
            (&names.functions[site.function], &names.calls[&site.call.callee.name.id].captures);
        for ((argument, &variable), captured) in
            site.call.arguments.iter().zip(&function.arguments).zip(captures)
        {
            match names.variables[variable].storage {
                Storage::ByName => closures.push(self.close_over(argument, captured)),
                _ => by_value.push((argument, variable)),
            }
        }
        if let Some(error) = self.too_deep(site, &closures) {
            return self.fail(error);
        }
        let signature = Signature { function: site.function, closures, result, exit };
        let (mut next, frame, slots) = if site.becomes || function.is_recursive {
            self.enter_shared(site, signature)
        } else {
            let instance = self.instantiate(site, signature, vec![]);
            (instance.entry, instance.frame, instance.arguments)
        };
        next = self.node(Kind::Called(frame, site.becomes.then_some(site.function)), site.span, next);
        for (&(argument, variable), slot) in by_value.iter().zip(slots).rev() {
            // A block that the function never reads is never run.
            if !self.is_block(argument) {
                next = self.initialise(variable, argument, slot, next);
            }
        }
        next
    }

    fn too_deep(&self, site: Site, closures: &[ClosureId]) -> Option<Diagnostic> {
        let name = &site.call.callee.name.text;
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

    /// Jumps to the one expansion that has this signature. Gives the entry, the frame, and where the arguments go.
    ///
    /// Variables that the closures capture from a caller that ends here move into the callee. Otherwise
    /// each round of a recursion would capture the slots of the one before, and no two would be equal.
    fn enter_shared(&mut self, site: Site<'a>, mut signature: Signature) -> (NodeId, FrameId, Vec<Slot>) {
        let (mut moved, mut stand_ins) = (Vec::new(), Map::default());
        let mut stand_in = |slot: Slot| match self.bindings.scope_ends[slot] {
            Some(end) if site.becomes || end == signature.exit => {
                *stand_ins.entry(slot).or_insert_with(|| {
                    moved.push(slot);
                    Slot(u32::MAX - (moved.len() as u32 - 1))
                })
            }
            _ => slot,
        };
        let done = &mut Map::default();
        signature.closures.iter_mut().for_each(|id| *id = self.closures.rename(*id, &mut stand_in, done));
        let instance = self.shared_instance(site, signature, &moved);

        // Every value is read before any is written, as the callee's slots may be the caller's own.
        let mut next = self.again(CycleKind::Enter(instance.frame), site.span);
        self.link(next, instance.entry);
        let mut staged = Vec::new();
        for &slot in instance.arguments.iter().chain(&instance.inherited) {
            staged.push(self.temporary());
            next = self.copy(slot, Operand::Slot(staged[staged.len() - 1]), next);
        }
        for (temporary, slot) in staged.split_off(instance.arguments.len()).into_iter().zip(moved) {
            next = self.copy(temporary, Operand::Slot(slot), next);
        }
        (next, instance.frame, staged)
    }

    fn shared_instance(&mut self, site: Site<'a>, signature: Signature, moved: &[Slot]) -> Instance {
        if let Some(instance) = self.shared.get(&signature) {
            return instance.clone();
        }
        let inherited: Vec<_> =
            moved.iter().map(|&slot| self.slot(self.cfg.slots[slot].label, Some(signature.exit))).collect();
        let mut own = signature.clone();
        let mut inherit = |slot: Slot| inherited.get((u32::MAX - slot.0) as usize).copied().unwrap_or(slot);
        let done = &mut Map::default();
        own.closures.iter_mut().for_each(|id| *id = self.closures.rename(*id, &mut inherit, done));
        let instance = self.instantiate(site, own, inherited);
        self.shared.insert(signature, instance.clone());
        instance
    }

    fn instantiate(&mut self, site: Site<'a>, signature: Signature, inherited: Vec<Slot>) -> Instance {
        let Signature { function, closures, result, exit } = signature;
        let is_last = site.becomes || exit == self.cfg.frames[self.context.frame].exit;
        // Last calls with no closures lead to finitely many signatures. Other recursion may not.
        let may_grow = self.analysis.names.calls[&site.call.callee.name.id].is_recursive
            && !(is_last && closures.is_empty());
        let frame = self.new_frame(site, exit, is_last, may_grow);

        let (mut closures, mut arguments, mut bindings) = (closures.into_iter(), vec![], vec![]);
        for &variable in &self.analysis.names.functions[function].arguments {
            if self.analysis.names.variables[variable].storage == Storage::ByName {
                bindings.extend(closures.next().map(Binding::Closure));
            } else {
                let slot = self.slot(Some(LabelId::of(variable)), Some(exit));
                arguments.push(slot);
                bindings.push(Binding::Slot(slot));
            }
        }
        arguments.iter().chain(&inherited).for_each(|&slot| self.cfg.slots[slot].frame = frame);
        let timeless = self.context.timeless.filter(|_| !site.becomes);
        let context = Context { frame, timeless, ..self.context };
        let entry = self.postpone(Task::Body(function, bindings), result, exit, context, may_grow);
        Instance { entry, frame, arguments, inherited }
    }

    fn new_frame(&mut self, site: Site, exit: NodeId, is_last: bool, may_grow: bool) -> FrameId {
        let frames = &mut self.cfg.frames;
        let shared = site.becomes || is_last && self.analysis.names.functions[site.function].is_recursive;
        let mut caller = if site.becomes { MAIN } else { self.context.frame };
        while shared && caller != MAIN && frames[caller].exit == exit {
            caller = frames[caller].caller;
        }
        let recursion = frames[self.context.frame].recursion + usize::from(may_grow);
        frames.push(Frame { function: Some(site.function), site: site.span, shared, caller, exit, recursion })
    }

    pub(super) fn body(&mut self, function: FunctionId, arguments: &[Binding]) -> NodeId {
        let function = &self.analysis.names.functions[function];
        if self.is_faulty(function.span) {
            return self.node(Kind::Faulty, function.span, HALT);
        }
        for (&variable, &binding) in function.arguments.iter().zip(arguments) {
            self.bind(variable, binding);
        }
        let end = self.return_command(None, function.span);
        self.block(&function.syntax.body, end)
    }

    pub(super) fn return_command(&mut self, value: Option<&'a Expr>, span: Span) -> NodeId {
        let Job { result, exit, context, task: Task::Body(function, _), .. } = *self.jobs.current() else {
            unreachable!("only a function returns")
        };
        if let Some(refusal) = self.refuse_leaving_exactly(TokenKind::Return, context.clock, span) {
            return refusal;
        }
        let Some(value) = value else { return self.copy(result, Operand::Constant(Value::NOTHING), exit) };
        let checks = |function: FunctionId| {
            let ranges = ranges_of(self.analysis.names.functions[function].result.as_ref());
            self.checks(ranges, || format!("the result of `{}`", self.cfg.functions[function].name))
        };
        let mut own = checks(function);
        // A callee with the same ranges checks its own result, and so the call stays a last call.
        if let ExprKind::Call(call) = &value.kind
            && let Some(theirs) = self.analysis.names.function(call).map(checks)
        {
            own.retain(|ours| {
                !theirs.iter().any(|check| (&check.way, check.bounds) == (&ours.way, ours.bounds))
            });
            self.budget.spend(theirs.len() * (1 + own.len()));
        }
        self.checked(own, value.span, result, exit, |lowering, target, next| {
            lowering.value(value, target, next)
        })
    }
}
