use ant_ide::signature;

use crate::fixture::Fixture;

/// With the active argument marked.
fn shown(text: &str) -> Option<String> {
    let functions =
        "fun go(side, n) { repeat n { turn side } } fun run(body) { [body] } struct P { x: int, y: int }\n";
    let mut found = Fixture::new(&format!("{functions}{text}")).ask(signature)?;
    if let Some(active) = found.arguments.get(found.active) {
        found.text.insert(active.end, '»');
        found.text.insert(active.start, '«');
    }
    Some(found.text)
}

#[test]
fn the_argument_at_the_cursor_is_active() {
    for (text, wanted) in [
        ("go($0", "fun go(«side: Side», n: int)"),
        ("loop { go(Left, $0 }", "fun go(side: Side, «n: int»)"),
        ("go(Left, [1, 2,$0", "fun go(side: Side, «n: int»)"),
        ("go(if len([1, 2]) > 0 { Left } else { Right }$0, 2)", "fun go(«side: Side», n: int)"),
        ("go(Left, 1, $0)", "fun go(side: Side, n: int)"),
        ("go(Left, P(1, $0).x)", "struct P { x: int, «y: int» }"),
        ("if sense $0", "sense «place: Place» cond: Cond"),
        ("if sense Ahead Fo$0 { }", "sense place: Place «cond: Cond»"),
    ] {
        assert_eq!(shown(text).as_deref(), Some(wanted), "{text}");
    }
}

#[test]
fn there_is_none_outside_a_call() {
    for text in
        ["go(Left, 1)$0", "run({ $0 })", "fun other($0", "mark ($0", "unknown($0", "go(Left;\nturn $0"]
    {
        assert_eq!(shown(text), None, "{text}");
    }
}

#[test]
fn a_variable_that_holds_a_function_has_a_signature() {
    assert_eq!(shown("let act = go; act(Left, $0").as_deref(), Some("let act: fun(Side, «int»)"));
}
