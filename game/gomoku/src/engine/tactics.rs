//! What the threats in a position prove without any search.

use super::crossing::Threat;
use super::packed_point::PackedPoint;
use super::point_set::PointSet;
use super::position::Position;
use super::shape::Shape;
use crate::Colour;

/// What the threats on the board decide for the side to move. Plies are counted up to and including
/// the move that makes five.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict<P> {
    Wins { plies: u8 },
    Loses { plies: u8 },
    MustBlock(P),
    Undecided,
}

/// The only moves that may hold off a winning threat.
#[derive(Clone, Copy)]
pub(super) struct Defences<P: PackedPoint> {
    pub(super) points: PointSet<P>,
    /// The number of plies in which every other move loses.
    pub(super) plies: u8,
}

impl<P: PackedPoint> Position<P> {
    pub(super) fn verdict(&self) -> Verdict<P> {
        let (mover, opponent) = (self.mover(), !self.mover());
        if !self.threats(mover, Threat::Five).is_empty() {
            return Verdict::Wins { plies: 1 };
        }
        let mut fives = self.threats(opponent, Threat::Five).points();
        if let Some(block) = fives.next() {
            return match fives.next() {
                None if self.allows(block, mover) => Verdict::MustBlock(block),
                _ => {
                    let block = self.caro_blocks().points().next();
                    block.map_or(Verdict::Loses { plies: 2 }, Verdict::MustBlock)
                }
            };
        }
        if self.open_fours(mover).next().is_some() {
            return Verdict::Wins { plies: 3 };
        }
        let forks =
            self.threats(mover, Threat::FourThree) | self.threats(mover, Threat::DoubleThree);
        if !forks.is_empty() && !self.is_restricted(mover) && self.fours(opponent).is_empty() {
            return Verdict::Wins { plies: 5 };
        }
        Verdict::Undecided
    }

    /// In caro, the moves that stop every five of the opponent's, by taking its point or by
    /// enclosing it; otherwise none. Below the root only one of them is searched, so a win there is
    /// not quite a proof.
    pub(super) fn caro_blocks(&self) -> PointSet<P> {
        if !self.lookup.variant.is_caro() {
            return PointSet::default();
        }
        let fives = self.threats(!self.mover(), Threat::Five).points();
        let blocks = fives.map(|five| self.spoilers(five));
        blocks.reduce(|all, some| all & some).unwrap_or_default()
    }

    /// The defences against the opponent's open three or threatened four-three, if there is one.
    /// The position must be [`Verdict::Undecided`].
    pub(super) fn defences(&self) -> Option<Defences<P>> {
        let attacker = !self.mover();
        let common = |all: PointSet<P>, some| all & some;
        let against_threes = self.open_fours(attacker).map(|point| self.spoilers(point));
        let (points, plies) = match against_threes.reduce(common) {
            Some(points) => (points, 4),
            // In renju Black's three may be a false one, whose four is forbidden. Only a search can
            // tell.
            None if self.is_restricted(attacker) => return None,
            None => {
                let forks = self.threats(attacker, Threat::FourThree).points();
                let against_forks = forks.filter_map(|point| self.four_three_defences(point));
                (against_forks.reduce(common)?, 6)
            }
        };
        let points = points | self.fours(self.mover());
        Some(Defences { points, plies })
    }

    pub(super) fn fours(&self, colour: Colour) -> PointSet<P> {
        self.threats_from(colour, Threat::Four)
    }

    pub(super) fn is_restricted(&self, colour: Colour) -> bool {
        self.lookup.variant.restricts(colour)
    }

    fn open_fours(&self, colour: Colour) -> impl Iterator<Item = P> {
        let points = self.threats(colour, Threat::OpenFour).points();
        points.filter(move |&point| self.allows(point, colour))
    }

    /// The points where a stone of the mover's weakens the other side's threat on `point`.
    fn spoilers(&self, point: P) -> PointSet<P> {
        let attacker = !self.mover();
        let crossing = self.crossing(point, attacker);
        let threat = self.threat(point, attacker);
        let mut spoilers = PointSet::from_iter([point]);
        for kind in (0..4).filter(|&kind| crossing.along(kind) >= Shape::Three) {
            for (partner, shape) in self.shapes_after(point, kind, attacker, self.mover()) {
                if self.lookup.threat(attacker, crossing.with(kind, shape)) < threat {
                    spoilers.insert(partner);
                }
            }
        }
        spoilers
    }

    /// The defences against a four-three on `point`: moves that spoil it, and moves after which the
    /// forced block of its four makes a four for the defender. Returns `None` if that block already
    /// makes a four, so that there is no real threat.
    fn four_three_defences(&self, point: P) -> Option<PointSet<P>> {
        let (defender, attacker) = (self.mover(), !self.mover());
        let crossing = self.crossing(point, attacker);
        let four = (0..4).find(|&kind| crossing.along(kind) == Shape::Four)?;
        let mut completions = self.shapes_after(point, four, attacker, attacker);
        let (block, _) = completions.find(|&(_, shape)| shape == Shape::Five)?;

        let mut defences = self.spoilers(point);
        for (kind, shape) in self
            .crossing(block, defender)
            .shapes()
            .into_iter()
            .enumerate()
        {
            if shape >= Shape::Four {
                return None;
            }
            if shape >= Shape::ClosedThree {
                let grown = self.shapes_after(block, kind, defender, defender);
                let fours = grown.filter(|&(_, shape)| shape >= Shape::Four);
                defences.extend(fours.map(|(partner, _)| partner));
            }
        }
        Some(defences)
    }
}
