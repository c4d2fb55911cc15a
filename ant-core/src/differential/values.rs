//! What the interpreter computes with.

use std::cell::RefCell;
use std::rc::Rc;

use crate::Op;
use crate::syntax::ast::*;

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    Int(i64),
    Bool(bool),
    /// A variant or a struct, or a list if it has no name.
    Parts(&'a str, Vec<Value<'a>>),
    Nothing,
    /// What a `def` keeps in order to run it at each read.
    Test(Op),
    Not(Box<Value<'a>>),
    Logic(Logic, Vec<Value<'a>>),
}

/// Why a command did not reach its end.
pub enum Exit<'a> {
    Break(Option<&'a str>),
    Continue(Option<&'a str>),
    Return(Value<'a>),
    Become(&'a Function, Scope<'a>),
    StandsStill,
    TraceIsFull,
    Fault(&'static str),
}

pub type Run<'a, T> = Result<T, Exit<'a>>;
pub type Variable<'a> = Rc<(RefCell<Value<'a>>, Option<&'a TypeExpr>)>;

#[derive(Clone)]
pub enum Meaning<'a> {
    Variable(Variable<'a>),
    Substituted(&'a Expr, Rc<Scope<'a>>),
}

/// Innermost last.
pub type Scope<'a> = Vec<(&'a str, Meaning<'a>)>;

pub fn require<'a>(holds: bool, fault: &'static str) -> Run<'a, ()> {
    if holds { Ok(()) } else { Err(Exit::Fault(fault)) }
}

pub fn arithmetic<'a>(operator: Arithmetic, left: i64, right: i64) -> Run<'a, i64> {
    require(right != 0 || !matches!(operator, Arithmetic::Divide | Arithmetic::Modulo), "division by zero")?;
    Ok(match operator {
        Arithmetic::Add => left + right,
        Arithmetic::Subtract => left - right,
        Arithmetic::Multiply => left * right,
        Arithmetic::Divide => left.div_euclid(right),
        Arithmetic::Modulo => left.rem_euclid(right),
    })
}

impl<'a> Value<'a> {
    pub fn int(&self) -> i64 {
        if let Value::Int(number) = self { *number } else { panic!("{self:?} is no `int`") }
    }

    pub fn parts(&mut self) -> &mut Vec<Value<'a>> {
        if let Value::Parts(_, parts) = self { parts } else { panic!("{self:?} has no parts") }
    }

    pub fn part(&mut self, index: i64) -> Run<'a, &mut Value<'a>> {
        self.parts().get_mut(index as usize).ok_or(Exit::Fault("an index is outside its list"))
    }

    pub fn one_of<T: std::fmt::Debug + Copy>(&self, all: &[T]) -> T {
        *all.iter().find(|it| matches!(self, Value::Parts(name, _) if *name == format!("{it:?}"))).unwrap()
    }

    pub fn marker(&self) -> Run<'a, u8> {
        require((0..6).contains(&self.int()), "no such marker").map(|()| self.int() as u8)
    }

    pub fn matches(&self, pattern: &'a Pattern, scope: &mut Scope<'a>) -> bool {
        match (&pattern.kind, self) {
            (PatternKind::Any, _) => true,
            (PatternKind::Int(number), _) => *self == Value::Int(*number),
            (PatternKind::Bool(truth), _) => *self == Value::Bool(*truth),
            (PatternKind::Either(choices), _) => choices.iter().any(|it| self.matches(it, scope)),
            (PatternKind::Named(name, _), _) if name.text.starts_with(char::is_lowercase) => {
                scope.push((&name.text, Meaning::Variable(Rc::new((self.clone().into(), None)))));
                true
            }
            (PatternKind::Named(name, patterns), Value::Parts(tag, parts)) => {
                name.text == *tag && parts.iter().zip(patterns).all(|(part, it)| part.matches(it, scope))
            }
            _ => false,
        }
    }
}

pub fn compare<'a>(how: Comparison, left: Value<'a>, right: Value<'a>) -> bool {
    match how {
        Comparison::Equal => left == right,
        Comparison::NotEqual => left != right,
        Comparison::Less => left.int() < right.int(),
        Comparison::AtMost => left.int() <= right.int(),
        Comparison::Greater => left.int() > right.int(),
        Comparison::AtLeast => left.int() >= right.int(),
    }
}
