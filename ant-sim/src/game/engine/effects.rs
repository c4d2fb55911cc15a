//! The slow path, for instructions that may affect other ants: any that moves food, and any that changes a
//! cell next to a foe or a sleeping ant.

use super::forecast::Forecaster;
use super::grid::{ANY_ANT, ANY_CARRYING, CARRYING, CellIndex, STARTED_SURROUNDED, watched_for_ant};
use super::group::{group_and_slot, set_bits};
use super::node::{Effect, Node};
use super::reporter::Reporter;
use super::state::Engine;
use crate::{Ant, AntId, DEATH_FOOD, Death, Transfer};

impl Engine {
    /// Carries out the effect of ant `id`'s instruction, which the inner loop has left undone.
    ///
    /// # Safety
    ///
    /// The inner loop must have just returned `id` and `effect`. The forecaster must not have been used with
    /// another engine's nodes.
    pub(super) unsafe fn apply_effect(
        &mut self,
        id: AntId,
        effect: Effect,
        forecaster: &mut impl Forecaster,
        reporter: &mut impl Reporter,
    ) {
        let (index, slot) = group_and_slot(id);
        let pc = self.groups[index].pcs[slot];
        let cell = self.groups[index].cells[slot];
        // SAFETY: the `Pc`s of an engine's ants belong to its brains (invariant 1 of `Engine`).
        let node = *unsafe { self.decoded.nodes().get(pc) };
        let here = cell as CellIndex;
        let target = pc.target(cell);
        let flags = self.grid.flags[here];
        match effect {
            Effect::Move => {
                for changing in [here, target] {
                    if self.grid.flags[changing] & watched_for_ant(flags) != 0 {
                        self.wake_watchers(changing, id);
                    }
                }
                let (mut round, groups) = self.borrow_round(forecaster, reporter);
                // SAFETY: the group and the node are this engine's. The inner loop stops with `Effect::Move`
                // only when `target` is a free neighbour of the ant's cell.
                unsafe { round.move_ant(&mut groups[index], slot, &node, target) };
                self.resolve_combat(target, id, reporter);
            }
            Effect::Report => unreachable!("the inner loop finishes a reported step"),
            Effect::Alarm => self.wake_after_flip(id),
            Effect::PickUp if flags & ANY_CARRYING != 0 => self.groups[index].pcs[slot] = node.miss.next(),
            Effect::PickUp | Effect::Drop | Effect::Toggle => {
                self.wake_watchers(here, id);
                self.change_own_cell(id, here, effect, &node, reporter);
                self.groups[index].pcs[slot] = node.hit.next();
            }
        }
    }

    /// Carries out a `Mark`, `Unmark`, `PickUp` or `Drop` on the ant's own cell.
    fn change_own_cell(
        &mut self,
        id: AntId,
        cell: CellIndex,
        effect: Effect,
        node: &Node,
        reporter: &mut impl Reporter,
    ) {
        let carrying = CARRYING[node.tag.colour() as usize];
        self.grid.flags[cell] ^= if effect == Effect::Toggle { node.mask } else { carrying };
        if effect == Effect::PickUp {
            self.grid.set_food(cell, self.grid.food[cell] - 1);
            reporter.emit(|observer| observer.picked_up(self.transfer(id)));
        } else if effect == Effect::Drop {
            self.add_food(cell, 1, id);
            reporter.emit(|observer| observer.dropped(self.transfer(id)));
        }
    }

    fn transfer(&self, id: AntId) -> Transfer {
        let Ant { colour, position, .. } = self.ant(id);
        Transfer { round: self.round(), ant: id, colour, position }
    }

    /// Adds food to a cell during the turn of ant `actor`.
    fn add_food(&mut self, cell: CellIndex, amount: u32, actor: AntId) {
        // The forecasts of the neighbouring ants assume that this cell has no food.
        if self.grid.food[cell] == 0 {
            self.catch_up_around(cell, actor, false);
        }
        self.grid.set_food(cell, self.grid.food[cell] + amount);
    }

    /// Kills every ant that is surrounded now that `actor` has moved to `cell`.
    fn resolve_combat(&mut self, cell: CellIndex, actor: AntId, reporter: &mut impl Reporter) {
        let own = self.grid.flags[cell] & ANY_ANT;
        let around = self.grid.neighbour_flags(cell);
        if self.grid.is_surrounded(cell) {
            self.kill(cell, actor, reporter);
        }
        // Find the directions in which an ant may now be surrounded. Two cells touch both the mover and a
        // given foe. That foe can be surrounded only if a friend of the mover stands on one of the two.
        let threatened = (0..6).fold(0, |set, direction| {
            let flanked = (around[(direction + 1) % 6] | around[(direction + 5) % 6]) & own != 0;
            let threat = if flanked { ANY_ANT ^ own | STARTED_SURROUNDED } else { STARTED_SURROUNDED };
            set | u64::from(around[direction] & threat != 0) << direction
        });
        let neighbours = self.grid.layout.neighbours(cell);
        for neighbour in set_bits(threatened).map(|direction| neighbours[direction]) {
            if self.grid.is_surrounded(neighbour) {
                self.kill(neighbour, actor, reporter);
            }
        }
    }

    /// Kills the ant on `cell` during the turn of ant `actor`, and turns it into food.
    #[cold]
    fn kill(&mut self, cell: CellIndex, actor: AntId, reporter: &mut impl Reporter) {
        let id = self.grid.occupants[cell] as AntId;
        self.catch_up(id, actor);
        self.wake_watchers(cell, actor);
        self.add_food(cell, DEATH_FOOD + u32::from(self.grid.flags[cell] & ANY_CARRYING != 0), actor);
        self.grid.flags[cell] &= !(ANY_ANT | ANY_CARRYING);

        let (index, slot) = group_and_slot(id);
        self.groups[index].stop(slot);
        self.groups[index].alive &= !(1 << slot);
        reporter.emit(|observer| {
            let Ant { colour, position, state, .. } = self.ant(id);
            observer.died(Death { round: self.round(), ant: id, colour, position, state });
        });
    }
}
