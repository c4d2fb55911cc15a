//! What an ant remembers while the explorer follows it, and the computations on that.

use crate::analysis::values::operations::{self, Fault, arithmetic, compare};
use crate::analysis::values::{Interner, SliceId, Value};
use crate::base::{PrimaryMap, filled};
use crate::brain::Op;
use crate::codegen::cfg::{Action, Computation, NodeId, Operand, Slot, Step};
use crate::codegen::demand::{Demand, Pruner, WHOLE};
use crate::codegen::liveness::Liveness;

pub struct Memory {
    /// A slot's value counts only if it was written in the current `era`, so forgetting all is free.
    slots: PrimaryMap<Slot, (usize, Value)>,
    era: usize,
    /// The parts of lists, structs and formulas.
    pub heap: Interner,
    /// How many steps have been taken, and how many parts copied or looked at.
    pub work: usize,
    pruner: Pruner,
    /// Scratch space.
    parts: Vec<Value>,
    demands: Vec<Demand>,
}

impl Memory {
    pub fn new(slots: usize, heap: Interner) -> Self {
        Memory {
            slots: filled(slots, (0, Value::Unknown)),
            era: 1,
            heap,
            work: 0,
            pruner: Pruner::default(),
            parts: vec![],
            demands: vec![],
        }
    }

    pub fn get(&self, slot: Slot) -> Value {
        let (era, value) = self.slots[slot];
        if era == self.era { value } else { Value::Unknown }
    }

    pub fn set(&mut self, slot: Slot, value: Value) {
        self.slots[slot] = (self.era, value);
    }

    pub fn read(&self, operand: Operand) -> Value {
        match operand {
            Operand::Slot(slot) => self.get(slot),
            Operand::Constant(value) => value,
        }
    }

    /// Fills `row` with `node`, then what can still matter there: the identity of a state.
    pub fn save(&mut self, node: NodeId, liveness: &Liveness, row: &mut Vec<Value>) {
        row.clear();
        row.push(Value::Int(node.0.into()));
        let live = liveness.at(node);
        self.work += live.len();
        for facts in live.chunk_by(|a, b| a.0 == b.0) {
            let (slot, demand) = facts[0];
            let mut value = self.get(slot);
            if demand != WHOLE {
                self.demands.clear();
                self.demands.extend(facts.iter().map(|(_, demand)| *demand));
                let (pruned, visited) =
                    self.pruner.prune(value, &self.demands, &liveness.demands, &mut self.heap);
                self.work += visited;
                value = pruned;
            }
            row.push(value);
        }
    }

    pub fn forget(&mut self) {
        self.era += 1;
    }

    /// Forgets everything but the values that [`Self::save`] put in `row`.
    pub fn restore(&mut self, node: NodeId, liveness: &Liveness, row: &[Value]) {
        self.forget();
        for (slot, &value) in liveness.slots(node).zip(&row[1..]) {
            self.set(slot, value);
        }
    }

    fn row(&mut self, values: &[Value]) -> SliceId {
        self.work += values.len();
        self.heap.intern(values)
    }

    fn row_of(&mut self, operands: &[Operand]) -> SliceId {
        self.parts.clear();
        for &operand in operands {
            self.parts.push(self.read(operand));
        }
        self.work += operands.len();
        self.heap.intern(&self.parts)
    }

    /// The result is [`Value::Unknown`] if it depends on something forgotten, and so cannot matter.
    pub fn compute(&mut self, computation: &Computation) -> Result<Value, Fault> {
        Ok(match *computation {
            Computation::Copy(value) => self.read(value),
            Computation::Arithmetic(operator, left, right) => {
                arithmetic(operator, self.read(left), self.read(right))?
            }
            Computation::Compare(how, left, right) => compare(how, self.read(left), self.read(right)),
            Computation::Construct(id, ref fields) => Value::Data(id, self.row_of(fields)),
            Computation::List(ref items) => Value::List(self.row_of(items)),
            Computation::Fill(item, count) => {
                let count = self.read(count).int().expect("a count is live");
                Value::List(self.row(&operations::filled(self.read(item), count)?))
            }
            Computation::Part(whole, step) => match self.locate(self.read(whole), step)? {
                Some((row, index)) => self.heap.get(row)[index],
                None => Value::Unknown,
            },
            Computation::Len(list) => match self.read(list) {
                Value::List(row) => Value::Int(self.heap.get(row).len() as i64),
                _ => Value::Unknown,
            },
            Computation::Hold(action) => {
                let test = Value::Test(self.op(action)?);
                self.choice([test, Value::TRUE, Value::FALSE])
            }
            Computation::Choose(parts) => {
                let formula = self.choice(parts.map(|part| self.read(part)));
                self.settle(formula)
            }
            Computation::After(formula, outcome) => {
                let rest = self
                    .parts(self.read(formula))
                    .map_or(Value::Unknown, |[_, yes, no]| if outcome { yes } else { no });
                self.settle(rest)
            }
        })
    }

    fn locate(&self, whole: Value, step: Step) -> Result<Option<(SliceId, usize)>, Fault> {
        match (whole, step) {
            (Value::Data(_, row), Step::Field(index)) => Ok(Some((row, index as usize))),
            (Value::List(row), Step::Index(index)) => {
                let index = self.read(index).int().expect("an index is live");
                Ok(Some((row, operations::position(index, self.heap.get(row).len())?)))
            }
            _ => Ok(None),
        }
    }

    /// `whole` with the part at `steps` replaced.
    pub fn replace(&mut self, whole: Value, steps: &[Step], mut part: Value) -> Result<Value, Fault> {
        let (mut way, mut inner) = (Vec::new(), whole);
        for &step in steps {
            let Some((row, index)) = self.locate(inner, step)? else { return Ok(whole) };
            way.push((inner, row, index));
            inner = self.heap.get(row)[index];
        }
        for (container, row, index) in way.into_iter().rev() {
            let mut parts = self.heap.get(row).to_vec();
            parts[index] = part;
            let row = self.row(&parts);
            part = if let Value::Data(id, _) = container { Value::Data(id, row) } else { Value::List(row) };
        }
        Ok(part)
    }

    pub fn op(&self, action: Action) -> Result<Op, Fault> {
        let int = |operand| self.read(operand).int();
        let op = || match action {
            Action::Fixed(op) => Some(Ok(op)),
            Action::Turn(side) => Some(Ok(Op::Turn(self.read(side).side()?))),
            Action::Mark(bit, _) => Some(operations::marker("mark", int(bit)?).map(Op::Mark)),
            Action::Unmark(bit, _) => Some(operations::marker("unmark", int(bit)?).map(Op::Unmark)),
            Action::Flip(odds, _) => Some(operations::odds(int(odds)?).map(Op::Flip)),
            Action::Sense(place, cond) => {
                Some(Ok(Op::Sense(self.read(place).place()?, self.read(cond).cond(&self.heap)?)))
            }
            Action::Held(formula) => match self.parts(self.read(formula))? {
                [Value::Test(op), ..] => Some(Ok(op)),
                _ => None,
            },
        };
        op().expect("the operands of an instruction are live")
    }

    fn parts(&self, formula: Value) -> Option<[Value; 3]> {
        if let Value::Formula(row) = formula { self.heap.get(row).try_into().ok() } else { None }
    }

    fn choice(&mut self, [condition, yes, no]: [Value; 3]) -> Value {
        match condition {
            Value::TRUE => yes,
            Value::FALSE => no,
            Value::Unknown => Value::Unknown,
            _ => Value::Formula(self.row(&[condition, yes, no])),
        }
    }

    /// Rewrites a formula until its condition is a single test, or it is decided.
    fn settle(&mut self, mut formula: Value) -> Value {
        while let Some([condition, yes, no]) = self.parts(formula)
            && let Some([first, then, otherwise]) = self.parts(condition)
        {
            let [then, otherwise] = [then, otherwise].map(|rest| self.choice([rest, yes, no]));
            formula = self.choice([first, then, otherwise]);
        }
        formula
    }
}
