//! What each profile setting costs and gains in a user's crate: `cargo bench --bench user_crate`.
//!
//! For each setting it times a cold `cargo run` of the README's example. It then times the jobs in `jobs.rs`
//! against a release build. All times are CPU times.

#[path = "../common/mod.rs"]
mod common;

use std::fs;

use common::{Scratch, cargo_seconds};

const README: &str = include_str!("../../README.md");
const OPTIMISE_EVERYTHING: &str = "[profile.dev.package.\"*\"]\nopt-level = 3\n";
const TRIES: usize = 15;

/// Gives a crate a target folder of its own. `Scratch::new` deletes it, so the first build is cold.
const OWN_TARGET: &str = "--target-dir=target";

/// The name of a job and the milliseconds that it took.
type Timing = (String, f64);

/// Returns the README's first code block in the given language.
fn readme_block(language: &str) -> &'static str {
    let (_, rest) = README.split_once(&format!("```{language}\n")).expect("the README has such a block");
    rest.split_once("```").unwrap().0
}

/// Creates a crate whose main program is the README's example, with `setting` at the end of its manifest.
fn user_crate(name: &str, setting: &str) -> Scratch {
    let user = Scratch::new(name, &[("ant-lang", ".")]);
    let manifest = fs::read_to_string(user.folder.join("Cargo.toml")).unwrap();
    user.write("Cargo.toml", &format!("{manifest}cpu-time = \"1\"\n{setting}"));
    user.write("src/main.rs", readme_block("rust"));
    user.write("examples/jobs.rs", include_str!("jobs.rs"));
    user
}

/// Runs `jobs.rs` once, with one more argument for Cargo.
fn run_jobs(user: &Scratch, argument: &str) -> Vec<Timing> {
    let output = user.stdout(&["run", "--example=jobs", argument]);
    let lines = output.lines().map(|line| line.split_once('=').unwrap());
    lines.map(|(job, milliseconds)| (job.to_owned(), milliseconds.parse().unwrap())).collect()
}

/// Returns each build's best time for each job. The builds take turns, so that a busy spell slows them all.
fn best_timings(builds: &[(&Scratch, &str)]) -> Vec<Vec<Timing>> {
    let mut best: Vec<_> = builds.iter().map(|(user, argument)| run_jobs(user, argument)).collect();
    for _ in 1..TRIES {
        for ((user, argument), timings) in builds.iter().zip(&mut best) {
            for ((_, best_time), (_, time)) in timings.iter_mut().zip(run_jobs(user, argument)) {
                *best_time = best_time.min(time);
            }
        }
    }
    best
}

fn print_row(label: &str, release: &str, dev: impl IntoIterator<Item = String>) {
    print!("{label:36}{release:>10}");
    for cell in dev {
        print!("{cell:>16}");
    }
    println!();
}

fn main() {
    let settings =
        [("no-setting", ""), ("readme", readme_block("toml")), ("everything", OPTIMISE_EVERYTHING)];
    print_row("", "release", settings.map(|(name, _)| name.to_owned()));

    let users = settings.map(|(name, setting)| user_crate(name, setting));
    let cold = users.each_ref().map(|user| cargo_seconds(user, &["run", OWN_TARGET]));
    let [.., everything] = cold;
    print_row("From cold to a first match", "", cold.map(|seconds| format!("{seconds:.1} s")));
    print_row("  against everything", "", cold.map(|seconds| format!("{:.2}x", seconds / everything)));

    let mut builds = vec![(&users[0], "--release")];
    builds.extend(users.iter().map(|user| (user, OWN_TARGET)));
    let timings = best_timings(&builds);
    let (release, dev) = timings.split_first().unwrap();
    for (index, (job, baseline)) in release.iter().enumerate() {
        let ratios = dev.iter().map(|timings| format!("{:.2}x", timings[index].1 / baseline));
        print_row(job, &format!("{baseline:.2} ms"), ratios);
    }
}
