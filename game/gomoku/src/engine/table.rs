//! The hash table of positions already searched.

use super::Score;
use super::bounds::Bounds;
use crate::Point;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    AtLeast = 1,
    AtMost = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// A proven result counts its plies from the stored position, not from the root.
    score: Score,
    bound: Bound,
    pub(super) depth: u8,
    pub(super) best: Option<Point>,
}

impl Entry {
    pub(super) fn new(
        score: Score,
        bound: Bound,
        depth: i32,
        best: Option<Point>,
        ply: u8,
    ) -> Self {
        Self {
            score: score.delayed(-i32::from(ply)),
            bound,
            depth: depth as u8,
            best,
        }
    }

    /// The stored score, if it is a proven win.
    pub(super) fn win(self, ply: u8) -> Option<Score> {
        let is_win = self.score >= Score::WON && self.bound != Bound::AtMost;
        is_win.then(|| self.score.delayed(ply.into()))
    }

    /// The stored score, if it answers a search. A proof holds at any depth.
    pub(super) fn answer(self, depth: i32, bounds: Bounds, ply: u8) -> Option<Score> {
        let score = self.score.delayed(ply.into());
        let deep_enough = i32::from(self.depth) >= depth && !bounds.is_wide();
        let high = self.bound != Bound::AtMost && score >= bounds.beta;
        let low = self.bound != Bound::AtLeast && score <= bounds.alpha;
        let answers =
            high && (deep_enough || score >= Score::WON) || low && (deep_enough || score.is_loss());
        answers.then_some(score)
    }
}

/// One entry for each slot, the newest. From its low end a slot holds the score in 16 bits, the
/// move in 8, the depth in 8, the bound in 2 and the top 30 bits of the key.
pub(super) struct Table(Vec<u64>);

impl Table {
    const KEY_SHIFT: u32 = 34;

    /// The largest table that fits in `bytes`, though never an empty one.
    pub(super) fn new(bytes: usize) -> Self {
        Self(vec![0; 1 << (bytes / size_of::<u64>()).max(1).ilog2()])
    }

    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        let slot = self.0[self.index(key)];
        if (slot ^ key) >> Self::KEY_SHIFT != 0 {
            return None;
        }
        let bounds = [
            None,
            Some(Bound::AtLeast),
            Some(Bound::AtMost),
            Some(Bound::Exact),
        ];
        Some(Entry {
            score: Score((slot as i16).into()),
            best: Point::try_from((slot >> 16) as u8).ok(),
            depth: (slot >> 24) as u8,
            bound: bounds[(slot >> 32 & 3) as usize]?,
        })
    }

    pub(super) fn put(&mut self, key: u64, entry: Entry) {
        let index = self.index(key);
        self.0[index] = u64::from(entry.score.0 as u16)
            | u64::from(entry.best.map_or(u8::MAX, u8::from)) << 16
            | u64::from(entry.depth) << 24
            | (entry.bound as u64) << 32
            | key >> Self::KEY_SHIFT << Self::KEY_SHIFT;
    }

    fn index(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }
}
