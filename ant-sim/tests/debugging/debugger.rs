use std::iter::successors;

use ant_core::{Options, Source, load};
use ant_sim::debug::{Breakpoints, Cause, Debugger, Hit};
use ant_sim::{Colour, Observer, Step, World};

use crate::{arena, world};

fn debug(program: &str, world: &World, rounds: u32) -> Debugger {
    let colony = load(Source::new("test.ant", program), &Options::default()).unwrap();
    Debugger::new(world, colony.clone(), colony, 3, rounds)
}

/// Returns every hit, and checks that a backward search finds the same ones.
fn hits(debugger: &Debugger, breakpoints: &Breakpoints) -> Vec<Hit> {
    let first = debugger.next_hit(0, u32::MAX, breakpoints);
    let forward: Vec<_> = successors(first, |&hit| debugger.next_hit(hit, u32::MAX, breakpoints)).collect();
    let last = debugger.previous_hit(u32::MAX, 0, breakpoints);
    let backward: Vec<_> = successors(last, |&hit| debugger.previous_hit(hit, 0, breakpoints)).collect();
    assert!(forward.iter().eq(backward.iter().rev()));
    forward
}

/// Returns the rounds after which a lone ant, with two cells to walk, is at a line.
fn rounds_at(program: &str, line: usize, rounds: u32) -> Vec<u32> {
    let debugger = debug(program, &world(&["+.."]), rounds);
    hits(&debugger, &Breakpoints::default().line(Colour::Red, (0, line)))
        .iter()
        .map(|hit| hit.round)
        .collect()
}

struct Steps(Vec<Step>);

impl Observer for Steps {
    fn stepped(&mut self, step: Step) {
        self.0.push(step);
    }
}

const WANDERER: &str = "loop {\n  move else {\n    turn Left\n  };\n  if flip 3 { turn Right }\n}";

/// Returns a stop before each of the steps that `wanted` accepts, and at each death.
fn expected(debugger: &Debugger, wanted: impl Fn(Step) -> bool) -> Vec<Hit> {
    let mut steps = Steps(vec![]);
    debugger.replay().watch(0, u32::MAX, &mut steps);
    let steps = steps.0.into_iter().filter(|&step| wanted(step));
    let steps = steps.map(|step| Hit { round: step.round - 1, cause: Cause::Instruction, ant: step.ant });
    let deaths = debugger.replay().deaths().iter();
    let deaths = deaths.map(|death| Hit { round: death.round, cause: Cause::Death, ant: death.ant });
    let mut all: Vec<_> = steps.chain(deaths).collect();
    all.sort();
    all
}

#[test]
fn every_ant_of_a_round_is_a_hit_of_its_own() {
    let debugger = debug(WANDERER, &arena(), 300);
    let listing = debugger.listing(Colour::Black);
    let is_on_line = |step: Step| listing.line(listing.span(step.state).unwrap()) == (0, 3);
    let mut all = expected(&debugger, |step| step.colour == Colour::Black && is_on_line(step));
    assert!(all.windows(2).any(|pair| pair[0].round == pair[1].round));
    assert!(all.iter().any(|hit| hit.cause == Cause::Death));

    let breakpoints = Breakpoints::default().line(Colour::Black, (0, 3)).deaths();
    assert_eq!(hits(&debugger, &breakpoints), all);
    let middle = all[all.len() / 2];
    assert_eq!(debugger.next_hit(middle.round, middle.round, &breakpoints).unwrap().round, middle.round);
    assert_eq!(debugger.previous_hit(middle.round, middle.round, &breakpoints), None);
    all.retain(|hit| hit.ant == middle.ant);
    assert_eq!(hits(&debugger, &breakpoints.only(middle.ant)), all);
}

#[test]
fn stepping_visits_each_instruction_of_an_ant_and_its_death() {
    let debugger = debug(WANDERER, &arena(), 300);
    for ant in [0, debugger.replay().deaths()[0].ant] {
        let mut life = expected(&debugger, |_| true);
        life.retain(|hit| hit.ant == ant);
        for round in 0..=301 {
            assert_eq!(debugger.step(ant, round), life.iter().find(|hit| hit.round > round).copied());
            assert_eq!(debugger.step_back(ant, round), life.iter().rfind(|hit| hit.round < round).copied());
        }
    }
    assert_eq!(debugger.step(999, 0), None);
}

#[test]
fn a_call_is_hit_each_time_that_a_loop_makes_it() {
    let program = "fun go() { move else { turn Left } }\nloop {\n  go()\n}";
    assert_eq!(rounds_at(program, 3, 35), [0, 15, 30, 32, 34]);
}

#[test]
fn a_call_is_hit_once_however_long_it_takes() {
    let program = "fun about() { turn Left; turn Left; turn Left }\nloop {\n  drop;\n  about()\n}";
    assert_eq!(rounds_at(program, 4, 10), [1, 5, 9]);
}

#[test]
fn a_call_is_hit_after_any_outcome_that_leads_to_it() {
    for before in ["wait", "pickup", "sense Here Food", "sense Here Home", "flip 2"] {
        let program = format!("fun spin() {{ turn Left }}\nloop {{ {before};\n  spin() }}");
        assert_eq!(rounds_at(&program, 3, 6), [1, 3, 5], "{before}");
    }
    let program = "fun spin() { turn Left }\nloop { if sense Here Food {\n  spin()\n} else {\n  spin() } }";
    assert_eq!([rounds_at(program, 3, 4), rounds_at(program, 5, 4)], [vec![], vec![1, 3]]);
}

#[test]
fn a_call_with_no_instruction_is_hit_only_after_the_outcome_that_makes_it() {
    let rounds = |test| rounds_at(&format!("fun idle() {{}}\nloop {{ if {test} {{\n  idle() }} }}"), 3, 4);
    assert_eq!(["sense Here Food", "not sense Here Home"].map(rounds), [[0; 0]; 2]);
    assert_eq!(["sense Here Home", "not sense Here Food"].map(rounds), [[1, 2, 3], [1, 2, 3]]);
}

#[test]
fn a_become_and_a_call_with_no_instruction_are_hit() {
    let program = "fun twice(n) { return 2 * n }\nfun spin(n) {\n  turn Left;\n  let m = twice(n);\n  mark m;\n  become spin(1)\n}\nspin(0)";
    assert_eq!([rounds_at(program, 4, 5), rounds_at(program, 6, 5)], [[1, 3], [2, 4]]);
    let debugger = debug(program, &world(&["+"]), 1);
    assert_eq!(debugger.stops(Colour::Red, 0).collect::<Vec<_>>(), [3, 4, 5, 6, 8]);
}

#[test]
fn each_frame_has_its_own_place_and_variables() {
    let program = "let dirs = [1, 2];\nfun paint(n) { turn Left; mark n }\nfun all(n) {\n  for m in dirs { paint(m + n) };\n  mark n\n}\nfor k in 0..2 { all(k) }";
    let debugger = debug(program, &world(&["+"]), 20);
    let listing = debugger.listing(Colour::Red);
    let stack = debugger.inspect(0, 5).unwrap().stack;
    let frames = stack.iter().map(|frame| {
        let own = frame.variables.iter().filter(|variable| !variable.constant);
        let own: Vec<_> = own.map(|variable| format!("{}={}", variable.name, variable.value)).collect();
        (frame.function.as_deref(), listing.line(frame.span.unwrap()).1, own.join(" "))
    });
    let frames: Vec<_> = frames.collect();
    assert_eq!(frames[0], (Some("paint"), 2, "n=2".to_owned()));
    assert_eq!(frames[1], (Some("all"), 4, "n=1".to_owned()));
    assert_eq!((frames[2].0, frames[2].1, frames.len()), (None, 7, 3));
    assert!(debugger.inspect(1, 5).is_none());
}

/// Returns the innermost variables that are not constants, before each of a lone ant's first instructions.
fn variables(program: &str, rounds: u32) -> Vec<String> {
    let debugger = debug(program, &world(&["+"]), rounds);
    let after = |round| {
        let frame = debugger.inspect(0, round).unwrap().stack.remove(0);
        let own = frame.variables.iter().filter(|variable| !variable.constant);
        own.map(|variable| format!("{}={}", variable.name, variable.value)).collect::<Vec<_>>().join(" ")
    };
    (0..rounds).map(after).collect()
}

#[test]
fn a_variable_that_only_the_next_instruction_uses_is_shown() {
    assert_eq!(
        variables("use std::fields::read_field;\nmark read_field(Here, [4, 2])", 2),
        ["place=Here value=0 weight=1 marker=4", "place=Here value=0 weight=2 marker=2"]
    );
    assert_eq!(variables("for i in 0..2 { mark i + 1 }", 2), ["i=0", "i=1"]);
    assert_eq!(variables("let n = 0; n += 1; mark n + 1; n = 3; mark n + 1", 2), ["n=1", "n=3"]);
}

#[test]
fn a_variable_is_not_shown_if_the_state_does_not_tell_it_or_its_call_is_over() {
    assert_eq!(variables("let n = 1; if flip 2 { n = 3 }; mark n mod 2", 2)[1], "");
    let program = "fun next(n) { return n + 1 }\nfor i in 0..2 { turn Left; mark next(i) }";
    assert!(!variables(program, 4).concat().contains("n="));
}
