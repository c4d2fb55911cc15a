//! `test` blocks: what their steps do, what a failure says, and the tests of the standard library and the champion,
//! which are written with them.

use std::path::Path;

use ant_core::{Code, Options, Source, compile, load};
use ant_sim::testing::{TestResult, TestSuite, TestVerdict};

fn suite(text: &str) -> TestSuite {
    TestSuite::new(Source::new("colony.ant", text), &Options::default()).unwrap()
}

/// Runs the only test of a program.
fn result(text: &str) -> TestResult {
    let suite = suite(text);
    let [test] = suite.tests() else { panic!("{text}") };
    suite.run(test)
}

#[track_caller]
fn passes(text: &str) {
    let result = result(text);
    assert!(matches!(result.verdict, TestVerdict::Passed), "{result}");
}

/// Runs every test of every file in a folder, and returns how many there are.
fn run_folder(folder: &str) -> usize {
    let mut results = Vec::new();
    for file in Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap() {
        let suite = TestSuite::new(Source::read(file.unwrap().path()).unwrap(), &Options::default()).unwrap();
        results.extend(suite.tests().iter().map(|test| suite.run(test)));
    }
    let failures: String = results
        .iter()
        .filter(|result| result.failure().is_some())
        .map(|result| format!("{result}\n"))
        .collect();
    assert!(failures.is_empty(), "{failures}");
    results.len()
}

#[test]
fn the_tests_of_the_standard_library_pass() {
    assert!(run_folder("../ant-core/tests/library") >= 45);
}

#[test]
fn the_tests_of_the_champion_pass() {
    assert!(run_folder("../examples/champion/tests") >= 20);
}

#[test]
fn red_runs_the_program_and_black_stands_still_unless_they_are_given() {
    passes(r#"move; test "t" { world "r0 . . b3"; run 20; expect ". r0 . b3" }"#);
    passes(r#"move; test "t" { world "r0 . . b3"; red { } black program; run 20; expect "r0 . b3 ." }"#);
    passes(r#"move; test "t" { expect living(Red) == 91 and living(Black) == 91 }"#);
}

#[test]
fn a_routine_has_the_globals_of_the_program_and_the_values_of_the_test() {
    passes(
        r#"let first = 4; def second = 5; turn Left;
        test "t" {
            world "r0";
            for bits in [[0, 1], [2, 3]] {
                red { for bit in bits { mark bit }; mark first; mark !second }
                run 4;
                if bits[0] == 0 { expect "r0[0145]" } else { expect "r0[2345]" }
            }
        }"#,
    );
}

#[test]
fn an_ant_starts_as_it_is_drawn() {
    passes(r#"if carrying { mark heading } test "t" { world "R2 r3 R4"; run 1; expect "R2[2] r3 R4[4]" }"#);
}

#[test]
fn within_stops_at_the_first_round_in_which_the_claim_holds() {
    let program =
        r#"wait 3; mark 0; test "t" { world "r0"; expect "r0[0]" within N; expect rounds_played() == 4 }"#;
    passes(&program.replace('N', "4"));
    passes(&program.replace('N', "100"));
    let failed = result(&program.replace('N', "3"));
    assert_eq!(failed.failure().unwrap().round, Some(3));
}

#[test]
fn setting_up_starts_a_new_game() {
    passes(
        r#"loop { if flip 2 { turn Left } else { wait } }
        test "t" {
            world "r0";
            let seen = [false; 6];
            for number in 0..50 { seed number; expect rounds_played() == 0; run 30; seen[direction_of(0)] = true }
            expect seen == [true; 6]
        }"#,
    );
}

#[test]
fn a_test_sets_params_for_itself_alone() {
    let suite = suite(
        r#"param bit = 0 in 0..=5; mark bit;
        test "default" { world "r0"; run 1; expect "r0[0]" }
        test "set" params(bit = 3) { world "r0"; run 1; expect "r0[3]"; expect bit == 3 }
        test "default again" { world "r0"; run 1; expect "r0[0]" }"#,
    );
    for test in suite.tests() {
        assert!(suite.run(test).failure().is_none(), "{}", test.title);
    }
}

#[test]
fn the_code_of_a_test_may_recurse() {
    passes(
        r#"fun sum(n) { return if n == 0 { 0 } else { n + sum(n - 1) } } test "t" { expect sum(300) == 45_150 }"#,
    );
}

#[test]
fn a_failure_shows_both_drawings_and_where_each_ant_is() {
    let result = result(
        r#"fun walk(steps) { repeat steps { move }; drop }
test "delivery" {
    world "+ . R3 b0";
    for steps in 2..3 {
        red { walk(steps) }
        run 5;
        expect "+1r3 . . ?"
    }
}"#,
    );
    let expected = r#"test "delivery" failed
colony.ant:7:9: error: this `expect` fails
  note: with steps = 2
  note: at (0, 0): expected `+1r3`, found `+`
  note: at (1, 0): expected `.`, found `R3`
Expected:
    0     1     2     3
0 | +1r3  .     .     ?
Actual, after round 5:
    0   1   2   3
0 | +   R3  .   b0
ant 0: red at (1, 0), rests 10
    colony.ant:1:34: `move` in `walk`, with repeat count = 0
    colony.ant:5:15: `walk(steps)` at the top level
ant 1: black at (3, 0), stands still for good
"#;
    assert_eq!(result.to_string(), expected);
    let game = result.game.unwrap();
    assert_eq!((game.start.round(), game.rounds), (0, 5));
}

#[test]
fn each_failure_names_its_cause_at_its_step() {
    let cases = [
        (
            "expect score(Red) + 1 == 3",
            "expect score(Red) + 1 == 3",
            "this `expect` fails: `score(Red) + 1` is 1",
        ),
        (
            "expect is_alive(0) and is_carrying(0) within 2",
            "expect is",
            "within 2 rounds: `is_alive(0)` is true, `is_carrying(0)` is false",
        ),
        (r#"expect "r0 #""#, "expect", "this drawing is 2 by 1 cells, but the world is 3 by 1"),
        ("expect food_on((3, 0)) == 0", "food_on", "(3, 0) is outside the world"),
        ("expect is_alive(-1)", "is_alive", "there is no ant -1"),
        ("put_food((1, 0), 1)", "put_food", "(1, 0) is rock"),
        ("run 1; put_food((2, 0), 1)", "put_food", "this game has begun"),
        ("put_marker((0, 0), Red, 3 + 3)", "3 + 3", "6"),
        ("seed -1", "seed", "a seed is from 0 to 4,294,967,295"),
        ("run -1", "-1", "`run`"),
        ("run 2_000_001", "run", "at most 2,000,000 rounds"),
        ("loop { }", "\"t\"", "never reaches its end"),
        ("spin()", "turn Left", "only an ant can do this"),
        ("expect bearing() == 0", "heading", "only an ant can do this"),
        ("red { mark 3 + 3 } run 1", "3 + 3", "this is 6"),
        ("red { mark score(Red) } run 1", "score", "only a test can do this"),
        ("let xs = [1]; expect xs[score(Red) + 1] == 1", "xs[", "1"),
    ];
    for (steps, place, cause) in cases {
        let text = format!(
            "fun spin() {{ turn Left }} fun bearing() {{ return heading }} test \"t\" {{ world \"r0 # .\"; {steps} }}"
        );
        let result = result(&text);
        let failure = result.failure().unwrap_or_else(|| panic!("{steps}"));
        assert!(
            failure.message.contains(cause) && text[failure.span.range()].starts_with(place),
            "{steps}\n{result}"
        );
    }
}

#[test]
fn a_cancelled_test_stops() {
    let options = Options::default();
    let suite = TestSuite::new(Source::new("", r#"test "t" { loop { expect true } }"#), &options).unwrap();
    options.cancel.cancel();
    assert!(suite.run(&suite.tests()[0]).failure().is_some());
}

#[test]
fn tests_run_on_a_table_unless_they_leave_it_out() {
    let suite = suite(
        r#"param bit = 0 in 0..=5;
        test "passes" { world "r0 ."; expect ". r0" within 5 }
        test "fails" { world "r0 ."; run 3; expect "r0[0] ." }
        test "black" { world "r0 . b3"; red { } black program; expect "r0 b3 ." within 5 }
        test "routine" { world "r0 ."; red { move } run 1 }
        test "params" params(bit = 1) { world "r0 ."; run 1 }
        test "no game" { expect bit == 1 }"#,
    );
    let table = load(Source::new("team.ant", "Sense Here 1 1 Food\nMove 1 1"), &Options::default()).unwrap();
    let results: Vec<_> = suite.tests().iter().map(|test| suite.run_on(test, &table)).collect();
    let verdicts: Vec<_> = results.iter().map(|result| result.verdict.to_string()).collect();
    assert_eq!(verdicts, ["passed", "failed", "passed", "skipped", "skipped", "skipped"]);
    let frame = &results[1].failure().unwrap().ants[0].frames[0];
    assert_eq!((frame.file.as_str(), frame.line), ("team.ant", 2));
}

#[test]
fn tests_add_nothing_to_the_table_and_their_words_stay_names() {
    let program = "fun run(test) { mark test } fun expect() { drop } fun only_tested() { wait }
        let world = 1; let red = 2; let black = 3; let within = 4; let seed = 0;
        run(world + red); expect(); mark black; mark within; mark seed;";
    let tested = format!(
        r#"{program} test "t" {{ world "r0"; red {{ run(1); expect(); only_tested() }} run 1; expect "r0[1]" }}"#
    );
    assert_eq!(compile(&tested).unwrap(), compile(program).unwrap());
    passes(&tested);
    let warnings = load(Source::new("", &tested), &Options::default()).unwrap().warnings;
    assert!(warnings.diagnostics.iter().all(|warning| warning.code != Code::UnusedName), "{warnings}");
}
