//! The screens. One is up at a time, and its entities leave with it.

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.init_state::<Screen>();
}

/// What the window shows.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    #[default]
    Home,
    /// The tables on the LAN, and a field for an invite.
    Join,
    Connecting,
    Lobby,
    /// The game of this name, live or replayed. Each new game leaves it and enters it again.
    Table(&'static str),
    History,
}
