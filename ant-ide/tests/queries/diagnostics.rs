use ant_ide::{Location, Problem, diagnostics};

use crate::fixture::{Fixture, path};

fn problems(fixture: &Fixture) -> Vec<(Location, Problem)> {
    let by_file = diagnostics(&fixture.workspace).into_iter();
    let placed = by_file.flat_map(|(path, problems)| {
        problems
            .into_iter()
            .map(move |problem| (Location { path: path.clone(), range: problem.range }, problem))
    });
    placed.collect()
}

fn codes(fixture: &Fixture) -> Vec<&'static str> {
    problems(fixture).iter().map(|(_, problem)| problem.code.name()).collect()
}

/// Also gives the messages.
#[track_caller]
fn has_at_marks(text: &str, wanted: &[&str]) -> Vec<String> {
    let fixture = Fixture::new(text).compiled();
    assert_eq!(codes(&fixture), wanted, "{text}");
    let (places, problems): (Vec<_>, Vec<_>) = problems(&fixture).into_iter().unzip();
    assert_eq!(places, fixture.marked, "{text}");
    problems.into_iter().map(|problem| problem.message).collect()
}

#[test]
fn one_error_hides_no_other() {
    has_at_marks("turn «3»; «og»(); loop «{» move", &["type-mismatch", "unknown-name", "unclosed"]);
    has_at_marks("«a»(); «a»(); «a»(); «a»(); «a»()", &["unknown-name"; 5]);
}

#[test]
fn errors_that_need_the_states_follow_from_measuring() {
    let fixture = Fixture::new("exactly 3 { move }");
    assert!(codes(&fixture).is_empty());
    assert_eq!(codes(&fixture.compiled()), ["exactly"]);
    has_at_marks("turn «3»; mark «7»", &["type-mismatch", "bad-operand"]);
    has_at_marks("use std::walk; «wander(0)»", &["bad-operand"]);
}

#[test]
fn an_edit_cancels_the_measuring() {
    let mut fixture = Fixture::new("exactly 3 { move }");
    let old = fixture.workspace.open_programs().remove(0);
    fixture.workspace.edit(&path("main.ant"), "move");
    old.compile();
    assert!(old.is_outdated() && !old.is_compiled());
    assert!(codes(&fixture.compiled()).is_empty());
}

#[test]
fn a_used_file_is_checked_within_its_program() {
    let rest = "@ main.ant\nuse \"map.ant\"; use \"parts/go.ant\"; go()\n@ map.ant\nconst trail = 2;";
    has_at_marks(&format!("@ parts/go.ant\nfun go() {{ mark trail }}\n{rest}"), &[]);
    has_at_marks(&format!("@ parts/go.ant\nfun go() {{ turn «trail» }}\n{rest}"), &["type-mismatch"]);
    has_at_marks("@ go.ant\nfun go(n) { wait n }\n@ main.ant\nuse \"go.ant\"; «go»()", &["wrong-count"]);
    has_at_marks(
        "@ go.ant\nfun go() { mark n }\n@ old.ant\nuse \"go.ant\";\n@ a.rs\nant! { const n = 1; use \"go.ant\"; go() }",
        &[],
    );
}

#[test]
fn several_programs_each_have_their_say() {
    let users = "@ a.ant\nuse \"lib.ant\"; go(1)\n@ b.ant\nuse \"lib.ant\"; go(9)";
    let messages = has_at_marks(&format!("@ lib.ant\nfun go(n) {{ mark «n» }}\n{users}"), &["bad-operand"]);
    assert!(messages[0].ends_with("\nnote: as part of b.ant"), "{messages:?}");
    has_at_marks(&format!("@ lib.ant\nfun go(n) {{ if n == 1 {{ move }} else {{ drop }} }}\n{users}"), &[]);
    let open_user = users.replacen("go(1)", "$0go(1)", 1);
    has_at_marks(&format!("@ lib.ant\nfun go(n) {{ if n == 9 {{ move }} }}\n{open_user}"), &[]);
    has_at_marks(&format!("@ lib.ant\nfun go(n) {{ if n == 2 {{ «move» }} }}\n{users}"), &["unreachable"]);
}

#[test]
fn a_library_alone_is_not_told_that_nothing_uses_it() {
    has_at_marks("fun go() { let «spare» = 1; move }", &["unused-name"]);
    has_at_marks("fun «main»() { move }", &["unused-name"]);
    has_at_marks("fun «go»() { move } drop", &["unused-name"]);
    has_at_marks("@ lib.rs\nant_module! { pub nav { fun go() { turn «1» } } }", &["type-mismatch"]);
}

#[test]
fn rust_may_use_the_constants_of_a_named_program() {
    let program = "ant_program! { painter { const LAST = 5; param «bit» = 0 in 0..=5; drop } }";
    has_at_marks(&format!("@ lib.rs\n{program}"), &["unused-name"]);
    has_at_marks("@ lib.rs\nconst A: Brain = ant! { const «LAST» = 5; drop };", &["unused-name"]);
}

#[test]
fn files_in_a_cycle_are_still_checked() {
    has_at_marks("@ a.ant\nuse \"b.ant\"; move\n@ b.ant\n«use \"a.ant\"»", &["cycle"]);
}

#[test]
fn the_disk_counts_until_a_file_is_open() {
    let mut fixture = Fixture::new("use \"go.ant\"; go()");
    assert_eq!(codes(&fixture), ["unreadable-file"]);
    fixture.save("go.ant", Some("fun go() { move }"));
    assert!(codes(&fixture).is_empty());
    fixture.workspace.edit(&path("go.ant"), "fun og() { move }");
    fixture.save("go.ant", Some("fun go() { turn 1 }"));
    assert_eq!(codes(&fixture), ["unknown-name"]);
    fixture.workspace.close(&path("go.ant"));
    assert_eq!(codes(&fixture), ["type-mismatch"]);
    fixture.save("go.ant", None);
    assert_eq!(codes(&fixture), ["unreadable-file"]);
}

#[test]
fn a_part_gains_and_loses_its_program() {
    let mut fixture = Fixture::new("@ go.ant\nfun go() { mark trail }");
    fixture.save("main.ant", Some("const trail = 1; use \"go.ant\"; go()"));
    assert!(codes(&fixture).is_empty());
    fixture.save("main.ant", Some("move"));
    assert_eq!(codes(&fixture), ["unknown-name"]);
}

#[test]
fn macros_are_checked_with_their_settings() {
    has_at_marks("@ a.rs\nfn f() { g(\"🐜\", ant! { turn «1» }); let x = ; }", &["type-mismatch"]);
    has_at_marks("@ a.rs\nmacro_rules! m { ($n:expr) => { ant! { mark $n } } }", &[]);
    has_at_marks(
        "@ a.rs\ninclude_ant!(\"a.ant\", params(«od» = 1));\n@ a.ant\nparam odds = 2 in 1..9; flip odds",
        &["bad-option"],
    );
    let large = "@ a.ant\nloop { wait 10_500; move }\n";
    assert_eq!(codes(&Fixture::new(large).compiled()), ["too-many-states"]);
    has_at_marks(&format!("{large}@ a.rs\ninclude_ant!(\"a.ant\", max_states = 20_000);"), &[]);
}

#[test]
fn a_table_gets_the_errors_of_a_table() {
    has_at_marks("Move 1 1\nTurn Left 0\n", &[]);
    has_at_marks("Move 1 1\r\nTurn «Up» 0\r\n", &["table"]);
}

#[test]
fn fixes_mend_the_text() {
    for (text, fixed) in [
        ("turn Lfet", "turn Left"),
        ("/* 🐜 */ drop\nmove", "/* 🐜 */ drop;\nmove"),
        ("move;\r\nwander(8)", "use std::walk;\r\nmove;\r\nwander(8)"),
        ("@ a.rs\nant! {\n    wander(8)\n}", "ant! {\n    use std::walk;\n    wander(8)\n}"),
    ] {
        let fixture = Fixture::new(text);
        assert_eq!(fixture.changed(&problems(&fixture)[0].1.fixes[0].changes), fixed);
    }
}

#[test]
fn other_places_are_related() {
    let fixture =
        Fixture::new("@ main.ant\nuse \"a.ant\"; fun go() { move } go()\n@ a.ant\nfun «go»() { drop }");
    assert_eq!(
        problems(&fixture)[0].1.related,
        [(fixture.marked[0].clone(), "first declared here".to_owned())]
    );
}

#[test]
fn a_rust_file_is_read_as_often_whatever_the_number_of_its_macros() {
    use std::path::Path;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};

    let reads_for = |macros: usize| {
        let reads = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&reads);
        let text = "const A: Brain = ant! { fun go() { move } go() };\n".repeat(macros);
        let mut workspace = ant_ide::Workspace::new(Arc::new(move |path: &Path| {
            counter.fetch_add(1, Ordering::Relaxed);
            Ok(ant_core::Source::new("lib.rs", &text).at(path))
        }));
        workspace.file_changed(Path::new("/in-memory/lib.rs"));
        assert_eq!(ant_ide::search_symbols(&workspace, "go").len(), macros);
        reads.load(Ordering::Relaxed)
    };
    assert_eq!(reads_for(20), reads_for(1));
}
