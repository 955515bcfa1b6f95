//! The tools of the practice table.

use parlor_pool::{Action, Edit, ShotText};

use super::Plan;
use crate::pool::aiming::Aiming;
use crate::pool::input::Hands;
use crate::pool::words;
use crate::prelude::*;

#[derive(Default)]
pub(super) struct Tools {
    /// Whether the bot's shot has been asked for, and is yet to be lined up.
    hint_wanted: bool,
    /// The text in the dialog for pasting a shot, while that is open.
    pasted: Option<String>,
}

pub(super) fn draw_tools(stage: Res<Stage>, mut hands: Hands, mut tools: Local<Tools>) {
    if !hands.show.view.is_practice() || hands.table.seat().is_none() {
        return;
    }
    let is_tall = Plan::new(&stage).is_tall;
    let anchor = if is_tall {
        Align2::LEFT_TOP
    } else {
        Align2::CENTER_TOP
    };
    stage.hud(
        "pool-tools",
        anchor,
        (if is_tall { 0.0 } else { -24.0 }, 4.0),
        |ui| {
            let mut rows = |ui: &mut Ui| {
                ui.horizontal(|ui| study_buttons(ui, &mut hands, &mut tools));
                ui.horizontal(|ui| table_buttons(ui, &mut hands, &mut tools));
            };
            match is_tall {
                true => rows(ui),
                false => ui.horizontal_top(rows).inner,
            }
        },
    );

    tools.hint_wanted &= hands.are_free();
    if let Some(&Action::Shoot(shot)) = hands.table.hint().filter(|_| tools.hint_wanted) {
        *hands.aiming = Aiming::of(shot);
        tools.hint_wanted = false;
    }
    if let Some(text) = &mut tools.pasted {
        let dialog = widgets::dialog(stage.ctx(), "pool-paste", 400.0, |ui| paste(ui, text));
        if let Some(shot) = dialog.inner {
            load(&mut hands, shot);
        }
        tools
            .pasted
            .take_if(|_| dialog.inner.is_some() || dialog.should_close());
    } else if stage.has_keyboard() && hands.are_free() {
        follow_clipboard_keys(stage.ctx(), &mut hands);
    }
}

fn study_buttons(ui: &mut Ui, hands: &mut Hands, tools: &mut Tools) {
    let (free, slow) = (hands.are_free(), hands.show.is_slow_motion());
    let has_replay = slow || (free && hands.show.view.last_shot.is_some());
    let slow_motion = Button::new(tr!("pool-slow-motion")).icon(icon::HISTORY);
    if slow_motion.lit(slow).enabled(has_replay).clicked(ui) {
        hands.show.toggle_slow_motion();
    }
    let every_path = &mut hands.preferences.every_path;
    *every_path ^= Button::new(tr!("pool-every-path"))
        .icon(icon::EYE)
        .lit(*every_path)
        .clicked(ui);
    let can_hint = free && !hands.show.view.targets().is_empty();
    let hint = Button::new(tr!("pool-hint"))
        .icon(icon::HINT)
        .lit(tools.hint_wanted);
    if hint.enabled(can_hint).clicked(ui) {
        hands.table.ask_hint();
        tools.hint_wanted = true;
    }
}

fn table_buttons(ui: &mut Ui, hands: &mut Hands, tools: &mut Tools) {
    let free = hands.are_free();
    let tool = |label, icon| Button::new(label).icon(icon).enabled(free);
    let can_undo = free && hands.show.view.undos > 0;
    if tool(tr!("pool-undo"), icon::UNDO)
        .enabled(can_undo)
        .clicked(ui)
    {
        let view = &hands.show.view;
        // Taking back a shot lines it up again, to be adjusted.
        if let Some(shot) = view.last_shot.filter(|_| view.ruling.is_some()) {
            *hands.aiming = Aiming::of(shot.stroke.into());
        }
        hands.edit(Edit::Undo);
    }
    if tool(tr!("pool-rack"), icon::REPEAT).clicked(ui) {
        *hands.aiming = Aiming::to_break();
        hands.edit(Edit::Rack);
    }
    if tool(tr!("pool-copy"), icon::COPY)
        .only_icon(icon::COPY)
        .clicked(ui)
    {
        copy(ui.ctx(), hands);
    }
    if tool(tr!("pool-paste"), icon::PASTE)
        .only_icon(icon::PASTE)
        .clicked(ui)
    {
        tools.pasted = Some(String::new());
    }
    // Pulling the cue would change the speed of a shot that was pasted or suggested.
    if tool(tr!("pool-shoot"), icon::PLAY)
        .lit(hands.aiming.drawn && free)
        .clicked(ui)
    {
        hands.shoot();
    }
}

fn follow_clipboard_keys(ctx: &egui::Context, hands: &mut Hands) {
    for event in ctx.input(|input| input.events.clone()) {
        match event {
            egui::Event::Copy => copy(ctx, hands),
            egui::Event::Paste(text) => match text.parse() {
                Ok(shot) => load(hands, shot),
                Err(fault) => {
                    hands
                        .toasts
                        .write(Toast::warning(words::bad_shot_text(fault)));
                }
            },
            _ => {}
        }
    }
}

fn copy(ctx: &egui::Context, hands: &mut Hands) {
    let shot = hands.aiming.shot(&hands.show.view);
    if let Ok(layout) = hands.show.view.layout_for(&shot) {
        let stroke = shot.stroke;
        ctx.copy_text(ShotText { layout, stroke }.to_string());
        hands.toasts.write(Toast::note(tr!("pool-copied")));
    }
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

fn load(hands: &mut Hands, shot: ShotText) {
    *hands.aiming = Aiming::of(shot.stroke.into());
    hands.edit(Edit::Load(Box::new(shot.layout)));
}
