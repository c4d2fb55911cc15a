//! The values that a caller gives to `param`s, as plain data that belongs to no program.

use std::collections::{BTreeMap, btree_map};
use std::fmt;
use std::ops::{Deref, DerefMut};

/// The value of a `param`.
///
/// It converts from Rust's integers, `bool`s, tuples, arrays and vectors, and from [`Side`](crate::Side),
/// [`Place`](crate::Place) and [`Cond`](crate::Cond). It parses and displays as in the language. The compiler checks
/// it against the type of the `param` that it is given to.
///
/// ```
/// # use ant_core as ant_lang;
/// use ant_lang::{ParamValue, Side, compile};
///
/// let plan = ParamValue::from([ParamValue::named("Paint", [1]), ParamValue::named("Veer", [Side::Left])]);
/// assert_eq!(plan.to_string(), "[Paint(1), Veer(Left)]");
/// assert_eq!(plan, "[Paint(1), Veer(Left)]".parse::<ParamValue>()?);
///
/// let painter = compile(
///     "enum Step { Paint(int), Veer(Side) }
///      param plan: [Step] = [];
///      for step in plan { match step { Paint(bit) => mark bit, Veer(side) => turn side } }",
/// )?;
/// assert_eq!(painter.with_params([("plan", plan)])?, compile("mark 1; turn Left")?);
/// # Ok::<(), ant_lang::Report>(())
/// ```
///
/// In JSON, an `int` is a number, a `bool` is `true` or `false`, and any other value is a string that holds its text.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ParamValue {
    /// An `int`.
    Int(i64),
    /// A `bool`.
    Bool(bool),
    /// A list.
    List(Vec<ParamValue>),
    /// A tuple.
    Tuple(Vec<ParamValue>),
    /// A variant or a struct, with its fields in the order of their declaration: `Left`, `Marker(3)`, `Pose(1, 2)`.
    ///
    /// The name needs no path, because the type of the `param` says which enum or struct is meant.
    Named(String, Vec<ParamValue>),
}

impl ParamValue {
    /// Returns the variant or struct with this name and these fields.
    pub fn named(name: impl Into<String>, fields: impl IntoIterator<Item: Into<ParamValue>>) -> Self {
        ParamValue::Named(name.into(), fields.into_iter().map(Into::into).collect())
    }

    /// Returns the number, if the value is an `int`.
    pub fn as_int(&self) -> Option<i64> {
        if let ParamValue::Int(number) = self { Some(*number) } else { None }
    }
}

impl fmt::Display for ParamValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, open, parts, close) = match self {
            ParamValue::Int(number) => return number.fmt(f),
            ParamValue::Bool(truth) => return truth.fmt(f),
            ParamValue::Named(name, fields) if fields.is_empty() => return name.fmt(f),
            ParamValue::Named(name, fields) => (name.as_str(), "(", fields, ")"),
            ParamValue::List(items) => ("", "[", items, "]"),
            ParamValue::Tuple(parts) if parts.len() == 1 => ("", "(", parts, ",)"),
            ParamValue::Tuple(parts) => ("", "(", parts, ")"),
        };
        write!(f, "{name}{open}")?;
        for (index, part) in parts.iter().enumerate() {
            let separator = if index == 0 { "" } else { ", " };
            write!(f, "{separator}{part}")?;
        }
        f.write_str(close)
    }
}

impl fmt::Debug for ParamValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl PartialEq<i64> for ParamValue {
    fn eq(&self, number: &i64) -> bool {
        *self == ParamValue::Int(*number)
    }
}

impl PartialEq<bool> for ParamValue {
    fn eq(&self, truth: &bool) -> bool {
        *self == ParamValue::Bool(*truth)
    }
}

impl From<bool> for ParamValue {
    fn from(truth: bool) -> Self {
        ParamValue::Bool(truth)
    }
}

impl From<&ParamValue> for ParamValue {
    fn from(value: &ParamValue) -> Self {
        value.clone()
    }
}

impl<T: Into<ParamValue>> FromIterator<T> for ParamValue {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        ParamValue::List(items.into_iter().map(Into::into).collect())
    }
}

impl<T: Into<ParamValue>> From<Vec<T>> for ParamValue {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Into<ParamValue>, const N: usize> From<[T; N]> for ParamValue {
    fn from(items: [T; N]) -> Self {
        items.into_iter().collect()
    }
}

impl<T: Clone + Into<ParamValue>> From<&[T]> for ParamValue {
    fn from(items: &[T]) -> Self {
        items.iter().cloned().collect()
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for ParamValue {
            fn from(number: $integer) -> Self {
                ParamValue::Int(number.into())
            }
        }
    )*};
}

from_integers!(i8, i16, i32, i64, u8, u16, u32);

/// Implements `From` for the tuple of all these parts, and for each shorter tuple.
macro_rules! from_tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Into<ParamValue>, $($rest: Into<ParamValue>),*> From<($first, $($rest),*)> for ParamValue {
            #[allow(non_snake_case, reason = "each part is named after its type")]
            fn from(($first, $($rest),*): ($first, $($rest),*)) -> Self {
                ParamValue::Tuple(vec![$first.into(), $($rest.into()),*])
            }
        }
        from_tuples!($($rest)*);
    };
}

from_tuples!(A B C D E F G H I J K L);

/// Values of `param`s, by name: a map whose methods take anything that converts to a [`ParamValue`].
///
/// ```
/// use ant_core::{ParamValues, Side};
///
/// let mut values = ParamValues::from([("odds".into(), 4)]);
/// values.insert("route".into(), [Side::Left, Side::Right]);
/// assert_eq!(values["odds"], 4);
/// assert_eq!(values["route"].to_string(), "[Left, Right]");
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct ParamValues(BTreeMap<String, ParamValue>);

impl ParamValues {
    /// Returns a map with no values.
    pub fn new() -> Self {
        ParamValues::default()
    }

    /// Sets the value of a `param`, and returns the value that it replaces.
    pub fn insert(&mut self, name: String, value: impl Into<ParamValue>) -> Option<ParamValue> {
        self.0.insert(name, value.into())
    }
}

impl Deref for ParamValues {
    type Target = BTreeMap<String, ParamValue>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for ParamValues {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl fmt::Debug for ParamValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<V: Into<ParamValue>> Extend<(String, V)> for ParamValues {
    fn extend<I: IntoIterator<Item = (String, V)>>(&mut self, values: I) {
        self.0.extend(values.into_iter().map(|(name, value)| (name, value.into())));
    }
}

impl<V: Into<ParamValue>> FromIterator<(String, V)> for ParamValues {
    fn from_iter<I: IntoIterator<Item = (String, V)>>(values: I) -> Self {
        let mut all = ParamValues::new();
        all.extend(values);
        all
    }
}

impl<V: Into<ParamValue>, const N: usize> From<[(String, V); N]> for ParamValues {
    fn from(values: [(String, V); N]) -> Self {
        values.into_iter().collect()
    }
}

impl<V: Into<ParamValue>> From<BTreeMap<String, V>> for ParamValues {
    fn from(values: BTreeMap<String, V>) -> Self {
        values.into_iter().collect()
    }
}

impl IntoIterator for ParamValues {
    type Item = (String, ParamValue);
    type IntoIter = btree_map::IntoIter<String, ParamValue>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a ParamValues {
    type Item = (&'a String, &'a ParamValue);
    type IntoIter = btree_map::Iter<'a, String, ParamValue>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
