//! Laws that hold for random brains.

use ant_core::table::{Layout, drop_gotos, write_labelled, write_numbered};
use ant_core::{Brain, Cond, Instruction, Op, Place, Side, StateId, minimise};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{brain, count, same_traces};

fn every_op() -> Vec<Op> {
    let conds = || Cond::PLAIN.into_iter().chain((0..6).map(Cond::Marker));
    let senses = Place::ALL.into_iter().flat_map(|place| conds().map(move |cond| Op::Sense(place, cond)));
    let actions = (0..6).flat_map(|n| {
        let side = Side::ALL[usize::from(n % 2)];
        [Op::Mark(n), Op::Unmark(n), Op::PickUp, Op::Drop, Op::Turn(side), Op::Move, Op::Flip(1 << (4 * n))]
    });
    senses.chain(actions).collect()
}

/// Generates random brains. Half of them use so few ops that many states are equal, and many loops have no
/// `Sense`.
fn brains() -> impl Strategy<Value = Brain> {
    let of = |ops: Vec<Op>| prop::collection::vec((select(ops), any::<Index>(), any::<Index>()), 1..30);
    prop_oneof![of(every_op()), of(vec![Op::Move, Op::Move, Op::Move, Op::Drop])].prop_map(|rows| {
        let state = |index: &Index| index.index(rows.len()) as StateId;
        let instruction = |(op, yes, no): &(Op, Index, Index)| {
            Instruction::new(*op, state(yes), state(if op.is_test() { no } else { yes }))
        };
        Brain::new(rows.iter().map(instruction).collect()).unwrap()
    })
}

/// Returns a copy of a brain with states 0 and `start` swapped, so that the copy starts at `start`.
fn starting_at(brain: &Brain, start: StateId) -> Brain {
    let swap = |state| {
        if state == 0 {
            start
        } else if state == start {
            0
        } else {
            state
        }
    };
    let mut states: Vec<_> =
        brain.states().iter().map(|it| Instruction::new(it.op, swap(it.yes), swap(it.no))).collect();
    states.swap(0, start as usize);
    Brain::new(states).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2004),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_numbered_table_reads_back(original in brains(), comment in any::<String>()) {
        let original = original.with_comments([(0, comment.into())]);
        prop_assert_eq!(brain(&write_numbered(&original)), original);
    }

    #[test]
    fn a_labelled_table_reads_back_with_only_the_reported_gotos(
        original in brains(),
        layout in select(&[Layout::Plain, Layout::Copied][..]),
    ) {
        let written = write_labelled(&original, layout);
        let read = brain(&written.text);
        prop_assert_eq!(count(&read, Op::Goto) == 0, written.gotos.is_empty());
        prop_assert_eq!(minimise(&drop_gotos(&read)).brain, minimise(&original).brain);
        prop_assert!(same_traces(&brain(&write_labelled(&read, Layout::Copied).text), &read));
    }

    #[test]
    fn minimising_keeps_every_trace(original in brains()) {
        let minimised = minimise(&original);
        prop_assert_eq!(minimised.merged[0], Some(0));
        for (state, merged) in (0..).zip(minimised.merged) {
            if let Some(merged) = merged {
                prop_assert!(same_traces(&starting_at(&original, state), &starting_at(&minimised.brain, merged)));
            }
        }
    }

    #[test]
    fn minimising_leaves_no_equal_states(original in brains()) {
        let small = minimise(&original).brain;
        let starts: Vec<_> = (0..small.states().len() as StateId).map(|it| starting_at(&small, it)).collect();
        for (index, a) in starts.iter().enumerate() {
            prop_assert!(!starts[..index].iter().any(|b| same_traces(a, b)));
        }
    }
}
