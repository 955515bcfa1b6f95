//! The shooter's controls, set out beside the table.

use egui::{Sense, vec2};

use super::{Plan, dials};
use crate::pool::input::Hands;
use crate::pool::stance::Stance;
use crate::prelude::*;

/// A cue that has risen by less than this is as good as level.
const NOTICEABLE_DEGREES: f32 = 8.0;

/// The panel that is open.
#[derive(Default, PartialEq)]
pub(super) enum Open {
    #[default]
    Nothing,
    Spin,
    Help,
}

pub(super) fn draw_controls(
    mut hands: Hands,
    mut open: Local<Open>,
    (stage, stance): (Res<Stage>, Res<Stance>),
) {
    let plan = Plan::new(&stage);
    let plays = hands.table.seat().is_some();
    if plays {
        draw_power(&stage, &plan, &mut hands);
    }
    let strip = |ui: &mut Ui| {
        if plays {
            let wheel = match plan.is_tall {
                true => vec2((plan.table.width() - 130.0).min(300.0), Plan::STRIP),
                false => vec2(Plan::STRIP, (plan.table.height() - 190.0).min(220.0)),
            };
            ui.add_enabled_ui(hands.are_free(), |ui| {
                if spin_button(ui, &hands, stance.elevation) {
                    *open = if *open == Open::Spin {
                        Open::Nothing
                    } else {
                        Open::Spin
                    };
                }
                let turn = dials::aim_wheel(ui, wheel, hands.aiming.stroke.aim.radians());
                hands.aiming.turn(turn);
            });
        }
        let square = |label, icon| Button::new(label).only_icon(icon).height(Plan::STRIP);
        hands.preferences.behind_cue ^= square(tr!("pool-camera"), icon::CAMERA).clicked(ui);
        if plays && square(tr!("pool-controls"), icon::HELP).clicked(ui) {
            *open = Open::Help;
        }
    };
    let (pivot, place) = match plan.is_tall {
        true => (Align2::LEFT_BOTTOM, plan.table.left_bottom()),
        false => (Align2::RIGHT_CENTER, plan.table.right_center()),
    };
    if plan.is_tall {
        stage.hud("pool-strip", Align2::CENTER_BOTTOM, (0.0, 0.0), |ui| {
            ui.horizontal(strip)
        });
    } else {
        let beside = place + vec2(theme::GAP, 0.0);
        stage.hud_at("pool-strip", Align2::LEFT_CENTER, beside, |ui| {
            ui.vertical(strip)
        });
    }

    match *open {
        Open::Nothing => {}
        Open::Spin if !hands.are_free() || stage.pointer().is_pointer_button_down_on() => {
            *open = Open::Nothing;
        }
        Open::Spin => {
            stage.hud_at("pool-spin", pivot, place, |ui| {
                widgets::glass().show(ui, |ui| spin_panel(ui, &mut hands, stance.elevation));
            });
        }
        Open::Help => {
            let help = widgets::dialog(stage.ctx(), "pool-help", 600.0, help);
            if help.inner || help.should_close() {
                *open = Open::Nothing;
            }
        }
    }
}

fn draw_power(stage: &Stage, plan: &Plan, hands: &mut Hands) {
    let gap = vec2(theme::GAP, 0.0);
    let (pivot, place) = match plan.is_tall {
        true => (Align2::LEFT_CENTER, plan.table.right_center() + gap),
        false => (Align2::RIGHT_CENTER, plan.table.left_center() - gap),
    };
    let size = vec2(Plan::STRIP, (plan.table.height() - 44.0).min(380.0));
    stage.hud_at("pool-power", pivot, place, |ui| {
        ui.add_enabled_ui(hands.are_free() && hands.aiming.held.is_none(), |ui| {
            let drawn = hands.aiming.drawn && hands.show.is_my_shot();
            if let Some((power, let_go)) = dials::power_bar(ui, size, hands.aiming.power(), drawn) {
                hands.pull(power, let_go);
                stage.animate();
            }
            let speed = format!("{:.1}", hands.aiming.stroke.speed.metres_per_second());
            let (rect, _) = ui.allocate_exact_size(vec2(size.x, 12.0), Sense::hover());
            let (text, font) = (tr!("pool-speed", speed = speed), theme::text(14.0));
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                text,
                font,
                theme::IVORY,
            );
        });
    });
}

/// A small cue ball that shows the tip and the elevation. Says whether it was pressed.
fn spin_button(ui: &mut Ui, hands: &Hands, elevation: f32) -> bool {
    let (rect, response) = ui.allocate_exact_size(egui::Vec2::splat(Plan::STRIP), Sense::click());
    dials::paint_tip(ui, rect, hands.aiming.stroke.tip);
    if hands.show.is_my_shot() && elevation.to_degrees() > NOTICEABLE_DEGREES {
        let (text, font) = (dials::degrees(elevation), theme::strong(13.0));
        ui.painter().text(
            rect.center_bottom(),
            Align2::CENTER_BOTTOM,
            text,
            font,
            theme::INK,
        );
    }
    let name = tr!("pool-spin");
    widgets::finish_control(ui, response, &name)
        .on_hover_text(name)
        .clicked()
}

fn spin_panel(ui: &mut Ui, hands: &mut Hands, elevation: f32) {
    const SIZE: f32 = 170.0;
    let stroke = &mut hands.aiming.stroke;
    ui.horizontal(|ui| {
        dials::tip_picker(ui, SIZE, &mut stroke.tip);
        dials::elevation_picker(ui, SIZE, &mut stroke.elevation, elevation);
    });
    if Button::new(tr!("pool-centre"))
        .width(2.0 * SIZE + theme::GAP)
        .clicked(ui)
    {
        hands.aiming.centre();
    }
}

/// The list of controls. Says whether it is done with.
fn help(ui: &mut Ui) -> bool {
    let closed = widgets::dialog_title(ui, &tr!("pool-controls"));
    let rows = [
        (tr!("pool-help-aim"), tr!("pool-help-aim-how")),
        (tr!("pool-help-fine"), tr!("pool-help-fine-how")),
        (tr!("pool-help-shoot"), tr!("pool-help-shoot-how")),
        (tr!("pool-help-spin"), tr!("pool-help-spin-how")),
        (tr!("pool-help-hand"), tr!("pool-help-hand-how")),
        (tr!("pool-help-call"), tr!("pool-help-call-how")),
        (tr!("pool-help-view"), tr!("pool-help-view-how")),
    ];
    for (what, how) in rows {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(100.0);
                widgets::words(ui, &what, theme::strong(17.0), theme::BRASS);
            });
            ui.vertical(|ui| widgets::label(ui, &how));
        });
    }
    closed
}
