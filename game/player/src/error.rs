//! What can go wrong for a player.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{Command, FileError, LinkError, MAX_RECORDING_MB, Refusal, Rejection};

/// Why something could not be done. Each prints as one line that names its cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The network.
    #[error(transparent)]
    Link(#[from] LinkError),
    /// The table would not have this peer, or another.
    #[error(transparent)]
    Rejected(#[from] Rejection),
    /// The rules do not allow these options.
    #[error(transparent)]
    Options(#[from] Refusal),
    /// More peers were asked for than the game has seats.
    #[error("this game is for 1 to {0} peers")]
    Peers(u8),
    /// The data folder holds no unfinished game.
    #[error("there is no unfinished game to resume")]
    NothingToResume,
    /// The system has no place for a program's data.
    #[error("there is no home folder to keep games in; give one with --data-dir")]
    NoFolder,
    /// A data folder is one peer, so two programs cannot share it.
    #[error("another Parlor is using {0:?}")]
    FolderInUse(PathBuf),
    /// Play waits until there is room.
    #[error("the disk is full, so {0:?} cannot be written; free some space to play on")]
    DiskFull(PathBuf),
    /// A file could not be read or written.
    #[error("cannot use {path:?}: {cause}")]
    Storage {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: String,
    },
    /// A file is larger than any recording.
    #[error("{0:?} is over {MAX_RECORDING_MB} MB, which no recording is")]
    TooLarge(PathBuf),
    /// A file's contents are not what they should be.
    #[error("cannot use {path:?}: {cause}")]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: FileError,
    },
}

impl Error {
    /// The link to the host's own page, if `way_in` failed because the table has another version.
    pub fn hosts_page(&self, way_in: &Command) -> Option<String> {
        match (self, way_in) {
            (
                Self::Link(LinkError::WeMustUpdate { .. } | LinkError::TheyMustUpdate { .. })
                | Self::Rejected(Rejection::YouMustUpdate(_) | Rejection::TheyMustUpdate(_)),
                Command::Join { destination, .. },
            ) => destination.hosts_page(),
            _ => None,
        }
    }

    pub(crate) fn storage(path: &Path, error: &io::Error) -> Self {
        let path = path.to_owned();
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull(path),
            _ => Self::Storage {
                path,
                cause: error.to_string(),
            },
        }
    }

    pub(crate) fn file(path: PathBuf) -> impl FnOnce(FileError) -> Self {
        |cause| Self::File { path, cause }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_guest_with_another_version_is_offered_the_hosts_page() {
        let join = Command::Join {
            destination: "10.0.0.2".parse().unwrap(),
            watch: false,
            network: Default::default(),
        };
        let page = Some("http://10.0.0.2:17275/".to_owned());
        let older = Rejection::TheyMustUpdate("Anna".parse().unwrap());
        let newer = LinkError::WeMustUpdate { ours: 1, theirs: 2 };
        assert_eq!(Error::from(older).hosts_page(&join), page);
        assert_eq!(Error::from(newer).hosts_page(&join), page);
        assert_eq!(Error::from(Rejection::Full).hosts_page(&join), None);
    }
}
