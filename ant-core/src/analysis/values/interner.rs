//! Stores the parts of lists, structs and tuples, so that equal values have equal ids.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::Value;
use crate::base::{EntityRef, ids};
use crate::brain::Op;

ids! {
    /// A sequence of values in an [`Interner`].
    SliceId;
}

/// Stores each distinct slice of values once. Ids are consecutive, in the order of first insertion.
#[derive(Clone, Debug)]
pub struct Interner {
    values: Vec<Value>,
    /// Slice `n` is `values[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    /// The hash of each slice is kept with its id, so that the table can grow without reading the slices again.
    table: HashTable<(u64, SliceId)>,
    hasher: RandomState,
}

impl Interner {
    /// The id of the empty slice.
    pub const EMPTY: SliceId = SliceId(0);

    pub fn new() -> Self {
        let mut interner = Interner {
            values: vec![],
            starts: vec![0],
            table: HashTable::new(),
            hasher: RandomState::default(),
        };
        interner.intern(&[]);
        interner
    }

    pub fn get(&self, id: SliceId) -> &[Value] {
        slice(&self.values, &self.starts, id)
    }

    /// Returns the total number of values in all the slices.
    pub fn size(&self) -> usize {
        self.values.len()
    }

    /// Returns the memory that the interner uses.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.values[..])
            + size_of_val(&self.starts[..])
            + self.table.len() * size_of::<(u64, SliceId)>()
    }

    /// Returns the id of the slice that equals `new`, and stores the slice if it is not there yet.
    pub fn intern(&mut self, new: &[Value]) -> SliceId {
        let hash = self.hash(new);
        let Interner { values, starts, table, .. } = self;
        let is_equal = |&(known, id): &(u64, SliceId)| known == hash && slice(values, starts, id) == new;
        match table.entry(hash, is_equal, |&(hash, _)| hash) {
            Entry::Occupied(entry) => entry.get().1,
            Entry::Vacant(entry) => {
                let id = SliceId::new(starts.len() - 1);
                entry.insert((hash, id));
                values.extend_from_slice(new);
                starts.push(values.len() as u32);
                id
            }
        }
    }

    /// Hashes one word for each value. A derived hash would take three, and every state of a program is hashed
    /// here.
    fn hash(&self, values: &[Value]) -> u64 {
        let mut hasher = self.hasher.build_hasher();
        for value in values {
            hasher.write_u64(match *value {
                Value::Int(value) => value as u64,
                Value::Data(id, fields) => (id.0 as u64) << 32 | fields.0 as u64,
                Value::List(items) | Value::Formula(items) => items.0 as u64,
                Value::Test(Op::Flip(odds)) => odds as u64,
                Value::Unknown | Value::Unset | Value::Test(_) => 1 << 40,
            });
        }
        hasher.finish()
    }
}

fn slice<'a>(values: &'a [Value], starts: &[u32], id: SliceId) -> &'a [Value] {
    &values[starts[id.index()] as usize..starts[id.index() + 1] as usize]
}
