//! `antsc states`.

use serde_json::json;

use crate::sandbox::Sandbox;

const PAINTER: &str = "param colours = 3 in 1..=6;
fun step() { move else { turn Left } }
let colour = 0;
loop {
    step();
    mark colour;
    step();
    colour = (colour + 1) mod colours
}
";

fn with_painter() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("painter.ant", PAINTER);
    sandbox
}

#[test]
fn json_has_each_variable_function_and_call() {
    let report = with_painter().json("states painter.ant");
    let colour = &report["variables"][0];
    assert_eq!(
        (&report["states"], &colour["name"], &colour["states"]),
        (&json!(15), &json!("colour"), &json!(10))
    );
    assert_eq!(colour["reads"][0]["place"], json!({ "file": "painter.ant", "line": 6, "column": 10 }));
    assert_eq!(
        (&report["functions"][0]["name"], &report["functions"][0]["states"]),
        (&json!("step"), &json!(12))
    );
    assert_eq!(report["calls"].as_array().unwrap().len(), 2);
}

#[test]
fn the_error_the_profile_and_the_report_use_one_count() {
    let sandbox = with_painter();
    let profile = sandbox.json("profile painter.ant --rounds 10");
    let functions = profile["red"]["functions"].as_array().unwrap();
    assert_eq!(functions.iter().find(|function| function["name"] == "step").unwrap()["states"], 12);
    sandbox.refuses("check painter.ant --max-states 12", "has 15 states");
    let heading = sandbox.ok("states painter.ant --max-states 12");
    assert!(heading.starts_with("painter.ant: 15 states, 3 over the limit of 12\n"), "{heading}");
}

#[test]
fn a_second_file_shows_where_the_difference_comes_from() {
    let changes = &with_painter().json("states painter.ant@colours=6 painter.ant")["changes"];
    assert_eq!((&changes["variables"][0]["old"], &changes["variables"][0]["new"]), (&json!(10), &json!(25)));
    assert_eq!(changes["reads"], json!([]));
}

#[test]
fn a_table_and_a_faulty_program_are_refused() {
    let sandbox = with_painter();
    sandbox.write("faulty.ant", "turn 1");
    sandbox.refuses("states spinner.brain", "table");
    sandbox.refuses("states painter.ant faulty.ant", "faulty.ant:1");
}
