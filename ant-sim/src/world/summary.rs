//! What a world holds, and what would spoil a match on it.

use std::fmt;

use ant_core::wording::counted;
use serde::Serialize;

use super::map::World;
use super::tile::Tile;
use crate::{Colour, Position};

/// A description of a world. It displays as the lines that `antsc check` prints.
///
/// ```
/// use ant_sim::{World, WorldWarning};
///
/// let summary = "6\n1\n++.5.-".parse::<World>()?.summary();
/// assert_eq!((summary.food, summary.red.nearest_food), (5, Some(2)));
/// assert_eq!(summary.warnings, [WorldWarning::UnequalHills { red: 2, black: 1 }]);
/// # Ok::<(), ant_core::Report>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WorldSummary {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// How many cells are rock, including any border.
    pub rock_cells: usize,
    /// All the food.
    pub food: u64,
    /// How many cells have food.
    pub food_cells: usize,
    /// How many connected groups those cells form.
    pub food_patches: usize,
    /// The red hill.
    pub red: HillSummary,
    /// The black hill.
    pub black: HillSummary,
    /// The fewest moves from one hill to the other, if there is a way.
    pub hill_distance: Option<u32>,
    /// What would spoil a match.
    pub warnings: Vec<WorldWarning>,
}

/// A description of one colour's hill. A distance is the fewest moves from any of its cells, around the rocks.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct HillSummary {
    /// How many cells the hill has, and so how many ants.
    pub cells: usize,
    /// How many connected groups those cells form.
    pub parts: usize,
    /// The distance to the nearest food, if any can be reached.
    pub nearest_food: Option<u32>,
    /// The mean distance to a unit of the food that can be reached.
    pub mean_food_distance: Option<f64>,
}

/// Something that would spoil a match on a world. It displays as the end of a sentence about the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum WorldWarning {
    /// A colour has no hill.
    NoHill {
        /// That colour.
        colour: Colour,
    },
    /// One colour has more ants than the other.
    UnequalHills {
        /// The cells of the red hill.
        red: usize,
        /// The cells of the black hill.
        black: usize,
    },
    /// No cell has food.
    NoFood,
    /// Rock cuts off some food.
    UnreachableFood {
        /// The colour whose ants cannot reach it, or `None` if no ant can.
        by: Option<Colour>,
        /// The amount of that food.
        food: u64,
        /// Its first cell in reading order.
        first: Position,
    },
    /// Rock cuts off some or all of a hill from the other colour's ants.
    UnreachableHill {
        /// The hill's colour.
        colour: Colour,
        /// How many of its cells are cut off.
        cells: usize,
        /// The first of them in reading order.
        first: Position,
    },
}

impl World {
    /// Describes the world, and finds what would spoil a match on it.
    pub fn summary(&self) -> WorldSummary {
        let reaches = Colour::ALL.map(|colour| Reach::new(self, colour));
        let [red, black] = reaches.each_ref().map(Reach::hill_summary);
        WorldSummary {
            width: self.width(),
            height: self.height(),
            rock_cells: self.tiles.iter().filter(|&&tile| tile == Tile::Rock).count(),
            food: food_cells(self).map(|(_, food)| food).sum(),
            food_cells: food_cells(self).count(),
            food_patches: self.count_groups(|tile| matches!(tile, Tile::Clear { food: 1.. })),
            hill_distance: self.hill(Colour::Black).filter_map(|cell| reaches[0].distance(cell)).min(),
            warnings: warnings(self, &reaches, [red.cells, black.cells]),
            red,
            black,
        }
    }
}

/// Returns the cells that have food, each with its amount.
fn food_cells(world: &World) -> impl Iterator<Item = (Position, u64)> {
    world.positions().filter_map(|position| match world.tile(position) {
        Tile::Clear { food: food @ 1.. } => Some((position, food.into())),
        _ => None,
    })
}

/// Where one colour's ants can walk.
struct Reach<'a> {
    world: &'a World,
    colour: Colour,
    distances: Vec<Option<u32>>,
}

impl<'a> Reach<'a> {
    fn new(world: &'a World, colour: Colour) -> Self {
        Reach { world, colour, distances: world.distances(world.hill(colour), |_| true) }
    }

    fn distance(&self, position: Position) -> Option<u32> {
        self.distances[self.world.index(position)]
    }

    fn hill_summary(&self) -> HillSummary {
        let reached = || food_cells(self.world).filter_map(|(cell, food)| Some((self.distance(cell)?, food)));
        let food: u64 = reached().map(|(_, food)| food).sum();
        let moves: u64 = reached().map(|(distance, food)| u64::from(distance) * food).sum();
        HillSummary {
            cells: self.world.hill(self.colour).count(),
            parts: self.world.count_groups(|tile| tile == Tile::Hill(self.colour)),
            nearest_food: reached().map(|(distance, _)| distance).min(),
            mean_food_distance: (food > 0).then(|| moves as f64 / food as f64),
        }
    }
}

fn warnings(world: &World, reaches: &[Reach; 2], hill_cells: [usize; 2]) -> Vec<WorldWarning> {
    let mut warnings = Vec::new();
    let [red, black] = hill_cells;
    let has_both_hills = red > 0 && black > 0;
    for colour in Colour::ALL.into_iter().filter(|&colour| hill_cells[colour as usize] == 0) {
        warnings.push(WorldWarning::NoHill { colour });
    }
    if has_both_hills && red != black {
        warnings.push(WorldWarning::UnequalHills { red, black });
    }
    if food_cells(world).next().is_none() {
        warnings.push(WorldWarning::NoFood);
    }

    // A colour with no hill reaches nothing, and that has been reported.
    let mut cut_off = Vec::new();
    if red > 0 || black > 0 {
        cut_off.push((None, [false, false]));
    }
    if has_both_hills {
        cut_off.extend([(Some(Colour::Red), [false, true]), (Some(Colour::Black), [true, false])]);
    }
    for (by, reached) in cut_off {
        let is_cut_off = |cell| reaches.each_ref().map(|reach| reach.distance(cell).is_some()) == reached;
        let mut cells = food_cells(world).filter(|&(cell, _)| is_cut_off(cell)).peekable();
        if let Some(&(first, _)) = cells.peek() {
            warnings.push(WorldWarning::UnreachableFood {
                by,
                food: cells.map(|(_, food)| food).sum(),
                first,
            });
        }
    }
    for reach in reaches.iter().filter(|_| has_both_hills) {
        let colour = reach.colour.other();
        let mut cells = world.hill(colour).filter(|&cell| reach.distance(cell).is_none()).peekable();
        if let Some(&first) = cells.peek() {
            warnings.push(WorldWarning::UnreachableHill { colour, cells: cells.count(), first });
        }
    }
    warnings
}

/// Writes the size, the food and each hill on lines of their own. It leaves out the warnings.
impl fmt::Display for WorldSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} by {} cells, {} of them rock\n  food: ", self.width, self.height, self.rock_cells)?;
        match self.food {
            0 => write!(f, "none")?,
            food => write!(
                f,
                "{food} on {}, in {}",
                counted(self.food_cells, "cell"),
                counted(self.food_patches, "patch")
            )?,
        }
        write!(f, "\n  red hill: {}\n  black hill: {}", self.red, self.black)?;
        if let Some(distance) = self.hill_distance {
            write!(f, "\n  between the hills: {}", counted(distance, "move"))?;
        }
        Ok(())
    }
}

impl fmt::Display for HillSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.cells == 0 {
            return write!(f, "none");
        }
        write!(f, "{}", counted(self.cells, "cell"))?;
        if self.parts > 1 {
            write!(f, " in {} parts", self.parts)?;
        }
        if let Some((nearest, mean)) = self.nearest_food.zip(self.mean_food_distance) {
            write!(
                f,
                ", {} from the nearest food and {mean:.1} from food on average",
                counted(nearest, "move")
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for WorldWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            WorldWarning::NoHill { colour } => {
                write!(f, "has no {colour} hill (`{}`), so {colour} has no ants", Tile::Hill(colour).symbol())
            }
            WorldWarning::UnequalHills { red, black } => {
                write!(f, "has unequal hills: red has {}, and black has {black}", counted(red, "ant"))
            }
            WorldWarning::NoFood => write!(f, "has no food"),
            WorldWarning::UnreachableFood { by, food, first } => {
                let ant = by.map_or("ant".to_owned(), |colour| format!("{colour} ant"));
                write!(f, "has {food} food that no {ant} can reach, starting at {first}")
            }
            WorldWarning::UnreachableHill { colour, cells, first } => {
                let cells = counted(cells, "cell");
                write!(
                    f,
                    "has {cells} of the {colour} hill that no {} ant can reach, starting at {first}",
                    colour.other()
                )
            }
        }
    }
}
