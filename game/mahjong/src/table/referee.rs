//! Which actions are allowed, judged only by public information and the tiles that the action
//! reveals.

use parlor_rules::{Faces, Seat, Slot};

use super::board::face_of;
use crate::{
    Action, Board, BookScore, Claim, Hand, LaidMeld, Meld, MeldKind, Minimum, OfferedTile, Phase,
    PlayerState, Refusal, Source, Tile, Win,
};

impl Board {
    pub(super) fn check(&self, seat: Seat, action: &Action, opened: &Faces) -> Result<(), Refusal> {
        if !self.phase.awaits(seat) {
            return Err(Refusal::NotYourTurn);
        }
        let player = &self.players[seat];
        let shown = || shown(player, action.slots(), opened);
        let makes = |kind, offer: &OfferedTile| {
            let tiles = [shown()?, vec![offer.tile]].concat();
            Meld::new(kind, &tiles).or(Err(Refusal::NotAMeld))?;
            Ok(())
        };
        match (&self.phase, action) {
            (Phase::Flowers(_), Action::Flowers(_)) => all_flowers(&shown()?),
            (Phase::Turn { .. }, Action::Discard(_)) => shown().map(drop),
            (&Phase::Turn { source, .. }, Action::Flowers(slots)) if slots.len() == 1 => {
                self.may_replace(source)?;
                all_flowers(&shown()?)
            }
            (&Phase::Turn { source, .. }, Action::ConcealedKong(slots)) => {
                self.may_replace(source)?;
                all_held(player, slots)
            }
            (&Phase::Turn { source, .. }, Action::AddedKong(_)) => {
                self.may_replace(source)?;
                let pung = player.pung_of(shown()?[0]);
                pung.map(drop).ok_or(Refusal::NotAMeld)
            }
            (Phase::Claims(_), Action::Pass) | (Phase::Ready, Action::Ready { .. }) => Ok(()),
            (Phase::Claims(offer), &Action::Claim(claim)) => self.may_call(seat, claim, offer),
            (Phase::Turn { .. }, Action::Win(slots)) => self.check_win(seat, slots, opened),
            (Phase::Backing { claim, offer, .. }, _) => match (claim, action) {
                (Claim::Chow, Action::Chow(_)) => makes(MeldKind::Chow, offer),
                (Claim::Pung, Action::Pung(_)) => makes(MeldKind::Pung, offer),
                (Claim::Kong, Action::Kong(_)) => makes(MeldKind::Kong, offer),
                (Claim::Win, Action::Win(slots)) => self.check_win(seat, slots, opened),
                _ => Err(Refusal::NotNow),
            },
            _ => Err(Refusal::NotNow),
        }
    }

    /// Whether a turn that began in this way may draw a replacement, for a kong or a flower.
    pub(super) fn may_replace(&self, source: Source) -> Result<(), Refusal> {
        if source == Source::Claim {
            Err(Refusal::MustDiscard)
        } else if self.wall.is_empty() {
            Err(Refusal::WallEmpty)
        } else {
            Ok(())
        }
    }

    /// Whether the call is allowed to a seat that has the tiles for it.
    pub(super) fn may_call(
        &self,
        seat: Seat,
        claim: Claim,
        offer: &OfferedTile,
    ) -> Result<(), Refusal> {
        match claim {
            Claim::Win => Ok(()),
            _ if offer.added_to_kong => Err(Refusal::RobOnlyToWin),
            _ if self.wall.is_empty() => Err(Refusal::WallEmpty),
            Claim::Chow if self.turns_after(seat, offer.from) != 1 => Err(Refusal::ChowOutOfTurn),
            Claim::Chow if !offer.tile.is_suited() => Err(Refusal::NotAMeld),
            _ if self.players[seat].melds.len() == 4 => Err(Refusal::NotAMeld),
            _ => Ok(()),
        }
    }

    fn check_win(&self, seat: Seat, slots: &[Slot], opened: &Faces) -> Result<(), Refusal> {
        let mut player = self.players[seat].clone();
        player.learn(opened);
        let is_shown = |slot, tile: Option<Tile>| slots.contains(slot) && tile.is_some();
        if slots.len() != player.hidden().count()
            || !player.hidden().all(|p| is_shown(&p.slot, p.tile))
        {
            return Err(Refusal::HandNotShown);
        }
        self.winning_score(&player).map(drop)
    }

    /// The score with which `player`, whose faces are known, wins on the tile drawn or on offer.
    pub(crate) fn winning_score(&self, player: &PlayerState) -> Result<BookScore, Refusal> {
        if player.melds.iter().any(LaidMeld::is_false) {
            return Err(Refusal::NotAMeld);
        }
        let mut hand = player.hand();
        let (tile, self_drawn, kong) = match (&self.phase, self.phase.offer()) {
            (_, Some(offer)) => (offer.tile, false, offer.added_to_kong),
            (&Phase::Turn { source, .. }, _) if source != Source::Claim => {
                let drawn = player.held.last().and_then(|piece| piece.tile);
                let drawn = drawn.ok_or(Refusal::NotComplete)?;
                hand.concealed = hand.concealed.without(drawn);
                (drawn, true, source == Source::KongReplacement)
            }
            _ => return Err(Refusal::MustDiscard),
        };
        // A tile on offer is itself face up, so it is among those counted.
        let face_up_if_last = if self_drawn { 3 } else { 4 };
        let win = Win {
            self_drawn,
            kong,
            last_of_kind: self.face_up().count(tile) == face_up_if_last,
            last_tile: self.wall.is_empty(),
            ..self.ordinary_win(player, tile)
        };
        let score = self.score(&hand, &win).ok_or(Refusal::NotComplete)?;
        match score.points_without_flowers() {
            points if points < self.scoring.minimum().points() => {
                Err(Refusal::BelowMinimum { points })
            }
            _ => Ok(score),
        }
    }

    /// A win by `player` on a discard, with none of the fan for special timing (last tile, robbing
    /// a kong and so on).
    pub(crate) fn ordinary_win(&self, player: &PlayerState, tile: Tile) -> Win {
        Win {
            seat: player.wind,
            round: self.round,
            flowers: player.flowers.len() as u8,
            ..Win::on(tile)
        }
    }

    /// A hand's score at this table.
    pub(super) fn score(&self, hand: &Hand, win: &Win) -> Option<BookScore> {
        let score = hand.score_by(self.rule_book(), win)?;
        Some(match self.scoring.minimum() {
            Minimum::Eight => score,
            Minimum::None => score.without_chicken_hand(),
        })
    }
}

impl PlayerState {
    /// Which of the melds is a pung of this tile.
    pub(super) fn pung_of(&self, lowest: Tile) -> Option<usize> {
        let kind = MeldKind::Pung;
        let pung = Some(Meld { kind, lowest });
        self.melds.iter().position(|laid| laid.meld() == pung)
    }
}

fn all_held(player: &PlayerState, slots: &[Slot]) -> Result<(), Refusal> {
    let named = player.held.iter().filter(|p| slots.contains(&p.slot));
    (named.count() == slots.len())
        .then_some(())
        .ok_or(Refusal::NotHeld)
}

/// The faces of `slots`, which must be different tiles in the player's hand.
fn shown(player: &PlayerState, slots: &[Slot], opened: &Faces) -> Result<Vec<Tile>, Refusal> {
    all_held(player, slots)?;
    let tiles = slots.iter().map(|&slot| face_of(slot, opened));
    tiles.collect::<Option<_>>().ok_or(Refusal::NotHeld)
}

fn all_flowers(tiles: &[Tile]) -> Result<(), Refusal> {
    (tiles.iter().all(|tile| tile.is_flower()))
        .then_some(())
        .ok_or(Refusal::NotAFlower)
}
