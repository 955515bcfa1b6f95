//! The menu in the corner of every table.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui;
use bevy_egui::egui::{Align2, Ui};
use parlor_table::{Scene, Standing};
use parlor_ui::canvas::Canvas;
use parlor_ui::toast::Toast;
use parlor_ui::widgets::Button;
use parlor_ui::{icon, theme, tr, widgets};

use super::buttons::{offer_to_close, wide_button};
use super::story;
use crate::feed::Feed;
use crate::lesson::OpenLesson;
use crate::log::TableLog;
use crate::players::Players;
use crate::requests::{FrameRequest, GameRequest};
use crate::state::CurrentGame;
use crate::status::{LiveGame, LobbyStatus};

#[derive(Resource, Clone)]
pub(super) enum Menu {
    Closed,
    Open,
    /// Something that cannot be undone waits for a second press.
    Confirming {
        label: String,
        warning: String,
        request: GameRequest,
    },
}

#[derive(SystemParam)]
pub(super) struct MenuEntries<'w, 's> {
    menu: ResMut<'w, Menu>,
    game: Res<'w, CurrentGame>,
    live: Option<Res<'w, LiveGame>>,
    lobby: Res<'w, LobbyStatus>,
    players: Res<'w, Players>,
    feed: Res<'w, Feed>,
    log: Res<'w, TableLog>,
    commands: Commands<'w, 's>,
}

pub(super) fn show(canvas: Res<Canvas>, mut entries: MenuEntries) {
    let button = Button::new(tr!("menu-title")).only_icon(icon::MENU);
    let pressed = canvas
        .hud("menu-button", Align2::RIGHT_TOP, (0.0, 0.0), |ui| {
            button.clicked(ui)
        })
        .inner;
    let dialog = match entries.menu.clone() {
        Menu::Closed => {
            if pressed || canvas.pressed(egui::Key::Escape) {
                *entries.menu = Menu::Open;
            }
            return;
        }
        Menu::Open => widgets::dialog(canvas.ctx(), "menu", 560.0, |ui| entries.list(ui)),
        Menu::Confirming {
            label,
            warning,
            mut request,
        } => widgets::dialog(canvas.ctx(), "confirm", 360.0, |ui| {
            widgets::heading(ui, &tr!("menu-sure"));
            widgets::label(ui, &warning);
            ui.add_space(theme::GAP);
            if wide_button(ui, Button::danger(label)) {
                // Play goes on behind the question, and the table ignores a move for an older scene.
                if let GameRequest::Act { moment, .. } = &mut request {
                    *moment = entries.feed.last_moment().unwrap_or(*moment);
                }
                entries.ask(request);
            }
            if wide_button(ui, Button::new(tr!("page-cancel"))) {
                *entries.menu = Menu::Open;
            }
        }),
    };
    if dialog.should_close() {
        *entries.menu = Menu::Closed;
    }
}

/// Stops a game that keeps nobody else waiting, behind its menu and whatever is opened from that.
pub(super) fn pause_behind(
    canvas: Res<Canvas>,
    (menu, log): (Res<Menu>, Res<TableLog>),
    game: Option<Res<LiveGame>>,
    mut is_paused: Local<bool>,
    mut requests: MessageWriter<GameRequest>,
) {
    let is_covered = !matches!(*menu, Menu::Closed)
        || !log.recap.is_empty()
        || *is_paused && canvas.has_dialog();
    let is_wanted = is_covered && game.is_some_and(|game| game.is_unfinished() && game.is_local());
    if std::mem::replace(&mut *is_paused, is_wanted) != is_wanted {
        requests.write(GameRequest::Pause(is_wanted));
    }
}

impl MenuEntries<'_, '_> {
    fn ask(&mut self, request: impl Message) {
        self.commands.write_message(request);
        *self.menu = Menu::Closed;
    }

    fn standing(&self) -> Option<&Standing> {
        self.live.as_ref()?.standing.as_ref()
    }

    fn list(&mut self, ui: &mut Ui) {
        widgets::heading(ui, &self.game.screen.title());
        let standing = self.standing();
        let watchers = standing
            .map(|standing| standing.watchers)
            .filter(|&count| count > 0);
        let watchers = watchers.map(|count| tr!("menu-watchers", count = count));
        let notes = [self.game.screen.describe(&self.game.options)]
            .into_iter()
            .chain(watchers);
        widgets::caption(ui, &notes.collect::<Vec<_>>().join(" · "));
        // Play goes on behind the menu, and a box that grew with the log would move the buttons under a finger.
        let height = (0.18 * ui.ctx().content_rect().height()).round();
        story::list(ui, self.log.lines.iter(), egui::Rangef::point(height));
        ui.columns_const(|[left, right]| {
            if wide_button(left, Button::new(tr!("lesson-open")).icon(icon::HELP)) {
                self.commands
                    .insert_resource(OpenLesson::new(self.game.screen));
                *self.menu = Menu::Closed;
            }
            if wide_button(
                right,
                Button::new(tr!("settings-title")).icon(icon::SLIDERS),
            ) {
                self.ask(FrameRequest::ShowSettings);
            }
        });

        let party = Button::new(tr!("menu-party")).icon(icon::PEOPLE);
        if self.lobby.is_at_party && wide_button(ui, party) {
            self.ask(FrameRequest::ShowParty);
        }

        let again = Button::new(tr!("menu-start-over")).icon(icon::REPEAT);
        if self.lobby.may_start_over && wide_button(ui, again) {
            self.ask(FrameRequest::StartOver);
        }

        let is_live = self.live.as_ref().is_some_and(|game| game.is_unfinished());
        if is_live && self.players.is_seated() {
            widgets::halves(ui, |ui, half| match half {
                0 => self.ways_to_stay(ui),
                _ => self.ways_to_go(ui),
            });
        } else if self.players.replay {
            if wide_button(ui, Button::new(tr!("replay-close")).icon(icon::LEAVE)) {
                self.ask(FrameRequest::CloseReplay);
            }
        } else if wide_button(ui, Button::new(tr!("lobby-leave")).icon(icon::LEAVE)) {
            self.ask(GameRequest::Close);
        }
        ui.add_space(theme::GAP);
        if wide_button(ui, Button::primary(tr!("menu-return"))) {
            *self.menu = Menu::Closed;
        }
    }

    fn ways_to_stay(&mut self, ui: &mut Ui) {
        if self.live.as_ref().is_some_and(|game| game.is_local()) {
            widgets::caption(ui, &tr!("menu-paused"));
        } else if wide_button(ui, Button::new(tr!("menu-pause")).icon(icon::PAUSE)) {
            self.ask(GameRequest::Pause(true));
        }
        if self.players.seats.len() > 1
            && wide_button(ui, Button::new(tr!("menu-step-away")).icon(icon::CUP))
        {
            self.ask(GameRequest::StepAway(true));
        }
        if let Some(invite) = &self.lobby.invite
            && wide_button(ui, Button::new(tr!("invite-copy")).icon(icon::COPY))
        {
            ui.ctx().copy_text(invite.clone());
            self.commands
                .write_message(Toast::note(tr!("invite-copied")));
        }
        if let Some(address) = self.lobby.address {
            widgets::caption(ui, &tr!("invite-address", address = address.to_string()));
        }
    }

    fn ways_to_go(&mut self, ui: &mut Ui) {
        offer_to_close(ui, &self.players, &self.lobby, &mut self.commands);
        let mut irreversible = Vec::new();
        if let Some(&Scene {
            seat: Some(seat),
            moment,
            ref view,
        }) = self.feed.current()
        {
            for (label, action) in self.game.screen.menu_moves(view, seat) {
                let warning = tr!(
                    "menu-move-warning",
                    name = self.players.name(seat),
                    action = &label
                );
                irreversible.push((
                    label,
                    warning,
                    GameRequest::Act {
                        seat,
                        moment,
                        action,
                    },
                ));
            }
        }
        // At a party, that is the only way to leave.
        let standing = self.standing().filter(|_| !self.lobby.is_at_party);
        if standing.is_some_and(|standing| standing.seats.iter().any(|seat| !seat.local)) {
            irreversible.push((
                tr!("menu-leave"),
                tr!("menu-leave-warning"),
                GameRequest::Leave,
            ));
        }
        for (label, warning, request) in irreversible {
            if wide_button(ui, Button::danger(&label)) {
                *self.menu = Menu::Confirming {
                    label,
                    warning,
                    request,
                };
            }
        }
    }
}
