//! The two hills of a varied world, which have the same number of cells.

use std::ops::RangeInclusive;

use crate::world::generate::canvas::{Canvas, Spacing};
use crate::world::generate::random::Random;
use crate::world::generate::shape::{Hex, Shape};
use crate::{Colour, Tile};

const MIN_CELLS: i32 = 6;
const MAX_CELLS: i32 = 160;

/// The cells of the world for each ant of a colour. With fewer the ants jam, and with more they seldom find food.
const CELLS_PER_ANT: RangeInclusive<i32> = 20..=500;

/// How many positions are tried for a hill.
const TRIES: usize = 200;

/// The functions that draw a hill of roughly a given size.
const SHAPES: [fn(i32, &mut Random) -> Shape; 10] =
    [hexagon, uneven_hexagon, rectangle, parallelogram, triangle, line, ring, cross, blob, islands];

/// What is next to a hill.
#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Open,
    AgainstBorder,
    /// A wall of rock follows the hill's edge on one side.
    AgainstWall,
}

pub fn add(canvas: &mut Canvas, random: &mut Random) -> Option<()> {
    let min_cells = MIN_CELLS.max(canvas.area() / CELLS_PER_ANT.end());
    let max_cells = MAX_CELLS.min(canvas.area() / CELLS_PER_ANT.start());
    let size = random.within(min_cells..=max_cells);
    if random.one_in(SHAPES.len() + 1) {
        scatter(canvas, size, random);
        return Some(());
    }
    let shape = random.pick(&SHAPES)(size, random);
    if !(min_cells..=max_cells).contains(&shape.size()) {
        return None;
    }
    let setting = if random.below(5) < 3 {
        Setting::Open
    } else {
        random.pick(&[Setting::AgainstBorder, Setting::AgainstWall])
    };
    let red = (0..TRIES).find_map(|_| position(canvas, &shape, setting, random))?;
    let min_gap = (canvas.width + canvas.height) / 8;
    let is_far = |hill: &Shape| hill.cells().all(|own| red.cells().all(|hex| own.distance(hex) > min_gap));
    let black = (0..TRIES).find_map(|_| position(canvas, &shape, setting, random).filter(is_far))?;

    // The second hill has fewer positions to choose from, so the colours are drawn.
    let hills = if random.one_in(2) { [red, black] } else { [black, red] };
    for (hill, colour) in hills.iter().zip(Colour::ALL) {
        canvas.fill(hill.cells(), Tile::Hill(colour));
    }
    if setting == Setting::AgainstWall {
        for hill in &hills {
            canvas.fill(wall_behind(hill, random.within(0..=5)), Tile::Rock);
        }
    }
    Some(())
}

/// Spreads both hills over the whole world, a cell at a time.
fn scatter(canvas: &mut Canvas, size: i32, random: &mut Random) {
    for _ in 0..size {
        for colour in Colour::ALL {
            canvas.place(&Shape::cell(), Tile::Hill(colour), Spacing::MayTouch, random);
        }
    }
}

/// Tries one random position for a hill.
fn position(canvas: &Canvas, shape: &Shape, setting: Setting, random: &mut Random) -> Option<Shape> {
    let hill = canvas.try_fit(shape, Spacing::Apart, random)?;
    if setting != Setting::AgainstBorder {
        return Some(hill);
    }
    let step = Hex::step(random.within(0..=5));
    let mut offset = Hex::ORIGIN;
    while hill.cells().all(|hex| canvas.is_clear(hex + offset + step)) {
        offset = offset + step;
    }
    Some(hill.moved(offset))
}

/// Returns the cells beside the half of a hill that lies in one direction. A cell with some of the hill further out is left
/// clear, so that the wall stays out of a ring and from between islands.
fn wall_behind(hill: &Shape, direction: i32) -> Vec<Hex> {
    // After the rotation, the first coordinate grows in the direction and the second stays the same.
    let turned = |hex: Hex| hex.rotated(6 - direction);
    let depth = |hex: Hex| 2 * turned(hex).0 + turned(hex).1;
    let middle = hill.cells().map(depth).sum::<i32>() / hill.size();
    let is_outermost =
        |hex: Hex| !hill.cells().any(|own| turned(own).1 == turned(hex).1 && depth(own) >= depth(hex));
    hill.cells().flat_map(Hex::neighbours).filter(|&hex| depth(hex) > middle && is_outermost(hex)).collect()
}

/// Returns the radius of the largest hexagon that has at most `size` cells, or 1.
fn hexagon_radius(size: i32) -> i32 {
    (1..).take_while(|radius| 3 * radius * (radius + 1) < size).last().unwrap_or(1)
}

fn hexagon(size: i32, _: &mut Random) -> Shape {
    Shape::hexagon(hexagon_radius(size))
}

/// Returns a hexagon whose sides differ in length.
fn uneven_hexagon(size: i32, random: &mut Random) -> Shape {
    let radius = hexagon_radius(size) + 1;
    let mut shape = Shape::hexagon(radius);
    for side in 0..6 {
        let limit = radius - random.within(0..=2);
        shape = shape.filter(|hex| hex.rotated(side).1 <= limit);
    }
    shape
}

/// Returns the width and the height of a block of at most `size` cells.
fn block(size: i32, random: &mut Random) -> (i32, i32) {
    let tall = random.within((size.isqrt() / 2).max(2)..=size.isqrt());
    (size / tall, tall)
}

fn rectangle(size: i32, random: &mut Random) -> Shape {
    let (wide, tall) = block(size, random);
    (0..tall).flat_map(|y| (0..wide).map(move |x| Hex::at(x, y))).collect()
}

fn parallelogram(size: i32, random: &mut Random) -> Shape {
    let (wide, tall) = block(size, random);
    Shape::parallelogram(wide, tall)
}

/// Returns a triangle, or a trapezium that is one with its tip cut off.
fn triangle(size: i32, random: &mut Random) -> Shape {
    let side = (2 * size).isqrt();
    let rows = if random.one_in(2) { side } else { (side + 1) / 2 };
    Shape::parallelogram(side, rows).filter(|Hex(q, r)| q + r < side)
}

/// Returns a line that is one or two cells thick.
fn line(size: i32, random: &mut Random) -> Shape {
    let thickness = random.within(1..=2);
    Shape::parallelogram(MIN_CELLS + size / 5, thickness)
}

fn ring(size: i32, random: &mut Random) -> Shape {
    let thickness = random.within(1..=3);
    let radius = (size / (6 * thickness) + thickness / 2).clamp(thickness, 10);
    Shape::hexagon(radius).filter(|hex| hex.distance(Hex::ORIGIN) > radius - thickness)
}

/// Returns three, four or six arms that meet in the middle.
fn cross(size: i32, random: &mut Random) -> Shape {
    let directions = random.pick::<&[i32]>(&[&[0, 2, 4], &[0, 1, 3, 4], &[0, 1, 2, 3, 4, 5]]);
    let thickness = 1 + size / 60;
    let length = size / (thickness * directions.len() as i32) + 1;
    let arm = Shape::of_parts(&[((0, -thickness / 2), (length, thickness))]);
    directions.iter().flat_map(|&turns| arm.cells().map(move |hex| hex.rotated(turns))).collect()
}

fn blob(size: i32, random: &mut Random) -> Shape {
    Shape::blob(Hex::ORIGIN, size, |_| true, random)
}

/// Returns two or three blobs that lie near each other.
fn islands(size: i32, random: &mut Random) -> Shape {
    let count = random.within(2..=3);
    let offset = Hex(hexagon_radius(size / count) + random.within(2..=5), 0);
    let mut cells = Vec::new();
    for island in 0..count {
        cells.extend(blob(size / count, random).moved(offset.rotated(island * 6 / count)).cells());
    }
    Shape::from_iter(cells)
}
