//! An expansion builds whatever surrounds it, and raises no lint.

use ant_lang::{Brain, Instruction, ant, compile, include_ant};

use crate::scratch::Scratch;

/// Calls that between them reach every part of an expansion.
const CALLS: &str = r#"
    ::ant_macros::ant_module! {
        /// Steps.
        pub steps { use "steps.ant"; enum Role { Scout } param odds = 2 in 2..=9; fun go() { step(); flip odds } }
        /// Uses another module by its path from `crate`.
        pub(crate) outer { use crate::steps::{go, Role}; fun run() { go() } }
        unused { fun spare() { drop } }
    }
    /// A colony.
    pub const WRITTEN: ::ant_core::Brain = ::ant_macros::ant! {
        #![params(odds = 3), max_states = 200_000]
        use outer;
        # kept # run(); repeat 3000 { sense Here Marker 1 }; turn Left; mark 1; drop
    };
    ::ant_macros::ant_program! {
        /// A program.
        pub planner {
            use steps;
            enum Plan { Stop, Both(Plan, (int, Plan)), all([Plan]) } struct Pose { X: 0..6, side: Side } enum Never {}
            type Bit = 0..6;
            const PLAN = Both(Stop, (1_000_000, all([]))); const bits = [1, 2]; const POSE = Pose(1, Left);
            param plan = PLAN; param a = true; param b = true; param c = true; param D = true;
            if plan == Stop and a and b and c and D { go() }
        }
        unplayed { enum Role { Scout } const ROLE = Scout; drop }
    }
    /// A module as a value.
    pub const OUTER: ::ant_core::Module = ::ant_macros::module!(outer);
    /// A colony in a file.
    pub static INCLUDED: ::ant_core::Brain =
        ::ant_macros::include_ant!(::core::concat!(::core::env!("CARGO_MANIFEST_DIR"), "/src/main.ant"));
    /// A colony in a function.
    #[must_use]
    pub const fn local() -> ::ant_core::Brain {
        ::ant_macros::ant_module! { pub inner { fun act() { drop } } }
        ::ant_macros::ant_program! { actor { use inner; enum Role { Scout } act() } }
        ::ant_macros::ant! { use inner::act; act() }
    }
"#;

fn crate_around(name: &str, before: &str) -> Scratch {
    let user = Scratch::with_macros(name);
    user.write("src/lib.rs", &format!("//! A library.\n{before}\n{CALLS}"));
    user.write("src/steps.ant", "/// See [body], at <here>.\nfun step() { move }");
    user.write("src/main.ant", "drop");
    user
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no Cargo")]
fn no_name_in_scope_matters() {
    let names = "
        #![no_implicit_prelude]
        enum Clash { None, Some, Borrowed, Move, Drop, Left, Here, Marker, Static } use Clash::*;
        struct Option; struct Brain; struct Instruction; struct Program; struct u8; struct str; struct usize;
        struct Vec; struct Box; struct Side; struct i64; struct Result; trait From {} trait Default {} trait Clone {}
        const BRAIN: () = (); const state: () = ();
        mod core {} mod std {} mod ant_core {} mod ant_macros {} mod table {}
        macro_rules! include_bytes { () => {} } macro_rules! option_env { () => {} }
        macro_rules! vec { () => {} } macro_rules! Clone { () => {} }";
    crate_around("any-names", names).stdout(&["check"]);
}

#[test]
#[ignore = "needs clippy"]
fn no_lint_is_raised() {
    let lints = "
        #![deny(warnings, clippy::all, clippy::pedantic, clippy::nursery, rustdoc::all)]
        #![forbid(unused_imports, unused_macros, unused_qualifications, unreachable_pub, missing_docs, unsafe_code)]";
    let user = crate_around("no-lints", lints);
    user.stdout(&["clippy"]);
    user.stdout(&["doc", "--no-deps", "--document-private-items"]);
}

#[test]
fn a_constant_can_be_borrowed_for_ever() {
    const WRITTEN: Brain = ant! { # kept # drop };
    const INCLUDED: Brain = include_ant!("walker.brain");
    let brains: [&'static Brain; 3] = [&WRITTEN, &INCLUDED, &ant! { drop }];
    let states: &'static [Instruction] = WRITTEN.states();
    assert_eq!(states, compile("drop").unwrap().states());
    assert_eq!(brains[0], brains[2]);
}
