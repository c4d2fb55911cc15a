//! Decodes both brains into nodes, with one node for each state and direction.

use std::collections::BTreeSet;

use ant_core::{Brain, Cond, Instruction, Op, Place, Side, StateId};

use super::forecast;
use super::grid::{ALL_MARKERS, ANT, ANY_ANT, CARRYING, FIRST_MARKER, FOOD, GridLayout, HILL, ROCK};
use super::node::{Branch, Effect, Node, Nodes, Pc, Tag};
use super::random::RANGE;
use crate::{Colour, DIRECTIONS};

/// The smallest `n` for which an ant can sleep through `Flip n`. With a smaller one, the ant would wake too
/// soon to repay the cost of putting it to sleep.
const MIN_SLEEP_ODDS: u32 = 64;

/// Red's brain and black's, decoded for worlds of one width.
#[derive(Clone)]
pub struct DecodedBrains {
    /// The nodes, ordered by colour, direction and state, so that consecutive states share cache lines. The
    /// [alarms](Self::alarm) come last.
    nodes: Vec<Node>,
    /// For each state of each brain, what it tests.
    targets: [Vec<Target>; 2],
    /// The reciprocals of the `Flip`s that an ant can sleep through, in order. Each has an alarm.
    alarm_reciprocals: Vec<u32>,
    /// The layout of the grid whose cell offsets are in the nodes.
    layout: GridLayout,
}

impl DecodedBrains {
    /// Decodes the brains for worlds of this width.
    pub fn new(brains: &[Brain; 2], width: usize) -> Self {
        let targets =
            brains.each_ref().map(|brain| brain.states().iter().map(|state| target(state.op)).collect());
        let alarm_reciprocals = alarm_reciprocals(brains);
        let mut decoded =
            DecodedBrains { nodes: vec![], targets, alarm_reciprocals, layout: GridLayout::new(width) };
        let states = decoded.targets[0].len() + decoded.targets[1].len();
        let count = usize::from(DIRECTIONS) * states + decoded.alarm_reciprocals.len();
        let bytes = count as u64 * size_of::<Node>() as u64;
        assert!(u32::try_from(bytes).is_ok(), "the brains have over 22 million states");
        decoded.nodes.reserve_exact(count);
        for (colour, brain) in Colour::ALL.into_iter().zip(brains) {
            decoded.add_brain(colour, brain);
        }
        decoded.add_alarms();
        decoded
    }

    fn add_brain(&mut self, colour: Colour, brain: &Brain) {
        let masks: Vec<u32> = brain.states().iter().map(|state| mask(state.op, colour)).collect();
        let relevant = forecast::relevant_flags(brain, &masks);
        let targets = &self.targets[colour as usize];
        let template = |(state, &instruction): (usize, &Instruction)| {
            let tag = Tag::new(colour, state as StateId, instruction.op);
            Template::new(instruction, tag, masks[state], relevant[instruction.yes as usize], targets)
        };
        let templates: Vec<Template> = brain.states().iter().enumerate().map(template).collect();
        for direction in 0..DIRECTIONS {
            let base_pcs = [5, 0, 1].map(|turn| self.base_pcs(colour, (direction + turn) % DIRECTIONS));
            self.nodes.extend(templates.iter().map(|template| template.facing(&base_pcs)));
        }
    }

    fn add_alarms(&mut self) {
        let tag = Tag::new(Colour::Red, 0, Op::Flip(MIN_SLEEP_ODDS));
        for &reciprocal in &self.alarm_reciprocals {
            let itself = Pc::new(self.nodes.len(), 0);
            let hit = Branch::new(itself, Some(Effect::Alarm));
            let miss = Branch::new(itself, None);
            self.nodes.push(Node { tag, mask: 0, reciprocal, relevant: 0, hit, miss });
        }
    }

    /// Returns a copy in which each wanted branch has an effect. Every `Pc` of these brains belongs to the copy too.
    pub fn reporting(&self, is_wanted: impl Fn(Colour, StateId, bool) -> bool) -> Self {
        let mut copy = self.clone();
        let alarms = copy.nodes.len() - copy.alarm_reciprocals.len();
        for Node { tag, hit, miss, .. } in &mut copy.nodes[..alarms] {
            for (branch, is_hit) in [(hit, true), (miss, false)] {
                if is_wanted(tag.colour(), tag.state(), tag.succeeds(is_hit))
                    && let Some(next) = branch.next_without_effect()
                {
                    *branch = Branch::new(next, Some(Effect::Report));
                }
            }
        }
        copy
    }

    pub fn state_count(&self, colour: Colour) -> usize {
        self.targets[colour as usize].len()
    }

    /// Returns whether the brains were decoded for worlds of this width.
    pub fn fits(&self, width: usize) -> bool {
        self.layout == GridLayout::new(width)
    }

    #[inline(always)]
    pub fn nodes(&self) -> Nodes<'_> {
        Nodes(&self.nodes)
    }

    /// Returns the `Pc` of an ant. It panics unless there is such a node, since the inner loop follows a `Pc`
    /// with no bounds check.
    pub fn pc(&self, colour: Colour, direction: u8, state: StateId) -> Pc {
        let target = self.targets[colour as usize].get(state as usize).filter(|_| direction < DIRECTIONS);
        let Some(&target) = target else { panic!("the {colour} brain has no state {state}") };
        self.base_pcs(colour, direction)[target as usize].plus(state)
    }

    /// Returns the alarm for a `Flip`, unless its odds are below [`MIN_SLEEP_ODDS`] or its hits are reported. An alarm
    /// is a node that a sleeping ant runs in place of the `Flip`. It makes the same test, and wakes the ant on a hit.
    pub fn alarm(&self, flip: &Node) -> Option<Pc> {
        flip.hit.next_without_effect()?;
        let index = self.alarm_reciprocals.binary_search(&flip.reciprocal).ok()?;
        Some(Pc::new(self.nodes.len() - self.alarm_reciprocals.len() + index, 0))
    }

    /// Returns the colour, direction and state that a `Pc` stands for.
    pub fn locate(&self, pc: Pc) -> (Colour, u8, StateId) {
        let tag = self.nodes[pc.index()].tag;
        let direction = (pc.index() - self.first(tag.colour())) / self.targets[tag.colour() as usize].len();
        (tag.colour(), direction as u8, tag.state())
    }

    /// Returns the index of a colour's first node.
    fn first(&self, colour: Colour) -> usize {
        [0, usize::from(DIRECTIONS) * self.targets[0].len()][colour as usize]
    }

    fn base_pcs(&self, colour: Colour, direction: u8) -> BasePcs {
        let index = self.first(colour) + usize::from(direction) * self.targets[colour as usize].len();
        let neighbour = |turn: u8| self.layout.offsets()[usize::from((direction + turn) % DIRECTIONS)];
        let [here, ahead, left, right] =
            [0, neighbour(0), neighbour(5), neighbour(1)].map(|offset| Pc::new(index, offset));
        [here, ahead, left, right, ahead.of_move()]
    }
}

/// Returns the value of [`Node::reciprocal`] for an instruction.
fn reciprocal(op: Op) -> u32 {
    // Every random number is below `RANGE`, so all odds from `RANGE` up hit on 0 alone.
    if let Op::Flip(odds @ 2..) = op { u32::MAX / odds.min(RANGE) + 1 } else { 0 }
}

fn alarm_reciprocals(brains: &[Brain; 2]) -> Vec<u32> {
    let ops = brains.iter().flat_map(Brain::states).map(|state| state.op);
    let flips = ops.filter(|op| matches!(op, Op::Flip(MIN_SLEEP_ODDS..)));
    flips.map(reciprocal).collect::<BTreeSet<_>>().into_iter().collect()
}

/// The cell that an instruction tests, and whether it moves there. The high half of a [`Pc`] depends only on this.
#[derive(Clone, Copy)]
enum Target {
    Here,
    Ahead,
    LeftAhead,
    RightAhead,
    Move,
}

/// For each [`Target`], the `Pc` that state 0 would have with that target.
type BasePcs = [Pc; 5];

fn target(op: Op) -> Target {
    match op {
        Op::Move => Target::Move,
        Op::Sense(Place::Ahead, _) => Target::Ahead,
        Op::Sense(Place::LeftAhead, _) => Target::LeftAhead,
        Op::Sense(Place::RightAhead, _) => Target::RightAhead,
        _ => Target::Here,
    }
}

/// Returns the flags that an instruction tests. An instruction that changes the world tests whether there is
/// anything to change.
fn mask(op: Op, colour: Colour) -> u32 {
    let own = colour as usize;
    let foe = colour.other() as usize;
    match op {
        Op::Sense(_, Cond::Friend) => ANT[own],
        Op::Sense(_, Cond::Foe) => ANT[foe],
        Op::Sense(_, Cond::FriendWithFood) | Op::Drop => CARRYING[own],
        Op::Sense(_, Cond::FoeWithFood) => CARRYING[foe],
        Op::Sense(_, Cond::Food) | Op::PickUp => FOOD,
        Op::Sense(_, Cond::Rock) => ROCK,
        Op::Sense(_, Cond::FoeMarker) => ALL_MARKERS * FIRST_MARKER[foe],
        Op::Sense(_, Cond::Home) => HILL[own],
        Op::Sense(_, Cond::FoeHome) => HILL[foe],
        Op::Sense(_, Cond::Marker(bit)) | Op::Mark(bit) | Op::Unmark(bit) => FIRST_MARKER[own] << bit,
        Op::Move => ROCK | ANY_ANT,
        Op::Turn(_) | Op::Flip(_) | Op::Goto => 0,
    }
}

/// A node that has no direction yet. Its branches are relative to node 0, and test the ant's own cell.
struct Template {
    node: Node,
    /// The cells that are really tested after a hit and after a miss.
    next_targets: [Target; 2],
    /// The way that the ant faces afterwards: 0 for left, 1 for ahead and 2 for right.
    faces: usize,
}

impl Template {
    fn new(
        Instruction { op, yes, no }: Instruction,
        tag: Tag,
        mask: u32,
        relevant: u32,
        targets: &[Target],
    ) -> Self {
        let branches = match op {
            Op::Move => [(no, None), (yes, Some(Effect::Move))],
            Op::Mark(_) => [(yes, None), (yes, Some(Effect::Toggle))],
            Op::Unmark(_) => [(yes, Some(Effect::Toggle)), (yes, None)],
            Op::PickUp => [(yes, Some(Effect::PickUp)), (no, None)],
            Op::Drop => [(yes, Some(Effect::Drop)), (yes, None)],
            Op::Flip(1) => [(yes, None); 2],
            _ => [(yes, None), (no, None)],
        };
        let [hit, miss] = branches.map(|(state, effect)| Branch::new(Pc::default().plus(state), effect));
        let faces = match op {
            Op::Turn(Side::Left) => 0,
            Op::Turn(Side::Right) => 2,
            _ => 1,
        };
        let reciprocal = reciprocal(op);
        let next_targets = branches.map(|(state, _)| targets[state as usize]);
        Template { node: Node { tag, mask, reciprocal, relevant, hit, miss }, next_targets, faces }
    }

    /// Returns the node for one direction. `base_pcs` holds [`DecodedBrains::base_pcs`] for the direction to its left,
    /// for the direction itself, and for the one to its right.
    fn facing(&self, base_pcs: &[BasePcs; 3]) -> Node {
        let [after_hit, after_miss] = self.next_targets.map(|target| base_pcs[self.faces][target as usize]);
        Node {
            hit: self.node.hit.relative_to(after_hit),
            miss: self.node.miss.relative_to(after_miss),
            ..self.node
        }
    }
}
