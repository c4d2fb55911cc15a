//! Generated worlds follow the rules of their kinds, and never change.

use std::collections::HashSet;

use ant_sim::{Colour, Position, Tile, World, WorldKind};

/// Returns the sizes of the connected groups of cells that `wanted` accepts, smallest first.
fn groups(world: &World, wanted: impl Fn(Tile) -> bool) -> Vec<usize> {
    let mut left: HashSet<Position> = world.positions().filter(|&it| wanted(world.tile(it))).collect();
    let mut sizes = vec![];
    for start in world.positions() {
        let before = left.len();
        let mut stack = vec![start];
        while let Some(position) = stack.pop() {
            if left.remove(&position) {
                stack.extend((0..6).filter_map(|direction| position.neighbour(direction)));
            }
        }
        sizes.extend(Some(before - left.len()).filter(|&size| size > 0));
    }
    sizes.sort();
    sizes
}

#[test]
fn worlds_follow_the_contests_rules() {
    for world in (0..20).chain([u64::MAX]).map(World::generate) {
        let count = |tile| world.tiles().iter().filter(|&&it| it == tile).count();
        assert_eq!((world.width(), world.height()), (100, 100));
        assert_eq!((count(Tile::Rock), count(Tile::Clear { food: 5 })), (396 + 454, 8 * 12));
        assert_eq!(Colour::ALL.map(|colour| count(Tile::Hill(colour))), [91, 91]);
        // Ten rocks, two hills and the border, none touching another.
        let apart = groups(&world, |tile| !matches!(tile, Tile::Clear { .. }));
        assert_eq!((apart.len(), &apart[10..]), (13, &[91, 91, 396][..]));
        assert_eq!(groups(&world, |tile| tile != Tile::Rock).len(), 1, "every cell is reachable");
    }
}

#[test]
fn sussex_worlds_follow_the_courses_rules() {
    for world in (0..5).map(|seed| WorldKind::Sussex.generate(seed)) {
        assert!((world.width(), world.height()) == (150, 150) && world.has_border());
        assert_eq!(groups(&world, |tile| tile == Tile::Clear { food: 5 }), [25; 11]);
        let apart = [&[1; 14][..], &[25; 11], &[127, 127, 596]].concat();
        assert_eq!(groups(&world, |tile| tile != Tile::CLEAR), apart);
    }
}

fn varied_worlds() -> impl Iterator<Item = World> {
    (0..300).chain([u64::MAX]).map(|seed| WorldKind::Varied.generate(seed))
}

#[test]
fn varied_worlds_are_fair() {
    for world in varied_worlds() {
        let summary = world.summary();
        assert!(summary.warnings.is_empty() && world.has_border(), "{summary:?}");
        assert!([world.width(), world.height()].iter().all(|side| (26..=150).contains(side)), "{summary}");
        assert!((6..=160).contains(&summary.red.cells), "{summary}");
        // The generator allows 15%, but its walks go around the other hill, and these do not.
        let [red, black] = [&summary.red, &summary.black].map(|hill| hill.mean_food_distance.unwrap());
        assert!(red.max(black) < 1.25 * red.min(black), "{summary}");
    }
    for world in varied_worlds().take(20) {
        assert_eq!(groups(&world, |tile| tile != Tile::Rock).len(), 1, "every cell is reachable");
    }
}

#[test]
fn varied_worlds_reach_every_extreme() {
    let mut seen = HashSet::new();
    for world in varied_worlds() {
        let summary = world.summary();
        let area = summary.width * summary.height;
        let inner_rock = summary.rock_cells - 2 * (summary.width + summary.height - 2);
        let hill = world.positions().filter(|&it| world.tile(it) == Tile::Hill(Colour::Red));
        let around_hill = hill.flat_map(|it| (0..6).filter_map(move |direction| it.neighbour(direction)));
        let around_hill: Vec<Tile> = around_hill.map(|it| world.tile(it)).collect();
        let share_around =
            |tile| around_hill.iter().filter(|&&it| it == tile).count() as f64 / around_hill.len() as f64;
        let extremes = [
            area < 900,
            area > 19_000,
            summary.width > 2 * summary.height,
            summary.height > 2 * summary.width,
            summary.red.cells < 9,
            summary.red.cells > 150,
            summary.red.parts == 2,
            summary.red.parts > 30,
            summary.red.parts == 1 && share_around(Tile::Hill(Colour::Red)) < 0.35,
            summary.red.parts == 1 && share_around(Tile::Rock) > 0.1,
            summary.food < 100,
            summary.food > 1500,
            summary.food_patches == 1,
            summary.food_patches > 100,
            inner_rock == 0,
            inner_rock > area / 4,
        ];
        seen.extend((0..extremes.len()).filter(|&index| extremes[index]));
    }
    assert_eq!(seen, HashSet::from_iter(0..16));
}

fn checksum(world: World) -> u64 {
    world.tiles().iter().fold(0, |sum, tile| sum.wrapping_mul(1_000_003).wrapping_add(tile.symbol().into()))
}

#[test]
fn a_seed_always_gives_the_same_sussex_and_varied_worlds() {
    let sussex = [0, 1, u64::MAX].map(|seed| checksum(WorldKind::Sussex.generate(seed)));
    // Many varied worlds are needed to use every shape and style.
    let varied = varied_worlds()
        .fold(0, |sum: u64, world| sum.rotate_left(1) ^ world.width() as u64 ^ checksum(world));
    assert_eq!(
        (sussex, varied),
        ([13228838855142278275, 8696795132591846917, 3362612971974490235], 4819541695399327450)
    );
}

#[test]
fn a_seed_always_gives_the_same_contest_world() {
    let worlds = [World::generate(0), World::generate(1), World::generate(u64::MAX), World::built_in()];
    assert_eq!(
        worlds.map(checksum),
        [17049434730857758512, 11739172421026395426, 8396332132614694316, 17706239452909397638]
    );
}
