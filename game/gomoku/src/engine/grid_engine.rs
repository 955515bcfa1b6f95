//! The engine as other programs use it: on their boards, under their rules, and thinking aloud.

use std::cmp::Reverse;

use parlor_rules::{Generator, Seed, Stopwatch};

use super::packed_point::{PackedPoint, WidePoint};
use super::root::{self, Finding};
use super::searcher::{self, Searcher};
use super::{Budget, Model, Score};
use crate::{BoardSize, Colour, Intersection, Placement, Point, Swap2Choice, Variant};

/// A search engine for one [`Variant`] on a board of up to 20×20. On 15×15 it plays the moves that an
/// [`Engine`](crate::Engine) does. Every stone that it is given must be on a point of its own board.
pub struct GridEngine(Layout);

enum Layout {
    Standard(Searcher<Point>),
    Wide(Searcher<WidePoint>),
}

/// What a search is to find, and within what limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inquiry {
    /// For all the lines together.
    pub budget: Budget,
    /// How many of the best moves to find.
    pub lines: u8,
    /// The most iterations for each.
    pub max_depth: u8,
    /// How many threads search. With more than one, the result may differ from run to run, and only the
    /// first one's nodes count against the budget.
    pub threads: u8,
}

impl Inquiry {
    /// The best move, however deep one thread gets.
    pub const fn new(budget: Budget) -> Self {
        Self {
            budget,
            lines: 1,
            max_depth: u8::MAX,
            threads: 1,
        }
    }
}

/// A move, and what the engine expects of it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The move itself, and then the best play for both sides as far as it is known.
    pub moves: Vec<Intersection>,
    /// Its value to the side that plays it.
    pub score: Score,
    /// The depth of the last iteration that was started; 0 if the move needed no search.
    pub depth: u8,
    /// How many positions were visited for it.
    pub nodes: u64,
}

/// Runs `body` on the searcher, whichever layout it has.
macro_rules! with_searcher {
    ($engine:expr, $searcher:ident => $body:expr) => {
        match &mut $engine.0 {
            Layout::Standard($searcher) => $body,
            Layout::Wide($searcher) => $body,
        }
    };
}

impl GridEngine {
    /// The most columns or rows that it can play on.
    pub const MAX_SIDE: u8 = WidePoint::SIDE;
    /// Evaluation noise that varies the choice between near-equal moves without costing strength.
    pub(crate) const DEFAULT_NOISE: u16 = searcher::DEFAULT_NOISE;

    /// An engine whose transposition table takes at most `table_bytes`, or `None` if the board is too
    /// large. Its play varies with `seed`.
    pub fn new(size: BoardSize, variant: Variant, table_bytes: usize, seed: Seed) -> Option<Self> {
        Some(Self(match size.width().max(size.height()) {
            ..=Point::SIZE => Layout::Standard(Searcher::new(size, variant, table_bytes, seed)),
            side if side <= Self::MAX_SIDE => {
                Layout::Wide(Searcher::new(size, variant, table_bytes, seed))
            }
            _ => return None,
        }))
    }

    /// Adds an error of up to `amplitude` units of [`Score`] to each evaluation.
    pub(crate) fn with_noise(mut self, amplitude: u16) -> Self {
        with_searcher!(self, it => it.noise.amplitude = amplitude);
        self
    }

    pub(crate) fn with_model(mut self, model: Model) -> Self {
        with_searcher!(self, it => it.model = model);
        self
    }

    /// The best lines for `mover` after `stones`, oldest first, with the best line first. There are
    /// fewer than were asked for if the other moves lose at once, and none only if no move is legal.
    /// `report` is given each iteration of the search for the first.
    pub fn analyse(
        &mut self,
        stones: &[Placement],
        mover: Colour,
        inquiry: Inquiry,
        watch: &dyn Stopwatch,
        report: &mut dyn FnMut(&Line),
    ) -> Vec<Line> {
        with_searcher!(self, it => best_lines(it, stones, mover, inquiry, watch, report))
    }

    /// See [`Engine::opening_stone`](crate::Engine::opening_stone).
    pub fn opening_stone(
        &mut self,
        moves: &[Intersection],
        left: u8,
        budget: Budget,
        generator: &mut Generator,
        watch: &dyn Stopwatch,
    ) -> Intersection {
        with_searcher!(self, it => it.opening_stone(&packed(moves), left, budget, generator, watch).unpack())
    }

    /// See [`Engine::swap2_choice`](crate::Engine::swap2_choice).
    pub fn swap2_choice(
        &mut self,
        moves: &[Intersection],
        budget: Budget,
        watch: &dyn Stopwatch,
    ) -> Swap2Choice {
        with_searcher!(self, it => it.swap2_choice(&packed(moves), budget, watch))
    }
}

fn packed<P: PackedPoint>(moves: &[Intersection]) -> Vec<P> {
    moves.iter().copied().map(P::pack).collect()
}

/// Searches once for each line, without the moves that were found before, on equal shares of the
/// budget.
fn best_lines<P: PackedPoint>(
    searcher: &Searcher<P>,
    stones: &[Placement],
    mover: Colour,
    inquiry: Inquiry,
    watch: &dyn Stopwatch,
    report: &mut dyn FnMut(&Line),
) -> Vec<Line> {
    let stones = stones.iter().map(|stone| (stone.colour, P::pack(stone.at)));
    let position = searcher.position(stones, mover);
    let line = |finding: Finding<P>| Line {
        moves: Vec::from_iter(
            root::main_line(&searcher.table, &position, finding.point)
                .into_iter()
                .map(P::unpack),
        ),
        score: finding.score,
        depth: finding.depth,
        nodes: finding.nodes,
    };
    let mut points = root::choices(&position);
    let is_forced = points.len() == 1 && inquiry.lines <= 1;
    let max_depth = if is_forced { 0 } else { inquiry.max_depth };
    let count = usize::from(inquiry.lines.max(1)).min(points.len()) as u32;

    let mut lines = Vec::new();
    for number in 1..=count {
        if number > 1 && watch.cancelled() {
            break;
        }
        let budget = Budget {
            time: inquiry.budget.time / count * number,
            nodes: inquiry.budget.nodes / u64::from(count),
        };
        let share = Inquiry {
            budget,
            max_depth,
            ..inquiry
        };
        let finding = searcher.search_among(&position, &points, share, watch, &mut |finding| {
            if number == 1 {
                report(&line(finding));
            }
        });
        let finding = finding.expect("there are at least as many points as lines");
        points.retain(|&point| point != finding.point);
        lines.push(line(finding));
    }
    lines.sort_by_key(|line| Reverse(line.score));
    lines
}
