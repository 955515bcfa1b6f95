//! The bar along the bottom that steps, seeks and sets the speed.

use bevy_egui::egui::{Align, Key, Layout, vec2};

use super::Viewer;
use crate::files;
use crate::kit::post::Post;
use crate::prelude::*;
use crate::table::Feed;

const MARGIN: f32 = 8.0;
/// In a narrower window, the timeline and the speeds have a row of their own.
const ONE_ROW_WIDTH: f32 = 860.0;
const SPEEDS: [f32; 4] = [0.5, 1.0, 2.0, 4.0];

pub(super) fn height(stage: &Stage) -> f32 {
    let rows = if is_narrow(stage) { 2.0 } else { 1.0 };
    rows * (theme::CONTROL + MARGIN) + MARGIN
}

fn is_narrow(stage: &Stage) -> bool {
    stage.rect().width() < ONE_ROW_WIDTH
}

pub(super) fn draw(
    stage: Res<Stage>,
    post: Res<Post>,
    mut viewer: ResMut<Viewer>,
    mut feed: ResMut<Feed>,
    mut next_screen: ResMut<NextState<Screen>>,
) {
    let (above, is_narrow) = (stage.rect(), is_narrow(&stage));
    let mut target = viewer.position;
    let row = vec2(above.width() - 2.0 * theme::MARGIN, theme::CONTROL);
    let rightwards = Layout::left_to_right(Align::Center);
    let leftwards = Layout::right_to_left(Align::Center);
    let rows = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = MARGIN;
        if is_narrow {
            ui.allocate_ui_with_layout(row, leftwards, |ui| seek(ui, &mut viewer, &mut target));
        }
        ui.allocate_ui_with_layout(row, rightwards, |ui| {
            let close = Button::new(tr!("replay-close")).only_icon(icon::BACK);
            if close.clicked(ui) {
                next_screen.set(Screen::History);
            }
            ui.add_space(theme::GAP);
            transport(ui, &stage, &mut viewer, &mut target);
            ui.with_layout(leftwards, |ui| {
                let save = Button::new(tr!("replay-save")).only_icon(icon::SAVE);
                if save.clicked(ui) {
                    files::save_copy(&post, viewer.record.file.clone());
                }
                if !is_narrow {
                    seek(ui, &mut viewer, &mut target);
                }
            });
        });
    };
    let bar = egui::Area::new(egui::Id::new("replay")).fixed_pos(above.left_bottom());
    let bar = bar.order(egui::Order::Foreground).constrain(false);
    bar.show(stage.ctx(), |ui| {
        (ui.painter()).hline(above.x_range(), above.max.y, (2.0, theme::EDGE));
        let frame = egui::Frame::new().fill(theme::WALNUT);
        frame
            .inner_margin(vec2(theme::MARGIN, MARGIN))
            .show(ui, rows);
    });
    if target != viewer.position {
        viewer.go_to(target, &mut feed);
    }
}

/// The buttons and keys that step and play.
fn transport(ui: &mut Ui, stage: &Stage, viewer: &mut Viewer, target: &mut usize) {
    let (position, last) = (viewer.position, viewer.last());
    let mut step = |ui: &mut Ui, label: String, icon, key, to: usize| {
        let pressed = Button::new(label)
            .only_icon(icon)
            .enabled(to != position)
            .clicked(ui)
            || stage.pressed(key);
        if pressed {
            *target = to;
        }
        pressed
    };
    let mut stepped = step(ui, tr!("replay-first"), icon::FIRST, Key::Home, 0);
    stepped |= step(
        ui,
        tr!("replay-previous"),
        icon::PREVIOUS,
        Key::ArrowLeft,
        position.saturating_sub(1),
    );
    let (label, icon) = if viewer.playing {
        (tr!("replay-pause"), icon::PAUSE)
    } else {
        (tr!("replay-play"), icon::PLAY)
    };
    let toggled = Button::primary(label)
        .only_icon(icon)
        .width(60.0)
        .clicked(ui)
        || stage.pressed(Key::Space);
    stepped |= step(
        ui,
        tr!("replay-next"),
        icon::NEXT,
        Key::ArrowRight,
        last.min(position + 1),
    );
    stepped |= step(ui, tr!("replay-last"), icon::LAST, Key::End, last);
    viewer.playing = (viewer.playing ^ toggled) && !stepped;
    if toggled && position == last {
        *target = 0;
    }
}

/// The speeds and the timeline, which fill the rest of a row that runs from the right.
fn seek(ui: &mut Ui, viewer: &mut Viewer, target: &mut usize) {
    let speeds = SPEEDS.map(|speed| (speed, tr!("replay-speed", factor = speed)));
    widgets::segmented(ui, &mut viewer.speed, speeds);
    let last = viewer.last();
    let count = tr!("replay-position", position = *target, last = last);
    ui.allocate_ui_with_layout(
        vec2(96.0, theme::CONTROL),
        Layout::centered_and_justified(egui::Direction::LeftToRight),
        |ui| {
            widgets::words(ui, &count, theme::strong(15.0), theme::MUTED);
        },
    );
    ui.spacing_mut().slider_width = (ui.available_width() - theme::GAP).max(40.0);
    let slider = ui.add(
        egui::Slider::new(target, 0..=last)
            .show_value(false)
            .smart_aim(false),
    );
    probe::mark_widget(ui, "timeline", slider.rect);
}
