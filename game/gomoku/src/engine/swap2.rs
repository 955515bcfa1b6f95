//! The Swap2 opening: offering even positions, and judging those offered.

use parlor_rules::{Generator, Stopwatch};

use super::{Budget, Engine, Score};
use crate::{Choice, Colour, Point, Stone};

/// How many places are compared for the stone that should make an opening even.
const TRIALS: u32 = 24;
/// A position this near to even is handed back with two more stones.
const EVEN_ENOUGH: i32 = 25;

impl Engine {
    /// The next stone of an opening that began with `moves` and needs `left` more, this included.
    pub fn opening_stone(
        &mut self,
        moves: &[Point],
        left: u8,
        budget: Budget,
        generator: &mut Generator,
        watch: &dyn Stopwatch,
    ) -> Point {
        let mut best = (i32::MAX, opening_point(moves, generator));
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
            let point = opening_point(moves, generator);
            let score = self.judge(&[moves, &[point]].concat(), share, watch);
            best = best.min((score.0.abs(), point));
        }
        best.1
    }

    /// The answer to an opening of three or five `moves`.
    pub fn swap2_choice(
        &mut self,
        moves: &[Point],
        budget: Budget,
        watch: &dyn Stopwatch,
    ) -> Choice {
        match self.judge(moves, budget, watch) {
            score if moves.len() == 3 && score.0.abs() < EVEN_ENOUGH => Choice::PlaceTwo,
            score if score >= Score::EVEN => Choice::White,
            _ => Choice::Black,
        }
    }

    fn judge(&mut self, moves: &[Point], budget: Budget, watch: &dyn Stopwatch) -> Score {
        let stones: Vec<_> = Stone::alternating(moves).collect();
        let analysis = self.analyse(&stones, Colour::after(moves.len()), budget, watch);
        analysis.map_or(Score::EVEN, |analysis| analysis.score)
    }
}

/// A random empty point. White's stones stay close to the first, and Black's stray, since two
/// black stones together would give Black too much.
pub(crate) fn opening_point(moves: &[Point], generator: &mut Generator) -> Point {
    let (anchor, reach) = match (moves.first(), Colour::after(moves.len())) {
        (None, _) => (Point::CENTRE, 5),
        (Some(&first), Colour::White) => (first, 2),
        (Some(&first), Colour::Black) => (first, 6),
    };
    let is_free = |point: &Point| point.distance(anchor) <= reach && !moves.contains(point);
    let points: Vec<_> = Point::all().filter(is_free).collect();
    *generator
        .pick(&points)
        .expect("an opening has at most five stones")
}
