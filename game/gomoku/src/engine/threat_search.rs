//! Searches in which one side makes nothing but threats.

use super::Score;
use super::crossing::Threat;
use super::moves::Moves;
use super::point_set::PointSet;
use super::position::Position;
use super::search::{MAX_PLY, MOVE, SHORTFALL_PER_DEPTH, Search};
use super::table::{Bound, Entry};
use super::tactics::Standing;

/// The longest run of fours that is tried at the horizon.
const MAX_FOURS: u8 = 12;

/// Sets a failed search for threats apart from what the main search knows of the same position.
const FAILURE_SALT: u64 = 0x9e37_79b9_7f4a_7c15;

impl Search<'_> {
    /// The mover's win by fours, threes and threats of a four-three. An unlikely threat uses up
    /// more of `depth`.
    pub(super) fn win_by_threats(
        &mut self,
        position: &Position,
        depth: i32,
        ply: u8,
    ) -> Option<Score> {
        self.meter.count_node();
        match position.standing() {
            Standing::Wins { plies } => return Some(Score::win(ply + plies)),
            Standing::Loses { .. } => return None,
            _ if ply >= MAX_PLY || self.meter.is_spent() => return None,
            Standing::MustBlock(point) => {
                return self.loss_to_threats(&position.after(point), depth, ply + 1);
            }
            Standing::Open if depth <= 0 => return self.win_by_fours(position, ply),
            Standing::Open => {}
        }
        let key = position.key();
        if let Some(win) = self.table.get(key).and_then(|entry| entry.win(ply)) {
            return Some(win);
        }
        let failure = self.table.get(key ^ FAILURE_SALT);
        if failure.is_some_and(|failure| i32::from(failure.depth) >= depth) {
            return None;
        }

        let defences = position.defences();
        let points = defences.map_or(position.candidates(), |defences| defences.points);
        let promise = position.promise(defences.is_some());
        let threats = points
            .points()
            .filter(|&point| position.may_threaten(point));
        let mut moves = Moves::new(threats.collect(), None);
        while let Some((point, shortfall)) = moves.next(&promise) {
            let left = depth - MOVE - shortfall / SHORTFALL_PER_DEPTH;
            if left < -MOVE {
                break;
            }
            if position.allows(point, position.mover())
                && let Some(win) = self.loss_to_threats(&position.after(point), left, ply + 1)
            {
                self.table.put(
                    key,
                    Entry::new(win, Bound::AtLeast, depth, Some(point), ply),
                );
                return Some(win);
            }
        }
        if !self.meter.is_spent() {
            let failure = Entry::new(Score::EVEN, Bound::AtMost, depth, None, ply);
            self.table.put(key ^ FAILURE_SALT, failure);
        }
        None
    }

    /// The other side's win, if it threatens and every defence leads to [`Search::win_by_threats`].
    fn loss_to_threats(&mut self, position: &Position, depth: i32, ply: u8) -> Option<Score> {
        self.meter.count_node();
        let defences = match position.standing() {
            Standing::Wins { .. } => return None,
            Standing::Loses { plies } => return Some(Score::win(ply + plies)),
            Standing::MustBlock(point) => {
                return self.win_by_threats(&position.after(point), depth, ply + 1);
            }
            Standing::Open => position.defences()?,
        };
        let mut slowest = Score::win(ply + defences.plies);
        let promise = position.promise(true);
        let mut moves = Moves::new(defences.points, None);
        while let Some((point, _)) = moves.next(&promise) {
            if position.allows(point, position.mover()) {
                slowest =
                    slowest.min(self.win_by_threats(&position.after(point), depth, ply + 1)?);
            }
        }
        Some(slowest)
    }

    /// The mover's win by an unbroken run of fours, in an open position.
    pub(super) fn win_by_fours(&mut self, position: &Position, ply: u8) -> Option<Score> {
        self.run_of_fours(position, promising_fours(position), MAX_FOURS, ply)
    }

    fn run_of_fours(
        &mut self,
        position: &Position,
        fours: PointSet,
        left: u8,
        ply: u8,
    ) -> Option<Score> {
        if left == 0 || ply >= MAX_PLY {
            return None;
        }
        for point in fours.points() {
            if self.meter.is_spent() || !position.allows(point, position.mover()) {
                continue;
            }
            self.meter.count_node();
            let mut next = position.after(point);
            match next.standing() {
                Standing::MustBlock(block) => next.play(block),
                Standing::Loses { plies } => return Some(Score::win(ply + 1 + plies)),
                Standing::Wins { .. } | Standing::Open => continue,
            }
            let fours = match next.standing() {
                Standing::Wins { plies } => return Some(Score::win(ply + 2 + plies)),
                Standing::Loses { .. } => continue,
                Standing::MustBlock(block) => {
                    next.fours(next.mover()) & [block].into_iter().collect()
                }
                // Fours that have nothing to do with this one were tried without it.
                Standing::Open => promising_fours(&next) & next.knowledge.partners[point.index()],
            };
            if let Some(win) = self.run_of_fours(&next, fours, left - 1, ply + 2) {
                return Some(win);
            }
        }
        None
    }
}

/// A bare four leads nowhere, unless its block may be forbidden.
fn promising_fours(position: &Position) -> PointSet {
    if position.is_restricted(!position.mover()) {
        position.fours(position.mover())
    } else {
        position.threats_from(position.mover(), Threat::FourAndMore)
    }
}
