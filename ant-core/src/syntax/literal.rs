//! Reads a [`ParamValue`] from an expression or a text, and makes one of each built-in type.

use std::str::FromStr;

use super::ast::{Expr, ExprKind, Path};
use super::parser::{ParseSession, parse_value};
use super::token::TokenKind;
use crate::base::wording::thousands;
use crate::base::{Budget, Cancel, Code, Diagnostic, Log, MAX_STATES, ParamValue, Report, Source};
use crate::brain::{Cond, Place, Side};

/// The most numbers, names, lists and tuples in the value of a `param`. A limit is needed because the value is written
/// out in full, while a short text such as `[[0; 1000]; 1000]` can stand for a huge one.
pub const MAX_VALUE_PARTS: usize = 1_000_000;

/// Returns a name as a program must spell it, which for a keyword is with `r#`.
pub fn escaped(name: &str) -> String {
    if TokenKind::keyword(name).is_some() { format!("r#{name}") } else { name.to_owned() }
}

/// Returns the value that `expr` spells out, or the error at the first part that would have to be computed.
pub fn read(expr: &Expr, budget: &Budget) -> Result<ParamValue, Box<Diagnostic>> {
    let mut reader = Reader { parts: 0 };
    let value = reader.value(expr)?;
    budget.keep(reader.parts * size_of::<ParamValue>());
    Ok(value)
}

struct Reader {
    /// How many parts have been made so far.
    parts: usize,
}

impl Reader {
    fn value(&mut self, expr: &Expr) -> Result<ParamValue, Box<Diagnostic>> {
        self.count(1, expr)?;
        Ok(match &expr.kind {
            ExprKind::Int(number) => ParamValue::Int(*number),
            ExprKind::Bool(truth) => ParamValue::Bool(*truth),
            ExprKind::Name(path) => ParamValue::Named(spelled(path), vec![]),
            ExprKind::Call(call) => ParamValue::Named(spelled(&call.callee), self.values(&call.arguments)?),
            ExprKind::List(items) => ParamValue::List(self.values(items)?),
            ExprKind::Tuple(parts) => ParamValue::Tuple(self.values(parts)?),
            ExprKind::Repeat(item, count) => {
                let ExprKind::Int(count @ 0..) = count.kind else { return Err(not_a_literal(count)) };
                let count = usize::try_from(count).unwrap_or(usize::MAX);
                let parts_before = self.parts;
                let item = self.value(item)?;
                self.count((self.parts - parts_before).saturating_mul(count.saturating_sub(1)), expr)?;
                ParamValue::List(vec![item; count])
            }
            _ => return Err(not_a_literal(expr)),
        })
    }

    fn values(&mut self, exprs: &[Expr]) -> Result<Vec<ParamValue>, Box<Diagnostic>> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    fn count(&mut self, parts: usize, expr: &Expr) -> Result<(), Box<Diagnostic>> {
        self.parts = self.parts.saturating_add(parts);
        if self.parts > MAX_VALUE_PARTS {
            let message = format!("this value has more than {} parts", thousands(MAX_VALUE_PARTS));
            return Err(Box::new(Diagnostic::error(Code::Limit, expr.span, message)));
        }
        Ok(())
    }
}

fn spelled(path: &Path) -> String {
    let names: Vec<_> = path.prefix.iter().chain([&path.name]).map(|name| escaped(&name.text)).collect();
    names.join("::")
}

fn not_a_literal(expr: &Expr) -> Box<Diagnostic> {
    let error = Diagnostic::error(Code::NotConstant, expr.outer, "a value for a `param` must be written out");
    Box::new(error.help("write a value such as `3`, `true`, `Left`, `(1, 2)` or `[Paint(1), Halt]`"))
}

/// Reads a value that is written out as in the language. It may have no operators, constants or comments.
impl FromStr for ParamValue {
    type Err = Report;

    fn from_str(text: &str) -> Result<Self, Report> {
        // A name from a macro may be raw, as in `r#loop`, and only Rust has those.
        let source = Source::new("<value>", text).in_rust();
        let budget = Budget::new(MAX_STATES, Cancel::default());
        let mut log = Log::new(&budget);
        let expr = parse_value(&source, &mut ParseSession::default(), &mut log);
        if !log.has_errors() {
            match read(&expr, &budget) {
                Ok(value) => return Ok(value),
                Err(error) => log.push(*error),
            }
        }
        Err(Report::new(source, log.diagnostics))
    }
}

impl From<Side> for ParamValue {
    fn from(side: Side) -> Self {
        ParamValue::Named(format!("{side:?}"), vec![])
    }
}

impl From<Place> for ParamValue {
    fn from(place: Place) -> Self {
        ParamValue::Named(format!("{place:?}"), vec![])
    }
}

impl From<Cond> for ParamValue {
    fn from(cond: Cond) -> Self {
        match cond {
            Cond::Marker(bit) => ParamValue::named("Marker", [bit]),
            plain => ParamValue::Named(plain.to_string(), vec![]),
        }
    }
}

#[cfg(feature = "serde")]
mod serialise {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use crate::base::ParamValue;

    /// A value in a format such as JSON. A binary format may not say which type it holds, so it always has the text.
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Readable {
        Int(i64),
        Bool(bool),
        Text(String),
    }

    impl Serialize for ParamValue {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            match *self {
                ParamValue::Int(number) if serializer.is_human_readable() => serializer.serialize_i64(number),
                ParamValue::Bool(truth) if serializer.is_human_readable() => serializer.serialize_bool(truth),
                _ => serializer.collect_str(self),
            }
        }
    }

    impl<'de> Deserialize<'de> for ParamValue {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let stored = if deserializer.is_human_readable() {
                Readable::deserialize(deserializer)?
            } else {
                Readable::Text(String::deserialize(deserializer)?)
            };
            match stored {
                Readable::Int(number) => Ok(number.into()),
                Readable::Bool(truth) => Ok(truth.into()),
                Readable::Text(text) => text.parse().map_err(de::Error::custom),
            }
        }
    }
}
