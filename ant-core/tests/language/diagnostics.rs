//! Each paragraph of a file in `mistakes/` is a program. The snapshots show each program with its
//! diagnostics.

use ant_core::{Options, Report, Source, compile_with};

fn annotated(program: &str) -> String {
    let report = match compile_with(Source::new("", program), &Options::default()) {
        Ok(compiled) => compiled.warnings,
        Err(report) => report,
    };
    let mut out = String::new();
    for (number, line) in (1..).zip(program.lines()) {
        out += &format!("{number} | {line}\n");
        for it in &report.diagnostics {
            let at = report.sources.locate(it.span);
            if it.span.file == 0 && at.line == number {
                let width = report.sources.text(it.span).lines().next().map_or(1, |it| it.chars().count());
                out += &format!("  |{}{}\n", " ".repeat(at.column), "^".repeat(width));
            }
        }
    }
    format!("{out}{}\n\n", text_or_nothing(&report))
}

fn text_or_nothing(report: &Report) -> String {
    if report.diagnostics.is_empty() { "(nothing)".to_owned() } else { report.to_string() }
}

macro_rules! snapshots {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            let programs = include_str!(concat!("mistakes/", stringify!($name), ".txt"));
            insta::assert_snapshot!(programs.split("\n\n").map(annotated).collect::<String>());
        }
    )*};
}

snapshots!(
    tokens,
    syntax,
    habits,
    recovery,
    constants,
    names,
    types,
    functions,
    paths,
    warnings,
    test_blocks
);

fn diagnostics_of(program: &str) -> Report {
    compile_with(Source::new("", program), &Options::default())
        .map_or_else(|errors| errors, |compiled| compiled.warnings)
}

#[test]
fn each_habit_gets_one_error() {
    for program in include_str!("mistakes/habits.txt").split("\n\n") {
        let report = diagnostics_of(program);
        assert!(report.has_errors() && report.diagnostics.len() == 1, "{program}\n{report}");
    }
}

#[test]
fn one_run_finds_the_errors_of_every_phase() {
    let program = "let n: 0..3 = 1;
        if flip 2 { turn $ } else if flip 2 { turn Left Left } else if flip 2 { wnader() } else if flip 2 { turn 3 }
        match n { 0 | 1 | 2 => { } }
        if flip 2 { match n { 0 => drop } }
        n += 2";
    let codes: Vec<_> = diagnostics_of(program).diagnostics.iter().map(|error| error.code.name()).collect();
    assert_eq!(
        codes,
        ["bad-token", "syntax", "unknown-name", "type-mismatch", "not-exhaustive", "out-of-range"]
    );
}

#[test]
fn repeats_of_one_mistake_are_folded() {
    let report = diagnostics_of(&"turn left;\n".repeat(40));
    let [only] = &report.diagnostics[..] else { panic!("{report}") };
    assert_eq!(only.repeats.len(), 39);
    assert_eq!(only.notes, ["the same in 39 more places, on lines 2, 3, 4, 5, 6, ..."]);
    assert_eq!(diagnostics_of(&"turn left;\n".repeat(3)).diagnostics.len(), 3);
}

#[test]
fn errors_past_the_hundredth_are_counted() {
    let calls = |count| (0..count).map(|n| format!("missing{n}();\n")).collect::<String>();
    let report = diagnostics_of(&calls(130));
    assert_eq!((report.diagnostics.len(), report.hidden), (100, 30));
    assert!(report.to_string().ends_with("\n30 more are not shown"));
    assert!(diagnostics_of(&calls(12_000)).to_string().ends_with("\nat least 9,900 more are not shown"));
    assert_eq!(diagnostics_of(&calls(100)).footnote(), None);
}

#[test]
fn too_many_states_underlines_the_variable_that_it_names() {
    let program = "let trips = 0; loop { if flip 2 { turn Left }; mark heading; trips = (trips + 1) mod 5; mark trips }";
    for program in [program, &format!("use std::compass; {}", program.replace("mark heading", "face(trips)"))]
    {
        let options = Options { max_states: 20, ..Options::default() };
        let report = compile_with(Source::new("", program), &options).unwrap_err();
        let error = &report.diagnostics[0];
        let underlined = report.sources.text(report.diagnostics[0].span);
        assert!(error.message.contains("`heading`"), "{report}");
        assert!(["heading", "face(trips)"].contains(&underlined), "{report}");
    }
}

#[test]
fn the_warning_for_odds_is_given_exactly_when_they_are_over_a_hundredth_off() {
    for odds in (1..400).chain((400..=16_384).step_by(97)) {
        let real = 16_384.0 / (0..16_384).filter(|draw| draw % odds == 0).count() as f64;
        let is_off = (real / f64::from(odds) - 1.0).abs() > 0.01;
        assert_eq!(diagnostics_of(&format!("flip {odds}")).diagnostics.len(), usize::from(is_off), "{odds}");
    }
}

#[test]
fn a_comment_that_rustc_would_cut_is_refused_only_inside_rust() {
    let source = Source::new("", "# see http://example.org #\ndrop");
    assert!(compile_with(source.clone(), &Options::default()).is_ok());
    let report = compile_with(source.in_rust(), &Options::default()).unwrap_err();
    assert!(report.to_string().contains("rustc drops everything after `//`"));
    assert!(!diagnostics_of("# see").to_string().contains("ant!"));
}

#[test]
fn the_manual_lists_every_code() {
    let manual = include_str!("../../../docs/diagnostics.md");
    for code in ant_core::Code::ALL {
        assert!(manual.contains(&format!("`{code}`")), "{code}");
    }
}
