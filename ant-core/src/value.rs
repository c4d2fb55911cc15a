//! The values that the compiler computes with.
//!
//! Compound values are interned in [`Rows`], so every value is small, `Copy`, and compared in one step.

use crate::brain::{Cond, Op, Place, Side};
use crate::data::{ConstructorId, DataTable, FALSE, FIRST_COND, FIRST_PLACE, FIRST_SIDE, MARKER, TRUE};

/// A sequence of values in [`Rows`].
pub type RowId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// Forgotten, because it cannot matter any more.
    Unknown,
    /// A global whose `def` or `let` has not run.
    Unset,
    Int(i64),
    Data(ConstructorId, RowId),
    List(RowId),
    /// A `def` that holds tests: a condition, then what is left to decide if it holds, and if it does not.
    Formula(RowId),
    /// The condition of a [`Value::Formula`] that is ready to run.
    Test(Op),
}

impl Value {
    pub const TRUE: Value = Value::constant(TRUE);
    pub const FALSE: Value = Value::constant(FALSE);
    /// The result of a function that returns nothing.
    pub const NOTHING: Value = Value::List(Rows::EMPTY);

    pub const fn constant(constructor: ConstructorId) -> Value {
        Value::Data(constructor, Rows::EMPTY)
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
            Value::Data(id, _) => id as i64,
            _ => -1,
        }
    }

    fn index_from(self, first: ConstructorId) -> Option<usize> {
        if let Value::Data(id, _) = self { Some((id - first) as usize) } else { None }
    }

    pub fn side(self) -> Option<Side> {
        Some(Side::ALL[self.index_from(FIRST_SIDE)?])
    }

    pub fn place(self) -> Option<Place> {
        Some(Place::ALL[self.index_from(FIRST_PLACE)?])
    }

    pub fn cond(self, rows: &Rows) -> Option<Cond> {
        match self {
            Value::Data(MARKER, bit) => Some(Cond::Marker(rows.get(bit)[0].int()? as u8)),
            _ => Some(Cond::PLAIN[self.index_from(FIRST_COND)?]),
        }
    }

    /// As a program would spell it, cut short if it is long.
    pub fn show(self, rows: &Rows, data: &DataTable) -> String {
        let mut text = String::new();
        self.write(&mut text, rows, data);
        text
    }

    fn write(self, text: &mut String, rows: &Rows, data: &DataTable) {
        const LONGEST: usize = 100;
        let (open, row, close) = match self {
            Value::Unknown => return text.push('_'),
            Value::Unset => return text.push_str("unset"),
            Value::Int(value) => return text.push_str(&value.to_string()),
            Value::Test(op) => return text.push_str(&op.to_string()),
            Value::Data(id, Rows::EMPTY) => return text.push_str(&data.constructor(id).name),
            Value::Data(id, fields) => (format!("{}(", data.constructor(id).name), fields, ')'),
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
        text.push(close);
    }
}

/// Sequences of values, each stored once and numbered in the order of arrival.
///
/// A `HashMap` would do, but this is the explorer's inner loop, and inside rustc it runs unoptimised.
#[derive(Clone, Debug)]
pub struct Rows {
    values: Vec<Value>,
    /// Row `n` is `values[starts[n]..starts[n + 1]]`.
    starts: Vec<usize>,
    hashes: Vec<usize>,
    /// Open addressing; a power of two long, and at most half full.
    table: Vec<RowId>,
}

const VACANT: RowId = RowId::MAX;

impl Rows {
    pub const EMPTY: RowId = 0;

    pub fn new() -> Self {
        let mut rows = Rows { values: vec![], starts: vec![0], hashes: vec![], table: vec![VACANT; 64] };
        rows.intern(&[]);
        rows
    }

    pub fn get(&self, row: RowId) -> &[Value] {
        &self.values[self.starts[row as usize]..self.starts[row as usize + 1]]
    }

    /// How many values are stored.
    pub fn size(&self) -> usize {
        self.values.len()
    }

    pub fn intern(&mut self, row: &[Value]) -> RowId {
        let (hash, mask) = (hash(row), self.table.len() - 1);
        let mut place = hash & mask;
        loop {
            match self.table[place] {
                VACANT => break,
                id if self.hashes[id as usize] == hash && self.get(id) == row => return id,
                _ => place = (place + 1) & mask,
            }
        }
        let id = self.hashes.len() as RowId;
        self.table[place] = id;
        self.hashes.push(hash);
        self.values.extend_from_slice(row);
        self.starts.push(self.values.len());
        if self.hashes.len() * 2 > mask {
            self.grow();
        }
        id
    }

    fn grow(&mut self) {
        self.table = vec![VACANT; self.table.len() * 4];
        let mask = self.table.len() - 1;
        for (id, hash) in (0..).zip(&self.hashes) {
            let mut place = hash & mask;
            while self.table[place] != VACANT {
                place = (place + 1) & mask;
            }
            self.table[place] = id;
        }
    }
}

fn hash(row: &[Value]) -> usize {
    let mut hash: u64 = 0;
    for value in row {
        let bits = match *value {
            Value::Int(value) => value as u64,
            Value::Data(id, fields) => (id as u64) << 32 | fields as u64,
            Value::List(row) | Value::Formula(row) => row as u64,
            Value::Test(Op::Flip(odds)) => odds as u64,
            Value::Unknown | Value::Unset | Value::Test(_) => 1 << 40,
        };
        hash = (hash ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ 1;
        hash ^= hash >> 32;
    }
    hash as usize
}
