//! What a module sees, and what its users see of it.

use std::sync::Arc;

use ant_core::loader::{LoadError, Loader, Request};
use ant_core::{Options, Source, compile_with};

use crate::{brain, compile_files, in_files};

const NAV: (&str, &str) = (
    "nav.ant",
    "use std::compass;
     enum Role { Scout, Guard(int) }
     struct Pose { x: int }
     const HOME = 3; def side = Left; let steps = 0; param odds = 2 in 2..=9;
     fun go() { steps += 1; turn !side }
     fun x_of(pose) { return pose.x }",
);

#[track_caller]
pub fn does(main: &str, others: &[(&str, &str)], plain: &str) {
    let compiled = compile_files(&[&[("main.ant", main)], others].concat()).unwrap();
    assert_eq!((compiled.brain, compiled.warnings.to_string()), (brain(plain), String::new()), "{main}");
}

#[track_caller]
pub fn is_told(main: &str, others: &[(&str, &str)], words: &str) {
    let report = compile_files(&[&[("main.ant", main)], others].concat()).unwrap_err();
    assert!(report.to_string().contains(words) && report.diagnostics.len() == 1, "{report}");
}

#[test]
fn a_path_reaches_everything_that_a_module_declares() {
    does(
        r#"use "nav.ant" as nav;
           nav::go(); mark nav::steps; mark nav::HOME; turn !nav::side; flip nav::odds;
           let role: nav::Role = nav::Role::Guard(2);
           match role { nav::Scout => { } nav::Guard(n) => mark n }
           let pose: nav::Pose = nav::Pose(4); mark pose.x"#,
        &[NAV],
        "turn Left; mark 1; mark 3; turn Left; flip 2; mark 2; mark 4",
    );
}

#[test]
fn names_can_be_chosen_and_renamed() {
    does(
        r#"use "nav.ant" as nav; use nav::{go as veer, Pose}; veer(); let p: Pose = Pose(1); mark p.x"#,
        &[NAV],
        "turn Left; mark 1",
    );
    does(
        "use std::compass::about; use std::compass::opposite as back; about(); mark back(1)",
        &[],
        "repeat 3 { turn Right }; mark 4",
    );
    does("use std::compass as c; use std::fields::*; mark c::opposite(field_max([0,]))", &[], "mark 4");
    is_told("use std::compass as c; about()", &[], "there is no function named `about`");
    is_told(r#"use "nav.ant" as nav; go()"#, &[NAV], "write `nav::go`");
}

#[test]
fn a_module_keeps_what_it_uses_to_itself() {
    is_told(r#"use "nav.ant"::*; about()"#, &[NAV], "add `use std::compass;`");
    is_told(r#"use "nav.ant" as nav; nav::about()"#, &[NAV], "module `nav` has no `about`");
    does("use std::walk; about(); compass::turn_to(LeftAhead)", &[], "repeat 3 { turn Right }; turn Left");
}

#[test]
fn a_module_sees_nothing_of_its_user() {
    let importer = r#"use "a.ant" as a; fun helper() { drop } def d = 1; struct S { y: int } helper(); mark !d; a::f(S(1))"#;
    is_told(importer, &[("a.ant", "fun f(_s) { helper() }")], "a module sees only its own names");
    is_told(importer, &[("a.ant", "fun f(_s) { mark !d }")], "no `def` named `d`");
    is_told(importer, &[("a.ant", "fun f(s) { mark s.y }")], "no struct has a field `y`");
    does(
        r#"use "nav.ant" as nav; struct Mine { x: int } def side = Right; mark nav::x_of(nav::Pose(Mine(1).x)); nav::go(); turn !side"#,
        &[NAV],
        "mark 1; turn Left; turn Right",
    );
}

#[test]
fn the_nearest_name_wins() {
    let a = ("a.ant", "fun about() { mark 1 }");
    does(r#"use std::compass; use "a.ant"::*; about()"#, &[a], "mark 1");
    does(r#"use "a.ant"::*; use std::compass::{about}; about()"#, &[a], "repeat 3 { turn Right }");
    does(r#"use "a.ant"::{about}; fun about() { mark 2 } about()"#, &[a], "mark 2");
    does("use std::walk; let push = 2; enum walk { Up } if walk::Up == Up { mark push }", &[], "mark 2");
}

#[test]
fn two_modules_may_offer_one_name_until_it_is_used() {
    let modules = [("a.ant", "fun f() { mark 1 } fun g() { drop }"), ("b.ant", "fun f() { mark 2 }")];
    does(r#"use "a.ant"::*; use "b.ant"::*; g()"#, &modules, "drop");
    is_told(r#"use "a.ant"::*; use "b.ant"::*; f()"#, &modules, "`f` can mean two things");
}

#[test]
fn a_module_is_loaded_once_however_it_is_named() {
    let count = ("lib/count.ant", "drop; let n = 0; fun bump() { n += 1 }");
    let other = ("lib/other.ant", r#"use "count.ant"; fun twice() { bump(); bump() }"#);
    let plain = "drop; mark 3";
    does(
        r#"use "lib/count.ant" as a; use "./lib/../lib/count.ant" as b; a::bump(); b::n += 2; mark a::n"#,
        &[count],
        plain,
    );
    does(
        r#"use "lib/count.ant"; use "lib/other.ant" as o; bump(); o::twice(); mark n"#,
        &[count, other],
        plain,
    );
    does(
        r#"use "lib/other.ant" as o; use "lib/count.ant"; bump(); o::twice(); mark n"#,
        &[count, other],
        plain,
    );
    is_told(
        r#"use "lib/other.ant" as o; use "lib/count.ant"; twice()"#,
        &[count, other],
        "no function named `twice`",
    );
}

#[test]
fn a_module_that_is_missing_is_one_error() {
    is_told(
        r#"use "gone.ant" as gone; gone::f(); let x: gone::T = gone::X; turn x"#,
        &[],
        "cannot read `gone.ant`",
    );
    is_told(r#"use "gone.ant"::{f as g}; g()"#, &[], "cannot read `gone.ant`");
}

#[test]
fn a_param_of_a_module_answers_to_its_path_and_to_its_name_if_that_is_clear() {
    let given = |main: &str, name: &str| {
        let (source, options) = in_files(&[("main.ant", main), NAV]);
        let compiled = compile_with(source, &Options { params: [(name.to_owned(), 4)].into(), ..options });
        compiled
            .unwrap()
            .params
            .into_iter()
            .map(|param| format!("{}={}", param.name, param.value))
            .collect::<Vec<_>>()
    };
    assert_eq!(given(r#"use "nav.ant" as nav"#, "odds"), ["nav::odds=4"]);
    let both = r#"use "nav.ant" as nav; param odds = 3 in 1..9"#;
    assert_eq!(given(both, "odds"), ["nav::odds=2", "odds=4"]);
    assert_eq!(given(both, "nav::odds"), ["nav::odds=4", "odds=3"]);
}

#[test]
fn a_param_cannot_have_a_value_under_each_of_its_names() {
    let (source, options) = in_files(&[("main.ant", r#"use "nav.ant" as nav"#), NAV]);
    let given = |short, full| {
        let params = [("odds".to_owned(), short), ("nav::odds".to_owned(), full)].into();
        compile_with(source.clone(), &Options { params, ..options.clone() })
    };
    assert!(given(3, 3).is_ok());
    assert!(given(3, 4).unwrap_err().to_string().contains("`param nav::odds` is set twice"));

    let settings = ant_core::Source::new("main.rs", "params(odds = 3, nav::odds = 4)").in_rust();
    let report = compile_with(source.with_settings(settings), &options).unwrap_err();
    assert!(report.to_string().contains("set twice, as `odds` and as `nav::odds`"), "{report}");
}

#[test]
fn modules_of_one_name_give_their_params_different_names() {
    let module = "param n = 0 in 0..=5; mark n";
    let (source, options) = in_files(&[
        ("main.ant", r#"use "a.ant" as a; use "b.ant" as b"#),
        ("a.ant", r#"use "first.ant" as nav"#),
        ("b.ant", r#"use "second.ant" as nav"#),
        ("first.ant", module),
        ("second.ant", module),
    ]);
    let colony = compile_with(source, &options).unwrap().brain;
    assert_eq!(colony.with_params([("nav::n", 1), ("nav_2::n", 2)]).unwrap(), crate::brain("mark 1; mark 2"));
}

#[test]
fn a_use_is_a_tree() {
    does(
        "use std::{compass::{self as c, opposite}, fields::*}; mark c::opposite(opposite(field_max([0,])))",
        &[],
        "mark 1",
    );
    does(r#"use "nav.ant"::go; go()"#, &[NAV], "turn Left");
    does("use std::compass; use compass::opposite as back; mark back(1)", &[], "mark 4");
    is_told("use walk::{wander, push}; wander(2)", &[], "`std::walk`");
    is_told("use lib::{a, b}; a::f(); b::g()", &[], "there is no module `lib` or `lib::a`");
    is_told("use std::{wlak, compass}; about()", &[], "`walk`");
}

/// Supplies modules that have no path, and that all have one name.
struct PathlessModules;

impl Loader for PathlessModules {
    fn load(&self, _importer: &Source, request: &Request) -> Result<Source, LoadError> {
        let text = match request {
            Request::Module(path) if path == "lib::one" => "fun f() { mark 1 }",
            Request::Module(path) if path == "lib::two" => "use lib::count; fun f() { count::next() }",
            Request::Module(path) if path == "lib::count" => "let n = 2; fun next() { mark n; n = n + 1 }",
            _ => return Err(LoadError::NoSuchModule),
        };
        Ok(Source::new("module", text))
    }
}

#[test]
fn modules_without_paths_are_told_apart_and_each_is_loaded_once() {
    let text = "use lib::{one, two, count}; one::f(); two::f(); count::next()";
    let options = Options { loader: Some(Arc::new(PathlessModules)), ..Options::default() };
    for main in [Source::new("main.ant", text), Source::new("main.ant", text).with_path("main.ant", None)] {
        assert_eq!(compile_with(main, &options).unwrap().brain, brain("mark 1; mark 2; mark 3"));
    }
}
