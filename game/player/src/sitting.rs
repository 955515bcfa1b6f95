//! One game at one peer: its table, its files and its bots.

use std::collections::VecDeque;
use std::time::Duration;

use parlor_rules::Seat;
use parlor_table::{Effect, Secrets, Table};

use crate::library::{GameFile, own_seat, stem};
use crate::links::Links;
use crate::participant::Context;
use crate::pilot::Pilot;
use crate::{AnyGame, Charter, Command, Error, Event, Options, Standing, host};

/// How often a write that failed is tried again.
const RETRY: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Playing,
    Leaving,
    Left,
    Finished,
}

pub(crate) struct Sitting {
    pub(crate) table: Table<AnyGame>,
    pub(crate) pilot: Pilot,
    /// Set once the game has been played to its end.
    pub(crate) winners: Option<Vec<Seat>>,
    stage: Stage,
    journal_bytes: usize,
    /// Effects not yet carried out. Behind a write that fails, nothing is sent, so to the others
    /// this peer is missing until its disk has room.
    backlog: VecDeque<Effect<AnyGame>>,
    retry_at: Option<Duration>,
    shown: Option<Standing>,
}

impl Sitting {
    /// Sits down to a game, where its journal left off if there is one.
    pub(crate) fn open(context: &Context, charter: Charter<Options>) -> Result<Self, Error> {
        let Context { profile, now, .. } = context;
        let (journal, secrets) = (
            GameFile::Journal.name(&charter),
            GameFile::Secrets.name(&charter),
        );
        let secrets = match profile.folder.read(&secrets)?.map(zeroize::Zeroizing::new) {
            Some(bytes) => {
                Secrets::read(&bytes).map_err(Error::file(profile.folder.path(&secrets)))?
            }
            None => Secrets::new(host::entropy()),
        };
        let (table, journal_bytes) = match profile.recording(&journal)? {
            Some(recording) => {
                let sound_bytes = recording.sound_bytes();
                let table = Table::resume(*now, profile.key.clone(), recording, secrets);
                (
                    table.map_err(Error::file(profile.folder.path(&journal)))?,
                    sound_bytes,
                )
            }
            None => (
                Table::new(*now, profile.key.clone(), charter.clone(), secrets),
                0,
            ),
        };
        context.emit(Event::Started {
            seat: own_seat(&charter, profile.peer()),
            charter,
        });
        Ok(Self {
            table,
            pilot: Pilot::default(),
            winners: None,
            stage: Stage::Playing,
            journal_bytes,
            backlog: VecDeque::new(),
            retry_at: None,
            shown: None,
        })
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Left | Stage::Finished)
    }

    /// Whether the others have yet to hear that the game has ended, or that this peer has left it.
    pub(crate) fn is_needed(&self) -> bool {
        match self.stage {
            Stage::Playing | Stage::Left => false,
            Stage::Leaving => true,
            Stage::Finished => !self.table.is_settled(),
        }
    }

    pub(crate) fn obey(&mut self, context: &mut Context, command: Command) {
        match command {
            Command::Act {
                seat,
                moment,
                action,
            } => {
                self.pilot.person_acted();
                if let Err(refusal) = self.table.act(seat, moment, action) {
                    context.emit(Event::Refused(refusal));
                }
            }
            Command::Preview { seat, action } => self.table.preview(seat, action),
            Command::Hint => self.pilot.ask_for_hint(context, &self.table),
            Command::Pause(paused) => self.table.pause(paused),
            Command::StepAway(away) => self.pilot.set_away(&mut self.table, away),
            Command::GoOn(chosen) => self.table.go_on(chosen),
            Command::Leave if self.stage == Stage::Playing => {
                self.stage = Stage::Leaving;
                self.table.leave();
            }
            _ => {}
        }
    }

    /// Does what is due, and says when to be called again.
    pub(crate) fn poll(&mut self, context: &mut Context, links: &Links) -> Duration {
        if let Some(retry_at) = self.retry_at.filter(|&at| context.now < at) {
            return retry_at;
        }
        let mut wake_at = context.now;
        if self.backlog.is_empty() {
            wake_at = self.table.poll(context.now);
            self.backlog
                .extend(std::iter::from_fn(|| self.table.next_effect()));
        }
        if let Err(error) = self.carry_out(context, links) {
            if self.retry_at.replace(context.now + RETRY).is_none() {
                context.emit(Event::Warning(error));
            }
            return context.now + RETRY;
        }
        self.retry_at = None;
        if self.stage == Stage::Leaving && self.table.has_left() {
            self.end(context, Stage::Left);
        }

        let wake_at = self
            .pilot
            .fly(context, &mut self.table)
            .map_or(wake_at, |at| at.min(wake_at));
        let standing = self.table.standing();
        if self.shown.as_ref() != Some(&standing) {
            context.emit(Event::Standing(self.shown.insert(standing).clone()));
        }
        wake_at
    }

    fn carry_out(&mut self, context: &Context, links: &Links) -> Result<(), Error> {
        while let Some(mut effect) = self.backlog.pop_front() {
            if let Effect::Append(bytes) = &mut effect {
                // One sync serves a whole run of turns.
                while let Some(Effect::Append(more)) = self
                    .backlog
                    .pop_front_if(|next| matches!(next, Effect::Append(_)))
                {
                    bytes.extend(more);
                }
            }
            if let Err(error) = self.store(context, &effect) {
                self.backlog.push_front(effect);
                return Err(error);
            }
            self.tell(context, links, effect);
        }
        Ok(())
    }

    fn store(&mut self, context: &Context, effect: &Effect<AnyGame>) -> Result<(), Error> {
        let (folder, charter) = (&context.profile.folder, self.table.charter());
        match effect {
            Effect::Append(bytes) => {
                folder.append(&GameFile::Journal.name(charter), self.journal_bytes, bytes)?;
                self.journal_bytes += bytes.len();
                Ok(())
            }
            Effect::StoreSecrets(bytes) => folder.replace(&GameFile::Secrets.name(charter), bytes),
            Effect::Finished { recording, .. } => {
                folder.replace(&GameFile::Recording.name(charter), recording)
            }
            _ => Ok(()),
        }
    }

    fn tell(&mut self, context: &Context, links: &Links, effect: Effect<AnyGame>) {
        let folder = &context.profile.folder;
        context.emit(match effect {
            Effect::Append(_) | Effect::StoreSecrets(_) => return,
            Effect::Send(packet) => return links.send(packet),
            Effect::TimedOut(_) => return self.pilot.timed_out(&mut self.table),
            Effect::Scene(scene) => Event::Scene(scene),
            Effect::Preview(seat, action) => Event::Preview { seat, action },
            Effect::Refused(refusal) => Event::Refused(refusal),
            Effect::Kept(turn, hash) => Event::Kept { turn, hash },
            Effect::Lost(name) => Event::PeerLost(name),
            Effect::Back(name) => Event::PeerBack(name),
            Effect::Notice(who, what) => Event::Notice { who, what },
            Effect::Desync(turn, report) => {
                let name = format!("{}.desync-{turn}.json", stem(self.table.charter()));
                context.warn(folder.replace(&name, report.as_bytes()));
                Event::Desync {
                    turn,
                    report: folder.path(&name),
                }
            }
            Effect::Finished {
                turn,
                hash,
                winners,
                ..
            } => {
                self.end(context, Stage::Finished);
                self.winners = Some(winners.clone());
                let recording = folder.path(&GameFile::Recording.name(self.table.charter()));
                Event::Finished {
                    turn,
                    hash,
                    winners,
                    recording,
                }
            }
        });
    }

    fn end(&mut self, context: &Context, stage: Stage) {
        self.stage = stage;
        for file in GameFile::WORKING {
            context.warn(
                context
                    .profile
                    .folder
                    .remove(&file.name(self.table.charter())),
            );
        }
    }
}
