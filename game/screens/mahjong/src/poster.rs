//! The game's picture on the home screen and in lists.

use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Rect, vec2};
use parlor_screen::poster::Poster;
use parlor_ui::{icon, theme};

const RED: Color32 = Color32::from_rgb(0xc2, 0x2f, 0x2a);
const GREEN: Color32 = Color32::from_rgb(0x17, 0x77, 0x48);
const SLATE: Color32 = Color32::from_rgb(0x1b, 0x44, 0x5a);

pub(crate) const POSTER: Poster = Poster {
    background: SLATE,
    photo: Some(include_bytes!("../../../../assets/posters/mahjong.png")),
    focus: Align2::CENTER_BOTTOM,
    sign: paint_red_dragon,
};

fn paint_red_dragon(painter: &Painter, centre: Pos2, radius: f32) {
    let width = radius * 0.95;
    let front = Rect::from_center_size(centre - vec2(0.0, 0.08 * width), vec2(1.0, 1.34) * width);
    let lower = |depth: f32| front.translate(vec2(0.0, depth * width));
    let corner = width * 0.12;
    let shadow = egui::Shadow {
        blur: (width * 0.25) as u8,
        offset: [0, 0],
        ..theme::SHADOW
    };
    painter.add(shadow.as_shape(lower(0.26), corner));
    painter.rect_filled(lower(0.2), corner, GREEN);
    painter.rect_filled(
        lower(0.11),
        corner,
        theme::IVORY.lerp_to_gamma(theme::MUTED, 0.6),
    );
    painter.rect_filled(front, corner, theme::IVORY);
    icon::paint(painter, front.center(), '中', width * 0.76, RED);
}
