//! Feeds the table from a game that has no player behind it: a guide, a retry or a puzzle.

use std::time::Duration;

use bevy::ecs::component::Mutable;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;
use parlor_rules::Seat;
use parlor_table::Moment;
use parlor_ui::canvas::{Canvas, Overlay};
use parlor_ui::toast::Toast;

use crate::erased::{AnyAction, AnyView};
use crate::feed::Feed;
use crate::players::Players;
use crate::requests::GameRequest;

/// A game for one person, with no clocks. From [`begin`] on, it is played for as long as it is a resource.
pub trait LocalGame: Resource<Mutability = Mutable> {
    /// The person's seat.
    fn seat(&self) -> Seat;

    /// What the person sees.
    fn view(&self) -> AnyView;

    /// Whether this seat has yet to answer.
    fn awaits(&self, seat: Seat) -> bool;

    /// Makes the person's move. If it is refused, the error may say why.
    fn answer(&mut self, action: &AnyAction) -> Result<Progress, Option<String>>;

    /// How long the screen rests on the last [`Progress`] before the game goes on by itself, if it
    /// is ready to.
    fn rest(&self) -> Option<Duration>;

    /// Takes the next step, after a [`Self::rest`].
    fn go_on(&mut self) -> Progress;
}

/// What a step of a [`LocalGame`] has to show.
pub enum Progress {
    /// What the person sees after each change. There is none while other seats have yet to answer.
    Scenes(Vec<AnyView>),
    /// The move that this seat is preparing.
    Preview(Seat, AnyAction),
}

/// In `PostUpdate`: the systems that play a [`LocalGame`], and read the frame's [`GameRequest`]s for it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct LocalPlay;

/// Plays each `G` that is started with [`begin`].
pub fn plugin<G: LocalGame>(app: &mut App) {
    let set = LocalPlay.after(Overlay).before(EguiPostUpdateSet::EndPass);
    let play = play::<G>.run_if(resource_exists::<G>);
    app.configure_sets(PostUpdate, set)
        .add_systems(PostUpdate, play.in_set(LocalPlay));
}

/// Starts `game` at the table that has just been brought up for it.
pub fn begin(world: &mut World, game: impl LocalGame) {
    let mut feed = world.resource_mut::<Feed>();
    feed.push(Moment::default(), Some(game.seat()), game.view());
    world.insert_resource(Rested(Duration::ZERO));
    world.insert_resource(game);
}

/// For how long the last scene or preview has been in view.
#[derive(Resource)]
struct Rested(Duration);

fn play<G: LocalGame>(
    mut game: ResMut<G>,
    mut requests: MessageReader<GameRequest>,
    mut stage: Stage,
) {
    for request in requests.read() {
        let GameRequest::Act { moment, action, .. } = request else {
            continue;
        };
        // The game may have gone on since the move was chosen.
        let outcome = match stage.feed.last_moment() == Some(*moment) {
            true => game.answer(action),
            false => Err(None),
        };
        match outcome {
            Ok(progress) => stage.show(game.seat(), progress),
            Err(why) => stage.refuse(why),
        }
    }
    if stage.has_rested(game.rest()) {
        let progress = game.go_on();
        stage.show(game.seat(), progress);
    }
    stage.mark_awaited(&*game);
}

/// What a game is shown on.
#[derive(SystemParam)]
struct Stage<'w> {
    feed: ResMut<'w, Feed>,
    players: ResMut<'w, Players>,
    toasts: MessageWriter<'w, Toast>,
    canvas: Res<'w, Canvas>,
    time: Res<'w, Time>,
    rested: ResMut<'w, Rested>,
}

impl Stage<'_> {
    fn show(&mut self, viewer: Seat, progress: Progress) {
        match progress {
            Progress::Scenes(views) => {
                for view in views {
                    let moment = Moment(self.feed.last_moment().map_or(0, |last| last.0 + 1));
                    self.feed.push(moment, Some(viewer), view);
                    self.rested.0 = Duration::ZERO;
                }
            }
            Progress::Preview(seat, action) => {
                self.feed.set_preview(seat, action);
                self.rested.0 = Duration::ZERO;
            }
        }
        self.canvas.animate();
    }

    fn refuse(&mut self, why: Option<String>) {
        self.feed.withdraw_answer();
        self.toasts.write_batch(why.map(Toast::warning));
        self.canvas.animate();
    }

    /// Counts this frame towards the `rest`. Like any game with nobody else in it, this one stops
    /// behind a dialog.
    fn has_rested(&mut self, rest: Option<Duration>) -> bool {
        if !self.feed.is_caught_up() || self.canvas.has_dialog() {
            return false;
        }
        self.rested.0 += self.time.delta();
        if rest.is_some() {
            self.canvas.animate();
        }
        rest.is_some_and(|rest| self.rested.0 >= rest)
    }

    fn mark_awaited(&mut self, game: &impl LocalGame) {
        for (seat, player) in (0..).map(Seat).zip(&mut self.players.seats) {
            if player.awaited != game.awaits(seat) {
                player.awaited = !player.awaited;
                self.canvas.animate();
            }
        }
    }
}
