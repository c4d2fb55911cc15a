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

const PLANNER: &str = "enum Step { Paint(int), Veer(Side, int) }
param plan: [Step] = [];
param side = Left in [Left, Right];
param keen = false;
for step in plan { match step { Paint(bit) => mark bit, Veer(to, times) => { repeat times { turn to } } } }
if keen { turn side }";

#[test]
fn a_value_of_any_type_follows_a_define_or_an_at_sign() {
    let sandbox = Sandbox::new();
    sandbox.write("me@home/p.ant", PLANNER);
    sandbox.write(
        "main.rs",
        format!("const P: Brain = ant! {{ #![params(plan = [Paint(5)], keen = true)] {PLANNER} }};"),
    );
    sandbox.write("same.ant", "mark 1; turn Left; turn Left; turn Right");
    for arguments in [
        "me@home/p.ant -D plan=[Paint(1),Veer(Left,2)] -D side=Right -D keen=true",
        "me@home/p.ant@keen=1,plan=[Paint(1),Veer(Left,2)],side=Side::Right",
        "main.rs:P@plan=[Paint(1),Veer(Left,2)] -D side=Right",
    ] {
        assert_eq!(
            sandbox.ok(&format!("build {arguments} --format icfp")),
            sandbox.ok("build same.ant --format icfp")
        );
    }
    sandbox.refuses("build me@home/p.ant@plan=[Paint(1)", "`[Paint(1)` is not a value: expected `,` or `]`");
    sandbox.refuses("build me@home/p.ant -D plan=[Paint(Left)]", "`Left` is not of type `int`");
    assert!(sandbox.antsc("build me@home/p.ant -D side=1+1").stderr.contains("must be written out"));
}

#[test]
fn results_show_values_as_in_the_language_and_resume_under_any_spelling() {
    let sandbox = Sandbox::new();
    sandbox.write("p.ant", PLANNER);
    let standings =
        sandbox.ok(&format!("tournament p.ant@keen=1 p.ant@plan=[Paint(1),Step::Paint(2)] {TOURNAMENT}"));
    for name in ["p.ant@keen=true", "p.ant@plan=[Paint(1), Paint(2)]"] {
        assert!(standings.contains(name), "{standings}");
        assert!(sandbox.records("results.jsonl").iter().any(|record| record["red"] == name));
    }
    let again = format!("tournament p.ant@keen=true p.ant@plan=[Paint(1),Paint(2),] {TOURNAMENT}");
    assert!(sandbox.antsc(&again).success().stderr.contains("0 to go"));
}

#[test]
#[cfg_attr(windows, ignore = "the script needs bash")]
fn a_shell_can_run_the_commands_and_flags_that_are_printed() {
    let sandbox = Sandbox::new();
    sandbox.write("p.ant", format!("{PLANNER} {WALKER}"));
    let script = format!(
        r#"set -e
        plan='plan=[Paint(1), Veer(Left, 2)]'
        antsc tune p.ant -D "$plan" {TUNE} | tail -n 1 >flags
        antsc build p.ant $(cat flags) >substituted
        eval "antsc build p.ant $(cat flags)" >pasted
        antsc compare "p.ant@$plan,straight=1" p.ant --against gatherer.ant --world meadow.world --rounds 1000 \
            --budget 16 | grep -m 1 'antsc view.*plan' >view
        eval "$(sed 's/antsc view/antsc run/' view)""#
    );
    sandbox.shell(&script).assert().success();
    assert!(sandbox.read("flags").contains("-D 'plan=[Paint(1),Veer(Left,2)]'"));
    assert!(sandbox.read("pasted").contains("Mark 1"));
    assert_eq!(sandbox.read("pasted"), sandbox.read("substituted"));
}

#[test]
fn tune_searches_bools_and_choices_and_leaves_other_params_alone() {
    let sandbox = Sandbox::new();
    let program = |mood: &str, awake: &str| {
        format!(
            "enum Mood {{ Lazy, Dizzy, Busy, Shy }}
            param mood = {mood} in [Lazy, Dizzy, Busy, Shy]; param awake = {awake}; param trail = [0];
            mark trail[0]; if mood != Busy or not awake {{ loop {{ wait }} }} {WALKER}"
        )
    };
    sandbox.write("p.ant", program("Lazy", "false"));
    let flags = "--against spinner.brain --world meadow.world --rounds 1000 --budget 400 --holdout 4";
    let tuned = sandbox.json(&format!("tune p.ant --only mood,awake {flags} --write"));
    assert_eq!(tuned["start"], serde_json::json!({ "mood": "Lazy", "awake": false }));
    assert_eq!(tuned["values"], serde_json::json!({ "mood": "Busy", "awake": true }));
    assert_eq!(sandbox.read("p.ant"), program("Busy", "true"));

    assert!(!sandbox.ok(&format!("tune p.ant {TUNE}")).contains("trail"));
    sandbox.refuses(
        &format!("tune p.ant --only trail {TUNE}"),
        "`param trail` has no range or choices to search",
    );
}
