//! Whole runs of `antsc`. In a command, `{N}` stands for `N` times the size.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use divan::Bencher;
use tempfile::TempDir;

use crate::{SIZES, inputs};

/// The opponent of the commands that play many matches. Their matches are short, so that the rest of the work shows.
const FIELD: &str = "--against builtin:forager --rounds 2000";

fn antsc(folder: &Path, command: &str, size: usize) {
    let scaled = |word: &str| match word.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
        Some(number) => (number.parse::<usize>().unwrap() * size).to_string(),
        None => word.to_owned(),
    };
    let mut process = Command::new(env!("CARGO_BIN_EXE_antsc"));
    process.args(command.split_whitespace().map(scaled)).current_dir(folder).env("RAYON_NUM_THREADS", "1");
    if command.contains("sized.ant") && !command.starts_with("fmt") {
        process.args(["--max-states", &inputs::MAX_STATES.to_string()]);
    }
    let output = process.stdout(Stdio::null()).output().unwrap();
    assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
}

/// Times the last of the commands, after running the others once. Only the files whose names say so grow with the size.
fn bench(bencher: Bencher, size: usize, commands: &[&str]) {
    let folder = TempDir::new().unwrap();
    for (name, text) in [
        ("usual.ant", inputs::colony(1)),
        ("sized.ant", inputs::colony(size)),
        ("sized-tests.ant", inputs::tests(size)),
        ("sized-params.ant", inputs::tunable(size)),
        ("sized.world", inputs::world(size).to_string()),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let (timed, setup) = commands.split_last().unwrap();
    setup.iter().for_each(|command| antsc(folder.path(), command, size));
    bencher.bench(|| antsc(folder.path(), timed, size));
}

macro_rules! commands {
    ($($name:ident: $($command:literal),+;)*) => {$(
        #[divan::bench(args = SIZES)]
        fn $name(bencher: Bencher, size: usize) {
            bench(bencher, size, &[$(&$command.replace("FIELD", FIELD)),+]);
        }
    )*};
}

commands! {
    build_program: "build sized.ant -o out.brain";
    build_table: "build sized.ant -o in.brain", "build in.brain --max-states 200000 -o out.brain";
    check_program: "check sized.ant";
    check_world: "check sized.world";
    compare_matches: "compare usual.ant usual.ant@patience=19 FIELD --margin 0.5 --budget {200}";
    equiv_programs: "equiv sized.ant sized.ant";
    fmt_program: "fmt sized.ant", "fmt sized.ant --check";
    profile_ants: "profile usual.ant --world sized.world";
    profile_many_matches: "profile usual.ant FIELD --worlds {50}";
    profile_program: "profile sized.ant";
    run_ants: "run usual.ant --world sized.world";
    run_dump: "run usual.ant --dump --rounds {20}";
    run_ledger: "run usual.ant --ledger --world sized.world";
    run_picture: "run usual.ant --picture out.svg --world sized.world";
    run_program: "run sized.ant";
    standings_site: "tournament usual.ant builtin:homer builtin:idle --rounds 1 --seeds {100} --out in.jsonl", "standings in.jsonl --html site";
    states_program: "states sized.ant";
    test_blocks: "test sized-tests.ant";
    tournament_matches: "tournament usual.ant FIELD --worlds {100}";
    trace_rounds: "trace usual.ant --ant 40 --rounds {10000}";
    trace_search: "trace usual.ant --role carry_home_3 --world sized.world";
    tune_matches: "tune usual.ant FIELD --holdout 2 --budget {200}";
    tune_params: "tune sized-params.ant FIELD --holdout 2 --budget 1000";
    view_export: "view usual.ant --export out.html --world sized.world";
    world_conversion: "world sized.world --format brain -o out.world";
}
