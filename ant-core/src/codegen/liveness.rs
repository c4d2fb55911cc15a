//! Which values can still matter at each node.
//!
//! A value matters if it can reach an instruction, a branch or a check. An assignment needs its operands
//! only if its own result matters, so a counter that only updates itself is never live. Each fact is
//! carried backwards on its own, which takes time in proportion to the answer. It is stored only where
//! it will be asked for, or may come by again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cfg::{Action, CARRYING, Cfg, Check, Computation, HALT, Kind, Node, NodeId, Operand, Slot, Step};
use super::demand::{Demand, Demands, OUTLINE, TAG, WHOLE};
use crate::analysis::values::Value;
use crate::base::{Budget, PrimaryMap, STORAGE_COST, filled};
use crate::brain::Op;
use crate::syntax::ast::Arithmetic;

#[derive(Clone, Debug)]
pub struct Liveness {
    /// What matters on entering each node, sorted. It is whole only at a [junction](is_junction).
    live: PrimaryMap<NodeId, Vec<(Slot, Demand)>>,
    pub demands: Demands,
}

impl Liveness {
    /// For an instruction, the end of a loop, or the halt.
    pub fn at(&self, node: NodeId) -> &[(Slot, Demand)] {
        &self.live[node]
    }

    /// Each slot that matters at a node, once.
    pub fn slots(&self, node: NodeId) -> impl Iterator<Item = Slot> {
        self.live[node].chunk_by(|a, b| a.0 == b.0).map(|same| same[0].0)
    }
}

/// Facts cost more at a node with more than this many. An endless recursion that keeps a value in each call
/// has quadratically many, and is then refused early.
const MANY_LIVE: usize = 256;

/// Straight code has a junction every so many nodes, which bounds how far a known fact is carried again.
const STRETCH: u32 = 16;

/// About what a node's edges and its list take, before any fact.
const NODE_BYTES: usize = 96;

/// How many steps go by between two looks at the budget.
const AUDIT: usize = 4_096;

/// `None` if the budget runs out.
pub fn analyse(cfg: &Cfg, budget: &Budget) -> Option<Liveness> {
    let predecessors = Predecessors::of(cfg);
    let result = Liveness { live: filled(cfg.nodes.len(), vec![]), demands: Demands::default() };
    let mut analysis = Analysis { cfg, result, pending: BinaryHeap::new(), node: HALT, steps: 0, facts: 0 };
    budget.keep(cfg.nodes.len() * NODE_BYTES);
    for node in cfg.nodes.keys() {
        (analysis.node, analysis.steps) = (node, analysis.steps + STORAGE_COST);
        analysis.own_needs();
        if analysis.steps > AUDIT {
            analysis.audit(budget)?;
        }
    }
    let Predecessors { first, edges } = predecessors;
    let mut forks = Vec::new();
    while let Some(Reverse((demand, slot, node))) = analysis.pending.pop() {
        let mut edge = first[node];
        loop {
            while edge != NO_EDGE {
                let Edge { from, next, writes, is_junction } = edges[edge as usize];
                analysis.steps += 1;
                edge = next;
                if writes == slot {
                    analysis.node = from;
                    analysis.carry_back(slot, demand);
                } else if !is_junction || analysis.learn(from, slot, demand) {
                    if next != NO_EDGE {
                        forks.push(next);
                    }
                    edge = first[from];
                }
                if analysis.steps > AUDIT {
                    analysis.audit(budget)?;
                }
            }
            let Some(next) = forks.pop() else { break };
            edge = next;
        }
    }
    analysis.audit(budget).map(|()| analysis.result)
}

/// Whether a node stores the facts that pass it. Only at a fork can one arrive twice, and each cycle has an `Again`.
fn is_junction(id: NodeId, node: &Node) -> bool {
    matches!(node.kind, Kind::Act(..) | Kind::Again(_)) || node.yes != node.no || id.0.is_multiple_of(STRETCH)
}

const NO_SLOT: Slot = Slot(u32::MAX);

/// The slot that a node overwrites, wholly or in part.
fn written(kind: &Kind) -> Slot {
    match *kind {
        Kind::Assign(slot, _) | Kind::Store(slot, ..) => slot,
        Kind::Act(Action::Fixed(Op::Drop), _) => CARRYING,
        _ => NO_SLOT,
    }
}

const NO_EDGE: u32 = u32::MAX;

/// The edges into each node, as linked lists.
struct Predecessors {
    first: PrimaryMap<NodeId, u32>,
    edges: Vec<Edge>,
}

/// Most facts pass a node untouched, and its edge tells so without fetching the node.
#[derive(Clone, Copy)]
struct Edge {
    from: NodeId,
    next: u32,
    writes: Slot,
    is_junction: bool,
}

impl Predecessors {
    fn of(cfg: &Cfg) -> Self {
        let (mut first, mut edges) = (filled(cfg.nodes.len(), NO_EDGE), Vec::new());
        for (from, node) in cfg.nodes.iter() {
            let (writes, is_junction) = (written(&node.kind), is_junction(from, node));
            let mut link = |to: NodeId| {
                let next = std::mem::replace(&mut first[to], edges.len() as u32);
                edges.push(Edge { from, next, writes, is_junction });
            };
            link(node.yes);
            if node.no != node.yes {
                link(node.no);
            }
        }
        Predecessors { first, edges }
    }
}

/// That a slot matters on entering a node, and how much of it.
type Fact = (Demand, Slot, NodeId);

struct Analysis<'a> {
    cfg: &'a Cfg,
    result: Liveness,
    /// The facts whose predecessors have not had them yet. Whole slots come first, which spares most facts
    /// about their parts. Among those, taking the lowest slot first puts most at the end of its node's list.
    pending: BinaryHeap<Reverse<Fact>>,
    /// The node being looked at.
    node: NodeId,
    /// What the budget has not heard of yet.
    steps: usize,
    facts: usize,
}

impl Analysis<'_> {
    fn audit(&mut self, budget: &Budget) -> Option<()> {
        budget.spend(std::mem::take(&mut self.steps));
        budget.keep(std::mem::take(&mut self.facts) * 2 * size_of::<(Slot, Demand)>());
        (!budget.is_spent()).then_some(())
    }

    /// False if it was known, or follows from all of the slot being needed.
    fn learn(&mut self, node: NodeId, slot: Slot, demand: Demand) -> bool {
        let live = &mut self.result.live[node];
        let place = match live.last() {
            Some(&(last, _)) if last >= slot => live.partition_point(|&fact| fact <= (slot, demand)),
            _ => live.len(),
        };
        match live[..place].last() {
            Some(&(last, known)) if last == slot && (known == demand || known == WHOLE) => return false,
            _ => live.insert(place, (slot, demand)),
        }
        self.steps += STORAGE_COST - 2 + live.len().saturating_sub(MANY_LIVE) / 8;
        self.facts += 1;
        true
    }

    fn need_slot(&mut self, slot: Slot, demand: Demand) {
        self.steps += 1;
        if self.learn(self.node, slot, demand) {
            self.pending.push(Reverse((demand, slot, self.node)));
        }
    }

    fn need(&mut self, operand: Operand, demand: Demand) {
        match operand {
            Operand::Slot(slot) => self.need_slot(slot, demand),
            Operand::Constant(_) => self.steps += 1,
        }
    }

    fn need_operands(&mut self, action: Action) {
        action.operands().into_iter().flatten().for_each(|operand| self.need(operand, WHOLE));
    }

    /// What the node needs whatever comes after it: to act, to choose its way on, or to find an error.
    fn own_needs(&mut self) {
        match &self.cfg.nodes[self.node].kind {
            Kind::Act(action, clock) => {
                self.need_operands(*action);
                for (_, clock) in self.cfg.clocks_from(*clock) {
                    self.need_slot(clock.left, WHOLE);
                    self.need(clock.rounds, WHOLE);
                }
            }
            Kind::Branch(value, case) | Kind::Below(value, case) => {
                let has_no_parts = matches!(*case, Value::Int(_) | Value::TRUE | Value::FALSE);
                self.need(*value, if has_no_parts { WHOLE } else { TAG });
            }
            Kind::Check(Check::IsSet(slot)) => self.need_slot(*slot, OUTLINE),
            Kind::Check(Check::InTime(clock)) => self.need_slot(self.cfg.clocks[*clock].left, WHOLE),
            Kind::Check(Check::Count(number, _) | Check::Marker(number))
            | Kind::Assign(_, Computation::Fill(_, number)) => {
                self.need(*number, WHOLE);
            }
            Kind::Check(Check::Range(value, check)) => {
                let demand = check
                    .way
                    .iter()
                    .rfold(WHOLE, |inner, &position| self.result.demands.on_field(position, inner));
                self.need(*value, demand);
            }
            Kind::Assign(_, Computation::Hold(action)) => self.need_operands(*action),
            Kind::Assign(_, Computation::Arithmetic(Arithmetic::Divide | Arithmetic::Modulo, _, divisor)) => {
                self.need(*divisor, WHOLE);
            }
            Kind::Assign(_, Computation::Part(list, step @ Step::Index(_))) => self.need_way(*list, &[*step]),
            Kind::Store(slot, steps, _) => self.need_way(Operand::Slot(*slot), steps),
            _ => {}
        }
    }

    /// Enough of `whole` to follow `steps` into it.
    fn need_way(&mut self, whole: Operand, steps: &[Step]) {
        let mut demand = OUTLINE;
        for step in steps.iter().rev() {
            match *step {
                Step::Field(field) => demand = self.result.demands.on_field(field, demand),
                Step::Index(index) => self.need(index, WHOLE),
            }
        }
        self.need(whole, demand);
    }

    /// Given that `slot` matters after the node that writes it, works out what matters before it.
    fn carry_back(&mut self, slot: Slot, demand: Demand) {
        match &self.cfg.nodes[self.node].kind {
            Kind::Assign(_, computation) => self.computation(computation, demand),
            Kind::Store(_, steps, value) => self.store(slot, steps, *value, demand),
            _ => {}
        }
    }

    fn computation(&mut self, computation: &Computation, demand: Demand) {
        match computation {
            Computation::Copy(value)
            | Computation::Fill(value, _)
            | Computation::Part(value, Step::Index(_)) => self.need(*value, demand),
            Computation::List(items) => items.iter().for_each(|item| self.need(*item, demand)),
            Computation::Part(value, Step::Field(field)) => {
                let demand = self.result.demands.on_field(*field, demand);
                self.need(*value, demand);
            }
            Computation::Construct(_, fields) if demand == WHOLE => {
                fields.iter().for_each(|field| self.need(*field, WHOLE))
            }
            Computation::Construct(_, fields) => {
                if let Some((index, inner)) = self.result.demands.split(demand) {
                    fields.get(index as usize).into_iter().for_each(|field| self.need(*field, inner));
                }
            }
            _ if demand == OUTLINE => {}
            Computation::Arithmetic(_, left, right) | Computation::Compare(_, left, right) => {
                self.need(*left, WHOLE);
                self.need(*right, WHOLE);
            }
            Computation::Len(list) => self.need(*list, OUTLINE),
            Computation::Choose(parts) => parts.iter().for_each(|part| self.need(*part, WHOLE)),
            Computation::After(formula, _) => self.need(*formula, WHOLE),
            Computation::Hold(_) => {}
        }
    }

    fn store(&mut self, slot: Slot, steps: &[Step], value: Operand, demand: Demand) {
        let (mut on_value, mut replaces_all) = (demand, true);
        for step in steps {
            match (*step, self.result.demands.split(on_value)) {
                (Step::Field(stored), Some((wanted, inner))) if stored == wanted => on_value = inner,
                (Step::Field(_), _) if on_value != WHOLE => return self.need_slot(slot, demand),
                _ => replaces_all = false,
            }
        }
        self.need(value, on_value);
        if !replaces_all {
            self.need_slot(slot, demand);
        }
    }
}
