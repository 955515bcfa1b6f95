//! The Swap2 opening: proposing balanced positions, and choosing a colour.

use parlor_rules::{Generator, Stopwatch};

use super::packed_point::PackedPoint;
use super::searcher::Searcher;
use super::{Budget, Score};
use crate::{BoardSize, Colour, Swap2Choice};

/// How many random points are tried for an opening's last stone. The most balanced one is played.
const TRIALS: u32 = 24;
/// If three stones score closer to even than this, the engine adds two more instead of choosing a
/// colour.
const EVEN_ENOUGH: i32 = 25;

impl<P: PackedPoint> Searcher<P> {
    /// The next stone of an opening that began with `moves`. `left` counts the stones still to be
    /// placed, including this one.
    pub(super) fn opening_stone(
        &self,
        moves: &[P],
        left: u8,
        budget: Budget,
        generator: &mut Generator,
        watch: &dyn Stopwatch,
    ) -> P {
        let mut best = (i32::MAX, opening_point(self.size, moves, generator));
        if left > 1 {
            return best.1;
        }
        for trial in 1..=TRIALS {
            if watch.cancelled() || watch.elapsed() >= budget.time {
                break;
            }
            let share = Budget {
                time: budget.time / TRIALS * trial,
                nodes: budget.nodes / u64::from(TRIALS),
            };
            let point = opening_point(self.size, moves, generator);
            let score = self.judge(&[moves, &[point]].concat(), share, watch);
            best = best.min((score.0.abs(), point));
        }
        best.1
    }

    /// The answer to an opening of three or five `moves`.
    pub(super) fn swap2_choice(
        &self,
        moves: &[P],
        budget: Budget,
        watch: &dyn Stopwatch,
    ) -> Swap2Choice {
        match self.judge(moves, budget, watch) {
            score if moves.len() == 3 && score.0.abs() < EVEN_ENOUGH => Swap2Choice::PlaceTwo,
            score if score >= Score::EVEN => Swap2Choice::White,
            _ => Swap2Choice::Black,
        }
    }

    fn judge(&self, moves: &[P], budget: Budget, watch: &dyn Stopwatch) -> Score {
        let finding = self.search(&self.position_after(moves), budget, watch);
        finding.map_or(Score::EVEN, |finding| finding.score)
    }
}

/// A random empty point for an opening. White's stones stay close to the first stone. Black's may
/// be further off, because two black stones close together would favour Black too much.
pub(crate) fn opening_point<P: PackedPoint>(
    size: BoardSize,
    moves: &[P],
    generator: &mut Generator,
) -> P {
    let (anchor, reach) = match (moves.first(), Colour::after(moves.len())) {
        (None, _) => (P::centre(size), 5),
        (Some(&first), Colour::White) => (first, 2),
        (Some(&first), Colour::Black) => (first, 6),
    };
    let is_free = |point: &P| point.distance(anchor) <= reach && !moves.contains(point);
    let points: Vec<_> = P::on(size).filter(is_free).collect();
    *generator
        .pick(&points)
        .expect("an opening has at most five stones")
}
