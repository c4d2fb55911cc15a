//! The typing rules of declarations and commands.

use super::TypeChecker;
use super::flow::{can_finish, contains_command};
use crate::analysis::data::Type;
use crate::analysis::names::{ConstantId, FunctionId, ranges_of};
use crate::base::{Code, Diagnostic, Span};
use crate::syntax::ast::{
    Arithmetic, Block, Claim, Command, CommandKind, Constant, Expr, Function, Let, LoopKind, Name, Pattern,
    PatternKind, Range, TestStep,
};

impl TypeChecker<'_, '_> {
    pub(super) fn constant(&mut self, id: ConstantId) {
        let constant = &self.names.constants[id];
        let ty = self.types.constants[id];
        let Constant { name, value, range, choices, is_param, .. } = &*constant.syntax;
        self.log.quiet = !constant.has_value;
        self.operand(value, ty, &name.text);
        if let Some(range) = range {
            self.range(range);
        }
        if let Some(choices) = choices {
            self.types.expected[choices.id] = ty.list();
            let found = self.expr(choices);
            if !self
                .require(found, ty.list(), choices.span, || format!("the list of choices of `{}`", name.text))
            {
                self.types.mismatched.insert(choices.id);
            }
        }
        if self.log.quiet {
            self.bind_to_error(ty);
        }
        let is_limited = choices.is_some() || ranges_of(constant.annotation.as_ref()).whole().is_some();
        match (self.resolve(ty), range) {
            (Type::INT, None) if *is_param && !is_limited => {
                let error =
                    Diagnostic::error(Code::Syntax, value.outer, "a `param` that is an `int` needs a range");
                self.log.push(error.help("write the values that it may take after it, such as `in 1..=10`"));
            }
            (Type::INT | Type::ERROR, _) | (_, None) => {}
            (other, Some(range)) => {
                let message = format!("a `param` of type {} takes no range", self.show(other));
                let error = Diagnostic::error(Code::TypeMismatch, range.span(), message);
                self.log.push(error.help("remove the range, or list the choices, as in `in [Left, Right]`"));
            }
        }
        self.log.quiet = false;
    }

    pub(super) fn range(&mut self, range: &Range) {
        for end in range.ends() {
            self.operand(end, Type::INT, "..");
        }
    }

    /// Checks a function's body, and reports a function that returns a value but can reach its end.
    pub(super) fn function(&mut self, id: FunctionId) {
        self.function = Some(id);
        let function = &self.names.functions[id];
        let result = self.types.results[id];
        let Function { name, body, .. } = &*function.syntax;
        self.block(body);
        let returns = contains_command(body, |command| matches!(command.kind, CommandKind::Return(_)));
        let has_syntax_error = self.names.definitions[function.definition].has_syntax_error;
        // A command that did not parse may have been the only `return`.
        if has_syntax_error || (!returns && contains_command(body, |command| command.has_syntax_error)) {
            self.bind_to_error(result);
            return;
        }
        // An override that never returns takes the result of its original.
        let has_given_result = function.result.is_some() || function.original.is_some();
        let returns_nothing = can_finish(body) || (!has_given_result && !returns);
        if returns_nothing && !self.unify(result, Type::NOTHING, name.span) {
            let message =
                format!("`{}` returns {}, but can end without a `return`", name.text, self.show(result));
            let end = Span { start: body.span.end - 1, ..body.span };
            self.log.push(
                Diagnostic::error(Code::MissingReturn, name.span, message).label(end, "it can get here"),
            );
        }
    }

    pub(super) fn block(&mut self, block: &Block) {
        let quiet = self.log.quiet;
        for command in &block.commands {
            self.log.quiet = command.has_syntax_error;
            self.command(command);
            command.each_block(&mut |block| self.block(block));
            self.program.loaded_by(command).for_each(|file| self.block(&file.block));
        }
        self.log.quiet = quiet;
    }

    fn command(&mut self, command: &Command) {
        match &command.kind {
            CommandKind::Turn(side) => self.operand(side, Type::SIDE, "turn"),
            CommandKind::Mark(bit) => self.operand(bit, Type::INT, "mark"),
            CommandKind::Unmark(bit) => self.operand(bit, Type::INT, "unmark"),
            CommandKind::Wait(Some(rounds)) => self.operand(rounds, Type::INT, "wait"),
            CommandKind::Exactly(rounds, _) => self.operand(rounds, Type::INT, "exactly"),
            CommandKind::Run(expr) | CommandKind::Become(expr) => {
                self.expr(expr);
            }
            CommandKind::If(..) => {
                command.each_expression(&mut |condition| self.operand(condition, Type::BOOL, "if"))
            }
            CommandKind::Match(value, arms) => self.arms(value, arms),
            CommandKind::Loop(repeated) => self.loop_header(&repeated.kind),
            CommandKind::Return(value) => self.return_command(value.as_ref(), command.span),
            CommandKind::Assert(claim) => self.assertion(claim),
            CommandKind::Def(name, value) => self.initialiser(name, value),
            CommandKind::Let(declared) => self.let_command(declared),
            CommandKind::Assign(place, operator, value) => self.assignment(place, *operator, value),
            CommandKind::Step(step) => self.step(step),
            _ => {}
        }
    }

    fn step(&mut self, step: &TestStep) {
        match step {
            TestStep::World(_) | TestStep::Colony { routine: None, .. } => {}
            TestStep::Colony { routine: Some(routine), .. } => {
                self.expr(routine);
            }
            TestStep::Seed(seed) => self.operand(seed, Type::INT, "seed"),
            TestStep::Run(rounds) => self.operand(rounds, Type::INT, "run"),
            TestStep::Expect { claim, within } => {
                if let Claim::Condition(condition) = claim {
                    self.operand(condition, Type::BOOL, "expect");
                }
                if let Some(rounds) = within {
                    self.operand(rounds, Type::INT, "within");
                }
            }
        }
    }

    fn loop_header(&mut self, kind: &LoopKind) {
        match kind {
            LoopKind::Forever => {}
            LoopKind::While(condition) => self.operand(condition, Type::BOOL, "while"),
            LoopKind::Repeat(count) => self.operand(count, Type::INT, "repeat"),
            LoopKind::ForRange(pattern, range) => {
                self.range(range);
                self.destructure(pattern, &range.start, Type::INT);
            }
            LoopKind::ForList(pattern, list) => {
                let item = self.fresh_value();
                self.operand(list, item.list(), "for");
                if self.resolve(self.types.expressions[list.id]).list_depth == 0 {
                    self.bind_to_error(item);
                }
                self.destructure(pattern, list, item);
            }
        }
    }

    fn let_command(&mut self, Let { pattern, value, .. }: &Let) {
        if let PatternKind::Variable(name) = &pattern.kind {
            return self.initialiser(name, value);
        }
        let ty = match self.names.annotated_lets.get(&pattern.span) {
            Some(declared) => declared.ty,
            None => self.fresh_value(),
        };
        self.expect(value, ty, || "this `let`".to_owned());
        self.destructure(pattern, value, ty);
    }

    /// Checks that `pattern` can match `value`, whose type is `ty`.
    fn destructure(&mut self, pattern: &Pattern, value: &Expr, ty: Type) {
        if !self.pattern(pattern, ty) {
            self.types.mismatched.insert(value.id);
        }
    }

    /// Checks the value that a `let` or a `def` stores in the variable `name`.
    fn initialiser(&mut self, name: &Name, value: &Expr) {
        let ty = self.type_of_name(name);
        self.operand(value, ty, &name.text);
        if self.log.quiet {
            self.bind_to_error(ty);
        }
    }

    fn return_command(&mut self, value: Option<&Expr>, span: Span) {
        let wanted = self.function.map_or(Type::ERROR, |id| self.types.results[id]);
        let names = self.names;
        let function = self.function;
        let subject = || match function {
            Some(id) => format!("the result of `{}`", names.functions[id].syntax.name.text),
            None => String::new(),
        };
        match value {
            Some(value) => self.expect(value, wanted, subject),
            None => {
                self.require(Type::NOTHING, wanted, span, subject);
            }
        }
        if self.log.quiet {
            self.bind_to_error(wanted);
        }
    }

    fn assertion(&mut self, claim: &Expr) {
        self.operand(claim, Type::BOOL, "assert");
        if let Some(test) = claim.descendants().find(|part| part.is_test()) {
            let error = Diagnostic::error(
                Code::TakesTime,
                test.span,
                "`assert` is checked while compiling, so it cannot hold a test",
            );
            self.log.push(error.help("store the result with `let`, and assert on that"));
        }
    }

    fn assignment(&mut self, place: &Expr, operator: Option<Arithmetic>, value: &Expr) {
        if let Some(operator) = operator {
            let symbol = format!("{}=", operator.symbol());
            self.operand(place, Type::INT, &symbol);
            self.operand(value, Type::INT, &symbol);
            return;
        }
        let subject = || place.name().map_or("the assignment".to_owned(), |name| format!("`{}`", name.text));
        let wanted = self.value(place, subject);
        self.expect(value, wanted, subject);
    }
}
