//! The engine behind the medium and hard levels.
//!
//! Each empty point knows, from tables, the shape that either colour would make along each line
//! through it. The four shapes give a threat class, which settles forced lines, and a fitted worth,
//! which values positions and ranks moves for an alpha-beta search.

mod bounds;
mod budget;
mod crossing;
mod knowledge;
mod lines;
mod moves;
mod point_set;
mod position;
mod root;
mod score;
mod search;
mod shape;
mod swap2;
mod table;
mod tactics;
mod threat_search;
#[cfg(feature = "training")]
pub mod training;
mod weights;
mod window;

use parlor_rules::{Generator, Seed, Stopwatch};

pub use self::budget::Budget;
use self::budget::Meter;
use self::knowledge::Knowledge;
use self::position::Position;
pub use self::score::Score;
use self::search::{Noise, Search};
pub(crate) use self::swap2::opening_point;
use self::table::Table;
use crate::{Colour, Point, RuleSet, Stone};

/// A searcher for one rule set, which remembers what it found on earlier moves.
pub struct Engine {
    knowledge: &'static Knowledge,
    table: Table,
    noise: Noise,
}

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// The move to play.
    pub point: Point,
    /// The position's value to the side to move.
    pub score: Score,
    /// The last iteration that was begun.
    depth: u8,
    /// How many positions were visited.
    pub nodes: u64,
}

impl Engine {
    /// Enough to choose between moves that are about as good, and too little to cost strength.
    pub(crate) const FAINT_NOISE: u16 = 6;

    /// An engine whose hash table takes at most `table_bytes`. Its play varies with `seed`.
    pub fn new(rule_set: RuleSet, table_bytes: usize, seed: Seed) -> Self {
        Self {
            knowledge: Knowledge::of(rule_set),
            table: Table::new(table_bytes),
            noise: Noise {
                salt: Generator::new(seed).bits(),
                amplitude: Self::FAINT_NOISE,
            },
        }
    }

    /// The same engine, misjudging each position by up to `amplitude` units of [`Score`].
    pub(crate) fn with_noise(mut self, amplitude: u16) -> Self {
        self.noise.amplitude = amplitude;
        self
    }

    /// Searches the position that `stones`, on different points and oldest first, make. Gives a
    /// legal move however small the budget, unless `mover` has none.
    pub fn analyse(
        &mut self,
        stones: &[Stone],
        mover: Colour,
        budget: Budget,
        watch: &dyn Stopwatch,
    ) -> Option<Analysis> {
        self.search(&Position::new(self.knowledge, stones, mover), budget, watch)
    }

    /// The move of [`Engine::analyse`], at once if there is no choice.
    pub fn choose(
        &mut self,
        stones: &[Stone],
        mover: Colour,
        budget: Budget,
        watch: &dyn Stopwatch,
    ) -> Option<Point> {
        let position = Position::new(self.knowledge, stones, mover);
        match root::choices(&position)[..] {
            [only] => Some(only),
            _ => Some(self.search(&position, budget, watch)?.point),
        }
    }

    fn search(
        &mut self,
        position: &Position,
        budget: Budget,
        watch: &dyn Stopwatch,
    ) -> Option<Analysis> {
        Search::new(Meter::new(budget, watch), &mut self.table, self.noise).deepen(position)
    }
}
