//! Playing a round: the inner loop, and the instructions that change the world.

use ant_core::{Op, REST_ROUNDS};

use super::Engine;
use super::forecast::{Forecast, Forecasts};
use super::grid::{ANT, ANY_ANT, ANY_LADEN, BESIEGED, FOOD, LADEN, Spot, WATCHED};
use super::program::{Edge, Node, Pc};
use super::squad::{Body, Pause, SQUAD_SIZE, split};
use crate::{AntId, Death, Move, Observer, Step};

/// An instruction that is about to change the world.
#[derive(Clone, Copy)]
struct Effect {
    slot: usize,
    node: Node,
    edge: Edge,
}

impl Engine {
    /// Plays one round. With `forecasts`, ants skip instructions, which the observer then does not see.
    #[inline(always)]
    pub(super) fn play_round<O: Observer>(
        &mut self,
        mut forecasts: Option<&mut Forecasts>,
        observer: &mut O,
    ) {
        self.round += 1;
        for index in 0..self.squads.len() {
            self.random.top_up();
            let mut waiting = self.squads[index].begin(self.round);
            while let Some(Effect { slot, node, edge }) = self.run_to_effect(index, waiting, observer) {
                let id = index * SQUAD_SIZE + slot;
                if node.offset != 0 {
                    self.walk(id, &node, edge.target(), forecasts.as_deref_mut(), observer);
                } else {
                    self.work(id, &node, edge.target());
                }
                // The effect may have killed or woken ants that come later.
                waiting = self.squads[index].running & !1 << slot;
            }
        }
    }

    /// The inner loop: runs a squad's `waiting` ants in order, until one would change the world.
    #[inline(always)]
    fn run_to_effect<O: Observer>(
        &mut self,
        index: usize,
        mut waiting: u64,
        observer: &mut O,
    ) -> Option<Effect> {
        let (nodes, cells, bodies) =
            (self.program.nodes(), &self.grid.flags[..], &mut self.squads[index].bodies);
        let mut next_number = self.random.next;
        let mut effect = None;
        while waiting != 0 {
            let slot = waiting.trailing_zeros() as usize;
            waiting &= waiting - 1;
            let Body { pc, spot } = bodies[slot];
            let node = nodes.get(pc);
            let sensed = spot.wrapping_add_signed(node.offset.into()) as Spot;
            debug_assert!(sensed < cells.len() && next_number < self.random.numbers.len());
            // SAFETY: the ant is on a clear cell, which has six neighbours. `top_up` left a number for each ant.
            let (flags, number) =
                unsafe { (*cells.get_unchecked(sensed), *self.random.numbers.get_unchecked(next_number)) };
            next_number += usize::from(node.draws);
            let hit = node.hits(flags, number);
            if !O::BLIND {
                let (colour, _, state) = self.program.locate(pc);
                let success = succeeded(self.program.op(colour, state), hit, flags);
                observer.stepped(Step {
                    round: self.round as u32,
                    ant: index * SQUAD_SIZE + slot,
                    colour,
                    state,
                    success,
                });
            }
            let edge = node.edge(hit);
            let Some(next) = edge.quiet() else {
                effect = Some(Effect { slot, node: *node, edge });
                break;
            };
            bodies[slot].pc = next;
        }
        self.random.next = next_number;
        effect
    }

    /// A `Move` that succeeds.
    #[inline(always)]
    fn walk<O: Observer>(
        &mut self,
        id: AntId,
        node: &Node,
        next: Pc,
        forecasts: Option<&mut Forecasts>,
        observer: &mut O,
    ) {
        let (index, slot) = split(id);
        let from = self.squads[index].bodies[slot].spot as Spot;
        let to = from.wrapping_add_signed(node.offset.into());
        if (self.grid.flags[from] | self.grid.flags[to]) & WATCHED != 0 {
            self.alert(from, id);
            self.alert(to, id);
        }
        let around = self.grid.ring(to).into_iter().fold(0, |all, flags| all | flags);
        let ant = self.grid.flags[from] & (ANY_ANT | ANY_LADEN);
        let here = self.grid.flags[to] | ant;
        self.grid.flags[from] ^= ant;
        self.grid.flags[to] = here;
        self.grid.occupants[to] = id as u32;

        let forecast = match forecasts {
            Some(forecasts) => forecasts.get(self.program.nodes(), next, node.relevant, here, around),
            None => Forecast { pc: next, rounds: 0 },
        };
        let rested = self.round + u64::from(REST_ROUNDS);
        let squad = &mut self.squads[index];
        squad.bodies[slot] = Body { pc: forecast.pc, spot: to as u32 };
        squad.pauses[slot] = Pause { round: rested, pc: next, period: u32::MAX };
        squad.schedule(slot, rested + u64::from(forecast.rounds) + 1);

        if !O::BLIND {
            let (colour, from, to) =
                (self.program.locate(next).0, self.grid.position(from), self.grid.position(to));
            observer.moved(Move { round: self.round as u32, ant: id, colour, from, to });
        }
        if around & !ant & (ANY_ANT | BESIEGED) != 0 {
            self.fight(to, id, observer);
        }
    }

    /// A `Mark`, `Unmark`, `PickUp` or `Drop` that has something to do. The mask tells which.
    #[inline(never)]
    fn work(&mut self, id: AntId, node: &Node, mut next: Pc) {
        let (index, slot) = split(id);
        let spot = self.squads[index].bodies[slot].spot as Spot;
        let flags = self.grid.flags[spot];
        if flags & WATCHED != 0 {
            self.alert(spot, id);
        }
        if node.mask & ANY_LADEN != 0 {
            self.add_food(spot, 1, id);
            self.grid.flags[spot] ^= node.mask;
        } else if node.mask != FOOD {
            self.grid.flags[spot] ^= node.mask;
        } else if flags & ANY_LADEN == 0 {
            self.grid.set_food(spot, self.grid.food[spot] - 1);
            self.grid.flags[spot] |= LADEN[usize::from(flags & ANT[1] != 0)];
        } else {
            next = node.miss.target();
        }
        self.squads[index].bodies[slot].pc = next;
    }

    fn add_food(&mut self, spot: Spot, amount: u32, actor: AntId) {
        // Forecasts count on there being no food here.
        if self.grid.food[spot] == 0 {
            self.alert(spot, actor);
        }
        self.grid.set_food(spot, self.grid.food[spot] + amount);
    }

    /// Combat, after `actor` has moved to `spot`.
    #[cold]
    fn fight(&mut self, spot: Spot, actor: AntId, observer: &mut impl Observer) {
        let (own, ring) = (self.grid.flags[spot] & ANY_ANT, self.grid.ring(spot));
        if self.grid.is_surrounded(spot) {
            self.kill(spot, actor, observer);
        }
        for (direction, neighbour) in self.grid.neighbours(spot).into_iter().enumerate() {
            // Two cells touch both the mover and a foe. If the foe is surrounded, a friend is on one of them.
            let flanked = (ring[(direction + 1) % 6] | ring[(direction + 5) % 6]) & own != 0;
            let threat = if flanked { ANY_ANT ^ own | BESIEGED } else { BESIEGED };
            if ring[direction] & threat != 0 && self.grid.is_surrounded(neighbour) {
                self.kill(neighbour, actor, observer);
            }
        }
    }

    #[cold]
    fn kill(&mut self, spot: Spot, actor: AntId, observer: &mut impl Observer) {
        let id = self.grid.occupants[spot] as AntId;
        self.recall(id, actor);
        self.alert(spot, actor);
        self.add_food(spot, 3 + u32::from(self.grid.flags[spot] & ANY_LADEN != 0), actor);
        self.grid.flags[spot] &= !(ANY_ANT | ANY_LADEN);

        let (index, slot) = split(id);
        self.squads[index].stop(slot);
        self.squads[index].alive &= !(1 << slot);
        let ant = self.ant(id);
        observer.died(Death {
            round: self.round as u32,
            ant: id,
            colour: ant.colour,
            position: ant.position,
            state: ant.state,
        });
    }
}

/// Whether an instruction goes on to its `yes` state, given its test and the flags that it tested.
fn succeeded(op: Op, hit: bool, flags: u32) -> bool {
    match op {
        Op::Sense(..) | Op::Flip(2..) => hit,
        Op::PickUp => hit && flags & ANY_LADEN == 0,
        Op::Move => !hit,
        _ => true,
    }
}
