//! `--html` and `--messages` replace or remove only what is still exactly as they wrote it.

use std::fs;

use crate::sandbox::{GATHERER, SPINNER, Sandbox};

const SITE: &str = "tournament class --world meadow.world --rounds 9 --html site --no-recordings";
const CHECK: &str = "check class --messages feedback";

fn class(teams: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for team in teams {
        sandbox.write(format!("class/{team}/colony.ant"), GATHERER);
    }
    sandbox
}

fn append(sandbox: &Sandbox, file: &str, text: &str) {
    sandbox.write(file, sandbox.read(file) + text);
}

#[test]
fn copied_and_edited_pages_outlive_their_entrants() {
    let sandbox = class(&["a", "b", "c", "d"]);
    sandbox.ok(SITE);
    sandbox.write("site/week-1.html", sandbox.read("site/index.html"));
    sandbox.write("site/entry-a-old.html", sandbox.read("site/entry-a.html"));
    append(&sandbox, "site/entry-c.html", "<p>Withdrawn</p>");
    for team in ["class/c", "class/d"] {
        fs::remove_dir_all(sandbox.path(team)).unwrap();
    }
    assert!(sandbox.antsc(SITE).success().stderr.contains("entry-c.html is not part of the new site"));
    let kept = ["entry-a-old", "entry-a", "entry-b", "entry-c", "index", "week-1"]
        .map(|name| format!("{name}.html"));
    assert_eq!(Vec::from_iter(sandbox.texts("site").into_keys()), kept);
}

#[test]
fn a_page_in_the_way_stops_the_run_before_any_match() {
    let sandbox = class(&["a", "b"]);
    sandbox.ok(SITE);
    let edited = sandbox.read("site/entry-b.html").replace("Rank", "Place");
    let of_the_last_release =
        "<!DOCTYPE html>\n<!-- Written by antsc, which may replace or remove it. -->\n<html></html>\n";
    for page in [&edited, of_the_last_release] {
        sandbox.write("site/entry-b.html", page);
        let before = sandbox.texts("site");
        sandbox.refuses(&format!("{SITE} --out r.jsonl"), "entry-b.html, or it was edited since");
        assert!(sandbox.texts("site") == before && !sandbox.path("r.jsonl").exists());
    }
}

#[test]
fn a_mark_in_a_file_of_messages_is_kept_and_new_messages_go_beside_it() {
    let sandbox = class(&["a"]);
    sandbox.ok(CHECK);
    append(&sandbox, "feedback/entry-a.txt", "14 out of 20\n");
    let marked = sandbox.texts("feedback");
    sandbox.ok(CHECK);
    assert_eq!(sandbox.texts("feedback"), marked);

    sandbox.write("class/a/colony.ant", "oops()");
    sandbox.refuses(CHECK, "entry-a (2).txt");
    sandbox.write("class/a/colony.ant", "again()");
    sandbox.antsc(CHECK);
    let files = sandbox.texts("feedback");
    assert_eq!((files.len(), &files["entry-a.txt"]), (2, &marked["entry-a.txt"]));
    assert!(files["entry-a (2).txt"].contains("again()"));
}

#[test]
fn checking_one_hand_in_leaves_the_others_messages() {
    let sandbox = class(&["a", "b", "c"]);
    sandbox.ok(CHECK);
    sandbox.write("class/c/main.ant", "oops()");
    sandbox.antsc("check ./class/c/main.ant --messages feedback");
    let files = sandbox.texts("feedback");
    assert!(files.len() == 3 && files["entry-c.txt"].contains("oops()"), "{files:#?}");
}

#[test]
fn a_file_of_messages_is_named_after_its_team_and_never_passes_to_another() {
    let sandbox = class(&["Муравьи", "蚂蚁"]);
    sandbox.write("evening/蚂蚁/main.brain", SPINNER);
    sandbox.ok(CHECK);
    sandbox.ok("check evening --messages feedback");
    sandbox.ok("check class/Муравьи/colony.ant --messages feedback");
    let files = sandbox.texts("feedback");
    for (name, owner) in [
        ("Муравьи", "class/Муравьи"),
        ("Муравьи-colony.ant", "class/Муравьи"),
        ("蚂蚁", "class/蚂蚁"),
        ("蚂蚁 (2)", "evening/蚂蚁"),
    ] {
        assert!(files[&format!("entry-{name}.txt")].replace('\\', "/").contains(owner), "{files:#?}");
    }
}

#[test]
fn a_course_that_was_moved_is_updated_in_place() {
    let sandbox = Sandbox::new();
    sandbox.write("spring/class/a/main.ant", GATHERER);
    sandbox.ok("check spring/class --messages spring/feedback");
    fs::rename(sandbox.path("spring"), sandbox.path("archive")).unwrap();
    sandbox.ok("check archive/class --messages archive/feedback");
    assert_eq!(sandbox.texts("archive/feedback").len(), 1);
}

#[test]
fn notes_never_pass_to_another_site() {
    let sandbox = class(&["a", "b"]);
    for site in ["2026/site", "2027/site", "./2026/site/", "2027/site"] {
        sandbox.ok(&SITE.replace("site", site));
    }
    let notes = sandbox.texts("site-notes");
    assert_eq!(notes.len(), 2);
    assert!(notes["notes.txt"].contains("2026/site") && notes["notes (2).txt"].contains("2027/site"));
}

#[test]
fn standings_say_that_they_remove_a_sites_recordings() {
    let sandbox = class(&["a", "b"]);
    sandbox.ok(&SITE.replace("--no-recordings", "--out r.jsonl"));
    let standings = || sandbox.antsc("standings r.jsonl --html site").success().stderr;
    assert!(standings().contains("the new site has no recordings"));
    assert!(!standings().contains("recordings"));
}

#[test]
#[cfg_attr(wine, ignore = "Wine turns an access control list into a Unix mode, which is never private")]
fn only_the_teacher_can_read_the_notes_and_the_messages() {
    let sandbox = Sandbox::new();
    sandbox.write("class/a/main.ant", "move");
    sandbox.write("class/b/main.ant", "drop");
    sandbox.ok("tournament class --world meadow.world --rounds 9 --html site --messages feedback");
    for folder in ["site-notes", "feedback"] {
        assert!(ant_ide::disk::private::is_private(&sandbox.path(folder)), "{folder}");
    }
}
