//! Fits the linear model's values: logistic regression, by Newton's method.

use super::games::{Lesson, chance};
use crate::engine::linear::{LinearWeights, WeightGroup};
use crate::engine::position::Position;
use crate::{Point, Score};

const COUNT: usize = WeightGroup::Attack.start();
const STEPS: usize = 5;
/// The strength of L2 regularisation, which keeps rarely used weights near zero.
const RIDGE: f64 = 10.0;
const WEIGHT_PER_LOG_ODDS: f64 = (Score::PER_LOG_ODDS * LinearWeights::PER_SCORE) as f64;

pub(super) fn fit(
    studies: impl Iterator<Item = (Position<Point>, Lesson)>,
    weights: &mut LinearWeights,
) {
    let examples: Vec<_> = studies
        .map(|(position, lesson)| (features(&position), lesson.chance))
        .collect();
    let mut fitted = vec![0.0; COUNT];
    for _ in 0..STEPS {
        // Each row is a row of the Hessian, followed by the gradient.
        let mut system = vec![[0.0; COUNT + 1]; COUNT];
        for (index, row) in system.iter_mut().enumerate() {
            (row[index], row[COUNT]) = (RIDGE, RIDGE * fitted[index]);
        }
        for (features, target) in &examples {
            let terms = || {
                features
                    .iter()
                    .map(|&(index, count)| (usize::from(index), f64::from(count)))
            };
            let guess = chance(terms().map(|(index, count)| fitted[index] * count).sum());
            for (index, count) in terms() {
                let (row, curvature) = (&mut system[index], count * guess * (1.0 - guess));
                row[COUNT] += count * (guess - target);
                terms().for_each(|(other, times)| row[other] += curvature * times);
            }
        }
        for (weight, step) in fitted.iter_mut().zip(solve(system)) {
            *weight -= step;
        }
    }
    for (weight, fitted) in weights.0.iter_mut().zip(fitted) {
        *weight = (fitted * WEIGHT_PER_LOG_ODDS).round() as i16;
    }
}

/// The index of each weight that the evaluation sums, and how many times it is counted.
fn features(position: &Position<Point>) -> Vec<(u16, u16)> {
    let (mover, opponent) = (position.mover(), !position.mover());
    let mut counts = [0; COUNT];
    counts
        [WeightGroup::best_threats(position.best_threat(mover), position.best_threat(opponent))] =
        1;
    for point in position.empty().points() {
        let own = WeightGroup::Mover.pairs(position.crossing(point, mover));
        let other = WeightGroup::Opponent.pairs(position.crossing(point, opponent));
        own.chain(other).for_each(|index| counts[index] += 1);
    }
    (0..).zip(counts).filter(|&(_, count)| count > 0).collect()
}

/// Gauss–Jordan elimination. A positive definite system needs no pivoting.
fn solve(mut system: Vec<[f64; COUNT + 1]>) -> impl Iterator<Item = f64> {
    for index in 0..COUNT {
        let pivot = system[index].map(|cell| cell / system[index][index]);
        for row in &mut system {
            let factor = row[index];
            row.iter_mut()
                .zip(pivot)
                .for_each(|(cell, above)| *cell -= factor * above);
        }
        system[index] = pivot;
    }
    system.into_iter().map(|row| row[COUNT])
}
