//! The grammar of expressions, but for the operators between them.

use super::operators::Level;
use super::{Parsed, Parser};
use crate::base::Span;
use crate::base::{Code, Diagnostic};
use crate::syntax::ast::Arithmetic::Subtract;
use crate::syntax::ast::{Call, Expr, ExprKind};
use crate::syntax::token::{EXPRESSION_KEYWORDS, Kind, Kind::Fixed};

impl Parser<'_> {
    pub(super) fn at_expression(&self) -> bool {
        match self.peek() {
            Kind::Name | Kind::Int(_) | Fixed("(" | "[" | "!" | "-") => true,
            Fixed(word) => EXPRESSION_KEYWORDS.contains(&word),
            _ => false,
        }
    }

    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        self.operators_from(Level::Or)
    }

    fn inner_expression(&mut self) -> Parsed<Expr> {
        self.nested(Self::expression)
    }

    fn finish(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    pub(super) fn prefixed(&mut self) -> Parsed<Expr> {
        self.pass_comments();
        match (self.peek(), self.peek_ahead(1), self.peek_ahead(2)) {
            (Fixed("!"), Kind::Name, after) if after != Fixed("(") => self.postfixed(),
            (Fixed("!" | "not"), ..) => self.negation(),
            (Fixed("-"), ..) => self.minus(),
            (Fixed("if"), ..) => self.nested(Self::if_expression),
            (Fixed("match"), ..) => self.nested(Self::match_expression),
            (Fixed("sense" | "flip"), ..) => self.test(),
            _ => self.postfixed(),
        }
    }

    fn negation(&mut self) -> Parsed<Expr> {
        if self.peek() == Fixed("!") {
            let error = Diagnostic::error(Code::Syntax, self.span(), "`!` reads a `def`, and never negates");
            self.report(error.help("write `not`"));
        }
        let start = self.bump();
        let operand = self.nested(|parser| parser.operators_from(Level::Not))?;
        Ok(self.finish(start, ExprKind::Not(Box::new(operand))))
    }

    fn minus(&mut self) -> Parsed<Expr> {
        let start = self.bump();
        let kind = match self.nested(Self::prefixed)? {
            Expr { kind: ExprKind::Int(value), .. } => ExprKind::Int(-value),
            operand => {
                let zero = Box::new(Expr { kind: ExprKind::Int(0), span: start });
                ExprKind::Arithmetic(zero, vec![(Subtract, operand)])
            }
        };
        Ok(self.finish(start, kind))
    }

    fn test(&mut self) -> Parsed<Expr> {
        let (keyword, start) = (self.token_text(), self.bump());
        let kind = match keyword {
            "sense" => ExprKind::Sense(
                self.boxed_atom("a place such as `Ahead`")?,
                self.boxed_atom("a place and then a condition, as in `sense Ahead Food`")?,
            ),
            _ => ExprKind::Flip(self.boxed_atom("the odds of the `flip`")?),
        };
        if matches!(self.peek(), Fixed("(" | "[" | "." | "+" | "-" | "*" | "/" | "mod"))
            && !self.starts_line()
        {
            let message =
                format!("an operand of `{keyword}` that is more than a name or a number needs parentheses");
            return Err(self.fail(Diagnostic::error(Code::Syntax, self.span(), message)));
        }
        Ok(self.finish(start, kind))
    }

    fn postfixed(&mut self) -> Parsed<Expr> {
        let (start, depth) = (self.span(), self.depth);
        let deepest = std::mem::replace(&mut self.deepest, depth);
        let mut result = self.primary();
        while result.is_ok() && matches!(self.peek(), Fixed("[" | ".")) {
            // Each index or field wraps all that is before it.
            self.depth = self.deepest;
            result = result.and_then(|base| self.postfix(start, base));
        }
        (self.depth, self.deepest) = (depth, self.deepest.max(deepest));
        result
    }

    fn postfix(&mut self, start: Span, base: Expr) -> Parsed<Expr> {
        self.descend()?;
        let kind = if self.eat(".") {
            ExprKind::Field(Box::new(base), self.name()?)
        } else {
            self.bump();
            let index = self.expression()?;
            self.expect("]")?;
            ExprKind::Index(Box::new(base), Box::new(index))
        };
        Ok(self.finish(start, kind))
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let kind = match self.peek() {
            Fixed("move") => self.word(ExprKind::Move),
            Fixed("pickup") => self.word(ExprKind::PickUp),
            Fixed("[") if !self.at_argument() => {
                ExprKind::List(self.list("[", "]", Self::inner_expression)?)
            }
            Kind::Name if self.token_text() != "Marker" => self.name_or_call()?,
            _ => return self.atom(),
        };
        Ok(self.finish(start, kind))
    }

    fn word(&mut self, kind: ExprKind) -> ExprKind {
        self.bump();
        kind
    }

    fn at_argument(&self) -> bool {
        self.peek_ahead(1) == Kind::Name && self.peek_ahead(2) == Fixed("]")
    }

    fn name_or_call(&mut self) -> Parsed<ExprKind> {
        let name = self.unqualified_name()?;
        if self.peek() != Fixed("(") {
            return Ok(ExprKind::Name(name));
        }
        Ok(ExprKind::Call(Call { name, arguments: self.arguments()? }))
    }

    pub(super) fn arguments(&mut self) -> Parsed<Vec<Expr>> {
        self.list("(", ")", |parser| match parser.peek() {
            Fixed("{" | "do") => {
                parser.nested(Self::block).map(|it| Expr { span: it.span, kind: ExprKind::Block(it) })
            }
            _ if parser.at_command_keyword() => {
                Err(parser.expected("a value, or commands in a block: `{ ... }`"))
            }
            _ => parser.inner_expression(),
        })
    }

    fn atom(&mut self) -> Parsed<Expr> {
        if self.peek() == Fixed("(") {
            return self.parenthesised();
        }
        let start = self.span();
        let kind = self.plain_atom()?;
        Ok(self.finish(start, kind))
    }

    pub(super) fn expect_operand(&mut self, what: &str) -> Parsed<()> {
        if self.at_expression() { Ok(()) } else { Err(self.expected(what)) }
    }

    fn boxed_atom(&mut self, what: &str) -> Parsed<Box<Expr>> {
        self.expect_operand(what).and_then(|()| self.atom()).map(Box::new)
    }

    fn marker(&mut self) -> Parsed<ExprKind> {
        let name = self.take_name();
        let bit = self.nested(|parser| parser.boxed_atom("a marker from 0 to 5"))?;
        Ok(ExprKind::Call(Call { name, arguments: vec![*bit] }))
    }

    fn parenthesised(&mut self) -> Parsed<Expr> {
        self.bump();
        let inner = self.inner_expression()?;
        self.expect(")")?;
        Ok(inner)
    }

    fn plain_atom(&mut self) -> Parsed<ExprKind> {
        Ok(match self.peek() {
            Kind::Int(value) => self.word(ExprKind::Int(value)),
            Fixed(word @ ("true" | "false")) => self.word(ExprKind::Bool(word == "true")),
            Kind::Name if self.token_text() == "Marker" => self.marker()?,
            Kind::Name => ExprKind::Name(self.unqualified_name()?),
            Fixed("!") => {
                self.bump();
                ExprKind::Def(self.name()?)
            }
            Fixed("[") if self.at_argument() => {
                self.bump();
                let name = self.take_name();
                self.word(ExprKind::Argument(name))
            }
            _ => return Err(self.expected("a value")),
        })
    }

    fn if_expression(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let mut arms = Vec::new();
        while self.eat("if") {
            let condition = self.condition()?;
            self.eat_past_comments("then");
            arms.push((condition, self.braced_expression()?));
            if !self.eat_past_comments("else") {
                let error = Diagnostic::error(
                    Code::Syntax,
                    self.since(start),
                    "an `if` that gives a value needs an `else`",
                );
                return Err(self.fail(error));
            }
        }
        let otherwise = Box::new(self.braced_expression()?);
        Ok(self.finish(start, ExprKind::If(arms, otherwise)))
    }

    fn match_expression(&mut self) -> Parsed<Expr> {
        let start = self.bump();
        let value = Box::new(self.condition()?);
        let arms = self.arms(|parser| {
            let pattern = parser.arm_pattern()?;
            let braced = parser.peek() == Fixed("{");
            Ok((pattern, if braced { parser.braced_expression()? } else { parser.expression()? }))
        })?;
        Ok(self.finish(start, ExprKind::Match(value, arms)))
    }

    fn braced_expression(&mut self) -> Parsed<Expr> {
        self.expect("{")?;
        let inner = self.expression()?;
        self.expect("}")?;
        Ok(inner)
    }
}
