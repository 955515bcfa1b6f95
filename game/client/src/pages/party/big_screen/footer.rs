//! The strip under a live game, which keeps the way in and the party's news in sight.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, Sense, Ui, vec2};
use parlor_ui::canvas::Canvas;
use parlor_ui::{probe, theme, tr, widgets};

use crate::pages::invite;
use crate::party::{self, Party};
use crate::settings::Settings;
use crate::visit::Visit;

const HEIGHT: f32 = 104.0;
/// A narrower strip has no code, and smaller words.
const FULL_WIDTH: f32 = 600.0;

pub(super) fn make_room(mut canvas: ResMut<Canvas>) {
    canvas.footer = HEIGHT;
}

pub(super) fn draw(
    (canvas, settings): (Res<Canvas>, Res<Settings>),
    visit: Option<Res<Visit>>,
    mut commands: Commands,
) {
    let Some(visit) = &visit else { return };
    let Some(party) = &visit.party else { return };
    let window = canvas.ctx().content_rect();
    let strip = window.with_min_y(window.max.y - HEIGHT);
    let inside = strip.shrink2(vec2(theme::MARGIN, 4.0));
    let area = egui::Area::new(egui::Id::new("big-screen-footer"));
    let area = area.fixed_pos(inside.min).constrain(false).fade_in(false);
    area.show(canvas.ctx(), |ui| {
        let painter = ui.ctx().layer_painter(ui.layer_id());
        painter.rect_filled(strip, 0, theme::SUNKEN);
        ui.allocate_ui_with_layout(inside.size(), Layout::right_to_left(Align::Center), |ui| {
            super::offer_to_close(ui, &canvas, &mut commands);
            let has_code = !party.is_locked && strip.width() >= FULL_WIDTH;
            let site = invite::site(visit, &settings.servers).filter(|_| has_code);
            if let Some(((invite, _), site)) = visit.entrance.as_ref().zip(site) {
                widgets::qr_code(ui, &invite.link_at(&site), inside.height(), "QR code");
            }
            news(ui, party, visit, inside.height());
        });
    });
}

fn news(ui: &mut Ui, party: &Party, visit: &Visit, height: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let (upper, lower) = (rect.shrink2(vec2(0.0, 10.0))).split_top_bottom_at_fraction(0.55);
    let scale = (ui.ctx().content_rect().width() / FULL_WIDTH).clamp(0.75, 1.0);
    let title = match place_in_round(party, visit) {
        Some(place) => tr!("big-screen-live-at", place = place),
        None => tr!("big-screen-live"),
    };
    widgets::paint_line(
        ui,
        upper,
        &title,
        theme::display((32.0 * scale).round()),
        theme::BRASS,
    );
    probe::mark_widget(ui, title, upper);
    let (headline, color) = super::headline(party);
    widgets::paint_line(
        ui,
        lower,
        &headline,
        theme::text((24.0 * scale).round()),
        color,
    );
}

/// Such as "Round 2 of 5, table 3", if the game is the tournament's.
fn place_in_round(party: &Party, visit: &Visit) -> Option<String> {
    let (tournament, here) = (party.tournament.as_ref()?, visit.table?.id);
    let mut rounds = (1..).zip(&tournament.rounds);
    rounds.find_map(|(number, round)| {
        let index = round.tables.iter().position(|table| table.id == here)?;
        let round = party::round_name(tournament, number);
        Some(tr!("big-screen-table", round = round, number = index + 1))
    })
}
