//! The wait for a table.

use parlor_player::{Command, Destination};

use super::page;
use crate::prelude::*;
use crate::session::{Ask, Session};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, draw_wait.run_if(in_state(Screen::Connecting)));
}

fn draw_wait(stage: Res<Stage>, session: Res<Session>, mut asks: MessageWriter<Ask>) {
    page::page(&stage, "connecting", |_| {});
    let text = match session.visit.as_ref().map(|visit| &visit.way_in) {
        Some(Command::Join {
            destination: Destination::Address(address),
            ..
        }) => {
            tr!("connecting-address", address = address)
        }
        Some(Command::Join { .. }) => tr!("connecting-invite"),
        Some(Command::Resume { .. }) => tr!("connecting-resume"),
        _ => tr!("connecting-own"),
    };
    let cancelled = stage.hud("connecting-card", Align2::CENTER_CENTER, (0.0, 0.0), |ui| {
        let card = widgets::card().inner_margin(28).show(ui, |ui| {
            ui.set_width(380.0);
            ui.style_mut().wrap_mode = None;
            let column = ui.vertical_centered(|ui| {
                widgets::waiting_dots(ui);
                widgets::label(ui, &text);
                ui.add_space(theme::GAP);
                Button::new(tr!("page-cancel")).width(140.0).clicked(ui)
            });
            column.inner
        });
        card.inner
    });
    if cancelled.inner || stage.pressed(egui::Key::Escape) {
        asks.write(Ask(Command::Close));
    }
}
