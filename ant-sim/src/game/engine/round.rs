//! The inner loop, in which a match spends nearly all its time.

use std::hint::select_unpredictable;

use super::forecast::Forecaster;
use super::grid::{ANY_ANT, ANY_CARRYING, CellIndex, ROCK, UncheckedGrid, WATCHED_FOR_CONTENTS};
use super::group::{AntGroup, GROUP_SIZE, group_and_slot};
use super::node::{Branch, Effect, Node, Nodes};
use super::random::UpcomingNumbers;
use super::reporter::Reporter;
use crate::{AntId, Move, Step};

/// Why the inner loop stopped.
pub enum LoopExit {
    /// The last round has ended.
    Done,
    /// The buffer of random numbers must be refilled before the group that starts with this ant. A full
    /// buffer always lasts for at least one group.
    OutOfNumbers(AntId),
    /// This ant's instruction has an effect that may concern other ants. The caller must carry it out.
    Effect(AntId, Effect),
}

/// The round being played, with everything that it needs except the ants.
///
/// The methods are `unsafe` because the ants are passed in. A group is *valid* if it comes from the same
/// `Engine` as this round, so that the invariants of `Engine` hold for it.
pub struct Round<'a, F, R> {
    pub number: u64,
    pub nodes: Nodes<'a>,
    pub grid: UncheckedGrid<'a>,
    pub numbers: UpcomingNumbers<'a>,
    pub forecaster: &'a mut F,
    pub reporter: &'a mut R,
}

impl<'a, F: Forecaster, R: Reporter> Round<'a, F, R> {
    /// Plays from the turn of ant `first`, at most to the end of round `last`.
    ///
    /// # Safety
    ///
    /// The groups must be valid. The forecaster must not have been used with other nodes.
    #[inline(always)]
    pub unsafe fn play(&mut self, groups: &mut [AntGroup], first: AntId, last: u64) -> LoopExit {
        let (mut index, slot) = group_and_slot(first);
        let mut unplayed = u64::MAX << slot;
        loop {
            for group in &mut groups[index..] {
                if self.numbers.left() < GROUP_SIZE {
                    cold_path();
                    return LoopExit::OutOfNumbers(group.id(0));
                }
                self.reporter.reserve(GROUP_SIZE);
                let waiting = group.begin(self.number) & std::mem::replace(&mut unplayed, u64::MAX);
                // SAFETY: the group is valid, `begin` returns only living ants, and the check above leaves a
                // random number for each of them.
                if let Some((slot, effect)) = unsafe { self.play_group(group, waiting) } {
                    return LoopExit::Effect(group.id(slot), effect);
                }
            }
            self.reporter.emit(|observer| observer.round_ended(self.number as u32));
            if self.number == last {
                return LoopExit::Done;
            }
            self.number += 1;
            index = 0;
            unplayed = u64::MAX;
        }
    }

    /// Gives a turn to each `waiting` ant of a group. It stops at the first effect that may concern other ants,
    /// and returns that effect with the ant's slot.
    ///
    /// # Safety
    ///
    /// The group must be valid, the `waiting` ants must be alive, and a random number must be left for each.
    #[inline(always)]
    unsafe fn play_group(&mut self, group: &mut AntGroup, mut waiting: u64) -> Option<(usize, Effect)> {
        loop {
            // SAFETY: `run_until_effect` has the same requirements, and each ant that it runs leaves `waiting`.
            let (slot, node, target, branch) = unsafe { self.run_until_effect(group, &mut waiting) }?;
            // SAFETY: the ant stands on a clear cell. A branch has `Effect::Move` only if `target` is a free
            // neighbour. It has `Effect::Toggle` only if `target` is the ant's cell and the mask is a marker.
            unsafe {
                if R::HAS_REPORT_EFFECTS && branch.has_effect(Effect::Report) {
                    group.pcs[slot] = branch.next();
                } else if branch.has_effect(Effect::Move)
                    && self.grid.is_plain_move(group.cells[slot] as CellIndex, target)
                {
                    self.move_ant(group, slot, node, target);
                } else if branch.has_effect(Effect::Toggle)
                    && self.grid.flags(target) & WATCHED_FOR_CONTENTS == 0
                {
                    self.grid.toggle(target, node.mask);
                    group.pcs[slot] = branch.next();
                } else {
                    cold_path();
                    return Some((slot, branch.effect()));
                }
            }
        }
    }

    /// Runs the waiting ants up to the first whose instruction has an effect, other than an expected plain move. Returns
    /// that ant's slot, its node, the cell that the node tests and the branch that it takes.
    ///
    /// Senses, turns, flips and failed moves all take one path, which has no branch to mispredict.
    ///
    /// # Safety
    ///
    /// The group must be valid, the `waiting` ants must be alive, and a random number must be left for each.
    #[inline(always)]
    unsafe fn run_until_effect(
        &mut self,
        group: &mut AntGroup,
        waiting: &mut u64,
    ) -> Option<(usize, &'a Node, CellIndex, Branch)> {
        while *waiting != 0 {
            let slot = waiting.trailing_zeros() as usize;
            *waiting &= *waiting - 1;
            let pc = group.pcs[slot];
            // SAFETY: the `Pc`s of a valid group belong to the nodes (invariant 1 of `Engine`).
            let node = unsafe { self.nodes.get(pc) };
            let target = pc.target(group.cells[slot]);
            // SAFETY: `target` is the ant's clear cell or one of its neighbours (invariants 2 and 3 of `Engine`).
            let flags = unsafe { self.grid.flags(target) };

            // The code below would find this move too. But this branch does not wait for the node and the cell, so the
            // processor recovers sooner from mispredicting it.
            if u8::from(pc.is_move()) & group.unblocked[slot] != 0 {
                cold_path();
                // SAFETY: the node is a `Move`, and neither call is made unless its target is free.
                unsafe {
                    if flags & (ROCK | ANY_ANT) == 0
                        && self.grid.is_plain_move(group.cells[slot] as CellIndex, target)
                    {
                        self.reporter.step_with_effect(self.step(group.id(slot), node, true));
                        self.move_ant(group, slot, node, target);
                        continue;
                    }
                }
                group.unblocked[slot] = 0;
            }

            // SAFETY: a number is left for each waiting ant, and an ant draws at most one.
            let hit = node.hits(flags, unsafe { self.numbers.draw(node.tag.draws()) });
            // With two plain loads, the compiler would merge them into one load that has to wait for the test.
            // SAFETY: the pointer comes from a reference.
            let branch = select_unpredictable(hit, node.hit, unsafe { std::ptr::read_volatile(&node.miss) });
            let Some(next) = branch.next_without_effect() else {
                cold_path();
                // A `PickUp` by an ant with food fails even after a hit.
                let success = node.tag.succeeds(hit)
                    && !(branch.has_effect(Effect::PickUp) && flags & ANY_CARRYING != 0);
                if !branch.has_effect(Effect::Alarm) {
                    self.reporter.step_with_effect(self.step(group.id(slot), node, success));
                }
                return Some((slot, node, target, branch));
            };
            self.reporter.step(self.step(group.id(slot), node, node.tag.succeeds(hit)));
            group.pcs[slot] = next;
        }
        None
    }

    /// Carries out a successful `Move`, except for the combat that follows it.
    ///
    /// # Safety
    ///
    /// The group must be valid, and the ant in `slot` alive. `to` must be a free neighbour of its cell, and
    /// `node` must be its `Move`. The forecaster must not have been used with other nodes.
    #[inline(always)]
    pub unsafe fn move_ant(&mut self, group: &mut AntGroup, slot: usize, node: &Node, to: CellIndex) {
        let next = node.miss.next();
        let ant = group.id(slot);
        let from = group.cells[slot] as CellIndex;
        // SAFETY: `from` and `to` are clear cells.
        let here = unsafe { self.grid.move_ant(ant, from, to) };
        // SAFETY: `next` comes from a branch of a node, and the caller guarantees that the forecaster goes with them.
        let forecast = unsafe { self.forecaster.forecast(self.nodes, next, node.relevant, here) };
        group.rest(slot, to, next, forecast, self.number);
        self.reporter.emit(|observer| {
            let from = self.grid.layout.position(from);
            let to = self.grid.layout.position(to);
            observer.moved(Move { round: self.number as u32, ant, colour: node.tag.colour(), from, to });
        });
    }

    #[inline(always)]
    fn step(&self, ant: AntId, node: &Node, success: bool) -> Step {
        Step { round: self.number as u32, ant, colour: node.tag.colour(), state: node.tag.state(), success }
    }
}

/// Marks the calling branch as unlikely, so that the compiler moves it out of the hot path.
#[cold]
#[inline(always)]
fn cold_path() {}
