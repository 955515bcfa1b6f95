//! The computer as a player at a table.

use parlor_rules::{Bot, Generator, Level, Seed, Stopwatch};

use crate::{Action, Choice, Gomoku, Offer, Question, View, beginner};

impl Bot for Gomoku {
    fn think(view: &View, _: Level, seed: Seed, _: &dyn Stopwatch) -> Action {
        let generator = &mut Generator::new(seed);
        match view.prompt.map(|prompt| prompt.question) {
            Some(Question::Answer(Offer::Takeback)) => Action::Accept,
            Some(Question::Answer(Offer::Draw)) => Action::Decline,
            Some(Question::Choose { .. }) => Action::Choose(Choice::Black),
            _ => {
                let (rule_set, colour) = (view.options.rule_set, view.next_colour());
                let point = beginner::choose(rule_set, &view.board(), colour, generator);
                point.map_or(Action::Resign, Action::Place)
            }
        }
    }
}
