//! The bytes of journals and recordings: a preamble, then records chained by checksums.

use parlor_rules::{Hash, Seat};
use serde::{Deserialize, Serialize};

use crate::ledger::{LogEntry, SignedMove};

const MAGIC: &[u8; 8] = b"\x89Parlor\n";
const PREAMBLE_BYTES: usize = MAGIC.len() + size_of::<u16>();
const CHECKSUM_BYTES: usize = 8;

/// A file's format. Each is still read, and appended to as it began. A new file has the earliest that can
/// hold it, so that as many versions as possible can open it.
///
/// A new kind of record needs a new format, and may be written only to files of that format. So a
/// record that does not decode, in a format that this version knows, is damage and never "newer".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Format(u16);

#[cfg(test)]
thread_local! {
    /// Lets a test stand in for a later version, which needs a later format for every file.
    pub(crate) static LATER_FORMAT: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

impl Format {
    pub(crate) const FIRST: Self = Self(1);
    /// Adds the removal that waives its penalty.
    pub(crate) const WAIVERS: Self = Self(2);
    const LATEST: Self = Self::WAIVERS;

    fn number(self) -> u16 {
        #[cfg(test)]
        if LATER_FORMAT.get() {
            return Self::LATEST.0 + 1;
        }
        self.0
    }
}

/// Why a file cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// It does not begin as Parlor's files do.
    #[error("it is not a Parlor recording")]
    Foreign,
    /// Its format or its rules are later than this program's.
    #[error("it was made by a newer version of Parlor; update to open it")]
    Newer,
    /// It ends before it should.
    #[error("it is cut short at byte {0}")]
    Truncated(usize),
    /// A checksum fails, or a record makes no sense.
    #[error("it is damaged at byte {0}")]
    Damaged(usize),
    /// A turn breaks the rules, or lacks a true signature or proof.
    #[error("turn {turn} is invalid: its author {offence}")]
    Invalid {
        /// Counted from 1.
        turn: u32,
        /// What is wrong with it.
        offence: crate::Offence,
    },
    /// A turn does not lead to the hash stored with it.
    #[error("turn {0} does not give the recorded hash")]
    WrongHash(u32),
    /// The stated result is not what the turns lead to.
    #[error("its result does not follow from its turns")]
    WrongResult,
}

/// What a journal or a recording holds: its first record, which every version encodes alike.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Label {
    /// The game's name, as in its [`Edition`](parlor_rules::Edition).
    pub game: String,
    /// The version of its rules.
    pub edition: u16,
    /// Set in a recording, which must be whole. A journal may stop anywhere.
    pub finished: bool,
}

impl Label {
    /// Reads only the label of `file`, so its game and edition may be unknown to this version.
    pub fn read(file: &[u8]) -> Result<Self, FileError> {
        RecordReader::new(file)?.next()
    }
}

/// Any record after the label and the charter.
#[derive(Serialize, Deserialize)]
pub(crate) enum Record<A> {
    /// Replaces any turn of this number or later. If it repeats the last, that turn was kept.
    Turn {
        number: u32,
        entry: LogEntry<A>,
    },
    /// A move on top of `parent`, which was kept. If that is the last turn, the move is this peer's,
    /// and was stored before it was sent.
    Signed {
        parent: Hash,
        made: SignedMove<A>,
    },
    End {
        winners: Vec<Seat>,
    },
}

/// The checksum of all the bytes so far, from which the next record's is computed.
#[derive(Clone, Copy)]
pub(crate) struct Checksum([u8; CHECKSUM_BYTES]);

impl Checksum {
    /// The preamble of a new file, and its checksum.
    pub(crate) fn begin(format: Format) -> (Vec<u8>, Self) {
        let preamble = [&MAGIC[..], &format.number().to_le_bytes()].concat();
        let checksum = Self::after_preamble(&preamble);
        (preamble, checksum)
    }

    fn after_preamble(preamble: &[u8]) -> Self {
        Self([0; CHECKSUM_BYTES]).over(preamble)
    }

    /// The bytes that add `record` to the file.
    pub(crate) fn frame(&mut self, record: &impl Serialize) -> Vec<u8> {
        let payload = postcard::to_stdvec(record).expect("records encode");
        let length = payload.len() as u32;
        let mut bytes = [length.to_le_bytes(), (!length).to_le_bytes()].concat();
        bytes.extend(payload);
        *self = self.over(&bytes);
        bytes.extend(self.0);
        bytes
    }

    fn over(self, bytes: &[u8]) -> Self {
        let hash = blake3::Hasher::new()
            .update(&self.0)
            .update(bytes)
            .finalize();
        Self(
            *hash
                .as_bytes()
                .first_chunk()
                .expect("a hash is longer than a checksum"),
        )
    }
}

/// What it takes to add to a journal.
#[derive(Clone, Copy)]
pub(crate) struct JournalEnd {
    pub(crate) format: Format,
    pub(crate) checksum: Checksum,
}

/// Reads records in order.
pub(crate) struct RecordReader<'a> {
    file: &'a [u8],
    pub(crate) format: Format,
    /// Where the last good record ends.
    pub(crate) offset: usize,
    pub(crate) checksum: Checksum,
}

impl<'a> RecordReader<'a> {
    pub(crate) fn new(file: &'a [u8]) -> Result<Self, FileError> {
        let rest = file.strip_prefix(MAGIC).ok_or(FileError::Foreign)?;
        let format = rest.first_chunk().ok_or(FileError::Truncated(file.len()))?;
        match u16::from_le_bytes(*format) {
            0 => Err(FileError::Damaged(MAGIC.len())),
            format if format > Format::LATEST.number() => Err(FileError::Newer),
            format => Ok(Self {
                file,
                format: Format(format),
                offset: PREAMBLE_BYTES,
                checksum: Checksum::after_preamble(&file[..PREAMBLE_BYTES]),
            }),
        }
    }

    pub(crate) fn at_end(&self) -> bool {
        self.offset == self.file.len()
    }

    /// The next record. One that a crash could have torn is `Truncated`, and any other `Damaged`:
    /// the length is stored twice so that the two cannot be confused.
    pub(crate) fn next<T: Deserialize<'a>>(&mut self) -> Result<T, FileError> {
        let rest = &self.file[self.offset..];
        let torn = FileError::Truncated(self.file.len());
        let damaged = FileError::Damaged(self.offset);
        let ([length, complement, ..], _) = rest.as_chunks() else {
            return Err(torn);
        };
        let length = u32::from_le_bytes(*length);
        if length != !u32::from_le_bytes(*complement) {
            return Err(if is_blank(&rest[8..]) { torn } else { damaged });
        }
        let Some((framed, after)) = rest.split_at_checked((length as usize).saturating_add(8))
        else {
            return Err(torn);
        };
        let (stored, after) = after.split_first_chunk().ok_or(torn.clone())?;
        let checksum = self.checksum.over(framed);
        if checksum.0 != *stored {
            return Err(if is_blank(after) { torn } else { damaged });
        }
        let record = postcard::from_bytes(&framed[8..]).map_err(|_| damaged)?;
        self.offset = self.file.len() - after.len();
        self.checksum = checksum;
        Ok(record)
    }
}

/// Whether nothing was ever written here. A file can grow before its contents reach the disk, so a
/// power cut can leave zeros from any byte to its end.
fn is_blank(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}
