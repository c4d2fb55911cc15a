//! Lowers calls, `return` and `become`.

use super::*;
use crate::base::Code;
use crate::limits::thousands;
use crate::names::Symbol;
use crate::syntax::ast::{Call, Expr, ExprKind};
use crate::syntax::parser::MAX_NESTING;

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
        let Symbol::Function(function) = self.names.symbol(&call.name) else {
            unreachable!("only a resolved program is lowered")
        };
        Site { call, span, function, becomes }
    }

    pub(super) fn call(&mut self, call: &'a Call, span: Span, result: Slot, next: NodeId) -> NodeId {
        self.enter(self.site(call, span, false), result, next)
    }

    pub(super) fn change_role(&mut self, call: &'a Call, span: Span) -> NodeId {
        let refusal = self.refuse_leaving_exactly("become", None, span);
        refusal.unwrap_or_else(|| self.enter(self.site(call, span, true), DISCARD, HALT))
    }

    fn enter(&mut self, site: Site<'a>, result: Slot, exit: NodeId) -> NodeId {
        let (names, mut closures, mut by_value) = (self.names, vec![], vec![]);
        let (function, captures) =
            (&names.functions[site.function], &names.calls[&site.call.name.id].captures);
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
        let (mut next, slots) = if site.becomes || function.recursive {
            self.enter_shared(site, signature)
        } else {
            let instance = self.instantiate(site, signature, vec![]);
            (instance.entry, instance.arguments)
        };
        next = self.node(Kind::Called, site.span, next);
        for (&(argument, variable), slot) in by_value.iter().zip(slots).rev() {
            // A block that the function never reads is never run.
            if !self.is_block(argument) {
                next = self.initialise(variable, argument, slot, next);
            }
        }
        next
    }

    fn too_deep(&self, site: Site, closures: &[ClosureId]) -> Option<Diagnostic> {
        let name = &site.call.name.text;
        let (message, help) = if closures.iter().any(|&id| self.closures.get(id).depth > MAX_NESTING) {
            let message = format!(
                "the recursion of `{name}` wraps an argument in brackets more than {MAX_NESTING} deep"
            );
            (
                message,
                "pass a plain `[name]` on, or read the argument bare so that it is computed at the call",
            )
        } else if self.cfg.frames[self.context.frame].recursion > self.limits.recursion {
            let message = format!(
                "the recursion of `{name}` goes more than {} calls deep",
                thousands(self.limits.recursion)
            );
            (message, "only a call that is the last thing a function does may recurse without bound")
        } else {
            return None;
        };
        Some(Diagnostic::error(Code::BadOperand, site.span, message).help(help))
    }

    /// Jumps to the one expansion that has this signature. Gives the entry, and where the arguments go.
    ///
    /// Variables that the closures capture from a caller that ends here move into the callee. Otherwise
    /// each round of a recursion would capture the slots of the one before, and no two would be equal.
    fn enter_shared(&mut self, site: Site<'a>, mut signature: Signature) -> (NodeId, Vec<Slot>) {
        let (mut moved, mut stand_ins) = (Vec::new(), HashMap::new());
        let mut stand_in = |slot: Slot| match self.scope_ends[slot] {
            Some(end) if site.becomes || end == signature.exit => {
                *stand_ins.entry(slot).or_insert_with(|| {
                    moved.push(slot);
                    Slot::MAX - (moved.len() - 1)
                })
            }
            _ => slot,
        };
        let done = &mut HashMap::new();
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
        (next, staged)
    }

    fn shared_instance(&mut self, site: Site<'a>, signature: Signature, moved: &[Slot]) -> Instance {
        if let Some(instance) = self.shared.get(&signature) {
            return instance.clone();
        }
        let inherited: Vec<_> =
            moved.iter().map(|&slot| self.slot(self.cfg.slots[slot], Some(signature.exit))).collect();
        let mut own = signature.clone();
        let mut inherit = |slot: Slot| inherited.get(Slot::MAX - slot).copied().unwrap_or(slot);
        let done = &mut HashMap::new();
        own.closures.iter_mut().for_each(|id| *id = self.closures.rename(*id, &mut inherit, done));
        let instance = self.instantiate(site, own, inherited);
        self.shared.insert(signature, instance.clone());
        instance
    }

    fn instantiate(&mut self, site: Site<'a>, signature: Signature, inherited: Vec<Slot>) -> Instance {
        let Signature { function, closures, result, exit } = signature;
        let is_last = site.becomes || exit == self.cfg.frames[self.context.frame].exit;
        // Last calls with no closures lead to finitely many signatures. Other recursion may not.
        let may_grow = self.names.calls[&site.call.name.id].recursive && !(is_last && closures.is_empty());
        let frame = self.new_frame(site, exit, is_last, may_grow);

        let (mut closures, mut arguments, mut bindings) = (closures.into_iter(), vec![], vec![]);
        for &variable in &self.names.functions[function].arguments {
            if self.names.variables[variable].storage == Storage::ByName {
                bindings.extend(closures.next().map(Binding::Closure));
            } else {
                let slot = self.slot(Some(variable), Some(exit));
                self.cfg.owners[slot] = frame;
                arguments.push(slot);
                bindings.push(Binding::Slot(slot));
            }
        }
        let timeless = self.context.timeless.filter(|_| !site.becomes);
        let context = Context { frame, timeless, ..self.context };
        let entry = self.postpone(Task::Body(function, bindings), result, exit, context, may_grow);
        Instance { entry, frame, arguments, inherited }
    }

    fn new_frame(&mut self, site: Site, exit: NodeId, is_last: bool, may_grow: bool) -> FrameId {
        let frames = &mut self.cfg.frames;
        let shared = site.becomes || is_last && self.names.functions[site.function].recursive;
        let mut caller = if site.becomes { MAIN } else { self.context.frame };
        while shared && caller != MAIN && frames[caller].exit == exit {
            caller = frames[caller].caller;
        }
        let recursion = frames[self.context.frame].recursion + usize::from(may_grow);
        frames.push(Frame {
            function: Some(site.function),
            site: site.span,
            shared,
            caller,
            exit,
            recursion,
        });
        frames.len() - 1
    }

    pub(super) fn body(&mut self, function: FunctionId, arguments: &[Binding]) -> NodeId {
        let function = &self.names.functions[function];
        for (&variable, &binding) in function.arguments.iter().zip(arguments) {
            self.bind(variable, binding);
        }
        let end = self.return_command(None, function.span);
        self.block(&function.syntax.body, end)
    }

    pub(super) fn return_command(&mut self, value: Option<&'a Expr>, span: Span) -> NodeId {
        let Job { result, exit, context, task: Task::Body(function, _), .. } = self.jobs[self.job] else {
            unreachable!("only a function returns")
        };
        if let Some(refusal) = self.refuse_leaving_exactly("return", context.clock, span) {
            return refusal;
        }
        let Some(value) = value else { return self.copy(result, Operand::Constant(Value::NOTHING), exit) };
        let bounds = |function: FunctionId| self.names.functions[function].result.and_then(|it| it.bounds);
        // A callee with the same range checks its own result, and so the call stays a last call.
        let checked_by_callee = matches!(&value.kind, ExprKind::Call(call)
            if matches!(self.names.symbol(&call.name), Symbol::Function(callee) if bounds(callee) == bounds(function)));
        let subject = |bounds| (bounds, format!("the result of `{}`", self.cfg.functions[function].name));
        let range = bounds(function).filter(|_| !checked_by_callee).map(subject);
        self.checked(range, value.span, result, exit, |it, target, next| it.value(value, target, next))
    }
}
