//! The terms by which the hard bot compares its choices. Their fitted sum is in points.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::Fan;

macro_rules! terms {
    ($($(#[$doc:meta])* $term:ident,)*) => {
        /// Those marked as *scaled* are multiplied by the best choice's value, so that they matter in
        /// proportion to the hand.
        #[derive(Clone, Copy, Debug)]
        pub(super) enum Term {
            $($(#[$doc])* $term,)*
        }

        impl Term {
            pub(super) const ALL: [Self; [$(Self::$term),*].len()] = [$(Self::$term),*];
        }
    };
}

terms! {
    /// The lookahead's value, for a hand within two tiles of a win, at three, and further off.
    ValueNear,
    ValueMiddle,
    ValueFar,
    /// Scaled: the weight of the targets that a discard keeps, against the most that any keeps.
    BreadthNear,
    BreadthMiddle,
    BreadthFar,
    /// Scaled: how many tiles further from a win it leaves the hand than the most valuable choice does.
    Further,
    /// Scaled: the weight of a meld's targets, against that of the hand without it.
    BreadthOfMeld,
    /// Scaled: whether the choice melds, and how.
    MeldNear,
    MeldFar,
    FirstMeld,
    Pung,
    Kong,
    /// The chance of dealing in, times what that would cost, and times the value that it would end.
    DealingIn,
    ValueAtRisk,
    /// The chance that the discard is claimed for a meld.
    Feeding,
    /// The discard's unseen copies, and whether it is from 3 to 7. Both make a tile unsafe to keep.
    Copies,
    Middle,
    /// Scaled: how well the discard joins the rest of the hand, and whether it is an honor.
    Connections,
    Honor,
    /// Scaled: the share of the targets' weight that has each kind of chief fan.
    ShiftedChows,
    ThreeChows,
    AllTypes,
    Flushes,
    Pungs,
    SevenPairs,
    Knitted,
}

impl Term {
    /// The term for targets whose chief fan this is. The other fan are what these are measured from.
    pub(super) fn of_fan(fan: Fan) -> Option<Self> {
        Some(match fan {
            Fan::MixedShiftedChows => Self::ShiftedChows,
            Fan::MixedTripleChow
            | Fan::MixedStraight
            | Fan::PureStraight
            | Fan::PureShiftedChows => Self::ThreeChows,
            Fan::AllTypes => Self::AllTypes,
            Fan::HalfFlush | Fan::FullFlush => Self::Flushes,
            Fan::AllPungs | Fan::MixedShiftedPungs | Fan::TriplePung => Self::Pungs,
            Fan::SevenPairs => Self::SevenPairs,
            Fan::KnittedStraight
            | Fan::LesserHonorsAndKnittedTiles
            | Fan::GreaterHonorsAndKnittedTiles => Self::Knitted,
            _ => return None,
        })
    }
}

/// A number for each [`Term`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Terms(pub(super) [f32; Term::ALL.len()]);

impl Terms {
    pub(super) fn weighted_sum(&self, weights: &Self) -> f32 {
        let pairs = self.0.iter().zip(weights.0);
        pairs.map(|(term, weight)| term * weight).sum()
    }
}

impl Index<Term> for Terms {
    type Output = f32;

    fn index(&self, term: Term) -> &f32 {
        &self.0[term as usize]
    }
}

impl IndexMut<Term> for Terms {
    fn index_mut(&mut self, term: Term) -> &mut f32 {
        &mut self.0[term as usize]
    }
}
