//! The tools of the practice table.

use bevy::prelude::*;
use bevy_egui::egui;
use bevy_egui::egui::{Align2, Ui};
use parlor_pool::hall::{Action, Ball, Edit, ShotText};
use parlor_ui::canvas::Canvas;
use parlor_ui::toast::Toast;
use parlor_ui::widgets::Button;
use parlor_ui::{icon, theme, tr, widgets};

use super::shelf::{self, Shelf};
use crate::aiming::Aiming;
use crate::input::Shooter;
use crate::layout::HudLayout;
use crate::words;

#[derive(Default)]
pub(super) struct Tools {
    /// Whether the bot's shot has been asked for, and is yet to be lined up.
    hint_wanted: bool,
    /// The text in the dialog for pasting a shot, while that is open.
    pasted: Option<String>,
    /// The page of the dialog of games, drills and layouts, while that is open.
    shelf: Option<Shelf>,
    /// Whether there is room only for the buttons' pictures.
    is_cramped: bool,
}

impl Tools {
    fn button(&self, label: String, icon: char) -> Button {
        match self.is_cramped {
            true => Button::new(label).only_icon(icon),
            false => Button::new(label).icon(icon),
        }
    }
}

pub(super) fn draw_tools(canvas: Res<Canvas>, mut shooter: Shooter, mut tools: Local<Tools>) {
    if !shooter.displayed.view.is_practice() || shooter.table.seat().is_none() {
        return;
    }
    let layout = HudLayout::new(&canvas);
    tools.is_cramped = layout.is_cramped;
    let study = canvas.hud("pool-study-tools", Align2::LEFT_TOP, (0.0, 0.0), |ui| {
        ui.horizontal(|ui| study_buttons(ui, &mut shooter, &mut tools));
    });
    let place = match layout.is_tall {
        true => study.response.rect.left_bottom() + egui::vec2(0.0, theme::GAP),
        false => study.response.rect.right_top() + egui::vec2(theme::GAP, 0.0),
    };
    canvas.hud_at("pool-table-tools", Align2::LEFT_TOP, place, |ui| {
        ui.horizontal(|ui| table_buttons(ui, &mut shooter, &mut tools));
    });

    tools.hint_wanted &= shooter.may_act();
    if let Some(&Action::Shoot(shot)) = shooter.table.hint().filter(|_| tools.hint_wanted) {
        *shooter.aiming = Aiming::of(shot);
        (tools.hint_wanted, shooter.training.is_shown) = (false, true);
    }
    if let Some(page) = &mut tools.shelf {
        let dialog = widgets::dialog(canvas.ctx(), "pool-shelf", 560.0, |ui| {
            shelf::show(ui, page, &mut shooter)
        });
        tools
            .shelf
            .take_if(|_| dialog.inner || dialog.should_close());
    } else if let Some(text) = &mut tools.pasted {
        let dialog = widgets::dialog(canvas.ctx(), "pool-paste", 400.0, |ui| paste(ui, text));
        if let Some(shot) = dialog.inner {
            shooter.load(shot);
        }
        tools
            .pasted
            .take_if(|_| dialog.inner.is_some() || dialog.should_close());
    } else if canvas.has_keyboard() && shooter.may_act() {
        follow_clipboard_keys(canvas.ctx(), &mut shooter);
    }
}

fn study_buttons(ui: &mut Ui, shooter: &mut Shooter, tools: &mut Tools) {
    let (free, slow) = (shooter.may_act(), shooter.displayed.is_slow_motion());
    if Button::new(tr!("pool-shelf")).enabled(free).clicked(ui) {
        tools.shelf = Some(Shelf::default());
    }
    let has_replay = slow || (free && shooter.displayed.last_shot_here().is_some());
    let slow_motion = Button::new(tr!("pool-slow-motion")).only_icon(icon::HISTORY);
    if slow_motion.lit(slow).enabled(has_replay).clicked(ui) {
        shooter.displayed.toggle_slow_motion();
    }
    let can_hint = free && !shooter.displayed.view.targets().is_empty();
    let hint = tools
        .button(tr!("pool-hint"), icon::HINT)
        .lit(tools.hint_wanted);
    if hint.enabled(can_hint).clicked(ui) {
        shooter.table.ask_hint();
        tools.hint_wanted = true;
    }
}

fn table_buttons(ui: &mut Ui, shooter: &mut Shooter, tools: &mut Tools) {
    let free = shooter.may_act();
    let every_path = &mut shooter.preferences.every_path;
    *every_path ^= tools
        .button(tr!("pool-every-path"), icon::EYE)
        .lit(*every_path)
        .clicked(ui);
    let can_undo = free && shooter.displayed.view.undos > 0;
    if tools
        .button(tr!("pool-undo"), icon::UNDO)
        .enabled(can_undo)
        .clicked(ui)
    {
        let view = &shooter.displayed.view;
        // Taking back a shot lines it up again, to be adjusted.
        if let Some(shot) = view.last_shot.filter(|_| view.ruling.is_some()) {
            *shooter.aiming = Aiming::of(shot.stroke.into());
        }
        shooter.edit(Edit::Undo);
    }
    if tools
        .button(tr!("pool-rack"), icon::REPEAT)
        .enabled(free)
        .clicked(ui)
    {
        shooter.set_up(Edit::Rack);
    }
    if tools
        .button(tr!("pool-clear"), icon::TRASH)
        .enabled(free)
        .clicked(ui)
    {
        let mut layout = shooter.displayed.view.rack.layout;
        (layout.balls() - Ball::CUE)
            .iter()
            .for_each(|ball| layout.remove(ball));
        shooter.set_up(Edit::Load(Box::new(layout)));
    }
    if Button::new(tr!("pool-copy"))
        .only_icon(icon::COPY)
        .enabled(free)
        .clicked(ui)
    {
        copy(ui.ctx(), shooter);
    }
    if Button::new(tr!("pool-paste"))
        .only_icon(icon::PASTE)
        .enabled(free)
        .clicked(ui)
    {
        tools.pasted = Some(String::new());
    }
    // Pulling the cue would change the speed of a shot that was pasted or suggested.
    let shoot = tools
        .button(tr!("pool-shoot"), icon::PLAY)
        .lit(shooter.aiming.drawn && free);
    if shoot.enabled(free).clicked(ui) {
        shooter.shoot();
    }
}

fn follow_clipboard_keys(ctx: &egui::Context, shooter: &mut Shooter) {
    for event in ctx.input(|input| input.events.clone()) {
        match event {
            egui::Event::Copy => copy(ctx, shooter),
            egui::Event::Paste(text) => match text.parse() {
                Ok(shot) => shooter.load(shot),
                Err(fault) => {
                    shooter
                        .toasts
                        .write(Toast::warning(words::bad_shot_text(fault)));
                }
            },
            _ => {}
        }
    }
}

fn copy(ctx: &egui::Context, shooter: &mut Shooter) {
    let Some((shot, was_played)) = shooter.aiming.to_copy(&shooter.displayed.view) else {
        return;
    };
    ctx.copy_text(shot.to_string());
    shooter.toasts.write(Toast::note(match was_played {
        true => tr!("pool-copied-last"),
        false => tr!("pool-copied"),
    }));
}

/// The dialog for pasting a shot. Gives the shot once the player confirms it.
fn paste(ui: &mut Ui, text: &mut String) -> Option<ShotText> {
    widgets::heading(ui, &tr!("pool-paste"));
    let field = widgets::text_field(ui, text, &tr!("pool-paste-here"), ui.available_width());
    if text.is_empty() {
        field.request_focus();
    }
    let shot = text.parse::<ShotText>();
    if let Some(fault) = shot.err().filter(|_| !text.is_empty()) {
        widgets::words(
            ui,
            &words::bad_shot_text(fault),
            theme::text(16.0),
            theme::BAD,
        );
    }
    let entered = widgets::entered(ui, &field);
    let confirmed = Button::primary(tr!("pool-load"))
        .enabled(shot.is_ok())
        .clicked(ui);
    shot.ok().filter(|_| confirmed || entered)
}
