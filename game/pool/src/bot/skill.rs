//! What sets the levels apart: how steady the hand is, and how much the eye sees.

use std::f64::consts::TAU;

use parlor_rules::{Generator, Level};

use crate::{Aim, Speed, Stroke, Tip};

#[derive(Clone, Copy)]
pub(super) struct Skill {
    /// The standard deviation of the aim on a gentle, level stroke.
    pub(super) aim_error_radians: f64,
    /// Of the speed, as a share of it.
    speed_error: f64,
    /// Of the tip's place, in ball radii.
    tip_error: f64,
    /// How far right or left, and up or down, it dares put the tip.
    pub(super) spin: [f64; 2],
    /// How many routes it considers.
    pub(super) routes: usize,
    /// How many speeds and spins it considers for them in all.
    pub(super) strokes: usize,
    /// How many of those it rehearses with errors.
    pub(super) finalists: usize,
    /// How much it cares for its next shot, from 0 to 1.
    pub(super) foresight: f64,
    /// Whether it minds what it leaves the opponent, and knows the jump shot.
    pub(super) plays_safe: bool,
}

impl From<Level> for Skill {
    fn from(level: Level) -> Self {
        match level {
            Level::Easy => Self {
                aim_error_radians: 0.012,
                speed_error: 0.14,
                tip_error: 0.07,
                spin: [0.0, 0.15],
                routes: 4,
                strokes: 12,
                finalists: 4,
                foresight: 0.3,
                plays_safe: false,
            },
            Level::Medium => Self {
                aim_error_radians: 0.0045,
                speed_error: 0.09,
                tip_error: 0.045,
                spin: [0.1, 0.35],
                routes: 6,
                strokes: 50,
                finalists: 12,
                foresight: 0.7,
                plays_safe: false,
            },
            Level::Hard => Self {
                aim_error_radians: 0.0014,
                speed_error: 0.028,
                tip_error: 0.015,
                spin: [0.35, 0.47],
                routes: 16,
                strokes: 900,
                finalists: 128,
                foresight: 1.0,
                plays_safe: true,
            },
        }
    }
}

/// The errors of one stroke, in standard deviations.
#[derive(Clone, Copy)]
pub(super) struct Tremor([f64; 4]);

impl Tremor {
    pub(super) fn new(chance: &mut Generator) -> Self {
        Self(std::array::from_fn(|_| {
            let size = (-2.0 * (1.0 - between(chance, 0.0, 1.0)).ln()).sqrt();
            size * between(chance, 0.0, TAU).cos()
        }))
    }
}

impl Skill {
    /// `stroke` as this player delivers it. Power and a raised cue cost accuracy.
    pub(super) fn deliver(&self, stroke: Stroke, Tremor(tremor): Tremor) -> Stroke {
        let speed = stroke.speed.metres_per_second();
        let strain = 1.0 + 0.1 * (speed - 2.0).max(0.0) + 2.0 * stroke.elevation.radians();
        let aim = stroke.aim.radians() + tremor[0] * self.aim_error_radians * strain;
        let [right, up] = stroke.tip.radii();
        // Sideways errors are the smaller, since the bridge holds the line.
        let right = right + tremor[2] * self.tip_error / 2.0;
        Stroke {
            aim: Aim::from_radians(aim),
            speed: Speed::from_metres_per_second(speed * (1.0 + tremor[1] * self.speed_error)),
            tip: Tip::from_radii([right, up + tremor[3] * self.tip_error]),
            ..stroke
        }
    }
}

/// A uniform random number.
pub(super) fn between(chance: &mut Generator, low: f64, high: f64) -> f64 {
    low + (high - low) * (chance.bits() >> 11) as f64 / (1_u64 << 53) as f64
}
