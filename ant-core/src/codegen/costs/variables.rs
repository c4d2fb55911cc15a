//! Computes what each variable costs, and what each read of it does.

use std::cmp::Reverse;

use super::merged_pairs;
use super::reads::{LiveRanges, Read, reads_by_variable};
use super::savings::{NodeStates, Saving, SlotPart, states_by_node};
use crate::analysis::Analysis;
use crate::analysis::names::VariableId;
use crate::base::{Budget, Map, Set, Span};
use crate::brain::StateId;
use crate::codegen::cfg::{CARRYING, Cfg, HEADING, NodeId, Slot};
use crate::codegen::explore::Explored;

/// The reads of a variable are not analysed if their number times the states in which it varies is larger than this.
const MAX_READS_TIMES_STATES: usize = 10_000_000;

/// What one variable or loop counter costs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VariableCost {
    /// The name. The counter of a loop has one such as `repeat count`.
    pub name: String,
    /// The function that the variable belongs to, or `None` for a global.
    pub function: Option<String>,
    /// The name in the declaration, or the head of a loop. For a variable of the standard library, this is the user's
    /// call. `heading` and `carrying` have no span.
    pub span: Option<Span>,
    /// Whether this counts the rounds of a `wait` or an `exactly`, or the passes of a `repeat` or a `for`.
    pub is_counter: bool,
    /// How many different values the ants remember in it.
    pub values: usize,
    /// The number of states that exist only to tell its values apart.
    pub states: usize,
    /// The commands that keep it live, the costliest first. A counter and a variable of the standard library have none.
    pub reads: Vec<ReadCost>,
}

/// What it costs to remember a variable for one command that reads it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadCost {
    /// The variable's name in the command, or the call of the standard library that reads it.
    pub span: Span,
    /// The span of the whole command.
    pub command: Span,
    /// The number of states in which the ants remember the variable for this read, and perhaps for others too.
    pub live_in: usize,
    /// The part of the variable's [cost](VariableCost::states) that no other read shares.
    pub states: usize,
}

/// What tells one variable from another. The slots of all the copies of a function have the same key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum VariableKey {
    BuiltIn(Slot),
    /// The span of the declaration, and its place in the user's files. A `for` has a hidden counter with the same span
    /// as its variable, and the two count as one.
    Declared(Span, Span),
}

/// The slots of one variable, and the columns in which they vary.
#[derive(Default)]
struct Occurrences {
    slots: Set<Slot>,
    columns: Map<NodeId, Vec<usize>>,
}

/// Returns the variables that cost states, the costliest first. Returns `None` if the budget runs out.
///
/// `merged` may be shorter than the list of states. The later states are then ignored.
pub fn variable_costs(
    analysis: &Analysis,
    explored: &Explored,
    merged: &[Option<StateId>],
    budget: &Budget,
) -> Option<Vec<VariableCost>> {
    let cfg = &explored.cfg;
    let tables = states_by_node(explored, merged, budget)?;
    let (variables, variable_of_slot) = varying_variables(analysis, cfg, &tables);
    let mut values = vec![Set::default(); variables.len()];
    for (state, _) in merged_pairs(merged) {
        for (slot, value) in explored.graph.values(state, &explored.liveness) {
            if let Some(&Some(variable)) = variable_of_slot.get(&slot) {
                values[variable]
                    .insert((cfg.slots[slot].name.map(|name| cfg.slot_names[name].is_hidden), value));
            }
        }
    }

    let reads = reads_by_variable(analysis, explored);
    let live_ranges = LiveRanges::new(explored);
    let mut costs = Vec::new();
    for ((key, occurrences), values) in variables.iter().zip(values) {
        let states = saving(occurrences, &tables, budget);
        if budget.is_spent() {
            return None;
        } else if states == 0 {
            continue;
        }
        let declared = |slot: Slot| cfg.slots[slot].name?.variable(&analysis.names);
        let slots = occurrences.slots.iter().copied();
        let variable: Option<VariableId> = slots.clone().find_map(declared);
        let is_counter = slots.clone().any(|slot| declared(slot).is_none());
        let slot = slots.clone().find(|&slot| declared(slot) == variable)?;
        let (span, is_users) = match *key {
            VariableKey::BuiltIn(_) => (None, true),
            VariableKey::Declared(declaration, place) => (Some(place), declaration == place),
        };
        let own_reads =
            variable.filter(|_| is_users && !is_counter).and_then(|variable| reads.get(&variable));
        let hidden_values = values.iter().filter(|(is_hidden, _)| *is_hidden == Some(true)).count();
        costs.push(VariableCost {
            name: cfg.slot_name(slot)?.name.clone(),
            function: owner(cfg, slot),
            span,
            is_counter,
            values: hidden_values.max(values.len() - hidden_values),
            states,
            reads: own_reads
                .map_or(vec![], |reads| read_costs(reads, occurrences, &tables, &live_ranges, budget)),
        });
    }
    costs.sort_by_key(|cost| (Reverse(cost.states), cost.span));
    (!budget.is_spent()).then_some(costs)
}

/// Groups the slots that vary by their variable. Also returns the position of each slot's variable, which is `None`
/// for a temporary.
fn varying_variables(
    analysis: &Analysis,
    cfg: &Cfg,
    tables: &Map<NodeId, NodeStates>,
) -> (Map<VariableKey, Occurrences>, Map<Slot, Option<usize>>) {
    let mut variables = Map::<_, Occurrences>::default();
    let mut variable_of_slot = Map::default();
    for (&node, table) in tables {
        for (position, column) in table.columns.iter().enumerate() {
            let slot = column.part.slot;
            let variable = *variable_of_slot.entry(slot).or_insert_with(|| {
                let declaration = cfg.slot_name(slot)?.span;
                let key = match slot {
                    HEADING | CARRYING => VariableKey::BuiltIn(slot),
                    _ => VariableKey::Declared(
                        declaration,
                        cfg.span_in_user_code(analysis, declaration, cfg.slots[slot].frame),
                    ),
                };
                let entry = variables.entry(key);
                let index = entry.index();
                entry.or_default().slots.insert(slot);
                Some(index)
            });
            if let Some(variable) = variable {
                variables[variable].columns.entry(node).or_default().push(position);
            }
        }
    }
    (variables, variable_of_slot)
}

/// Returns the name of the function whose text declares a slot.
fn owner(cfg: &Cfg, slot: Slot) -> Option<String> {
    let declaration = cfg.slot_name(slot)?.span;
    let functions = cfg.stack(cfg.slots[slot].frame).filter_map(|(frame, _)| cfg.frames[frame].function);
    let function =
        functions.map(|id| &cfg.functions[id]).find(|function| function.span.contains(declaration))?;
    Some(function.name.clone())
}

/// Returns the states that forgetting a variable would save. Its copies are forgotten too, such as the argument that it
/// was passed to.
fn saving(occurrences: &Occurrences, tables: &Map<NodeId, NodeStates>, budget: &Budget) -> usize {
    let mut saving = Saving::default();
    for (node, own) in &occurrences.columns {
        let forgotten = tables[node].with_copies(own, |_| true, budget);
        saving.forget(&tables[node], &forgotten, budget);
    }
    saving.states()
}

/// Returns the cost of each read that keeps a variable live where it varies, the costliest first.
fn read_costs(
    reads: &[Read],
    occurrences: &Occurrences,
    tables: &Map<NodeId, NodeStates>,
    live_ranges: &LiveRanges,
    budget: &Budget,
) -> Vec<ReadCost> {
    let states: usize = occurrences.columns.keys().map(|node| tables[node].merged.len()).sum();
    if reads.len() * states > MAX_READS_TIMES_STATES {
        return vec![];
    }
    let columns_of = |(node, part): (NodeId, SlotPart)| {
        let own = occurrences.columns.get(&node).into_iter().flatten();
        own.filter(move |&&own| tables[&node].columns[own].part.overlaps(part)).map(move |&own| (node, own))
    };
    let ranges: Vec<Set<_>> = reads
        .iter()
        .map(|read| live_ranges.of(read, budget).into_iter().flat_map(columns_of).collect())
        .collect();
    let mut readers = Map::<_, usize>::default();
    for &column in ranges.iter().flatten() {
        *readers.entry(column).or_default() += 1;
    }

    let mut costs = Vec::new();
    for (read, range) in reads.iter().zip(ranges).filter(|(_, range)| !range.is_empty()) {
        let mut live_in = Set::<StateId>::default();
        let mut unshared = Map::<_, Vec<_>>::default();
        for (node, column) in range {
            budget.spend(tables[&node].merged.len());
            live_in.extend(&tables[&node].merged);
            if readers[&(node, column)] == 1 {
                unshared.entry(node).or_default().push(column);
            }
        }
        let mut saving = Saving::default();
        for (node, columns) in unshared {
            let forgotten = tables[&node].with_copies(&columns, |copy| copy.is_temporary, budget);
            saving.forget(&tables[&node], &forgotten, budget);
        }
        costs.push(ReadCost {
            span: read.span,
            command: read.command.span,
            live_in: live_in.len(),
            states: saving.states(),
        });
    }
    costs.sort_by_key(|read| (Reverse(read.states), Reverse(read.live_in), read.span));
    costs
}
