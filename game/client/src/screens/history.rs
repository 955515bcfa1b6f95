//! Past and unfinished games, and how the player has done against each opponent.

use bevy::ecs::system::SystemParam;
use bevy_egui::egui::{Rect, Sense, vec2};
use parlor_player::Summary;
use parlor_rules::Hash;

use super::page::{self, Row};
use super::{poster, replay};
use crate::kit::post::Post;
use crate::library::{self, Library};
use crate::prelude::*;
use crate::session::{Ask, Session};
use crate::{files, party, wording};

/// How many more games are listed at a time.
const PAGE: usize = 30;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_history.run_if(in_state(Screen::History)));
}

#[derive(SystemParam)]
struct History<'w, 's> {
    post: Res<'w, Post>,
    session: Res<'w, Session>,
    asks: MessageWriter<'w, Ask>,
    more_pages: Local<'s, usize>,
    /// The game that the player is asked about before it is deleted, and its title.
    doomed: Local<'s, Option<(Hash, String)>>,
}

fn draw_history(
    stage: Res<Stage>,
    library: Res<Library>,
    mut next_screen: ResMut<NextState<Screen>>,
    mut history: History,
) {
    page::page(&stage, "history", |ui| {
        let open = |ui: &mut Ui| {
            if Button::new(tr!("history-open"))
                .icon(icon::FOLDER)
                .clicked(ui)
            {
                replay::pick_and_open(&history.post);
            }
        };
        if page::header(ui, tr!("page-back"), &tr!("history-title"), open) {
            next_screen.set(Screen::Home);
        }
        page::body(ui, |ui| {
            page::columns(ui, 2, |ui, column| match column {
                0 => page::section(ui, &tr!("history-games"), |ui| history.games(ui, &library)),
                _ => page::section(ui, &tr!("history-opponents"), |ui| opponents(ui, &library)),
            });
        });
    });
    history.confirm_deletion(&stage);
}

impl History<'_, '_> {
    fn games(&mut self, ui: &mut Ui, library: &Library) {
        if library.games.is_empty() {
            widgets::caption(ui, &tr!("history-empty"));
        }
        let listed = (1 + *self.more_pages) * PAGE;
        for (index, game) in library.games.iter().enumerate().take(listed) {
            let (title, detail) = (
                library::title(game),
                format!("{} · {}", outcome(game), library::age(game)),
            );
            let badge = |ui: &Ui, centre, radius| {
                poster::badge(ui, centre, radius, game.charter.options.game())
            };
            Row {
                title: &title,
                detail: &detail,
            }
            .show(ui, badge, |ui| self.controls(ui, game, index));
        }
        if library.games.len() > listed && Button::quiet(tr!("history-more")).clicked(ui) {
            *self.more_pages += 1;
        }
    }

    fn controls(&mut self, ui: &mut Ui, game: &Summary, index: usize) {
        let named = |button: fn(String) -> Button, label: String| {
            button(label.clone())
                .named(format!("{label}: {index}"))
                .height(36.0)
        };
        ui.spacing_mut().item_spacing.x = 4.0;
        if named(Button::quiet, tr!("history-delete"))
            .only_icon(icon::TRASH)
            .clicked(ui)
        {
            *self.doomed = Some((game.id, library::title(game)));
        }
        if game.winners.is_none() {
            if named(Button::primary, tr!("history-continue"))
                .width(132.0)
                .clicked(ui)
            {
                self.asks.write(Ask(library::resume(game)));
            }
            return;
        }
        if named(Button::quiet, tr!("replay-save"))
            .only_icon(icon::SAVE)
            .clicked(ui)
        {
            files::save_copy(&self.post, game.file.clone());
        }
        if named(Button::new, tr!("history-replay"))
            .width(92.0)
            .clicked(ui)
        {
            replay::open(&self.post, game.file.clone());
        }
    }

    fn confirm_deletion(&mut self, stage: &Stage) {
        let Some((game, title)) = self.doomed.as_ref() else {
            return;
        };
        let dialog = widgets::dialog(stage.ctx(), "delete", 380.0, |ui| {
            widgets::heading(ui, &tr!("menu-sure"));
            widgets::label(ui, &tr!("history-delete-warning", title = title));
            ui.add_space(theme::GAP);
            let deleted = Button::danger(tr!("history-delete"))
                .width(ui.available_width())
                .clicked(ui);
            if deleted {
                library::discard(&self.post, &self.session, *game);
            }
            Button::new(tr!("page-cancel"))
                .width(ui.available_width())
                .clicked(ui)
                || deleted
        });
        if dialog.inner || dialog.should_close() {
            *self.doomed = None;
        }
    }
}

fn outcome(game: &Summary) -> String {
    match game.winners.as_deref() {
        None => tr!("history-unfinished"),
        Some([]) => tr!("result-draw"),
        Some(winners) if game.seat.is_some_and(|seat| winners.contains(&seat)) => {
            tr!("history-you-won")
        }
        Some(winners) => {
            let names = party::names(&game.charter.seats);
            let names = winners.iter().filter_map(|seat| names.get(seat.index()));
            tr!("history-they-won", names = wording::list(names))
        }
    }
}

fn opponents(ui: &mut Ui, library: &Library) {
    const COLUMN: f32 = 72.0;
    let line = |ui: &mut Ui, name: &str, cells: [(String, Color32); 3], font: egui::FontId| {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::hover());
        let (name_rect, numbers) = rect.split_left_right_at_x(rect.max.x - 3.0 * COLUMN);
        widgets::paint_line(ui, name_rect, name, font.clone(), theme::IVORY);
        for (column, (text, color)) in cells.into_iter().enumerate() {
            let place = numbers.left_center() + vec2((column as f32 + 0.5) * COLUMN, 0.0);
            let cell: Rect =
                ui.painter()
                    .text(place, Align2::CENTER_CENTER, &text, font.clone(), color);
            probe::mark_widget(ui, format_args!("{name} column {column}: {text}"), cell);
        }
    };
    let rivalries = library.rivalries();
    if rivalries.is_empty() {
        widgets::caption(ui, &tr!("history-no-opponents"));
        return;
    }
    let titles = [
        tr!("history-played"),
        tr!("history-won"),
        tr!("history-lost"),
    ];
    line(
        ui,
        "",
        titles.map(|title| (title, theme::MUTED)),
        theme::text(14.0),
    );
    for rivalry in rivalries {
        let cells = [
            (rivalry.played, theme::IVORY),
            (rivalry.won, theme::GOOD),
            (rivalry.lost, theme::BAD),
        ];
        line(
            ui,
            &rivalry.name,
            cells.map(|(count, color)| (count.to_string(), color)),
            theme::strong(17.0),
        );
    }
}
