//! How the company has done tonight, and who is waiting for a seat.

use std::cmp::Reverse;

use parlor_player::{Member, Options, PeerId, Plan, Score};

use super::page::Row;
use crate::prelude::*;

/// The members who have played, the most wins first. One alone has no evening's score.
pub(super) fn standings(plan: &Plan<Options>) -> Vec<(&Member, Score)> {
    let members = plan.members.iter().filter(|_| plan.members.len() > 1);
    let scored = members.filter_map(|member| Some((member, *plan.scores.get(&member.peer)?)));
    let mut standings: Vec<_> = scored.collect();
    standings.sort_by_key(|(_, score)| (Reverse(score.won), score.played));
    standings
}

/// A row for each.
pub(super) fn list(ui: &mut Ui, standings: &[(&Member, Score)]) {
    for (member, score) in standings {
        let title = member.name.as_str();
        let detail = &tr!("evening-played", count = score.played);
        let disc = |ui: &Ui, centre, radius| widgets::avatar(ui, centre, radius, title, false);
        Row { title, detail }.show(ui, disc, |ui| {
            let wins = tr!("evening-won", count = score.won);
            widgets::words(ui, &wins, theme::strong(17.0), theme::BRASS);
        });
    }
}

/// The same in one line.
pub(super) fn summary(plan: &Plan<Options>) -> Option<String> {
    let each = |(member, score): (&Member, Score)| format!("{} {}", member.name, score.won);
    let scores: Vec<_> = standings(plan).into_iter().map(each).collect();
    (!scores.is_empty()).then(|| tr!("evening-summary", scores = scores.join(" · ")))
}

/// The button that seats the watchers, for the leader of a table that has some.
pub(super) fn rotation(plan: &Plan<Options>, me: PeerId) -> Option<Button> {
    let has_watchers = plan.members.len() > plan.seated().len();
    (plan.leader == me && has_watchers)
        .then(|| Button::new(tr!("evening-rotate")).icon(icon::ROTATE))
}
