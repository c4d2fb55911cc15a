//! Where the parts of lists, structs and tuples are kept.

use super::Value;
use crate::base::{Id, ids};
use crate::brain::Op;

ids! {
    /// A sequence of values in [`Rows`].
    RowId;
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

const VACANT: RowId = RowId(u32::MAX);

impl Rows {
    pub const EMPTY: RowId = RowId(0);

    pub fn new() -> Self {
        let mut rows = Rows { values: vec![], starts: vec![0], hashes: vec![], table: vec![VACANT; 64] };
        rows.intern(&[]);
        rows
    }

    pub fn get(&self, row: RowId) -> &[Value] {
        &self.values[self.starts[row.index()]..self.starts[row.index() + 1]]
    }

    /// How many values are stored.
    pub fn size(&self) -> usize {
        self.values.len()
    }

    /// How much memory they take.
    pub fn bytes(&self) -> usize {
        self.values.len() * size_of::<Value>()
            + self.hashes.len() * 16
            + self.table.len() * size_of::<RowId>()
    }

    pub fn intern(&mut self, row: &[Value]) -> RowId {
        let (hash, mask) = (hash(row), self.table.len() - 1);
        let mut place = hash & mask;
        loop {
            match self.table[place] {
                VACANT => break,
                id if self.hashes[id.index()] == hash && self.get(id) == row => return id,
                _ => place = (place + 1) & mask,
            }
        }
        let id = RowId::at(self.hashes.len());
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
            self.table[place] = RowId(id);
        }
    }
}

fn hash(row: &[Value]) -> usize {
    let mut hash: u64 = 0;
    for value in row {
        let bits = match *value {
            Value::Int(value) => value as u64,
            Value::Data(id, fields) => (id.0 as u64) << 32 | fields.0 as u64,
            Value::List(row) | Value::Formula(row) => row.0 as u64,
            Value::Test(Op::Flip(odds)) => odds as u64,
            Value::Unknown | Value::Unset | Value::Test(_) => 1 << 40,
        };
        hash = (hash ^ bits).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ 1;
        hash ^= hash >> 32;
    }
    hash as usize
}
