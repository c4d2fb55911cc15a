//! Games in a user's crate, in the dev profile against release: `cargo bench --bench user_crate`.
//!
//! It builds `jobs.rs` in scratch crates, and runs them in turn so that a busy spell hits them all.

#[allow(dead_code)]
#[path = "../../tests/macros/scratch.rs"]
mod scratch;

use std::fs;

use scratch::Scratch;

const TRIES: usize = 5;

/// What the README tells users to add.
const SETTING: &str = "[profile.dev.package.\"*\"]\nopt-level = 3\n";

fn user_crate(name: &str, setting: &str) -> Scratch {
    let user = Scratch::new(name, &[("ant-lang", ".")]);
    let manifest = fs::read_to_string(user.folder.join("Cargo.toml")).unwrap();
    user.write("Cargo.toml", &format!("{manifest}cpu-time = \"1\"\n{setting}"));
    user.write("src/main.rs", include_str!("jobs.rs"));
    user.write("src/forager.ant", include_str!("../../examples/forager.ant"));
    user
}

fn main() {
    let (plain, with_setting) = (user_crate("plain-dev", ""), user_crate("with-setting", SETTING));
    let builds = [(&plain, "release"), (&plain, "dev"), (&with_setting, "dev")];
    let mut jobs: Vec<(String, [f64; 3])> = Vec::new();
    for _ in 0..TRIES {
        for (build, (user, profile)) in builds.iter().enumerate() {
            for (job, line) in user.stdout(&["run", "--profile", profile]).lines().enumerate() {
                let (name, milliseconds) = line.split_once('=').unwrap();
                if job == jobs.len() {
                    jobs.push((name.to_owned(), [f64::MAX; 3]));
                }
                jobs[job].1[build] = jobs[job].1[build].min(milliseconds.parse().unwrap());
            }
        }
    }
    println!(
        "{:32}{:>10}{:>20}{:>20}",
        format!("CPU time, best of {TRIES}"),
        "release",
        "dev",
        "dev, setting"
    );
    for (name, [release, dev, cured]) in jobs {
        let [dev, cured] = [dev, cured].map(|time| format!("{time:.1} ms, {:.1}x", time / release));
        println!("{name:32}{release:7.1} ms{dev:>20}{cured:>20}");
    }
}
