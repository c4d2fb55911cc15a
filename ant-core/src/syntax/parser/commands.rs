//! The grammar of commands.

use super::{Parser, shrink_to_fit};
use crate::base::{Code, Diagnostic, Fix};
use crate::syntax::ast::{
    self, Arithmetic, Block, BlockStyle, Branch, Command, CommandKind, Expr, ExprKind, LoopKind,
};
use crate::syntax::token::TokenKind::*;

impl Parser<'_, '_> {
    pub(super) fn command(&mut self) -> CommandKind {
        if let Some(kind) = self.foreign_command() {
            return kind;
        }
        match (self.peek(), self.peek_ahead(1)) {
            (If | IfN | MovIf | PickupIf, _) | (Move | Pickup, Else) => self.if_command(),
            (Loop | While | Repeat | For | Label, _) => self.loop_command(),
            (Match, _) => self.match_command(),
            (Exactly, _) => self.exactly(),
            (Fun, _) => self.function(),
            (Enum | Struct | Type | Param, _) => self.declaration(),
            (Name, _) if self.at_const() => self.declaration(),
            (Name, _) if self.at_modifier("override") => self.override_function(),
            (Name, _) if self.at_test_block() => self.test_block(),
            (Name, _) if self.at_step() => self.step(),
            (Use, _) => self.use_command(),
            (OpenBrace, _) => CommandKind::Scope(self.block()),
            (keyword, _) if keyword.is_command_keyword() => self.keyword_command(),
            _ => self.expression_command(),
        }
    }

    fn keyword_command(&mut self) -> CommandKind {
        let keyword = self.peek();
        self.bump();
        match keyword {
            Turn => CommandKind::Turn(self.operand("`Left` or `Right`")),
            Mark => CommandKind::Mark(self.operand("a marker from 0 to 5")),
            Unmark => CommandKind::Unmark(self.operand("a marker from 0 to 5")),
            Drop => self.recover_empty_parentheses(CommandKind::Drop),
            MoveN => self.recover_empty_parentheses(CommandKind::MoveN),
            PickupN => self.recover_empty_parentheses(CommandKind::PickupN),
            Wait => {
                self.recover_empty_parentheses(());
                CommandKind::Wait(self.at_count().then(|| self.expression()))
            }
            Break => CommandKind::Break(self.label()),
            Continue => CommandKind::Continue(self.label()),
            Return => CommandKind::Return(self.peek().starts_expression().then(|| self.expression())),
            Become => CommandKind::Become(self.become_call()),
            Assert => CommandKind::Assert(self.expression()),
            Def => CommandKind::Def(self.name(), self.initial_value()),
            _ => self.let_command(),
        }
    }

    /// Parses the expression after a keyword. If there is none, the error says that `what` was expected.
    pub(super) fn operand(&mut self, what: &str) -> Expr {
        self.expect_operand(what);
        self.expression()
    }

    /// Returns whether the count of a `wait` is next. A test is not taken for a count: it is more likely the
    /// next command, with the `;` before it missing.
    fn at_count(&self) -> bool {
        self.peek().starts_expression() && !matches!(self.peek(), Move | Pickup | Sense | Flip)
    }

    fn label(&mut self) -> Option<ast::Name> {
        (self.peek() == Label).then(|| self.take_name())
    }

    fn become_call(&mut self) -> Expr {
        self.recover_keyword_as_name();
        if !matches!(self.peek(), Name | OpenBracket | OpenParen) {
            self.expected("a name", Some(Name));
        }
        let call = self.postfixed();
        if call.arguments().is_none() {
            self.expected("`(`", Some(OpenParen));
        }
        call
    }

    fn let_command(&mut self) -> CommandKind {
        let pattern = self.binding_pattern();
        let ty = self.annotation();
        CommandKind::Let(Box::new(ast::Let { pattern, ty, value: self.initial_value() }))
    }

    pub(super) fn initial_value(&mut self) -> Expr {
        self.expect(Equal);
        self.expression()
    }

    /// Parses an assignment, or a call or test whose value is ignored.
    fn expression_command(&mut self) -> CommandKind {
        if !self.peek().starts_expression() {
            self.expected("a command", None);
            return CommandKind::Error;
        }
        let expr = self.expression();
        let operator = match self.peek() {
            Equal => None,
            PlusEqual => Some(Arithmetic::Add),
            MinusEqual => Some(Arithmetic::Subtract),
            _ => return self.run_command(expr),
        };
        self.bump();
        CommandKind::Assign(Box::new(expr), operator, self.expression())
    }

    /// Makes a command of an expression whose value is ignored, and reports an error if it could have no
    /// effect.
    fn run_command(&mut self, expr: Expr) -> CommandKind {
        match &expr.kind {
            ExprKind::Argument(_) | ExprKind::Def(_) | ExprKind::Logic(..) => {}
            _ if expr.is_test() || expr.arguments().is_some() => {}
            ExprKind::Name(path) => self.report_bare_name(path),
            _ => self.fail(
                Diagnostic::error(Code::Syntax, expr.outer, "this value is not used")
                    .help("only `return` gives a function its result"),
            ),
        }
        CommandKind::Run(expr)
    }

    /// Parses the expression before a block, and reports a `=` that was meant as `==`.
    pub(super) fn condition(&mut self) -> Expr {
        let expr = self.expression();
        if self.peek() == Equal {
            let error = Diagnostic::error(Code::ForeignSyntax, self.span(), "`=` assigns, and has no value");
            self.fail(error.fix(Fix::new("compare with `==`", self.span(), "==")));
        }
        expr
    }

    pub(super) fn if_command(&mut self) -> CommandKind {
        let mut branches = Vec::new();
        loop {
            let keyword = self.peek();
            branches.push(self.branch());
            if self.recover_elif() {
                continue;
            }
            if !self.eat_past_comments(Else) {
                self.check_second_block(keyword);
                return CommandKind::If(shrink_to_fit(branches), None);
            }
            if keyword == IfN {
                let error =
                    Diagnostic::error(Code::Syntax, self.previous().span, "`ifn` is an `if` with no `else`");
                self.report(error.help("write `if`; to negate a condition, write `not`"));
            }
            self.eat_comments();
            if !matches!(self.peek(), If | IfN | MovIf | PickupIf) {
                return CommandKind::If(shrink_to_fit(branches), Some(self.block()));
            }
        }
    }

    fn branch(&mut self) -> Branch {
        let keyword = self.tokens[self.position];
        self.bump();
        let condition = matches!(keyword.kind, If | IfN).then(|| self.condition());
        if matches!(keyword.kind, Move | Pickup) {
            return Branch { keyword, condition, has_then: false, body: None };
        }
        self.resume_at_block();
        Branch { keyword, condition, has_then: self.eat_past_comments(Then), body: Some(self.block()) }
    }

    fn loop_command(&mut self) -> CommandKind {
        let label = self.label();
        if label.is_some() {
            self.expect(Colon);
        }
        let start = self.span();
        let kind = self.loop_header();
        let header = self.span_from(start);
        CommandKind::Loop(Box::new(ast::Loop { label, kind, header, body: self.block() }))
    }

    fn loop_header(&mut self) -> LoopKind {
        if self.eat(While) {
            return LoopKind::While(self.condition());
        } else if self.eat(Repeat) {
            return LoopKind::Repeat(self.condition());
        } else if self.eat(For) {
            return self.for_header();
        } else if !self.eat(Loop) {
            self.expected("a loop after the label", None);
        }
        LoopKind::Forever
    }

    fn for_header(&mut self) -> LoopKind {
        let pattern = self.binding_pattern();
        if self.peek() == Equal {
            return LoopKind::ForRange(pattern, self.ocaml_range());
        }
        self.expect(In);
        if self.at_parenthesised_range() {
            return LoopKind::ForRange(pattern, self.range());
        }
        let first = self.condition();
        match self.peek() {
            DotDot | DotDotEqual => LoopKind::ForRange(pattern, self.range_from(first)),
            _ => LoopKind::ForList(pattern, first),
        }
    }

    fn exactly(&mut self) -> CommandKind {
        self.bump();
        CommandKind::Exactly(self.condition(), self.block())
    }

    fn match_command(&mut self) -> CommandKind {
        self.bump();
        CommandKind::Match(self.condition(), self.arms(Self::arm_body))
    }

    /// Parses the body of an arm of a `match` command, which is a block or a single command.
    fn arm_body(&mut self) -> Block {
        self.eat_comments();
        if self.peek().opens_block() {
            return self.block();
        }
        if self.recovery.in_panic_mode {
            return Block { commands: vec![], style: BlockStyle::Bare, span: self.after_previous() };
        }
        let start = self.span();
        let mut commands = std::mem::take(&mut self.comments);
        let had_error = std::mem::take(&mut self.recovery.has_error);
        let kind = self.nested(Self::command);
        let span = self.span_from(start);
        self.charge_for_node::<Command>();
        commands.push(Command { kind, span, has_syntax_error: self.recovery.has_error, is_public: false });
        self.recovery.has_error |= had_error;
        Block { commands: shrink_to_fit(commands), style: BlockStyle::Bare, span }
    }
}
