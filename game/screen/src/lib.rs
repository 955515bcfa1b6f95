//! What a game's screen is given, and the frame round every table.
//!
//! This crate is internal to Parlor, and outside the promise that programs keep compiling.
//!
//! A game's own crate implements [`GameScreen`]. Its systems take scenes from a [`TableHandle`], and
//! make moves through it. Over the table, this crate draws the menu, whatever holds play up, the
//! result and a replay's controls.
//!
//! It knows no game and no player. The client calls [`show_table`], fills the [`Feed`] and the other
//! resources, and carries out each [`GameRequest`] and [`FrameRequest`].

pub mod bots;
mod erased;
mod feed;
mod form;
mod frame;
mod game_screen;
pub mod guide;
mod handle;
mod lesson;
pub mod local;
mod log;
mod name_plate;
mod players;
pub mod poster;
mod replay;
mod requests;
mod state;
mod status;
pub mod wording;

use bevy::prelude::*;
pub use parlor_table::Moment;

pub use crate::erased::{AnyAction, AnyOptions, AnyRefusal, AnyScreen, AnyView, erase};
pub use crate::feed::Feed;
pub use crate::form::Form;
pub use crate::frame::FrameSystems;
pub use crate::game_screen::{Activity, ForeignFile, GameScreen, Lesson, LogLine};
pub use crate::handle::{NextScene, TableHandle};
pub use crate::lesson::OpenLesson;
pub use crate::name_plate::{NAME_PLATE_HEIGHT, name_plate};
pub use crate::players::{Players, SeatedPlayer, seat_names};
pub use crate::replay::{RecordedGame, ReplayHandle, show_replay, show_study};
pub use crate::requests::{FileSaved, FrameRequest, GameRequest, SaveFile};
pub use crate::state::{
    CurrentGame, MakeRoom, Screen, StoredTable, Unattended, at_table, is_attended, return_to_table,
    show_table,
};
pub use crate::status::{GameEnd, LiveGame, LobbyStatus, NextGame, ReadyButton};

parlor_ui::catalog!("../../assets/text", ["table"], parlor_ui::TEXT);

/// Adds the frame to an app that has the kit. Each game's screen is added by itself.
pub fn plugin(app: &mut App) {
    app.init_resource::<LobbyStatus>().add_plugins((
        state::plugin,
        requests::plugin,
        feed::plugin,
        frame::plugin,
        replay::plugin,
        lesson::plugin,
    ));
}
