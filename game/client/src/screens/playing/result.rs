//! Who won, and what to do next.

use bevy::ecs::system::SystemParam;
use bevy_egui::egui::{Sense, vec2};
use parlor_player::{Command, Place, Request};

use super::choice;
use crate::kit::post::Post;
use crate::prelude::*;
use crate::screens::replay::Viewer;
use crate::screens::{evening, lobby};
use crate::session::{Ask, Session};
use crate::table::Feed;
use crate::{files, games, wording};

static WON: Sound = Sound(&[
    Partial::tone(523.3, 260.0, 0.2),
    Partial::tone(659.3, 260.0, 0.2).after(110.0),
    Partial::tone(784.0, 260.0, 0.2).after(220.0),
    Partial::tone(1046.5, 420.0, 0.2).after(330.0),
]);
static ENDED: Sound = Sound(&[
    Partial::tone(440.0, 260.0, 0.2),
    Partial::tone(349.2, 420.0, 0.2).after(190.0),
]);

#[derive(Resource, Clone, Copy, PartialEq)]
pub(super) enum Card {
    /// It will be shown when the game ends.
    Due,
    Shown,
    /// The player is looking at the table.
    Aside,
}

#[derive(SystemParam)]
pub(super) struct Afterwards<'w> {
    session: Res<'w, Session>,
    feed: Res<'w, Feed>,
    post: Res<'w, Post>,
    asks: MessageWriter<'w, Ask>,
    next_screen: ResMut<'w, NextState<Screen>>,
}

pub(super) fn show(
    stage: Res<Stage>,
    party: Res<Party>,
    viewer: Option<Res<Viewer>>,
    mut card: ResMut<Card>,
    mut sounds: MessageWriter<Play>,
    mut afterwards: Afterwards,
) {
    let winners = match &viewer {
        Some(viewer) => viewer.winners().filter(|_| viewer.is_at_end()),
        None => {
            (afterwards.session.sitting()).and_then(|it| Some(&it.finish.as_ref()?.winners[..]))
        }
    };
    let winners = winners.map(<[Seat]>::to_vec);
    let Some(winners) = winners.filter(|_| afterwards.feed.is_caught_up()) else {
        *card = Card::Due;
        return;
    };
    let is_won = winners
        .iter()
        .any(|&seat| party.sitters.get(seat.index()).is_some_and(|s| s.here));
    if *card == Card::Due {
        *card = Card::Shown;
        sounds
            .write_batch((!party.replay).then(|| if is_won { WON.at(1.0) } else { ENDED.at(1.0) }));
    }
    if *card == Card::Aside {
        let button = Button::primary(tr!("result-show")).icon(icon::TROPHY);
        if stage
            .hud("result-button", Align2::CENTER_BOTTOM, (0.0, 0.0), |ui| {
                on_top(ui).add(button)
            })
            .inner
            .clicked()
        {
            *card = Card::Shown;
        }
        return;
    }

    let room = stage.rect().height() - 2.0 * (theme::MARGIN + 18.0);
    let scene = afterwards.feed.current();
    let place = scene.map_or(Align2::CENTER_CENTER, |it| {
        games::result_place(&it.view, stage.rect())
    });
    stage.hud("result", place, (0.0, 0.0), |ui| {
        widgets::card()
            .stroke((1.5, theme::BRASS))
            .show(on_top(ui), |ui| {
                ui.set_width(380.0);
                ui.set_max_height(room);
                ui.style_mut().wrap_mode = None;
                egui::ScrollArea::vertical()
                    .max_height(room)
                    .show(ui, |ui| {
                        ui.vertical_centered(|ui| {
                            headline(ui, &winners, is_won, &party);
                            if let Some(scene) = afterwards.feed.current() {
                                games::result(ui, &scene.view, &party);
                            }
                        });
                        ui.add_space(theme::GAP);
                        afterwards.offer_another(ui);
                        if afterwards.offer_the_rest(ui) {
                            *card = Card::Aside;
                        }
                    });
            });
    });
}

fn on_top(ui: &mut Ui) -> &mut Ui {
    ui.ctx().move_to_top(ui.layer_id());
    ui
}

fn headline(ui: &mut Ui, winners: &[Seat], is_won: bool, party: &Party) {
    if is_won {
        let (rect, _) = ui.allocate_exact_size(vec2(44.0, 40.0), Sense::hover());
        icon::paint(
            ui.painter(),
            rect.center(),
            icon::TROPHY,
            40.0,
            theme::BRASS,
        );
    }
    let text = match winners {
        [] => tr!("result-draw"),
        &[seat] if party.is_you(seat) => tr!("result-you-win"),
        seats => {
            let names = wording::list(seats.iter().map(|&seat| party.name(seat)));
            tr!("result-winners", names = names, count = seats.len())
        }
    };
    widgets::words(
        ui,
        &text,
        theme::display(32.0),
        if is_won { theme::BRASS } else { theme::IVORY },
    );
    probe::mark_widget(ui, "result", ui.min_rect());
}

impl Afterwards<'_> {
    /// A rematch if everyone is still here, and the way to the lobby for anything else.
    fn offer_another(&mut self, ui: &mut Ui) {
        let Some(plan) = self
            .session
            .visit
            .as_ref()
            .and_then(|visit| visit.plan.as_ref())
        else {
            return;
        };
        let me = self.session.profile.peer();
        let is_ready = plan.member(me).is_some_and(|member| member.ready);
        let others = plan
            .members
            .iter()
            .filter(|member| member.peer != me && member.ready);
        let keen: Vec<_> = others.map(|member| &member.name).collect();
        let obstacle = if plan.options != self.feed.options {
            let game = wording::game(plan.options.game());
            Some(tr!("result-game-changed", game = game))
        } else {
            (plan.seats.contains(&Place::Open)).then(|| tr!("result-seat-open"))
        };
        let note = match &obstacle {
            Some(obstacle) => Some(obstacle.clone()),
            None if is_ready => Some(tr!(
                "lobby-waiting-ready",
                names = wording::list(lobby::unready(plan))
            )),
            None => (!keen.is_empty()).then(|| {
                tr!(
                    "result-keen",
                    names = wording::list(&keen),
                    count = keen.len()
                )
            }),
        };
        let standing = self.session.standing();
        let has_played = |peer| {
            standing.is_some_and(|it| it.seats.iter().any(|seat| seat.occupant.peer == peer))
        };
        let seated = plan.seated();
        let is_rematch = seated.iter().copied().all(has_played);
        let next = seated
            .iter()
            .filter_map(|&peer| Some(&plan.member(peer)?.name));
        let next = (!is_rematch).then(|| tr!("evening-next", names = wording::list(next)));
        ui.vertical_centered(|ui| {
            if let Some(summary) = evening::summary(plan) {
                widgets::words(ui, &summary, theme::strong(16.0), theme::BRASS);
            }
            for line in next.iter().chain(&note) {
                widgets::caption(ui, line);
            }
        });

        let may_rematch =
            obstacle.is_none() && (plan.leader == me || plan.seats.contains(&Place::Person(me)));
        let label = if is_rematch {
            tr!("result-rematch")
        } else {
            tr!("lobby-ready")
        };
        let rematch = Button::primary(label).icon(icon::REPEAT).enabled(!is_ready);
        if may_rematch && choice(ui, rematch) {
            self.asks.write(Ask(Command::Lobby(Request::Ready(true))));
        }
        if is_rematch && evening::rotation(plan, me).is_some_and(|button| choice(ui, button)) {
            self.asks.write(Ask(Command::Lobby(Request::Rotate)));
        }
        let to_lobby = if plan.leader == me {
            tr!("result-change")
        } else {
            tr!("result-lobby")
        };
        ui.columns_const(|[left, right]| {
            if choice(left, Button::new(to_lobby).lit(!may_rematch)) {
                self.next_screen.set(Screen::Lobby);
            }
            if choice(right, Button::new(tr!("lobby-leave"))) {
                self.asks.write(Ask(Command::Close));
            }
        });
    }

    /// Says whether the player wants the card out of the way.
    fn offer_the_rest(&mut self, ui: &mut Ui) -> bool {
        let aside = Button::quiet(tr!("result-hide"))
            .icon(icon::EYE)
            .height(34.0);
        let Some(finish) = self
            .session
            .sitting()
            .and_then(|sitting| sitting.finish.as_ref())
        else {
            return choice(ui, aside);
        };
        ui.columns_const(|[left, right]| {
            if choice(
                right,
                Button::quiet(tr!("replay-save"))
                    .icon(icon::SAVE)
                    .height(34.0),
            ) {
                files::save_copy(&self.post, finish.recording.clone());
            }
            choice(left, aside)
        })
    }
}
