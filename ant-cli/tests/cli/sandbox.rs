//! A folder to run `antsc` in, and small files to put there.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Output;
use std::{env, fs};

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

pub const ANTSC: &str = env!("CARGO_BIN_EXE_antsc");

/// A program that gathers more food the longer it walks straight, up to a point.
pub const WALKER: &str = "param straight = 6 in 1..=40;
fun wander() {
    if flip straight { if flip 2 { turn Left } else { turn Right } } else { move else { turn Left } }
}
loop {
    while sense Here Home or not pickup { wander() }
    while not sense Here Home { wander() }
    drop
}
";

/// A numbered table that wanders and gathers.
pub const GATHERER: &str = "Flip 4 1 2
Turn Left 2
Move 3 1
Sense Here 4 5 Home
Drop 0
PickUp 0 0
";

/// A `.brain` that gathers nothing, with a `Goto` of its own.
pub const SPINNER: &str = "spin:\n  Turn Left\n  Goto spin\n";

pub const MEADOW: &str = "8
6
# # # # # # # #
 # + + . 9 . . #
# . . 9 . 9 . #
 # . 9 . . . . #
# . . . 9 - - #
 # # # # # # # #
";

pub struct Sandbox(TempDir);

/// What a command did.
#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    /// It holds `walker.ant`, `gatherer.ant`, `spinner.brain` and `meadow.world`.
    pub fn new() -> Self {
        let sandbox = Sandbox(TempDir::new().unwrap());
        sandbox.write("walker.ant", WALKER);
        sandbox.write("gatherer.ant", GATHERER);
        sandbox.write("spinner.brain", SPINNER);
        sandbox.write("meadow.world", MEADOW);
        sandbox
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The text of each file in a folder, by its name.
    pub fn texts(&self, folder: &str) -> BTreeMap<String, String> {
        let files = self.path(folder).read_dir().unwrap().map(Result::unwrap);
        files
            .map(|file| (file.file_name().display().to_string(), fs::read_to_string(file.path()).unwrap()))
            .collect()
    }

    pub fn sorted_lines(&self, name: &str) -> Vec<String> {
        let mut lines: Vec<String> = self.read(name).lines().map(String::from).collect();
        lines.sort();
        lines
    }

    pub fn records(&self, name: &str) -> Vec<Value> {
        self.read(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// `antsc` with these space-separated arguments, not yet started.
    pub fn process(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(ANTSC);
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR").env_remove("MSYSTEM");
        command
    }

    pub fn command(&self, arguments: &str) -> Command {
        Command::from_std(self.process(arguments))
    }

    /// A program that runs in the sandbox, with `antsc` on its path.
    pub fn program(&self, name: &str) -> std::process::Command {
        let old_path = env::var_os("PATH").unwrap();
        let folders =
            [Path::new(ANTSC).parent().unwrap().to_owned()].into_iter().chain(env::split_paths(&old_path));
        let mut command = std::process::Command::new(name);
        command
            .current_dir(self.path(""))
            .env("PATH", env::join_paths(folders).unwrap())
            .env("HOME", self.path(""));
        command.env_remove("MSYSTEM");
        command
    }

    /// A script for bash.
    pub fn shell(&self, script: &str) -> Command {
        let mut command = self.program("bash");
        command.args(["-ec", script]);
        Command::from_std(command)
    }

    /// A command that `antsc` has printed, as the platform's own shell runs it.
    #[cfg(not(windows))]
    pub fn paste(&self, printed: &str) -> Command {
        self.shell(printed)
    }

    /// A command that `antsc` has printed, as the platform's own shell runs it.
    #[cfg(windows)]
    pub fn paste(&self, printed: &str) -> Command {
        use std::os::windows::process::CommandExt;
        let mut command = self.program("cmd");
        command.raw_arg(format!("/d /s /c \"{printed}\""));
        Command::from_std(command)
    }

    pub fn antsc(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        self.antsc(arguments).success().stdout
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        self.antsc(&format!("{arguments} --json")).success().json()
    }

    /// Checks that a command fails on bad input, with `words` in its messages.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &str) -> Ran {
        let ran = self.antsc(arguments);
        assert!(ran.status == Some(1) && ran.stderr.contains(words), "wanted `{words}` from {ran:#?}");
        ran
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let Output { status, stdout, stderr } = command.output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: status.code(), stdout, stderr }
    }

    #[track_caller]
    pub fn success(self) -> Self {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// The names in standings, best first.
pub fn ranking(standings: &Value) -> Vec<&str> {
    standings["entrants"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}
