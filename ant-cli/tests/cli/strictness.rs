//! Files that load here and not in the course's simulator.

use crate::sandbox::{MEADOW, Ran, SPINNER, Sandbox};

const LOOKER: &str = "look:\n  Sense Ahead look look Food ; why:\tso\n";

/// Checks that `check` warns once, and returns the command that it offers.
#[track_caller]
fn advice(sandbox: &Sandbox, file: &str, words: &str) -> String {
    let messages = Ran::of(sandbox.command("check --").arg(file)).success().stderr;
    assert!(messages.matches("warning").count() == 1 && messages.contains(words), "{words}: {messages}");
    messages.lines().find_map(|line| line.split_once("takes: ")).unwrap().1.to_owned()
}

#[track_caller]
fn assert_clean(sandbox: &Sandbox, file: &str) {
    let messages = Ran::of(sandbox.command("check --").arg(file)).success().stderr;
    assert!(!messages.contains("warning"), "{messages}");
}

#[test]
fn each_kind_gets_one_warning_and_a_command_that_mends_it() {
    let course = Sandbox::new().ok("world meadow.world --format brain");
    for (file, text, words) in [
        ("a.brain", SPINNER.replace("  ", "\t"), "tabs"),
        ("a.brain", SPINNER.replace('\n', "\r\n"), "CRLF"),
        ("a.brain", SPINNER.to_lowercase(), "letter case"),
        ("a.brain", SPINNER.replace("Left", "LEFT"), "letter case"),
        ("a.brain", LOOKER.replace("Ahead", "ahead"), "letter case"),
        ("a.brain", LOOKER.replace("Food", "food"), "letter case"),
        ("a.brain", format!("\u{feff}{SPINNER}"), "byte order mark"),
        ("a.brain", SPINNER.replace("spin", "constructor"), "JavaScript"),
        ("a.brain", SPINNER.replace("spin", "a:b"), "`:`"),
        ("a.brain", SPINNER.trim_end().to_owned(), "line end"),
        ("a.world", course.replace(' ', "\t"), "tabs"),
        ("a.world", course.replace('\n', "\r\n"), "CRLF"),
        ("a.world", format!("\u{feff}{course}"), "byte order mark"),
        ("a.world", course.replace(" \n", "\n"), "two characters"),
        ("a.world", format!("; mine\n{course}"), "comments"),
        ("a.world", course.replace('#', "."), "no rock border"),
        ("a.world", "4\n3\n+ . 9 .\n . 9 . .\n. . . -\n".to_owned(), "no rock border"),
    ] {
        let (sandbox, copy) = (Sandbox::new(), file.replace('.', "-strict."));
        sandbox.write(file, text);
        sandbox.paste(&advice(&sandbox, file, words)).assert().success();
        assert_clean(&sandbox, &copy);
        let role = if file.ends_with("world") { "--world" } else { "" };
        let play = |file| sandbox.json(&format!("run gatherer.ant {role} {file} --rounds 3000"));
        assert_eq!(play(file), play(&copy));
    }
}

#[test]
fn what_it_takes_or_was_never_meant_for_gets_no_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("looker.brain", LOOKER);
    sandbox.write("contest.world", MEADOW.replace('\n', "\r\n"));
    sandbox.write("contest.ant", "drop\t0\r\n");
    sandbox.ok("world --format brain -o new.world");
    for file in ["spinner.brain", "looker.brain", "contest.world", "contest.ant", "new.world"] {
        assert_clean(&sandbox, file);
    }
}

#[test]
#[cfg_attr(windows, ignore = "Windows forbids a quote in a file name")]
fn the_command_is_safe_for_any_name_and_replaces_nothing() {
    let sandbox = Sandbox::new();
    let stem = "-it's $(touch oops) `touch oops`; \"x\"";
    sandbox.write(format!("{stem}.brain"), SPINNER.to_lowercase());
    sandbox.write(format!("{stem}-strict.brain"), LOOKER);
    sandbox.paste(&advice(&sandbox, &format!("{stem}.brain"), "letter case")).assert().success();
    assert_clean(&sandbox, &format!("{stem}-strict-2.brain"));
    assert_eq!(sandbox.read(&format!("{stem}-strict.brain")), LOOKER);
    assert!(!sandbox.path("oops").exists());
}
