//! The computer's pool players.

#![allow(clippy::float_arithmetic)]

use parlor_rules::{Bot, Generator, Level, Seed, Stopwatch, Ticks};

use crate::table::BALL_RADIUS;
use crate::{
    Action, Aim, Ball, Call, Pocket, Pool, Ruling, Shot, Speed, Stage, Stroke, View, physics,
};

impl Bot for Pool {
    fn think(view: &View, _level: Level, seed: Seed, _watch: &dyn Stopwatch) -> Action {
        if let Stage::Choose { choices, .. } = &view.stage {
            return Action::Choose(choices[0]);
        }
        let layout = view.rack.layout;
        let Some([x, y]) = layout.get(Ball::CUE).map(|at| at.metres()) else {
            return Action::Resign;
        };
        let mut chance = Generator::new(seed);
        let mut shots = Vec::new();
        for (ball, at) in layout.iter().filter(|it| view.targets().contains(it.0)) {
            for pocket in Pocket::ALL.repeat(4) {
                let ([ball_x, ball_y], [to_x, to_y]) = (at.metres(), pocket.centre());
                let back = 2.0 * BALL_RADIUS / (to_x - ball_x).hypot(to_y - ball_y);
                let ghost = [
                    ball_x - (to_x - ball_x) * back,
                    ball_y - (to_y - ball_y) * back,
                ];
                let stroke = Stroke {
                    aim: Aim::from_radians((ghost[1] - y).atan2(ghost[0] - x)),
                    speed: Speed(1_500 + chance.below(6_000) as u16),
                    ..Stroke::default()
                };
                let call = view.needs_call().then_some(Call::Pot(ball, pocket));
                shots.push(Shot {
                    call,
                    ..stroke.into()
                });
            }
        }
        let worth = |shot: &Shot| match view
            .judge(shot.call, &physics::shoot(&layout, shot.stroke, &mut ()))
        {
            Ruling::WonRack | Ruling::Potted | Ruling::TookGroup(_) => 3,
            Ruling::LostRack(_) => 0,
            Ruling::Foul(_) | Ruling::WeakBreak => 1,
            _ => 2,
        };
        shots
            .into_iter()
            .max_by_key(worth)
            .map_or(Action::Resign, Action::Shoot)
    }

    fn wind_up(action: &Action) -> Ticks {
        match action {
            Action::Shoot(_) => Ticks::from_millis(1_200),
            _ => Ticks::ZERO,
        }
    }
}
