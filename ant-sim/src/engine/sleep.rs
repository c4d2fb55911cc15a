//! Putting to sleep the ants that only wait, and bringing any paused ant up to date.
//!
//! An ant that loops with no effect keeps looping until a cell that it senses changes. The loop may have one `Flip`
//! at long odds: the sleeper then draws its number in the right rounds, and wakes if that is a hit.

use super::grid::{Spot, WATCHED, watched_for};
use super::node::Pc;
use super::squad::{DRAW_ROUNDS, Pause, slots, split};
use super::state::Engine;
use crate::AntId;

/// How many rounds pass between two searches for loops, and the longest loop that is found.
pub const SEARCH_ROUNDS: u64 = DRAW_ROUNDS as u64;

/// What a sleeper would run over and over.
struct Loop {
    period: u8,
    flip: Option<Flip>,
}

/// The `Flip` in a loop.
struct Flip {
    pc: Pc,
    /// How many rounds come before it.
    rounds: u8,
    alarm: Pc,
}

impl Engine {
    /// Between two rounds, puts to sleep the ants that have not moved for a while and are in a loop.
    #[inline(never)]
    pub(super) fn put_waiting_ants_to_sleep(&mut self) {
        for index in 0..self.squads.len() {
            for slot in slots(self.squads[index].stationary_since(self.round - SEARCH_ROUNDS)) {
                let (pc, spot) = (self.squads[index].pcs[slot], self.squads[index].spots[slot]);
                let Some(Loop { period, flip }) = self.find_loop(pc, spot) else { continue };
                self.watch(pc, spot, period);
                let squad = &mut self.squads[index];
                squad.sleep(slot, Pause { round: self.round, pc }, period);
                if let Some(Flip { pc, rounds, alarm }) = flip {
                    // As if it had fallen asleep just before the flip of the lap before.
                    squad.pauses[slot] = Pause { round: self.round - u64::from(period - rounds), pc };
                    squad.pcs[slot] = alarm;
                    squad.flipping |= 1 << slot;
                }
            }
            self.squads[index].plan_draws(self.round);
        }
    }

    /// The loop that an ant stays in while the world stands still, if it can sleep through it.
    fn find_loop(&self, first: Pc, spot: u32) -> Option<Loop> {
        let (mut pc, mut flip) = (first, None);
        for rounds in 0..SEARCH_ROUNDS as u8 {
            let node = self.program.nodes().get(pc);
            if node.tag.draws() == 1 {
                let alarm = self.program.alarm(node).filter(|_| flip.is_none())?;
                flip = Some(Flip { pc, rounds, alarm });
            }
            pc = self.quiet_next(pc, spot)?;
            if pc == first {
                return Some(Loop { period: rounds + 1, flip });
            }
        }
        None
    }

    /// Flags the cells that an ant senses in its loop.
    fn watch(&mut self, mut pc: Pc, spot: u32, period: u8) {
        for _ in 0..period {
            let node = self.program.nodes().get(pc);
            let senses = !pc.is_here() & !node.is_idle();
            self.grid.flags[pc.target(spot)] |= if senses { watched_for(node.mask) } else { 0 };
            pc = self.quiet_next(pc, spot).expect("the loop has no effect");
        }
    }

    /// The next state of an ant on `spot`, unless its instruction has an effect. A `Flip` misses.
    fn quiet_next(&self, pc: Pc, spot: u32) -> Option<Pc> {
        self.program.nodes().get(pc).quiet_next(self.grid.flags[pc.target(spot)])
    }

    /// Wakes a sleeper whose `Flip` has hit.
    pub(super) fn ring_alarm(&mut self, id: AntId) {
        let (index, slot) = split(id);
        let squad = &mut self.squads[index];
        squad.pcs[slot] = self.program.nodes().get(squad.pauses[slot].pc).hit.next();
        squad.wake(slot);
    }

    /// Wakes the sleepers round a cell that `actor` is about to change, if it is watched.
    pub(super) fn alert(&mut self, spot: Spot, actor: AntId) {
        if self.grid.flags[spot] & WATCHED != 0 {
            self.grid.flags[spot] &= !WATCHED;
            self.recall_around(spot, actor, true);
        }
    }

    /// Recalls the ants round a cell, or only those that sleep.
    pub(super) fn recall_around(&mut self, spot: Spot, actor: AntId, only_sleepers: bool) {
        for neighbour in self.grid.shape.neighbours(spot) {
            let Some(id) = self.grid.occupant(neighbour) else { continue };
            let (index, slot) = split(id);
            if !only_sleepers || self.squads[index].asleep >> slot & 1 == 1 {
                self.recall(id, actor);
            }
        }
    }

    /// Between two rounds, ends every sleep and forecast.
    pub(super) fn recall_all(&mut self) {
        for index in 0..self.squads.len() {
            for slot in slots(self.squads[index].alive) {
                self.recall(self.squads[index].id(slot), AntId::MAX);
            }
        }
    }

    /// Ends a living ant's sleep or forecast: it gets the state that it really has when `actor` has its turn.
    pub(super) fn recall(&mut self, id: AntId, actor: AntId) {
        let (index, slot) = split(id);
        let squad = &mut self.squads[index];
        if squad.running >> slot & 1 == 1 {
            return;
        }
        let (pause, spot, played) =
            (squad.pauses[slot], squad.spots[slot], self.round - u64::from(id > actor));
        let mut skipped = played.saturating_sub(pause.round) as u32;
        if squad.asleep >> slot & 1 == 1 {
            skipped %= u32::from(squad.periods[slot]);
            squad.wake(slot);
        } else {
            squad.end_forecast(slot, played);
        }
        let pc = (0..skipped).try_fold(pause.pc, |pc, _| self.quiet_next(pc, spot));
        self.squads[index].pcs[slot] =
            pc.expect("nothing that a paused ant relies on changes before it is recalled");
    }
}
