//! Which calls begin and end between one instruction and the next.
//!
//! Calls are expanded, so a frame has one depth, and a call is over as soon as the ant is at a lesser one. A last call
//! has the depth of its caller, since the two end together.

use super::graph::Edge;
use crate::base::{Map, PrimaryMap, filled};
use crate::codegen::cfg::{Cfg, FrameId, MAIN};

/// What an ant does on one edge of the state graph.
#[derive(Clone, Debug)]
pub struct Passage {
    /// The least depth on the way.
    pub shallowest: u32,
    /// The calls up to this depth are left by a `become`.
    pub abandoned: u32,
    /// The calls that begin on the way and have not ended, outermost first.
    pub open: Vec<FrameId>,
    pub stands_still: bool,
}

/// How a frame is used by calls that run no instruction.
#[derive(Clone, Copy, Debug, Default)]
pub struct Instant {
    pub ends: bool,
    pub changes_role: bool,
}

/// The passages of the edges that have a call, or on which the ant stands still. `None` is the way to the first state.
pub struct Passages {
    pub depths: PrimaryMap<FrameId, u32>,
    pub by_edge: Map<Option<Edge>, Passage>,
    pub instants: PrimaryMap<FrameId, Instant>,
}

impl Passages {
    pub fn new(cfg: &Cfg) -> Self {
        let mut depths = filled(cfg.frames.len(), 0);
        // A frame is made after its caller.
        for (id, frame) in cfg.frames.iter().filter(|&(id, _)| id != MAIN) {
            let is_last = frame.caller != MAIN && cfg.frames[frame.caller].exit == frame.exit;
            depths[id] = depths[frame.caller] + u32::from(!is_last);
        }
        Passages { depths, by_edge: Map::default(), instants: filled(cfg.frames.len(), Instant::default()) }
    }

    /// The ant is in this frame, so any deeper call has ended.
    pub fn visit(&mut self, edge: Option<Edge>, frame: FrameId) -> &mut Passage {
        let depth = self.depths[frame];
        let first = || Passage { shallowest: depth, abandoned: 0, open: vec![], stands_still: false };
        let passage = self.by_edge.entry(edge).or_insert_with(first);
        passage.shallowest = passage.shallowest.min(depth);
        while let Some(ended) = passage.open.pop_if(|call| self.depths[*call] > depth) {
            self.instants[ended].ends = true;
        }
        passage
    }

    pub fn call(&mut self, edge: Option<Edge>, caller: FrameId, callee: FrameId, becomes: bool) {
        let passage = self.visit(edge, caller);
        if becomes {
            passage.abandoned = passage.abandoned.max(std::mem::take(&mut passage.shallowest));
            for left in std::mem::replace(&mut passage.open, vec![callee]) {
                self.instants[left] = Instant { ends: true, changes_role: true };
            }
        } else if !passage.open.contains(&callee) {
            passage.open.push(callee);
        }
    }
}
