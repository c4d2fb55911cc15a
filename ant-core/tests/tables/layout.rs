//! What the writers write.

use ant_core::table::{AddedGoto, GotoCause, Layout, drop_gotos, write_labelled, write_numbered};
use ant_core::{Brain, Instruction, Op, minimise};

use crate::{brain, count, same_traces};

const JOIN: &str = "Flip 2 1 2\nMark 0 3\nMark 1 3\nDrop 0";

#[test]
fn a_shared_tail_is_copied_as_far_as_the_next_flip() {
    let written = write_labelled(&brain(JOIN), Layout::Copied);
    let tail = "  Drop\n  Flip 2 s1 s2\n";
    assert_eq!(written.text, format!("s0:\n  Flip 2 s1 s2\ns1:\n  Mark 0\n{tail}s2:\n  Mark 1\n{tail}"));
    assert_eq!(written.gotos, []);
}

#[test]
fn the_plain_layout_copies_nothing() {
    let expected =
        "s0:\n  Flip 2 s1 s2\ns1:\n  Mark 0\n  Goto s3\ns2:\n  Mark 1\n  Goto s3\ns3:\n  Drop\n  Goto s0\n";
    assert_eq!(write_labelled(&brain(JOIN), Layout::Plain).text, expected);
}

#[test]
fn a_loop_with_no_sense_or_flip_is_unrolled_and_reported() {
    let written = write_labelled(&brain("Drop 1\nMove 1 2\nSense Here 2 2 Home"), Layout::Copied);
    assert!(matches!(written.gotos[..], [AddedGoto { state: 1, cause: GotoCause::Loop, .. }]));
    let read = brain(&written.text);
    assert_eq!((count(&read, Op::Move), count(&read, Op::Goto)), (2 * 64, 2));
}

#[test]
fn growth_is_bounded_and_reported() {
    // Each failed move needs its own copy of all the later ones: two million in all.
    let mut states: Vec<_> = (1..=2000).map(|next| Instruction::then(Op::Move, next)).collect();
    states.push(Instruction::then(Op::WAIT, 2000));
    let chain = Brain::new(states).unwrap();
    let written = write_labelled(&chain, Layout::Copied);
    assert!(!written.gotos.is_empty() && written.gotos.iter().all(|goto| goto.cause == GotoCause::Size));
    let read = brain(&written.text);
    assert!((90_000..=102_000).contains(&count(&read, Op::Move)));
    assert!(same_traces(&drop_gotos(&read), &chain));
}

#[test]
fn a_goto_that_was_read_keeps_its_round() {
    let read = brain("a:\nDrop\nGoto a");
    let written = write_labelled(&read, Layout::Copied);
    assert_eq!((&*written.text, written.gotos), ("a:\n  Drop\n  Goto a\n", vec![]));
    assert_eq!(write_numbered(&read), format!("{:40}; label: a\nSense Here 0 0 Friend\n", "Drop 1"));
}

#[test]
fn gotos_are_dropped_through_chains_and_a_loop_of_them_waits() {
    let read = brain("Goto a\na:\nGoto b\nb:\nMove c\nGoto a\nc:\nGoto d\nd:\nGoto c");
    assert_eq!(minimise(&drop_gotos(&read)).brain, brain("Move 0 1\nSense Here 1 1 Friend"));
}

#[test]
fn a_comment_stays_a_comment() {
    let comments = ["one\nDrop 7\rx:\u{2028}y\t;z", " ", "two"].map(|text| (0, text.into()));
    let commented = brain("Flip 2 0 0").with_comments(comments);
    for text in [write_numbered(&commented), write_labelled(&commented, Layout::Copied).text] {
        assert!(text.ends_with(" ; one Drop 7 x: y ;z ; two\n"), "{text}");
        assert_eq!(brain(&text), commented);
    }
}

#[test]
fn a_merged_state_has_each_comment_once() {
    let minimised = minimise(&brain("Drop 1 ; a\nDrop 2 ; b\nDrop 0 ; a\nDrop 0 ; dead"));
    assert_eq!(minimised.merged, [Some(0), Some(0), Some(0), None]);
    assert_eq!(minimised.brain.comments_of(0).collect::<Vec<_>>(), ["a", "b"]);
}

#[test]
fn a_long_chain_has_nothing_to_merge() {
    let mut states: Vec<_> = (1..300_000).map(|next| Instruction::then(Op::WAIT, next)).collect();
    states.push(Instruction::then(Op::Drop, 0));
    let chain = Brain::new(states).unwrap();
    assert!(minimise(&chain).brain == chain);
}
