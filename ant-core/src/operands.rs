//! The values that an instruction accepts.

use crate::base::{Code, Diagnostic};
use crate::brain::MARKERS;
use crate::syntax::ast::{Block, CommandKind, Expr, ExprKind};

/// The generator draws numbers below this, so longer odds would not be what they say.
const MAX_ODDS: i64 = 16_384;

pub fn marker(keyword: &str, bit: i64) -> Result<u8, String> {
    let valid = u8::try_from(bit).ok().filter(|&bit| bit < MARKERS);
    valid.ok_or_else(|| format!("`{keyword}` takes a marker from 0 to 5, but this is {bit}"))
}

pub fn odds(odds: i64) -> Result<u32, String> {
    let valid = (1..=MAX_ODDS).contains(&odds).then_some(odds as u32);
    valid.ok_or_else(|| format!("`flip` takes odds from 1 to 16,384, but this is {odds}"))
}

/// The errors that need no path to show, for a program that other errors keep from being explored.
pub fn literal_errors(program: &Block) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    let mut check = |operand: &Expr, fault: &dyn Fn(i64) -> Option<String>| {
        if let ExprKind::Int(value) = operand.kind {
            errors.extend(
                fault(value).map(|message| Diagnostic::error(Code::BadOperand, operand.span, message)),
            );
        }
    };
    program.walk(&mut |command| {
        match &command.kind {
            CommandKind::Mark(bit) => check(bit, &|it| marker("mark", it).err()),
            CommandKind::Unmark(bit) => check(bit, &|it| marker("unmark", it).err()),
            _ => {}
        }
        for expr in command.expressions().into_iter().flat_map(Expr::descendants) {
            match &expr.kind {
                ExprKind::Flip(operand) => check(operand, &|it| odds(it).err()),
                ExprKind::Call(call) if call.name.text == "Marker" => {
                    call.arguments.iter().for_each(|bit| check(bit, &|it| marker("Marker", it).err()));
                }
                _ => {}
            }
        }
    });
    errors
}
