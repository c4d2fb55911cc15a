//! A world under construction.

use super::random::Random;
use super::shape::{Hex, Shape};
use crate::{Tile, World};

/// Whether a shape may touch what is already there.
#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    Apart,
    MayTouch,
}

#[derive(Clone)]
pub struct Canvas {
    pub width: i32,
    pub height: i32,
    tiles: Vec<Tile>,
}

impl Canvas {
    /// Creates a clear grid with rock around its edge.
    pub fn with_border(width: i32, height: i32) -> Canvas {
        let is_inside = |x, y| (1..width - 1).contains(&x) && (1..height - 1).contains(&y);
        let row = |y| (0..width).map(move |x| if is_inside(x, y) { Tile::CLEAR } else { Tile::Rock });
        Canvas { width, height, tiles: (0..height).flat_map(row).collect() }
    }

    pub fn area(&self) -> i32 {
        self.width * self.height
    }

    /// Returns every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Hex> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Hex::at(x, y)))
    }

    /// Returns a cell's place in reading order, if it is on the grid.
    pub fn index(&self, hex: Hex) -> Option<usize> {
        let (x, y) = hex.column_and_row();
        ((0..self.width).contains(&x) && (0..self.height).contains(&y)).then(|| (y * self.width + x) as usize)
    }

    pub fn tile(&self, hex: Hex) -> Tile {
        self.index(hex).map_or(Tile::Rock, |index| self.tiles[index])
    }

    pub fn is_clear(&self, hex: Hex) -> bool {
        self.tile(hex) == Tile::CLEAR
    }

    pub fn has_room(&self, hex: Hex, spacing: Spacing) -> bool {
        self.is_clear(hex)
            && (spacing == Spacing::MayTouch || hex.neighbours().all(|next| self.is_clear(next)))
    }

    /// Puts a tile on those of the cells that are clear.
    pub fn fill(&mut self, cells: impl IntoIterator<Item = Hex>, tile: Tile) {
        for hex in cells {
            if let Some(index) = self.index(hex).filter(|&index| self.tiles[index] == Tile::CLEAR) {
                self.tiles[index] = tile;
            }
        }
    }

    pub fn random_cell(&self, random: &mut Random) -> Hex {
        let x = random.within(0..=self.width - 1);
        let y = random.within(0..=self.height - 1);
        Hex::at(x, y)
    }

    /// Tries a shape at one random position and rotation, and returns its cells there if it fits.
    pub fn try_fit(&self, shape: &Shape, spacing: Spacing, random: &mut Random) -> Option<Shape> {
        let origin = self.random_cell(random);
        let turns = random.within(0..=5);
        let cells = shape.cells().map(|hex| origin + hex.rotated(turns));
        cells.map(|hex| self.has_room(hex, spacing).then_some(hex)).collect()
    }

    /// Places a shape at random. It tries until the shape fits, so most of the grid must be clear.
    pub fn place(&mut self, shape: &Shape, tile: Tile, spacing: Spacing, random: &mut Random) {
        loop {
            if let Some(placed) = self.try_fit(shape, spacing, random) {
                return self.fill(placed.cells(), tile);
            }
        }
    }

    pub fn to_world(&self) -> World {
        World { width: self.width as usize, tiles: self.tiles.as_slice().into() }
    }
}
