//! The root of the search: iterative deepening.

use super::bounds::SearchWindow;
use super::claims::Task;
use super::crossing::Threat;
use super::packed_point::PackedPoint;
use super::point_set::PointSet;
use super::position::Position;
use super::score::Score;
use super::search::{AlphaBeta, MOVE, SHORTFALL_PER_DEPTH, late_move_reduction};
use super::tactics::Verdict;
use super::transposition::TranspositionTable;

const MAX_DEPTH: u8 = 60;
const MAX_THREATS: i32 = 30;
/// Each iteration is followed by threat searches, each of which gets its node count divided by this.
const THREAT_SHARE: u64 = 3;
/// Once a win is proven, the search looks for a shorter one. That gets twice the nodes used so far,
/// plus this many.
const SHORTENING_NODES: u64 = 20_000;

/// What a search has found so far.
#[derive(Clone, Copy)]
pub(super) struct Finding<P> {
    pub(super) point: P,
    pub(super) score: Score,
    /// The depth of the last iteration that was started.
    pub(super) depth: u8,
    /// The depth of the iteration that gave the score.
    pub(super) scored_at: u8,
    pub(super) nodes: u64,
}

/// A move that is still in the running.
pub(super) struct RootMove<P> {
    pub(super) point: P,
    /// How far its policy score is below the best.
    shortfall: i32,
}

/// The legal moves worth a search, in the order of their points; empty only if no move is legal.
///
/// A side that has already lost still blocks, because its opponent may make a mistake.
pub(super) fn choices<P: PackedPoint>(position: &Position<P>) -> Vec<P> {
    let (mover, opponent) = (position.mover(), !position.mover());
    let defences = position.defences();
    let own_wins = position.threats(mover, Threat::OpenFour);
    let dangers = position.threats_from(
        opponent,
        position.best_threat(opponent).max(Threat::FourThree),
    );
    let by_urgency = [
        position.threats(mover, Threat::Five),
        position.caro_blocks(),
        position.threats(opponent, Threat::Five),
        own_wins,
        defences.map_or(position.candidates(), |defences| defences.points),
        dangers,
        position.candidates(),
        position.empty() & PointSet::from_iter([position.centre()]),
        position.empty(),
    ];
    let legal = |points: PointSet<P>| -> Vec<_> {
        let points = points.points();
        points
            .filter(|&point| position.allows(point, mover))
            .collect()
    };
    let mut sets = by_urgency.into_iter().map(legal);
    sets.find(|points| !points.is_empty()).unwrap_or_default()
}

/// How play would go on from `first`, as far as the table remembers.
pub(super) fn main_line<P: PackedPoint>(
    table: &TranspositionTable<P>,
    position: &Position<P>,
    first: P,
) -> Vec<P> {
    let (mut line, mut position, mut next) = (Vec::new(), *position, Some(first));
    // Another position with the same key may have left its move in the table.
    while let Some(point) = next
        && position.empty().contains(point)
        && position.allows(point, position.mover())
    {
        line.push(point);
        if position.threat(point, position.mover()) == Threat::Five {
            break;
        }
        position.play(point);
        next = match position.verdict() {
            Verdict::MustBlock(point) => Some(point),
            Verdict::Wins { plies: ..=3 } | Verdict::Loses { .. } => {
                choices(&position).first().copied()
            }
            Verdict::Wins { .. } => None,
            Verdict::Undecided => table.get(position.key()).and_then(|entry| entry.best),
        };
    }
    line
}

impl<P: PackedPoint> AlphaBeta<'_, P> {
    /// The position's static evaluation, and `points` from the most promising down.
    pub(super) fn survey(
        &mut self,
        position: &Position<P>,
        points: &[P],
    ) -> (Score, Vec<RootMove<P>>) {
        let (score, defending) = (
            self.evaluator.evaluate(position, 0),
            position.defences().is_some(),
        );
        let moves =
            self.evaluator
                .ranking(position, 0, defending, points.iter().copied().collect());
        (
            score,
            moves
                .map(|(point, shortfall)| RootMove { point, shortfall })
                .collect(),
        )
    }

    /// Searches the moves in `points` ever deeper until the budget is spent, and reports after each
    /// iteration. Returns `None` if there are none.
    pub(super) fn deepen(
        &mut self,
        position: &Position<P>,
        points: &[P],
        max_depth: u8,
        report: &mut dyn FnMut(Finding<P>),
    ) -> Option<Finding<P>> {
        let (score, mut moves) = self.survey(position, points);
        let mut finding = Finding {
            point: moves.first()?.point,
            score,
            depth: 0,
            scored_at: 0,
            nodes: 0,
        };
        if position.threat(finding.point, position.mover()) == Threat::Five {
            finding.score = Score::win(1);
            return Some(finding);
        }
        while finding.depth < max_depth.min(MAX_DEPTH)
            && !self.counter.is_spent()
            && !moves.is_empty()
        {
            let (nodes_before, was_won) = (self.counter.nodes(), finding.score >= Score::WON);
            finding.depth += 1;
            self.search_root(position, &mut moves, &mut finding);
            if !finding.score.is_proven() {
                let share = (self.counter.nodes() - nodes_before) / THREAT_SHARE;
                self.counter.allow(Some(share));
                self.seek_win(position, &mut moves, &mut finding);
                if finding.score < Score::EVEN {
                    self.counter.allow(Some(share));
                    self.drop_losing_moves(position, &mut moves, &mut finding);
                }
                self.counter.allow(None);
            }
            finding.nodes = self.counter.nodes();
            report(finding);
            match finding.score.win_in() {
                Some(..=5) => break,
                Some(_) if !was_won => self
                    .counter
                    .allow(Some(2 * self.counter.nodes() + SHORTENING_NODES)),
                _ => {}
            }
        }
        Some(finding)
    }

    /// Looks for the mover's win by threats, which becomes the result.
    fn seek_win(
        &mut self,
        position: &Position<P>,
        moves: &mut [RootMove<P>],
        finding: &mut Finding<P>,
    ) {
        if let Some(win) = self.deepen_threats(position, 0)
            && let Some(first) = self.table.get(position.key()).and_then(|proof| proof.best)
            && let Some(index) = moves.iter().position(|it| it.point == first)
        {
            moves[..=index].rotate_right(1);
            (finding.point, finding.score) = (first, win);
        }
    }

    /// Removes the best move from `moves` for as long as the opponent wins by threats after it.
    fn drop_losing_moves(
        &mut self,
        position: &Position<P>,
        moves: &mut Vec<RootMove<P>>,
        finding: &mut Finding<P>,
    ) {
        while moves.len() > 1
            && self
                .deepen_threats(&position.after(moves[0].point), 1)
                .is_some()
        {
            moves.remove(0);
            finding.point = moves[0].point;
        }
    }

    /// Ever deeper threat searches, until one finds a win or the nodes that are allowed run out.
    fn deepen_threats(&mut self, position: &Position<P>, ply: u8) -> Option<Score> {
        for threats in 1..=MAX_THREATS {
            let win = self.win_by_threats(position, threats * MOVE, ply);
            if win.is_some() || self.counter.is_spent() {
                return win;
            }
        }
        None
    }

    /// Brings the best of `moves` to the front, and drops those that are proven to lose. When
    /// all do, the finding keeps the move that was the hardest to refute.
    fn search_root(
        &mut self,
        position: &Position<P>,
        moves: &mut Vec<RootMove<P>>,
        finding: &mut Finding<P>,
    ) {
        let depth = i32::from(finding.depth) * MOVE;
        let mut bounds = SearchWindow {
            alpha: -Score::WON,
            beta: Score::FIVE,
        };
        let mut slowest_loss = -Score::FIVE;
        let mut agenda = self.agenda(depth);
        let mut points = Vec::from_iter(moves.iter().map(|it| it.point)).into_iter();
        while let Some((point, _claim)) = agenda.next(points.by_ref().map(|point| Task {
            the_move: point,
            key: position.key_after(point),
            can_wait: point != moves[0].point,
        })) {
            let index = moves.iter().position(|it| it.point == point);
            let index = index.expect("a move is dropped only once it has been searched");
            let child = position.after(point);
            let reduction = late_move_reduction(index as i32, depth)
                + moves[index].shortfall / SHORTFALL_PER_DEPTH;
            let reduction = (index > 0).then_some(reduction);
            let score = self.try_move(&child, depth - MOVE, reduction, bounds, 0);
            if self.counter.is_spent() {
                break;
            }
            if score.is_loss() {
                slowest_loss = slowest_loss.max(score);
                moves.remove(index);
                continue;
            }
            if score > bounds.alpha {
                bounds.alpha = score;
                // Keep a win proven in an earlier iteration, even if its entries in the table have
                // since been overwritten.
                if finding.score < Score::WON || score > finding.score {
                    (finding.score, finding.scored_at) = (score, finding.depth);
                    moves[..=index].rotate_right(1);
                }
            }
        }
        match moves.first() {
            Some(best) => finding.point = best.point,
            None => finding.score = slowest_loss,
        }
    }
}
