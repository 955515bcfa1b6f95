//! The game's picture on the home screen and in lists.

use bevy_egui::egui::{Align2, Painter, Pos2};
use parlor_screen::poster::{BLACK, Poster};
use parlor_ui::light::sphere;
use parlor_ui::{icon, theme};

pub(crate) const POSTER: Poster = Poster {
    background: theme::BAIZE,
    photo: Some(include_bytes!("../../../../assets/posters/pool.png")),
    focus: Align2::CENTER_CENTER,
    sign: paint_eight_ball,
};

fn paint_eight_ball(painter: &Painter, centre: Pos2, radius: f32) {
    sphere(painter, centre, radius * 0.72, BLACK);
    painter.circle_filled(centre, radius * 0.35, theme::IVORY);
    icon::paint(painter, centre, '8', radius * 0.52, BLACK);
}
