//! Fits the linear model's policy: a softmax over a position's choices, by AdaGrad.

use super::games::Lesson;
use crate::Point;
use crate::engine::linear::{LinearWeights, WeightGroup};
use crate::engine::position::Position;
use crate::engine::{nearness, root};

const RATE: f64 = 0.15;
const WEIGHT_PER_LOG_ODDS: f64 = 64.0;

pub(super) fn fit(
    studies: impl Iterator<Item = (Position<Point>, Lesson)>,
    weights: &mut LinearWeights,
) {
    let mut fitted = weights
        .0
        .map(|weight| f64::from(weight) / WEIGHT_PER_LOG_ODDS);
    let mut squared_gradients = [1.0; LinearWeights::COUNT];
    for (position, lesson) in studies {
        let Some(best) = lesson.best else { continue };
        let defending = position.defences().is_some();
        let choices = root::choices(&position);
        let features = |point| features(&position, point, defending);
        let odds = |&point| {
            features(point)
                .map(|index| fitted[index])
                .sum::<f64>()
                .exp()
        };
        let odds: Vec<_> = choices.iter().map(odds).collect();
        let total: f64 = odds.iter().sum();

        let mut gradients = [0.0; LinearWeights::COUNT];
        for (&point, odds) in choices.iter().zip(odds) {
            let error = odds / total - f64::from(point == best);
            features(point).for_each(|index| gradients[index] += error);
        }
        for (index, gradient) in gradients.into_iter().enumerate() {
            squared_gradients[index] += gradient * gradient;
            fitted[index] -= RATE * gradient / squared_gradients[index].sqrt();
        }
    }
    weights.0 = fitted.map(|fitted| (fitted * WEIGHT_PER_LOG_ODDS).round() as i16);
}

/// The indices of the weights that the policy sums for this move.
fn features(
    position: &Position<Point>,
    point: Point,
    defending: bool,
) -> impl Iterator<Item = usize> {
    let attack = WeightGroup::Attack.pairs(position.crossing(point, position.mover()));
    let defence = WeightGroup::Defence.pairs(position.crossing(point, !position.mover()));
    let [last, own] = position.recent();
    let circumstances = [
        last.map(|last| WeightGroup::NearLast.start() + nearness::distance(last, point)),
        own.map(|own| WeightGroup::NearOwn.start() + nearness::distance(own, point)),
        defending.then(|| WeightGroup::counter(position.threat(point, position.mover()))),
    ];
    attack
        .chain(defence)
        .chain(circumstances.into_iter().flatten())
}
