//! One decoded instruction. Every kind is the same test and a jump.

use ant_core::{Op, StateId};

use super::grid::Spot;
use crate::Colour;

/// A colour, a direction and a state: the byte offset of their [`Node`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pc(u32);

impl Pc {
    /// The `Pc` of a program's node number `index`.
    pub fn at(index: usize) -> Self {
        Pc((index * size_of::<Node>()) as u32)
    }

    /// As many nodes further on as `other` is from the first.
    pub fn plus(self, other: Pc) -> Self {
        Pc(self.0 + other.0)
    }

    pub fn index(self) -> usize {
        self.0 as usize / size_of::<Node>()
    }

    pub fn bits(self) -> u32 {
        self.0
    }
}

/// The small facts about a [`Node`], in one word so that two nodes fill a cache line.
#[derive(Clone, Copy)]
pub struct Tag(u32);

impl Tag {
    pub fn new(colour: Colour, state: StateId, op: Op) -> Self {
        let miss_succeeds = !matches!(op, Op::Sense(..) | Op::Flip(2..) | Op::PickUp | Op::Mark(_));
        let draws = matches!(op, Op::Flip(_));
        Tag(state << 3 | u32::from(draws) << 2 | (colour as u32) << 1 | u32::from(miss_succeeds))
    }

    #[inline(always)]
    pub fn state(self) -> StateId {
        self.0 >> 3
    }

    /// How many random numbers the instruction uses: 1 for a `Flip`, or 0.
    #[inline(always)]
    pub fn draws(self) -> usize {
        (self.0 >> 2 & 1) as usize
    }

    #[inline(always)]
    pub fn colour(self) -> Colour {
        if self.0 >> 1 & 1 == 0 { Colour::Red } else { Colour::Black }
    }

    /// Whether the instruction succeeds, if it has no effect.
    #[inline(always)]
    pub fn succeeds(self, hit: bool) -> bool {
        hit != (self.0 & 1 == 1)
    }
}

/// An instruction as a test of one cell, or of a random number.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Node {
    /// From the ant to the cell.
    pub offset: i32,
    pub tag: Tag,
    /// The flags that make a hit.
    pub mask: u32,
    /// For `Flip n`, 2^32 / n rounded up. Otherwise 0.
    pub reciprocal: u32,
    /// What `flags & mask` is when the instruction changes the world. `u32::MAX` if it never does.
    pub trigger: u32,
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
        (self.tag.draws() == 0 && !self.has_effect(flags)).then_some(next)
    }
}

/// A program's nodes, borrowed so that their address can stay in a register.
#[derive(Clone, Copy)]
pub struct Nodes<'a>(pub &'a [Node]);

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
