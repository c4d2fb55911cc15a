//! The rocks of a varied world.

use crate::world::generate::canvas::{Canvas, Spacing};
use crate::world::generate::contest;
use crate::world::generate::random::Random;
use crate::world::generate::shape::{Hex, Shape};
use crate::{Colour, Tile};

/// The functions that add one style of rock.
const STYLES: [fn(&mut Canvas, &mut Random); 6] =
    [pebbles, boulders, contest_walls, winding_walls, rooms, corners];

/// Adds up to two styles of rock, and fills the cells that they enclose. Fails if they enclose a cell of a hill, or if
/// half of the world is then rock.
pub fn add(canvas: &mut Canvas, random: &mut Random) -> Option<()> {
    let mut styles = STYLES.to_vec();
    for _ in 0..random.pick(&[0, 1, 1, 1, 1, 2, 2, 2]) {
        random.take(&mut styles)?(canvas, random);
    }
    let world = canvas.to_world();
    let distances = world.distances(world.hill(Colour::Red).take(1), |_| true);
    let enclosed = canvas.cells().zip(&distances).filter(|(_, distance)| distance.is_none());
    let mut rock = 0;
    for (hex, _) in enclosed {
        if matches!(canvas.tile(hex), Tile::Hill(_)) {
            return None;
        }
        canvas.fill([hex], Tile::Rock);
        rock += 1;
    }
    (2 * rock < canvas.area()).then_some(())
}

/// Scatters single cells, which may touch anything.
fn pebbles(canvas: &mut Canvas, random: &mut Random) {
    for _ in 0..canvas.area() * random.within(1..=12) / 100 {
        canvas.fill([canvas.random_cell(random)], Tile::Rock);
    }
}

fn boulders(canvas: &mut Canvas, random: &mut Random) {
    let max_size = random.within(8..=(canvas.area() / 40).min(150));
    for _ in 0..canvas.area() * random.within(6..=30) / 100 / max_size {
        let boulder = Shape::blob(Hex::ORIGIN, random.within(3..=max_size), |_| true, random);
        place_apart(canvas, &boulder, random);
    }
}

fn contest_walls(canvas: &mut Canvas, random: &mut Random) {
    for _ in 0..=canvas.area() / random.within(400..=1200) {
        place_apart(canvas, &Shape::of_parts(random.pick(&contest::ROCKS)), random);
    }
}

/// Adds long walls, one or two cells thick, that bend now and then.
fn winding_walls(canvas: &mut Canvas, random: &mut Random) {
    let brush = random.pick(&[Shape::cell(), Shape::parallelogram(2, 2)]);
    let max_length = (canvas.width + canvas.height) / 3;
    for _ in 0..random.within(3..=4 + max_length / 5) {
        let mut wall = Vec::new();
        let mut end = Hex::ORIGIN;
        let mut direction = 0;
        for _ in 0..random.within(max_length / 3..=max_length) {
            wall.extend(brush.cells().map(|hex| hex + end));
            if random.one_in(7) {
                direction += random.pick(&[-1, 1]);
            }
            end = end + Hex::step(direction);
        }
        place_apart(canvas, &Shape::from_iter(wall), random);
    }
}

/// Divides the world into a grid of rooms. The wall between two rooms has a door, or is left out.
fn rooms(canvas: &mut Canvas, random: &mut Random) {
    let side = random.within(16..=40);
    let columns = (canvas.width / side).max(2);
    let rows = (canvas.height / side).max(2);
    let mut walls = Vec::new();
    for row in 0..rows {
        let [top, bottom] = [row, row + 1].map(|row| row * canvas.height / rows);
        for column in 0..columns {
            let [left, right] = [column, column + 1].map(|column| column * canvas.width / columns);
            walls.push(Vec::from_iter((left..right).map(|x| Hex::at(x, top))));
            walls.push(Vec::from_iter((top..bottom).map(|y| Hex::at(left, y))));
        }
    }
    for mut wall in walls {
        if !random.one_in(4) {
            let door = random.within(4..=7) as usize;
            let start = 1 + random.below(wall.len() - door - 1);
            wall.drain(start..start + door);
            fill_clear_of_hills(canvas, wall);
        }
    }
}

/// Fills the four corners, which leaves a cross or an octagon.
fn corners(canvas: &mut Canvas, random: &mut Random) {
    let percent = random.within(15..=33);
    let is_cross = random.one_in(2);
    let Canvas { width, height, .. } = *canvas;
    let is_in_corner = |hex: &Hex| {
        let (x, y) = hex.column_and_row();
        let across = 100 * x.min(width - 1 - x) / width;
        let down = 100 * y.min(height - 1 - y) / height;
        if is_cross { across.max(down) < percent } else { across + down < percent }
    };
    fill_clear_of_hills(canvas, canvas.cells().filter(is_in_corner));
}

/// Places a rock where it touches nothing, or leaves it out if a few tries find no room.
fn place_apart(canvas: &mut Canvas, rock: &Shape, random: &mut Random) {
    if let Some(placed) = (0..30).find_map(|_| canvas.try_fit(rock, Spacing::Apart, random)) {
        canvas.fill(placed.cells(), Tile::Rock);
    }
}

/// Turns cells into rock, except those that touch a hill.
fn fill_clear_of_hills(canvas: &mut Canvas, cells: impl IntoIterator<Item = Hex>) {
    for hex in cells {
        if !hex.neighbours().any(|next| matches!(canvas.tile(next), Tile::Hill(_))) {
            canvas.fill([hex], Tile::Rock);
        }
    }
}
