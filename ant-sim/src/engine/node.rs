//! One decoded instruction. Every kind is the same test and a jump.

use ant_core::{Op, StateId};

use super::grid::Spot;
use crate::Colour;

/// A colour, a direction and a state: the place of their [`Node`], and the cell that it tests.
///
/// With the cell here, the inner loop loads the cell and the node side by side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pc(u64);

impl Pc {
    /// The `Pc` of a program's node number `index`, whose cell is `offset` away from the ant.
    pub fn new(index: usize, offset: isize) -> Self {
        Pc((offset as u64) << 32 | (index * size_of::<Node>()) as u64)
    }

    /// The node of so many states further on, with the same cell.
    pub fn plus(self, states: StateId) -> Self {
        Pc(self.0 + u64::from(states) * size_of::<Node>() as u64)
    }

    pub fn index(self) -> usize {
        self.place() as usize / size_of::<Node>()
    }

    /// The byte offset of its node.
    #[inline(always)]
    pub fn place(self) -> u32 {
        self.0 as u32
    }

    /// Whether it tests the ant's own cell.
    #[inline(always)]
    pub fn is_here(self) -> bool {
        self.0 >> 32 == 0
    }

    /// The cell that an ant on `spot` tests.
    #[inline(always)]
    pub fn target(self, spot: u32) -> Spot {
        spot.wrapping_add((self.0 >> 32) as u32) as Spot
    }
}

/// A `Pc`, with a small number in the low bits that a node's size leaves free.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Packed(u64);

impl Packed {
    pub const MOST: u32 = size_of::<Node>() as u32 - 1;

    pub fn new(pc: Pc, number: u32) -> Self {
        Packed(pc.0 | u64::from(number & Self::MOST))
    }

    #[inline(always)]
    pub fn pc(self) -> Pc {
        Pc(self.0 & !u64::from(Self::MOST))
    }

    #[inline(always)]
    pub fn number(self) -> u32 {
        self.0 as u32 & Self::MOST
    }
}

/// What an instruction does, beyond a jump.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Move = 1,
    /// A `Mark` or an `Unmark`.
    Toggle,
    PickUp,
    Drop,
    /// The hit of a sleeper's `Flip`.
    Alarm,
}

/// One result of a test: the next `Pc`, and any [`Effect`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Branch(Packed);

impl Branch {
    pub fn new(next: Pc, effect: Option<Effect>) -> Self {
        Branch(Packed::new(next, effect.map_or(0, |effect| effect as u32)))
    }

    /// A branch that counts from the first node, made to count from `first` and to test its cell.
    pub fn counted_from(self, first: Pc) -> Self {
        Branch(Packed(self.0.0 + first.0))
    }

    /// The next `Pc`, if there is no effect.
    #[inline(always)]
    pub fn quiet(self) -> Option<Pc> {
        (self.0.number() == 0).then_some(Pc(self.0.0))
    }

    #[inline(always)]
    pub fn does(self, effect: Effect) -> bool {
        self.0.number() == effect as u32
    }

    /// It panics if there is none.
    #[inline(always)]
    pub fn effect(self) -> Effect {
        use Effect::*;
        [Move, Toggle, PickUp, Drop, Alarm][self.0.number() as usize - 1]
    }

    #[inline(always)]
    pub fn next(self) -> Pc {
        self.0.pc()
    }
}

/// The small facts about a [`Node`], in one word so that two nodes fill a cache line.
#[derive(Clone, Copy)]
pub struct Tag(u32);

impl Tag {
    pub fn new(colour: Colour, state: StateId, op: Op) -> Self {
        let miss_succeeds = !matches!(op, Op::Sense(..) | Op::Flip(2..) | Op::PickUp);
        let hit_succeeds = op != Op::Move;
        let draws = matches!(op, Op::Flip(_));
        let flags = u32::from(draws) << 2 | u32::from(hit_succeeds) << 1 | u32::from(miss_succeeds);
        Tag(state << 4 | (colour as u32) << 3 | flags)
    }

    #[inline(always)]
    pub fn state(self) -> StateId {
        self.0 >> 4
    }

    /// How many random numbers the instruction uses: 1 for a `Flip`, or 0.
    #[inline(always)]
    pub fn draws(self) -> usize {
        (self.0 >> 2 & 1) as usize
    }

    #[inline(always)]
    pub fn colour(self) -> Colour {
        if self.0 >> 3 & 1 == 0 { Colour::Red } else { Colour::Black }
    }

    /// Whether the instruction succeeds. The `PickUp` of a laden ant is the one that fails in spite of this.
    #[inline(always)]
    pub fn succeeds(self, hit: bool) -> bool {
        self.0 >> u32::from(hit) & 1 == 1
    }
}

/// An instruction as a test of one cell, or of a random number.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Node {
    pub tag: Tag,
    /// The flags that make a hit.
    pub mask: u32,
    /// For `Flip n`, 2^32 / n rounded up. Otherwise 0.
    pub reciprocal: u32,
    /// For a `Move`, the flags of the new cell that the next instructions look at.
    pub relevant: u32,
    pub hit: Branch,
    pub miss: Branch,
}

impl Node {
    /// Both kinds of test in one comparison. A sense gives `0 < flags & mask`. A flip gives
    /// `number * reciprocal < reciprocal`, which holds just when `n` divides the number.
    #[inline(always)]
    pub fn hits(&self, flags: u32, number: u32) -> bool {
        number.wrapping_mul(self.reciprocal) < self.reciprocal | flags & self.mask
    }

    /// Whether the cell makes no difference.
    pub fn is_idle(&self) -> bool {
        self.hit == self.miss
    }

    /// The next state, unless the instruction has an effect. A `Flip` misses.
    pub fn quiet_next(&self, flags: u32) -> Option<Pc> {
        if flags & self.mask != 0 { self.hit } else { self.miss }.quiet()
    }
}

/// A program's nodes, borrowed so that their address can stay in a register.
#[derive(Clone, Copy)]
pub struct Nodes<'a>(pub &'a [Node]);

impl<'a> Nodes<'a> {
    #[inline(always)]
    pub fn get(self, pc: Pc) -> &'a Node {
        let place = pc.place() as usize;
        debug_assert!(place < size_of_val(self.0) && place.is_multiple_of(size_of::<Node>()));
        // SAFETY: an engine has one program, which made all its `Pc`s, and a `Brain` jumps only to its own states.
        unsafe { &*self.0.as_ptr().byte_add(place) }
    }
}
