//! The words and controls around the table.

mod controls;
mod dials;
mod practice;
mod scoreboard;
mod status;

pub(super) use self::scoreboard::paint_ball;
use super::PoolSystems;
use crate::prelude::*;

pub(super) fn plugin(app: &mut App) {
    let hud = (
        scoreboard::draw_scoreboard,
        practice::draw_tools,
        controls::draw_controls,
        status::draw_status,
        status::draw_question,
    );
    app.add_systems(Update, hud.in_set(PoolSystems::Control));
}

/// How the window is shared out.
pub(super) struct Plan {
    /// Whether the table stands upright, with most of the controls below it.
    pub(super) is_tall: bool,
    /// What is left for the table.
    pub(super) table: egui::Rect,
}

impl Plan {
    /// The width of a column of controls, and the height of a row of them.
    const STRIP: f32 = 52.0;

    pub(super) fn new(stage: &Stage) -> Self {
        let is_tall = stage.rect().aspect_ratio() < 1.0;
        let strip = Self::STRIP + theme::GAP;
        let (before, after) = match is_tall {
            true => ([0.0, 100.0], [strip, strip + 92.0]),
            false => ([strip, 62.0], [strip, 46.0]),
        };
        let room = stage.rect().shrink(theme::MARGIN);
        let table =
            egui::Rect::from_min_max(room.min + before.into(), room.max - egui::Vec2::from(after));
        Self { is_tall, table }
    }
}
