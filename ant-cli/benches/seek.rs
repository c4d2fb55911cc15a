//! What a seek in `antsc view` costs, request and JSON included, as a share of one full match.
//!
//! `cargo bench -p ant-cli --bench seek [-- RED BLACK]`, with whole paths. It fails if a target is missed.

#[path = "../tests/debugging/client.rs"]
mod client;

use std::hint::black_box;
use std::time::{Duration, Instant};

use ant_core::Source;
use ant_sim::{DEFAULT_SEED, IntoBrain, MATCH_ROUNDS, World, play};

const FORAGER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/forager.ant");
const MAX_SHARE: f64 = 0.1;
const MAX_MEGABYTES: f64 = 200.0;

/// A prime, so that the rounds fall at every distance from a checkpoint.
const STRIDE: usize = 251;

fn main() {
    let mut paths: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    paths.resize(2, FORAGER.to_owned());
    let [red, black] = [0, 1].map(|it| Source::read(&paths[it]).unwrap().into_brain());
    let world = World::built_in();
    let whole = fastest(&[MATCH_ROUNDS], |rounds| play(&world, &red, &black, DEFAULT_SEED, rounds))[0];
    println!("one match: {whole:.1?}");

    let viewer = client::Viewer::start(&paths);
    viewer.ask("/api/match", "");
    let mut worst_share: f64 = 0.0;
    for (name, query) in [("a seek", ""), ("a seek with an ant's path and history", "&ant=40")] {
        let rounds: Vec<u32> = (0..=MATCH_ROUNDS).rev().step_by(STRIDE).collect();
        let times = fastest(&rounds, |round| viewer.ask(&format!("/api/frame?round={round}{query}"), ""));
        let shares: Vec<f64> = times.iter().map(|time| time.div_duration_f64(whole)).collect();
        let mean = shares.iter().sum::<f64>() / shares.len() as f64;
        let worst = shares.into_iter().fold(0.0, f64::max);
        println!("{name}: {:.1}% of a match on average, {:.1}% at worst", 100.0 * mean, 100.0 * worst);
        worst_share = worst_share.max(worst);
    }
    if let Some(megabytes) = peak_megabytes(viewer.process.id()) {
        println!("the server's peak memory: {megabytes:.0} MB");
        assert!(megabytes < MAX_MEGABYTES);
    }
    assert!(worst_share < MAX_SHARE);
}

/// The best time for each round. Whichever is slowest so far is tried again and again, so that the worst
/// figure is the job's own, and not that of whatever else the machine was doing.
fn fastest<T>(rounds: &[u32], job: impl Fn(u32) -> T) -> Vec<Duration> {
    let mut best = vec![Duration::MAX; rounds.len()];
    for _ in 0..4 * rounds.len() + 40 {
        let (slowest, &round) = best.iter_mut().zip(rounds).max_by_key(|(time, _)| **time).unwrap();
        let start = Instant::now();
        black_box(job(round));
        *slowest = start.elapsed().min(*slowest);
    }
    best
}

/// Only Linux tells.
fn peak_megabytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes * 1.024 / 1000.0)
}
