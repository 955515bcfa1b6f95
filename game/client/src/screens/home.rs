//! The first screen: the three games, and the ways to everything else.

use bevy::ecs::system::SystemParam;
use bevy_egui::egui::{Align, Layout, Sense, vec2};
use parlor_player::{AnyGame, Command, Game, Network, Request, Summary};
use parlor_rules::Rules;

use super::lesson::Class;
use super::page::{self, Row};
use super::poster;
use super::settings::Editing;
use crate::library::{self, Library};
use crate::prelude::*;
use crate::session::{Ask, Session};
use crate::settings::Settings;
use crate::{games, wording};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_home.run_if(in_state(Screen::Home)));
}

#[derive(SystemParam)]
struct Home<'w, 's> {
    session: Res<'w, Session>,
    settings: ResMut<'w, Settings>,
    asks: MessageWriter<'w, Ask>,
    next_screen: ResMut<'w, NextState<Screen>>,
    commands: Commands<'w, 's>,
}

fn draw_home(stage: Res<Stage>, library: Res<Library>, mut home: Home) {
    page::page(&stage, "home", |ui| {
        home.header(ui);
        let unfinished = library.unfinished().next();
        let (footer, controls) = match (unfinished, page::is_low(ui)) {
            (None, true) => (0.0, 214.0),
            (None, false) => (0.0, 272.0),
            (Some(_), true) => (74.0, 214.0),
            (Some(_), false) => (82.0, 272.0),
        };
        let poster_height = (ui.available_height() - footer - controls)
            .min(if page::is_narrow(ui) { 150.0 } else { 290.0 });
        page::body(ui, |ui| {
            // Where the games are stacked, the foot of the page is out of sight.
            let (above, below) = match page::is_narrow(ui) {
                true => (unfinished, None),
                false => (None, unfinished),
            };
            if let Some(game) = above {
                home.continue_strip(ui, game, library.unfinished().count());
                ui.add_space(theme::GAP);
            }
            page::columns(ui, Game::ALL.len(), |ui, index| {
                home.game_card(ui, Game::ALL[index], poster_height);
            });
            if let Some(game) = below {
                ui.add_space(if page::is_low(ui) { 0.0 } else { theme::GAP });
                home.continue_strip(ui, game, library.unfinished().count());
            }
        });
    });
}

fn host(game: Game, network: Network) -> Command {
    Command::Host {
        options: game.default_options(),
        peers: None,
        network,
    }
}

impl Home<'_, '_> {
    fn header(&mut self, ui: &mut Ui) {
        let is_narrow = page::is_narrow(ui);
        let low = page::is_low(ui) || is_narrow;
        let size = vec2(
            ui.available_width(),
            if low { theme::CONTROL } else { 76.0 },
        );
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            let button = |label, sign| match is_narrow {
                true => Button::new(label).only_icon(sign),
                false => Button::new(label).icon(sign),
            };
            if button(self.session.name.to_string(), icon::SLIDERS)
                .named(tr!("settings-title"))
                .clicked(ui)
            {
                self.commands.insert_resource(Editing::new(&self.session));
            }
            if button(tr!("history-title"), icon::HISTORY).clicked(ui) {
                self.next_screen.set(Screen::History);
            }
            if button(tr!("home-online"), icon::GLOBE).clicked(ui) {
                let network = Network {
                    online: true,
                    ..default()
                };
                self.asks.write(Ask(host(Game::ALL[0], network)));
            }
            let join = Button::primary(tr!("join-title"));
            let join = match is_narrow {
                true => join.only_icon(icon::NETWORK),
                false => join.icon(icon::NETWORK),
            };
            if join.clicked(ui) {
                self.next_screen.set(Screen::Join);
            }
            let (rest, _) =
                ui.allocate_exact_size(vec2(ui.available_width().max(0.0), size.y), Sense::hover());
            let (title, tagline) = rest.split_top_bottom_at_fraction(if low { 1.0 } else { 0.7 });
            let font = theme::display(if low { 36.0 } else { 54.0 });
            widgets::paint_line(ui, title, &tr!("home-title"), font, theme::BRASS);
            if !low {
                let soft = theme::IVORY.gamma_multiply(0.8);
                widgets::paint_line(ui, tagline, &tr!("home-tagline"), theme::text(16.0), soft);
            }
        });
        ui.add_space(if low { 0.0 } else { 12.0 });
    }

    fn game_card(&mut self, ui: &mut Ui, game: Game, poster_height: f32) {
        widgets::card().inner_margin(12).show(ui, |ui| {
            let width = ui.available_width();
            let (rect, _) = ui.allocate_exact_size(vec2(width, poster_height), Sense::hover());
            poster::paint(ui.painter(), rect, game);
            let corner = egui::UiBuilder::new()
                .max_rect(rect.shrink(6.0))
                .layout(Layout::top_down(Align::Max));
            let learn = Button::new(tr!("lesson-open")).named(format!(
                "{}: {}",
                tr!("lesson-open"),
                game.name()
            ));
            if learn
                .only_icon(icon::HELP)
                .height(36.0)
                .clicked(&mut ui.new_child(corner))
            {
                self.commands.insert_resource(Class::new(game));
            }
            let low = page::is_low(ui);
            let (title, _) =
                ui.allocate_exact_size(vec2(width, if low { 24.0 } else { 34.0 }), Sense::hover());
            let font = theme::display(if low { 22.0 } else { 28.0 });
            widgets::paint_line(ui, title, &wording::game(game), font, theme::IVORY);
            if !low {
                ui.allocate_ui(vec2(width, 40.0), |ui| {
                    ui.set_min_height(40.0);
                    widgets::caption(ui, &tr!(format!("game-{}-blurb", game.name())));
                });
            }
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                let levels = Level::ALL.map(|level| (level, wording::level(level)));
                widgets::segmented(ui, &mut self.settings.level, levels);
            });
            self.ways_to_play(ui, game);
        });
    }

    fn ways_to_play(&mut self, ui: &mut Ui, game: Game) {
        let options = game.default_options();
        let named = |button: fn(String) -> Button, label: String| {
            button(label.clone()).named(format!("{label}: {}", game.name()))
        };
        let play = named(Button::primary, tr!("home-computer")).icon(icon::PLAY);
        if play.width(ui.available_width()).clicked(ui) {
            let bots = Some(self.settings.level);
            self.asks.write(Ask(Command::Local {
                options: options.clone(),
                bots,
            }));
        }

        // Nobody on the LAN can call a page.
        let (label, online) = match cfg!(target_arch = "wasm32") {
            true => (tr!("home-host-online"), true),
            false => (tr!("home-host"), false),
        };
        let network = Network {
            online,
            ..default()
        };
        let mut ways = vec![(label, vec![host(game, network)])];
        if AnyGame::pieces(&options) == 0 {
            ways.push((
                tr!("home-hot-seat"),
                vec![Command::Local {
                    options,
                    bots: None,
                }],
            ));
        }
        if let Some(options) = games::practice(game) {
            let start = Command::Lobby(Request::Ready(true));
            ways.push((
                tr!("home-practice"),
                vec![
                    Command::Local {
                        options,
                        bots: None,
                    },
                    start,
                ],
            ));
        }
        let width = (ui.available_width() + theme::GAP) / ways.len() as f32 - theme::GAP;
        ui.horizontal(|ui| {
            for (label, commands) in ways {
                if named(Button::new, label).width(width.floor()).clicked(ui) {
                    self.asks.write_batch(commands.into_iter().map(Ask));
                }
            }
        });
    }

    fn continue_strip(&mut self, ui: &mut Ui, game: &Summary, unfinished: usize) {
        widgets::card()
            .inner_margin(egui::Margin::symmetric(14, 7))
            .show(ui, |ui| {
                let detail = tr!("home-unfinished", age = library::age(game));
                let badge = |ui: &Ui, centre, radius| {
                    poster::badge(ui, centre, radius, game.charter.options.game())
                };
                Row {
                    title: &library::title(game),
                    detail: &detail,
                }
                .show(ui, badge, |ui| {
                    if Button::primary(tr!("history-continue"))
                        .icon(icon::PLAY)
                        .clicked(ui)
                    {
                        self.asks.write(Ask(library::resume(game)));
                    }
                    if unfinished > 1
                        && Button::quiet(tr!("home-more", count = unfinished - 1)).clicked(ui)
                    {
                        self.next_screen.set(Screen::History);
                    }
                });
            });
    }
}
