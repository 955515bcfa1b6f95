//! The sequential probability ratio test, which ends a match as soon as its result is clear.
//!
//! It weighs "A is stronger by the margin" against "A is no stronger". The two games of an opening are
//! one observation, since an uneven opening gives each engine a win, and their sum is taken to be
//! normally distributed.

use std::fmt;

/// How often each conclusion may be drawn when the other is true.
const ERROR_RATE: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Conclusion {
    Stronger,
    NotStronger,
}

pub(super) struct SequentialTest {
    margin_elo: u16,
    /// How many pairs of games gave A each number of half points.
    pairs: [u32; 5],
    /// A's half points in the first game of the current pair.
    pending: Option<usize>,
}

impl SequentialTest {
    pub(super) fn new(margin_elo: u16) -> Self {
        Self {
            margin_elo,
            pairs: [0; 5],
            pending: None,
        }
    }

    /// `None` is a draw.
    pub(super) fn add(&mut self, has_won: Option<bool>) {
        let half_points = has_won.map_or(1, |has_won| 2 * usize::from(has_won));
        match self.pending.take() {
            Some(first) => self.pairs[first + half_points] += 1,
            None => self.pending = Some(half_points),
        }
    }

    pub(super) fn conclusion(&self) -> Option<Conclusion> {
        let bound = ((1.0 - ERROR_RATE) / ERROR_RATE).ln();
        match self.log_likelihood_ratio() {
            ratio if ratio >= bound => Some(Conclusion::Stronger),
            ratio if ratio <= -bound => Some(Conclusion::NotStronger),
            _ => None,
        }
    }

    fn log_likelihood_ratio(&self) -> f64 {
        // Half a made-up pair of each kind keeps a few like results from looking certain.
        let counts = self.pairs.map(|count| f64::from(count) + 0.5);
        let total: f64 = counts.iter().sum();
        let mean_of = |value: fn(f64) -> f64| -> f64 {
            let scores = (0..).map(|half_points| f64::from(half_points) / 4.0);
            scores
                .zip(counts)
                .map(|(score, count)| value(score) * count / total)
                .sum()
        };
        let mean = mean_of(|score| score);
        let variance = mean_of(|score| score * score) - mean * mean;
        let if_stronger = 1.0 / (1.0 + 10_f64.powf(-f64::from(self.margin_elo) / 400.0));
        let played = f64::from(self.pairs.iter().sum::<u32>());
        played * (if_stronger - 0.5) * (mean - (if_stronger + 0.5) / 2.0) / variance
    }
}

impl fmt::Display for SequentialTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let margin = self.margin_elo;
        match self.conclusion() {
            Some(Conclusion::Stronger) => write!(f, "Sequential test: A is stronger."),
            Some(Conclusion::NotStronger) => {
                write!(f, "Sequential test: A is not {margin} Elo stronger.")
            }
            None => write!(f, "Sequential test: undecided. It needs more games."),
        }
    }
}

#[cfg(test)]
mod tests {
    use parlor_rules::{Generator, Seed};

    use super::*;

    /// How many of 500 tests for 35 Elo find A stronger, if it wins so many games of a thousand.
    fn found_stronger(wins_per_thousand: u32) -> usize {
        let mut generator = Generator::new(Seed::from(0));
        let mut conclude = || {
            let mut test = SequentialTest::new(35);
            loop {
                test.add(Some(generator.below(1000) < wins_per_thousand));
                if let Some(conclusion) = test.conclusion() {
                    return conclusion;
                }
            }
        };
        (0..500)
            .filter(|_| conclude() == Conclusion::Stronger)
            .count()
    }

    #[test]
    fn it_errs_about_once_in_twenty_either_way() {
        // 35 Elo is a score of 55%.
        for errors in [found_stronger(500), 500 - found_stronger(550)] {
            assert!((10..40).contains(&errors), "{errors}");
        }
    }

    #[test]
    fn openings_that_black_always_wins_do_not_make_a_stronger() {
        let mut test = SequentialTest::new(35);
        (0..60).for_each(|game| test.add(Some(game % 2 == 0)));
        assert_eq!(test.conclusion(), Some(Conclusion::NotStronger));
    }
}
