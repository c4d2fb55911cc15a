//! Worlds by the rules of the software engineering course at the University of Sussex.

use super::canvas::{Canvas, Spacing};
use super::random::Random;
use super::shape::Shape;
use crate::{Colour, Tile, World};

const SIDE: i32 = 150;
const HILL_RADIUS: i32 = 6;
const ROCKS: usize = 14;
const FOOD_BLOBS: usize = 11;
const FOOD: Tile = Tile::Clear { food: 5 };

pub fn generate(random: &mut Random) -> World {
    let mut canvas = Canvas::with_border(SIDE, SIDE);
    for colour in Colour::ALL {
        canvas.place(&Shape::hexagon(HILL_RADIUS), Tile::Hill(colour), Spacing::Apart, random);
    }
    for _ in 0..ROCKS {
        canvas.place(&Shape::cell(), Tile::Rock, Spacing::Apart, random);
    }
    for _ in 0..FOOD_BLOBS {
        canvas.place(&Shape::parallelogram(5, 5), FOOD, Spacing::Apart, random);
    }
    canvas.to_world()
}
