//! What variables, reads and calls cost in states, and what the error for too many states blames.

use ant_core::{
    Change, Diagnostic, Options, Report, Source, StateReport, VariableCost, compile, compile_with,
};

fn report(text: &str) -> StateReport {
    StateReport::new(Source::new("colony.ant", text), &Options::default()).unwrap()
}

fn states(text: &str) -> usize {
    compile(text).unwrap().states().len()
}

fn variable<'a>(report: &'a StateReport, name: &str) -> &'a VariableCost {
    report.costs.variables.iter().find(|variable| variable.name == name).unwrap()
}

/// Compiles a program with a lower limit, and returns its report, which has only the one error.
fn refusal(text: &str, max_states: usize) -> (Diagnostic, Report) {
    let options = Options { max_states, ..Options::default() };
    let report = compile_with(Source::new("colony.ant", text), &options).unwrap_err();
    let [error] = &report.diagnostics[..] else { panic!("{report}") };
    (error.clone(), report)
}

#[test]
fn a_variable_costs_the_states_that_forgetting_it_saves() {
    let program =
        |read| format!("let n = 0; loop {{ move; turn Left; pickup; n = (n + 1) mod 5; mark {read} }}");
    let report = report(&program("n"));
    let n = variable(&report, "n");
    assert_eq!((report.costs.states, n.values), (states(&program("n")), 5));
    assert_eq!(n.states, states(&program("n")) - states(&program("0")));
    assert_eq!(Vec::from_iter(n.reads.iter().map(|read| report.sources.text(read.command))), ["mark n"]);
}

#[test]
fn a_variable_that_only_updates_itself_costs_nothing() {
    assert_eq!(report("let n = 0; loop { move; n = (n + 1) mod 5 }").costs.variables, []);
}

#[test]
fn a_read_costs_only_the_states_that_no_other_read_needs() {
    let report =
        report("loop { let bit = if flip 2 { 1 } else { 2 }; move; mark bit; move; drop; unmark bit }");
    let reads = variable(&report, "bit").reads.iter();
    let reads: Vec<_> =
        reads.map(|read| (report.sources.text(read.command), read.states, read.live_in)).collect();
    assert_eq!(reads, [("unmark bit", 3, 10), ("mark bit", 0, 4)]);
}

#[test]
fn each_call_has_its_own_copy() {
    let report = report("fun veer(n) { repeat n { turn Left } } loop { veer(2); move; veer(5); drop }");
    let calls = report.costs.calls.iter().map(|call| (report.sources.text(call.span), call.states));
    assert_eq!(Vec::from_iter(calls), [("veer(5)", 5), ("veer(2)", 2)]);
    assert_eq!((report.costs.functions[0].states, report.costs.functions[0].copies), (7, 2));
}

#[test]
fn a_program_past_the_limit_is_counted() {
    let report = report("wait 12_000; drop");
    assert_eq!((report.costs.states, report.limit), (12_002, 10_000));
    assert_eq!(variable(&report, "wait count").values, 12_000);
}

#[test]
fn a_program_with_a_mistake_has_no_count() {
    let errors = StateReport::new(Source::new("colony.ant", "turn 1"), &Options::default()).unwrap_err();
    assert_eq!(
        errors.to_string(),
        compile_with(Source::new("colony.ant", "turn 1"), &Options::default()).unwrap_err().to_string()
    );
}

#[test]
fn two_versions_are_paired_by_names_and_not_by_lines() {
    let old = report("fun step() { move else { turn Left } }\nloop { step(); pickup }");
    let new = report(
        "// Now it marks.\nfun step() { move else { turn Left } }\nloop { step(); pickup; mark heading }",
    );
    let changes = new.changes_since(&old);
    let outline =
        |changes: &[Change]| Vec::from_iter(changes.iter().map(|it| (it.name.clone(), it.old, it.new)));
    assert_eq!(outline(&changes.reads), [("heading".to_owned(), None, Some(20))]);
    assert_eq!(outline(&changes.functions), [("step".to_owned(), Some(2), Some(12))]);
    assert_eq!(changes.calls, []);
    assert_eq!(old.changes_since(&new).reads[0].growth(), -20);
    assert_eq!(new.changes_since(&new), Default::default());
}

#[test]
fn the_error_says_exactly_what_removing_its_place_saves() {
    let program = |command| {
        format!("use std::compass; loop {{ {} {command} }}", "move; if flip 2 { turn Left } ".repeat(20))
    };
    let (error, report) = refusal(&program("face(0)"), 100);
    assert_eq!(report.sources.text(error.span), "face(0)");
    let saved = states(&program("face(0)")) - states(&program(""));
    assert!(error.message.ends_with(&format!("which reads `heading`, saves {saved}")), "{report}");
}

#[test]
fn the_advice_fits_the_cause() {
    let walk = "move; turn Left; ".repeat(8);
    for (program, place, advice) in [
        (
            format!("loop {{ pickup; {walk} if carrying {{ drop }} }}"),
            "carrying",
            "sense Here FriendWithFood",
        ),
        (format!("loop {{ {walk} mark heading }}"), "heading", "for each direction"),
        ("loop { move; wait 40 }".to_owned(), "wait 40", "while not flip"),
        (
            format!("loop {{ let bit = if flip 2 {{ 1 }} else {{ 2 }}; {walk} mark bit }}"),
            "bit",
            "in a marker",
        ),
        (format!("fun go() {{ {walk} }} loop {{ go(); drop; go(); mark 1 }}"), "go()", "`become`"),
    ] {
        let (error, report) = refusal(&program, 25);
        assert_eq!(report.sources.text(error.span), place, "{report}");
        assert!(report.to_string().contains(advice), "{report}");
    }
}

#[test]
fn a_variable_with_many_reads_is_blamed_as_a_whole() {
    let reads = "move; mark level; ".repeat(6);
    let (error, report) =
        refusal(&format!("let level = 0; loop {{ {reads} level = (level + 1) mod 6 }}"), 30);
    assert_eq!((report.sources.locate(error.span).column, error.labels.len()), (5, 3), "{report}");
}

#[test]
fn reads_of_different_fields_do_not_share_a_cost() {
    let program = |read| {
        format!(
            "struct P {{ x: int, y: int }} let p = P(0, 0);
             loop {{ if move {{ p.x = (p.x + 1) mod 3 }} else {{ p.y = (p.y + 1) mod 5 }} mark p.x; unmark {read} }}"
        )
    };
    let report = report(&program("p.y"));
    let costliest = &variable(&report, "p").reads[0];
    assert_eq!(report.sources.text(costliest.command), "unmark p.y");
    assert_eq!(costliest.states, states(&program("p.y")) - states(&program("0")));
}

#[test]
fn of_two_reads_that_look_alike_the_edited_one_is_the_change() {
    let program = |[first, second]: [&str; 2]| {
        report(&format!(
            "let s = if flip 2 {{ Left }} else {{ Right }};\nif flip 2 {{\nwait 9;\nturn {first}\n}} else {{\nmove;\nturn {second}\n}}"
        ))
    };
    let both = program(["s", "s"]);
    for (edited, line) in [(["Left", "s"], 4), (["s", "Left"], 7)] {
        let edited = program(edited);
        for changes in [edited.changes_since(&both), both.changes_since(&edited)] {
            let lines = changes.reads.iter().map(|read| both.sources.locate(read.span.unwrap()).line);
            assert_eq!(Vec::from_iter(lines), [line]);
        }
    }
}

#[test]
fn a_read_that_would_be_enough_is_named_beside_a_long_loop() {
    let (error, report) = refusal("loop { repeat 30 { move else { turn Left } } mark heading }", 100);
    assert_eq!(report.sources.text(error.span), "repeat 30");
    assert_eq!(Vec::from_iter(error.labels.iter().map(|(span, _)| report.sources.text(*span))), ["heading"]);
}
