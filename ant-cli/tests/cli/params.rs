//! How `-D`, `@`, `--only` and `--max-states` reach a program.

use crate::sandbox::{Sandbox, WALKER};

const TUNE: &str = "--against gatherer.ant --world meadow.world --rounds 500 --budget 40 --holdout 4";
const TOURNAMENT: &str = "--world meadow.world --rounds 100 -o results.jsonl";

/// `main.ant` has `nav::spot`, and `two.ant` has `zone::spot` as well.
fn with_modules() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("nav.ant", "param spot = 0 in 0..=5; fun go() { mark spot }");
    sandbox.write("zone.ant", sandbox.read("nav.ant"));
    sandbox.write("main.ant", r#"use "nav.ant" as nav; nav::go()"#);
    sandbox.write("two.ant", r#"use "nav.ant" as nav; use "zone.ant" as zone; nav::go(); zone::go()"#);
    sandbox
}

#[test]
fn at_wins_over_a_define_and_a_later_define_over_an_earlier_under_either_name() {
    let sandbox = with_modules();
    for arguments in [
        "main.ant@nav::spot=4 -D spot=2",
        "main.ant@spot=4 -D nav::spot=2",
        "main.ant -D spot=2 -D nav::spot=4",
        "main.ant -D nav::spot=2 -D spot=4",
    ] {
        assert!(sandbox.ok(&format!("build {arguments} --format icfp")).starts_with("Mark 4"), "{arguments}");
        assert!(sandbox.ok(&format!("build {arguments} --emit dot")).contains("mark 4"), "{arguments}");
    }
    sandbox.refuses("build main.ant@spot=2,nav::spot=4", "`param nav::spot` is set twice");
}

#[test]
fn an_ambiguous_name_is_refused_even_if_another_program_takes_it() {
    let sandbox = with_modules();
    sandbox.refuses("run main.ant two.ant -D spot=1", "write `nav::spot` or `zone::spot`");
    sandbox.refuses(&format!("tune two.ant --only spot {TUNE}"), "write `nav::spot` or `zone::spot`");
}

#[test]
fn a_results_file_has_each_value_that_played_once_and_as_it_was_spelled() {
    let sandbox = with_modules();
    sandbox.ok(&format!("tournament main.ant main.ant@nav::spot=4 -D spot=2 {TOURNAMENT}"));
    let results = sandbox.read("results.jsonl");
    assert!(results.contains(r#""main.ant@spot=2""#), "{results}");
    assert!(results.contains(r#""main.ant@nav::spot=4""#), "{results}");
}

#[test]
fn tune_takes_either_name_and_writes_what_it_prints() {
    let sandbox = Sandbox::new();
    sandbox.write("main.ant", r#"use "walker.ant" as w;"#);
    let tuned = |name| sandbox.json(&format!("tune main.ant -D {name}=1 --only {name} {TUNE}"));
    let short = tuned("straight");
    assert_eq!(short, tuned("w::straight"));
    assert_ne!(short["matches"], 0);

    let library = format!("param nap = 0 in 0..=9; wait nap; {WALKER}");
    sandbox.write("walker.ant", library);
    sandbox.ok(&format!("tune main.ant -D nap=2 -D straight=1 --only straight {TUNE} --write"));
    assert!(sandbox.read("walker.ant").starts_with("param nap = 2 "));
}

#[test]
fn a_define_leaves_a_builtin_opponent_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("ours.ant", "param patience = 5 in 1..=60; wait patience; drop");
    sandbox.ok(&format!("tournament ours.ant builtin:forager -D patience=1 {TOURNAMENT}"));
    let results = sandbox.read("results.jsonl");
    assert!(results.contains("ours.ant@patience=1") && !results.contains("forager@"), "{results}");

    sandbox.refuses("run walker.ant builtin:forager -D patience=1", "as in builtin:forager@patience=1");
    assert_eq!(
        sandbox.ok("build builtin:forager -D patience=1"),
        sandbox.ok("build builtin:forager@patience=1")
    );
}

#[test]
fn an_explicit_limit_wins_over_a_macros_even_if_it_is_the_default() {
    let sandbox = Sandbox::new();
    sandbox.write("big.rs", "const B: Brain = ant! { #![max_states = 20000] wait 10000; drop };");
    sandbox.ok("check big.rs");
    sandbox.refuses("check big.rs --max-states 10000", "the limit is 10,000");
}

#[test]
fn the_commands_that_compare_prints_keep_an_explicit_limit() {
    let flags = "--against gatherer.ant --world meadow.world --rounds 1000 --budget 16 --max-states 10000";
    let report = Sandbox::new().ok(&format!("compare walker.ant@straight=1 walker.ant {flags}"));
    assert!(report.contains("--rounds 1000 --max-states 10000"), "{report}");
}
