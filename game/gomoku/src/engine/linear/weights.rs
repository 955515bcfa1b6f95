//! The linear model's weights, and the index of each feature's weight.

use crate::engine::crossing::{Crossing, Threat};
use crate::engine::nearness::DISTANCES;
use crate::engine::shape::Shape;

const PAIRS: usize = Shape::COUNT * (Shape::COUNT + 1) / 2;

/// A contiguous range of weights. The first three groups evaluate a position, and the others order
/// its moves.
#[derive(Clone, Copy, Debug)]
pub(in crate::engine) enum WeightGroup {
    /// For each pair of shapes that the side to move could make on an empty point.
    Mover,
    /// The same for the other side.
    Opponent,
    /// For the best threats that the two sides could make.
    BestThreats,
    /// For each pair of shapes that a move makes.
    Attack,
    /// For each pair of shapes that a move denies the other side.
    Defence,
    /// For a move's distance from the last stone.
    NearLast,
    /// For a move's distance from its side's previous stone.
    NearOwn,
    /// For the threat that a move makes while its side must defend.
    Counter,
}

impl WeightGroup {
    pub(in crate::engine) const ALL: [Self; 8] = [
        Self::Mover,
        Self::Opponent,
        Self::BestThreats,
        Self::Attack,
        Self::Defence,
        Self::NearLast,
        Self::NearOwn,
        Self::Counter,
    ];

    pub(in crate::engine) const fn len(self) -> usize {
        match self {
            Self::Mover | Self::Opponent | Self::Attack | Self::Defence => PAIRS,
            Self::BestThreats => Threat::COUNT * Threat::COUNT,
            Self::NearLast | Self::NearOwn => DISTANCES,
            Self::Counter => Threat::COUNT,
        }
    }

    /// The index of the group's first weight.
    pub(in crate::engine) const fn start(self) -> usize {
        let (mut start, mut earlier) = (0, 0);
        while earlier < self as usize {
            start += Self::ALL[earlier].len();
            earlier += 1;
        }
        start
    }

    /// The index of the weight for each pair of a crossing's four shapes, leaving out pairs of two
    /// dead shapes.
    pub(in crate::engine) fn pairs(self, crossing: Crossing) -> impl Iterator<Item = usize> {
        let shapes = crossing.shapes().map(|shape| shape as usize);
        let pairs = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)].map(|(a, b)| {
            let (low, high) = (shapes[a].min(shapes[b]), shapes[a].max(shapes[b]));
            high * (high + 1) / 2 + low
        });
        let (start, alive) = (self.start(), pairs.into_iter().filter(|&pair| pair > 0));
        alive.map(move |pair| start + pair)
    }

    pub(in crate::engine) fn best_threats(mover: Threat, opponent: Threat) -> usize {
        Self::BestThreats.start() + mover as usize * Threat::COUNT + opponent as usize
    }

    pub(in crate::engine) fn counter(threat: Threat) -> usize {
        Self::Counter.start() + threat as usize
    }
}

/// Every [`WeightGroup`], one after another.
#[derive(Clone)]
pub(in crate::engine) struct LinearWeights(pub(in crate::engine) [i16; Self::COUNT]);

impl LinearWeights {
    pub(in crate::engine) const COUNT: usize =
        WeightGroup::Counter.start() + WeightGroup::Counter.len();
    /// A position's summed weights are divided by this to give its [`Score`](crate::Score).
    pub(in crate::engine) const PER_SCORE: i32 = 8;

    pub(in crate::engine) fn get(&self, index: usize) -> i32 {
        self.0[index].into()
    }
}
