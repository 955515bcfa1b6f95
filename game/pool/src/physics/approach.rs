//! When a ball next touches something.
//!
//! Every body is convex, so the gap measured along the present line between two of them is a
//! quadratic in time that never exceeds the true gap. Advancing to its root, again and again,
//! closes in on a contact and cannot step through one.

use std::sync::LazyLock;

use super::motion::{Motion, NEVER};
use crate::Pocket;
use crate::fixed::Fixed;
use crate::geometry::{BED, CUSHIONS, Cushion, DIAMETER, RADIUS, RAIL_HEIGHT};
use crate::vector::{Bounds, Vector};

/// Bodies touch when they are this near: 7 nm.
const TOUCHING: Fixed = Fixed(32);
/// A ball by the rails looks at the cushions and pockets this far around it.
const SIGHT: Fixed = Fixed::milli(40);

/// What one look ahead finds.
pub(super) enum Approach<T> {
    Contact(T),
    /// Nothing can be touched for so long.
    Clear(Fixed),
}

/// What a ball can meet at the edge of the bed.
pub(super) enum Edge {
    /// With the unit vector from the cushion to the ball.
    Cushion(Vector),
    Pocket(Pocket),
}

/// Looks along the line from the first ball to the second, which a contact returns.
pub(super) fn between_balls(first: &Motion, second: &Motion, now: Fixed) -> Approach<Vector> {
    let (normal, distance) = (second.position(now) - first.position(now)).split();
    let speed = (second.velocity(now) - first.velocity(now)).dot(normal);
    let gap = distance - DIAMETER;
    if gap <= TOUCHING && speed < Fixed::ZERO {
        return Approach::Contact(normal);
    }
    let acceleration = (second.acceleration - first.acceleration).dot(normal);
    Approach::Clear(time_to_close(gap, speed, acceleration))
}

/// A cheaper and shorter wait for two balls `offset` apart, whose top speeds add up to `speed`.
pub(super) fn rough_wait(offset: Vector, speed: Fixed) -> Fixed {
    let gap = (offset.extent() - DIAMETER).max(Fixed::ZERO);
    // Half the bits are enough for a bound, and keep the division in one word.
    Fixed(((gap.0 << 16) / speed.0) << 16)
}

/// Looks at the cushions and pockets.
pub(super) fn to_edge(motion: &Motion, top_speed: Fixed, now: Fixed) -> Approach<Edge> {
    let (position, velocity) = (motion.position(now), motion.velocity(now));
    let acceleration = motion.acceleration;
    let Bounds { low, high } = BED.widened(-RADIUS);
    let sides = [
        (position.x - low.x, velocity.x, acceleration.x),
        (high.x - position.x, -velocity.x, -acceleration.x),
        (position.y - low.y, velocity.y, acceleration.y),
        (high.y - position.y, -velocity.y, -acceleration.y),
    ];
    if sides.iter().all(|side| side.0 > const { Fixed::milli(1) }) {
        let waits = sides.map(|(gap, speed, pull)| time_to_close(gap, speed, pull));
        return Approach::Clear(waits.into_iter().fold(NEVER, Fixed::min));
    }

    let mut wait = SIGHT / top_speed;
    for (_, feature) in FEATURES.iter().filter(|(zone, _)| zone.contains(position)) {
        let (away, gap) = match *feature {
            Feature::Cushion(cushion) => {
                let (away, distance) = cushion.offset(position).split();
                let gap = distance - RADIUS;
                if gap <= TOUCHING && velocity.dot(away) < Fixed::ZERO {
                    return Approach::Contact(Edge::Cushion(away));
                }
                (away, gap)
            }
            // A flight above the rails ends when it comes down to them, and is looked at then.
            Feature::Pocket(_) if position.z > RAIL_HEIGHT => continue,
            Feature::Pocket(pocket) => {
                let (centre, radius) = pocket.hole();
                let (away, distance) = (position.level() - centre).split();
                if distance - radius <= TOUCHING {
                    return Approach::Contact(Edge::Pocket(pocket));
                }
                (away, distance - radius)
            }
        };
        wait = wait.min(time_to_close(
            gap,
            velocity.dot(away),
            acceleration.dot(away),
        ));
    }
    Approach::Clear(wait)
}

/// The first time at which `gap + speed t + acceleration t² / 2` is zero; always positive.
fn time_to_close(gap: Fixed, speed: Fixed, acceleration: Fixed) -> Fixed {
    let gap = gap.max(Fixed::LEAST);
    let discriminant = speed.wide(speed) - 2 * acceleration.wide(gap);
    if discriminant < 0 || (speed >= Fixed::ZERO && acceleration >= Fixed::ZERO) {
        return NEVER;
    }
    let root = Fixed::root(discriminant);
    let time = if speed < Fixed::ZERO {
        (gap + gap) / (root - speed)
    } else {
        (root + speed) / -acceleration
    };
    time.max(Fixed::LEAST)
}

enum Feature {
    Cushion(Cushion),
    Pocket(Pocket),
}

/// Everything at the edge of the bed, each with the zone from which it is in [`SIGHT`].
static FEATURES: LazyLock<Vec<(Bounds, Feature)>> = LazyLock::new(|| {
    let pockets = Pocket::ALL.into_iter().map(|pocket| {
        let (centre, radius) = pocket.hole();
        let zone = Bounds::at(centre).widened(radius + SIGHT);
        (zone, Feature::Pocket(pocket))
    });
    let cushions = CUSHIONS.iter().map(|&cushion| {
        let zone = cushion.bounds().widened(RADIUS + SIGHT);
        (zone, Feature::Cushion(cushion))
    });
    pockets.chain(cushions).collect()
});
