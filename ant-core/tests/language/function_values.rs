//! Functions as values: where they can be kept, what a call of one costs, and recursion through them.

use crate::behaviour::same;
use crate::modules::does;
use crate::runaway::is_stopped;
use crate::{brain, compile_files, errors_of};

const FUNCTIONS: &str = "fun dab(n) { mark n } fun wipe(n) { unmark n } fun same(x) { return x }";

/// Checks pairs of programs as [`same`] does. The first of each pair can use [`FUNCTIONS`].
#[track_caller]
fn same_with_functions(pairs: &str) {
    for pair in pairs.lines() {
        same(&format!("{FUNCTIONS} {pair}"));
    }
}

#[test]
fn a_function_can_be_kept_wherever_a_value_can() {
    same_with_functions(
        "let f = dab; f(1); f = wipe; f(2) ~ mark 1; unmark 2
         const F = dab; const ALL = [F, wipe]; F(0); ALL[1](1) ~ mark 0; unmark 1
         for f in [dab, wipe] { f(3) } ~ mark 3; unmark 3
         let fs = [dab; 2]; fs[1] = wipe; fs[0](0); fs[1](1) ~ mark 0; unmark 1
         let pair = (1, dab); pair.1(pair.0); let (n, f) = pair; f(n + 1) ~ mark 1; mark 2
         struct Job { act: fun(int), bit: int } let job = Job(wipe, 4); job.act(job.bit) ~ unmark 4
         enum Step { Do(fun(int)), Rest } match Do(dab) { Do(f) => f(5), Rest => wait } ~ mark 5
         type Act = fun(int); fun choose() -> Act { return if flip 2 { dab } else { wipe } } choose()(1) ~ if flip 2 { mark 1 } else { unmark 1 }
         def f = wipe; (!f)(1) ~ unmark 1
         fun run(f) { [f](1); [f] = wipe } let g = dab; run(g); g(2) ~ mark 1; unmark 2
         fun twice(body) { [body]; [body] } fun go(f) { twice({ f(1) }) } go(dab) ~ mark 1; mark 1
         fun go() { act(2) } let act = dab; go(); act = wipe; go() ~ mark 2; unmark 2
         let f = dab; if f == dab and f != wipe { drop } ~ drop
         const F = wipe; match same(wipe) { F => drop, _ => wait } ~ drop",
    );
}

#[test]
fn a_polymorphic_function_stays_polymorphic() {
    same_with_functions(
        "const F = same; mark F(1); turn same(Left); let g = same; turn g(Right) ~ mark 1; turn Left; turn Right
         fun apply(f, x) { return f(x) } mark apply(same, 1); turn apply(same, Left); apply(dab, 2) ~ mark 1; turn Left; mark 2",
    );
}

#[test]
fn the_callee_is_evaluated_before_the_arguments() {
    same_with_functions(
        "let f = dab; fun switch() { f = wipe; return 1 } f(switch()); f(2) ~ mark 1; unmark 2",
    );
}

#[test]
fn a_local_that_holds_no_function_does_not_hide_one() {
    same_with_functions("fun go(dab) { dab(dab) } go(2); { let wipe = 1; wipe(wipe) } ~ mark 2; unmark 1");
}

#[test]
fn tail_calls_and_become_recurse_through_values_without_limit() {
    same(
        "fun spin() { turn Left; next() } let next = spin; spin() ~ loop { turn Left }
         fun a() { drop; become ROLES[1]() } fun b() { wait; become ROLES[0]() } const ROLES = [a, b]; a() ~ loop { drop; wait }
         fun again(f) { f() } fun spin() { turn Left; again(spin) } spin() ~ loop { turn Left }
         fun idle() { let f = idle; f() } drop; idle() ~ drop",
    );
}

#[test]
fn other_recursion_through_values_needs_a_bound() {
    same(
        "fun nest(n) { if n > 0 { let f = nest; turn Left; f(n - 1); drop } } nest(40) ~ repeat 40 { turn Left }; repeat 40 { drop }
         fun twice(f) { f(); f() } fun one() { drop } fun two() { twice(one) } twice(two) ~ repeat 4 { drop }",
    );
    is_stopped("fun grow() { next(); drop } let next = grow; grow()");
    is_stopped("fun twice(f) { f(); f() } fun grow() { if flip 2 { twice(grow) } } grow()");
}

#[test]
fn a_call_does_not_pay_for_the_functions_that_other_calls_are_given() {
    // If `show` were inlined in the loop, `count` would be live there, and would take endless values.
    same(
        "let count = 0; fun show() { mark count } fun step() { move } fun run(f) { f() } run(show); loop { count += 1; run(step) } ~ mark 0; loop { move }",
    );
}

#[test]
fn many_calls_of_many_functions_compile() {
    let functions: String = (0..500).map(|n| format!("fun f{n}() {{ mark {} }} run(f{n});", n % 6)).collect();
    assert_eq!(
        brain(&format!("fun run(f) {{ f() }} {functions}")),
        brain("for n in 0..500 { mark n mod 6 }")
    );
}

#[test]
fn a_huge_function_type_is_stopped() {
    let doubled: String = (0..40).map(|n| format!("type T{} = fun(T{n}) -> T{n};", n + 1)).collect();
    is_stopped(&format!("type T0 = int; {doubled}"));
    let chain: String = (0..3000).map(|n| format!("fun f{}() {{ return f{n} }}", n + 1)).collect();
    is_stopped(&format!("fun f0() {{ }} {chain}"));
}

#[test]
fn the_rules_of_exactly_and_assert_hold_through_a_value() {
    same_with_functions("let f = dab; exactly 2 { f(1) }; let g = same; assert g(true) ~ mark 1; wait");
    let report = errors_of("fun role() { loop { } } let f = role; exactly 2 { become f() }");
    assert_eq!(report.diagnostics[0].code.name(), "exactly");
}

#[test]
fn a_value_is_the_override_and_may_be_a_private_function() {
    let nav = ("nav.ant", "fun hidden() { drop } pub fun step() { move } pub const STEPS = [hidden, step];");
    does(
        r#"use "nav.ant" as nav; override fun nav::step() { wait } for f in nav::STEPS { f() }"#,
        &[nav],
        "drop; wait",
    );
}

#[test]
fn a_debugger_shows_the_name_of_the_function_and_its_frame() {
    let main = r#"use "nav.ant" as nav; fun twice(act) { act(); act() } twice(nav::step)"#;
    let map = compile_files(&[("main.ant", main), ("nav.ant", "fun step() { move }")]).unwrap().source_map;
    let frames = map.frames(0);
    assert_eq!(frames[0].function.as_deref(), Some("nav::step"));
    assert_eq!(map.sources().text(frames[0].site.unwrap()), "act()");
    assert_eq!((&*frames[1].variables[0].name, &*frames[1].variables[0].value), ("act", "nav::step"));
}

#[test]
fn the_library_takes_tests_of_a_place() {
    for name in ["spot", "in_front", "beside"] {
        let program = |call: String| {
            brain(&format!(
                "use std::walk; fun fed(place) {{ return sense place Food }} if {call} {{ drop }}"
            ))
        };
        assert_eq!(program(format!("{name}_where(fed)")), program(format!("{name}(Food)")), "{name}");
    }
}

#[test]
fn the_library_has_min_max_and_abs() {
    same(
        "use std::math; mark min(1, 2); mark min(4, 3); mark max(1, 2); mark max(4, 3) ~ mark 1; mark 3; mark 2; mark 4
         use std::math; mark abs(-2); mark abs(0); mark abs(3) ~ mark 2; mark 0; mark 3
         use std::{math, walk}; fun min() { drop } let spot_where = 1; min(); mark spot_where ~ drop; mark 1",
    );
}
