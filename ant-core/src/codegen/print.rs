//! The control-flow graph, printed for a person.

use super::cfg::{
    Action, Cfg, Check, Computation, Cycle, CycleKind, DISCARD, Kind, Node, NodeId, Operand, Slot, Step,
};
use super::explore::Explored;
use crate::analysis::values::Interner;
use crate::analysis::values::Value;
use crate::base::{Map, PrimaryMap, Sources, filled};
use crate::brain::Op;

/// A line for each node in the order of execution, with its source line, and what is live at an instruction.
pub fn graph(Explored { cfg, liveness, graph }: &Explored, sources: &Sources) -> String {
    let mut printer = Printer {
        cfg,
        heap: &graph.heap,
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
            Kind::Halt | Kind::Fail(..) | Kind::Unexpanded(_) => {}
            _ if yes != no => text += &format!(" ? {yes} : {no}"),
            _ if yes != number + 1 => text += &format!(" -> {yes}"),
            _ => {}
        }
        if let Kind::Act(..) = node.kind {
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
    heap: &'a Interner,
    sources: &'a Sources,
    numbers: PrimaryMap<NodeId, Option<usize>>,
    temporaries: Map<Slot, usize>,
}

impl Printer<'_> {
    /// A cycle holds an [`Kind::Again`], so this ends.
    fn skip_jumps(&self, mut node: NodeId) -> NodeId {
        while matches!(self.cfg.nodes[node].kind, Kind::Jump | Kind::Called(..)) {
            node = self.cfg.nodes[node].yes;
        }
        node
    }

    /// Orders the nodes so that, loops aside, each comes after those that lead to it.
    fn number_nodes(&mut self) -> Vec<NodeId> {
        let (mut order, mut stack) = (Vec::new(), vec![(self.skip_jumps(self.cfg.entry), false)]);
        while let Some((id, finished)) = stack.pop() {
            let node = &self.cfg.nodes[id];
            if finished {
                order.push(id);
            } else if self.numbers[id].replace(0).is_none() {
                stack.push((id, true));
                if !matches!(node.kind, Kind::Fail(..) | Kind::Unexpanded(_)) {
                    stack.extend([node.yes, node.no].map(|next| (self.skip_jumps(next), false)));
                }
            }
        }
        order.reverse();
        order.iter().enumerate().for_each(|(number, &id)| self.numbers[id] = Some(number));
        order
    }

    fn slot(&mut self, slot: Slot) -> String {
        match self.cfg.label(slot) {
            Some(label) => label.name.replace(' ', "_"),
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
            Operand::Constant(value) => value.show(self.heap, &self.cfg.data),
        }
    }

    fn operands(&mut self, operands: &[Operand], separator: &str) -> String {
        operands.iter().map(|&operand| self.operand(operand)).collect::<Vec<_>>().join(separator)
    }

    fn step(&mut self, step: Step) -> String {
        match step {
            Step::Field(index) => format!(".{index}"),
            Step::Index(index) => format!("[{}]", self.operand(index)),
        }
    }

    fn node(&mut self, node: &Node) -> String {
        match &node.kind {
            Kind::Act(action, _) => self.action(*action),
            Kind::Assign(slot, computation) => {
                format!("{} = {}", self.slot(*slot), self.computation(computation))
            }
            Kind::Store(slot, steps, value) => {
                let way: String = steps.iter().map(|&step| self.step(step)).collect();
                format!("{}{way} = {}", self.slot(*slot), self.operand(*value))
            }
            Kind::Branch(value, Value::TRUE) => format!("if {}", self.operand(*value)),
            Kind::Branch(value, case) => {
                format!("if {}", self.operands(&[*value, Operand::Constant(*case)], " is "))
            }
            Kind::Below(value, case) => {
                format!("if {}", self.operands(&[*value, Operand::Constant(*case)], " is before "))
            }
            Kind::Check(check) => format!("check {}", self.check(check)),
            Kind::Comment => self.sources.text(node.span).split_whitespace().collect::<Vec<_>>().join(" "),
            Kind::Again(Cycle { kind: CycleKind::Enter(frame), .. }) => {
                self.cfg.stack(*frame).take(1).map(|(_, name)| format!("enter {name}")).collect()
            }
            Kind::Jump | Kind::Called(..) | Kind::Again(_) => "again".to_owned(),
            Kind::Halt => "stand still".to_owned(),
            Kind::Fail(error, _) => format!("error: {}", error.message),
            Kind::Faulty => "an error".to_owned(),
            Kind::Unexpanded(_) => "a call that no ant makes".to_owned(),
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
            Action::Held(_) => "next test of",
        };
        format!(
            "{keyword} {}",
            self.operands(&action.operands().into_iter().flatten().collect::<Vec<_>>(), " ")
        )
    }

    fn computation(&mut self, computation: &Computation) -> String {
        match computation {
            Computation::Copy(value) => self.operand(*value),
            Computation::Arithmetic(how, left, right) => {
                self.operands(&[*left, *right], &format!(" {} ", how.symbol()))
            }
            Computation::Compare(how, left, right) => {
                self.operands(&[*left, *right], &format!(" {} ", how.symbol()))
            }
            Computation::Construct(id, fields) => {
                format!("{}({})", self.cfg.data.constructors[*id].name, self.operands(fields, ", "))
            }
            Computation::List(items) => format!("[{}]", self.operands(items, ", ")),
            Computation::Fill(item, count) => format!("[{}]", self.operands(&[*item, *count], "; ")),
            Computation::Part(whole, step) => self.operand(*whole) + &self.step(*step),
            Computation::Len(list) => format!("len({})", self.operand(*list)),
            Computation::Hold(action) => format!("hold {}", self.action(*action)),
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
                let (way, (least, most)) =
                    (check.way.iter().map(|position| format!(".{position}")), check.bounds);
                format!("{}{} in {least}..={most}", self.operand(*value), way.collect::<String>())
            }
            Check::InTime(clock) => format!("{} >= 0", self.slot(self.cfg.clocks[*clock].left)),
        }
    }
}
