//! Converts between games and the [notation](ant_core::syntax::drawing) in which scenarios and tests draw them.

use std::error::Error;

pub use ant_core::syntax::drawing::{DrawnAnt, DrawnCell, DrawnWorld, markers_in};

use crate::{Ant, Colour, Game, Position, Setup, Tile, World};

/// Returns a cell of a game as a drawing shows it.
pub fn drawn_cell(game: &Game, position: Position) -> DrawnCell {
    let cell = game.cell(position);
    let ground = if cell.rock { Tile::Rock } else { cell.hill.map_or(Tile::CLEAR, Tile::Hill) };
    let ant = cell.ant.map(|id| game.ant(id)).map(|Ant { colour, direction, carrying, .. }| DrawnAnt {
        is_red: colour == Colour::Red,
        direction,
        carrying,
    });
    DrawnCell { ground: ground.symbol(), food: cell.food, ant, markers: cell.markers }
}

/// Returns each cell of a drawing that is not a `?`, with its position.
fn cells_of(drawing: &DrawnWorld) -> impl Iterator<Item = (Position, DrawnCell)> {
    let position = |index| Position::new(index % drawing.width, index / drawing.width);
    drawing.cells.iter().enumerate().filter_map(move |(index, cell)| Some((position(index), (*cell)?)))
}

/// Returns the start of a game that looks like a drawing with no `?`.
pub fn setup_of(drawing: &DrawnWorld) -> Result<Setup, Box<dyn Error>> {
    let tiles = cells_of(drawing).filter_map(|(_, cell)| Tile::from_symbol(cell.ground)).collect();
    let mut setup = Setup::without_ants(&World::from_tiles(drawing.width, drawing.height(), tiles)?);
    for (position, cell) in cells_of(drawing) {
        if cell.food > 0 {
            setup.food(position, cell.food.try_into()?)?;
        }
        if let Some(DrawnAnt { is_red, direction, carrying }) = cell.ant {
            setup.ant(position, if is_red { Colour::Red } else { Colour::Black }, direction, carrying)?;
        }
        for (colour, set) in Colour::ALL.into_iter().zip(cell.markers) {
            for marker in markers_in(set) {
                setup.marker(position, colour, marker)?;
            }
        }
    }
    Ok(setup)
}

/// Returns the cells in which a game differs from a drawing of its size. A colour's markers count only if the
/// drawing has their brackets somewhere.
pub fn differences(game: &Game, expected: &DrawnWorld) -> impl Iterator<Item = Difference> {
    cells_of(expected).filter_map(move |(position, cell)| {
        let found = drawn_cell(game, position);
        let markers = [0, 1].map(|side| if expected.shows_markers[side] { found.markers[side] } else { 0 });
        (DrawnCell { markers, ..found } != cell).then_some(Difference { position, expected: cell, found })
    })
}

/// A cell that is not as a drawing shows it.
pub struct Difference {
    position: Position,
    expected: DrawnCell,
    found: DrawnCell,
}

impl std::fmt::Display for Difference {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: expected `{}`, found `{}`", self.position, self.expected, self.found)
    }
}
