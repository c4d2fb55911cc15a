use serde_json::{Value, json};

use crate::sandbox::{GATHERER, Ran, Sandbox, WALKER};

const QUICK: &str = "--against gatherer.ant spinner.brain --world meadow.world --rounds 1000";

#[test]
fn it_says_which_is_better() {
    let sandbox = Sandbox::new();
    for (versions, better, verdict, words) in [
        ("walker.ant@straight=1 walker.ant", json!("new"), "better", "walker.ant is better than walker.ant@"),
        ("walker.ant walker.ant@straight=1", json!("old"), "worse", "straight=1 is worse than walker.ant:"),
        ("walker.ant walker.ant --margin 10%", Value::Null, "same", "no difference larger than 10.0%"),
        ("walker.ant gatherer.ant --budget 8", Value::Null, "undecided", "no verdict: after 8 matches"),
    ] {
        let command = format!("compare {versions} {QUICK}");
        let json = sandbox.json(&command);
        assert_eq!((json.get("better"), &json["verdict"]), (Some(&better), &json!(verdict)));
        assert!(sandbox.ok(&command).lines().last().unwrap().contains(words), "{command}");
    }
}

/// It also holds what a seed gives, which must never change.
#[test]
fn the_report_reads_well_whatever_the_jobs() {
    let report =
        |jobs| Sandbox::new().ok(&format!("compare walker.ant@straight=2 walker.ant {QUICK} -j {jobs}"));
    let alone = report(1);
    assert_eq!(report(5), alone);
    // Windows has other quotes.
    let alone = if cfg!(windows) {
        alone.replace("\"walker.ant@straight=2\"", "'walker.ant@straight=2'")
    } else {
        alone
    };
    insta::assert_snapshot!(alone);
}

#[test]
fn each_command_replays_its_match_whatever_the_names() {
    let sandbox = Sandbox::new();
    sandbox.write("-new one.ant", WALKER.replace("flip 2", "flip 3"));
    // A `$` is quoted for PowerShell, and the command prompt runs these commands.
    sandbox
        .write(if cfg!(windows) { "rivals/it's (here);.ant" } else { "rivals/it's $(here);.ant" }, GATHERER);
    let mut command =
        sandbox.command("compare --against rivals --rounds 2000 --budget 16 -D straight=9 --json");
    let json =
        Ran::of(command.args(["--max-states", "20000", "--", "walker.ant", "-new one.ant"])).success().json();
    let changed = json["changed"].as_array().unwrap();
    assert!(changed.len() >= 3);
    for (changed, version) in changed.iter().flat_map(|changed| [(changed, "old"), (changed, "new")]) {
        let arguments = changed[version]["watch"].as_str().unwrap().strip_prefix("antsc view ").unwrap();
        assert!(arguments.contains(" 20000"));
        let outcome = Ran::of(&mut sandbox.paste(&format!("antsc run --json {arguments}"))).success().json();
        assert_eq!(outcome[changed["colour"].as_str().unwrap()]["food"], changed[version]["own"]);
    }
}

#[test]
fn it_warns_of_a_version_that_was_not_changed() {
    let ran = Sandbox::new().antsc(&format!("compare walker.ant walker.ant@straight=6 {QUICK} --budget 8"));
    assert!(ran.success().stderr.contains("are the same table"));
}

#[test]
fn bad_input_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("broken.ant", "mark 6");
    sandbox.refuses(&format!("compare walker.ant broken.ant {QUICK}"), "broken.ant:1:");
    sandbox.refuses(&format!("compare walker.ant gatherer.ant {QUICK} --budget 4"), "at least 8 matches");
    sandbox.refuses("compare walker.ant gatherer.ant --against broken.ant", "at least one opponent");
    let partial = format!("compare walker.ant gatherer.ant {QUICK} --budget 8 --against broken.ant");
    assert!(sandbox.refuses(&partial, "left out: broken.ant").stdout.contains("after 8 matches"));
    for margin in ["0", "0.05", "51", "nan", "five"] {
        let ran = sandbox.antsc(&format!("compare walker.ant gatherer.ant {QUICK} --margin {margin}"));
        assert!(ran.status == Some(2) && ran.stderr.contains("percentage points"), "{margin}");
    }
}

#[test]
fn several_versions_each_get_a_verdict_by_the_lead() {
    let sandbox = Sandbox::new();
    let command = format!(
        "compare walker.ant@straight=2 walker.ant walker.ant@straight=1 walker.ant@straight=2 {QUICK} --by lead --margin 2"
    );
    let json = sandbox.json(&command);
    let versions = json["versions"].as_array().unwrap();
    let verdicts: Vec<_> = versions.iter().map(|version| &version["verdict"]).collect();
    assert_eq!(verdicts, ["better", "worse", "same"]);
    assert!(versions[0]["by"] == "lead" && versions[0]["lead_interval"][0].as_f64().unwrap() > 0.0);
    insta::assert_snapshot!(sandbox.ok(&command));

    for margin in ["0", "5%", "inf", "nan"] {
        let ran =
            sandbox.antsc(&format!("compare walker.ant gatherer.ant {QUICK} --by lead --margin {margin}"));
        assert!(ran.status == Some(2) && ran.stderr.contains("an amount of food"), "{margin}");
    }
}
