//! Decoded instructions. Every kind of instruction becomes the same test, followed by one of two branches.
//!
//! A test *hits* if the cell has a flag of the node's mask, or if a `Flip` draws 0. Otherwise it *misses*.

use ant_core::{Op, StateId};

use super::grid::CellIndex;
use crate::Colour;

/// An ant's program counter, which stands for its colour, direction and state.
///
/// The low half is the byte offset of a [`Node`]. The high half is the offset from the ant's cell to the cell
/// that the node tests, so that the inner loop can load the node and the cell in parallel. Below that offset is a bit
/// that says whether the node is a `Move`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pc(u64);

impl Pc {
    /// Creates the `Pc` of node number `index`, which tests the cell at `offset` from the ant's.
    pub fn new(index: usize, offset: isize) -> Self {
        Pc((offset as u64) << 33 | (index * size_of::<Node>()) as u64)
    }

    /// Returns the same `Pc`, marked as that of a `Move`.
    pub fn of_move(self) -> Self {
        Pc(self.0 | 1 << 32)
    }

    /// Returns the `Pc` that is `states` nodes further on, and tests the same cell.
    pub fn plus(self, states: StateId) -> Self {
        Pc(self.0 + u64::from(states) * size_of::<Node>() as u64)
    }

    pub fn index(self) -> usize {
        self.byte_offset() as usize / size_of::<Node>()
    }

    /// Returns the byte offset of the node.
    #[inline(always)]
    pub fn byte_offset(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub fn is_move(self) -> bool {
        self.0 >> 32 & 1 == 1
    }

    /// Returns whether the node tests the ant's own cell.
    #[inline(always)]
    pub fn is_here(self) -> bool {
        self.0 >> 33 == 0
    }

    /// Returns the cell that the node tests for an ant on `cell`.
    #[inline(always)]
    pub fn target(self, cell: u32) -> CellIndex {
        cell.wrapping_add((self.0 as i64 >> 33) as u32) as CellIndex
    }
}

/// A `Pc` with a small number in its low bits, which are free because nodes are aligned to their size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PackedPc(u64);

impl PackedPc {
    pub const MAX_NUMBER: u32 = size_of::<Node>() as u32 - 1;

    pub fn new(pc: Pc, number: u32) -> Self {
        PackedPc(pc.0 | u64::from(number & Self::MAX_NUMBER))
    }

    #[inline(always)]
    pub fn pc(self) -> Pc {
        Pc(self.0 & !u64::from(Self::MAX_NUMBER))
    }

    #[inline(always)]
    pub fn number(self) -> u32 {
        self.0 as u32 & Self::MAX_NUMBER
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
    /// The `Flip` of a sleeping ant has hit, so the ant must wake.
    Alarm,
    /// An observer wants to hear of this step, which does nothing else.
    Report,
}

/// One result of a test: the next `Pc`, and any [`Effect`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Branch(PackedPc);

impl Branch {
    pub fn new(next: Pc, effect: Option<Effect>) -> Self {
        Branch(PackedPc::new(next, effect.map_or(0, |effect| effect as u32)))
    }

    /// Relocates a branch whose target is relative to node 0. The new target is relative to `first`, and
    /// tests the same cell as `first`.
    pub fn relative_to(self, first: Pc) -> Self {
        Branch(PackedPc(self.0.0 + first.0))
    }

    /// Returns the next `Pc`, if the branch has no effect.
    #[inline(always)]
    pub fn next_without_effect(self) -> Option<Pc> {
        (self.0.number() == 0).then_some(Pc(self.0.0))
    }

    #[inline(always)]
    pub fn has_effect(self, effect: Effect) -> bool {
        self.0.number() == effect as u32
    }

    /// Returns the effect, and panics if the branch has none.
    #[inline(always)]
    pub fn effect(self) -> Effect {
        use Effect::*;
        [Move, Toggle, PickUp, Drop, Alarm, Report][self.0.number() as usize - 1]
    }

    #[inline(always)]
    pub fn next(self) -> Pc {
        self.0.pc()
    }
}

/// A node's state, its colour and three flags, packed in one word so that two nodes fill a cache line.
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

    /// Returns how many random numbers the instruction uses: 1 for a `Flip`, and otherwise 0.
    #[inline(always)]
    pub fn draws(self) -> usize {
        (self.0 >> 2 & 1) as usize
    }

    #[inline(always)]
    pub fn colour(self) -> Colour {
        if self.0 >> 3 & 1 == 0 { Colour::Red } else { Colour::Black }
    }

    /// Returns whether the instruction succeeds after a hit or a miss. The one exception is a `PickUp` by an
    /// ant that already carries food, which fails even after a hit.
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
    /// Returns whether the test hits, given a cell's flags and the next random number.
    ///
    /// One comparison covers both kinds of test. For a sense it is `0 < flags & mask`. For `Flip n` it is
    /// `number * reciprocal < reciprocal`, which holds exactly when `n` divides the number.
    #[inline(always)]
    pub fn hits(&self, flags: u32, number: u32) -> bool {
        number.wrapping_mul(self.reciprocal) < self.reciprocal | flags & self.mask
    }

    /// Returns whether both branches are equal, so that the test makes no difference.
    pub fn ignores_test(&self) -> bool {
        self.hit == self.miss
    }

    /// Returns the next `Pc`, unless the instruction has an effect. A `Flip` is taken to miss.
    pub fn next_without_effect(&self, flags: u32) -> Option<Pc> {
        if flags & self.mask != 0 { self.hit } else { self.miss }.next_without_effect()
    }
}

/// The nodes of both brains, borrowed so that their address can stay in a register.
///
/// A `Pc` *belongs to* the nodes if the `DecodedBrains` that owns them returned it, or if it comes from a
/// branch of one of them. Branches stay inside because the constructors of `Brain` check every jump.
#[derive(Clone, Copy)]
pub struct Nodes<'a>(pub &'a [Node]);

impl<'a> Nodes<'a> {
    /// Returns the node at `pc`, with no bounds check.
    ///
    /// # Safety
    ///
    /// `pc` must belong to these nodes.
    #[inline(always)]
    pub unsafe fn get(self, pc: Pc) -> &'a Node {
        let offset = pc.byte_offset() as usize;
        debug_assert!(offset < size_of_val(self.0) && offset.is_multiple_of(size_of::<Node>()));
        // SAFETY: a `Pc` that belongs to the nodes holds the byte offset of one of them.
        unsafe { &*self.0.as_ptr().byte_add(offset) }
    }
}
