//! Infix operators, by precedence. They wait on a list and not on the native stack, which nesting needs.

use super::{Parser, fitted};
use crate::base::{Code, Diagnostic, Span};
use crate::syntax::ast::{Arithmetic, ComparisonOperator, Expr, ExprKind, Logic};
use crate::syntax::token::TokenKind::{self, *};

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

fn level_of(operator: TokenKind) -> Option<Level> {
    Some(match operator {
        Or => Level::Or,
        And => Level::And,
        EqualEqual | NotEqual | Less | LessEqual | Greater | GreaterEqual => Level::Compare,
        Plus | Minus => Level::Sum,
        Star | Slash | Mod => Level::Product,
        _ => return None,
    })
}

/// Operators of one level, each after its left operand. The last still lacks its right one.
struct Chain {
    level: Level,
    start: Span,
    operands: Vec<Expr>,
    operators: Vec<TokenKind>,
}

impl Chain {
    fn close(self, last: Expr) -> ExprKind {
        let mut operands = self.operands.into_iter().chain([last]);
        let mut next = || Box::new(operands.next().expect("an operator has two operands"));
        match self.level {
            Level::Or => ExprKind::Logic(Logic::Or, fitted(operands.collect())),
            Level::And => ExprKind::Logic(Logic::And, fitted(operands.collect())),
            _ => match ComparisonOperator::ALL.into_iter().find(|how| how.token() == self.operators[0]) {
                Some(comparison) => ExprKind::Compare(comparison, next(), next()),
                None => {
                    let spelled = |token| Arithmetic::ALL.into_iter().find(|how| how.token() == token);
                    let operators = self.operators.into_iter().filter_map(spelled);
                    ExprKind::Arithmetic(next(), fitted(operators.zip(operands).collect()))
                }
            },
        }
    }
}

impl Parser<'_, '_> {
    /// An expression whose operators all bind at least as tightly as `loosest`.
    pub(super) fn operators_from(&mut self, loosest: Level) -> Expr {
        let mut open = Vec::new();
        loop {
            let operand = self.prefixed();
            if let Some(whole) = self.attach(operand, &mut open, loosest) {
                return whole;
            }
        }
    }

    /// Gives `operand` to the operator before or after it. Gives the whole expression, if this ends it.
    fn attach(&mut self, mut operand: Expr, open: &mut Vec<Chain>, loosest: Level) -> Option<Expr> {
        let operator = self.peek_past_comments();
        if level_of(operator) == Some(Level::Compare)
            && open.iter().any(|chain| chain.level == Level::Compare)
        {
            let error = Diagnostic::error(Code::Syntax, self.span(), "comparisons do not chain");
            self.fail(error.help("write `a < b and b < c`"));
        }
        let next = level_of(operator).filter(|&level| level >= loosest && !self.trouble.is_stuck);
        while let Some(chain) = open.pop_if(|chain| Some(chain.level) > next) {
            operand = self.finish(chain.start, chain.close(operand));
        }
        let Some(level) = next else { return Some(operand) };
        let fresh = Chain { level, start: operand.outer, operands: vec![], operators: vec![] };
        let mut chain = open.pop_if(|chain| chain.level == level).unwrap_or(fresh);
        chain.operands.push(operand);
        chain.operators.push(operator);
        open.push(chain);
        self.eat_past_comments(operator);
        None
    }
}
