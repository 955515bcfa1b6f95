//! Says who or what is awaited when play stands still, and offers the ways on.

use std::time::Duration;

use parlor_player::{Absence, Chore, Command, Hold, Name};

use super::{choice, offer_to_close};
use crate::prelude::*;
use crate::session::{Ask, Session};
use crate::widgets::Tone;
use crate::wording;

/// A chore that is over sooner is not worth a word.
const CHORE_PATIENCE: Duration = Duration::from_millis(900);

#[derive(Default)]
pub(super) struct Patience {
    busy_since: Option<Duration>,
    /// Whether the player has chosen to wait on for the absent.
    waiting_on: bool,
}

pub(super) fn show(
    stage: Res<Stage>,
    session: Res<Session>,
    party: Res<Party>,
    time: Res<Time<Real>>,
    mut patience: Local<Patience>,
    mut commands: Commands,
) {
    let sitting = session.unfinished();
    let hold = sitting.and_then(|sitting| sitting.standing.as_ref()?.hold.as_ref());
    patience.busy_since = matches!(hold, Some(Hold::Busy { .. }))
        .then(|| patience.busy_since.unwrap_or(time.elapsed()));
    patience.waiting_on &= matches!(hold, Some(Hold::Absent { .. }));
    let Some(sitting) = sitting else { return };
    let dialog = |title: String, contents: &mut dyn FnMut(&mut Ui)| {
        widgets::dialog(stage.ctx(), "hold", 400.0, |ui| {
            widgets::heading(ui, &title);
            contents(ui);
        });
    };

    match hold {
        Some(Hold::Paused { by }) => dialog(tr!("hold-paused"), &mut |ui| {
            widgets::label(ui, &tr!("hold-paused-by", name = by.as_str()));
            ui.add_space(theme::GAP);
            if party.is_seated() && choice(ui, Button::primary(tr!("hold-resume")).icon(icon::PLAY))
            {
                commands.write_message(Ask(Command::Pause(false)));
            }
            offer_to_close(ui, &party, &mut commands);
        }),
        Some(Hold::Absent {
            who,
            may_go_on,
            votes,
            voted,
        }) => {
            let news: Vec<_> = who
                .iter()
                .map(|(name, absence)| wording::absence(name, absence))
                .collect();
            let news = news.join(" ");
            let may_choose = *may_go_on && party.is_seated();
            if may_choose && !patience.waiting_on {
                dialog(tr!("hold-absent"), &mut |ui| {
                    widgets::label(ui, &news);
                    patience.waiting_on = offer_to_go_on(ui, who, votes, *voted, &mut commands);
                    offer_to_close(ui, &party, &mut commands);
                });
            } else {
                let text = tr!("hold-waiting", news = news);
                patience.waiting_on &= !notice(
                    &stage,
                    Tone::Bad,
                    &text,
                    may_choose.then(|| tr!("hold-choose")),
                );
            }
        }
        Some(Hold::Desync { turn }) => dialog(tr!("hold-desync"), &mut |ui| {
            widgets::label(ui, &tr!("hold-desync-turn", turn = turn));
            if let Some(report) = &sitting.desync_report {
                widgets::caption(
                    ui,
                    &tr!("hold-desync-report", path = report.display().to_string()),
                );
            }
            ui.add_space(theme::GAP);
            offer_to_close(ui, &party, &mut commands);
        }),
        Some(Hold::Removed) => dialog(tr!("hold-removed"), &mut |ui| {
            widgets::label(ui, &tr!("hold-removed-why"));
            ui.add_space(theme::GAP);
            if choice(ui, Button::primary(tr!("lobby-leave"))) {
                commands.write_message(Ask(Command::Close));
            }
        }),
        Some(Hold::Busy { chore, awaited })
            if patience
                .busy_since
                .is_some_and(|since| time.elapsed() - since > CHORE_PATIENCE) =>
        {
            notice(&stage, Tone::Plain, &describe_chore(*chore, awaited), None);
        }
        Some(Hold::Busy { .. }) | None => {
            if party
                .sitters
                .iter()
                .any(|sitter| sitter.here && sitter.away)
                && notice(
                    &stage,
                    Tone::Prompt,
                    &tr!("hold-away"),
                    Some(tr!("hold-take-back")),
                )
            {
                commands.write_message(Ask(Command::StepAway(false)));
            }
        }
    }
}

/// Offers to go on without the absent, and says whether the player would rather wait.
fn offer_to_go_on(
    ui: &mut Ui,
    who: &[(Name, Absence)],
    votes: &[Name],
    voted: bool,
    commands: &mut Commands,
) -> bool {
    if votes.is_empty() {
        widgets::caption(ui, &tr!("hold-vote-rule"));
    } else {
        widgets::caption(ui, &tr!("hold-votes", names = wording::list(votes)));
    }
    ui.add_space(theme::GAP);
    if choice(
        ui,
        Button::primary(tr!("hold-go-on"))
            .icon(icon::BOT)
            .enabled(!voted),
    ) {
        commands.write_message(Ask(Command::GoOn(true)));
    }
    let cheated = who
        .iter()
        .any(|(_, absence)| matches!(absence, Absence::Cheated(_)));
    let declined = choice(
        ui,
        Button::new(if cheated {
            tr!("hold-forgive")
        } else {
            tr!("hold-wait")
        }),
    );
    if declined {
        commands.write_message(Ask(Command::GoOn(false)));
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
        tr!(
            "chore-awaiting",
            chore = chore,
            names = wording::list(awaited)
        )
    }
}

/// A banner that leaves the table in view, perhaps with a button. Says whether that was pressed.
fn notice(stage: &Stage, tone: Tone, text: &str, button: Option<String>) -> bool {
    let row = stage.hud("hold-notice", Align2::CENTER_CENTER, (0.0, 0.0), |ui| {
        ui.ctx().move_to_top(ui.layer_id());
        let row = ui.horizontal(|ui| {
            widgets::banner(ui, tone, text);
            button.is_some_and(|label| Button::primary(label).clicked(ui))
        });
        row.inner
    });
    row.inner
}
