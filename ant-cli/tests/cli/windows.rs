//! What only Windows needs from `antsc`.

use std::fs;

use assert_cmd::Command;

use crate::sandbox::{ANTSC, Ran, SPINNER, Sandbox, WALKER, ranking};

const MATCH: &str = "--world meadow.world --rounds 9";

#[test]
fn wildcards_are_expanded() {
    let sandbox = Sandbox::new();
    for shard in 1..=2 {
        sandbox.ok(&format!("tournament *.ant {MATCH} --shard {shard}/2 --out shard-{shard}.jsonl"));
    }
    assert_eq!(ranking(&sandbox.json("standings shard-?.jsonl")), ["gatherer.ant", "walker.ant"]);

    sandbox.write("week[1]/Broken.ANT", "mark 9");
    sandbox.write("week[1]/.hidden.ant", "mark 8");
    for pattern in [r"week[1]\*.ant", "*/*.ant"] {
        assert!(!sandbox.refuses(&format!("check {pattern}"), "mark 9").stderr.contains("mark 8"));
    }
    sandbox.refuses("check absent*.ant", "no file matches absent*.ant");
}

#[test]
fn a_pattern_of_pick_is_not_expanded() {
    let sandbox = Sandbox::new();
    for team in ["a", "b"] {
        sandbox.write(format!("class/{team}/main.ant"), WALKER);
        sandbox.write(format!("class/{team}/final.brain"), SPINNER);
    }
    let standings = sandbox.json(&format!("tournament class --pick *.brain {MATCH}"));
    assert_eq!(ranking(&standings), ["class/a/final.brain", "class/b/final.brain"]);
}

#[test]
fn output_can_go_to_nul() {
    let sandbox = Sandbox::new();
    for name in ["NUL", "nul", r"\\.\NUL"] {
        assert_eq!(sandbox.ok(&format!("build walker.ant -o {name}")), "");
    }
}

#[test]
fn no_message_has_a_verbatim_path() {
    let sandbox = Sandbox::new();
    sandbox.write("locked.ant", "move;drop");
    sandbox.write("tuned.ant", "use \"walker.ant\"");
    assert!(!ant_core::loader::identify(&sandbox.path("absent/a.ant")).starts_with(r"\\?\C:"));
    let tune = format!("tune tuned.ant --against gatherer.ant {MATCH} --budget 16 --write");
    for command in ["fmt --check locked.ant", &tune] {
        let ran = sandbox.antsc(command);
        assert!(!format!("{}{}", ran.stdout, ran.stderr).contains('?'), "{ran:#?}");
    }
}

#[test]
fn the_main_thread_has_the_stack_that_it_has_elsewhere() {
    // The offsets are those of the PE format's header, and of `SizeOfStackReserve` in that header.
    let program = fs::read(ANTSC).unwrap();
    let header = u32::from_le_bytes(program[0x3C..][..4].try_into().unwrap()) as usize;
    assert_eq!(u64::from_le_bytes(program[header + 96..][..8].try_into().unwrap()), 8 << 20);
}

/// Returns the command that converts a file of this name, which `antsc check` prints.
fn printed_for(sandbox: &Sandbox, stem: &str, git_bash: Option<&str>) -> String {
    sandbox.write(format!("{stem}.brain"), SPINNER.to_lowercase());
    let mut check = sandbox.command("check --");
    check.arg(format!("{stem}.brain")).envs(git_bash.map(|system| ("MSYSTEM", system)));
    let messages = Ran::of(&mut check).success().stderr;
    messages.lines().find_map(|line| line.split_once("takes: ")).unwrap().1.to_owned()
}

#[test]
fn a_printed_command_runs_in_the_command_prompt() {
    let sandbox = Sandbox::new();
    for stem in ["-it's (a) & b; c,d ^e", "@a"] {
        sandbox.paste(&printed_for(&sandbox, stem, None)).assert().success();
        assert!(sandbox.read(&format!("{stem}-strict.brain")).contains("Turn Left"));
    }
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no PowerShell")]
fn a_printed_command_runs_in_powershell() {
    let sandbox = Sandbox::new();
    let stem = "-it's $(a) & `b`; c,d “e”";
    let mut powershell = Command::from_std(sandbox.program("powershell"));
    powershell.env("PRINTED", printed_for(&sandbox, stem, None));
    powershell.args(["-NoProfile", "-Command", "Invoke-Expression $env:PRINTED"]).assert().success();
    assert!(sandbox.read(&format!("{stem}-strict.brain")).contains("Turn Left"));
}

#[test]
fn git_bash_gets_the_quotes_of_a_posix_shell() {
    let printed = printed_for(&Sandbox::new(), "$(a)", Some("MINGW64"));
    assert_eq!(printed, "antsc build '$(a).brain' -o '$(a)-strict.brain'");
}
