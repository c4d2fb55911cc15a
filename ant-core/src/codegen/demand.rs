//! Demands, which say how much of a value is live, so that one field of a struct can be discarded while another is
//! kept.
//!
//! Liveness analysis computes the demands on each slot. Exploration then uses a [`Pruner`] to replace the parts
//! that no demand asks for with [`Value::Unknown`].

use crate::analysis::values::{Interner, SliceId, Value};
use crate::base::{Map, ids};

ids! {
    /// An index into [`Demands`]. A demand on a list is the same demand on each of its elements.
    Demand;
}

/// The demand for all of a value.
pub const WHOLE: Demand = Demand(0);
/// The demand for a value's constructor, without its fields.
pub const TAG: Demand = Demand(1);
/// The demand for only whether a value is set, and how long its lists are.
pub const SHAPE: Demand = Demand(2);
/// The first id of the demands on fields, which [`Demands`] stores.
const FIRST_FIELD: u32 = 3;

/// A part that is nested deeper than this is kept whole. Recursive types would otherwise have infinitely many
/// demands.
const MAX_DEPTH: usize = 8;

/// The most parts that pruning one value visits. Nested lists share their elements, so a small value can have a
/// huge number of parts.
const MAX_VISITS: usize = 2_000_000;

/// A list of at most this many items is quicker to prune again than to look up.
const SHORT_LIST: usize = 8;

/// Interns the demands on fields. Each is a field's position with the demand on that field.
#[derive(Clone, Debug, Default)]
pub struct Demands {
    fields: Vec<(u32, Demand)>,
    ids: Map<(u32, Demand), Demand>,
}

impl Demands {
    /// Returns the demand on a value that asks for `inner` of its field at position `field`.
    pub fn on_field(&mut self, field: u32, inner: Demand) -> Demand {
        let depth = std::iter::successors(Some(inner), |&demand| Some(self.split(demand)?.1)).count();
        let key = (field, if depth > MAX_DEPTH { WHOLE } else { inner });
        *self.ids.entry(key).or_insert_with(|| {
            self.fields.push(key);
            Demand(FIRST_FIELD + self.fields.len() as u32 - 1)
        })
    }

    /// Returns the field that `demand` asks for and the demand on that field, or `None` if it is not a demand on a
    /// field.
    pub fn split(&self, demand: Demand) -> Option<(u32, Demand)> {
        Some(self.fields[demand.0.checked_sub(FIRST_FIELD)? as usize])
    }
}

/// Discards the dead parts of values.
#[derive(Default)]
pub struct Pruner {
    /// A cache of pruned lists, keyed by the list, its depth in the value and the demands on it. A loop over a list
    /// prunes it at every state, and would otherwise take time quadratic in the list's length.
    lists: Map<(SliceId, usize, Vec<Demand>), Value>,
    /// How many parts of the current value have been looked at.
    visited: usize,
}

impl Pruner {
    /// Returns `value` with every part that `demands` do not ask for discarded, and the number of parts visited.
    pub fn prune(
        &mut self,
        value: Value,
        demands: &[Demand],
        table: &Demands,
        interner: &mut Interner,
    ) -> (Value, usize) {
        self.visited = 0;
        let pruned = self.prune_at(0, value, demands, table, interner);
        (pruned, self.visited)
    }

    fn prune_at(
        &mut self,
        depth: usize,
        value: Value,
        demands: &[Demand],
        table: &Demands,
        interner: &mut Interner,
    ) -> Value {
        self.visited += 1;
        let is_kept_whole = demands.contains(&WHOLE)
            || value == Value::Unset
            || depth > MAX_DEPTH
            || self.visited > MAX_VISITS;
        match value {
            _ if demands.is_empty() => Value::Unknown,
            _ if is_kept_whole => value,
            Value::List(slice) => self.prune_list(depth, slice, demands, table, interner),
            Value::Data(id, slice) if slice != Interner::EMPTY => {
                let mut fields = interner.get(slice).to_vec();
                for (index, field) in (0..).zip(&mut fields) {
                    self.visited += demands.len() / 4;
                    let on_fields = demands.iter().filter_map(|&demand| table.split(demand));
                    let inner: Vec<_> =
                        on_fields.filter(|(at, _)| *at == index).map(|(_, inner)| inner).collect();
                    *field = self.prune_at(depth + 1, *field, &inner, table, interner);
                }
                Value::Data(id, interner.intern(&fields))
            }
            _ if demands.contains(&TAG) => value,
            _ => Value::Unknown,
        }
    }

    fn prune_list(
        &mut self,
        depth: usize,
        slice: SliceId,
        demands: &[Demand],
        table: &Demands,
        interner: &mut Interner,
    ) -> Value {
        let key = (interner.get(slice).len() > SHORT_LIST).then(|| (slice, depth, demands.to_vec()));
        if let Some(&pruned) = key.as_ref().and_then(|key| self.lists.get(key)) {
            return pruned;
        }
        let mut items = interner.get(slice).to_vec();
        for item in &mut items {
            *item = self.prune_at(depth + 1, *item, demands, table, interner);
        }
        let pruned = Value::List(interner.intern(&items));
        if let Some(key) = key
            && self.visited <= MAX_VISITS
        {
            self.lists.insert(key, pruned);
        }
        pruned
    }
}
