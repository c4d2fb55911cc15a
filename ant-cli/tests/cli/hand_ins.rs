//! Folders of hand-ins: who plays, and what each may read.

use std::time::Duration;

use crate::sandbox::{GATHERER, Ran, SPINNER, Sandbox, WALKER, ranking};

const STEP: &str = "fun step() { move }";
const STEPPER: &str = "use \"lib.ant\"; loop { step() }";
/// A program in a team's own language.
const FOREIGN: &str = "let rec walk () = (* on *) move >>= walk ;;";
const SECRET: &str = "team,mark\nconfidential,17\n";

/// Returns a sandbox with these files in `class`, beside two teams that play.
fn class(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("marks.csv", SECRET);
    for (name, text) in [("rival/main.ant", WALKER), ("table.ant", GATHERER)].iter().chain(files) {
        sandbox.write(format!("class/{name}"), text);
    }
    sandbox
}

/// Returns the entry that plays for `label`, or why none does. The two other teams must play, and `check` must agree.
#[track_caller]
fn verdict(sandbox: &Sandbox, label: &str, flags: &str) -> Result<String, String> {
    let run = |command: &str| {
        Ran::of(sandbox.command(&format!("{command} {flags}")).timeout(Duration::from_secs(60)))
    };
    let played = run("tournament class --world meadow.world --rounds 9 --json");
    let checked = run("check class");
    for ran in [&played, &checked] {
        assert!(!format!("{ran:?}").contains("confidential"), "{ran:#?}");
    }
    let standings = played.json();
    let names = ranking(&standings).join(" ");
    assert!(names.contains("class/rival/main.ant") && names.contains("class/table.ant"), "{names}");
    let status = Some(i32::from(standings["left_out"] != serde_json::json!([])));
    assert_eq!([played.status, checked.status], [status; 2]);

    let find = |list: &str, key: &str| {
        let entry = standings[list].as_array().unwrap().iter().find(|entry| entry["label"] == label)?;
        Some(entry[key].as_str().unwrap().to_owned())
    };
    let verdict =
        find("entrants", "name").ok_or_else(|| find("left_out", "cause").expect("it is in neither list"));
    let row = checked.stdout.lines().find(|row| row.starts_with(&format!("{label} "))).unwrap();
    assert!(row.contains(verdict.as_ref().map_or_else(String::as_str, |_| "plays")), "{row}");
    verdict
}

#[track_caller]
fn assert_left_out(verdict: Result<String, String>, words: &str) {
    assert!(verdict.as_ref().is_err_and(|cause| cause.contains(words)), "wanted `{words}` from {verdict:?}");
}

#[test]
fn a_folder_plays_its_main_or_its_only_program() {
    let uses_main = "use \"lib/main.ant\"; loop { step() }";
    for (entry, files) in [
        ("MAIN.Ant", &[("t/MAIN.Ant", WALKER), ("t/draft.ant", WALKER)][..]),
        ("a/b/ant.brain", &[("t/a/b/ant.brain", SPINNER), ("t/report.pdf", ""), ("t/old.zip", "")]),
        (
            "x.ant",
            &[("t/x.ant", WALKER), ("t/.x.ant", "?"), ("t/.git/y.ant", "?"), ("t/__MACOSX/x.ant", "?")],
        ),
        ("x.ant", &[("t/x.ant", STEPPER), ("t/lib.ant", STEP), ("t/spare.ant", "fun f() { drop }")]),
        ("x.ant", &[("t/x.ant", "use \"body.ant\""), ("t/body.ant", "loop { drop }")]),
        ("x.ant", &[("t/x.ant", "use \"lib.ant\" as lib; loop { lib::step() }"), ("t/lib.ant", STEP)]),
        ("x.ant", &[("t/x.ant", uses_main), ("t/lib/main.ant", STEP)]),
        ("x.ant", &[("t/x.ant", WALKER), ("t/out/X.brain", SPINNER), ("t/x.ant.brain", SPINNER)]),
        ("p/main.ant", &[("t/p/main.ant", WALKER), ("t/p/tests/a.ant", WALKER)]),
    ] {
        assert_eq!(verdict(&class(files), "t", ""), Ok(format!("class/t/{entry}")));
    }
}

#[test]
fn a_folder_with_nothing_to_play_is_left_out_with_the_cause() {
    for (cause, files) in [
        ("the folder is empty", &[("t/.DS_Store", "")][..]),
        ("among main.ant.txt", &[("t/main.ant.txt", WALKER)]),
        ("a.tar.gz is an archive", &[("t/a.tar.gz", "")]),
        ("no single main.ant or main.brain: a.ant, b.brain", &[("t/a.ant", WALKER), ("t/b.brain", SPINNER)]),
        (
            "a.ant, b.ant",
            &[("t/a.ant", WALKER), ("t/b.ant", "use \"a.ant\"; override fun wander() { move }")],
        ),
        ("several programs", &[("t/ours.ant", WALKER), ("t/example/main.ant", WALKER)]),
        ("several programs", &[("t/v1/main.ant", WALKER), ("t/v2/main.ant", WALKER)]),
        ("no command outside the functions of lib.ant", &[("t/lib.ant", STEP), ("t/x.txt", STEPPER)]),
        ("an error at x.ant:2", &[("t/x.ant", "use \"lib.ant\";\nloop { step( }"), ("t/lib.ant", STEP)]),
        ("an error at x.ant:1", &[("t/x.ant", "use \"lib.ant; step()"), ("t/lib.ant", STEP)]),
        ("an error at x.ant:1", &[("t/x.ant", "mark 9"), ("t/x.brain", SPINNER)]),
        ("an error at lib.ant:1", &[("t/x.ant", STEPPER), ("t/lib.ant", "fun step() { mov }")]),
    ] {
        assert_left_out(verdict(&class(files), "t", ""), cause);
    }
    assert_left_out(verdict(&class(&[("t.zip", "")]), "t.zip", ""), "is an archive");
}

#[test]
fn a_main_brain_plays_beside_sources_in_the_teams_own_language() {
    for (entry, files) in [
        ("main.brain", &[("t/main.brain", SPINNER), ("t/strategy.ant", FOREIGN)][..]),
        ("Main.brain", &[("t/Main.brain", SPINNER), ("t/src/main.ant", FOREIGN)]),
        ("main.brain", &[("t/main.brain", SPINNER), ("t/tests/a.brain", SPINNER)]),
        ("p/main.brain", &[("t/p/main.brain", SPINNER), ("t/p/a.ant", FOREIGN), ("t/p/t/b.brain", SPINNER)]),
    ] {
        let sandbox = class(files);
        assert_eq!(verdict(&sandbox, "t", ""), Ok(format!("class/t/{entry}")));
        assert!(!sandbox.antsc("check class").stderr.contains("another program"), "{files:?}");
    }
}

#[test]
fn a_file_that_competes_with_a_main_gets_a_warning() {
    for (entry, other, text, flags) in [
        ("main.brain", "newer.ant", WALKER, ""),
        ("main.brain", "src/main.ant", WALKER, ""),
        ("main.brain", "main (1).brain", SPINNER, ""),
        ("main.brain", "v2/main.brain", SPINNER, "--pick main.brain --pick main.ant"),
        ("main.ant", "main.brain", SPINNER, ""),
        ("main.ant", "main (1).ant", WALKER, "--pick main.ant"),
    ] {
        let own_text = if entry == "main.ant" { WALKER } else { SPINNER };
        let sandbox = class(&[(&format!("t/{entry}"), own_text), (&format!("t/{other}"), text)]);
        assert_eq!(verdict(&sandbox, "t", flags), Ok(format!("class/t/{entry}")));
        let warnings = sandbox.antsc(&format!("check class {flags}")).stderr;
        assert!(warnings.contains(&format!("another program, class/t/{other};")), "{warnings}");
    }
}

#[test]
fn a_folder_in_which_another_file_could_play_is_told_of_pick() {
    for (advice, files) in [
        ("--pick can choose a table such as x.brain", &[("t/x.ant", FOREIGN), ("t/x.brain", SPINNER)][..]),
        (
            "--pick can choose a table such as main.brain",
            &[("t/main.ant", FOREIGN), ("t/main.brain", SPINNER)],
        ),
        ("a.ant, b.brain; --pick chooses", &[("t/a.ant", FOREIGN), ("t/b.brain", SPINNER)]),
    ] {
        let sandbox = class(files);
        assert_left_out(verdict(&sandbox, "t", ""), advice);
        assert!(verdict(&sandbox, "t", "--pick *.brain --pick *.ant").unwrap().ends_with(".brain"));
    }
    let no_table = verdict(&class(&[("t/x.ant", FOREIGN)]), "t", "");
    assert!(!no_table.unwrap_err().contains("--pick"));
}

#[test]
fn pick_chooses_by_name_or_by_path_and_never_guesses() {
    let sandbox = class(&[
        ("t/main.ant", WALKER),
        ("t/Final.BRAIN", SPINNER),
        ("t/out/table.txt", GATHERER),
        ("t/tests/turn.brain", SPINNER),
        ("t/.old/final.brain", SPINNER),
    ]);
    let picked = |pattern| verdict(&sandbox, "t", &format!("--pick {pattern} --pick main.ant"));
    for (pattern, entry) in [
        ("final.brain", "Final.BRAIN"),
        ("./*.brain", "Final.BRAIN"),
        ("*.txt", "out/table.txt"),
        ("tests/*.brain", "tests/turn.brain"),
        ("tests\\turn.brain", "tests/turn.brain"),
        ("absent.brain", "main.ant"),
    ] {
        assert_eq!(picked(pattern), Ok(format!("class/t/{entry}")));
    }
    assert_left_out(picked("*.brain"), "several files match *.brain: Final.BRAIN, tests");
    let no_match = verdict(&class(&[("t/x.ant", WALKER)]), "t", "--pick *.brain --pick main.ant");
    assert_left_out(no_match, "no file matches *.brain or main.ant");
    for pattern in ["[a", "out/"] {
        assert_eq!(sandbox.antsc(&format!("check class --pick {pattern}")).status, Some(2));
    }
}

#[test]
fn pick_chooses_among_loose_files_only_if_it_matches_one() {
    let sandbox = Sandbox::new();
    sandbox.write("class/a.ant", FOREIGN);
    sandbox.write("class/a.brain", SPINNER);
    sandbox.write("ladder/first.ant", GATHERER);
    let ran = sandbox
        .antsc("tournament class --against ladder --pick *.brain --worlds 1 --rounds 9 --json")
        .success();
    assert_eq!(ranking(&ran.json()).len(), 1);
    assert_eq!(ran.json()["opponents"][0]["label"], "first.ant");
    assert!(ran.stderr.contains("a.ant does not play: it does not match --pick"), "{}", ran.stderr);
}

#[cfg(unix)] // On Windows, only an administrator can make a symbolic link.
#[test]
fn a_picked_link_reads_nothing_outside_its_hand_in() {
    let sandbox = class(&[("t/main.ant", WALKER)]);
    std::os::unix::fs::symlink("../../marks.csv", sandbox.path("class/t/final.brain")).unwrap();
    assert_left_out(verdict(&sandbox, "t", "--pick final.brain --pick main.ant"), "outside");
}

#[test]
fn an_entry_reads_nothing_of_the_teachers_or_of_a_rivals() {
    for (entry, path, cause) in [
        ("t/main.ant", "../../marks.csv", "outside"),
        ("t/main.ant", "../../absent.csv", "outside"),
        ("t/main.ant", "../rival/main.ant", "another entry"),
        ("t/main.ant", "../rival/absent.ant", "another entry"),
        ("t/main.ant", "../lib.ant", "outside"),
        ("t/main.ant", ".", "not a regular file"),
        ("t.ant", "notes.csv", "outside"),
        ("t.ant", "rival/main.ant", "another entry"),
        ("t.ant", "table.ant", "another entry"),
        ("t.ant", "still.ant", "another entry"),
        ("t.ant", "broken.ant", "another entry"),
    ] {
        let others = [
            ("notes.csv", SECRET),
            ("lib.ant", STEP),
            ("still.ant", "loop { }"),
            ("broken.ant", "confidant()"),
        ];
        let sandbox = class(&others);
        sandbox.write("class/stepper.ant", STEPPER);
        sandbox.write(format!("class/{entry}"), format!("use \"{path}\""));
        assert_left_out(verdict(&sandbox, entry.split('/').next().unwrap(), ""), cause);
        assert!(["still.ant", "stepper.ant"].iter().all(|label| verdict(&sandbox, label, "").is_ok()));
    }
}

#[cfg(unix)] // It uses symbolic links and named pipes.
#[test]
fn links_and_pipes_lead_nowhere() {
    for (script, label, cause) in [
        ("mkdir t; ln -s ../../marks.csv t/main.ant", "t", "cannot follow the link main.ant"),
        ("mkdir t; ln -s ../../absent.csv t/main.ant", "t", "outside"),
        ("mkdir t; ln -s ../rival/main.ant t/main.ant", "t", "another entry"),
        ("mkdir t; ln -s main.ant t/main.ant", "t", "main.ant"),
        ("mkdir t; ln -s ../.. t/up; echo 'use \"up/marks.csv\"' >t/x.ant", "t", "outside"),
        ("mkdir t; ln -s ../rival t/r; echo 'use \"r/../table.ant\"' >t/x.ant", "t", "another entry"),
        ("ln -s rival a", "a", "a link"),
        ("ln -s table.ant a.ant", "a.ant", "another entry"),
        ("mkdir t; mkfifo t/x.ant", "t", "not a regular file"),
        ("mkfifo t.ant", "t.ant", "not a regular file"),
        ("mkdir t; mkfifo t/pipe; echo 'use \"pipe\"' >t/x.ant", "t", "not a regular file"),
        ("mkdir t; echo 'use \"/dev/stdin\"' >t/x.ant", "t", "outside"),
    ] {
        let sandbox = class(&[]);
        sandbox.shell(&format!("cd class; {script}")).assert().success();
        assert_left_out(verdict(&sandbox, label, ""), cause);
    }
}

#[test]
fn include_opens_a_folder_but_never_a_rival() {
    let uses = |path| format!("use \"{path}\"; loop {{ step() }}");
    for (module, path, folder) in [
        ("course/lib.ant", "../../course/lib.ant", "course"),
        ("class/common/lib.ant", "../common/lib.ant", "class/common"),
        ("class/lib.ant", "../lib.ant", "class"),
    ] {
        let sandbox = class(&[("t/main.ant", &uses(path))]);
        sandbox.write(module, STEP);
        assert_left_out(verdict(&sandbox, "t", ""), "outside");
        assert!(verdict(&sandbox, "t", &format!("--include {folder}")).is_ok());
        sandbox.ok(&format!("check class --include {folder}"));
    }
    let sandbox = class(&[("t/main.ant", "use \"../rival/main.ant\"")]);
    assert_left_out(verdict(&sandbox, "t", "--include ."), "another entry");
    sandbox.refuses("check class --include absent", "cannot include absent");
}

#[test]
fn opponents_from_a_folder_are_confined_too() {
    let sandbox = class(&[("t/main.ant", "use \"../../marks.csv\"")]);
    sandbox.write("class/u/main.ant", "use \"../../marks.csv\" as marks; drop");
    let short = "--against class --world meadow.world --rounds 9";
    for command in ["tournament walker.ant", "tune walker.ant --budget 20 --holdout 2"] {
        assert!(!sandbox.refuses(&format!("{command} {short}"), "outside").stderr.contains("confidential"));
    }
}

#[cfg(target_os = "linux")] // Only Linux allows a file name that is not Unicode.
#[test]
fn names_that_are_not_utf8_stay_apart_and_replay() {
    use std::os::unix::ffi::OsStrExt;
    let sandbox = Sandbox::new();
    for (name, text) in [(b"class/caf\xe8/a.ant", WALKER), (b"class/caf\xe9/a.ant", GATHERER)] {
        sandbox.write(std::ffi::OsStr::from_bytes(name), text);
    }
    let standings = sandbox.json("tournament class --world meadow.world --rounds 9");
    assert_eq!(ranking(&standings), [r"class/caf\xE8/a.ant", r"class/caf\xE9/a.ant"]);
    assert_eq!(sandbox.ok(r"build class/caf\xE9/a.ant"), sandbox.ok("build gatherer.ant"));
}

#[test]
fn a_program_that_loses_to_main_gets_a_warning() {
    for other in ["main (1).ant", "v2/main.ant"] {
        let sandbox = class(&[("t/main.ant", WALKER), (&format!("t/{other}"), WALKER)]);
        let warnings = sandbox.antsc("check class").success().stderr;
        assert!(warnings.contains(&format!("has another program, class/t/{other}")), "{warnings}");
    }
    let sandbox = class(&[("t/main.ant", STEPPER), ("t/lib.ant", STEP), ("t/built.brain", SPINNER)]);
    assert_eq!(sandbox.antsc("check class").success().stderr, "");
}

#[test]
fn a_rust_crate_is_not_a_class() {
    let sandbox = Sandbox::new();
    sandbox.write("app/Cargo.toml", "");
    sandbox.write("app/src/main.rs", "");
    let ran = sandbox.refuses("check app", "app is a Rust crate");
    assert!(ran.stderr.contains("app/src/main.rs"));
}

#[test]
fn a_part_whose_accent_macos_has_decomposed_is_no_second_program() {
    let sandbox =
        class(&[("t/colony.ant", "use \"d\u{e9}but.ant\"; move"), ("t/de\u{301}but.ant", "turn Left")]);
    assert_eq!(verdict(&sandbox, "t", ""), Ok("class/t/colony.ant".to_owned()));
}
