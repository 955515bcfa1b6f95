//! The mahjong table, seen from one's own chair.
//!
//! [`layout`] and [`rack`] say where each tile belongs in the [`scene::Current`] view, and [`tiles`]
//! moves it there. All else is drawn over that, or answers for the player.

mod advice;
mod art;
mod callouts;
mod calls;
mod dice;
mod fan_list;
mod framing;
mod furniture;
mod layout;
mod lesson;
mod options;
mod preferences;
mod rack;
mod result;
mod scene;
mod seats;
mod shapes;
mod sounds;
mod standings;
#[cfg(test)]
mod testing;
mod throw;
mod tiles;
mod toolbar;
mod words;

use std::time::Duration;

use parlor_mahjong::{Options, Refusal, View};

use crate::game::Lesson;
use crate::prelude::*;
use crate::settings;

pub(crate) struct Mahjong;

impl GameScreen for Mahjong {
    type Rules = parlor_mahjong::Mahjong;

    /// A draw, a discard and the passes on it are a scene each.
    const REPLAY_REST: Duration = Duration::from_millis(250);
    const LESSONS: &[Lesson] = lesson::ALL;

    fn plugin(app: &mut App) {
        let with_a_scene = (Step::Prepare, Step::Answer, Step::Move, Step::Draw);
        let with_a_scene = with_a_scene
            .chain()
            .run_if(resource_exists::<scene::Current>);
        let steps = (Step::Receive, with_a_scene).chain();
        settings::remember::<preferences::Preferences>(app, "mahjong");
        app.configure_sets(Update, steps.run_if(in_state(Self::SCREEN)))
            .add_plugins((scene::plugin, framing::plugin, art::plugin))
            .add_plugins((furniture::plugin, tiles::plugin, dice::plugin))
            .add_plugins((rack::plugin, calls::plugin, advice::plugin))
            .add_plugins((seats::plugin, callouts::plugin, toolbar::plugin))
            .add_plugins(result::plugin);
    }

    fn edit_options(ui: &mut Ui, options: &mut Options) {
        options::edit(ui, options);
    }

    fn describe(options: &Options) -> String {
        options::describe(options)
    }

    fn refusal(refusal: &Refusal) -> String {
        words::refusal(*refusal)
    }

    fn result(ui: &mut Ui, view: &View, party: &Party) {
        standings::show(ui, view, party);
    }
}

/// The order of a frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Step {
    /// The next scene is taken, and the camera placed.
    Receive,
    /// What follows from a new scene is worked out.
    Prepare,
    /// The player acts.
    Answer,
    /// Tiles and dice move.
    Move,
    /// Words and panels are laid over them.
    Draw,
}

/// Gives `R` its default value whenever a match comes on the screen.
fn fresh_for_each_match<R: Resource + Default>(app: &mut App) {
    let insert = |mut commands: Commands| commands.insert_resource(R::default());
    app.add_systems(OnEnter(Mahjong::SCREEN), insert);
}
