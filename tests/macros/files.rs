//! The files that a macro call reads.

use ant_lang::{Brain, ant, compile, include_ant};

use crate::scratch::Scratch;

#[test]
fn a_path_is_relative_to_the_rust_file() {
    const INCLUDED: Brain = include_ant!("../programs/full/use-a-file.ant",);
    const USED: Brain = ant! { use "../programs/full/lib/moves.ant"; spin(); mark tag };
    assert_eq!([INCLUDED, USED], [(); 2].map(|()| compile("turn Left; turn Left; mark 4").unwrap()));
}

#[test]
fn a_table_can_be_included() {
    const TABLE: Brain = include_ant!("walker.brain");
    let at_run_time: Brain = include_str!("walker.brain").parse().unwrap();
    assert_eq!(TABLE.states(), at_run_time.states());
    assert_eq!(TABLE.comments_of(0).collect::<Vec<_>>(), ["until \"blocked\""]);
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no Cargo")]
fn editing_a_file_rebuilds() {
    let user = Scratch::with_macros("rebuilds");
    let main = r#"fn main() {
        let brains = [ant_macros::include_ant!("ants/main.ant"), ant_macros::ant! { use "inline.ant"; act() }];
        brains.iter().for_each(|brain| print!("{};", brain.states()[0].op));
    }"#;
    user.write("src/main.rs", main);
    user.write("src/inline.ant", "fun act() { mark 0 }");
    user.write("src/ants/used.ant", "fun act() { mark 1 }");
    for (file, text, printed) in [
        ("src/ants/main.ant", "drop", "drop;mark 0;"),
        ("src/ants/main.ant", "use \"used.ant\"; act()", "mark 1;mark 0;"),
        ("src/ants/used.ant", "fun act() { mark 2 }", "mark 2;mark 0;"),
        ("src/inline.ant", "fun act() { mark 3 }", "mark 2;mark 3;"),
    ] {
        user.write(file, text);
        assert_eq!(user.stdout(&["run"]), printed);
    }
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no Cargo")]
fn a_name_in_the_wrong_letter_case_is_an_error_that_has_the_right_name() {
    let user = Scratch::with_macros("letter-case");
    user.write("src/main.rs", r#"fn main() { let _ = ant_macros::ant! { use "Lib/Nav.ant"; }; }"#);
    user.write("src/lib/nav.ant", "drop");
    let messages = String::from_utf8(user.cargo(&["check"]).stderr).unwrap();
    assert!(messages.contains(r#"the file "Lib/Nav.ant" is called "lib/nav.ant""#), "{messages}");
}
