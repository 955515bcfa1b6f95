//! Games that teach by playing. They use the real table, fed from a game that their screen holds and
//! not from a player.

use std::time::Duration;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use parlor_rules::{Rules, Seat};
use parlor_ui::canvas::{Canvas, Overlay};
use parlor_ui::widgets::Button;
use parlor_ui::{icon, tr, widgets};

use crate::erased::{AnyAction, AnyOptions, AnyScreen, AnyView};
use crate::feed::Feed;
use crate::frame::FrameSystems;
use crate::local::{self, LocalGame, Progress};
use crate::players::{Players, SeatedPlayer};
use crate::requests::GameRequest;
use crate::state::{CurrentGame, Screen, show_table};

/// The seat of the person who is being taught.
pub const LEARNER: Seat = Seat(0);

/// A game that teaches. It is a resource for as long as it is on the screen.
pub trait Guide: Resource<Mutability = Mutable> + Sized {
    /// The rules that its screen is written for.
    type Rules: Rules<Options: Sync, Action: Sync, View: Sync>;

    /// What the table is set up for.
    fn options(&self) -> <Self::Rules as Rules>::Options;

    /// Who has the seats after the learner's.
    fn others() -> Vec<SeatedPlayer>;

    /// What the learner sees.
    fn view(&self) -> <Self::Rules as Rules>::View;

    /// Who is to move.
    fn awaited(&self) -> Option<Seat>;

    /// Makes the learner's move, and says whether that was allowed.
    fn answer(&mut self, action: &<Self::Rules as Rules>::Action) -> bool;

    /// How long this scene rests before the game goes on by itself, if it does.
    fn rest(&self) -> Option<Duration>;

    /// Goes on to the next scene after a [`Self::rest`].
    fn go_on(&mut self);

    /// What is said once the game is over.
    fn farewell(&self, players: &Players) -> Option<Farewell<Self>>;
}

/// The last words of a guide.
pub struct Farewell<G> {
    /// Whether the learner has won.
    pub is_won: bool,
    /// What to remember, or why the game was lost.
    pub words: String,
    /// The guide to offer next, with the label of its button.
    pub sequel: Option<(String, fn() -> G)>,
}

/// Runs each `G` that is started with [`begin`].
pub fn plugin<G: Guide>(app: &mut App) {
    let table = Screen::of::<G::Rules>();
    let farewell = say_farewell::<G>.run_if(resource_exists::<G>);
    app.add_plugins(local::plugin::<G>)
        .add_systems(OnEnter(table), take_the_table::<G>)
        .add_systems(PostUpdate, farewell.in_set(Overlay).before(FrameSystems))
        .add_systems(OnExit(table), |mut commands: Commands| {
            commands.remove_resource::<G>();
        });
}

/// Brings up the table of this `screen` for `guide`.
pub fn begin<G: Guide>(world: &mut World, screen: &'static dyn AnyScreen, guide: G) {
    let learner = SeatedPlayer {
        here: true,
        ..SeatedPlayer::named(tr!("guide-learner"))
    };
    let players = Players {
        seats: std::iter::once(learner).chain(G::others()).collect(),
        solo: true,
        ..default()
    };
    let options = AnyOptions::new(guide.options());
    show_table(world, CurrentGame { screen, options }, players);
    world.insert_resource(Waiting(guide));
    world.resource::<Canvas>().animate();
}

/// A guide that starts once the table before it has been left.
#[derive(Resource)]
struct Waiting<G: Guide>(G);

fn take_the_table<G: Guide>(world: &mut World) {
    if let Some(Waiting::<G>(guide)) = world.remove_resource() {
        local::begin(world, guide);
    }
}

impl<G: Guide> LocalGame for G {
    fn seat(&self) -> Seat {
        LEARNER
    }

    fn view(&self) -> AnyView {
        AnyView::new(Guide::view(self))
    }

    fn awaits(&self, seat: Seat) -> bool {
        self.awaited() == Some(seat)
    }

    fn answer(&mut self, action: &AnyAction) -> Result<Progress, Option<String>> {
        match action.get().is_some_and(|it| Guide::answer(self, it)) {
            true => Ok(Progress::Scenes(vec![LocalGame::view(self)])),
            false => Err(None),
        }
    }

    fn rest(&self) -> Option<Duration> {
        Guide::rest(self)
    }

    fn go_on(&mut self) -> Progress {
        Guide::go_on(self);
        Progress::Scenes(vec![LocalGame::view(self)])
    }
}

fn say_farewell<G: Guide>(
    (guide, game): (Res<G>, Res<CurrentGame>),
    (feed, players): (Res<Feed>, Res<Players>),
    canvas: Res<Canvas>,
    mut commands: Commands,
) {
    let Some(farewell) = guide.farewell(&players).filter(|_| feed.is_caught_up()) else {
        return;
    };
    widgets::dialog(canvas.ctx(), "farewell", 440.0, |ui| {
        let title = match farewell.is_won {
            true => tr!("guide-won"),
            false => tr!("guide-not-won"),
        };
        widgets::heading(ui, &title);
        widgets::label(ui, &farewell.words);
        let width = ui.available_width();
        let done = Button::new(tr!("guide-done")).lit(farewell.is_won);
        if done.width(width).clicked(ui) {
            commands.write_message(GameRequest::Close);
        }
        if let Some((label, sequel)) = farewell.sequel {
            let button = Button::new(label).icon(icon::PLAY).lit(!farewell.is_won);
            if button.width(width).clicked(ui) {
                let screen = game.screen;
                commands.queue(move |world: &mut World| begin(world, screen, sequel()));
            }
        }
    });
}
