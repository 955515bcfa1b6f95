//! Pictograms, as characters of Font Awesome 4.7. Every font of the theme can draw them.

use bevy_egui::egui::{Color32, Painter, Pos2};

use super::theme;

pub(crate) const BACK: char = '\u{f053}';
pub(crate) const BOOK: char = '\u{f02d}';
pub(crate) const BOT: char = '\u{f2db}';
pub(crate) const CAMERA: char = '\u{f03d}';
pub(crate) const CHAT: char = '\u{f086}';
pub(crate) const CHECK: char = '\u{f00c}';
pub(crate) const CLOSE: char = '\u{f00d}';
pub(crate) const COPY: char = '\u{f0c5}';
pub(crate) const CUP: char = '\u{f0f4}';
pub(crate) const EYE: char = '\u{f06e}';
pub(crate) const FIRST: char = '\u{f049}';
pub(crate) const FOLDER: char = '\u{f07c}';
pub(crate) const GLOBE: char = '\u{f0ac}';
pub(crate) const HALF: char = '\u{f042}';
pub(crate) const HELP: char = '\u{f128}';
pub(crate) const HINT: char = '\u{f0eb}';
pub(crate) const HISTORY: char = '\u{f1da}';
pub(crate) const LAST: char = '\u{f050}';
pub(crate) const LEAVE: char = '\u{f08b}';
pub(crate) const MENU: char = '\u{f0c9}';
pub(crate) const MORE: char = '\u{f141}';
pub(crate) const MUTE: char = '\u{f1f6}';
pub(crate) const NETWORK: char = '\u{f1eb}';
pub(crate) const NEXT: char = '\u{f051}';
pub(crate) const NUMBERS: char = '\u{f292}';
pub(crate) const PASTE: char = '\u{f0ea}';
pub(crate) const PAUSE: char = '\u{f04c}';
pub(crate) const PLAY: char = '\u{f04b}';
pub(crate) const PREVIOUS: char = '\u{f048}';
pub(crate) const REPEAT: char = '\u{f01e}';
pub(crate) const ROTATE: char = '\u{f021}';
pub(crate) const SAVE: char = '\u{f0c7}';
pub(crate) const SEND: char = '\u{f1d8}';
pub(crate) const SLIDERS: char = '\u{f1de}';
pub(crate) const SORT: char = '\u{f162}';
pub(crate) const TARGET: char = '\u{f140}';
pub(crate) const TRASH: char = '\u{f1f8}';
pub(crate) const TROPHY: char = '\u{f091}';
pub(crate) const UNDO: char = '\u{f0e2}';
pub(crate) const WARNING: char = '\u{f071}';

/// Paints one character with its ink centred on `centre`.
pub(crate) fn paint(painter: &Painter, centre: Pos2, icon: char, size: f32, color: Color32) {
    let galley = painter.layout_no_wrap(icon.into(), theme::strong(size), color);
    painter.galley(
        centre - galley.mesh_bounds.center().to_vec2(),
        galley,
        color,
    );
}
