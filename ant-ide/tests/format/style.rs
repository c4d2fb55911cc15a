use ant_core::Code;
use ant_ide::format::{WIDTH, program};

#[track_caller]
fn becomes(written: &str, expected: &str) {
    assert_eq!(program("a.ant", written).unwrap(), format!("{expected}\n"));
    stays(expected);
}

#[track_caller]
fn stays(text: &str) {
    assert_eq!(program("a.ant", text).unwrap(), format!("{text}\n"));
}

/// Checks that `line` comes back whole after a space is put on both sides of each symbol.
#[track_caller]
fn is_spaced_as(line: &str) {
    let spread =
        "()[]{},;".chars().fold(line.to_owned(), |text, sign| text.replace(sign, &format!(" {sign} ")));
    becomes(&spread.replace("::", " :: ").replace('!', "! ").replace(" -", " - ").replace("- >", "->"), line);
}

#[test]
fn words_are_spaced_by_their_roles() {
    is_spaced_as("use std::walk::{wander, push as p};");
    is_spaced_as("use std::walk::*;");
    is_spaced_as("pub use std::{walk, compass};");
    is_spaced_as("override fun nav::go(side) { turn side }");
    is_spaced_as(
        "fun f(g: fun(int, Side) -> fun()) { g(1, Left)(); all[0](1); job.act(); pair.0(2); become [h]() }",
    );
    is_spaced_as("pub enum Role { Scout, Guard(int) }");
    is_spaced_as("param plan: [Step] = [Halt] in [[Halt], [Veer(Left, -1), Halt]];");
    is_spaced_as("param n: int = -1 in -5..=(2 + 3) * 2;");
    is_spaced_as("fun f(xs: [int], pair: (bool, 0..6)) -> Side { return g(xs[0], -pair.1 - -1)[!d].side }");
    is_spaced_as(
        "if sense (f(x)) Marker (n + 1) and sense place (cond) and sense !a [b] or flip (n) { [c] }",
    );
    is_spaced_as("'all: for (a, b) in [(1, 2); 3] { continue 'all }");
    is_spaced_as("match (n,) { (..0 | 5..,) if n > 1 => { wait -n }, (-1..=1,) => drop, _ => { } }");
    is_spaced_as("enum Role { Scout, Guard(int, [Side]) }");
    becomes("let x=a.0 .b+1*2 mod 3<=4;x+=1", "let x = a.0.b + 1 * 2 mod 3 <= 4;\nx += 1");
}

#[test]
fn the_authors_spelling_stays() {
    stays("while true do movif then { wait 0x1_0 } else do moven done done");
    stays("if (sense Here Marker(3)) then { pickupn }");
    stays("f([x], [x,], (x), (x,))");
}

#[test]
fn a_block_on_one_line_stays_there_and_one_on_several_is_broken_with_its_else() {
    becomes("loop{move;drop;}", "loop { move; drop }");
    becomes("loop {\n\n}", "loop { }");
    becomes("loop { move;\ndrop }", "loop {\n    move;\n    drop\n}");
    becomes("if a { drop }\nelse { wait }", "if a {\n    drop\n} else {\n    wait\n}");
    becomes("fun f()\n{\nif a { drop } else { wait }\n}", "fun f() {\n    if a { drop } else { wait }\n}");
    becomes("twice(2, {\ndrop })", "twice(2, {\n    drop\n})");
}

#[test]
fn separators_are_added_and_dropped() {
    becomes(";;if a { };; let b = if a { 1 } else { 2 }", "if a { }\nlet b = if a { 1 } else { 2 };");
    becomes("loop { if a { } drop; }", "loop { if a { }; drop }");
    becomes("movif { drop }; { wait }", "movif { drop };\n{ wait }");
    becomes("match a { 1 => { } _ => drop, }", "match a { 1 => { }, _ => drop }");
    becomes("match a {\n1 => { }, _ => drop }", "match a {\n    1 => { }\n    _ => drop,\n}");
    becomes("struct P {\nx: int }\nf(1,)", "struct P {\n    x: int,\n}\nf(1)");
}

#[test]
fn a_long_line_is_broken_from_the_outside() {
    let [a, b, c] = ["a", "b", "c"].map(|letter| letter.repeat(40));
    becomes(&format!("if {a} and {b} {{ {c}() }}"), &format!("if {a} and {b} {{\n    {c}()\n}}"));
    becomes(
        &format!("if {a} and {b} or {c} {{ drop }}"),
        &format!("if {a} and {b}\n    or {c}\n{{\n    drop\n}}"),
    );
    becomes(&format!("f({a}, {b} + 1, {c})"), &format!("f(\n    {a},\n    {b} + 1,\n    {c},\n)"));
    becomes(&format!("let x = [{a}, {b}, {c}]"), &format!("let x = [\n    {a}, {b},\n    {c},\n];"));
    let call = |width| format!("loop {{ {}() }}", "é".repeat(width - "loop { () }".len()));
    stays(&call(WIDTH));
    assert_eq!(program("a.ant", &call(WIDTH + 1)).unwrap().lines().count(), 3);
}

#[test]
fn a_list_that_starts_on_a_new_line_keeps_its_rows() {
    becomes("const A = [\n1,2,\n-3,4]", "const A = [\n    1, 2,\n    -3, 4,\n];");
    becomes("const A = [1,2,\n3,4]", "const A = [1, 2, 3, 4];");
    becomes("f(\ng(1), 2)", "f(\n    g(1),\n    2,\n)");
}

#[test]
fn single_blank_lines_stay() {
    becomes(
        "\n\ndrop;\n\n\n\nloop {\n\n  wait;\n \n  // a\n\n\n  drop\n\n}\n\n",
        "drop;\n\nloop {\n    wait;\n\n    // a\n\n    drop\n}",
    );
    assert_eq!(program("a.ant", " \n\n").unwrap(), "");
}

#[test]
fn comments_stay_where_they_are() {
    stays(
        "//! About.\n\n/// Docs.\nfun f(/* none */) { /* first */ drop /* mine */; # kept # wait /* last */ }",
    );
    stays("loop {  // Why.\n    // Alone.\n}\n// The end.");
    stays("if a {\n    drop\n}\n// Otherwise.\nelse {\n    wait\n}");
    becomes("/* a */ drop", "/* a */ drop");
    becomes("let a = 1; // One.\nlet 蟻 = 22;// Two.  ", "let a = 1;    // One.\nlet 蟻 = 22;  // Two.");
    becomes("f(a // One.\n, b)", "f(\n    a,  // One.\n    b,\n)");
    becomes("let x = // Why.\n1", "let x =  // Why.\n    1;");
    becomes("loop {\n#  find   food # ;\nmove }", "loop {\n    #  find   food #\n    move\n}");
    becomes(
        "loop {\n  /* a\n   * b\n\n   */\n  drop }",
        "loop {\n    /* a\n     * b\n\n     */\n    drop\n}",
    );
    becomes("loop {\n  /* a\nb */\n  drop }", "loop {\n    /* a\nb */\n    drop\n}");
}

#[test]
fn line_ends_and_a_byte_order_mark_stay() {
    for end in ["\r\n", "\r"] {
        let [written, expected] = ["\u{feff}/* a\nb */ drop;wait", "\u{feff}/* a\nb */ drop;\nwait\n"];
        assert_eq!(program("a.ant", &written.replace('\n', end)).unwrap(), expected.replace('\n', end));
    }
}

#[test]
fn a_table_comes_back_as_it_is() {
    for table in ["Turn  Left 1\nDrop 0 ; stop", "spin:\n  Turn Left\n\n\n  Goto spin"] {
        assert_eq!(program("a.ant", table).unwrap(), table);
    }
}

#[test]
fn only_errors_of_syntax_stop_it() {
    assert_eq!(program("a.ant", "loop { drop").unwrap_err().diagnostics[0].code, Code::Unclosed);
    stays("use \"missing.ant\";\nturn unknown(3)");
}

#[test]
fn a_forgotten_semicolon_is_not_hidden() {
    stays("fun f(body) {\n    turn Left\n    [body]\n}");
}

#[test]
fn it_never_writes_a_program_that_does_not_parse() {
    let report = program("a.ant", "let a = flip 2\n- 1").unwrap_err();
    assert_eq!(report.diagnostics[0].message, "this program cannot be formatted");
}

#[test]
fn tests_are_laid_out_like_functions_and_drawings_are_kept() {
    is_spaced_as("test \"t\" params(n = 1) { seed -1; run (1 + 2) * 3; expect [1] == f(x) within (n) }");
    becomes(
        "test\"t\"{\nworld\"\n  r0   .\n   .  #\";red{move};black program\n;expect(a)};test fun f(){run 1}",
        "test \"t\" {\n    world \"\n  r0   .\n   .  #\";\n    red { move }\n    black program;\n    expect (a)\n}\n\
         test fun f() { run 1 }",
    );
}
