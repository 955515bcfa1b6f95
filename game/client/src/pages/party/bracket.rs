//! A knockout as it is drawn on a wall: a column for each stage, down to the final.

use bevy_egui::egui::{Pos2, Rangef, Rect, ScrollArea, Sense, Shape, Stroke, Ui, Vec2, pos2, vec2};
use parlor_player::open::{Match, Slot, Stage};
use parlor_ui::{probe, theme, tr, widgets};

use crate::party::Party;

// These are for text of size 1.
const LINE: f32 = 1.3;
const HEADING: f32 = 1.8;
const BETWEEN_MATCHES: f32 = 0.5;
const BETWEEN_STAGES: f32 = 1.4;
const NARROWEST_COLUMN: f32 = 6.0;
const COLUMN: f32 = 10.0;
const WIDEST_COLUMN: f32 = 15.0;

/// The picture of these stages, of which the last is the final.
#[derive(Clone, Copy)]
pub(super) struct Bracket<'a> {
    pub(super) party: &'a Party,
    pub(super) stages: &'a [Stage],
}

impl Bracket<'_> {
    /// Shows it whole. If narrower columns do not make it fit, it is scrolled sideways.
    pub(super) fn show(self, ui: &mut Ui, text_size: f32) {
        let mut size = self.size(text_size);
        let spare = self.stages.len() as f32 * (COLUMN - NARROWEST_COLUMN) * text_size;
        if (size.x - spare..size.x).contains(&ui.available_width()) {
            size.x = ui.available_width();
        }
        ScrollArea::horizontal().id_salt("bracket").show(ui, |ui| {
            let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
            self.paint(ui, rect, text_size);
        });
    }

    /// As much of it as fits `room`. Early stages are left out, but never one that is still being played,
    /// nor the final.
    pub(super) fn fitted(self, room: Vec2, text_size: f32) -> Option<Self> {
        let is_decided = |stage: &&Stage| stage.matches.iter().all(|it| !it.through.is_empty());
        let earlier = self.stages.split_last()?.1;
        (0..=earlier.iter().take_while(is_decided).count())
            .map(|first| Self {
                stages: &self.stages[first..],
                ..self
            })
            .find(|part| (part.size(text_size) - room).max_elem() <= 0.0)
    }

    /// The room that it needs for names of a usual length.
    fn size(self, text_size: f32) -> Vec2 {
        let height =
            |stage: &Stage| stage.matches.len() as f32 * (box_height(stage) + BETWEEN_MATCHES);
        let height = self.stages.iter().map(height).fold(0.0, f32::max);
        let width = self.stages.len() as f32 * (COLUMN + BETWEEN_STAGES) - BETWEEN_STAGES;
        vec2(width, HEADING + height) * text_size
    }

    pub(super) fn paint(self, ui: &Ui, rect: Rect, text_size: f32) {
        let gap = BETWEEN_STAGES * text_size;
        let count = self.stages.len() as f32;
        let pitch = ((rect.width() + gap) / count).min(WIDEST_COLUMN * text_size + gap);
        let rect = Rect::from_center_size(rect.center(), vec2(count * pitch - gap, rect.height()));
        let (headings, rect) = rect.split_top_bottom_at_y(rect.min.y + HEADING * text_size);
        let mut feeders: Vec<Rect> = Vec::new();
        for (column, stage) in self.stages.iter().enumerate() {
            let size = vec2(pitch - gap, box_height(stage) * text_size);
            let x = rect.min.x + column as f32 * pitch + size.x / 2.0;
            let place =
                Rect::from_x_y_ranges(Rangef::point(x).expand(size.x / 2.0), headings.y_range());
            widgets::paint_line(
                ui,
                place,
                &title(stage),
                theme::display(text_size),
                theme::BRASS,
            );
            let step = rect.height() / stage.matches.len() as f32;
            let boxes: Vec<_> = (0..stage.matches.len())
                .map(|row| {
                    Rect::from_center_size(pos2(x, rect.min.y + (row as f32 + 0.5) * step), size)
                })
                .collect();
            // At tables of four, those who come through are drawn afresh, so no line leads anywhere.
            if stage.matches.iter().all(|it| it.slots.len() <= 2) {
                for (pair, next) in feeders.chunks(2).zip(&boxes) {
                    for feeder in pair {
                        join(ui, feeder.right_center(), next.left_center());
                    }
                }
            }
            for (each, &place) in stage.matches.iter().zip(&boxes) {
                if ui.is_rect_visible(place) {
                    self.paint_match(ui, each, place, text_size);
                }
            }
            feeders = boxes;
        }
    }

    fn paint_match(self, ui: &Ui, each: &Match, rect: Rect, size: f32) {
        let is_own = each.slots.contains(&Slot::Person(self.party.me));
        let face = if is_own { theme::RAISED } else { theme::SUNKEN };
        ui.painter().rect_filled(rect, theme::RADIUS, face);
        let inside = rect.shrink2(vec2(0.5 * size, 0.0));
        let top = inside.center().y - each.slots.len() as f32 * LINE * size / 2.0;
        let mut line = inside.with_min_y(top).with_max_y(top + LINE * size);
        for slot in &each.slots {
            let (name, color) = match *slot {
                Slot::Person(peer) if each.through.contains(&peer) => {
                    let name = self.party.name(peer);
                    probe::mark_widget(ui, format_args!("through: {name}"), line);
                    (name, theme::BRASS)
                }
                Slot::Person(peer) if each.through.is_empty() => {
                    (self.party.name(peer), theme::IVORY)
                }
                Slot::Person(peer) => (self.party.name(peer), theme::MUTED),
                _ => (tr!("bracket-undecided"), theme::MUTED),
            };
            widgets::paint_line(ui, line, &name, theme::strong(size), color);
            line = line.translate(vec2(0.0, LINE * size));
        }
    }
}

fn title(stage: &Stage) -> String {
    match &stage.matches[..] {
        [_] => tr!("bracket-final"),
        [_, _] => tr!("bracket-semi-finals"),
        matches => {
            let count: usize = matches.iter().map(|it| it.slots.len()).sum();
            tr!("bracket-last", count = count)
        }
    }
}

/// The height of each of a stage's matches, for text of size 1.
fn box_height(stage: &Stage) -> f32 {
    let lines = stage.matches.iter().map(|it| it.slots.len()).max();
    lines.unwrap_or_default() as f32 * LINE + 0.3
}

fn join(ui: &Ui, from: Pos2, to: Pos2) {
    let x = from.x.midpoint(to.x);
    let points = vec![from, pos2(x, from.y), pos2(x, to.y), to];
    ui.painter()
        .add(Shape::line(points, Stroke::new(1.5, theme::EDGE)));
}
