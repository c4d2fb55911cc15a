//! How much of a value can still matter, so that one field of a struct can be forgotten while another is kept.

use crate::analysis::values::{Interner, SliceId, Value};
use crate::base::{Map, ids};

ids! {
    /// An index into [`Demands`]. A demand on a list is the same demand on each of its elements.
    Demand;
}

pub const WHOLE: Demand = Demand(0);
/// Which constructor it has.
pub const TAG: Demand = Demand(1);
/// Only that it is set, and how long its lists are.
pub const OUTLINE: Demand = Demand(2);
const FIRST_FIELD: u32 = 3;

/// Deeper than this, a part is kept whole. Recursive types would otherwise have endless demands.
const MAX_DEPTH: usize = 8;

/// The most parts that pruning one value looks at. Lists of lists can hold more than memory could, by sharing.
const MAX_VISITS: usize = 2_000_000;

/// A list of at most this many items is quicker to prune again than to look up.
const SHORT_LIST: usize = 8;

/// The demands of the form "this demand, on that field".
#[derive(Clone, Debug, Default)]
pub struct Demands {
    fields: Vec<(u32, Demand)>,
    ids: Map<(u32, Demand), Demand>,
}

impl Demands {
    pub fn on_field(&mut self, field: u32, inner: Demand) -> Demand {
        let depth = std::iter::successors(Some(inner), |&demand| Some(self.split(demand)?.1)).count();
        let key = (field, if depth > MAX_DEPTH { WHOLE } else { inner });
        *self.ids.entry(key).or_insert_with(|| {
            self.fields.push(key);
            Demand(FIRST_FIELD + self.fields.len() as u32 - 1)
        })
    }

    /// The field that a demand is about, and the demand on that field.
    pub fn split(&self, demand: Demand) -> Option<(u32, Demand)> {
        Some(self.fields[demand.0.checked_sub(FIRST_FIELD)? as usize])
    }
}

/// Forgets the parts of values that can no longer matter.
#[derive(Default)]
pub struct Pruner {
    /// What each list became, by its depth in the value and the demands on it. A loop over a list asks again at every
    /// state, and would otherwise take time in the square of the list's length.
    lists: Map<(SliceId, usize, Vec<Demand>), Value>,
    /// How many parts of the current value have been looked at.
    visited: usize,
}

impl Pruner {
    /// Returns `value` with all that `demands` do not ask for forgotten, and the number of parts that it looked at.
    pub fn prune(
        &mut self,
        value: Value,
        demands: &[Demand],
        table: &Demands,
        rows: &mut Interner,
    ) -> (Value, usize) {
        self.visited = 0;
        let pruned = self.prune_at(0, value, demands, table, rows);
        (pruned, self.visited)
    }

    fn prune_at(
        &mut self,
        depth: usize,
        value: Value,
        demands: &[Demand],
        table: &Demands,
        rows: &mut Interner,
    ) -> Value {
        self.visited += 1;
        let is_kept_whole = demands.contains(&WHOLE)
            || value == Value::Unset
            || depth > MAX_DEPTH
            || self.visited > MAX_VISITS;
        match value {
            _ if demands.is_empty() => Value::Unknown,
            _ if is_kept_whole => value,
            Value::List(row) => self.prune_list(depth, row, demands, table, rows),
            Value::Data(id, row) if row != Interner::EMPTY => {
                let mut fields = rows.get(row).to_vec();
                for (index, field) in (0..).zip(&mut fields) {
                    self.visited += demands.len() / 4;
                    let on_fields = demands.iter().filter_map(|&demand| table.split(demand));
                    let inner: Vec<_> =
                        on_fields.filter(|(at, _)| *at == index).map(|(_, inner)| inner).collect();
                    *field = self.prune_at(depth + 1, *field, &inner, table, rows);
                }
                Value::Data(id, rows.intern(&fields))
            }
            _ if demands.contains(&TAG) => value,
            _ => Value::Unknown,
        }
    }

    fn prune_list(
        &mut self,
        depth: usize,
        row: SliceId,
        demands: &[Demand],
        table: &Demands,
        rows: &mut Interner,
    ) -> Value {
        let key = (rows.get(row).len() > SHORT_LIST).then(|| (row, depth, demands.to_vec()));
        if let Some(&pruned) = key.as_ref().and_then(|key| self.lists.get(key)) {
            return pruned;
        }
        let mut items = rows.get(row).to_vec();
        for item in &mut items {
            *item = self.prune_at(depth + 1, *item, demands, table, rows);
        }
        let pruned = Value::List(rows.intern(&items));
        if let Some(key) = key.filter(|_| self.visited <= MAX_VISITS) {
            self.lists.insert(key, pruned);
        }
        pruned
    }
}
