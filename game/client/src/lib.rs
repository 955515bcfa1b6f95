//! Parlor's window.
#![allow(dead_code, unused_imports, unused_macros)]

mod game;
mod kit;
mod party;
mod prelude;
mod screen;
mod table;
mod widgets;
mod window;

pub use window::Error;

/// Opens the window, and returns when it is closed.
pub fn run() -> Result<(), Error> {
    let mut app = window::open()?;
    app.add_plugins((kit::plugin, screen::plugin));
    window::run(app)
}
