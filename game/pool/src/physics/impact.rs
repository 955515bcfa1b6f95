//! Impacts, which take no time. Every impulse is per unit of mass.

use super::motion::State;
use crate::fixed::Fixed;
use crate::geometry::{RADIUS, RAIL_HEIGHT};
use crate::vector::Vector;

/// m R² / I for a uniform sphere.
pub(super) const SPIN_PER_IMPULSE: Fixed = Fixed::ratio(5, 2);
pub(super) const SLATE_RESTITUTION: Fixed = Fixed::milli(500);
const BALL_RESTITUTION: Fixed = Fixed::milli(950);
const CUSHION_RESTITUTION: Fixed = Fixed::milli(850);
/// Of cloth, on the slate and on the cushions alike.
const FRICTION: Fixed = Fixed::milli(200);
/// Bodies part at least this fast. Without it, a ball that is pressed against another by its
/// spin or its weight would meet it infinitely often.
const PARTING_SPEED: Fixed = Fixed::milli(2);
/// A slower bounce would rise half a millimetre, and the cloth absorbs it.
const LEAST_BOUNCE: Fixed = Fixed::milli(100);

/// Two balls collide; `normal` points from the first to the second.
pub(super) fn collide(first: &mut State, second: &mut State, normal: Vector) {
    let relative = first.velocity - second.velocity;
    let closing = relative.dot(normal);
    let slip = relative - normal * closing + (first.spin + second.spin).cross(normal);
    let (slip_direction, slip_speed) = slip.split();

    let parting = (BALL_RESTITUTION * closing).max(PARTING_SPEED);
    let push = (closing + parting).half();
    let grip = slip_speed * const { Fixed::ratio(1, 7) };
    let friction = slip_direction * -(ball_friction(slip_speed) * push).min(grip);

    let impulse = friction - normal * push;
    let twist = normal.cross(friction) * SPIN_PER_IMPULSE;
    first.velocity += impulse;
    second.velocity -= impulse;
    first.spin += twist;
    second.spin += twist;
}

/// Alciatore's fit to Marlow's measurements: balls cling more when they slip slowly.
fn ball_friction(slip_speed: Fixed) -> Fixed {
    const FLOOR: Fixed = Fixed::micro(9_951);
    const RANGE: Fixed = Fixed::milli(108);
    const FALL: Fixed = Fixed::milli(1_088);
    FLOOR + RANGE * (FALL * slip_speed).decay()
}

/// A ball meets a cushion; `away` points from the cushion's nearest point to the ball's centre.
pub(super) fn hit_cushion(ball: &mut State, away: Vector, on_cloth: bool) {
    // The nose is above a low ball's equator, so it presses that ball down.
    let sin = (RAIL_HEIGHT - RADIUS - ball.position.z).max(Fixed::ZERO) / RADIUS;
    let to_contact = -away * Fixed::ONE.other_leg(sin) + Vector::UP * sin;
    rebound(ball, to_contact, CUSHION_RESTITUTION);
    if on_cloth {
        ball.velocity = ball.velocity.level();
    }
    let shortfall = PARTING_SPEED - ball.velocity.dot(away);
    ball.velocity += away * shortfall.max(Fixed::ZERO);
}

/// A ball comes down on the slate or on top of a rail. Says whether it bounces.
pub(super) fn land(ball: &mut State, restitution: Fixed) -> bool {
    rebound(ball, -Vector::UP, restitution);
    let bounces = ball.velocity.z >= LEAST_BOUNCE;
    if !bounces {
        ball.velocity = ball.velocity.level();
    }
    bounces
}

/// A ball meets something immovable, unless it is already leaving it.
fn rebound(ball: &mut State, to_contact: Vector, restitution: Fixed) {
    let closing = ball.velocity.dot(to_contact);
    if closing <= Fixed::ZERO {
        return;
    }
    let slip = ball.velocity - to_contact * closing + ball.spin.cross(to_contact);
    let (slip_direction, slip_speed) = slip.split();
    let push = closing + restitution * closing;
    let grip = slip_speed * const { Fixed::ratio(2, 7) };
    let friction = slip_direction * -(FRICTION * push).min(grip);
    ball.velocity += friction - to_contact * push;
    ball.spin += to_contact.cross(friction) * SPIN_PER_IMPULSE;
}
