//! The grammar of commands.

use super::{Parser, fitted};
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
            Drop => self.without_parentheses(CommandKind::Drop),
            MoveN => self.without_parentheses(CommandKind::MoveN),
            PickupN => self.without_parentheses(CommandKind::PickupN),
            Wait => {
                self.without_parentheses(());
                CommandKind::Wait(self.at_count().then(|| self.expression()))
            }
            Break => CommandKind::Break(self.label()),
            Continue => CommandKind::Continue(self.label()),
            Return => CommandKind::Return(self.peek().starts_expression().then(|| self.expression())),
            Become => CommandKind::Become(self.role()),
            Assert => CommandKind::Assert(self.expression()),
            Def => CommandKind::Def(self.name(), self.initial_value()),
            _ => self.let_command(),
        }
    }

    /// The expression after a keyword. If there is none, the error says `what` belongs there.
    fn operand(&mut self, what: &str) -> Expr {
        self.expect_operand(what);
        self.expression()
    }

    /// Whether a `wait` has a count. A test after it is a command that lacks its `;`.
    fn at_count(&self) -> bool {
        self.peek().starts_expression() && !matches!(self.peek(), Move | Pickup | Sense | Flip)
    }

    fn label(&mut self) -> Option<ast::Name> {
        (self.peek() == Label).then(|| self.take_name())
    }

    fn role(&mut self) -> Expr {
        let (start, callee) = (self.span(), self.path());
        let call = ast::Call { callee, arguments: self.arguments() };
        self.finish(start, ExprKind::Call(Box::new(call)))
    }

    fn let_command(&mut self) -> CommandKind {
        let (pattern, ty) = (self.binding_pattern(), self.annotation());
        CommandKind::Let(Box::new(ast::Let { pattern, ty, value: self.initial_value() }))
    }

    pub(super) fn initial_value(&mut self) -> Expr {
        self.expect(Equal);
        self.expression()
    }

    /// An assignment, or a call or test whose value is ignored.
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
            _ => return self.ignored(expr),
        };
        self.bump();
        CommandKind::Assign(Box::new(expr), operator, self.expression())
    }

    fn ignored(&mut self, expr: Expr) -> CommandKind {
        match &expr.kind {
            ExprKind::Call(_) | ExprKind::Argument(_) | ExprKind::Def(_) | ExprKind::Logic(..) => {}
            _ if expr.is_test() => {}
            ExprKind::Name(path) => self.refuse_bare_name(path),
            _ => self.fail(
                Diagnostic::error(Code::Syntax, expr.outer, "this value is not used")
                    .help("only `return` gives a function its result"),
            ),
        }
        CommandKind::Run(expr)
    }

    /// The expression before a block.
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
            if self.mend_elif() {
                continue;
            }
            if !self.eat_past_comments(Else) {
                self.refuse_second_block(keyword);
                return CommandKind::If(fitted(branches), None);
            }
            if keyword == IfN {
                let error =
                    Diagnostic::error(Code::Syntax, self.previous().span, "`ifn` is an `if` with no `else`");
                self.report(error.help("write `if`; to negate a condition, write `not`"));
            }
            self.pass_comments();
            if !matches!(self.peek(), If | IfN | MovIf | PickupIf) {
                return CommandKind::If(fitted(branches), Some(self.block()));
            }
        }
    }

    fn branch(&mut self) -> Branch {
        let keyword = self.tokens[self.at];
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
        let header = self.since(start);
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
            return LoopKind::ForRange(pattern, self.ml_range());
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

    fn arm_body(&mut self) -> Block {
        self.pass_comments();
        if self.peek().opens_block() {
            return self.block();
        }
        if self.trouble.is_stuck {
            return Block { commands: vec![], style: BlockStyle::Bare, span: self.gap() };
        }
        let (start, mut commands) = (self.span(), std::mem::take(&mut self.comments));
        let was_broken = std::mem::take(&mut self.trouble.is_broken);
        let kind = self.nested(Self::command);
        let span = self.since(start);
        self.charge::<Command>();
        commands.push(Command { kind, span, is_broken: self.trouble.is_broken });
        self.trouble.is_broken |= was_broken;
        Block { commands: fitted(commands), style: BlockStyle::Bare, span }
    }
}
