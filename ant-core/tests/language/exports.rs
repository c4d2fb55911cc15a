//! What `pub` exports, and what a module then keeps private.

use ant_core::analysis::STANDARD_LIBRARY;
use ant_core::{Options, compile_with};

use crate::modules::{does, is_told};
use crate::{brain, in_files};

const NAV: (&str, &str) = (
    "nav.ant",
    "pub enum Role { Scout, Guard(int) } enum Mood { Scout, Calm }
     pub struct Pose { x: int } struct Secret { y: int }
     pub type Bit = 0..6; type Phase = 0..3;
     pub const HOME = 3; const AWAY = 4;
     pub param odds = 2 in 2..=9; param bit = 1 in 0..=5;
     def side = Right; pub def side = Left; def back = Right;
     pub let (steps, turns) = (0, 1); let count = 0;
     fun helper() { mark bit } pub fun go() { helper() }",
);

#[test]
fn every_kind_of_declaration_can_be_exported() {
    does(
        r#"use "nav.ant" as nav; use nav::*;
           nav::go(); let b: nav::Bit = HOME; mark b; flip odds; turn !nav::side; mark steps + turns;
           match nav::Role::Guard(Pose(2).x) { Scout => { } Guard(n) => mark n }"#,
        &[NAV],
        "mark 1; mark 3; flip 2; turn Left; mark 1; mark 2",
    );
}

#[test]
fn the_rest_is_private() {
    for (code, name) in [
        ("nav::helper()", "helper"),
        ("use nav::helper; helper()", "helper"),
        ("use nav::Phase as P", "Phase"),
        ("mark nav::AWAY", "AWAY"),
        ("mark nav::bit", "bit"),
        ("nav::count = 1", "count"),
        ("turn !nav::back", "back"),
        ("let _ = nav::Calm", "Calm"),
        ("let _ = nav::Mood::Calm", "Mood"),
        ("let _ = nav::Secret(1)", "Secret"),
        ("let _p: nav::Phase = 1", "Phase"),
    ] {
        let main = format!(r#"use "nav.ant" as nav; {code}"#);
        is_told(&main, &[NAV], &format!("`{name}` is private to module `nav`"));
    }
    is_told(r#"use "nav.ant"::*; helper()"#, &[NAV], "it is private to module `nav`");
}

#[test]
fn a_private_name_clashes_with_nothing() {
    let other = ("other.ant", "fun helper() { drop }");
    does(r#"use "nav.ant"::*; use "other.ant"::*; helper()"#, &[NAV, other], "drop");
}

#[test]
fn a_private_param_can_still_be_set() {
    let (source, options) = in_files(&[("main.ant", r#"use "nav.ant" as nav; nav::go()"#), NAV]);
    let colony = compile_with(source, &options).unwrap().brain;
    assert_eq!(colony.with_params([("nav::bit", 5)]).unwrap(), brain("mark 5"));
}

#[test]
fn the_files_of_one_module_share_their_private_names() {
    does(r#"use "nav.ant"; helper()"#, &[NAV], "mark 1");
    let outer = ("outer.ant", r#"use "part.ant"; pub fun go() { step() }"#);
    let part = ("part.ant", "fun step() { drop }");
    is_told(r#"use "outer.ant" as o; o::step()"#, &[outer, part], "`step` is private");
    does(r#"use "outer.ant" as o; use "part.ant"; o::go(); step()"#, &[outer, part], "drop; drop");
    let plain = ("plain.ant", r#"use "nav.ant"; fun rest() { }"#);
    is_told(r#"use "plain.ant" as p; p::go(); p::rest()"#, &[plain, NAV], "`rest` is private");
}

#[test]
fn a_pub_use_exports_what_it_imports() {
    let kit = ("kit.ant", r#"pub use std::compass; pub use "nav.ant"::{go as start}; use std::chance;"#);
    does(r#"use "kit.ant" as kit; mark kit::opposite(1); kit::start()"#, &[kit, NAV], "mark 4; mark 1");
    is_told(r#"use "kit.ant" as kit; kit::any_side()"#, &[kit, NAV], "module `kit` has no `any_side`");
    is_told(r#"pub use "nav.ant";"#, &[NAV], "`pub` goes on its declarations");
}

#[test]
fn what_is_exported_is_not_unused() {
    does("pub fun spare() { } pub const K = 1; drop", &[], "drop");
}

#[test]
fn pub_is_still_a_name() {
    does("let pub = 1; pub += 1; mark pub", &[], "mark 2");
    does("fun pub(n) { mark n } let k = 1; pub(k); pub(2)", &[], "mark 1; mark 2");
}

#[test]
fn the_standard_library_exports_all_but_the_helpers_of_its_formations() {
    for (name, text) in STANDARD_LIBRARY.iter().filter(|(name, _)| !["store", "trap"].contains(name)) {
        let analysis = ant_core::analyse(ant_core::Source::new(*name, text), &Options::default());
        assert_eq!(analysis.private_names(), [], "{name}");
    }
}
