//! Arranging the next game: who sits where, what is played, and who is ready.

mod invite;
mod seats;

use std::collections::BTreeMap;

use bevy_egui::egui::{Align, Layout};
use parlor_player::{
    AnyGame, Command, Connection, Game, Options, PeerId, Place, Plan, Request, Site,
};
use parlor_rules::Rules;

use super::chat::Chat;
use super::{evening, page, poster};
use crate::prelude::*;
use crate::session::{Ask, Session};
use crate::settings::Settings;
use crate::{games, wording};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_lobby.run_if(in_state(Screen::Lobby)));
}

/// One frame's view of the lobby, and what the player asks for in it.
struct Lobby<'a> {
    plan: &'a Plan<Options>,
    me: PeerId,
    connections: &'a BTreeMap<PeerId, Connection>,
    /// Whether anyone else can come.
    networked: bool,
    /// The level of a bot that is added.
    level: Level,
    requests: Vec<Request<Options>>,
}

fn draw_lobby(
    stage: Res<Stage>,
    session: Res<Session>,
    settings: Res<Settings>,
    mut chat: ResMut<Chat>,
    mut asks: MessageWriter<Ask>,
    mut toasts: MessageWriter<Toast>,
) {
    let Some(visit) = &session.visit else { return };
    let Some(plan) = &visit.plan else { return };
    let mut lobby = Lobby {
        plan,
        me: session.profile.peer(),
        connections: &visit.connections,
        networked: visit.entrance.is_some() || matches!(visit.way_in, Command::Host { .. }),
        level: settings.level,
        requests: Vec::new(),
    };
    page::page(&stage, "lobby", |ui| {
        let title = if lobby.networked {
            tr!("lobby-title", host = lobby.name(plan.leader))
        } else {
            tr!("lobby-local")
        };
        let is_narrow = page::is_narrow(ui);
        let leaving = page::header(ui, tr!("lobby-leave"), &title, |ui| {
            if session.has_company() {
                chat.button(ui);
            }
            if !is_narrow {
                lobby.readiness(ui);
            }
        });
        // One Escape too many must not send a whole party home.
        let by_key = ui.input(|input| input.key_pressed(egui::Key::Escape));
        if leaving && !(by_key && session.has_company()) {
            asks.write(Ask(Command::Close));
        }
        if is_narrow {
            let row = egui::vec2(ui.available_width(), theme::CONTROL);
            ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
                lobby.readiness(ui)
            });
            ui.add_space(theme::GAP);
        }
        page::body(ui, |ui| {
            page::columns(ui, 2, |ui, column| {
                if column == 1 {
                    return page::section(ui, &tr!("lobby-game"), |ui| lobby.game(ui, &mut toasts));
                }
                page::section(ui, &tr!("lobby-seats"), |ui| lobby.seats(ui));
                let standings = evening::standings(plan);
                if !standings.is_empty() {
                    ui.add_space(page::GUTTER - theme::GAP);
                    page::section(ui, &tr!("evening-title"), |ui| {
                        evening::list(ui, &standings)
                    });
                }
                if let Some(entrance) = &visit.entrance {
                    ui.add_space(page::GUTTER - theme::GAP);
                    page::section(ui, &tr!("invite-title"), |ui| {
                        let site = site_of(&visit.way_in).or(settings.servers.site.as_ref());
                        if invite::show(ui, entrance, site, plan.members.len() == 1, &mut toasts) {
                            asks.write(Ask(Command::GoOnline(settings.servers.clone())));
                        }
                        lobby.lock(ui);
                    });
                }
            });
        });
    });
    asks.write_batch(lobby.requests.into_iter().map(Command::Lobby).map(Ask));
}

fn site_of(way_in: &Command) -> Option<&Site> {
    match way_in {
        Command::Host { network, .. } => network.servers.site.as_ref(),
        _ => None,
    }
}

/// The names of those who must still say that they are ready.
pub(super) fn unready(plan: &Plan<Options>) -> impl Iterator<Item = &str> {
    let plays = |peer| peer == plan.leader || plan.seats.contains(&Place::Person(peer));
    let unready = plan
        .members
        .iter()
        .filter(move |member| !member.ready && plays(member.peer));
    unready.map(|member| member.name.as_str())
}

impl Lobby<'_> {
    fn leads(&self) -> bool {
        self.me == self.plan.leader
    }

    fn name(&self, peer: PeerId) -> &str {
        self.plan
            .member(peer)
            .map_or("", |member| member.name.as_str())
    }

    fn is_ready(&self, peer: PeerId) -> bool {
        self.plan.member(peer).is_some_and(|member| member.ready)
    }

    fn lock(&mut self, ui: &mut Ui) {
        let mut is_locked = self.plan.admitted.is_some();
        if !self.leads() && is_locked {
            widgets::caption(ui, &tr!("lobby-is-locked"));
        } else if self.leads() && widgets::toggle(ui, &tr!("lobby-lock"), &mut is_locked) {
            self.requests.push(Request::Lock(is_locked));
        }
    }

    /// The button that starts the game, and what the start waits for.
    fn readiness(&mut self, ui: &mut Ui) {
        let seats = (0..).map(Seat).zip(&self.plan.seats);
        let open: Vec<Seat> = seats
            .filter(|(_, place)| **place == Place::Open)
            .map(|(seat, _)| seat)
            .collect();
        let ready = self.is_ready(self.me);
        if self.leads() || self.plan.seats.contains(&Place::Person(self.me)) {
            let button = match (self.networked, ready) {
                (false, _) => Button::primary(tr!("lobby-start")).icon(icon::PLAY),
                (true, false) => Button::primary(tr!("lobby-ready")).icon(icon::CHECK),
                (true, true) => Button::new(tr!("lobby-unready")),
            };
            if button.width(170.0).clicked(ui) {
                if !self.networked {
                    let bot = Place::Bot(self.level);
                    self.requests
                        .extend(open.iter().map(|&seat| Request::Place(seat, bot)));
                }
                self.requests.push(Request::Ready(!ready));
            }
        }
        if self.networked {
            let status = match open.len() {
                0 => tr!(
                    "lobby-waiting-ready",
                    names = wording::list(unready(self.plan))
                ),
                count => tr!("lobby-waiting-seats", count = count),
            };
            ui.add_space(theme::GAP);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            widgets::label(ui, &status);
        }
    }

    fn game(&mut self, ui: &mut Ui, toasts: &mut MessageWriter<Toast>) {
        if !page::is_low(ui) {
            let (rect, _) = ui.allocate_exact_size(
                egui::vec2(ui.available_width(), 120.0),
                egui::Sense::hover(),
            );
            poster::paint(ui.painter(), rect, self.plan.options.game());
        }
        if !self.leads() {
            widgets::caption(
                ui,
                &tr!("lobby-host-chooses", host = self.name(self.plan.leader)),
            );
            ui.visuals_mut().disabled_alpha = 0.9;
            ui.disable();
        }
        let mut options = self.plan.options.clone();
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            let mut game = options.game();
            if widgets::segmented(
                ui,
                &mut game,
                Game::ALL.map(|game| (game, wording::game(game))),
            ) {
                options = game.default_options();
            }
        });
        games::edit_options(ui, &mut options);
        if options != self.plan.options && self.leads() {
            match AnyGame::seats(&options) {
                Ok(_) => self.requests.push(Request::Options(options)),
                Err(refusal) => drop(toasts.write(Toast::warning(games::refusal(&refusal)))),
            }
        }
    }
}
