//! Parlor's window.
//!
//! `session` carries commands to a [`parlor_player::Player`] and its events back. `screens` has
//! everything around the games; each game's folder has its table, and is listed in `games`.
//! `kit` and `widgets` are what they are all made with.

mod files;
mod game;
mod games;
mod gomoku;
mod kit;
mod library;
mod mahjong;
mod party;
mod pool;
mod prelude;
mod screens;
mod session;
mod settings;
mod table;
#[cfg(target_arch = "wasm32")]
mod web;
mod widgets;
mod window;
mod wording;

use parlor_player::{Command, Event, Profile};

pub use window::Error;

/// Opens the window, gives the `opening` commands to a player, and returns when it is closed.
///
/// `observe` is shown each of the player's events, on the player's thread.
pub fn run(
    profile: Profile,
    opening: Vec<Command>,
    observe: impl FnMut(&Event) + Send + 'static,
) -> Result<(), Error> {
    let mut app = window::open()?;
    app.add_plugins((
        kit::plugin,
        screens::plugin,
        table::plugin,
        session::plugin,
        files::plugin,
    ));
    session::begin(app.world_mut(), profile, opening, observe);
    app.add_plugins((library::plugin, settings::plugin, games::plugin));
    #[cfg(target_arch = "wasm32")]
    app.add_plugins(web::plugin);
    window::run(app)
}
