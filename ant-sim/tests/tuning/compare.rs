use ant_core::Brain;
use ant_sim::compare::{CompareSettings, CompareVerdict, Comparison, Food, Measure, compare, compare_many};
use ant_sim::tournament::NamedWorld;
use ant_sim::{Colour, play};

use crate::{MEADOW, named_world, walker};

fn quick() -> CompareSettings {
    let mut settings = CompareSettings::default();
    (settings.named_worlds, settings.rounds) = (vec![named_world(MEADOW)], 1000);
    settings
}

fn field() -> Vec<(String, Brain)> {
    [3, 8, 20].map(|straight| (straight.to_string(), walker(straight))).into()
}

fn compared(old: u32, new: u32, settings: &CompareSettings) -> Comparison {
    compare(&walker(old), &walker(new), &field(), settings, |_| {}).unwrap()
}

#[test]
fn exchanging_the_versions_mirrors_the_result() {
    let forward = compared(1, 6, &quick());
    let back = compared(6, 1, &quick());
    assert_eq!((forward.verdict, back.verdict), (CompareVerdict::Better, CompareVerdict::Worse));
    assert!(forward.total.interval[0] > 0.0 && forward.total.matches < 200, "{forward:?}");
    assert_eq!((forward.total.gain, forward.total.matches), (-back.total.gain, back.total.matches));
    assert_eq!(forward.total.interval, [-back.total.interval[1], -back.total.interval[0]]);
}

#[test]
fn both_versions_play_the_same_matches() {
    let twins = compared(6, 6, &quick());
    assert_eq!((twins.verdict, twins.total.gain, twins.changed.len()), (CompareVerdict::Same, 0.0, 0));
    assert!(twins.total.interval[0] >= -0.05 && twins.total.interval[1] <= 0.05);
    assert_eq!(twins.total.old_lead, twins.total.new_lead);
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| compared(2, 6, &quick()))
    };
    let alone = on(1);
    assert_eq!([on(2), on(7)], [alone.clone(), alone]);
}

#[test]
fn every_opponent_weighs_the_same_when_the_budget_runs_out() {
    let mut settings = quick();
    let mut reports = Vec::new();
    settings.budget = 35;
    let report = |so_far: &ant_sim::compare::Figures| reports.push(so_far.matches);
    let Comparison { verdict, total, opponents, .. } =
        compare(&walker(5), &walker(6), &field(), &settings, report).unwrap();
    assert_eq!((verdict, total.matches, reports), (CompareVerdict::Undecided, 24, vec![12, 24]));
    assert!(opponents.iter().all(|against| against.figures.matches == 8));
    let mean = opponents.iter().map(|against| against.figures.new_share).sum::<f64>() / 3.0;
    assert!((mean - total.new_share).abs() < 1e-12);
}

#[test]
fn the_changed_matches_can_be_played_again() {
    let mut settings = CompareSettings::default();
    (settings.rounds, settings.budget) = (2000, 36);
    let changed = compared(5, 12, &settings).changed;
    for changed in &changed {
        let world = NamedWorld::open(&changed.world).unwrap().world().unwrap();
        let replayed = [walker(5), walker(12)].map(|own| {
            let other = walker(changed.opponent.parse().unwrap());
            let (red, black) = if changed.colour == Colour::Red { (&own, &other) } else { (&other, &own) };
            let outcome = play(&world, red, black, changed.seed, 2000);
            Food { own: outcome[changed.colour].food, opponent: outcome[changed.colour.other()].food }
        });
        assert_eq!(replayed, [changed.old, changed.new]);
    }
    let gain =
        |food: [Food; 2]| (food[1].points() as i8 - food[0].points() as i8, food[1].lead() - food[0].lead());
    let gains: Vec<_> = changed.iter().map(|changed| gain([changed.old, changed.new])).collect();
    let (improved, worsened) = gains.split_at(3);
    assert!(improved.iter().rev().is_sorted() && improved[2] > (0, 0), "{gains:?}");
    assert!(worsened.is_sorted() && worsened.last().is_some_and(|last| *last < (0, 0)), "{gains:?}");
}

#[test]
fn settings_that_allow_no_verdict_are_refused() {
    let refusal = |field: &[_], margin, budget| {
        let mut settings = quick();
        (settings.margin, settings.budget) = (margin, budget);
        compare(&walker(1), &walker(2), field, &settings, |_| {}).unwrap_err().to_string()
    };
    assert!(refusal(&[], 0.05, 100).contains("at least one opponent"));
    assert!(refusal(&field(), 0.05, 11).contains("at least 12 matches"));
    for margin in [0.0, -0.1, 5.0, f64::NAN] {
        assert!(refusal(&field(), margin, 100).contains("between 0 and 1"));
    }
}

#[test]
fn a_version_stops_playing_when_it_is_settled() {
    let mut settings = quick();
    (settings.by, settings.lead_margin, settings.budget) = (Measure::Lead, 0.1, 1200);
    let mut last_reports = [0; 2];
    let report = |version: usize, so_far: &ant_sim::compare::Figures| last_reports[version] = so_far.matches;
    let both = compare_many(&walker(6), &[walker(1), walker(7)], &field(), &settings, report).unwrap();
    assert_eq!(both[0].verdict, CompareVerdict::Worse);
    assert_eq!(last_reports, [both[0].total.matches, both[1].total.matches]);
    assert!(last_reports[0] < last_reports[1] / 4, "{last_reports:?}");
}

#[test]
fn several_versions_play_the_matches_of_one_and_get_wider_intervals() {
    let mut settings = quick();
    settings.budget = 120;
    let alone = compared(6, 7, &settings).total;
    let among =
        compare_many(&walker(6), &[walker(5), walker(7)], &field(), &settings, |_, _| {}).unwrap()[1].total;
    assert_eq!((among.matches, among.gain, among.lead_gain), (120, alone.gain, alone.lead_gain));
    assert!(among.interval[0] < alone.interval[0]);
    assert!(among.lead_interval.unwrap()[1] > alone.lead_interval.unwrap()[1]);
}
