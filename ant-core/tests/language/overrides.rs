//! What `override fun` replaces, and which overrides are refused.

use crate::compile_files;
use crate::modules::{does, is_told};

const NAV: (&str, &str) = (
    "nav.ant",
    "fun secret() { drop }
     pub const BIT = 1;
     pub fun paint(bit) { mark bit }
     pub fun blocked() { return sense Ahead Rock }
     pub fun hook(_side) { }
     pub fun until(goal, body) { while not [goal] { [body] } }
     pub fun phase(n: 0..2) -> 0..2 { return n }
     pub fun spin(n) { if n > 0 { turn Left; spin(n - 1) } }
     pub fun go() { paint(BIT); hook(Left); match phase(0) { 0 => drop, 1 => wait } }
     pub fun search() { until(sense Here Food, { move }); if blocked() { drop } }",
);

#[track_caller]
fn with_nav_does(code: &str, plain: &str) {
    does(&format!("use \"nav.ant\" as nav; {code}"), &[NAV], plain);
}

#[track_caller]
fn with_nav_is_told(code: &str, words: &str) {
    is_told(&format!("use \"nav.ant\" as nav; {code}"), &[NAV], words);
}

#[test]
fn every_caller_runs_the_override() {
    with_nav_does(
        "use nav::{paint, paint as dab}; override fun nav::paint(bit) { unmark bit }
         nav::go(); nav::paint(2); paint(3); dab(4)",
        "unmark 1; drop; unmark 2; unmark 3; unmark 4",
    );
    does(r#"use "nav.ant"; override fun secret() { wait } secret()"#, &[NAV], "wait");
    does("use std::walk; override fun any_side() { return Left } turn_at_random()", &[], "turn Left");
}

#[test]
fn an_override_sees_the_names_of_its_own_file() {
    with_nav_does("const BIT = 5; override fun nav::paint(_) { mark BIT } nav::go()", "mark 5; drop");
}

#[test]
fn a_module_can_override_for_the_whole_program() {
    let patch = ("patch.ant", r#"use "nav.ant" as nav; override fun nav::paint(_) { wait }"#);
    does(r#"use "nav.ant" as nav; use "patch.ant" as patch; nav::go()"#, &[NAV, patch], "wait; drop");
}

#[test]
fn the_name_inside_an_override_means_the_override() {
    with_nav_does(
        "override fun nav::spin(n) { if n > 0 { turn Right; nav::spin(n - 1) } } nav::spin(2)",
        "turn Right; turn Right",
    );
}

#[test]
fn an_override_chooses_the_types_that_its_original_leaves_open() {
    with_nav_does("override fun nav::hook(side) { turn side } nav::go()", "mark 1; turn Left; drop");
    with_nav_is_told(
        "override fun nav::hook(bit) { mark bit } nav::go()",
        "argument `bit` of `hook` needs type `int`",
    );
}

#[test]
fn an_override_inherits_ranges_and_brackets() {
    with_nav_does("override fun nav::phase(n) { return 1 - n } nav::go()", "mark 1; wait");
    with_nav_is_told("override fun nav::phase(_) { return 2 } nav::go()", "must stay in `0..=1`");
    with_nav_does(
        "override fun nav::until(_, body) { [body] } nav::search()",
        "move; if sense Ahead Rock { drop }",
    );
    with_nav_does("override fun nav::blocked() { loop { turn Left } } nav::blocked()", "loop { turn Left }");
}

#[test]
fn code_that_an_override_cuts_off_gets_no_warning() {
    let colony = ("colony.ant", "fun lucky() { return flip 2 } if lucky() { drop } else { wait }");
    does(r#"use "colony.ant"; override fun lucky() { return true }"#, &[colony], "drop");
}

#[test]
fn an_override_needs_one_function_of_another_file() {
    is_told(r#"use "nav.ant"; override fun pant(n) { mark n } pant(1)"#, &[NAV], "did you mean `paint`?");
    is_told("override fun wander() { }", &[], "there is no function named `wander` to override");
    is_told("fun f() { } override fun f() { } f()", &[], "`f` is declared in this file");
    with_nav_is_told("override fun go() { }", "write `nav::go`");
    with_nav_is_told("override fun nav::og() { }", "module `nav` has no `og`");
    with_nav_is_told("override fun nav::secret() { }", "`secret` is private");
    with_nav_is_told("override fun nav::BIT() { }", "`nav::BIT` is not one");
    with_nav_is_told("override const BIT = 2;", "only a function can be overridden");
    with_nav_is_told("use nav::go as run; override fun run() { }", "`run` is another name for `go`");
    with_nav_is_told("use nav::*; override fun go() { } override fun nav::go() { }", "is overridden twice");
    with_nav_is_told("pub override fun nav::go() { }", "cannot be `pub`");
}

#[test]
fn a_misfit_is_reported_in_the_override() {
    for (code, words) in [
        ("paint() { }", "takes 0 arguments, but the original `nav::paint` takes 1"),
        (
            "paint(s) { turn s }",
            "argument `s` has type `Side` in this override, but type `int` in the original",
        ),
        ("blocked() { return 1 }", "the result has type `int` in this override, but type `bool`"),
        ("blocked() { drop }", "the result has no value in this override"),
        ("paint(bit) { mark [bit] }", "the original reads this argument bare"),
        ("until(goal, body) { if goal { [body] } }", "the original reads this argument in brackets"),
        ("until(_, body) { let _ = body }", "the original reads this argument in brackets"),
    ] {
        let main = format!("use \"nav.ant\" as nav; override fun nav::{code} nav::search(); nav::go()");
        let report = compile_files(&[("main.ant", &main), NAV]).unwrap_err();
        assert!(report.to_string().contains(words), "{report}");
        assert!(report.diagnostics.iter().all(|error| error.span.file == 0), "{report}");
    }
}

#[test]
fn a_frame_has_the_name_of_the_original_and_the_code_of_the_override() {
    let main = r#"use "nav.ant" as nav; override fun nav::paint(n) { unmark n } nav::go()"#;
    let map = compile_files(&[("main.ant", main), NAV]).unwrap().source_map;
    let names: Vec<_> = map.calls(0).into_iter().map(|call| call.function).collect();
    assert_eq!(names, ["nav::paint", "nav::go"]);
    assert_eq!(map.sources().text(map.span(0).unwrap()), "unmark n");
}

#[test]
fn override_is_still_a_name() {
    does("let override = 1; override += 1; mark override", &[], "mark 2");
    does("fun override() { drop } override()", &[], "drop");
}
