//! `--kind` in each command, the results by kind, and what `antsc check` says of a world.

use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox};

const TOURNAMENT: &str = "tournament walker.ant gatherer.ant --rounds 1500 --seed 3";

fn worlds_in(sandbox: &Sandbox, results: &str) -> Vec<String> {
    let mut names: Vec<_> =
        sandbox.records(results).iter().map(|it| it["world"].as_str().unwrap().to_owned()).collect();
    names.sort();
    names.dedup();
    names
}

#[test]
fn every_way_to_name_a_world_gives_the_same_one() {
    let sandbox = Sandbox::new();
    let start = |flags: &str| sandbox.ok(&format!("run spinner.brain --rounds 0 --dump {flags}"));
    sandbox.ok("world --kind varied --seed 7 -o seven.world");
    let seventh = start("--world seven.world");
    for flags in ["--world varied:7", "--world generated:7 --kind varied", "--world varied:7 --kind varied"] {
        assert!(start(flags) == seventh, "{flags}");
    }
    assert!(start("--world contest:7") == start("--world generated:7"));
    assert!(start("--kind sussex") == start("--world sussex:2004"));
    assert!(start("--kind contest") == start(""));
}

#[test]
fn a_kind_is_never_ignored() {
    let sandbox = Sandbox::new();
    sandbox.refuses("run walker.ant --kind varied --world meadow.world", "--kind has no effect");
    sandbox.refuses("run walker.ant --kind varied --world sussex:1", "--kind has no effect");
    sandbox.refuses("trace walker.ant --ant 0 --kind varied,sussex", "takes one kind");
    sandbox.refuses(&format!("{TOURNAMENT} --kind contest,varied --worlds 1"), "no world of the kind varied");
    assert_eq!(sandbox.antsc("world meadow.world --kind varied").status, Some(2));
    let unknown = sandbox.antsc("run walker.ant --kind maze");
    assert!(unknown.status == Some(2) && unknown.stderr.contains("contest, sussex, varied"), "{unknown:?}");

    let both =
        sandbox.json("tournament walker.ant gatherer.ant --rounds 1 --world meadow.world --kind varied");
    let by_kind = &both["entrants"][0]["by_kind"];
    assert_eq!((&by_kind["files"]["matches"], &by_kind["varied"]["matches"]), (&json!(2), &json!(20)));
}

#[test]
fn the_figures_of_a_kind_are_those_of_a_tournament_on_it_alone() {
    let sandbox = Sandbox::new();
    let walker = |standings: Value| {
        standings["entrants"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["name"] == "walker.ant")
            .unwrap()
            .clone()
    };
    let mixed = walker(sandbox.json(&format!("{TOURNAMENT} --kind varied,contest --kind sussex --worlds 6")));
    for kind in ["contest", "sussex", "varied"] {
        let alone = walker(sandbox.json(&format!("{TOURNAMENT} --kind {kind} --worlds 2")));
        assert_eq!(mixed["by_kind"][kind], alone["against"]["gatherer.ant"], "{kind}");
        assert_eq!(alone.get("by_kind"), None);
    }
    let profile = sandbox.json(
        "profile walker.ant --against gatherer.ant --rounds 1500 --seed 3 --kind contest,sussex,varied --worlds 6",
    );
    assert_eq!(profile["total"]["by_kind"], mixed["by_kind"]);
    assert_eq!(profile["against"]["gatherer.ant"], mixed["against"]["gatherer.ant"]);
}

#[test]
fn the_text_and_the_site_show_each_kind() {
    let sandbox = Sandbox::new();
    insta::assert_snapshot!(sandbox.ok(&format!("{TOURNAMENT} --kind sussex,varied --worlds 4 --html site")));
    let pages = sandbox.texts("site");
    assert_eq!(pages.values().filter(|page| page.contains(r#"scope="row">sussex<"#)).count(), 2);
    let profile =
        sandbox.ok("profile walker.ant --against gatherer.ant --rounds 9 --kind sussex,varied --worlds 2");
    assert!(profile.contains("\n  sussex ") && profile.contains("\n  varied "), "{profile}");
}

#[test]
fn shards_merge_and_a_run_resumes_with_another_kind() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{TOURNAMENT} --worlds 2 --out all.jsonl"));
    let resumed =
        sandbox.antsc(&format!("{TOURNAMENT} --kind contest,varied --worlds 4 --out all.jsonl")).success();
    assert!(resumed.stderr.contains("4 matches are played already, with 4 to go"), "{resumed:?}");
    let worlds = ["generated:3000000", "generated:3000001", "varied:3000000", "varied:3000001"];
    assert_eq!(worlds_in(&sandbox, "all.jsonl"), worlds);

    sandbox.ok(&format!("{TOURNAMENT} --kind contest,varied --worlds 4 --shard 1/2 --out 1.jsonl"));
    sandbox.ok(&format!("{TOURNAMENT} --kind varied,contest,varied --worlds 4 --shard 2/2 --out 2.jsonl"));
    assert_eq!(sandbox.ok("standings 1.jsonl 2.jsonl"), resumed.stdout);
}

#[test]
fn the_command_beside_a_loss_plays_that_world() {
    let sandbox = Sandbox::new();
    let profile =
        sandbox.json("profile spinner.brain --against walker.ant --kind varied --worlds 2 --rounds 3000");
    let loss = &profile["lost"][0];
    let command = loss["watch"].as_str().unwrap().replace("antsc view", "antsc run") + " --json";
    let played = Ran::of(&mut sandbox.paste(&command)).success().json();
    assert_eq!(played[played["winner"].as_str().unwrap()]["food"], loss["food_against"], "{command}");
}

#[test]
fn check_describes_a_world_and_warns_of_its_flaws() {
    let sandbox = Sandbox::new();
    sandbox.write("split.world", "10\n3\n##########\n#++1#2-#3#\n##########\n");
    insta::assert_snapshot!(sandbox.antsc("check meadow.world split.world sussex:1").success().stderr);

    let lines = |flag: &str| -> Vec<Value> {
        let text = sandbox.ok(&format!("check split.world {flag}"));
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let mut described = lines("--json");
    let world = described.pop().unwrap()["world"].take();
    assert_eq!(world["warnings"][0], json!({ "kind": "unequal_hills", "red": 2, "black": 1 }));
    assert_eq!((&world["food"], described.len()), (&json!(6), 6));
    assert_eq!(described, lines("--message-format json"));
}

#[test]
fn compare_and_tune_play_each_opponent_on_each_kind() {
    let sandbox = Sandbox::new();
    let field = "--against gatherer.ant spinner.brain --kind varied,contest --rounds 300";
    let compared = sandbox.json(&format!("compare walker.ant walker.ant@straight=9 {field} --budget 40"));
    assert_eq!(compared["matches"], 32);
    for figures in
        [&compared["by_kind"]["contest"], &compared["by_kind"]["varied"], &compared["opponents"][1]]
    {
        assert_eq!(figures["matches"], 16);
    }
    let tune = format!("tune walker.ant {field} --budget 40 --holdout 4");
    let tuned = sandbox.json(&tune);
    let [contest, varied] =
        ["contest", "varied"].map(|kind| tuned["by_kind"][kind]["before"].as_f64().unwrap());
    assert_eq!(tuned["share"]["before"], (contest + varied) / 2.0);
    assert!(sandbox.ok(&tune).contains("\n  varied  "));
}
