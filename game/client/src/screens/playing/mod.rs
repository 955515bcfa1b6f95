//! What lies over every game's table: the menu, whatever holds play up, and the result.

mod hold;
mod menu;
mod result;

use std::time::Duration;

use parlor_player::Command;

use super::at_table;
use crate::kit::stage::Overlay;
use crate::prelude::*;
use crate::session::Ask;
use crate::table::Feed;

/// A player who has had nothing to do for this long may have looked away.
const LONG_WAIT: Duration = Duration::from_secs(6);

static YOUR_TURN: Sound = Sound(&[
    Partial::tone(784.0, 120.0, 0.25),
    Partial::tone(1175.0, 200.0, 0.22).after(110.0),
]);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        (chime, result::show, hold::show, menu::show)
            .chain()
            .in_set(Overlay)
            .in_set(Controls)
            .run_if(at_table),
    )
    .add_systems(Update, start_afresh.run_if(state_changed::<Screen>));
}

/// Whatever else answers to Escape goes before these.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Controls;

fn start_afresh(mut commands: Commands) {
    commands.insert_resource(menu::Menu::Closed);
    commands.insert_resource(result::Card::Due);
}

fn chime(
    feed: Res<Feed>,
    party: Res<Party>,
    time: Res<Time<Real>>,
    mut last_due: Local<Option<Duration>>,
    mut sounds: MessageWriter<Play>,
) {
    let is_due = party
        .sitters
        .iter()
        .any(|sitter| sitter.here && sitter.awaited && !sitter.away);
    if is_due && feed.is_caught_up() && !party.held {
        let before = last_due.replace(time.elapsed());
        if !party.solo && before.is_none_or(|before| time.elapsed() - before > LONG_WAIT) {
            sounds.write(YOUR_TURN.at(1.0));
        }
    }
}

/// Shows a button as wide as its dialog, and says whether it was pressed.
fn choice(ui: &mut Ui, button: Button) -> bool {
    button.width(ui.available_width()).clicked(ui)
}

/// The way out of a game that loses nothing.
fn offer_to_close(ui: &mut Ui, party: &Party, commands: &mut Commands) {
    let (label, icon) = if party.is_seated() {
        (tr!("menu-save"), icon::SAVE)
    } else {
        (tr!("menu-stop-watching"), icon::LEAVE)
    };
    if choice(ui, Button::new(label).icon(icon)) {
        commands.write_message(Ask(Command::Close));
        if party.is_seated() {
            commands.write_message(Toast::note(tr!("menu-saved")));
        }
    }
}
