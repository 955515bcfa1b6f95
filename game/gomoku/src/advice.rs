//! A good move for a newcomer, with the reason for it.

use parlor_rules::{Seed, Untimed};

use crate::board::Surface;
use crate::engine::Model;
use crate::point::Direction;
use crate::second::{Question, View};
use crate::{Budget, Colour, Grid, GridEngine, Inquiry, Intersection, Placement, Variant};

/// Enough to beat the easy bot quickly, and few enough to be searched between two frames.
const NODES: u64 = 8_000;
const TABLE_BYTES: usize = 1 << 18;

/// A move, and why it is good.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// Where to play.
    pub at: Intersection,
    /// Why.
    pub reason: Reason,
}

/// What a move does. Where several reasons hold, the first is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Reason {
    /// It wins.
    MakesFive,
    /// The opponent would win there.
    BlocksFour,
    /// It leaves two ways to make five.
    MakesOpenFour,
    /// It makes a four or an open three on each of two lines.
    MakesTwoThreats,
    /// It leaves one way to make five, which the opponent must block.
    MakesFour,
    /// The opponent has an open three, and it stops that.
    BlocksThree,
    /// It makes a three that is open at both ends.
    MakesThree,
    /// It threatens nothing yet.
    Builds,
}

impl Advice {
    /// For the prompted seat, if it is asked for an ordinary move.
    pub fn on(view: &View) -> Option<Self> {
        view.question().filter(|&it| it == Question::Move)?;
        let (options, stones, colour) = (view.options, view.game.stones(), view.game.next_colour());
        let mut engine =
            GridEngine::new(options.size, options.variant, TABLE_BYTES, Seed::from(0))?
                .with_model(Model::Linear);
        let inquiry = Inquiry::new(Budget::nodes(NODES));
        let lines = engine.analyse(&stones, colour, inquiry, &Untimed, &mut |_| {});
        let at = *lines.first()?.moves.first()?;
        let reason = reason(options.variant, &view.grid(), colour, at);
        Some(Self { at, reason })
    }
}

fn reason(variant: Variant, grid: &Grid, colour: Colour, at: Intersection) -> Reason {
    let wins = |colour| grid.wins(variant, Placement::new(colour, at));
    let rows = Rows { variant, colour };
    let after = grid.with(colour, at);
    let fives = Direction::LINES.map(|line| rows.fives(&after, at, line));
    let is_threat = |&(line, fives): &_| fives > 0 || rows.is_open_three(&after, at, line);
    let threats = Direction::LINES.into_iter().zip(fives).filter(is_threat);
    let theirs = Rows {
        variant,
        colour: !colour,
    };
    match (fives.iter().sum::<usize>(), threats.count()) {
        _ if wins(colour) => Reason::MakesFive,
        _ if wins(!colour) => Reason::BlocksFour,
        (2.., _) => Reason::MakesOpenFour,
        (_, 2..) => Reason::MakesTwoThreats,
        (1, _) => Reason::MakesFour,
        _ if theirs.has_open_three(grid) => Reason::BlocksThree,
        (_, 1) => Reason::MakesThree,
        _ => Reason::Builds,
    }
}

/// Judges one colour's rows.
#[derive(Clone, Copy)]
struct Rows {
    variant: Variant,
    colour: Colour,
}

impl Rows {
    /// The empty points at the two ends of the unbroken row through `at`.
    fn ends(self, grid: &Grid, at: Intersection, line: Direction) -> Vec<Intersection> {
        let ends = grid.row_ends(self.colour, at, line);
        ends.filter(|&end| grid.get(end).is_none()).collect()
    }

    /// How many points on `line` would win together with the stone on `at`.
    fn fives(self, grid: &Grid, at: Intersection, line: Direction) -> usize {
        let wins = |&end: &Intersection| {
            grid.row_length(self.colour, end, line) >= 5
                && grid.wins(self.variant, Placement::new(self.colour, end))
        };
        self.ends(grid, at, line).into_iter().filter(wins).count()
    }

    /// Whether one more stone on `line` would leave two ways to win with the stone on `at`.
    fn is_open_three(self, grid: &Grid, at: Intersection, line: Direction) -> bool {
        let mut ends = self.ends(grid, at, line).into_iter();
        ends.any(|end| self.fives(&grid.with(self.colour, end), end, line) == 2)
    }

    fn has_open_three(self, grid: &Grid) -> bool {
        let points = grid.size().intersections();
        let mut stones = points.filter(|&at| grid.get(at) == Some(self.colour));
        stones.any(|at| (Direction::LINES.iter()).any(|&line| self.is_open_three(grid, at, line)))
    }
}
