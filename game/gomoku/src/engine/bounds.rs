//! The window of an alpha-beta search.

use std::ops::Neg;

use super::Score;

/// The scores between which a position matters. `-bounds` is the same for the other side.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Bounds {
    /// Asks only whether a score is over alpha.
    pub(super) fn narrowed(self) -> Self {
        let beta = self.alpha + 1;
        Self { beta, ..self }
    }

    pub(super) fn is_wide(self) -> bool {
        self.beta > self.alpha + 1
    }
}

impl Neg for Bounds {
    type Output = Self;

    fn neg(self) -> Self {
        let (alpha, beta) = (-self.beta, -self.alpha);
        Self { alpha, beta }
    }
}
