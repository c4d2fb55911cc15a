//! Resolves the names in commands and expressions, and tracks the scopes and loops around each.

use std::mem::{replace, take};

use super::scope::Scope;
use super::{CallSite, Resolver, Storage, Symbol, VariableId, is_detached_index};
use crate::analysis::modules::namespaces::Namespace;
use crate::base::{Code, Diagnostic, Fix, Span};
use crate::syntax::ast::{
    Block, Call, Command, CommandKind, Expr, ExprKind, Loop, LoopKind, Name, Path, TestStep,
};

impl<'a> Resolver<'a, '_, '_> {
    /// Resolves the top level, the tests, and then the body of each function among `declarations`.
    pub(super) fn resolve_bodies(&mut self, declarations: &[&'a Command]) {
        self.program.roots().for_each(|file| self.block(&file.block));
        self.program.test_blocks().for_each(|(_, test)| self.block(&test.body));
        for function in declarations.iter().filter_map(|command| command.function()) {
            let Symbol::Function(id) = self.names.symbol(&function.name) else { continue };
            self.scope = Scope::of(id, function.body.span);
            let arguments = self.names.functions[id].arguments.clone();
            for ((name, _), argument) in function.arguments.iter().zip(arguments) {
                self.declare_local(name, argument, function.body.span.before());
            }
            self.block(&function.body);
        }
    }

    /// Makes a local visible, from the end of `after` to the end of the scope.
    pub(super) fn declare_local(&mut self, name: &'a Name, id: VariableId, after: Span) {
        if name.text.starts_with(char::is_uppercase)
            && matches!(self.peek(Namespace::Value, name), Some(Symbol::Constructor(_)))
        {
            let error =
                Diagnostic::error(Code::DuplicateName, name.span, format!("`{}` is a constant", name.text));
            self.log.push(error.help("choose another name"));
        }
        let definition = self.names.variables[id].definition;
        self.names.definitions[definition].scope = Some(after.after().to(self.scope.region));
        self.scope.add(&name.text, id);
    }

    /// Runs `inside` in a new scope that covers `region`.
    pub(super) fn scoped(&mut self, region: Span, inside: impl FnOnce(&mut Self)) {
        let locals = self.scope.visible().len();
        let outer = replace(&mut self.scope.region, region);
        inside(self);
        self.scope.truncate(locals);
        self.scope.region = outer;
    }

    fn block(&mut self, block: &'a Block) {
        let quiet = self.log.quiet;
        self.scoped(block.span, |resolver| {
            for command in &block.commands {
                resolver.log.quiet = command.has_syntax_error;
                if !resolver.log.must_stop(command.span) {
                    resolver.command(command);
                }
            }
        });
        self.log.quiet = quiet;
    }

    fn command(&mut self, command: &'a Command) {
        match &command.kind {
            CommandKind::Declare(_) | CommandKind::Test(_) => {}
            CommandKind::Step(step) => match &**step {
                TestStep::Colony { routine: Some(routine), .. } => {
                    let captures = self.argument(routine);
                    self.names.routine_captures.insert(routine.id, captures);
                }
                _ => command.each_expression(&mut |expr| self.expr(expr)),
            },
            CommandKind::Assign(target, operator, value) => {
                self.expr(value);
                self.assignment_target(target, operator.is_none());
            }
            CommandKind::Match(value, arms) => {
                self.expr(value);
                for arm in arms {
                    self.arm(arm, arm.body.span, |resolver| resolver.block(&arm.body));
                }
            }
            _ => {
                command.each_expression(&mut |expr| self.expr(expr));
                self.rest_of_command(command);
            }
        }
    }

    /// Resolves the labels, declarations and blocks of a command whose expressions are resolved already.
    fn rest_of_command(&mut self, command: &'a Command) {
        match &command.kind {
            CommandKind::Loop(repeated) => self.loop_body(repeated),
            CommandKind::Break(label) => self.check_jump("break", label.as_ref(), command.span),
            CommandKind::Continue(label) => self.check_jump("continue", label.as_ref(), command.span),
            CommandKind::Return(_) => self.check_return(command.span),
            CommandKind::Become(target) => self.check_become(target),
            CommandKind::Def(name, value) => {
                if let Some(id) = self.names.variable(name) {
                    self.dependencies.flows.push((value, id));
                }
            }
            CommandKind::Let(declared) => self.let_command(declared, command.span),
            CommandKind::Use(_) => self.program.loaded_by(command).for_each(|file| self.block(&file.block)),
            _ => command.each_block(&mut |block| self.block(block)),
        }
    }

    fn loop_body(&mut self, repeated: &'a Loop) {
        let label = repeated.label.as_ref().map(|label| {
            let definition = self.define(label, Symbol::Label, label.span);
            self.names.definitions[definition].scope = Some(repeated.body.span);
            (&*label.text, definition)
        });
        self.scope.loops.push(label);
        self.scoped(repeated.body.span, |resolver| {
            if let LoopKind::ForRange(pattern, _) | LoopKind::ForList(pattern, _) = &repeated.kind {
                resolver.binding_pattern(pattern, repeated.header);
            }
            resolver.block(&repeated.body);
        });
        self.scope.loops.pop();
    }

    /// Resolves the label of a `break` or `continue`, and reports a jump that has no loop to leave.
    fn check_jump(&mut self, keyword: &str, label: Option<&Name>, span: Span) {
        if let Some(label) = label
            && let Some(&(_, definition)) =
                self.scope.loops.iter().flatten().rfind(|(text, _)| *text == label.text)
        {
            self.bind_use(label, definition);
            return;
        }
        match label {
            None if !self.scope.loops.is_empty() => {}
            _ if self.scope.in_block_argument => self.report_jump_out_of_argument(keyword, span),
            Some(label) => {
                let error = Diagnostic::error(
                    Code::BadJump,
                    label.span,
                    format!("there is no enclosing loop named `{}`", label.text),
                );
                let suggestion =
                    self.similar_name(label, self.scope.loops.iter().flatten().map(|&(text, _)| text));
                self.log.push(suggestion.into_iter().fold(error, Diagnostic::fix));
            }
            None => self.log.error(Code::BadJump, span, format!("`{keyword}` is outside any loop")),
        }
    }

    fn check_return(&mut self, span: Span) {
        if self.scope.in_block_argument {
            self.report_jump_out_of_argument("return", span);
        } else if self.scope.function.is_none() {
            let error = Diagnostic::error(Code::BadJump, span, "`return` is outside any function");
            self.log.push(error.help("to stand still for good, write `loop { }`"));
        }
    }

    fn report_jump_out_of_argument(&mut self, keyword: &str, span: Span) {
        let error = Diagnostic::error(
            Code::BadJump,
            span,
            format!("`{keyword}` cannot leave a block that is an argument"),
        );
        self.log.push(error.help("only `become` can; or set a variable, and test it after the call"));
    }

    /// Records the call of a `become`, and reports a callee that is not a function.
    fn check_become(&mut self, target: &Expr) {
        self.dependencies.become_calls.insert(target.id);
        let ExprKind::Call(call) = &target.kind else { return };
        if matches!(self.names.symbol(&call.callee.name), Symbol::Constructor(_) | Symbol::Len) {
            let message = format!("`become` needs a `fun`, and `{}` is not one", call.callee);
            self.log.error(Code::MisusedName, call.callee.span(), message);
        }
    }

    /// Resolves the left side of an assignment. `is_whole` is true for the entire left side of a plain `=`, where a
    /// missing `let` or `def` is a likely mistake.
    fn assignment_target(&mut self, target: &'a Expr, is_whole: bool) {
        match &target.kind {
            ExprKind::Field(base, _) | ExprKind::Part(base, _) => self.assignment_target(base, false),
            ExprKind::Index(base, index) => {
                self.assignment_target(base, false);
                self.expr(index);
            }
            ExprKind::Argument(_) | ExprKind::Error => self.expr(target),
            ExprKind::Name(path) | ExprKind::Def(path)
                if self.is_unknown_value(path) && self.peek(Namespace::Def, &path.name).is_some() =>
            {
                let error = Diagnostic::error(
                    Code::ReadOnly,
                    target.span,
                    format!("`{path}` is a `def`, which `=` cannot change"),
                );
                let fix = Fix::new(format!("write `def {path} = ...`"), target.span, format!("def {path}"));
                self.log.push(if is_whole { error.fix(fix) } else { error.help(fix.title) });
            }
            ExprKind::Name(path) if is_whole && self.is_unknown_value(path) => {
                self.report_missing_let(&path.name);
                self.suppressed.insert(&path.name.text);
            }
            ExprKind::Name(path) => self.assigned_name(path),
            _ => {
                self.expr(target);
                self.log.error(
                    Code::ReadOnly,
                    target.span,
                    "only a variable, a field or an element can be assigned to",
                );
            }
        }
    }

    fn is_unknown_value(&self, path: &Path) -> bool {
        path.prefix.is_empty()
            && self.local(path).is_none()
            && self.peek(Namespace::Value, &path.name).is_none()
    }

    fn assigned_name(&mut self, path: &Path) {
        self.bare_name(path);
        match self.names.symbol(&path.name) {
            Symbol::Variable(id) if self.names.variables[id].storage != Storage::BuiltIn => {}
            Symbol::Unknown => {}
            _ => self.log.error(Code::ReadOnly, path.span(), format!("`{path}` is read-only")),
        }
    }

    pub(super) fn expr(&mut self, expr: &'a Expr) {
        if self.log.must_stop(expr.span) {
            return;
        }
        match &expr.kind {
            ExprKind::Name(path) => self.value_name(path),
            ExprKind::Def(path) => self.def_name(path, expr.span),
            ExprKind::Argument(name) => self.bracketed_name(name, expr.span),
            ExprKind::Call(call) => self.call(call, expr),
            ExprKind::Block(block) => self.block_argument(block),
            ExprKind::Index(list, index) => self.index(list, index),
            ExprKind::Match(value, arms) => {
                self.expr(value);
                for arm in arms {
                    self.arm(arm, arm.body.outer, |resolver| resolver.expr(&arm.body));
                }
            }
            _ => expr.each_child(&mut |child| self.expr(child)),
        }
        if let Some(caller) = self.scope.function
            && self.names.calls_function(expr)
        {
            self.dependencies.calls.push((caller, expr));
        }
    }

    pub(super) fn value_name(&mut self, path: &'a Path) {
        let Some(definition) = self.bare_name(path) else { return };
        self.names.definitions[definition].is_used = true;
        match self.names.symbol(&path.name) {
            // In code that did not parse, the name may be the start of a call.
            Symbol::Function(_) if self.log.quiet => self.mark_unresolved(&path.name),
            Symbol::Function(_) => self.dependencies.function_values.push((self.scope.function, &path.name)),
            _ => self.check_arity(&path.name, definition, 0),
        }
    }

    fn index(&mut self, list: &'a Expr, index: &'a Expr) {
        self.expr(list);
        let detached = index.name().filter(|_| is_detached_index(&self.program.sources, list, index));
        match detached.and_then(|name| Some((name, self.scope.find(&name.text)?))) {
            // This may be a command `[name]` that lacks the `;` before it. Only the type checker can tell, so the
            // read does not decide how the argument is passed.
            Some((name, variable)) => {
                let definition = self.read_local(name, variable, None);
                self.names.definitions[definition].is_used = true;
            }
            None => self.expr(index),
        }
    }

    /// Resolves a block that is passed as an argument. The loops around the call are hidden from it.
    fn block_argument(&mut self, block: &'a Block) {
        let loops = take(&mut self.scope.loops);
        let was_inside = replace(&mut self.scope.in_block_argument, true);
        self.block(block);
        self.scope.loops = loops;
        self.scope.in_block_argument = was_inside;
    }

    fn call(&mut self, call: &'a Call, whole: &Expr) {
        self.callee(call, whole);
        let captures = call.arguments.iter().map(|argument| self.argument(argument)).collect();
        if let Some(callee) = self.names.function(call) {
            self.names.calls.insert(call.callee.name.id, CallSite { captures, is_recursive: false });
            if !self.log.quiet {
                let variables = self.names.functions[callee].arguments.iter().copied();
                self.dependencies.flows.extend(call.arguments.iter().zip(variables));
            }
        }
    }

    /// Resolves an argument, and returns its captures: the locals that it mentions but does not declare.
    fn argument(&mut self, argument: &'a Expr) -> Vec<VariableId> {
        let first_mention = self.scope.mentions.len();
        let first_inner = self.names.variables.next_key();
        self.expr(argument);
        let mut captures = self.scope.mentions.split_off(first_mention);
        captures.retain(|&id| id < first_inner);
        captures.sort();
        captures.dedup();
        self.log.budget.keep(size_of_val(&captures[..]));
        self.scope.mentions.extend(&captures);
        captures
    }
}
