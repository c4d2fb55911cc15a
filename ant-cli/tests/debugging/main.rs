//! `antsc view`, `profile`, `run --picture`, and brains in Rust files. The page has tests of its own.

mod client;
mod export;
mod picture;
mod profile;
mod rust_files;
mod view;

use std::fs;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use tempfile::TempDir;

/// Red walks east into a trap, and dies there in round 16 if black stands still.
const TRAP: &str = "5\n3\n. . - - .\n + . . - .\n. . - - .\n";

/// In the trap it dies on line 1, with line 2 next.
const DOOMED: &str = "\
fun walk_into_trap() { move; move }
fun innocent() { mark 0 }
walk_into_trap();
innocent();
loop { turn Left }
";

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(TempDir::new().unwrap());
        for (name, text) in [("trap.world", TRAP), ("still.ant", "Drop 0")].iter().chain(files) {
            folder.write(name, text);
        }
        folder
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn antsc(&self, args: &str) -> Assert {
        Command::new(env!("CARGO_BIN_EXE_antsc")).current_dir(&self.0).args(args.split(' ')).assert()
    }

    fn output(&self, args: &str) -> String {
        String::from_utf8(self.antsc(args).success().get_output().stdout.clone()).unwrap()
    }

    #[track_caller]
    fn refuses(&self, args: &str, code: i32, cause: &str) {
        let errors = String::from_utf8(self.antsc(args).code(code).get_output().stderr.clone()).unwrap();
        assert!(errors.contains(cause), "{errors}");
    }
}
