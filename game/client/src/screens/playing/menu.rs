//! The menu in the corner of every table.

use bevy::ecs::system::SystemParam;
use parlor_player::Command;

use super::{choice, offer_to_close};
use crate::games;
use crate::prelude::*;
use crate::screens::lesson::Class;
use crate::screens::settings::Editing;
use crate::session::{Ask, Session};
use crate::table::Feed;

#[derive(Resource, Clone)]
pub(super) enum Menu {
    Closed,
    Open,
    /// Something that cannot be undone waits for a second press.
    Confirming {
        label: String,
        warning: String,
        command: Box<Command>,
    },
}

#[derive(SystemParam)]
pub(super) struct Entries<'w, 's> {
    menu: ResMut<'w, Menu>,
    session: Res<'w, Session>,
    party: Res<'w, Party>,
    feed: Res<'w, Feed>,
    next_screen: ResMut<'w, NextState<Screen>>,
    commands: Commands<'w, 's>,
}

pub(super) fn show(stage: Res<Stage>, mut entries: Entries) {
    let button = Button::new(tr!("menu-title")).only_icon(icon::MENU);
    let pressed = stage
        .hud("menu-button", Align2::RIGHT_TOP, (0.0, 0.0), |ui| {
            button.clicked(ui)
        })
        .inner;
    let dialog = match entries.menu.clone() {
        Menu::Closed => {
            if pressed || stage.pressed(egui::Key::Escape) {
                *entries.menu = Menu::Open;
            }
            return;
        }
        Menu::Open => widgets::dialog(stage.ctx(), "menu", 560.0, |ui| entries.list(ui)),
        Menu::Confirming {
            label,
            warning,
            command,
        } => widgets::dialog(stage.ctx(), "confirm", 360.0, |ui| {
            widgets::heading(ui, &tr!("menu-sure"));
            widgets::label(ui, &warning);
            ui.add_space(theme::GAP);
            if choice(ui, Button::danger(label)) {
                entries.ask(*command);
            }
            if choice(ui, Button::new(tr!("page-cancel"))) {
                *entries.menu = Menu::Open;
            }
        }),
    };
    if dialog.should_close() {
        *entries.menu = Menu::Closed;
    }
}

impl Entries<'_, '_> {
    fn ask(&mut self, command: Command) {
        self.commands.write_message(Ask(command));
        *self.menu = Menu::Closed;
    }

    fn list(&mut self, ui: &mut Ui) {
        widgets::heading(ui, &crate::wording::game(self.feed.options.game()));
        let standing = self.session.standing();
        let watchers = standing
            .map(|standing| standing.watchers)
            .filter(|&count| count > 0);
        let watchers = watchers.map(|count| tr!("menu-watchers", count = count));
        let notes = [games::describe(&self.feed.options)]
            .into_iter()
            .chain(watchers);
        widgets::caption(ui, &notes.collect::<Vec<_>>().join(" · "));
        ui.columns_const(|[left, right]| {
            if choice(left, Button::new(tr!("lesson-open")).icon(icon::HELP)) {
                self.commands
                    .insert_resource(Class::new(self.feed.options.game()));
                *self.menu = Menu::Closed;
            }
            if choice(
                right,
                Button::new(tr!("settings-title")).icon(icon::SLIDERS),
            ) {
                self.commands.insert_resource(Editing::new(&self.session));
                *self.menu = Menu::Closed;
            }
        });

        let is_live = self.session.unfinished().is_some();
        if is_live && self.party.is_seated() {
            ui.columns_const(|[staying, going]| {
                self.ways_to_stay(staying);
                self.ways_to_go(going);
            });
        } else if self.party.replay {
            if choice(ui, Button::new(tr!("replay-close")).icon(icon::LEAVE)) {
                self.next_screen.set(Screen::History);
            }
        } else if choice(ui, Button::new(tr!("lobby-leave")).icon(icon::LEAVE)) {
            self.ask(Command::Close);
        }
        ui.add_space(theme::GAP);
        if choice(ui, Button::primary(tr!("menu-return"))) {
            *self.menu = Menu::Closed;
        }
    }

    fn ways_to_stay(&mut self, ui: &mut Ui) {
        if choice(ui, Button::new(tr!("menu-pause")).icon(icon::PAUSE)) {
            self.ask(Command::Pause(true));
        }
        if self.party.sitters.len() > 1
            && choice(ui, Button::new(tr!("menu-step-away")).icon(icon::CUP))
        {
            self.ask(Command::StepAway(true));
        }
        let entrance = self
            .session
            .visit
            .as_ref()
            .and_then(|visit| visit.entrance.as_ref());
        if let Some((invite, _)) = entrance
            && choice(ui, Button::new(tr!("invite-copy")).icon(icon::COPY))
        {
            ui.ctx().copy_text(invite.to_string());
            self.commands
                .write_message(Toast::note(tr!("invite-copied")));
        }
    }

    fn ways_to_go(&mut self, ui: &mut Ui) {
        offer_to_close(ui, &self.party, &mut self.commands);
        let mut drastic = Vec::new();
        if let Some(&parlor_player::Scene {
            seat: Some(seat),
            moment,
            ref view,
        }) = self.feed.current()
        {
            for (label, action) in games::menu_moves(view, seat) {
                let warning = tr!(
                    "menu-move-warning",
                    name = self.party.name(seat),
                    action = &label
                );
                drastic.push((
                    label,
                    warning,
                    Command::Act {
                        seat,
                        moment,
                        action,
                    },
                ));
            }
        }
        let standing = self.session.standing();
        if standing.is_some_and(|standing| standing.seats.iter().any(|seat| !seat.local)) {
            drastic.push((tr!("menu-leave"), tr!("menu-leave-warning"), Command::Leave));
        }
        for (label, warning, command) in drastic {
            if choice(ui, Button::danger(&label)) {
                *self.menu = Menu::Confirming {
                    label,
                    warning,
                    command: Box::new(command),
                };
            }
        }
    }
}
