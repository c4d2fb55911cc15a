//! What a teacher takes away: the CSV, the site and the messages.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::sandbox::{GATHERER, Ran, SPINNER, Sandbox, WALKER};

pub const PLAY: &str = "tournament class --world meadow.world --worlds 1 --rounds 1500";

pub const ROSTER: &str = "folder,name\nÉquipe 1,Élan\n02,\"Dos, Two\"\nlate,Late\nbad,Bad\nsolo,Solo\n";

pub fn class() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("class/E\u{301}quipe 1_4807_assignsubmission_file_/ant.ant", WALKER);
    sandbox.write("class/02/ant.ant", GATHERER);
    sandbox.write("class/solo.brain", SPINNER);
    sandbox.write("class/bad/main.ant", "drop;\nprivate_plan()");
    sandbox.write("roster.csv", ROSTER);
    sandbox
}

#[test]
fn the_csv_has_a_row_for_everyone_and_no_formula() {
    let sandbox = class();
    sandbox.write("roster.csv", ROSTER.replace("Solo", "=1+1").replace("Late", "x;=1+1"));
    let [csv, json] =
        ["csv", "json"].map(|form| sandbox.antsc(&format!("{PLAY} --roster roster.csv --{form}")));
    let rows: Vec<BTreeMap<String, String>> =
        csv::Reader::from_reader(csv.stdout.as_bytes()).deserialize().map(Result::unwrap).collect();
    let best = &json.json()["entrants"][0];
    assert_eq!((&*rows[0]["rank"], &rows[0]["points"]), ("1", &best["points"].to_string()));
    assert_eq!(Value::from(&*rows[0]["label"]), best["label"]);
    let others = Vec::from_iter(rows[2..].iter().map(|row| [&row["label"], &row["folder"], &row["cause"]]));
    let broken = "an error at main.ant:2 (unknown-name)";
    assert_eq!(
        others,
        [["'=1+1", "solo.brain", ""], ["Bad", "bad", broken], ["x;=1+1", "late", "handed in nothing"]]
    );
    assert!(csv.stdout.contains("\"x;=1+1\""));
}

#[test]
fn the_site_shows_no_source_and_each_team_gets_its_own_messages() {
    let sandbox = class();
    sandbox.write("roster.csv", ROSTER.replace("Solo", "<script>../x"));
    sandbox.antsc(&format!("{PLAY} --roster roster.csv --html public/ants"));
    let (recordings, pages): (BTreeMap<_, _>, BTreeMap<_, _>) =
        sandbox.texts("public/ants").into_iter().partition(|(name, _)| name.starts_with("match-"));
    for name in recordings.keys() {
        assert!(
            pages.values().any(|page| page.contains(&format!("href=\"{name}\""))),
            "nothing links to {name}"
        );
    }
    assert_eq!(pages.values().map(|page| page.matches("class=\"watch\"").count().min(2)).sum::<usize>(), 7);
    assert_eq!(
        Vec::from_iter(pages.keys()),
        ["entry-dos-two.html", "entry-elan.html", "entry-script-x.html", "index.html"]
    );
    for page in pages.values() {
        assert!(
            page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("private_plan")
        );
    }
    assert_eq!(sandbox.path("public").read_dir().unwrap().count(), 1);
    let messages = sandbox.texts("ants-messages");
    let quoting = Vec::from_iter(
        messages.iter().filter(|(_, text)| text.contains("private_plan")).map(|(name, _)| name),
    );
    assert!(messages.len() == 4 && quoting == ["entry-bad.txt"], "{messages:#?}");

    for flags in ["--html .", "--html public --messages public/a/b", "--html public --notes public/c"] {
        sandbox.refuses(&format!("{PLAY} {flags}"), "would be published");
    }
}

#[test]
fn each_command_of_the_notes_replays_a_match_of_the_site() {
    let sandbox = class();
    // A `$` is quoted for PowerShell, and the command prompt runs these commands.
    let trap = if cfg!(windows) { "it's (a) & trap" } else { "it's $(a) trap" };
    sandbox.write(format!("class/{trap}/main.ant"), GATHERER.replace("Flip 4", "Flip 9"));
    sandbox.antsc(&format!("{PLAY} --html site"));
    let notes = sandbox.read("site-notes/notes.txt");
    let own =
        notes.split("\n\n").filter(|section| section.lines().next().unwrap().ends_with("matches of 02"));
    let lines = Vec::from_iter(own.flat_map(|section| section.lines().skip(1)));
    let page = sandbox.read("site/entry-02.html");
    let mut leads = Vec::new();
    for (pair, card) in lines.chunks(2).zip(page.split("<li class").skip(1)) {
        let result = Ran::of(&mut sandbox.paste(&format!("{} --json", pair[1]))).success().json();
        let sides = if card.contains(", as red") { ["red", "black"] } else { ["black", "red"] };
        let [own, other] = sides.map(|side| result[side]["food"].as_i64().unwrap());
        assert!(card.contains(&format!(" {own} to {other}</strong>")), "{card}");
        assert!(pair[0].starts_with(&format!("  {own} to {other} as {}", sides[0])), "{pair:?}");
        leads.push(own - other);
    }
    assert_eq!(leads.len(), 6);
    assert_eq!((leads.iter().max(), leads.iter().min()), (Some(&leads[0]), Some(&leads[3])));
}

#[test]
fn a_site_without_recordings_keeps_none_of_its_old_ones() {
    let sandbox = class();
    sandbox.antsc(&format!("{PLAY} --html site"));
    sandbox.ok("view class/solo.brain --rounds 1 --export site/mine.html");
    assert!(sandbox.path("site/match-of-the-first-two.html").exists());
    sandbox.antsc(&format!("{PLAY} --html site --no-recordings"));
    let pages = sandbox.texts("site");
    assert!(pages.contains_key("mine.html") && !pages.keys().any(|name| name.starts_with("match-")));
    assert!(!pages["index.html"].contains("href=\"match-"));
}

#[test]
fn a_site_replaces_only_its_own_pages() {
    let sandbox = class();
    sandbox.write("site/index.html", "mine");
    sandbox.refuses(&format!("{PLAY} --html site --out r.jsonl"), "antsc did not write");
    assert!(!sandbox.path("r.jsonl").exists());
    std::fs::rename(sandbox.path("site/index.html"), sandbox.path("site/rules.html")).unwrap();
    sandbox.antsc(&format!("{PLAY} --html site --out r.jsonl"));

    sandbox.write("part.jsonl", sandbox.read("r.jsonl").split_inclusive('\n').next().unwrap());
    sandbox.refuses("standings part.jsonl --html site", "missing");
    let pages = sandbox.texts("site");
    assert_eq!((pages.len(), &*pages["rules.html"]), (4, "mine"));
    assert!(pages["index.html"].contains("11 matches are missing"));
}
