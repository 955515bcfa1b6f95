//! A player's whole state: it takes inputs and the time, and never blocks on the network.

use std::time::Duration;

use parlor_rules::GameList;

use crate::command::Command;
use crate::context::{Context, Input, InputSender, Setup};
use crate::error::Error;
use crate::event::Event;
use crate::profile::Profile;
use crate::thinking::{Job, Thinking};
use crate::visit::Visit;

/// How long a player with no table sleeps.
const IDLE: Duration = Duration::from_secs(3600);

pub(crate) struct Participant<G: GameList> {
    pub(crate) context: Context<G>,
    visit: Option<Visit<G>>,
    /// The bot of the last [`Command::Think`].
    thinking: Option<Thinking>,
    stopping: bool,
}

impl<G: GameList> Participant<G> {
    pub(crate) fn new(
        profile: Profile,
        setup: Setup,
        inputs: InputSender<G>,
        on_event: Box<dyn Fn(Event<G>)>,
    ) -> Self {
        Self {
            context: Context::new(profile, setup, inputs, on_event),
            visit: None,
            thinking: None,
            stopping: false,
        }
    }

    pub(crate) fn handle(&mut self, now: Duration, input: Input<G>) {
        self.context.now = now;
        let context = &mut self.context;
        let result = match (input, &mut self.visit) {
            (Input::Command(command), _) => self.handle_command(command),
            (Input::Stop, _) => {
                self.stopping = true;
                self.handle_command(Command::Close)
            }
            (Input::Thought(question, action), _) => {
                context.emit(Event::Thought { question, action });
                Ok(())
            }
            (Input::Link(task, event), Some(visit)) => visit.handle_link(context, task, event),
            (Input::Decision(job, action), Some(visit)) => {
                visit.handle_decision(context, job, action);
                Ok(())
            }
            (Input::Verdict(job, genuine), Some(visit)) => {
                visit.handle_verdict(context, job, genuine);
                Ok(())
            }
            (Input::Link(..) | Input::Decision(..) | Input::Verdict(..), None) => Ok(()),
        };
        if let Err(error) = result {
            self.close(Some(error));
        }
    }

    fn handle_command(&mut self, command: Command<G>) -> Result<(), Error> {
        let context = &mut self.context;
        match (command, &mut self.visit) {
            (Command::Rename(name), _) => {
                context.warn(context.profile.rename(&name));
                context.name = name;
            }
            (Command::Wear(avatar), _) => {
                context.warn(context.profile.wear(avatar));
                context.avatar = Some(avatar);
            }
            (Command::Adopt(_), Some(_)) => context.warn(Err(Error::StillPlaying)),
            (Command::Adopt(bundle), None) => {
                let outcome = context.adopt(bundle);
                context.warn(outcome);
            }
            (
                Command::Think {
                    question,
                    view,
                    level,
                },
                _,
            ) => {
                let inputs = context.inputs.clone();
                let done = move |action| inputs(Input::Thought(question, action));
                self.thinking = Some(Thinking::start(Job::<G>::new(*view, level, None), done));
            }
            (Command::Enter(way_in), visit) => {
                // The old table must give up its port first.
                *visit = None;
                *visit = Some(Visit::enter(context, way_in)?);
            }
            (Command::Lobby(command), Some(visit)) => visit.handle_lobby_command(command),
            (Command::Game(command), Some(visit)) => visit.handle_game_command(context, command),
            (Command::Party(command), Some(visit)) => visit.handle_party_command(context, command),
            (Command::Leave, Some(visit)) => visit.leave(context),
            (Command::Close, Some(visit)) => visit.close(context),
            // The table closed while the command was on its way.
            (
                Command::Lobby(_)
                | Command::Game(_)
                | Command::Party(_)
                | Command::Leave
                | Command::Close,
                None,
            ) => {}
        }
        Ok(())
    }

    /// Does what is due, and says when to be called again; or `None` once it has stopped.
    pub(crate) fn poll(&mut self, now: Duration) -> Option<Duration> {
        self.context.now = now;
        if let Some(visit) = &mut self.visit {
            match visit.poll(&mut self.context) {
                Ok(Some(wake_at)) => return Some(wake_at),
                ended => self.close(ended.err()),
            }
        }
        (!self.stopping).then_some(now + IDLE)
    }

    fn close(&mut self, cause: Option<Error>) {
        self.visit = None;
        self.context.emit(Event::Closed(cause));
    }
}
