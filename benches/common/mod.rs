//! Scratch crates, and the CPU time that Cargo spends on them.

#[allow(dead_code, reason = "each benchmark uses only some of it")]
#[path = "../../tests/macros/scratch.rs"]
mod scratch;

pub use scratch::Scratch;

/// Runs Cargo in the crate, and returns the CPU seconds that it and its child processes took.
pub fn cargo_seconds(user: &Scratch, arguments: &[&str]) -> f64 {
    let start = children_seconds();
    user.stdout(arguments);
    children_seconds() - start
}

/// The user and system time of every child process that has ended.
fn children_seconds() -> f64 {
    let stat = std::fs::read_to_string("/proc/self/stat").expect("this benchmark needs Linux");
    let after_name = stat.rsplit_once(") ").unwrap().1;
    after_name.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}
