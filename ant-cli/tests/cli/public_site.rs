//! A site tells display names and results, and the teacher's notes tell the rest.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::sandbox::{GATHERER, MEADOW, SPINNER, Sandbox, WALKER};

const SECRETS: [&str; 9] = [
    "hidden",
    "_4812",
    "assignsubmission",
    "same table",
    "antsc run",
    "unknown-name",
    "handed in",
    "straight=",
    "class/",
];

const PLAY: &str =
    "tournament class builtin:idle -D straight=9 --world hidden-worlds/meadow.world --rounds 300";

fn class() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("class/Hidden One_4812_assignsubmission_file_/hidden_plan.ant", WALKER);
    sandbox.write("class/Hidden Two_4819_assignsubmission_file_/main.ant", GATHERER);
    sandbox.write("class/Hidden Three_4826_assignsubmission_file_/main.ant", GATHERER);
    sandbox.write("class/Hidden Four_4833_assignsubmission_file_/hidden.ant", "oops()");
    sandbox.write("hidden-worlds/meadow.world", MEADOW);
    sandbox
}

/// Checks that no secret is in the name or text of a file, or in an unpacked recording. Returns the entrants' pages.
fn pages_without_secrets(sandbox: &Sandbox) -> Vec<String> {
    let files = sandbox.texts("site");
    for (name, page) in &files {
        let text = match page.split_once("id=\"recording\">") {
            Some((_, rest)) => {
                let packed = BASE64_STANDARD.decode(rest.split_once('<').unwrap().0).unwrap();
                String::from_utf8_lossy(&miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap())
                    .into_owned()
            }
            None => page
                .replace("overflow: hidden", "")
                .replace("visibility: hidden", "")
                .replace("aria-hidden", ""),
        };
        let published = format!("{name} {text}").to_lowercase();
        for secret in SECRETS {
            assert!(!published.contains(secret), "{name} tells `{secret}`");
        }
    }
    files.into_keys().filter(|name| name.starts_with("entry")).collect()
}

#[test]
fn with_a_roster_only_its_names_are_published() {
    let sandbox = class();
    sandbox.write("class/hidden-late.brain", SPINNER);
    sandbox.write("roster.csv", "folder,name\nHidden One,Red\nHidden Two,Twin\nHidden Three,Twin\nHidden Four,Blue\nHidden Five,Grey\n");
    let wanted = ["entrant-1", "idle", "red", "twin-1", "twin-2"].map(|name| format!("entry-{name}.html"));
    sandbox.refuses(&format!("{PLAY} --roster roster.csv --html site --out r.jsonl"), "1 broken entry");
    assert!(sandbox.path("site/match-of-the-first-two.html").exists());
    assert_eq!(pages_without_secrets(&sandbox), wanted);

    let notes = sandbox.read("site-notes/notes.txt");
    for secret in SECRETS {
        assert!(notes.contains(secret), "the notes lack `{secret}`: {notes}");
    }
    assert!(
        notes.lines().any(|line| line.contains("Entrant 1") && line.contains("hidden-late.brain")),
        "{notes}"
    );

    sandbox.ok("standings r.jsonl --roster roster.csv --html site");
    assert_eq!(pages_without_secrets(&sandbox), wanted);
}

#[test]
fn without_a_roster_a_moodle_folder_gets_a_number() {
    let sandbox = class();
    sandbox.write("class/Муравьи/main.brain", SPINNER);
    sandbox.refuses(&format!("{PLAY} --html site"), "3 entrants have only a number");
    let wanted =
        ["entrant-1", "entrant-2", "entrant-3", "idle", "муравьи"].map(|name| format!("entry-{name}.html"));
    assert_eq!(pages_without_secrets(&sandbox), wanted);
}

#[test]
fn a_name_that_the_roster_leaves_blank_is_not_filled_in_from_the_folder() {
    let sandbox = class();
    sandbox.write("class.csv", "folder,name\nHidden One,Red\nHidden Two,\nHidden Three,Blue\n");
    sandbox.antsc(&format!("{PLAY} --roster class.csv --html site"));
    pages_without_secrets(&sandbox);
    assert!(sandbox.read("site/index.html").contains("Entrant 1"));
}

#[test]
fn a_hand_in_that_is_named_after_a_student_gets_a_number() {
    let sandbox = Sandbox::new();
    let names = [
        "hidden@uni.example",
        "hidden_123_456_main.ant",
        "hidden-2200101",
        "HW1_hidden_attempt_2027-01-01.ant",
    ];
    for name in names.into_iter().chain(["Team_2027"]) {
        let file = if name.ends_with(".ant") { name.to_owned() } else { format!("{name}/main.ant") };
        sandbox.write(format!("class/{file}"), WALKER);
    }
    sandbox.write("hidden-worlds/meadow.world", MEADOW);
    sandbox.write("folders.csv", format!("folder\n{}\nTeam_2027", names[1..].join("\n")));
    for flags in ["", "--roster folders.csv"] {
        sandbox.ok(&format!("{PLAY} --html site --no-recordings {flags}"));
        assert!(pages_without_secrets(&sandbox).contains(&"entry-team-2027.html".to_owned()));
    }
}

#[test]
fn no_private_file_lies_in_the_site_and_no_output_among_the_hand_ins() {
    let sandbox = class();
    for flag in ["--out", "--reuse", "--roster", "--notes", "--messages"] {
        sandbox.refuses(&format!("{PLAY} --html site {flag} new/../site/private"), "would be published");
        sandbox.refuses(&format!("{PLAY} --html Sité {flag} site\u{301}./private"), "would be published");
    }
    sandbox.refuses("standings site/r.jsonl --html site", "would be published");
    sandbox.refuses(&format!("{PLAY} --html class"), "would be published");
    for flags in ["--html class/new", "--html site --notes class/new", "--messages class/new"] {
        sandbox.refuses(&format!("{PLAY} {flags}"), "would take it for a hand-in");
    }
    sandbox.refuses("check class --messages class/new", "would take it for a hand-in");
    assert!(!sandbox.path("site").exists() && !sandbox.path("class/new").exists());
}
