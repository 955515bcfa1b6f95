//! The network's sizes, and where each of its weights is.

use std::ops::Range;

use crate::engine::crossing::Threat;
use crate::engine::nearness::DISTANCES;
use crate::engine::packed_point::PackedPoint;
use crate::engine::position::Position;
use crate::engine::shape::Shape;
use crate::{Colour, Variant};

/// How many features an empty point has for each colour.
pub(in crate::engine) const CHANNELS: usize = 32;
/// How many it has for both.
pub(in crate::engine) const WIDTH: usize = 2 * CHANNELS;
/// How many units each hidden layer has.
pub(in crate::engine) const HIDDEN: usize = 32;

/// The integer that stands for 1 in a feature, in a hidden unit, and in what is added to either.
pub(in crate::engine) const UNIT: i32 = 256;
/// The integer that stands for 1 in a weight that multiplies.
pub(in crate::engine) const FACTOR_UNIT: i32 = 2048;

/// A matrix of weights. The parts up to [`Part::Threshold`] make a point's features, those up to
/// [`Part::ValueBias`] a position's value, and the rest rank its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) enum Part {
    /// For the shape that a colour would make on a line, by its [`Role`].
    OwnShape,
    /// For the shape that the other colour would make.
    OtherShape,
    /// For the two together.
    BothShapes,
    /// For what lies up to two places from the point, on a straight line and on a diagonal.
    TwoPlaces,
    /// For what lies up to three places from it.
    ThreePlaces,
    /// Added once for each point. It is never positive, so points far from all stones count nothing.
    Threshold,
    /// From the features of the whole board, the mover's first, to the first hidden layer.
    First,
    /// The first layer's bias, by the mover's [`Role`].
    FirstBias,
    /// A further bias, for the best threats that the two sides could make.
    BestThreats,
    Second,
    SecondBias,
    /// From the second hidden layer to the log-odds of winning.
    Value,
    ValueBias,
    /// From the second hidden layer to what each feature of a point says about a move there.
    Policy,
    PolicyBias,
    /// For a move's distance from the last stone, and from the one before it.
    Nearness,
}

impl Part {
    pub(in crate::engine) const ALL: [Self; 16] = [
        Self::OwnShape,
        Self::OtherShape,
        Self::BothShapes,
        Self::TwoPlaces,
        Self::ThreePlaces,
        Self::Threshold,
        Self::First,
        Self::FirstBias,
        Self::BestThreats,
        Self::Second,
        Self::SecondBias,
        Self::Value,
        Self::ValueBias,
        Self::Policy,
        Self::PolicyBias,
        Self::Nearness,
    ];

    /// Where each part begins, and at the end the number of all weights.
    const STARTS: [usize; Self::ALL.len() + 1] = {
        let (mut starts, mut index) = ([0; Self::ALL.len() + 1], 0);
        while index < Self::ALL.len() {
            let (rows, columns) = Self::ALL[index].size();
            starts[index + 1] = starts[index] + rows * columns;
            index += 1;
        }
        starts
    };
    pub(in crate::engine) const WEIGHTS: usize = Self::STARTS[Self::ALL.len()];

    /// Its rows and columns.
    pub(in crate::engine) const fn size(self) -> (usize, usize) {
        match self {
            Self::OwnShape | Self::OtherShape => (Role::COUNT * Shape::COUNT, CHANNELS),
            Self::BothShapes => (Shape::COUNT * Shape::COUNT, CHANNELS),
            Self::TwoPlaces => (2 * pairs_of_arms(2), CHANNELS),
            Self::ThreePlaces => (pairs_of_arms(3), CHANNELS),
            Self::Threshold => (1, CHANNELS),
            Self::First => (HIDDEN, WIDTH),
            Self::FirstBias => (Role::COUNT, HIDDEN),
            Self::BestThreats => (Threat::COUNT * Threat::COUNT, HIDDEN),
            Self::Second => (HIDDEN, HIDDEN),
            Self::SecondBias | Self::Value => (1, HIDDEN),
            Self::ValueBias => (1, 1),
            Self::Policy => (WIDTH, HIDDEN),
            Self::PolicyBias => (1, WIDTH),
            Self::Nearness => (2, DISTANCES),
        }
    }

    /// The indices of its weights.
    pub(in crate::engine) const fn range(self) -> Range<usize> {
        Self::STARTS[self as usize]..Self::STARTS[self as usize + 1]
    }

    /// The index of the first weight in a row.
    pub(in crate::engine) const fn row(self, row: usize) -> usize {
        self.range().start + row * self.size().1
    }
}

/// How many ways one side of a point can look up to `reach`: the board ends, or a place is empty or of
/// either colour and the rest follows.
pub(super) const fn arms(reach: u32) -> usize {
    (3_usize.pow(reach + 1) - 1) / 2
}

/// How many ways both sides can look, counting mirror images once.
pub(super) const fn pairs_of_arms(reach: u32) -> usize {
    arms(reach) * (arms(reach) + 1) / 2
}

/// Which of a part's rows apply. Those of [`Role::Any`] always do, and renju's correct them.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Any,
    Restricted,
    FacingRestricted,
}

impl Role {
    const COUNT: usize = 3;

    pub(super) fn all_of(variant: Variant, colour: Colour) -> &'static [Self] {
        match (variant.restricts(colour), variant.restricts(!colour)) {
            (true, _) => &[Self::Any, Self::Restricted],
            (_, true) => &[Self::Any, Self::FacingRestricted],
            _ => &[Self::Any],
        }
    }
}

/// Where the rows begin that add up to the first layer's bias in this position.
pub(in crate::engine) fn first_biases<P: PackedPoint>(
    position: &Position<P>,
) -> impl Iterator<Item = usize> + use<P> {
    let mover = position.mover();
    let [own, other] = [mover, !mover].map(|colour| position.best_threat(colour) as usize);
    let roles = Role::all_of(position.lookup.variant, mover).iter();
    let roles = roles.map(|&role| Part::FirstBias.row(role as usize));
    roles.chain([Part::BestThreats.row(own * Threat::COUNT + other)])
}

/// Every [`Part`], one after another.
#[derive(Clone)]
pub(in crate::engine) struct NetworkWeights(Vec<i16>);

impl NetworkWeights {
    /// `None` unless there are [`Part::WEIGHTS`] numbers.
    pub(in crate::engine) fn new(numbers: Vec<i16>) -> Option<Self> {
        (numbers.len() == Part::WEIGHTS).then_some(Self(numbers))
    }

    pub(in crate::engine) fn all(&self) -> &[i16] {
        &self.0
    }

    /// The row that begins at `start`.
    #[inline(always)]
    pub(super) fn row<const N: usize>(&self, start: usize) -> &[i16; N] {
        self.0[start..].first_chunk().expect("rows are whole")
    }
}
