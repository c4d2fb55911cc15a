//! The values that the compiler computes with.
//!
//! Compound values are interned in [`Interner`], so every value is small, `Copy`, and compared in one step.

use crate::brain::{Cond, Op, Place, Side};
mod interner;
pub mod operations;

pub use interner::{Interner, SliceId};

use super::data::{
    ConstructorId, DataTable, FALSE, FIRST_COND, FIRST_PLACE, FIRST_SIDE, MARKER, TRUE, TUPLE,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// Forgotten, because it cannot matter any more.
    Unknown,
    /// A global whose `def` or `let` has not run.
    Unset,
    Int(i64),
    Data(ConstructorId, SliceId),
    List(SliceId),
    /// A `def` that holds tests: a condition, then what is left to decide if it holds, and if it does not.
    Formula(SliceId),
    /// The condition of a [`Value::Formula`] that is ready to run.
    Test(Op),
}

impl Value {
    pub const TRUE: Value = Value::constant(TRUE);
    pub const FALSE: Value = Value::constant(FALSE);
    /// The result of a function that returns nothing.
    pub const NOTHING: Value = Value::List(Interner::EMPTY);

    pub const fn constant(constructor: ConstructorId) -> Value {
        Value::Data(constructor, Interner::EMPTY)
    }

    pub fn bool(value: bool) -> Value {
        if value { Value::TRUE } else { Value::FALSE }
    }

    pub fn int(self) -> Option<i64> {
        if let Value::Int(value) = self { Some(value) } else { None }
    }

    /// An `int` itself, or the number of a constructor: what a `match` looks at first.
    pub fn rank(self) -> i64 {
        match self {
            Value::Int(value) => value,
            Value::Data(id, _) => id.0 as i64,
            _ => -1,
        }
    }

    fn index_from(self, first: ConstructorId) -> Option<usize> {
        if let Value::Data(id, _) = self { Some((id.0 - first.0) as usize) } else { None }
    }

    pub fn side(self) -> Option<Side> {
        Some(Side::ALL[self.index_from(FIRST_SIDE)?])
    }

    pub fn place(self) -> Option<Place> {
        Some(Place::ALL[self.index_from(FIRST_PLACE)?])
    }

    pub fn cond(self, rows: &Interner) -> Option<Cond> {
        match self {
            Value::Data(MARKER, bit) => Some(Cond::Marker(rows.get(bit)[0].int()? as u8)),
            _ => Some(Cond::PLAIN[self.index_from(FIRST_COND)?]),
        }
    }

    /// As a program would spell it, cut short if it is long.
    pub fn show(self, rows: &Interner, data: &DataTable) -> String {
        let mut text = String::new();
        self.write(&mut text, rows, data);
        text
    }

    fn write(self, text: &mut String, rows: &Interner, data: &DataTable) {
        const LONGEST: usize = 100;
        let (open, row, close) = match self {
            Value::Unknown => return text.push('_'),
            Value::Unset => return text.push_str("unset"),
            Value::Int(value) => return text.push_str(&value.to_string()),
            Value::Test(op) => return text.push_str(&op.to_string()),
            Value::Data(id, Interner::EMPTY) => return text.push_str(&data.constructors[id].name),
            Value::Data(id, fields) => (format!("{}(", data.constructors[id].name), fields, ')'),
            Value::List(items) => ("[".to_owned(), items, ']'),
            Value::Formula(parts) => match rows.get(parts) {
                [test, Value::TRUE, Value::FALSE] => return test.write(text, rows, data),
                _ => ("if(".to_owned(), parts, ')'),
            },
        };
        text.push_str(&open);
        for (index, item) in rows.get(row).iter().enumerate() {
            text.push_str(if index > 0 { ", " } else { "" });
            if text.len() > LONGEST {
                text.push_str("...");
                break;
            }
            item.write(text, rows, data);
        }
        if matches!(self, Value::Data(TUPLE, _)) && rows.get(row).len() == 1 {
            text.push(',');
        }
        text.push(close);
    }
}
