//! Random brains and crowded worlds.

use std::ops::Range;

use ant_core::{Brain, Cond, Instruction, Op, Place, Side};
use ant_sim::{Colour, Setup, Tile, World};
use fastrand::Rng;

/// Returns a list to draw from, in which some items are common, some rare and some missing.
fn bag<T: Copy>(rng: &mut Rng, items: &[(T, usize)]) -> Vec<T> {
    let copies = items.iter().flat_map(|&(item, most)| std::iter::repeat_n(item, rng.usize(0..=most)));
    copies.chain([items[0].0]).collect()
}

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

pub fn random_brain(rng: &mut Rng, states: Range<u32>) -> Brain {
    let odds = pick(rng, &[1, 2, 3, 7, 64, 100, 16_383, 16_384, 16_385, 1 << 31, u32::MAX]);
    let [first, second] = [rng.u8(..6), rng.u8(..6)];
    let mut ops = vec![(Op::Move, 24), (Op::PickUp, 8), (Op::Drop, 8), (Op::Goto, 2), (Op::Flip(odds), 2)];
    ops.extend([(Op::Flip(2), 8 * rng.usize(..2)), (Op::Turn(Side::Left), 8), (Op::Turn(Side::Right), 8)]);
    ops.extend([first, second].into_iter().flat_map(|bit| [(Op::Mark(bit), 4), (Op::Unmark(bit), 4)]));
    // Each brain has only a few conditions, so that its ants often depend on the same thing.
    let conds =
        [&Cond::PLAIN[..], &[Cond::Food, Cond::Food, Cond::Marker(first), Cond::Marker(second)]].concat();
    for _ in 0..rng.usize(1..8) {
        let cond = pick(rng, &conds);
        ops.extend(Place::ALL.map(|place| (Op::Sense(place, cond), 6)));
    }
    let ops = bag(rng, &ops);
    let count = rng.u32(states);
    let instruction = |state: u32| {
        let op = pick(rng, &ops);
        // Near targets make both long runs and tight loops.
        let mut target = || pick(rng, &[Some(1), Some(1), Some(1), Some(2), Some(0), None, None]);
        let [yes, no] =
            [target(), target()].map(|it| it.map_or_else(|| rng.u32(..count), |by| (state + by) % count));
        if op.is_test() { Instruction::new(op, yes, no) } else { Instruction::then(op, (state + 1) % count) }
    };
    Brain::new((0..count).map(instruction).collect()).unwrap()
}

/// Returns a brain of loops that sense and turn, most with a flip or two that seldom hit. The instruction
/// that follows a loop has an effect.
pub fn waiting_brain(rng: &mut Rng, states: Range<u32>) -> Brain {
    let conds = [&Cond::PLAIN[..], &[Cond::Marker(0), Cond::Food]].concat();
    let effects = [Op::Move, Op::Move, Op::Move, Op::PickUp, Op::Drop, Op::Mark(0), Op::Unmark(0)];
    let least = rng.u32(states) as usize;
    let mut ops = vec![];
    let mut starts = vec![];
    while ops.len() < least {
        let mut body: Vec<Op> = (0..rng.usize(..6))
            .map(|_| {
                let sense = Op::Sense(pick(rng, &Place::ALL), pick(rng, &conds));
                pick(rng, &[sense, sense, Op::Turn(Side::Left), Op::Move])
            })
            .collect();
        body.extend(
            (0..pick(rng, &[0, 1, 1, 1, 2])).map(|_| Op::Flip(pick(rng, &[63, 64, 65, 300, 20_000]))),
        );
        body.push(Op::Goto);
        rng.shuffle(&mut body);
        starts.push(ops.len() as u32);
        ops.push((pick(rng, &effects), ops.len() + 1));
        let first = ops.len();
        let length = body.len();
        ops.extend(body.into_iter().enumerate().map(|(index, op)| (op, first + (index + 1) % length)));
    }
    let instruction = |(op, next): (Op, usize)| match (op, next as u32, pick(rng, &starts)) {
        (Op::Flip(_) | Op::Sense(..) | Op::Move | Op::PickUp, next, exit) => Instruction::new(op, exit, next),
        (_, next, _) => Instruction::then(op, next),
    };
    Brain::new(ops.into_iter().map(instruction).collect()).unwrap()
}

/// Returns a crowded world with no border, and with more ants, food and markers placed on it.
pub fn random_setup(rng: &mut Rng, sides: Range<usize>) -> Setup {
    // Most kills come where one colour outnumbers the other.
    let larger = pick(rng, &Colour::ALL);
    let many = Tile::Hill(larger);
    let few = Tile::Hill(larger.other());
    let food = Tile::Clear { food: 1 };
    let tiles = bag(rng, &[(Tile::CLEAR, 12), (many, 40), (few, 10), (Tile::Rock, 2), (food, 4)]);
    let width = rng.usize(sides.clone());
    let height = rng.usize(sides);
    let world =
        World::from_tiles(width, height, (0..width * height).map(|_| pick(rng, &tiles)).collect()).unwrap();
    let mut setup = Setup::new(&world);
    for position in world.positions().filter(|&it| world.tile(it) != Tile::Rock) {
        let colour = pick(rng, &Colour::ALL);
        match rng.u8(..16) {
            0 => setup.ant(position, colour, rng.u8(..6), rng.bool()).unwrap(),
            1 => setup.food(position, rng.u16(..4)).unwrap(),
            2 => setup.marker(position, colour, rng.u8(..6)).unwrap(),
            _ => continue,
        };
    }
    setup
}
