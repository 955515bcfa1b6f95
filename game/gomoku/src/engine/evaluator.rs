//! What a search thinks of the positions on its current line, before it tries any move in them.

use super::Score;
use super::lookup::LookupTables;
use super::move_picker::Ranking;
use super::network::{Accumulator, Network, Summary};
use super::packed_point::PackedPoint;
use super::point_set::PointSet;
use super::position::Position;

/// What values positions and ranks moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Model {
    /// Quick even without vector instructions, and short-sighted enough for the weaker levels.
    Linear,
    /// Far stronger. Weights that have no network use the linear model instead.
    Network,
}

/// Asks one [`Model`]. A position is first entered, then evaluated, and only then are its moves ranked.
pub(super) struct Evaluator<P: PackedPoint> {
    network: Option<&'static Network<P>>,
    /// What the network has worked out at each ply.
    line: Vec<(Accumulator<P>, Summary)>,
}

impl<P: PackedPoint> Evaluator<P> {
    pub(super) fn new(lookup: &'static LookupTables<P>, model: Model) -> Self {
        Self {
            network: lookup.network.as_ref().filter(|_| model == Model::Network),
            line: Vec::new(),
        }
    }

    /// Makes `position` the one at `ply` of the line. It must follow from the one before it.
    pub(super) fn enter(&mut self, position: &Position<P>, ply: u8) {
        let Some(network) = self.network else { return };
        let ply = usize::from(ply);
        self.line.truncate(ply);
        if ply == 0 {
            self.line
                .push((Accumulator::new(network, position), Summary::default()));
        } else {
            self.line.extend_from_within(ply - 1..);
            self.line[ply].0.follow(network, position);
        }
    }

    /// Enters `position`, and returns its value to the side to move.
    pub(super) fn evaluate(&mut self, position: &Position<P>, ply: u8) -> Score {
        let Some(network) = self.network else {
            return position.lookup.linear.evaluate(position);
        };
        self.enter(position, ply);
        let (accumulator, summary) = &mut self.line[usize::from(ply)];
        let score;
        (score, *summary) = network.evaluate(position, accumulator);
        score
    }

    /// The policy, for the position that was evaluated at `ply`: gives `rank` each of `points` with the
    /// log-odds that it is the best move, in 64ths. The mover is `defending` if it faces a threat.
    pub(super) fn rank(
        &self,
        position: &Position<P>,
        ply: u8,
        defending: bool,
        points: PointSet<P>,
        mut rank: impl FnMut(P, i32),
    ) {
        match self.network {
            Some(network) => {
                let (accumulator, summary) = &self.line[usize::from(ply)];
                network.rank(position, accumulator, summary, points, rank);
            }
            None => {
                let policy = position.lookup.linear.policy(position, defending);
                points.points().for_each(|point| rank(point, policy(point)));
            }
        }
    }

    /// The same moves, best first.
    pub(super) fn ranking(
        &self,
        position: &Position<P>,
        ply: u8,
        defending: bool,
        points: PointSet<P>,
    ) -> Ranking<P> {
        let mut ranking = Ranking::new();
        self.rank(position, ply, defending, points, |point, prior| {
            ranking.push(point, prior)
        });
        ranking
    }
}

#[cfg(test)]
mod tests {
    use parlor_rules::{Generator, Seed};

    use super::*;
    use crate::engine::lookup::Tabled;
    use crate::engine::packed_point::WidePoint;
    use crate::engine::simd::Instructions;
    use crate::engine::weights::Weights;
    use crate::{BoardSize, Colour, Point, Variant};

    type Stones = Vec<(Colour, Point)>;

    fn random_stones(generator: &mut Generator) -> Stones {
        let mut points: Vec<_> = Point::all().collect();
        generator.shuffle(&mut points);
        (0..).map(Colour::after).zip(points).take(60).collect()
    }

    /// Black's value, and the policy scores of the empty points from the lowest up. The stones are
    /// entered `step` at a time.
    fn judge<P: Tabled>(
        lookup: &'static LookupTables<P>,
        model: Model,
        stones: &Stones,
        step: usize,
    ) -> (Score, Vec<i32>) {
        let after = |count: usize| {
            let stones = stones[..count]
                .iter()
                .map(|&(colour, at)| (colour, P::pack(at.into())));
            Position::new(lookup, BoardSize::STANDARD, stones, Colour::Black)
        };
        let (mut evaluator, mut ply) = (Evaluator::new(lookup, model), 0);
        for count in (step..stones.len()).step_by(step) {
            evaluator.enter(&after(count), ply);
            ply += 1;
        }
        let (position, mut priors) = (after(stones.len()), Vec::new());
        let score = evaluator.evaluate(&position, ply);
        evaluator.rank(&position, ply, false, position.empty(), |_, prior| {
            priors.push(prior)
        });
        priors.sort_unstable();
        (score, priors)
    }

    #[test]
    fn judgement_depends_on_neither_move_order_nor_orientation_nor_layout() {
        let generator = &mut Generator::new(Seed::from(2));
        for variant in Variant::all().flat_map(|variant| [variant; 4]) {
            for model in [Model::Linear, Model::Network] {
                let mut stones = random_stones(generator);
                let expected = judge::<Point>(LookupTables::of(variant), model, &stones, 60);
                // The policy looks at the last two.
                generator.shuffle(&mut stones[..58]);
                for (_, point) in &mut stones {
                    *point = Point::from_top_left(point.row(), point.column()).unwrap();
                }
                assert_eq!(
                    judge::<Point>(LookupTables::of(variant), model, &stones, 1),
                    expected
                );
                assert_eq!(
                    judge::<WidePoint>(LookupTables::of(variant), model, &stones, 3),
                    expected
                );
            }
        }
    }

    #[test]
    fn the_oldest_processors_judge_as_this_one_does() {
        let mut oldest = LookupTables::<Point>::new(Variant::Renju, &Weights::fitted());
        oldest.instructions = Instructions::baseline();
        let tables = [
            &*Box::leak(Box::new(oldest)),
            LookupTables::of(Variant::Renju),
        ];
        let generator = &mut Generator::new(Seed::from(3));
        for stones in [(); 20].map(|()| random_stones(generator)) {
            let [old, new] = tables.map(|lookup| judge(lookup, Model::Network, &stones, 1));
            assert_eq!(old, new);
        }
    }
}
