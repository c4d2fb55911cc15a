//! The inner loop, in which a match spends nearly all its time.

use std::hint::select_unpredictable;

use super::forecast::Foresight;
use super::grid::{ANY_ANT, ANY_LADEN, BESIEGED, Cells, FOOD, Spot, WATCHED};
use super::node::{Node, Pc, Tag};
use super::program::Program;
use super::random::Random;
use super::report::Report;
use super::squad::{Body, SQUAD_SIZE, Squad, split};
use crate::{AntId, Move, Step};

/// The round being played, and all that it needs but the ants and the random numbers.
pub struct Round<'a, F, R> {
    pub number: u64,
    pub program: &'a Program,
    pub cells: Cells<'a>,
    pub foresight: &'a mut F,
    pub report: &'a mut R,
}

impl<F: Foresight, R: Report> Round<'_, F, R> {
    /// Runs the ants from `first` on. Stops at one whose instruction may concern others, and returns it.
    #[inline(always)]
    pub fn run(mut self, squads: &mut [Squad], random: &mut Random, first: AntId) -> Option<AntId> {
        let (mut index, slot) = split(first);
        let mut unplayed = u64::MAX << slot;
        while let Some(squad) = squads.get_mut(index) {
            let waiting = squad.begin(self.number) & unplayed;
            let mut numbers = random.ahead();
            self.report.reserve(SQUAD_SIZE);
            let stop = self.run_squad(squad, index * SQUAD_SIZE, waiting, &mut numbers);
            let left = numbers.len();
            random.keep(left);
            if stop.is_some() {
                return stop;
            }
            (index, unplayed) = (index + 1, u64::MAX);
        }
        None
    }

    #[inline(always)]
    fn run_squad(
        &mut self,
        squad: &mut Squad,
        first: AntId,
        mut waiting: u64,
        numbers: &mut std::slice::Iter<'_, u32>,
    ) -> Option<AntId> {
        let nodes = self.program.nodes();
        loop {
            // Senses, turns, flips and failed moves all take this one path, which has no branch to mispredict.
            // Loading `miss` before the branch makes the compiler choose it with a conditional move.
            let (slot, from, node, miss) = loop {
                if waiting == 0 {
                    return None;
                }
                let slot = waiting.trailing_zeros() as usize;
                waiting &= waiting - 1;
                let Body { pc, spot } = squad.bodies[slot];
                let node = nodes.get(pc);
                let (flags, miss) = (self.cells.flags(node.target(spot)), node.miss);
                // SAFETY: `Random::ahead` gave a number for each ant of the squad, and an ant draws at most one.
                let hit = node.hits(flags, unsafe { *numbers.as_slice().get_unchecked(0) });
                if node.has_effect(flags) {
                    seldom();
                    // The only one that can still fail is the `PickUp` of a laden ant.
                    self.report_step(first + slot, node.tag, node.mask != FOOD || flags & ANY_LADEN == 0);
                    break (slot, spot, node, miss);
                }
                self.report_step(first + slot, node.tag, node.tag.succeeds(hit));
                squad.bodies[slot].pc = select_unpredictable(hit, node.hit, miss);
                // SAFETY: as above.
                *numbers = unsafe { numbers.as_slice().get_unchecked(node.tag.draws()..) }.iter();
            };
            if node.offset == 0 {
                if node.mask & (FOOD | ANY_LADEN) | self.cells.flags(from as Spot) & WATCHED != 0 {
                    return Some(first + slot);
                }
                // A marker that no sleeper senses.
                self.cells.toggle(from as Spot, node.mask);
                squad.bodies[slot].pc = node.hit;
                continue;
            }
            let (here, to) = (self.cells.flags(from as Spot), node.target(from));
            let around = self.cells.around(to);
            let watched = (here | self.cells.flags(to)) & WATCHED;
            let combat = around & !(here & ANY_ANT) & (ANY_ANT | BESIEGED);
            if watched | combat != 0 {
                return Some(first + slot);
            }
            self.walk(squad, first + slot, from, node, miss, around);
        }
    }

    /// Carries out a `Move` that succeeds, but for its combat. `around` is [`Cells::around`] the new cell.
    #[inline(always)]
    pub fn walk(&mut self, squad: &mut Squad, id: AntId, from: u32, node: &Node, next: Pc, around: u32) {
        let to = node.target(from);
        let here = self.cells.carry(id, from as Spot, to);
        let forecast = self.foresight.forecast(self.program.nodes(), next, node.relevant, here, around);
        squad.rest(id % SQUAD_SIZE, to, next, forecast, self.number);
        self.report.tell(|observer| {
            let (from, to) = (self.cells.shape.position(from as Spot), self.cells.shape.position(to));
            let colour = node.tag.colour();
            observer.moved(Move { round: self.number as u32, ant: id, colour, from, to });
        });
    }

    #[inline(always)]
    fn report_step(&mut self, ant: AntId, tag: Tag, success: bool) {
        self.report.step(Step {
            round: self.number as u32,
            ant,
            colour: tag.colour(),
            state: tag.state(),
            success,
        });
    }
}

/// Tells the compiler to keep the branch that calls it out of the way.
#[cold]
#[inline(always)]
fn seldom() {}
