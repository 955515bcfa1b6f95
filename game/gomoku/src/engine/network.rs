//! The neural network that values positions and ranks moves, in integers.
//!
//! What an empty point sees along each of its four lines picks a row of weights. The four rows' sum,
//! clipped to between 0 and 1, is the point's features, so a feature can stand for "a three here and a
//! two across it". A stone changes only the points in line with it, and so the sum of all points'
//! features is cheap to keep. Two small layers turn that sum into the position's value, and into the
//! weight that each feature has in a move's rank.
//!
//! Nothing in it depends on where a point is, so the same weights serve every board and its
//! reflections.

mod accumulator;
pub(super) mod layout;
mod sight;

pub(super) use self::accumulator::Accumulator;
pub(super) use self::layout::NetworkWeights;
use self::layout::{CHANNELS, FACTOR_UNIT, HIDDEN, Part, UNIT, WIDTH};
pub(super) use self::sight::{SightId, SightTable};
use super::Score;
use super::nearness::Nearness;
use super::packed_point::PackedPoint;
use super::point_set::PointSet;
use super::position::Position;
use super::shape::ShapeTable;
use super::simd::vectorised;
use crate::{Colour, Variant};

/// A number for each of Black's features and then White's. It fills whole cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; WIDTH]);

/// The network for one variant.
pub(super) struct Network<P: PackedPoint> {
    pub(super) weights: NetworkWeights,
    sights: SightTable,
    /// By [`SightId`].
    rows: Vec<Row>,
    threshold: Row,
    nearness: Nearness<P>,
}

/// The last hidden layer: all that the network makes of a position as a whole.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary([i16; HIDDEN]);

impl<P: PackedPoint> Network<P> {
    pub(super) fn new(variant: Variant, shapes: &ShapeTable, weights: &NetworkWeights) -> Self {
        let row = |starts: &dyn Fn(Colour) -> Vec<usize>| {
            let mut row = Row([0; WIDTH]);
            for (half, colour) in row
                .0
                .chunks_mut(CHANNELS)
                .zip([Colour::Black, Colour::White])
            {
                for start in starts(colour) {
                    add(half, weights.row::<CHANNELS>(start));
                }
            }
            row
        };
        let sights = SightTable::new(variant, shapes);
        Self {
            weights: weights.clone(),
            rows: sights
                .ids()
                .map(|id| row(&|colour| sights.rows(id, colour)))
                .collect(),
            threshold: row(&|_| vec![Part::Threshold.row(0)]),
            nearness: Nearness::new([0, 1].map(|age| &weights.all()[Part::Nearness.row(age)..])),
            sights,
        }
    }

    /// The value of `position` to the side to move. The accumulator must have followed it.
    pub(super) fn evaluate(
        &self,
        position: &Position<P>,
        accumulator: &Accumulator<P>,
    ) -> (Score, Summary) {
        let mut bias = [0; HIDDEN];
        for start in layout::first_biases(position) {
            add(&mut bias, self.weights.row::<HIDDEN>(start));
        }
        vectorised!(position.lookup.instructions, {
            let mut sums = [0; WIDTH];
            for (sum, wide) in sums.iter_mut().zip(accumulator.sums) {
                *sum = wide.min(i16::MAX.into()) as i16;
            }
            let first = rectify(self.layer(Part::First, &bias, &turned_to(position.mover(), sums)));
            let second = rectify(self.layer(Part::Second, self.bias(Part::SecondBias), &first));
            let [log_odds] = self.layer(Part::Value, self.bias(Part::ValueBias), &second);
            (
                Score::estimate(i32::from(log_odds) * Score::PER_LOG_ODDS / UNIT),
                Summary(second),
            )
        })
    }

    /// Gives `rank` each of `points` with the log-odds that it is the best move, in 64ths.
    pub(super) fn rank(
        &self,
        position: &Position<P>,
        accumulator: &Accumulator<P>,
        summary: &Summary,
        points: PointSet<P>,
        mut rank: impl FnMut(P, i32),
    ) {
        let nearness = self.nearness.after(position.recent());
        vectorised!(position.lookup.instructions, {
            let wanted = self.layer(Part::Policy, self.bias(Part::PolicyBias), &summary.0);
            let wanted = turned_to(position.mover(), wanted);
            for point in points.points() {
                let fit = dot(&self.features(accumulator.sights[point.index()]), &wanted);
                rank(
                    point,
                    ((fit >> UNIT.ilog2()) + nearness(point)) >> (UNIT / 64).ilog2(),
                );
            }
        });
    }

    #[inline(always)]
    fn row(&self, sight: SightId) -> &[i16; WIDTH] {
        &self.rows[sight.index()].0
    }

    #[inline(always)]
    fn features(&self, sights: [SightId; 4]) -> [i16; WIDTH] {
        let mut features = self.threshold.0;
        for sight in sights {
            add(&mut features, self.row(sight));
        }
        for feature in &mut features {
            *feature = clip(*feature);
        }
        features
    }

    #[inline(always)]
    fn bias<const N: usize>(&self, part: Part) -> &[i16; N] {
        self.weights.row(part.row(0))
    }

    #[inline(always)]
    fn layer<const IN: usize, const OUT: usize>(
        &self,
        part: Part,
        bias: &[i16; OUT],
        input: &[i16; IN],
    ) -> [i16; OUT] {
        let (rows, _) = self.weights.all()[part.range()].as_chunks::<IN>();
        let mut sums = [0; OUT];
        for (sum, row) in sums.iter_mut().zip(rows) {
            *sum = dot(row, input);
        }
        let mut output = *bias;
        for (output, sum) in output.iter_mut().zip(sums) {
            let sum = (sum >> FACTOR_UNIT.ilog2()).wrapping_add((*output).into());
            *output = sum.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
        output
    }
}

// A check for overflow would keep these loops from being vectorised, so they wrap. Fitted weights
// stay far from the limits, and any others only play badly.

#[inline(always)]
fn add(sums: &mut [i16], row: &[i16]) {
    for (sum, &weight) in sums.iter_mut().zip(row) {
        *sum = sum.wrapping_add(weight);
    }
}

#[inline(always)]
fn dot<const N: usize>(left: &[i16; N], right: &[i16; N]) -> i32 {
    let mut sum = 0_i32;
    for (&left, &right) in left.iter().zip(right) {
        sum = sum.wrapping_add(i32::from(left).wrapping_mul(right.into()));
    }
    sum
}

#[inline(always)]
fn clip(feature: i16) -> i16 {
    feature.clamp(0, UNIT as i16)
}

#[inline(always)]
fn rectify<const N: usize>(mut units: [i16; N]) -> [i16; N] {
    for unit in &mut units {
        *unit = (*unit).max(0);
    }
    units
}

/// Turns features with Black's first into those with the mover's first, and back.
#[inline(always)]
pub(super) fn turned_to<T>(mover: Colour, mut features: [T; WIDTH]) -> [T; WIDTH] {
    if mover == Colour::White {
        let (black, white) = features.split_at_mut(CHANNELS);
        black.swap_with_slice(white);
    }
    features
}
