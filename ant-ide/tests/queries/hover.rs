use ant_core::markdown::escape;
use ant_core::syntax::token::{CONTEXTUAL_KEYWORDS, TokenKind};
use ant_core::{Options, Source, analyse};
use ant_ide::hover;

use crate::fixture::Fixture;

#[track_caller]
fn shows(text: &str, wanted: &str) {
    let fixture = Fixture::new(text).compiled();
    let found = fixture.ask(hover).unwrap();
    assert_eq!((found.text().as_str(), found.range), (wanted, fixture.marked[0].range));
}

#[test]
fn a_name_has_its_type_and_its_documentation() {
    shows("let side = Left; turn «si$0de»", "let side: Side\n\nIt costs no states.");
    shows("/// The way home.\nconst trail = 1 + 1; mark «trail$0»", "const trail: int = 2\n\nThe way home.");
    shows("struct P {\n/// Across.\nx: 0..6 } mark P(1).«$0x»", "x: 0..=5\n\nAcross.");
    shows(
        "@ main.ant\nuse \"a.ant\" as a; «$0a»::go()\n@ a.ant\n//! Steps.\nfun go() { move }",
        "module a\n\nSteps.",
    );
    shows(
        "/// Picks.\nfun first(xs) { return xs[0] } turn «fi$0rst»([Left, Right])",
        "fun first(xs: [T]) -> T\n\nPicks.\n\nRounds: always 0. States: 0 of the 10,000 allowed.",
    );
}

#[test]
fn an_expression_has_its_type() {
    shows("let pair = «(1, Left)$0»; turn pair.1", "(int, Side)");
    shows("if «heading =$0= 1» { move }", "bool");
    for nothing in
        ["move $0 ; drop", "// a wo$0rd\nmove", "mark unkn$0own", "@ a.rs\nfn ma$0in() { ant! { move } }"]
    {
        assert_eq!(Fixture::new(nothing).ask(hover), None, "{nothing}");
    }
}

#[test]
fn every_keyword_and_built_in_has_help() {
    let analysis = analyse(Source::new("", ""), &Options::default());
    let built_ins = analysis.definitions().map(|(_, definition)| definition.name.as_str());
    let keywords = TokenKind::KEYWORDS.iter().map(|keyword| keyword.spelling());
    for word in keywords.chain(CONTEXTUAL_KEYWORDS.iter().copied()).chain(built_ins) {
        let found = Fixture::new(&format!("let x = $0{word}")).ask(hover);
        assert!(found.is_some_and(|found| found.paragraphs[0].ends_with('.')), "{word}");
    }
    shows("sense Ahead «Ro$0ck»", "Cond::Rock\n\nThe cell is rock.");
}

#[test]
fn documentation_stays_text() {
    let text =
        "/// ![x](http://example.org/a.png) <img src=a>\n/// # `a < b` and ``` *c*\nconst k$0 = 1; mark k";
    assert_eq!(
        Fixture::new(text).ask(hover).unwrap().markdown(),
        "```ant\nconst k: int = 1\n```\n\n!\\[x\\](http://example.org/a.png) \\<img src=a\\>\n\\# `a < b` and \\`\\`\\` \\*c\\*"
    );
    assert_eq!(escape("```\n<b> ````\n```\n<b>"), "`````ant\n<b> ````\n`````\n\\<b\\>");
    assert_eq!(escape("`a``<b>`"), "`a`\\`\\<b\\>\\`");
    assert_eq!(escape("- step_home, _x_\n    &amp;"), "- step_home, \\_x\\_\n\\&amp;");
}

#[test]
fn an_override_has_the_documentation_of_its_original() {
    shows(
        "@ main.ant\nuse \"a.ant\"; override fun go(n) { unmark n } «g$0o»(1)\n@ a.ant\n/// Paints.\nfun go(n) { mark n }",
        "override fun go(n: int)\n\nPaints.\n\nRounds: always 1. States: 1 of the 10,000 allowed.",
    );
}

#[test]
fn a_param_shows_its_type_value_and_choices() {
    for (text, code) in [
        (
            "enum Mood { Bold, Wary } param mo$0od = Bold in [Bold, Wary];",
            "param mood: Mood = Bold in [Bold, Wary]",
        ),
        ("param tr$0ail = [(1, Left)];", "param trail: [(int, Side)] = [(1, Left)]"),
        ("param bi$0t: 0..=5 = 1;", "param bit: 0..=5 = 1"),
        ("@ main.rs\nant! { #![params(m = Wa$0ry)] enum Mood { Bold, Wary } param m = Bold; }", "Mood::Wary"),
    ] {
        assert_eq!(Fixture::new(text).ask(ant_ide::hover).unwrap().code, code);
    }
}

#[test]
fn a_function_value_has_a_function_type() {
    shows("fun holds_here(«te$0st») -> bool { return test(Here) }", "test: fun(Place) -> bool");
    shows("fun dab(n) { mark n } const «A$0LL» = [dab, dab];", "const ALL: [fun(int)] = [dab, dab]");
}
