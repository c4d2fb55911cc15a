//! Worlds that differ in size, hills, rocks and food.
//!
//! Each step draws a style and then a layout. A step that finds no room, or whose layout would be unfair, returns `None`,
//! and the whole world is drawn again.

mod food;
mod hills;
mod rocks;

use super::canvas::Canvas;
use super::random::Random;
use crate::World;

const MIN_SIDE: i32 = 26;
const MAX_SIDE: i32 = 150;

pub fn generate(random: &mut Random) -> World {
    loop {
        if let Some(world) = try_generate(random) {
            return world;
        }
    }
}

fn try_generate(random: &mut Random) -> Option<World> {
    let mut canvas = empty_grid(random);
    hills::add(&mut canvas, random)?;
    rocks::add(&mut canvas, random)?;
    food::add(&mut canvas, random)?;
    Some(canvas.to_world())
}

/// Returns a square grid, or one whose longer side is up to three times the shorter.
fn empty_grid(random: &mut Random) -> Canvas {
    let sides = random.pick(&[MIN_SIDE..=50, 51..=100, 51..=100, 101..=MAX_SIDE]);
    let long = random.within(sides);
    let short = random.within(MIN_SIDE.max((long + 2) / 3)..=long);
    let (width, height) = random.pick(&[(long, long), (long, long), (long, short), (short, long)]);
    Canvas::with_border(width, height)
}
