//! Programs with random typing errors get a table or a report, and never cause a panic.

use ant_core::{Options, Source, compile_with, emit};

pub const SAMPLES: [&str; 7] = [
    include_str!("mistakes/habits.txt"),
    include_str!("mistakes/constants.txt"),
    include_str!("mistakes/syntax.txt"),
    include_str!("mistakes/names.txt"),
    include_str!("mistakes/types.txt"),
    include_str!("mistakes/paths.txt"),
    include_str!("mistakes/warnings.txt"),
];

/// Splits a text into words and single other characters.
fn pieces(text: &str) -> Vec<&str> {
    let words = text.split_inclusive(|it: char| !it.is_alphanumeric());
    words
        .flat_map(|it| <[_; 2]>::from(it.split_at(it.trim_end_matches(|c: char| !c.is_alphanumeric()).len())))
        .collect()
}

/// Runs every printer that applies, too.
fn compiles(text: &str) -> bool {
    let source = Source::new("mutant.ant", text);
    let options = Options::default();
    if let Err(report) = compile_with(source.clone(), &options) {
        assert!(report.to_string().contains("error"));
        return false;
    }
    for phase in [emit::tokens, emit::ast, emit::types, emit::cfg, emit::states] {
        phase(source.clone(), &options).unwrap();
    }
    true
}

#[test]
fn no_slip_makes_the_compiler_panic() {
    let valid = include_str!("behaviour.rs")
        .lines()
        .filter_map(|line| Some(line.split_once(" ~ ")?.0.trim_start_matches([' ', '"'])));
    // A typing error in these makes a counter or a recursion grow, which takes long to reject.
    let is_quick = |program: &&str| !["+=", "110", "seek("].iter().any(|it| program.contains(it));
    let programs = SAMPLES.iter().flat_map(|it| it.split("\n\n")).chain(valid).filter(is_quick);
    let programs: Vec<_> = programs.map(pieces).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let rounds = std::env::var("ANT_PROGRAMS").map_or(3_000, |count| count.parse().unwrap());
    let mut accepted = 0;
    for _ in 0..rounds {
        let [program, donor] = [(); 2].map(|()| random.choice(&programs).unwrap());
        let mut mutant = program.clone();
        let at = random.usize(..mutant.len());
        let from = random.usize(..donor.len());
        let removed = at..mutant.len().min(at + random.usize(..4));
        mutant.splice(removed, donor[from..].iter().take(random.usize(..6)).copied());
        let text = mutant.concat();
        accepted += usize::from(std::panic::catch_unwind(|| compiles(&text)).expect(&text));
    }
    assert!(accepted > rounds / 50 && accepted < rounds / 2, "{accepted}");
}
