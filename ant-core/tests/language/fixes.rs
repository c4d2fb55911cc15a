//! A fix does what it says.

use ant_core::{Fix, Options, Source, analyse, compile};

use crate::brain;

fn fixes(program: &str) -> Vec<Fix> {
    let analysis = analyse(Source::new("", program), &Options::default());
    analysis.diagnostics().iter().flat_map(|found| found.fixes.clone()).collect()
}

#[test]
fn the_first_fix_gives_the_program_that_was_meant() {
    for (wrong, right) in [
        ("if move { drop } elif pickup { wait }", "if move { drop } else if pickup { wait }"),
        ("x = 1; mark x", "let x = 1; mark x"),
        ("def f() { drop } f()", "fun f() { drop } f()"),
        ("(* a *) drop", "/* a */ drop"),
        ("move ()", "move"),
        ("for i in range(2, 4) { mark i }", "for i in 2..4 { mark i }"),
        ("for i = 0 to 5 do mark i done", "for i in 0..=5 do mark i done"),
        ("if 1<>2 { drop }", "if 1!=2 { drop }"),
        ("mark 7%6", "mark 7 mod 6"),
        ("if !(move) { drop }", "if not (move) { drop }"),
        ("move { drop }", "move else { drop }"),
        ("movif { drop } { wait }", "movif { drop } else { wait }"),
        ("let done = move; if done { drop }", "let done_ = move; if done_ { drop }"),
        (
            "let done_ = 1; let done = 2; mark done_ + done",
            "let done_ = 1; let done_2 = 2; mark done_ + done_2",
        ),
        ("let _a = 1; let a = 2; mark _a", "let _a = 1; let _a2 = 2; mark _a"),
        ("fun _f() { drop } fun f() { } _f()", "fun _f() { drop } fun _f2() { } _f()"),
        ("let a = 1; { let a = 2; a = 3 }; mark a", "let a = 1; { let _a = 2; _a = 3 }; mark a"),
        ("match (1, 2) { (0, n) | (n, _) => drop }", "match (1, 2) { (0, _n) | (_n, _) => drop }"),
        ("let mut n = 1; mark n", "let n = 1; mark n"),
        ("drop\nmove", "drop;\nmove"),
        ("# a\ndrop", "// a\ndrop"),
        ("loop { drop", "loop { drop }"),
        ("turn left", "turn Left"),
        ("def n = 1; mark n", "def n = 1; mark !n"),
        ("/// Turns.\nfun f() { about() } f()", "use std::compass;\n/// Turns.\nfun f() { about() } f()"),
        ("fun main() { drop }\n", "fun main() { drop }\n\nmain()\n"),
    ] {
        assert_eq!(fixes(wrong)[0].apply(wrong), right);
        brain(right);
    }
}

#[test]
fn a_certain_fix_leaves_fewer_errors() {
    let mut tried = 0;
    for program in crate::mutation::SAMPLES.iter().flat_map(|samples| samples.split("\n\n")) {
        let errors = |text: &str| compile(text).err().map_or(0, |report| report.diagnostics.len());
        // Python's `def` is followed by more of Python.
        for fix in fixes(program)
            .iter()
            .filter(|fix| fix.is_certain && errors(program) > 0 && !program.contains("):"))
        {
            assert!(errors(&fix.apply(program)) < errors(program), "{}\n{program}", fix.title);
            tried += 1;
        }
    }
    assert!(tried > 20, "{tried}");
}
