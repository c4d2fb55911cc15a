//! `param`s of every type, their choices, and the values that are given to them.

use ant_core::{Brain, Cond, Options, ParamValue, Place, Side, Source, analyse, compile_with};

use crate::{brain, errors_of, in_files};

const PLAN: &str = "enum Step { Paint(0..=5), Veer(Side, int), Halt }
    param plan: [Step] = [Halt];
    loop { for step in plan {
        match step { Paint(bit) => mark bit, Veer(side, times) => { repeat times { turn side } }, Halt => drop }
    } }";

fn value(text: &str) -> ParamValue {
    text.parse().unwrap()
}

fn given(program: &str, name: &str, text: &str) -> Result<Brain, String> {
    let options = Options { params: [(name.to_owned(), value(text))].into(), ..Options::default() };
    compile_with(Source::new("", program), &options).map(|it| it.brain).map_err(|report| report.to_string())
}

#[test]
fn a_value_displays_as_it_parses() {
    for text in [
        "-3",
        "true",
        "Left",
        "Marker(3)",
        "[]",
        "[Halt]",
        "(1,)",
        "([1, 2], Pose(-1, r#loop))",
        "nav::Mood::Wary",
    ] {
        assert_eq!(value(text).to_string(), text);
    }
    for (text, tidy) in [("Marker 3", "Marker(3)"), (" [ Halt, ] ", "[Halt]"), ("[(1_0); 2]", "[10, 10]")] {
        assert_eq!(value(text).to_string(), tidy);
    }
    let from_rust =
        ParamValue::from((vec![1_u8, 2], true, Side::Left, Place::Here, [Cond::Marker(3), Cond::Food]));
    assert_eq!(from_rust, value("([1, 2], true, Left, Here, [Marker 3, Food])"));
}

#[test]
fn a_text_that_is_not_one_written_out_value_is_refused() {
    let deep = "[".repeat(100_000);
    for (text, message) in [
        ("", "expected a value, found nothing more"),
        ("[1, 2", "expected `,` or `]`"),
        ("1 2", "expected the end of the value"),
        ("1 + 2", "must be written out"),
        ("[1; -1]", "must be written out"),
        ("flip 2", "must be written out"),
        ("1 // one", "cannot hold a comment"),
        ("9223372036854775808", "does not fit"),
        ("[[[0; 9999]; 9999]; 9999]", "more than 1,000,000 parts"),
        (&deep, "nested more than 200 deep"),
    ] {
        let report = text.parse::<ParamValue>().unwrap_err().to_string();
        assert!(report.contains(message), "{report}");
    }
}

#[test]
fn a_loop_over_a_plan_costs_only_the_states_of_its_steps() {
    let planned = given(PLAN, "plan", "[Paint(1), Veer(Left, 2), Step::Halt]").unwrap();
    assert_eq!(planned, brain("loop { mark 1; turn Left; turn Left; drop }"));
    let long = brain(PLAN).with_params([("plan", vec![value("Paint(1)"); 5_000])]).unwrap();
    assert_eq!(long, brain("loop { mark 1 }"));
}

#[test]
fn a_brain_remembers_values_of_every_type() {
    let program = "struct Look { place: Place, cond: Cond } enum Word { r#loop, Other }
        param look = Look(Here, Food); param pair = (0, Left); param word = Other; param on = false;
        if on and word == r#loop and sense (look.place) (look.cond) { mark pair.0; turn pair.1 }";
    let colony = compile_with(Source::new("", program).in_rust(), &Options::default()).unwrap().brain;
    let colony = colony.with_params([("look", value("Look(Ahead, Marker 2)")), ("word", value("r#loop"))]);
    let colony =
        colony.unwrap().with_params([("pair", (3, Side::Right))]).unwrap().with_params([("on", 1)]).unwrap();
    assert_eq!(colony, brain("if sense Ahead Marker 2 { mark 3; turn Right }"));
    let shown: Vec<_> =
        colony.params().iter().map(|param| format!("{}: {}", param.value, param.ty)).collect();
    assert_eq!(
        shown,
        ["Look(Ahead, Marker(2)): Look", "(3, Right): (int, Side)", "r#loop: Word", "true: bool"]
    );
}

#[test]
fn a_value_must_have_the_type_of_its_param() {
    for (text, message) in [
        ("3", "`param plan` has type `[Step]`, but it is given 3"),
        ("[Pant(1)]", "`Pant(1)` is not of type `Step`"),
        ("[Pant(1)]", "`Paint(int)` or `Veer(Side, int)` or `Halt`"),
        ("[Side::Halt]", "`Side::Halt` is not of type `Step`"),
        ("[Veer(1, Left)]", "1 is not of type `Side`"),
        ("[Veer(Left)]", "`Veer` takes 2 fields, but is given 1"),
        ("[Paint(6)]", "must stay in `0..=5`, but is given 6"),
    ] {
        let report = given(PLAN, "plan", text).unwrap_err();
        assert!(report.contains(message), "{report}");
    }
    for (program, text, message) in [
        ("param p = (1, 2); mark p.0", "(1, 2, 3)", "has type `(int, int)`"),
        ("param p = Food; sense Here p", "Marker(300)", "must stay in `0..=5`"),
        ("param p: [0..3] = []; mark len(p)", "[2, 3]", "`p` must stay in `0..=2`, but is given 3"),
        ("param p = []; mark len(p)", "[1]", "is only known to be `[T]`"),
        ("param p = true; if p { drop }", "2", "has type `bool`"),
        ("param p = 1 in 0..=1; mark p", "true", "has type `int`"),
    ] {
        let report = given(program, "p", text).unwrap_err();
        assert!(report.contains(message), "{report}");
    }
    assert_eq!(given("param p = []; for side in p { turn side }", "p", "[Left]"), Ok(brain("turn Left")));
}

#[test]
fn choices_limit_the_default_and_every_given_value() {
    let program =
        "const FAST = [1]; const SLOW = [2, 3]; param p = FAST in [FAST, SLOW]; for bit in p { mark bit }";
    assert_eq!(given(program, "p", "[2, 3]"), Ok(brain("mark 2; mark 3")));
    assert_eq!(given(program, "p", "SLOW"), Ok(brain("mark 2; mark 3")));
    assert!(
        given(program, "p", "[4]").unwrap_err().contains("one of `[[1], [2, 3]]`, but it is given `[4]`")
    );
    assert_eq!(given("const ODDS = [2, 8]; param p = 2 in ODDS; flip p", "p", "8"), Ok(brain("flip 8")));
    assert!(errors_of("param p = Left in [Right]; turn p").to_string().contains("but its value is `Left`"));
    assert!(errors_of("param p: 0..3 = 1 in [1, 5]; mark p").to_string().contains("but is given 5"));
}

#[test]
fn a_range_in_the_type_is_the_range_of_an_int() {
    let program = "type Bit = 0..=5; param p: Bit = 1; mark p";
    assert_eq!(brain(program).params()[0].range, Some(0..=5));
    assert!(given(program, "p", "6").unwrap_err().contains("must stay in `0..=5`"));
}

#[test]
fn a_value_that_is_too_large_to_write_out_is_refused() {
    let report = errors_of("const A = [0; 9999]; const B = [A; 9999]; param p = [B; 9999]; mark len(p)");
    assert!(report.to_string().contains("has more than 1,000,000 parts"), "{report}");
    let deep = (0..300).fold(value("End"), |rest, _| ParamValue::named("Next", [rest]));
    let colony = brain("enum Chain { End, Next(Chain) } param p = End; if p == End { drop }");
    assert!(colony.with_params([("p", deep)]).unwrap_err().to_string().contains("nested more than 200 deep"));
}

#[test]
fn a_variant_of_a_module_needs_no_path_when_given_but_gets_one_in_a_declaration() {
    let main = r#"use "nav.ant" as nav; enum A { On, Off } enum B { On } param p = (nav::Bold, A::Off); mark len([p,])"#;
    let (source, options) = in_files(&[("main.ant", main), ("nav.ant", "enum Mood { Bold, Wary }")]);
    let analysis =
        analyse(source, &Options { params: [("p".into(), value("(Wary, On)"))].into(), ..options });
    assert_eq!(analysis.diagnostics(), []);
    assert_eq!(analysis.param_source_text("p").unwrap(), "(nav::Wary, A::On)");
}

#[test]
fn code_that_another_value_would_reach_gets_no_warning() {
    let warnings = |program: &str| {
        compile_with(Source::new("", program), &Options::default()).unwrap().warnings.to_string()
    };
    assert_eq!(warnings(PLAN), "");
    let through_calls = "enum Step { Halt, Veer(Side) } param plan = [Veer(Left)];
        fun veer(side) { if side == Left { turn Left } else { drop } }
        fun follow(step) { match step { Halt => wait, Veer(side) => veer(side) } }
        let steps = plan; for step in steps { follow(step) }";
    assert_eq!(warnings(through_calls), "");
    assert!(warnings(&through_calls.replace("= plan", "= [Veer(Left)]")).contains("no ant can reach this"));
}

#[test]
fn a_function_is_given_as_one_of_the_choices() {
    let main = r#"use "nav.ant"::far as away; fun near() { drop }
        param role = near in [near, away]; param steps = [near] in [[near], [away, near]]; param fixed = near;
        role(); for step in steps { step() } fixed()"#;
    let (source, options) = in_files(&[("main.ant", main), ("nav.ant", "fun far() { turn Left }")]);
    let colony = compile_with(source, &options).unwrap().brain;
    let choices = &colony.params()[1].choices;
    let colony = colony.with_params([("role", value("away"))]).unwrap();
    let colony = colony.with_params([("steps", &choices[1]), ("fixed", &value("near"))]).unwrap();
    assert_eq!(colony, brain("turn Left; turn Left; drop; drop"));

    let program = colony.program().unwrap();
    let analysis = analyse(program.source(), &program.options());
    assert_eq!(
        ["role", "steps"].map(|name| analysis.param_source_text(name).unwrap()),
        ["away", "[away, near]"]
    );
    let report = colony.with_params([("fixed", value("away"))]).unwrap_err().to_string();
    assert!(report.contains("only as one of the choices"), "{report}");
}
