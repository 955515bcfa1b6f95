//! Closing the window. In the middle of a game, it first says that the game is kept.

use bevy::window::WindowCloseRequested;
use egui::{Key, Modifiers};

use crate::kit::stage::Overlay;
use crate::prelude::*;
use crate::session::Session;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, quit.in_set(Overlay));
}

fn quit(
    stage: Res<Stage>,
    (session, party): (Res<Session>, Res<Party>),
    mut requests: MessageReader<WindowCloseRequested>,
    mut is_asking: Local<bool>,
    mut exit: MessageWriter<AppExit>,
) {
    // A page is closed by its browser.
    let by_key = cfg!(not(target_arch = "wasm32"))
        && (stage.ctx()).input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Q));
    let is_wanted = requests.read().count() > 0 || by_key;
    let is_live = session.unfinished().is_some();
    let mut is_sure = is_wanted && (*is_asking || !is_live || !party.is_seated());
    *is_asking |= is_wanted;
    if *is_asking && !is_sure {
        let dialog = widgets::dialog(stage.ctx(), "quit", 400.0, |ui| {
            widgets::heading(ui, &tr!("quit-title"));
            widgets::label(ui, &tr!("quit-kept"));
            ui.add_space(theme::GAP);
            let width = ui.available_width();
            is_sure = Button::primary(tr!("quit-quit")).width(width).clicked(ui);
            Button::new(tr!("menu-return")).width(width).clicked(ui)
        });
        *is_asking = !dialog.inner && !dialog.should_close();
    }
    if is_sure {
        exit.write(AppExit::Success);
    }
}
