//! How much of a value can still matter, so that one field of a struct can be forgotten while another is kept.

use crate::analysis::values::{Rows, Value};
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
        *self.ids.get_or_insert_with(key, || {
            self.fields.push(key);
            Demand(FIRST_FIELD + self.fields.len() as u32 - 1)
        })
    }

    /// The field that a demand is about, and the demand on that field.
    pub fn split(&self, demand: Demand) -> Option<(u32, Demand)> {
        Some(self.fields[demand.0.checked_sub(FIRST_FIELD)? as usize])
    }

    /// `value` with all that `demands` do not ask for forgotten. `visited` counts the parts looked at.
    pub fn prune(&self, value: Value, demands: &[Demand], rows: &mut Rows, visited: &mut usize) -> Value {
        let mut own = 0;
        let pruned = self.prune_at(0, value, demands, rows, &mut own);
        *visited += own;
        pruned
    }

    fn prune_at(
        &self,
        depth: usize,
        value: Value,
        demands: &[Demand],
        rows: &mut Rows,
        visited: &mut usize,
    ) -> Value {
        *visited += 1;
        match value {
            _ if demands.is_empty() => Value::Unknown,
            _ if demands.contains(&WHOLE)
                || value == Value::Unset
                || depth > MAX_DEPTH
                || *visited > MAX_VISITS =>
            {
                value
            }
            Value::List(row) => {
                let mut items = rows.get(row).to_vec();
                items
                    .iter_mut()
                    .for_each(|item| *item = self.prune_at(depth + 1, *item, demands, rows, visited));
                Value::List(rows.intern(&items))
            }
            Value::Data(id, row) if row != Rows::EMPTY => {
                let mut fields = rows.get(row).to_vec();
                for (index, field) in (0..).zip(&mut fields) {
                    *visited += demands.len() / 4;
                    let on_it = demands
                        .iter()
                        .filter_map(|&demand| self.split(demand))
                        .filter(|(at, _)| *at == index);
                    let inner: Vec<_> = on_it.map(|(_, inner)| inner).collect();
                    *field = self.prune_at(depth + 1, *field, &inner, rows, visited);
                }
                Value::Data(id, rows.intern(&fields))
            }
            _ if demands.contains(&TAG) => value,
            _ => Value::Unknown,
        }
    }
}
