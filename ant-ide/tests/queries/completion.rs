use ant_ide::{Change, Location, completions};

use crate::fixture::Fixture;

/// What needs no new `use`, best first.
fn offered(text: &str) -> Vec<String> {
    let items = Fixture::new(text).ask(completions).map_or(vec![], |found| found.items);
    items.into_iter().filter(|item| item.origin.is_none()).map(|item| item.text).collect()
}

#[track_caller]
fn offers(text: &str, wanted: &str) {
    assert_eq!(offered(text).join(" "), wanted, "{text}");
}

#[track_caller]
fn offers_among_others(text: &str, wanted: &str, unwanted: &str) {
    let found = offered(text);
    let has = |word: &str| found.iter().any(|offered| offered == word);
    assert!(wanted.split(' ').all(has) && !unwanted.split(' ').any(has), "{text}: {found:?}");
}

fn accepted(text: &str, label: &str) -> String {
    let fixture = Fixture::new(text);
    let found = fixture.ask(completions).unwrap();
    let item = found.items.into_iter().find(|item| item.label == label).unwrap();
    let word =
        Change { location: Location { path: fixture.path.clone(), range: found.range }, text: item.text };
    fixture.changed(&item.import.into_iter().chain([word]).collect::<Vec<_>>())
}

#[test]
fn the_expected_type_decides() {
    offers("turn $0", "Left Right if match");
    offers("loop {\n    turn $0\n    move\n}", "Left Right if match");
    offers("fun f(s: Side, n: int) { turn L$0 }", "s Left Right if match");
    offers("if sense $0", "Ahead Here LeftAhead RightAhead");
    offers(
        "if sense Ahead $0 { }",
        "Foe FoeHome FoeMarker FoeWithFood Food Friend FriendWithFood Home Marker Rock",
    );
    offers("const k = 1; sense Here Marker $0", "heading k");
    offers("enum Role { Scout, Guard } fun be(r: Role) { } be($0", "Guard Scout if match");
    offers("enum Role { Scout, Guard } let r = Scout; if r == $0", "Guard Scout r if match");
    offers(
        "fun side() { return Left } fun go() { move } let xs = [Left]; turn $0",
        "Left Right side xs if match",
    );
    offers_among_others("let n = 1; while $0", "sense flip move not carrying n", "turn loop Left");
}

#[test]
fn a_command_starts_with_a_keyword_a_call_or_a_variable() {
    for place in [
        "$0",
        "drop; $0",
        "loop { $0 }",
        "loop { mo$0",
        "drop\n$0",
        "match 1 { _ => $0 }",
        "run({ $0 })",
        "do$0",
    ] {
        let text = format!("fun run(b) {{ [b] }} let n = 1; const k = 1;\n{place}");
        offers_among_others(&text, "turn move loop if run n", "Left k else moven heading and");
    }
    assert_eq!(offered("if move { drop } $0")[0], "else");
    offers("if move { drop } else $0", "if");
    offers_among_others("move $0", "else", "turn");
    offers("for x $0", "in");
}

#[test]
fn only_names_in_scope_are_offered() {
    offers_among_others(
        "fun f(other) { } fun g(arg: int) { let a = 1; { let gone = 1 } for i in 0..2 { mark $0 } let later = 1 }",
        "arg a i",
        "other gone later",
    );
    offers_among_others("let a = 1; let own = $0; let later = 2", "a", "own later");
    offers("'outer: loop { 'inner: loop { break $0 } } 'other: loop { }", "'inner 'outer");
    assert_eq!(accepted("'outer: loop { break 'o$0 }", "'outer"), "'outer: loop { break 'outer }");
    assert_eq!(accepted("'outer: loop { break '$0 }", "'outer"), "'outer: loop { break 'outer }");
}

#[test]
fn sigils_are_added_once() {
    assert_eq!(accepted("def odds = 2; mark o$0", "odds"), "def odds = 2; mark !odds");
    assert_eq!(accepted("def odds = 2; mark !$0", "odds"), "def odds = 2; mark !odds");
    assert_eq!(accepted("fun f(body) { [body]; b$0 }", "body"), "fun f(body) { [body]; [body] }");
    assert_eq!(accepted("fun f(body) { [body]; [b$0] }", "body"), "fun f(body) { [body]; [body] }");
    assert_eq!(accepted("fun f(body) { [b$0] }", "body"), "fun f(body) { [body] }");
}

#[test]
fn members_fields_types_and_patterns_have_their_own_words() {
    offers("struct P { x: int, y: int } let p = P(1, 2); mark p.$0", "x y");
    offers("struct P { x: int } let ps = [P(1)]; ps[0].$0", "x");
    offers("let pair = (1, Left); mark pair.$0", "0 1");
    offers("enum Role { Scout, Guard } let r = Role::$0", "Guard Scout");
    offers("@ main.ant\nuse \"a.ant\" as a; a::$0\n@ a.ant\nfun go() { } const k = 1", "go k");
    for place in
        ["fun f(a: $0) { }", "let x: [$0", "struct S { a: $0 }", "fun f() -> $0 { }", "enum F { A($0) }"]
    {
        offers_among_others(&format!("enum E {{ V }} {place}"), "int bool Side E", "V turn");
    }
    for arms in ["$0", "$0 }", "Left => move, $0 }", "Left => { move } R$0 => drop }", "Left | $0 }"] {
        offers(&format!("fun f(s: Side) {{ match s {{ {arms}"), "Left Right");
    }
    offers("let n = match Left { $0 }", "Left Right");
}

#[test]
fn a_use_is_completed() {
    assert!(offered("use $0").contains(&"std::walk".to_owned()));
    assert!(offered("use std::$0").contains(&"walk".to_owned()));
    offers_among_others("use std::walk::$0", "push wander", "turn");
    offers_among_others("use std::walk::{push, $0", "wander", "turn");
    let files =
        "\n@ a.ant\nfun a() { }\n@ parts/b.ant\nfun b() { }\n@ parts/c.ant\nmove\n@ table.ant\nDrop 0";
    offers(&format!("@ main.ant\nuse \"$0\"{files}"), "a.ant parts/");
    offers(&format!("@ main.ant\nuse \"parts/$0{files}"), "b.ant c.ant");
}

#[test]
fn a_missing_use_is_added() {
    assert_eq!(accepted("loop { wan$0 }", "wander"), "use std::walk;\nloop { wander }");
    assert_eq!(accepted("//! Mine.\r\nwan$0", "wander"), "//! Mine.\r\nuse std::walk;\r\nwander");
    assert_eq!(accepted("turn $0", "any_side"), "use std::chance;\nturn any_side");
    assert_eq!(accepted("use std::walk; wan$0", "wander"), "use std::walk; wander");
    assert_eq!(
        accepted("use std::walk::{push}; wan$0", "wander"),
        "use std::walk;\nuse std::walk::{push}; wander"
    );
    assert_eq!(accepted("use std::walk as w; wan$0", "w::wander"), "use std::walk as w; w::wander");
    assert_eq!(
        accepted("@ a.rs\nant! {\n    move; wan$0\n}", "wander"),
        "ant! {\n    use std::walk;\n    move; wander\n}"
    );
    assert_eq!(accepted("@ main.ant\nmove; g$0\n@ a.ant\nfun go() { }", "go"), "use \"a.ant\";\nmove; go\n");
}

#[test]
fn a_call_gets_parentheses_unless_it_has_them() {
    let arguments = |text: &str| {
        let found = Fixture::new(&format!("fun go(a, b) {{ }} {text}")).ask(completions).unwrap();
        found.items.iter().find(|item| item.label == "go").unwrap().arguments
    };
    assert_eq!((arguments("g$0"), arguments("g$0(1, 2)"), arguments("become $0")), (Some(2), None, Some(2)));
}

#[test]
fn nothing_is_offered_in_prose_or_for_a_new_name() {
    for text in [
        "// tu$0",
        "/* $0 */",
        "# tu$0 #",
        "mark 1$0",
        "fun $0",
        "let a$0 = 1",
        "fun f(a, $0) { }",
        "enum E { A, $0 }",
        "@ a.rs\nfn f() { $0 }",
    ] {
        offers(text, "");
    }
}

#[test]
fn private_names_are_not_offered() {
    let nav = "\n@ nav.ant\nfun helper() { drop } pub fun go() { helper() }";
    offers(&format!("@ main.ant\nuse \"nav.ant\" as nav; nav::$0{nav}"), "go");
    offers_among_others(
        &format!("@ main.ant\nuse \"nav.ant\" as nav; $0{nav}"),
        "nav::go pub",
        "nav::helper",
    );
    offers_among_others(&format!("@ main.ant\nuse \"nav.ant\"::*; $0{nav}"), "go", "helper");
    offers_among_others("pub $0", "fun const use", "turn pub");
}

#[test]
fn an_override_is_offered_the_functions_of_other_files() {
    let others = "\n@ a.ant\nfun go() { move } const K = 1\n@ b.ant\nfun stop() { drop }";
    let main = "@ main.ant\nuse \"a.ant\"; use \"b.ant\" as b; fun own() { } override fun $0";
    offers(&format!("{main}{others}"), "go b::stop");
    offers("override $0", "fun");
}

#[test]
fn a_param_offers_its_types_and_values_in_its_declaration_and_in_settings() {
    offers("enum Mood { Bold, Wary } param mood = Bold in [Bold, $0];", "Bold Wary if match");
    offers("enum Mood { Bold, Wary } param moods: [Mood] = [$0];", "Bold Wary if match");
    offers_among_others("enum Mood { Bold } param moods: [$0] = [];", "Mood Side", "Bold");
    let program = "enum Step { Halt, Veer(Side) } param plan: [Step] = []; param on = true;";
    for (settings, wanted) in [
        ("$0", "plan on"),
        ("plan = [Halt], $0", "plan on"),
        ("on = $0", "true false"),
        ("plan = [Halt, $0]", "Halt Veer"),
        ("plan = [Veer($0)]", "Left Right"),
    ] {
        offers(&format!("{program} test \"t\" params({settings}) {{ }}"), wanted);
        offers(&format!("@ main.rs\nant! {{ #![params({settings})] {program} }}"), wanted);
        offers(
            &format!("@ main.rs\ninclude_ant!(\"a.ant\", params({settings}));\n@ a.ant\n{program}"),
            wanted,
        );
    }
}

#[test]
fn a_function_is_offered_uncalled_where_a_function_is_expected() {
    let functions = "fun dab(n) { mark n } fun rest() { wait } fun once(act) { act(1) }";
    let found = Fixture::new(&format!("{functions} once($0)")).ask(completions).unwrap();
    assert_eq!((&*found.items[0].text, found.items[0].arguments), ("dab", None));
    offers_among_others(&format!("{functions} once($0)"), "dab", "rest");
    offers_among_others(&format!("{functions} const ROLE = rest; const K = 1; become $0"), "ROLE rest", "K");
}
