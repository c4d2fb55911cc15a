//! The values that constant evaluation and state exploration compute with.
//!
//! Compound values are interned in an [`Interner`], so every value is small, is `Copy`, and is compared in constant
//! time.

mod interner;
pub mod operations;

pub use interner::{Interner, SliceId};

use super::data::{
    ConstructorId, DataTable, FALSE, FIRST_COND, FIRST_PLACE, FIRST_SIDE, MARKER, TRUE, TUPLE,
};
use crate::brain::{Cond, Op, Place, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// A dead value: it was discarded because it can no longer affect what the ant does.
    Unknown,
    /// A global whose `def` or `let` has not run.
    Unset,
    Int(i64),
    /// A variant, a struct or a tuple, with its fields. A function is a variant of a hidden enum.
    Data(ConstructorId, SliceId),
    List(SliceId),
    /// The value of a `def` that holds tests, as a decision tree of three values: a condition, the formula that
    /// remains if the condition is true, and the formula that remains if it is false.
    Formula(SliceId),
    /// A single test, as the condition of a [`Value::Formula`].
    Test(Op),
}

impl Value {
    pub const TRUE: Value = Value::constant(TRUE);
    pub const FALSE: Value = Value::constant(FALSE);
    /// The result of a function that returns nothing.
    pub const NOTHING: Value = Value::List(Interner::EMPTY);

    /// Returns the value of a constructor that has no fields.
    pub const fn constant(constructor: ConstructorId) -> Value {
        Value::Data(constructor, Interner::EMPTY)
    }

    pub fn bool(value: bool) -> Value {
        if value { Value::TRUE } else { Value::FALSE }
    }

    pub fn int(self) -> Option<i64> {
        if let Value::Int(value) = self { Some(value) } else { None }
    }

    /// Returns the number that a `match` branches on: an `int` itself, or the id of a constructor. Any other value
    /// gives -1.
    pub fn discriminant(self) -> i64 {
        match self {
            Value::Int(value) => value,
            Value::Data(id, _) => id.0 as i64,
            _ => -1,
        }
    }

    /// Returns the position of the value's variant in the enum whose first variant is `first`.
    fn index_from(self, first: ConstructorId) -> Option<usize> {
        if let Value::Data(id, _) = self { Some((id.0 - first.0) as usize) } else { None }
    }

    pub fn side(self) -> Option<Side> {
        Some(Side::ALL[self.index_from(FIRST_SIDE)?])
    }

    pub fn place(self) -> Option<Place> {
        Some(Place::ALL[self.index_from(FIRST_PLACE)?])
    }

    pub fn cond(self, interner: &Interner) -> Option<Cond> {
        match self {
            Value::Data(MARKER, bit) => Some(Cond::Marker(interner.get(bit)[0].int()? as u8)),
            _ => Some(Cond::PLAIN[self.index_from(FIRST_COND)?]),
        }
    }

    /// Returns the value in the language's syntax, truncated if it is long.
    pub fn show(self, interner: &Interner, data: &DataTable) -> String {
        let mut text = String::new();
        self.write(&mut text, interner, data);
        text
    }

    fn write(self, text: &mut String, interner: &Interner, data: &DataTable) {
        const MAX_LENGTH: usize = 100;
        let (open, slice, close) = match self {
            Value::Unknown => return text.push('_'),
            Value::Unset => return text.push_str("unset"),
            Value::Int(value) => return text.push_str(&value.to_string()),
            Value::Test(op) => return text.push_str(&op.to_string()),
            Value::Data(id, Interner::EMPTY) => return text.push_str(&data.constructors[id].name),
            Value::Data(id, fields) => (format!("{}(", data.constructors[id].name), fields, ')'),
            Value::List(items) => ("[".to_owned(), items, ']'),
            Value::Formula(parts) => match interner.get(parts) {
                [test, Value::TRUE, Value::FALSE] => return test.write(text, interner, data),
                _ => ("if(".to_owned(), parts, ')'),
            },
        };
        text.push_str(&open);
        for (index, item) in interner.get(slice).iter().enumerate() {
            if index > 0 {
                text.push_str(", ");
            }
            if text.len() > MAX_LENGTH {
                text.push_str("...");
                break;
            }
            item.write(text, interner, data);
        }
        if matches!(self, Value::Data(TUPLE, _)) && interner.get(slice).len() == 1 {
            text.push(',');
        }
        text.push(close);
    }
}
