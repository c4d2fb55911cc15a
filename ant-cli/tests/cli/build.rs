use crate::sandbox::{GATHERER, MEADOW, SPINNER, Sandbox, WALKER};

#[test]
fn the_format_follows_the_flag_and_then_the_name() {
    let sandbox = Sandbox::new();
    let (labelled, numbered) = (sandbox.ok("build walker.ant"), sandbox.ok("build walker.ant --format icfp"));
    assert!(labelled.starts_with("s0:\n") && numbered.starts_with("Sense Here "));
    for (flags, out, wanted) in
        [("", "a.brain", &labelled), ("", "a.ant", &numbered), ("--format brain", "b.ant", &labelled)]
    {
        assert_eq!(sandbox.ok(&format!("build walker.ant {flags} -o {out}")), "");
        assert_eq!(sandbox.read(out), *wanted);
    }
}

#[test]
fn both_formats_play_like_the_source() {
    let sandbox = Sandbox::new();
    sandbox.ok("build walker.ant -o out.brain");
    sandbox.ok("build walker.ant -o out.ant");
    let play = |red| sandbox.json(&format!("run {red} gatherer.ant --world meadow.world --rounds 3000"));
    assert_ne!(play("walker.ant")["red"]["food"], 0);
    assert_eq!([play("out.brain"), play("out.ant")], [play("walker.ant"), play("walker.ant")]);
}

#[test]
fn a_source_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("unfinished.ant", "loop { turn");
    sandbox.write("colony.txt", WALKER);
    sandbox.write("main.rs", "fn main() {}");
    for out in ["walker.ant", "./gatherer.ant", "unfinished.ant", "colony.txt", "main.rs"] {
        let before = sandbox.read(out);
        sandbox.refuses(&format!("build gatherer.ant -o {out}"), "source file");
        assert_eq!(sandbox.read(out), before);
    }
    sandbox.refuses("world -o walker.ant", "source file");
}

#[test]
fn an_earlier_output_is_replaced_only_on_success() {
    let sandbox = Sandbox::new();
    sandbox.write("out.ant", GATHERER);
    sandbox.write("bad.ant", "mark 9");
    sandbox.refuses("build bad.ant -o out.ant", "bad.ant:1");
    assert_eq!(sandbox.read("out.ant"), GATHERER);
    sandbox.ok("build spinner.brain --drop-gotos -o out.ant");
    assert_eq!(sandbox.read("out.ant"), format!("{:40}; label: spin\n", "Turn Left 0"));
}

#[cfg(unix)] // It uses symbolic links and Unix permissions.
#[test]
fn an_output_keeps_its_link_and_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::new();
    sandbox.write("real.brain", "");
    std::fs::set_permissions(sandbox.path("real.brain"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.brain", sandbox.path("link.brain")).unwrap();
    sandbox.ok("build gatherer.ant -o link.brain");
    assert_eq!(sandbox.read("real.brain"), sandbox.ok("build gatherer.ant"));
    assert_eq!(sandbox.path("real.brain").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn opt_none_keeps_states_and_gotos() {
    let sandbox = Sandbox::new();
    sandbox.write("twice.ant", "loop { drop; drop }");
    assert_eq!(sandbox.ok("build twice.ant --format icfp"), "Drop 0\n");
    assert_eq!(sandbox.ok("build twice.ant --format icfp --opt none"), "Drop 1\nDrop 0\n");
    assert!(sandbox.ok("build gatherer.ant --opt none").contains("Goto"));
    assert!(!sandbox.ok("build gatherer.ant").contains("Goto"));
}

#[test]
fn params_come_from_flags_and_names() {
    let sandbox = Sandbox::new();
    for arguments in
        ["walker.ant -D straight=17", "walker.ant@straight=17", "walker.ant@straight=17 -Dstraight=3"]
    {
        assert!(sandbox.ok(&format!("build {arguments}")).contains("Flip 17 "));
    }
    sandbox.refuses("build walker.ant -D crooked=1", "crooked");
    sandbox.refuses("build walker.ant -D straight=41", "41");
    sandbox.refuses("build gatherer.ant -D straight=2", "is a table");
}

#[test]
fn max_states_limits_programs_and_numbered_tables() {
    let sandbox = Sandbox::new();
    sandbox.refuses("build walker.ant --max-states 3", "states");
    sandbox.refuses("build spinner.brain --format icfp --max-states 1", "--max-states");
}

#[test]
fn every_stage_prints_something_of_its_own() {
    let sandbox = Sandbox::new();
    let stages = ["tokens", "ast", "types", "cfg", "states", "dot"];
    let texts = stages.map(|stage| sandbox.ok(&format!("build walker.ant --emit {stage}")));
    assert_eq!(std::collections::HashSet::from(texts.clone()).len(), stages.len());
    assert!(texts[5].starts_with("digraph"));
    sandbox.refuses("build gatherer.ant --emit ast", "is a table");
}

#[test]
fn check_goes_through_every_file() {
    let sandbox = Sandbox::new();
    sandbox.ok("check walker.ant gatherer.ant spinner.brain meadow.world");
    sandbox.write("bad.world", "2\n1\n. ?\n");
    let ran = sandbox.refuses("check absent.ant gatherer.ant bad.world", "cannot read absent.ant");
    assert!(ran.stderr.contains("gatherer.ant is fine: 6 states") && ran.stderr.contains("bad.world:3:3"));
}

#[test]
fn results_worlds_and_read_only_files_are_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.ok("tournament gatherer.ant spinner.brain --worlds 1 --rounds 9 --out results");
    sandbox.write("map", MEADOW);
    sandbox.write("unfinished.world", "8\n6\n# #");
    sandbox.write("begun", "");
    let tournament = std::fs::File::open(sandbox.path("begun")).unwrap();
    tournament.lock().unwrap();
    sandbox.write("kept.brain", SPINNER);
    let mut permissions = sandbox.path("kept.brain").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("kept.brain"), permissions).unwrap();
    for (command, out, cause) in [
        ("build walker.ant", "results", "results"),
        ("world", "results", "results"),
        ("build walker.ant", "begun", "results"),
        ("build walker.ant", "map", "a world"),
        ("world", "map", "a world that may have been made by hand"),
        ("build walker.ant --emit ast", "unfinished.world", "a world"),
        ("build walker.ant", "kept.brain", "read-only"),
    ] {
        let before = sandbox.path(out).metadata().unwrap().len();
        sandbox.refuses(&format!("{command} -o {out}"), cause);
        assert_eq!(sandbox.path(out).metadata().unwrap().len(), before);
    }
}

#[test]
fn every_output_can_be_written_twice() {
    let sandbox = Sandbox::new();
    let stages = ["tokens", "ast", "types", "cfg", "states", "dot"]
        .map(|stage| format!("build walker.ant --emit {stage}"));
    let others = ["world", "build walker.ant", "build walker.ant --format icfp"].map(String::from);
    for (out, command) in stages.iter().chain(&others).enumerate() {
        sandbox.ok(&format!("{command} -o {out}"));
        sandbox.ok(&format!("{command} -o {out}"));
    }
    for seed in 0..20 {
        sandbox.ok(&format!("world --seed {seed} -o any.world"));
    }
    sandbox.ok("world meadow.world --format brain -o meadow.world");
}

#[cfg(target_os = "linux")] // It uses the files in `/dev`.
#[test]
fn an_output_is_written_through_to_streams_and_links() {
    let sandbox = Sandbox::new();
    let table = sandbox.ok("build spinner.brain");
    let script = "exec 3>>log; echo old >&3
        antsc build spinner.brain -o /dev/stdout >>log
        antsc build spinner.brain -o /dev/fd/3
        antsc build spinner.brain -o /dev/stderr 2>>log
        ln -s new.brain link; antsc build spinner.brain -o link";
    sandbox.shell(script).assert().success();
    assert_eq!(sandbox.read("log"), format!("old\n{}", table.repeat(3)));
    assert_eq!(sandbox.read("new.brain"), table);
}

#[test]
fn no_stage_overwrites_a_module() {
    let sandbox = Sandbox::new();
    sandbox.write("colony.ant", "use \"moves.inc\"; fun side() -> Side { return Left } loop { spin() }");
    sandbox.write("moves.inc", "fun spin() { turn side() }");
    for flags in ["", "--emit tokens", "--emit ast", "--emit dot"] {
        sandbox.refuses(&format!("build colony.ant {flags} -o moves.inc"), "source file of this build");
    }
}

#[test]
fn opt_none_says_when_it_adds_gotos() {
    let sandbox = Sandbox::new();
    assert!(sandbox.antsc("build gatherer.ant --opt none").success().stderr.contains("Each takes a round"));
    for arguments in ["gatherer.ant --format icfp", "spinner.brain"] {
        assert_eq!(sandbox.antsc(&format!("build {arguments} --opt none")).success().stderr, "");
    }
}

#[test]
fn a_table_that_could_not_be_read_back_is_not_written() {
    let sandbox = Sandbox::new();
    // It just fits, and grows when its comments are lined up.
    let comment = "x".repeat((16 << 20) / 1000 - 20);
    let line = |state| format!("Drop {};{comment}\n", (state + 1) % 1000);
    sandbox.write("wordy.ant", (0..1000).map(line).collect::<String>());
    for out in ["out.ant", "out.brain"] {
        sandbox.refuses(&format!("build wordy.ant --opt none -o {out}"), "can be read back");
        assert!(!sandbox.path(out).exists());
    }
}

#[test]
fn check_finds_every_mistake_in_a_world() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.world", "2\n4\n. ?\n. . .\n! .\n");
    let errors = sandbox.refuses("check bad.world", "").stderr;
    for place in ["2:1", "3:3", "4:1", "5:1"] {
        assert!(errors.contains(&format!("bad.world:{place}")), "{errors}");
    }
}
