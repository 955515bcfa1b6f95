//! The linear model: a weight for each pair of shapes that meet at an empty point. It plays the weaker
//! levels, and its games are the first that a new network learns from.

mod weights;

pub(super) use self::weights::{LinearWeights, WeightGroup};
use super::Score;
use super::crossing::Crossing;
use super::lookup::{ByCrossing, by_crossing};
use super::nearness::Nearness;
use super::packed_point::PackedPoint;
use super::position::Position;
use crate::Variant;

pub(super) struct LinearModel<P: PackedPoint> {
    pub(super) weights: LinearWeights,
    /// By colour, a crossing's [`WeightGroup::Mover`] and [`WeightGroup::Opponent`] weights.
    values: [ByCrossing<[i16; 2]>; 2],
    /// By colour, its [`WeightGroup::Attack`] and [`WeightGroup::Defence`] weights.
    policies: [ByCrossing<[i16; 2]>; 2],
    nearness: Nearness<P>,
}

impl<P: PackedPoint> LinearModel<P> {
    pub(super) fn new(variant: Variant, weights: LinearWeights) -> Self {
        let sum = |group: WeightGroup, crossing: Crossing, restricted: bool| {
            let usable = group
                .pairs(crossing)
                .filter(|_| !(restricted && crossing.looks_forbidden()));
            usable.fold(0_i16, |sum, pair| sum.saturating_add(weights.0[pair]))
        };
        let table = |groups: [WeightGroup; 2]| {
            by_crossing(variant, |crossing, restricted| {
                groups.map(|group| sum(group, crossing, restricted))
            })
        };
        let near = |group: WeightGroup| &weights.0[group.start()..];
        Self {
            values: table([WeightGroup::Mover, WeightGroup::Opponent]),
            policies: table([WeightGroup::Attack, WeightGroup::Defence]),
            nearness: Nearness::new([WeightGroup::NearLast, WeightGroup::NearOwn].map(near)),
            weights,
        }
    }

    /// The position's value to the side to move.
    pub(super) fn evaluate(&self, position: &Position<P>) -> Score {
        let points = position.empty().points();
        let crossings: i32 = points
            .map(|point| both_sides(&self.values, position, point))
            .sum();
        let mover = position.mover();
        let threats =
            WeightGroup::best_threats(position.best_threat(mover), position.best_threat(!mover));
        Score::estimate((crossings + self.weights.get(threats)) / LinearWeights::PER_SCORE)
    }

    /// A function that gives the log-odds that a move is the best, in 64ths.
    pub(super) fn policy(&self, position: &Position<P>, defending: bool) -> impl Fn(P) -> i32 {
        let nearness = self.nearness.after(position.recent());
        move |point| {
            let counter = || {
                self.weights.get(WeightGroup::counter(
                    position.threat(point, position.mover()),
                ))
            };
            both_sides(&self.policies, position, point)
                + nearness(point)
                + if defending { counter() } else { 0 }
        }
    }
}

/// The first weight of the mover's crossing on `point`, plus the second of the opponent's.
fn both_sides<P: PackedPoint>(
    tables: &[ByCrossing<[i16; 2]>; 2],
    position: &Position<P>,
    point: P,
) -> i32 {
    let of = |colour| tables[colour as usize][position.crossing(point, colour).index()];
    i32::from(of(position.mover())[0]) + i32::from(of(!position.mover())[1])
}
