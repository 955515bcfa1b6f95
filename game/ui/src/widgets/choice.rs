//! Controls that set a value.

use std::ops::RangeInclusive;
use std::sync::Arc;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{self, Color32, Galley, Rect, Response, Sense, Stroke, StrokeKind, Ui, vec2};

use super::row::{HEIGHT, field, is_bounded};
use crate::footprint::{self, Role};
use crate::{probe, theme};

/// The most characters that a text field takes.
pub const LONGEST_TEXT: usize = 2000;

/// One of a few `choices`, side by side and as wide as a justified column. Those that do not fit go on
/// in further rows. Says whether `value` changed.
pub fn segmented<T: PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, String)>,
) -> bool {
    segmented_where(ui, value, choices, |_| true)
}

/// Like [`segmented`], but greys out each choice that is not `available`.
pub fn segmented_where<T: PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, String)>,
    mut available: impl FnMut(&T) -> bool,
) -> bool {
    let lay_out = |label| {
        ui.painter()
            .layout_no_wrap(label, theme::strong(15.0), Color32::PLACEHOLDER)
    };
    let laid_out = (choices.into_iter()).map(|(choice, label)| (choice, lay_out(label)));
    let (choices, labels): (Vec<T>, Vec<Arc<Galley>>) = laid_out.unzip();
    let places = segments(ui, &labels);
    let size = places
        .last()
        .map_or(egui::Vec2::ZERO, |it| it.max.to_vec2());
    let (trough, whole) = ui.allocate_exact_size(size, Sense::hover());
    let edge = Stroke::new(1.0, theme::RAISED);
    ui.painter().rect(
        trough,
        theme::RADIUS,
        theme::SUNKEN,
        edge,
        StrokeKind::Inside,
    );

    let mut picked = None;
    for (index, (choice, label)) in choices.into_iter().zip(labels).enumerate() {
        let rect = places[index].translate(trough.min.to_vec2());
        if !available(&choice) && choice != *value {
            let grey = theme::MUTED.gamma_multiply(0.35);
            let corner = rect.center() - label.size() / 2.0;
            ui.painter().galley(corner, label, grey);
            continue;
        }
        let response = ui.interact(rect, whole.id.with(index), Sense::click());
        let (face, ink) = match (choice == *value, response.hovered()) {
            (true, _) => (theme::IVORY.lerp_to_gamma(theme::BRASS, 0.35), theme::INK),
            (false, true) => (theme::RAISED, theme::IVORY),
            (false, false) => (Color32::TRANSPARENT, theme::MUTED),
        };
        ui.painter()
            .rect_filled(rect.shrink(3.0), theme::RADIUS - 2, face);
        ui.painter()
            .galley(rect.center() - label.size() / 2.0, label.clone(), ink);
        if super::finish_control(ui, response, label.text()).clicked() && choice != *value {
            picked = Some(choice);
        }
    }
    picked.map(|choice| *value = choice).is_some()
}

/// The places of choices with these `labels`, from the corner of their trough.
fn segments(ui: &Ui, labels: &[Arc<Galley>]) -> Vec<Rect> {
    const PADDING: f32 = 24.0;
    const LEAST_PADDING: f32 = 12.0;
    let width = |label: &Galley, padding: f32| (label.size().x + padding).max(HEIGHT + 4.0);
    let sum = |row: &[Arc<Galley>], padding| row.iter().map(|it| width(it, padding)).sum::<f32>();
    let room = match is_bounded(ui) {
        true => ui.available_width(),
        false => f32::INFINITY,
    };
    let total = match ui.layout().horizontal_justify() {
        true => ui.available_width(),
        false => sum(labels, PADDING).min(room),
    };
    let fits = |length: &usize| {
        labels
            .chunks(*length)
            .all(|row| sum(row, LEAST_PADDING) <= total)
    };
    let mut even_lengths = (1..=labels.len()).map(|rows| labels.len().div_ceil(rows));
    let mut places = Vec::new();
    for (number, row) in labels
        .chunks(even_lengths.find(fits).unwrap_or(1))
        .enumerate()
    {
        let spare = (total - sum(row, LEAST_PADDING)) / row.len() as f32;
        let mut corner = egui::pos2(0.0, number as f32 * HEIGHT);
        for label in row {
            let place =
                Rect::from_min_size(corner, vec2(width(label, LEAST_PADDING) + spare, HEIGHT));
            corner = place.right_top();
            places.push(place);
        }
    }
    places
}

/// A row of a form with a few `choices`.
pub fn choose<T: PartialEq>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, String)>,
) {
    field(ui, label, |ui| segmented(ui, value, choices));
}

/// A slider as high as a form's row, so that a finger can find it. Tests know it by its `name`.
pub fn slider<N: Numeric>(
    ui: &mut Ui,
    value: &mut N,
    range: RangeInclusive<N>,
    name: &str,
) -> Response {
    let slider = egui::Slider::new(value, range.clone())
        .show_value(false)
        .smart_aim(false);
    let row = ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = HEIGHT - 4.0;
        ui.add(slider)
    });
    let mut response = row.inner;
    // egui misses a tap that begins and ends within one frame, as it may on a slow phone.
    let tap = ui.input(|input| {
        let is_quick = input.pointer.primary_pressed() && input.pointer.primary_clicked();
        input.pointer.interact_pos().filter(|_| is_quick)
    });
    if let Some(tap) = tap.filter(|_| response.enabled() && response.contains_pointer()) {
        let values = range.start().to_f64()..=range.end().to_f64();
        let track = response.rect.shrink(response.rect.height() / 2.5);
        let along = egui::remap_clamp(tap.x, track.min.x..=track.max.x, 0.0..=1.0);
        let tapped = egui::lerp(values, f64::from(along));
        *value = N::from_f64(if N::INTEGRAL { tapped.round() } else { tapped });
        response.mark_changed();
    }
    super::finish_control(ui, response, name)
}

/// The control of a [`field`]: a value that is `shown` between a minus and a plus. Each of those has
/// a name, and the value that it leads to unless it is greyed out. Returns the value that was chosen.
pub fn stepper<T>(ui: &mut Ui, shown: &str, [less, more]: [(String, Option<T>); 2]) -> Option<T> {
    let step = |ui: &mut Ui, sign, (name, outcome): (String, Option<T>)| {
        let button = super::Button::new(name).only_icon(sign).height(HEIGHT);
        let pressed = button.enabled(outcome.is_some()).clicked(ui);
        outcome.filter(|_| pressed)
    };
    let higher = step(ui, '+', more);
    super::words(ui, shown, theme::strong(18.0), theme::IVORY);
    step(ui, '–', less).or(higher)
}

/// A row of a form with a switch. Says whether `on` changed.
pub fn toggle(ui: &mut Ui, label: &str, on: &mut bool) -> bool {
    field(ui, label, |ui| {
        let (rect, response) = ui.allocate_exact_size(vec2(52.0, HEIGHT), Sense::click());
        *on ^= response.clicked();
        let along = ui.ctx().animate_bool_responsive(response.id, *on);
        let track = rect.shrink2(vec2(0.0, 4.0));
        let fill = theme::SUNKEN.lerp_to_gamma(theme::BRASS, along);
        ui.painter().rect(
            track,
            14,
            fill,
            Stroke::new(1.0, theme::EDGE),
            StrokeKind::Inside,
        );
        let knob = track.left_center() + vec2(14.0 + along * (track.width() - 28.0), 0.0);
        ui.painter()
            .circle_filled(knob, 10.0, theme::MUTED.lerp_to_gamma(theme::INK, along));
        super::finish_control(ui, response, label).clicked()
    })
}

/// One line to type in. Tests know it by its `hint`.
pub fn text_field(ui: &mut Ui, text: &mut String, hint: &str, width: f32) -> Response {
    line(ui, text, hint, width, false)
}

/// The same, but it shows a dot for each character.
pub fn password_field(ui: &mut Ui, text: &mut String, hint: &str, width: f32) -> Response {
    line(ui, text, hint, width, true)
}

fn line(ui: &mut Ui, text: &mut String, hint: &str, width: f32, is_masked: bool) -> Response {
    let size = vec2(width, theme::CONTROL);
    #[cfg(target_arch = "wasm32")]
    let response = super::html_input::line(ui, text, hint, size, is_masked);
    #[cfg(not(target_arch = "wasm32"))]
    let response = {
        let edit = egui::TextEdit::singleline(text)
            .hint_text(hint)
            .password(is_masked);
        let edit = edit
            .vertical_align(egui::Align::Center)
            .margin(vec2(12.0, 4.0));
        ui.add_sized(size, edit.char_limit(LONGEST_TEXT))
    };
    if response.has_focus() {
        probe::mark(ui.ctx(), "typing", Rect::ZERO);
    }
    probe::mark_control(ui, hint, &response);
    footprint::claim(ui, hint, response.rect, Role::Control);
    response
}

/// Whether the player has just pressed Enter in this text field.
pub fn entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
}
