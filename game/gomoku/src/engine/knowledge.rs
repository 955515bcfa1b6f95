//! Everything that the engine looks up, worked out once for each rule set.

use std::array;
use std::sync::{Arc, OnceLock};

use parlor_rules::{Generator, Seed};

use super::crossing::{Crossing, Threat};
use super::point_set::PointSet;
use super::shape::ShapeTable;
use super::weights::{Group, Weights};
use crate::point::Direction;
use crate::{Colour, Point, RuleSet};

/// A value for each point, padded so that no index needs a bounds check.
pub(super) type ByPoint<T> = [T; 256];

type ByCrossing<T> = Arc<[T; 1 << 16]>;

/// What a [`Crossing`] adds to the value of a position.
#[derive(Clone, Copy)]
pub(super) struct Worth {
    pub(super) to_mover: i16,
    pub(super) to_waiter: i16,
    pub(super) threat: Threat,
    pub(super) may_be_forbidden: bool,
}

pub(super) struct Knowledge {
    pub(super) rule_set: RuleSet,
    pub(super) shapes: ShapeTable,
    pub(super) weights: Weights,
    /// By colour. The colours share their tables except in renju, which spares the cache.
    worths: [ByCrossing<Worth>; 2],
    urges: [ByCrossing<[i16; 2]>; 2],
    /// [`Group::NearLast`], by the stone and then by the move.
    pub(super) near_last: Vec<ByPoint<i8>>,
    /// [`Group::NearOwn`], likewise.
    pub(super) near_own: Vec<ByPoint<i8>>,
    /// Zobrist keys, by point and colour.
    pub(super) keys: ByPoint<[u64; 2]>,
    /// The points that become worth trying once a stone lies here.
    pub(super) neighbours: ByPoint<PointSet>,
    /// The points that could share a five with this one.
    pub(super) partners: ByPoint<PointSet>,
}

impl Knowledge {
    pub(super) fn of(rule_set: RuleSet) -> &'static Self {
        static BUILT: [OnceLock<Box<Knowledge>>; 3] = [const { OnceLock::new() }; 3];
        BUILT[rule_set as usize].get_or_init(|| Box::new(Self::new(rule_set, Weights::fitted())))
    }

    pub(super) fn new(rule_set: RuleSet, weights: Weights) -> Self {
        let mut generator = Generator::new(Seed::from(0));
        let sum = |group: Group, crossing: Crossing, restricted: bool| {
            let usable = group
                .pairs(crossing)
                .filter(|_| !(restricted && crossing.looks_forbidden()));
            usable.fold(0_i16, |sum, pair| sum.saturating_add(weights.0[pair]))
        };
        let worth = |crossing, restricted| Worth {
            to_mover: sum(Group::Mover, crossing, restricted),
            to_waiter: sum(Group::Waiter, crossing, restricted),
            threat: crossing.threat(restricted),
            may_be_forbidden: restricted && crossing.looks_forbidden(),
        };
        let urge = |crossing, restricted| {
            [Group::Attack, Group::Defence].map(|group| sum(group, crossing, restricted))
        };
        let near = |group: Group| {
            let weight = |from, to| weights.get(group.distance(from, to)).clamp(-128, 127) as i8;
            Point::all()
                .map(|from| by_point(|to| weight(from, to)))
                .collect()
        };
        let neighbours = |point: Point| {
            let square = Point::all().filter(|other| other.distance(point) <= 2);
            star(point, 3) | square.collect()
        };
        Self {
            rule_set,
            shapes: ShapeTable::new(rule_set),
            worths: by_crossing(rule_set, worth),
            urges: by_crossing(rule_set, urge),
            near_last: near(Group::NearLast),
            near_own: near(Group::NearOwn),
            keys: array::from_fn(|_| [generator.bits(), generator.bits()]),
            neighbours: by_point(neighbours),
            partners: by_point(|point| star(point, 4)),
            weights,
        }
    }

    pub(super) fn worth(&self, colour: Colour, crossing: Crossing) -> &Worth {
        &self.worths[colour as usize][crossing.index()]
    }

    /// How much a crossing draws a move: its [`Group::Attack`] and its [`Group::Defence`].
    pub(super) fn urge(&self, colour: Colour, crossing: Crossing) -> [i16; 2] {
        self.urges[colour as usize][crossing.index()]
    }
}

/// Each colour's table of `value`, which is told whether the colour is restricted.
fn by_crossing<T: Copy>(
    rule_set: RuleSet,
    value: impl Fn(Crossing, bool) -> T,
) -> [ByCrossing<T>; 2] {
    let table = |restricted| -> ByCrossing<T> {
        let mut values: Vec<T> = Vec::with_capacity(1 << 16);
        for crossing in (0..=u16::MAX).map(Crossing) {
            // Which line is which does not matter, so most values are known already.
            let known = values.get(crossing.sorted().index()).copied();
            values.push(known.unwrap_or_else(|| value(crossing, restricted)));
        }
        Arc::<[T]>::from(values)
            .try_into()
            .ok()
            .expect("a crossing has 16 bits")
    };
    let white = table(false);
    let black = if rule_set.restricts(Colour::Black) {
        table(true)
    } else {
        white.clone()
    };
    [black, white]
}

/// The points on the lines through `point`, up to `reach` away.
fn star(point: Point, reach: usize) -> PointSet {
    let ways = Direction::LINES.into_iter().flat_map(|line| [line, -line]);
    ways.flat_map(|way| point.ray(way).take(reach)).collect()
}

fn by_point<T: Default>(value: impl Fn(Point) -> T) -> ByPoint<T> {
    array::from_fn(|index| Point::try_from(index as u8).map(&value).unwrap_or_default())
}
