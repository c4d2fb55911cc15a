//! Where the parts of lists, structs and tuples are kept.

use super::Value;
use crate::base::map::{Mixer, Positions};
use crate::base::{Id, ids};
use crate::brain::Op;

ids! {
    /// A sequence of values in [`Rows`].
    RowId;
}

/// Sequences of values, each stored once and numbered in the order of arrival.
#[derive(Clone, Debug)]
pub struct Rows {
    values: Vec<Value>,
    /// Row `n` is `values[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    positions: Positions,
}

impl Rows {
    pub const EMPTY: RowId = RowId(0);

    pub fn new() -> Self {
        let mut rows = Rows { values: vec![], starts: vec![0], positions: Positions::default() };
        rows.intern(&[]);
        rows
    }

    #[inline(always)]
    pub fn get(&self, row: RowId) -> &[Value] {
        let starts = self.starts.as_slice();
        &self.values.as_slice()[starts[row.index()] as usize..starts[row.index() + 1] as usize]
    }

    /// How many values are stored.
    pub fn size(&self) -> usize {
        self.values.len()
    }

    /// How much memory they take.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.values[..]) + size_of_val(&self.starts[..]) + self.positions.bytes()
    }

    pub fn intern(&mut self, row: &[Value]) -> RowId {
        let hash = hash(row);
        if let Some(known) = self.positions.find(hash, &|at| self.get(RowId::at(at)) == row) {
            return RowId::at(known);
        }
        self.values.extend_from_slice(row);
        self.starts.push(self.values.len() as u32);
        RowId::at(self.positions.push(hash))
    }
}

fn hash(row: &[Value]) -> u32 {
    let mut mixer = Mixer::new();
    for value in row {
        mixer.add(match *value {
            Value::Int(value) => value as u64,
            Value::Data(id, fields) => (id.0 as u64) << 32 | fields.0 as u64,
            Value::List(row) | Value::Formula(row) => row.0 as u64,
            Value::Test(Op::Flip(odds)) => odds as u64,
            Value::Unknown | Value::Unset | Value::Test(_) => 1 << 40,
        });
    }
    mixer.hash()
}
