//! Counts the states that would be saved if the ants forgot some values.
//!
//! Two states at one node that differ only in the forgotten values would become one. Joining the merged states of all
//! such pairs, with union-find, gives the saving. It is an estimate, since other states might then merge too.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use petgraph::unionfind::UnionFind;

use super::merged_pairs;
use crate::analysis::values::{Interner, Value};
use crate::base::{Budget, Map, Set};
use crate::brain::StateId;
use crate::codegen::cfg::{NodeId, Slot};
use crate::codegen::explore::Explored;

/// A value with more fields than this is not split, which bounds the size of a table.
const MAX_FIELDS: usize = 32;

/// The states of one node, as a table with a row for each state and a column for each slot or field that varies.
pub struct NodeStates {
    /// The merged state of each row.
    pub merged: Vec<StateId>,
    pub columns: Vec<Column>,
    /// The sum of the hashes of each row's cells. Subtracting a cell's hash leaves the hash of the other cells, so
    /// forgetting a column takes no time for the others.
    row_hashes: Vec<u64>,
}

/// A slot, or one field of the struct or tuple in it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SlotPart {
    pub slot: Slot,
    pub field: Option<u32>,
}

impl SlotPart {
    pub fn overlaps(self, other: SlotPart) -> bool {
        self.slot == other.slot && self.field.zip(other.field).is_none_or(|(own, other)| own == other)
    }
}

pub struct Column {
    pub part: SlotPart,
    /// The value in each row. Values are numbered in the order in which they first occur.
    cells: Vec<u32>,
    /// The first column whose cells are equal to these. Each of the two columns tells the value of the other.
    first_alike: usize,
    /// Whether the slot holds an intermediate result, and no variable.
    pub is_temporary: bool,
}

fn cell_hash(column: usize, cell: u32) -> u64 {
    FixedState::default().hash_one((column, cell))
}

/// Returns the table of each node that has several states, or `None` if the budget runs out.
pub fn states_by_node(
    explored: &Explored,
    merged: &[Option<StateId>],
    budget: &Budget,
) -> Option<Map<NodeId, NodeStates>> {
    let mut by_node = Map::<NodeId, Vec<_>>::default();
    for (state, into) in merged_pairs(merged) {
        by_node.entry(explored.graph.states[state].node).or_default().push((state, into));
    }
    let mut tables = Map::default();
    for (node, rows) in by_node {
        if rows.len() > 1 {
            tables.insert(node, NodeStates::new(explored, node, &rows, budget));
            if budget.is_spent() {
                return None;
            }
        }
    }
    Some(tables)
}

impl NodeStates {
    fn new(
        Explored { cfg, liveness, graph }: &Explored,
        node: NodeId,
        rows: &[(usize, StateId)],
        budget: &Budget,
    ) -> Self {
        let mut columns = Vec::new();
        let mut row_hashes = vec![0_u64; rows.len()];
        let mut first_with_cells = Map::default();
        let mut values = Set::default();
        for (position, slot) in liveness.slots(node).enumerate() {
            // The first value of a key is its node.
            let wholes: Vec<Value> = rows.iter().map(|&(state, _)| graph.key(state)[position + 1]).collect();
            for (field, column) in split_into_fields(wholes, &graph.interner) {
                budget.spend(column.len());
                values.clear();
                let cells: Vec<u32> =
                    column.iter().map(|&value| values.insert_full(value).0 as u32).collect();
                if values.len() > 1 {
                    for (hash, &cell) in row_hashes.iter_mut().zip(&cells) {
                        *hash = hash.wrapping_add(cell_hash(columns.len(), cell));
                    }
                    let first_alike = *first_with_cells.entry(cells.clone()).or_insert(columns.len());
                    let is_temporary = cfg.slots[slot].name.is_none();
                    columns.push(Column { part: SlotPart { slot, field }, cells, first_alike, is_temporary });
                }
            }
        }
        NodeStates { merged: rows.iter().map(|&(_, into)| into).collect(), columns, row_hashes }
    }

    /// Returns the columns `own`, together with those of their copies that are `wanted`.
    pub fn with_copies(
        &self,
        own: &[usize],
        wanted: impl Fn(&Column) -> bool,
        budget: &Budget,
    ) -> Vec<usize> {
        budget.spend(self.columns.len());
        let alike: Set<usize> = own.iter().map(|&column| self.columns[column].first_alike).collect();
        let copies =
            self.columns.iter().enumerate().filter(|(_, it)| alike.contains(&it.first_alike) && wanted(it));
        Vec::from_iter(own.iter().copied().chain(copies.map(|(column, _)| column)).collect::<Set<_>>())
    }
}

/// Splits values into a column for each field, if they all have the same few fields. Other values stay one column.
fn split_into_fields(wholes: Vec<Value>, interner: &Interner) -> Vec<(Option<u32>, Vec<Value>)> {
    let fields_of = |whole: &Value| match (*whole, wholes[0]) {
        (Value::Data(id, fields), Value::Data(first, _)) if id == first => Some(interner.get(fields)),
        _ => None,
    };
    match wholes.iter().map(fields_of).collect::<Option<Vec<_>>>() {
        Some(rows) if (2..=MAX_FIELDS).contains(&rows[0].len()) => {
            let column =
                |field: usize| (Some(field as u32), rows.iter().map(|fields| fields[field]).collect());
            (0..rows[0].len()).map(column).collect()
        }
        _ => vec![(None, wholes)],
    }
}

/// Collects the merged states that would become one.
#[derive(Default)]
pub struct Saving {
    joined: Set<(StateId, StateId)>,
}

impl Saving {
    /// Forgets some columns of one node.
    pub fn forget(&mut self, table: &NodeStates, columns: &[usize], budget: &Budget) {
        budget.spend(table.merged.len() * columns.len());
        let mut first_with_hash = Map::default();
        for (row, &state) in table.merged.iter().enumerate() {
            let forgotten = columns.iter().map(|&column| cell_hash(column, table.columns[column].cells[row]));
            let rest = forgotten.fold(table.row_hashes[row], u64::wrapping_sub);
            let first = *first_with_hash.entry(rest).or_insert(state);
            if first != state {
                self.joined.insert((first, state));
            }
        }
    }

    /// Returns how many fewer states there would be.
    pub fn states(self) -> usize {
        let mut numbers = Set::default();
        let mut classes = UnionFind::<usize>::new(2 * self.joined.len());
        let mut saved = 0;
        for (first, second) in self.joined {
            let [first, second] = [first, second].map(|state| numbers.insert_full(state).0);
            saved += usize::from(classes.union(first, second));
        }
        saved
    }
}
