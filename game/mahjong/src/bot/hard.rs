//! The hard bot.
//!
//! It reads the rivals' discards and melds ([`reading`]), lists the winning hands near its own
//! ([`targets`]), plays out the tiles that could bring them ([`lookahead`]), and sets that against the
//! risk of each discard ([`choices`]). What it knows of rivals and how it weighs all this is fitted to
//! its own games ([`training`]).

#![allow(
    clippy::float_arithmetic,
    reason = "only an action leaves a bot, and these operations give the same bits everywhere"
)]

mod appraisal;
mod choices;
mod lookahead;
mod network;
mod reading;
mod rounds;
mod stakes;
mod targets;
mod tells;
mod terms;
pub mod training;
mod weights;

use parlor_rules::Slot;

use crate::{Action, Claim, Fan, Phase, View, payments};
pub use appraisal::Appraisal;
use choices::Chooser;
use stakes::Stakes;
use weights::FITTED;

fn chooser(view: &View) -> Option<Chooser<'_>> {
    Chooser::new(view, &FITTED, Stakes::of_match(view, view.seat?))
}

/// The best action but a win or a flower.
pub(super) fn action(view: &View) -> Option<Action> {
    Some(choices::best(chooser(view)?.choices())?.action)
}

/// The best discard, and the fan to aim for after it.
pub(super) fn discard(view: &View) -> Option<(Slot, Option<Fan>)> {
    let choice = choices::best(chooser(view)?.discards())?;
    Some((*choice.action.slots().first()?, choice.outlook.aim()))
}

/// Whether to let a winning discard go. That is only in a match's last hand, where the win would not
/// bring first place and playing on is likely enough to.
pub(super) fn declines_to_win(view: &View) -> bool {
    let declines = || {
        let (Phase::Claims(offer), Some(seat)) = (&view.board.phase, view.seat) else {
            return None;
        };
        let is_last = view.board.number == view.options.hands;
        if !is_last || !view.legal.contains(&Action::Claim(Claim::Win)) {
            return None;
        }
        let points = view.board.winning_score(view.own()?).ok()?.points();
        let payments = payments(seat, Some(offer.from), points);
        let total = |seat| view.scores[seat].saturating_add(payments[seat]);
        if reading::rivals(view).all(|rival| total(rival) <= total(seat)) {
            return None;
        }
        let chooser = chooser(view)?;
        let worth = chooser.stakes.winning(points, Some(offer.from));
        let passing = chooser.choice(&Action::Pass)?;
        Some(passing.outlook.value > worth)
    };
    declines().unwrap_or(false)
}
