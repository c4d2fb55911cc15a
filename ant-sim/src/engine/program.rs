//! Both brains, decoded once for each direction.

use ant_core::{Brain, Cond, Instruction, Op, Place, Side, StateId};

use super::forecast;
use super::grid::{ALL_MARKERS, ANT, ANY_ANT, FIRST_MARKER, FOOD, HILL, LADEN, ROCK, Shape};
use super::node::{Node, Nodes, Pc};
use super::random::RANGE;
use crate::{Colour, DIRECTIONS};

pub struct Program {
    /// By colour, then direction, then state: states that follow each other share cache lines.
    nodes: Vec<Node>,
    /// How many states each brain has.
    sizes: [usize; 2],
    first_black: Pc,
    /// The grid whose offsets are in the nodes.
    shape: Shape,
}

impl Program {
    /// Decodes for worlds of this width.
    pub fn new(brains: &[Brain; 2], width: usize) -> Self {
        let (shape, sizes) = (Shape::new(width), brains.each_ref().map(|brain| brain.states().len()));
        let [red_nodes, black_nodes] = sizes.map(|size| usize::from(DIRECTIONS) * size);
        let count = red_nodes + black_nodes;
        assert!(u32::try_from(count * size_of::<Node>()).is_ok(), "the brains have over 22 million states");
        let offsets = shape.offsets().map(|offset| i16::try_from(offset).expect("no world is that wide"));
        let mut program =
            Program { nodes: Vec::with_capacity(count), sizes, first_black: Pc::at(red_nodes), shape };
        for (colour, brain) in Colour::ALL.into_iter().zip(brains) {
            let masks: Vec<u32> = brain.states().iter().map(|state| mask(state.op, colour)).collect();
            let relevant = forecast::relevance(brain, &masks);
            for direction in 0..DIRECTIONS {
                let directions = [5, 0, 1].map(|turn| (direction + turn) % DIRECTIONS);
                let decoder = Decoder {
                    first: directions.map(|direction| program.pc(colour, direction, 0).index()),
                    offsets: directions.map(|direction| offsets[usize::from(direction)]),
                };
                let states = brain.states().iter().zip(&masks).enumerate();
                program.nodes.extend(states.map(|(state, (&instruction, &mask))| {
                    decoder.node(state as StateId, instruction, mask, relevant[instruction.yes as usize])
                }));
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
        let colour = self.colour(pc);
        let direction = (pc.index() - self.first(colour)) / self.sizes[colour as usize];
        (colour, direction as u8, self.nodes().get(pc).state)
    }

    #[inline(always)]
    pub fn colour(&self, pc: Pc) -> Colour {
        if pc < self.first_black { Colour::Red } else { Colour::Black }
    }

    /// The index of a colour's first node.
    fn first(&self, colour: Colour) -> usize {
        [0, self.first_black.index()][colour as usize]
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

/// Decodes for one colour and direction. Each field is for the left, ahead and the right.
struct Decoder {
    /// The index of state 0.
    first: [usize; 3],
    offsets: [i16; 3],
}

impl Decoder {
    fn node(
        &self,
        state: StateId,
        Instruction { op, yes, no }: Instruction,
        mask: u32,
        relevant: u32,
    ) -> Node {
        let [left, ahead, right] = self.first;
        let first = match op {
            Op::Turn(Side::Left) => left,
            Op::Turn(Side::Right) => right,
            _ => ahead,
        };
        let [yes, no] = [yes, no].map(|state| Pc::at(first + state as usize));
        let (hit, miss, trigger) = match op {
            Op::Move | Op::Mark(_) => (no, yes, 0),
            Op::Unmark(_) | Op::PickUp | Op::Drop => (yes, no, mask),
            Op::Flip(1) => (yes, yes, u32::MAX),
            _ => (yes, no, u32::MAX),
        };
        let offset = match op {
            Op::Sense(Place::LeftAhead, _) => self.offsets[0],
            Op::Sense(Place::Ahead, _) | Op::Move => self.offsets[1],
            Op::Sense(Place::RightAhead, _) => self.offsets[2],
            _ => 0,
        };
        // Odds of `RANGE` or more all divide only 0.
        let reciprocal = if let Op::Flip(odds @ 2..) = op { u32::MAX / odds.min(RANGE) + 1 } else { 0 };
        Node {
            offset,
            draws: matches!(op, Op::Flip(_)).into(),
            inverted: !matches!(op, Op::Sense(..) | Op::Flip(2..) | Op::PickUp | Op::Mark(_)),
            state,
            mask,
            reciprocal,
            trigger,
            hit,
            miss,
            relevant,
        }
    }
}
