//! Recovers, for debuggers, the dead variables that an instruction's operands were computed from.
//!
//! In `sense Here Marker m`, the state keeps the condition and discards `m`, unless later code needs it. The
//! explorer still has `m` when it arrives at the state, so replaying the edges recovers it.

use super::graph::Explored;
use super::replay::visit_edges;
use crate::analysis::values::Value;
use crate::base::{Map, Set};
use crate::codegen::cfg::{Cfg, Computation, MAIN, NodeId, NodeKind, Operand, Projection, Slot};

/// Returns, for each state, the dead variables that its instruction was computed from. A variable that has
/// different values on different edges into the state is [`Value::Unknown`].
pub fn dead_inputs(explored: &Explored) -> Vec<Vec<(Slot, Value)>> {
    let Explored { cfg, liveness, graph } = explored;
    let sources = sources(cfg);
    let mut of_node = Map::default();
    let mut found = vec![vec![]; graph.states.len()];
    visit_edges(explored, |_, state, memory| {
        let node = graph.states[state as usize].node;
        let known = &mut found[state as usize];
        let slots = of_node.entry(node).or_insert_with(|| {
            let mut slots = inputs(cfg, &sources, node);
            slots.retain(|&slot| liveness.slots(node).all(|live| live != slot));
            slots
        });
        if known.is_empty() {
            known.extend(slots.iter().map(|&slot| (slot, memory.get(slot))));
        }
        for (slot, value) in known {
            if *value != memory.get(*slot) {
                *value = Value::Unknown;
            }
        }
    });
    found
}

/// Returns the variables that flow into the instruction at `node`, directly or through temporaries. The variables
/// of calls that have returned are left out.
fn inputs(cfg: &Cfg, sources: &Map<Slot, Vec<Operand>>, node: NodeId) -> Vec<Slot> {
    let node = &cfg.nodes[node];
    let mut slots = Set::default();
    let NodeKind::Instruction(action, _) = node.kind else { return vec![] };
    let mut waiting: Vec<_> = action.operands().into_iter().flatten().collect();
    while let Some(operand) = waiting.pop() {
        if let Operand::Slot(slot) = operand
            && slots.insert(slot)
        {
            waiting.extend(sources.get(&slot).into_iter().flatten());
        }
    }
    let is_open = |frame| frame == MAIN || cfg.stack(node.frame).any(|(open, _)| open == frame);
    let mut slots: Vec<_> = slots.iter().copied().collect();
    slots.retain(|&slot| cfg.slot_name(slot).is_some() && is_open(cfg.slots[slot].frame));
    slots.sort();
    slots
}

/// Returns the operands that each temporary is computed from.
fn sources(cfg: &Cfg) -> Map<Slot, Vec<Operand>> {
    let mut sources = Map::<_, Vec<_>>::default();
    for node in cfg.nodes.values() {
        if let NodeKind::Assign(slot, computation) = &node.kind
            && cfg.slot_name(*slot).is_none()
        {
            sources.entry(*slot).or_default().extend(operands(computation));
        }
    }
    sources
}

fn operands(computation: &Computation) -> Vec<Operand> {
    use Computation::*;
    match *computation {
        Copy(only) | Len(only) | After(only, _) | Part(only, Projection::Field(_)) => vec![only],
        Arithmetic(_, left, right)
        | Compare(_, left, right)
        | Fill(left, right)
        | Part(left, Projection::Index(right)) => vec![left, right],
        Construct(_, ref parts) | List(ref parts) => parts.clone(),
        Choose(parts) => parts.to_vec(),
        DeferTest(action) => action.operands().into_iter().flatten().collect(),
    }
}
