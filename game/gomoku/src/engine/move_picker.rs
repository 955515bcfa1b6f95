//! Move ordering. Moves are scored lazily, only after the hint has failed to cause a cutoff.

use std::mem;

use super::packed_point::PackedPoint;
use super::point_set::PointSet;

/// Yields a position's moves, best first.
pub(super) struct MovePicker<P: PackedPoint> {
    hint: Option<P>,
    unranked: PointSet<P>,
    ranking: Ranking<P>,
}

impl<P: PackedPoint> MovePicker<P> {
    /// `hint` comes first if it is one of the `points`.
    pub(super) fn new(points: PointSet<P>, hint: Option<P>) -> Self {
        Self {
            hint: hint.filter(|&hint| points.contains(hint)),
            unranked: points,
            ranking: Ranking::new(),
        }
    }

    /// The next move and its shortfall, as a [`Ranking`] of all but the hint gives them. `rank` is
    /// called at most once, to fill that ranking.
    pub(super) fn next(
        &mut self,
        rank: impl FnOnce(PointSet<P>, &mut Ranking<P>),
    ) -> Option<(P, i32)> {
        if let Some(hint) = self.hint.take() {
            self.unranked.remove(hint);
            return Some((hint, 0));
        }
        if !self.unranked.is_empty() {
            rank(mem::take(&mut self.unranked), &mut self.ranking);
        }
        self.ranking.next()
    }
}

/// Yields moves by their priorities, each with its shortfall: how far its priority is below the best.
pub(super) struct Ranking<P: PackedPoint> {
    /// Each move's priority in the high bits and its point in the low ones, so that the greatest
    /// number is the best move.
    moves: P::ByPoint<i32>,
    count: usize,
    best_priority: i32,
}

impl<P: PackedPoint> Ranking<P> {
    pub(super) fn new() -> Self {
        Self {
            moves: P::filled(0),
            count: 0,
            best_priority: i32::MIN,
        }
    }

    pub(super) fn push(&mut self, point: P, priority: i32) {
        self.moves[self.count] = priority << P::INDEX_BITS | point.index() as i32;
        self.count += 1;
    }
}

impl<P: PackedPoint> Iterator for Ranking<P> {
    type Item = (P, i32);

    fn next(&mut self) -> Option<(P, i32)> {
        // Most nodes try only a few moves, so selecting the best each time is faster than sorting.
        let moves = &mut self.moves.as_mut()[..self.count];
        let best = moves.iter().copied().reduce(i32::max)?;
        let at = moves.iter().position(|&other| other == best)?;
        self.count -= 1;
        moves[at] = moves[self.count];
        let (priority, index) = (best >> P::INDEX_BITS, best & ((1 << P::INDEX_BITS) - 1));
        self.best_priority = self.best_priority.max(priority);
        Some((P::from_index(index as usize), self.best_priority - priority))
    }
}
