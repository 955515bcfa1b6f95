//! The plate that shows who sits in a seat.

use bevy_egui::egui::{Align2, Rect, Response, Sense, Stroke, StrokeKind, Ui, vec2};
use parlor_ui::footprint::{self, Role};
use parlor_ui::{probe, theme, tr, widgets};

use crate::players::SeatedPlayer;

/// The height of every [`name_plate`].
pub const NAME_PLATE_HEIGHT: f32 = 56.0;
/// A clock turns red at this many seconds.
const HURRY_S: u64 = 5;

/// A plate with a seat's name, a line of `detail` and its clock. It lights up while `due`.
pub fn name_plate(
    ui: &mut Ui,
    player: &SeatedPlayer,
    detail: &str,
    due: bool,
    width: f32,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, NAME_PLATE_HEIGHT), Sense::hover());
    let painter = ui.painter();
    let edge = if due {
        Stroke::new(2.0, theme::BRASS)
    } else {
        Stroke::new(1.0, theme::EDGE)
    };
    painter.add(theme::SHADOW.as_shape(rect, 12));
    painter.rect(rect, 12, widgets::glass().fill, edge, StrokeKind::Inside);
    let centre = rect.left_center() + vec2(29.0, 0.0);
    let mut portrait = player.portrait;
    portrait.is_bot |= player.away;
    portrait.paint(ui, centre, 18.0);
    if due {
        painter.circle_stroke(centre, 20.5, Stroke::new(2.0, theme::BRASS));
    }

    let mut words = Rect::from_min_max(rect.min + vec2(57.0, 8.0), rect.max - vec2(12.0, 8.0));
    if let Some(left) = player.time_left.filter(|_| due || !player.awaited) {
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
    let detail = if player.away {
        tr!("seat-away", detail = detail)
    } else {
        detail.to_owned()
    };
    let (upper, lower) = words.split_top_bottom_at_fraction(0.54);
    let name_rect = if detail.is_empty() { words } else { upper };
    widgets::paint_line(
        ui,
        name_rect,
        &player.name,
        theme::strong(17.0),
        theme::IVORY,
    );
    widgets::paint_line(
        ui,
        lower,
        detail.trim_end_matches([' ', '·']),
        theme::text(14.0),
        theme::MUTED,
    );
    probe::mark_widget(ui, &player.name, rect);
    footprint::claim(ui, &player.name, rect, Role::Notice);
    response
}
