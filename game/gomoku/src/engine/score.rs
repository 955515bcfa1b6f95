//! How good a position is.

use std::fmt;
use std::ops::{Add, Neg, Sub};

/// The value of a position to the side to move: a proven win or loss, or an estimate between
/// them. An estimate of 200 stands for odds of about e to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub(super) i32);

impl Score {
    /// Neither side is better.
    pub(super) const EVEN: Self = Self(0);
    /// The score of a five on the board, which is higher than that of any searched position.
    pub(super) const FIVE: Self = Self(30_000);
    /// The lowest score that means a proven win.
    pub(super) const WON: Self = Self(Self::FIVE.0 - u8::MAX as i32);
    /// The estimate at which the odds of winning are e to 1.
    pub(super) const PER_LOG_ODDS: i32 = 200;
    const MAX_ESTIMATE: i32 = 10_000;

    pub(super) fn estimate(value: i32) -> Self {
        Self(value.clamp(-Self::MAX_ESTIMATE, Self::MAX_ESTIMATE))
    }

    pub(super) fn win(plies: u8) -> Self {
        Self::FIVE - plies.into()
    }

    /// If a win is proven, how many plies it takes, including the move that makes five.
    pub fn win_in(self) -> Option<u8> {
        (Self::FIVE.0 - self.0).try_into().ok()
    }

    /// The score as a number from -10,000 to 10,000. A proven result is at one end.
    pub fn to_estimate(self) -> i32 {
        Self::estimate(self.0).0
    }

    /// Whether a loss is proven.
    pub(crate) fn is_loss(self) -> bool {
        self <= -Self::WON
    }

    pub(super) fn is_proven(self) -> bool {
        self.0.abs() >= Self::WON.0
    }

    /// Moves a proven win or loss `plies` further into the future. An estimate is unchanged.
    pub(super) fn delayed(self, plies: i32) -> Self {
        if self.is_proven() {
            self - self.0.signum() * plies
        } else {
            self
        }
    }
}

/// An estimate as `+35`, a win in seven plies as `+M7`, and a loss in six as `-M6`.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.win_in(), (-*self).win_in()) {
            (Some(plies), _) => write!(f, "+M{plies}"),
            (_, Some(plies)) => write!(f, "-M{plies}"),
            _ => write!(f, "{:+}", self.0),
        }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}
