//! The grammar of patterns, and of the arms that hold them.

use std::sync::Arc;

use super::{Parser, shrink_to_fit};
use crate::base::Span;
use crate::syntax::ast::{Arm, Expr, ExprKind, Pattern, PatternKind};
use crate::syntax::token::TokenKind::*;

impl Parser<'_, '_> {
    /// Parses the braces of a `match`, and each arm in them.
    pub(super) fn arms<Body>(&mut self, body: impl Fn(&mut Self) -> Body) -> Vec<Arm<Body>> {
        self.check_ocaml_with();
        self.resume_at_block();
        self.eat_comments();
        let opening = self.position;
        let indent = self.indent_of_open_block();
        let mut arms = Vec::new();
        self.recovery.ends_by_indent |= self.peek() == Colon;
        self.expect(OpenBrace);
        if self.recovery.in_panic_mode {
            return arms;
        }
        loop {
            self.eat_comments();
            if self.at_block_end() || self.is_outdented(indent) {
                self.close_block(opening, indent);
                return shrink_to_fit(arms);
            }
            let first = self.position;
            let (pattern, guard) = self.arm_head();
            arms.push(Arm { pattern, guard, body: body(self) });
            self.end_arm(first, indent);
        }
    }

    fn arm_head(&mut self) -> (Pattern, Option<Expr>) {
        let pattern = self.pattern();
        let guard = self.eat(If).then(|| self.nested(Self::condition));
        self.expect(FatArrow);
        (pattern, guard)
    }

    fn end_arm(&mut self, first: usize, indent: Option<u32>) {
        let closed = self.previous().kind.closes_block();
        if !self.eat_past_comments(Comma) && !closed && !self.at_block_end() && !self.is_outdented(indent) {
            self.expected("`,` or `}`", Some(Comma));
        }
        if self.recovery.in_panic_mode {
            self.skip_arm(first);
        }
    }

    fn finish_pattern(&mut self, start: Span, kind: PatternKind) -> Pattern {
        self.charge_for_node::<Pattern>();
        Pattern { kind, span: self.span_from(start) }
    }

    /// Parses the pattern of a `let` or a `for`.
    pub(super) fn binding_pattern(&mut self) -> Pattern {
        self.recover_mut();
        let start = self.span();
        let kind = match (self.peek(), self.peek_ahead(1)) {
            (OpenParen, _) => self.parenthesised_pattern(Self::binding_pattern),
            (Name, OpenParen | ColonColon) => {
                PatternKind::Named(Box::new(self.path()), self.fields(Self::binding_pattern))
            }
            _ => PatternKind::Variable(self.name()),
        };
        self.finish_pattern(start, kind)
    }

    fn pattern(&mut self) -> Pattern {
        let start = self.span();
        let mut choices = vec![self.single_pattern()];
        while self.eat(Bar) {
            choices.push(self.single_pattern());
        }
        if choices.len() == 1 {
            choices.remove(0)
        } else {
            self.finish_pattern(start, PatternKind::Either(choices))
        }
    }

    fn single_pattern(&mut self) -> Pattern {
        let start = self.span();
        let kind = match self.peek() {
            Name if self.at_word("_") => self.bump_as(PatternKind::Any),
            keyword @ (True | False) => self.bump_as(PatternKind::Bool(keyword == True)),
            OpenParen => self.parenthesised_pattern(Self::pattern),
            Name | Number | Minus | DotDot | DotDotEqual => self.value_pattern(),
            _ => {
                self.expected("a pattern", None);
                return Pattern { kind: PatternKind::Error, span: self.after_previous() };
            }
        };
        self.finish_pattern(start, kind)
    }

    fn fields(&mut self, field: fn(&mut Self) -> Pattern) -> Vec<Pattern> {
        self.nested(|parser| parser.list(OpenParen, CloseParen, field))
    }

    fn parenthesised_pattern(&mut self, part: fn(&mut Self) -> Pattern) -> PatternKind {
        let mut parts = self.fields(part);
        if self.is_tuple(parts.len()) { PatternKind::Tuple(parts) } else { parts.remove(0).kind }
    }

    /// Parses a pattern that starts with a number or a name, or a range with no start.
    fn value_pattern(&mut self) -> PatternKind {
        let first = self.bound(i64::MIN);
        if matches!(self.peek(), DotDot | DotDotEqual) {
            return self.range_pattern(first);
        }
        match first.kind {
            ExprKind::Int(number) => PatternKind::Int(number),
            ExprKind::Name(path) if self.peek() == OpenParen => {
                PatternKind::Named(path, self.fields(Self::pattern))
            }
            ExprKind::Name(path) if path.name.text == "Marker" => {
                PatternKind::Named(path, vec![self.nested(Self::single_pattern)])
            }
            ExprKind::Name(path) => PatternKind::Named(path, vec![]),
            _ => PatternKind::Error,
        }
    }

    fn range_pattern(&mut self, start: Expr) -> PatternKind {
        let inclusive = self.peek() == DotDotEqual;
        self.bump();
        let is_open = !matches!(self.peek(), Name | Number | Minus);
        if is_open && (inclusive || start.span.range().is_empty()) {
            self.expected("the end of the range", None);
        }
        let end = self.bound(i64::MAX);
        PatternKind::Range(Arc::new(self.new_range(start, end, inclusive || is_open)))
    }

    /// Parses a number or a name. If neither is next, the result is the number `otherwise`, with an empty
    /// span.
    fn bound(&mut self, otherwise: i64) -> Expr {
        let start = self.span();
        let kind = match self.peek() {
            Name => ExprKind::Name(Box::new(self.path())),
            Number | Minus => self.number(),
            _ => return self.new_expr(self.after_previous(), ExprKind::Int(otherwise)),
        };
        self.finish_expr(start, kind)
    }
}
