//! The engine's precomputed lookup tables, built once for each variant and layout of points.

use std::iter;
use std::sync::{Arc, OnceLock};

use parlor_rules::{Generator, Seed};

use super::crossing::{Crossing, Threat};
use super::linear::LinearModel;
use super::network::Network;
use super::packed_point::{PackedPoint, WidePoint};
use super::point_set::PointSet;
use super::shape::ShapeTable;
use super::simd::Instructions;
use super::weights::Weights;
use crate::point::Direction;
use crate::{Colour, Point, Variant};

pub(super) type ByCrossing<T> = Arc<[T; 1 << 16]>;

pub(super) struct LookupTables<P: PackedPoint> {
    pub(super) variant: Variant,
    pub(super) instructions: Instructions,
    pub(super) shapes: ShapeTable,
    /// Indexed by colour. Except in renju both colours share one table, so less has to stay in the
    /// CPU's cache.
    threats: [ByCrossing<Threat>; 2],
    pub(super) linear: LinearModel<P>,
    pub(super) network: Option<Network<P>>,
    /// Zobrist keys, by point and colour.
    pub(super) keys: P::ByPoint<[u64; 2]>,
    /// For each point, the points that become candidate moves once a stone lies on it.
    pub(super) neighbours: P::ByPoint<PointSet<P>>,
    /// For each point, the points that could be in the same five.
    pub(super) partners: P::ByPoint<PointSet<P>>,
}

/// A place for each variant's tables.
type Built<P> = [OnceLock<Box<LookupTables<P>>>; Variant::COUNT];

/// A layout whose tables are kept once they are built. A `static` cannot be generic.
pub(super) trait Tabled: PackedPoint {
    fn built() -> &'static Built<Self>;
}

impl Tabled for Point {
    fn built() -> &'static Built<Self> {
        static BUILT: Built<Point> = [const { OnceLock::new() }; Variant::COUNT];
        &BUILT
    }
}

impl Tabled for WidePoint {
    fn built() -> &'static Built<Self> {
        static BUILT: Built<WidePoint> = [const { OnceLock::new() }; Variant::COUNT];
        &BUILT
    }
}

impl<P: PackedPoint> LookupTables<P> {
    pub(super) fn of(variant: Variant) -> &'static Self
    where
        P: Tabled,
    {
        P::built()[variant as usize]
            .get_or_init(|| Box::new(Self::new(variant, &Weights::fitted())))
    }

    pub(super) fn new(variant: Variant, weights: &Weights) -> Self {
        let mut generator = Generator::new(Seed::from(0));
        let neighbours = |point: P| {
            let square = P::all().filter(|other| other.distance(point) <= 2);
            star(point, 3) | square.collect()
        };
        let shapes = ShapeTable::new(variant);
        Self {
            variant,
            instructions: Instructions::new(),
            threats: by_crossing(variant, Crossing::threat),
            linear: LinearModel::new(variant, weights.linear.clone()),
            network: (weights.network.as_ref()).map(|it| Network::new(variant, &shapes, it)),
            shapes,
            keys: P::by_point(|_: P| [generator.bits(), generator.bits()]),
            neighbours: P::by_point(neighbours),
            partners: P::by_point(|point: P| star(point, 4)),
        }
    }

    pub(super) fn threat(&self, colour: Colour, crossing: Crossing) -> Threat {
        self.threats[colour as usize][crossing.index()]
    }

    /// The threats of Black's crossing and White's.
    #[inline(always)]
    pub(super) fn threats(&self, [black, white]: [Crossing; 2]) -> [Threat; 2] {
        [
            self.threat(Colour::Black, black),
            self.threat(Colour::White, white),
        ]
    }
}

/// Tabulates `value` over every crossing, for each colour. Its second argument says whether the
/// colour has forbidden points.
pub(super) fn by_crossing<T: Copy>(
    variant: Variant,
    value: impl Fn(Crossing, bool) -> T,
) -> [ByCrossing<T>; 2] {
    let table = |restricted| -> ByCrossing<T> {
        let mut values: Vec<T> = Vec::with_capacity(1 << 16);
        for crossing in (0..=u16::MAX).map(Crossing) {
            // The order of the four lines does not matter, so reuse the value of the sorted
            // crossing, which comes earlier.
            let known = values.get(crossing.sorted().index()).copied();
            values.push(known.unwrap_or_else(|| value(crossing, restricted)));
        }
        Arc::<[T]>::from(values)
            .try_into()
            .ok()
            .expect("a crossing has 16 bits")
    };
    let white = table(false);
    let black = if variant.restricts(Colour::Black) {
        table(true)
    } else {
        white.clone()
    };
    [black, white]
}

/// The points on the lines through `point`, up to `reach` away.
fn star<P: PackedPoint>(point: P, reach: usize) -> PointSet<P> {
    let ways = Direction::LINES.into_iter().flat_map(|line| [line, -line]);
    let ray = |way| iter::successors(point.step(way), move |point| point.step(way));
    ways.flat_map(|way| ray(way).take(reach)).collect()
}
