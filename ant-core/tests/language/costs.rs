//! The rounds and the states of functions.

use ant_core::{Cancel, Code, FunctionCost, Options, Rounds, Source, analyse, compile, measure};

/// Returns the cost of the program's first function.
fn cost(text: &str) -> Option<FunctionCost> {
    let measured = measure(&analyse(Source::new("costs.ant", text), &Options::default()), Cancel::default());
    let costs = measured.costs.unwrap_or_else(|| panic!("{text}"));
    assert_eq!(costs.states, compile(text).unwrap().states().len());
    costs.functions.into_iter().find(|function| (function.span.file, function.span.start) == (0, 0))
}

#[test]
fn a_call_lasts_until_it_ends() {
    use Rounds::{AtLeast, Between, Endless};
    for (text, rounds, states) in [
        ("fun f() { } f(); move", Between(0, 0), 0),
        ("fun f() { move } loop { f() }", Between(1, 15), 1),
        ("fun f() { drop } loop { f(); f(); turn Left }", Between(1, 1), 2),
        ("fun f(n) { wait n } f(0); f(3); drop", Between(0, 3), 3),
        ("fun f(b) { drop; [b]; [b] } f({ wait 2 }); move", Between(5, 5), 5),
        ("fun f(b) { drop } f(move); move", Between(1, 1), 1),
        ("fun f() { g(); drop } fun g() { turn Left } g(); f(); move", Between(2, 2), 2),
        ("fun f() { exactly 20 { move } } loop { f() }", Between(20, 20), 20),
        ("fun f() -> bool { return pickup or flip 2 } loop { if f() { move } }", Between(1, 2), 2),
        ("fun f() { while not move { turn Left } } loop { f() }", AtLeast(15), 2),
        ("fun f() { loop { move } } f()", Endless, 1),
        ("fun f() { loop { } } drop; f()", Endless, 1),
        ("fun f() { if pickup { loop { } } } f()", AtLeast(1), 2),
        ("fun f() { drop } f(); loop { }", Between(1, 1), 1),
        ("fun f() { } drop; loop { f() }", Between(0, 0), 0),
        ("fun f(n) { if n > 0 { drop; f(n - 1) } } f(3); move", Between(0, 3), 3),
        ("fun f(n) { if n > 0 { f(n - 1); drop } } f(3); move", Between(0, 3), 3),
        (
            "fun f() { turn Left; g(2) } fun g(n) { if n > 0 { drop; g(n - 1) } } loop { f(); move }",
            Between(3, 3),
            3,
        ),
        ("fun f() { if pickup { g() } } fun g() { drop; f() } loop { f(); move }", AtLeast(1), 2),
    ] {
        let cost = cost(text).unwrap();
        assert_eq!((cost.rounds, cost.states, cost.changes_role), (rounds, states, false), "{text}");
    }
}

#[test]
fn a_become_ends_every_call() {
    for (text, rounds, changes_role) in [
        ("fun f() { drop; become g() } fun g() { loop { move } } f()", Rounds::Between(1, 1), true),
        ("fun f() { become g() } fun g() { loop { move } } f()", Rounds::Between(0, 0), true),
        (
            "fun f() { h(); move } fun h() { drop; become g() } fun g() { move } f()",
            Rounds::Between(1, 1),
            true,
        ),
        ("fun f() { move; become f() } become f()", Rounds::Between(1, 15), true),
        ("fun f() { drop } fun g() { f(); become g() } g()", Rounds::Between(1, 1), false),
    ] {
        let cost = cost(text).unwrap();
        assert_eq!((cost.rounds, cost.changes_role), (rounds, changes_role), "{text}");
    }
}

#[test]
fn only_calls_on_a_path_count() {
    assert_eq!(cost("fun f() { move } if heading == 1 { f() }"), None);
    assert_eq!(cost("fun f() { move } f(); if false { f() } drop; f()").unwrap().copies, 2);
}

/// `exactly` counts the longest path in its own way.
#[test]
fn the_most_rounds_are_the_fewest_that_exactly_allows() {
    for call in ["about()", "spot(Food)", "spot_around(Foe)", "turn_at_random(); move; trap_ahead()"] {
        let program =
            |command: &str| format!("fun f() {{ {call} }} use std::walk; loop {{ {command}; move }}");
        let Rounds::Between(_, most) = cost(&program("f()")).unwrap().rounds else { panic!("{call}") };
        assert!(compile(&program(&format!("exactly {most} {{ f() }}"))).is_ok());
        let refusal = compile(&program(&format!("exactly {} {{ f() }}", most - 1))).unwrap_err();
        assert_eq!(refusal.diagnostics[0].code, Code::Exactly);
    }
}
