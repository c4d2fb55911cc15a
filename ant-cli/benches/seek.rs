//! Measures the CPU time that the server of `antsc view` spends on a seek, including HTTP and JSON, as a share of
//! the time of one match. A benchmark library cannot do this, because the time is spent in another process.
//!
//! Run `cargo bench -p ant-cli --bench seek [-- RED BLACK]` on Linux, with absolute paths. If `ANTSC_BASELINE` names
//! another `antsc`, the two servers take turns at each round. The benchmark fails if a target is missed.

#[path = "../tests/debugging/client.rs"]
mod client;

use std::hint::black_box;
use std::time::Duration;
use std::{env, fs};

use ant_core::Source;
use ant_sim::{DEFAULT_SEED, IntoBrain, MATCH_ROUNDS, World, play};
use client::Viewer;
use cpu_time::ThreadTime;

const FORAGER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/forager.ant");
const MAX_SHARE: f64 = 0.1;
const MAX_MEGABYTES: f64 = 200.0;

/// The step between the requested rounds. It is a prime, so that they fall at every distance from a checkpoint.
const STRIDE: usize = 251;

/// Each figure is the best of this many.
const TRIES: usize = 5;

fn main() {
    let mut args: Vec<String> = env::args().skip(1).filter(|arg| arg != "--bench").collect();
    args.resize(2, FORAGER.to_owned());
    let [red, black] = [0, 1].map(|colour| Source::read(&args[colour]).unwrap().into_brain());
    let world = World::built_in();
    let time_match = |_| {
        let start = ThreadTime::now();
        black_box(play(&world, &red, &black, DEFAULT_SEED, MATCH_ROUNDS));
        start.elapsed()
    };
    let whole = (0..TRIES).map(time_match).min().unwrap();
    println!("one match: {whole:.1?}");

    args.push("--no-open".to_owned());
    let home = tempfile::tempdir().unwrap();
    let programs = [env!("CARGO_BIN_EXE_antsc").into()].into_iter().chain(env::var_os("ANTSC_BASELINE"));
    let viewers: Vec<_> =
        programs.map(|antsc| Viewer::start(&mut Viewer::command(antsc, home.path(), &args))).collect();
    for (name, query) in [("a seek", ""), ("a seek with an ant's path and history", "&ant=40")] {
        let times = time_seeks(&viewers, query);
        let mean = |times: &[Duration]| times.iter().sum::<Duration>() / times.len() as u32;
        let own = mean(&times[0]);
        let worst = times[0].iter().max().unwrap().div_duration_f64(whole);
        let share = own.div_duration_f64(whole);
        println!(
            "{name}: {own:.2?}, {:.1}% of a match on average, {:.1}% at worst",
            100.0 * share,
            100.0 * worst
        );
        if let Some(baseline) = times.get(1) {
            println!("  {:.2} of the baseline's time", own.div_duration_f64(mean(baseline)));
        }
        assert!(worst < MAX_SHARE);
    }
    let megabytes = peak_megabytes(&viewers[0]);
    println!("the server's peak memory: {megabytes:.0} MB");
    assert!(megabytes < MAX_MEGABYTES);
}

/// Returns each viewer's best time at each round.
fn time_seeks(viewers: &[Viewer], query: &str) -> Vec<Vec<Duration>> {
    let rounds: Vec<u32> = (0..=MATCH_ROUNDS).rev().step_by(STRIDE).collect();
    let mut best = vec![vec![Duration::MAX; rounds.len()]; viewers.len()];
    for (index, round) in (0..TRIES).flat_map(|_| rounds.iter().enumerate()) {
        for (viewer, times) in viewers.iter().zip(&mut best) {
            let before = cpu_time(viewer);
            viewer.ask(&format!("api/frame?round={round}{query}"), "");
            // The total can fall, because the time of a thread that has ended is no longer listed.
            let spent = cpu_time(viewer).checked_sub(before);
            times[index] = times[index].min(spent.unwrap_or(Duration::MAX));
        }
    }
    best
}

/// Returns the CPU time of all the server's threads. Linux updates a thread's time when the thread goes to sleep, so
/// this function first waits until no thread is running.
fn cpu_time(viewer: &Viewer) -> Duration {
    let read = |name: &str| -> Vec<String> {
        let threads = fs::read_dir(format!("/proc/{}/task", viewer.process.id())).unwrap().flatten();
        threads.filter_map(|thread| fs::read_to_string(thread.path().join(name)).ok()).collect()
    };
    while read("status").iter().any(|status| status.contains("(running)")) {
        std::thread::yield_now();
    }
    let nanoseconds = |figures: &String| figures.split(' ').next().unwrap().parse::<u64>().unwrap();
    Duration::from_nanos(read("schedstat").iter().map(nanoseconds).sum())
}

fn peak_megabytes(viewer: &Viewer) -> f64 {
    let status = fs::read_to_string(format!("/proc/{}/status", viewer.process.id())).unwrap();
    let kilobytes = status.split_once("VmHWM:").unwrap().1.split_whitespace().next().unwrap();
    kilobytes.parse::<f64>().unwrap() * 1.024 / 1000.0
}
