//! Finds the functions that each slot may hold, anywhere in its value.
//!
//! This is a flow-insensitive control-flow analysis (0-CFA). It runs on the inlined graph, where each copy of a
//! function has its own slots, so an argument that is given one function is found to hold only that one. The graph
//! grows as the calls are resolved, and each update reads only the new nodes.

use crate::analysis::names::{FunctionId, Names};
use crate::analysis::values::{Interner, SliceId, Value};
use crate::base::{Budget, Map, Set};
use crate::codegen::cfg::{Cfg, Computation, NodeKind, Operand, Slot};

/// The approximate memory of one edge, or of the fact that one holder has one function.
const ENTRY_BYTES: usize = 64;

/// Something that can hold functions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Slot(Slot),
    /// The elements or fields of a constant.
    Parts(SliceId),
}

#[derive(Default)]
pub struct FunctionFlow {
    held: Map<Holder, Set<FunctionId>>,
    /// The holders that the contents of each holder are copied to.
    targets: Map<Holder, Vec<Holder>>,
    /// The worklist: each function that has reached a holder, and has not been passed on from there.
    pending: Vec<(Holder, FunctionId)>,
    /// How many nodes of the graph have been read.
    nodes_read: usize,
}

impl FunctionFlow {
    /// Reads the nodes that are new, and calls `found` once for each function that a slot is newly found to hold.
    pub fn update(
        &mut self,
        cfg: &Cfg,
        names: &Names,
        interner: &Interner,
        budget: &Budget,
        mut found: impl FnMut(Slot, FunctionId),
    ) {
        for node in &cfg.nodes.values().as_slice()[self.nodes_read..] {
            let Some((slot, sources)) = copied_operands(&node.kind) else { continue };
            for &source in sources {
                self.connect(source, slot, names, interner, budget);
            }
        }
        self.nodes_read = cfg.nodes.len();
        while let Some((holder, function)) = self.pending.pop()
            && !budget.is_spent()
        {
            if !self.held.entry(holder).or_default().insert(function) {
                continue;
            }
            let targets = self.targets.get(&holder).map_or(&[][..], Vec::as_slice);
            budget.keep(ENTRY_BYTES * (1 + targets.len()));
            self.pending.extend(targets.iter().map(|&target| (target, function)));
            if let Holder::Slot(slot) = holder {
                found(slot, function);
            }
        }
    }

    /// Adds the edge from `source` to `slot`, and the edges within a constant that has not been seen before.
    fn connect(&mut self, source: Operand, slot: Slot, names: &Names, interner: &Interner, budget: &Budget) {
        let mut edges = vec![(source, Holder::Slot(slot))];
        while let Some((source, target)) = edges.pop()
            && !budget.is_spent()
        {
            let holder = match source {
                Operand::Slot(slot) => Holder::Slot(slot),
                Operand::Constant(Value::Data(constructor, Interner::EMPTY)) => {
                    if let Some(function) = names.function_of(constructor) {
                        self.pending.push((target, function));
                    }
                    continue;
                }
                Operand::Constant(Value::Data(_, parts) | Value::List(parts)) => {
                    let holder = Holder::Parts(parts);
                    if !self.targets.contains_key(&holder) {
                        let parts = interner.get(parts);
                        edges.extend(parts.iter().map(|&part| (Operand::Constant(part), holder)));
                    }
                    holder
                }
                Operand::Constant(_) => continue,
            };
            self.targets.entry(holder).or_default().push(target);
            let held = self.held.get(&holder);
            budget.keep(ENTRY_BYTES * (1 + held.map_or(0, Set::len)));
            self.pending.extend(held.into_iter().flatten().map(|&function| (target, function)));
        }
    }
}

/// Returns the slot that a node writes, and the operands that can end up in that slot, whole or in part.
fn copied_operands(kind: &NodeKind) -> Option<(Slot, &[Operand])> {
    use Computation::{Construct, Copy, Fill, List, Part};
    match kind {
        NodeKind::Store(slot, _, value)
        | NodeKind::Assign(slot, Copy(value) | Fill(value, _) | Part(value, _)) => {
            Some((*slot, std::slice::from_ref(value)))
        }
        NodeKind::Assign(slot, Construct(_, parts) | List(parts)) => Some((*slot, parts)),
        _ => None,
    }
}
