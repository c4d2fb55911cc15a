use ant_ide::{prepare_rename, rename};

use crate::fixture::Fixture;

#[track_caller]
fn renames_marks(text: &str, name: &str) {
    let fixture = Fixture::new(text);
    let changes = fixture.ask(|workspace, path, position| rename(workspace, path, position, name)).unwrap();
    assert!(
        changes.iter().all(|change| change.text.trim_start_matches('\'') == name.trim_start_matches('\''))
    );
    assert_eq!(
        changes.into_iter().map(|change| change.location).collect::<Vec<_>>(),
        fixture.marked,
        "{text}"
    );
}

#[track_caller]
fn refusal(text: &str, name: &str) -> String {
    Fixture::new(text)
        .ask(|workspace, path, position| rename(workspace, path, position, name))
        .unwrap_err()
        .to_string()
}

#[test]
fn every_kind_of_name_is_renamed() {
    renames_marks("fun «g$0o»() { move; «go»() } «go»()", "walk_on");
    renames_marks("fun f(«a») { [«a$0»]; [«a»] } fun g(a) { mark a } f({ move }); g(1)", "body");
    renames_marks("struct «P» { x: int } let p: «P$0» = «P»(1); match p { «P»(x) => mark x }", "Pose");
    renames_marks("struct P { «x»: int } let p = P(1); p.«x» += 1; mark p.«x$0»", "across");
    renames_marks("enum E { A(int), B(int) } match A(1) { A(«n») | B(«n») => mark «n$0» }", "bit");
    renames_marks("fun «go»() { move } const F = «g$0o»; F()", "walk_on");
    renames_marks("fun twice(«f») { «f$0»(); «f»() }", "act");
    renames_marks("def «d» = 1; def «d» = 2; mark !«d$0»", "größe");
    renames_marks("use std::walk::{wander as «w»}; «w$0»(8)", "roam");
    renames_marks("@ main.ant\nuse \"a.ant\" as «a»; «a$0»::go()\n@ a.ant\nfun go() { move }", "nav");
}

#[test]
fn a_label_keeps_its_quote() {
    for name in ["all", "'all"] {
        let fixture = Fixture::new("'a: loop { break 'a$0 }");
        let changes =
            fixture.ask(|workspace, path, position| rename(workspace, path, position, name)).unwrap();
        assert_eq!(fixture.changed(&changes), "'all: loop { break 'all }");
    }
}

#[test]
fn a_rename_reaches_every_program_that_uses_the_file() {
    renames_marks(
        "@ a.ant\nuse \"lib/go.ant\"; «g$0o»()
         @ lib/go.ant\nfun «go»() { move }
         @ b.ant\nuse \"lib/go.ant\"::{«go» as run}; run()
         @ unused.ant\nuse \"lib/go.ant\" as lib; fun twice() { lib::«go»(); lib::«go»() }
         @ src/main.rs\nfn go() {} ant! { use \"../lib/go.ant\"; «go»() } ant! { use \"../lib/go.ant\"; «go»() }
         @ other.ant\nfun go() { drop } go()",
        "forward",
    );
}

#[test]
fn a_rename_reaches_more_programs_than_a_file_is_checked_in() {
    let users: String = (0..2 * ant_ide::MAX_ROOT_PROGRAMS)
        .map(|n| format!("@ {n}.ant\nuse \"lib.ant\"; «go»()\n"))
        .collect();
    renames_marks(&format!("@ lib.ant\nfun «g$0o»() {{ move }}\n{users}"), "forward");
}

#[test]
fn what_a_shared_file_calls_is_renamed_in_all_who_declare_it() {
    renames_marks(
        "@ a.ant\nuse \"shared.ant\"; fun «ho$0ok»() { move } go()
         @ shared.ant\nfun go() { «hook»() }
         @ b.ant\nuse \"shared.ant\"; fun «hook»() { drop } go(); «hook»()",
        "on_step",
    );
}

#[test]
fn a_leftover_that_lacks_the_declaration_is_no_obstacle() {
    renames_marks(
        "@ main.ant\nuse \"part.ant\"; fun «ho$0ok»() { move } go()
         @ part.ant\nfun go() { «hook»() }
         @ leftover.ant\nuse \"part.ant\";",
        "on_step",
    );
}

#[test]
fn a_param_is_renamed_in_the_settings_of_macros() {
    renames_marks(
        "@ a.ant\nparam «o$0dds» = 2 in 1..9; flip «odds»
         @ main.rs\ninclude_ant!(\"a.ant\", params(«odds» = 3)); ant! { #![params(«odds» = 4)] use \"a.ant\"; }",
        "chance",
    );
}

#[test]
fn a_variant_or_a_type_is_renamed_in_a_param_and_in_the_values_of_settings() {
    renames_marks(
        "@ a.ant\nenum Mood { Bold, «Wa$0ry» } param mood = Bold in [Bold, «Wary»]; param all = [«Wary»];
         @ main.rs\ninclude_ant!(\"a.ant\", params(mood = «Wary»)); ant! { #![params(all = [Mood::«Wary»])] use \"a.ant\"; }",
        "Shy",
    );
    renames_marks(
        "@ main.rs\nant! { #![params(all = [(1, «Mood»::Bold)])] enum «Mo$0od» { Bold } param all: [(int, «Mood»)] = []; }",
        "Temper",
    );
    renames_marks(
        "@ main.rs\nant! { #![params(plan = «SLOW»)] const «SL$0OW» = [2]; param plan = [1] in [[1], «SLOW»]; }",
        "CAREFUL",
    );
    let in_test = "enum Mood { Bold, Wary } param mood = Bold; test \"t\" params(mood = Wary) { }";
    renames_marks(&in_test.replace("Wary", "«Wary»").replacen("Wa", "Wa$0", 1), "Shy");
    renames_marks(&in_test.replace("mood", "«mood»").replacen("mo", "mo$0", 1), "temper");
}

#[test]
fn what_is_not_the_users_is_refused() {
    for (text, cause) in [
        ("lo$0op { move }", "`loop` is a keyword"),
        ("turn Le$0ft", "`Left` is built in"),
        ("mark head$0ing", "`heading` is built in"),
        ("use std::walk; wan$0der(8)", "`wander` is part of the standard library"),
        ("use std::wa$0lk; wander(8)", "`walk` is part of the standard library"),
        ("mark 1$0", "there is no declared name here"),
    ] {
        assert_eq!(refusal(text, "other"), cause);
        assert_eq!(Fixture::new(text).ask(prepare_rename).unwrap_err().to_string(), cause);
    }
    assert_eq!(Fixture::new("@ main.rs\nfn ma$0in() { ant! { move } }").ask(prepare_rename), Ok(None));
}

#[test]
fn a_new_name_must_be_a_name() {
    for (name, cause) in
        [("loop", "keyword"), ("const", "keyword"), ("Food", "built in"), ("len", "built in")]
    {
        assert!(refusal("let x$0 = 1; mark x", name).ends_with(cause), "{name}");
    }
    for name in ["", "_", "2nd", "a b", "a-b", "a::b", "a//b", "'a", "\u{feff}a"] {
        assert!(refusal("let x$0 = 1; mark x", name).contains("is not a name"), "{name}");
    }
}

#[test]
fn a_new_name_may_not_change_what_any_name_means() {
    assert_eq!(
        refusal("let a = 1;\n{ let b$0 = 2;\nmark a + b }", "a"),
        "with `b` named `a`, the `a` at main.ant:3 would mean something else"
    );
    assert_eq!(
        refusal("fun a() { move }\nfun b$0() { drop } a(); b()", "a"),
        "with `b` named `a`, there would be an error at main.ant:2: `a` is declared twice"
    );
    for (text, name) in [
        ("let a$0 = 1; { let b = 2; mark a + b }", "b"),
        ("use std::walk; fun mine$0(n) { wait n } mine(1); wander(8)", "wander"),
        ("const k = 1; match heading { n$0 => mark n }", "k"),
        ("'a: loop { 'b$0: loop { move; break 'a } }", "a"),
        ("let a$0 = 1; mark a; mark b", "b"),
        ("@ lib.ant\nfun g$0o() { move }\n@ b.ant\nuse \"lib.ant\"; fun run() { drop } go(); run()", "run"),
    ] {
        assert!(refusal(text, name).starts_with("with `"), "{text}");
    }
    renames_marks("use std::walk; fun «mine$0»(n) { wait n } «mine»(1); sidestep()", "wander");
}

#[test]
fn an_error_stops_a_rename_only_if_it_hides_a_use() {
    renames_marks("fun «g$0o»() { move } turn 3; «go»(); mark", "step");
    assert_eq!(
        refusal("fun g$0o() { move }\nmark 1 2 go()", "step"),
        "an error hides what `go` means at main.ant:2; fix that first"
    );
}

#[test]
fn an_override_and_its_original_are_renamed_together() {
    let files = "@ base.ant\nfun «go‹1›»() { move } «go‹2›»()
                 @ one.ant\nuse \"base.ant\"; override fun «go‹3›»() { drop }
                 @ two.ant\nuse \"base.ant\" as base; override fun base::«go‹4›»() { wait } base::«go‹5›»()";
    let cursors = ["‹1›", "‹2›", "‹3›", "‹4›", "‹5›"];
    for cursor in cursors {
        let text = cursors.iter().fold(files.replace(cursor, "$0"), |text, other| text.replace(other, ""));
        renames_marks(&text, "walk_on");
    }
    let standard = "use std::walk; override fun side$0step() { move } wander(2)";
    assert_eq!(refusal(standard, "dodge"), "`sidestep` is part of the standard library");
}
