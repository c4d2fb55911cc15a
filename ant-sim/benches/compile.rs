//! The compiler beside one match on the plain simulator, how its cost grows with the states, and what the
//! largest sources take.
//!
//! `cargo bench -p ant-sim --bench compile`. With `--profile dev` it runs unoptimised, as in the macro.

#[allow(dead_code, reason = "only its speed is wanted here")]
#[path = "../tests/engine/plain.rs"]
mod plain;

use std::error::Error;
use std::hint::black_box;

use ant_core::table::{Layout, write_labelled, write_numbered};
use ant_core::{MAX_SOURCE_BYTES, Options, Source, analyse, compile_with, load};
use ant_sim::{DEFAULT_SEED, Game, MATCH_ROUNDS, World};
use cpu_time::ThreadTime;
use plain::Plain;

const TRIES: usize = 5;

/// Makes a program of about as many thousand states as it is given.
type Program = fn(usize) -> String;

const PROGRAMS: [(&str, Program); 3] = [
    ("scout", |size| {
        include_str!("scout.ant").replace("reach = 10", &format!("reach = {}", (size * 39).div_ceil(10)))
    }),
    ("chain", |size| format!("repeat {} {{ wait }}; drop", size * 1_000 - 2)),
    ("match", |size| {
        let arm = |state| format!("{state} => {{ state = if move {{ {} }} else {{ 0 }} }}\n", state + 1);
        let arms: String = (0..size * 1_000 - 1).map(arm).collect();
        format!("let state = 0; loop {{ match state {{ {arms} _ => drop }} }}")
    }),
];

/// Lines that fill a source.
const FLAT: [(&str, &str); 3] = [
    ("instructions", "drop;"),
    ("branches", "if sense Ahead Food { move else { turn Left } } else { mark 1 };\n"),
    ("variables", "let x = 1 + 2;\n"),
];

fn main() -> Result<(), Box<dyn Error>> {
    let forager = Source::new("forager.brain", include_str!("forager.brain"));
    let forager = load(forager, &Options::default())?.brain;
    let start = Game::new(&World::built_in(), &forager, &forager, DEFAULT_SEED);
    let baseline = best_time(|| Plain::new(&start, [&forager; 2], DEFAULT_SEED).run(MATCH_ROUNDS, &mut ()));
    println!("one match on the plain simulator: {baseline:.1} ms\n");

    let champion = Source::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/champion/main.ant"))?;
    let compiling = best_time(|| drop(black_box(compile_with(champion.clone(), &Options::default()))));
    let analysing = best_time(|| drop(black_box(analyse(champion.clone(), &Options::default()))));
    println!("the champion: compiled in {compiling:.1} ms, {:.3} of a match", compiling / baseline);
    println!("  analysed in {analysing:.1} ms, {:.3} of a compile", analysing / compiling);
    let brain = compile_with(champion, &Options::default())?.brain;
    let (numbered, labelled) = (write_numbered(&brain), write_labelled(&brain, Layout::Copied).text);
    for (format, text) in [("numbered table", numbered), (".brain", labelled)] {
        let reading = best_time(|| drop(black_box(load(Source::new("", &text), &Options::default()))));
        println!("  its {format} read in {reading:.1} ms, {:.3} of a match", reading / baseline);
    }

    println!("\nprogram   states        ms  of a match  growth");
    let options = Options { max_states: 200_000, ..Options::default() };
    for (name, program) in PROGRAMS {
        let mut previous = None;
        for size in [1, 10, 100] {
            let source = Source::new(name, &program(size));
            let states = compile_with(source.clone(), &options)?.brain.states().len();
            let time = best_time(|| drop(black_box(compile_with(source.clone(), &options))));
            let growth =
                previous.replace(time).map_or(String::new(), |before| format!("{:.1}", time / before));
            println!("{name:<8}{states:>8}{time:>10.2}{:>12.3}{growth:>8}", time / baseline);
        }
    }

    println!("\n16 MiB of         ms  in matches");
    for (name, line) in FLAT {
        let source = Source::new(name, &line.repeat(MAX_SOURCE_BYTES / line.len()));
        let time = time(|| drop(black_box(compile_with(source.clone(), &Options::default()))));
        println!("{name:<12}{time:>8.0}{:>12.1}", time / baseline);
    }
    if let Some(peak) = peak_memory() {
        println!("the most memory that any of them took: {peak} MiB");
    }
    Ok(())
}

/// In MiB. Only Linux tells.
fn peak_memory() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<usize>().ok()?;
    Some(kibibytes >> 10)
}

fn best_time(job: impl Fn()) -> f64 {
    (0..TRIES).map(|_| time(&job)).fold(f64::MAX, f64::min)
}

/// In milliseconds of CPU time.
fn time(job: impl Fn()) -> f64 {
    let clock = ThreadTime::now();
    job();
    clock.elapsed().as_secs_f64() * 1000.0
}
