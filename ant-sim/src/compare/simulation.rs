//! The verdict's rates of error and its cost, on simulated matches whose true shares are known.
//!
//! `cargo test -p ant-sim --lib simulation -- --nocapture` prints the figures.

use super::comparison::{CompareVerdict, Comparison};
use super::sequential_test::SequentialTest;
use super::settings::{CompareSettings, Measure};
use super::sums::Trial;
use crate::trials::{ALPHA, Food, MatchPair, Stream, TrialRng};

const RUNS: u32 = 500;

/// The normal quantiles of 97.5% and 90%, which size a test with 5% false alarms that finds nine gains in ten.
const QUANTILES: f64 = 1.96 + 1.2816;

/// A field of opponents, and how the four matches of a trial are correlated.
struct Model {
    name: &'static str,
    /// The old share against each opponent, and what the new version adds to it besides the common gain.
    opponents: &'static [(f64, f64)],
    /// How often a match is decided by luck that its trial shares, and not by its own.
    shared_luck: f64,
    /// Whether the new version has the old one's shared luck. A world can also suit one version alone.
    paired: bool,
    /// How often a match is drawn.
    draws: f64,
}

const INDEPENDENT: Model =
    Model { name: "independent", opponents: &[(0.4, 0.0)], shared_luck: 0.0, paired: true, draws: 0.0 };

const MODELS: [Model; 5] = [
    INDEPENDENT,
    Model { name: "the world matters", shared_luck: 0.7, ..INDEPENDENT },
    Model { name: "both colours agree", shared_luck: 1.0, paired: false, ..INDEPENDENT },
    Model { name: "many draws", draws: 0.4, ..INDEPENDENT },
    Model {
        name: "opponents disagree",
        opponents: &[(0.1, 0.5), (0.6, -0.25), (0.65, -0.25)],
        shared_luck: 0.5,
        ..INDEPENDENT
    },
];

impl Model {
    fn trial(&self, number: usize, gain: f64, random: &mut TrialRng) -> Trial {
        let opponent = number % self.opponents.len();
        let (share, shift) = self.opponents[opponent];
        let old_luck = random.fraction();
        let new_luck = if self.paired { old_luck } else { random.fraction() };
        let mut pair = |share: f64, shared: f64| {
            MatchPair([(); 2].map(|()| {
                let luck = if random.fraction() < self.shared_luck { shared } else { random.fraction() };
                let own = [-0.5, 0.5].map(|side| u32::from(luck < share + side * self.draws)).iter().sum();
                Food { own, opponent: 1 }
            }))
        };
        let old = pair(share, old_luck);
        let new = pair(share + shift + gain, new_luck);
        Trial { opponent, world: String::new(), seed: 0, old, new }
    }

    fn runs(&self, gain: f64, margin: f64) -> Runs {
        let settings = CompareSettings { margin, ..CompareSettings::default() };
        Runs::of(&settings, self.opponents.len(), |number, random| self.trial(number, gain, random))
    }

    /// Returns how many matches the best fixed-size test needs for a gain of 10 points. That test is paired,
    /// and knows the variance.
    fn fixed_size(&self) -> f64 {
        let mut random = TrialRng::new(0, Stream::Comparison, 1);
        let square = |number| {
            let Trial { opponent, old, new, .. } = self.trial(number, 0.1, &mut random);
            (new.share() - old.share() - 0.1 - self.opponents[opponent].1).powi(2)
        };
        let variance = (0..30_000).map(square).sum::<f64>() / 30_000.0;
        f64::from(Trial::MATCHES) * variance * (QUANTILES / 0.1).powi(2)
    }
}

struct Runs(Vec<Comparison>);

impl Runs {
    fn of(
        settings: &CompareSettings,
        opponents: usize,
        trial: impl Fn(usize, &mut TrialRng) -> Trial,
    ) -> Self {
        let run = |seed| {
            let mut random = TrialRng::new(seed, Stream::Comparison, 0);
            let mut test = SequentialTest::new(vec![String::new(); opponents], settings, ALPHA);
            let mut number = 0;
            while !test.is_decided() {
                test.add(&trial(number, &mut random));
                number += 1;
            }
            test.finish()
        };
        Runs((0..RUNS).map(run).collect())
    }

    fn mean(&self, figure: impl Fn(&Comparison) -> f64) -> f64 {
        self.0.iter().map(figure).sum::<f64>() / f64::from(RUNS)
    }

    fn rate(&self, verdict: CompareVerdict) -> f64 {
        self.mean(|run| f64::from(run.verdict == verdict))
    }

    fn matches(&self) -> f64 {
        self.mean(|run| run.total.matches.into())
    }
}

#[test]
fn equal_colonies_are_called_different_at_most_one_time_in_twenty() {
    for model in MODELS {
        let runs = model.runs(0.0, CompareSettings::default().margin);
        let different = runs.rate(CompareVerdict::Better) + runs.rate(CompareVerdict::Worse);
        println!("no gain, {}: {different:.3} different, in {:.0} matches", model.name, runs.matches());
        assert!(different <= 0.05 && runs.rate(CompareVerdict::Same) >= 0.95, "{}", model.name);
    }
}

#[test]
fn a_gain_of_ten_points_is_found_nine_times_in_ten() {
    for model in MODELS {
        let runs = model.runs(0.1, CompareSettings::default().margin);
        let found = runs.rate(CompareVerdict::Better);
        println!("10 points, {}: {found:.3} better, in {:.0} matches", model.name, runs.matches());
        assert!(found >= 0.9, "{}", model.name);
    }
}

#[test]
fn a_gain_of_thirty_points_takes_under_half_the_matches_of_a_fixed_test() {
    for model in MODELS {
        let runs = model.runs(0.3, CompareSettings::default().margin);
        let fixed = model.fixed_size();
        println!("30 points, {}: {:.0} matches, against {fixed:.0}", model.name, runs.matches());
        assert!(runs.rate(CompareVerdict::Better) >= 0.99 && runs.matches() < fixed / 2.0, "{}", model.name);
    }
}

#[test]
fn a_loss_as_large_as_the_margin_is_found_and_is_in_the_interval() {
    for model in MODELS {
        let runs = model.runs(-0.1, 0.1);
        let covers = |run: &Comparison| (run.total.interval[0]..=run.total.interval[1]).contains(&-0.1);
        assert!(
            runs.rate(CompareVerdict::Worse) >= 0.95 && runs.rate(CompareVerdict::Same) <= 0.025,
            "{}",
            model.name
        );
        assert!(runs.mean(|run| covers(run).into()) >= 0.95, "{}", model.name);
    }
}

/// Draws the luck in one match's lead, which has a mean of 0.
type Luck = fn(&mut TrialRng) -> f64;

/// The old version's luck and the new version's, in each case.
const LUCKS: [(&str, [Luck; 2]); 4] = [
    ("normal", [normal, normal]),
    ("all or nothing", [all_or_nothing, all_or_nothing]),
    ("rare disasters in both", [rare_disasters, rare_disasters]),
    ("rare disasters in the new version", [normal, rare_disasters]),
];

fn normal(random: &mut TrialRng) -> f64 {
    100.0 * random.normal()
}

fn all_or_nothing(random: &mut TrialRng) -> f64 {
    if random.below(2) == 0 { -100.0 } else { 100.0 }
}

fn rare_disasters(random: &mut TrialRng) -> f64 {
    30.0 * random.normal() + if random.below(20) == 0 { -380.0 } else { 20.0 }
}

/// Compares two versions whose mean leads are 0 and `gain`.
fn runs_with_leads([old, new]: [Luck; 2], gain: f64, by: Measure) -> Runs {
    Runs::of(&CompareSettings { by, ..CompareSettings::default() }, 1, |_, random| {
        let mut pair = |mean: f64, luck: Luck| {
            MatchPair([(); 2].map(|()| Food { own: (1000.5 + mean + luck(random)) as u32, opponent: 1000 }))
        };
        Trial { opponent: 0, world: String::new(), seed: 0, old: pair(0.0, old), new: pair(gain, new) }
    })
}

#[test]
fn equal_leads_are_called_different_at_most_one_time_in_twenty() {
    for (name, lucks) in LUCKS {
        let runs = runs_with_leads(lucks, 0.0, Measure::Lead);
        let different = 1.0 - runs.rate(CompareVerdict::Same);
        println!("no gain in lead, {name}: {different:.3} different, in {:.0} matches", runs.matches());
        assert!(different <= 0.05, "{name}");
    }
}

#[test]
fn a_gain_in_lead_as_large_as_the_margin_is_found_and_is_in_the_interval() {
    for (name, lucks) in LUCKS {
        let runs = runs_with_leads(lucks, 10.0, Measure::Lead);
        let covers =
            |run: &Comparison| run.total.lead_interval.is_some_and(|[low, high]| low < 10.0 && 10.0 < high);
        let found = runs.rate(CompareVerdict::Better);
        println!("10 food, {name}: {found:.3} better, in {:.0} matches", runs.matches());
        assert!(found >= 0.95 && runs.mean(|run| covers(run).into()) >= 0.93, "{name}");
    }
}

#[test]
fn the_lead_decides_sooner_than_the_share() {
    let [lead, share] =
        [Measure::Lead, Measure::Share].map(|by| runs_with_leads([normal; 2], 30.0, by).matches());
    println!("30 food: {lead:.0} matches by the lead, and {share:.0} by the share");
    assert!(lead < 0.8 * share);
}

#[test]
fn a_change_that_seldom_matters_is_seldom_called_the_same() {
    let settings = CompareSettings { by: Measure::Lead, ..CompareSettings::default() };
    let runs = Runs::of(&settings, 1, |_, random| {
        let old = (1000.0 + normal(random)) as u32;
        let new = old + if random.below(20) == 0 { 200 } else { 0 };
        let [old, new] = [old, new].map(|own| MatchPair([Food { own, opponent: 1000 }; 2]));
        Trial { opponent: 0, world: String::new(), seed: 0, old, new }
    });
    assert!(runs.rate(CompareVerdict::Same) <= 0.05, "{}", runs.rate(CompareVerdict::Same));
}
