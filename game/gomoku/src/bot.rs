//! The computer as a player at a table. It is written for the latest edition.

mod levels;
mod renju_openings;

use std::time::Duration;

use parlor_rules::{Bot, Generator, Level, Seed, Stopwatch, Ticks, Upgrade};

use self::levels::Strength;
use crate::engine::opening_point;
use crate::second::{Action, Choice, Gomoku, OpeningRule, Prompt, Question, View};
use crate::{Budget, GridEngine, Inquiry, Intersection, Line, Offer, Swap2Choice, beginner};

/// From this many stones on, the bot accepts a draw unless it has proved a win.
const STONES_FOR_A_DRAW: usize = 100;
/// The remaining time is divided as if this many moves were always left to play.
const MOVES_TO_COME: u32 = 25;
/// How long a finished game of a match stays on the board.
const BREAK: Ticks = Ticks::from_seconds(6);

impl Bot for crate::Gomoku {
    fn think(view: &crate::View, level: Level, seed: Seed, watch: &dyn Stopwatch) -> crate::Action {
        let view = <Self as Upgrade<Gomoku>>::upgrade_view(view.clone());
        let action = Gomoku::think(&view, level, seed, watch);
        <Self as Upgrade<Gomoku>>::downgrade_action(action).expect("the question was edition 1's")
    }
}

impl Bot for Gomoku {
    fn think(view: &View, level: Level, seed: Seed, watch: &dyn Stopwatch) -> Action {
        let strength = Strength::of(view.options.bot_level(level));
        let answer = |prompt: Prompt| match (prompt.question, strength) {
            (Question::Answer(Offer::Takeback), _) => Some(Action::Accept),
            (Question::NextGame, _) => Some(Action::NextGame),
            (question, None) => answer_simply(view, question, &mut Generator::new(seed)),
            (_, Some(strength)) => Thinker::new(view, strength, seed, watch)?.answer(prompt),
        };
        // There is no answer only if the game is over, or if every point left is forbidden.
        let last_resort = match view.may_pass {
            true => Action::Pass,
            false => Action::Resign,
        };
        view.prompt.and_then(answer).unwrap_or(last_resort)
    }

    fn forced(view: &View) -> Option<(Action, Ticks)> {
        (view.question()? == Question::NextGame).then_some((Action::NextGame, BREAK))
    }
}

fn answer_simply(view: &View, question: Question, generator: &mut Generator) -> Option<Action> {
    let options = view.options;
    Some(match question {
        Question::OpeningStone { .. } if options.opening == OpeningRule::Swap2 => {
            Action::Place(opening_point(options.size, &points(view), generator))
        }
        Question::Choose { .. } => {
            Action::Choose(*generator.pick(&[Choice::Black, Choice::White])?)
        }
        Question::Declare => Action::Declare(1 + generator.below(3) as u8),
        Question::Answer(_) => consent(points(view).len() >= STONES_FOR_A_DRAW),
        Question::Select => Action::Select(*generator.pick(&view.proposals)?),
        _ => {
            let (grid, colour) = (view.grid(), view.game.next_colour());
            let at = beginner::choose(options.variant, &grid, colour, view.choices(), generator);
            view.action_at(at?)?
        }
    })
}

/// One decision of a level that searches.
struct Thinker<'a> {
    view: &'a View,
    engine: GridEngine,
    budget: Budget,
    generator: Generator,
    watch: &'a dyn Stopwatch,
}

impl<'a> Thinker<'a> {
    fn new(
        view: &'a View,
        strength: Strength,
        seed: Seed,
        watch: &'a dyn Stopwatch,
    ) -> Option<Self> {
        let options = view.options;
        let engine = GridEngine::new(options.size, options.variant, strength.table_bytes(), seed)?;
        Some(Self {
            view,
            engine: engine.with_model(strength.model).with_noise(strength.noise),
            budget: Budget {
                time: strength.time.min(affordable(view)),
                nodes: strength.nodes,
            },
            generator: Generator::new(seed.derive("opening", 0)),
            watch,
        })
    }

    fn answer(mut self, Prompt { seat, question }: Prompt) -> Option<Action> {
        let (view, budget, watch) = (self.view, self.budget, self.watch);
        let is_swap2 = view.options.opening == OpeningRule::Swap2;
        Some(match question {
            Question::Move => Action::Place(*self.best_line(1)?.moves.first()?),
            Question::OpeningStone { left } if is_swap2 => {
                let (engine, generator) = (&mut self.engine, &mut self.generator);
                Action::Place(engine.opening_stone(&points(view), left, budget, generator, watch))
            }
            Question::Choose { .. } if is_swap2 => Action::Choose(
                match self.engine.swap2_choice(&points(view), budget, watch) {
                    Swap2Choice::Black => Choice::Black,
                    Swap2Choice::White => Choice::White,
                    Swap2Choice::PlaceTwo => Choice::PlaceTwo,
                },
            ),
            Question::Answer(_) => {
                // Two lines are asked for, since a lone forced move would not be searched.
                let (Some(own), Some(line)) = (view.game.colour_of(seat), self.best_line(2)) else {
                    return Some(Action::Decline);
                };
                let is_mover = own == view.game.next_colour();
                let score = if is_mover { line.score } else { -line.score };
                let stale = points(view).len() >= STONES_FOR_A_DRAW && score.win_in().is_none();
                consent(stale || score.is_loss())
            }
            _ => self.open_renju(question)?,
        })
    }

    /// The first of so many `lines` for the side to move, unless it has no legal point.
    fn best_line(&mut self, lines: u8) -> Option<Line> {
        let (stones, mover) = (self.view.game.stones(), self.view.game.next_colour());
        let inquiry = Inquiry {
            lines,
            ..Inquiry::new(self.budget)
        };
        let lines = (self.engine).analyse(&stones, mover, inquiry, self.watch, &mut |_| {});
        lines.into_iter().next()
    }
}

fn points(view: &View) -> Vec<Intersection> {
    view.game.moves.iter().flatten().copied().collect()
}

/// The time that the prompted seat can spare for one move.
fn affordable(view: &View) -> Duration {
    let on_clock = || {
        let left = view.clocks?[view.prompt?.seat.index()].duration();
        let increment = view.options.clock?.increment.duration();
        Some((left / MOVES_TO_COME + increment / 2).min(left / 4))
    };
    let within_limit = view.options.move_limit.map(|limit| limit.duration() / 4);
    let limits = on_clock().into_iter().chain(within_limit);
    limits.min().unwrap_or(Duration::MAX)
}

fn consent(agrees: bool) -> Action {
    if agrees {
        Action::Accept
    } else {
        Action::Decline
    }
}
