//! Both brains, decoded once for each direction.

use ant_core::{Brain, Cond, Instruction, Op, Place, Side, StateId};

use super::forecast;
use super::grid::{ALL_MARKERS, ANT, ANY_ANT, FIRST_MARKER, FOOD, HILL, LADEN, ROCK, Shape};
use super::node::{Node, Nodes, Pc, Tag};
use super::random::RANGE;
use crate::{Colour, DIRECTIONS};

pub struct Program {
    /// By colour, then direction, then state: states that follow each other share cache lines.
    nodes: Vec<Node>,
    /// How many states each brain has.
    sizes: [usize; 2],
    /// The grid whose offsets are in the nodes.
    shape: Shape,
}

impl Program {
    /// Decodes for worlds of this width.
    pub fn new(brains: &[Brain; 2], width: usize) -> Self {
        let (shape, sizes) = (Shape::new(width), brains.each_ref().map(|brain| brain.states().len()));
        let count = usize::from(DIRECTIONS) * (sizes[0] + sizes[1]);
        assert!(u32::try_from(count * size_of::<Node>()).is_ok(), "the brains have over 22 million states");
        let offsets = shape.offsets().map(|offset| offset as i32);
        let mut program = Program { nodes: Vec::with_capacity(count), sizes, shape };
        for (colour, brain) in Colour::ALL.into_iter().zip(brains) {
            let masks: Vec<u32> = brain.states().iter().map(|state| mask(state.op, colour)).collect();
            let relevant = forecast::relevance(brain, &masks);
            let node = |(state, (&instruction, &mask)): (usize, (&Instruction, _))| {
                decode(colour, state as StateId, instruction, mask, relevant[instruction.yes as usize])
            };
            let templates: Vec<Template> = brain.states().iter().zip(&masks).enumerate().map(node).collect();
            for direction in 0..DIRECTIONS {
                let sides = [5, 0, 1].map(|turn| (direction + turn) % DIRECTIONS);
                let firsts = sides.map(|side| program.pc(colour, side, 0));
                let [left, ahead, right] = sides.map(|side| offsets[usize::from(side)]);
                program.nodes.extend(
                    templates.iter().map(|template| template.facing(firsts, [left, ahead, right, 0])),
                );
            }
        }
        program
    }

    /// Whether it was decoded for worlds of this width.
    pub fn fits(&self, width: usize) -> bool {
        self.shape == Shape::new(width)
    }

    #[inline(always)]
    pub fn nodes(&self) -> Nodes<'_> {
        Nodes(&self.nodes)
    }

    /// It panics unless the program has such a node, since the inner loop follows a `Pc` unchecked.
    pub fn pc(&self, colour: Colour, direction: u8, state: StateId) -> Pc {
        let size = self.sizes[colour as usize];
        assert!(direction < DIRECTIONS && (state as usize) < size, "the {colour} brain has no state {state}");
        Pc::at(self.first(colour) + usize::from(direction) * size + state as usize)
    }

    /// The reverse of [`Program::pc`].
    pub fn locate(&self, pc: Pc) -> (Colour, u8, StateId) {
        let tag = self.nodes().get(pc).tag;
        let direction = (pc.index() - self.first(tag.colour())) / self.sizes[tag.colour() as usize];
        (tag.colour(), direction as u8, tag.state())
    }

    /// The index of a colour's first node.
    fn first(&self, colour: Colour) -> usize {
        [0, usize::from(DIRECTIONS) * self.sizes[0]][colour as usize]
    }
}

/// The flags that an instruction tests. One that changes the world tests whether there is anything to do.
fn mask(op: Op, colour: Colour) -> u32 {
    let (own, foe) = (colour as usize, colour.other() as usize);
    match op {
        Op::Sense(_, Cond::Friend) => ANT[own],
        Op::Sense(_, Cond::Foe) => ANT[foe],
        Op::Sense(_, Cond::FriendWithFood) | Op::Drop => LADEN[own],
        Op::Sense(_, Cond::FoeWithFood) => LADEN[foe],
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

/// A node with no direction yet. Its targets count from state 0, and its offset is 0.
struct Template {
    node: Node,
    /// The cell that it tests.
    tests: usize,
    /// The way that the ant faces afterwards.
    faces: usize,
}

const LEFT: usize = 0;
const AHEAD: usize = 1;
const RIGHT: usize = 2;
const HERE: usize = 3;

impl Template {
    /// `firsts` are state 0 facing each side, and `offsets` lead to the cell on each side.
    fn facing(&self, firsts: [Pc; 3], offsets: [i32; 4]) -> Node {
        let (first, node) = (firsts[self.faces], self.node);
        Node { offset: offsets[self.tests], hit: first.plus(node.hit), miss: first.plus(node.miss), ..node }
    }
}

fn decode(colour: Colour, state: StateId, instruction: Instruction, mask: u32, relevant: u32) -> Template {
    let op = instruction.op;
    let [yes, no] = [instruction.yes, instruction.no].map(|state| Pc::at(state as usize));
    let (hit, miss, trigger) = match op {
        Op::Move | Op::Mark(_) => (no, yes, 0),
        Op::Unmark(_) | Op::PickUp | Op::Drop => (yes, no, mask),
        Op::Flip(1) => (yes, yes, u32::MAX),
        _ => (yes, no, u32::MAX),
    };
    let (tests, faces) = match op {
        Op::Sense(Place::LeftAhead, _) => (LEFT, AHEAD),
        Op::Sense(Place::Ahead, _) | Op::Move => (AHEAD, AHEAD),
        Op::Sense(Place::RightAhead, _) => (RIGHT, AHEAD),
        Op::Turn(Side::Left) => (HERE, LEFT),
        Op::Turn(Side::Right) => (HERE, RIGHT),
        _ => (HERE, AHEAD),
    };
    // Odds of `RANGE` or more all divide only 0.
    let reciprocal = if let Op::Flip(odds @ 2..) = op { u32::MAX / odds.min(RANGE) + 1 } else { 0 };
    let tag = Tag::new(colour, state, op);
    Template { node: Node { offset: 0, tag, mask, reciprocal, trigger, hit, miss, relevant }, tests, faces }
}
