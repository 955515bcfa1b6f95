//! Who sits in a seat.

use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, vec2};

use crate::kit::text::tr;
use crate::kit::{icon, probe, theme};
use crate::party::Sitter;

/// A clock turns red at this many seconds.
const HURRY_S: u64 = 5;

/// A disc with a person's initial, or the sign of a bot.
pub(crate) fn avatar(ui: &Ui, centre: Pos2, radius: f32, name: &str, is_bot: bool) {
    const COLORS: [Color32; 5] = [
        Color32::from_rgb(0x9c, 0x45, 0x38),
        Color32::from_rgb(0x2f, 0x74, 0x58),
        Color32::from_rgb(0x3a, 0x62, 0x8c),
        Color32::from_rgb(0x7b, 0x4d, 0x80),
        Color32::from_rgb(0x9a, 0x68, 0x26),
    ];
    let (color, sign) = match name.chars().flat_map(char::to_uppercase).next() {
        Some(initial) if !is_bot => (
            COLORS[name.bytes().map(usize::from).sum::<usize>() % COLORS.len()],
            initial,
        ),
        _ => (theme::EDGE, icon::BOT),
    };
    ui.painter().circle(
        centre,
        radius,
        color,
        Stroke::new(1.0, Color32::from_white_alpha(40)),
    );
    icon::paint(ui.painter(), centre, sign, radius, theme::IVORY);
}

/// A plate 56 high with a seat's name, a line of `detail` and its clock. It lights up while `due`.
pub(crate) fn name_plate(
    ui: &mut Ui,
    sitter: &Sitter,
    detail: &str,
    due: bool,
    width: f32,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, 56.0), Sense::hover());
    let painter = ui.painter();
    let edge = if due {
        Stroke::new(2.0, theme::BRASS)
    } else {
        Stroke::new(1.0, theme::EDGE)
    };
    painter.add(theme::SHADOW.as_shape(rect, 12));
    painter.rect(rect, 12, super::glass().fill, edge, StrokeKind::Inside);
    let centre = rect.left_center() + vec2(29.0, 0.0);
    avatar(
        ui,
        centre,
        18.0,
        &sitter.name,
        sitter.bot.is_some() || sitter.away,
    );
    if due {
        painter.circle_stroke(centre, 20.5, Stroke::new(2.0, theme::BRASS));
    }

    let mut words = Rect::from_min_max(rect.min + vec2(57.0, 8.0), rect.max - vec2(12.0, 8.0));
    if let Some(left) = sitter.time_left.filter(|_| due || !sitter.awaited) {
        let seconds = left.as_secs();
        let color = match seconds {
            _ if !due => theme::MUTED,
            ..=HURRY_S => theme::BAD,
            _ => theme::BRASS,
        };
        let clock = format!("{}:{:02}", seconds / 60, seconds % 60);
        let place = words.right_center();
        words.max.x = painter
            .text(
                place,
                Align2::RIGHT_CENTER,
                clock,
                theme::strong(19.0),
                color,
            )
            .min
            .x
            - 6.0;
    }
    let detail = if sitter.away {
        tr!("seat-away", detail = detail)
    } else {
        detail.to_owned()
    };
    let (upper, lower) = words.split_top_bottom_at_fraction(0.54);
    let name_rect = if detail.is_empty() { words } else { upper };
    super::paint_line(
        ui,
        name_rect,
        &sitter.name,
        theme::strong(17.0),
        theme::IVORY,
    );
    super::paint_line(
        ui,
        lower,
        detail.trim_end_matches([' ', '·']),
        theme::text(14.0),
        theme::MUTED,
    );
    probe::mark_widget(ui, &sitter.name, rect);
    response
}
