//! The position that a game starts from.

use std::collections::BTreeMap;

use ant_core::MARKERS;

use crate::{Ant, Colour, DIRECTIONS, Position, Tile, World};

/// A world with ants, food and markers placed on it, for [`Game::from_setup`](crate::Game::from_setup).
///
/// Ants are numbered in reading order, whatever the order of placing.
///
/// ```
/// use ant_core::{Brain, Instruction, Op};
/// use ant_sim::{Colour, Game, Position, Setup, Tile, World};
///
/// let world = World::from_tiles(3, 1, vec![Tile::CLEAR; 3])?;
/// let mut setup = Setup::without_ants(&world);
/// setup.ant(Position::new(2, 0), Colour::Red, 3, false)?;
///
/// let walker = Brain::new(vec![Instruction::then(Op::Move, 0)])?;
/// let mut game = Game::from_setup(&setup, &walker, &walker, 1);
/// game.step();
/// assert_eq!(game.ant(0).position, Position::new(1, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Setup {
    pub(super) world: World,
    /// The ants, keyed by row and then column, which is the order of their ids.
    pub(super) ants: BTreeMap<(usize, usize), Ant>,
    pub(super) food: Vec<(Position, u16)>,
    pub(super) markers: Vec<(Position, Colour, u8)>,
}

/// Why something cannot be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The cell is rock or outside the world.
    #[error("{0} is rock or outside the world")]
    Rock(Position),
    /// The direction is above 5.
    #[error("there is no direction {0}: they go from 0 to 5")]
    Direction(u8),
    /// The marker is above 5.
    #[error("there is no marker {0}: they go from 0 to 5")]
    Marker(u8),
}

impl Setup {
    /// Creates the start of a match, with an ant on each hill cell, facing east.
    pub fn new(world: &World) -> Self {
        let mut setup = Setup::without_ants(world);
        for position in world.positions() {
            if let Tile::Hill(colour) = world.tile(position) {
                setup.ants.insert((position.y, position.x), Ant::new(position, colour));
            }
        }
        setup
    }

    /// Creates a setup with only the world's rocks, hills and food.
    pub fn without_ants(world: &World) -> Self {
        Setup { world: world.clone(), ants: BTreeMap::new(), food: vec![], markers: vec![] }
    }

    /// Puts an ant on a cell, in place of any that is there.
    ///
    /// # Errors
    ///
    /// Fails if the cell is rock or outside the world, or if the direction is above 5.
    pub fn ant(
        &mut self,
        position: Position,
        colour: Colour,
        direction: u8,
        carrying: bool,
    ) -> Result<&mut Self, SetupError> {
        self.check_clear(position)?;
        if direction >= DIRECTIONS {
            return Err(SetupError::Direction(direction));
        }
        self.ants.insert((position.y, position.x), Ant { direction, carrying, ..Ant::new(position, colour) });
        Ok(self)
    }

    /// Sets how much food lies on a cell, which may be part of a hill.
    ///
    /// # Errors
    ///
    /// Fails if the cell is rock or outside the world.
    pub fn food(&mut self, position: Position, amount: u16) -> Result<&mut Self, SetupError> {
        self.check_clear(position)?;
        self.food.push((position, amount));
        Ok(self)
    }

    /// Sets one of a colour's markers on a cell.
    ///
    /// # Errors
    ///
    /// Fails if the cell is rock or outside the world, or if the marker is above 5.
    pub fn marker(
        &mut self,
        position: Position,
        colour: Colour,
        marker: u8,
    ) -> Result<&mut Self, SetupError> {
        self.check_clear(position)?;
        if marker >= MARKERS {
            return Err(SetupError::Marker(marker));
        }
        self.markers.push((position, colour, marker));
        Ok(self)
    }

    fn check_clear(&self, position: Position) -> Result<(), SetupError> {
        if self.world.tile(position) == Tile::Rock { Err(SetupError::Rock(position)) } else { Ok(()) }
    }
}
