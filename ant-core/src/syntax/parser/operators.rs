//! Parses infix operators by precedence. Pending operators wait in a `Vec` rather than in recursive calls,
//! which saves the call stack for deeply nested programs.

use super::{Parser, shrink_to_fit};
use crate::base::{Code, Diagnostic, Span};
use crate::syntax::ast::{Arithmetic, ComparisonOperator, Expr, ExprKind, Logic};
use crate::syntax::token::TokenKind::{self, *};

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Or,
    And,
    Not,
    Compare,
    Sum,
    Product,
}

fn precedence_of(operator: TokenKind) -> Option<Precedence> {
    Some(match operator {
        Or => Precedence::Or,
        And => Precedence::And,
        EqualEqual | NotEqual | Less | LessEqual | Greater | GreaterEqual => Precedence::Compare,
        Plus | Minus => Precedence::Sum,
        Star | Slash | Mod => Precedence::Product,
        _ => return None,
    })
}

/// An unfinished chain of operators of one precedence. Each has its left operand, and the last still lacks
/// its right operand.
struct Chain {
    precedence: Precedence,
    start: Span,
    operands: Vec<Expr>,
    operators: Vec<TokenKind>,
}

impl Chain {
    /// Completes the chain with its last operand.
    fn close(self, last: Expr) -> ExprKind {
        let mut operands = self.operands.into_iter().chain([last]);
        let mut next = || Box::new(operands.next().expect("an operator has two operands"));
        match self.precedence {
            Precedence::Or => ExprKind::Logic(Logic::Or, shrink_to_fit(operands.collect())),
            Precedence::And => ExprKind::Logic(Logic::And, shrink_to_fit(operands.collect())),
            Precedence::Compare => {
                let comparison =
                    ComparisonOperator::from_token(self.operators[0]).expect("the chain is a comparison");
                ExprKind::Compare(comparison, next(), next())
            }
            Precedence::Not | Precedence::Sum | Precedence::Product => {
                let operators = self.operators.into_iter().filter_map(Arithmetic::from_token);
                ExprKind::Arithmetic(next(), shrink_to_fit(operators.zip(operands).collect()))
            }
        }
    }
}

impl Parser<'_, '_> {
    /// Parses an expression whose operators all bind at least as tightly as `loosest`.
    pub(super) fn operators_from(&mut self, loosest: Precedence) -> Expr {
        let mut open = Vec::new();
        loop {
            let operand = self.prefixed();
            if let Some(whole) = self.attach(operand, &mut open, loosest) {
                return whole;
            }
        }
    }

    /// Attaches `operand` to the operator before or after it, whichever binds more tightly. Returns the whole
    /// expression if no operator follows.
    fn attach(&mut self, mut operand: Expr, open: &mut Vec<Chain>, loosest: Precedence) -> Option<Expr> {
        let operator = self.peek_past_comments();
        if precedence_of(operator) == Some(Precedence::Compare)
            && open.iter().any(|chain| chain.precedence == Precedence::Compare)
        {
            let error = Diagnostic::error(Code::Syntax, self.span(), "comparisons do not chain");
            self.fail(error.help("write `a < b and b < c`"));
        }
        let next = precedence_of(operator)
            .filter(|&precedence| precedence >= loosest && !self.recovery.in_panic_mode);
        while let Some(chain) = open.pop_if(|chain| Some(chain.precedence) > next) {
            operand = self.finish_expr(chain.start, chain.close(operand));
        }
        let Some(precedence) = next else { return Some(operand) };
        let fresh = Chain { precedence, start: operand.outer, operands: vec![], operators: vec![] };
        let mut chain = open.pop_if(|chain| chain.precedence == precedence).unwrap_or(fresh);
        chain.operands.push(operand);
        chain.operators.push(operator);
        open.push(chain);
        self.eat_past_comments(operator);
        None
    }
}
