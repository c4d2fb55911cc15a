//! One decoded instruction. Every kind is the same test and a jump.

use ant_core::StateId;

use super::grid::Spot;

/// A colour, a direction and a state: the byte offset of their [`Node`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pc(u32);

impl Pc {
    /// The `Pc` of a program's node number `index`.
    pub fn at(index: usize) -> Self {
        Pc((index * size_of::<Node>()) as u32)
    }

    pub fn index(self) -> usize {
        self.0 as usize / size_of::<Node>()
    }

    pub fn bits(self) -> u32 {
        self.0
    }
}

/// An instruction as a test of one cell, or of a random number.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Node {
    /// From the ant to the cell.
    pub offset: i16,
    /// How many random numbers it uses: 1 for a `Flip`, or 0.
    pub draws: u8,
    /// Whether a miss is the success, when the instruction has no effect.
    pub inverted: bool,
    /// The state that it was decoded from.
    pub state: StateId,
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
        spot.wrapping_add_signed(self.offset.into()) as Spot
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
