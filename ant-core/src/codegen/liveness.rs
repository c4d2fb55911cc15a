//! Which values can still matter at each node.
//!
//! A value matters if it can reach an instruction, a branch or a check. An assignment needs its operands
//! only if its own result matters, so a counter that only updates itself is never live. Each fact is
//! carried backwards on its own, which takes time in proportion to the answer.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cfg::{Action, CARRYING, Cfg, Check, Computation, HALT, Kind, NodeId, Operand, Slot, Step};
use super::demand::{Demand, Demands, OUTLINE, TAG, WHOLE};
use crate::analysis::values::Value;
use crate::base::{Budget, IdVec, STORAGE_COST};
use crate::brain::Op;
use crate::syntax::ast::Arithmetic;

#[derive(Clone, Debug)]
pub struct Liveness {
    /// What matters on entering each node, sorted.
    live: IdVec<NodeId, Vec<(Slot, Demand)>>,
    pub demands: Demands,
}

impl Liveness {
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

/// Room for this many facts saves most nodes from growing their lists.
const USUALLY_LIVE: usize = 16;

/// How many steps go by between two looks at the budget.
const AUDIT: usize = 4_096;

/// `None` if the budget runs out.
pub fn analyse(cfg: &Cfg, budget: &Budget) -> Option<Liveness> {
    let predecessors = Predecessors::of(cfg);
    // Most facts pass a node untouched, and this tells so without fetching the node.
    let writes: IdVec<NodeId, Slot> = cfg.nodes.values().iter().map(|node| written(&node.kind)).collect();
    let result = Liveness { live: IdVec::filled(cfg.nodes.len(), vec![]), demands: Demands::default() };
    let mut analysis = Analysis { cfg, result, pending: BinaryHeap::new(), node: HALT, steps: 0, facts: 0 };
    budget.keep(cfg.nodes.len() * (64 + USUALLY_LIVE * size_of::<(Slot, Demand)>()));
    for node in cfg.nodes.ids() {
        analysis.node = node;
        analysis.own_needs();
        if analysis.steps > AUDIT {
            analysis.audit(budget)?;
        }
    }
    let mut reached = Vec::new();
    while let Some(Reverse((slot, mut node, demand))) = analysis.pending.pop() {
        loop {
            let mut edge = predecessors.first[node];
            while edge != NO_EDGE {
                let before = NodeId(edge / 2);
                if writes[before].0 == slot.0 {
                    analysis.node = before;
                    analysis.carry_back(slot, demand);
                } else if analysis.learn(before, slot, demand) {
                    reached.push(before);
                }
                edge = predecessors.next[edge as usize];
            }
            if analysis.steps > AUDIT {
                analysis.audit(budget)?;
            }
            let Some(next) = reached.pop() else { break };
            node = next;
        }
    }
    analysis.audit(budget).map(|()| analysis.result)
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

/// The edges into each node, as linked lists. Node `n` has the edges `2n` and `2n + 1`.
struct Predecessors {
    first: IdVec<NodeId, u32>,
    next: Vec<u32>,
}

impl Predecessors {
    fn of(cfg: &Cfg) -> Self {
        let (mut first, mut next) =
            (IdVec::filled(cfg.nodes.len(), NO_EDGE), Vec::with_capacity(cfg.nodes.len() * 2));
        for node in cfg.nodes.values() {
            let edge = next.len() as u32;
            next.push(std::mem::replace(&mut first[node.yes], edge));
            next.push(if node.no == node.yes {
                NO_EDGE
            } else {
                std::mem::replace(&mut first[node.no], edge + 1)
            });
        }
        Predecessors { first, next }
    }
}

/// That a slot matters on entering a node, and how much of it.
type Fact = (Slot, NodeId, Demand);

struct Analysis<'a> {
    cfg: &'a Cfg,
    result: Liveness,
    /// The facts whose predecessors have not had them yet. Taking the lowest slot first puts nearly each at the end
    /// of its node's list.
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
        budget.keep(std::mem::take(&mut self.facts) * size_of::<Fact>());
        (!budget.is_spent()).then_some(())
    }

    /// False if it was known.
    #[inline(always)]
    fn learn(&mut self, node: NodeId, slot: Slot, demand: Demand) -> bool {
        let live = &mut self.result.live[node];
        self.steps += 1;
        match **live {
            [.., (last, its)] if last.0 == slot.0 && its.0 == demand.0 => return false,
            [.., (last, its)] if last.0 > slot.0 || last.0 == slot.0 && its.0 > demand.0 => {
                let Err(place) = live.binary_search(&(slot, demand)) else { return false };
                live.insert(place, (slot, demand));
            }
            [] => {
                live.reserve_exact(USUALLY_LIVE);
                live.push((slot, demand));
            }
            _ => live.push((slot, demand)),
        }
        self.steps += STORAGE_COST - 2 + live.len().saturating_sub(MANY_LIVE) / 8;
        self.facts += 1;
        true
    }

    fn need_slot(&mut self, slot: Slot, demand: Demand) {
        if self.learn(self.node, slot, demand) {
            self.pending.push(Reverse((slot, self.node, demand)));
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
