//! Putting to sleep the ants that only wait, and bringing any paused ant up to date.
//!
//! An ant that loops with no effect and no `Flip` keeps looping until a cell that it senses changes.

use super::grid::{Spot, WATCHED};
use super::node::Pc;
use super::squad::{Body, Pause, SQUAD_SIZE, slots, split};
use super::state::Engine;
use crate::AntId;

/// How many rounds pass between two searches for loops, and the longest loop that is found.
pub const SEARCH_ROUNDS: u64 = 128;

impl Engine {
    /// Between two rounds, puts to sleep the ants that have not moved for a while and are in a loop.
    #[inline(never)]
    pub(super) fn put_waiting_ants_to_sleep(&mut self) {
        for index in 0..self.squads.len() {
            for slot in slots(self.squads[index].stationary_since(self.round - SEARCH_ROUNDS)) {
                let body = self.squads[index].bodies[slot];
                let Some(period) = self.period(body) else { continue };
                self.watch(body, period);
                self.squads[index].pauses[slot] = Pause { round: self.round, pc: body.pc, period };
                self.squads[index].running &= !(1 << slot);
            }
        }
    }

    /// The ant's next states while the world stands still, up to an effect or a `Flip`.
    fn future(&self, Body { pc, spot }: Body) -> impl Iterator<Item = Pc> {
        std::iter::successors(Some(pc), move |&pc| {
            let node = self.program.nodes().get(pc);
            let flags = self.grid.flags[node.target(spot)];
            node.quiet_next(flags)
        })
    }

    fn period(&self, body: Body) -> Option<u32> {
        let later = self.future(body).skip(1).take(SEARCH_ROUNDS as usize);
        later.zip(1..).find_map(|(pc, rounds)| (pc == body.pc).then_some(rounds))
    }

    fn watch(&mut self, body: Body, period: u32) {
        let nodes = self.future(body).take(period as usize).map(|pc| self.program.nodes().get(pc));
        let sensing = nodes.filter(|node| node.offset != 0 && !node.is_idle());
        for spot in sensing.map(|node| node.target(body.spot)).collect::<Vec<_>>() {
            self.grid.flags[spot] |= WATCHED;
        }
    }

    /// Recalls the ants round a cell that `actor` is about to change.
    #[cold]
    pub(super) fn alert(&mut self, spot: Spot, actor: AntId) {
        self.grid.flags[spot] &= !WATCHED;
        for neighbour in self.grid.shape.neighbours(spot) {
            if let Some(id) = self.grid.occupant(neighbour) {
                self.recall(id, actor);
            }
        }
    }

    /// Between two rounds, ends every sleep and forecast.
    pub(super) fn recall_all(&mut self) {
        for index in 0..self.squads.len() {
            for slot in slots(self.squads[index].alive) {
                self.recall(index * SQUAD_SIZE + slot, AntId::MAX);
            }
        }
    }

    /// Ends a living ant's sleep or forecast: it gets the state that it really has when `actor` has its turn.
    pub(super) fn recall(&mut self, id: AntId, actor: AntId) {
        let (index, slot) = split(id);
        let squad = &self.squads[index];
        if squad.running >> slot & 1 == 1 {
            return;
        }
        let (pause, played) = (squad.pauses[slot], self.round - u64::from(id > actor));
        let skipped = played.saturating_sub(pause.round) % u64::from(pause.period);
        let pc = self.future(Body { pc: pause.pc, ..squad.bodies[slot] }).nth(skipped as usize);

        let squad = &mut self.squads[index];
        squad.bodies[slot].pc =
            pc.expect("nothing that a paused ant relies on changes before it is recalled");
        squad.stop(slot);
        if pause.round > played {
            squad.schedule(slot, pause.round + 1);
        } else {
            squad.running |= 1 << slot;
        }
    }
}
