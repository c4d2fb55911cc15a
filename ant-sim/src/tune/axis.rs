//! Numbers the values of a `param`, so that the search deals only in whole numbers.

use std::ops::RangeInclusive;

use ant_core::{Param, ParamValue};

/// One dimension of the search. The number of a value is an `int` itself, or the position of a choice.
#[derive(Clone, Debug)]
pub(super) struct Axis {
    pub name: String,
    /// The number of the value that the search starts from.
    pub start: i64,
    pub range: RangeInclusive<i64>,
    /// Whether values with near numbers can be expected to play alike.
    pub is_ordered: bool,
    /// The value of each number. This is empty for an `int` with a range.
    choices: Vec<ParamValue>,
}

impl Axis {
    /// Returns the axis of a `param`, or `None` if the `param` has no range or choices, or only one possible value.
    pub fn of(param: &Param) -> Option<Axis> {
        let axis = match (&param.range, &param.value) {
            (Some(range), &ParamValue::Int(start)) => Axis::of_range(&param.name, start, range.clone()),
            (_, ParamValue::Bool(_)) if param.choices.is_empty() => {
                Axis::of_choices(param, vec![false.into(), true.into()])?
            }
            _ => Axis::of_choices(param, param.choices.clone())?,
        };
        (axis.range.start() < axis.range.end()).then_some(axis)
    }

    pub fn of_range(name: &str, start: i64, range: RangeInclusive<i64>) -> Axis {
        Axis { name: name.to_owned(), start, range, is_ordered: true, choices: vec![] }
    }

    fn of_choices(param: &Param, mut choices: Vec<ParamValue>) -> Option<Axis> {
        choices.sort();
        choices.dedup();
        Some(Axis {
            name: param.name.clone(),
            start: choices.binary_search(&param.value).ok()? as i64,
            range: 0..=choices.len() as i64 - 1,
            // Any two values are in some order.
            is_ordered: choices.len() == 2 || param.value.as_int().is_some(),
            choices,
        })
    }

    pub fn value(&self, number: i64) -> ParamValue {
        if self.choices.is_empty() { number.into() } else { self.choices[number as usize].clone() }
    }
}
