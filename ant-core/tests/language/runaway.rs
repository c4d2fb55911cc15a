//! Small sources that would cost far too much. Each is built, or stopped by the budget with its cause.

use ant_core::{Code, Options, Source, compile_with};

use crate::{brain, errors_of};

#[track_caller]
pub fn is_stopped(program: &str) {
    let report = errors_of(program);
    assert!(
        report.diagnostics.iter().any(|error| matches!(error.code, Code::Limit | Code::TooManyStates)),
        "{report}"
    );
}

/// A body that runs 2 to the power of `levels` times.
fn doubling(body: &str, levels: usize) -> String {
    let calls: String = (0..levels).map(|n| format!("fun f{}() {{ f{n}(); f{n}() }}", n + 1)).collect();
    format!("fun f0() {{ {body} }} {calls} f{levels}();")
}

fn repeated(item: &str, count: usize) -> String {
    vec![item; count].join(", ")
}

#[test]
fn alternatives_that_lead_to_the_same_rows_are_tried_once() {
    for (fields, pattern) in [(6, "T | ".repeat(30) + "F"), (60, "T | F".to_owned())] {
        let types = repeated("B", fields);
        let patterns = repeated(&pattern, fields);
        let program = format!(
            "enum B {{ T, F }} enum X {{ S({types}) }} fun _f(s: X) {{ match s {{ S({patterns}) => {{}} }} }} move"
        );
        assert_eq!(brain(&program), brain("move"));
    }
}

#[test]
fn a_match_that_is_hard_to_check_is_stopped() {
    let types = repeated("O", 30);
    let patterns = repeated("Yes(_) | No(_)", 30);
    is_stopped(&format!(
        "enum O {{ Yes(int), No(int) }} fun _f(s: ({types})) {{ match s {{ ({patterns}) => {{}} }} }}"
    ));
}

#[test]
fn a_comment_is_copied_only_for_the_merged_states() {
    let comment = "x".repeat(8_000);
    assert_eq!(brain(&format!("loop {{ repeat 50000 {{ # {comment} # move }} }}")).comments().len(), 1);
    is_stopped(&format!("repeat 9000 {{ # {comment} # move }}"));
}

#[test]
fn lists_are_stopped() {
    let report = errors_of(&doubling(&format!("let _xs = [{}]", repeated("0", 2_500)), 16));
    assert!(report.to_string().contains("this call of `f16` holds"), "{report}");
    is_stopped(&format!("let n = 0; let xs = [0; 8000]; {} mark xs[1]", doubling("n += 1; xs[1] = n", 14)));
    is_stopped(&(0..400).map(|n| format!("const _L{n} = [{n}; 100000];")).collect::<String>());
}

#[test]
fn calls_that_lead_back_only_through_become_are_not_recursion() {
    let helpers: String = (0..20).map(|n| format!("fun f{}() {{ f{n}(); drop }}", n + 1)).collect();
    let report = errors_of(&format!(
        "fun f0() {{ if move {{ become role() }} }} {helpers}
         fun role() {{ for n in 0..1000 {{ f20() }}; turn Left; become role() }} role()"
    ));
    let text = report.to_string();
    assert!(text.contains("takes 1,000 values") && !text.contains("recursion"), "{text}");
}

#[test]
fn types_that_double_are_stopped() {
    let chain = |line: &dyn Fn(usize, usize) -> String| (0..60).map(|n| line(n + 1, n)).collect::<String>();
    is_stopped(&format!("let v0 = 1; {}", chain(&|new, old| format!("let v{new} = (v{old}, v{old});"))));
    is_stopped(&format!("type T0 = 0..2; {}", chain(&|new, old| format!("type T{new} = (T{old}, T{old});"))));
    is_stopped(&format!(
        "fun f0(x) {{ return (x,) }} {}",
        chain(&|new, old| format!("fun f{new}(x) {{ return f{old}(f{old}(x)) }}"))
    ));
}

#[test]
fn many_misspellings_of_many_names_are_all_reported() {
    let stem = "q".repeat(58);
    let functions = (0..5_000).map(|n| format!("fun a{stem}{n:05}() {{}}\n"));
    let report =
        errors_of(&functions.chain((0..100).map(|n| format!("b{stem}{n:05}();\n"))).collect::<String>());
    assert_eq!(report.diagnostics.len(), 100);
}

#[test]
#[ignore = "takes a quarter of a minute without optimisation"]
fn no_limit_on_states_is_still_a_limit_on_memory() {
    let options = Options { max_states: 4_000_000_000, ..Options::default() };
    let report = compile_with(Source::new("", "repeat 1000000000000 { turn Left }"), &options).unwrap_err();
    assert!(report.to_string().contains("too much memory"), "{report}");
}
