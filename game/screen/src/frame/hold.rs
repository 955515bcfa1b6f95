//! Says who or what is awaited when play stands still, and offers the ways to continue.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Ui};
use parlor_table::{Absence, Chore, Hold, Name, Standing};
use parlor_ui::canvas::Canvas;
use parlor_ui::widgets::{Button, Tone};
use parlor_ui::{icon, text, theme, tr, widgets};

use super::buttons::{offer_to_close, wide_button};
use crate::players::Players;
use crate::requests::GameRequest;
use crate::status::{LiveGame, LobbyStatus};
use crate::wording;

/// A shuffle or other chore is mentioned only once it has taken this long.
const CHORE_NOTICE_DELAY: Duration = Duration::from_millis(900);

#[derive(Default)]
pub(super) struct HoldState {
    busy_since: Option<Duration>,
    /// Whether the player has chosen to keep waiting for the absent.
    waiting_on: bool,
    waives_penalty: bool,
    /// The report of the last desync that needs no more telling, since it was mended or has been read.
    past_report: Option<PathBuf>,
}

pub(super) fn show(
    canvas: Res<Canvas>,
    game: Option<Res<LiveGame>>,
    players: Res<Players>,
    lobby: Res<LobbyStatus>,
    time: Res<Time<Real>>,
    mut state: Local<HoldState>,
    mut commands: Commands,
) {
    let game = game.as_deref().filter(|game| game.is_unfinished());
    let standing = game.and_then(|game| game.standing.as_ref());
    let hold = standing.and_then(|standing| standing.hold.as_ref());
    state.busy_since =
        matches!(hold, Some(Hold::Busy { .. })).then(|| state.busy_since.unwrap_or(time.elapsed()));
    state.waiting_on &= matches!(hold, Some(Hold::Absent { .. }));
    state.waives_penalty &= game.is_some();
    let Some(game) = game else { return };
    let dialog = |title: String, contents: &mut dyn FnMut(&mut Ui)| {
        widgets::dialog(canvas.ctx(), "hold", 400.0, |ui| {
            widgets::heading(ui, &title);
            contents(ui);
        });
    };

    if hold.is_none() {
        state.past_report.clone_from(&game.desync_report);
    }
    let report = (game.desync_report.as_ref()).filter(|&it| Some(it) != state.past_report.as_ref());

    match hold {
        // Only the menu pauses such a game.
        Some(Hold::Paused { .. }) if game.is_local() => {}
        Some(Hold::Paused { by }) => dialog(tr!("hold-paused"), &mut |ui| {
            widgets::label(ui, &tr!("hold-paused-by", name = by.as_str()));
            ui.add_space(theme::GAP);
            if players.is_seated()
                && wide_button(ui, Button::primary(tr!("hold-resume")).icon(icon::PLAY))
            {
                commands.write_message(GameRequest::Pause(false));
            }
            offer_to_close(ui, &players, &lobby, &mut commands);
        }),
        // A replay that does not mend a desync takes only seconds, too few to read about it in.
        Some(Hold::Absent { who, .. }) if report.is_some() => {
            dialog(tr!("hold-desync"), &mut |ui| {
                widgets::label(ui, &tr!("hold-desync-lasts", news = describe_absences(who)));
                point_to_report(ui, report);
                if wide_button(ui, Button::primary(tr!("problem-dismiss"))) {
                    state.past_report = report.cloned();
                }
            })
        }
        Some(Hold::Absent {
            who,
            may_go_on,
            votes,
            voted,
        }) => {
            let news = describe_absences(who);
            let may_choose = *may_go_on && players.is_seated();
            if may_choose && !state.waiting_on {
                dialog(tr!("hold-absent"), &mut |ui| {
                    widgets::label(ui, &news);
                    if game.may_waive_penalty
                        && widgets::toggle(ui, &tr!("hold-waive"), &mut state.waives_penalty)
                    {
                        commands.write_message(GameRequest::WaivePenalty(state.waives_penalty));
                    }
                    // With several absent, one who has voted may still change whom it is against.
                    let are_several = who.len() > 1;
                    offer_to_go_on(ui, votes, !voted || are_several, &mut commands);
                    if let Some(standing) = standing.filter(|_| are_several) {
                        offer_to_pick_one(ui, who, standing, &mut commands);
                    }
                    state.waiting_on = offer_to_wait(ui, who, &mut commands);
                    offer_to_close(ui, &players, &lobby, &mut commands);
                });
            } else {
                let text = tr!("hold-waiting", news = news);
                state.waiting_on &= !notice(
                    &canvas,
                    Tone::Bad,
                    &text,
                    may_choose.then(|| tr!("hold-choose")),
                );
            }
        }
        Some(Hold::Desync { turn }) => dialog(tr!("hold-desync"), &mut |ui| {
            widgets::label(ui, &tr!("hold-desync-turn", turn = turn));
            point_to_report(ui, report);
            offer_to_close(ui, &players, &lobby, &mut commands);
        }),
        Some(Hold::Removed) => dialog(tr!("hold-removed"), &mut |ui| {
            widgets::label(ui, &tr!("hold-removed-why"));
            ui.add_space(theme::GAP);
            if wide_button(ui, Button::primary(tr!("lobby-leave"))) {
                commands.write_message(GameRequest::Close);
            }
        }),
        Some(Hold::Busy { chore, awaited })
            if state
                .busy_since
                .is_some_and(|since| time.elapsed() - since > CHORE_NOTICE_DELAY) =>
        {
            notice(&canvas, Tone::Plain, &describe_chore(*chore, awaited), None);
        }
        Some(Hold::Busy { .. }) | None => mind_own_seat(&canvas, game, &players, &mut commands),
    }
}

/// Tells a room why play stands still, and asks nothing.
pub(super) fn announce(canvas: Res<Canvas>, game: If<Res<LiveGame>>) {
    let standing = game.standing.as_ref().filter(|_| game.is_unfinished());
    let news = match standing.and_then(|standing| standing.hold.as_ref()) {
        Some(Hold::Paused { by }) => tr!("hold-paused-by", name = by.as_str()),
        Some(Hold::Absent { who, .. }) => describe_absences(who),
        Some(Hold::Desync { turn }) => tr!("hold-desync-turn", turn = turn),
        Some(Hold::Busy { .. } | Hold::Removed) | None => return,
    };
    notice(&canvas, Tone::Plain, &news, None);
}

fn point_to_report(ui: &mut Ui, report: Option<&PathBuf>) {
    if let Some(report) = report {
        let path = report.display().to_string();
        widgets::caption(ui, &tr!("hold-desync-report", path = path));
    }
    ui.add_space(theme::GAP);
}

fn describe_absences(who: &[(Name, Absence)]) -> String {
    let each = who.iter().map(|(name, why)| wording::absence(name, why));
    each.collect::<Vec<_>>().join(" ")
}

/// Says that a bot plays for the player and why, or that one soon will.
fn mind_own_seat(canvas: &Canvas, game: &LiveGame, players: &Players, commands: &mut Commands) {
    let is_away = players.seats.iter().any(|it| it.here && it.away);
    let (news, answer) = match (is_away, game.time_outs) {
        (false, 0) => return,
        (false, _) => (tr!("hold-timed-out"), tr!("hold-still-here")),
        (true, 0) => (tr!("hold-away"), tr!("hold-take-back")),
        (true, _) => (tr!("hold-away-timed-out"), tr!("hold-take-back")),
    };
    if notice(canvas, Tone::Prompt, &news, Some(answer)) {
        commands.write_message(GameRequest::StepAway(false));
    }
}

/// Offers to go on without all of the absent.
fn offer_to_go_on(ui: &mut Ui, votes: &[Name], enabled: bool, commands: &mut Commands) {
    if votes.is_empty() {
        widgets::caption(ui, &tr!("hold-vote-rule"));
    } else {
        widgets::caption(ui, &tr!("hold-votes", names = text::list(votes)));
    }
    ui.add_space(theme::GAP);
    if wide_button(
        ui,
        Button::primary(tr!("hold-go-on"))
            .icon(icon::BOT)
            .enabled(enabled),
    ) {
        commands.write_message(GameRequest::GoOn(true));
    }
}

/// Offers to go on without just one of the absent. Two players who cannot hear each other are both
/// listed, and the game needs to lose only one.
fn offer_to_pick_one(
    ui: &mut Ui,
    who: &[(Name, Absence)],
    standing: &Standing,
    commands: &mut Commands,
) {
    let others = standing.seats.iter().filter(|seat| !seat.local);
    let absent: BTreeMap<_, _> = others
        .map(|seat| (seat.occupant.peer, &seat.occupant.name))
        .filter(|(_, name)| who.iter().any(|(absent, _)| absent == *name))
        .collect();
    for (peer, name) in absent {
        if wide_button(ui, Button::new(tr!("hold-only", name = name.as_str()))) {
            commands.write_message(GameRequest::GoOnWithout(peer));
        }
    }
}

/// Offers to withdraw any vote and let any cheat off, and says whether the player has.
fn offer_to_wait(ui: &mut Ui, who: &[(Name, Absence)], commands: &mut Commands) -> bool {
    let cheated = who
        .iter()
        .any(|(_, absence)| matches!(absence, Absence::Cheated(_)));
    let declined = wide_button(
        ui,
        Button::new(if cheated {
            tr!("hold-forgive")
        } else {
            tr!("hold-wait")
        }),
    );
    if declined {
        commands.write_message(GameRequest::GoOn(false));
    }
    declined
}

fn describe_chore(chore: Chore, awaited: &[Name]) -> String {
    let chore = match chore {
        Chore::Meeting => tr!("chore-meeting"),
        Chore::Seeding => tr!("chore-seeding"),
        Chore::Shuffling => tr!("chore-shuffling"),
        Chore::Dealing => tr!("chore-dealing"),
        Chore::Revealing => tr!("chore-revealing"),
    };
    if awaited.is_empty() {
        chore
    } else {
        tr!("chore-awaiting", chore = chore, names = text::list(awaited))
    }
}

/// A banner that leaves the table in view, perhaps with a button. Says whether that was pressed.
fn notice(canvas: &Canvas, tone: Tone, text: &str, button: Option<String>) -> bool {
    let shown = canvas.notice("hold-notice", Align2::CENTER_CENTER, |ui| {
        let width = widgets::banner(ui, tone, text).rect.width();
        button.is_some_and(|label| Button::primary(label).width(width).clicked(ui))
    });
    shown.inner
}
