//! Sets of points, a bit each.

use std::ops::{BitAnd, BitOr};

use super::packed_point::PackedPoint;

#[derive(Clone, Copy)]
pub(super) struct PointSet<P: PackedPoint>(P::Words);

impl<P: PackedPoint> PointSet<P> {
    pub(super) fn is_empty(&self) -> bool {
        self.0.as_ref().iter().fold(0, |any, word| any | word) == 0
    }

    pub(super) fn contains(&self, point: P) -> bool {
        self.0.as_ref()[point.index() / 64] >> (point.index() % 64) & 1 == 1
    }

    pub(super) fn insert(&mut self, point: P) {
        self.0.as_mut()[point.index() / 64] |= 1 << (point.index() % 64);
    }

    pub(super) fn remove(&mut self, point: P) {
        self.0.as_mut()[point.index() / 64] &= !(1 << (point.index() % 64));
    }

    pub(super) fn toggle(&mut self, point: P) {
        self.0.as_mut()[point.index() / 64] ^= 1 << (point.index() % 64);
    }

    pub(super) fn without(self, other: Self) -> Self {
        self.combined(other, |own, other| own & !other)
    }

    pub(super) fn points(self) -> Points<P> {
        Points { set: self, word: 0 }
    }

    fn combined(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for (word, &other) in self.0.as_mut().iter_mut().zip(other.0.as_ref()) {
            *word = combine(*word, other);
        }
        self
    }
}

impl<P: PackedPoint> Default for PointSet<P> {
    fn default() -> Self {
        Self(P::Words::default())
    }
}

impl<P: PackedPoint> BitAnd for PointSet<P> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combined(other, u64::bitand)
    }
}

impl<P: PackedPoint> BitOr for PointSet<P> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combined(other, u64::bitor)
    }
}

impl<P: PackedPoint> Extend<P> for PointSet<P> {
    fn extend<I: IntoIterator<Item = P>>(&mut self, points: I) {
        points.into_iter().for_each(|point| self.insert(point));
    }
}

impl<P: PackedPoint> FromIterator<P> for PointSet<P> {
    fn from_iter<I: IntoIterator<Item = P>>(points: I) -> Self {
        let mut set = Self::default();
        set.extend(points);
        set
    }
}

/// The points of a set, in order.
pub(super) struct Points<P: PackedPoint> {
    set: PointSet<P>,
    word: usize,
}

impl<P: PackedPoint> Iterator for Points<P> {
    type Item = P;

    fn next(&mut self) -> Option<P> {
        loop {
            let bits = self.set.0.as_mut().get_mut(self.word)?;
            if *bits != 0 {
                let bit = bits.trailing_zeros() as usize;
                *bits &= *bits - 1;
                return Some(P::from_index(self.word * 64 + bit));
            }
            self.word += 1;
        }
    }
}
