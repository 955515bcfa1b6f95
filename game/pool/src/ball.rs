//! The sixteen balls.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

/// A ball, by its number. The cue ball is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Ball(u8);

/// A number above 15.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no ball {0}: balls are numbered 0 to 15")]
pub struct NoSuchBall(u8);

impl Ball {
    /// The white ball.
    pub const CUE: Self = Self(0);
    /// The black ball.
    pub const EIGHT: Self = Self(8);
    /// How many balls there are.
    pub const COUNT: usize = 16;

    /// Every ball, the cue ball first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..Self::COUNT).map(Self::at)
    }

    /// The number on the ball.
    pub fn number(self) -> u8 {
        self.0
    }

    /// This ball's position in a list with one entry for each ball.
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    pub(crate) fn at(index: usize) -> Self {
        Self((index % Self::COUNT) as u8)
    }

    /// The ball's group, which the cue ball and the 8 lack.
    pub fn group(self) -> Option<Group> {
        match self.0 {
            1..=7 => Some(Group::Solids),
            9..=15 => Some(Group::Stripes),
            _ => None,
        }
    }
}

impl TryFrom<u8> for Ball {
    type Error = NoSuchBall;

    fn try_from(number: u8) -> Result<Self, NoSuchBall> {
        let exists = usize::from(number) < Self::COUNT;
        exists.then_some(Self(number)).ok_or(NoSuchBall(number))
    }
}

impl From<Ball> for u8 {
    fn from(ball: Ball) -> Self {
        ball.0
    }
}

impl fmt::Display for Ball {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::CUE => f.write_str("the cue ball"),
            Self(number) => write!(f, "the {number} ball"),
        }
    }
}

/// The seven balls that a team must pot before the 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Group {
    /// 1 to 7.
    Solids,
    /// 9 to 15.
    Stripes,
}

impl Group {
    /// The group's balls.
    pub fn balls(self) -> Balls {
        match self {
            Self::Solids => Balls(0x00fe),
            Self::Stripes => Balls(0xfe00),
        }
    }
}

/// A set of balls.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Balls(pub(crate) u16);

impl Balls {
    /// No ball.
    pub(crate) const NONE: Self = Self(0);
    /// Every ball but the cue ball.
    pub(crate) const OBJECTS: Self = Self(0xfffe);

    /// Whether `ball` is in the set.
    pub fn contains(self, ball: Ball) -> bool {
        !(self & ball.into()).is_empty()
    }

    /// Whether the set has no ball.
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// How many balls the set has.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The balls, lowest number first.
    pub fn iter(mut self) -> impl Iterator<Item = Ball> + Clone {
        std::iter::from_fn(move || {
            let lowest = (self.0 != 0).then(|| Ball(self.0.trailing_zeros() as u8))?;
            self.0 &= self.0 - 1;
            Some(lowest)
        })
    }
}

impl From<Ball> for Balls {
    fn from(ball: Ball) -> Self {
        Self(1 << ball.index())
    }
}

impl FromIterator<Ball> for Balls {
    fn from_iter<I: IntoIterator<Item = Ball>>(balls: I) -> Self {
        balls.into_iter().fold(Self::NONE, Self::bitor)
    }
}

impl BitAnd for Balls {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<B: Into<Self>> BitOr<B> for Balls {
    type Output = Self;

    fn bitor(self, other: B) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<B: Into<Self>> Sub<B> for Balls {
    type Output = Self;

    fn sub(self, other: B) -> Self {
        Self(self.0 & !other.into().0)
    }
}

impl fmt::Debug for Balls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(u8::from)).finish()
    }
}
