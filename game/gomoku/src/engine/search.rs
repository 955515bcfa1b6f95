//! Alpha-beta search below the root.
//!
//! Late moves are pruned only after one move is known not to lose. So a proven win has been tested
//! against every candidate defence.

use std::iter;

use super::Score;
use super::bounds::SearchWindow;
use super::budget::NodeCounter;
use super::claims::{Agenda, Claims, Task};
use super::crossing::Threat;
use super::evaluator::Evaluator;
use super::move_picker::{MovePicker, Ranking};
use super::packed_point::PackedPoint;
use super::point_set::PointSet;
use super::position::Position;
use super::tactics::Verdict;
use super::transposition::{BoundKind, TableEntry, TranspositionTable};
use crate::Colour;

/// The depth that an ordinary move uses: depth is counted in quarter moves. Blocking a four uses
/// none.
pub(super) const MOVE: i32 = 4;
/// The depth used by a defence against any threat other than a four.
const DEFENCE: i32 = 2;
/// The search never goes deeper than this, which bounds the stack. A ply on 20×20 takes up to 14 KB, so
/// the deepest search fits in the 2 MB of a spawned thread.
pub(super) const MAX_PLY: u8 = 80;

/// Razoring: how far the evaluation is assumed able to rise for each move of remaining depth.
const RAZOR_MARGIN: i32 = 200;
/// Reverse futility pruning: how far it is assumed able to fall for each move of remaining depth.
const FUTILITY_MARGIN: i32 = 90;
/// Added to both margins, multiplied by the square of the remaining depth in moves.
const QUADRATIC_MARGIN: i32 = 20;
/// Null-move pruning is tried when the evaluation is at least this far above beta.
const NULL_MOVE_MARGIN: i32 = 100;

/// A move is reduced by one unit of depth for each this much that its priority is below the best
/// move's.
pub(super) const SHORTFALL_PER_DEPTH: i32 = 32;
/// The priority added to the killer move, which caused the last cutoff at the same ply.
const KILLER_BONUS: i32 = 128;
/// The limits that a move's history score approaches if it always causes a cutoff, and if it never
/// does.
const HISTORY_RANGE: (i32, i32) = (128, -32);

/// Threads share out a position's moves only with this much depth left. Less is over too soon.
const LEAST_DEPTH_SHARED: i32 = 3 * MOVE;

/// The state of one thread's search.
pub(super) struct AlphaBeta<'a, P: PackedPoint> {
    pub(super) counter: NodeCounter<'a>,
    pub(super) table: &'a TranspositionTable<P>,
    /// `None` if this thread is alone.
    pub(super) claims: Option<&'a Claims>,
    pub(super) evaluator: Evaluator<P>,
    noise: Noise,
    killers: [Option<P>; MAX_PLY as usize],
    /// The history heuristic: how often each colour's moves have caused cutoffs, in the units of
    /// [`Evaluator::rank`].
    history: P::ByPoint<[i32; 2]>,
}

/// A small pseudo-random error added to every evaluation, so that play varies. It is the same each
/// time a position is met.
#[derive(Clone, Copy)]
pub(super) struct Noise {
    pub(super) salt: u64,
    pub(super) amplitude: u16,
}

impl Noise {
    fn of<P: PackedPoint>(self, position: &Position<P>) -> i32 {
        let fraction = (position.key().wrapping_mul(self.salt | 1) >> 48) as i16;
        (i32::from(fraction) * i32::from(self.amplitude)) >> 15
    }
}

impl<'a, P: PackedPoint> AlphaBeta<'a, P> {
    pub(super) fn new(
        counter: NodeCounter<'a>,
        table: &'a TranspositionTable<P>,
        evaluator: Evaluator<P>,
        noise: Noise,
    ) -> Self {
        Self {
            counter,
            table,
            claims: None,
            evaluator,
            noise,
            killers: [None; MAX_PLY as usize],
            history: P::filled([0; 2]),
        }
    }

    /// For the moves of a position that has `depth` left.
    pub(super) fn agenda<M>(&self, depth: i32) -> Agenda<'a, M> {
        Agenda::new(self.claims.filter(|_| depth >= LEAST_DEPTH_SHARED))
    }

    /// Puts `entry` in the table. A thread that lags must not erase another's deeper result.
    pub(super) fn store(&self, key: u64, entry: TableEntry<P>) {
        let is_outdone = self.claims.is_some()
            && (self.table.get(key)).is_some_and(|known| known.outweighs(entry));
        if !is_outdone {
            self.table.put(key, entry);
        }
    }

    /// Searches the move at `ply` that led to `child`. With a `reduction` this is principal
    /// variation search: a null-window search, shallower by that much, must beat alpha before the
    /// full one runs.
    pub(super) fn try_move(
        &mut self,
        child: &Position<P>,
        depth: i32,
        reduction: Option<i32>,
        bounds: SearchWindow,
        ply: u8,
    ) -> Score {
        if let Some(reduction) = reduction {
            let narrow = -bounds.null_window();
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

    fn search(
        &mut self,
        position: &Position<P>,
        depth: i32,
        bounds: SearchWindow,
        ply: u8,
    ) -> Score {
        self.counter.count_node();
        match position.verdict() {
            Verdict::Wins { plies } => return Score::win(ply + plies),
            Verdict::Loses { plies } => return -Score::win(ply + plies),
            _ if ply >= MAX_PLY || self.counter.is_spent() => {
                return self.evaluator.evaluate(position, ply);
            }
            Verdict::MustBlock(point) => {
                self.evaluator.enter(position, ply);
                return self.try_move(&position.after(point), depth, None, bounds, ply);
            }
            // Mate-distance pruning: a win from an undecided position takes at least five plies.
            Verdict::Undecided if bounds.alpha >= Score::win(ply + 5) => return bounds.alpha,
            Verdict::Undecided => {}
        }

        // At the horizon the table seldom helps, and reading it would miss the cache.
        let known = (depth > 0)
            .then(|| self.table.get(position.key()))
            .flatten();
        if let Some(score) = known.and_then(|entry| entry.answer(depth, bounds, ply)) {
            return score;
        }
        let estimate = self.evaluator.evaluate(position, ply) + self.noise.of(position);
        if depth <= 0 {
            return self.quiescence(position, estimate, bounds, ply);
        }
        if let Some(score) = self.prune(position, estimate, depth, bounds, ply) {
            return score;
        }

        let hint = known.and_then(|entry| entry.best);
        let (score, best) = self.search_moves(position, hint, depth, bounds, ply);
        if !self.counter.is_spent() {
            let bound = match best {
                None => BoundKind::AtMost,
                Some(_) if score >= bounds.beta => BoundKind::AtLeast,
                Some(_) => BoundKind::Exact,
            };
            let entry = TableEntry::new(score, bound, depth, best.or(hint), ply);
            self.store(position.key(), entry);
        }
        score
    }

    /// The score at the horizon: the static evaluation, unless the mover wins by continuous fours.
    fn quiescence(
        &mut self,
        position: &Position<P>,
        estimate: Score,
        bounds: SearchWindow,
        ply: u8,
    ) -> Score {
        if estimate >= bounds.beta {
            return estimate;
        }
        self.win_by_fours(position, ply).unwrap_or(estimate)
    }

    /// Razoring, reverse futility and null-move pruning. Returns a score if the position is so far
    /// outside the window that its moves need no search.
    fn prune(
        &mut self,
        position: &Position<P>,
        estimate: Score,
        depth: i32,
        bounds: SearchWindow,
        ply: u8,
    ) -> Option<Score> {
        // Do not prune against a proven score: every evaluation is far from one, so the margins
        // would mean nothing.
        if bounds.is_wide() || bounds.beta.is_proven() {
            return None;
        }
        let margin = |per_move| (per_move + QUADRATIC_MARGIN * depth / MOVE) * depth / MOVE;
        if estimate + margin(RAZOR_MARGIN) <= bounds.alpha {
            return Some(self.quiescence(position, estimate, bounds, ply));
        }
        if estimate - margin(FUTILITY_MARGIN) >= bounds.beta {
            return Some(estimate);
        }
        let may_pass = depth >= 3 * MOVE
            && estimate >= bounds.beta + NULL_MOVE_MARGIN
            && position.recent()[0].is_some()
            && position.best_threat(!position.mover()) < Threat::FourThree;
        let score = may_pass
            .then(|| self.null_move_search(position, depth * 2 / 3 - 3 * MOVE, bounds, ply))?;
        (score >= bounds.beta).then_some(score.min(estimate))
    }

    /// Never inlined, so that its copy of the position does not enlarge every stack frame of the
    /// recursion.
    #[inline(never)]
    fn null_move_search(
        &mut self,
        position: &Position<P>,
        depth: i32,
        bounds: SearchWindow,
        ply: u8,
    ) -> Score {
        self.try_move(&position.after_pass(), depth, None, bounds, ply)
    }

    /// The best score, and its move if it is over alpha.
    fn search_moves(
        &mut self,
        position: &Position<P>,
        hint: Option<P>,
        depth: i32,
        mut bounds: SearchWindow,
        ply: u8,
    ) -> (Score, Option<P>) {
        let (mover, defences) = (position.mover(), position.defences());
        let (points, mut best_score, cost) = match defences {
            Some(defences) => (defences.points, -Score::win(ply + defences.plies), DEFENCE),
            None => (position.candidates(), -Score::FIVE, MOVE),
        };
        let mut moves = MovePicker::new(points, hint);
        let (mut best, mut picked, mut agenda) = (None, 0, self.agenda(depth));
        loop {
            let rank = |points, ranking: &mut _| {
                self.prioritise(position, ply, defences.is_some(), points, ranking);
            };
            let fresh = iter::from_fn(|| {
                if !best_score.is_loss() && picked >= 2 + depth / MOVE {
                    return None;
                }
                let (point, shortfall) = iter::from_fn(|| moves.next(rank))
                    .find(|&(point, _)| position.allows(point, mover))?;
                let leniency = if bounds.is_wide() { MOVE / 2 } else { 0 };
                let reduction =
                    late_move_reduction(picked, depth) + shortfall / SHORTFALL_PER_DEPTH - leniency;
                picked += 1;
                Some(Task {
                    the_move: (point, (picked > 1).then_some(reduction.max(0))),
                    key: position.key_after(point),
                    can_wait: picked > 1,
                })
            });
            let Some(((point, reduction), _claim)) = agenda.next(fresh) else {
                break;
            };
            let child = position.after(point);
            let score = self.try_move(&child, depth - cost, reduction, bounds, ply);
            best_score = best_score.max(score);
            if self.counter.is_spent() {
                break;
            }
            if score > bounds.alpha {
                (bounds.alpha, best) = (score, Some(point));
            }
            let refutes = score >= bounds.beta;
            self.update_history(point, mover, refutes, depth, ply);
            if refutes {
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

    fn prioritise(
        &self,
        position: &Position<P>,
        ply: u8,
        defending: bool,
        points: PointSet<P>,
        ranking: &mut Ranking<P>,
    ) {
        self.evaluator
            .rank(position, ply, defending, points, |point, prior| {
                ranking.push(
                    point,
                    prior + self.history_bonus(point, position.mover(), ply),
                );
            });
    }

    /// The history and killer bonuses that are added to a move's policy score.
    fn history_bonus(&self, point: P, colour: Colour, ply: u8) -> i32 {
        let is_killer = self.killers[usize::from(ply)] == Some(point);
        self.history[point.index()][colour as usize] + i32::from(is_killer) * KILLER_BONUS
    }

    fn update_history(&mut self, point: P, colour: Colour, refuted: bool, depth: i32, ply: u8) {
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

/// How much less deeply a move is searched when `tried` others came before it.
pub(super) fn late_move_reduction(tried: i32, depth: i32) -> i32 {
    log2_in_quarters(tried + 1) * log2_in_quarters(depth / 2 + 1) / 20
}

/// Four times the base-2 logarithm: exact at powers of two, and interpolated linearly between them.
fn log2_in_quarters(number: i32) -> i32 {
    let whole = number.ilog2() as i32;
    4 * whole + ((4 * number) >> whole) - 4
}
