//! Answers for this peer's seats that no person gives: bots' moves, and those that leave no choice.

use std::collections::BTreeMap;
use std::time::Duration;

use parlor_rules::{Bot, Level, Seat, Seed, Stopwatch, Ticks};
use parlor_table::{Prompt, Table};
use serde::{Deserialize, Serialize};

use crate::host::{self, Thinking};
use crate::participant::{Context, Input};
use crate::{Action, AnyGame, Event, Moment, View};

/// The least that a bot seems to think, so that people can follow the game.
const BOT_PAUSE: Ticks = Ticks::from_millis(500);
/// After this many time-outs running, a bot stands in.
const TIME_OUTS_UNTIL_AWAY: u8 = 2;

/// One decision of a bot, as plain data that a thread or a worker can be given.
#[derive(Serialize, Deserialize)]
pub(crate) struct Job {
    view: View,
    level: Level,
    seed: Seed,
}

impl Job {
    pub(crate) fn run(&self, watch: &dyn Stopwatch) -> Action {
        AnyGame::think(&self.view, self.level, self.seed, watch)
    }
}

/// A job under way.
struct Pending {
    number: u64,
    _thinking: Thinking,
}

impl Pending {
    fn start(context: &mut Context, view: View, level: Level) -> Self {
        let (post, number) = (context.post.clone(), context.next_number());
        let job = Job {
            view,
            level,
            seed: Seed(host::entropy()),
        };
        let thinking = Thinking::start(job, move |action| post(Input::Thought(number, action)));
        Self {
            number,
            _thinking: thinking,
        }
    }
}

/// How one seat's answer is coming along.
struct Answer {
    prompt: Prompt,
    stage: Stage,
    /// The next stage comes no sooner.
    not_before: Duration,
}

enum Stage {
    UpToPerson,
    Thinking(Pending),
    Decided(Action),
    Shown(Action),
}

#[derive(Default)]
pub(crate) struct Pilot {
    answers: BTreeMap<Seat, Answer>,
    hint: Option<(Moment, Pending)>,
    away: bool,
    time_outs: u8,
}

impl Pilot {
    pub(crate) fn set_away(&mut self, table: &mut Table<AnyGame>, away: bool) {
        (self.away, self.time_outs) = (away, 0);
        self.answers.retain(|_, answer| answer.prompt.bot.is_some());
        table.set_away(away);
    }

    pub(crate) fn person_acted(&mut self) {
        self.time_outs = 0;
    }

    pub(crate) fn timed_out(&mut self, table: &mut Table<AnyGame>) {
        self.time_outs += 1;
        if self.time_outs == TIME_OUTS_UNTIL_AWAY {
            self.set_away(table, true);
        }
    }

    /// Hints are for games against this peer's own bots.
    pub(crate) fn ask_for_hint(&mut self, context: &mut Context, table: &Table<AnyGame>) {
        let solo = table
            .charter()
            .seats
            .iter()
            .all(|seat| seat.peer == context.profile.peer());
        let awaited = |seat| {
            table
                .prompts()
                .iter()
                .any(|prompt| Some(prompt.awaited.seat) == seat)
        };
        if let Some(scene) = table.scene().filter(|scene| solo && awaited(scene.seat)) {
            self.hint = Some((
                scene.moment,
                Pending::start(context, scene.view, Level::Hard),
            ));
        }
    }

    pub(crate) fn take_thought(&mut self, context: &Context, job: u64, action: Action) {
        let is_for = |answer: &&mut Answer| matches!(&answer.stage, Stage::Thinking(pending) if pending.number == job);
        if let Some((moment, _)) = self.hint.take_if(|(_, pending)| pending.number == job) {
            context.emit(Event::Hint { moment, action });
        } else if let Some(answer) = self.answers.values_mut().find(is_for) {
            answer.stage = Stage::Decided(action);
        }
    }

    /// Moves each answer along, and says when the next needs attention.
    pub(crate) fn fly(
        &mut self,
        context: &mut Context,
        table: &mut Table<AnyGame>,
    ) -> Option<Duration> {
        let prompts = table.prompts();
        self.answers
            .retain(|_, answer| prompts.contains(&answer.prompt));
        self.hint
            .take_if(|(moment, _)| prompts.iter().all(|prompt| prompt.moment != *moment));
        let mut wake_at = Vec::new();
        for prompt in prompts {
            let seat = prompt.awaited.seat;
            let answer = self
                .answers
                .remove(&seat)
                .or_else(|| self.begin(context, table, prompt));
            match answer.and_then(|answer| answer.advance(context, table)) {
                Some(answer) => {
                    if matches!(answer.stage, Stage::Decided(_) | Stage::Shown(_)) {
                        wake_at.push(answer.not_before);
                    }
                    self.answers.insert(seat, answer);
                }
                None => wake_at.push(context.now),
            }
        }
        wake_at.into_iter().min()
    }

    fn begin(
        &self,
        context: &mut Context,
        table: &Table<AnyGame>,
        prompt: Prompt,
    ) -> Option<Answer> {
        let view = table.view(Some(prompt.awaited.seat))?;
        let level = prompt
            .bot
            .or(context.autopilot)
            .or(self.away.then(Level::default));
        let (stage, pause) = match (AnyGame::forced(&view), level) {
            (Some((action, pause)), _) => (Stage::Shown(action), pause),
            (None, Some(level)) => (
                Stage::Thinking(Pending::start(context, view, level)),
                BOT_PAUSE,
            ),
            (None, None) => (Stage::UpToPerson, Ticks::ZERO),
        };
        Some(Answer {
            prompt,
            stage,
            not_before: after(context, prompt.awaited.playback + pause),
        })
    }
}

impl Answer {
    /// `None` once the answer has been given.
    fn advance(self, context: &Context, table: &mut Table<AnyGame>) -> Option<Self> {
        let Prompt {
            awaited, moment, ..
        } = self.prompt;
        match self.stage {
            _ if context.now < self.not_before => Some(self),
            Stage::UpToPerson | Stage::Thinking(_) => Some(self),
            Stage::Decided(action) => {
                let not_before = after(context, AnyGame::wind_up(&action));
                if not_before > context.now {
                    table.preview(awaited.seat, action.clone());
                    context.emit(Event::Preview {
                        seat: awaited.seat,
                        action: action.clone(),
                    });
                }
                Some(Self {
                    stage: Stage::Shown(action),
                    not_before,
                    ..self
                })
            }
            Stage::Shown(action) => {
                if let Err(refusal) = table.act(awaited.seat, moment, action) {
                    tracing::error!("a bot's move was refused: {refusal}");
                }
                None
            }
        }
    }
}

/// When a pause for people's sake would end. A headless peer makes none.
fn after(context: &Context, pause: Ticks) -> Duration {
    match context.autopilot {
        Some(_) => context.now,
        None => context.now + pause.duration(),
    }
}
