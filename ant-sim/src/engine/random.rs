//! The match's random numbers, made ahead in bulk so that a `Flip` only has to load one.

use super::squad::SQUAD_SIZE;

/// Every random number is below this.
pub const RANGE: u32 = 1 << 14;

const BATCH: usize = 1024;

/// Consecutive states of the generator that advance side by side, which the compiler vectorises.
const LANES: usize = SQUAD_SIZE;

/// The multiplier and increment that take `steps` steps at once.
const fn leap(steps: usize) -> (u32, u32) {
    if steps == 0 {
        return (1, 0);
    }
    let (times, plus) = leap(steps - 1);
    (times.wrapping_mul(22_695_477), plus.wrapping_mul(22_695_477).wrapping_add(1))
}

#[derive(Clone)]
pub struct Random {
    numbers: [u32; BATCH + LANES],
    /// The index of the next number.
    next: usize,
    lanes: [u32; LANES],
}

impl Random {
    pub fn new(seed: u32) -> Self {
        // The rules discard three steps.
        let lanes = std::array::from_fn(|lane| leap(4 + lane))
            .map(|(times, plus)| seed.wrapping_mul(times).wrapping_add(plus));
        let mut random = Random { numbers: [0; BATCH + LANES], next: 0, lanes };
        random.fill_from(0);
        random
    }

    /// The numbers to come: more than a squad has ants.
    #[inline(always)]
    pub fn ahead(&mut self) -> Numbers<'_> {
        if self.next >= BATCH {
            self.next -= BATCH;
            self.numbers.copy_within(BATCH.., 0);
            self.fill_from(LANES);
        }
        Numbers(self.numbers[self.next..].iter())
    }

    /// Uses up all but the last `count` of the numbers ahead.
    #[inline(always)]
    pub fn keep(&mut self, count: usize) {
        self.next = self.numbers.len() - count;
    }

    #[inline(never)]
    fn fill_from(&mut self, start: usize) {
        let (times, plus) = const { leap(LANES) };
        for numbers in self.numbers[start..].chunks_exact_mut(LANES) {
            for (number, state) in numbers.iter_mut().zip(&mut self.lanes) {
                *number = (*state >> 16) % RANGE;
                *state = state.wrapping_mul(times).wrapping_add(plus);
            }
        }
    }
}

/// Some numbers to come, as the inner loop sees them.
pub struct Numbers<'a>(std::slice::Iter<'a, u32>);

impl Numbers<'_> {
    #[inline(always)]
    pub fn left(&self) -> usize {
        self.0.len()
    }

    /// The next number, which is used up if `count` is 1.
    ///
    /// # Safety
    ///
    /// One must be left, and `count` must be 0 or 1.
    #[inline(always)]
    pub unsafe fn draw(&mut self, count: usize) -> u32 {
        let numbers = self.0.as_slice();
        // SAFETY: the caller's promise.
        unsafe {
            self.0 = numbers.get_unchecked(count..).iter();
            *numbers.get_unchecked(0)
        }
    }
}
