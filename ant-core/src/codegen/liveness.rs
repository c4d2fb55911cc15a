//! Liveness analysis: takes the control-flow graph, and returns the slots, and the parts of them, that are live at
//! each node.
//!
//! A value is live if it can reach an instruction, a branch or a check. An assignment makes its operands live only
//! if its own result is live, so a counter that only updates itself is dead. This is known as strong liveness.
//!
//! The analysis is a backward data-flow analysis with a worklist. Each fact is propagated separately, which takes
//! time in proportion to the size of the result. Facts are stored only at [checkpoints](is_checkpoint) and at the
//! nodes that generate them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cfg::{
    Action, CARRYING, Cfg, Check, Computation, HALT, Node, NodeId, NodeKind, Operand, Projection, Slot,
};
use super::demand::{Demand, Demands, SHAPE, TAG, WHOLE};
use crate::analysis::values::Value;
use crate::base::{Budget, PrimaryMap, STORAGE_COST, filled};
use crate::brain::Op;
use crate::syntax::ast::Arithmetic;

#[derive(Clone, Debug)]
pub struct Liveness {
    /// The facts that hold on entry to each node, sorted. The list is complete only at a
    /// [checkpoint](is_checkpoint).
    live: PrimaryMap<NodeId, Vec<(Slot, Demand)>>,
    pub demands: Demands,
    /// Each node that makes a named slot live, with that slot and the demand on it.
    pub uses: Vec<(NodeId, Slot, Demand)>,
}

impl Liveness {
    /// Returns the live slots with their demands, sorted. `node` must be an instruction, a back edge or [`HALT`].
    pub fn at(&self, node: NodeId) -> &[(Slot, Demand)] {
        &self.live[node]
    }

    /// Returns each live slot of a node once, in the order of [`Self::at`].
    pub fn slots(&self, node: NodeId) -> impl Iterator<Item = Slot> {
        self.live[node].chunk_by(|a, b| a.0 == b.0).map(|same| same[0].0)
    }
}

/// A fact is charged more at a node that has more than this many. An endless recursion that keeps a value in each
/// call has quadratically many facts, and the higher charge rejects it early.
const MANY_LIVE: usize = 256;

/// Straight-line code has a checkpoint every this many nodes, which bounds how far a known fact is propagated
/// again.
const CHECKPOINT_INTERVAL: u32 = 16;

/// The approximate memory of a node's edges and its empty list of facts.
const NODE_BYTES: usize = 96;

/// The number of steps between two charges to the budget.
const CHARGE_INTERVAL: usize = 4_096;

/// Computes liveness for the whole graph. Returns `None` if the budget runs out.
pub fn analyse(cfg: &Cfg, budget: &Budget) -> Option<Liveness> {
    let predecessors = Predecessors::of(cfg);
    let result =
        Liveness { live: filled(cfg.nodes.len(), vec![]), demands: Demands::default(), uses: vec![] };
    let mut solver =
        LivenessSolver { cfg, result, pending: BinaryHeap::new(), node: HALT, steps: 0, facts: 0 };
    budget.keep(cfg.nodes.len() * NODE_BYTES);
    for node in cfg.nodes.keys() {
        solver.node = node;
        solver.steps += STORAGE_COST;
        solver.mark_own_uses();
        if solver.steps > CHARGE_INTERVAL {
            solver.charge_budget(budget)?;
        }
    }
    let Predecessors { first, edges } = predecessors;
    // Propagate each fact backwards, depth first, until a node writes its slot or a checkpoint has the fact
    // already. `forks` holds the other incoming edges of the nodes on the way.
    let mut forks = Vec::new();
    while let Some(Reverse((demand, slot, node))) = solver.pending.pop() {
        let mut edge = first[node];
        loop {
            while edge != NO_EDGE {
                let Edge { from, next, writes, is_checkpoint } = edges[edge as usize];
                solver.steps += 1;
                edge = next;
                if writes == slot {
                    solver.node = from;
                    solver.transfer(slot, demand);
                } else if !is_checkpoint || solver.insert_fact(from, slot, demand) {
                    if next != NO_EDGE {
                        forks.push(next);
                    }
                    edge = first[from];
                }
                if solver.steps > CHARGE_INTERVAL {
                    solver.charge_budget(budget)?;
                }
            }
            let Some(next) = forks.pop() else { break };
            edge = next;
        }
    }
    solver.charge_budget(budget)?;
    Some(solver.result)
}

/// Returns whether a node stores the facts that pass through it.
///
/// Exploration asks for the facts at instructions and back edges. A fact can arrive twice only at a node with two
/// successors, and every cycle has a back edge, so storing facts at these nodes also makes propagation end.
fn is_checkpoint(id: NodeId, node: &Node) -> bool {
    matches!(node.kind, NodeKind::Instruction(..) | NodeKind::BackEdge(_))
        || node.yes != node.no
        || id.0.is_multiple_of(CHECKPOINT_INTERVAL)
}

const NO_SLOT: Slot = Slot(u32::MAX);

/// Returns the slot that a node overwrites, wholly or in part, or [`NO_SLOT`].
fn written(kind: &NodeKind) -> Slot {
    match *kind {
        NodeKind::Assign(slot, _) | NodeKind::Store(slot, ..) => slot,
        NodeKind::Instruction(Action::Fixed(Op::Drop), _) => CARRYING,
        _ => NO_SLOT,
    }
}

const NO_EDGE: u32 = u32::MAX;

/// The edges into each node, as linked lists.
struct Predecessors {
    first: PrimaryMap<NodeId, u32>,
    edges: Vec<Edge>,
}

/// An edge into a node. It copies what propagation needs from the source node, since most facts pass through
/// untouched and need not load the node.
#[derive(Clone, Copy)]
struct Edge {
    from: NodeId,
    /// The next edge into the same node, or [`NO_EDGE`].
    next: u32,
    writes: Slot,
    is_checkpoint: bool,
}

impl Predecessors {
    fn of(cfg: &Cfg) -> Self {
        let mut first = filled(cfg.nodes.len(), NO_EDGE);
        let mut edges = Vec::new();
        for (from, node) in cfg.nodes.iter() {
            let writes = written(&node.kind);
            let is_checkpoint = is_checkpoint(from, node);
            let mut link = |to: NodeId| {
                let next = std::mem::replace(&mut first[to], edges.len() as u32);
                edges.push(Edge { from, next, writes, is_checkpoint });
            };
            link(node.yes);
            if node.no != node.yes {
                link(node.no);
            }
        }
        Predecessors { first, edges }
    }
}

/// The fact that a slot is live on entry to a node, with the demand on it.
type Fact = (Demand, Slot, NodeId);

struct LivenessSolver<'a> {
    cfg: &'a Cfg,
    result: Liveness,
    /// The worklist: the facts that have not been propagated to their predecessors yet.
    ///
    /// Facts about whole slots come first, which makes most facts about their parts redundant. Within one demand,
    /// the lowest slot comes first, so that most facts are appended to the end of their node's list.
    pending: BinaryHeap<Reverse<Fact>>,
    /// The node whose uses are being recorded.
    node: NodeId,
    /// The steps that have not been charged to the budget yet.
    steps: usize,
    /// The stored facts that have not been charged to the budget yet.
    facts: usize,
}

impl LivenessSolver<'_> {
    /// Charges the budget for the work since the last charge. Returns `None` if the budget is spent.
    fn charge_budget(&mut self, budget: &Budget) -> Option<()> {
        budget.spend(std::mem::take(&mut self.steps));
        budget.keep(std::mem::take(&mut self.facts) * 2 * size_of::<(Slot, Demand)>());
        (!budget.is_spent()).then_some(())
    }

    /// Stores a fact at a node. Returns `false` if the node has the fact already, or has the whole slot live.
    fn insert_fact(&mut self, node: NodeId, slot: Slot, demand: Demand) -> bool {
        let live = &mut self.result.live[node];
        let position = match live.last() {
            Some(&(last, _)) if last >= slot => live.partition_point(|&fact| fact <= (slot, demand)),
            _ => live.len(),
        };
        match live[..position].last() {
            Some(&(last, known)) if last == slot && (known == demand || known == WHOLE) => return false,
            _ => live.insert(position, (slot, demand)),
        }
        self.steps += STORAGE_COST - 2 + live.len().saturating_sub(MANY_LIVE) / 8;
        self.facts += 1;
        true
    }

    /// Makes a slot live at the current node, and queues the fact if it is new.
    fn mark_slot_live(&mut self, slot: Slot, demand: Demand) {
        self.steps += 1;
        let used = (self.node, slot, demand);
        if self.cfg.slots[slot].name.is_some() && self.result.uses.last() != Some(&used) {
            self.result.uses.push(used);
            self.facts += 1;
        }
        if self.insert_fact(self.node, slot, demand) {
            self.pending.push(Reverse((demand, slot, self.node)));
        }
    }

    fn mark_live(&mut self, operand: Operand, demand: Demand) {
        match operand {
            Operand::Slot(slot) => self.mark_slot_live(slot, demand),
            Operand::Constant(_) => self.steps += 1,
        }
    }

    fn mark_operands_live(&mut self, action: Action) {
        for operand in action.operands().into_iter().flatten() {
            self.mark_live(operand, WHOLE);
        }
    }

    /// Marks what the current node uses whatever follows it: the operands of an instruction, a branch or a check,
    /// and of a computation that can fail.
    fn mark_own_uses(&mut self) {
        match &self.cfg.nodes[self.node].kind {
            NodeKind::Instruction(action, timer) => {
                self.mark_operands_live(*action);
                for (_, timer) in self.cfg.timers_from(*timer) {
                    self.mark_slot_live(timer.left, WHOLE);
                    self.mark_live(timer.rounds, WHOLE);
                }
            }
            NodeKind::Branch(value, case) | NodeKind::BranchBelow(value, case) => {
                let has_no_parts = matches!(*case, Value::Int(_) | Value::TRUE | Value::FALSE);
                self.mark_live(*value, if has_no_parts { WHOLE } else { TAG });
            }
            NodeKind::Pause(_, operands) => {
                operands.iter().for_each(|operand| self.mark_live(*operand, WHOLE))
            }
            NodeKind::Check(Check::IsSet(slot)) => self.mark_slot_live(*slot, SHAPE),
            NodeKind::Check(Check::InTime(timer)) => self.mark_slot_live(self.cfg.timers[*timer].left, WHOLE),
            NodeKind::Check(Check::Count(number, _) | Check::Marker(number))
            | NodeKind::Assign(_, Computation::Fill(_, number)) => {
                self.mark_live(*number, WHOLE);
            }
            NodeKind::Check(Check::Range(value, check)) => {
                let mut demand = WHOLE;
                for &position in check.path.iter().rev() {
                    demand = self.result.demands.on_field(position, demand);
                }
                self.mark_live(*value, demand);
            }
            NodeKind::Assign(_, Computation::DeferTest(action)) => self.mark_operands_live(*action),
            NodeKind::Assign(
                _,
                Computation::Arithmetic(Arithmetic::Divide | Arithmetic::Modulo, _, divisor),
            ) => {
                self.mark_live(*divisor, WHOLE);
            }
            NodeKind::Assign(_, Computation::Part(list, step @ Projection::Index(_))) => {
                self.mark_path_live(*list, &[*step])
            }
            NodeKind::Store(slot, steps, _) => self.mark_path_live(Operand::Slot(*slot), steps),
            _ => {}
        }
    }

    /// Marks the indexes in `steps` as live, and enough of `whole` to check that they are in bounds.
    fn mark_path_live(&mut self, whole: Operand, steps: &[Projection]) {
        let mut demand = SHAPE;
        for step in steps.iter().rev() {
            match *step {
                Projection::Field(field) => demand = self.result.demands.on_field(field, demand),
                Projection::Index(index) => self.mark_live(index, WHOLE),
            }
        }
        self.mark_live(whole, demand);
    }

    /// Applies the transfer function of the current node, which writes `slot`: given `demand` on the slot after the
    /// node, marks what is live before it.
    fn transfer(&mut self, slot: Slot, demand: Demand) {
        match &self.cfg.nodes[self.node].kind {
            NodeKind::Assign(_, computation) => self.transfer_computation(computation, demand),
            NodeKind::Store(_, steps, value) => self.transfer_store(slot, steps, *value, demand),
            _ => {}
        }
    }

    /// Marks the operands of `computation` live, given the demand on its result.
    fn transfer_computation(&mut self, computation: &Computation, demand: Demand) {
        match computation {
            Computation::Copy(value)
            | Computation::Fill(value, _)
            | Computation::Part(value, Projection::Index(_)) => self.mark_live(*value, demand),
            Computation::List(items) => items.iter().for_each(|item| self.mark_live(*item, demand)),
            Computation::Part(value, Projection::Field(field)) => {
                let demand = self.result.demands.on_field(*field, demand);
                self.mark_live(*value, demand);
            }
            Computation::Construct(_, fields) if demand == WHOLE => {
                fields.iter().for_each(|field| self.mark_live(*field, WHOLE))
            }
            Computation::Construct(_, fields) => {
                if let Some((index, inner)) = self.result.demands.split(demand)
                    && let Some(&field) = fields.get(index as usize)
                {
                    self.mark_live(field, inner);
                }
            }
            // The other computations give no list, so their shape depends on no operand.
            _ if demand == SHAPE => {}
            Computation::Arithmetic(_, left, right) | Computation::Compare(_, left, right) => {
                self.mark_live(*left, WHOLE);
                self.mark_live(*right, WHOLE);
            }
            Computation::Len(list) => self.mark_live(*list, SHAPE),
            Computation::Choose(parts) => parts.iter().for_each(|part| self.mark_live(*part, WHOLE)),
            Computation::After(formula, _) => self.mark_live(*formula, WHOLE),
            Computation::DeferTest(_) => {}
        }
    }

    /// Propagates a demand through the store of `value` into a part of `slot`. The old contents of the slot stay
    /// live unless the store overwrites all that is demanded.
    fn transfer_store(&mut self, slot: Slot, steps: &[Projection], value: Operand, demand: Demand) {
        let mut on_value = demand;
        let mut replaces_all = true;
        for step in steps {
            match (*step, self.result.demands.split(on_value)) {
                (Projection::Field(stored), Some((wanted, inner))) if stored == wanted => on_value = inner,
                (Projection::Field(_), _) if on_value != WHOLE => return self.mark_slot_live(slot, demand),
                _ => replaces_all = false,
            }
        }
        self.mark_live(value, on_value);
        if !replaces_all {
            self.mark_slot_live(slot, demand);
        }
    }
}
