//! Forecasts: when an ant moves, the engine runs ahead through the instructions whose results are already
//! known.
//!
//! Only the ant itself changes its own cell, rocks and hills never move, and food seldom appears. Nearly half
//! of the instructions of a real match test nothing else, so one lookup in a cache replaces a run of them.

use ant_core::{Brain, Instruction, Op, Place};

use super::grid::{NEARBY, TERRAIN};
use super::node::{Nodes, PackedPc, Pc};

/// The most instructions that a forecast skips.
pub const MAX_FORECAST: u32 = PackedPc::MAX_NUMBER;

const CACHE_BITS: u32 = 13;

/// Returns, for each state, the flags of an ant's cell that a forecast from that state can use. `masks` holds
/// the flags that each state tests. These flags form the cache's key, so fewer flags give more hits.
pub fn relevant_flags(brain: &Brain, masks: &[u32]) -> Vec<u32> {
    let mut relevant = vec![0; masks.len()];
    // A missing flag only makes a forecast stop early, so a few passes do in place of a fixed point.
    for _ in 0..4 {
        for (state, &Instruction { op, yes: on_yes, no: on_no }) in brain.states().iter().enumerate().rev() {
            let mask = masks[state];
            let yes = relevant[on_yes as usize];
            let no = relevant[on_no as usize];
            relevant[state] = match op {
                Op::Move | Op::Flip(_) => 0,
                Op::Sense(..) if on_yes == on_no => yes,
                Op::Sense(place, _) if place != Place::Here && mask & TERRAIN == 0 => 0,
                Op::Sense(place, _) if place != Place::Here => mask << NEARBY | no,
                Op::PickUp => mask | no,
                _ => mask | yes | no,
            };
        }
    }
    relevant
}

/// The instruction that an ant will reach, and how many rounds it will take to get there after its rest.
#[derive(Clone, Copy)]
pub struct Forecast {
    pub pc: Pc,
    pub rounds: u32,
}

/// Decides how many instructions an ant skips after a move.
pub trait Forecaster {
    /// Returns the forecast for an ant at `pc` on a cell with these `flags`, of which only the `relevant`
    /// ones are used.
    ///
    /// # Safety
    ///
    /// `pc` must belong to `nodes`, and every call on one forecaster must pass the same `nodes`, since a
    /// cache keeps their `Pc`s. The `Pc` of the result then belongs to `nodes` too.
    unsafe fn forecast(&mut self, nodes: Nodes<'_>, pc: Pc, relevant: u32, flags: u32) -> Forecast;
}

/// Skips nothing, so that ants run every instruction in its own round.
pub struct NoForecasts;

impl Forecaster for NoForecasts {
    #[inline(always)]
    unsafe fn forecast(&mut self, _: Nodes<'_>, pc: Pc, _: u32, _: u32) -> Forecast {
        Forecast { pc, rounds: 0 }
    }
}

/// A direct-mapped cache of forecasts, keyed by a `Pc` and the relevant flags of a cell.
pub struct ForecastCache([(u64, PackedPc); 1 << CACHE_BITS]);

impl ForecastCache {
    pub fn new() -> Self {
        ForecastCache([(u64::MAX, PackedPc::new(Pc::default(), 0)); 1 << CACHE_BITS])
    }
}

impl Forecaster for ForecastCache {
    #[inline(always)]
    unsafe fn forecast(&mut self, nodes: Nodes<'_>, pc: Pc, relevant: u32, flags: u32) -> Forecast {
        let key = u64::from(pc.byte_offset()) << 32 | u64::from(flags & relevant);
        let entry = &mut self.0[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CACHE_BITS)) as usize];
        if entry.0 != key {
            // SAFETY: the caller guarantees that `pc` belongs to `nodes`.
            let Forecast { pc, rounds } = unsafe { compute_forecast(nodes, pc, flags & relevant, relevant) };
            *entry = (key, PackedPc::new(pc, rounds));
        }
        Forecast { pc: entry.1.pc(), rounds: entry.1.number() }
    }
}

/// Follows the instructions from `pc` until one has an effect or an unknown result. `view` holds the
/// `relevant` flags of the ant's cell.
///
/// # Safety
///
/// `pc` must belong to `nodes`.
#[cold]
unsafe fn compute_forecast(nodes: Nodes<'_>, mut pc: Pc, view: u32, relevant: u32) -> Forecast {
    // A test of a neighbouring cell has a known result only if no neighbour has what it looks for.
    let absent_nearby = (relevant & !view) >> NEARBY;
    for rounds in 0..MAX_FORECAST {
        // SAFETY: `pc` is the caller's, or comes from a branch of one of `nodes`.
        let node = unsafe { nodes.get(pc) };
        let (known, flags) = if pc.is_here() { (relevant, view) } else { (absent_nearby, 0) };
        let certain = node.tag.draws() == 0 && (node.mask & !known == 0 || node.ignores_test());
        match node.next_without_effect(flags) {
            Some(next) if certain => pc = next,
            _ => return Forecast { pc, rounds },
        }
    }
    Forecast { pc, rounds: MAX_FORECAST }
}
