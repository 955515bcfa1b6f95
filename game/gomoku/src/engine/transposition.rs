//! The transposition table, which caches the results of positions already searched.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Score;
use super::bounds::SearchWindow;
use super::packed_point::PackedPoint;

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BoundKind {
    AtLeast = 1,
    AtMost = 2,
    Exact = 3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TableEntry<P> {
    /// A proven result counts its plies from the stored position, not from the root.
    score: Score,
    bound: BoundKind,
    pub(super) depth: u8,
    pub(super) best: Option<P>,
}

impl<P: PackedPoint> TableEntry<P> {
    pub(super) fn new(
        score: Score,
        bound: BoundKind,
        depth: i32,
        best: Option<P>,
        ply: u8,
    ) -> Self {
        Self {
            score: score.delayed(-i32::from(ply)),
            bound,
            depth: depth as u8,
            best,
        }
    }

    /// Whether it says more than `other` does about the same position.
    pub(super) fn outweighs(self, other: Self) -> bool {
        self.depth > other.depth && !other.score.is_proven()
    }

    /// The stored score, if it is a proven win.
    pub(super) fn win(self, ply: u8) -> Option<Score> {
        let is_win = self.score >= Score::WON && self.bound != BoundKind::AtMost;
        is_win.then(|| self.score.delayed(ply.into()))
    }

    /// The stored score, if it allows a cutoff at this depth and window. A proven result is valid
    /// at any depth.
    pub(super) fn answer(self, depth: i32, bounds: SearchWindow, ply: u8) -> Option<Score> {
        let score = self.score.delayed(ply.into());
        let deep_enough = i32::from(self.depth) >= depth && !bounds.is_wide();
        let high = self.bound != BoundKind::AtMost && score >= bounds.beta;
        let low = self.bound != BoundKind::AtLeast && score <= bounds.alpha;
        let answers =
            high && (deep_enough || score >= Score::WON) || low && (deep_enough || score.is_loss());
        answers.then_some(score)
    }
}

/// A table in which a new entry always replaces the old one. From its lowest bit up, a slot holds
/// the score in 16 bits, the depth in 8, the kind of bound in 2, the move, and the top of the key.
/// A slot is read and written whole, so threads share the table with no lock.
pub(super) struct TranspositionTable<P>(Vec<AtomicU64>, PhantomData<P>);

impl<P: PackedPoint> TranspositionTable<P> {
    const MOVE_SHIFT: u32 = 26;
    const NO_MOVE: usize = (1 << P::INDEX_BITS) - 1;
    const KEY_SHIFT: u32 = Self::MOVE_SHIFT + P::INDEX_BITS;

    /// The largest table that fits in `bytes`, with at least one slot.
    pub(super) fn new(bytes: usize) -> Self {
        let slots = 0..1 << (bytes / size_of::<u64>()).max(1).ilog2();
        Self(slots.map(|_: u64| AtomicU64::new(0)).collect(), PhantomData)
    }

    pub(super) fn get(&self, key: u64) -> Option<TableEntry<P>> {
        let slot = self.0[self.index(key)].load(Ordering::Relaxed);
        if (slot ^ key) >> Self::KEY_SHIFT != 0 {
            return None;
        }
        let bounds = [
            None,
            Some(BoundKind::AtLeast),
            Some(BoundKind::AtMost),
            Some(BoundKind::Exact),
        ];
        let best = (slot >> Self::MOVE_SHIFT) as usize & Self::NO_MOVE;
        Some(TableEntry {
            score: Score((slot as i16).into()),
            best: (best < P::COUNT).then(|| P::from_index(best)),
            depth: (slot >> 16) as u8,
            bound: bounds[(slot >> 24 & 3) as usize]?,
        })
    }

    pub(super) fn put(&self, key: u64, entry: TableEntry<P>) {
        let slot = u64::from(entry.score.0 as u16)
            | u64::from(entry.depth) << 16
            | (entry.bound as u64) << 24
            | (entry.best.map_or(Self::NO_MOVE, P::index) as u64) << Self::MOVE_SHIFT
            | key >> Self::KEY_SHIFT << Self::KEY_SHIFT;
        self.0[self.index(key)].store(slot, Ordering::Relaxed);
    }

    fn index(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }
}
