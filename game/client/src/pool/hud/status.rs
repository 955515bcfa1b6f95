//! What the referee has said, what is awaited, and the calls and choices that the player can make.

use parlor_pool::{Action, Call, InHand, Ruling, View};
use widgets::Tone;

use super::Plan;
use crate::pool::input::{Hands, takes_off};
use crate::pool::words;
use crate::prelude::*;

pub(super) fn draw_status(stage: Res<Stage>, mut hands: Hands) {
    let is_tall = Plan::new(&stage).is_tall;
    let lines = [verdict(&hands), prompt(&hands, stage.is_touch())];
    let calls = hands.are_free() && hands.show.view.needs_call() && hands.aiming.held.is_none();
    if !calls && lines.iter().all(Option::is_none) {
        return;
    }
    let contents = |ui: &mut Ui| {
        for (tone, text) in lines.into_iter().flatten() {
            widgets::banner(ui, tone, &text);
        }
        if calls {
            ui.horizontal(|ui| call_buttons(ui, &mut hands));
        }
    };
    let above_controls = if is_tall {
        -Plan::STRIP - theme::GAP
    } else {
        2.0
    };
    stage.hud(
        "pool-status",
        Align2::CENTER_BOTTOM,
        (0.0, above_controls),
        |ui| match is_tall {
            true => ui.vertical(contents),
            false => ui.horizontal(contents),
        },
    );
}

/// The referee's word on the last turn.
fn verdict(hands: &Hands) -> Option<(Tone, String)> {
    let view = hands.show.judged()?;
    let (seat, ruling) = view.ruling?;
    let tone = match ruling {
        Ruling::Foul(_) | Ruling::LostRack(_) => Tone::Bad,
        _ if view.is_practice() => return None,
        Ruling::Potted | Ruling::TookGroup(_) | Ruling::WonRack => Tone::Good,
        // The prompt says as much.
        Ruling::Missed => return None,
        _ => Tone::Plain,
    };
    Some((tone, words::ruling(hands.table.party().name(seat), ruling)))
}

fn prompt(hands: &Hands, is_touch: bool) -> Option<(Tone, String)> {
    let (show, party) = (&hands.show, hands.table.party());
    let view = &show.view;
    if let Some(held) = hands.aiming.held {
        return Some(match held.place(view) {
            Ok(_) => (Tone::Plain, tr!("pool-holding")),
            Err(refusal) if takes_off(held, refusal) => (Tone::Plain, tr!("pool-removing")),
            Err(refusal) => (Tone::Bad, words::refusal(refusal)),
        });
    }
    if show.playback.is_some() {
        return show
            .is_slow_motion()
            .then(|| (Tone::Plain, tr!("pool-slow-motion")));
    }
    let seat = view.awaited()?;
    let name = party.name(seat);
    let Some(shot) = show.lined_up(&hands.aiming) else {
        let is_mine = hands.table.seat() == Some(seat);
        return (!is_mine).then(|| (Tone::Plain, tr!("pool-their-choice", name = name)));
    };
    if !show.is_my_shot() {
        let call = shot.call.filter(|_| hands.table.previewed().is_some());
        return Some((Tone::Plain, their_turn(view, name, call)));
    }
    let text = match view.rack.in_hand {
        _ if !hands.preferences.has_shot && is_touch => tr!("pool-how-to-shoot-by-touch"),
        _ if !hands.preferences.has_shot => tr!("pool-how-to-shoot"),
        _ if view.is_practice() => return Some((Tone::Plain, tr!("pool-how-to-practise"))),
        None if view.needs_call() => return None,
        _ if !party.is_you(seat) => their_turn(view, name, None),
        _ if view.rack.is_break => tr!("pool-your-break"),
        Some(InHand::Anywhere) => tr!("pool-your-hand"),
        Some(InHand::BehindHeadString) => tr!("pool-your-kitchen"),
        None => tr!("pool-your-shot"),
    };
    Some((Tone::Prompt, text))
}

fn their_turn(view: &View, name: &str, call: Option<Call>) -> String {
    match call {
        Some(Call::Pot(ball, _)) => tr!("pool-their-call", name = name, ball = ball.number()),
        Some(Call::Safety) => tr!("pool-their-safety", name = name),
        None if view.rack.is_break => tr!("pool-their-break", name = name),
        None if view.rack.in_hand.is_some() => tr!("pool-their-hand", name = name),
        None => tr!("pool-their-shot", name = name),
    }
}

fn call_buttons(ui: &mut Ui, hands: &mut Hands) {
    let (view, aiming) = (&hands.show.view, &mut *hands.aiming);
    let ball = match aiming.shot(view).call {
        Some(Call::Pot(ball, _)) => Some(ball.number()),
        _ => None,
    };
    let label = ball.map_or_else(
        || tr!("pool-call-ball"),
        |it| tr!("pool-calling", ball = it),
    );
    let button = |label| Button::new(label).height(38.0);
    if button(label).width(130.0).lit(ball.is_some()).clicked(ui) {
        aiming.call_next_ball(view);
    }
    if button(tr!("pool-call-pocket"))
        .only_icon(icon::TARGET)
        .clicked(ui)
    {
        aiming.call_next_pocket(view);
    }
    if button(tr!("pool-call-safety"))
        .lit(ball.is_none())
        .clicked(ui)
    {
        aiming.safety ^= true;
    }
}

/// A card to one side, since the player needs to see the balls to choose.
pub(super) fn draw_question(stage: Res<Stage>, mut hands: Hands) {
    const WIDTH: f32 = 320.0;
    let parlor_pool::Stage::Choose {
        question, choices, ..
    } = &hands.show.view.stage
    else {
        return;
    };
    if !hands.table.my_turn() {
        return;
    }
    let plan = Plan::new(&stage);
    let (pivot, place) = match plan.is_tall {
        true => (Align2::CENTER_BOTTOM, plan.table.center_bottom()),
        false => (Align2::LEFT_CENTER, plan.table.left_center()),
    };
    stage.hud_at("pool-question", pivot, place, |ui| {
        widgets::card().show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            widgets::label(ui, &words::question(*question));
            for (index, &choice) in choices.iter().enumerate() {
                if Button::new(words::choice(choice))
                    .named(format!("choice {index}"))
                    .lit(index == 0)
                    .width(WIDTH)
                    .clicked(ui)
                {
                    hands.table.act(Action::Choose(choice));
                }
            }
        });
    });
}
