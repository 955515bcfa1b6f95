//! Keeps the table's log up to date, and shows it.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use parlor_ui::canvas::Canvas;
use parlor_ui::widgets::Button;
use parlor_ui::{probe, theme, tr, widgets};

use super::buttons::wide_button;
use crate::feed::Feed;
use crate::game_screen::LogLine;
use crate::log::TableLog;
use crate::players::Players;
use crate::state::CurrentGame;
use crate::status::LiveGame;

pub(super) fn follow(
    game: Res<CurrentGame>,
    live: Option<Res<LiveGame>>,
    players: Res<Players>,
    mut feed: ResMut<Feed>,
    mut log: ResMut<TableLog>,
) {
    if let Some(live) = live {
        log.follow_players(&players, &live, &feed);
    }
    log.follow_scenes(&mut feed, &players, |before, after| {
        game.screen.narrate(before, after, &players)
    });
}

/// Shows `lines` in a box whose height is within `heights`, with the latest in sight.
pub(super) fn list<'a>(
    ui: &mut Ui,
    lines: impl ExactSizeIterator<Item = &'a LogLine>,
    heights: egui::Rangef,
) {
    let frame = egui::Frame::new().fill(theme::SUNKEN).inner_margin(8);
    frame.corner_radius(theme::RADIUS).show(ui, |ui| {
        let area = egui::ScrollArea::vertical()
            .id_salt("log")
            .stick_to_bottom(true);
        let area = area
            .auto_shrink([false, true])
            .min_scrolled_height(heights.max);
        area.max_height(heights.max).show(ui, |ui| {
            ui.set_min_height(heights.min);
            ui.spacing_mut().item_spacing.y = 3.0;
            if lines.len() == 0 {
                widgets::caption(ui, &tr!("log-empty"));
            }
            for line in lines {
                let color = line.seat.map_or(theme::BRASS, |_| theme::IVORY);
                widgets::words(ui, &line.text, theme::text(15.0), color);
                // Later lines may push it out of sight at any moment.
                let name = format_args!("logged: {}", line.text);
                probe::mark(ui.ctx(), name, egui::Rect::ZERO);
            }
        });
    });
}

/// Tells a player who has come back what was done in their name.
pub(super) fn show_recap(canvas: Res<Canvas>, mut log: ResMut<TableLog>) {
    if log.recap.is_empty() {
        return;
    }
    let dialog = widgets::dialog(canvas.ctx(), "recap", 440.0, |ui| {
        widgets::heading(ui, &tr!("log-recap"));
        let heights = 0.0..=0.4 * canvas.rect().height();
        list(ui, log.recap.iter(), heights.into());
        wide_button(ui, Button::primary(tr!("menu-return")))
    });
    if dialog.inner || dialog.should_close() {
        log.recap.clear();
    }
}
