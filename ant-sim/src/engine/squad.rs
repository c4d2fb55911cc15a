//! Ants in groups of 64, so that a set of them is one word and an ant that is not running costs nothing.

use ant_core::REST_ROUNDS;

use super::forecast::{Forecast, HORIZON};
use super::grid::Spot;
use super::node::Pc;
use crate::AntId;

pub const SQUAD_SIZE: usize = 64;

/// How far ahead an ant can be scheduled: past its rest and its forecast.
const WHEEL_ROUNDS: usize = (REST_ROUNDS + HORIZON + 2).next_power_of_two() as usize;

/// How far ahead the flips of sleepers are planned.
pub const DRAW_ROUNDS: usize = 128;

/// How to work out the state of an ant that is not running.
#[derive(Clone, Copy, Default)]
pub struct Pause {
    /// The last round of its rest, or the round after which it fell asleep.
    pub round: u64,
    /// Its state after that round.
    pub pc: Pc,
}

/// Bit `i` of each set, and item `i` of each array, is the ant in slot `i`. Its cell says whether it carries food.
#[derive(Clone)]
#[repr(C)]
pub struct Squad {
    pub pcs: [Pc; SQUAD_SIZE],
    /// Clear cells.
    pub spots: [u32; SQUAD_SIZE],
    /// The id of the ant in slot 0.
    first: u32,
    pub alive: u64,
    /// The ants that run an instruction each round.
    pub running: u64,
    pub asleep: u64,
    /// The sleepers whose loop has a `Flip`. Their `Pc` is its alarm's.
    pub flipping: u64,
    /// For each round to come, the ants that start running again in it.
    wheel: [u64; WHEEL_ROUNDS],
    /// For each round to come, the sleepers that flip in it.
    draws: [u64; DRAW_ROUNDS],
    pub pauses: [Pause; SQUAD_SIZE],
    /// The length of each sleeper's loop.
    pub periods: [u8; SQUAD_SIZE],
}

impl Squad {
    pub fn new(first: AntId, ants: &[(Pc, u32)]) -> Self {
        let all = u64::MAX >> (SQUAD_SIZE - ants.len());
        let ant = |slot: usize| ants.get(slot).copied().unwrap_or_default();
        Squad {
            pcs: std::array::from_fn(|slot| ant(slot).0),
            spots: std::array::from_fn(|slot| ant(slot).1),
            first: first as u32,
            alive: all,
            running: all,
            asleep: 0,
            flipping: 0,
            draws: [0; DRAW_ROUNDS],
            wheel: [0; WHEEL_ROUNDS],
            pauses: [Pause::default(); SQUAD_SIZE],
            periods: [0; SQUAD_SIZE],
        }
    }

    #[inline(always)]
    pub fn id(&self, slot: usize) -> AntId {
        self.first as AntId + slot
    }

    /// Starts a round, and returns the ants that run in it.
    #[inline(always)]
    pub fn begin(&mut self, round: u64) -> u64 {
        self.running |= std::mem::take(&mut self.wheel[round as usize % WHEEL_ROUNDS]);
        self.running | self.draws[round as usize % DRAW_ROUNDS] & self.flipping
    }

    /// The running ants that have not paused since `round`.
    pub fn stationary_since(&self, round: u64) -> u64 {
        slots(self.running).fold(0, |set, slot| set | u64::from(self.pauses[slot].round <= round) << slot)
    }

    /// Lands an ant that has moved in `round`, and stops it until its rest and its forecast are over.
    #[inline(always)]
    pub fn rest(&mut self, slot: usize, spot: Spot, next: Pc, forecast: Forecast, round: u64) {
        let rested = round + u64::from(REST_ROUNDS);
        (self.pcs[slot], self.spots[slot]) = (forecast.pc, spot as u32);
        self.pauses[slot] = Pause { round: rested, pc: next };
        self.running ^= 1 << slot;
        self.schedule(slot, rested + u64::from(forecast.rounds) + 1);
    }

    #[inline(always)]
    fn schedule(&mut self, slot: usize, round: u64) {
        self.wheel[round as usize % WHEEL_ROUNDS] |= 1 << slot;
    }

    /// Has an ant run again as soon as it has rested, if it has had its turn in round `played`.
    pub fn end_forecast(&mut self, slot: usize, played: u64) {
        self.stop(slot);
        if self.pauses[slot].round > played {
            self.schedule(slot, self.pauses[slot].round + 1);
        } else {
            self.running |= 1 << slot;
        }
    }

    /// Stops an ant for good, unless it is scheduled again.
    pub fn stop(&mut self, slot: usize) {
        self.running &= !(1 << slot);
        self.wheel.iter_mut().for_each(|ants| *ants &= !(1 << slot));
    }

    pub fn sleep(&mut self, slot: usize, pause: Pause, period: u8) {
        (self.pauses[slot], self.periods[slot]) = (pause, period);
        self.asleep |= 1 << slot;
        self.running &= !(1 << slot);
    }

    pub fn wake(&mut self, slot: usize) {
        self.asleep &= !(1 << slot);
        self.flipping &= !(1 << slot);
        self.running |= 1 << slot;
    }

    /// Notes when the sleepers flip, in the [`DRAW_ROUNDS`] after `round`.
    pub fn plan_draws(&mut self, round: u64) {
        self.draws = [0; DRAW_ROUNDS];
        for slot in slots(self.flipping) {
            let (period, slept) =
                (usize::from(self.periods[slot]), (round - self.pauses[slot].round) as usize);
            for later in (slept.next_multiple_of(period) - slept..DRAW_ROUNDS).step_by(period) {
                self.draws[(round as usize + 1 + later) % DRAW_ROUNDS] |= 1 << slot;
            }
        }
    }
}

/// An ant's squad, and its slot there.
pub fn split(id: AntId) -> (usize, usize) {
    (id / SQUAD_SIZE, id % SQUAD_SIZE)
}

/// The slots in a set, in order.
#[inline(always)]
pub fn slots(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot = std::num::NonZero::new(set)?.trailing_zeros() as usize;
        set &= set - 1;
        Some(slot)
    })
}
