//! A game that is played on from a [`Setup`], with bots in the other seats. It has no clocks, and
//! nothing of it is stored.

use std::mem;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parlor_coach::{Play, Setup};
use parlor_player::games::{Action, AnyGame, Refusal, View};
use parlor_player::open::Command;
use parlor_rules::{Bot, Level, Rules, Sandbox, Seat, Step};
use parlor_screen::local::Progress;

use crate::games;

/// The least that a bot seems to think, so that the player can follow the game.
const BOT_PAUSE: Duration = Duration::from_millis(500);

pub(super) struct Game {
    /// How it began. It has a bot for every seat but the player's.
    pub(super) setup: Setup<AnyGame>,
    table: Sandbox<AnyGame>,
    next: Answer,
    wants_hint: bool,
}

/// The next answer that is given for a seat.
enum Answer {
    Unplanned,
    /// A bot has the question of this number. For the player's seat, its answer is only a hint.
    Thinking(Seat, u64),
    /// The bot has chosen, and will next show its move being prepared.
    Decided(Seat, Action),
    /// The move is made after this rest.
    Ready(Seat, Action, Duration),
}

impl Game {
    pub(super) fn new(setup: Setup<AnyGame>) -> Self {
        Self {
            table: setup.table.clone(),
            setup,
            next: Answer::Unplanned,
            wants_hint: false,
        }
    }

    /// What the player sees.
    pub(super) fn view(&self) -> View {
        self.table.view(self.setup.seat)
    }

    pub(super) fn awaits(&self, seat: Seat) -> bool {
        self.table.awaited().contains(&seat)
    }

    /// `None` until it is over.
    pub(super) fn winners(&self) -> Option<Vec<Seat>> {
        match self.table.game().step() {
            Step::Over { winners } => Some(winners),
            _ => None,
        }
    }

    /// The player's `action`, as the coach is given it. The game has no recording, and so no turns.
    pub(super) fn play(&self, action: Action) -> Play<AnyGame> {
        Play {
            turn: 0,
            seat: self.setup.seat,
            view: self.view(),
            action,
        }
    }

    /// A refused action changes nothing.
    pub(super) fn act(&mut self, seat: Seat, action: Action) -> Result<Progress, Refusal> {
        let views = self.table.act_in_view_of(self.setup.seat, seat, action)?;
        self.next = Answer::Unplanned;
        self.wants_hint &= self.awaits(self.setup.seat) && views.is_empty();
        Ok(Progress::Scenes(
            views.iter().map(games::view_for_screen).collect(),
        ))
    }

    pub(super) fn ask_for_hint(&mut self) {
        self.wants_hint = self.awaits(self.setup.seat);
    }

    /// Sees to the next answer, if none is on its way. That may take a question to a bot.
    pub(super) fn plan(&mut self) -> Option<Command> {
        /// No number is used twice, so no game takes the answer to an earlier one's question.
        static QUESTIONS: AtomicU64 = AtomicU64::new(0);
        if !matches!(self.next, Answer::Unplanned) {
            return None;
        }
        for seat in self.table.awaited() {
            let view = Box::new(self.table.view(seat));
            if let Some((action, pause)) = AnyGame::forced(&view) {
                self.next = Answer::Ready(seat, action, pause.duration());
                return None;
            }
            let adviser = self.wants_hint.then_some(Level::Hard);
            if let Some(level) = self.setup.bots[seat.index()].or(adviser) {
                let question = QUESTIONS.fetch_add(1, Ordering::Relaxed);
                self.next = Answer::Thinking(seat, question);
                return Some(Command::Think {
                    question,
                    view,
                    level,
                });
            }
        }
        None
    }

    /// Takes a bot's answer, if it is still wanted. Returns it if it is the player's hint.
    pub(super) fn hear(&mut self, question: u64, action: Action) -> Option<Action> {
        let seat = match self.next {
            Answer::Thinking(seat, asked) if asked == question => seat,
            _ => return None,
        };
        if seat == self.setup.seat {
            (self.next, self.wants_hint) = (Answer::Unplanned, false);
            return Some(action);
        }
        // It may be a secret that the bot had a choice.
        self.next = match AnyGame::masking_delay(&self.table.view(seat)) {
            Some(_) => Answer::Ready(seat, action, Duration::ZERO),
            None => Answer::Decided(seat, action),
        };
        None
    }

    /// How long it is until [`Self::go_on`], once the next answer is known.
    pub(super) fn rest(&self) -> Option<Duration> {
        match self.next {
            Answer::Unplanned | Answer::Thinking(..) => None,
            Answer::Decided(..) => Some(BOT_PAUSE),
            Answer::Ready(_, _, rest) => Some(rest),
        }
    }

    pub(super) fn go_on(&mut self) -> Progress {
        match mem::replace(&mut self.next, Answer::Unplanned) {
            Answer::Decided(seat, action) => {
                let preview = Progress::Preview(seat, games::action_for_screen(&action));
                let wind_up = AnyGame::wind_up(&action).duration();
                self.next = Answer::Ready(seat, action, wind_up);
                preview
            }
            Answer::Ready(seat, action, _) => {
                self.act(seat, action).expect("a bot's answer is legal")
            }
            Answer::Unplanned | Answer::Thinking(..) => {
                unreachable!("it goes on only after a rest")
            }
        }
    }
}
