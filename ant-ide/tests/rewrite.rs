//! Writing values of `param`s into a program's files.

use std::fs;
use std::path::PathBuf;

use ant_core::{Options, ParamValue, ParamValues, Source};
use ant_ide::disk::{RewriteError, Rewriter};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

/// A folder whose program is `main.ant`.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = Folder(TempDir::new().unwrap());
        files.iter().for_each(|(name, bytes)| fs::write(folder.path(name), bytes).unwrap());
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn rewriter(&self, names: &[&str]) -> Result<Rewriter, RewriteError> {
        Rewriter::new(&Source::read(self.path("main.ant")).unwrap(), &Options::default(), names)
    }
}

fn values(pairs: &[(&str, i64)]) -> ParamValues {
    pairs.iter().map(|&(name, value)| (name.to_owned(), value)).collect()
}

fn rewritten(bytes: &[u8], pairs: &[(&str, i64)]) -> Vec<u8> {
    let folder = Folder::with(&[("main.ant", bytes)]);
    folder.rewriter(&["a", "b"]).unwrap().write(&values(pairs)).unwrap();
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
    fs::read(folder.path("main.ant")).unwrap()
}

#[track_caller]
fn assert_becomes(before: &str, pairs: &[(&str, i64)], after: &str) {
    assert_eq!(String::from_utf8(rewritten(before.as_bytes(), pairs)).unwrap(), after);
}

#[test]
fn each_kind_of_value_is_replaced_whole() {
    assert_becomes("param a=5 in -9..=9 // 5", &[("a", -3)], "param a=-3 in -9..=9 // 5");
    assert_becomes("param a = -5 in -9..=9", &[("a", 4)], "param a = 4 in -9..=9");
    assert_becomes("param a = (1 +\r\n 2) * (1)in 1..=9", &[("a", 4)], "param a = 4 in 1..=9");
    assert_becomes(
        "param é = 1 in 1..=9; param b = é in 1..=9",
        &[("b", 7)],
        "param é = 1 in 1..=9; param b = 7 in 1..=9",
    );
}

#[test]
fn the_comments_inside_a_value_are_kept() {
    let before = "param a = (1 + // one\n  2 /* two */ /* and */ + 3) in 1..=9";
    assert_becomes(before, &[("a", 4)], "param a = 4 // one\n   /* two */ /* and */  in 1..=9");
}

#[test]
fn an_expression_stays_as_long_as_it_gives_the_value() {
    let program = |a, b| format!("param a = {a} in 1..=9; param b = {b} in 1..=20");
    let before = program("1 + 1", "2 * a");
    assert_becomes(&before, &[("a", 2), ("b", 4)], &before);
    assert_becomes(&before, &[("a", 3), ("b", 6)], &program("3", "2 * a"));
    assert_becomes(&before, &[("a", 3), ("b", 4)], &program("3", "4"));
}

#[test]
fn a_modules_param_is_written_under_either_name() {
    for name in ["n", "nav::n"] {
        let folder =
            Folder::with(&[("main.ant", br#"use "nav.ant" as nav"#), ("nav.ant", b"param n = 1 in 1..=9")]);
        assert!(folder.rewriter(&[name]).unwrap().write(&values(&[("n", 2), ("nav::n", 3)])).is_err());
        folder.rewriter(&[name]).unwrap().write(&values(&[(name, 4)])).unwrap();
        assert_eq!(folder.text("nav.ant"), "param n = 4 in 1..=9");
    }
}

/// Two `param`s with these values, between comments that end in `line_ends`.
fn program<T: Copy + From<u8>>(values: [&str; 2], comments: &[Vec<T>], line_ends: &[&str]) -> Vec<T> {
    let ascii = |text: &str| text.bytes().map(T::from).collect::<Vec<T>>();
    let lines =
        [format!("param a = {} in 0..=999;", values[0]), format!("param b = {} in 0..=999;", values[1])];
    let comment = |index: usize| [ascii("// "), comments[index].clone(), ascii(line_ends[index])].concat();
    [comment(0), ascii(&lines[0]), comment(1), ascii(&lines[1]), comment(2)].concat()
}

fn line_ends() -> impl Strategy<Value = [&'static str; 3]> {
    prop::array::uniform3(select(&["\n", "\r\n", "\r", "\r\r\n", "\n\r"][..]))
}

fn comments<T: Clone + std::fmt::Debug>(units: &'static [T]) -> impl Strategy<Value = [Vec<T>; 3]> {
    prop::array::uniform3(prop::collection::vec(select(units), 0..12))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_other_byte_of_utf_8_or_latin_1_changes(
        comments in comments(b"a7\xc3\xa9\xe9\xef\xbb\xbf\xf0\x9f\x90\xed\xa0\x80\xff"),
        line_ends in line_ends(),
        marks in 0..3_usize,
    ) {
        let file = |values| ["\u{feff}".repeat(marks).into_bytes(), program(values, &comments, &line_ends)].concat();
        prop_assert_eq!(rewritten(&file(["7", "120"]), &[("a", 345), ("b", 6)]), file(["345", "6"]));
    }

    #[test]
    fn no_other_byte_of_utf_16_changes(
        comments in comments::<u16>(&[0x61, 0xe9, 0x0a0d, 0xfeff, 0xd83d, 0xdc1c]),
        line_ends in line_ends(),
        order in select(&[u16::to_le_bytes as fn(u16) -> [u8; 2], u16::to_be_bytes][..]),
    ) {
        let file = |values| -> Vec<u8> {
            [0xfeff].into_iter().chain(program(values, &comments, &line_ends)).flat_map(order).collect()
        };
        prop_assert_eq!(rewritten(&file(["7", "120"]), &[("a", 345), ("b", 6)]), file(["345", "6"]));
    }
}

const MAIN: &str = "use \"lib.ant\"; param a = 1 in 1..=9;";
const LIB: &str = "param b = 2 in 1..=9;";

fn two_files() -> Folder {
    Folder::with(&[("main.ant", MAIN.as_bytes()), ("lib.ant", LIB.as_bytes())])
}

#[test]
fn each_value_goes_to_its_own_file() {
    let folder = two_files();
    let written = folder.rewriter(&["a", "b"]).unwrap().write(&values(&[("a", 3), ("b", 4)])).unwrap();
    assert_eq!(
        [folder.text("main.ant"), folder.text("lib.ant")],
        [MAIN.replace("= 1", "= 3"), LIB.replace('2', "4")]
    );
    assert!(written[1].file.ends_with("lib.ant") && [&written[1].old, &written[1].new] == ["2", "4"]);
}

#[test]
fn no_file_is_written_if_one_has_changed() {
    let (folder, edit) = (two_files(), format!("{LIB} // an idea"));
    let rewriter = folder.rewriter(&["a", "b"]).unwrap();
    fs::write(folder.path("lib.ant"), &edit).unwrap();
    let error = rewriter.write(&values(&[("a", 3), ("b", 4)])).unwrap_err().to_string();
    assert!(error.ends_with("lib.ant: it has changed since it was read"), "{error}");
    assert_eq!([folder.text("main.ant"), folder.text("lib.ant")], [MAIN, &edit]);
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 2);

    let stale = Source::read(folder.path("main.ant")).unwrap();
    fs::write(folder.path("main.ant"), format!("{MAIN} drop")).unwrap();
    let error = Rewriter::new(&stale, &Options::default(), &["a"]).unwrap_err().to_string();
    assert!(error.contains("has changed"), "{error}");
}

#[test]
fn values_that_do_not_compile_or_were_not_searched_are_refused() {
    let folder = two_files();
    for (pair, words) in [(("a", 10), "must be in `1..=9`"), (("b", 3), "`b` is not among")] {
        let error = folder.rewriter(&["a"]).unwrap().write(&values(&[pair])).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    assert_eq!([folder.text("main.ant"), folder.text("lib.ant")], [MAIN, LIB]);
}

#[cfg(unix)] // It uses symbolic links and Unix permissions.
#[test]
fn links_and_permissions_are_kept_and_obeyed() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("real.ant", MAIN.as_bytes()), ("lib.ant", LIB.as_bytes())]);
    symlink("real.ant", folder.path("main.ant")).unwrap();
    fs::set_permissions(folder.path("real.ant"), PermissionsExt::from_mode(0o664)).unwrap();
    fs::set_permissions(folder.path("lib.ant"), PermissionsExt::from_mode(0o444)).unwrap();
    assert!(folder.rewriter(&["a", "b"]).unwrap_err().to_string().ends_with("lib.ant: it is read-only"));

    fs::hard_link(folder.path("real.ant"), folder.path("twin.ant")).unwrap();
    folder.rewriter(&["a"]).unwrap().write(&values(&[("a", 3)])).unwrap();
    assert!(folder.path("main.ant").is_symlink() && folder.text("twin.ant").contains("a = 3"));
    assert_eq!(fs::metadata(folder.path("real.ant")).unwrap().permissions().mode() & 0o777, 0o664);
}

#[test]
fn a_value_of_any_type_is_written_so_that_its_declaration_resolves() {
    let main = |[mood, plan, pace, on]: [&str; 4]| {
        format!(
            "use \"nav.ant\" as nav; const FAST = (1, 1); const SLOW = (2, 9);
             param mood = {mood}; param plan: [Side] = {plan}; param pace = {pace} in [FAST, SLOW]; param on = {on};"
        )
    };
    let before = main(["nav::Bold", "[\n  Left,\n  Left,\n]", "FAST", "false"]);
    let folder = Folder::with(&[("main.ant", before.as_bytes()), ("nav.ant", b"enum Mood { Bold, Wary }")]);
    let given = [("mood", "Wary"), ("plan", "[Right]"), ("pace", "(2, 9)"), ("on", "1")];
    let values = given.map(|(name, text)| (name.to_owned(), text.parse::<ParamValue>().unwrap()));
    folder.rewriter(&["mood", "plan", "pace", "on"]).unwrap().write(&values.into()).unwrap();
    assert_eq!(folder.text("main.ant"), main(["nav::Wary", "[Right]", "SLOW", "true"]));
    ant_core::Brain::read(folder.path("main.ant")).unwrap();
}

#[test]
fn a_value_that_its_declaration_cannot_name_is_not_written() {
    let main = r#"use "nav.ant"::USUAL; param mood = USUAL;"#;
    let nav = b"enum Mood { Bold, Wary } const USUAL = Bold;";
    let folder = Folder::with(&[("main.ant", main.as_bytes()), ("nav.ant", nav)]);
    let values = [("mood".to_owned(), "Wary".parse::<ParamValue>().unwrap())].into();
    let error = folder.rewriter(&["mood"]).unwrap().write(&values).unwrap_err();
    assert!(matches!(error, RewriteError::OutOfScope(_)), "{error}");
    assert_eq!(folder.text("main.ant"), main);
}
