//! Chooses a shot.

use std::f64::consts::TAU;
use std::time::Duration;

use parlor_rules::{Generator, Seed, Stopwatch};

use super::plane::{DIAMETER, Flat, Scene};
use super::routes::Route;
use super::skill::{Skill, Tremor, between};
use super::{aiming, worth};
use crate::table::{HEAD_STRING, WIDTH};
use crate::{Aim, Ball, Call, Elevation, InHand, Shot, Speed, Stroke, Tip, View, physics};

/// On a slow machine the search settles for what it has after this long.
const PATIENCE: Duration = Duration::from_millis(900);
/// A pot worth less than this sends the bot looking for something better.
const GOOD_ENOUGH: f64 = 0.1;
/// In m/s.
const HARDEST_POT: f64 = 6.0;

/// A shot, and what it is thought to be worth.
#[derive(Clone, Copy)]
struct Plan {
    shot: Shot,
    worth: f64,
}

struct Search<'a> {
    view: &'a View,
    scene: Scene,
    skill: Skill,
    chance: Generator,
    watch: &'a dyn Stopwatch,
}

/// The shot that a player of this skill makes, errors and all.
pub(super) fn shot(view: &View, skill: Skill, seed: Seed, watch: &dyn Stopwatch) -> Shot {
    let mut search = Search {
        view,
        scene: Scene::new(view.rack.layout.iter()),
        skill,
        chance: Generator::new(seed),
        watch,
    };
    let shot = search.intention();
    if view.is_practice() {
        return shot;
    }
    let stroke = skill.deliver(shot.stroke, Tremor::new(&mut search.chance));
    Shot { stroke, ..shot }
}

impl Search<'_> {
    fn intention(&mut self) -> Shot {
        let attacks = match self.view.rack.is_break {
            true => self.breaks(),
            false => self.pots(),
        };
        let mut best = self.rehearse(attacks);
        let enough = match self.skill.plays_safe {
            true => GOOD_ENOUGH,
            false => worth::MISS,
        };
        if !self.view.rack.is_break && best.is_none_or(|plan| plan.worth < enough) {
            let quiet = self.quiet_shots();
            let plans = best.into_iter().chain(self.rehearse(quiet));
            best = plans.max_by(|a, b| a.worth.total_cmp(&b.worth));
        }
        best.map_or_else(|| self.quiet(Stroke::default()), |plan| plan.shot)
    }

    fn must_stop(&self) -> bool {
        self.watch.cancelled() || self.watch.elapsed() > PATIENCE
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        between(&mut self.chance, low, high)
    }

    /// What `shot` is worth if it is played exactly; `None` if it misplaces the cue ball.
    fn try_out(&self, shot: Shot) -> Option<Plan> {
        let layout = self.view.layout_for(&shot).ok()?;
        let outcome = physics::shoot(&layout, shot.stroke, &mut ());
        let ruling = self.view.judge(shot.call, &outcome);
        let worth = worth::of(self.view, &self.skill, ruling, &outcome);
        Some(Plan { shot, worth })
    }

    /// Plays the best plans with errors, drops the worse half, and so on until one is left.
    fn rehearse(&mut self, mut plans: Vec<Plan>) -> Option<Plan> {
        let best_first = |a: &Plan, b: &Plan| b.worth.total_cmp(&a.worth);
        plans.sort_by(best_first);
        plans.truncate(self.skill.finalists);
        let (mut done, mut more) = (0_u32, 4);
        while !plans.is_empty() && !self.must_stop() {
            // Every plan suffers the same errors, so that luck does not decide between them.
            let tremors: Vec<_> = (0..more).map(|_| Tremor::new(&mut self.chance)).collect();
            for Plan { shot, worth } in &mut plans {
                let tries = tremors.iter().filter_map(|&tremor| {
                    let stroke = self.skill.deliver(shot.stroke, tremor);
                    self.try_out(Shot { stroke, ..*shot })
                });
                let total: f64 = tries.map(|plan| plan.worth).sum();
                *worth = (*worth * f64::from(done) + total) / f64::from(done + more);
            }
            (done, more) = (done + more, more * 3 / 2);
            plans.sort_by(best_first);
            if plans.len() <= 2 {
                break;
            }
            plans.truncate(plans.len().div_ceil(2));
        }
        plans.first().copied()
    }

    /// Full hits on the nearest ball from around the head spot. How one turns out when played
    /// exactly says nothing, so all are left to the rehearsal.
    fn breaks(&mut self) -> Vec<Plan> {
        let balls = self.view.targets().iter().map(|ball| self.scene.at(ball));
        let apex = balls.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        let plans = (0..self.skill.routes).filter_map(|_| {
            let wanted = Flat(WIDTH * self.between(0.25, 0.75), HEAD_STRING - 0.01).point();
            let place = self.view.check_placement(wanted).is_ok().then_some(wanted);
            let from = place.or(self.view.rack.layout.get(Ball::CUE))?;
            let stroke = Stroke {
                aim: (apex - from.into()).aim(),
                speed: Speed::from_metres_per_second(self.between(8.0, 11.0)),
                tip: Tip::from_radii([0.0, self.between(-0.15, 0.1)]),
                ..Stroke::default()
            };
            let (call, worth) = (None, 0.0);
            let shot = Shot {
                place,
                call,
                stroke,
            };
            Some(Plan { shot, worth })
        });
        plans.collect()
    }

    /// Strokes for the best routes, shared out so that the likelier routes get more.
    fn pots(&mut self) -> Vec<Plan> {
        let (routes, error) = (self.best_routes(), self.skill.aim_error_radians);
        let weight = |route: &Route| route.chance(error).powi(3);
        let total: f64 = routes.iter().map(weight).sum();
        let mut plans = Vec::new();
        for route in routes {
            let likely = route.chance(error);
            let share = self.skill.strokes as f64 * weight(&route) / total;
            for _ in 0..share.ceil() as usize {
                if self.must_stop() {
                    break;
                }
                plans.extend(self.pot(&route).map(|Plan { shot, worth }| Plan {
                    shot,
                    worth: worth.min(likely * worth + (1.0 - likely) * worth::MISS),
                }));
            }
        }
        plans
    }

    fn best_routes(&self) -> Vec<Route> {
        let (scene, targets) = (&self.scene, self.view.targets());
        let mut routes = scene.routes(targets);
        if let Some(area) = self.view.rack.in_hand {
            routes.extend(scene.placed_routes(targets));
            if area == InHand::BehindHeadString {
                for eighths in 1..8 {
                    let from = Flat(WIDTH * f64::from(eighths) / 8.0, HEAD_STRING - 0.01);
                    routes.extend(scene.with(Ball::CUE, from).routes(targets));
                }
                routes.retain(|route| route.legs[0].goal.1 > HEAD_STRING);
            }
            routes.retain(|route| self.view.check_placement(route.from.point()).is_ok());
        }
        routes.retain(|route| route.legs[0].speed < HARDEST_POT);
        let chance = |route: &Route| route.chance(self.skill.aim_error_radians);
        routes.sort_by(|a, b| chance(b).total_cmp(&chance(a)));
        // The easiest pots are seldom the best use of ball in hand.
        let breadth = if self.view.rack.in_hand.is_some() {
            6
        } else {
            1
        };
        routes.truncate(breadth * self.skill.routes);
        routes
    }

    /// `route` with a speed and spin picked at random.
    fn pot(&mut self, route: &Route) -> Option<Plan> {
        let gentlest = route.legs[0].speed;
        let hardest = (gentlest * 2.0 + 2.0).min(HARDEST_POT);
        let speed = self.between(gentlest.ln(), hardest.ln()).exp();
        let tip = self.skill.spin.map(|most| self.between(-most, most));
        let stroke = Stroke {
            speed: Speed::from_metres_per_second(speed),
            tip: Tip::from_radii(tip),
            ..Stroke::default()
        };
        let call = Call::Pot(route.legs.last()?.ball, route.pocket);
        let shot = Shot {
            place: self.view.rack.in_hand.map(|_| route.from.point()),
            call: self.view.needs_call().then_some(call),
            stroke,
        };
        let stroke = aiming::true_up(&self.view.layout_for(&shot).ok()?, route, stroke)?;
        self.try_out(Shot { stroke, ..shot })
    }

    /// Safeties and escapes: thick and thin hits on each ball, kicks in every direction, and jumps.
    fn quiet_shots(&mut self) -> Vec<Plan> {
        let targets: Vec<Ball> = self.view.targets().iter().collect();
        let cue_ball = self.scene.at(Ball::CUE);
        let tries = 100 + self.skill.strokes;
        let mut plans = Vec::new();
        for (number, &target) in targets.iter().cycle().take(tries).enumerate() {
            if self.must_stop() {
                break;
            }
            let line = self.scene.at(target) - cue_ball;
            let edge = (DIAMETER / line.length()).min(1.0).asin();
            let visible =
                (self.scene).is_clear(cue_ball, cue_ball + line, self.view.targets() | Ball::CUE);
            let mut stroke = Stroke {
                aim: line.turned(self.between(-edge, edge)).aim(),
                speed: Speed::from_metres_per_second(self.between(-0.9, 1.2).exp()),
                tip: Tip::from_radii([0.0, self.skill.spin[1] * self.between(-1.0, 1.0)]),
                ..Stroke::default()
            };
            match (number / targets.len() % 5, visible) {
                (0, false) => {}
                (1, false) if self.skill.plays_safe => {
                    stroke.speed = Speed::from_metres_per_second(self.between(3.0, 5.0));
                    stroke.elevation = Elevation::from_radians(self.between(0.6, 0.9));
                }
                (0, true) | (_, false) => {
                    stroke.aim = Aim::from_radians(self.between(0.0, TAU));
                    stroke.speed = Speed::from_metres_per_second(self.between(1.2, 3.5));
                }
                _ => {}
            }
            plans.extend(self.try_out(self.quiet(stroke)));
        }
        plans
    }

    fn quiet(&self, stroke: Stroke) -> Shot {
        Shot {
            call: self.view.needs_call().then_some(Call::Safety),
            ..stroke.into()
        }
    }
}
