//! Gives the answers of this peer's seats: its bots', those that leave no choice, and its person's.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use parlor_rules::{GameList, Generator, Level, Seat, Seed, Ticks};
use parlor_table::{Moment, Prompt, Table};

use crate::context::{Context, Input, TaskId};
use crate::event::Event;
use crate::platform;
use crate::thinking::{Adviser, Job, Thinking};

/// The least that a bot seems to think, so that people can follow the game.
const BOT_PAUSE: Ticks = Ticks::from_millis(500);
/// After this many time-outs in a row, a bot stands in.
const TIME_OUTS_UNTIL_AWAY: u8 = 2;

pub(crate) struct Autoplay<G: GameList> {
    answers: BTreeMap<Seat, Answer<G>>,
    hint: Option<(Moment, RunningJob)>,
    /// Whether the person here has left their seats to a bot.
    away: bool,
    time_outs: u8,
}

/// One seat's answer, on its way to the table.
struct Answer<G: GameList> {
    prompt: Prompt,
    progress: Progress<G::Action>,
    /// It moves on no sooner than this.
    not_before: Duration,
    /// Whether its timing must not show that there was a choice.
    is_masked: bool,
}

enum Progress<A> {
    /// A person will answer.
    UpToPerson,
    Thinking(RunningJob),
    /// The bot has chosen, and will next show its move being prepared.
    Decided(A),
    /// The move will next be made.
    Ready(A),
}

/// A bot's job. Dropping it cancels the job.
struct RunningJob {
    id: TaskId,
    _thinking: Thinking,
}

impl RunningJob {
    fn start<G: GameList>(
        context: &mut Context<G>,
        view: G::View,
        level: Level,
        adviser: Option<Adviser<G>>,
    ) -> Self {
        let (inputs, id) = (context.inputs.clone(), context.next_task());
        let done = move |action| inputs(Input::Decision(id, action));
        let _thinking = Thinking::start(Job::<G>::new(view, level, adviser), done);
        Self { id, _thinking }
    }
}

impl<G: GameList> Autoplay<G> {
    pub(crate) fn new() -> Self {
        Self {
            answers: BTreeMap::new(),
            hint: None,
            away: false,
            time_outs: 0,
        }
    }

    pub(crate) fn set_away(&mut self, table: &mut Table<G>, away: bool) {
        (self.away, self.time_outs) = (away, 0);
        self.answers.retain(|_, answer| answer.prompt.bot.is_some());
        table.set_away(away);
    }

    /// Makes a person's move: at once, unless its timing is to be masked.
    pub(crate) fn act(
        &mut self,
        context: &Context<G>,
        table: &mut Table<G>,
        seat: Seat,
        moment: Moment,
        action: G::Action,
    ) {
        self.time_outs = 0;
        match self.answers.get_mut(&seat) {
            Some(answer) if answer.is_masked && answer.prompt.moment == moment => {
                if matches!(answer.progress, Progress::UpToPerson) {
                    answer.progress = Progress::Ready(action);
                }
            }
            _ => submit(context, table, seat, moment, action),
        }
    }

    pub(crate) fn timed_out(&mut self, table: &mut Table<G>) {
        self.time_outs += 1;
        if self.time_outs == TIME_OUTS_UNTIL_AWAY {
            self.set_away(table, true);
        }
    }

    /// Hints are given only when every seat is played at this peer.
    pub(crate) fn ask_for_hint(&mut self, context: &mut Context<G>, table: &Table<G>) {
        let me = context.profile.peer();
        let is_solo = table.charter().seats.iter().all(|seat| seat.peer == me);
        let prompts = table.prompts();
        let is_awaited = |seat| prompts.iter().any(|it| Some(it.awaited.seat) == seat);
        if let Some(scene) = table.scene().filter(|it| is_solo && is_awaited(it.seat)) {
            let job = RunningJob::start(context, scene.view, Level::Hard, None);
            self.hint = Some((scene.moment, job));
        }
    }

    /// Takes the result of a job. One that is no longer wanted is dropped.
    pub(crate) fn handle_decision(&mut self, context: &Context<G>, id: TaskId, action: G::Action) {
        if let Some((moment, _)) = self.hint.take_if(|(_, job)| job.id == id) {
            context.emit(Event::Hint { moment, action });
        } else if let Some(answer) = self.answers.values_mut().find(|it| it.waits_for(id)) {
            answer.progress = Progress::Decided(action);
        }
    }

    /// Moves each answer along, and says when the next needs attention.
    pub(crate) fn poll(
        &mut self,
        context: &mut Context<G>,
        table: &mut Table<G>,
    ) -> Option<Duration> {
        let prompts = table.prompts();
        self.answers
            .retain(|_, answer| prompts.contains(&answer.prompt));
        self.hint
            .take_if(|(moment, _)| prompts.iter().all(|prompt| prompt.moment != *moment));
        let mut wake_at = Vec::new();
        for prompt in prompts {
            let seat = prompt.awaited.seat;
            let answer = self.answers.remove(&seat);
            let answer = answer.or_else(|| self.begin(context, table, prompt));
            match answer.and_then(|answer| answer.advance(context, table)) {
                Some(answer) => {
                    if matches!(answer.progress, Progress::Decided(_) | Progress::Ready(_)) {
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
        context: &mut Context<G>,
        table: &Table<G>,
        prompt: Prompt,
    ) -> Option<Answer<G>> {
        let view = table.view(Some(prompt.awaited.seat))?;
        let mask = G::masking_delay(&view).map(random_delay);
        let stand_in = self.away.then(Level::default);
        let level = prompt.bot.or(context.setup.autopilot).or(stand_in);
        let (progress, pause) = match (G::forced(&view), level) {
            (Some((action, pause)), _) => (Progress::Ready(action), pause),
            (None, Some(level)) => {
                let adviser = context.adviser.clone().filter(|_| prompt.bot.is_none());
                let job = RunningJob::start(context, view, level, adviser);
                (Progress::Thinking(job), BOT_PAUSE)
            }
            (None, None) => (Progress::UpToPerson, Ticks::ZERO),
        };
        Some(Answer {
            prompt,
            progress,
            not_before: after(context, prompt.awaited.playback + mask.unwrap_or(pause)),
            is_masked: mask.is_some(),
        })
    }
}

impl<G: GameList> Answer<G> {
    fn waits_for(&self, id: TaskId) -> bool {
        matches!(&self.progress, Progress::Thinking(job) if job.id == id)
    }

    /// Takes the next step, if it is due. Returns `None` once the answer has been given.
    fn advance(self, context: &Context<G>, table: &mut Table<G>) -> Option<Self> {
        let (seat, moment) = (self.prompt.awaited.seat, self.prompt.moment);
        match self.progress {
            _ if context.now < self.not_before => Some(self),
            Progress::UpToPerson | Progress::Thinking(_) => Some(self),
            Progress::Decided(action) if !self.is_masked => {
                let not_before = after(context, G::wind_up(&action));
                if not_before > context.now {
                    table.preview(seat, action.clone());
                    let action = action.clone();
                    context.emit(Event::Preview { seat, action });
                }
                Some(Self {
                    progress: Progress::Ready(action),
                    not_before,
                    ..self
                })
            }
            Progress::Decided(action) | Progress::Ready(action) => {
                submit(context, table, seat, moment, action);
                None
            }
        }
    }
}

fn submit<G: GameList>(
    context: &Context<G>,
    table: &mut Table<G>,
    seat: Seat,
    moment: Moment,
    action: G::Action,
) {
    if let Err(refusal) = table.act(seat, moment, action) {
        context.emit(Event::Refused(refusal));
    }
}

fn random_delay(range: RangeInclusive<Ticks>) -> Ticks {
    let (least, most) = range.into_inner();
    let mut chance = Generator::new(Seed(platform::entropy()));
    least + Ticks(chance.below(most.saturating_sub(least).0 + 1))
}

/// When a pause that lets people follow the game would end. A headless peer makes no such pause.
fn after<G: GameList>(context: &Context<G>, pause: Ticks) -> Duration {
    match context.setup.autopilot {
        Some(_) => context.now,
        None => context.now + pause.duration(),
    }
}

#[cfg(test)]
mod tests;
