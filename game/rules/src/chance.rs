//! Chance that every peer can repeat.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::Hash;

/// The source of all of a game's chance. At a table, every seat contributes to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(pub [u8; 32]);

impl Seed {
    /// An independent seed for one use, such as `("rack", 3)`.
    #[must_use]
    pub fn derive(self, purpose: &str, index: u64) -> Self {
        Self(Hash::of(purpose, &(self, index)).0)
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self(Hash::of("seed", &number).0)
    }
}

/// A stream of random numbers. Recordings depend on it, so ranges and shuffles are defined here
/// and not by a library that may change them.
#[derive(Clone, Debug)]
pub struct Generator(ChaCha8Rng);

impl Generator {
    /// The stream that belongs to `seed`.
    pub fn new(seed: Seed) -> Self {
        Self(ChaCha8Rng::from_seed(seed.0))
    }

    /// The next 64 bits.
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, with a bias below 2⁻³².
    pub fn below(&mut self, bound: u32) -> u32 {
        assert!(bound > 0, "there is no number below 0");
        ((u128::from(self.bits()) * u128::from(bound)) >> 64) as u32
    }

    /// One of `items`, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.below(items.len() as u32) as usize])
    }

    /// Puts `items` in a random order (Fisher–Yates).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stream_is_the_published_chacha8() {
        let first = Generator::new(Seed([0; 32])).bits().to_le_bytes();
        assert_eq!(first, [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
    }

    #[test]
    fn ranges_and_shuffles_never_change() {
        let mut generator = Generator::new(Seed::from(7));
        let mut items = [0, 1, 2, 3, 4, 5, 6, 7];
        generator.shuffle(&mut items);
        assert_eq!(
            (items, generator.below(1000)),
            ([6, 0, 7, 2, 3, 5, 1, 4], 721)
        );
    }
}
