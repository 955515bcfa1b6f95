//! Hints for a player, computed from that player's own view.

use parlor_rules::Slot;

use crate::tiles::{TileCounts, TileSet};
use crate::{Hand, Refusal, Tile, View, Win};

/// A tile that would complete a hand. Points are without flowers, as for the minimum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wait {
    /// The tile.
    pub tile: Tile,
    /// The hand's points if another player discards it.
    pub on_discard: u16,
    /// The hand's points if it is drawn.
    pub self_drawn: u16,
    /// How many copies this seat has not seen.
    pub unseen: u8,
}

impl View {
    /// The tiles that complete this seat's hand, even below the minimum; none during its own turn.
    pub fn waits(&self) -> Vec<Wait> {
        match self.own() {
            Some(own) if own.held.len() % 3 == 1 => self.waits_of(own.hand(), self.board.face_up()),
            _ => Vec::new(),
        }
    }

    /// What [`View::waits`] would be after discarding `slot`.
    pub fn waits_after(&self, slot: Slot) -> Vec<Wait> {
        match (self.own(), self.held_tile(slot)) {
            (Some(own), Some(tile)) if own.held.len() % 3 == 2 => {
                let hand = own.hand();
                let kept = hand.holding(hand.concealed.without(tile));
                self.waits_of(kept, self.board.face_up().with(tile))
            }
            _ => Vec::new(),
        }
    }

    /// The points of a hand that the tile drawn or on offer completes, when they are too few.
    pub fn short_of_minimum(&self) -> Option<u16> {
        let seat = self.seat.filter(|&seat| self.board.phase.awaits(seat))?;
        match self.board.winning_score(&self.board.players[seat]) {
            Err(Refusal::BelowMinimum { points }) => Some(points),
            _ => None,
        }
    }

    /// The tiles that this seat can see: those face up, and its own.
    pub(crate) fn seen(&self) -> TileCounts {
        let hidden = self.own().into_iter().flat_map(|own| own.hidden());
        let hidden = hidden.filter_map(|piece| piece.tile);
        hidden.fold(self.board.face_up(), TileCounts::with)
    }

    /// The playing tiles that it cannot see.
    pub(crate) fn unseen(&self) -> TileCounts {
        let all = (0..4).fold(TileCounts::default(), |all, _| all.with(TileSet::PLAYING));
        all.minus(self.seen())
    }

    fn waits_of(&self, hand: Hand, face_up: TileCounts) -> Vec<Wait> {
        let seen = self.seen();
        let wait = |tile| {
            let win = Win {
                last_of_kind: face_up.count(tile) == 3,
                ..self.board.ordinary_win(self.own()?, tile)
            };
            let points = |self_drawn| {
                let score = self.board.score(&hand, &Win { self_drawn, ..win })?;
                Some(score.points_without_flowers())
            };
            Some(Wait {
                tile,
                on_discard: points(false)?,
                self_drawn: points(true)?,
                unseen: 4 - seen.count(tile),
            })
        };
        let all_own = hand.concealed.plus(hand.melded()).at_least(4);
        let candidates = (TileSet::PLAYING - all_own).iter();
        candidates.filter_map(wait).collect()
    }
}
