use crate::sandbox::{Ran, Sandbox, WALKER};

const QUICK: &str = "--against gatherer.ant --world meadow.world --rounds 1000 --budget 300 --holdout 20";

#[test]
fn its_last_line_is_flags_for_build_whatever_the_jobs() {
    let sandbox = Sandbox::new();
    let ran = sandbox.antsc(&format!("tune walker.ant -D straight=1 {QUICK} --jobs 1")).success();
    assert!(ran.stdout.contains("better than the start") && ran.stderr.contains("best so far: -D straight="));
    sandbox.ok(&format!("build walker.ant {}", ran.stdout.lines().last().unwrap()));
    assert_eq!(sandbox.ok(&format!("tune walker.ant -D straight=1 {QUICK} --jobs 3")), ran.stdout);
}

#[test]
fn it_searches_only_the_chosen_params_and_skips_what_does_not_compile() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "fussy.ant",
        format!("param nap = 0 in 0..=9; wait nap; {WALKER}")
            .replace("loop {", "assert straight < 5; loop {"),
    );
    let tuned = sandbox.json(&format!("tune fussy.ant -D straight=1 -D nap=7 --only straight {QUICK}"));
    assert_eq!(tuned["values"]["nap"], 7);
    assert!((2..5).contains(&tuned["values"]["straight"].as_i64().unwrap()), "{tuned}");
    assert_ne!(tuned["skipped"], 0);
}

#[test]
fn it_needs_params_and_opponents() {
    let sandbox = Sandbox::new();
    sandbox.refuses(&format!("tune gatherer.ant {QUICK}"), "no `param`");
    sandbox.refuses(&format!("tune walker.ant --only crooked {QUICK}"), "`crooked`");
    sandbox.refuses("tune walker.ant --against absent.ant", "at least one opponent");
}

#[test]
fn it_improves_the_example_forager_by_more_than_its_interval() {
    let sandbox = Sandbox::new();
    let mut command =
        sandbox.command("tune -D straightness=1 --rounds 10000 --budget 60 --holdout 10 --json");
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/forager.ant"));
    let tuned = Ran::of(command.args(["--against", "gatherer.ant"])).success().json();
    assert!(tuned["lead"]["gain"]["interval"][0].as_f64().unwrap() > 0.0, "{tuned}");
}
