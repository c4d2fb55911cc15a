//! The answers to the page's requests that depend on more than the debugger.

use std::io;
use std::path::Path;
use std::sync::Arc;

use ant_core::{Options, Source, load};
use ant_sim::World;
use ant_view::{MatchSetup, Playthrough, Settings, Side, answer};
use serde_json::{Value, json};

const WORLD: &str = "5\n1\n+ 5 # - 5";

fn side(source: Source, library: &str) -> Side {
    let library = Source::new("lib.ant", library).with_path("lib.ant", None);
    let loader = move |_: &Path| -> io::Result<Source> { Ok(library.clone()) };
    let options = Options { loader: Some(Arc::new(loader)), ..Options::default() };
    let loaded = load(source, &options).unwrap_or_else(|errors| panic!("{errors}"));
    Side::new("colony", "colony", Arc::new(loaded), ToString::to_string)
}

fn play(sides: [Side; 2], rounds: u32) -> Playthrough {
    let world = World::parse(&Source::new("row.world", WORLD)).unwrap();
    let settings = Settings { world: &world, world_name: "row", seed: 1, rounds };
    Playthrough::new(MatchSetup::new(sides, settings, 1))
}

fn alone(source: Source, library: &str) -> Playthrough {
    let side = side(source, library);
    play([side.clone(), side], 100)
}

fn ask(played: &Playthrough, name: &str, params: Value) -> Value {
    serde_json::from_str(&answer(played, name, params).unwrap()).unwrap()
}

/// Returns a source without its `@`, and the line of that mark. A `|` ends a line.
fn marked(name: &str, text: &str) -> (Source, Option<usize>) {
    let line = text.split('|').position(|line| line.contains('@')).map(|index| index + 1);
    let source = Source::new(name, &text.replace('|', "\n").replace('@', ""));
    let Some((rust, _)) = source.text().split_once("ant! {") else { return (source, line) };
    let body = rust.len() + "ant! {".len()..source.text().rfind("};").unwrap();
    (source.excerpt(body).in_rust(), line)
}

/// Returns the place in `after` of a line of the main file of `before`.
fn followed(before: &Playthrough, line: usize, after: &Playthrough) -> Value {
    let file = ask(before, "match", Value::Null)["colonies"][0]["files"][0].take();
    assert!(file["stops"].as_array().unwrap().contains(&json!(line)), "line {line} takes no breakpoint");
    ask(after, "follow", json!({ "colour": 0, "before": file, "lines": [line] }))["lines"][0].take()
}

/// Checks that a breakpoint at the `@` of one text goes to the `@` of the other, or is lost if that has none.
#[track_caller]
fn check(before: &str, after: &str) {
    let (before, line) = marked("colony", before);
    let (after, expected) = marked("colony", after);
    assert_eq!(followed(&alone(before, ""), line.unwrap(), &alone(after, ""))["line"], json!(expected));
}

#[test]
fn comments_and_layout_do_not_matter() {
    check("move;|@pickup;|drop", "move;|@pickup; // may be bait|drop");
    check("move;|@pickup;|drop", "move;|pickup else { drop };|/* pickup;|*/ @pickup; # bait #|drop");
    check("move;|@loop { pickup }", "move;|loop {|  @pickup;|}");
    check("if flip 2 {|@pickup|} else { pickup }", "@if flip 2 { pickup } else {|pickup|}");
    check("drop;|@turn Left; turn Right;|drop", "drop;|@turn Left;|turn Right;|drop");
}

#[test]
fn a_line_is_not_taken_for_its_twin() {
    check("mark 1;|move;|mark 2;|@move", "drop;|drop;|mark 1;|move;|mark 2;|@move");
    check("mark 1;|move;|mark 2;|@move;|drop", "mark 1;|move;|mark 2;|drop");
    check("drop;|@turn Left;|turn Right;|drop", "drop;|turn Right;|drop");
    check("drop;|@turn Right;|drop", "drop;|turn Left;|@turn Right; // why|drop");
}

#[test]
fn a_small_change_keeps_a_line_and_a_large_one_does_not() {
    check("drop;|@turn Left;|move", "drop;|mark 1;|@turn Right;|move");
    check("drop;|@pickup;|move", "drop;|@if pickup { mark 1 };|move");
    check("drop;|@pickup;|move", "drop;|wait 3;|move");
    check("drop;|@pickup;|move", "drop;|if false {|pickup|};|move");
}

#[test]
fn every_line_of_a_function_follows_it_when_it_moves() {
    let functions = ["a", "b", "c"].map(|name| format!("fun {name}() {{|move;|turn Left;|move;|drop|}}|"));
    let program = |order: [usize; 3]| order.map(|index| &*functions[index]).concat() + "a(); b(); c()";
    let before = alone(marked("colony", &program([0, 1, 2])).0, "");
    for order in [[1, 0, 2], [2, 1, 0], [1, 2, 0]] {
        let edited = program(order).replace("turn Left", "mark 1; turn Left").replace("drop", "drop; mark 2");
        let after = alone(marked("colony", &edited).0, "");
        for (place, function) in order.into_iter().enumerate() {
            for line in 2..=5 {
                assert_eq!(followed(&before, 6 * function + line, &after)["line"], 6 * place + line);
            }
        }
    }
}

#[test]
fn a_line_follows_its_function_to_another_file_and_its_file_to_another_name() {
    let program = "fun go() {|move;|pickup|}|go();|drop";
    let before = alone(marked("colony", program).0, "");
    let after = alone(
        marked("colony", "use \"lib.ant\";|go()").0,
        "fun stop() { drop }\n\nfun go() {\nmove;\npickup\n}",
    );
    assert_eq!(followed(&before, 3, &after), json!({ "colour": 0, "file": 1, "line": 5 }));
    assert_eq!(followed(&before, 6, &after), Value::Null);

    assert_eq!(followed(&before, 6, &alone(marked("renamed", &format!("|{program}")).0, ""))["line"], 7);
    assert_eq!(followed(&before, 6, &alone(marked("other", "move;|drop").0, "")), Value::Null);
}

#[test]
fn the_rust_around_a_macro_does_not_matter() {
    check(
        "const Q: char = '\"';|const A: Brain = ant! {|move;|@drop|};",
        "fn f() { drop }|const Q: char = '\"';|const A: Brain = ant! {|move;|@drop // done|};",
    );
}

#[test]
fn an_instruction_of_a_table_survives_new_numbers_and_labels() {
    check("Move 1 1|@Move 2 2|Turn Left 3|Move 0 0", "Drop 1|Move 2 2|@Move 3 3 ; why|Turn Left 4|Move 0 0");
    check(
        "s0:|Mark 1|Drop|Goto s1|s1:|Mark 2|@Drop|Goto s0",
        "s0:|Mark 0|Goto s1|s1:|Mark 1|Drop|Goto s2|s2:|Mark 2|@Drop|Goto s0",
    );
}

#[test]
fn a_request_to_follow_nonsense_finds_nothing() {
    let played = alone(Source::new("colony", "move"), "");
    let mut file = ask(&played, "match", Value::Null)["colonies"][0]["files"][0].take();
    let lines = |file: &Value, lines: Value| {
        ask(&played, "follow", json!({ "colour": 9, "before": file, "lines": lines }))["lines"].take()
    };
    assert_eq!(lines(&file, json!([0, 2, u32::MAX])), json!([null, null, null]));
    file["macro_bytes"] = json!([3, 99]);
    assert_eq!(lines(&file, json!([1])), json!([null]));
}

#[test]
fn a_hit_names_the_breakpoints_that_caused_it() {
    let played = alone(marked("colony", "fun go() {|drop|}|move;|go();|mark 1").0, "");
    let lines = [2, 5, 6].map(|line| json!({ "colour": 0, "file": 0, "line": line }));
    let stops = json!({ "lines": lines, "deaths": false });
    let first = ask(&played, "search", json!({ "round": 0, "to": 100, "backward": false, "stops": stops }));
    assert_eq!((&first["round"], &first["lines"]), (&json!(15), &json!(lines[..2])));
    let next = json!({ "round": 15, "hit": first, "to": 100, "backward": false, "stops": stops });
    assert_eq!(ask(&played, "search", next)["lines"], json!(lines[2..]));
}

#[test]
fn a_change_of_lead_has_the_same_round_at_every_zoom() {
    let fetcher = |rounds: u32, pieces: u32| {
        let about = "repeat 3 { turn Left }";
        let text = format!("wait {rounds}; repeat {pieces} {{ move; pickup; {about}; move; drop; {about} }}");
        side(Source::new("fetcher", &text), "")
    };
    let played = play([fetcher(1, 1), fetcher(100, 2)], 50_000);
    let expected = json!([{ "round": 173, "leader": 1 }]);
    assert_eq!(ask(&played, "match", Value::Null)["charts"]["leads"], expected);
    // The score is level from round 135.
    for (from, to) in [(0, 9000), (100, 200), (160, 180), (173, 193)] {
        assert_eq!(
            ask(&played, "charts", json!({ "from": from, "to": to }))["leads"],
            expected,
            "from {from}"
        );
    }
}

#[test]
fn the_profile_counts_the_library_on_the_line_that_called_it() {
    let played = alone(marked("colony", "use std::walk;|loop {|turn_at_random();|drop; drop|}").0, "");
    let shares = ask(&played, "profile", Value::Null)["shares"][0].take();
    let own: Vec<_> = shares.as_array().unwrap().iter().filter(|share| share[0] == 0).collect();
    assert_eq!(json!(own), json!([[0, 3, 0.5], [0, 4, 0.5]]));
}
