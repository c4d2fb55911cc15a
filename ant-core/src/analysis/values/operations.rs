//! What can be done with values, and what can go wrong. Constants and ants compute with the same rules.

use super::{Interner, Value};
use crate::base::wording::thousands;
use crate::base::{Code, Diagnostic, Set, Span};
use crate::brain::MARKERS;
use crate::syntax::ast::{Arithmetic, ComparisonOperator};

/// The game draws numbers below this, so longer odds could not be had.
pub const MAX_ODDS: u32 = 16_384;

/// The most elements of a `[value; count]`.
const MAX_FILL: usize = 100_000;

/// The least and the greatest value of a range.
pub type Bounds = (i64, i64);

/// An error that does not know its place yet.
#[derive(Debug)]
pub struct Fault(pub Code, pub String);

impl Fault {
    pub fn at(self, span: Span) -> Diagnostic {
        Diagnostic::error(self.0, span, self.1)
    }
}

fn bad_operand(message: String) -> Fault {
    Fault(Code::BadOperand, message)
}

pub fn marker(keyword: &str, bit: i64) -> Result<u8, Fault> {
    let valid = u8::try_from(bit).ok().filter(|&bit| bit < MARKERS);
    valid.ok_or_else(|| bad_operand(format!("`{keyword}` takes a marker from 0 to 5, but this is {bit}")))
}

pub fn odds(odds: i64) -> Result<u32, Fault> {
    let valid = u32::try_from(odds).ok().filter(|odds| (1..=MAX_ODDS).contains(odds));
    valid.ok_or_else(|| bad_operand(format!("`flip` takes odds from 1 to 16,384, but this is {odds}")))
}

pub fn count(keyword: &str, count: i64) -> Result<(), Fault> {
    let fault = || bad_operand(format!("`{keyword}` takes a count of 0 or more, but this is {count}"));
    if count < 0 { Err(fault()) } else { Ok(()) }
}

pub fn filled(value: Value, count: i64) -> Result<Vec<Value>, Fault> {
    let length = usize::try_from(count).ok().filter(|&length| length <= MAX_FILL);
    let fault = || {
        bad_operand(format!(
            "`[value; count]` takes a count from 0 to {}, but this is {count}",
            thousands(MAX_FILL)
        ))
    };
    Ok(vec![value; length.ok_or_else(fault)?])
}

pub fn position(index: i64, length: usize) -> Result<usize, Fault> {
    let inside = usize::try_from(index).ok().filter(|&position| position < length);
    inside.ok_or_else(|| bad_operand(format!("index {index} is outside this list of length {length}")))
}

/// The result is [`Value::Unknown`] if an operand is.
pub fn arithmetic(operator: Arithmetic, left: Value, right: Value) -> Result<Value, Fault> {
    let fault = |sum: String, cause: &str| Err(Fault(Code::Arithmetic, format!("`{}` {cause}", sum.trim())));
    let result = match (left, operator, right) {
        (_, Arithmetic::Divide | Arithmetic::Modulo, Value::Int(0)) => {
            let left = left.int().map(|left| left.to_string()).unwrap_or_default();
            return fault(format!("{left} {} 0", operator.symbol()), "is a division by zero");
        }
        (Value::Int(left), Arithmetic::Add, Value::Int(right)) => left.checked_add(right),
        (Value::Int(left), Arithmetic::Subtract, Value::Int(right)) => left.checked_sub(right),
        (Value::Int(left), Arithmetic::Multiply, Value::Int(right)) => left.checked_mul(right),
        (Value::Int(left), Arithmetic::Divide, Value::Int(right)) => left.checked_div_euclid(right),
        (Value::Int(left), Arithmetic::Modulo, Value::Int(right)) => Some(left.wrapping_rem_euclid(right)),
        _ => return Ok(Value::Unknown),
    };
    match result {
        Some(result) => Ok(Value::Int(result)),
        None => fault(
            format!("{} {} {}", left.rank(), operator.symbol(), right.rank()),
            "overflows a 64-bit `int`",
        ),
    }
}

pub fn compare(how: ComparisonOperator, left: Value, right: Value) -> Value {
    Value::bool(match (how, left, right) {
        (_, Value::Unknown, _) | (_, _, Value::Unknown) => return Value::Unknown,
        (ComparisonOperator::Less, Value::Int(left), Value::Int(right)) => left < right,
        (ComparisonOperator::AtMost, Value::Int(left), Value::Int(right)) => left <= right,
        (ComparisonOperator::Greater, Value::Int(left), Value::Int(right)) => left > right,
        (ComparisonOperator::AtLeast, Value::Int(left), Value::Int(right)) => left >= right,
        _ => (left == right) == (how == ComparisonOperator::Equal),
    })
}

/// That the `int`s of a value lie within some bounds.
#[derive(Clone, Debug)]
pub struct RangeCheck {
    /// The positions in tuples that lead to them, through any lists.
    pub way: Vec<u32>,
    pub bounds: Bounds,
    /// What a message calls the thing that has the range.
    pub subject: String,
}

impl RangeCheck {
    /// `visited` counts the parts looked at.
    pub fn run(&self, value: Value, rows: &Interner, visited: &mut usize) -> Result<(), Fault> {
        let (least, most) = self.bounds;
        let (mut next, mut pending, mut seen) = (Some((value, 0)), Vec::new(), None::<Set<_>>);
        while let Some((value, depth)) = next {
            *visited += 1;
            match value {
                Value::Int(number) if number < least || number > most => {
                    let message =
                        format!("{} must stay in `{least}..={most}`, but is given {number}", self.subject);
                    return Err(Fault(Code::OutOfRange, message));
                }
                Value::List(row) if seen.get_or_insert_default().insert((row, depth)) => {
                    pending.extend(rows.get(row).iter().rev().map(|&item| (item, depth)));
                }
                Value::Data(_, row) => {
                    let part = self.way.get(depth).and_then(|&position| rows.get(row).get(position as usize));
                    pending.extend(part.map(|&part| (part, depth + 1)));
                }
                _ => {}
            }
            next = pending.pop();
        }
        Ok(())
    }
}
