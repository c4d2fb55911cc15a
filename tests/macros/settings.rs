//! Values that go into a macro, and the program that comes out with its brain.

use ant_lang::{Brain, ant, compile, include_ant};

use crate::scratch::Scratch;

const PAINTER: Brain = ant! {
    #![params(colour = 3, loud = true), max_states = 20_000]
    use "../programs/full/lib/moves.ant";
    param colour = 0 in -1..=5;
    param loud = false;
    param length = 1 in 1..=30_000;
    fun paint() { mark colour }
    paint();
    if loud { repeat length { drop } }
};

#[test]
fn both_macros_take_settings() {
    assert_eq!(PAINTER, compile("mark 3; drop").unwrap());
    const TUNED: Brain =
        include_ant!("../programs/modules/switch-param.ant", params(raid = false), max_states = 2,);
    assert_eq!(TUNED, compile("mark 2").unwrap());
    assert_eq!(TUNED.params()[0].value, false);
}

#[test]
fn a_setting_of_any_type_stays_when_another_param_changes() {
    macro_rules! walker {
        ($plan:expr) => {
            ant! {
                #![params(plan = $plan, pose = (-1, [Right]))]
                enum Step { Paint(int), Halt }
                param plan: [Step] = [];
                param pose = (0, [Left]);
                param last = Left;
                for step in plan { match step { Paint(bit) => mark bit + pose.0, Halt => turn pose.1[0] } }
                turn last
            }
        };
    }
    const WALKER: Brain = walker!([Paint(3), Step::Halt]);
    assert_eq!(WALKER, compile("mark 2; turn Right; turn Left").unwrap());
    let other = WALKER.with_params([("last", ant_lang::Side::Right)]).unwrap();
    assert_eq!(other, compile("mark 2; turn Right; turn Right").unwrap());
}

#[test]
fn a_constant_compiles_again_with_its_settings() {
    assert_eq!(PAINTER.with_params([("colour", 5)]).unwrap(), compile("mark 5; drop").unwrap());
    assert_eq!(PAINTER.with_params([("length", 15_000)]).unwrap().states().len(), 15_002);
    assert!(PAINTER.with_params([("length", 25_000)]).is_err());
    assert_eq!(PAINTER.entry("spin(); paint()").unwrap(), compile("turn Left; turn Left; mark 3").unwrap());
}

#[test]
fn a_constant_knows_its_lines_in_the_rust_file() {
    let map = PAINTER.source_map().unwrap();
    let place = map.sources().locate(map.span(0).unwrap());
    assert!(file!().ends_with(place.file));
    assert_eq!(
        include_str!("settings.rs").lines().nth(place.line - 1).unwrap()[place.column - 1..],
        *"mark colour }"
    );
}

#[test]
fn a_path_can_come_from_the_build_and_stays_out_of_the_program() {
    const INCLUDED: Brain =
        include_ant!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/full/use-a-file.ant"));
    assert_eq!(INCLUDED.entry("spin()").unwrap(), compile("turn Left; turn Left").unwrap());
    assert!(!format!("{:?}", INCLUDED.program()).contains(env!("CARGO_MANIFEST_DIR")));
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no Cargo")]
fn a_crate_without_std_can_have_kept_comments_and_a_generated_file() {
    let user = Scratch::with_macros("without-std");
    user.write(
        "build.rs",
        r#"fn main() { std::fs::write(std::env::var("OUT_DIR").unwrap() + "/x.ant", "drop").unwrap() }"#,
    );
    user.write(
        "src/lib.rs",
        r#"#![no_std]
        #![deny(warnings)]
        pub const A: ant_core::Brain = ant_macros::ant! { # kept # drop };
        pub const B: ant_core::Brain = ant_macros::include_ant!(concat!(env!("OUT_DIR"), "/x.ant"));"#,
    );
    user.write("src/main.rs", r#"fn main() { print!("{}", without_std::A == without_std::B) }"#);
    assert_eq!(user.stdout(&["run"]), "true");
}
