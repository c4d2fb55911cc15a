//! Prints the control-flow graph as text.

use super::cfg::{
    Action, Cfg, Check, Computation, Cycle, CycleKind, DISCARD, Node, NodeId, NodeKind, Operand, Projection,
    Slot,
};
use super::explore::Explored;
use crate::analysis::values::{Interner, Value};
use crate::base::{Map, PrimaryMap, Sources, filled};
use crate::brain::Op;

/// Returns one line for each node, in the order of execution. An instruction also shows its source line and its
/// live slots.
pub fn graph(Explored { cfg, liveness, graph }: &Explored, sources: &Sources) -> String {
    let mut printer = Printer {
        cfg,
        interner: &graph.interner,
        sources,
        numbers: filled(cfg.nodes.len(), None),
        temporaries: Default::default(),
    };
    let order = printer.number_nodes();
    let mut out = String::new();
    for (number, &id) in order.iter().enumerate() {
        let node = &cfg.nodes[id];
        let mut text = printer.node(node);
        let [yes, no] =
            [node.yes, node.no].map(|next| printer.numbers[printer.skip_jumps(next)].unwrap_or_default());
        match node.kind {
            NodeKind::Halt | NodeKind::Fail(..) | NodeKind::Unexpanded(_) => {}
            _ if yes != no => text += &format!(" ? {yes} : {no}"),
            _ if yes != number + 1 => text += &format!(" -> {yes}"),
            _ => {}
        }
        if let NodeKind::Instruction(..) = node.kind {
            let live: Vec<_> = liveness.slots(id).map(|slot| printer.slot(slot)).collect();
            let function =
                cfg.stack(node.frame).next().map_or(String::new(), |(_, name)| format!(" in {name}"));
            let line = sources[node.span.file].line_of(node.span.start);
            text = format!("{text:<36}; line {line}{function}, live: [{}]", live.join(", "));
        }
        out += &format!("{number:>4}  {text}\n");
    }
    out
}

struct Printer<'a> {
    cfg: &'a Cfg,
    interner: &'a Interner,
    sources: &'a Sources,
    /// The line number of each node in the listing.
    numbers: PrimaryMap<NodeId, Option<usize>>,
    /// The number of each temporary, in order of appearance.
    temporaries: Map<Slot, usize>,
}

impl Printer<'_> {
    /// Returns the first node from `node` on that is printed. This terminates because every cycle has a
    /// [`NodeKind::BackEdge`].
    fn skip_jumps(&self, mut node: NodeId) -> NodeId {
        while matches!(self.cfg.nodes[node].kind, NodeKind::Jump | NodeKind::CallStart(..)) {
            node = self.cfg.nodes[node].yes;
        }
        node
    }

    /// Numbers the nodes in reverse postorder, so that each comes after its predecessors except in a loop. Returns
    /// that order.
    fn number_nodes(&mut self) -> Vec<NodeId> {
        let mut order = Vec::new();
        let mut stack = vec![(self.skip_jumps(self.cfg.entry), false)];
        while let Some((id, finished)) = stack.pop() {
            let node = &self.cfg.nodes[id];
            if finished {
                order.push(id);
            } else if self.numbers[id].replace(0).is_none() {
                stack.push((id, true));
                if !matches!(node.kind, NodeKind::Fail(..) | NodeKind::Unexpanded(_)) {
                    stack.extend([node.yes, node.no].map(|next| (self.skip_jumps(next), false)));
                }
            }
        }
        order.reverse();
        for (number, &id) in order.iter().enumerate() {
            self.numbers[id] = Some(number);
        }
        order
    }

    fn slot(&mut self, slot: Slot) -> String {
        match self.cfg.slot_name(slot) {
            Some(slot_name) => slot_name.name.replace(' ', "_"),
            None if slot == DISCARD => "_".to_owned(),
            None => {
                let count = self.temporaries.len();
                format!("%{}", self.temporaries.entry(slot).or_insert(count))
            }
        }
    }

    fn operand(&mut self, operand: Operand) -> String {
        match operand {
            Operand::Slot(slot) => self.slot(slot),
            Operand::Constant(value) => value.show(self.interner, &self.cfg.data),
        }
    }

    fn operands(&mut self, operands: &[Operand], separator: &str) -> String {
        operands.iter().map(|&operand| self.operand(operand)).collect::<Vec<_>>().join(separator)
    }

    fn step(&mut self, step: Projection) -> String {
        match step {
            Projection::Field(index) => format!(".{index}"),
            Projection::Index(index) => format!("[{}]", self.operand(index)),
        }
    }

    fn node(&mut self, node: &Node) -> String {
        match &node.kind {
            NodeKind::Instruction(action, _) => self.action(*action),
            NodeKind::Assign(slot, computation) => {
                format!("{} = {}", self.slot(*slot), self.computation(computation))
            }
            NodeKind::Store(slot, steps, value) => {
                let path: String = steps.iter().map(|&step| self.step(step)).collect();
                format!("{}{path} = {}", self.slot(*slot), self.operand(*value))
            }
            NodeKind::Branch(value, Value::TRUE) => format!("if {}", self.operand(*value)),
            NodeKind::Branch(value, case) => {
                format!("if {}", self.operands(&[*value, Operand::Constant(*case)], " is "))
            }
            NodeKind::BranchBelow(value, case) => {
                format!("if {}", self.operands(&[*value, Operand::Constant(*case)], " is before "))
            }
            NodeKind::Check(check) => format!("check {}", self.check(check)),
            NodeKind::Comment => {
                self.sources.text(node.span).split_whitespace().collect::<Vec<_>>().join(" ")
            }
            NodeKind::BackEdge(Cycle { kind: CycleKind::Enter(frame), .. }) => {
                self.cfg.stack(*frame).take(1).map(|(_, name)| format!("enter {name}")).collect()
            }
            NodeKind::Jump | NodeKind::CallStart(..) | NodeKind::BackEdge(_) => "again".to_owned(),
            NodeKind::Halt => "stand still".to_owned(),
            NodeKind::Fail(error, _) => format!("error: {}", error.message),
            NodeKind::Pause(..) => "a step of a test".to_owned(),
            NodeKind::Invalid => "an error".to_owned(),
            NodeKind::Unexpanded(_) => "a call that no ant makes".to_owned(),
        }
    }

    fn action(&mut self, action: Action) -> String {
        let keyword = match action {
            Action::Fixed(Op::WAIT) => return "wait".to_owned(),
            Action::Fixed(op) => return op.to_string(),
            Action::Turn(_) => "turn",
            Action::Mark(..) => "mark",
            Action::Unmark(..) => "unmark",
            Action::Sense(..) => "sense",
            Action::Flip(..) => "flip",
            Action::NextTest(_) => "next test of",
        };
        let operands: Vec<_> = action.operands().into_iter().flatten().collect();
        format!("{keyword} {}", self.operands(&operands, " "))
    }

    fn computation(&mut self, computation: &Computation) -> String {
        match computation {
            Computation::Copy(value) => self.operand(*value),
            Computation::Arithmetic(operator, left, right) => {
                self.operands(&[*left, *right], &format!(" {} ", operator.symbol()))
            }
            Computation::Compare(operator, left, right) => {
                self.operands(&[*left, *right], &format!(" {} ", operator.symbol()))
            }
            Computation::Construct(id, fields) => {
                format!("{}({})", self.cfg.data.constructors[*id].name, self.operands(fields, ", "))
            }
            Computation::List(items) => format!("[{}]", self.operands(items, ", ")),
            Computation::Fill(item, count) => format!("[{}]", self.operands(&[*item, *count], "; ")),
            Computation::Part(whole, step) => self.operand(*whole) + &self.step(*step),
            Computation::Len(list) => format!("len({})", self.operand(*list)),
            Computation::DeferTest(action) => format!("hold {}", self.action(*action)),
            Computation::Choose(parts) => format!("if({})", self.operands(parts, ", ")),
            Computation::After(formula, outcome) => format!("{} after {outcome}", self.operand(*formula)),
        }
    }

    fn check(&mut self, check: &Check) -> String {
        match check {
            Check::IsSet(slot) => format!("{} is set", self.slot(*slot)),
            Check::Count(count, _) => format!("{} >= 0", self.operand(*count)),
            Check::Marker(bit) => format!("{} in 0..=5", self.operand(*bit)),
            Check::Range(value, check) => {
                let path: String = check.path.iter().map(|position| format!(".{position}")).collect();
                let (least, most) = check.bounds;
                format!("{}{path} in {least}..={most}", self.operand(*value))
            }
            Check::InTime(timer) => format!("{} >= 0", self.slot(self.cfg.timers[*timer].left)),
        }
    }
}
