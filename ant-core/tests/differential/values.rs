//! What the interpreter computes with.

use std::cell::RefCell;
use std::rc::Rc;

use ant_core::syntax::ast::*;
use ant_core::{Code, Op, ParamValue};

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    Int(i64),
    Bool(bool),
    /// A variant or a struct, or a list or a tuple if it has no name.
    Parts(&'a str, Vec<Value<'a>>),
    /// A function, by its module and its name.
    Function(usize, &'a str),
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
    Fault(Code),
}

pub type Run<'a, T> = Result<T, Exit<'a>>;
pub type Variable<'a> = Rc<(RefCell<Value<'a>>, Option<&'a TypeExpr>)>;

#[derive(Clone)]
pub enum Meaning<'a> {
    Variable(Variable<'a>),
    Substituted(&'a Expr, Rc<Scope<'a>>),
}

#[derive(Clone, Default)]
pub struct Scope<'a> {
    /// The index of the file whose names are seen.
    pub module: usize,
    /// Innermost last.
    pub locals: Vec<(&'a str, Meaning<'a>)>,
}

pub fn variable<'a>(value: Value<'a>, ty: Option<&'a TypeExpr>) -> Meaning<'a> {
    Meaning::Variable(Rc::new((value.into(), ty)))
}

pub fn require<'a>(holds: bool, fault: Code) -> Run<'a, ()> {
    if holds { Ok(()) } else { Err(Exit::Fault(fault)) }
}

pub fn arithmetic<'a>(operator: Arithmetic, left: i64, right: i64) -> Run<'a, i64> {
    require(right != 0 || !matches!(operator, Arithmetic::Divide | Arithmetic::Modulo), Code::Arithmetic)?;
    Ok(match operator {
        Arithmetic::Add => left + right,
        Arithmetic::Subtract => left - right,
        Arithmetic::Multiply => left * right,
        Arithmetic::Divide => left.div_euclid(right),
        Arithmetic::Modulo => left.rem_euclid(right),
    })
}

impl<'a> Value<'a> {
    pub fn of(given: &'a ParamValue) -> Self {
        let all = |parts: &'a [ParamValue]| parts.iter().map(Value::of).collect();
        match given {
            ParamValue::Int(number) => Value::Int(*number),
            ParamValue::Bool(truth) => Value::Bool(*truth),
            ParamValue::List(parts) | ParamValue::Tuple(parts) => Value::Parts("", all(parts)),
            ParamValue::Named(name, fields) => Value::Parts(name, all(fields)),
            _ => panic!("{given} is of no known kind"),
        }
    }

    pub fn int(&self) -> i64 {
        if let Value::Int(number) = self { *number } else { panic!("{self:?} is no `int`") }
    }

    pub fn parts(&mut self) -> &mut Vec<Value<'a>> {
        if let Value::Parts(_, parts) = self { parts } else { panic!("{self:?} has no parts") }
    }

    pub fn part(&mut self, index: i64) -> Run<'a, &mut Value<'a>> {
        self.parts().get_mut(index as usize).ok_or(Exit::Fault(Code::BadOperand))
    }

    pub fn one_of<T: std::fmt::Debug + Copy>(&self, all: &[T]) -> T {
        *all.iter().find(|it| matches!(self, Value::Parts(name, _) if *name == format!("{it:?}"))).unwrap()
    }

    pub fn marker(&self) -> Run<'a, u8> {
        require((0..6).contains(&self.int()), Code::BadOperand).map(|()| self.int() as u8)
    }
}

pub fn compare<'a>(how: ComparisonOperator, left: Value<'a>, right: Value<'a>) -> bool {
    match how {
        ComparisonOperator::Equal => left == right,
        ComparisonOperator::NotEqual => left != right,
        ComparisonOperator::Less => left.int() < right.int(),
        ComparisonOperator::AtMost => left.int() <= right.int(),
        ComparisonOperator::Greater => left.int() > right.int(),
        ComparisonOperator::AtLeast => left.int() >= right.int(),
    }
}
