//! Worlds by the rules of the 2004 contest.

use super::canvas::{Canvas, Spacing};
use super::random::Random;
use super::shape::{Parallelogram, Shape};
use crate::{Colour, Tile, World};

const SIDE: i32 = 100;
const HILL_RADIUS: i32 = 5;
const FOOD_BLOBS: usize = 8;
const FOOD: Tile = Tile::Clear { food: 5 };

/// The shapes of the rocks, largest first. They are walls two cells thick, with 454 cells in all. None
/// encloses a cell, and none touches another when placed, so every clear cell is reachable.
pub const ROCKS: [&[Parallelogram]; 10] = [
    // A pen with one gate.
    &[((0, 0), (11, 2)), ((0, 2), (2, 9)), ((2, 9), (9, 2)), ((9, 5), (2, 4))],
    // An H, a cup, a zigzag and a T.
    &[((0, 0), (2, 12)), ((2, 5), (6, 2)), ((8, 0), (2, 12))],
    &[((0, 0), (2, 10)), ((2, 8), (7, 2)), ((9, 0), (2, 10))],
    &[((0, 0), (8, 2)), ((6, 2), (2, 7)), ((6, 9), (9, 2))],
    &[((0, 0), (14, 2)), ((6, 2), (2, 9))],
    // A wide corner and a sharp one.
    &[((0, 0), (12, 2)), ((10, 2), (2, 10))],
    &[((0, 0), (12, 2)), ((0, 2), (2, 9))],
    // Straight walls.
    &[((0, 0), (18, 2))],
    &[((0, 0), (2, 15))],
    &[((0, 0), (14, 2))],
];

pub fn generate(random: &mut Random) -> World {
    let mut canvas = Canvas::with_border(SIDE, SIDE);
    for colour in Colour::ALL {
        canvas.place(&Shape::hexagon(HILL_RADIUS), Tile::Hill(colour), Spacing::Apart, random);
    }
    for parts in ROCKS {
        canvas.place(&Shape::of_parts(parts), Tile::Rock, Spacing::Apart, random);
    }
    for _ in 0..FOOD_BLOBS {
        let (wide, tall) = random.pick(&[(3, 4), (4, 3)]);
        canvas.place(&Shape::parallelogram(wide, tall), FOOD, Spacing::MayTouch, random);
    }
    canvas.to_world()
}
