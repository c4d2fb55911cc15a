//! The operations on values, and their errors. Constant evaluation and state exploration share them, so that both
//! follow the same rules.

use super::{Interner, Value};
use crate::base::wording::thousands;
use crate::base::{Code, Diagnostic, Set, Span};
use crate::brain::MARKERS;
use crate::syntax::ast::{Arithmetic, ComparisonOperator};

/// The largest operand of `flip`. The game's random numbers are below this, so it cannot give longer odds.
pub const MAX_ODDS: u32 = 16_384;

/// The most elements of a `[value; count]`.
const MAX_FILL: usize = 100_000;

/// The least and the greatest value of a range.
pub type Bounds = (i64, i64);

/// The error of an operation. The caller knows the span, and adds it with [`Self::at`].
#[derive(Debug)]
pub struct EvalError {
    code: Code,
    pub message: String,
}

impl EvalError {
    pub fn at(self, span: Span) -> Diagnostic {
        Diagnostic::error(self.code, span, self.message)
    }
}

fn bad_operand(message: String) -> EvalError {
    EvalError { code: Code::BadOperand, message }
}

/// Checks the number of a marker, which is the operand of `keyword`.
pub fn marker(keyword: &str, bit: i64) -> Result<u8, EvalError> {
    let valid = u8::try_from(bit).ok().filter(|&bit| bit < MARKERS);
    valid.ok_or_else(|| bad_operand(format!("`{keyword}` takes a marker from 0 to 5, but this is {bit}")))
}

/// Checks the operand of `flip`.
pub fn odds(odds: i64) -> Result<u32, EvalError> {
    let valid = u32::try_from(odds).ok().filter(|odds| (1..=MAX_ODDS).contains(odds));
    valid.ok_or_else(|| bad_operand(format!("`flip` takes odds from 1 to 16,384, but this is {odds}")))
}

/// Checks the count of `repeat`, `wait` or `exactly`.
pub fn count(keyword: &str, count: i64) -> Result<(), EvalError> {
    if count < 0 {
        return Err(bad_operand(format!("`{keyword}` takes a count of 0 or more, but this is {count}")));
    }
    Ok(())
}

/// Returns the elements of `[value; count]`.
pub fn filled(value: Value, count: i64) -> Result<Vec<Value>, EvalError> {
    match usize::try_from(count) {
        Ok(length) if length <= MAX_FILL => Ok(vec![value; length]),
        _ => Err(bad_operand(format!(
            "`[value; count]` takes a count from 0 to {}, but this is {count}",
            thousands(MAX_FILL)
        ))),
    }
}

/// Checks an index into a list of this length.
pub fn position(index: i64, length: usize) -> Result<usize, EvalError> {
    let inside = usize::try_from(index).ok().filter(|&position| position < length);
    inside.ok_or_else(|| bad_operand(format!("index {index} is outside this list of length {length}")))
}

/// Applies an arithmetic operator. The result is [`Value::Unknown`] if an operand is unknown, but dividing by zero
/// is always an error.
pub fn arithmetic(operator: Arithmetic, left: Value, right: Value) -> Result<Value, EvalError> {
    let error = |expression: String, cause: &str| {
        Err(EvalError { code: Code::Arithmetic, message: format!("`{}` {cause}", expression.trim()) })
    };
    let result = match (left, operator, right) {
        (_, Arithmetic::Divide | Arithmetic::Modulo, Value::Int(0)) => {
            let left = left.int().map(|left| left.to_string()).unwrap_or_default();
            return error(format!("{left} {} 0", operator.symbol()), "is a division by zero");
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
        None => error(
            format!("{} {} {}", left.discriminant(), operator.symbol(), right.discriminant()),
            "overflows a 64-bit `int`",
        ),
    }
}

/// Applies a comparison operator. The result is [`Value::Unknown`] if an operand is unknown.
pub fn compare(operator: ComparisonOperator, left: Value, right: Value) -> Value {
    Value::bool(match (operator, left, right) {
        (_, Value::Unknown, _) | (_, _, Value::Unknown) => return Value::Unknown,
        (ComparisonOperator::Less, Value::Int(left), Value::Int(right)) => left < right,
        (ComparisonOperator::AtMost, Value::Int(left), Value::Int(right)) => left <= right,
        (ComparisonOperator::Greater, Value::Int(left), Value::Int(right)) => left > right,
        (ComparisonOperator::AtLeast, Value::Int(left), Value::Int(right)) => left >= right,
        _ => (left == right) == (operator == ComparisonOperator::Equal),
    })
}

/// A check that some of the `int`s in a value lie within bounds.
#[derive(Clone, Debug)]
pub struct RangeCheck {
    /// The tuple positions that lead to the `int`s. A list on the way is checked at every element.
    pub path: Vec<u32>,
    pub bounds: Bounds,
    /// How the error message refers to the variable, field or result that has the range.
    pub subject: String,
}

impl RangeCheck {
    /// Checks `value`, and adds the number of parts that it looks at to `visited`.
    pub fn run(&self, value: Value, interner: &Interner, visited: &mut usize) -> Result<(), EvalError> {
        let (least, most) = self.bounds;
        let mut next = Some((value, 0));
        let mut pending = Vec::new();
        // Nested lists can share their elements, so each distinct list is checked once. Most values have no list.
        let mut seen: Option<Set<_>> = None;
        while let Some((value, depth)) = next {
            *visited += 1;
            match value {
                Value::Int(number) if number < least || number > most => {
                    let message =
                        format!("{} must stay in `{least}..={most}`, but is given {number}", self.subject);
                    return Err(EvalError { code: Code::OutOfRange, message });
                }
                Value::List(slice) if seen.get_or_insert_default().insert((slice, depth)) => {
                    pending.extend(interner.get(slice).iter().rev().map(|&item| (item, depth)));
                }
                Value::Data(_, slice) => {
                    if let Some(&position) = self.path.get(depth)
                        && let Some(&part) = interner.get(slice).get(position as usize)
                    {
                        pending.push((part, depth + 1));
                    }
                }
                _ => {}
            }
            next = pending.pop();
        }
        Ok(())
    }
}
