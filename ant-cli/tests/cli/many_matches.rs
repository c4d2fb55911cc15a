//! `antsc profile --against`.

use serde_json::Value;

use crate::sandbox::{Ran, Sandbox};

const PROFILE: &str =
    "profile walker.ant --against gatherer.ant builtin:idle --world meadow.world --seeds 4 --rounds 1500";

#[test]
fn the_report_reads_well_whatever_the_jobs() {
    let sandbox = Sandbox::new();
    let report = sandbox.ok(&format!("{PROFILE} --top 3 --jobs 1"));
    assert_eq!(sandbox.ok(&format!("{PROFILE} --top 3 --jobs 3")), report);
    insta::assert_snapshot!(report);
}

#[test]
fn the_matches_are_those_of_a_tournament() {
    let sandbox = Sandbox::new();
    let sides = "walker.ant --against gatherer.ant --worlds 2 --seed 7 --rounds 800";
    let [profile, standings] =
        ["profile", "tournament"].map(|command| sandbox.json(&format!("{command} {sides}")));
    assert_eq!(profile["matches"], 4);
    for key in ["points", "mean_food", "mean_food_against", "kills"] {
        assert_eq!(profile["total"][key], standings["entrants"][0][key], "{key}");
    }
}

#[test]
fn the_command_beside_a_loss_plays_that_match() {
    let sandbox = Sandbox::new();
    let profile = sandbox.json(&format!("{PROFILE} -D straight=2"));
    let lost = profile["lost"].as_array().unwrap();
    assert!(!lost.is_empty());
    for loss in lost {
        let command = loss["watch"].as_str().unwrap().replace("antsc view", "antsc run") + " --json";
        let played: Value = Ran::of(&mut sandbox.paste(&command)).success().json();
        assert_eq!(played[loss["colour"].as_str().unwrap()]["food"], loss["food"], "{command}");
    }
}

#[test]
fn only_the_rounds_after_from_are_counted() {
    let sandbox = Sandbox::new();
    let profile =
        sandbox.json("profile walker.ant --against builtin:idle --world meadow.world --rounds 100 --from 61");
    assert_eq!((&profile["rounds"], &profile["progress"][0]["round"]), (&(2 * 2 * 40).into(), &60.into()));
    sandbox.refuses(&format!("{PROFILE} --from 1501"), "--from 1501 is after the end");
}

#[test]
fn the_charts_keep_a_name_as_text() {
    let sandbox = Sandbox::new();
    sandbox.write("a&b.ant", sandbox.read("walker.ant"));
    sandbox.ok(&format!("{} --picture charts.svg", PROFILE.replace("walker.ant", "a&b.ant")));
    let picture = sandbox.read("charts.svg");
    assert!(picture.contains("a&amp;b.ant") && picture.contains("wander"), "{picture}");
}
