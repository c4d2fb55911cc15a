//! What a world's summary counts, and what it warns of.

use ant_sim::Colour::{Black, Red};
use ant_sim::Position;
use ant_sim::WorldWarning::{NoFood, NoHill, UnequalHills, UnreachableFood, UnreachableHill};

use crate::world;

#[test]
fn distances_lead_around_rocks() {
    let summary = world(&["+#3.-", "+#1#.", "...2-"]).summary();
    assert_eq!((summary.rock_cells, summary.food, summary.food_cells, summary.food_patches), (3, 6, 3, 1));
    assert_eq!((summary.red.cells, summary.red.parts, summary.black.parts), (2, 1, 2));
    assert_eq!((summary.red.nearest_food, summary.black.nearest_food), (Some(3), Some(1)));
    assert_eq!(summary.red.mean_food_distance, Some(f64::from(3 * 4 + 3 + 2 * 3) / 6.0));
    assert_eq!((summary.hill_distance, summary.warnings), (Some(4), vec![]));
}

#[test]
fn each_flaw_has_a_warning() {
    let warnings = |row| world(&[row]).summary().warnings;
    let at = |x| Position::new(x, 0);
    assert_eq!(warnings("+.-"), [NoFood]);
    assert_eq!(warnings("+1--"), [UnequalHills { red: 1, black: 2 }]);
    assert_eq!(warnings("+1-#23"), [UnreachableFood { by: None, food: 5, first: at(4) }]);
    assert_eq!(warnings("+1--#+"), [UnreachableHill { colour: Red, cells: 1, first: at(5) }]);
    assert_eq!(
        warnings("+1#2-"),
        [
            UnreachableFood { by: Some(Red), food: 2, first: at(3) },
            UnreachableFood { by: Some(Black), food: 1, first: at(1) },
            UnreachableHill { colour: Black, cells: 1, first: at(4) },
            UnreachableHill { colour: Red, cells: 1, first: at(0) },
        ]
    );
}

#[test]
fn a_missing_hill_causes_no_further_warning() {
    assert_eq!(world(&["+1"]).summary().warnings, [NoHill { colour: Black }]);
    assert_eq!(world(&[".1"]).summary().warnings, [NoHill { colour: Red }, NoHill { colour: Black }]);
}
