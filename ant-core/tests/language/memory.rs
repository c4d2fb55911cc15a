//! What a brain remembers of its program, and how brains go in and out of text.

use std::fs;
use std::path::Path;

use ant_core::{Brain, Instruction, Op, Options, Source, Start, compile_with, minimise};

use crate::{brain, compile_files};

const PAINTER: &str = "param first = 0 in 0..=5; param second = first in 0..=5; param loud = false;
    mark first; mark second; if loud { drop }";

#[test]
fn params_build_on_those_given_before() {
    let painter = brain(PAINTER).with_params([("first", 2)]).unwrap();
    assert_eq!(painter, brain("mark 2; mark 2"));
    let painter = painter.with_params([("second", 3)]).unwrap().with_params([("loud", true)]).unwrap();
    assert_eq!(painter, brain("mark 2; mark 3; drop"));
    assert_eq!(
        painter.params().iter().map(|param| param.value.to_string()).collect::<Vec<_>>(),
        ["2", "3", "true"]
    );
    assert!(painter.with_params([("frist", 1)]).unwrap_err().to_string().contains("did you mean `first`?"));
}

#[test]
fn a_later_value_wins_however_the_param_is_named() {
    let files = [("main.ant", r#"use "a.ant" as a; mark a::n"#), ("a.ant", "param n = 0 in 0..6")];
    let mut colony = compile_files(&files).unwrap().brain;
    for (name, value) in [("n", 1), ("a::n", 2), ("n", 3)] {
        colony = colony.with_params([(name, value)]).unwrap();
        assert_eq!(colony, brain(&format!("mark {value}")));
    }
}

#[test]
fn an_entry_has_the_programs_globals_and_params() {
    let colony = brain(
        "use std::compass; param n = 1 in 0..6; let m = n + 1; def d = 4; drop; fun f(k) { mark m + k } loop { move }",
    );
    let routine = colony.entry("let m = 0; f(1); mark !d; mark opposite(m)").unwrap();
    assert_eq!(routine, brain("mark 3; mark 4; mark 3"));
    assert_eq!(routine.with_params([("n", 2)]).unwrap(), brain("mark 4; mark 4; mark 3"));
    assert_eq!(routine.entry("f(0)").unwrap(), brain("mark 2"));
    assert!(
        colony.entry("g()").unwrap_err().to_string().starts_with("<entry>:1:1: error: there is no function")
    );
}

#[test]
fn a_brain_needs_no_file_and_holds_no_absolute_path() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("remembered");
    for (name, text) in [
        (
            "colony/main.ant",
            r#"use "a/x.ant" as a; use "../x.ant" as b; param n = 0 in 0..6; a::f(); b::f(); mark n"#,
        ),
        ("colony/a/x.ant", r#"use "../../x.ant" as b; fun f() { b::f(); drop }"#),
        ("x.ant", "wait; fun f() { turn Left }"),
    ] {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), text).unwrap();
    }
    let colony = Brain::read(folder.join("colony/main.ant")).unwrap();
    fs::remove_dir_all(&folder).unwrap();
    assert_eq!(colony.with_params([("n", 5)]).unwrap(), brain("wait; turn Left; drop; turn Left; mark 5"));
    assert!(!format!("{:?}", colony.program()).contains("remembered/"));
    let map = minimise(&colony).brain.source_map().unwrap();
    assert_eq!(map.sources().locate(map.span(2).unwrap()).to_string(), "a/x.ant:1:43");
    assert!(Brain::read(&folder).unwrap_err().to_string().contains("cannot read"));
}

#[test]
fn each_start_has_its_first_state() {
    let turned = Start { heading: 3, carrying: true };
    let map = brain("if carrying { drop }; mark heading").source_map_for(&[turned]).unwrap();
    let states = map.unmerged().states();
    let first = map.start(turned).unwrap() as usize;
    assert_eq!(
        [states[0].op, states[first].op, states[states[first].yes as usize].op],
        [Op::Mark(0), Op::Drop, Op::Mark(3)]
    );
    assert!(brain("mark heading + 3").source_map_for(&[turned]).is_err());
}

#[test]
fn a_table_has_no_program_but_can_be_profiled() {
    let table: Brain = "Move 0 1\nTurn Left 0".parse().unwrap();
    assert!(table.program().is_none() && table.params().is_empty());
    assert!(table.entry("drop").unwrap_err().to_string().contains("is a table"));
    assert_eq!(table.loaded().unwrap().spans().len(), 2);
}

#[test]
fn brains_and_instructions_survive_their_text() {
    let options = Options { max_states: 12_000, ..Options::default() };
    let large =
        compile_with(Source::new("", "repeat 11000 { sense Here Marker 2; }; # end # pickup"), &options)
            .unwrap()
            .brain;
    assert_eq!(large.to_string().parse::<Brain>().unwrap(), large);
    for instruction in
        [Instruction::then(Op::Goto, 7), Instruction::new(Op::Flip(3), 1, 2), large.states()[0]]
    {
        assert_eq!(instruction.to_string().parse::<Instruction>().unwrap(), instruction);
    }
    for wrong in ["", "Drop", "Drop 1 2", "Drop 1\nDrop 2", "Goto home", "Mark 6 0"] {
        assert!(wrong.parse::<Instruction>().is_err(), "{wrong}");
    }
}

/// A compilation that took time in the square of the length would run out of budget.
#[test]
fn a_loop_over_a_long_list_costs_only_its_length() {
    let programs = [
        "const T = [(1, Left); 4900]; loop { for (b, s) in T { mark b; turn s } }",
        "struct P { b: int, s: Side } let ps = [P(1, Left); 4900]; loop { for p in ps { mark p.b; turn p.s } }",
        "let both = ([(1, Left); 4900], 0); loop { for i in 0..len(both.0) { mark both.0[i].0; turn Left } }",
    ];
    for program in programs {
        assert_eq!(crate::brain(program), crate::brain("loop { mark 1; turn Left }"), "{program}");
    }
}
