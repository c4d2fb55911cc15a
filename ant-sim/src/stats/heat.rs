//! Where a colony walks, is blocked and dies.

use std::fmt;
use std::ops::Index;

use ant_core::{Op, StateId};
use serde::{Deserialize, Serialize};

use crate::{AntId, Colour, Death, Game, Move, Observer, Position, Step};

/// What a [`HeatMap`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Layer {
    /// Moves onto the cell.
    Walks,
    /// Moves that failed, by an ant on the cell.
    Blocked,
    /// Deaths on the cell.
    Deaths,
}

impl Layer {
    /// Every layer.
    pub const ALL: [Layer; 3] = [Layer::Walks, Layer::Blocked, Layer::Deaths];
}

/// Writes `walks`, `blocked` or `deaths`.
impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["walks", "blocked", "deaths"][*self as usize])
    }
}

/// A count for each cell of a world. Index it by [`Position`]: outside the world it is 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct HeatMap {
    width: usize,
    /// A cell has at most one event of a kind in a round, so these cannot overflow.
    counts: Vec<u32>,
}

impl HeatMap {
    /// Returns the count of each cell, in reading order.
    pub fn counts(&self) -> &[u32] {
        &self.counts
    }

    /// Returns the cells whose count is not 0, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Position, u32)> {
        let counted = self.counts.iter().enumerate().filter(|&(_, &count)| count > 0);
        counted.map(|(index, &count)| (Position::new(index % self.width, index / self.width), count))
    }

    /// Returns the largest count.
    pub fn max(&self) -> u32 {
        self.counts.iter().copied().max().unwrap_or(0)
    }

    /// Returns the sum of the counts.
    pub fn total(&self) -> u64 {
        self.counts.iter().map(|&count| u64::from(count)).sum()
    }
}

impl Index<Position> for HeatMap {
    type Output = u32;

    fn index(&self, Position { x, y }: Position) -> &u32 {
        self.counts.chunks_exact(self.width).nth(y).and_then(|row| row.get(x)).unwrap_or(&0)
    }
}

/// An observer that keeps a [`HeatMap`] for each colour and [`Layer`].
///
/// ```
/// use ant_sim::stats::{Heat, Layer};
/// use ant_sim::{Colour, Position, Scenario};
///
/// let mut game = Scenario::new("r0 #").red("loop { move }").run(0).game().clone();
/// let mut heat = Heat::new(&game);
/// game.run_observed(10, &mut heat);
/// assert_eq!(heat.map(Colour::Red, Layer::Blocked)[Position::new(0, 0)], 10);
/// ```
#[derive(Clone, Debug)]
pub struct Heat {
    maps: [[HeatMap; Layer::ALL.len()]; 2],
    /// For each colour and state, whether it is a `Move`.
    moves: [Vec<bool>; 2],
    /// The index of each ant's cell.
    cells: Vec<usize>,
    width: usize,
    round: u32,
}

impl Heat {
    /// Creates empty maps for the rest of a game.
    pub fn new(game: &Game) -> Self {
        let world = game.world();
        let empty = |_| HeatMap { width: world.width(), counts: vec![0; world.tiles().len()] };
        let moves = |colour| game.brain(colour).states().iter().map(|state| state.op == Op::Move).collect();
        Heat {
            maps: Colour::ALL.map(|_| Layer::ALL.map(empty)),
            moves: Colour::ALL.map(moves),
            cells: game.ants().map(|ant| ant.position.y * world.width() + ant.position.x).collect(),
            width: world.width(),
            round: game.round(),
        }
    }

    /// Returns one colour's counts so far.
    pub fn map(&self, colour: Colour, layer: Layer) -> &HeatMap {
        &self.maps[colour as usize][layer as usize]
    }

    fn add(&mut self, colour: Colour, layer: Layer, ant: AntId, count: u32) {
        self.maps[colour as usize][layer as usize].counts[self.cells[ant]] += count;
    }
}

impl Observer for Heat {
    fn stepped(&mut self, Step { ant, colour, state, success, .. }: Step) {
        // Adding 0 costs less than a branch that cannot be predicted.
        self.add(colour, Layer::Blocked, ant, self.wants_step(colour, state, success).into());
    }

    fn wants_step(&self, colour: Colour, state: StateId, success: bool) -> bool {
        self.moves[colour as usize][state as usize] & !success
    }

    fn moved(&mut self, Move { ant, colour, to, .. }: Move) {
        self.cells[ant] = to.y * self.width + to.x;
        self.add(colour, Layer::Walks, ant, 1);
    }

    fn died(&mut self, death: Death) {
        self.add(death.colour, Layer::Deaths, death.ant, 1);
    }

    fn round_ended(&mut self, round: u32) {
        assert_eq!(round - 1, self.round, "heat maps must see every round of their game");
        self.round = round;
    }
}
