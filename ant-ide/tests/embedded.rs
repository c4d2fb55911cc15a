//! Finding the macros in Rust files.

use ant_core::Source;
use ant_ide::embedded::{Kind, find};

/// Each as `name:line: body`, with its white space squeezed.
fn found(text: &str) -> Vec<String> {
    let file = Source::new("main.rs", text);
    let words = |body| file.text()[body as std::ops::Range<usize>].split_whitespace().collect::<Vec<_>>();
    let all = find(&file).into_iter();
    all.map(|one| format!("{}:{}: {}", one.name, one.line, words(one.body).join(" "))).collect()
}

#[test]
fn a_call_has_the_name_of_what_it_belongs_to() {
    let text = "const A: &'static Brain = &ant! { drop };
        static mut B: *const Brain = ant_lang::ant!(wait);
        const fn c() -> Brain { let mut d = ant![moven]; }
        fn r#e() -> Brain { { let f = 1; } ant! { loop { let g = 1 } } }";
    assert_eq!(found(text), ["A:1: drop", "B:2: wait", "d:3: moven", "e:4: loop { let g = 1 }"]);
    assert_eq!(found("play(ant! { drop })"), ["unnamed:1: drop"]);
}

#[test]
fn comments_strings_and_chars_hide_calls_and_brackets() {
    let text = r###"// ant! { a }
        /* /* */ ant! { b } */ /// ant! { c }
        const S: [&str; 3] = ["\" ant! { d }", r#"" ant! { e }"#, cr#"" ant! { f }"#];
        fn f<'a>(c: &'a char) { ['"', '{', '\'']; giant! { g }; if ant != { 1 } {} }
        macro_rules! ant { () => {} }
        const A: Brain = ant! { 'a: loop { # "}" # /* } */ break 'a } };"###;
    assert_eq!(found(text), [r#"A:6: 'a: loop { # "}" # /* } */ break 'a }"#]);
}

#[test]
fn each_module_is_found() {
    let text = "ant_module! {\n/// Docs {\npub(crate) nav { fun go() { move } }\n#[cfg(test)] other {} }";
    assert_eq!(found(text), ["nav:3: fun go() { move }", "other:4: "]);
    assert!(find(&Source::new("lib.rs", text)).iter().all(|one| one.kind == Kind::Module && one.is_closed));
}

#[test]
fn each_named_program_is_found() {
    let text = "const A: u8 = 1;\nant_program! { pub painter { mark 1 }\n#[cfg(test)] r#move { move } }";
    assert_eq!(found(text), ["painter:2: mark 1", "move:3: move"]);
    assert!(find(&Source::new("lib.rs", text)).iter().all(|one| one.kind == Kind::NamedProgram));
}

#[test]
fn an_include_has_its_path_and_its_settings() {
    for (inside, expected_path, expected_settings) in [
        (r#""a\\b\u{e9}.ant""#, Some("a\\bé.ant"), ""),
        (r##"r#"a\b"#, params(n = 1), max_states = 9"##, Some("a\\b"), " params(n = 1), max_states = 9"),
        ("PATH", None, ""),
        ("", None, ""),
    ] {
        let file = Source::new("main.rs", &format!("include_ant!({inside})"));
        let Kind::Include { path, settings } = find(&file).remove(0).kind else { panic!("{inside}") };
        assert_eq!((path.as_deref(), &file.text()[settings]), (expected_path, expected_settings));
    }
}

#[test]
fn a_source_keeps_offsets_lines_and_columns() {
    let file =
        Source::new("main.rs", "// é\r\n\t/* é 蟻 🐜 */ ant! { drop } ;").with_path("src/main.rs", None);
    let source = find(&file)[0].source(&file);
    let place = |source: &Source| {
        let offset = source.text().find("drop").unwrap();
        let line = &source.text()[source.line_start(offset as u32) as usize..offset];
        (offset, source.line_of(offset as u32), line.encode_utf16().count())
    };
    assert_eq!(place(&source), place(&file));
    assert_eq!((source.code().trim(), source.path(), source.is_in_rust()), ("drop", file.path(), true));
}

#[test]
fn a_call_with_a_variable_is_a_template() {
    let file = Source::new("lib.rs", "macro_rules! m { ($x:tt) => { (ant! { mark $x }, ant! { drop }) } }");
    assert_eq!(find(&file).iter().map(|one| one.is_template).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn half_typed_text_spoils_no_other_call() {
    for typed in ["loop {", "go(1,", "use \"na", "break '", "let a = [1"] {
        let text =
            format!("fn f() {{\n  let a = ant! {{\n    {typed}\n  }};\n  let b = ant! {{ drop }};\n}}");
        assert_eq!(found(&text), [format!("a:2: {typed}"), "b:5: drop".to_owned()]);
    }
    let file = Source::new("main.rs", "const A: B = ant! { loop { ;\nconst C: B = ant! { drop };");
    assert_eq!(find(&file).iter().map(|one| one.is_closed).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn any_text_gives_calls_in_order() {
    let pieces = "ant!|include_ant!|ant_module!|ant_program!|{|}|{|}|(|)|[|]|\n| |\"|'|r#|cr|b|#|/*|*/|//|é|\\|let|a|,|0|.|\0";
    let pieces: Vec<_> = pieces.split('|').collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let text: String = (0..random.usize(..30)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let file = Source::new("main.rs", &text);
        let mut end = 0;
        for one in find(&file) {
            assert!(end <= one.body.start && one.source(&file).text().len() == one.body.end, "{text:?}");
            end = one.body.end;
        }
    }
}

#[test]
fn a_prefix_before_a_string_does_not_expose_its_contents() {
    for string in [r#"#"}""#, r##"#"}"#"##, r#"use"}""#, r#"c"}""#, r##"cr#"}""#"##, r#"cr"\""#] {
        let text = format!("const A: Brain = ant! {{ {string} move }};");
        let found = find(&Source::new("main.rs", &text));
        assert_eq!(text[found[0].body.clone()], format!(" {string} move "));
    }
}

#[test]
fn a_line_continuation_in_a_path_may_skip_several_lines() {
    let found = find(&Source::new("main.rs", "include_ant!(\"a\\\n\n  .ant\")"));
    assert!(matches!(&found[0].kind, Kind::Include { path: Some(path), .. } if path == "a.ant"));
}

#[test]
fn the_sources_of_a_file_share_its_text() {
    let file = Source::new("main.rs", "const A: B = ant! { move };\nconst C: B = ant! { drop };");
    for one in find(&file) {
        assert_eq!(one.source(&file).text().as_ptr(), file.text().as_ptr());
    }
}
