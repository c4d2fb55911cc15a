//! The grammar of expressions, by precedence climbing.

use super::{Parsed, Parser};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::Arithmetic::{self, Add, Divide, Modulo, Multiply, Subtract};
use crate::syntax::ast::{Call, Comparison, Expr, ExprKind, Logic};
use crate::syntax::token::{EXPRESSION_KEYWORDS, Kind, Kind::Fixed};

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Or,
    And,
    Not,
    Compare,
    Sum,
    Product,
    Unary,
}

impl Parser<'_> {
    pub(super) fn at_expression(&self) -> bool {
        match self.peek() {
            Kind::Name | Kind::Int(_) | Fixed("(" | "[" | "!" | "-") => true,
            Fixed(word) => EXPRESSION_KEYWORDS.contains(&word),
            _ => false,
        }
    }

    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        self.binding_at_least(Level::Or)
    }

    fn inner_expression(&mut self) -> Parsed<Expr> {
        self.nested(Self::expression)
    }

    fn finish(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.since(start) }
    }

    fn infix_level(&self) -> Option<Level> {
        match self.peek() {
            Fixed("or") => Some(Level::Or),
            Fixed("and") => Some(Level::And),
            Fixed("==" | "!=" | "<" | "<=" | ">" | ">=") => Some(Level::Compare),
            Fixed("+" | "-") => Some(Level::Sum),
            Fixed("*" | "/" | "mod") => Some(Level::Product),
            _ => None,
        }
    }

    /// An expression whose operators all bind at least as tightly as `loosest`.
    fn binding_at_least(&mut self, loosest: Level) -> Parsed<Expr> {
        let start = self.span();
        let mut left = self.prefixed()?;
        while let Some(level) = self.infix_level().filter(|&level| level >= loosest) {
            let kind = match level {
                Level::Or => self.logic(left, Logic::Or, Level::And),
                Level::And => self.logic(left, Logic::And, Level::Not),
                Level::Compare => self.comparison(left),
                Level::Sum => self.arithmetic(left, &[Add, Subtract], Level::Product),
                _ => self.arithmetic(left, &[Multiply, Divide, Modulo], Level::Unary),
            }?;
            left = self.finish(start, kind);
        }
        Ok(left)
    }

    fn logic(&mut self, first: Expr, operator: Logic, operands: Level) -> Parsed<ExprKind> {
        let mut terms = vec![first];
        while self.eat(operator.symbol()) {
            terms.push(self.binding_at_least(operands)?);
        }
        Ok(ExprKind::Logic(operator, terms))
    }

    fn comparison(&mut self, left: Expr) -> Parsed<ExprKind> {
        let operator =
            Comparison::ALL.into_iter().find(|it| self.eat(it.symbol())).expect("the level says so");
        let right = self.binding_at_least(Level::Sum)?;
        if self.infix_level() == Some(Level::Compare) {
            let error = Diagnostic::error(self.span(), "comparisons do not chain");
            return Err(self.fail(error.help("write `a < b and b < c`")));
        }
        Ok(ExprKind::Compare(operator, Box::new(left), Box::new(right)))
    }

    fn arithmetic(&mut self, first: Expr, operators: &[Arithmetic], operands: Level) -> Parsed<ExprKind> {
        let mut rest = Vec::new();
        while let Some(&operator) = operators.iter().find(|it| self.eat(it.symbol())) {
            rest.push((operator, self.binding_at_least(operands)?));
        }
        Ok(ExprKind::Arithmetic(Box::new(first), rest))
    }

    fn prefixed(&mut self) -> Parsed<Expr> {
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
            let error = Diagnostic::error(self.span(), "`!` reads a `def`, and never negates");
            self.report(error.help("write `not`"));
        }
        let start = self.bump();
        let operand = self.nested(|parser| parser.binding_at_least(Level::Not))?;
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
            "sense" => ExprKind::Sense(Box::new(self.atom()?), Box::new(self.atom()?)),
            _ => ExprKind::Flip(Box::new(self.atom()?)),
        };
        if matches!(self.peek(), Fixed("(" | "[" | "." | "+" | "-" | "*" | "/" | "mod"))
            && !self.starts_line()
        {
            let message =
                format!("an operand of `{keyword}` that is more than a name or a number needs parentheses");
            return Err(self.fail(Diagnostic::error(self.span(), message)));
        }
        Ok(self.finish(start, kind))
    }

    fn postfixed(&mut self) -> Parsed<Expr> {
        let (start, depth) = (self.span(), self.depth);
        let mut result = self.primary();
        while result.is_ok() && matches!(self.peek(), Fixed("[" | ".")) {
            result = result.and_then(|base| self.postfix(start, base));
        }
        self.depth = depth;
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
            Kind::Name if self.token_text() == "Marker" => {
                ExprKind::Call(Call { name: self.take_name(), arguments: vec![self.nested(Self::atom)?] })
            }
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
            self.eat("then");
            arms.push((condition, self.braced_expression()?));
            if !self.eat("else") {
                let error =
                    Diagnostic::error(self.since(start), "an `if` that gives a value needs an `else`");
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
