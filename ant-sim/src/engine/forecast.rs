//! What an ant will do after its rest, as far as that is known when it lands.
//!
//! Only the ant itself changes its own cell, rocks and hills never move, and food seldom appears. So the
//! instructions that look at nothing else, nearly half of a real match, are one lookup in a cache.

use ant_core::{Brain, Instruction, Op, Place};

use super::grid::{NEARBY, SCENERY};
use super::node::{Nodes, Packed, Pc};

/// The most instructions that a forecast skips.
pub const HORIZON: u32 = Packed::MOST;

const CACHE_BITS: u32 = 13;

/// For each state, the flags of an ant's cell that a forecast from there can use. The fewer, the more cache hits.
pub fn relevance(brain: &Brain, masks: &[u32]) -> Vec<u32> {
    let mut relevant = vec![0; masks.len()];
    // A forecast stops at a bit that is missing here, so a few passes are enough.
    for _ in 0..4 {
        for (state, &Instruction { op, yes: on_yes, no: on_no }) in brain.states().iter().enumerate().rev() {
            let (mask, yes, no) = (masks[state], relevant[on_yes as usize], relevant[on_no as usize]);
            relevant[state] = match op {
                Op::Move | Op::Flip(_) => 0,
                Op::Sense(..) if on_yes == on_no => yes,
                Op::Sense(place, _) if place != Place::Here && mask & SCENERY == 0 => 0,
                Op::Sense(place, _) if place != Place::Here => mask << NEARBY | no,
                Op::PickUp => mask | no,
                _ => mask | yes | no,
            };
        }
    }
    relevant
}

/// Where an ant will be after some instructions.
#[derive(Clone, Copy)]
pub struct Forecast {
    pub pc: Pc,
    pub rounds: u32,
}

/// How far ants run ahead when they land.
pub trait Foresight {
    /// The forecast from `pc` on a cell with these flags.
    fn forecast(&mut self, nodes: Nodes<'_>, pc: Pc, relevant: u32, flags: u32) -> Forecast;
}

/// Ants run every instruction in its round.
pub struct NoForecasts;

impl Foresight for NoForecasts {
    #[inline(always)]
    fn forecast(&mut self, _: Nodes<'_>, pc: Pc, _: u32, _: u32) -> Forecast {
        Forecast { pc, rounds: 0 }
    }
}

/// A direct-mapped cache, keyed by a `Pc` and the relevant flags of a cell.
pub struct Forecasts([(u64, Packed); 1 << CACHE_BITS]);

impl Forecasts {
    pub fn new() -> Self {
        Forecasts([(u64::MAX, Packed::new(Pc::default(), 0)); 1 << CACHE_BITS])
    }
}

impl Foresight for Forecasts {
    #[inline(always)]
    fn forecast(&mut self, nodes: Nodes<'_>, pc: Pc, relevant: u32, flags: u32) -> Forecast {
        let key = u64::from(pc.place()) << 32 | u64::from(flags & relevant);
        let entry = &mut self.0[(key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CACHE_BITS)) as usize];
        if entry.0 != key {
            let Forecast { pc, rounds } = foresee(nodes, pc, flags & relevant, relevant);
            *entry = (key, Packed::new(pc, rounds));
        }
        Forecast { pc: entry.1.pc(), rounds: entry.1.number() }
    }
}

#[cold]
fn foresee(nodes: Nodes<'_>, mut pc: Pc, view: u32, relevant: u32) -> Forecast {
    let absent_nearby = (relevant & !view) >> NEARBY;
    for rounds in 0..HORIZON {
        let node = nodes.get(pc);
        let (known, flags) = if pc.is_here() { (relevant, view) } else { (absent_nearby, 0) };
        let certain = node.tag.draws() == 0 && (node.mask & !known == 0 || node.is_idle());
        match node.quiet_next(flags) {
            Some(next) if certain => pc = next,
            _ => return Forecast { pc, rounds },
        }
    }
    Forecast { pc, rounds: HORIZON }
}
