//! The stones on one line around a point, packed into an integer that indexes the shape table.

use crate::Colour;

/// Eleven places of two bits each, with the point itself at [`Pattern::CENTRE`]. A place is `00` if
/// empty, `01` for Black, `10` for White and `11` if it is off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pattern(pub(super) u32);

/// The low bit of every place.
const LOW_BITS: u32 = 0x5555_5555;

impl Pattern {
    #[cfg(test)]
    pub(super) const EMPTY: Self = Self(0);
    pub(super) const CENTRE: u32 = 5;
    /// How many values [`Pattern::index`] has.
    pub(super) const COUNT: usize = 1 << (4 * Self::CENTRE);

    /// Every pattern that can occur on a board, cut to `reach`. Each comes after all the patterns
    /// that can be made from it by adding stones.
    pub(super) fn fullest_first(reach: u32) -> impl Iterator<Item = Self> {
        // An arm is one side of the pattern, numbered outwards. Once a place is off the board, all
        // further ones must be too.
        let is_possible = |arm: &u32| {
            let off_board = |place: u32| arm >> (2 * place) & 3 == 3;
            (1..reach).all(|place| off_board(place) || !off_board(place - 1))
        };
        let arms: Vec<u32> = (0..1 << (2 * reach)).rev().filter(is_possible).collect();
        let above = |arm: &u32| arm << (2 * (Self::CENTRE + 1));
        let below = move |arm: &u32| -> u32 {
            let mirrored = |place| (arm >> (2 * place) & 3) << (2 * (Self::CENTRE - 1 - place));
            (0..reach).map(mirrored).sum()
        };
        let belows: Vec<_> = arms.iter().map(below).collect();
        arms.into_iter().flat_map(move |arm| {
            let belows = belows.clone().into_iter();
            belows.map(move |below| Self(above(&arm) | below))
        })
    }

    /// Clears the centre, and every place further than `reach` from it.
    pub(super) fn cut_to(self, reach: u32) -> Self {
        Self(self.0 & Self::within(reach))
    }

    pub(super) fn with(self, place: u32, colour: Colour) -> Self {
        Self(self.0 | 1 << (2 * place + colour as u32))
    }

    /// The places other than the centre, as one number.
    pub(super) fn index(self) -> usize {
        const BELOW: usize = (1 << (2 * Pattern::CENTRE)) - 1;
        let bits = self.0 as usize;
        (bits & BELOW | bits >> 2 & !BELOW) % Self::COUNT
    }

    /// Whether a stone lies up to `reach` from the centre.
    pub(super) fn has_stones(self, reach: u32) -> bool {
        (self.0 ^ self.0 >> 1) & LOW_BITS & Self::within(reach) != 0
    }

    /// The two bits of a place.
    pub(super) fn at(self, place: u32) -> u32 {
        self.0 >> (2 * place) & 3
    }

    /// The low bit of each of [`Pattern::empty_places`].
    pub(super) fn empty_mask(self, reach: u32) -> u32 {
        !(self.0 | self.0 >> 1) & LOW_BITS & Self::within(reach)
    }

    /// The empty places other than the centre, up to `reach` from it.
    pub(super) fn empty_places(self, reach: u32) -> impl Iterator<Item = u32> {
        let mut empty = self.empty_mask(reach);
        std::iter::from_fn(move || {
            let place = empty.trailing_zeros() / 2;
            empty &= empty.checked_sub(1)?;
            Some(place)
        })
    }

    /// The length of the unbroken row that a stone of `colour` in the centre would be part of, and
    /// whether the opponent has a stone at each end of it.
    pub(super) fn row(self, colour: Colour) -> (usize, bool) {
        let holds = |place: u32, colour: Colour| self.at(place) == 1 << colour as u32;
        let is_other = |&place: &u32| !holds(place, colour);
        let below = (0..Self::CENTRE).rev().find(is_other);
        let above = (Self::CENTRE + 1..=2 * Self::CENTRE).find(is_other);
        let length = above.unwrap_or(2 * Self::CENTRE + 1) - below.map_or(0, |end| end + 1);
        let is_blocked = |end: Option<u32>| end.is_some_and(|end| holds(end, !colour));
        (length as usize, is_blocked(below) && is_blocked(above))
    }

    fn within(reach: u32) -> u32 {
        let arm = (1 << (2 * reach)) - 1;
        arm << (2 * (Self::CENTRE + 1)) | arm << (2 * (Self::CENTRE - reach))
    }
}
