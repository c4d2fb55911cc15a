//! Ants in groups of 64, so that a set of ants is one word, and an ant that is not running costs nothing.

use ant_core::REST_ROUNDS;

use super::forecast::{Forecast, MAX_FORECAST};
use super::grid::CellIndex;
use super::node::Pc;
use crate::AntId;

pub const GROUP_SIZE: usize = 64;

/// The size of the timing wheel, which must reach past an ant's rest and its longest forecast.
const WHEEL_ROUNDS: usize = (REST_ROUNDS + MAX_FORECAST + 2).next_power_of_two() as usize;

/// How many rounds ahead the flips of sleeping ants are planned.
pub const DRAW_ROUNDS: usize = 128;

/// The last exact state of an ant that is not running, from which its present state can be replayed.
#[derive(Clone, Copy, Default)]
pub struct Pause {
    /// The last round of its rest, or the round after which it fell asleep.
    pub round: u64,
    /// The ant's `Pc` after that round.
    pub pc: Pc,
}

/// Up to 64 ants. Bit `i` of each set, and item `i` of each array, describes the ant in slot `i`. Whether an
/// ant carries food is a flag of its cell.
#[derive(Clone)]
#[repr(C)]
pub struct AntGroup {
    pub pcs: [Pc; GROUP_SIZE],
    /// The cell of each ant, which is never rock.
    pub cells: [u32; GROUP_SIZE],
    /// The id of the ant in slot 0.
    first: u32,
    pub alive: u64,
    /// The ants that run an instruction each round.
    pub running: u64,
    pub asleep: u64,
    /// The sleeping ants whose loop has a `Flip`. The `Pc` of such an ant is that of the `Flip`'s alarm.
    pub flipping: u64,
    /// A timing wheel: for each upcoming round, the ants that start running again in that round.
    wheel: [u64; WHEEL_ROUNDS],
    /// For each upcoming round, the sleeping ants that run their `Flip` in that round.
    draws: [u64; DRAW_ROUNDS],
    pub pauses: [Pause; GROUP_SIZE],
    /// The length in rounds of each sleeping ant's loop.
    pub periods: [u8; GROUP_SIZE],
}

impl AntGroup {
    /// Creates a group from each ant's `Pc` and cell. The first of the ants has the id `first`.
    pub fn new(first: AntId, ants: &[(Pc, u32)]) -> Self {
        let all = u64::MAX >> (GROUP_SIZE - ants.len());
        let ant = |slot: usize| ants.get(slot).copied().unwrap_or_default();
        AntGroup {
            pcs: std::array::from_fn(|slot| ant(slot).0),
            cells: std::array::from_fn(|slot| ant(slot).1),
            first: first as u32,
            alive: all,
            running: all,
            asleep: 0,
            flipping: 0,
            draws: [0; DRAW_ROUNDS],
            wheel: [0; WHEEL_ROUNDS],
            pauses: [Pause::default(); GROUP_SIZE],
            periods: [0; GROUP_SIZE],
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

    /// Returns the running ants that have neither rested nor fallen asleep since `round`.
    pub fn stationary_since(&self, round: u64) -> u64 {
        set_bits(self.running).fold(0, |set, slot| set | u64::from(self.pauses[slot].round <= round) << slot)
    }

    /// Puts an ant that has moved in `round` on its new cell, and stops it until its rest and its forecast
    /// are over.
    #[inline(always)]
    pub fn rest(&mut self, slot: usize, cell: CellIndex, next: Pc, forecast: Forecast, round: u64) {
        let rested = round + u64::from(REST_ROUNDS);
        self.pcs[slot] = forecast.pc;
        self.cells[slot] = cell as u32;
        self.pauses[slot] = Pause { round: rested, pc: next };
        self.running ^= 1 << slot;
        self.schedule(slot, rested + u64::from(forecast.rounds) + 1);
    }

    #[inline(always)]
    fn schedule(&mut self, slot: usize, round: u64) {
        self.wheel[round as usize % WHEEL_ROUNDS] |= 1 << slot;
    }

    /// Cancels an ant's forecast, so that it runs again as soon as it has rested. `played` is the last round
    /// in which the ant has had its turn.
    pub fn end_forecast(&mut self, slot: usize, played: u64) {
        self.stop(slot);
        if self.pauses[slot].round > played {
            self.schedule(slot, self.pauses[slot].round + 1);
        } else {
            self.running |= 1 << slot;
        }
    }

    /// Stops an ant, and removes it from the timing wheel.
    pub fn stop(&mut self, slot: usize) {
        self.running &= !(1 << slot);
        self.wheel.iter_mut().for_each(|ants| *ants &= !(1 << slot));
    }

    pub fn sleep(&mut self, slot: usize, pause: Pause, period: u8) {
        self.pauses[slot] = pause;
        self.periods[slot] = period;
        self.asleep |= 1 << slot;
        self.running &= !(1 << slot);
    }

    pub fn wake(&mut self, slot: usize) {
        self.asleep &= !(1 << slot);
        self.flipping &= !(1 << slot);
        self.running |= 1 << slot;
    }

    /// Records when the sleeping ants flip, for the [`DRAW_ROUNDS`] rounds after `round`.
    pub fn plan_draws(&mut self, round: u64) {
        self.draws = [0; DRAW_ROUNDS];
        for slot in set_bits(self.flipping) {
            let period = usize::from(self.periods[slot]);
            let slept = (round - self.pauses[slot].round) as usize;
            for later in (slept.next_multiple_of(period) - slept..DRAW_ROUNDS).step_by(period) {
                self.draws[(round as usize + 1 + later) % DRAW_ROUNDS] |= 1 << slot;
            }
        }
    }
}

/// Returns the index of an ant's group, and the ant's slot in that group.
pub fn group_and_slot(id: AntId) -> (usize, usize) {
    (id / GROUP_SIZE, id % GROUP_SIZE)
}

/// Returns the indices of the bits that are set, lowest first.
#[inline(always)]
pub fn set_bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot = std::num::NonZero::new(set)?.trailing_zeros() as usize;
        set &= set - 1;
        Some(slot)
    })
}
