//! How near a move is to the last two stones, which both policies take into account.

use super::packed_point::PackedPoint;

/// All distances of this or more share their weights.
const FAR: usize = 5;
/// How many values [`distance`] has.
pub(super) const DISTANCES: usize = (FAR + 1) * (FAR + 1);

/// A number for the step between two points, the same for its reflections.
pub(super) fn distance<P: PackedPoint>(from: P, to: P) -> usize {
    let columns = usize::from(from.column().abs_diff(to.column())).min(FAR);
    let rows = usize::from(from.row().abs_diff(to.row())).min(FAR);
    columns.max(rows) * (FAR + 1) + columns.min(rows)
}

/// The weights for nearness, laid out by point.
pub(super) struct Nearness<P: PackedPoint> {
    /// For the last stone and the one before it: by that stone's point, and then by the move.
    weights: [Vec<P::ByPoint<i16>>; 2],
    /// What a move gets if there is no such stone.
    nothing: P::ByPoint<i16>,
}

impl<P: PackedPoint> Nearness<P> {
    /// `weights` are by [`distance`].
    pub(super) fn new(weights: [&[i16]; 2]) -> Self {
        let from = |weights: &[i16], stone| P::by_point(|to| weights[distance(stone, to)]);
        Self {
            weights: weights.map(|weights| P::all().map(|stone| from(weights, stone)).collect()),
            nothing: P::filled(0),
        }
    }

    /// A function that gives a move's two weights together, after these `recent` stones.
    pub(super) fn after(&self, recent: [Option<P>; 2]) -> impl Fn(P) -> i32 {
        let [last, own] = [0, 1]
            .map(|age| recent[age].map_or(&self.nothing, |it| &self.weights[age][it.index()]));
        move |point| i32::from(last[point.index()]) + i32::from(own[point.index()])
    }
}
