//! How friends find the table.

use std::net::SocketAddr;

use bevy_egui::egui::{Align, Layout, Sense, vec2};
use parlor_player::Invite;

use crate::prelude::*;

pub(super) fn show(
    ui: &mut Ui,
    invite: &Invite,
    address: SocketAddr,
    toasts: &mut MessageWriter<Toast>,
) {
    widgets::caption(ui, &tr!("invite-help"));
    let lines = [
        (tr!("invite-copy"), invite.to_string()),
        (tr!("invite-copy-address"), address.to_string()),
    ];
    for (label, text) in lines {
        if copyable(ui, label, &text) {
            ui.ctx().copy_text(text);
            toasts.write(Toast::note(tr!("invite-copied")));
        }
    }
}

/// Shows `text` beside a button, and says whether that was pressed.
fn copyable(ui: &mut Ui, label: String, text: &str) -> bool {
    let size = vec2(ui.available_width(), 36.0);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let copied = Button::new(label)
            .icon(icon::COPY)
            .width(156.0)
            .height(size.y)
            .clicked(ui);
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), size.y), Sense::hover());
        ui.painter().rect_filled(rect, theme::RADIUS, theme::SUNKEN);
        widgets::paint_line(
            ui,
            rect.shrink2(vec2(12.0, 0.0)),
            text,
            theme::strong(15.0),
            theme::IVORY,
        );
        copied
    });
    row.inner
}
