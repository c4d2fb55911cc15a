//! The instructions that may concern other ants: those that move food, and any that is near foes or sleepers.

use super::forecast::Foresight;
use super::grid::{ANT, ANY_ANT, ANY_LADEN, BESIEGED, FOOD, LADEN, Spot, WATCHED};
use super::node::{Node, Pc};
use super::report::Report;
use super::round::Round;
use super::squad::{Body, split};
use super::state::Engine;
use crate::{Ant, AntId, DEATH_FOOD, Death, Transfer};

impl Engine {
    /// Carries out the instruction at which the inner loop stopped.
    #[inline(never)]
    pub(super) fn settle(&mut self, id: AntId, foresight: &mut impl Foresight, report: &mut impl Report) {
        let (index, slot) = split(id);
        let Body { pc, spot } = self.squads[index].bodies[slot];
        let node = *self.program.nodes().get(pc);
        let target = node.target(spot);
        for changing in [spot as Spot, target] {
            if self.grid.flags[changing] & WATCHED != 0 {
                self.alert(changing, id);
            }
        }
        if node.offset == 0 {
            self.squads[index].bodies[slot].pc = self.work(id, target, &node, report);
        } else {
            let around = self.grid.cells().around(target);
            let mut round = Round {
                number: self.round,
                program: &self.program,
                cells: self.grid.cells(),
                foresight,
                report,
            };
            round.walk(&mut self.squads[index], id, spot, &node, node.miss, around);
            self.fight(target, id, report);
        }
    }

    /// A `Mark`, `Unmark`, `PickUp` or `Drop`; the mask tells which. Returns the next state.
    fn work(&mut self, id: AntId, spot: Spot, node: &Node, report: &mut impl Report) -> Pc {
        let flags = self.grid.flags[spot];
        match node.mask {
            FOOD if flags & ANY_LADEN != 0 => return node.miss,
            FOOD => {
                self.grid.set_food(spot, self.grid.food[spot] - 1);
                self.grid.flags[spot] |= LADEN[usize::from(flags & ANT[1] != 0)];
                report.tell(|observer| observer.picked_up(self.transfer(id)));
            }
            load if load & ANY_LADEN != 0 => {
                self.add_food(spot, 1, id);
                self.grid.flags[spot] ^= load;
                report.tell(|observer| observer.dropped(self.transfer(id)));
            }
            marker => self.grid.flags[spot] ^= marker,
        }
        node.hit
    }

    fn transfer(&self, id: AntId) -> Transfer {
        let Ant { colour, position, .. } = self.ant(id);
        Transfer { round: self.round(), ant: id, colour, position }
    }

    fn add_food(&mut self, spot: Spot, amount: u32, actor: AntId) {
        // Forecasts count on there being no food here.
        if self.grid.food[spot] == 0 {
            self.alert(spot, actor);
        }
        self.grid.set_food(spot, self.grid.food[spot] + amount);
    }

    /// Combat, after `actor` has moved to `spot`.
    fn fight(&mut self, spot: Spot, actor: AntId, report: &mut impl Report) {
        let (own, ring) = (self.grid.flags[spot] & ANY_ANT, self.grid.ring(spot));
        if self.grid.is_surrounded(spot) {
            self.kill(spot, actor, report);
        }
        for (direction, neighbour) in self.grid.shape.neighbours(spot).into_iter().enumerate() {
            // Two cells touch both the mover and a foe. If the foe is surrounded, a friend is on one of them.
            let flanked = (ring[(direction + 1) % 6] | ring[(direction + 5) % 6]) & own != 0;
            let threat = if flanked { ANY_ANT ^ own | BESIEGED } else { BESIEGED };
            if ring[direction] & threat != 0 && self.grid.is_surrounded(neighbour) {
                self.kill(neighbour, actor, report);
            }
        }
    }

    #[cold]
    fn kill(&mut self, spot: Spot, actor: AntId, report: &mut impl Report) {
        let id = self.grid.occupants[spot] as AntId;
        self.recall(id, actor);
        self.alert(spot, actor);
        self.add_food(spot, DEATH_FOOD + u32::from(self.grid.flags[spot] & ANY_LADEN != 0), actor);
        self.grid.flags[spot] &= !(ANY_ANT | ANY_LADEN);

        let (index, slot) = split(id);
        self.squads[index].stop(slot);
        self.squads[index].alive &= !(1 << slot);
        report.tell(|observer| {
            let Ant { colour, position, state, .. } = self.ant(id);
            observer.died(Death { round: self.round(), ant: id, colour, position, state });
        });
    }
}
