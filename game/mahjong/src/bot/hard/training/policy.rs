//! Fits the weights of the terms, by how much better or worse than expected each trial turned out.
//!
//! A hand's points are mostly luck. So a critic that knows all four seats' values says what each seat
//! could expect at each decision, and a trial is judged mainly by the next few of those.

use super::self_play::{Game, Trial};
use crate::BySeat;
use crate::bot::hard::terms::Term;
use crate::bot::hard::weights::Weights;

/// How much of a trial's outcome is left to the decisions after the next.
const LATER: f64 = 0.6;
/// A weight moves only by what the trials show beyond this many standard errors.
const DOUBT: f64 = 1.0;
/// The critic tells apart this many distances from a win.
const DISTANCES: usize = 5;
const CLUES: usize = 4 * DISTANCES + 1;

pub(super) fn fit_terms(weights: &mut Weights, games: &[Game], report: &mut impl FnMut(String)) {
    let games = games.iter().filter(|game| game.has_minimum());
    let mut critic = Regression::<CLUES>::new();
    for game in games.clone() {
        for (trial, clues) in game.trials.iter().zip(clues(game)) {
            critic.add(clues, game.payments[trial.seat].into());
        }
    }
    let critic = critic.solve([0.0; CLUES], 0.0);

    let mut terms = Regression::new();
    for game in games {
        let mut outcomes = BySeat(game.payments.0.map(f64::from));
        for (trial, clues) in game.trials.iter().zip(clues(game)).rev() {
            let expected: f64 = clues.iter().zip(critic).map(|(a, b)| a * b).sum();
            let outcome = &mut outcomes[trial.seat];
            terms.add(trial.surprise.0.map(f64::from), *outcome - expected);
            *outcome = LATER * *outcome + (1.0 - LATER) * expected;
        }
    }
    let fitted = terms.solve(weights.terms.0.map(f64::from), DOUBT);
    for ((term, weight), fitted) in Term::ALL.iter().zip(&mut weights.terms.0).zip(fitted) {
        report(format!("{term:?}: {weight:.3} becomes {fitted:.3}"));
        *weight = fitted as f32;
    }
}

/// What the critic knows at each trial: the latest value and distance of every seat.
fn clues(game: &Game) -> Vec<[f64; CLUES]> {
    let mut latest = BySeat::<Option<&Trial>>::default();
    let clues = game.trials.iter().map(|trial| {
        latest[trial.seat] = Some(trial);
        let mut clues = [0.0; CLUES];
        for other in latest.0.into_iter().flatten() {
            let distance = other.distance.map_or(DISTANCES, usize::from).min(DISTANCES);
            let place = 4 * (distance - 1) + 2 * usize::from(other.seat == trial.seat);
            clues[place] += 1.0;
            clues[place + 1] += f64::from(other.value);
        }
        clues[CLUES - 1] = trial.threat.into();
        clues
    });
    clues.collect()
}

/// Least squares, by the normal equations.
struct Regression<const N: usize> {
    products: [[f64; N]; N],
    with_outcome: [f64; N],
    squares: f64,
    count: f64,
}

impl<const N: usize> Regression<N> {
    fn new() -> Self {
        Self {
            products: [[0.0; N]; N],
            with_outcome: [0.0; N],
            squares: 0.0,
            count: 0.0,
        }
    }

    fn add(&mut self, inputs: [f64; N], outcome: f64) {
        for (row, input) in inputs.iter().enumerate() {
            for (product, other) in self.products[row].iter_mut().zip(inputs) {
                *product += input * other;
            }
            self.with_outcome[row] += input * outcome;
        }
        self.squares += outcome * outcome;
        self.count += 1.0;
    }

    /// The lasso, by descent on one weight at a time: each stays at its `prior` but for what the samples
    /// show beyond `doubt` standard errors. The outcomes are taken to be nearly all noise.
    fn solve(&self, prior: [f64; N], doubt: f64) -> [f64; N] {
        const SWEEPS: usize = 2_000;
        let mut weights = prior;
        let seen = (0..N).filter(|&row| self.products[row][row] > 0.0);
        for row in seen.cycle().take(SWEEPS * N) {
            let products = &self.products[row];
            weights[row] = prior[row];
            let fitted: f64 = products.iter().zip(weights).map(|(a, b)| a * b).sum();
            let change = (self.with_outcome[row] - fitted) / products[row];
            let margin = doubt * (self.squares / self.count / products[row]).sqrt();
            weights[row] += change - change.clamp(-margin, margin);
        }
        weights
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_regression_finds_the_weights_that_the_samples_show_and_keeps_the_others() {
        let mut regression = Regression::new();
        for [x, y] in [[1.0, 0.0], [1.0, 1.0], [1.0, 3.0]] {
            regression.add([x, y, 0.0], 2.0 * x - 3.0 * y);
        }
        let rounded = |weights: [f64; 3]| weights.map(|it| (100.0 * it).round() / 100.0);
        assert_eq!(rounded(regression.solve([7.0; 3], 0.0)), [2.0, -3.0, 7.0]);
        assert_eq!(rounded(regression.solve([7.0; 3], 100.0)), [7.0; 3]);
    }
}
