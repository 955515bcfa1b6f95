//! The engine for one board and variant, whichever way its points are packed.

use parlor_rules::{Generator, Seed, Stopwatch};

use super::budget::{Budget, NodeCounter};
use super::evaluator::{Evaluator, Model};
use super::lookup::{LookupTables, Tabled};
use super::packed_point::PackedPoint;
use super::position::Position;
use super::root::{self, Finding};
use super::search::{AlphaBeta, Noise};
use super::transposition::TranspositionTable;
use crate::{BoardSize, Colour, Variant};

pub(super) const DEFAULT_NOISE: u16 = 6;

/// What is kept from one search to the next.
pub(super) struct Searcher<P: PackedPoint> {
    pub(super) size: BoardSize,
    lookup: &'static LookupTables<P>,
    pub(super) table: TranspositionTable<P>,
    pub(super) model: Model,
    pub(super) noise: Noise,
}

impl<P: PackedPoint> Searcher<P> {
    pub(super) fn new(size: BoardSize, variant: Variant, table_bytes: usize, seed: Seed) -> Self
    where
        P: Tabled,
    {
        Self::with_tables(LookupTables::of(variant), size, table_bytes, seed)
    }

    pub(super) fn with_tables(
        lookup: &'static LookupTables<P>,
        size: BoardSize,
        table_bytes: usize,
        seed: Seed,
    ) -> Self {
        Self {
            size,
            lookup,
            table: TranspositionTable::new(table_bytes),
            model: Model::Network,
            noise: Noise {
                salt: Generator::new(seed).bits(),
                amplitude: DEFAULT_NOISE,
            },
        }
    }

    /// `stones` must be on different points of the board, and oldest first.
    pub(super) fn position(
        &self,
        stones: impl IntoIterator<Item = (Colour, P)>,
        mover: Colour,
    ) -> Position<P> {
        Position::new(self.lookup, self.size, stones, mover)
    }

    /// The position in a game in which Black began and the colours alternated.
    pub(super) fn position_after(&self, moves: &[P]) -> Position<P> {
        let stones = (0..).map(Colour::after).zip(moves.iter().copied());
        self.position(stones, Colour::after(moves.len()))
    }

    /// `None` if no move is legal.
    pub(super) fn search(
        &self,
        position: &Position<P>,
        budget: Budget,
        watch: &dyn Stopwatch,
    ) -> Option<Finding<P>> {
        let mut search = self.begin(budget, watch);
        search.deepen(position, &root::choices(position), u8::MAX, &mut |_| {})
    }

    pub(super) fn begin<'a>(
        &'a self,
        budget: Budget,
        watch: &'a dyn Stopwatch,
    ) -> AlphaBeta<'a, P> {
        AlphaBeta::new(
            NodeCounter::new(budget, watch),
            &self.table,
            Evaluator::new(self.lookup, self.model),
            self.noise,
        )
    }
}
