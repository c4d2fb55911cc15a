use serde_json::{Value, json};

use crate::{DOOMED, Folder};

const WALKER: &str = "\
fun step() {
    move
}
fun march() {
    mark 0;
    step()
}
if sense Here Food {
    pickup;
    drop
}
loop { march() }
";

fn profile(args: &str) -> String {
    let folder = Folder::with(&[("walker.ant", WALKER), ("strip.world", "4\n1\n+ . . .")]);
    folder.output(&format!("profile {args}"))
}

#[test]
fn rounds_and_states_are_summed_by_line_and_function() {
    let report: Value =
        serde_json::from_str(&profile("walker.ant --world strip.world --rounds 51 --json")).unwrap();
    let line = |(line, rounds, runs, failures, calls)| {
        let place = json!({ "file": "walker.ant", "line": line });
        json!({ "place": place, "rounds": rounds, "runs": runs, "failures": failures, "calls": calls })
    };
    // One sense, then three marks and moves of 16 rounds, then a mark and a move that fails.
    let lines = [(2, 46, 4, 1, 0), (5, 4, 4, 0, 0), (8, 1, 1, 1, 0), (6, 0, 0, 0, 4), (12, 0, 0, 0, 5)];
    assert_eq!(report["red"]["lines"], json!(lines.map(line)));
    let functions = json!([
        { "name": null, "rounds": 51, "own_rounds": 1, "states": 5, "own_states": 3 },
        { "name": "march", "rounds": 50, "own_rounds": 4, "states": 2, "own_states": 1 },
        { "name": "step", "rounds": 46, "own_rounds": 46, "states": 1, "own_states": 1 },
    ]);
    assert_eq!(report["red"]["functions"], functions);
    assert_eq!(report["black"], Value::Null);
}

#[test]
fn the_library_is_charged_to_the_line_that_calls_it() {
    let program = "use std::compass;\nabout();\nif sense Here Food {\n  about()\n}";
    let folder = Folder::with(&[("about.ant", program)]);
    let text = folder.output("profile about.ant --world trap.world --rounds 10 --annotate");
    let margins: Vec<_> = text.lines().skip(3).map(|line| line[..6].trim()).collect();
    assert_eq!(margins, ["", "30.0%", "10.0%", "never", ""]);
}

#[test]
fn a_stuck_ant_is_reported() {
    insta::assert_snapshot!(profile("walker.ant --world strip.world --rounds 3000"));
}

#[test]
fn a_death_is_reported_and_a_table_has_lines() {
    insta::assert_snapshot!(profile("walker.ant still.ant --world trap.world --rounds 100 --top 2"));
}

#[test]
fn the_source_is_annotated() {
    insta::assert_snapshot!(profile(
        "walker.ant still.ant --world strip.world --rounds 51 --only red --annotate"
    ));
}

#[test]
fn a_death_is_on_the_last_instruction_that_ran() {
    let folder = Folder::with(&[("doomed.ant", DOOMED)]);
    let text = folder.output("profile doomed.ant still.ant --world trap.world --rounds 100");
    assert!(text.contains("1  doomed.ant:1 in walk_into_trap  ant 2 at (2, 1) in round 16"), "{text}");
}

#[test]
fn an_ant_that_dies_before_its_turn_is_on_no_line() {
    let world = "4\n3\n- . - #\n - + - #\n. - - #";
    let folder = Folder::with(&[("walk.ant", "Move 0 0"), ("ambush.world", world)]);
    let text = folder.output("profile still.ant walk.ant --world ambush.world --rounds 5");
    assert!(text.contains("1  (the start)  ant 3 at (1, 1) in round 1"), "{text}");
}

#[test]
fn the_ledger_and_the_roles_are_in_the_json() {
    let folder = Folder::with(&[("doomed.ant", DOOMED)]);
    let json = |command: &str| -> Value {
        let text =
            folder.output(&format!("{command} doomed.ant still.ant --world trap.world --rounds 99 --json"));
        serde_json::from_str(&text).unwrap()
    };
    let (profile, run) = (json("profile"), json("run --ledger"));
    assert_eq!(profile["red"]["ledger"]["deaths"]["elsewhere"], 1);
    assert_eq!(profile["red"]["ledger"], run["red"]["ledger"]);
    assert_eq!(profile["black"]["all_food"], json!({ "at_start": 0, "from_deaths": 3, "loose": 3 }));
    let role = json!({ "name": "walk_into_trap", "rounds": 16, "peak": 1, "ants": 0, "deaths": 1 });
    assert_eq!((&profile["red"]["roles"], &profile["black"]["roles"]), (&json!([role]), &json!([])));
}

#[test]
fn a_rare_line_shows_its_count() {
    let text = profile("walker.ant --world strip.world --rounds 9000 --annotate");
    assert!(text.lines().any(|line| line.split_whitespace().take(3).eq(["<0.1%", "1", "8"])), "{text}");
}

#[test]
fn food_under_an_ant_is_told_from_loose_food() {
    let folder = Folder::with(&[("sit.ant", "move"), ("heaps.world", "4\n1\n+ 5 2 -")]);
    let text = folder.output("run sit.ant still.ant --world heaps.world --rounds 20 --ledger --json");
    let run: Value = serde_json::from_str(&text).unwrap();
    let under_ants = ["red", "black"].map(|colour| &run[colour]["ledger"]["under_ants"]);
    assert_eq!((under_ants, &run["ledger"]["loose"]), ([&json!(5), &json!(0)], &json!(7)));
}

#[test]
fn stuck_ants_that_are_far_apart_are_not_given_one_place() {
    let folder =
        Folder::with(&[("spin.ant", "loop { turn Left }"), ("far.world", "9\n1\n+ . . . . . . . +")]);
    let text = folder.output("profile spin.ant --world far.world --rounds 3000");
    assert!(text.contains("ant 0 at (0, 0) since round 0; 1 more up to 8 cells away"), "{text}");
}
