//! Runs a tree directly. It looks names up as it goes, and shares only the parser with the compiler.

use std::collections::HashMap;
use std::rc::Rc;

use ant_core::syntax::ast::*;
use ant_core::syntax::token::TokenKind;
use ant_core::{Code, Cond, Op, ParamValues, Place, Side};

use crate::modules::Modules;
use crate::values::*;

/// This many blocks with no instruction are taken for an endless loop.
const PATIENCE: usize = 1_000;

/// The first instructions of one ant, each with its answer, and the fault that stopped it, if one did.
pub struct Trace {
    pub steps: Vec<(Op, bool)>,
    pub fault: Option<Code>,
}

/// Runs the first of the files until the `answers` to its instructions run out.
pub fn interpret(files: &[(&str, File)], params: &ParamValues, answers: Vec<bool>) -> Trace {
    let mut ant = Ant { modules: Modules::new(files, params), answers, ..Ant::default() };
    let mut end = ant.top_level(0);
    while let Err(Exit::Become(function, scope)) = end {
        end = ant.body(function, scope).map(drop);
    }
    let fault = if let Err(Exit::Fault(fault)) = end { Some(fault) } else { None };
    while fault.is_none() && ant.act(Op::WAIT).is_ok() {}
    Trace { steps: ant.steps, fault }
}

#[derive(Default)]
struct Ant<'a> {
    modules: Modules<'a>,
    /// The top-level variables of each module that has started.
    globals: HashMap<usize, Vec<(&'a str, Meaning<'a>)>>,
    defs: HashMap<(usize, &'a str), Value<'a>>,
    heading: i64,
    carrying: bool,
    rounds: i64,
    idle: usize,
    answers: Vec<bool>,
    steps: Vec<(Op, bool)>,
}

fn reads_in_brackets(function: &Function, argument: &str) -> bool {
    let mut found = false;
    function.body.walk(&mut |command| {
        found |= command
            .all_expressions()
            .any(|it| matches!(&it.kind, ExprKind::Argument(name) if name.text == argument));
    });
    found
}

impl<'a> Ant<'a> {
    fn act(&mut self, op: Op) -> Run<'a, bool> {
        let answer = *self.answers.get(self.steps.len()).ok_or(Exit::TraceIsFull)?;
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

    fn top_level(&mut self, module: usize) -> Run<'a, ()> {
        let mut scope = Scope { module, locals: vec![] };
        self.globals.insert(module, vec![]);
        self.modules.file(module).block.commands.iter().try_for_each(|command| {
            self.command(command, &mut scope)?;
            self.globals.insert(module, scope.locals.clone());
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
            CommandKind::MoveN => Op::Move,
            CommandKind::PickupN => Op::PickUp,
            CommandKind::Become(call) => {
                let callee = self.callee(call, scope)?.unwrap();
                let (function, inner) = self.enter(callee, call, scope)?;
                return Err(Exit::Become(function, inner));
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
            CommandKind::If(branches, otherwise) => self.branches(branches, otherwise.as_ref(), scope)?,
            CommandKind::Scope(body) => self.block(body, scope.clone())?,
            CommandKind::Use(import) => {
                let module = self.modules.used(import);
                if !self.globals.contains_key(&module) {
                    self.top_level(module)?;
                }
            }
            CommandKind::Match(value, arms) => {
                let (body, inner) = self.arm(value, arms, scope)?;
                self.block(body, inner)?;
            }
            CommandKind::Loop(it) => self.repeat(it, scope)?,
            CommandKind::Exactly(rounds, body) => self.exactly(rounds, body, scope)?,
            CommandKind::Assert(claim) => require(self.holds(claim, scope)?, Code::AssertFails)?,
            CommandKind::Def(name, value) => {
                let held = self.held(value, scope)?;
                self.defs.insert((scope.module, &name.text), held);
            }
            CommandKind::Let(declared) => {
                let value = self.value(&declared.value, scope)?;
                self.check_range(&value, declared.ty.as_ref(), scope)?;
                match &declared.pattern.kind {
                    PatternKind::Variable(name) => {
                        scope.locals.push((&name.text, variable(value, declared.ty.as_ref())))
                    }
                    _ => assert!(self.matches(&value, &declared.pattern, scope)?),
                }
            }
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
        require(count >= 0, Code::BadOperand).map(|()| count)
    }

    fn first_true<T>(&mut self, arms: &'a [(Expr, T)], scope: &Scope<'a>) -> Run<'a, Option<&'a T>> {
        for (condition, arm) in arms {
            if self.holds(condition, scope)? {
                return Ok(Some(arm));
            }
        }
        Ok(None)
    }

    fn branches(
        &mut self,
        branches: &'a [Branch],
        otherwise: Option<&'a Block>,
        scope: &Scope<'a>,
    ) -> Run<'a, ()> {
        for branch in branches {
            let holds = match (&branch.condition, branch.keyword.kind) {
                (Some(condition), _) => self.holds(condition, scope)?,
                (None, TokenKind::Move | TokenKind::MovIf) => self.act(Op::Move)?,
                (None, _) => self.act(Op::PickUp)?,
            };
            if holds {
                return branch.body.iter().try_for_each(|body| self.block(body, scope.clone()));
            }
        }
        otherwise.into_iter().try_for_each(|body| self.block(body, scope.clone()))
    }

    fn arm<T>(
        &mut self,
        value: &'a Expr,
        arms: &'a [Arm<T>],
        scope: &Scope<'a>,
    ) -> Run<'a, (&'a T, Scope<'a>)> {
        let value = self.value(value, scope)?;
        for arm in arms {
            let mut inner = scope.clone();
            if self.matches(&value, &arm.pattern, &mut inner)?
                && arm.guard.as_ref().map_or(Ok(true), |guard| self.holds(guard, &inner))?
            {
                return Ok((&arm.body, inner));
            }
        }
        Err(Exit::Fault(Code::NotExhaustive))
    }

    fn matches(&mut self, value: &Value<'a>, pattern: &'a Pattern, scope: &mut Scope<'a>) -> Run<'a, bool> {
        let name = match &pattern.kind {
            PatternKind::Any => return Ok(true),
            PatternKind::Int(number) => return Ok(*value == Value::Int(*number)),
            PatternKind::Bool(truth) => return Ok(*value == Value::Bool(*truth)),
            PatternKind::Range(range) => {
                let [start, end] =
                    [self.value(&range.start, scope)?.int(), self.value(&range.end, scope)?.int()];
                return Ok(
                    start <= value.int() && (value.int() < end || range.inclusive && value.int() == end)
                );
            }
            PatternKind::Either(choices) => {
                return choices
                    .iter()
                    .try_fold(false, |found, choice| Ok(found || self.matches(value, choice, scope)?));
            }
            PatternKind::Named(path, _) if self.modules.constant(scope.module, path).is_some() => {
                return Ok(*value == self.read_path(path, scope)?);
            }
            PatternKind::Named(path, _) => &*path.name.text,
            PatternKind::Variable(name) => &*name.text,
            PatternKind::Tuple(_) | PatternKind::Error => "",
        };
        match value {
            _ if name.starts_with(|first: char| !first.is_uppercase()) => {
                scope.locals.push((name, variable(value.clone(), None)))
            }
            Value::Parts(tag, parts) if *tag == name => {
                let mut pairs = parts.iter().zip(pattern.children());
                return pairs
                    .try_fold(true, |fit, (part, pattern)| Ok(fit && self.matches(part, pattern, scope)?));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn range(&mut self, range: &'a Range, scope: &Scope<'a>) -> Run<'a, std::ops::Range<i64>> {
        Ok(self.value(&range.start, scope)?.int()
            ..self.value(&range.end, scope)?.int() + i64::from(range.inclusive))
    }

    fn repeat(&mut self, it: &'a Loop, scope: &Scope<'a>) -> Run<'a, ()> {
        let (pattern, items): (_, Box<dyn Iterator<Item = Value>>) = match &it.kind {
            LoopKind::Repeat(count) => (None, Box::new((0..self.count(count, scope)?).map(Value::Int))),
            LoopKind::ForRange(pattern, range) => {
                (Some(pattern), Box::new(self.range(range, scope)?.map(Value::Int)))
            }
            LoopKind::ForList(pattern, list) => {
                (Some(pattern), Box::new(self.value(list, scope)?.parts().clone().into_iter()))
            }
            _ => (None, Box::new(std::iter::repeat(Value::Nothing))),
        };
        let is_ours = |label: Option<&str>| label.is_none() || label == it.label.as_ref().map(|it| &*it.text);
        for item in items {
            if let LoopKind::While(condition) = &it.kind
                && !self.holds(condition, scope)?
            {
                break;
            }
            let mut inner = scope.clone();
            if let Some(pattern) = pattern {
                assert!(self.matches(&item, pattern, &mut inner)?);
            }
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
        require(self.rounds <= deadline, Code::Exactly)?;
        require(matches!(end, Ok(()) | Err(Exit::TraceIsFull | Exit::Fault(_))), Code::Exactly)?;
        end.and_then(|()| self.wait(deadline - self.rounds))
    }

    fn check_range(&mut self, value: &Value<'a>, ty: Option<&'a TypeExpr>, scope: &Scope<'a>) -> Run<'a, ()> {
        match (ty.map(|ty| &ty.kind), value) {
            (Some(TypeKind::Range(range)), _) => {
                require(self.range(range, scope)?.contains(&value.int()), Code::OutOfRange)
            }
            (Some(TypeKind::Tuple(types)), Value::Parts(_, parts)) => {
                parts.iter().zip(types).try_for_each(|(part, ty)| self.check_range(part, Some(ty), scope))
            }
            _ => Ok(()),
        }
    }

    fn meaning(&self, name: &Name, scope: &Scope<'a>) -> Run<'a, Meaning<'a>> {
        let found =
            self.globals[&scope.module].iter().chain(&scope.locals).rfind(|(known, _)| *known == name.text);
        found.map(|(_, meaning)| meaning.clone()).ok_or(Exit::Fault(Code::Unset))
    }

    /// The variable that an assignment changes, and the way to the part of it.
    fn place(&mut self, place: &'a Expr, scope: &Scope<'a>) -> Run<'a, (Variable<'a>, Vec<i64>)> {
        let (ExprKind::Field(whole, _) | ExprKind::Index(whole, _) | ExprKind::Part(whole, _)) = &place.kind
        else {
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
            ExprKind::Field(_, name) => self.modules.field(&name.text),
            ExprKind::Part(_, position) => (*position).into(),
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
        let (target, way) = self.place(place, scope)?;
        let mut whole = target.0.borrow().clone();
        let part = way.into_iter().try_fold(&mut whole, Value::part)?;
        *part = match operator {
            Some(operator) => Value::Int(arithmetic(operator, part.int(), value.int())?),
            None => value,
        };
        self.check_range(&whole, target.1, scope)?;
        target.0.replace(whole);
        Ok(())
    }

    fn is_block(&self, expr: &'a Expr, scope: &Scope<'a>) -> bool {
        let ExprKind::Argument(name) = &expr.kind else { return matches!(expr.kind, ExprKind::Block(_)) };
        matches!(self.meaning(name, scope), Ok(Meaning::Substituted(expr, theirs)) if self.is_block(expr, &theirs))
    }

    /// The function that a call runs, or `None` if it calls `len` or a constructor.
    fn callee(&mut self, call: &'a Expr, scope: &Scope<'a>) -> Run<'a, Option<(usize, &'a str)>> {
        let value = match &call.kind {
            ExprKind::Call(call) if call.callee.name.text == "len" => return Ok(None),
            ExprKind::Call(call) => self.read_path(&call.callee, scope)?,
            _ => self.value(call.children()[0], scope)?,
        };
        Ok(if let Value::Function(module, name) = value { Some((module, name)) } else { None })
    }

    /// The code that a call of a function runs, and the scope with its arguments.
    fn enter(
        &mut self,
        (module, name): (usize, &'a str),
        call: &'a Expr,
        scope: &Scope<'a>,
    ) -> Run<'a, (&'a Function, Scope<'a>)> {
        let versions = self.modules.versions(module, name);
        let (module, function) = versions[versions.len() - 1];
        let mut locals = vec![];
        for (index, expr) in call.arguments().unwrap().iter().enumerate() {
            let is_bracketed =
                versions.iter().any(|(_, it)| reads_in_brackets(it, &it.arguments[index].0.text));
            let meaning = if is_bracketed || self.is_block(expr, scope) {
                Meaning::Substituted(expr, Rc::new(scope.clone()))
            } else {
                variable(self.value(expr, scope)?, None)
            };
            locals.push((&*function.arguments[index].0.text, meaning));
        }
        Ok((function, Scope { module, locals }))
    }

    fn body(&mut self, function: &'a Function, scope: Scope<'a>) -> Run<'a, Value<'a>> {
        match self.block(&function.body, scope) {
            Err(Exit::Return(value)) => Ok(value),
            end => end.map(|()| Value::Nothing),
        }
    }

    fn call(&mut self, expr: &'a Expr, scope: &Scope<'a>) -> Run<'a, Value<'a>> {
        if let Some(callee) = self.callee(expr, scope)? {
            return self.enter(callee, expr, scope).and_then(|(function, inner)| self.body(function, inner));
        }
        let ExprKind::Call(call) = &expr.kind else { unreachable!("only a function is applied") };
        let mut parts = self.values(&call.arguments, scope)?;
        Ok(match &*call.callee.name.text {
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
                require(odds >= 1, Code::BadOperand).map(|()| Value::Test(Op::Flip(odds as u32)))?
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
            ExprKind::Def(path) => {
                self.defs.get(&(scope.module, &*path.name.text)).ok_or(Exit::Fault(Code::Unset))?.clone()
            }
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

    fn read_path(&mut self, path: &'a Path, scope: &Scope<'a>) -> Run<'a, Value<'a>> {
        if let Some((module, name)) = self.modules.function(scope.module, path) {
            return Ok(Value::Function(module, name));
        }
        let Some((module, constant)) = self.modules.constant(scope.module, path) else {
            return self.read(&path.name, scope);
        };
        match self.modules.given(module, constant) {
            Some(given) => Ok(Value::of(given)),
            None => self.value(&constant.value, &Scope { module, locals: vec![] }),
        }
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
            ExprKind::Name(path) => self.read_path(path, scope)?,
            ExprKind::Argument(name) => self.read(name, scope)?,
            ExprKind::Negate(operand) => Value::Int(-self.value(operand, scope)?.int()),
            ExprKind::Repeat(item, count) => {
                Value::Parts("", vec![self.value(item, scope)?; self.count(count, scope)? as usize])
            }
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
            ExprKind::List(items) | ExprKind::Tuple(items) => Value::Parts("", self.values(items, scope)?),
            ExprKind::Index(whole, _) | ExprKind::Field(whole, _) | ExprKind::Part(whole, _) => {
                self.value(whole, scope)?.part(self.selector(expr, scope)?)?.clone()
            }
            ExprKind::Call(_) | ExprKind::Apply(..) => self.call(expr, scope)?,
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
