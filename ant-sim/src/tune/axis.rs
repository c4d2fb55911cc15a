//! The values of a `param` that the search can try.

use std::ops::RangeInclusive;

use ant_core::{Param, ParamValue};

/// The most values of a range that are tried. The model cannot tell closer values apart.
const MAX_LEVELS: usize = 100;

/// A value for each axis, as its *level*: its position in [`Axis::values`].
pub(super) type Point = Vec<usize>;

/// Returns a copy of a point that has another level on one axis.
pub(super) fn moved(point: &Point, axis: usize, level: usize) -> Point {
    let mut point = point.clone();
    point[axis] = level;
    point
}

/// One dimension of the search.
#[derive(Clone, Debug)]
pub(super) struct Axis {
    pub name: String,
    pub values: Vec<ParamValue>,
    /// The level that the search starts from.
    pub start: usize,
    /// Where each level lies, from 0 to 1, or `None` if the values are in no order.
    pub positions: Option<Vec<f64>>,
}

impl Axis {
    /// Returns the axis of a `param`, or `None` if the `param` has no range or choices, or only one possible value.
    pub fn of(param: &Param) -> Option<Axis> {
        let axis = match (&param.range, &param.value) {
            (Some(range), &ParamValue::Int(start)) => Axis::of_range(&param.name, start, range.clone()),
            (_, ParamValue::Bool(_)) if param.choices.is_empty() => {
                Axis::of_choices(&param.name, &param.value, vec![false.into(), true.into()])?
            }
            _ => Axis::of_choices(&param.name, &param.value, param.choices.clone())?,
        };
        (axis.values.len() > 1).then_some(axis)
    }

    pub fn of_range(name: &str, start: i64, range: RangeInclusive<i64>) -> Axis {
        let (least, most) = range.clone().into_inner();
        let numbers: Vec<i64> = if most.abs_diff(least) < MAX_LEVELS as u64 {
            range.collect()
        } else {
            let scale = Scale::new(least, most);
            let inner =
                (1..MAX_LEVELS - 1).map(|level| scale.number_at(level as f64 / (MAX_LEVELS - 1) as f64));
            inner.chain([least, most]).collect()
        };
        let values = numbers.into_iter().chain([start]).map(ParamValue::from).collect();
        Axis::of_choices(name, &start.into(), values).expect("the start is among the values")
    }

    pub fn of_choices(name: &str, start: &ParamValue, mut values: Vec<ParamValue>) -> Option<Axis> {
        values.sort();
        values.dedup();
        let start = values.binary_search(start).ok()?;
        let positions = match values.iter().map(ParamValue::as_int).collect::<Option<Vec<_>>>() {
            // Any two values are in some order.
            _ if values.len() == 2 => Some(vec![0.0, 1.0]),
            Some(numbers) => {
                let scale = Scale::new(numbers[0], numbers[numbers.len() - 1]);
                Some(numbers.iter().map(|&number| scale.position_of(number)).collect())
            }
            None => None,
        };
        Some(Axis { name: name.to_owned(), values, start, positions })
    }
}

/// Maps numbers to positions from 0 to 1. A range with no negative number has a logarithmic scale, because odds of 2
/// and 4 differ as much as odds of 200 and 400.
struct Scale {
    least: i64,
    most: i64,
}

impl Scale {
    fn new(least: i64, most: i64) -> Self {
        Scale { least, most }
    }

    fn position_of(&self, number: i64) -> f64 {
        self.length_to(number) / self.length_to(self.most)
    }

    fn number_at(&self, position: f64) -> i64 {
        let length = position * self.length_to(self.most);
        let offset = if self.least < 0 { length } else { length.exp_m1() * (self.least as f64 + 1.0) };
        self.least.saturating_add_unsigned(offset.round() as u64).min(self.most)
    }

    fn length_to(&self, number: i64) -> f64 {
        let offset = number.abs_diff(self.least) as f64;
        if self.least < 0 { offset } else { (offset / (self.least as f64 + 1.0)).ln_1p() }
    }
}
