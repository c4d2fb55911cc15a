//! Only entrants that played the same matches are ranked together.

use serde_json::{Value, json};

use crate::sandbox::{GATHERER, Sandbox, ranking};

const SHORT: &str = "--world meadow.world --rounds 1500";
const PLAY: &str = "tournament walker.ant spinner.brain --against gatherer.ant builtin:idle --world meadow.world --rounds 1500";

/// Returns the value of `key` for each entrant in a list of the JSON standings.
fn column(list: &Value, key: &str) -> Value {
    Value::from_iter(list.as_array().unwrap().iter().map(|entrant| entrant[key].clone()))
}

#[test]
fn opponents_have_no_rank_in_any_form() {
    let sandbox = Sandbox::new();
    let standings = sandbox.json(&format!("{PLAY} --out r.jsonl --html site"));
    assert_eq!(ranking(&standings), ["walker.ant", "spinner.brain"]);
    assert_eq!(column(&standings["entrants"], "rank"), json!([1, 2]));
    assert_eq!(column(&standings["opponents"], "rank"), json!([null, null]));

    let csv = sandbox.ok(&format!("{PLAY} --csv"));
    let opponents = Vec::from_iter(csv.lines().filter(|row| row.contains("\"opponent\"")));
    assert!(opponents.len() == 2 && opponents.iter().all(|row| row.starts_with("\"\",")), "{csv}");

    assert!(sandbox.read("site/entry-spinner.html").contains("<dd>2<small>of 2</small>"));
    assert!(sandbox.read("site/entry-gatherer.html").contains("an opponent"));
    assert_eq!(sandbox.read("site/index.html").matches("<td class=\"h").count(), 4);

    for form in ["", "--csv", "--json"] {
        assert_eq!(sandbox.ok(&format!("standings r.jsonl {form}")), sandbox.ok(&format!("{PLAY} {form}")));
    }
}

#[test]
fn results_that_do_not_name_the_opponents_rank_each_side_apart() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{PLAY} --out r.jsonl"));
    for (version, later_keys) in [(2, &["opponents"][..]), (1, &["opponents", "labels"])] {
        let mut lines = String::new();
        for mut record in sandbox.records("r.jsonl") {
            record["antsc"] = version.into();
            record.as_object_mut().unwrap().retain(|key, _| !later_keys.contains(&key.as_str()));
            lines += &format!("{record}\n");
        }
        sandbox.write("old.jsonl", lines);
        let standings = sandbox.json("standings old.jsonl --html site");
        assert_eq!(column(&standings["entrants"], "group"), json!([1, 1, 2, 2]));
        assert_eq!(column(&standings["entrants"], "rank"), json!([1, 2, 1, 2]));
        let names = ranking(&standings);
        assert!(names.chunks(2).any(|group| group == ["walker.ant", "spinner.brain"]), "{names:?}");
        for shown in [sandbox.ok("standings old.jsonl"), sandbox.read("site/index.html")] {
            assert!(shown.contains("Group 2") && shown.contains("ranked on its own"), "{shown}");
        }
        assert_eq!(sandbox.json(&format!("{PLAY} --out old.jsonl")), sandbox.json(PLAY));
    }
}

#[test]
fn an_entrant_in_the_field_is_ranked_only_if_it_plays_what_the_others_play() {
    let sandbox = Sandbox::new();
    let ranked = |sides: &str| ranking(&sandbox.json(&format!("tournament {sides} {SHORT}"))).len();
    assert_eq!(ranked("walker.ant gatherer.ant --against walker.ant gatherer.ant builtin:idle"), 2);
    assert_eq!(ranked("walker.ant gatherer.ant --against walker.ant builtin:idle"), 2);
    assert_eq!(ranked("walker.ant gatherer.ant spinner.brain --against walker.ant"), 2);
}

#[test]
fn a_late_entrant_that_has_met_the_class_is_ranked_with_it() {
    let sandbox = Sandbox::new();
    sandbox.write("late.ant", GATHERER.replace("Flip 4", "Flip 7"));
    sandbox.ok(&format!("tournament walker.ant gatherer.ant {SHORT} --out class"));
    sandbox.ok(&format!("tournament late.ant --against walker.ant gatherer.ant {SHORT} --out late"));
    assert_eq!(
        sandbox.ok("standings class late"),
        sandbox.ok(&format!("tournament late.ant walker.ant gatherer.ant {SHORT}"))
    );
}

#[test]
fn variants_are_compared_in_the_same_matches_and_their_losses_are_listed() {
    let sandbox = Sandbox::new();
    let play = "tournament walker.ant spinner.brain --against gatherer.ant --world meadow.world --seeds 3 --rounds 1500";
    let standings = sandbox.json(play);
    let [walker, spinner] = [0, 1].map(|rank| &standings["entrants"][rank]);
    let lead = |entrant: &Value| {
        entrant["mean_food"].as_f64().unwrap() - entrant["mean_food_against"].as_f64().unwrap()
    };
    let difference = &standings["differences"][0];
    assert_eq!((&difference["entrant"], &difference["pairs"]), (&json!("walker.ant"), &json!(6)));
    assert!((difference["lead"]["mean"].as_f64().unwrap() - (lead(walker) - lead(spinner))).abs() < 1e-9);
    assert_eq!(json!(spinner["lost"].as_array().unwrap().len()), spinner["losses"]);

    let text = sandbox.ok(play);
    assert!(text.contains("walker.ant minus spinner.brain"), "{text}");
    assert!(text.contains("antsc view spinner.brain gatherer.ant --world meadow.world --seed"), "{text}");
    assert_eq!(
        sandbox.json(&format!("tournament walker.ant spinner.brain {SHORT}"))["differences"],
        Value::Null
    );
}
