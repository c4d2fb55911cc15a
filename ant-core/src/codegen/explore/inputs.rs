//! The variables that an instruction's operands are computed from.
//!
//! In `sense Here Marker m` the state keeps the condition, and forgets `m` unless something later needs it. But the
//! explorer still has `m` as it arrives, so following the edges again finds it.

use super::{Explored, Explorer};
use crate::analysis::values::Value;
use crate::base::{Budget, Cancel, Map, Set};
use crate::brain::StateId;
use crate::codegen::cfg::{Cfg, Computation, Kind, MAIN, NodeId, Operand, Slot, Step};

/// For each state, the variables that its instruction uses and that it has forgotten. One that has different
/// values on different ways to the state is [`Value::Unknown`].
pub fn forgotten_inputs(Explored { cfg, liveness, graph }: &Explored) -> Vec<Vec<(Slot, Value)>> {
    let budget = Budget::new(usize::MAX, Cancel::default());
    let mut explorer = Explorer::new(None, cfg, liveness, graph.heap.clone(), &budget);
    explorer.graph = graph.clone();

    let (sources, mut of_node) = (sources(cfg), Map::default());
    let mut found = vec![vec![]; graph.states.len()];
    let mut arrive = |explorer: &Explorer, state: StateId| {
        let (node, known) = (graph.states[state as usize].node, &mut found[state as usize]);
        let slots = of_node.entry(node).or_insert_with(|| {
            let mut slots = inputs(cfg, &sources, node);
            slots.retain(|&slot| liveness.slots(node).all(|live| live != slot));
            slots
        });
        if known.is_empty() {
            known.extend(slots.iter().map(|&slot| (slot, explorer.memory.get(slot))));
        }
        for (slot, value) in known {
            if *value != explorer.memory.get(*slot) {
                *value = Value::Unknown;
            }
        }
    };
    for &(start, state) in &graph.starts {
        explorer.start(start);
        arrive(&explorer, state);
    }
    for id in 0..graph.states.len() {
        let state = &graph.states[id];
        let can_fail = super::can_fail(state.instruction.op, &cfg.nodes[state.node]);
        for outcome in [true].into_iter().chain(can_fail.then_some(false)) {
            let next = explorer.follow(id, outcome);
            arrive(&explorer, next);
        }
    }
    found
}

/// The variables that reach the instruction at `node` through temporaries, other than those of calls that are over.
fn inputs(cfg: &Cfg, sources: &Map<Slot, Vec<Operand>>, node: NodeId) -> Vec<Slot> {
    let node = &cfg.nodes[node];
    let mut slots = Set::default();
    let Kind::Act(action, _) = node.kind else { return vec![] };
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
    slots.retain(|&slot| cfg.label(slot).is_some() && is_open(cfg.slots[slot].frame));
    slots.sort();
    slots
}

/// What each temporary is computed from.
fn sources(cfg: &Cfg) -> Map<Slot, Vec<Operand>> {
    let mut sources = Map::<_, Vec<_>>::default();
    for node in cfg.nodes.values() {
        if let Kind::Assign(slot, computation) = &node.kind
            && cfg.label(*slot).is_none()
        {
            sources.entry(*slot).or_default().extend(operands(computation));
        }
    }
    sources
}

fn operands(computation: &Computation) -> Vec<Operand> {
    use Computation::*;
    match *computation {
        Copy(only) | Len(only) | After(only, _) | Part(only, Step::Field(_)) => vec![only],
        Arithmetic(_, left, right)
        | Compare(_, left, right)
        | Fill(left, right)
        | Part(left, Step::Index(right)) => vec![left, right],
        Construct(_, ref parts) | List(ref parts) => parts.clone(),
        Choose(parts) => parts.to_vec(),
        Hold(action) => action.operands().into_iter().flatten().collect(),
    }
}
