//! The food of a varied world, which lies about as far from one hill as from the other.

use std::ops::RangeInclusive;

use crate::world::generate::canvas::Canvas;
use crate::world::generate::random::Random;
use crate::world::generate::shape::{Hex, Shape};
use crate::{Colour, Tile};

/// The total amounts of scarce, ordinary and plentiful food.
const AMOUNTS: [RangeInclusive<i32>; 4] = [60..=200, 200..=700, 200..=700, 700..=2000];

/// A large world gets more food than was drawn, so that there is about one unit for this many cells.
const MAX_CELLS_PER_FOOD: i32 = 80;

/// Food covers at most one free cell in this many.
const FREE_CELLS_PER_FOOD_CELL: i32 = 5;

/// How many layouts are tried in search of a fair one.
const TRIES: usize = 30;

/// The most by which one colour's mean walk to the food may exceed the other's, in percent.
const MAX_HANDICAP: u64 = 15;

/// The cells that have food, each with its amount.
type Layout = Vec<(Hex, u8)>;

pub fn add(canvas: &mut Canvas, random: &mut Random) -> Option<()> {
    let walks = Walks::new(canvas);
    let free: Vec<Hex> = canvas.cells().filter(|&hex| walks.to(hex).is_some()).collect();
    let amount = random.pick(&AMOUNTS);
    let amount = random.within(amount).max(canvas.area() / MAX_CELLS_PER_FOOD);
    let depth = random.within(1..=9);
    let depths = random.pick(&[5..=5, 9..=9, depth..=depth, 1..=9]);
    let cells = 2 * amount / (depths.start() + depths.end());
    let cells = cells.min(free.len() as i32 / FREE_CELLS_PER_FOOD_CELL);
    // The food is in one or two heaps, in a few patches, in many, or in single cells.
    let patches = random.pick(&[1..=2, 3..=8, 3..=8, 9..=24, cells..=cells]);
    let patches = random.within(patches).min(cells);

    let layout = (0..TRIES).find_map(|_| {
        let mut taken = Shape::default();
        for patch in 0..patches {
            let is_free = |hex| walks.to(hex).is_some() && !taken.contains(hex);
            // These sizes differ by at most one, and add up to `cells`.
            let size = (cells + patch) / patches;
            let blob = Shape::blob(random.pick(&free), size, is_free, random);
            taken.extend(blob.cells());
        }
        let layout: Layout = taken.cells().map(|hex| (hex, random.within(depths.clone()) as u8)).collect();
        walks.is_fair(&layout).then_some(layout)
    })?;
    for (hex, food) in layout {
        canvas.fill([hex], Tile::Clear { food });
    }
    Some(())
}

/// The distances from each hill, for an ant that does not cross the other hill.
struct Walks<'a> {
    canvas: &'a Canvas,
    distances: [Vec<Option<u32>>; 2],
}

impl<'a> Walks<'a> {
    fn new(canvas: &'a Canvas) -> Self {
        let world = canvas.to_world();
        let from = |own: Colour| world.distances(world.hill(own), |tile| tile != Tile::Hill(own.other()));
        Walks { canvas, distances: Colour::ALL.map(from) }
    }

    /// Returns each colour's distance to a cell, if both can walk there. That rules out the hills, and the inside of a ring.
    fn to(&self, hex: Hex) -> Option<[u32; 2]> {
        let index = self.canvas.index(hex)?;
        Some([self.distances[0][index]?, self.distances[1][index]?])
    }

    fn is_fair(&self, layout: &Layout) -> bool {
        let total_walk = |side: usize| -> u64 {
            let walks = layout.iter().filter_map(|&(hex, food)| Some(self.to(hex)?[side] * u32::from(food)));
            walks.map(u64::from).sum()
        };
        let [red, black] = [0, 1].map(total_walk);
        red > 0 && 100 * red.max(black) <= (100 + MAX_HANDICAP) * red.min(black)
    }
}
