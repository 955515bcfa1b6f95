//! A position's moves, most promising first, ranked only when the first guess has failed.

use super::point_set::PointSet;
use crate::Point;

pub(super) struct Moves {
    hint: Option<Point>,
    unranked: PointSet,
    /// A promise above a point's index, so that the greatest number is the best move.
    ranked: [i32; Point::COUNT],
    count: usize,
    best_promise: i32,
}

impl Moves {
    /// `hint` comes first if it is one of the `points`.
    pub(super) fn new(points: PointSet, hint: Option<Point>) -> Self {
        Self {
            hint: hint.filter(|&hint| points.contains(hint)),
            unranked: points,
            ranked: [0; Point::COUNT],
            count: 0,
            best_promise: i32::MIN,
        }
    }

    /// The next move, and how far its promise falls short of the best after the hint.
    pub(super) fn next(&mut self, promise: impl Fn(Point) -> i32) -> Option<(Point, i32)> {
        if let Some(hint) = self.hint.take() {
            self.unranked.remove(hint);
            return Some((hint, 0));
        }
        for point in std::mem::take(&mut self.unranked).points() {
            self.ranked[self.count] = promise(point) << 8 | point.index() as i32;
            self.count += 1;
        }
        // Most positions try only a few moves, so picking beats sorting.
        let ranked = &mut self.ranked[..self.count];
        let best = *ranked.iter().max()?;
        let at = ranked.iter().position(|&other| other == best)?;
        self.count -= 1;
        ranked[at] = ranked[self.count];
        self.best_promise = self.best_promise.max(best >> 8);
        let point = Point::from_index((best & 0xff) as usize);
        Some((point, self.best_promise - (best >> 8)))
    }
}
