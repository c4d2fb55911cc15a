//! Each formation of the champion, played in the simulator.

mod corpus;
mod heaps;
mod traps;
mod variant;
mod ways;

use ant_lang::sim::{Colour, DIRECTIONS, Game, Position};
use ant_lang::{Brain, include_ant};

const CHAMPION: Brain = include_ant!("../../examples/champion/main.ant");

/// The champion, started at `command`.
fn starting(command: &str) -> Brain {
    CHAMPION.entry(command).unwrap()
}

fn neighbours(position: Position) -> impl Iterator<Item = Position> {
    (0..DIRECTIONS).filter_map(move |direction| position.neighbour(direction))
}

fn holds(game: &Game, colour: Colour, position: impl Into<Position>) -> bool {
    game.cell(position.into()).ant.is_some_and(|id| game.ant(id).colour == colour)
}

fn is_laden(game: &Game, colour: Colour) -> bool {
    game.ants().any(|ant| ant.colour == colour && ant.carrying)
}
