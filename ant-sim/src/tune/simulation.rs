//! Tests of the search, in which a formula takes the place of the matches.

use std::ops::RangeInclusive;

use super::axis::{Axis, Point};
use super::effects::effects;
use super::observations::Score;
use super::search::{Evaluator, Search};
use crate::tournament::Error;
use crate::trials::{Stream, TrialRng};

const SEEDS: u32 = 8;

/// Gives each candidate a lead by a formula, plus its own luck and much more luck that its trial shares.
struct Formula {
    axes: Vec<Axis>,
    /// The mean lead, or `None` if the values do not compile.
    worth: fn(&[i64]) -> Option<f64>,
    noise: f64,
}

impl Evaluator for Formula {
    type Built = Vec<i64>;

    fn columns(&self) -> usize {
        1
    }

    fn build(&self, point: &Point) -> Option<Vec<i64>> {
        let values: Vec<_> =
            self.axes.iter().zip(point).map(|(axis, &level)| axis.values[level].as_int().unwrap()).collect();
        (self.worth)(&values).map(|_| values)
    }

    fn trial(&self, number: u64, builds: &[&Vec<i64>]) -> Result<Vec<Vec<Score>>, Error> {
        let mut random = TrialRng::new(0, Stream::Search, number);
        let shared_luck = 5.0 * random.normal();
        let mut score = |values| {
            let lead = (self.worth)(values).unwrap() + self.noise * (shared_luck + random.normal());
            Score { share: f64::from(lead > 0.0), lead, relative_lead: lead / 500.0 }
        };
        Ok(builds.iter().map(|values| vec![score(values)]).collect())
    }
}

impl Formula {
    fn search(&self, seed: u32, budget: u64) -> (Point, Search<'_, Formula>) {
        let mut search = Search::new(self, &self.axes, seed);
        (search.run(budget, |_, _, _| {}).unwrap(), search)
    }

    /// Returns the mean worth of what the search finds, over several seeds.
    fn found(&self, budget: u64) -> f64 {
        let worth = |seed| (self.worth)(&self.build(&self.search(seed, budget).0).unwrap()).unwrap();
        (0..SEEDS).map(worth).sum::<f64>() / f64::from(SEEDS)
    }
}

fn params(count: usize, value: i64, range: RangeInclusive<i64>) -> Vec<Axis> {
    (0..count).map(|index| Axis::of_range(&index.to_string(), value, range.clone())).collect()
}

fn bowl(values: &[i64]) -> Option<f64> {
    Some(-values.iter().map(|&value| ((value - 28) as f64 / 20.0).powi(2)).sum::<f64>())
}

#[test]
fn it_climbs_with_fifteen_params_when_luck_outweighs_any_one_of_them() {
    let worth = Formula { axes: params(15, 8, 0..=40), worth: bowl, noise: 1.7 }.found(800);
    assert!(worth > -1.5, "from -15 it reached only {worth}");
}

#[test]
fn it_improves_some_params_when_any_change_to_the_others_is_ruin() {
    let worth = |values: &[i64]| Some(bowl(&values[4..])? - if values[..4] == [8; 4] { 0.0 } else { 30.0 });
    let worth = Formula { axes: params(12, 8, 0..=40), worth, noise: 1.2 }.found(2000);
    assert!(worth > -4.0, "from -8 it reached only {worth}");
}

#[test]
fn it_finds_a_small_value_in_a_wide_range() {
    let worth = |values: &[i64]| Some(-(values[0] as f64 / 6.0).ln().abs());
    let worth = Formula { axes: params(1, 9000, 1..=16384), worth, noise: 0.3 }.found(500);
    assert!(worth > -0.2, "{worth}");
}

#[test]
fn it_sets_switches() {
    let worth =
        |values: &[i64]| Some((values[..4].iter().sum::<i64>() - values[4..].iter().sum::<i64>()) as f64);
    let worth = Formula { axes: params(8, 0, 0..=1), worth, noise: 1.2 }.found(250);
    assert!(worth > 3.7, "from 0 it reached only {worth} of 4");
}

#[test]
fn it_sets_two_switches_that_each_do_harm_alone() {
    let worth = |values: &[i64]| Some([0.0, -1.0, 1.0][(values[1] + values[6]) as usize]);
    let worth = Formula { axes: params(8, 0, 0..=1), worth, noise: 1.2 }.found(400);
    assert!(worth > 0.8, "from 0 it reached only {worth} of 1");
}

#[test]
fn it_follows_a_ridge_between_two_params() {
    let worth = |values: &[i64]| {
        let [one, other] = [values[0], values[1]].map(|value| (value as f64 / 64.0).ln());
        Some(-(one - other).powi(2) - 0.1 * (one + other).powi(2))
    };
    let worth = Formula { axes: params(4, 4, 1..=256), worth, noise: 1.0 }.found(400);
    assert!(worth > -0.3, "from -3 it reached only {worth}");
}

#[test]
fn it_finds_the_one_good_choice_among_unrelated_ones() {
    let worth =
        |values: &[i64]| Some(values.iter().zip([11, 3, 7, 5]).filter(|(a, b)| *a == b).count() as f64);
    let mut axes = params(4, 0, 0..=11);
    axes.iter_mut().for_each(|axis| axis.positions = None);
    let worth = Formula { axes, worth, noise: 0.6 }.found(400);
    assert!(worth > 3.5, "from 0 it reached only {worth} of 4");
}

#[test]
fn it_tells_which_params_matter_and_how_much() {
    let worth = |values: &[i64]| Some(3.0 * values[2] as f64 + values[5] as f64);
    let formula = Formula { axes: params(10, 0, 0..=1), worth, noise: 1.0 };
    let mut false_alarms = 0;
    for seed in 0..SEEDS {
        let (found, search) = formula.search(seed, 500);
        let effects = effects(&search, &found);
        for (effect, (name, size)) in effects.iter().zip([("2", 3.0), ("5", 1.0)]) {
            assert!(
                effect.name == name && effect.matters && (effect.gain.mean - size).abs() < 1.0,
                "{effect:?}"
            );
        }
        false_alarms += effects[2..].iter().filter(|effect| effect.matters).count();
    }
    assert!(false_alarms <= 6, "{false_alarms} of 64");
}

#[test]
fn it_seldom_says_that_one_of_many_idle_params_matters() {
    let formula = Formula { axes: params(24, 8, 2..=500), worth: |_| Some(0.0), noise: 1.0 };
    let false_alarms = |seed| {
        let (found, search) = formula.search(seed, 200);
        effects(&search, &found).iter().filter(|effect| effect.matters).count()
    };
    let false_alarms: usize = (0..4).map(false_alarms).sum();
    assert!(false_alarms <= 4, "{false_alarms} of 96");
}

#[test]
fn it_reaches_the_last_value_that_compiles_and_keeps_to_its_budget() {
    let worth =
        |values: &[i64]| (values[0] <= 20 && values[1] % 2 == 0).then(|| (values[0] + values[2]) as f64);
    let formula = Formula { axes: params(3, 0, 0..=40), worth, noise: 0.0 };
    let (found, search) = formula.search(1, 500);
    assert_eq!([found[0], found[2]], [20, 40]);
    assert!(search.skipped > 0 && (450..=500).contains(&search.spent), "{}", search.spent);
}

#[test]
fn it_keeps_the_start_when_nothing_is_better() {
    let formula = Formula { axes: params(2, 7, i64::MIN..=i64::MAX), worth: |_| Some(0.0), noise: 0.0 };
    let (found, search) = formula.search(1, 300);
    assert_eq!(formula.build(&found).unwrap(), [7, 7]);
    assert!(effects(&search, &found).iter().all(|effect| !effect.matters));
}
