use serde_json::Value;

use crate::sandbox::{GATHERER, Ran, Sandbox, WALKER};

/// Runs the command that a report gives, and checks that its last instruction is the difference.
#[track_caller]
fn check_command(sandbox: &Sandbox, arguments: &str) -> Value {
    let ran = sandbox.antsc(&format!("equiv {arguments} --json"));
    assert_eq!(ran.status, Some(1), "{ran:?}");
    let found = ran.json()["real_match"].clone();
    let command = found["command"].as_str().unwrap();
    assert!(sandbox.antsc(&format!("equiv {arguments}")).stdout.ends_with(&format!("  {command}\n")));

    let life = Ran::of(&mut sandbox.paste(&format!("{command} --json"))).success().json();
    let last = life["entries"].as_array().unwrap().iter().rfind(|entry| entry["kind"] == "action").unwrap();
    assert_eq!((&life["ant"], &last["round"]), (&found["ant"], &found["round"]));
    assert_eq!(
        (&last["source"]["line"], &last["instruction"]),
        (&found["a"]["line"], &found["a"]["instruction"])
    );
    found
}

#[test]
fn only_a_difference_gives_status_1() {
    let sandbox = Sandbox::new();
    sandbox.ok("build walker.ant -o walker.brain");
    sandbox.write("turner.ant", "loop { turn Left }");
    assert_eq!(sandbox.json("equiv walker.ant walker.brain")["verdict"], "same");

    let timing = sandbox.json("equiv spinner.brain turner.ant --world meadow.world --rounds 100");
    assert_eq!(timing["verdict"], "timing");
    assert_eq!(
        timing["idle_rounds"],
        serde_json::json!([{"idle": 100, "total": 200}, {"idle": 0, "total": 200}])
    );

    let different = sandbox.antsc("equiv walker.ant walker.ant@straight=7 --json");
    let end = different.json()["path"].as_array().unwrap().last().unwrap().clone();
    assert_eq!((different.status, &different.json()["verdict"]), (Some(1), &"different".into()));
    assert_eq!(
        (&end["a"]["line"], &end["b"]["line"], &end["b"]["label"]),
        (&3.into(), &3.into(), &"wander".into())
    );

    assert_eq!(sandbox.refuses("equiv walker.ant absent.brain", "absent.brain").stdout, "");
}

#[test]
fn the_printed_command_shows_the_ant_at_the_difference() {
    let sandbox = Sandbox::new();
    sandbox.write("it's.ant", WALKER.replace("    drop", "    drop; turn Left"));
    sandbox.write("marker.ant", GATHERER.replace("Drop 0", "Mark 0 0"));
    assert!(check_command(&sandbox, "it's.ant walker.ant -D straight=9")["round"].as_u64().unwrap() > 100);
    check_command(&sandbox, "marker.ant gatherer.ant --against spinner.brain --world meadow.world --seed 3");

    // Only one match in about 20 has an ant that is this lucky in the first round.
    sandbox.write("left.ant", "if flip 4096 { turn Left }");
    sandbox.write("right.ant", "if flip 4096 { turn Right }");
    let later = check_command(&sandbox, "left.ant right.ant --rounds 2 --matches 100");
    assert!(later["generated_world"].is_u64(), "{later}");
    let varied = check_command(&sandbox, "left.ant right.ant --rounds 2 --matches 500 --kind varied");
    assert_eq!(varied["kind"], "varied");
}

#[test]
fn a_table_is_shown_with_its_labels_and_source_lines() {
    let sandbox = Sandbox::new();
    sandbox.write("plan.fml", "forever\n  veer\n");
    sandbox.write("plan.brain", "veer:\n  Turn Right ; @ plan.fml:2\n  Goto veer\n");
    let text = sandbox.antsc("equiv plan.brain spinner.brain").stdout;
    assert!(
        text.contains("plan.brain:2 veer [plan.fml:2]  turn Right  spinner.brain:2 spin  turn Left"),
        "{text}"
    );
}

#[test]
fn a_name_cannot_write_to_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("odd.brain", "spin\x1b[2J:\n  Turn Right\n  Goto spin\x1b[2J\n");
    let ran = sandbox.antsc("equiv odd.brain spinner.brain");
    assert!(ran.stdout.starts_with("different") && !ran.stdout.contains('\x1b'), "{ran:?}");
}

#[test]
fn the_manual_shows_what_the_command_prints() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/equiv.md")).unwrap();
    let sandbox = Sandbox::new();
    let blocks = |start| page.split(start).skip(1).map(|rest| rest.split("```").next().unwrap());
    for file in blocks("```text\n; ") {
        sandbox.write(file.lines().next().unwrap(), format!("; {file}"));
    }
    sandbox.write("search.ant", blocks("```ant\n").next().unwrap());
    assert_eq!(blocks("```console\n$ antsc ").count(), 2);
    for (arguments, shown) in blocks("```console\n$ antsc ").map(|block| block.split_once('\n').unwrap()) {
        assert_eq!(sandbox.antsc(arguments).stdout, shown);
    }
}
