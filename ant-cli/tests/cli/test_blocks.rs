//! `antsc test`.

use crate::sandbox::Sandbox;

const COLONY: &str = r#"param bit = 0 in 0..=5;
fun deliver() { while not sense Here Home { move }; drop }
mark bit;

test "a loaded ant delivers" {
    world "+ . R3";
    red { deliver() }
    run 40;
    expect "+1r3 . ."
}

test "it's marker 0" { world "r0"; run 1; expect "r0[0]" }
"#;

const WALKING: &str = r#"test "walks" { world "r0 ."; expect ". r0" within 5 }
test "turns" { world "r0 #"; expect direction_of(0) != 0 within 5 }
test "routine" { world "r0"; red { wait } run 1 }
"#;

fn titles(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let results = sandbox.json(&format!("test {arguments}"));
    results["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(|test| test["title"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn a_failure_shows_the_drawings_and_the_command_that_opens_it() {
    let sandbox = Sandbox::new();
    sandbox.write("colony.ant", COLONY);
    assert!(sandbox.ok("test colony.ant").ends_with("2 tests: 2 passed, 0 failed\n"));

    let ran = sandbox.antsc("test colony.ant -D bit=3");
    assert_eq!(ran.status, Some(1));
    for part in [
        "ok      colony.ant:5  a loaded ant delivers\nFAILED  colony.ant:12  it's marker 0\n",
        "--> colony.ant:12:43",
        "Expected:\n    0\n0 | r0[0]\nActual, after round 1:\n    0\n0 | r0[3]\n",
        "--test \"it's marker 0\"\n",
        "1 passed, 1 failed",
    ] {
        assert!(ran.stdout.contains(part), "{part}\n{}", ran.stdout);
    }

    let results = sandbox.antsc("test colony.ant -D bit=3 --json").json();
    assert_eq!((&results["passed"], &results["failed"]), (&1.into(), &1.into()));
    let failed = &results["tests"][1];
    assert_eq!(failed["verdict"], "failed");
    assert_eq!(failed["failure"]["span"]["line"], 12);
    assert_eq!(failed["failure"]["ants"][0]["colour"], "red");
    assert!(failed["view"].as_str().unwrap().contains("colony.ant@bit=3"));
}

#[test]
fn running_no_test_is_a_failure() {
    let sandbox = Sandbox::new();
    sandbox.write("colony.ant", COLONY);
    assert_eq!(titles(&sandbox, "colony.ant --filter loaded"), ["a loaded ant delivers"]);
    sandbox.refuses("test colony.ant --filter unloaded", "no test has `unloaded`");
    sandbox.refuses("test walker.ant", "there is no test");
    sandbox.refuses("test spinner.brain", "name it after --on");
    sandbox.refuses("test absent.ant", "cannot read absent.ant");
    sandbox.refuses("test colony.ant --filter loaded --on spinner.brain", "every test was skipped");
}

#[test]
fn each_test_of_a_folder_runs_once_in_a_program_that_compiles() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "p/main.ant",
        r#"use "a_part.ant"; use "nav.ant" as nav; const N = 2; fun two() { return 2 } test "main" { expect two() == 2 } move"#,
    );
    sandbox.write("p/a_part.ant", r#"test "part" { expect N == 2 }"#);
    sandbox.write("p/nav.ant", r#"const N = 3; test "module" { expect N == 3 }"#);
    sandbox.write(
        "p/tests/more.ant",
        r#"use "../main.ant"; test "more" { world "r0 ."; run 1; expect ". r0" }"#,
    );
    sandbox.write("p/broken_and_untested.ant", "mvoe");
    sandbox.write("p/a_variant.ant", r#"use "main.ant"; override fun two() { return 3 }"#);
    sandbox.write("p/table.ant", "Move 0 0");
    assert_eq!(titles(&sandbox, "p"), ["main", "part", "more", "module"]);
    assert_eq!(titles(&sandbox, "p/a_part.ant p/main.ant"), ["main", "part"]);

    sandbox.write("p/tests/wrong.ant", r#"test "wrong" { expect scor(Red) == 0 }"#);
    let ran = sandbox.refuses("test p", "wrong.ant:1:23");
    assert!(ran.stdout.contains("4 passed"), "{}", ran.stdout);
}

#[test]
fn the_macros_of_a_rust_file_are_searched() {
    let sandbox = Sandbox::new();
    sandbox.write("colony.ant", COLONY);
    sandbox.write(
        "main.rs",
        r#"ant_module! { pub nav { fun go() { move } test "module" { world "r0 ."; red { go() } expect ". r0" within 1 } } }
const A: Brain = ant! { drop; test "program" { world "R0
                                                      ."; run 1; expect "1r0 \n ." } };
const B: Brain = include_ant!("colony.ant", params(bit = 0));"#,
    );
    assert_eq!(titles(&sandbox, "main.rs"), ["a loaded ant delivers", "it's marker 0", "module", "program"]);
    assert_eq!(titles(&sandbox, "main.rs:nav"), ["module"]);
}

#[test]
fn tests_run_on_a_table_or_a_program() {
    let sandbox = Sandbox::new();
    sandbox.write("tests.ant", WALKING);
    sandbox.write("theirs.brain", "walk:\n  Move blocked\n  Goto walk\nblocked:\n  Turn Left\n  Goto walk\n");
    sandbox.write("ours.ant", "param patience = 0 in 0..=9; wait patience; loop { move else { turn Left } }");
    for colony in ["theirs.brain", "ours.ant"] {
        let printed = sandbox.ok(&format!("test tests.ant --on {colony}"));
        assert!(
            printed.contains("routine (it starts at a routine")
                && printed.contains("2 passed, 0 failed, 1 skipped"),
            "{printed}"
        );
    }
    assert_eq!(sandbox.antsc("test tests.ant --on ours.ant -D patience=9").status, Some(1));
    let ran = sandbox.antsc("test tests.ant --on spinner.brain");
    assert!(
        ran.stdout.contains("    spinner.brain:") && ran.stdout.contains("--on spinner.brain"),
        "{}",
        ran.stdout
    );
}

#[test]
fn a_folder_of_hand_ins_gets_a_grid_and_no_more_trust_than_in_a_tournament() {
    let sandbox = Sandbox::new();
    sandbox.write("tests.ant", WALKING);
    sandbox.write("class/alpha/colony.ant", "loop { move else { turn Left } }");
    for file in ["one", "two"] {
        sandbox.write(format!("class/alpha/{file}.ant"), r#"use "colony.ant"; test "own" { expect false }"#);
    }
    sandbox.write("class/beta/main.brain", "spin:\n  Turn Left\n  Goto spin\n");
    sandbox.write("class/gamma/main.ant", r#"use "../alpha/colony.ant";"#);
    let ran = sandbox.refuses("test tests.ant --on class", "1 broken entry was left out: gamma");
    let grid = "\
Team     Passed     1   2  3
alpha    2 of 2    ok  ok  -
beta     1 of 2  FAIL  ok  -
gamma  left out

1  walks    tests.ant:1
2  turns    tests.ant:2
3  routine  tests.ant:3  skipped: it starts at a routine of its own program

gamma  left out: main.ant:1 may not use that file";
    assert!(ran.stdout.starts_with(grid), "{}", ran.stdout);

    let grid = sandbox.antsc("test tests.ant --on class --json").json();
    assert_eq!(grid["teams"][1]["results"][0]["verdict"], "failed");
    assert_eq!(grid["teams"][0]["name"], "class/alpha/colony.ant");
}
