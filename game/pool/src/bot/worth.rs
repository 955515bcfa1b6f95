//! How good the end of a shot is for the player who made it, from −1 to 1 or so.

use super::plane::Scene;
use super::skill::Skill;
use crate::physics::Outcome;
use crate::{Ball, Balls, Pocket, Ruling, Team, View};

/// Of a shot that misses and leaves an ordinary table.
pub(super) const MISS: f64 = -0.35;
const FOUL: f64 = -0.9;
/// Worse than any foul by far, so that a small risk of it counts.
const LOSS: f64 = -2.0;
/// Pots are rated for a player with this error in aim, so that an easy one beats a possible one.
const ORDINARY_ERROR_RADIANS: f64 = 0.003;

pub(super) fn of(view: &View, skill: &Skill, ruling: Ruling, outcome: &Outcome) -> f64 {
    let scene = Scene::new(outcome.rest());
    let (mut rack, team) = (view.rack, Team::of(view.rack.shooter));
    if let Ruling::TookGroup(group) = ruling {
        rack.give(team, group);
    }
    let objects = scene.balls - Ball::CUE;
    let targets = |team| match view.is_practice() {
        true => objects,
        false => rack.targets_among(objects, team),
    };
    match ruling {
        Ruling::WonRack => 1.0,
        Ruling::LostRack(_) => LOSS,
        Ruling::Foul(_) | Ruling::WeakBreak => FOUL,
        Ruling::Potted | Ruling::TookGroup(_) | Ruling::EightOnBreak => {
            let Prospects { shot, problems } = Prospects::new(&scene, targets(team));
            let untidiness = 0.7 * problems / (problems + 2.0);
            0.65 + skill.foresight * (0.75 * (shot - 0.6) - untidiness)
        }
        _ if skill.plays_safe && !view.is_practice() => {
            let theirs = targets(team.other());
            let hidden = f64::from(is_snookered(&scene, theirs));
            0.1 * hidden - 0.65 * Prospects::new(&scene, theirs).shot
        }
        _ => MISS,
    }
}

/// How the table stands for whoever must now pot some balls.
struct Prospects {
    /// The chance of the next pot, from 0 to 1, with a little credit for having a choice.
    shot: f64,
    /// How many of the balls are tied up or have no good pocket, in whole balls and parts.
    problems: f64,
}

impl Prospects {
    fn new(scene: &Scene, targets: Balls) -> Self {
        let (mut best, mut second, mut problems) = (0_f64, 0_f64, 0.0);
        let eight = scene.balls & Ball::EIGHT.into();
        for ball in (targets | eight).iter() {
            let pots = Pocket::ALL.map(|pocket| scene.pot(ball, pocket, None));
            let pots = pots.iter().flatten();
            let ease: f64 = pots.clone().map(|pot| scene.ease(pot)).sum();
            problems += (1.0 - ease).max(0.0);
            if targets.contains(ball) {
                let cuts = pots.filter_map(|pot| scene.knock(Ball::CUE, pot, None));
                let chances = cuts.map(|cut| cut.chance(ORDINARY_ERROR_RADIANS));
                let chance = chances.fold(0.0, f64::max);
                (best, second) = (best.max(chance), second.max(best.min(chance)));
            }
        }
        let shot = match targets.len() {
            0 => 1.0,
            1 => best,
            _ => 0.85 * best + 0.15 * second,
        };
        Self { shot, problems }
    }
}

fn is_snookered(scene: &Scene, targets: Balls) -> bool {
    let cue_ball = scene.at(Ball::CUE);
    let visible = |ball| scene.is_clear(cue_ball, scene.at(ball), targets | Ball::CUE);
    !targets.iter().any(visible)
}
