//! Runs a shot from event to event until every ball stands.

use super::agenda::{Agenda, Check};
use super::approach::{self, Approach, Edge};
use super::impact;
use super::motion::{Motion, Phase, State, Until};
use super::{Departure, ImpactKind, Observer, Outcome};
use crate::fixed::Fixed;
use crate::geometry::{self, RAIL_HEIGHT};
use crate::vector::{Bounds, Vector};
use crate::{Ball, Balls, Pocket};

/// A shot that takes more looks than this has a ball lodged off the cloth, and is stopped.
const MOST_CHECKS: u32 = 1_000_000;
/// A ball that is slower than this after so many impacts in no time is wedged, as two can be in a
/// pocket's mouth. A tight heap can take as many, but passes its speed on.
const WEDGED: (Fixed, u32) = (Fixed::milli(30), 5_000);
/// A ball that meets a cushion within this of where it stood was frozen to it, not driven to it.
const FROZEN: Fixed = Fixed::micro(100);

/// A ball's motion, with what is worked out once to rule contacts out.
#[derive(Clone, Copy, Default)]
struct Body {
    motion: Motion,
    swept: Bounds,
    top_speed: Fixed,
}

struct Engine<'a, O> {
    now: Fixed,
    impacts_now: u32,
    bodies: [Body; Ball::COUNT],
    in_play: Balls,
    moving: Balls,
    origins: [Vector; Ball::COUNT],
    agenda: Agenda,
    outcome: Outcome,
    observer: &'a mut O,
}

/// Lets go of balls that lie on the table without overlapping.
pub(crate) fn run(
    balls: impl IntoIterator<Item = (Ball, State)>,
    observer: &mut impl Observer,
) -> Outcome {
    let mut engine = Engine {
        now: Fixed::ZERO,
        impacts_now: 0,
        bodies: [Body::default(); Ball::COUNT],
        in_play: Balls::NONE,
        moving: Balls::NONE,
        origins: [Vector::ZERO; Ball::COUNT],
        agenda: Agenda::new(),
        outcome: Outcome::default(),
        observer,
    };
    for (ball, state) in balls {
        engine.origins[ball.index()] = state.position;
        engine.begin(ball, supported(state));
    }
    for ball in engine.moving.iter() {
        engine.plan(ball);
    }
    for _ in 0..MOST_CHECKS {
        let next = engine.agenda.next();
        let Some((time, ball, check)) = next.filter(|_| !engine.observer.has_seen_enough()) else {
            break;
        };
        if time > engine.now {
            (engine.now, engine.impacts_now) = (time, 0);
        }
        match check {
            Check::Against(other) => engine.check_pair(ball, other),
            Check::Edge => engine.check_edge(ball),
            Check::PhaseEnd => engine.end_phase(ball),
        }
    }
    engine.finish()
}

impl<O: Observer> Engine<'_, O> {
    fn motion(&self, ball: Ball) -> &Motion {
        &self.bodies[ball.index()].motion
    }

    /// Starts a new phase of `ball`, and puts off planning it.
    fn begin(&mut self, ball: Ball, state: State) {
        if ball == Ball::CUE && self.outcome.first_contact.is_none() {
            let reached = self.motion(ball).path_bounds(self.now).high.y;
            self.outcome.cue_ball_reach = self.outcome.cue_ball_reach.max(reached);
        }
        let motion = Motion::new(self.now, state);
        self.observer.moves(ball, &motion);
        self.bodies[ball.index()] = Body {
            motion,
            swept: motion.swept(),
            top_speed: motion.top_speed(),
        };
        self.in_play = self.in_play | ball;
        self.moving = if motion.is_standing() {
            self.moving - ball
        } else {
            self.moving | ball
        };
    }

    /// Schedules a first look at everything that `ball` might meet in its present phase.
    fn plan(&mut self, ball: Ball) {
        self.agenda.cancel(ball);
        let body = &self.bodies[ball.index()];
        let mut others = self.moving;
        if !body.motion.is_standing() {
            others = self.in_play - ball;
            self.agenda.set(ball, Check::PhaseEnd, body.motion.end);
            if !geometry::BED.encloses(&body.swept) {
                self.agenda.set(ball, Check::Edge, self.now);
            }
        }
        for other in others.iter() {
            let against = &self.bodies[other.index()];
            if body.swept.meets(&against.swept) {
                let offset = against.motion.position(self.now) - body.motion.initial.position;
                let wait = approach::rough_wait(offset, body.top_speed + against.top_speed);
                if wait <= body.motion.end.min(against.motion.end) - self.now {
                    self.agenda
                        .set(ball, Check::Against(other), self.now + wait);
                }
            }
        }
    }

    /// What an impact leaves of a ball's motion, once the slate or a wedge has had its say.
    fn after_impact(&mut self, state: State) -> State {
        self.impacts_now += 1;
        let (speed, impacts) = WEDGED;
        if self.impacts_now > impacts && state.velocity.is_shorter_than(speed) {
            return supported(State::standing(state.position));
        }
        supported(state)
    }

    fn redirect(&mut self, ball: Ball, state: State) {
        self.begin(ball, state);
        self.plan(ball);
    }

    /// Looks again after `wait`, unless a phase has ended by then and brought a new plan.
    fn look_again(&mut self, ball: Ball, check: Check, wait: Fixed, end: Fixed) {
        if wait <= end - self.now {
            self.agenda.set(ball, check, self.now + wait);
        }
    }

    fn check_pair(&mut self, ball: Ball, other: Ball) {
        let (first, second) = (self.motion(ball), self.motion(other));
        match approach::between_balls(first, second, self.now) {
            Approach::Contact(normal) => self.collide([ball, other], normal),
            Approach::Clear(wait) => {
                self.look_again(ball, Check::Against(other), wait, first.end.min(second.end));
            }
        }
    }

    fn collide(&mut self, pair: [Ball; 2], normal: Vector) {
        let on_cloth = pair.iter().all(|&ball| !self.motion(ball).is_flying());
        let [mut first, mut second] = pair.map(|ball| self.motion(ball).state(self.now));
        let closing = (first.velocity - second.velocity).dot(normal);
        let kind = ImpactKind::Ball(pair[1]);
        self.observer.hits(self.now, pair[0], kind, closing);
        impact::collide(&mut first, &mut second, normal);
        for (ball, mut state) in pair.into_iter().zip([first, second]) {
            if on_cloth {
                state.velocity = state.velocity.level();
            }
            let state = self.after_impact(state);
            self.begin(ball, state);
        }
        if let [Ball::CUE, struck] | [struck, Ball::CUE] = pair {
            self.outcome.first_contact.get_or_insert(struck);
        }
        self.plan(pair[0]);
        self.plan(pair[1]);
    }

    fn check_edge(&mut self, ball: Ball) {
        let Body {
            motion, top_speed, ..
        } = self.bodies[ball.index()];
        match approach::to_edge(&motion, top_speed, self.now) {
            Approach::Clear(wait) => self.look_again(ball, Check::Edge, wait, motion.end),
            Approach::Contact(Edge::Pocket(pocket)) => {
                self.depart(ball, motion.state(self.now), Some(pocket));
            }
            Approach::Contact(Edge::Cushion(away)) if away.level() == Vector::ZERO => {
                self.land_on_rail(ball, motion.state(self.now));
            }
            Approach::Contact(Edge::Cushion(away)) => {
                let mut state = motion.state(self.now);
                self.note_cushion(ball, -state.velocity.dot(away));
                impact::hit_cushion(&mut state, away, !motion.is_flying());
                let state = self.after_impact(state);
                self.redirect(ball, state);
            }
        }
    }

    fn note_cushion(&mut self, ball: Ball, speed: Fixed) {
        self.observer
            .hits(self.now, ball, ImpactKind::Cushion, speed);
        self.outcome.cushions += 1;
        let travel = self.motion(ball).position(self.now) - self.origins[ball.index()];
        if self.outcome.first_contact.is_some() && !travel.is_shorter_than(FROZEN) {
            self.outcome.driven_to_rail = self.outcome.driven_to_rail | ball;
        }
    }

    fn end_phase(&mut self, ball: Ball) {
        let motion = self.motion(ball);
        let mut state = motion.last_state();
        match motion.phase {
            Phase::Flying(Until::OuterEdge) => self.depart(ball, state, None),
            Phase::Flying(_) if !geometry::is_open_below(state.position) => {
                self.land_on_rail(ball, state);
            }
            Phase::Flying(Until::Cloth) => {
                let speed = -state.velocity.z;
                self.observer.hits(self.now, ball, ImpactKind::Slate, speed);
                impact::land(&mut state);
                self.redirect(ball, state);
            }
            _ => self.redirect(ball, state),
        }
    }

    /// A ball that stops bouncing on top of a rail has left the table.
    fn land_on_rail(&mut self, ball: Ball, mut state: State) {
        self.note_cushion(ball, -state.velocity.z);
        state.position.z = RAIL_HEIGHT;
        if impact::land(&mut state) {
            self.redirect(ball, state);
        } else {
            self.depart(ball, state, None);
        }
    }

    fn depart(&mut self, ball: Ball, state: State, pocket: Option<Pocket>) {
        self.agenda.cancel(ball);
        self.in_play = self.in_play - ball;
        self.moving = self.moving - ball;
        self.outcome.departures.push(Departure {
            ball,
            pocket,
            time: self.now,
            state,
        });
    }

    fn finish(mut self) -> Outcome {
        for ball in self.moving.iter() {
            let state = self.motion(ball).state(self.now);
            if self.motion(ball).is_flying() {
                self.depart(ball, state, None);
            } else {
                self.begin(ball, State::standing(state.position));
            }
        }
        for ball in self.in_play.iter() {
            self.outcome.rest[ball.index()] = Some(self.motion(ball).initial.position);
        }
        self.outcome.duration = self.now;
        self.outcome
    }
}

/// Lets the slate answer an impact that drives a ball on the cloth into it.
fn supported(mut state: State) -> State {
    if state.position.z <= Fixed::ZERO {
        state.position = state.position.level();
        impact::land(&mut state);
    }
    state
}
