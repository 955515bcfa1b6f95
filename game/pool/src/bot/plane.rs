//! The table seen from above, in floating point.

use std::ops::{Add, Mul, Sub};

use crate::table::BALL_RADIUS;
use crate::vector::Vector;
use crate::{Aim, Ball, Balls, Point};

pub(super) const DIAMETER: f64 = 2.0 * BALL_RADIUS;

/// A place or a step on the cloth, in metres.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flat(pub(super) f64, pub(super) f64);

impl Flat {
    pub(super) fn dot(self, other: Self) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }

    /// Positive when `other` points to the left of this.
    pub(super) fn cross(self, other: Self) -> f64 {
        self.0 * other.1 - self.1 * other.0
    }

    pub(super) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub(super) fn unit(self) -> Self {
        self * self.length().max(f64::MIN_POSITIVE).recip()
    }

    /// Anticlockwise.
    pub(super) fn turned(self, radians: f64) -> Self {
        let (sin, cos) = radians.sin_cos();
        Self(self.0 * cos - self.1 * sin, self.0 * sin + self.1 * cos)
    }

    pub(super) fn aim(self) -> Aim {
        Aim::from_radians(self.1.atan2(self.0))
    }

    pub(super) fn point(self) -> Point {
        Point::from_metres([self.0, self.1])
    }
}

impl From<Vector> for Flat {
    fn from(vector: Vector) -> Self {
        Self(vector.x.to_f64(), vector.y.to_f64())
    }
}

impl From<Point> for Flat {
    fn from(point: Point) -> Self {
        point.vector().into()
    }
}

impl Add for Flat {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Flat {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Flat {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

/// Where the balls stand.
#[derive(Clone, Copy, Default)]
pub(super) struct Scene {
    pub(super) balls: Balls,
    places: [Flat; Ball::COUNT],
}

impl Scene {
    pub(super) fn new(balls: impl Iterator<Item = (Ball, impl Into<Flat>)>) -> Self {
        balls.fold(Self::default(), |scene, (ball, at)| {
            scene.with(ball, at.into())
        })
    }

    pub(super) fn with(mut self, ball: Ball, place: Flat) -> Self {
        self.balls = self.balls | ball;
        self.places[ball.index()] = place;
        self
    }

    pub(super) fn at(&self, ball: Ball) -> Flat {
        self.places[ball.index()]
    }

    /// Whether a ball could roll straight between two places, were the `ignored` not there.
    pub(super) fn is_clear(&self, from: Flat, to: Flat, ignored: Balls) -> bool {
        let step = to - from;
        let per_step = step.dot(step).max(f64::MIN_POSITIVE).recip();
        (self.balls - ignored).iter().all(|ball| {
            let offset = self.at(ball) - from;
            let gap = offset - step * (offset.dot(step) * per_step).clamp(0.0, 1.0);
            gap.dot(gap) >= DIAMETER * DIAMETER * 0.999
        })
    }
}
