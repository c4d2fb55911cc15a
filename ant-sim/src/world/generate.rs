//! Random worlds by the contest's rules.
//!
//! Results files name worlds by their seeds, so a seed must give the same world for ever. For that reason the
//! random number generator is written out here, and does not come from a library.

use super::map::World;
use super::tile::Tile;
use crate::{Colour, DIRECTIONS, Position};

const SIDE: usize = 100;
const HILL_RADIUS: i32 = 5;
const FOOD_BLOBS: usize = 8;
const FOOD: Tile = Tile::Clear { food: 5 };

/// Axial coordinates: steps to the east, and steps to the south-east.
type Hex = (i32, i32);

/// A parallelogram: its first corner, and its size along each axis.
type Parallelogram = (Hex, Hex);

/// The shapes of the rocks, largest first. They are walls two cells thick, with 454 cells in all. None
/// encloses a cell, and none touches another when placed, so every clear cell is reachable.
const ROCKS: [&[Parallelogram]; 10] = [
    // A pen with one gate.
    &[((0, 0), (11, 2)), ((0, 2), (2, 9)), ((2, 9), (9, 2)), ((9, 5), (2, 4))],
    // An H, a cup, a zigzag and a T.
    &[((0, 0), (2, 12)), ((2, 5), (6, 2)), ((8, 0), (2, 12))],
    &[((0, 0), (2, 10)), ((2, 8), (7, 2)), ((9, 0), (2, 10))],
    &[((0, 0), (8, 2)), ((6, 2), (2, 7)), ((6, 9), (9, 2))],
    &[((0, 0), (14, 2)), ((6, 2), (2, 9))],
    // A wide corner and a sharp one.
    &[((0, 0), (12, 2)), ((10, 2), (2, 10))],
    &[((0, 0), (12, 2)), ((0, 2), (2, 9))],
    // Straight walls.
    &[((0, 0), (18, 2))],
    &[((0, 0), (2, 15))],
    &[((0, 0), (14, 2))],
];

impl World {
    /// Generates a contest world: 100 by 100, with two hills of 91 cells, ten rocks and eight blobs of food.
    ///
    /// A seed gives the same world on every platform and in every release.
    pub fn generate(seed: u64) -> World {
        let edge = |at: usize| at == 0 || at == SIDE - 1;
        let tiles = (0..SIDE * SIDE)
            .map(|at| if edge(at % SIDE) || edge(at / SIDE) { Tile::Rock } else { Tile::CLEAR });
        let mut builder = Builder { tiles: tiles.collect(), random: seed };
        for colour in Colour::ALL {
            builder.place_randomly(&hexagon(), Tile::Hill(colour));
        }
        for parts in ROCKS {
            builder.place_randomly(&cells_of(parts), Tile::Rock);
        }
        for _ in 0..FOOD_BLOBS {
            let size = [(3, 4), (4, 3)][builder.below(2)];
            builder.place_randomly(&cells_of(&[((0, 0), size)]), FOOD);
        }
        World { width: SIDE, tiles: builder.tiles.into() }
    }

    /// Returns the contest world that is played when no other is given.
    pub fn built_in() -> World {
        World::generate(2004)
    }

    /// Returns whether the world has the size of a generated one, and as many tiles of each kind.
    #[doc(hidden)]
    pub fn looks_generated(&self) -> bool {
        let contents = |world: &World| {
            let mut symbols: Vec<char> = world.tiles.iter().map(|tile| tile.symbol()).collect();
            symbols.sort_unstable();
            (world.width, symbols)
        };
        contents(self) == contents(&World::built_in())
    }
}

fn hexagon() -> Vec<Hex> {
    let mut cells = cells_of(&[((-HILL_RADIUS, -HILL_RADIUS), (2 * HILL_RADIUS + 1, 2 * HILL_RADIUS + 1))]);
    cells.retain(|(q, r)| (q + r).abs() <= HILL_RADIUS);
    cells
}

fn cells_of(parts: &[Parallelogram]) -> Vec<Hex> {
    let cells = |&((q, r), (wide, tall)): &Parallelogram| {
        (q..q + wide).flat_map(move |q| (r..r + tall).map(move |r| (q, r)))
    };
    parts.iter().flat_map(cells).collect()
}

struct Builder {
    tiles: Vec<Tile>,
    random: u64,
}

impl Builder {
    /// Returns a random number below `bound`, from the SplitMix64 generator.
    fn below(&mut self, bound: usize) -> usize {
        self.random = self.random.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.random ^ self.random >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    /// Places a shape, by trying random positions and rotations until one fits. Nine cells in ten stay clear,
    /// so that takes few tries.
    fn place_randomly(&mut self, shape: &[Hex], tile: Tile) {
        loop {
            let x = self.below(SIDE) as i32;
            let y = self.below(SIDE) as i32;
            let turns = self.below(6);
            let cells = shape.iter().map(|&hex| {
                let (q, r) = (0..turns).fold(hex, |(q, r), _| (-r, q + r));
                let column = x + q + ((y + r) >> 1) - (y >> 1);
                let row = y + r;
                let position = Position::new(column.try_into().ok()?, row.try_into().ok()?);
                self.has_room(position, tile).then_some(position)
            });
            if let Some(cells) = cells.collect::<Option<Vec<_>>>() {
                for Position { x, y } in cells {
                    self.tiles[y * SIDE + x] = tile;
                }
                return;
            }
        }
    }

    /// Returns whether a tile can go on a cell. Food may touch anything, but any other tile needs clear
    /// neighbours.
    fn has_room(&self, position: Position, tile: Tile) -> bool {
        let clear = |Position { x, y }| x < SIDE && y < SIDE && self.tiles[y * SIDE + x] == Tile::CLEAR;
        clear(position)
            && (tile == FOOD || (0..DIRECTIONS).all(|way| position.neighbour(way).is_some_and(clear)))
    }
}
