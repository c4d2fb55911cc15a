//! The functions of `std::testing`. The compiler has checked the types and the ranges of their arguments.

use ant_core::testing::Reply;

use crate::scenario::notation::{DrawnAnt, DrawnWorld};
use crate::{Ant, Cell, Colour, Game, Position, Tile};

/// Returns whether a function sets up the world. Every other function asks about the game.
pub fn changes_world(function: &str) -> bool {
    function.starts_with("put_")
}

/// Runs a function that sets up the world. Its first two arguments are a cell.
pub fn change(world: &mut DrawnWorld, function: &str, arguments: &[i64]) -> Result<(), String> {
    let position = inside(arguments[0], arguments[1], world.width, world.height())?;
    let cell = world.cells[position.y * world.width + position.x].as_mut();
    let cell = cell
        .filter(|cell| cell.ground != Tile::Rock.symbol())
        .ok_or_else(|| format!("{position} is rock"))?;
    match (function, &arguments[2..]) {
        ("put_ant", &[side, direction, has_food]) => {
            let is_red = colour(side) == Colour::Red;
            cell.ant = Some(DrawnAnt { is_red, direction: direction as u8, carrying: has_food == 1 });
        }
        ("put_food", &[amount]) => cell.food = amount as u32,
        ("put_marker", &[side, marker]) => cell.markers[side as usize] |= 1 << marker,
        ("put_hill", &[side]) => cell.ground = Tile::Hill(colour(side)).symbol(),
        _ => unreachable!("`std::testing` has no function `{function}`"),
    }
    Ok(())
}

/// Runs a function that asks about the game.
pub fn answer(game: &Game, function: &str, arguments: &[i64]) -> Result<Reply, String> {
    Ok(match (function, arguments) {
        ("score", &[side]) => Reply::Int(game.outcome()[colour(side)].food.into()),
        ("living", &[side]) => Reply::Int(game.outcome()[colour(side)].alive.into()),
        ("rounds_played", []) => Reply::Int(game.round().into()),
        ("food_on", &[x, y]) => Reply::Int(cell(game, x, y)?.food.into()),
        ("has_marker", &[x, y, side, marker]) => {
            Reply::Bool(cell(game, x, y)?.has_marker(colour(side), marker as u8))
        }
        ("has_ant", &[x, y, side]) => {
            Reply::Bool(cell(game, x, y)?.ant.is_some_and(|id| game.ant(id).colour == colour(side)))
        }
        ("is_alive", &[id]) => Reply::Bool(ant(game, id)?.alive),
        ("position_of", &[id]) => {
            let Position { x, y } = living_ant(game, id)?.position;
            Reply::Cell(x as i64, y as i64)
        }
        ("direction_of", &[id]) => Reply::Int(living_ant(game, id)?.direction.into()),
        ("is_carrying", &[id]) => Reply::Bool(living_ant(game, id)?.carrying),
        _ => unreachable!("`std::testing` has no function `{function}`"),
    })
}

fn colour(variant: i64) -> Colour {
    Colour::ALL[variant as usize]
}

/// Checks that a cell is inside the world. Outside it every cell is empty, so a test could pass there by mistake.
fn inside(x: i64, y: i64, width: usize, height: usize) -> Result<Position, String> {
    if (0..width as i64).contains(&x) && (0..height as i64).contains(&y) {
        Ok(Position::new(x as usize, y as usize))
    } else {
        Err(format!("({x}, {y}) is outside the world, which is {width} by {height} cells"))
    }
}

fn cell(game: &Game, x: i64, y: i64) -> Result<Cell, String> {
    Ok(game.cell(inside(x, y, game.world().width(), game.world().height())?))
}

fn ant(game: &Game, id: i64) -> Result<Ant, String> {
    let count = game.ants().len();
    if !(0..count as i64).contains(&id) {
        return Err(format!("there is no ant {id}: the game has {count}, numbered from 0"));
    }
    Ok(game.ant(id as usize))
}

fn living_ant(game: &Game, id: i64) -> Result<Ant, String> {
    let ant = ant(game, id)?;
    if ant.alive { Ok(ant) } else { Err(format!("ant {id} died at {}", ant.position)) }
}
