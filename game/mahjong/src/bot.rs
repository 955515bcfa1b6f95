//! Computer players.
//!
//! A bot lists the winning hands near its own (its goals), and scores them with the real rules. The
//! [`casual`] levels keep the tiles that the likeliest goals need, and the [`hard`] one plays them out.

mod casual;
mod goals;
mod hard;
mod melding;
mod near_hands;
mod patterns;
mod prospects;

use std::ops::RangeInclusive;

use parlor_rules::{Bot, Level, Seed, Slot, Stopwatch, Ticks};

use crate::{Action, Fan, Mahjong, Phase, Tile, View};
pub use hard::{Appraisal, training};
pub use near_hands::NearHand;

/// How long any answer to a discard is held, so that its timing does not reveal whether the seat had
/// anything to claim.
const CLAIM_DELAYS: RangeInclusive<Ticks> = Ticks::from_millis(300)..=Ticks::from_millis(900);
/// The wait before such an answer, for a caller that does not use [`Bot::masking_delay`].
const CLAIM_DELAY: Ticks = Ticks::from_millis(500);
/// How long a bot looks at its tiles before it discards.
const TURN_DELAY: Ticks = Ticks::from_millis(700);

impl Bot for Mahjong {
    fn think(view: &View, level: Level, seed: Seed, _watch: &dyn Stopwatch) -> Action {
        if level == Level::Hard && hard::declines_to_win(view) {
            return Action::Pass;
        }
        if let Some(obvious) = view.winning_action().or(view.flower_replacement()) {
            return obvious.clone();
        }
        let choice = match level {
            _ if view.legal.len() < 2 || view.board.phase == Phase::Ready => None,
            Level::Hard => hard::action(view),
            Level::Easy | Level::Medium => casual::action(view, level, seed),
        };
        choice.unwrap_or_else(|| view.time_out())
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

    fn masking_delay(view: &View) -> Option<RangeInclusive<Ticks>> {
        matches!(view.board.phase, Phase::Claims(_)).then_some(CLAIM_DELAYS)
    }
}

/// A suggested discard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suggestion {
    /// The tile to discard.
    pub slot: Slot,
    /// What it shows.
    pub tile: Tile,
    /// The most valuable fan of the likeliest winning hand, if one is in reach and has more than small fan.
    pub aim: Option<Fan>,
}

impl View {
    /// A discard and the fan to aim for, during this seat's turn at a table that allows it.
    ///
    /// This takes a few milliseconds: ask once for each view, not once a frame.
    pub fn suggestion(&self) -> Option<Suggestion> {
        self.options.suggestions.then(|| Suggestion::of(self))?
    }
}

impl Suggestion {
    /// What the hard bot would discard.
    fn of(view: &View) -> Option<Self> {
        if !matches!(view.legal.first(), Some(Action::Discard(_))) {
            return None;
        }
        let (slot, aim) = hard::discard(view)?;
        let tile = view.held_tile(slot)?;
        Some(Self { slot, tile, aim })
    }
}
