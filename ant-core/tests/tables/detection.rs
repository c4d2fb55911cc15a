//! Telling programs and the two kinds of table apart.

use ant_core::Source;
use ant_core::table::{Format, detect};

fn assert_all(expected: Option<Format>, texts: &[&str]) {
    for text in texts {
        assert_eq!(detect(&Source::new("t.ant", text)), expected, "{text}");
    }
}

#[test]
fn programs_that_look_like_tables() {
    assert_all(
        None,
        &[
            "",
            "drop",
            "move",
            "mark 1; mark 2",
            "mark 3 -2",
            "mark 7 mod 6",
            "move 3\nturn Left\ndrop",
            "Turn Left\nMove\nDrop",
            "turn Left;\ndrop;\nmark 1",
            "move else { drop }",
            "move else { // then:\ndrop }",
            "let p: Phase = 0",
            "use std::",
            "let p:\n  Phase = 0;\ndrop;\ndrop;\ndrop",
            "'walk: loop { drop }",
            "'walk:\nloop { drop }",
            "// the plan:\ndrop",
            "# the plan:\nGoto start #\n; loop { drop }",
            "if\nflip 2 or move\n{\ndrop;\ndrop;\ndrop\n}",
            "/* It was:\nDrop 1\nDrop 2\nDrop 0\n*/ drop",
            "drop; /* It was:\nDrop 1\nDrop 2\nDrop 0\n*/",
        ],
    );
}

#[test]
fn numbered_tables_whole_or_broken() {
    let texts = [
        "drop 0",
        "\n; title\nMark 1 0 extra",
        "Flip 0 0 0",
        "Move 0",
        "My ant:\nDrop 1\nDrop 0",
        "# title\nDrop 0",
        "Turn Left -1",
        "Turn Left -1\nMove 0 0",
        "Sense Ahead -1 -1 Food\nMove -1 0\nDrop 0.5",
        "Trun Left 1\nMove 0 0",
        "trun left 1\nMove 0 0",
        "Sense Ahead one 0 Food\nDrop 0",
    ];
    assert_all(Some(Format::Numbered), &texts);
}

#[test]
fn labelled_tables_whole_or_broken() {
    let texts = [
        "move:\nMove move\nGoto move",
        "0:\nMove 0\nMove 0\nMove 0\nGoto 0",
        "a:\nDrop",
        "Goto a",
        "a:\nJump\nGoto a",
    ];
    assert_all(Some(Format::Labelled), &texts);
}

#[test]
fn the_name_decides_only_what_the_content_leaves_open() {
    assert_eq!(detect(&Source::new("t.brain", "")), Some(Format::Labelled));
    assert_eq!(detect(&Source::new("t.brain", "Drop 0")), Some(Format::Numbered));
    assert_eq!(detect(&Source::new("t.brain", "loop { drop }")), None);
}
