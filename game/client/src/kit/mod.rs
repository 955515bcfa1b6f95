//! What every screen is made with. Nothing here knows a game or a table.

pub(crate) mod frames;
pub(crate) mod icon;
pub(crate) mod light;
pub(crate) mod post;
pub(crate) mod probe;
pub(crate) mod renderer;
pub(crate) mod sound;
pub(crate) mod stage;
pub(crate) mod text;
pub(crate) mod texture;
pub(crate) mod theme;
pub(crate) mod toast;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        renderer::plugin,
        stage::plugin,
        frames::plugin,
        post::plugin,
        probe::plugin,
        sound::plugin,
        toast::plugin,
    ));
}

/// The bytes of a file under `assets/`, embedded in the binary.
macro_rules! embedded {
    ($path:literal) => {
        include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/", $path))
    };
}
pub(crate) use embedded;
