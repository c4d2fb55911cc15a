//! What holds for every command.

use std::process::Stdio;

use crate::sandbox::{GATHERER, MEADOW, Ran, Sandbox};

#[test]
fn every_command_has_an_example() {
    let sandbox = Sandbox::new();
    let help = sandbox.ok("--help");
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|it| it.split_whitespace().next());
    let commands: Vec<&str> = listed.filter(|it| *it != "help").collect();
    assert!(commands.contains(&"tune"));
    for command in commands {
        let help = sandbox.ok(&format!("{command} --help"));
        assert!(
            help.split_once("Example").is_some_and(|(_, it)| it.contains(&format!("antsc {command} "))),
            "{help}"
        );
    }
}

#[test]
fn a_bad_command_line_gives_status_2() {
    let sandbox = Sandbox::new();
    for arguments in [
        "",
        "fly",
        "build walker.ant -D straight",
        "build walker.ant -D straight=[4",
        "build walker.ant --max-states 0",
        "run walker.ant --json --dump",
        "run walker.ant --seed 4294967296",
        "tournament . --shard 0/3",
        "tournament . --shard 4/3",
        "tournament . --jobs 0",
        "tournament . --worlds 1000001",
        "tune walker.ant",
    ] {
        assert_eq!(sandbox.antsc(arguments).status, Some(2), "{arguments}");
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(Sandbox::new().ok(&format!("completions {shell}")).contains("drop-gotos"), "{shell}");
    }
}

#[test]
fn a_dash_is_standard_input() {
    let sandbox = Sandbox::new();
    let piped = |arguments: &str, input: &str| Ran::of(sandbox.command(arguments).write_stdin(input));
    assert_eq!(piped("build - -o -", GATHERER).success().stdout, sandbox.ok("build gatherer.ant"));
    let wanted = sandbox.ok("run gatherer.ant --world meadow.world --rounds 900 --json");
    assert_eq!(piped("run - - --world meadow.world --rounds 900 --json", GATHERER).stdout, wanted);
    assert_eq!(piped("run gatherer.ant --world - --rounds 900 --json", MEADOW).stdout, wanted);
    assert!(piped("check -", "Drop 0\nDrip 0").stderr.contains("<stdin>:2:1"));
    assert!(piped("run - --world -", GATHERER).stderr.contains("standard input"));

    let standings = sandbox.ok("tournament gatherer.ant spinner.brain --worlds 1 --rounds 9 --out r.jsonl");
    assert_eq!(piped("standings -", &sandbox.read("r.jsonl")).stdout, standings);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = Sandbox::new();
    for arguments in
        ["run gatherer.ant --dump", "world", "completions zsh", "run gatherer.ant --rounds 1 --json"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.process(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &[][..]), "{arguments}");
    }
}

#[test]
fn colour_is_for_terminals_and_obeys_no_color() {
    let sandbox = Sandbox::new();
    let is_coloured = |variables: &[&str]| {
        let variables = variables.iter().map(|name| (name, "1"));
        Ran::of(sandbox.command("check absent.ant").envs(variables)).stderr.contains('\x1b')
    };
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&[]) && !is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn there_is_no_progress_bar_off_a_terminal() {
    assert_eq!(
        Sandbox::new().antsc("tournament gatherer.ant spinner.brain --rounds 50").success().stderr,
        ""
    );
}

#[cfg(target_os = "linux")] // Only Linux allows a file name that is not Unicode.
#[test]
fn odd_file_names_play_and_stay_text() {
    use std::os::unix::ffi::OsStrExt;
    let sandbox = Sandbox::new();
    let names: [&[u8]; 6] = [
        b"a b.ant",
        b"a@b=1.ant",
        b"\"q\".ANT",
        b"new\nline\x1b[2J.ant",
        b"caf\xe9.ant",
        "蟻.ant".as_bytes(),
    ];
    for name in names {
        sandbox.write(std::path::Path::new("odd").join(std::ffi::OsStr::from_bytes(name)), GATHERER);
    }
    let standings = sandbox.ok("tournament odd --world meadow.world --rounds 9 --out r.jsonl");
    assert!(standings.starts_with("30 matches") && !standings.contains('\x1b'), "{standings}");
    assert_eq!(sandbox.ok("standings r.jsonl"), standings);

    sandbox.write("team@x=1", GATHERER);
    sandbox.write("-n.ant", GATHERER);
    sandbox.ok("check -- team@x=1 -n.ant");
}
