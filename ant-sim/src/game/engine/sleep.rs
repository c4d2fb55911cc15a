//! Puts to sleep the ants that only wait, and brings sleeping or forecast ants up to date.
//!
//! An ant in a loop with no effect keeps looping until a cell that it senses changes, so the engine need not
//! run it. The loop may have `Flip`s that seldom hit, all with the same odds. The sleeping ant then draws its numbers in
//! the right rounds, and wakes on a hit.

use super::grid::{CellIndex, WATCHED, watched_for};
use super::group::{DRAW_ROUNDS, Loop, group_and_slot, set_bits};
use super::node::Pc;
use super::state::Engine;
use crate::AntId;

/// How many rounds pass between two searches for loops, and the longest loop that is found.
pub const SEARCH_ROUNDS: u64 = DRAW_ROUNDS as u64;

impl Engine {
    /// Puts to sleep the ants that have not moved for a while and are in a loop. It is called between two
    /// rounds.
    #[inline(never)]
    pub(super) fn put_waiting_ants_to_sleep(&mut self) {
        for index in 0..self.groups.len() {
            for slot in set_bits(self.groups[index].stationary_since(self.round - SEARCH_ROUNDS)) {
                if !self.groups[index].backoffs[slot].allows((self.round / SEARCH_ROUNDS) as u32) {
                    continue;
                }
                let pc = self.groups[index].pcs[slot];
                let cell = self.groups[index].cells[slot];
                // SAFETY: the `Pc`s of an engine's ants belong to its brains (invariant 1 of `Engine`).
                let Some((cycle, alarm)) = (unsafe { self.find_loop(pc, cell) }) else { continue };
                // SAFETY: `pc` is still that of the same ant.
                unsafe { self.watch(pc, cell, cycle.period) };
                self.groups[index].sleep(slot, self.round, cycle, alarm);
            }
            self.groups[index].plan_draws(self.round);
        }
    }

    /// Returns the loop that an ant stays in while the world does not change, if it can sleep through that
    /// loop. It comes with the alarm of its `Flip`s.
    ///
    /// # Safety
    ///
    /// `first` must belong to this engine's brains.
    unsafe fn find_loop(&self, first: Pc, cell: u32) -> Option<(Loop, Option<Pc>)> {
        let mut pc = first;
        let mut cycle = Loop::default();
        let mut alarm = None;
        for rounds in 0..SEARCH_ROUNDS as usize {
            // SAFETY: `pc` is the caller's, or comes from a branch of a node.
            let node = unsafe { self.decoded.nodes().get(pc) };
            if node.tag.draws() == 1 {
                let own = self.decoded.alarm(node)?;
                if *alarm.get_or_insert(own) != own {
                    return None;
                }
                cycle.flips[rounds / 64] |= 1 << (rounds % 64);
            }
            // SAFETY: `pc` has not changed since its node was read.
            pc = unsafe { self.next_without_effect(pc, cell) }?;
            if pc == first {
                return Some((Loop { period: rounds as u8 + 1, ..cycle }, alarm));
            }
        }
        None
    }

    /// Marks as watched the cells that an ant senses in its loop.
    ///
    /// # Safety
    ///
    /// `pc` must belong to this engine's brains.
    unsafe fn watch(&mut self, mut pc: Pc, cell: u32, period: u8) {
        for _ in 0..period {
            // SAFETY: `pc` is the caller's, or comes from a branch of a node.
            let node = unsafe { self.decoded.nodes().get(pc) };
            let senses = !pc.is_here() & !node.ignores_test();
            self.grid.flags[pc.target(cell)] |= if senses { watched_for(node.mask) } else { 0 };
            // SAFETY: `pc` has not changed since its node was read.
            pc = unsafe { self.next_without_effect(pc, cell) }.expect("the loop has no effect");
        }
    }

    /// Returns the next `Pc` of an ant on `cell`, unless its instruction has an effect. A `Flip` is taken to
    /// miss.
    ///
    /// # Safety
    ///
    /// `pc` must belong to this engine's brains.
    unsafe fn next_without_effect(&self, pc: Pc, cell: u32) -> Option<Pc> {
        // SAFETY: the caller guarantees that `pc` belongs to these nodes.
        unsafe { self.decoded.nodes().get(pc) }.next_without_effect(self.grid.flags[pc.target(cell)])
    }

    /// Wakes a sleeping ant whose `Flip` has hit.
    pub(super) fn wake_after_flip(&mut self, id: AntId) {
        self.catch_up_to(id, self.round - 1);
        let (index, slot) = group_and_slot(id);
        let pc = &mut self.groups[index].pcs[slot];
        // SAFETY: the `Pc`s of an engine's ants belong to its brains (invariant 1 of `Engine`).
        *pc = unsafe { self.decoded.nodes().get(*pc) }.hit.next();
    }

    /// Wakes the sleeping ants next to a cell that `actor` is about to change, if the cell is watched.
    pub(super) fn wake_watchers(&mut self, cell: CellIndex, actor: AntId) {
        if self.grid.flags[cell] & WATCHED != 0 {
            self.grid.flags[cell] &= !WATCHED;
            self.catch_up_around(cell, actor, true);
        }
    }

    /// Brings up to date the ants next to a cell, or only the sleeping ones among them.
    pub(super) fn catch_up_around(&mut self, cell: CellIndex, actor: AntId, only_sleepers: bool) {
        for neighbour in self.grid.layout.neighbours(cell) {
            let Some(id) = self.grid.occupant(neighbour) else { continue };
            let (index, slot) = group_and_slot(id);
            if !only_sleepers || self.groups[index].asleep >> slot & 1 == 1 {
                self.catch_up(id, actor);
            }
        }
    }

    /// Ends every sleep and forecast. It is called between two rounds.
    pub(super) fn catch_up_all(&mut self) {
        for index in 0..self.groups.len() {
            for slot in set_bits(self.groups[index].alive) {
                self.catch_up(self.groups[index].id(slot), AntId::MAX);
            }
        }
    }

    /// Ends a living ant's sleep or forecast. It replays the skipped instructions, so that the ant has the
    /// state that the rules give it at the turn of ant `actor`.
    pub(super) fn catch_up(&mut self, id: AntId, actor: AntId) {
        // Ants take turns in the order of their ids.
        self.catch_up_to(id, self.round - u64::from(id > actor));
    }

    /// Does the work of `catch_up`. `played` is the last round in which the ant has had its turn.
    fn catch_up_to(&mut self, id: AntId, played: u64) {
        let (index, slot) = group_and_slot(id);
        let group = &mut self.groups[index];
        if group.running >> slot & 1 == 1 {
            return;
        }
        let pause = group.pauses[slot];
        let cell = group.cells[slot];
        let mut skipped = played.saturating_sub(pause.round) as u32;
        if group.asleep >> slot & 1 == 1 {
            skipped %= u32::from(group.loops[slot].period);
            group.wake(slot);
        } else {
            group.end_forecast(slot, played);
        }
        // SAFETY: `pc` is that of a pause (invariant 1 of `Engine`), or comes from a branch of a node.
        let pc = (0..skipped).try_fold(pause.pc, |pc, _| unsafe { self.next_without_effect(pc, cell) });
        self.groups[index].pcs[slot] =
            pc.expect("nothing that a paused ant relies on changes before it catches up");
    }
}
