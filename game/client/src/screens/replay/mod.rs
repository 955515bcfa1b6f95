//! Feeds the scenes of a recording to the game's own table.

mod collection;
mod controls;
mod opening;

use std::time::Duration;

use parlor_player::Moment;

use self::opening::Opened;
pub(super) use self::opening::{open, pick_and_open};
use super::at_table;
use crate::games;
use crate::kit::post::Post;
use crate::prelude::*;
use crate::session::Session;
use crate::table::Feed;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Opened>()
        .add_systems(PreUpdate, (opening::open_dropped, begin))
        .add_systems(
            Update,
            (controls::draw, offer_other_games, play)
                .chain()
                .run_if(resource_exists::<Viewer>.and_then(at_table)),
        )
        .add_systems(
            StateTransition,
            follow_viewer.after(bevy::state::state::StateTransitionSystems::EnterSchedules),
        );
}

/// The replay on the screen.
#[derive(Resource)]
pub(super) struct Viewer {
    record: Opened,
    /// The index of the last view given to the table.
    position: usize,
    playing: bool,
    speed: f32,
    rested: Duration,
}

impl Viewer {
    pub(super) fn is_at_end(&self) -> bool {
        self.position == self.last()
    }

    pub(super) fn winners(&self) -> Option<&[Seat]> {
        self.record.winners.as_deref()
    }

    fn last(&self) -> usize {
        self.record.views.len() - 1
    }

    fn go_to(&mut self, position: usize, feed: &mut Feed) {
        (self.position, self.rested) = (position, Duration::ZERO);
        let view = self.record.views[position].clone();
        feed.push(parlor_player::Scene {
            moment: Moment(position as u32),
            seat: None,
            view,
        });
    }
}

fn begin(mut commands: Commands, mut opened: ResMut<Messages<Opened>>, session: Res<Session>) {
    if let Some(record) = opened.drain().last().filter(|_| session.visit.is_none()) {
        let mut feed = Feed::new(record.options.clone());
        commands.insert_resource(Party {
            sitters: record.sitters.clone(),
            replay: true,
            ..default()
        });
        commands.set_state(Screen::Table(record.options.game().name()));
        let mut viewer = Viewer {
            record,
            position: 0,
            playing: true,
            speed: 1.0,
            rested: Duration::ZERO,
        };
        viewer.go_to(0, &mut feed);
        commands.insert_resource(feed);
        commands.insert_resource(viewer);
    }
}

/// Gives a replay its room and its speed, and drops it once the player has left its table.
fn follow_viewer(
    mut commands: Commands,
    viewer: Option<Res<Viewer>>,
    screen: Res<State<Screen>>,
    mut stage: ResMut<Stage>,
    mut time: ResMut<Time<Virtual>>,
) {
    let viewer = viewer.filter(|_| at_table(screen));
    stage.footer = viewer.as_ref().map_or(0.0, |_| controls::height(&stage));
    time.set_relative_speed(viewer.as_ref().map_or(1.0, |viewer| viewer.speed));
    if viewer.is_none() {
        commands.remove_resource::<Viewer>();
    }
}

fn play(mut viewer: ResMut<Viewer>, mut feed: ResMut<Feed>, time: Res<Time>, stage: Res<Stage>) {
    viewer.playing &= !viewer.is_at_end();
    if viewer.playing && feed.is_caught_up() {
        stage.animate();
        viewer.rested += time.delta();
        if viewer.rested >= games::replay_rest(feed.options.game()) {
            let next = viewer.position + 1;
            viewer.go_to(next, &mut feed);
        }
    }
}

fn offer_other_games(stage: Res<Stage>, post: Res<Post>, mut viewer: ResMut<Viewer>) {
    if let Some(index) = viewer.record.collection.offer(&stage) {
        opening::open_game(&post, viewer.record.file.clone(), index);
    }
}
