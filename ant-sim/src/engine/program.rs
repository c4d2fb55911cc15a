//! Both brains, decoded once for each direction, so that every instruction is the same test and a jump.

use ant_core::{Brain, Cond, Instruction, Op, Place, Side, StateId};

use super::forecast;
use super::grid::{ALL_MARKERS, ANT, ANY_ANT, FIRST_MARKER, FOOD, HILL, LADEN, ROCK, Spot};
use super::random::RANGE;
use crate::{Colour, DIRECTIONS};

/// A colour, a direction and a state: the byte offset of their [`Node`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pc(u32);

impl Pc {
    pub fn bits(self) -> u32 {
        self.0
    }
}

/// An instruction as a test of one cell, or of a random number.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Node {
    /// From the ant to the cell.
    pub offset: i32,
    /// How many random numbers it uses: 1 for a `Flip`, or 0.
    pub draws: u32,
    /// The flags that make a hit.
    pub mask: u32,
    /// For `Flip n`, 2^32 / n rounded up. Otherwise 0.
    reciprocal: u32,
    /// What `flags & mask` is when the instruction changes the world. `u32::MAX` if it never does.
    trigger: u32,
    /// The next states. After an effect, a `Move` goes to `miss` and the others go to `hit`.
    pub hit: Pc,
    pub miss: Pc,
    /// For a `Move`, the part of the new surroundings that the next instructions look at.
    pub relevant: u32,
}

impl Node {
    /// The cell that an ant on `spot` tests.
    #[inline(always)]
    pub fn target(&self, spot: u32) -> Spot {
        spot.wrapping_add_signed(self.offset) as Spot
    }

    /// Both kinds of test in one comparison. A sense gives `0 < flags & mask`. A flip gives
    /// `number * reciprocal < reciprocal`, which holds just when `n` divides the number.
    #[inline(always)]
    pub fn hits(&self, flags: u32, number: u32) -> bool {
        number.wrapping_mul(self.reciprocal) < self.reciprocal | flags & self.mask
    }

    /// Whether the instruction changes the world, so that it is more than a jump.
    #[inline(always)]
    pub fn has_effect(&self, flags: u32) -> bool {
        flags & self.mask == self.trigger
    }

    /// Whether the cell makes no difference.
    pub fn is_idle(&self) -> bool {
        self.hit == self.miss && self.trigger == u32::MAX
    }

    /// The next state, unless the instruction has an effect or needs a random number.
    pub fn quiet_next(&self, flags: u32) -> Option<Pc> {
        let next = if flags & self.mask != 0 { self.hit } else { self.miss };
        (self.draws == 0 && !self.has_effect(flags)).then_some(next)
    }
}

pub struct Program {
    /// By colour, then direction, then state: states that follow each other share cache lines.
    nodes: Vec<Node>,
    brains: [Brain; 2],
}

impl Program {
    /// `offsets` lead to the neighbour in each direction.
    pub fn new(brains: [&Brain; 2], offsets: [isize; 6]) -> Self {
        let count = offsets.len() * (brains[0].states().len() + brains[1].states().len());
        assert!(u32::try_from(count * size_of::<Node>()).is_ok(), "the brains have over 22 million states");
        let mut program = Program { nodes: Vec::with_capacity(count), brains: brains.map(Brain::clone) };
        for (colour, brain) in Colour::ALL.into_iter().zip(brains) {
            let masks: Vec<u32> = brain.states().iter().map(|it| mask(it.op, colour)).collect();
            let relevant = forecast::relevance(brain, &masks);
            for direction in 0..DIRECTIONS {
                let decoder = Decoder {
                    first: [5, 0, 1].map(|turn| program.pc(colour, (direction + turn) % DIRECTIONS, 0)),
                    offsets: [5, 0, 1]
                        .map(|turn| offsets[usize::from((direction + turn) % DIRECTIONS)] as i32),
                };
                let nodes = brain.states().iter().zip(&masks);
                program
                    .nodes
                    .extend(nodes.map(|(&it, &mask)| decoder.node(it, mask, relevant[it.yes as usize])));
            }
        }
        program
    }

    #[inline(always)]
    pub fn nodes(&self) -> Nodes<'_> {
        Nodes(&self.nodes)
    }

    /// The `Pc` of a state that the colour's brain has.
    pub fn pc(&self, colour: Colour, direction: u8, state: StateId) -> Pc {
        let before = if colour == Colour::Red { 0 } else { self.red_nodes() };
        let index =
            before + usize::from(direction) * self.brains[colour as usize].states().len() + state as usize;
        Pc((index * size_of::<Node>()) as u32)
    }

    /// The reverse of [`Program::pc`].
    #[inline]
    pub fn locate(&self, pc: Pc) -> (Colour, u8, StateId) {
        let index = pc.0 as usize / size_of::<Node>();
        let (colour, index) =
            index.checked_sub(self.red_nodes()).map_or((Colour::Red, index), |it| (Colour::Black, it));
        let (index, states) = (index as u32, self.brains[colour as usize].states().len() as u32);
        (colour, (index / states) as u8, index % states)
    }

    #[inline]
    pub fn op(&self, colour: Colour, state: StateId) -> Op {
        self.brains[colour as usize].states()[state as usize].op
    }

    #[inline]
    fn red_nodes(&self) -> usize {
        usize::from(DIRECTIONS) * self.brains[0].states().len()
    }
}

/// A program's nodes, borrowed so that their address can stay in a register.
#[derive(Clone, Copy)]
pub struct Nodes<'a>(&'a [Node]);

impl<'a> Nodes<'a> {
    #[inline(always)]
    pub fn get(self, pc: Pc) -> &'a Node {
        debug_assert!(
            (pc.0 as usize) < size_of_val(self.0) && (pc.0 as usize).is_multiple_of(size_of::<Node>())
        );
        // SAFETY: an engine has one program, which made all its `Pc`s, and a `Brain` jumps only to its own states.
        unsafe { &*self.0.as_ptr().byte_add(pc.0 as usize) }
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
    /// State 0.
    first: [Pc; 3],
    offsets: [i32; 3],
}

impl Decoder {
    fn node(&self, Instruction { op, yes, no }: Instruction, mask: u32, relevant: u32) -> Node {
        let [left, ahead, right] = self.first;
        let first = match op {
            Op::Turn(Side::Left) => left,
            Op::Turn(Side::Right) => right,
            _ => ahead,
        };
        let [yes, no] = [yes, no].map(|state| Pc(first.0 + state * size_of::<Node>() as u32));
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
            mask,
            reciprocal,
            trigger,
            hit,
            miss,
            relevant,
        }
    }
}
