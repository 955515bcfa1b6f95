//! The games that a profile keeps, and replays of them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use parlor_rules::{Hash, Seat};

use crate::{Charter, Error, Options, PeerId, Profile, Recording, View, host};

/// The largest file that is opened as a recording. Sixteen hands of mahjong take about three.
pub const MAX_RECORDING_MB: u64 = 64;

/// One of a game's files.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GameFile {
    Journal,
    Secrets,
    /// The invite, and where the other peers were.
    Contacts,
    Recording,
}

impl GameFile {
    /// What a game needs only until it is finished. The journal comes first, as it marks the game unfinished.
    pub(crate) const WORKING: [Self; 3] = [Self::Journal, Self::Secrets, Self::Contacts];

    fn extension(self) -> &'static str {
        match self {
            Self::Journal => "journal",
            Self::Secrets => "secrets",
            Self::Contacts => "contacts",
            Self::Recording => "parlor",
        }
    }

    pub(crate) fn name(self, charter: &Charter<Options>) -> String {
        format!("{}.{}", stem(charter), self.extension())
    }
}

pub(crate) fn stem(charter: &Charter<Options>) -> String {
    format!("{}-{:.16}", charter.options.game().name(), charter.id())
}

/// The first seat of a person at `peer`.
pub(crate) fn own_seat(charter: &Charter<Options>, peer: PeerId) -> Option<Seat> {
    let mut seats = (0..).map(Seat).zip(&charter.seats);
    seats
        .find(|(_, occupant)| occupant.peer == peer && occupant.bot.is_none())
        .map(|(seat, _)| seat)
}

/// A game in the data folder.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// Names it in [`Command::Resume`](crate::Command::Resume) and [`Profile::discard`].
    pub id: Hash,
    /// What was agreed.
    pub charter: Charter<Options>,
    /// The first seat of a person at this peer.
    pub seat: Option<Seat>,
    /// `None` while it is unfinished; empty for a draw.
    pub winners: Option<Vec<Seat>>,
    /// Its recording, or its journal.
    pub file: PathBuf,
}

impl Profile {
    /// The games here, finished and not, the last played first. This reads them all.
    pub fn games(&self) -> Vec<Summary> {
        let mut seen = BTreeSet::new();
        let names = self.files(&[GameFile::Recording, GameFile::Journal]);
        let summaries = names.filter_map(|name| {
            self.summary(&name)
                .inspect_err(|error| tracing::warn!("{error}"))
                .ok()
                .flatten()
        });
        summaries
            .filter(|summary| seen.insert(summary.id))
            .collect()
    }

    /// Deletes a game, finished or not.
    pub fn discard(&self, game: Hash) -> Result<(), Error> {
        let id = format!("-{game:.16}.");
        let names = self.folder.list().into_iter();
        names
            .filter(|name| name.contains(&id))
            .try_for_each(|name| self.folder.remove(&name))
    }

    /// The unfinished game with this id, or else the one played last.
    pub(crate) fn unfinished(&self, game: Option<Hash>) -> Result<Charter<Options>, Error> {
        let id = game.map(|game| format!("-{game:.16}.")).unwrap_or_default();
        for name in self
            .files(&[GameFile::Journal])
            .filter(|name| name.contains(&id))
        {
            if let Some(summary) = self.summary(&name)? {
                return Ok(summary.charter);
            }
        }
        Err(Error::NothingToResume)
    }

    fn files(&self, kinds: &[GameFile]) -> impl Iterator<Item = String> {
        let wanted = |name: &String| {
            let extension = Path::new(name).extension();
            kinds
                .iter()
                .any(|kind| extension == Some(kind.extension().as_ref()))
        };
        self.folder.list().into_iter().filter(wanted)
    }

    /// A game's file. A journal torn before its first turn holds nothing, and counts as absent.
    pub(crate) fn recording(&self, name: &str) -> Result<Option<Recording>, Error> {
        let Some(bytes) = self.folder.read(name)? else {
            return Ok(None);
        };
        match Recording::read(&bytes) {
            Err(crate::FileError::Truncated(_))
                if name.ends_with(GameFile::Journal.extension()) =>
            {
                Ok(None)
            }
            result => result
                .map(Some)
                .map_err(Error::file(self.folder.path(name))),
        }
    }

    fn summary(&self, name: &str) -> Result<Option<Summary>, Error> {
        Ok(self.recording(name)?.map(|recording| Summary {
            id: recording.charter().id(),
            seat: own_seat(recording.charter(), self.peer()),
            charter: recording.charter().clone(),
            winners: recording.winners().map(<[Seat]>::to_vec),
            file: self.folder.path(name),
        }))
    }
}

/// A verified game, ready to be stepped through.
#[derive(Clone, Debug)]
pub struct Replay {
    /// What was agreed.
    pub charter: Charter<Options>,
    /// A watcher's view after each change, with every hand shown.
    pub views: Vec<View>,
    /// `None` if the game is unfinished; empty for a draw.
    pub winners: Option<Vec<Seat>>,
}

impl Replay {
    /// Reads and verifies a recording or a journal. A long match takes a few seconds.
    pub fn open(file: &Path) -> Result<Self, Error> {
        let replay = Recording::read(&host::read_file(file)?).and_then(|recording| {
            Ok(Self {
                views: recording.views()?,
                charter: recording.charter().clone(),
                winners: recording.winners().map(<[Seat]>::to_vec),
            })
        });
        replay.map_err(Error::file(file.to_owned()))
    }
}
