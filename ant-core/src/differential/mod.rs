//! The proof that compiling keeps every instruction in its round.
//!
//! [`generator`] writes random programs, and [`interpreter`] runs their syntax trees with random answers
//! to their tests. The compiled table, given the same answers, must run the same instructions.
//!
//! `ANT_PROGRAMS=20000 cargo test --release -p ant-core --lib differential` tries more programs.

mod generator;
mod interpreter;
mod values;

use crate::syntax::modules;
use crate::{Brain, Options, Source, compile_with};
use interpreter::{Trace, interpret};

const PROGRAMS: u64 = 300;
const RUNS: u64 = 12;
/// A fault may lie on one path among many, so the search for it gets more runs.
const RUNS_TO_FIND_A_FAULT: u64 = 400;

#[derive(PartialEq)]
enum Verdict {
    Agrees,
    /// Refused, and the interpreter found a path with a fault too.
    RefusedRightly,
    /// Refused for its size, or for a path that no run took.
    Refused,
}

/// The first step at which the table leaves the trace.
fn departure(brain: &Brain, trace: &Trace) -> Option<usize> {
    let mut state = 0;
    trace.steps.iter().position(|&(op, answer)| {
        let instruction = brain.states()[state as usize];
        state = if answer { instruction.yes } else { instruction.no };
        instruction.op != op
    })
}

fn judge(text: &str) -> Verdict {
    let source = Source::new("random.ant", text);
    let mut errors = vec![];
    let program = modules::load(&mut source.clone().into(), None, &mut errors).unwrap();
    assert!(errors.is_empty(), "{errors:?}\n{text}");
    let compiled = match compile_with(source, &Options::default()) {
        Ok(compiled) => compiled,
        Err(_) if (0..RUNS_TO_FIND_A_FAULT).any(|run| interpret(&program, run).fault.is_some()) => {
            return Verdict::RefusedRightly;
        }
        Err(report) => {
            println!("{text}\n{report}\n");
            return Verdict::Refused;
        }
    };
    for trace in (0..RUNS).map(|run| interpret(&program, run)) {
        assert_eq!(trace.fault, None, "the compiler missed a fault in\n{text}");
        for brain in [&compiled.brain, compiled.source_map.unmerged()] {
            assert_eq!(departure(brain, &trace), None, "\n{text}\n{:?}", trace.steps);
        }
    }
    Verdict::Agrees
}

#[test]
fn tables_run_the_instructions_that_their_programs_do() {
    let programs = std::env::var("ANT_PROGRAMS").map_or(PROGRAMS, |count| count.parse().unwrap());
    let judge_all = move || (0..programs).map(|seed| judge(&generator::program(seed))).collect::<Vec<_>>();
    // The interpreter recurses even for a last call.
    let verdicts = std::thread::Builder::new().stack_size(1 << 28).spawn(judge_all).unwrap().join().unwrap();
    let [agree, rightly, refused] = [Verdict::Agrees, Verdict::RefusedRightly, Verdict::Refused]
        .map(|kind| verdicts.iter().filter(|it| **it == kind).count() as u64);
    println!("{agree} agree, {rightly} are refused for a fault that was confirmed, {refused} otherwise");
    assert!(agree * 100 >= programs * 80 && rightly > 0 && refused * 100 <= programs * 2);
}

#[test]
fn a_wrong_table_is_noticed() {
    let program = |text| modules::load(&mut Source::new("", text).into(), None, &mut vec![]).unwrap();
    let trace = interpret(&program("drop; wait; turn Left"), 0);
    assert_eq!(departure(&crate::compile("drop; turn Left").unwrap(), &trace), Some(1));
}
