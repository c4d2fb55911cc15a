//! How far an ant must walk, around the rocks.

use std::collections::VecDeque;

use super::map::World;
use super::tile::Tile;
use crate::{Colour, DIRECTIONS, Position};

impl World {
    /// Returns the cells of a colour's hill, in reading order.
    pub(super) fn hill(&self, colour: Colour) -> impl Iterator<Item = Position> {
        self.positions().filter(move |&position| self.tile(position) == Tile::Hill(colour))
    }

    /// Returns, for each cell in reading order, the fewest moves from any of `starts`, or `None` if there is no way. A
    /// way leads over the tiles that `may_enter` accepts, and never over rock.
    pub(super) fn distances(
        &self,
        starts: impl IntoIterator<Item = Position>,
        may_enter: impl Fn(Tile) -> bool,
    ) -> Vec<Option<u32>> {
        let mut distances = vec![None; self.tiles.len()];
        self.flood(&mut distances, starts, may_enter);
        distances
    }

    /// Counts the connected groups of the tiles that `is_member` accepts, which must not be rock.
    pub(super) fn count_groups(&self, is_member: impl Fn(Tile) -> bool) -> usize {
        let mut distances = vec![None; self.tiles.len()];
        let mut groups = 0;
        for position in self.positions() {
            if is_member(self.tile(position)) && distances[self.index(position)].is_none() {
                self.flood(&mut distances, [position], &is_member);
                groups += 1;
            }
        }
        groups
    }

    /// Searches breadth first from `starts`, and fills in the distances that are not yet known.
    fn flood(
        &self,
        distances: &mut [Option<u32>],
        starts: impl IntoIterator<Item = Position>,
        may_enter: impl Fn(Tile) -> bool,
    ) {
        let mut queue = VecDeque::new();
        for start in starts {
            distances[self.index(start)] = Some(0);
            queue.push_back((start, 0));
        }
        while let Some((position, distance)) = queue.pop_front() {
            for next in (0..DIRECTIONS).filter_map(|direction| position.neighbour(direction)) {
                let tile = self.tile(next);
                if tile != Tile::Rock && may_enter(tile) && distances[self.index(next)].is_none() {
                    distances[self.index(next)] = Some(distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
    }
}
