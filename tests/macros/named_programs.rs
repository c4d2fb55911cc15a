//! `ant_program!`.

use std::collections::BTreeSet;

use ant_lang::{Brain, Cond, ParamValue, Place, Side, ant_module, ant_program, compile};

use crate::scratch::Scratch;

ant_program! {
    painter {
        #![params(twice = true)]
        enum Step { Paint(int), Veer(Side), Rest }
        struct Look { place: Place, cond: Cond }
        type Bit = 0..=5;
        const LAST = 5;
        const SMALLEST = -9223372036854775807 - 1;
        const TRAIL = [(0, [Left]), (LAST, [])];
        const HOMEWARD = Look(Here, Marker (LAST - 1));
        param bit = 0 in 0..=LAST;
        param twice = false;
        param plan: [Step] = [Rest];
        param look = HOMEWARD;
        param side = Left in [Left];

        mark bit;
        if twice { sense (look.place) (look.cond) }
        for step in plan { match step { Paint(n) => mark n, Veer(way) => turn way, Rest => turn side } }

        test "it paints bit 0 first" { world "r0"; run 1; expect "r0[0]" }
    }

    #[cfg(any())]
    absent { use nowhere; this is no program }
}

#[test]
fn the_brain_and_the_default_params_agree() {
    let brain: &'static Brain = &painter::BRAIN;
    assert_eq!(*brain, compile("mark 0; sense Here Marker 4; turn Left").unwrap());
    let defaults = painter::Params::default();
    assert_eq!(defaults.plan, [painter::Step::Rest]);
    assert!(defaults.twice);
    assert_eq!(defaults.compile().unwrap(), *brain);
}

#[test]
fn any_rust_expression_sets_a_param() {
    use painter::{Look, Params, Step};

    let bit: painter::Bit = painter::LAST - 2;
    let plan = (1..3).map(Step::Paint).chain([Step::Veer(Side::Right)]).collect();
    let look = Look { place: Place::Ahead, cond: Cond::FoeHome };
    let brain = Params { bit, plan, look, ..Params::default() }.compile().unwrap();
    assert_eq!(brain, compile("mark 3; sense Ahead FoeHome; mark 1; mark 2; turn Right").unwrap());

    let by_name = brain.with_params([("plan", [Step::Rest; 2])]).unwrap();
    assert_eq!(by_name, compile("mark 3; sense Ahead FoeHome; turn Left; turn Left").unwrap());
}

#[test]
fn compile_refuses_what_the_types_cannot() {
    use painter::{Params, Step};

    let error = |params: Params| params.compile().unwrap_err().to_string().replace('\\', "/");
    let out_of_range = error(Params { bit: 6, ..Params::default() });
    let line =
        include_str!("named_programs.rs").lines().position(|line| line.contains("param bit")).unwrap() + 1;
    assert_eq!(
        out_of_range,
        format!(
            "tests/macros/named_programs.rs:{line}:21: error: `param bit` must be in `0..=5`, but it is given 6"
        )
    );
    assert!(error(Params { side: Side::Right, ..Params::default() }).contains("must be one of `[Left]`"));
    assert!(error(Params { plan: vec![Step::Paint(9)], ..Params::default() }).contains("but this is 9"));
}

#[test]
fn constants_are_rust_constants() {
    const TRAIL: &[(i64, &[Side])] = painter::TRAIL;
    assert_eq!(TRAIL, [(0, &[Side::Left][..]), (5, &[])]);
    assert_eq!(painter::SMALLEST, i64::MIN);
    assert_eq!(painter::HOMEWARD, painter::Look { place: Place::Here, cond: Cond::Marker(4) });
    let steps = BTreeSet::from([painter::Step::Rest, painter::Step::Paint(1)]);
    assert_eq!(format!("{steps:?}"), "{Paint(1), Rest}");
}

#[test]
fn types_may_contain_themselves() {
    ant_program! { nested {
        enum Plan { Paint(int), Both((Plan, Plan)), Repeated(Times), All([Plan]) }
        struct Times { count: int, body: Plan }
        const TWICE = Repeated(Times(2, All([Paint(1)])));
        param plan = Both((TWICE, Paint(0)));
        fun follow(plan: Plan) {
            match plan {
                Paint(bit) => mark bit,
                Both((first, second)) => { follow(first); follow(second) }
                Repeated(times) => { repeat times.count { follow(times.body) } }
                All(plans) => { for each in plans { follow(each) } }
            }
        }
        follow(plan)
    } }
    use nested::{Params, Plan};

    assert_eq!(Params::default().compile().unwrap(), compile("mark 1; mark 1; mark 0").unwrap());
    let plan = Plan::Both((Box::new(Plan::Paint(4)), Box::new(nested::TWICE.clone())));
    assert_eq!(
        ParamValue::from(plan.clone()).to_string(),
        "Both((Paint(4), Repeated(Times(2, All([Paint(1)])))))"
    );
    assert_eq!(Params { plan }.compile().unwrap(), compile("mark 4; mark 1; mark 1").unwrap());
}

ant_module! {
    far_nav {
        enum Gait { Slow, Fast }
        enum Mood { Calm, Cross(Gait) }
        param mood = Calm;
        param odds = 2 in 2..=9;
        fun go() { if mood == Cross(Fast) { flip odds } }
    }
}

#[test]
fn the_params_of_modules_are_fields_and_bring_their_types() {
    ant_program! { walker {
        use far_nav as far_nav;
        use "greet.ant";
        enum Mood { Glad }
        param odds = 3 in 2..=9;
        flip odds; far_nav::go()
    } }
    use walker::{FarNavMood, Gait, Params};

    let _: walker::Mood = walker::Mood::Glad;
    let params = Params { odds: 4, far_nav_odds: 8, mood: FarNavMood::Cross(Gait::Fast) };
    assert_eq!(params.compile().unwrap(), compile("mark 5; flip 4; flip 8").unwrap());
}

#[test]
fn any_name_has_a_rust_spelling() {
    ant_program! { r#ref {
        struct Params { r#type: int, self: bool }
        enum Move { Self, r#loop, Move }
        enum Vec { Vec }
        struct i64 { crate: [Vec] }
        const BRAIN = Params(1, true);
        const state = 2;
        const f = 3;
        const other = 4;
        const value = Move::r#loop;
        param r#gen = BRAIN;
        param compile = Move::Self;
        param default = i64([Vec::Vec]);
        mark r#gen.r#type; if compile == value { mark len(default.crate) }
    } }

    assert_eq!(r#ref::BRAIN_, r#ref::Params_ { r#type: 1, self_: true });
    assert_eq!([r#ref::state, r#ref::f, r#ref::other], [2, 3, 4]);
    assert_eq!(r#ref::Params::default().compile, r#ref::Move::Self_);
    let params = r#ref::Params {
        r#gen: r#ref::Params_ { r#type: 3, self_: false },
        compile: r#ref::Move::r#loop,
        default: r#ref::i64 { crate_: vec![r#ref::Vec::Vec; 2] },
    };
    assert_eq!(params.compile().unwrap(), compile("mark 3; mark 2").unwrap());
}

#[test]
fn a_param_with_no_rust_type_takes_any_value() {
    ant_program! { wide {
        param row = (1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
        mark row.0
    } }

    assert_eq!(wide::Params::default().compile().unwrap(), compile("mark 1").unwrap());
    let row = Some(ParamValue::Tuple(vec![2.into(); 13]));
    assert_eq!(wide::Params { row }.compile().unwrap(), compile("mark 2").unwrap());
}

#[test]
fn constants_with_no_rust_type_stay_in_the_program() {
    ant_program! { tasks {
        fun rest() { wait }
        fun leave() { drop }
        const TASKS = [rest, leave];
        const NONE = [];
        const COUNT = len(TASKS) + len(NONE);
        param task = 0 in 0..COUNT;
        TASKS[task]()
    } }

    assert_eq!(tasks::Params { task: tasks::COUNT - 1 }.compile().unwrap(), compile("drop").unwrap());
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no Cargo")]
fn a_library_s_program_is_documented_and_needs_none_of_its_files() {
    let user = Scratch::with_macros("painters");
    user.write(
        "src/steps.ant",
        "/// One move.\nenum Step {\n/// Sets a marker.\nPaint(0..6) }\n/// The last bit.\nconst LAST = 5;",
    );
    user.write(
        "src/lib.rs",
        "ant_macros::ant_program! {\n/// Paints.\npub painter {\nuse \"steps.ant\";\n/// What to paint.\n\
         param step = Paint(0); match step { Paint(bit) => mark bit } } }",
    );
    user.write(
        "src/main.rs",
        r#"use painters::painter::{LAST, Params, Step};
        fn main() {
            std::fs::remove_file("src/steps.ant").unwrap();
            print!("{}", Params { step: Step::Paint(LAST) }.compile().unwrap());
        }"#,
    );

    user.stdout(&["doc", "--lib", "--no-deps"]);
    for (page, shown) in [
        ("index.html", "Paints."),
        ("struct.Params.html", "What to paint."),
        ("enum.Step.html", "Sets a marker."),
        ("constant.LAST.html", "The last bit."),
    ] {
        let text = std::fs::read_to_string(user.target().join("doc/painters/painter").join(page)).unwrap();
        assert!(text.contains(shown), "{shown} is not in {page}");
    }
    assert!(user.stdout(&["run"]).starts_with("Mark 5 1\n"));
}
