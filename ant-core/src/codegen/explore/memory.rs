//! Holds the values of an ant's slots while the explorer follows it, and evaluates computations on them.

use crate::analysis::values::operations::{self, EvalError, arithmetic, compare};
use crate::analysis::values::{Interner, SliceId, Value};
use crate::base::{PrimaryMap, filled};
use crate::brain::Op;
use crate::codegen::cfg::{Action, Computation, NodeId, Operand, Projection, Slot};
use crate::codegen::demand::{Demand, Pruner, WHOLE};
use crate::codegen::liveness::Liveness;

pub struct Memory {
    /// The value of each slot, with the generation in which it was written. A value from an earlier generation
    /// counts as unknown, so clearing all the slots takes constant time.
    slots: PrimaryMap<Slot, (usize, Value)>,
    generation: usize,
    /// The elements and fields of lists, structs and formulas.
    pub interner: Interner,
    /// The steps that have been taken, plus the parts of values that have been copied or visited.
    pub work: usize,
    pruner: Pruner,
    /// Buffers that are reused to avoid allocation.
    parts: Vec<Value>,
    demands: Vec<Demand>,
}

impl Memory {
    pub fn new(slots: usize, interner: Interner) -> Self {
        Memory {
            slots: filled(slots, (0, Value::Unknown)),
            generation: 1,
            interner,
            work: 0,
            pruner: Pruner::default(),
            parts: vec![],
            demands: vec![],
        }
    }

    /// Returns this memory with room for a graph that has grown to `slots` slots, and with its work uncounted.
    pub fn with_slots(mut self, slots: usize) -> Self {
        while self.slots.len() < slots {
            self.slots.push((0, Value::Unknown));
        }
        Memory { work: 0, ..self }
    }

    pub fn get(&self, slot: Slot) -> Value {
        let (generation, value) = self.slots[slot];
        if generation == self.generation { value } else { Value::Unknown }
    }

    pub fn set(&mut self, slot: Slot, value: Value) {
        self.slots[slot] = (self.generation, value);
    }

    pub fn read(&self, operand: Operand) -> Value {
        match operand {
            Operand::Slot(slot) => self.get(slot),
            Operand::Constant(value) => value,
        }
    }

    /// Writes the key of a state into `key`: `node`, and then the live part of each slot that is live there.
    pub fn save(&mut self, node: NodeId, liveness: &Liveness, key: &mut Vec<Value>) {
        key.clear();
        key.push(Value::Int(node.0.into()));
        let live = liveness.at(node);
        self.work += live.len();
        for facts in live.chunk_by(|a, b| a.0 == b.0) {
            let (slot, demand) = facts[0];
            let mut value = self.get(slot);
            if demand != WHOLE {
                self.demands.clear();
                self.demands.extend(facts.iter().map(|(_, demand)| *demand));
                let (pruned, visited) =
                    self.pruner.prune(value, &self.demands, &liveness.demands, &mut self.interner);
                self.work += visited;
                value = pruned;
            }
            key.push(value);
        }
    }

    /// Makes every slot unknown.
    pub fn clear(&mut self) {
        self.generation += 1;
    }

    /// Clears the slots, and loads the values that [`Self::save`] wrote into `key`.
    pub fn restore(&mut self, node: NodeId, liveness: &Liveness, key: &[Value]) {
        self.clear();
        for (slot, &value) in liveness.slots(node).zip(&key[1..]) {
            self.set(slot, value);
        }
    }

    fn intern(&mut self, values: &[Value]) -> SliceId {
        self.work += values.len();
        self.interner.intern(values)
    }

    fn intern_operands(&mut self, operands: &[Operand]) -> SliceId {
        self.parts.clear();
        for &operand in operands {
            self.parts.push(self.read(operand));
        }
        self.work += operands.len();
        self.interner.intern(&self.parts)
    }

    /// Evaluates a computation. The result is [`Value::Unknown`] if it depends on a dead value, in which case it is
    /// dead too.
    pub fn compute(&mut self, computation: &Computation) -> Result<Value, EvalError> {
        Ok(match *computation {
            Computation::Copy(value) => self.read(value),
            Computation::Arithmetic(operator, left, right) => {
                arithmetic(operator, self.read(left), self.read(right))?
            }
            Computation::Compare(operator, left, right) => {
                compare(operator, self.read(left), self.read(right))
            }
            Computation::Construct(id, ref fields) => Value::Data(id, self.intern_operands(fields)),
            Computation::List(ref items) => Value::List(self.intern_operands(items)),
            Computation::Fill(item, count) => {
                let count = self.read(count).int().expect("a count is live");
                Value::List(self.intern(&operations::filled(self.read(item), count)?))
            }
            Computation::Part(whole, step) => match self.locate(self.read(whole), step)? {
                Some((slice, index)) => self.interner.get(slice)[index],
                None => Value::Unknown,
            },
            Computation::Len(list) => match self.read(list) {
                Value::List(slice) => Value::Int(self.interner.get(slice).len() as i64),
                _ => Value::Unknown,
            },
            Computation::DeferTest(action) => {
                let test = Value::Test(self.op(action)?);
                self.make_formula([test, Value::TRUE, Value::FALSE])
            }
            Computation::Choose(parts) => {
                let formula = self.make_formula(parts.map(|part| self.read(part)));
                self.normalise(formula)
            }
            Computation::After(formula, outcome) => {
                let rest = match self.formula_parts(self.read(formula)) {
                    Some([_, yes, _]) if outcome => yes,
                    Some([_, _, no]) => no,
                    None => Value::Unknown,
                };
                self.normalise(rest)
            }
        })
    }

    /// Returns the slice and the index of the part of `whole` that `step` selects, or `None` if `whole` is dead.
    fn locate(&self, whole: Value, step: Projection) -> Result<Option<(SliceId, usize)>, EvalError> {
        match (whole, step) {
            (Value::Data(_, slice), Projection::Field(index)) => Ok(Some((slice, index as usize))),
            (Value::List(slice), Projection::Index(index)) => {
                let index = self.read(index).int().expect("an index is live");
                Ok(Some((slice, operations::position(index, self.interner.get(slice).len())?)))
            }
            _ => Ok(None),
        }
    }

    /// Returns `whole` with the part that `steps` lead to replaced by `part`.
    pub fn replace(
        &mut self,
        whole: Value,
        steps: &[Projection],
        mut part: Value,
    ) -> Result<Value, EvalError> {
        let mut path = Vec::new();
        let mut inner = whole;
        for &step in steps {
            let Some((slice, index)) = self.locate(inner, step)? else { return Ok(whole) };
            path.push((inner, slice, index));
            inner = self.interner.get(slice)[index];
        }
        for (container, slice, index) in path.into_iter().rev() {
            let mut parts = self.interner.get(slice).to_vec();
            parts[index] = part;
            let slice = self.intern(&parts);
            part =
                if let Value::Data(id, _) = container { Value::Data(id, slice) } else { Value::List(slice) };
        }
        Ok(part)
    }

    /// Returns the instruction that `action` is with the current values of its operands.
    pub fn op(&self, action: Action) -> Result<Op, EvalError> {
        let int = |operand| self.read(operand).int();
        let op = || match action {
            Action::Fixed(op) => Some(Ok(op)),
            Action::Turn(side) => Some(Ok(Op::Turn(self.read(side).side()?))),
            Action::Mark(bit, _) => Some(operations::marker("mark", int(bit)?).map(Op::Mark)),
            Action::Unmark(bit, _) => Some(operations::marker("unmark", int(bit)?).map(Op::Unmark)),
            Action::Flip(odds, _) => Some(operations::odds(int(odds)?).map(Op::Flip)),
            Action::Sense(place, cond) => {
                Some(Ok(Op::Sense(self.read(place).place()?, self.read(cond).cond(&self.interner)?)))
            }
            Action::NextTest(formula) => match self.formula_parts(self.read(formula))? {
                [Value::Test(op), ..] => Some(Ok(op)),
                _ => None,
            },
        };
        op().expect("the operands of an instruction are live")
    }

    /// Returns the condition and the two branches of a formula, or `None` for any other value.
    fn formula_parts(&self, formula: Value) -> Option<[Value; 3]> {
        if let Value::Formula(slice) = formula { self.interner.get(slice).try_into().ok() } else { None }
    }

    /// Returns the formula "if `condition` then `yes` else `no`", simplified if the condition is known.
    fn make_formula(&mut self, [condition, yes, no]: [Value; 3]) -> Value {
        match condition {
            Value::TRUE => yes,
            Value::FALSE => no,
            Value::Unknown => Value::Unknown,
            _ => Value::Formula(self.intern(&[condition, yes, no])),
        }
    }

    /// Rewrites a formula until its condition is a single test, or it is `true` or `false`. Each step turns
    /// `if (if a then b else c) then x else y` into `if a then (if b then x else y) else (if c then x else y)`.
    fn normalise(&mut self, mut formula: Value) -> Value {
        while let Some([condition, yes, no]) = self.formula_parts(formula)
            && let Some([first, then, otherwise]) = self.formula_parts(condition)
        {
            let [then, otherwise] = [then, otherwise].map(|rest| self.make_formula([rest, yes, no]));
            formula = self.make_formula([first, then, otherwise]);
        }
        formula
    }
}
