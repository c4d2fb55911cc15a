//! Records which calls start and end between one instruction and the next, for computing the costs of functions.
//!
//! Calls are inlined, so each frame has a fixed call depth, and a call has ended as soon as the ant is at a lesser
//! depth. A tail call has the depth of its caller, since the two end together.

use super::graph::Edge;
use crate::base::{Map, PrimaryMap, filled};
use crate::codegen::cfg::{Cfg, FrameId, MAIN};

/// The calls that start and end on one edge of the state graph.
#[derive(Clone, Debug)]
pub struct EdgeCalls {
    /// The least call depth on the edge.
    pub min_depth: u32,
    /// The calls at this depth or less are left by a `become`.
    pub become_depth: u32,
    /// The calls that start on the edge and have not ended, outermost first.
    pub open: Vec<FrameId>,
    /// Whether the edge ends in an endless loop that has no instruction.
    pub stands_still: bool,
}

/// Describes the calls of a frame that start and end on one edge, and so run no instruction.
#[derive(Clone, Copy, Debug, Default)]
pub struct InstantCalls {
    /// Whether there is such a call.
    pub ends: bool,
    /// Whether such a call ends by `become`.
    pub changes_role: bool,
}

/// The calls on every edge of a state graph.
pub struct CallTrace {
    /// The call depth of each frame.
    pub depths: PrimaryMap<FrameId, u32>,
    /// The edges that have a call, or on which the ant stands still. The key `None` is the path to the first state.
    pub by_edge: Map<Option<Edge>, EdgeCalls>,
    pub instant_calls: PrimaryMap<FrameId, InstantCalls>,
}

impl CallTrace {
    pub fn new(cfg: &Cfg) -> Self {
        let mut depths = filled(cfg.frames.len(), 0);
        // A frame is created after its caller, so the caller's depth is known.
        for (id, frame) in cfg.frames.iter().filter(|&(id, _)| id != MAIN) {
            let is_tail_call = frame.caller != MAIN && cfg.frames[frame.caller].exit == frame.exit;
            depths[id] = depths[frame.caller] + u32::from(!is_tail_call);
        }
        CallTrace {
            depths,
            by_edge: Map::default(),
            instant_calls: filled(cfg.frames.len(), InstantCalls::default()),
        }
    }

    /// Records that the ant is in `frame` on this edge, which ends any deeper call.
    pub fn visit(&mut self, edge: Option<Edge>, frame: FrameId) -> &mut EdgeCalls {
        let depth = self.depths[frame];
        let first = || EdgeCalls { min_depth: depth, become_depth: 0, open: vec![], stands_still: false };
        let edge_calls = self.by_edge.entry(edge).or_insert_with(first);
        edge_calls.min_depth = edge_calls.min_depth.min(depth);
        while let Some(ended) = edge_calls.open.pop_if(|call| self.depths[*call] > depth) {
            self.instant_calls[ended].ends = true;
        }
        edge_calls
    }

    /// Records a call on this edge. A `become` also ends every open call.
    pub fn call(&mut self, edge: Option<Edge>, caller: FrameId, callee: FrameId, becomes: bool) {
        let edge_calls = self.visit(edge, caller);
        if becomes {
            edge_calls.become_depth = edge_calls.become_depth.max(edge_calls.min_depth);
            edge_calls.min_depth = 0;
            for left in std::mem::replace(&mut edge_calls.open, vec![callee]) {
                self.instant_calls[left] = InstantCalls { ends: true, changes_role: true };
            }
        } else if !edge_calls.open.contains(&callee) {
            edge_calls.open.push(callee);
        }
    }
}
