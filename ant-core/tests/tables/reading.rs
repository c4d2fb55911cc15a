//! What the readers accept, warn of and refuse.

use ant_core::table::{MAX_LABELLED_STATES, read_labelled, read_numbered};
use ant_core::{Cond, Instruction, Op, Options, Place, Side, Source};

use crate::{brain, load};

const NUMBERED: &str = "Sense LeftAhead 1 2 Marker 3\nMove 2 0\nTurn Right 3\nFlip 3 0 1\n";
const LABELLED: &str =
    "Sense LeftAhead go turn Marker 3\ngo:\n  Move start\n  Goto turn\nturn:\nstart:\n  Flip 3 go go\n";

#[test]
fn every_instruction_is_read() {
    let text = "Sense RightAhead 1 2 FoeHome\nMark 5 2\nUnmark 0 3\nPickUp 4 0\nDrop 5\nTurn Left 6\nMove 7 1\nFlip 9 0 2";
    let expected = [
        Instruction::new(Op::Sense(Place::RightAhead, Cond::FoeHome), 1, 2),
        Instruction::then(Op::Mark(5), 2),
        Instruction::then(Op::Unmark(0), 3),
        Instruction::new(Op::PickUp, 4, 0),
        Instruction::then(Op::Drop, 5),
        Instruction::then(Op::Turn(Side::Left), 6),
        Instruction::new(Op::Move, 7, 1),
        Instruction::new(Op::Flip(9), 0, 2),
    ];
    assert_eq!(brain(text).states(), expected);
}

#[test]
fn labels_may_be_stacked_missing_first_or_spelled_like_keywords() {
    let expected = [
        Instruction::new(Op::Sense(Place::LeftAhead, Cond::Marker(3)), 1, 3),
        Instruction::new(Op::Move, 2, 3),
        Instruction::then(Op::Goto, 3),
        Instruction::then(Op::Flip(3), 1),
    ];
    assert_eq!(brain(LABELLED).states(), expected);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for clean in [NUMBERED, LABELLED] {
        let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved: [Vec<u8>; 11] = [
            clean.to_uppercase().into(),
            clean.replace(' ', "\t").into(),
            clean.replace(' ', "\u{a0}").into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace('\n', " ; why: so\n\n; alone\n").into(),
            clean.trim_end().into(),
            format!("\u{feff}{clean}").into(),
            format!("{clean}\u{1a}").into(),
            [b"; d\xe9pose\n", clean.as_bytes()].concat(),
            utf16,
        ];
        for bytes in saved {
            let source = Source::from_reader("t", &bytes[..]).unwrap();
            let loaded = ant_core::load(source, &Options::default()).unwrap();
            assert_eq!((loaded.brain, loaded.warnings.to_string()), (brain(clean), String::new()));
        }
    }
}

#[test]
fn a_label_may_be_any_text_and_code_may_follow_a_jump() {
    let states = brain("my tests/first ant:\n  Goto 1\n  Drop\n  Goto 1\n1 :\n  Goto 1").states().to_vec();
    assert_eq!(states.iter().map(|it| it.yes).collect::<Vec<_>>(), [3, 2, 3, 3]);
}

#[test]
fn odds_may_be_of_any_size() {
    assert_eq!(brain("Flip 1000000 0 0").states()[0].op, Op::Flip(1_000_000));
    assert_eq!(brain("Flip 99999999999999999999999 0 0").states()[0].op, Op::Flip(i32::MAX as u32));
}

#[test]
fn comments_go_with_the_next_instruction() {
    let brain = brain("; top\nstart: ; label\n  Drop ; beside\n  Goto start\n; end");
    assert_eq!(brain.comments_of(0).collect::<Vec<_>>(), ["top", "label", "beside"]);
    assert_eq!(brain.comments_of(1).collect::<Vec<_>>(), ["end"]);
}

#[test]
fn each_state_knows_its_line() {
    let loaded = load("; title\nDrop 1\n\n  Turn Left 0 ; again").unwrap();
    let sources = &loaded.warnings.sources;
    let places = loaded.spans().into_iter().flatten().map(|span| sources.locate(span).to_string());
    assert_eq!(places.collect::<Vec<_>>(), ["t:2:1", "t:4:3"]);
}

#[test]
fn oddities_of_real_entries_load_with_a_warning() {
    for (odd, clean, warning) in [
        ("Drop 1\nMove 0 1 7", "Drop 1\nMove 0 1", "t:2:10: warning: `7` is left over"),
        ("Sense Here 0 0 Foe :so what", "Sense Here 0 0 Foe", "t:1:20: warning: `:so what` is left over"),
        ("a:\nDrop a\nGoto a", "a:\nDrop\nGoto a", "t:2:6: warning: `a` is left over"),
        ("Drop 0\nDrop 9", "Drop 0\nDrop 0", "t:2:6: warning: the jump to state `9` goes past"),
    ] {
        let loaded = load(odd).unwrap();
        assert_eq!(loaded.brain, brain(clean));
        assert_eq!(loaded.warnings.diagnostics.len(), 1);
        assert!(loaded.warnings.to_string().starts_with(warning), "{}", loaded.warnings);
    }
}

#[test]
fn a_mistake_gets_one_error_with_its_place_and_cause() {
    for (text, place, cause) in [
        ("Drop 1\nFlip 44 0", "2:1", "missing an operand"),
        ("Flip 0 0 0", "1:6", "odds of at least 1"),
        ("Drop 1\nDrop 2", "2:6", "past the last state, 1"),
        ("Move 0 99999999999", "1:8", "`99999999999` goes past"),
        ("Turn Left -1\nMove 0 0", "1:11", "found `-1`"),
        ("Drop 1\nMove 0 -1", "2:8", "found `-1`"),
        ("Drop 1\nDirection 2 0 0", "2:1", "unknown instruction `Direction`"),
        ("Drop 1\nGoto 0", "2:1", "no labels"),
        ("Drop 1\n1: Drop 0", "2:1", "after a `;`"),
        ("Mark 6 0", "1:6", "0 to 5"),
        ("Mark 256 0", "1:6", "0 to 5"),
        ("Sense Here 0 0 Marker", "1:1", "a marker"),
        ("Sense Here 0 0 Fod", "1:16", "FoeHome, or Marker"),
        ("Turn Back 0", "1:6", "Left, Right"),
        ("// my ant\nDrop 0", "1:1", "starts with `;`"),
        ("Drop 1\n\u{1b}[2J 0", "2:1", "`\\u{1b}[2J`"),
        ("a:\n Goto a\na:\n Goto a", "3:1", "duplicate label `a`"),
        ("a:\n Mark0\n Goto a", "2:2", "a space before the number"),
        ("a:\n Sense Left a a Friend", "2:8", "LeftAhead"),
        ("a:\n Goto b", "2:7", "unknown label `b`"),
        ("a:\n Drop\nb:\n Goto a", "2:2", "must end in"),
        ("a:\n Drop", "2:2", "must end in"),
        ("a:\n Goto a\nb:", "3:1", "no instruction after it"),
        ("a:\n Goto a\nb: Drop\n Goto a", "3:1", "a line of its own"),
    ] {
        let report = load(text).unwrap_err();
        let message = report.to_string();
        assert!(message.starts_with(&format!("t:{place}: error")) && message.contains(cause), "{message}");
        assert_eq!(report.diagnostics.len(), 1, "{message}");
    }
}

#[test]
fn every_mistake_is_reported() {
    assert_eq!(load("Drop 1\nMove 2 9\nMark 7 0\nTurn Up 0").unwrap_err().diagnostics.len(), 3);
}

#[test]
fn mistakes_past_the_first_hundred_are_counted() {
    let report = load(&(6..256).map(|marker| format!("Mark {marker} 0\n")).collect::<String>()).unwrap_err();
    assert_eq!((report.diagnostics.len(), report.hidden), (100, 150));
}

#[test]
fn an_empty_table_is_refused() {
    let empty = Source::new("t", "; nothing\n");
    for result in [read_numbered(empty.clone(), 10), read_labelled(empty)] {
        assert_eq!(result.unwrap_err().to_string(), "t:1:1: error: the table has no instruction");
    }
}

#[test]
fn each_format_has_its_limit_on_states() {
    assert_eq!(brain(&"Drop 9999\n".repeat(10_000)).states().len(), 10_000);
    let large = "Drop 10000\n".repeat(10_001);
    assert!(load(&large).unwrap_err().to_string().starts_with("t:10001:1: error: the table has more than"));
    let raised = Options { max_states: 10_001, ..Options::default() };
    assert_eq!(ant_core::load(Source::new("t", &large), &raised).unwrap().brain.states().len(), 10_001);
    assert_eq!(brain(&format!("a:\n{}Goto a", "Drop\n".repeat(20_000))).states().len(), 20_001);
    let huge = Source::new("t", &format!("a:\n{}Goto a", "Drop\n".repeat(MAX_LABELLED_STATES)));
    assert!(read_labelled(huge).unwrap_err().to_string().ends_with("limit of 1,000,000 states"));
}
