//! The match's random numbers, generated in batches so that a `Flip` only has to load one.
//!
//! The rules of the game define this linear congruential generator, and a seed must give the same match for
//! ever, so no library can replace it.

use super::group::GROUP_SIZE;

/// Every random number is below this.
pub const RANGE: u32 = 1 << 14;

const BATCH: usize = 1024;

/// How many consecutive states of the generator advance side by side, in a loop that the compiler vectorises.
const LANES: usize = GROUP_SIZE;

/// Returns the multiplier and the increment that advance the generator by `steps` steps at once.
const fn skip_ahead(steps: usize) -> (u32, u32) {
    if steps == 0 {
        return (1, 0);
    }
    let (multiplier, increment) = skip_ahead(steps - 1);
    (multiplier.wrapping_mul(22_695_477), increment.wrapping_mul(22_695_477).wrapping_add(1))
}

/// The generator, with a buffer of the numbers that it has made in advance.
#[derive(Clone)]
pub struct RandomBuffer {
    numbers: [u32; BATCH + LANES],
    /// The index of the next number.
    next: usize,
    lanes: [u32; LANES],
}

impl RandomBuffer {
    pub fn new(seed: u32) -> Self {
        // The rules discard three steps.
        let lanes = std::array::from_fn(|lane| skip_ahead(4 + lane))
            .map(|(multiplier, increment)| seed.wrapping_mul(multiplier).wrapping_add(increment));
        let mut random = RandomBuffer { numbers: [0; BATCH + LANES], next: 0, lanes };
        random.fill_from(0);
        random
    }

    /// Returns the upcoming numbers. There are always more of them than a group has ants.
    #[inline(always)]
    pub fn upcoming(&mut self) -> UpcomingNumbers<'_> {
        if self.next >= BATCH {
            self.next -= BATCH;
            self.numbers.copy_within(BATCH.., 0);
            self.fill_from(LANES);
        }
        UpcomingNumbers(self.numbers[self.next..].iter())
    }

    /// Marks all but the last `count` of the upcoming numbers as used.
    #[inline(always)]
    pub fn keep(&mut self, count: usize) {
        self.next = self.numbers.len() - count;
    }

    #[inline(never)]
    fn fill_from(&mut self, start: usize) {
        let (multiplier, increment) = const { skip_ahead(LANES) };
        for numbers in self.numbers[start..].chunks_exact_mut(LANES) {
            for (number, state) in numbers.iter_mut().zip(&mut self.lanes) {
                *number = (*state >> 16) % RANGE;
                *state = state.wrapping_mul(multiplier).wrapping_add(increment);
            }
        }
    }
}

/// The upcoming random numbers, as the inner loop sees them.
pub struct UpcomingNumbers<'a>(std::slice::Iter<'a, u32>);

impl UpcomingNumbers<'_> {
    #[inline(always)]
    pub fn left(&self) -> usize {
        self.0.len()
    }

    /// Returns the next number, and uses it up if `count` is 1.
    ///
    /// # Safety
    ///
    /// At least one number must be left, and `count` must be 0 or 1.
    #[inline(always)]
    pub unsafe fn draw(&mut self, count: usize) -> u32 {
        let numbers = self.0.as_slice();
        // SAFETY: the caller guarantees that `numbers` is not empty, and that `count` is at most 1.
        unsafe {
            self.0 = numbers.get_unchecked(count..).iter();
            *numbers.get_unchecked(0)
        }
    }
}
