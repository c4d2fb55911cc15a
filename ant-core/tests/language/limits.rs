//! Programs past a limit are refused with their cause, and programs within it compile on a small stack.

use ant_core::{Options, Source, compile_with, emit};

use crate::{brain, errors_of};

#[track_caller]
fn assert_refused(program: &str, causes: &[&str]) {
    let message = errors_of(program).to_string();
    assert!(causes.iter().all(|cause| message.contains(cause)), "{message}");
}

/// `pattern` for each number below `count`, with `@` for the number and `%` for the next.
fn numbered(count: usize, pattern: &str) -> String {
    (0..count).map(|n| pattern.replace('@', &n.to_string()).replace('%', &(n + 1).to_string())).collect()
}

/// What comes before, what opens a level, the core, what closes a level, and what comes after.
const NESTINGS: [[&str; 5]; 24] = [
    ["", "loop {", "drop", "}", ""],
    ["", "if flip 2 {", "drop", "} else { wait }", ""],
    ["", "for _ in 0..1 {", "drop", "}", ""],
    ["", "exactly 1 {", "drop", "}", ""],
    ["", "match 1 { _ =>", "drop", "}", ""],
    ["", "match 1 { _ => {", "drop", "} }", ""],
    ["fun run(body) { [body] }", "run({", "drop", "})", ""],
    ["mark", "(", "1", ")", ""],
    ["mark", "(", "1", " * 1 + 0)", ""],
    ["mark", "0 + 1 * (", "1", ")", ""],
    ["let _ =", "(", "move", " == true and true or false)", ""],
    ["let _ =", "false or true and 1 == 0 + 1 * if ", "move", " { 1 } else { 1 }", ""],
    ["fun int(_b) { return 1 } let _ =", "false or true and 1 == 0 + 1 * int(", "move", ")", ""],
    ["fun int(b) { [b]; return 1 } let _ =", "false or true and 1 == 0 + 1 * int(", "move", ")", ""],
    ["fun int(b) { [b]; return 1 }", "while false or true and 1 == 0 + 1 * int({", "drop", "}) { }", ""],
    ["let _ =", "false or true and 1 == 0 + 1 * match 1 { _ => if ", "move", " { 1 } else { 1 } }", ""],
    ["let _ =", "false or true and 1 == 0 + 1 * match ", "move", " { _ => 1 }", ""],
    ["def _test =", "not ", "move", "", ""],
    ["let _ =", "- ", "heading", "", ""],
    ["let _ =", "[", "1", "]", ""],
    ["let xs = [0,]; mark", " xs[", "0", "]", ""],
    ["mark", " match 1 { _ =>", " 1", "}", ""],
    ["let _: ", "[", "int", "]", " = []"],
    ["enum N { Z, S(N) } match Z {", "S(Z |", "Z", ")", " => drop, _ => wait }"],
];

fn nest([before, open, core, close, after]: [&str; 5], depth: usize) -> String {
    // These open two levels at a time.
    let depth = depth.div_ceil(if open.contains("({") || open.contains("=> if") { 2 } else { 1 });
    format!("{before} {}{core}{}{after}", open.repeat(depth), close.repeat(depth))
}

fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
fn the_deepest_nesting_compiles_and_one_more_level_is_refused() {
    on_a_small_stack(|| {
        for nesting in NESTINGS {
            let source = Source::new("", &nest(nesting, 200));
            for phase in [emit::ast, emit::types, emit::states] {
                phase(source.clone(), &Options::default()).unwrap_or_else(|it| panic!("{nesting:?}: {it}"));
            }
            assert_refused(&nest(nesting, 201), &["nested more than 200 deep"]);
        }
    });
}

#[test]
fn nesting_far_past_the_limit_is_one_error() {
    on_a_small_stack(|| {
        for nesting in [NESTINGS[0], NESTINGS[7], ["let x = 0; mark", "", "x", "[0]", ""]] {
            assert_eq!(errors_of(&nest(nesting, 100_000)).diagnostics.len(), 1);
        }
    });
}

#[test]
fn fields_of_nested_operands_count_as_nesting() {
    let fields = ".next".repeat(150);
    let program =
        nest(["struct S { next: S } fun _f(s) { return ", "(", "s", &format!("){fields}"), "}"], 40);
    on_a_small_stack(move || assert_refused(&program, &["nested more than 200 deep"]));
}

#[test]
fn long_chains_need_no_stack() {
    on_a_small_stack(|| {
        assert_eq!(brain(&format!("mark 3{}", " + 1 - 1".repeat(50_000))), brain("mark 3"));
        let count = 5_000;
        for program in [
            format!("if true{} {{ mark 3 }}", " and true".repeat(count)),
            format!("{} {{ mark 3 }}", numbered(count, "if @ < 0 { drop } else ")),
            format!("let v0 = 3; {} mark v{count}", numbered(count, "let v% = v@;")),
            format!("{} fun f{count}() {{ mark 3 }} f0()", numbered(count, "fun f@() { f%() }")),
            format!("fun f({}last) {{ mark last }} f({}3)", numbered(count, "_a@,"), numbered(count, "@,")),
            format!(
                "enum E {{ {} }} mark match V3 {{ {} }}",
                numbered(count, "V@,"),
                numbered(count, "V@ => @,")
            ),
        ] {
            assert_eq!(brain(&program), brain("mark 3"));
        }
    });
}

#[test]
fn a_machine_written_as_one_match_compiles_at_full_size() {
    let arms = numbered(9_999, "@ => { if move { state = % } else { state = 0 } }");
    assert_eq!(
        brain(&format!("let state = 0; loop {{ match state {{ {arms} _ => drop }} }}")).states().len(),
        10_000
    );
}

#[test]
fn the_limit_on_states_counts_them_after_merging() {
    assert_eq!(brain("repeat 9999 { drop }").states().len(), 10_000);
    assert_eq!(brain("loop { repeat 20000 { drop } }").states().len(), 1);
    assert_refused("repeat 10000 { drop }", &["10,001 states", "`repeat count` takes 10,000 values"]);
    let raised = Options { max_states: 10_001, ..Options::default() };
    assert!(compile_with(Source::new("", "repeat 10000 { drop }"), &raised).is_ok());
}

#[test]
fn a_huge_repeat_is_refused() {
    assert_refused("repeat 1000000000000 { turn Left }", &["states before merging", "`repeat count` takes"]);
}

#[test]
fn a_growing_counter_is_named() {
    assert_refused("let steps = 0; loop { steps += 1; mark steps mod 6 }", &["`steps` takes"]);
    assert_refused(
        "let steps = 0; while steps >= 0 { steps += 1 }",
        &["no instruction", "`steps` keeps changing"],
    );
}

#[test]
fn doubling_calls_are_named() {
    let functions = numbered(60, "fun f%() { f@(); f@() }");
    assert_refused(&format!("fun f0() {{ turn Left }} {functions} f60()"), &["this call of `f60`"]);
}

#[test]
fn remembered_flips_are_named() {
    let program = numbered(40, "let coin@ = flip 2;") + &numbered(40, "if coin@ { drop }");
    assert_refused(&program, &["`coin", "takes at least 2 values", "other variables"]);
}

#[test]
fn unbounded_recursion_is_named() {
    assert_refused("fun dig() { if move { dig(); drop } } dig()", &["the recursion of `dig`"]);
}

#[test]
fn a_source_past_16_mib_is_refused() {
    assert_refused(&" ".repeat(ant_core::MAX_SOURCE_BYTES + 1), &["16 MiB"]);
}

#[test]
fn a_variable_that_is_live_everywhere_is_blamed_before_a_long_wait_in_one_place() {
    let program = format!("wait 50; loop {{ {} mark heading }}", "if flip 2 { turn Left } ".repeat(1000));
    assert_refused(
        &program,
        &["the limit is 10,000: removing this `mark`, which reads `heading`, saves 12,004"],
    );
}

#[test]
fn a_recursion_that_keeps_a_value_in_each_call_compiles_if_it_ends() {
    let program = "fun sum(n) { if n == 0 { return 0 }; return n + sum(n - 1) } mark sum(400) mod 6";
    assert_eq!(brain(program), brain("mark 4"));
    let endless = "fun nest(n) { if n > 0 { mark n; nest(n - 0); unmark n } } nest(3)";
    assert_refused(endless, &["too large", "the recursion of `nest`"]);
}

#[test]
fn the_limit_of_the_options_holds_unless_they_prefer_a_macros() {
    let program = Source::new("big.rs", "#![max_states = 20_000] wait 10_000; drop").in_rust();
    let settings = Source::new("big.rs", "max_states = 20_000").in_rust();
    let table = Source::new("big.ant", &"Drop 0\n".repeat(10_001)).with_settings(settings);
    for source in [program, table] {
        let options = Options { max_states: 10_000, ..Options::default() };
        assert!(ant_core::load(source.clone(), &options).is_err());
        assert!(ant_core::load(source, &Options { prefer_macro_limit: true, ..options }).is_ok());
    }
}
