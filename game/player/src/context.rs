//! What every part of a player can use, and the inputs that drive it.

use std::sync::Arc;
use std::time::Duration;

use parlor_party::Avatar;
use parlor_peer::Name;
use parlor_rules::{Edition, GameList, Level};
use serde::{Deserialize, Serialize};

use crate::bundle::Bundle;
use crate::command::Command;
use crate::error::Error;
use crate::event::Event;
use crate::profile::Profile;
use crate::thinking::Adviser;

/// Something that has happened.
pub(crate) enum Input<G: GameList> {
    Command(Command<G>),
    /// From the links of this visit.
    Link(TaskId, parlor_link::Event),
    /// A bot has finished this job.
    Decision(TaskId, G::Action),
    /// A bot has answered this [`Command::Think`].
    Thought(u64, G::Action),
    /// A fetched recording has been checked. It is here unless it was false.
    Verdict(TaskId, Option<Vec<u8>>),
    Stop,
}

/// Hands an input to the player, from any thread.
pub(crate) type InputSender<G> = Arc<dyn Fn(Input<G>) + Send + Sync>;

/// Names a visit or a bot's job, so that what a finished one still sends can be ignored.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct TaskId(u64);

/// What is fixed when a player starts.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Setup {
    /// The level of the bot that plays this peer's own seats, if no person does.
    pub(crate) autopilot: Option<Level>,
    /// How many editions the player offers to play, from the start of its list.
    edition_count: usize,
}

impl Setup {
    /// For a player that offers the editions of `L`, with which its own list must begin.
    pub(crate) fn of<L: GameList>(autopilot: Option<Level>) -> Self {
        Self {
            autopilot,
            edition_count: L::EDITIONS.len(),
        }
    }
}

pub(crate) struct Context<G: GameList> {
    pub(crate) profile: Profile,
    pub(crate) name: Name,
    pub(crate) avatar: Option<Avatar>,
    /// What the party that this peer is at calls it, where names are unique.
    pub(crate) party_name: Option<Name>,
    pub(crate) setup: Setup,
    /// What answers for this peer's own seats in place of the autopilot, as far as it can.
    pub(crate) adviser: Option<Adviser<G>>,
    pub(crate) inputs: InputSender<G>,
    pub(crate) now: Duration,
    on_event: Box<dyn Fn(Event<G>)>,
    last_task: TaskId,
}

impl<G: GameList> Context<G> {
    pub(crate) fn new(
        profile: Profile,
        setup: Setup,
        inputs: InputSender<G>,
        on_event: Box<dyn Fn(Event<G>)>,
    ) -> Self {
        Self {
            name: profile.name(),
            avatar: profile.avatar(),
            party_name: None,
            profile,
            setup,
            adviser: None,
            inputs,
            now: Duration::ZERO,
            on_event,
            last_task: TaskId::default(),
        }
    }

    /// Becomes the person in this [`Bundle`].
    pub(crate) fn adopt(&mut self, bundle: Bundle) -> Result<(), Error> {
        let new_games = self.profile.adopt(bundle)?;
        (self.name, self.avatar) = (self.profile.name(), self.profile.avatar());
        self.emit(Event::Adopted { new_games });
        Ok(())
    }

    /// The editions that this player offers to play.
    pub(crate) fn editions(&self) -> &'static [Edition] {
        &G::EDITIONS[..self.setup.edition_count]
    }

    /// The name that this peer gives at a table.
    pub(crate) fn name_here(&self) -> Name {
        self.party_name.as_ref().unwrap_or(&self.name).clone()
    }

    pub(crate) fn emit(&self, event: Event<G>) {
        (self.on_event)(event);
    }

    /// Reports a failure that play can outlast.
    pub(crate) fn warn(&self, result: Result<(), Error>) {
        if let Err(error) = result {
            self.emit(Event::Warning(error));
        }
    }

    pub(crate) fn next_task(&mut self) -> TaskId {
        self.last_task.0 += 1;
        self.last_task
    }
}
