//! The sum of every empty point's features, kept up to date stone by stone.

use std::mem;

use super::layout::WIDTH;
use super::sight::SightId;
use super::{Network, clip};
use crate::engine::packed_point::PackedPoint;
use crate::engine::point_set::PointSet;
use crate::engine::position::Position;
use crate::engine::simd::vectorised;

#[derive(Clone, Copy)]
pub(in crate::engine) struct Accumulator<P: PackedPoint> {
    /// What each empty point sees on each of its lines.
    pub(super) sights: P::ByPoint<[SightId; 4]>,
    empty: PointSet<P>,
    /// Black's features, then White's.
    pub(super) sums: [i32; WIDTH],
}

impl<P: PackedPoint> Accumulator<P> {
    pub(in crate::engine) fn new(network: &Network<P>, position: &Position<P>) -> Self {
        let mut accumulator = Self {
            sights: P::filled([SightId::NOTHING; 4]),
            empty: position.on_board(),
            sums: [0; WIDTH],
        };
        accumulator.follow(network, position);
        accumulator
    }

    /// Catches up with a position that has the same stones and some more.
    pub(in crate::engine) fn follow(&mut self, network: &Network<P>, position: &Position<P>) {
        for stone in self.empty.without(position.empty()).points() {
            vectorised!(
                position.lookup.instructions,
                self.add_stone(network, position, stone)
            );
        }
        self.empty = position.empty();
    }

    #[inline(always)]
    fn add_stone(&mut self, network: &Network<P>, position: &Position<P>, stone: P) {
        // The features of a stone's 40 neighbours cannot change by more than an `i16` holds.
        let mut loss = network.features(self.sights[stone.index()]);
        for neighbour in position
            .lines()
            .neighbours(stone, position.lookup.shapes.reach())
        {
            let (sights, kind) = (&mut self.sights[neighbour.point.index()], neighbour.kind);
            let other = |step: usize| network.row(sights[(kind ^ step) % 4]);
            let (first, second, third) = (other(1), other(2), other(3));
            let seen = network.sights.id(neighbour.pattern, kind);
            let (old, new) = (
                network.row(mem::replace(&mut sights[kind], seen)),
                network.row(seen),
            );
            for (lane, loss) in loss.iter_mut().enumerate() {
                let rest = (network.threshold.0[lane].wrapping_add(first[lane]))
                    .wrapping_add(second[lane].wrapping_add(third[lane]));
                let (old, new) = (rest.wrapping_add(old[lane]), rest.wrapping_add(new[lane]));
                *loss = loss.wrapping_add(clip(old).wrapping_sub(clip(new)));
            }
        }
        for (sum, loss) in self.sums.iter_mut().zip(loss) {
            *sum = sum.wrapping_sub(loss.into());
        }
    }
}
