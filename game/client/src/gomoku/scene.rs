//! Takes the table's scenes one by one, and times the landing of each stone.

use parlor_gomoku::{Colour, Stone, View};

use super::Gomoku;
use super::hand::Hand;
use crate::prelude::*;

/// How long a stone takes to land, or to be taken back.
const FALL_SECONDS: f32 = 0.14;
/// How long the winning line takes to light.
const LIGHTING_SECONDS: f32 = 0.5;
/// How long it is then left in sight, before the result covers it.
const ADMIRING_SECONDS: f32 = 1.1;

/// Slate on a thick board.
static CLACK: Sound = Sound(&[
    Partial::tone(260.0, 26.0, 0.5),
    Partial::tone(690.0, 16.0, 0.3),
    Partial::tone(2300.0, 6.0, 0.3),
    Partial::noise(6000.0, 2.5, 0.5),
]);

/// The scene on the screen.
#[derive(Resource)]
pub(super) struct Current {
    pub(super) view: View,
    /// The stone that this scene added.
    pub(super) placed: Option<Stone>,
    /// The stones that it took back.
    pub(super) lifted: Vec<Stone>,
    age_seconds: f32,
}

impl Current {
    /// How far the stones that come or go have got, from 0 to 1.
    pub(super) fn fall(&self) -> f32 {
        (self.age_seconds / FALL_SECONDS).min(1.0)
    }

    /// How much of the winning line is lit, from 0 to 1.
    pub(super) fn lit(&self) -> f32 {
        ((self.age_seconds - FALL_SECONDS) / LIGHTING_SECONDS).clamp(0.0, 1.0)
    }

    fn is_shown(&self) -> bool {
        match self.view.winning_line[..] {
            [] => self.fall() == 1.0,
            _ => self.age_seconds >= FALL_SECONDS + LIGHTING_SECONDS + ADMIRING_SECONDS,
        }
    }
}

pub(super) fn keep_pace(
    mut table: Table<Gomoku>,
    mut sounds: MessageWriter<Play>,
    current: Option<ResMut<Current>>,
    stage: Res<Stage>,
    time: Res<Time>,
) {
    let Some(mut current) = current else { return };
    let was_falling = current.fall() < 1.0;
    current.age_seconds += time.delta_secs();
    if stage.is_still {
        current.age_seconds = current.age_seconds.max(FALL_SECONDS + LIGHTING_SECONDS);
    }
    if was_falling
        && current.fall() == 1.0
        && let Some(stone) = current.placed
    {
        // Shell rings a little higher than slate.
        let pitch = if stone.colour == Colour::White {
            1.12
        } else {
            1.0
        };
        sounds.write(CLACK.at(0.9).pitched(pitch));
    }
    if current.is_shown() {
        table.shown();
    } else {
        stage.animate();
    }
}

pub(super) fn take_scene(
    mut commands: Commands,
    mut table: Table<Gomoku>,
    mut hand: ResMut<Hand>,
    current: Option<Res<Current>>,
) {
    let Some(scene) = table.next_scene() else {
        return;
    };
    let (now, mut before) = (&scene.view.stones, &scene.view.stones);
    if let Some(current) = current.as_ref().filter(|_| !scene.jump) {
        before = &current.view.stones;
    }
    hand.let_go();
    commands.insert_resource(Current {
        placed: now.get(before.len()).copied(),
        lifted: before.iter().skip(now.len()).copied().collect(),
        age_seconds: if scene.jump { f32::INFINITY } else { 0.0 },
        view: scene.view,
    });
}
