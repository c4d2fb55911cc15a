//! Generated worlds follow the contest's rules, and never change.

use std::collections::HashSet;

use ant_sim::{Colour, Position, Tile, World};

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
fn a_seed_always_gives_the_same_world() {
    let checksum = |world: World| {
        world
            .tiles()
            .iter()
            .fold(0u64, |sum, tile| sum.wrapping_mul(1_000_003).wrapping_add(tile.symbol().into()))
    };
    let worlds = [World::generate(0), World::generate(1), World::generate(u64::MAX), World::built_in()];
    assert_eq!(
        worlds.map(checksum),
        [17049434730857758512, 11739172421026395426, 8396332132614694316, 17706239452909397638]
    );
}
