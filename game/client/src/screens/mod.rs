//! The screens around the games. One is up at a time, and its entities leave with it.

mod chat;
mod connecting;
#[cfg(not(target_arch = "wasm32"))]
mod doctor;
mod evening;
mod history;
mod home;
mod hosts_page;
mod join;
mod lesson;
mod lobby;
mod page;
mod playing;
mod poster;
mod problem;
mod quitting;
mod replay;
mod servers;
mod settings;

use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;

pub(crate) use self::chat::Said;
pub(crate) use self::hosts_page::HostsPage;
pub(crate) use self::problem::Problem;
use crate::kit::stage::{Overlay, Stage};

pub(crate) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .add_plugins((
            home::plugin,
            join::plugin,
            connecting::plugin,
            lobby::plugin,
        ))
        .add_plugins((
            playing::plugin,
            history::plugin,
            replay::plugin,
            problem::plugin,
            hosts_page::plugin,
        ))
        .add_plugins((
            chat::plugin,
            lesson::plugin,
            quitting::plugin,
            settings::plugin,
            servers::plugin,
            #[cfg(not(target_arch = "wasm32"))]
            doctor::plugin,
        ))
        .add_systems(Update, prepare_camera.run_if(state_changed::<Screen>))
        .add_systems(
            PostUpdate,
            draw_next_screen
                .after(Overlay)
                .before(EguiPostUpdateSet::EndPass),
        );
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

fn at_table(screen: Res<State<Screen>>) -> bool {
    matches!(screen.get(), Screen::Table(_))
}

/// Only a table has edges to smooth.
fn prepare_camera(screen: Res<State<Screen>>, mut msaa: Single<&mut Msaa>, stage: Res<Stage>) {
    **msaa = if at_table(screen) {
        Msaa::Sample4
    } else {
        Msaa::Off
    };
    stage.animate();
}

fn draw_next_screen(next: Res<NextState<Screen>>, stage: Res<Stage>) {
    if !matches!(*next, NextState::Unchanged) {
        stage.animate();
    }
}
