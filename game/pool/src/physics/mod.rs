//! The physics: exact, and from event to event rather than in steps of time.

mod agenda;
mod approach;
mod cue;
mod engine;
mod impact;
mod motion;

pub(crate) use engine::run;
pub(crate) use motion::{Motion, State};

use crate::fixed::Fixed;
use crate::vector::Vector;
use crate::{Ball, Balls, Layout, Pocket, Stroke};

/// What a ball hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImpactKind {
    /// Another ball.
    Ball(Ball),
    /// A rail, facing or jaw, from the side or from above.
    Cushion,
    /// The bed, at the end of a flight.
    Slate,
}

/// Follows a shot as it is worked out.
pub(crate) trait Observer {
    fn moves(&mut self, _ball: Ball, _motion: &Motion) {}

    fn hits(&mut self, _time: Fixed, _ball: Ball, _kind: ImpactKind, _speed: Fixed) {}

    /// Whether to stop every ball where it is.
    fn has_seen_enough(&self) -> bool {
        false
    }
}

impl Observer for () {}

/// A ball leaving play, by a pocket or else over the rail.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Departure {
    pub(crate) ball: Ball,
    pub(crate) pocket: Option<Pocket>,
    pub(crate) time: Fixed,
    pub(crate) state: State,
}

/// All that a referee needs to know of a shot.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    pub(crate) rest: [Option<Vector>; Ball::COUNT],
    /// Earliest first.
    pub(crate) departures: Vec<Departure>,
    /// The first ball that the cue ball touched.
    pub(crate) first_contact: Option<Ball>,
    /// The greatest y of the cue ball until then.
    pub(crate) cue_ball_reach: Fixed,
    /// The balls that met a cushion since then.
    pub(crate) driven_to_rail: Balls,
    /// Impacts on rails, facings and jaws, by any ball at any time.
    pub(crate) cushions: u32,
    /// Until the last ball stopped travelling or left play.
    pub(crate) duration: Fixed,
}

impl Outcome {
    /// The balls still on the table, where they stopped.
    pub(crate) fn rest(&self) -> impl Iterator<Item = (Ball, Vector)> {
        Ball::all().filter_map(|ball| Some((ball, self.rest[ball.index()]?)))
    }

    pub(crate) fn departure(&self, ball: Ball) -> Option<&Departure> {
        self.departures.iter().find(|gone| gone.ball == ball)
    }

    pub(crate) fn layout(&self) -> Layout {
        Layout::settled(self.rest())
    }
}

/// Plays `stroke`, with the cue raised as far as `layout` needs.
pub(crate) fn shoot(layout: &Layout, stroke: Stroke, observer: &mut impl Observer) -> Outcome {
    let states = layout.iter().map(|(ball, point)| match ball {
        Ball::CUE => (ball, cue::strike(point.vector(), layout.raised(stroke))),
        _ => (ball, State::standing(point.vector())),
    });
    run(states, observer)
}
