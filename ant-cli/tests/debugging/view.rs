use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::client::Viewer;
use crate::{DOOMED, Folder};

fn view(folder: &Folder, red: &str) -> Viewer {
    let [red, black, world] = [red, "still.ant", "trap.world"].map(|it| folder.path(it));
    Viewer::start(&[&red, &black, "--world", &world, "--rounds", "100"])
}

fn get(viewer: &Viewer, path: &str) -> Value {
    serde_json::from_str(&viewer.ask(&format!("/api/{path}"), "")).unwrap()
}

fn search(viewer: &Viewer, body: Value) -> Value {
    serde_json::from_str(&viewer.ask("/api/search", &body.to_string())).unwrap()
}

/// What the red ant is about to do.
fn mind(viewer: &Viewer, round: u32) -> Value {
    get(viewer, &format!("frame?round={round}&ant=2"))["mind"].take()
}

#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    let pause = || thread::sleep(Duration::from_millis(50));
    assert!((0..1200).inspect(|_| pause()).any(|_| holds()), "nothing happened for a minute");
}

#[test]
fn a_foreign_host_is_refused() {
    let viewer = view(&Folder::with(&[]), "still.ant");
    for path in ["/", "/api/match"] {
        for host in ["example.org", "localhost.example.org", "127.0.0.1.example.org:80", ""] {
            assert_eq!(viewer.request(host, path, "").0, 403, "{host}");
        }
        assert_eq!(viewer.request("localhost:8004", path, "").0, 200);
    }
}

#[test]
fn only_the_page_is_served() {
    let folder = Folder::with(&[]);
    let viewer = view(&folder, "still.ant");
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/viewer/page")).unwrap().map(Result::unwrap)
    {
        let path = format!("/{}", file.file_name().display()).replace("index.html", "");
        assert_eq!(viewer.ask(&path, ""), fs::read_to_string(file.path()).unwrap());
    }
    for path in ["/Cargo.toml", "/../package.json", "/%2e%2e/package.json", &folder.path("still.ant")] {
        assert_eq!(viewer.request("localhost", path, "").0, 404, "{path}");
    }
}

#[test]
fn requests_out_of_range_do_no_harm() {
    let viewer = view(&Folder::with(&[]), "still.ant");
    let frame = get(&viewer, "frame?round=4294967295&ant=999");
    assert_eq!((&frame["score"]["round"], &frame["mind"]), (&json!(100), &Value::Null));
    assert_eq!(viewer.request("localhost", "/api/frame?round=-1", "").0, 400);
    let lines = json!([{ "colour": 7, "file": 0, "line": 1 }, { "colour": 0, "file": u32::MAX, "line": 0 }]);
    assert_eq!(search(&viewer, json!({ "from": u32::MAX, "to": 0, "lines": lines })), Value::Null);
}

#[test]
fn a_table_shows_its_line_and_a_dead_ant_its_last_steps() {
    let viewer = view(&Folder::with(&[("walk.ant", "; east\n\n  Move 0 0")]), "walk.ant");
    let dead = mind(&viewer, 90);
    assert_eq!(dead["place"], json!({ "file": 0, "line": 3, "start": 2, "end": 10 }));
    assert_eq!(dead["history"][0]["round"], 16);
    assert_eq!(dead["path"], json!([{ "x": 0, "y": 1 }, { "x": 1, "y": 1 }, { "x": 2, "y": 1 }]));

    let death = json!({ "round": 16, "ant": 2, "died": true });
    assert_eq!(search(&viewer, json!({ "from": 0, "to": 100, "deaths": true })), death);
    assert_eq!(search(&viewer, json!({ "from": 100, "to": 0, "deaths": true })), death);
    assert_eq!(search(&viewer, json!({ "from": 16, "to": 100, "deaths": true })), Value::Null);
    assert_eq!(search(&viewer, json!({ "from": 0, "to": 100, "deaths": true, "ant": 0 })), Value::Null);
    assert_eq!(search(&viewer, json!({ "from": 0, "to": 100, "steps": true, "ant": 2 }))["round"], 15);
}

#[test]
fn a_breakpoint_on_a_call_stops_once_on_the_way_in() {
    let program = "fun about() { turn Left; turn Left; turn Left }\nloop {\n  drop;\n  about();\n}";
    let viewer = view(&Folder::with(&[("spin.ant", program)]), "spin.ant");
    let next = |line, from, to| {
        let lines = json!([{ "colour": 0, "file": 0, "line": line }]);
        search(&viewer, json!({ "from": from, "to": to, "lines": lines }))["round"].as_u64()
    };
    assert_eq!([next(4, 0, 100), next(4, 1, 100), next(4, 8, 0)], [Some(1), Some(5), Some(5)]);
    assert_eq!([next(1, 1, 100), next(1, 3, 100), next(1, 3, 4)], [Some(2), Some(5), None]);
    assert_eq!(get(&viewer, "match")["colonies"][0]["files"][0]["stops"], json!([1, 3, 4]));
}

#[test]
fn saving_any_file_of_a_rust_colony_reloads_it() {
    let main = "const A: Brain = ant! { use \"lib.ant\"; loop { act() } };\nfn main() {}";
    let folder = Folder::with(&[("main.rs", main), ("lib.ant", "fun act() { mark 1 }")]);
    let viewer = view(&folder, "main.rs");
    assert_eq!(get(&viewer, "match")["colonies"][0]["files"][0]["text"], main);
    let error = || get(&viewer, "status")["error"].take();

    folder.write("lib.ant", "fun act() { unmark 2 }");
    eventually(|| mind(&viewer, 5)["instruction"] == "unmark 2");

    folder.write("main.rs", &main.replace("lib.ant", "missing.ant"));
    eventually(|| error().as_str().is_some_and(|it| it.contains("main.rs:1:")));
    assert_eq!(mind(&viewer, 5)["instruction"], "unmark 2");

    folder.write("missing.ant", "fun act() { drop }");
    eventually(|| mind(&viewer, 5)["instruction"] == "drop");
    assert_eq!(error(), Value::Null);

    folder.write("trap.world", "1\n1\n+");
    eventually(|| get(&viewer, "match")["world"]["terrain"] == "+");
}

#[test]
fn a_new_server_has_a_new_version() {
    let folder = Folder::with(&[]);
    let version = || get(&view(&folder, "still.ant"), "status")["version"].take();
    assert_ne!(version(), version());
}

#[test]
fn a_port_in_use_is_explained() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    Folder::with(&[]).refuses(&format!("view still.ant --no-open --port {port}"), 1, "cannot serve on port");
}

#[test]
fn a_dead_ant_shows_the_last_instruction_that_it_ran() {
    let dead = mind(&view(&Folder::with(&[("doomed.ant", DOOMED)]), "doomed.ant"), 90);
    assert_eq!(dead["place"], json!({ "file": 0, "line": 1, "start": 29, "end": 33 }));
    assert_eq!(dead["calls"][0]["function"], "walk_into_trap");
}
