//! The proof that compiling keeps every instruction in its round, and refuses only what it should.
//!
//! [`generator`] writes random programs, and [`interpreter`] runs their trees with random answers to their tests.
//! The compiled table, given the same answers, must run the same instructions. If the compiler refuses a program,
//! the interpreter must meet that fault on the path that the error names.
//!
//! `ANT_PROGRAMS=20000 cargo test --release -p ant-core --test differential` tries more programs.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_macros,
    reason = "tests read their samples from the disk"
)]

mod generator;
mod interpreter;
mod modules;
mod values;
mod written;

use std::path::Path;
use std::sync::Arc;

use ant_core::syntax::parse;
use ant_core::{Brain, Code, Options, Source, compile_with};
use generator::Program;
use interpreter::{Trace, interpret};

const PROGRAMS: u64 = 300;
const RUNS: u64 = 12;
const TRACE_LENGTH: usize = 60;

/// The first step at which the table leaves the trace.
fn departure(brain: &Brain, trace: &Trace) -> Option<usize> {
    let mut state = 0;
    trace.steps.iter().position(|&(op, answer)| {
        let instruction = brain.states()[state as usize];
        state = if answer { instruction.yes } else { instruction.no };
        instruction.op != op
    })
}

fn run(program: &Program, answers: Vec<bool>) -> Trace {
    let files = program.files.iter().map(|(name, text)| {
        let (file, errors) = parse(&Source::new(*name, text));
        assert_eq!(errors, [], "{text}");
        (*name, file)
    });
    interpret(&files.collect::<Vec<_>>(), &program.params, answers)
}

fn random_answers(seed: u64) -> impl Iterator<Item = bool> {
    let mut random = fastrand::Rng::with_seed(seed);
    std::iter::repeat_with(move || random.bool()).take(TRACE_LENGTH)
}

/// Whether the program compiled.
fn judge(program: &Program) -> bool {
    let files = program.files.clone();
    let text = program.to_string();
    let loader = move |path: &Path| {
        let (name, text) = files.iter().find(|(name, _)| path == Path::new(name)).unwrap();
        Ok(Source::new(*name, text))
    };
    let source = loader(Path::new("main.ant")).unwrap();
    // Size is no reason to refuse, so the limit is out of reach.
    let options = Options {
        loader: Some(Arc::new(loader)),
        params: program.params.clone(),
        max_states: usize::MAX,
        ..Options::default()
    };
    let compiled = match compile_with(source, &options) {
        Ok(compiled) => compiled,
        Err(report) => {
            for error in &report.diagnostics {
                let path =
                    error.path.clone().unwrap_or_else(|| panic!("this is on no path:\n{report}\n{text}"));
                let fault = run(program, path).fault;
                // A path goes on past the end of an `exactly`'s time, and may meet a second fault.
                let is_reported = |fault| report.diagnostics.iter().any(|error| error.code == fault);
                assert!(
                    fault == Some(error.code) || fault == Some(Code::Exactly) && is_reported(Code::Exactly),
                    "{fault:?}, not\n{report}\n{text}"
                );
            }
            return false;
        }
    };
    for trace in (0..RUNS).map(|seed| run(program, random_answers(seed).collect())) {
        assert_eq!(trace.fault, None, "the compiler missed a fault in\n{text}");
        for brain in [&compiled.brain, compiled.source_map.unmerged()] {
            assert_eq!(departure(brain, &trace), None, "\n{text}\n{:?}", trace.steps);
        }
    }
    written::check_program(&compiled, &text);
    true
}

#[test]
fn tables_run_the_instructions_that_their_programs_do() {
    let programs = std::env::var("ANT_PROGRAMS").map_or(PROGRAMS, |count| count.parse().unwrap());
    let judge_all =
        move || (0..programs).filter(|&seed| judge(&generator::with_modules(seed))).count() as u64;
    // The interpreter recurses even for a last call.
    let compiled = std::thread::Builder::new().stack_size(1 << 28).spawn(judge_all).unwrap().join().unwrap();
    println!("{compiled} agree, and {} are refused for a fault that was confirmed", programs - compiled);
    assert!(compiled * 100 >= programs * 80 && compiled < programs);
}

#[test]
fn the_random_programs_have_every_form() {
    let all: String = (0..PROGRAMS).map(|seed| generator::with_modules(seed).to_string()).collect();
    for form in [
        "lib::aid",
        " as far",
        "::*",
        "Job::Guard",
        "; 2]",
        "let (",
        "for (",
        ".0",
        "0..=K",
        " if k ",
        "odds=",
        "lib::odds=",
        "pub fun aid",
        "override fun lib::aid",
        "become same(",
        "RULES[K](",
    ] {
        assert!(all.contains(form), "{form}");
    }
}

#[test]
fn a_wrong_table_is_noticed() {
    let program =
        Program { files: vec![("main.ant", "drop; wait; turn Left".to_owned())], params: Default::default() };
    let trace = run(&program, random_answers(0).collect());
    assert_eq!(departure(&ant_core::compile("drop; turn Left").unwrap(), &trace), Some(1));
}
