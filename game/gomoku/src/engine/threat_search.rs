//! Searches that can only prove a win: victory by continuous threats (VCT) and by continuous fours
//! (VCF). They try every defence, and spend their depth where the evaluation sees hope.

use super::Score;
use super::claims::Task;
use super::crossing::Threat;
use super::packed_point::PackedPoint;
use super::point_set::PointSet;
use super::position::Position;
use super::search::{AlphaBeta, MAX_PLY, MOVE, SHORTFALL_PER_DEPTH};
use super::tactics::Verdict;
use super::transposition::{BoundKind, TableEntry};

/// The longest run of fours that is tried at the horizon.
const MAX_FOURS: u8 = 12;

/// What the attacker's evaluation should be: each `per_depth` that it falls below `score` uses up a
/// unit of depth.
struct Expectation {
    score: i32,
    per_depth: i32,
}

/// In every position of the search.
const HOPEFUL: Expectation = Expectation {
    score: 400,
    per_depth: 200,
};
/// After a move that threatens nothing.
const OVERWHELMING: Expectation = Expectation {
    score: 900,
    per_depth: 33,
};

/// Mixed into the keys of a threat search's failures and claims, so that they are not mistaken for the
/// main search's on the same positions.
const THREAT_SALT: u64 = 0x9e37_79b9_7f4a_7c15;

impl<P: PackedPoint> AlphaBeta<'_, P> {
    /// Looks for a win in which each of the mover's moves leaves only defences that lose. Moves with a
    /// low policy score use up more of `depth`.
    pub(super) fn win_by_threats(
        &mut self,
        position: &Position<P>,
        depth: i32,
        ply: u8,
    ) -> Option<Score> {
        self.counter.count_node();
        match position.verdict() {
            Verdict::Wins { plies } => return Some(Score::win(ply + plies)),
            Verdict::Loses { .. } => return None,
            _ if ply >= MAX_PLY || self.counter.is_spent() => return None,
            Verdict::MustBlock(point) => {
                self.evaluator.enter(position, ply);
                return self.loss_to_threats(&position.after(point), depth, ply + 1);
            }
            Verdict::Undecided if depth <= 0 => return self.win_by_fours(position, ply),
            Verdict::Undecided => {}
        }
        let key = position.key();
        if let Some(win) = self.table.get(key).and_then(|entry| entry.win(ply)) {
            return Some(win);
        }
        let failure = self.table.get(key ^ THREAT_SALT);
        if failure.is_some_and(|failure| i32::from(failure.depth) >= depth) {
            return None;
        }

        let hope = depth - doubt(self.evaluator.evaluate(position, ply), HOPEFUL);
        let defences = position.defences();
        let points = defences.map_or(position.candidates(), |defences| defences.points);
        let ranking = (self.evaluator).ranking(position, ply, defences.is_some(), points);
        let mut attacks = ranking
            .map(|(point, shortfall)| (point, hope - MOVE - shortfall / SHORTFALL_PER_DEPTH))
            .take_while(|&(_, left)| left >= -MOVE)
            .filter(|&(point, _)| position.allows(point, position.mover()))
            .map(|(point, left)| Task {
                the_move: (point, left),
                key: position.key_after(point) ^ THREAT_SALT,
                can_wait: true,
            });
        let mut agenda = self.agenda(hope);
        while let Some(((point, left), _claim)) = agenda.next(&mut attacks) {
            if let Some(win) = self.loss_to_threats(&position.after(point), left, ply + 1) {
                self.table.put(
                    key,
                    TableEntry::new(win, BoundKind::AtLeast, depth, Some(point), ply),
                );
                return Some(win);
            }
        }
        if !self.counter.is_spent() {
            let failure = TableEntry::new(Score::EVEN, BoundKind::AtMost, depth, None, ply);
            self.store(key ^ THREAT_SALT, failure);
        }
        None
    }

    /// The defender's turn in [`AlphaBeta::win_by_threats`]. Returns the attacker's winning score
    /// if every defence loses.
    fn loss_to_threats(&mut self, position: &Position<P>, depth: i32, ply: u8) -> Option<Score> {
        self.counter.count_node();
        let defences = match position.verdict() {
            Verdict::Wins { .. } => return None,
            Verdict::Loses { plies } => return Some(Score::win(ply + plies)),
            Verdict::MustBlock(point) => {
                self.evaluator.enter(position, ply);
                return self.win_by_threats(&position.after(point), depth, ply + 1);
            }
            Verdict::Undecided => position.defences(),
        };
        if defences.is_none() && depth <= MOVE {
            return None;
        }
        let estimate = -self.evaluator.evaluate(position, ply);
        let (points, depth, mut slowest) = match defences {
            Some(it) => (it.points, depth, Some(Score::win(ply + it.plies))),
            // After a quiet move every point is a defence, so it is followed up only if it looks
            // overwhelming.
            None => match depth - MOVE - doubt(estimate, OVERWHELMING) {
                ..=0 => return None,
                depth => (position.candidates(), depth, None),
            },
        };
        let depth = depth - doubt(estimate, HOPEFUL);
        for (point, _) in self
            .evaluator
            .ranking(position, ply, defences.is_some(), points)
        {
            if position.allows(point, position.mover()) {
                let win = self.win_by_threats(&position.after(point), depth, ply + 1)?;
                slowest = Some(slowest.map_or(win, |slowest| slowest.min(win)));
            }
        }
        slowest
    }

    /// Looks for a win by continuous fours. The position must be [`Verdict::Undecided`].
    pub(super) fn win_by_fours(&mut self, position: &Position<P>, ply: u8) -> Option<Score> {
        self.run_of_fours(position, promising_fours(position), MAX_FOURS, ply)
    }

    fn run_of_fours(
        &mut self,
        position: &Position<P>,
        fours: PointSet<P>,
        left: u8,
        ply: u8,
    ) -> Option<Score> {
        if left == 0 || ply >= MAX_PLY {
            return None;
        }
        for point in fours.points() {
            if self.counter.is_spent() || !position.allows(point, position.mover()) {
                continue;
            }
            self.counter.count_node();
            let mut next = position.after(point);
            match next.verdict() {
                Verdict::MustBlock(block) => next.play(block),
                Verdict::Loses { plies } => return Some(Score::win(ply + 1 + plies)),
                Verdict::Wins { .. } | Verdict::Undecided => continue,
            }
            let fours = match next.verdict() {
                Verdict::Wins { plies } => return Some(Score::win(ply + 2 + plies)),
                Verdict::Loses { .. } => continue,
                Verdict::MustBlock(block) => {
                    next.fours(next.mover()) & [block].into_iter().collect()
                }
                // Follow up only with fours in line with this one. Unrelated fours are tried on
                // their own.
                Verdict::Undecided => promising_fours(&next) & next.lookup.partners[point.index()],
            };
            if let Some(win) = self.run_of_fours(&next, fours, left - 1, ply + 2) {
                return Some(win);
            }
        }
        None
    }
}

/// The depth that the attacker loses by an `estimate` below what is expected.
fn doubt(estimate: Score, expected: Expectation) -> i32 {
    (expected.score - estimate.0).max(0) / expected.per_depth
}

/// The fours worth trying. One that builds nothing else is useless, unless renju may forbid the
/// defender's block.
fn promising_fours<P: PackedPoint>(position: &Position<P>) -> PointSet<P> {
    if position.is_restricted(!position.mover()) {
        position.fours(position.mover())
    } else {
        position.threats_from(position.mover(), Threat::FourAndMore)
    }
}
