//! How a player strikes the cue ball. Every value of these types is a stroke that can be played.

use serde::{Deserialize, Serialize};

/// One stroke of the cue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stroke {
    /// Where the cue points, seen from above.
    pub aim: Aim,
    /// How hard it strikes.
    pub speed: Speed,
    /// Where it strikes.
    pub tip: Tip,
    /// How far its butt is raised. It rises further by itself to clear a rail or a ball.
    pub elevation: Elevation,
}

/// A direction on the cloth, anticlockwise from the x axis in 2³²ths of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aim(pub u32);

/// Up the table, towards the rack.
impl Default for Aim {
    fn default() -> Self {
        Self(1 << 30)
    }
}

/// The speed that a centre hit gives the cue ball, in millimetres a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u16", into = "u16")]
pub struct Speed(pub(crate) u16);

impl Speed {
    /// 0.05 m/s, which moves the ball by a few millimetres.
    pub const MIN: Self = Self(50);
    /// 12 m/s, a professional's break.
    pub const MAX: Self = Self(12_000);
}

/// 2 m/s.
impl Default for Speed {
    fn default() -> Self {
        Self(2_000)
    }
}

/// Where the tip meets the ball: right of and above its centre, in thousandths of its radius.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[i16; 2]", into = "[i16; 2]")]
pub struct Tip(pub(crate) [i16; 2]);

impl Tip {
    pub(crate) const LIMIT_THOUSANDTHS: i16 = 500;
}

/// The cue's angle above the horizontal, in hundredths of a degree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u16", into = "u16")]
pub struct Elevation(pub(crate) u16);

impl Elevation {
    /// As level as the table allows.
    pub const LEVEL: Self = Self(0);
    /// 85°.
    pub const MAX: Self = Self(8_500);
}

/// A number that no stroke can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadStroke {
    /// Outside [`Speed::MIN`] to [`Speed::MAX`].
    #[error("the speed must be from 0.05 to 12 m/s")]
    Speed,
    /// Past [`Tip::LIMIT`].
    #[error("the tip would miscue: it must strike within half a radius of the centre")]
    Miscue,
    /// Above [`Elevation::MAX`].
    #[error("the cue cannot be raised above 85°")]
    Elevation,
}

impl TryFrom<u16> for Speed {
    type Error = BadStroke;

    fn try_from(speed: u16) -> Result<Self, BadStroke> {
        let allowed = (Self::MIN..=Self::MAX).contains(&Self(speed));
        allowed.then_some(Self(speed)).ok_or(BadStroke::Speed)
    }
}

impl TryFrom<[i16; 2]> for Tip {
    type Error = BadStroke;

    fn try_from(offset: [i16; 2]) -> Result<Self, BadStroke> {
        let [right, up] = offset.map(i64::from);
        let grips = right.pow(2) + up.pow(2) <= i64::from(Self::LIMIT_THOUSANDTHS).pow(2);
        grips.then_some(Self(offset)).ok_or(BadStroke::Miscue)
    }
}

impl TryFrom<u16> for Elevation {
    type Error = BadStroke;

    fn try_from(angle: u16) -> Result<Self, BadStroke> {
        let allowed = Self(angle) <= Self::MAX;
        allowed.then_some(Self(angle)).ok_or(BadStroke::Elevation)
    }
}

impl From<Speed> for u16 {
    fn from(speed: Speed) -> Self {
        speed.0
    }
}

impl From<Tip> for [i16; 2] {
    fn from(tip: Tip) -> Self {
        tip.0
    }
}

impl From<Elevation> for u16 {
    fn from(elevation: Elevation) -> Self {
        elevation.0
    }
}
