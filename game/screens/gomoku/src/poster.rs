//! The game's picture on the home screen and in lists.

use bevy_egui::egui::{Align2, Color32, Painter, Pos2, vec2};
use parlor_screen::poster::{BLACK, Poster};
use parlor_ui::light::sphere;
use parlor_ui::theme;

const KAYA: Color32 = Color32::from_rgb(0xcf, 0x9c, 0x55);

pub(crate) const POSTER: Poster = Poster {
    background: KAYA,
    photo: Some(include_bytes!("../../../../assets/posters/gomoku.png")),
    focus: Align2::CENTER_CENTER,
    sign: paint_sign,
};

fn paint_sign(painter: &Painter, centre: Pos2, radius: f32) {
    let aside = vec2(radius, radius) * 0.29;
    sphere(painter, centre - aside, radius * 0.42, BLACK);
    sphere(painter, centre + aside, radius * 0.42, theme::IVORY);
}
