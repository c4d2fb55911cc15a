//! Walks the code, keeping track of the scopes and loops around each name.

use std::collections::HashMap;

use super::lookup::Spelling;
use super::{CallEdge, CallSite, FunctionId, Resolver, Storage, Symbol, VariableId};
use crate::base::Span;
use crate::base::suggest::did_you_mean;
use crate::base::{Code, Diagnostic};
use crate::syntax::ast::*;

/// What can be seen from one point of a function or of the top level.
#[derive(Default)]
pub(super) struct Scope<'a> {
    pub function: Option<FunctionId>,
    /// The locals of each name, innermost last.
    locals: HashMap<&'a str, Vec<VariableId>>,
    /// The names in `locals`, in the order in which they were declared.
    declared: Vec<&'a str>,
    /// Every mention of a local so far, from which an argument's captures are read.
    pub mentions: Vec<VariableId>,
    /// How each argument was first read.
    pub spellings: HashMap<VariableId, (Spelling, Span)>,
    /// The labels of the loops that a `break` can leave.
    loops: Vec<Option<&'a str>>,
    in_block_argument: bool,
}

impl<'a> Scope<'a> {
    pub fn find(&self, name: &str) -> Option<VariableId> {
        self.locals.get(name)?.last().copied()
    }

    pub fn visible(&self) -> impl Iterator<Item = &str> {
        self.declared.iter().copied()
    }

    fn leave_to(&mut self, declared: usize) {
        for name in self.declared.drain(declared..) {
            self.locals.get_mut(name).and_then(Vec::pop);
        }
    }
}

impl<'a> Resolver<'a, '_> {
    pub(super) fn resolve_bodies(&mut self) {
        self.commands(&self.program.main);
        for id in 0..self.names.functions.len() {
            self.scope = Scope { function: Some(id), ..Scope::default() };
            for argument in self.names.functions[id].arguments.clone() {
                self.enter(argument);
            }
            self.commands(&self.names.functions[id].syntax.body);
        }
    }

    fn enter(&mut self, id: VariableId) {
        let variable = &self.names.variables[id];
        let (name, span) = (variable.name, variable.span);
        let hides_constant = matches!(self.globals.get(name), Some((Symbol::Constructor(_), _)));
        if hides_constant && name.starts_with(char::is_uppercase) && variable.storage != Storage::TopLevel {
            self.errors.push(
                Diagnostic::error(Code::UnknownName, span, format!("`{name}` is a constant"))
                    .help("choose another name"),
            );
        }
        self.scope.locals.entry(name).or_default().push(id);
        self.scope.declared.push(name);
    }

    fn enter_new(&mut self, name: &'a Name) {
        let id = self.new_variable(name, Storage::Local, None);
        self.enter(id);
    }

    fn scoped(&mut self, inside: impl FnOnce(&mut Self)) {
        let declared = self.scope.declared.len();
        inside(self);
        self.scope.leave_to(declared);
    }

    fn block(&mut self, block: &'a Block) {
        self.scoped(|it| it.commands(block));
    }

    fn commands(&mut self, block: &'a Block) {
        block.commands.iter().for_each(|command| self.command(command));
    }

    fn command(&mut self, command: &'a Command) {
        match &command.kind {
            CommandKind::Assign(place, _, value) => {
                self.place(place);
                return self.expr(value);
            }
            CommandKind::Become(call) => return self.change_of_role(call),
            _ => command.expressions().into_iter().for_each(|expr| self.expr(expr)),
        }
        match &command.kind {
            CommandKind::Match(_, arms) => {
                arms.iter().for_each(|(case, body)| self.arm(case, |it| it.commands(body)))
            }
            CommandKind::Loop(it) => self.loop_body(it),
            CommandKind::Break(label) => self.check_jump("break", label.as_ref(), command.span),
            CommandKind::Continue(label) => self.check_jump("continue", label.as_ref(), command.span),
            CommandKind::Return(_) => self.check_return(command.span),
            CommandKind::Def(name, value) => {
                self.flows.extend(self.names.variable(name).map(|id| (value, id)))
            }
            CommandKind::Let(binding, _) => {
                let top_level = self.names.variable(&binding.name);
                let id = top_level.unwrap_or_else(|| self.annotated_variable(binding, Storage::Local));
                self.enter(id);
            }
            CommandKind::Use(_, Some(file)) => self.commands(file),
            _ => command.blocks().into_iter().for_each(|block| self.block(block)),
        }
    }

    fn loop_body(&mut self, it: &'a Loop) {
        self.scope.loops.push(it.label.as_ref().map(|label| label.text.as_str()));
        self.scoped(|this| {
            if let LoopKind::ForRange(name, _) | LoopKind::ForList(name, _) = &it.kind {
                this.enter_new(name);
            }
            this.commands(&it.body);
        });
        self.scope.loops.pop();
    }

    fn check_jump(&mut self, keyword: &str, label: Option<&Name>, span: Span) {
        let loops = &self.scope.loops;
        if label.map_or(!loops.is_empty(), |label| loops.contains(&Some(&label.text))) {
            return;
        }
        match label {
            _ if self.scope.in_block_argument => self.refuse_leaving_block(keyword, span),
            Some(label) => self.report_unknown(label, "enclosing loop", |it| {
                did_you_mean(&label.text, it.scope.loops.iter().flatten().copied())
            }),
            None => self.errors.push(Diagnostic::error(
                Code::UnknownName,
                span,
                format!("`{keyword}` is outside any loop"),
            )),
        }
    }

    fn check_return(&mut self, span: Span) {
        if self.scope.in_block_argument {
            self.refuse_leaving_block("return", span);
        } else if self.scope.function.is_none() {
            let error = Diagnostic::error(Code::UnknownName, span, "`return` is outside any function");
            self.errors.push(error.help("to stand still for good, write `loop { }`"));
        }
    }

    fn refuse_leaving_block(&mut self, keyword: &str, span: Span) {
        let error = Diagnostic::error(
            Code::UnknownName,
            span,
            format!("`{keyword}` cannot leave a block that is an argument"),
        );
        self.errors.push(error.help("only `become` can; or set a variable, and test it after the call"));
    }

    fn change_of_role(&mut self, call: &'a Call) {
        self.call(call);
        if matches!(self.names.symbol(&call.name), Symbol::Constructor(_) | Symbol::Len) {
            let message = format!("`become` needs a `fun`, and `{}` is not one", call.name.text);
            self.errors.push(Diagnostic::error(Code::UnknownName, call.name.span, message));
        }
    }

    /// The left of an assignment. Assigning to a variable is no use of it.
    fn place(&mut self, place: &'a Expr) {
        let error = match &place.kind {
            ExprKind::Field(base, _) => return self.place(base),
            ExprKind::Index(base, index) => {
                self.place(base);
                return self.expr(index);
            }
            ExprKind::Argument(_) | ExprKind::Error => return self.expr(place),
            ExprKind::Name(name) | ExprKind::Def(name) if self.is_only_a_def(name) => Diagnostic::error(
                Code::UnknownName,
                place.span,
                format!("`{}` is a `def`, which `=` cannot change", name.text),
            )
            .help(format!("write `def {} = ...`", name.text)),
            ExprKind::Name(name) => {
                self.bare_name(name);
                match self.names.symbol(name) {
                    Symbol::Variable(id) if self.names.variables[id].storage != Storage::BuiltIn => return,
                    Symbol::Unknown => return,
                    _ => Diagnostic::error(
                        Code::UnknownName,
                        place.span,
                        format!("`{}` is read-only", name.text),
                    ),
                }
            }
            _ => Diagnostic::error(
                Code::UnknownName,
                place.span,
                "only a variable, a field or an element can be assigned to",
            ),
        };
        self.errors.push(error);
    }

    fn is_only_a_def(&self, name: &Name) -> bool {
        self.defs.contains_key(name.text.as_str())
            && self.scope.find(&name.text).is_none()
            && self.global(name).is_none()
    }

    fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Name(name) => {
                self.bare_name(name);
                self.check_count(name, 0);
            }
            ExprKind::Def(name) => self.def_name(name),
            ExprKind::Argument(name) => self.bracketed_name(name),
            ExprKind::Call(call) => self.call(call),
            ExprKind::Block(block) => self.block_argument(block),
            ExprKind::Match(value, arms) => {
                self.expr(value);
                arms.iter().for_each(|(case, result)| self.arm(case, |it| it.expr(result)));
            }
            _ => expr.children().into_iter().for_each(|child| self.expr(child)),
        }
        if let Some(name) = expr.name() {
            self.mark_read(name);
        }
    }

    fn block_argument(&mut self, block: &'a Block) {
        let loops = std::mem::take(&mut self.scope.loops);
        let was_inside = std::mem::replace(&mut self.scope.in_block_argument, true);
        self.block(block);
        (self.scope.loops, self.scope.in_block_argument) = (loops, was_inside);
    }

    fn call(&mut self, call: &'a Call) {
        self.callee(&call.name);
        self.check_count(&call.name, call.arguments.len());
        let captures = call.arguments.iter().map(|argument| self.argument(argument)).collect();
        if let Symbol::Function(callee) = self.names.symbol(&call.name) {
            let (caller, name_id) = (self.scope.function, call.name.id);
            self.names.calls.insert(name_id, CallSite { captures, recursive: false });
            self.calls.push(CallEdge { caller, callee, name_id });
            self.flows
                .extend(call.arguments.iter().zip(self.names.functions[callee].arguments.iter().copied()));
            if caller != Some(callee) {
                self.mark_read(&call.name);
            }
        }
    }

    /// Resolves an argument, and gives the locals from outside it that it mentions.
    fn argument(&mut self, argument: &'a Expr) -> Vec<VariableId> {
        let (first_mention, first_inner) = (self.scope.mentions.len(), self.names.variables.len());
        self.expr(argument);
        let mut captures = self.scope.mentions.split_off(first_mention);
        captures.retain(|&id| id < first_inner && !self.names.variables[id].storage.is_global());
        captures.sort_unstable();
        captures.dedup();
        self.scope.mentions.extend(&captures);
        captures
    }

    fn arm(&mut self, pattern: &'a Pattern, body: impl FnOnce(&mut Self)) {
        self.scoped(|it| {
            let first = it.names.variables.len();
            it.pattern(pattern, first, &mut Vec::new());
            body(it);
        });
    }

    /// `first` is the first variable that the whole pattern may declare; `bound` collects what it binds.
    fn pattern(&mut self, pattern: &'a Pattern, first: VariableId, bound: &mut Vec<&'a str>) {
        match &pattern.kind {
            PatternKind::Named(name, fields) => {
                self.pattern_name(name, fields.is_empty(), first, bound);
                self.check_count(name, fields.len());
                fields.iter().for_each(|field| self.pattern(field, first, bound));
            }
            PatternKind::Either(choices) => {
                let before = bound.len();
                let mut expected = None;
                for choice in choices {
                    bound.truncate(before);
                    self.pattern(choice, first, bound);
                    bound[before..].sort_unstable();
                    if *expected.get_or_insert_with(|| bound[before..].to_vec()) != bound[before..] {
                        self.errors.push(Diagnostic::error(
                            Code::UnknownName,
                            choice.span,
                            "each side of a `|` must bind the same names",
                        ));
                    }
                }
            }
            _ => {}
        }
    }

    fn pattern_name(&mut self, name: &'a Name, bare: bool, first: VariableId, bound: &mut Vec<&'a str>) {
        let is_constant = |symbol| matches!(symbol, Symbol::Constructor(_) | Symbol::Param(_));
        if let Some(symbol) = self.global(name).filter(|&it| is_constant(it)) {
            self.bind(name, symbol);
            return self.mark_read(name);
        }
        // A misspelt variant must not become a variable that matches everything.
        if !bare || name.text.starts_with(char::is_uppercase) {
            return self
                .report_unknown(name, "variant or `param`", |it| it.similar_global(name, is_constant));
        }
        match self.scope.find(&name.text).filter(|&id| id >= first) {
            Some(_) if bound.contains(&name.text.as_str()) => {
                self.errors.push(Diagnostic::error(
                    Code::UnknownName,
                    name.span,
                    format!("this pattern binds `{}` twice", name.text),
                ));
            }
            Some(id) => self.bind(name, Symbol::Variable(id)),
            None => self.enter_new(name),
        }
        bound.push(&name.text);
    }
}
