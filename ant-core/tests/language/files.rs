//! `use`, `param`s from outside, and sources as editors save them.

use ant_core::{Compiled, Options, Source, compile_with};

use crate::{brain, compile_files};

#[test]
fn a_file_runs_once_at_its_first_use() {
    let compiled = compile_files(&[
        ("main.ant", "drop; use \"lib/a.ant\"; use \"./b.ant\"; mark n"),
        ("lib/a.ant", "use \"../b.ant\"; n += 1"),
        ("b.ant", "let n = if flip 2 { 1 } else { 1 }; fun spare() { }"),
    ]);
    let Compiled { brain: found, warnings, .. } = compiled.unwrap();
    assert_eq!((found, warnings.diagnostics), (brain("drop; flip 2; mark 2"), vec![]));
}

#[test]
fn cycles_clashes_and_missing_files_are_refused() {
    let message = |files| compile_files(files).unwrap_err().to_string();
    assert_eq!(
        message(&[("a.ant", "use \"b.ant\""), ("b.ant", "use \"a.ant\"")]),
        "b.ant:1:1: error: `a.ant` uses itself, in a cycle"
    );
    assert_eq!(
        message(&[("a.ant", "use \"b.ant\"; let n = 1"), ("b.ant", "let n = 2")]),
        "a.ant:1:18: error: `n` is declared twice\n  b.ant:1:5: first declared here"
    );
    assert!(
        message(&[("a.ant", "use \"b.ant\"; wander()")]).ends_with("cannot read `b.ant`: entity not found")
    );
}

#[test]
fn a_param_is_overridden_only_by_its_name_and_within_its_range() {
    let given = |name: &str, value| {
        let options = Options { params: [(name.to_owned(), value)].into(), ..Options::default() };
        let compiled = compile_with(Source::new("", "param odds = 2 in 1..=9; flip odds"), &options);
        compiled.map(|it| it.brain).map_err(|report| report.to_string())
    };
    assert_eq!(given("odds", 9), Ok(brain("flip 9")));
    assert!(given("odds", 10).unwrap_err().contains("must be in `1..=9`, but it is given 10"));
    assert!(given("ods", 3).unwrap_err().contains("did you mean `odds`?"));
}

#[test]
fn encodings_and_line_ends_do_not_change_the_table() {
    let text = "// café\n# a #\nloop {\n\tmove; // ahead\n\u{a0}turn Left\n}";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = text.replace('\u{a0}', " ").chars().map(|it| it as u8).collect();
    let saved = [format!("\u{feff}{text}"), text.replace('\n', "\r\n"), text.replace('\n', "\r")];
    for bytes in saved.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        let source = Source::from_reader("", &bytes[..]).unwrap();
        assert_eq!(compile_with(source, &Options::default()).unwrap().brain, brain(text));
    }
}
