//! Tests the server of `antsc view` over HTTP.

use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};

use crate::client::Viewer;
use crate::{DOOMED, Folder};

/// Returns the command that shows `red` against ants that stand still, in the trap world.
fn command(folder: &Folder, red: &str, flags: &str) -> Command {
    let args = format!("{red} still.ant --world trap.world {flags}");
    let args: Vec<_> = args.split_whitespace().collect();
    let mut command = Viewer::command(env!("CARGO_BIN_EXE_antsc"), &folder.0.path().join("home"), &args);
    command.current_dir(&folder.0);
    command
}

fn view(folder: &Folder, red: &str) -> Viewer {
    Viewer::start(&mut command(folder, red, "--rounds 100 --no-open"))
}

fn get(viewer: &Viewer, path: &str) -> Value {
    serde_json::from_str(&viewer.ask(&format!("api/{path}"), "")).unwrap()
}

fn post(viewer: &Viewer, path: &str, body: Value) -> Value {
    serde_json::from_str(&viewer.ask(&format!("api/{path}"), &body.to_string())).unwrap()
}

fn status(viewer: &Viewer) -> Value {
    post(viewer, "status", Value::Null)
}

/// Returns the debugger's details of the only red ant.
fn red_ant(viewer: &Viewer, round: u32) -> Value {
    get(viewer, &format!("frame?round={round}&ant=2"))["mind"].take()
}

/// Polls a condition until it holds.
#[track_caller]
fn eventually(holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "nothing happened for a minute");
        thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_foreign_host_is_refused() {
    let folder = Folder::with(&[]);
    let viewer = view(&folder, "still.ant");
    for path in ["", "api/match"].map(|path| viewer.root.clone() + path) {
        for host in ["example.org", "localhost.example.org", "127.0.0.1.example.org:80", ""] {
            assert_eq!(viewer.request(host, &path, "").0, 403, "{host}");
        }
        for host in ["localhost:8004", "LOCALHOST", "LocalHost:1"] {
            assert_eq!(viewer.request(host, &path, "").0, 200, "{host}");
        }
    }
}

#[test]
fn nothing_is_served_without_the_secret() {
    let folder = Folder::with(&[]);
    let viewer = view(&folder, "still.ant");
    let secret = viewer.root.trim_matches('/');
    assert_eq!(secret.len(), 32);
    for root in ["/", "//", &format!("/{}/", &secret[1..]), &format!("/{secret}0/"), &format!("/x/{secret}/")]
    {
        for (path, body) in
            [("", ""), ("main.js", ""), ("api/match", ""), ("api/frame?round=0", ""), ("api/status", "null")]
        {
            let (status, answer) = viewer.request("localhost", &format!("{root}{path}"), body);
            assert!(status == 403 && answer.starts_with("Open the whole address"), "{root}{path}: {answer}");
        }
    }
    assert_eq!(viewer.request("localhost", &format!("/{secret}"), "").0, 307);
}

#[cfg(windows)]
#[test]
#[cfg_attr(wine, ignore = "Wine turns an access control list into a Unix mode, which is never private")]
fn the_secret_survives_a_restart_and_its_key_is_private() {
    let folder = Folder::with(&[]);
    let first = view(&folder, "still.ant");
    let root = first.root.clone();
    let flags = first.address.replace("127.0.0.1:", "--rounds 1 --no-open --port ");
    drop(first);
    assert_eq!(Viewer::start(&mut command(&folder, "still.ant", &flags)).root, root);
    let key = dirs::data_local_dir().unwrap().join("antsc/viewer-key");
    assert!(ant_ide::disk::private::is_private(&key));
}

#[cfg(target_os = "linux")] // These tests use Unix permissions, symbolic links and `xdg-open`.
mod on_linux {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::path::Path;

    use super::*;

    fn mode(path: impl AsRef<Path>) -> u32 {
        fs::metadata(path).unwrap().permissions().mode() & 0o777
    }

    #[test]
    fn the_secret_survives_a_restart_while_its_key_stays_private() {
        let folder = Folder::with(&[]);
        let first = view(&folder, "still.ant");
        assert_ne!(first.root, view(&folder, "still.ant").root, "another port has another secret");
        let root = first.root.clone();
        let flags = first.address.replace("127.0.0.1:", "--rounds 1 --no-open --port ");
        drop(first);
        let restart = |folder| Viewer::start(&mut command(folder, "still.ant", &flags)).root.clone();
        assert_eq!(restart(&folder), root);
        let elsewhere = Folder::with(&[]);
        assert_ne!(restart(&elsewhere), root, "another user has another secret");

        let key = folder.path("home/.local/state/antsc/viewer-key");
        assert_eq!(mode(&key), 0o600);
        fs::set_permissions(&key, PermissionsExt::from_mode(0o644)).unwrap();
        assert_ne!(restart(&folder), root);
        assert_eq!(mode(&key), 0o600);
    }

    #[test]
    fn it_serves_where_no_key_can_be_kept() {
        let folder = Folder::with(&[("home", "not a folder")]);
        let viewer = view(&folder, "still.ant");
        assert_eq!((viewer.root.len(), &status(&viewer)["rounds"]), (34, &json!(100)));
    }

    #[test]
    fn the_browser_is_given_a_private_file_and_not_the_secret() {
        let folder = Folder::with(&[("xdg-open", "#!/bin/sh\necho \"$@\" > opened")]);
        fs::set_permissions(folder.path("xdg-open"), PermissionsExt::from_mode(0o700)).unwrap();
        let viewer = Viewer::start(command(&folder, "still.ant", "--rounds 1").env("PATH", folder.0.path()));
        eventually(|| fs::read_to_string(folder.path("opened")).is_ok_and(|text| text.ends_with('\n')));
        let opened = folder.read("opened");
        assert!(!opened.contains(viewer.root.trim_matches('/')), "{opened}");
        assert_eq!(mode(opened.trim_end()), 0o600);
        let page = fs::read_to_string(opened.trim_end()).unwrap();
        assert!(page.contains(&format!("url=http://{}{}", viewer.address, viewer.root)), "{page}");
    }

    #[test]
    fn a_link_is_followed() {
        let folder = Folder::with(&[]);
        fs::create_dir(folder.path("real")).unwrap();
        folder.write("real/colony.ant", "loop { mark 1 }");
        symlink("real/colony.ant", folder.path("link.ant")).unwrap();
        let viewer = view(&folder, "link.ant");
        folder.write("real/colony.ant", "loop { mark 2 }");
        eventually(|| red_ant(&viewer, 5)["instruction"] == "mark 2");
    }
}

#[test]
fn only_the_page_is_served() {
    let folder = Folder::with(&[]);
    let viewer = view(&folder, "still.ant");
    for asset in ant_view::page::assets() {
        assert_eq!(viewer.ask(asset.path.trim_end_matches("index.html"), ""), asset.text);
    }
    for path in
        ["Cargo.toml", "../package.json", "%2e%2e/package.json", "still.ant", &folder.path("still.ant")]
    {
        assert_eq!(viewer.request("localhost", &(viewer.root.clone() + path), "").0, 404, "{path}");
    }
}

#[test]
fn requests_out_of_range_do_no_harm() {
    let folder = Folder::with(&[]);
    let viewer = view(&folder, "still.ant");
    let frame = get(&viewer, "frame?round=4294967295&ant=999");
    assert_eq!((&frame["score"]["round"], &frame["mind"]), (&json!(100), &Value::Null));
    assert_eq!(viewer.request("localhost", &format!("{}api/frame?round=-1", viewer.root), "").0, 400);
    let lines = json!([{ "colour": 7, "file": 0, "line": 1 }, { "colour": 0, "file": u32::MAX, "line": 0 }]);
    for backward in [false, true] {
        let stops = json!({ "lines": lines, "deaths": true });
        let search = json!({ "round": u32::MAX, "to": 0, "backward": backward, "stops": stops });
        assert_eq!(post(&viewer, "search", search), Value::Null);
        assert_eq!(
            post(&viewer, "step", json!({ "ant": 999, "round": u32::MAX, "backward": backward })),
            Value::Null
        );
    }
    for (from, to) in [(50, 10), (200, 300), (0, u32::MAX)] {
        let window = json!({ "from": from, "to": to });
        assert_eq!(post(&viewer, "charts", window.clone())["rounds"][100], 100);
        assert_eq!(
            post(&viewer, "heat", json!({ "colour": 9, "layer": "walks", "window": window }))["most"],
            0
        );
    }
}

#[test]
fn a_table_shows_its_line_and_a_dead_ant_its_last_steps() {
    let folder = Folder::with(&[("walk.ant", "; east\n\n  Move 0 0")]);
    let dead = red_ant(&view(&folder, "walk.ant"), 90);
    assert_eq!(dead["stack"][0]["place"], json!({ "file": 0, "line": 3, "start": 2, "end": 10 }));
    assert_eq!(dead["history"][0]["round"], 16);
    assert_eq!(dead["path"], json!([{ "x": 0, "y": 1 }, { "x": 1, "y": 1 }, { "x": 2, "y": 1 }]));
}

#[test]
fn a_dead_ant_shows_the_last_instruction_that_it_ran() {
    let folder = Folder::with(&[("doomed.ant", DOOMED)]);
    let innermost = &red_ant(&view(&folder, "doomed.ant"), 90)["stack"][0];
    assert_eq!(innermost["place"], json!({ "file": 0, "line": 1, "start": 29, "end": 33 }));
    assert_eq!(innermost["function"], "walk_into_trap");
}

#[test]
fn zoomed_charts_agree_with_the_whole_ones_and_with_frames() {
    let forager = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/forager.ant");
    let folder = Folder::with(&[]);
    let args = [forager, "--rounds", "6000", "--no-open"];
    let viewer = Viewer::start(&mut Viewer::command(env!("CARGO_BIN_EXE_antsc"), folder.0.path(), &args));
    let whole = &get(&viewer, "match")["charts"];
    let zoomed = post(&viewer, "charts", json!({ "from": 5003, "to": 6000 }));
    let last = |values: &Value| values.as_array().unwrap().last().unwrap().as_u64().unwrap();
    let ends = |series: &Value| {
        series.as_array().unwrap().iter().map(|one| last(&one["values"])).collect::<Vec<_>>()
    };
    assert_eq!((&zoomed["rounds"][1], last(&zoomed["rounds"])), (&json!(5004), 6000));
    let score = &get(&viewer, "frame?round=5004")["score"];
    for colour in 0..2 {
        assert!(ends(&whole["ledger"][colour])[0] > 0);
        assert_eq!(ends(&zoomed["ledger"][colour]), ends(&whole["ledger"][colour]));
        assert_eq!(ends(&zoomed["roles"][colour]), ends(&whole["roles"][colour]));
        assert_eq!(zoomed["food"][colour][1], score["food"][colour]);
        assert_eq!(zoomed["alive"][colour][1], score["alive"][colour]);
    }
}

#[test]
fn saving_any_file_of_a_rust_colony_reloads_it() {
    let main = "const A: Brain = ant! { use \"lib.ant\"; loop { act() } };\nfn main() {}";
    let folder = Folder::with(&[("main.rs", main), ("lib.ant", "fun act() { mark 1 }")]);
    let viewer = view(&folder, "main.rs");
    assert_eq!(get(&viewer, "match")["colonies"][0]["files"][0]["text"], main);
    let error = || status(&viewer)["error"].take();

    folder.write("lib.ant", "fun act() { unmark 2 }");
    eventually(|| red_ant(&viewer, 5)["instruction"] == "unmark 2");

    folder.write("main.rs", &main.replace("lib.ant", "missing.ant"));
    eventually(|| error().as_str().is_some_and(|text| text.contains("main.rs:1:")));
    assert_eq!(red_ant(&viewer, 5)["instruction"], "unmark 2");

    folder.write("missing.ant", "fun act() { drop }");
    eventually(|| red_ant(&viewer, 5)["instruction"] == "drop");
    assert_eq!(error(), Value::Null);

    folder.write("trap.world", "1\n1\n+");
    eventually(|| get(&viewer, "match")["world"]["terrain"] == "+");
}

#[test]
fn every_way_of_saving_reloads() {
    let folder = Folder::with(&[("main.ant", "use \"lib/act.ant\"; loop { act() }")]);
    let create = |marker: u8| {
        fs::create_dir(folder.path("lib")).unwrap();
        folder.write("lib/act.ant", &format!("fun act() {{ mark {marker} }}"));
    };
    create(0);
    let viewer = view(&folder, "main.ant");
    let marks = |marker: u8| eventually(|| red_ant(&viewer, 5)["instruction"] == format!("mark {marker}"));

    for marker in 1..=2 {
        folder.write("lib/new", &format!("fun act() {{ mark {marker} }}"));
        fs::rename(folder.path("lib/new"), folder.path("lib/act.ant")).unwrap();
        marks(marker);
    }
    fs::remove_dir_all(folder.path("lib")).unwrap();
    eventually(|| status(&viewer)["error"].is_string());
    create(3);
    marks(3);
    folder.write("lib/act.ant", "fun act() { mark 4 }");
    marks(4);
}

#[test]
fn a_long_match_is_shown_as_it_is_played_and_a_save_cuts_it_short() {
    let folder = Folder::with(&[("colony.ant", "loop { mark 1 }")]);
    let viewer = Viewer::start(&mut command(&folder, "colony.ant", "--rounds 4000000000 --no-open"));
    assert_eq!(get(&viewer, "match")["planned"], 4_000_000_000_u32);
    assert_eq!(red_ant(&viewer, 5)["instruction"], "mark 1");
    eventually(|| status(&viewer)["rounds"].as_u64() > Some(100_000));
    folder.write("colony.ant", "loop { mark 2 }");
    eventually(|| red_ant(&viewer, 5)["instruction"] == "mark 2");
}

#[test]
fn a_new_server_has_a_new_version() {
    let folder = Folder::with(&[]);
    let version = || status(&view(&folder, "still.ant"))["version"].take();
    assert_ne!(version(), version());
}

#[test]
fn a_port_in_use_is_explained() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    Folder::with(&[]).refuses(&format!("view still.ant --no-open --port {port}"), 1, "cannot serve on port");
}

#[test]
fn a_test_opens_with_its_own_world_and_routine() {
    let colony = "fun deliver() { while not sense Here Home { move }; if carrying { drop } }
        test \"a loaded ant delivers\" { world \"+ .[2] R3 12\"; red { deliver() } run 40; expect score(Red) == 2 }
        test \"a test with no game\" { expect true }";
    let folder = Folder::with(&[("colony.ant", colony)]);
    let args = [&folder.path("colony.ant"), "--test", "loaded", "--no-open"];
    let viewer = Viewer::start(&mut Viewer::command(env!("CARGO_BIN_EXE_antsc"), folder.0.path(), &args));
    let overview = viewer.ask("api/match", "");
    assert!(overview.contains("a loaded ant delivers") && overview.contains("\"rounds\":40"), "{overview}");
    let ant = viewer.ask("api/frame?round=1&ant=0", "");
    assert!(ant.contains("deliver"), "{ant}");

    folder.refuses("view colony.ant --test a --no-open", 1, "several tests have `a`");
    folder.refuses("view colony.ant --test game --no-open", 1, "plays no game");
    folder.refuses("view colony.ant --test loaded --on still.ant --no-open", 1, "skipped");
    folder.refuses("view colony.ant --test loaded --seed 3", 2, "--seed");
}
