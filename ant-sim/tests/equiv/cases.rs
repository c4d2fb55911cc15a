//! The definitions, one small pair of brains at a time.

use ant_core::{Brain, Options, Source, load};
use ant_sim::equiv::EquivVerdict::{self, Different, Same, Timing};
use ant_sim::equiv::{EquivReport, EquivSettings, equiv};

use crate::large_pairs::PAIRS;

/// Checks the verdict on two tables, both ways round. A comma ends a line.
#[track_caller]
fn check(a: &str, b: &str, expected: EquivVerdict) {
    let [a, b] = [a, b].map(|table| table.replace(',', "\n").parse::<Brain>().unwrap());
    assert_eq!([equiv(&a, &b).verdict(), equiv(&b, &a).verdict()], [expected; 2]);
}

fn report(a: &str, b: &str) -> EquivReport {
    let [a, b] =
        [("a", a), ("b", b)].map(|(name, text)| load(Source::new(name, text), &Options::default()).unwrap());
    let mut settings = EquivSettings::default();
    settings.rounds = 1000;
    settings.matches = 2;
    EquivReport::new([("a", &a), ("b", &b)], &settings)
}

/// Returns the second file's lines on the path.
fn lines_of_b(report: &EquivReport) -> Vec<usize> {
    report.path.iter().map(|step| step.b.line).collect()
}

#[test]
fn a_goto_and_a_sense_that_changes_nothing_are_the_same_round() {
    let with_goto = "top:, Drop, Goto top";
    check(with_goto, "Drop 1, Sense Ahead 0 0 Food", Same);
    check(with_goto, "Drop 1, Sense Ahead 0 2 Food, Drop 1", Same);
    check(with_goto, "Drop 1, Sense Here 0 2 Friend, Move 2 2", Same);
    check(with_goto, "Drop 1, Sense Here 2 0 Rock, Move 2 2", Same);
    check(with_goto, "Drop 0", Timing);
}

#[test]
fn a_sense_is_idle_if_its_branches_differ_only_in_idle_rounds() {
    check("Drop 0", "Sense Ahead 1 2 Food, Sense Here 2 2 Home, Drop 0", Timing);
    check("Drop 0", "Sense Ahead 1 2 Food, Sense Here 2 3 Home, Drop 0, Drop 3", Timing);
}

#[test]
fn waiting_for_something_is_not_idling() {
    let waits = "Sense Ahead 1 0 Food, Drop 0";
    check(waits, "Drop 0", Different);
    check(waits, "Sense Ahead 1 0 Foe, Drop 0", Different);
    check(waits, "Sense Ahead 1 2 Food, Drop 0, Sense Here 0 0 Home", Timing);
    check(waits, "Sense Ahead 1 2 Food, Drop 0, Sense Here 0 3 Home, Sense Ahead 1 2 Food", Timing);
}

#[test]
fn all_ways_to_idle_for_ever_are_the_same() {
    let stops = "Drop, Goto end, end:, Goto end";
    check(stops, "Drop 1, Sense Ahead 1 2 Food, Sense Here 2 1 Home", Same);
    check(stops, "Drop 0", Different);
}

#[test]
fn the_order_of_tests_counts_because_the_world_changes() {
    let food_first = "Sense Ahead 1 3 Food, Sense Ahead 2 3 Foe, Move 0 0, Drop 0";
    check(food_first, "Sense Ahead 1 3 Foe, Sense Ahead 2 3 Food, Move 0 0, Drop 0", Different);
}

#[test]
fn a_flip_always_draws_a_number() {
    check("Flip 1 1 1, Drop 0", "Sense Here 1 1 Home, Drop 0", Different);
    check("Flip 1 1 1, Drop 0", "Drop 0", Different);
    check("Flip 1 1 0, Drop 0", "Flip 7 1 2, Drop 0, Drop 0", Same);
    check("Flip 2 1 0, Drop 0", "Flip 4 1 0, Drop 0", Different);
    check("Flip 16384 1 0, Drop 0", "Flip 99999 1 0, Drop 0", Same);
    check("Flip 16384 1 0, Drop 0", "Flip 16383 1 0, Drop 0", Different);
}

#[test]
fn a_changed_goto_is_on_the_path() {
    let table = |label| format!("top:\nDrop\nGoto on\non:\nGoto {label}\nturn:\nTurn Left\nGoto top");
    assert_eq!(lines_of_b(&report(&table("turn"), &table("top"))), [2, 3, 5, 2]);
    assert_eq!(lines_of_b(&report(&table("turn"), &table("on"))), [2, 3, 5, 5]);
}

#[test]
fn the_path_goes_on_into_the_copy_that_was_changed() {
    for test in ["Sense Here 1 2 Food", "Flip 2 1 2"] {
        let table = |side| format!("{test}\nDrop 3\nDrop 4\nTurn Left 0\nTurn {side} 0");
        let found = report(&table("Left"), &table("Right"));
        assert_eq!(lines_of_b(&found), [1, 3, 5]);
        let witness = found.real_match.unwrap().witness;
        assert_eq!((witness.round, witness.a.line, witness.b.line), (3, 5, 5));
    }
}

#[test]
fn a_program_is_shown_in_its_own_lines() {
    let program = "use std::compass;\nfun turn_round() {\n  compass::about()\n}\nturn_round()\n";
    let found = report(&program.replace("()\n}\nturn_round()", "()\n}\nturn_round();\ndrop"), program);
    let places: Vec<_> = found.path.iter().map(|step| (step.b.line, step.b.label.as_deref())).collect();
    assert_eq!(places[0], (3, Some("turn_round")));
    assert_eq!(places.last(), Some(&(5, None)));
    assert!(found.to_string().contains("There a runs `drop`, but b idles for ever."), "{found}");
}

#[test]
fn an_impossible_path_gives_way_to_a_real_difference() {
    // No ant starts on food, so the shortest path cannot be taken.
    let table = |marker, side| format!("PickUp 1 2\nMark {marker} 0\nDrop 3\nTurn {side} 0");
    let impossible = report(&table(0, "Left"), &table(1, "Left"));
    assert_eq!((&impossible.real_match, impossible.matches), (&None, 2));
    assert!(impossible.to_string().ends_with("the game's rules may never allow this path.\n"));

    let found = report(&table(0, "Left"), &table(1, "Right"));
    assert_eq!(lines_of_b(&found), [1, 2]);
    assert!(
        found.to_string().contains("another difference in round 3: it runs `turn Left` at a:4"),
        "{found}"
    );
}

#[test]
fn idle_rounds_are_counted_until_an_ant_stops() {
    let found = report("wait; wait; drop; wait; drop", "drop; wait; drop");
    let rounds = found.idle_rounds.unwrap().map(|rounds| (rounds.idle, rounds.total));
    assert_eq!(rounds, [(3 * 91, 1000 * 91), (91, 1000 * 91)]);
}

#[test]
fn large_pairs_get_their_verdicts_and_paths_of_linear_length() {
    let size = 50_000;
    for (name, verdict, make) in PAIRS {
        let [a, b] = make(size);
        let found = equiv(&a, &b);
        assert_eq!(found.verdict(), verdict, "{name}");
        assert!(found.path().len() < 10 * size as usize, "{name}");
    }
}
