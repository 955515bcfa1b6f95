//! Alpha-beta search below the root.
//!
//! Moves are pruned only once one is known not to lose, so a proven win has met every defence
//! among the candidates.

use super::Score;
use super::bounds::Bounds;
use super::budget::Meter;
use super::crossing::Threat;
use super::knowledge::ByPoint;
use super::moves::Moves;
use super::position::Position;
use super::table::{Bound, Entry, Table};
use super::tactics::Standing;
use crate::{Colour, Point};

/// Depth is counted in quarters of an ordinary move. Blocking a four takes none.
pub(super) const MOVE: i32 = 4;
/// The depth that answering any other threat takes.
const DEFENCE: i32 = 2;
/// No line is followed further, which bounds the stack.
pub(super) const MAX_PLY: u8 = 80;

/// How far an estimate may rise with each move of depth.
const HOPE_PER_MOVE: i32 = 200;
/// How far it may fall.
const FEAR_PER_MOVE: i32 = 90;
/// How far it may go either way with the square of the depth.
const DOUBT_PER_SQUARE: i32 = 20;
/// The lead from which passing is tried as a quick proof that a position is good enough.
const LEAD_TO_PASS: i32 = 100;

/// The shortfall in promise that costs a move one unit of depth.
pub(super) const SHORTFALL_PER_DEPTH: i32 = 32;
/// The promise added to the move that last refuted another at the same ply.
const KILLER_PROMISE: i32 = 128;
/// What a move's history tends to while it keeps refuting others, and while it keeps failing to.
const HISTORY_RANGE: (i32, i32) = (128, -32);

/// The state of one search.
pub(super) struct Search<'a> {
    pub(super) meter: Meter<'a>,
    pub(super) table: &'a mut Table,
    noise: Noise,
    killers: [Option<Point>; MAX_PLY as usize],
    /// How well each colour's moves have fared, in the units of [`Position::promise`].
    history: ByPoint<[i32; 2]>,
}

/// A small error in every estimate, fixed for each position, which is what varies the play.
#[derive(Clone, Copy)]
pub(super) struct Noise {
    pub(super) salt: u64,
    pub(super) amplitude: u16,
}

impl Noise {
    fn of(self, position: &Position) -> i32 {
        let fraction = (position.key().wrapping_mul(self.salt | 1) >> 48) as i16;
        (i32::from(fraction) * i32::from(self.amplitude)) >> 15
    }
}

impl<'a> Search<'a> {
    pub(super) fn new(meter: Meter<'a>, table: &'a mut Table, noise: Noise) -> Self {
        Self {
            meter,
            table,
            noise,
            killers: [None; MAX_PLY as usize],
            history: [[0; 2]; 256],
        }
    }

    /// The score of the move at `ply` that led to `child`. Given a `reduction`, it must first beat
    /// alpha in a search that is so much shallower.
    pub(super) fn try_move(
        &mut self,
        child: &Position,
        depth: i32,
        reduction: Option<i32>,
        bounds: Bounds,
        ply: u8,
    ) -> Score {
        if let Some(reduction) = reduction {
            let narrow = -bounds.narrowed();
            let mut score = -self.search(child, depth - reduction, narrow, ply + 1);
            if score > bounds.alpha && reduction > 0 {
                score = -self.search(child, depth, narrow, ply + 1);
            }
            if score <= bounds.alpha || score >= bounds.beta {
                return score;
            }
        }
        -self.search(child, depth, -bounds, ply + 1)
    }

    fn search(&mut self, position: &Position, depth: i32, bounds: Bounds, ply: u8) -> Score {
        self.meter.count_node();
        match position.standing() {
            Standing::Wins { plies } => return Score::win(ply + plies),
            Standing::Loses { plies } => return -Score::win(ply + plies),
            _ if ply >= MAX_PLY || self.meter.is_spent() => return position.evaluate(),
            Standing::MustBlock(point) => {
                return self.try_move(&position.after(point), depth, None, bounds, ply);
            }
            // Whatever wins from an open position takes at least five plies.
            Standing::Open if bounds.alpha >= Score::win(ply + 5) => return bounds.alpha,
            Standing::Open => {}
        }

        let estimate = position.evaluate() + self.noise.of(position);
        if depth <= 0 {
            return self.settle(position, estimate, bounds, ply);
        }
        let known = self.table.get(position.key());
        let recalled = known.and_then(|entry| entry.answer(depth, bounds, ply));
        if let Some(score) = recalled.or_else(|| self.prune(position, estimate, depth, bounds, ply))
        {
            return score;
        }

        let hint = known.and_then(|entry| entry.best);
        let (score, best) = self.search_moves(position, hint, depth, bounds, ply);
        if !self.meter.is_spent() {
            let bound = match best {
                None => Bound::AtMost,
                Some(_) if score >= bounds.beta => Bound::AtLeast,
                Some(_) => Bound::Exact,
            };
            let entry = Entry::new(score, bound, depth, best.or(hint), ply);
            self.table.put(position.key(), entry);
        }
        score
    }

    /// The score at the horizon: the estimate, unless a run of fours wins.
    fn settle(&mut self, position: &Position, estimate: Score, bounds: Bounds, ply: u8) -> Score {
        if estimate >= bounds.beta {
            return estimate;
        }
        self.win_by_fours(position, ply).unwrap_or(estimate)
    }

    /// A score for a position so far outside its bounds that its moves need no search.
    fn prune(
        &mut self,
        position: &Position,
        estimate: Score,
        depth: i32,
        bounds: Bounds,
        ply: u8,
    ) -> Option<Score> {
        // Every estimate is far from a proven score, which says nothing about reaching one.
        if bounds.is_wide() || bounds.beta.is_proven() {
            return None;
        }
        let margin = |per_move| (per_move + DOUBT_PER_SQUARE * depth / MOVE) * depth / MOVE;
        if estimate + margin(HOPE_PER_MOVE) <= bounds.alpha {
            return Some(self.settle(position, estimate, bounds, ply));
        }
        if estimate - margin(FEAR_PER_MOVE) >= bounds.beta {
            return Some(estimate);
        }
        let may_pass = depth >= 3 * MOVE
            && estimate >= bounds.beta + LEAD_TO_PASS
            && position.recent()[0].is_some()
            && position.best_threat(!position.mover()) < Threat::FourThree;
        let score =
            may_pass.then(|| self.try_pass(position, depth * 2 / 3 - 3 * MOVE, bounds, ply))?;
        (score >= bounds.beta).then_some(score.min(estimate))
    }

    /// Kept out of line, so that its copy of the position is not in every frame of the recursion.
    #[inline(never)]
    fn try_pass(&mut self, position: &Position, depth: i32, bounds: Bounds, ply: u8) -> Score {
        self.try_move(&position.after_pass(), depth, None, bounds, ply)
    }

    /// The best score, and its move if it is over alpha.
    fn search_moves(
        &mut self,
        position: &Position,
        hint: Option<Point>,
        depth: i32,
        mut bounds: Bounds,
        ply: u8,
    ) -> (Score, Option<Point>) {
        let (mover, defences) = (position.mover(), position.defences());
        let (points, mut best_score, cost) = match defences {
            Some(defences) => (defences.points, -Score::win(ply + defences.plies), DEFENCE),
            None => (position.candidates(), -Score::FIVE, MOVE),
        };
        let promise = position.promise(defences.is_some());
        let mut moves = Moves::new(points, hint);
        let (mut best, mut tried) = (None, 0);
        while let Some((point, shortfall)) =
            moves.next(|point| promise(point) + self.experience(point, mover, ply))
        {
            if !position.allows(point, mover) {
                continue;
            }
            let leniency = if bounds.is_wide() { MOVE / 2 } else { 0 };
            let reduction = lateness(tried, depth) + shortfall / SHORTFALL_PER_DEPTH - leniency;
            let reduction = (tried > 0).then_some(reduction.max(0));
            let score = self.try_move(&position.after(point), depth - cost, reduction, bounds, ply);
            (best_score, tried) = (best_score.max(score), tried + 1);
            if self.meter.is_spent() {
                break;
            }
            if score > bounds.alpha {
                (bounds.alpha, best) = (score, Some(point));
            }
            let refutes = score >= bounds.beta;
            self.learn(point, mover, refutes, depth, ply);
            if refutes || !best_score.is_loss() && tried >= 2 + depth / MOVE {
                break;
            }
        }
        let board_is_full = best_score == -Score::FIVE;
        (
            if board_is_full {
                Score::EVEN
            } else {
                best_score
            },
            best,
        )
    }

    /// What this search has shown of a move, to add to its promise.
    fn experience(&self, point: Point, colour: Colour, ply: u8) -> i32 {
        let is_killer = self.killers[usize::from(ply)] == Some(point);
        self.history[point.index()][colour as usize] + i32::from(is_killer) * KILLER_PROMISE
    }

    fn learn(&mut self, point: Point, colour: Colour, refuted: bool, depth: i32, ply: u8) {
        let history = &mut self.history[point.index()][colour as usize];
        let target = if refuted {
            HISTORY_RANGE.0
        } else {
            HISTORY_RANGE.1
        };
        *history += (target - *history) * depth.min(8 * MOVE) / (32 * MOVE);
        if refuted {
            self.killers[usize::from(ply)] = Some(point);
        }
    }
}

/// The depth that a move loses for coming after `tried` others.
pub(super) fn lateness(tried: i32, depth: i32) -> i32 {
    log2_in_quarters(tried + 1) * log2_in_quarters(depth / 2 + 1) / 20
}

/// Exact at powers of two, and linear between them.
fn log2_in_quarters(number: i32) -> i32 {
    let whole = number.ilog2() as i32;
    4 * whole + ((4 * number) >> whole) - 4
}
