//! Finds the idle nodes of a brain: the `Goto`s, and the tests whose branches differ at most in idle nodes.
//!
//! That definition is circular, so this is a partition refinement, which assumes that every test is idle until its
//! two targets fall into different blocks. It extends Hopcroft's algorithm, and also takes O(n log n) time.
//!
//! A node that is known not to be idle is a *root*. Any other node behaves as its `yes` target does, and stays in that
//! target's block. So a block is a set of trees, and splitting it moves whole trees.

use ant_core::Instruction;

use super::graph::{Graph, NodeId, is_action};

/// The end of a linked list, or the block of a node from which no action can be reached.
const NONE: u32 = u32::MAX;

/// Returns for each node whether it is idle.
pub(super) fn idle_nodes(graph: &Graph) -> Vec<bool> {
    let by_yes = Predecessors::new(graph, |node| node.yes);
    let by_no = Predecessors::new(graph, |node| node.no);
    let mut partition = Partition {
        graph,
        by_yes: &by_yes,
        by_no: &by_no,
        members: vec![Member { block: NONE, position: NONE }; graph.nodes().len()],
        blocks: Vec::new(),
        touched: Vec::new(),
        splitters: Vec::new(),
        moving: Vec::new(),
    };
    partition.add_layers();
    let mut roots: Vec<_> = partition.blocks.iter().flat_map(|block| &block.roots).copied().collect();
    partition.split_by_op(&mut roots);
    partition.refine();
    partition.members.iter().map(|member| member.position == NONE).collect()
}

/// The predecessors of each node for one outcome, as linked lists.
struct Predecessors {
    /// The first predecessor of each node.
    first: Vec<NodeId>,
    /// For each node, the next node that has the same target.
    next: Vec<NodeId>,
}

impl Predecessors {
    fn new(graph: &Graph, target: fn(&Instruction) -> NodeId) -> Self {
        let mut first = vec![NONE; graph.nodes().len()];
        let link = |(id, node)| std::mem::replace(&mut first[target(node) as usize], id);
        let next = (0..).zip(graph.nodes()).map(link).collect();
        Predecessors { first, next }
    }

    fn of(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let unless_end = |node: NodeId| (node != NONE).then_some(node);
        let first = unless_end(self.first[node as usize]);
        std::iter::successors(first, move |&node| unless_end(self.next[node as usize]))
    }
}

/// The roots of nodes that may all behave alike.
struct Block {
    roots: Vec<NodeId>,
    /// How many roots, at the end of the list, the next split separates from the others.
    marked: usize,
}

/// Where a node is in the partition.
#[derive(Clone, Copy)]
struct Member {
    block: u32,
    /// The node's position among its block's roots, or [`NONE`] if it is not a root.
    position: u32,
}

struct Partition<'a> {
    graph: &'a Graph,
    by_yes: &'a Predecessors,
    by_no: &'a Predecessors,
    members: Vec<Member>,
    blocks: Vec<Block>,
    /// The blocks that have a marked root.
    touched: Vec<u32>,
    /// The blocks by which the others have not been split yet.
    splitters: Vec<u32>,
    /// The nodes that change their block in a split. This is kept only for its allocation.
    moving: Vec<NodeId>,
}

impl Partition<'_> {
    fn is_root(&self, node: NodeId) -> bool {
        self.members[node as usize].position != NONE
    }

    /// Returns the blocks of a node's two targets.
    fn target_blocks(&self, node: NodeId) -> [u32; 2] {
        let Instruction { yes, no, .. } = self.graph[node];
        [self.members[yes as usize].block, self.members[no as usize].block]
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
            self.blocks.push(Block { roots: roots.clone(), marked: 0 });
            self.splitters.push(layer);
            for (position, &root) in (0..).zip(&roots) {
                self.members[root as usize] = Member { block: layer, position };
            }
            let mut next_roots = Vec::new();
            let mut pending = roots;
            while let Some(member) = pending.pop() {
                for node in self.by_yes.of(member).chain(self.by_no.of(member)) {
                    if self.members[node as usize].block != NONE {
                        continue;
                    }
                    if self.target_blocks(node) == [layer, layer] {
                        self.members[node as usize].block = layer;
                        pending.push(node);
                    } else {
                        next_roots.push(node);
                    }
                }
            }
            next_roots.retain(|&node| self.members[node as usize].block == NONE);
            roots = next_roots;
        }
    }

    /// Splits blocks until the roots of each block have their targets in the same blocks.
    ///
    /// A split gives the new number to the smaller part, so using each number once visits a node O(log n) times. The
    /// newest block goes first, because its nodes are still in the cache.
    fn refine(&mut self) {
        let mut splitter = Vec::new();
        let mut new_roots = Vec::new();
        while let Some(block) = self.splitters.pop() {
            self.collect_trees(&self.blocks[block as usize].roots, usize::MAX, &mut splitter);

            new_roots.clear();
            for &member in &splitter {
                for node in self.by_yes.of(member).chain(self.by_no.of(member)) {
                    let [yes, no] = self.target_blocks(node);
                    if yes != no && !self.is_root(node) {
                        new_roots.push(node);
                    }
                }
            }
            self.split_by_op(&mut new_roots);

            for predecessors in [self.by_yes, self.by_no] {
                for node in splitter.iter().flat_map(|&member| predecessors.of(member)) {
                    if self.is_root(node) {
                        self.mark(node);
                    }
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
        let Member { block: id, position } = self.members[node as usize];
        let block = &mut self.blocks[id as usize];
        if position == NONE {
            self.members[node as usize].position = block.roots.len() as u32;
            block.roots.push(node);
        } else if block.roots.len() == 1 {
            return;
        } else {
            let last_unmarked = block.roots.len() - block.marked - 1;
            self.members[block.roots[last_unmarked] as usize].position = position;
            self.members[node as usize].position = last_unmarked as u32;
            block.roots.swap(position as usize, last_unmarked);
        }
        if block.marked == 0 {
            self.touched.push(id);
        }
        block.marked += 1;
    }

    /// Separates the trees of the marked roots from the rest of their blocks, and clears the marks.
    fn split_marked(&mut self) {
        let mut moving = std::mem::take(&mut self.moving);
        while let Some(id) = self.touched.pop() {
            let block = &mut self.blocks[id as usize];
            let unmarked = block.roots.len() - std::mem::take(&mut block.marked);
            if unmarked == 0 {
                continue;
            }
            let mut roots = block.roots.split_off(unmarked);
            for (position, &root) in (0..).zip(&roots) {
                self.members[root as usize].position = position;
            }
            // The size of neither part is known, and a split may cost only as much as the smaller one. So both are
            // tried, with a budget that doubles.
            let mut budget = 8;
            while !self.collect_trees(&roots, budget, &mut moving) {
                if self.collect_trees(&self.blocks[id as usize].roots, budget, &mut moving) {
                    std::mem::swap(&mut roots, &mut self.blocks[id as usize].roots);
                    break;
                }
                budget *= 2;
            }
            let new = self.blocks.len() as u32;
            for &node in &moving {
                self.members[node as usize].block = new;
            }
            self.blocks.push(Block { roots, marked: 0 });
            self.splitters.push(new);
        }
        self.moving = moving;
    }

    /// Fills `nodes` with the trees of `roots`. Gives up, and returns false, if that takes more than `budget` roots
    /// and edges.
    fn collect_trees(&self, roots: &[NodeId], budget: usize, nodes: &mut Vec<NodeId>) -> bool {
        let mut cost = roots.len();
        if cost > budget {
            return false;
        }
        nodes.clear();
        nodes.extend_from_slice(roots);
        let mut expanded = 0;
        while let Some(&parent) = nodes.get(expanded) {
            for node in self.by_yes.of(parent) {
                cost += 1;
                if cost > budget {
                    return false;
                }
                if !self.is_root(node) {
                    nodes.push(node);
                }
            }
            expanded += 1;
        }
        true
    }
}
