//! A world is refused, or survives being written, read and played on.

#![no_main]

use ant_core::{Brain, Instruction, Op, Side, Source};
use ant_sim::{World, WorldFormat, play};

const WALKER: Brain = Brain::from_static(
    &[
        Instruction::new(Op::Move, 1, 2),
        Instruction::then(Op::PickUp, 0),
        Instruction::then(Op::Turn(Side::Left), 0),
    ],
    &[],
);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(world) = ant_fuzz::accepted(World::parse(&ant_fuzz::source(bytes))) else { return };
    for format in [WorldFormat::Icfp, WorldFormat::Brain] {
        assert!(World::parse(&Source::new("written", &world.write(format))).unwrap() == world);
    }
    play(&world, &WALKER, &WALKER, 1, 50);
});
