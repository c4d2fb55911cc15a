//! How soon `antsc lsp` answers while a colony of 9,603 states is edited, and whether its memory grows.
//!
//! `ANT_BASELINE=/path/to/antsc cargo bench -p ant-cli --bench lsp`, with the optimised `antsc` of commit ff62475.
//! It fails if a target is missed. Memory is measured only on Linux.
//!
//! It does not use `divan`, which times each function alone and only prints the result. This benchmark alternates its
//! runs with the baseline's, checks their ratios, and discards a hover that turns out not to have overlapped a compile.

#[path = "../tests/lsp/client.rs"]
mod client;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use ant_core::loader::canonicalize;
use serde_json::{Value, json};

use client::Client;

/// The champion of the first release, which the baseline can compile.
const CHAMPION: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/release/champion");
const RUNS: usize = 51;
/// The target for diagnostics and for a hover during a compile, as a share of the baseline's compile time.
const MAX_SHARE: f64 = 0.2;
/// The target for the change in memory between 100 and 10,000 edits, as a share of the first figure.
const MAX_GROWTH: f64 = 0.2;

/// An editor that has one file of the champion open, and types more text at its end.
struct Typist {
    client: Client,
    uri: String,
    saved: String,
    version: usize,
}

impl Typist {
    fn new(folder: &Path, home: &Path) -> Typist {
        let part = folder.join("forage.ant");
        let uri = client::uri(&part);
        let saved = std::fs::read_to_string(part).unwrap();
        let mut client = Client::start(home, json!({ "capabilities": {}, "rootUri": client::uri(folder) }));
        client.open(&uri, &saved);
        Typist { client, uri, saved, version: 1 }
    }

    /// Replaces the added text, and returns the first diagnostics for the new version.
    fn write(&mut self, added: &str) -> Value {
        self.version += 1;
        self.client.unread.clear();
        self.client.change(&self.uri, self.version, &format!("{}{added}", self.saved));
        self.client.diagnostics(&self.uri, |list| list["version"] == self.version)["diagnostics"].take()
    }

    fn hover_on_first_function(&mut self) -> String {
        let line = self.saved.lines().position(|line| line.starts_with("fun ")).unwrap();
        let hover = self.client.ask("textDocument/hover", client::place(&self.uri, line, 5));
        hover["contents"]["value"].as_str().unwrap().to_owned()
    }

    fn wait_for_compile(&mut self) {
        assert!(self.client.lenses(&self.uri)[0].ends_with(" of 10,000 states"));
    }

    /// Compiles the saved text, and then returns the server's resident memory in megabytes.
    fn resident_memory(&mut self) -> Option<f64> {
        self.write("");
        self.wait_for_compile();
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.client.process.id())).ok()?;
        let kilobytes = status.split_once("VmRSS:")?.1.split_whitespace().next()?;
        Some(kilobytes.parse::<f64>().ok()? / 1024.0)
    }
}

fn timed<T>(times: &mut Vec<Duration>, job: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = job();
    times.push(start.elapsed());
    result
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

/// Prints the median time of each answer, and returns the larger of the two shares that have a target.
fn answer_times(mut typist: Typist, mut baseline: Command) -> f64 {
    let [mut compiles, mut errors, mut busy_hovers, mut idle_hovers, mut figures] = [const { Vec::new() }; 5];
    for _ in 0..RUNS {
        assert!(timed(&mut compiles, || baseline.output()).unwrap().status.success(), "the baseline fails");

        // This edit leaves a compile running while the next edit is timed.
        typist.write(" ");
        let found = timed(&mut errors, || typist.write("fun _wrong() { turn 3; unknown() }"));
        assert_eq!([&found[0]["code"], &found[1]["code"]], ["type-mismatch", "unknown-name"]);

        timed(&mut figures, || {
            typist.write("");
            // On a busy machine the compile can be over before the client has had its turn.
            if !timed(&mut busy_hovers, || typist.hover_on_first_function()).ends_with("being counted.") {
                busy_hovers.pop();
            }
            typist.wait_for_compile();
        });
        assert!(timed(&mut idle_hovers, || typist.hover_on_first_function()).contains("Rounds: "));
    }
    assert!(busy_hovers.len() > RUNS / 2, "the hovers waited for the compile");
    let compile = median(compiles);
    println!("the baseline compiles the champion: {compile:.1?}");
    let show = |name: &str, times| {
        let time = median(times);
        println!("{name}: {time:.2?}, {:.1}% of that", 100.0 * time.div_duration_f64(compile));
        time.div_duration_f64(compile)
    };
    let worst = show("errors of names and types", errors).max(show("a hover during a compile", busy_hovers));
    show("a hover with no compile", idle_hovers);
    show("the states and rounds", figures);
    worst
}

/// Types one function after another, each with new names, a character at a time.
fn memory_growth(mut typist: Typist) -> Option<f64> {
    let texts = (0..).flat_map(|n| {
        let function = format!("fun _step_{n}(side_{n}) {{ if sense Ahead Food {{ turn side_{n} }} }}");
        (1..=function.len()).map(move |length| function[..length].to_owned())
    });
    let mut early = 0.0;
    for (edits, text) in (1..=10_000).zip(texts) {
        typist.write(&text);
        if edits % 10 == 0 {
            let end = client::place(&typist.uri, typist.saved.lines().count(), text.len());
            typist.client.ask("textDocument/completion", end);
            typist.hover_on_first_function();
        }
        if text.ends_with("} }") {
            typist.wait_for_compile();
        }
        if edits == 100 {
            early = typist.resident_memory()?;
        }
    }
    let late = typist.resident_memory()?;
    let growth = late / early - 1.0;
    println!("memory: {early:.1} MB after 100 edits, {late:.1} MB after 10,000 ({:+.1}%)", 100.0 * growth);
    Some(growth)
}

fn main() {
    let Some(baseline) = std::env::var_os("ANT_BASELINE") else {
        return println!("skipped: ANT_BASELINE does not name the `antsc` of commit ff62475");
    };
    let folder = canonicalize(CHAMPION).unwrap();
    let home = tempfile::tempdir().unwrap();
    let mut baseline = Command::new(baseline);
    baseline.arg("check").arg(folder.join("main.ant"));
    let share = answer_times(Typist::new(&folder, home.path()), baseline);
    let growth = memory_growth(Typist::new(&folder, home.path()));
    assert!(share < MAX_SHARE && growth.is_none_or(|growth| growth.abs() < MAX_GROWTH), "a target is missed");
}
