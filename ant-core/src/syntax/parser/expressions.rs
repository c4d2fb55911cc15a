//! The grammar of expressions, except for infix operators.

use super::operators::Precedence;
use super::{Parser, shrink_to_fit};
use crate::base::{Code, Diagnostic, EntityRef, Fix, Span};
use crate::syntax::ast::{Call, Expr, ExprId, ExprKind, Path};
use crate::syntax::lexer::literals::magnitude;
use crate::syntax::token::TokenKind::{self, *};

/// Returns whether `expr` could have a function as its value.
fn may_be_called(expr: &Expr) -> bool {
    !expr.is_test() && !matches!(expr.kind, ExprKind::Int(_) | ExprKind::Bool(_))
}

/// Returns the error for an operand of a `sense` or a `flip` that goes on at `span`.
fn needs_parentheses(keyword: TokenKind, span: Span) -> Diagnostic {
    let keyword = keyword.spelling();
    let message = format!("an operand of `{keyword}` that is more than a name or a number needs parentheses");
    Diagnostic::error(Code::Syntax, span, message)
}

impl Parser<'_, '_> {
    pub(super) fn expression(&mut self) -> Expr {
        self.operators_from(Precedence::Or)
    }

    fn inner_expression(&mut self) -> Expr {
        self.nested(Self::expression)
    }

    pub(super) fn new_expr(&mut self, span: Span, kind: ExprKind) -> Expr {
        self.charge_for_node::<Expr>();
        let id = ExprId::new(self.session.expressions);
        self.session.expressions += 1;
        Expr { kind, span, outer: span, id }
    }

    /// Creates an expression that spans from `start` to the last token that was consumed.
    pub(super) fn finish_expr(&mut self, start: Span, kind: ExprKind) -> Expr {
        self.new_expr(self.span_from(start), kind)
    }

    pub(super) fn expect_operand(&mut self, what: &str) {
        if !self.peek().starts_expression() {
            self.expected(what, None);
        }
    }

    /// Consumes the next token, and returns `parsed`, which is the node for that token.
    pub(super) fn bump_as<T>(&mut self, parsed: T) -> T {
        self.bump();
        parsed
    }

    /// Parses an operand of an infix operator, with any prefix operators.
    pub(super) fn prefixed(&mut self) -> Expr {
        self.eat_comments();
        match (self.peek(), self.peek_ahead(1), self.peek_ahead(2)) {
            (Bang, Name, after) if after != OpenParen => self.postfixed(),
            (Bang | Not, ..) => self.negation(),
            (Minus, ..) => self.minus(),
            (If, ..) => self.nested(Self::if_expression),
            (Match, ..) => self.nested(Self::match_expression),
            (Sense | Flip, ..) => self.test(),
            _ => self.postfixed(),
        }
    }

    fn negation(&mut self) -> Expr {
        if self.peek() == Bang {
            let error =
                Diagnostic::error(Code::ForeignSyntax, self.span(), "`!` reads a `def`, and never negates");
            self.report(error.fix(Fix::write(self.span(), "not ")));
        }
        let start = self.bump();
        let operand = self.nested(|parser| parser.operators_from(Precedence::Not));
        self.finish_expr(start, ExprKind::Not(Box::new(operand)))
    }

    fn minus(&mut self) -> Expr {
        let start = self.span();
        let kind = if self.peek_ahead(1) == Number {
            self.number()
        } else {
            self.bump();
            ExprKind::Negate(Box::new(self.nested(Self::prefixed)))
        };
        self.finish_expr(start, kind)
    }

    /// Parses a number together with its sign. Otherwise the smallest `int` could not be written.
    pub(super) fn number(&mut self) -> ExprKind {
        let start = self.span();
        let sign = if self.eat(Minus) { -1 } else { 1 };
        let Some(magnitude) = magnitude(self.token_text()).filter(|_| self.peek() == Number) else {
            self.expected("a number", None);
            return ExprKind::Error;
        };
        let span = start.to(self.bump());
        if self.peek() == Dot && self.peek_ahead(1) == Number {
            let span = span.to(self.tokens[self.position + 1].span);
            self.fail(Diagnostic::error(Code::BadToken, span, "numbers are whole"));
        }
        i64::try_from(sign * i128::from(magnitude)).map(ExprKind::Int).unwrap_or_else(|_| {
            self.report(Diagnostic::error(
                Code::BadToken,
                span,
                "this number does not fit in a 64-bit `int`",
            ));
            ExprKind::Error
        })
    }

    /// Parses a `sense` or a `flip`.
    fn test(&mut self) -> Expr {
        let keyword = self.peek();
        let start = self.bump();
        let kind = match keyword {
            Sense => {
                let place = self.boxed_atom("a place such as `Ahead`");
                self.check_place_is_whole(&place);
                ExprKind::Sense(
                    place,
                    self.boxed_atom("a place and then a condition, as in `sense Ahead Food`"),
                )
            }
            _ => ExprKind::Flip(self.boxed_atom("the odds of the `flip`")),
        };
        if matches!(self.peek(), OpenParen | OpenBracket | Dot | Plus | Minus | Star | Slash | Mod)
            && !self.starts_line()
        {
            self.fail(needs_parentheses(keyword, self.span()));
        }
        self.finish_expr(start, kind)
    }

    /// Reports the place of a `sense` if it goes on after its first token, as in `sense ahead_on(side) Food`.
    ///
    /// A bracket there might also start the condition. It does not if another operand follows it.
    fn check_place_is_whole(&mut self, place: &Expr) {
        if matches!(self.peek(), Dot | Plus | Star | Slash | Mod) {
            return self.fail(needs_parentheses(Sense, self.span()));
        }
        let mut depth = 0_usize;
        for (index, token) in self.tokens.iter().enumerate().skip(self.position) {
            match token.kind {
                OpenParen | OpenBracket => depth += 1,
                _ if depth == 0 => return,
                CloseParen | CloseBracket => depth -= 1,
                // The search stays inside one test, so that a file of unclosed brackets takes linear time.
                Sense => return,
                _ => {}
            }
            if depth == 0 {
                let next = self.tokens[index + 1];
                if matches!(next.kind, Name | Bang | OpenParen | OpenBracket) && !next.starts_line {
                    let whole = place.outer.to(token.span);
                    let fix = Fix::new(format!("write `({})`", self.text(whole)), whole.before(), "(");
                    self.fail(needs_parentheses(Sense, whole).fix(fix.and(whole.after(), ")")));
                }
                return;
            }
        }
    }

    /// Parses a primary expression, followed by any indices, fields and arguments.
    pub(super) fn postfixed(&mut self) -> Expr {
        let start = self.span();
        let depth = self.depth;
        let deepest = std::mem::replace(&mut self.deepest, depth);
        let mut result = self.primary();
        while matches!(self.peek(), OpenBracket | Dot) || self.peek() == OpenParen && may_be_called(&result) {
            // Each of these is a node above everything before it, so it adds to the greatest depth so far.
            self.depth = self.deepest;
            result = self.postfix(start, Box::new(result));
        }
        self.depth = depth;
        self.deepest = self.deepest.max(deepest);
        result
    }

    fn postfix(&mut self, start: Span, base: Box<Expr>) -> Expr {
        self.descend();
        let kind = if self.peek() == OpenParen {
            ExprKind::Apply(base, self.arguments())
        } else if self.eat(OpenBracket) {
            let index = self.expression();
            self.expect(CloseBracket);
            ExprKind::Index(base, Box::new(index))
        } else if self.eat(Dot) && self.peek() == Number {
            let position = magnitude(self.token_text()).and_then(|position| position.try_into().ok());
            self.bump_as(ExprKind::Part(base, position.unwrap_or(u32::MAX)))
        } else {
            ExprKind::Field(base, Box::new(self.name()))
        };
        self.finish_expr(start, kind)
    }

    fn primary(&mut self) -> Expr {
        let start = self.span();
        let kind = match self.peek() {
            keyword @ (Move | Pickup) => {
                self.bump_as(if keyword == Move { ExprKind::Move } else { ExprKind::PickUp })
            }
            OpenBracket if !self.at_argument() => self.list_expression(),
            Name => self.name_or_call(),
            _ => return self.atom(),
        };
        let expr = self.finish_expr(start, kind);
        if expr.is_test() { self.recover_empty_parentheses(expr) } else { expr }
    }

    /// Returns whether the `[` that is next starts `[name]`, which reads an argument, rather than a list.
    fn at_argument(&self) -> bool {
        !self.in_constant && self.peek_ahead(1) == Name && self.peek_ahead(2) == CloseBracket
    }

    fn list_expression(&mut self) -> ExprKind {
        self.bump();
        if self.eat_past_comments(CloseBracket) {
            return ExprKind::List(vec![]);
        }
        let first = self.inner_expression();
        if !self.eat_past_comments(Semicolon) {
            return ExprKind::List(self.rest_of_list(vec![first], CloseBracket, Self::inner_expression));
        }
        let count = self.inner_expression();
        self.expect(CloseBracket);
        ExprKind::Repeat(Box::new(first), Box::new(count))
    }

    fn name_or_call(&mut self) -> ExprKind {
        let callee = self.path();
        if self.peek() != OpenParen || callee.name.text == "Marker" {
            return self.name_or_marker(callee);
        }
        ExprKind::Call(Box::new(Call { callee, arguments: self.arguments() }))
    }

    /// Makes an expression of `path`. `Marker` is special, because it takes its operand without parentheses.
    fn name_or_marker(&mut self, path: Path) -> ExprKind {
        if path.name.text != "Marker" {
            return ExprKind::Name(Box::new(path));
        }
        let bit = self.nested(|parser| parser.boxed_atom("a marker from 0 to 5"));
        ExprKind::Call(Box::new(Call { callee: path, arguments: vec![*bit] }))
    }

    fn arguments(&mut self) -> Vec<Expr> {
        self.list(OpenParen, CloseParen, |parser| {
            if parser.peek().opens_block() {
                let block = parser.nested(Self::block);
                return parser.new_expr(block.span, ExprKind::Block(block));
            }
            if parser.peek().is_command_keyword() {
                parser.expected("a value, or commands in a block: `{ ... }`", None);
            }
            parser.inner_expression()
        })
    }

    fn atom(&mut self) -> Expr {
        if self.peek() == OpenParen {
            return self.parenthesised();
        }
        let start = self.span();
        match self.plain_atom() {
            Some(kind) => self.finish_expr(start, kind),
            None => self.new_expr(self.after_previous(), ExprKind::Error),
        }
    }

    fn boxed_atom(&mut self, what: &str) -> Box<Expr> {
        self.expect_operand(what);
        Box::new(self.atom())
    }

    fn parenthesised(&mut self) -> Expr {
        let start = self.bump();
        let first = self.inner_expression();
        if self.peek_past_comments() == Comma {
            let parts = self.rest_of_list(vec![first], CloseParen, Self::inner_expression);
            return self.finish_expr(start, ExprKind::Tuple(parts));
        }
        self.expect(CloseParen);
        Expr { outer: self.span_from(start), ..first }
    }

    fn plain_atom(&mut self) -> Option<ExprKind> {
        Some(match self.peek() {
            Number => self.number(),
            keyword @ (True | False) => self.bump_as(ExprKind::Bool(keyword == True)),
            Name => {
                let path = self.path();
                self.name_or_marker(path)
            }
            Bang => {
                self.bump();
                ExprKind::Def(Box::new(self.path()))
            }
            OpenBracket if self.at_argument() => {
                self.bump();
                let name = self.take_name();
                self.bump_as(ExprKind::Argument(name))
            }
            _ => {
                self.expected("a value", None);
                return None;
            }
        })
    }

    fn if_expression(&mut self) -> Expr {
        let start = self.span();
        let mut arms = Vec::new();
        while self.eat(If) {
            let condition = self.condition();
            self.eat_past_comments(Then);
            arms.push((condition, self.braced_expression()));
            if !self.recover_elif() && !self.eat_past_comments(Else) {
                let message = "an `if` that gives a value needs an `else`";
                self.fail(Diagnostic::error(Code::Syntax, self.span_from(start), message));
            }
        }
        let otherwise = Box::new(self.braced_expression());
        self.finish_expr(start, ExprKind::If(shrink_to_fit(arms), otherwise))
    }

    fn match_expression(&mut self) -> Expr {
        let start = self.bump();
        let value = Box::new(self.condition());
        let arms = self.arms(|parser| {
            if parser.peek() == OpenBrace { parser.braced_expression() } else { parser.expression() }
        });
        self.finish_expr(start, ExprKind::Match(value, arms))
    }

    fn braced_expression(&mut self) -> Expr {
        self.expect(OpenBrace);
        let inner = self.expression();
        self.expect(CloseBrace);
        inner
    }
}
