//! The inner loop, in which a match spends nearly all its time.

use std::hint::select_unpredictable;

use super::forecast::Foresight;
use super::grid::{ANY_LADEN, Cells, Spot, WATCHED_FOR_TRACES};
use super::node::{Branch, Effect, Node, Nodes, Pc};
use super::random::Numbers;
use super::report::Report;
use super::squad::{SQUAD_SIZE, Squad, split};
use crate::{AntId, Move, Step};

/// Why the inner loop stopped.
pub enum Stop {
    /// The last round has ended.
    Done,
    /// The random numbers may not last for the squad that starts with this ant. They always do for the first squad.
    Numbers(AntId),
    /// This ant's effect may concern others, and is yet to be carried out.
    Effect(AntId, Effect),
}

/// The round being played, and all that it needs but the ants.
pub struct Round<'a, F, R> {
    pub number: u64,
    pub nodes: Nodes<'a>,
    pub cells: Cells<'a>,
    pub numbers: Numbers<'a>,
    pub foresight: &'a mut F,
    pub report: &'a mut R,
}

impl<'a, F: Foresight, R: Report> Round<'a, F, R> {
    /// Plays on from ant `first`, at most to the end of round `last`.
    #[inline(always)]
    pub fn play(&mut self, squads: &mut [Squad], first: AntId, last: u64) -> Stop {
        let (mut index, slot) = split(first);
        let mut unplayed = u64::MAX << slot;
        loop {
            for squad in &mut squads[index..] {
                if self.numbers.left() < SQUAD_SIZE {
                    seldom();
                    return Stop::Numbers(squad.id(0));
                }
                self.report.reserve(SQUAD_SIZE);
                let waiting = squad.begin(self.number) & std::mem::replace(&mut unplayed, u64::MAX);
                if let Some((slot, effect)) = self.play_squad(squad, waiting) {
                    return Stop::Effect(squad.id(slot), effect);
                }
            }
            self.report.tell(|observer| observer.round_ended(self.number as u32));
            if self.number == last {
                return Stop::Done;
            }
            (self.number, index, unplayed) = (self.number + 1, 0, u64::MAX);
        }
    }

    #[inline(always)]
    fn play_squad(&mut self, squad: &mut Squad, mut waiting: u64) -> Option<(usize, Effect)> {
        loop {
            let (slot, node, target, branch) = self.jump(squad, &mut waiting)?;
            if branch.does(Effect::Move) && self.cells.is_plain_move(squad.spots[slot] as Spot, target) {
                self.walk(squad, slot, node, target, branch.next());
            } else if branch.does(Effect::Toggle) && self.cells.flags(target) & WATCHED_FOR_TRACES == 0 {
                self.cells.toggle(target, node.mask);
                squad.pcs[slot] = branch.next();
            } else {
                seldom();
                return Some((slot, branch.effect()));
            }
        }
    }

    /// Runs the waiting ants up to the first whose instruction has an effect. Returns its slot, its node, the cell
    /// that it tests and the result.
    ///
    /// Senses, turns, flips and failed moves all take this one path, which has no branch to mispredict.
    #[inline(always)]
    fn jump(&mut self, squad: &mut Squad, waiting: &mut u64) -> Option<(usize, &'a Node, Spot, Branch)> {
        while *waiting != 0 {
            let slot = waiting.trailing_zeros() as usize;
            *waiting &= *waiting - 1;
            let (node, target) = (self.nodes.get(squad.pcs[slot]), squad.pcs[slot].target(squad.spots[slot]));
            let flags = self.cells.flags(target);
            // SAFETY: there was a number for each ant of the squad, and an ant draws at most one.
            let hit = node.hits(flags, unsafe { self.numbers.draw(node.tag.draws()) });
            // Were both loads plain, the compiler would merge them into one that waits for the test.
            // SAFETY: it reads from a reference.
            let branch = select_unpredictable(hit, node.hit, unsafe { std::ptr::read_volatile(&node.miss) });
            let Some(next) = branch.quiet() else {
                seldom();
                // The only one that can still fail is the `PickUp` of a laden ant.
                self.report_step(
                    squad.id(slot),
                    node,
                    !branch.does(Effect::PickUp) || flags & ANY_LADEN == 0,
                );
                return Some((slot, node, target, branch));
            };
            self.report_step(squad.id(slot), node, node.tag.succeeds(hit));
            squad.pcs[slot] = next;
        }
        None
    }

    /// Carries out a `Move` that succeeds and leads to `next`, but for its combat.
    #[inline(always)]
    pub fn walk(&mut self, squad: &mut Squad, slot: usize, node: &Node, to: Spot, next: Pc) {
        let (ant, from) = (squad.id(slot), squad.spots[slot] as Spot);
        let here = self.cells.carry(ant, from, to);
        let forecast = self.foresight.forecast(self.nodes, next, node.relevant, here);
        squad.rest(slot, to, next, forecast, self.number);
        self.report.tell(|observer| {
            let (from, to) = (self.cells.shape.position(from), self.cells.shape.position(to));
            observer.moved(Move { round: self.number as u32, ant, colour: node.tag.colour(), from, to });
        });
    }

    #[inline(always)]
    fn report_step(&mut self, ant: AntId, node: &Node, success: bool) {
        let (round, colour, state) = (self.number as u32, node.tag.colour(), node.tag.state());
        self.report.step(Step { round, ant, colour, state, success });
    }
}

/// Tells the compiler to keep the branch that calls it out of the way.
#[cold]
#[inline(always)]
fn seldom() {}
