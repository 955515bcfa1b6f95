//! The computer's pool players.
//!
//! A bot lists routes by geometry, trues each one up with the real engine, and tries the most
//! promising many times over with its own errors. Then it plays the best, with a fresh error.
//! Only the action that it chooses is shared, so its floats never reach a hash.

#![allow(clippy::float_arithmetic)]

mod aiming;
mod plane;
mod routes;
mod search;
mod skill;
mod worth;

use parlor_rules::{Bot, Level, Seed, Stopwatch, Ticks};

use crate::{Action, Choice, Pool, Question, Stage, Team, View};

impl Bot for Pool {
    /// At a practice table the bot is a coach: it makes no error, and stops when no ball is left.
    fn think(view: &View, level: Level, seed: Seed, watch: &dyn Stopwatch) -> Action {
        match &view.stage {
            Stage::Choose {
                seat,
                question,
                choices,
            } => Action::Choose(match question {
                Question::WeakBreak => Choice::Break,
                Question::Stalemate if !is_ahead(view, Team::of(*seat)) => Choice::AcceptStalemate,
                _ => choices[0],
            }),
            Stage::Shoot if !view.targets().is_empty() => {
                Action::Shoot(search::shot(view, level.into(), seed, watch))
            }
            _ => Action::Resign,
        }
    }

    fn wind_up(action: &Action) -> Ticks {
        match action {
            Action::Shoot(_) => Ticks::from_millis(1_200),
            _ => Ticks::ZERO,
        }
    }
}

fn is_ahead(view: &View, team: Team) -> bool {
    let down = |team| (view.rack.group(team)).map(|group| (view.rack.down() & group.balls()).len());
    down(team) > down(team.other())
}
