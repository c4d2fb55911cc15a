//! Infix operators, by precedence. They wait on a list and not on the native stack, which nesting needs.

use super::{Parsed, Parser};
use crate::base::Span;
use crate::base::{Code, Diagnostic};
use crate::syntax::ast::{Arithmetic, Comparison, Expr, ExprKind, Logic};
use crate::syntax::token::{Kind, Kind::Fixed};

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Or,
    And,
    Not,
    Compare,
    Sum,
    Product,
}

/// Operators of one level, each after its left operand. The last still lacks its right one.
struct Chain {
    level: Level,
    start: Span,
    operands: Vec<Expr>,
    operators: Vec<&'static str>,
}

impl Chain {
    fn close(self, last: Expr) -> ExprKind {
        let mut operands = self.operands.into_iter().chain([last]);
        let mut next = || Box::new(operands.next().expect("an operator has two operands"));
        match self.level {
            Level::Or => ExprKind::Logic(Logic::Or, operands.collect()),
            Level::And => ExprKind::Logic(Logic::And, operands.collect()),
            _ => match Comparison::ALL.into_iter().find(|it| it.symbol() == self.operators[0]) {
                Some(comparison) => ExprKind::Compare(comparison, next(), next()),
                None => {
                    let spelled = |symbol| Arithmetic::ALL.into_iter().find(|it| it.symbol() == symbol);
                    let operators = self.operators.into_iter().filter_map(spelled);
                    ExprKind::Arithmetic(next(), operators.zip(operands).collect())
                }
            },
        }
    }
}

impl Parser<'_> {
    /// An expression whose operators all bind at least as tightly as `loosest`.
    pub(super) fn operators_from(&mut self, loosest: Level) -> Parsed<Expr> {
        let mut open = Vec::new();
        loop {
            let start = self.span();
            let operand = self.prefixed()?;
            if let Some(whole) = self.attach(operand, start, &mut open, loosest) {
                return whole;
            }
        }
    }

    /// Gives `operand` to the operator before or after it. Gives the whole expression, if this ends it.
    fn attach(
        &mut self,
        mut operand: Expr,
        mut start: Span,
        open: &mut Vec<Chain>,
        loosest: Level,
    ) -> Option<Parsed<Expr>> {
        let infix = self.infix().filter(|&(level, _)| level >= loosest);
        let next = infix.map(|(level, _)| level);
        while let Some(chain) = open.pop_if(|chain| Some(chain.level) > next) {
            start = chain.start;
            operand = Expr { kind: chain.close(operand), span: self.since(start) };
        }
        let Some((level, operator)) = infix else { return Some(Ok(operand)) };
        let mut chain = match open.pop_if(|chain| chain.level == level) {
            Some(_) if level == Level::Compare => {
                let error = Diagnostic::error(Code::Syntax, self.span(), "comparisons do not chain");
                return Some(Err(self.fail(error.help("write `a < b and b < c`"))));
            }
            Some(chain) => chain,
            None => Chain { level, start, operands: vec![], operators: vec![] },
        };
        chain.operands.push(operand);
        chain.operators.push(operator);
        open.push(chain);
        self.eat_past_comments(operator);
        None
    }

    fn infix(&self) -> Option<(Level, &'static str)> {
        let comments = (0..).take_while(|&ahead| self.peek_ahead(ahead) == Kind::Comment).count();
        let Fixed(symbol) = self.peek_ahead(comments) else { return None };
        let level = match symbol {
            "or" => Level::Or,
            "and" => Level::And,
            "==" | "!=" | "<" | "<=" | ">" | ">=" => Level::Compare,
            "+" | "-" => Level::Sum,
            "*" | "/" | "mod" => Level::Product,
            _ => return None,
        };
        Some((level, symbol))
    }
}
