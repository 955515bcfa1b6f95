//! A first game that teaches by playing: the table's coach, and an opponent who can be beaten.

use std::time::Duration;

use bevy::prelude::*;
use parlor_gomoku::second::{Action, Gomoku, Options, View};
use parlor_gomoku::{Intersection, Point};
use parlor_rules::{Bot, Level, Sandbox, Seat, Seed, Untimed};
use parlor_screen::guide::{self, Farewell, Guide, LEARNER};
use parlor_screen::{Players, SeatedPlayer};
use parlor_ui::tr;

use crate::preferences::Preferences;
use crate::schedule::TableSystems;

const OPPONENT: Seat = Seat(1);
/// The game of a learner who follows the coach, and must defend before winning. The opponent keeps to
/// it for as long as the learner does, and is then the easy bot.
const LINE: &str = "h8 i8 i7 g9 h6 h9 j7 f9 i9 d9 e9 g7 k7 h7 j8 g8 g5 k9 f4";
/// How long the opponent seems to think.
const THINKING: Duration = Duration::from_millis(500);

pub(crate) fn plugin(app: &mut App) {
    let call_coach = |mut preferences: ResMut<Preferences>| preferences.coach = true;
    let call_coach = call_coach.run_if(resource_added::<FirstGame>);
    app.add_plugins(guide::plugin::<FirstGame>)
        .add_systems(Update, call_coach.before(TableSystems));
}

/// The first game, while it is on the screen.
#[derive(Resource)]
pub(crate) struct FirstGame(Sandbox<Gomoku>);

impl FirstGame {
    pub(crate) fn new() -> Self {
        let mut options = Options::default();
        options.first = Some(LEARNER);
        Self(Sandbox::new(&options, Seed::from(0)).expect("the options are valid"))
    }
}

impl Guide for FirstGame {
    type Rules = Gomoku;

    fn options(&self) -> Options {
        self.view().options
    }

    fn others() -> Vec<SeatedPlayer> {
        vec![SeatedPlayer {
            bot: Some(Level::Easy),
            ..SeatedPlayer::named(tr!("gomoku-guide-opponent"))
        }]
    }

    fn view(&self) -> View {
        self.0.view(LEARNER)
    }

    fn awaited(&self) -> Option<Seat> {
        self.0.awaited().first().copied()
    }

    fn answer(&mut self, action: &Action) -> bool {
        self.awaited().is_some() && self.0.act(LEARNER, *action).is_ok()
    }

    fn rest(&self) -> Option<Duration> {
        (self.awaited() == Some(OPPONENT)).then_some(THINKING)
    }

    fn go_on(&mut self) {
        let view = self.0.view(OPPONENT);
        // An offer of the learner's has the next stone refused.
        if next_in_line(&view).is_some_and(|at| self.0.act(OPPONENT, Action::Place(at)).is_ok()) {
            return;
        }
        let seed = Seed::from(view.game.moves.len() as u64);
        let action = Gomoku::think(&view, Level::Easy, seed, &Untimed);
        self.0.act(OPPONENT, action).expect("a bot's move is legal");
    }

    fn farewell(&self, _: &Players) -> Option<Farewell<Self>> {
        Some(Farewell {
            is_won: self.view().game.outcome?.winner == Some(LEARNER),
            words: tr!("gomoku-lesson-threats"),
            sequel: Some((tr!("gomoku-guide-again"), Self::new)),
        })
    }
}

/// The next move of the [`LINE`], unless the game has left it.
fn next_in_line(view: &View) -> Option<Intersection> {
    let mut line = LINE.split(' ').map(named);
    let is_followed = view
        .game
        .moves
        .iter()
        .all(|&made| line.next() == Some(made));
    line.next()?.filter(|_| is_followed)
}

fn named(point: &str) -> Option<Intersection> {
    point.parse::<Point>().ok().map(Into::into)
}

#[cfg(test)]
mod tests {
    use parlor_gomoku::{Advice, Offer, Reason};

    use super::*;

    #[test]
    fn a_learner_who_follows_the_coach_defends_and_then_wins_in_ten_moves() {
        let (mut guide, mut reasons) = (FirstGame::new(), Vec::new());
        while let Some(advice) = Advice::on(&guide.view()) {
            reasons.push(advice.reason);
            assert!(guide.answer(&Action::Place(advice.at)));
            if guide.rest().is_some() {
                guide.go_on();
            }
        }
        let lessons = [
            Reason::BlocksThree,
            Reason::BlocksFour,
            Reason::MakesThree,
            Reason::MakesTwoThreats,
            Reason::MakesOpenFour,
            Reason::MakesFive,
        ];
        assert_eq!(reasons, [&[Reason::Builds; 4][..], &lessons].concat());
    }

    #[test]
    fn the_opponent_answers_an_offer_and_a_move_off_the_line() {
        let place = |point: &str| Action::Place(named(point).unwrap());
        let mut guide = FirstGame::new();
        for action in [
            place("h8"),
            place("g8"),
            Action::Offer(Offer::Draw),
            place("a1"),
        ] {
            assert!(guide.answer(&action), "{action:?}");
            guide.go_on();
            assert_eq!(guide.awaited(), Some(LEARNER), "{action:?}");
        }
        assert_eq!(guide.view().game.moves.len(), 6);
    }
}
