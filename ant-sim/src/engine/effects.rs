//! The instructions that may concern other ants: those that move food, and any that is near foes or sleepers.

use super::forecast::Foresight;
use super::grid::{ANY_ANT, ANY_LADEN, BESIEGED, LADEN, Spot, watched_for_ant};
use super::node::{Effect, Node};
use super::report::Report;
use super::squad::{slots, split};
use super::state::Engine;
use crate::{Ant, AntId, DEATH_FOOD, Death, Transfer};

impl Engine {
    /// Carries out the effect at which the inner loop stopped.
    pub(super) fn settle(
        &mut self,
        id: AntId,
        effect: Effect,
        foresight: &mut impl Foresight,
        report: &mut impl Report,
    ) {
        let (index, slot) = split(id);
        let (pc, spot) = (self.squads[index].pcs[slot], self.squads[index].spots[slot]);
        let (node, here, target) = (*self.program.nodes().get(pc), spot as Spot, pc.target(spot));
        let flags = self.grid.flags[here];
        match effect {
            Effect::Move => {
                for changing in [here, target] {
                    if self.grid.flags[changing] & watched_for_ant(flags) != 0 {
                        self.alert(changing, id);
                    }
                }
                let (mut round, squads) = self.open_round(foresight, report);
                round.walk(&mut squads[index], slot, &node, target, node.miss.next());
                self.fight(target, id, report);
            }
            Effect::Alarm => self.ring_alarm(id),
            Effect::PickUp if flags & ANY_LADEN != 0 => self.squads[index].pcs[slot] = node.miss.next(),
            Effect::PickUp | Effect::Drop | Effect::Toggle => {
                self.alert(here, id);
                self.work(id, here, effect, &node, report);
                self.squads[index].pcs[slot] = node.hit.next();
            }
        }
    }

    /// Changes the ant's own cell.
    fn work(&mut self, id: AntId, spot: Spot, effect: Effect, node: &Node, report: &mut impl Report) {
        let load = LADEN[node.tag.colour() as usize];
        self.grid.flags[spot] ^= if effect == Effect::Toggle { node.mask } else { load };
        if effect == Effect::PickUp {
            self.grid.set_food(spot, self.grid.food[spot] - 1);
            report.tell(|observer| observer.picked_up(self.transfer(id)));
        } else if effect == Effect::Drop {
            self.add_food(spot, 1, id);
            report.tell(|observer| observer.dropped(self.transfer(id)));
        }
    }

    fn transfer(&self, id: AntId) -> Transfer {
        let Ant { colour, position, .. } = self.ant(id);
        Transfer { round: self.round(), ant: id, colour, position }
    }

    fn add_food(&mut self, spot: Spot, amount: u32, actor: AntId) {
        // Forecasts count on there being no food here.
        if self.grid.food[spot] == 0 {
            self.recall_around(spot, actor, false);
        }
        self.grid.set_food(spot, self.grid.food[spot] + amount);
    }

    /// Combat, after `actor` has moved to `spot`.
    fn fight(&mut self, spot: Spot, actor: AntId, report: &mut impl Report) {
        let (own, ring) = (self.grid.flags[spot] & ANY_ANT, self.grid.ring(spot));
        if self.grid.is_surrounded(spot) {
            self.kill(spot, actor, report);
        }
        // Two cells touch both the mover and a foe. If the foe is surrounded, a friend is on one of them.
        let threatened = (0..6).fold(0, |set, direction| {
            let flanked = (ring[(direction + 1) % 6] | ring[(direction + 5) % 6]) & own != 0;
            let threat = if flanked { ANY_ANT ^ own | BESIEGED } else { BESIEGED };
            set | u64::from(ring[direction] & threat != 0) << direction
        });
        let neighbours = self.grid.shape.neighbours(spot);
        for neighbour in slots(threatened).map(|direction| neighbours[direction]) {
            if self.grid.is_surrounded(neighbour) {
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
