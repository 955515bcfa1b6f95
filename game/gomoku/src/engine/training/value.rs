//! Fits the weights that value a position: logistic regression, by Newton's method.

use super::self_play::Lesson;
use super::{SCORE_PER_LOG_ODDS, chance};
use crate::engine::knowledge::Knowledge;
use crate::engine::position::Position;
use crate::engine::weights::{Group, Weights};

const COUNT: usize = Group::Attack.start();
const STEPS: usize = 5;
/// The pull towards zero, which settles weights that few positions bear on.
const RIDGE: f64 = 10.0;
const WEIGHT_PER_LOG_ODDS: f64 = SCORE_PER_LOG_ODDS * Weights::PER_SCORE as f64;

pub(super) fn fit(knowledge: &'static Knowledge, lessons: &[Lesson], weights: &mut Weights) {
    let example = |lesson: &Lesson| (features(&lesson.position(knowledge)), lesson.chance);
    let examples: Vec<_> = lessons.iter().map(example).collect();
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

/// Each weight that [`Position::evaluate`] adds, and how often.
fn features(position: &Position) -> Vec<(u16, u16)> {
    let (mover, waiter) = (position.mover(), !position.mover());
    let mut counts = [0; COUNT];
    counts[Group::best_threats(position.best_threat(mover), position.best_threat(waiter))] = 1;
    for point in position.board().empty_points() {
        let own = Group::Mover.pairs(position.crossing(point, mover));
        let other = Group::Waiter.pairs(position.crossing(point, waiter));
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
