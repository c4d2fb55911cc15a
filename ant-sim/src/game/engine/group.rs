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

/// The cycle of instructions that a sleeping ant would run.
#[derive(Clone, Copy, Default)]
pub struct Loop {
    /// Its length in rounds.
    pub period: u8,
    /// Bit `i` is set if a `Flip` comes after `i` rounds of the loop.
    pub flips: [u64; DRAW_ROUNDS / 64],
}

/// Spaces out the attempts to put one ant to sleep. An attempt costs more than it saves if it fails, or if the ant soon
/// wakes.
#[derive(Clone, Copy, Default)]
pub struct Backoff {
    /// The number of the first search that may make the next attempt.
    next: u32,
    /// How many searches after the last attempt that is.
    delay: u32,
}

impl Backoff {
    const MAX_DELAY: u32 = 8;

    /// Returns whether search number `search` may try to put the ant to sleep. The delay doubles if the ant is awake at
    /// the first chance.
    pub fn allows(&mut self, search: u32) -> bool {
        if search < self.next {
            return false;
        }
        self.delay = if search == self.next { (2 * self.delay).clamp(1, Self::MAX_DELAY) } else { 1 };
        self.next = search + self.delay;
        true
    }
}

/// Up to 64 ants. Bit `i` of each set, and item `i` of each array, describes the ant in slot `i`. Whether an
/// ant carries food is a flag of its cell.
#[derive(Clone)]
#[repr(C)]
pub struct AntGroup {
    pub pcs: [Pc; GROUP_SIZE],
    /// The cell of each ant, which is never rock.
    pub cells: [u32; GROUP_SIZE],
    /// 1 for each ant that has not been blocked on its present cell, and so is likely to succeed in moving; otherwise 0.
    /// With a `bool`, the compiler would split the inner loop's one test of it into two branches.
    pub unblocked: [u8; GROUP_SIZE],
    /// The id of the ant in slot 0.
    first: u32,
    pub alive: u64,
    /// The ants that run an instruction each round.
    pub running: u64,
    pub asleep: u64,
    /// The sleeping ants whose loop has `Flip`s. The `Pc` of such an ant is that of their alarm.
    pub flipping: u64,
    /// A timing wheel: for each upcoming round, the ants that start running again in that round.
    wheel: [u64; WHEEL_ROUNDS],
    /// For each upcoming round, the sleeping ants that run a `Flip` in that round.
    draws: [u64; DRAW_ROUNDS],
    pub pauses: [Pause; GROUP_SIZE],
    /// The loop of each sleeping ant, which starts at its pause.
    pub loops: [Loop; GROUP_SIZE],
    pub backoffs: [Backoff; GROUP_SIZE],
}

impl AntGroup {
    /// Creates a group from each ant's `Pc` and cell. The first of the ants has the id `first`.
    pub fn new(first: AntId, ants: &[(Pc, u32)]) -> Self {
        let all = u64::MAX >> (GROUP_SIZE - ants.len());
        let ant = |slot: usize| ants.get(slot).copied().unwrap_or_default();
        AntGroup {
            pcs: std::array::from_fn(|slot| ant(slot).0),
            cells: std::array::from_fn(|slot| ant(slot).1),
            unblocked: [1; GROUP_SIZE],
            first: first as u32,
            alive: all,
            running: all,
            asleep: 0,
            flipping: 0,
            draws: [0; DRAW_ROUNDS],
            wheel: [0; WHEEL_ROUNDS],
            pauses: [Pause::default(); GROUP_SIZE],
            loops: [Loop::default(); GROUP_SIZE],
            backoffs: [Backoff::default(); GROUP_SIZE],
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
        self.unblocked[slot] = 1;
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

    /// Puts an ant to sleep after `round`. If its loop has `Flip`s, it runs `alarm` in their place.
    pub fn sleep(&mut self, slot: usize, round: u64, cycle: Loop, alarm: Option<Pc>) {
        self.pauses[slot] = Pause { round, pc: self.pcs[slot] };
        self.loops[slot] = cycle;
        if let Some(alarm) = alarm {
            self.pcs[slot] = alarm;
            self.flipping |= 1 << slot;
        }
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
            let Loop { period, flips } = self.loops[slot];
            let period = usize::from(period);
            let position = (round - self.pauses[slot].round) as usize % period;
            for flip in set_bits(flips[0]).chain(set_bits(flips[1]).map(|bit| 64 + bit)) {
                let first = if flip >= position { flip - position } else { flip + period - position };
                for later in (first..DRAW_ROUNDS).step_by(period) {
                    self.draws[(round as usize + 1 + later) % DRAW_ROUNDS] |= 1 << slot;
                }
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
