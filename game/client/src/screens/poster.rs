//! A picture of each game, large for the home screen and small for lists.

use bevy_egui::egui::{Painter, Rect, Stroke, vec2};
use parlor_player::Game;

use crate::kit::light::{shade, sphere};
use crate::prelude::*;

const BLACK: Color32 = Color32::from_rgb(0x17, 0x16, 0x18);
const RED: Color32 = Color32::from_rgb(0xc2, 0x2f, 0x2a);
const BLUE: Color32 = Color32::from_rgb(0x1f, 0x45, 0x96);
const GREEN: Color32 = Color32::from_rgb(0x17, 0x77, 0x48);
const SLATE: Color32 = Color32::from_rgb(0x1b, 0x44, 0x5a);
const KAYA: Color32 = Color32::from_rgb(0xcf, 0x9c, 0x55);

pub(super) fn paint(painter: &Painter, rect: Rect, game: Game) {
    let painter = &painter.with_clip_rect(rect);
    painter.rect_filled(rect, theme::RADIUS, ground(game));
    let lamp = |place: egui::Vec2| {
        ground(game).lerp_to_gamma(theme::IVORY, 0.14 * (1.0 - place.length_sq()).powi(2))
    };
    shade(painter, rect.center(), rect.size() * 0.6, lamp);
    // The pieces are laid out in a space 28 units wide and 16 high.
    let unit = (rect.width() / 28.0).min(rect.height() / 16.0);
    let at = |x: f32, y: f32| rect.center() + vec2(x, y) * unit;
    match game {
        Game::Pool => paint_rack(painter, at, unit),
        Game::Mahjong => paint_hand(painter, at, unit),
        Game::Gomoku => paint_five(painter, at, unit),
    }
}

/// The game's sign on a disc.
pub(super) fn badge(ui: &Ui, centre: Pos2, radius: f32, game: Game) {
    let painter = ui.painter();
    painter.circle_filled(centre, radius, ground(game));
    let aside = egui::Vec2::splat(radius * 0.29);
    match game {
        Game::Pool => ball(painter, centre, radius * 0.72, BLACK, Some('8')),
        Game::Mahjong => tile(painter, centre, radius * 0.95, '中', RED),
        Game::Gomoku => {
            ball(painter, centre - aside, radius * 0.42, BLACK, None);
            ball(painter, centre + aside, radius * 0.42, theme::IVORY, None);
        }
    }
}

fn ground(game: Game) -> Color32 {
    match game {
        Game::Pool => theme::BAIZE,
        Game::Mahjong => SLATE,
        Game::Gomoku => KAYA,
    }
}

fn paint_rack(painter: &Painter, at: impl Fn(f32, f32) -> Pos2, unit: f32) {
    let (tip, along) = (at(-8.9, 2.5), vec2(-0.97, 0.24) * unit);
    let maple = Color32::from_rgb(0xe6, 0xc5, 0x8d);
    let cue = |from: f32, to: f32, drop: f32, color| {
        let ends = [from, to].map(|length| tip + along * length + vec2(0.0, drop * unit));
        painter.line_segment(ends, Stroke::new(0.75 * unit, color));
    };
    cue(0.0, 30.0, 0.6, Color32::from_black_alpha(50));
    cue(0.0, 30.0, 0.0, maple);
    cue(0.0, 1.0, 0.0, theme::IVORY);
    cue(0.0, 0.3, 0.0, BLUE);
    ball(painter, at(-6.2, 1.8), 2.1 * unit, theme::IVORY, None);

    let yellow = Color32::from_rgb(0xeb, 0xb4, 0x22);
    let purple = Color32::from_rgb(0x5e, 0x32, 0x8c);
    let rack = [(0, 0, yellow, '1'), (1, -1, RED, '3'), (1, 1, BLUE, '2')];
    let back = [
        (2, -2, purple, '4'),
        (2, 0, BLACK, '8'),
        (2, 2, Color32::from_rgb(0xe2, 0x6d, 0x1f), '5'),
    ];
    for (row, across, color, number) in rack.into_iter().chain(back) {
        let centre = at(2.6 + row as f32 * 3.68, across as f32 * 2.12);
        ball(painter, centre, 2.1 * unit, color, Some(number));
    }
}

fn paint_hand(painter: &Painter, at: impl Fn(f32, f32) -> Pos2, unit: f32) {
    let faces = [
        ('東', BLUE, 0.6),
        ('萬', RED, 0.6),
        ('發', GREEN, 0.6),
        ('中', RED, -1.2),
    ];
    for (place, (face, color, lift)) in faces.into_iter().enumerate() {
        tile(
            painter,
            at((place as f32 - 1.5) * 6.3, lift),
            6.0 * unit,
            face,
            color,
        );
    }
}

fn paint_five(painter: &Painter, at: impl Fn(f32, f32) -> Pos2, unit: f32) {
    let point = |x: i32, y: i32| at(x as f32 * 3.1, y as f32 * 3.1);
    let ink = Stroke::new(1.0, theme::INK.gamma_multiply(0.55));
    for line in -12..=12 {
        painter.line_segment([point(line, -12), point(line, 12)], ink);
        painter.line_segment([point(-12, line), point(12, line)], ink);
    }
    let black = [(-2, 2), (-1, 1), (0, 0), (1, -1), (2, -2), (-2, -1), (2, 1)];
    let white = [(-1, 0), (0, 1), (1, 0), (0, -1), (-1, -1), (1, 1)];
    for (stones, color) in [(&black[..], BLACK), (&white[..], theme::IVORY)] {
        for &(x, y) in stones {
            ball(painter, point(x, y), 1.42 * unit, color, None);
        }
    }
}

fn ball(painter: &Painter, centre: Pos2, radius: f32, color: Color32, number: Option<char>) {
    sphere(painter, centre, radius, color);
    if let Some(number) = number {
        painter.circle_filled(centre, radius * 0.48, theme::IVORY);
        icon::paint(painter, centre, number, radius * 0.72, BLACK);
    }
}

fn tile(painter: &Painter, centre: Pos2, width: f32, face: char, color: Color32) {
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
    icon::paint(painter, front.center(), face, width * 0.76, color);
}
