//! Finds the idle nodes of a brain: the `Goto`s, and the tests whose branches differ at most in idle nodes.
//!
//! That definition is circular, so this is a partition refinement, which assumes that every test is idle until its
//! two targets fall into different blocks. It extends Hopcroft's algorithm, and also takes O(n log n) time.
//!
//! A node that is known not to be idle is a *root*. Any other node behaves as its `yes` target does, and stays in that
//! target's block. So a block is a set of trees, and splitting it moves whole trees.

use std::mem;

use super::graph::{Graph, NodeId, is_action};

/// No node or no block. It ends a linked list, and is the block of a node from which no action can be reached.
const NONE: u32 = u32::MAX;

/// The indices of a node's two outcomes.
const YES: usize = 0;
const NO: usize = 1;

/// Returns for each node whether it is idle.
pub(super) fn idle_nodes(graph: &Graph) -> Vec<bool> {
    let mut partition = Partition::new(graph);
    partition.add_layers();
    let nodes = 0..graph.nodes().len() as NodeId;
    let mut roots: Vec<_> = nodes.filter(|&node| partition.member(node).is_root()).collect();
    partition.split_by_op(&mut roots);
    partition.refine();
    partition.members.iter().map(|member| !member.is_root()).collect()
}

/// All that the refinement reads about a node. Most visits to a node of a large brain miss the cache, so this is aligned
/// to lie in one cache line.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Member {
    block: u32,
    /// The node's `no` target, or [`NONE`] once the node is a root.
    no: NodeId,
    /// The node before a root in its [`Block`]'s list.
    previous_root: NodeId,
    /// The node after a root in that list.
    next_root: NodeId,
    /// For each outcome, the first node that has this node as its target.
    first_predecessor: [NodeId; 2],
    /// For each outcome, the next node that has the same target as this node.
    next_sibling: [NodeId; 2],
}

impl Member {
    const UNLINKED: Member = Member {
        block: NONE,
        no: NONE,
        previous_root: NONE,
        next_root: NONE,
        first_predecessor: [NONE; 2],
        next_sibling: [NONE; 2],
    };

    fn is_root(&self) -> bool {
        self.no == NONE
    }
}

/// The roots of nodes that may all behave alike, in two linked lists.
struct Block {
    /// The first root that is not marked.
    unmarked: NodeId,
    /// The first of the roots that the next split separates from the others.
    marked: NodeId,
}

struct Partition<'a> {
    graph: &'a Graph,
    members: Vec<Member>,
    blocks: Vec<Block>,
    /// The blocks that have a marked root.
    touched: Vec<u32>,
    /// The blocks by which the others have not been split yet.
    splitters: Vec<u32>,
    /// The nodes that change their block in a split. This is kept only for its allocation.
    moving: Vec<NodeId>,
}

impl<'a> Partition<'a> {
    /// Returns a partition with no blocks and no roots.
    fn new(graph: &'a Graph) -> Self {
        let mut members = vec![Member::UNLINKED; graph.nodes().len()];
        for (id, node) in (0..).zip(graph.nodes()) {
            members[id as usize].no = node.no;
            let mut link = |outcome: usize, target: NodeId| {
                let sibling = mem::replace(&mut members[target as usize].first_predecessor[outcome], id);
                members[id as usize].next_sibling[outcome] = sibling;
            };
            link(YES, node.yes);
            // An action that cannot fail has only one edge. A `Goto` keeps both, because `fill_layer` counts them.
            if node.op.is_test() || !is_action(node.op) {
                link(NO, node.no);
            }
        }
        Partition {
            graph,
            members,
            blocks: Vec::new(),
            touched: Vec::new(),
            splitters: Vec::new(),
            moving: Vec::new(),
        }
    }

    fn member(&self, node: NodeId) -> &Member {
        &self.members[node as usize]
    }

    fn predecessors(&self, node: NodeId, outcome: usize) -> impl Iterator<Item = NodeId> {
        let first = self.member(node).first_predecessor[outcome];
        linked_list(first, move |node| self.member(node).next_sibling[outcome])
    }

    /// Makes the first blocks, so that every loop of tests that an ant can leave has a root. Without that, the test of
    /// a waiting loop would seem idle: if it is idle, then both its branches lead to the end of the loop.
    ///
    /// The roots of the first layer are the actions. Those of each later layer are the tests with one target in the
    /// layer before. A layer also holds the nodes from which every path leads to one of its roots.
    fn add_layers(&mut self) {
        let nodes = (0..).zip(self.graph.nodes());
        let mut roots: Vec<NodeId> = nodes.filter(|(_, node)| is_action(node.op)).map(|(id, _)| id).collect();
        while !roots.is_empty() {
            let layer = self.blocks.len() as u32;
            let mut first = NONE;
            for &root in &roots {
                self.members[root as usize].block = layer;
                self.prepend_root(root, first);
                first = root;
            }
            self.add_block(first);
            roots = self.fill_layer(layer, roots);
        }
    }

    /// Adds the nodes that have both targets in a layer to it, starting from its roots. Returns the next layer's roots.
    fn fill_layer(&mut self, layer: u32, mut queue: Vec<NodeId>) -> Vec<NodeId> {
        let mut next_roots = Vec::new();
        let mut expanded = 0;
        while let Some(&target) = queue.get(expanded) {
            for outcome in [YES, NO] {
                let mut node = self.member(target).first_predecessor[outcome];
                while node != NONE {
                    // A node's first edge into the layer puts it in the next layer, and its second puts it in this one.
                    let member = &mut self.members[node as usize];
                    if member.block == NONE {
                        member.block = layer + 1;
                        next_roots.push(node);
                    } else if member.block == layer + 1 {
                        member.block = layer;
                        queue.push(node);
                    }
                    node = member.next_sibling[outcome];
                }
            }
            expanded += 1;
        }
        next_roots.retain(|&node| self.member(node).block != layer);
        next_roots
    }

    fn add_block(&mut self, first_root: NodeId) {
        self.splitters.push(self.blocks.len() as u32);
        self.blocks.push(Block { unmarked: first_root, marked: NONE });
    }

    /// Makes a root of `node`, and links it before the list that starts at `first`.
    fn prepend_root(&mut self, node: NodeId, first: NodeId) {
        let member = &mut self.members[node as usize];
        member.no = NONE;
        member.previous_root = NONE;
        member.next_root = first;
        if first != NONE {
            self.members[first as usize].previous_root = node;
        }
    }

    /// Splits blocks until the roots of each block have their targets in the same blocks.
    ///
    /// A split gives the new number to the smaller part, so using each number once visits a node O(log n) times. The
    /// newest block goes first, because its nodes are still in the cache.
    fn refine(&mut self) {
        let mut splitter = Vec::new();
        let mut new_roots = Vec::new();
        // For each outcome, the old and new roots whose target is in the splitter.
        let mut sources = [Vec::new(), Vec::new()];
        while let Some(block) = self.splitters.pop() {
            self.collect_trees(self.blocks[block as usize].unmarked, usize::MAX, &mut splitter);

            new_roots.clear();
            for &target in &splitter {
                for outcome in [YES, NO] {
                    for node in self.predecessors(target, outcome) {
                        let member = self.member(node);
                        if member.is_root() {
                            sources[outcome].push(node);
                        } else if member.block != self.member(member.no).block {
                            new_roots.push(node);
                            sources[outcome].push(node);
                        }
                    }
                }
            }
            self.split_by_op(&mut new_roots);

            for roots in &mut sources {
                for root in roots.drain(..) {
                    self.mark(root);
                }
                self.split_marked();
            }
        }
    }

    /// Makes roots of `nodes`, and separates those of each operation from all the other roots of their blocks.
    fn split_by_op(&mut self, nodes: &mut [NodeId]) {
        let graph = self.graph;
        let op = |node: &NodeId| graph[*node].op;
        nodes.sort_unstable_by_key(op);
        for group in nodes.chunk_by(|a, b| op(a) == op(b)) {
            for &node in group {
                self.mark(node);
            }
            self.split_marked();
        }
    }

    /// Marks a node that is not marked yet, and makes it a root if it is none.
    fn mark(&mut self, node: NodeId) {
        let member = *self.member(node);
        let block = &mut self.blocks[member.block as usize];
        if member.is_root() {
            match member.previous_root {
                NONE => block.unmarked = member.next_root,
                previous => self.members[previous as usize].next_root = member.next_root,
            }
            if member.next_root != NONE {
                self.members[member.next_root as usize].previous_root = member.previous_root;
            }
        }
        let first = mem::replace(&mut block.marked, node);
        if first == NONE {
            self.touched.push(member.block);
        }
        self.prepend_root(node, first);
    }

    /// Separates the trees of the marked roots from the rest of their blocks, and clears the marks.
    fn split_marked(&mut self) {
        let mut moving = mem::take(&mut self.moving);
        while let Some(id) = self.touched.pop() {
            let block = &mut self.blocks[id as usize];
            let mut leaving = mem::replace(&mut block.marked, NONE);
            let mut staying = block.unmarked;
            if staying == NONE {
                block.unmarked = leaving;
                continue;
            }
            // The size of neither part is known, and a split may cost only as much as the smaller one. So both are
            // tried, with a budget that doubles.
            let mut budget = 8;
            while !self.collect_trees(leaving, budget, &mut moving) {
                if self.collect_trees(staying, budget, &mut moving) {
                    mem::swap(&mut leaving, &mut staying);
                    break;
                }
                budget *= 2;
            }
            for &node in &moving {
                self.members[node as usize].block = self.blocks.len() as u32;
            }
            self.blocks[id as usize].unmarked = staying;
            self.add_block(leaving);
        }
        self.moving = moving;
    }

    /// Fills `nodes` with the trees of a list of roots. Gives up, and returns false, if that takes more than `budget`
    /// roots and edges.
    fn collect_trees(&self, first_root: NodeId, budget: usize, nodes: &mut Vec<NodeId>) -> bool {
        nodes.clear();
        let mut cost = 0;
        let mut expanded = 0;
        for root in linked_list(first_root, |root| self.member(root).next_root) {
            nodes.push(root);
            while let Some(&parent) = nodes.get(expanded) {
                for node in self.predecessors(parent, YES) {
                    cost += 1;
                    if cost > budget {
                        return false;
                    }
                    if !self.member(node).is_root() {
                        nodes.push(node);
                    }
                }
                expanded += 1;
            }
            cost += 1;
            if cost > budget {
                return false;
            }
        }
        true
    }
}

fn linked_list(first: NodeId, next: impl Fn(NodeId) -> NodeId) -> impl Iterator<Item = NodeId> {
    let unless_end = |node: NodeId| (node != NONE).then_some(node);
    std::iter::successors(unless_end(first), move |&node| unless_end(next(node)))
}
