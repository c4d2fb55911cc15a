//! Times the compiler: on the champion of 0.2.0, on programs of growing size, and on the largest sources. The
//! baseline is one match on the plain simulator of the tests.
//!
//! Run it with `cargo bench -p ant-sim --bench compile`. With `--profile dev` the compiler is unoptimised, as it is
//! inside the macros.

#[allow(dead_code, reason = "only its speed is wanted here")]
#[path = "../tests/engine/plain.rs"]
mod plain;

use ant_core::{Options, Source, compile_with, load};
use ant_sim::{DEFAULT_SEED, Game, MATCH_ROUNDS, World};
use divan::{Bencher, Divan};
use plain::Plain;

fn main() {
    Divan::default().sample_count(5).config_with_args().main();
    if let Some(peak) = peak_memory() {
        println!("peak memory: {peak}");
    }
}

/// Returns the peak resident memory of this process, which only Linux reports. Divan's allocation profiler would
/// slow down every benchmark that is timed here.
fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().to_owned()))
}

#[divan::bench]
fn baseline_plain_match(bencher: Bencher) {
    let source = Source::new("forager.brain", include_str!("forager.brain"));
    let forager = load(source, &Options::default()).unwrap().brain;
    let start = Game::new(&World::built_in(), &forager, &forager, DEFAULT_SEED);
    bencher.bench(|| Plain::new(&start, [&forager; 2], DEFAULT_SEED).run(MATCH_ROUNDS, &mut ()));
}

mod champion {
    use std::path::Path;
    use std::sync::Arc;

    use ant_core::loader::{Disk, Overlay};
    use ant_core::table::{Layout, write_labelled, write_numbered};
    use ant_core::{Brain, StateReport};

    use super::*;

    const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/slope-champion");

    fn source() -> Source {
        Source::read(Path::new(FOLDER).join("main.ant")).unwrap()
    }

    fn brain() -> Brain {
        compile_with(source(), &Options::default()).unwrap().brain
    }

    #[divan::bench]
    fn compile(bencher: Bencher) {
        bencher.with_inputs(source).bench_values(|source| compile_with(source, &Options::default()).unwrap());
    }

    #[divan::bench]
    fn analyse(bencher: Bencher) {
        bencher.with_inputs(source).bench_values(|source| ant_core::analyse(source, &Options::default()));
    }

    #[divan::bench]
    fn states(bencher: Bencher) {
        bencher
            .with_inputs(source)
            .bench_values(|source| StateReport::new(source, &Options::default()).unwrap());
    }

    /// One read of `heading` pushes the champion past the limit.
    #[divan::bench]
    fn too_many_states(bencher: Bencher) {
        let file = Path::new(FOLDER).join("fetch.ant");
        let text =
            std::fs::read_to_string(&file).unwrap().replace("fun give_up() {", "fun give_up() { face(0);");
        let loader = Arc::new(Overlay::new([(file, text.into())], Arc::new(Disk)));
        let options = Options { loader: Some(loader), ..Options::default() };
        bencher.with_inputs(source).bench_local_values(|source| compile_with(source, &options).unwrap_err());
    }

    #[divan::bench]
    fn read_numbered_table(bencher: Bencher) {
        let text = write_numbered(&brain());
        bencher.bench(|| load(Source::new("", &text), &Options::default()).unwrap());
    }

    #[divan::bench]
    fn read_labelled_table(bencher: Bencher) {
        let text = write_labelled(&brain(), Layout::Copied).text;
        bencher.bench(|| load(Source::new("", &text), &Options::default()).unwrap());
    }
}

/// Each benchmark's argument is about the number of states that its program compiles to.
mod growth {
    use super::*;

    const STATES: [usize; 3] = [1_000, 10_000, 100_000];

    fn bench_compile(bencher: Bencher, text: &str) {
        let source = Source::new("growth.ant", text);
        let options = Options { max_states: 200_000, ..Options::default() };
        bencher.bench_local(|| compile_with(source.clone(), &options).unwrap());
    }

    #[divan::bench(args = STATES)]
    fn scout(bencher: Bencher, states: usize) {
        let reach = (states * 39).div_ceil(10_000);
        bench_compile(bencher, &include_str!("scout.ant").replace("reach = 10", &format!("reach = {reach}")));
    }

    #[divan::bench(args = STATES)]
    fn chain(bencher: Bencher, states: usize) {
        bench_compile(bencher, &format!("repeat {} {{ wait }}; drop", states - 2));
    }

    #[divan::bench(args = STATES)]
    fn match_arms(bencher: Bencher, states: usize) {
        let arm = |state| format!("{state} => {{ state = if move {{ {} }} else {{ 0 }} }}\n", state + 1);
        let arms: String = (0..states - 1).map(arm).collect();
        bench_compile(bencher, &format!("let state = 0; loop {{ match state {{ {arms} _ => drop }} }}"));
    }
}

/// Each source is one line, repeated up to the limit on a source's size. The compiler must refuse it quickly.
#[divan::bench_group(sample_count = 1)]
mod largest_source {
    use ant_core::MAX_SOURCE_BYTES;

    use super::*;

    fn bench_refusal(bencher: Bencher, line: &str) {
        let source = Source::new("largest.ant", &line.repeat(MAX_SOURCE_BYTES / line.len()));
        bencher.bench(|| assert!(compile_with(source.clone(), &Options::default()).is_err()));
    }

    #[divan::bench]
    fn instructions(bencher: Bencher) {
        bench_refusal(bencher, "drop;");
    }

    #[divan::bench]
    fn branches(bencher: Bencher) {
        bench_refusal(bencher, "if sense Ahead Food { move else { turn Left } } else { mark 1 };\n");
    }

    #[divan::bench]
    fn variables(bencher: Bencher) {
        bench_refusal(bencher, "let x = 1 + 2;\n");
    }
}
