//! The hard bot's judgement, lent to Parlor's coach. It is outside the promise to programs.

use super::choices::{Choice, Chooser};
use super::stakes::Stakes;
use super::weights::FITTED;
use crate::{Action, Fan, View};

/// What a seat has left after an action, judged from its own view and for this hand alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Appraisal {
    /// The points that its own wins are expected to add to what a loser gets.
    pub value: f32,
    /// How many tiles the nearest hand that may win lacks. Only a discard or a pass is given one.
    pub distance: Option<u8>,
    /// The chief fan of the likeliest such hand, unless it is small. Only a discard or a pass is given one.
    pub aim: Option<Fan>,
    /// The chance that the action, or the discard that it calls for, gives a rival its winning tile.
    pub danger: f32,
}

impl Appraisal {
    /// Of a legal discard, pass, meld or call for a meld; `None` of anything else.
    pub fn of(view: &View, action: &Action) -> Option<Self> {
        let chooser = Chooser::new(view, &FITTED, Stakes::of_hand(view, view.seat?))?;
        let Choice {
            outlook, offered, ..
        } = chooser.choice(action)?;
        let is_plain = matches!(action, Action::Discard(_) | Action::Pass);
        Some(Self {
            value: outlook.value,
            distance: outlook.distance.filter(|_| is_plain),
            aim: outlook.aim().filter(|_| is_plain),
            danger: offered.map_or(0.0, |tile| chooser.reading.danger_of(tile)),
        })
    }
}
