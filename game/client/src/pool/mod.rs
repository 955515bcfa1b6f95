//! The pool table: a room in three dimensions, and the controls and words around it.

mod aiming;
mod ball_return;
mod camera;
mod hud;
mod input;
mod lesson;
mod options;
mod playback;
mod scene;
mod show;
mod sounds;
mod space;
mod stance;
mod words;

use parlor_pool::{Action, Format, Options, Refusal, Team, View};
use serde::{Deserialize, Serialize};

use crate::game::Lesson;
use crate::prelude::*;
use crate::settings;

pub(crate) struct Pool;

/// The order of a frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum PoolSystems {
    /// Takes news from the table, and runs the shot's clock.
    Follow,
    /// Draws the controls, and does what the player asks.
    Control,
    /// Works out how the cue is held.
    Hold,
    /// Moves the balls and the cue.
    Move,
    /// Moves the camera.
    Look,
    /// Draws and sounds whatever depends on those.
    Draw,
}

/// How the player likes to see the table. It outlasts a game.
#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Preferences {
    behind_cue: bool,
    every_path: bool,
    /// Whether the player has shot this evening, and so needs no telling how.
    #[serde(skip)]
    has_shot: bool,
}

impl GameScreen for Pool {
    type Rules = parlor_pool::Pool;

    const LESSONS: &[Lesson] = lesson::ALL;

    fn plugin(app: &mut App) {
        use PoolSystems::{Control, Draw, Follow, Hold, Look, Move};
        let frame = (Follow, Control, Hold, Move, Look, Draw).chain();
        let has_scene = in_state(Self::SCREEN).and_then(resource_exists::<show::Show>);
        settings::remember::<Preferences>(app, "pool");
        app.configure_sets(Update, frame.run_if(has_scene))
            .add_plugins((show::plugin, input::plugin, hud::plugin, stance::plugin))
            .add_plugins((scene::plugin, camera::plugin, sounds::plugin));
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

    fn seat_title(options: &Options, seat: Seat) -> Option<String> {
        let team = Team::of(seat).index() + 1;
        (options.format == Format::Doubles).then(|| tr!("pool-team", number = team))
    }

    fn practice() -> Option<Options> {
        Some(Options::practice())
    }

    fn menu_moves(view: &View, seat: Seat) -> Vec<(String, Action)> {
        let resign = match view.is_practice() {
            true => tr!("pool-end-practice"),
            false => tr!("pool-resign"),
        };
        let moves = [
            (tr!("pool-offer-stalemate"), Action::OfferStalemate),
            (resign, Action::Resign),
        ];
        let allowed = |(_, action): &(String, Action)| view.check(seat, action).is_ok();
        moves.into_iter().filter(allowed).collect()
    }

    fn result(ui: &mut Ui, view: &View, party: &Party) {
        if view.options.race_to > 1 {
            widgets::heading(ui, &words::score(view));
        }
        if view.is_practice() {
            widgets::label(ui, &tr!("pool-practice-over", shots = view.shots()));
        } else if let Some((seat, ruling)) = view.ruling {
            widgets::label(ui, &words::ruling(party.name(seat), ruling));
        }
    }
}
