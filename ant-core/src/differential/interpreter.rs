//! Runs a syntax tree directly. It looks names up as it goes, and shares only the parser with the compiler.

use std::collections::HashMap;
use std::rc::Rc;

use super::values::*;
use crate::syntax::ast::*;
use crate::{Cond, Op, Place, Side};

const TRACE_LENGTH: usize = 60;
/// This many blocks with no instruction are taken for an endless loop.
const PATIENCE: usize = 1_000;

/// The first instructions of one ant, each with its answer, and the fault that stopped it, if one did.
pub struct Trace {
    pub steps: Vec<(Op, bool)>,
    pub fault: Option<&'static str>,
}

pub fn interpret(program: &Program, seed: u64) -> Trace {
    let mut ant = Ant { random: Some(fastrand::Rng::with_seed(seed)), ..Ant::default() };
    program.main.walk(&mut |command| {
        if let CommandKind::Declare(declaration) = &command.kind {
            ant.declare(declaration);
        }
    });
    let mut end = ant.top_level(&program.main);
    while let Err(Exit::Become(function, scope)) = end {
        end = ant.body(function, scope).map(drop);
    }
    let fault = if let Err(Exit::Fault(fault)) = end { Some(fault) } else { None };
    while fault.is_none() && ant.act(Op::WAIT).is_ok() {}
    Trace { steps: ant.steps, fault }
}

#[derive(Default)]
struct Ant<'a> {
    functions: HashMap<&'a str, &'a Function>,
    fields: HashMap<&'a str, usize>,
    globals: Scope<'a>,
    defs: HashMap<&'a str, Value<'a>>,
    heading: i64,
    carrying: bool,
    rounds: i64,
    idle: usize,
    random: Option<fastrand::Rng>,
    steps: Vec<(Op, bool)>,
}

fn reads_in_brackets(function: &Function, argument: &str) -> bool {
    let mut found = false;
    function.body.walk(&mut |command| {
        let mut parts = command.expressions().into_iter().flat_map(Expr::descendants);
        found |= parts.any(|it| matches!(&it.kind, ExprKind::Argument(name) if name.text == argument));
    });
    found
}

impl<'a> Ant<'a> {
    fn declare(&mut self, declaration: &'a Declaration) {
        match declaration {
            Declaration::Function(function) => drop(self.functions.insert(&function.name.text, function)),
            Declaration::Struct(_, fields) => {
                self.fields.extend(fields.iter().map(|it| &*it.0.text).zip(0..))
            }
            _ => {}
        }
    }

    fn act(&mut self, op: Op) -> Run<'a, bool> {
        if self.steps.len() == TRACE_LENGTH {
            return Err(Exit::TraceIsFull);
        }
        let answer = self.random.as_mut().unwrap().bool();
        match op {
            Op::Turn(side) => self.heading = (self.heading + if side == Side::Left { 5 } else { 1 }) % 6,
            Op::PickUp => self.carrying |= answer,
            Op::Drop => self.carrying = false,
            Op::Move if answer => self.rounds += 14,
            _ => {}
        }
        (self.rounds, self.idle) = (self.rounds + 1, 0);
        self.steps.push((op, answer));
        Ok(answer)
    }

    fn top_level(&mut self, main: &'a Block) -> Run<'a, ()> {
        let mut scope = Scope::new();
        main.commands.iter().try_for_each(|command| {
            self.command(command, &mut scope)?;
            self.globals.clone_from(&scope);
            Ok(())
        })
    }

    fn block(&mut self, block: &'a Block, mut scope: Scope<'a>) -> Run<'a, ()> {
        self.idle += 1;
        if self.idle > PATIENCE {
            return Err(Exit::StandsStill);
        }
        block.commands.iter().try_for_each(|command| self.command(command, &mut scope))
    }

    fn command(&mut self, command: &'a Command, scope: &mut Scope<'a>) -> Run<'a, ()> {
        let label = |name: &'a Option<Name>| name.as_ref().map(|it| &*it.text);
        let op = match &command.kind {
            CommandKind::Turn(side) => Op::Turn(self.value(side, scope)?.one_of(&Side::ALL)),
            CommandKind::Mark(bit) => Op::Mark(self.value(bit, scope)?.marker()?),
            CommandKind::Unmark(bit) => Op::Unmark(self.value(bit, scope)?.marker()?),
            CommandKind::Drop => Op::Drop,
            CommandKind::Wait(None) => Op::WAIT,
            CommandKind::Break(name) => return Err(Exit::Break(label(name))),
            CommandKind::Continue(name) => return Err(Exit::Continue(label(name))),
            CommandKind::Return(None) => return Err(Exit::Return(Value::Nothing)),
            CommandKind::Return(Some(value)) => return Err(Exit::Return(self.value(value, scope)?)),
            CommandKind::Become(call) => {
                let function = self.functions[&*call.name.text];
                return Err(Exit::Become(function, self.arguments(function, call, scope)?));
            }
            kind => return self.compound(kind, scope),
        };
        self.act(op).map(drop)
    }

    fn compound(&mut self, kind: &'a CommandKind, scope: &mut Scope<'a>) -> Run<'a, ()> {
        match kind {
            CommandKind::Wait(Some(rounds)) => {
                self.count(rounds, scope).and_then(|count| self.wait(count))?
            }
            CommandKind::Run(expr) => drop(self.value(expr, scope)?),
            CommandKind::If(arms, otherwise) => {
                if let Some(body) = self.first_true(arms, scope)?.or(otherwise.as_ref()) {
                    self.block(body, scope.clone())?;
                }
            }
            CommandKind::Match(value, arms) => {
                let (body, inner) = self.arm(value, arms, scope)?;
                self.block(body, inner)?;
            }
            CommandKind::Loop(it) => self.repeat(it, scope)?,
            CommandKind::Exactly(rounds, body) => self.exactly(rounds, body, scope)?,
            CommandKind::Assert(claim) => require(self.holds(claim, scope)?, "an `assert` fails")?,
            CommandKind::Def(name, value) => {
                let held = self.held(value, scope)?;
                self.defs.insert(&name.text, held);
            }
            CommandKind::Let(binding, value) => scope.push(self.variable(binding, value, scope)?),
            CommandKind::Assign(place, operator, value) => self.assign(place, *operator, value, scope)?,
            _ => {}
        }
        Ok(())
    }

    fn wait(&mut self, rounds: i64) -> Run<'a, ()> {
        (0..rounds).try_for_each(|_| self.act(Op::WAIT).map(drop))
    }

    fn count(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> Run<'a, i64> {
        let count = self.value(expr, scope)?.int();
        require(count >= 0, "a count is negative").map(|()| count)
    }

    fn first_true<T>(&mut self, arms: &'a [(Expr, T)], scope: &Scope<'a>) -> Run<'a, Option<&'a T>> {
        for (condition, arm) in arms {
            if self.holds(condition, scope)? {
                return Ok(Some(arm));
            }
        }
        Ok(None)
    }

    fn arm<T>(
        &mut self,
        value: &'a Expr,
        arms: &'a [(Pattern, T)],
        scope: &Scope<'a>,
    ) -> Run<'a, (&'a T, Scope<'a>)> {
        let value = self.value(value, scope)?;
        let taken = arms.iter().find_map(|(pattern, arm)| {
            let mut inner = scope.clone();
            value.matches(pattern, &mut inner).then_some((arm, inner))
        });
        taken.ok_or(Exit::Fault("no arm matches"))
    }

    fn range(&mut self, range: &'a Range, scope: &Scope<'a>) -> Run<'a, std::ops::Range<i64>> {
        Ok(self.value(&range.start, scope)?.int()
            ..self.value(&range.end, scope)?.int() + i64::from(range.inclusive))
    }

    fn repeat(&mut self, it: &'a Loop, scope: &Scope<'a>) -> Run<'a, ()> {
        let (name, items): (&str, Box<dyn Iterator<Item = Value>>) = match &it.kind {
            LoopKind::Repeat(count) => ("", Box::new((0..self.count(count, scope)?).map(Value::Int))),
            LoopKind::ForRange(name, range) => {
                (&name.text, Box::new(self.range(range, scope)?.map(Value::Int)))
            }
            LoopKind::ForList(name, list) => {
                (&name.text, Box::new(self.value(list, scope)?.parts().clone().into_iter()))
            }
            _ => ("", Box::new(std::iter::repeat(Value::Nothing))),
        };
        let is_ours = |label: Option<&str>| label.is_none() || label == it.label.as_ref().map(|it| &*it.text);
        for item in items {
            if let LoopKind::While(condition) = &it.kind
                && !self.holds(condition, scope)?
            {
                break;
            }
            let mut inner = scope.clone();
            inner.push((name, Meaning::Variable(Rc::new((item.into(), None)))));
            match self.block(&it.body, inner) {
                Err(Exit::Break(label)) if is_ours(label) => break,
                Err(Exit::Continue(label)) if is_ours(label) => {}
                end => end?,
            }
        }
        Ok(())
    }

    fn exactly(&mut self, rounds: &'a Expr, body: &'a Block, scope: &Scope<'a>) -> Run<'a, ()> {
        let deadline = self.count(rounds, scope)? + self.rounds;
        let end = self.block(body, scope.clone());
        require(self.rounds <= deadline, "an `exactly` takes too long")?;
        require(
            matches!(end, Ok(()) | Err(Exit::TraceIsFull | Exit::Fault(_))),
            "a path leaves an `exactly`",
        )?;
        end.and_then(|()| self.wait(deadline - self.rounds))
    }

    fn check_range(&mut self, value: &Value, ty: Option<&'a TypeExpr>) -> Run<'a, ()> {
        let Some(TypeExpr::Range(range)) = ty else { return Ok(()) };
        require(self.range(range, &vec![])?.contains(&value.int()), "a value leaves its range")
    }

    fn variable(
        &mut self,
        binding: &'a Binding,
        value: &'a Expr,
        scope: &Scope<'a>,
    ) -> Run<'a, (&'a str, Meaning<'a>)> {
        let value = self.value(value, scope)?;
        self.check_range(&value, binding.ty.as_ref())?;
        Ok((&binding.name.text, Meaning::Variable(Rc::new((value.into(), binding.ty.as_ref())))))
    }

    fn meaning(&self, name: &Name, scope: &Scope<'a>) -> Run<'a, Meaning<'a>> {
        let found = self.globals.iter().chain(scope).rfind(|(it, _)| *it == name.text);
        found.map(|(_, meaning)| meaning.clone()).ok_or(Exit::Fault("a `let` is unset"))
    }

    /// The variable that an assignment changes, and the way to the part of it.
    fn place(&mut self, place: &'a Expr, scope: &Scope<'a>) -> Run<'a, (Variable<'a>, Vec<i64>)> {
        let (ExprKind::Field(whole, _) | ExprKind::Index(whole, _)) = &place.kind else {
            return match self.meaning(place.name().unwrap(), scope)? {
                Meaning::Variable(variable) => Ok((variable, vec![])),
                Meaning::Substituted(expr, theirs) => self.place(expr, &theirs),
            };
        };
        let (variable, mut way) = self.place(whole, scope)?;
        way.push(self.selector(place, scope)?);
        Ok((variable, way))
    }

    fn selector(&mut self, part: &'a Expr, scope: &Scope<'a>) -> Run<'a, i64> {
        Ok(match &part.kind {
            ExprKind::Field(_, name) => self.fields[&*name.text] as i64,
            _ => self.value(part.children()[1], scope)?.int(),
        })
    }

    fn assign(
        &mut self,
        place: &'a Expr,
        operator: Option<Arithmetic>,
        value: &'a Expr,
        scope: &Scope<'a>,
    ) -> Run<'a, ()> {
        let value = self.value(value, scope)?;
        let (variable, way) = self.place(place, scope)?;
        let mut whole = variable.0.borrow_mut();
        let part = way.into_iter().try_fold(&mut *whole, Value::part)?;
        *part = match operator {
            Some(operator) => Value::Int(arithmetic(operator, part.int(), value.int())?),
            None => value,
        };
        self.check_range(part, variable.1)
    }

    fn is_block(&self, expr: &'a Expr, scope: &Scope<'a>) -> bool {
        let ExprKind::Argument(name) = &expr.kind else { return matches!(expr.kind, ExprKind::Block(_)) };
        matches!(self.meaning(name, scope), Ok(Meaning::Substituted(expr, theirs)) if self.is_block(expr, &theirs))
    }

    fn arguments(&mut self, function: &'a Function, call: &'a Call, scope: &Scope<'a>) -> Run<'a, Scope<'a>> {
        let pass = |(binding, expr): (&'a Binding, &'a Expr)| {
            if reads_in_brackets(function, &binding.name.text) || self.is_block(expr, scope) {
                Ok((&*binding.name.text, Meaning::Substituted(expr, Rc::new(scope.clone()))))
            } else {
                self.variable(binding, expr, scope)
            }
        };
        function.arguments.iter().zip(&call.arguments).map(pass).collect()
    }

    fn body(&mut self, function: &'a Function, scope: Scope<'a>) -> Run<'a, Value<'a>> {
        match self.block(&function.body, scope) {
            Err(Exit::Return(value)) => Ok(value),
            end => end.map(|()| Value::Nothing),
        }
    }

    fn call(&mut self, call: &'a Call, scope: &Scope<'a>) -> Run<'a, Value<'a>> {
        if let Some(&function) = self.functions.get(&*call.name.text) {
            return self.arguments(function, call, scope).and_then(|inner| self.body(function, inner));
        }
        let mut parts = self.values(&call.arguments, scope)?;
        Ok(match &*call.name.text {
            "len" => Value::Int(parts[0].parts().len() as i64),
            "Marker" => parts[0].marker().map(|_| Value::Parts("Marker", parts))?,
            name => Value::Parts(name, parts),
        })
    }

    /// What a `def` stores: its sigils are substituted now, and its tests are left for each read.
    fn held(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> Run<'a, Value<'a>> {
        Ok(match &expr.kind {
            ExprKind::Move => Value::Test(Op::Move),
            ExprKind::PickUp => Value::Test(Op::PickUp),
            ExprKind::Flip(odds) => {
                let odds = self.value(odds, scope)?.int();
                require(odds >= 1, "no such odds").map(|()| Value::Test(Op::Flip(odds as u32)))?
            }
            ExprKind::Sense(place, cond) => {
                let place = self.value(place, scope)?.one_of(&Place::ALL);
                Value::Test(match self.value(cond, scope)? {
                    Value::Parts("Marker", bit) => Op::Sense(place, Cond::Marker(bit[0].marker()?)),
                    plain => Op::Sense(place, plain.one_of(&Cond::PLAIN)),
                })
            }
            ExprKind::Not(operand) => Value::Not(Box::new(self.held(operand, scope)?)),
            ExprKind::Logic(operator, terms) => {
                Value::Logic(*operator, terms.iter().map(|it| self.held(it, scope)).collect::<Run<_>>()?)
            }
            ExprKind::Def(name) => self.defs.get(&*name.text).ok_or(Exit::Fault("a `def` is unset"))?.clone(),
            ExprKind::Argument(name) => match self.meaning(name, scope)? {
                Meaning::Substituted(expr, theirs) => self.held(expr, &theirs)?,
                Meaning::Variable(_) => unreachable!("it is read in brackets"),
            },
            _ => self.value(expr, scope)?,
        })
    }

    fn run_tests(&mut self, held: &Value<'a>) -> Run<'a, Value<'a>> {
        Ok(match held {
            Value::Test(op) => Value::Bool(self.act(*op)?),
            Value::Not(operand) => Value::Bool(self.run_tests(operand)? == Value::Bool(false)),
            Value::Logic(operator, terms) => self.lazily(*operator, terms, Self::run_tests)?,
            value => value.clone(),
        })
    }

    fn lazily<'t, T>(
        &mut self,
        operator: Logic,
        terms: &'t [T],
        evaluate: impl Fn(&mut Self, &'t T) -> Run<'a, Value<'a>>,
    ) -> Run<'a, Value<'a>> {
        let decisive = operator == Logic::Or;
        for term in terms {
            if evaluate(self, term)? == Value::Bool(decisive) {
                return Ok(Value::Bool(decisive));
            }
        }
        Ok(Value::Bool(!decisive))
    }

    fn holds(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> Run<'a, bool> {
        Ok(self.value(expr, scope)? == Value::Bool(true))
    }

    fn values(&mut self, exprs: &'a [Expr], scope: &Scope<'a>) -> Run<'a, Vec<Value<'a>>> {
        exprs.iter().map(|it| self.value(it, scope)).collect()
    }

    fn read(&mut self, name: &'a Name, scope: &Scope<'a>) -> Run<'a, Value<'a>> {
        Ok(match &*name.text {
            "heading" => Value::Int(self.heading),
            "carrying" => Value::Bool(self.carrying),
            constant if constant.starts_with(char::is_uppercase) => Value::Parts(constant, vec![]),
            _ => match self.meaning(name, scope)? {
                Meaning::Variable(variable) => variable.0.borrow().clone(),
                Meaning::Substituted(expr, theirs) => self.value(expr, &theirs)?,
            },
        })
    }

    fn value(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> Run<'a, Value<'a>> {
        Ok(match &expr.kind {
            ExprKind::Int(number) => Value::Int(*number),
            ExprKind::Bool(truth) => Value::Bool(*truth),
            ExprKind::Name(name) | ExprKind::Argument(name) => self.read(name, scope)?,
            ExprKind::Def(_)
            | ExprKind::Sense(..)
            | ExprKind::Flip(_)
            | ExprKind::Move
            | ExprKind::PickUp => self.held(expr, scope).and_then(|held| self.run_tests(&held))?,
            ExprKind::Not(operand) => Value::Bool(!self.holds(operand, scope)?),
            ExprKind::Logic(operator, terms) => {
                self.lazily(*operator, terms, |ant, it| ant.value(it, scope))?
            }
            ExprKind::Compare(how, left, right) => {
                Value::Bool(compare(*how, self.value(left, scope)?, self.value(right, scope)?))
            }
            ExprKind::Arithmetic(first, rest) => Value::Int(
                rest.iter().try_fold(self.value(first, scope)?.int(), |left, (operator, right)| {
                    arithmetic(*operator, left, self.value(right, scope)?.int())
                })?,
            ),
            ExprKind::List(items) => Value::Parts("", self.values(items, scope)?),
            ExprKind::Index(whole, _) | ExprKind::Field(whole, _) => {
                self.value(whole, scope)?.part(self.selector(expr, scope)?)?.clone()
            }
            ExprKind::Call(call) => self.call(call, scope)?,
            ExprKind::If(arms, otherwise) => {
                self.first_true(arms, scope).and_then(|arm| self.value(arm.unwrap_or(otherwise), scope))?
            }
            ExprKind::Match(value, arms) => {
                self.arm(value, arms, scope).and_then(|(arm, inner)| self.value(arm, &inner))?
            }
            ExprKind::Block(block) => self.block(block, scope.clone()).map(|()| Value::Nothing)?,
            ExprKind::Error => unreachable!("the program parsed"),
        })
    }
}
