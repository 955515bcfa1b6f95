//! A player's whole state: it takes inputs and the time, and never blocks on the network.

use std::sync::Arc;
use std::time::Duration;

use parlor_rules::Level;

use crate::visit::Visit;
use crate::{Action, Command, Error, Event, Name, Profile};

/// How long a player with no table sleeps.
const IDLE: Duration = Duration::from_secs(3600);

/// Something that has happened.
pub(crate) enum Input {
    Command(Command),
    /// From the links of the visit with this number.
    Link(u64, parlor_link::Event),
    /// A bot has finished the job with this number.
    Thought(u64, Action),
    Stop,
}

/// Hands an input to the player, from any thread.
pub(crate) type Post = Arc<dyn Fn(Input) + Send + Sync>;

/// What every part of a player can use.
pub(crate) struct Context {
    pub(crate) profile: Profile,
    pub(crate) name: Name,
    pub(crate) autopilot: Option<Level>,
    pub(crate) post: Post,
    pub(crate) now: Duration,
    on_event: Box<dyn Fn(Event)>,
    numbers_given: u64,
}

impl Context {
    pub(crate) fn emit(&self, event: Event) {
        (self.on_event)(event);
    }

    /// Reports a failure that play can outlast.
    pub(crate) fn warn(&self, result: Result<(), Error>) {
        if let Err(error) = result {
            self.emit(Event::Warning(error));
        }
    }

    /// A number for a visit or a job, so that what a finished one still sends can be told apart.
    pub(crate) fn next_number(&mut self) -> u64 {
        self.numbers_given += 1;
        self.numbers_given
    }
}

pub(crate) struct Participant {
    context: Context,
    visit: Option<Visit>,
    stopping: bool,
}

impl Participant {
    pub(crate) fn new(
        profile: Profile,
        autopilot: Option<Level>,
        post: Post,
        on_event: Box<dyn Fn(Event)>,
    ) -> Self {
        let name = profile.name();
        let context = Context {
            profile,
            name,
            autopilot,
            post,
            now: Duration::ZERO,
            on_event,
            numbers_given: 0,
        };
        Self {
            context,
            visit: None,
            stopping: false,
        }
    }

    pub(crate) fn handle(&mut self, now: Duration, input: Input) {
        self.context.now = now;
        let context = &mut self.context;
        let result = match (input, &mut self.visit) {
            (Input::Command(command), _) => self.obey(command),
            (Input::Stop, _) => {
                self.stopping = true;
                self.obey(Command::Close)
            }
            (Input::Link(number, event), Some(visit)) => visit.hear(context, number, event),
            (Input::Thought(job, action), Some(visit)) => {
                visit.take_thought(context, job, action);
                Ok(())
            }
            (Input::Link(..) | Input::Thought(..), None) => Ok(()),
        };
        if let Err(error) = result {
            self.close(Some(error));
        }
    }

    fn obey(&mut self, command: Command) -> Result<(), Error> {
        if matches!(
            command,
            Command::Local { .. }
                | Command::Host { .. }
                | Command::Join { .. }
                | Command::Resume { .. }
        ) {
            // The old table must give up its port first.
            self.visit = None;
        }
        let context = &mut self.context;
        self.visit = Some(match command {
            Command::Local { options, bots } => Visit::local(context, options, bots)?,
            Command::Host {
                options,
                peers,
                network,
            } => Visit::host(context, options, peers, network)?,
            Command::Join {
                destination,
                watch,
                network,
            } => Visit::join(context, destination, watch, network)?,
            Command::Resume {
                game,
                hint,
                network,
            } => Visit::resume(context, game, hint, network)?,
            Command::Rename(name) => {
                context.warn(context.profile.rename(&name));
                context.name = name;
                return Ok(());
            }
            command => {
                if let Some(visit) = &mut self.visit {
                    visit.obey(context, command);
                }
                return Ok(());
            }
        });
        Ok(())
    }

    /// Does what is due, and says when to be called again; or `None` once it has stopped.
    pub(crate) fn poll(&mut self, now: Duration) -> Option<Duration> {
        self.context.now = now;
        match self
            .visit
            .as_mut()
            .map(|visit| visit.poll(&mut self.context))
        {
            Some(Ok(Some(wake_at))) => return Some(wake_at),
            Some(ended) => self.close(ended.err()),
            None => {}
        }
        (!self.stopping).then_some(now + IDLE)
    }

    fn close(&mut self, cause: Option<Error>) {
        self.visit = None;
        self.context.emit(Event::Closed(cause));
    }
}
