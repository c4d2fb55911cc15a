//! Ants in groups of 64, so that a set of them is one word and an ant that is not running costs nothing.

use ant_core::REST_ROUNDS;

use super::forecast::{Forecast, HORIZON};
use super::grid::Spot;
use super::node::Pc;
use crate::AntId;

pub const SQUAD_SIZE: usize = 64;

/// How far ahead an ant can be scheduled: past its rest and its forecast.
const WHEEL_ROUNDS: usize = (REST_ROUNDS + HORIZON + 2).next_power_of_two() as usize;

/// All that an instruction needs to know of an ant. Its cell's flags say whether it carries food.
#[derive(Clone, Copy, Default)]
pub struct Body {
    pub pc: Pc,
    /// A clear cell.
    pub spot: u32,
}

/// How to work out the state of an ant that is not running.
#[derive(Clone, Copy, Default)]
pub struct Pause {
    /// The last round of its rest, or the round after which it fell asleep.
    pub round: u64,
    /// Its state after that round.
    pub pc: Pc,
    /// The length of the loop that it sleeps in. `u32::MAX` if it is in none.
    pub period: u32,
}

/// Bit `i` of each set is the ant in slot `i`.
#[derive(Clone)]
pub struct Squad {
    pub alive: u64,
    /// The ants that run an instruction each round.
    pub running: u64,
    /// For each round to come, the ants that start running again in it.
    pub wheel: [u64; WHEEL_ROUNDS],
    pub bodies: [Body; SQUAD_SIZE],
    pub pauses: [Pause; SQUAD_SIZE],
}

impl Squad {
    pub fn new(ants: &[Body]) -> Self {
        let all = u64::MAX >> (SQUAD_SIZE - ants.len());
        Squad {
            alive: all,
            running: all,
            wheel: [0; WHEEL_ROUNDS],
            bodies: std::array::from_fn(|slot| ants.get(slot).copied().unwrap_or_default()),
            pauses: [Pause::default(); SQUAD_SIZE],
        }
    }

    /// Starts a round, and returns the ants that run in it.
    #[inline(always)]
    pub fn begin(&mut self, round: u64) -> u64 {
        self.running |= std::mem::take(&mut self.wheel[round as usize % WHEEL_ROUNDS]);
        self.running
    }

    /// The running ants that have not paused since `round`.
    pub fn stationary_since(&self, round: u64) -> u64 {
        slots(self.running).fold(0, |set, slot| set | u64::from(self.pauses[slot].round <= round) << slot)
    }

    /// Lands an ant that has moved in `round`, and stops it until its rest and its forecast are over.
    #[inline(always)]
    pub fn rest(&mut self, slot: usize, spot: Spot, next: Pc, forecast: Forecast, round: u64) {
        let rested = round + u64::from(REST_ROUNDS);
        self.bodies[slot] = Body { pc: forecast.pc, spot: spot as u32 };
        self.pauses[slot] = Pause { round: rested, pc: next, period: u32::MAX };
        self.schedule(slot, rested + u64::from(forecast.rounds) + 1);
    }

    /// Stops an ant until `round`.
    #[inline(always)]
    pub fn schedule(&mut self, slot: usize, round: u64) {
        self.running &= !(1 << slot);
        self.wheel[round as usize % WHEEL_ROUNDS] |= 1 << slot;
    }

    /// Stops an ant for good, unless it is scheduled again.
    pub fn stop(&mut self, slot: usize) {
        self.running &= !(1 << slot);
        self.wheel.iter_mut().for_each(|ants| *ants &= !(1 << slot));
    }
}

/// An ant's squad, and its slot there.
pub fn split(id: AntId) -> (usize, usize) {
    (id / SQUAD_SIZE, id % SQUAD_SIZE)
}

/// The slots in a set, in order.
pub fn slots(set: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}
