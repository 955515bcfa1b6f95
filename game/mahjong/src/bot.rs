//! Computer players.

use parlor_rules::{Bot, Level, Seed, Slot, Stopwatch, Ticks};

use crate::{Action, Fan, Mahjong, Phase, Tile, View};

/// How long every answer to a discard takes at least, so that a quick pass tells nothing.
const CLAIM_DELAY: Ticks = Ticks::from_millis(500);
/// How long a bot looks at its tiles before it discards.
const TURN_DELAY: Ticks = Ticks::from_millis(700);

/// Advice on a turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    /// The tile to discard.
    pub slot: Slot,
    /// What it shows.
    pub tile: Tile,
    /// The chief fan of the likeliest winning hand, if one is in sight.
    pub aim: Option<Fan>,
}

impl Suggestion {
    pub(crate) fn of(view: &View) -> Option<Self> {
        let hand = view.own()?.hand();
        let discards = view.legal.iter().filter_map(|action| match *action {
            Action::Discard(slot) => Some((slot, view.held_tile(slot)?)),
            _ => None,
        });
        let lacking = |tile| hand.holding(hand.concealed.without(tile)).tiles_lacking();
        let (slot, tile) = discards.min_by_key(|&(_, tile)| lacking(tile))?;
        let aim = None;
        Some(Self { slot, tile, aim })
    }
}

impl Bot for Mahjong {
    fn think(view: &View, _level: Level, _seed: Seed, _watch: &dyn Stopwatch) -> Action {
        let obvious = view.winning_action().or(view.flower_replacement());
        obvious
            .cloned()
            .or_else(|| Some(Action::Discard(Suggestion::of(view)?.slot)))
            .unwrap_or_else(|| view.time_out())
    }

    fn forced(view: &View) -> Option<(Action, Ticks)> {
        let [only] = &view.legal[..] else {
            return None;
        };
        match view.board.phase {
            Phase::Claims(_) => Some((only.clone(), CLAIM_DELAY)),
            Phase::Flowers(_) | Phase::Backing { .. } => Some((only.clone(), Ticks::ZERO)),
            _ => None,
        }
    }

    fn wind_up(action: &Action) -> Ticks {
        match action {
            Action::Pass | Action::Claim(_) => CLAIM_DELAY,
            Action::Discard(_) | Action::ConcealedKong(_) | Action::AddedKong(_) => TURN_DELAY,
            _ => Ticks::ZERO,
        }
    }
}
