//! The engine behind every level but the easy one.
//!
//! For each empty point, lookup tables give the shape (a three, a four and so on) that either
//! colour would make along each of the four lines through it. Together the four shapes give a
//! threat class, which decides forced sequences. A fitted [`Model`] evaluates positions and orders
//! moves for an alpha-beta search.

mod bounds;
mod budget;
mod claims;
mod crossing;
mod evaluator;
mod grid_engine;
mod linear;
mod lines;
mod lookup;
mod move_picker;
mod nearness;
mod network;
mod packed_point;
mod parallel;
mod pattern;
mod point_set;
mod position;
mod root;
mod score;
mod search;
mod searcher;
mod shape;
mod simd;
mod swap2;
mod tactics;
mod threat_search;
#[cfg(any(test, feature = "training"))]
pub mod training;
mod transposition;
mod weights;

use parlor_rules::{Generator, Seed, Stopwatch};

pub use self::budget::Budget;
pub(crate) use self::evaluator::Model;
pub use self::grid_engine::{GridEngine, Inquiry, Line};
use self::packed_point::{PackedPoint, WidePoint};
use self::position::Position;
pub use self::score::Score;
use self::searcher::Searcher;
use crate::{BoardSize, Colour, Intersection, Point, RuleSet, Stone, Swap2Choice};

/// A search engine for one rule set. Its transposition table is kept from move to move.
pub struct Engine(Searcher<Point>);

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// The move to play.
    pub point: Point,
    /// The position's value to the side to move.
    pub score: Score,
    /// The depth of the last iteration that was started.
    depth: u8,
    /// How many positions were visited.
    pub nodes: u64,
}

impl Engine {
    /// An engine whose transposition table takes at most `table_bytes`. Its play varies with
    /// `seed`.
    pub fn new(rule_set: RuleSet, table_bytes: usize, seed: Seed) -> Self {
        Self(Searcher::new(
            BoardSize::STANDARD,
            rule_set.into(),
            table_bytes,
            seed,
        ))
    }

    /// Searches the position made by `stones`, which must be on different points and oldest first.
    /// Returns a legal move however small the budget is, or `None` if `mover` has no legal move.
    pub fn analyse(
        &mut self,
        stones: &[Stone],
        mover: Colour,
        budget: Budget,
        watch: &dyn Stopwatch,
    ) -> Option<Analysis> {
        let finding = self
            .0
            .search(&self.position(stones, mover), budget, watch)?;
        Some(Analysis {
            point: finding.point,
            score: finding.score,
            depth: finding.depth,
            nodes: finding.nodes,
        })
    }

    /// The move that [`Engine::analyse`] finds. Skips the search if only one move is worth trying.
    pub fn choose(
        &mut self,
        stones: &[Stone],
        mover: Colour,
        budget: Budget,
        watch: &dyn Stopwatch,
    ) -> Option<Point> {
        let position = self.position(stones, mover);
        match root::choices(&position)[..] {
            [only] => Some(only),
            _ => Some(self.0.search(&position, budget, watch)?.point),
        }
    }

    /// The next stone of a Swap2 opening that began with `moves`. `left` counts the stones still to
    /// be placed, including this one.
    pub fn opening_stone(
        &mut self,
        moves: &[Point],
        left: u8,
        budget: Budget,
        generator: &mut Generator,
        watch: &dyn Stopwatch,
    ) -> Point {
        self.0.opening_stone(moves, left, budget, generator, watch)
    }

    /// The answer to a Swap2 opening of three or five `moves`.
    pub fn swap2_choice(
        &mut self,
        moves: &[Point],
        budget: Budget,
        watch: &dyn Stopwatch,
    ) -> Swap2Choice {
        self.0.swap2_choice(moves, budget, watch)
    }

    fn position(&self, stones: &[Stone], mover: Colour) -> Position<Point> {
        let stones = stones.iter().map(|stone| (stone.colour, stone.point));
        self.0.position(stones, mover)
    }
}

/// A random point for the next stone of a Swap2 opening, on a board that a [`GridEngine`] can play.
pub(crate) fn opening_point(
    size: BoardSize,
    moves: &[Intersection],
    generator: &mut Generator,
) -> Intersection {
    let moves: Vec<_> = moves.iter().copied().map(WidePoint::pack).collect();
    swap2::opening_point(size, &moves, generator).unpack()
}
