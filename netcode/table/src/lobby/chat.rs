//! What the company says to each other. None of it is hashed or stored.

use std::collections::BTreeMap;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::name::controls_layout;
use crate::wire::Message;
use crate::{Channel, PeerId};

/// A speaker is heard this many times in a row, and after that once in each [`BREATH`].
const BURST: u32 = 8;
const BREATH: Duration = Duration::from_secs(1);

/// Something said at the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Remark {
    /// Typed words.
    Text(Line),
    /// A set phrase, which each reads in their own language.
    Reaction(Reaction),
}

/// What can be said with one tap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is its own phrase")]
pub enum Reaction {
    Hello,
    WellPlayed,
    Oops,
    Thinking,
    Thanks,
    GoodGame,
}

/// One line of chat, safe to print in a terminal or a window.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Line(String);

/// A text is not a [`Line`]: it is blank, or too long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a line of chat has from 1 to {} characters", Line::MAX_CHARS)]
pub struct LineError;

impl Line {
    /// The longest line, in characters.
    pub const MAX_CHARS: usize = 200;

    /// The line as text.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Line {
    type Err = LineError;

    /// Pasted text often has line breaks and tabs in it, and these become spaces.
    fn from_str(text: &str) -> Result<Self, LineError> {
        if text.chars().nth(Self::MAX_CHARS).is_some() {
            return Err(LineError);
        }
        match text.replace(controls_layout, " ").trim() {
            "" => Err(LineError),
            line => Ok(Self(line.to_owned())),
        }
    }
}

impl TryFrom<String> for Line {
    type Error = LineError;

    fn try_from(text: String) -> Result<Self, LineError> {
        text.parse()
    }
}

/// Comes from the speaker; or from the leader, to a watcher who has no link to the speaker.
#[derive(Serialize, Deserialize)]
pub(super) struct Said {
    pub(super) by: PeerId,
    pub(super) remark: Remark,
}

impl Message for Said {
    const TAG: u8 = 4;
    const CHANNEL: Channel = Channel::Reliable;
}

/// Keeps any one speaker from flooding the others.
#[derive(Default)]
pub(super) struct Floor {
    /// When each will have their whole [`BURST`] again.
    rested_at: BTreeMap<PeerId, Duration>,
}

impl Floor {
    pub(super) fn grants(&mut self, now: Duration, speaker: PeerId) -> bool {
        self.rested_at.retain(|_, at| *at > now);
        let rested_at = self.rested_at.entry(speaker).or_insert(now);
        let granted = *rested_at < now + BREATH * BURST;
        if granted {
            *rested_at += BREATH;
        }
        granted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_keeps_its_words_and_loses_what_would_command_a_screen() {
        let parse = |text: &str| text.parse::<Line>().map(|line| line.0);
        assert_eq!(parse(" 好球！<b>\r\n"), Ok("好球！<b>".to_owned()));
        assert_eq!(parse("a\n\x1b[2J\u{202e}b"), Ok("a  [2J b".to_owned()));
        assert_eq!(parse(&"好".repeat(200)), Ok("好".repeat(200)));
        assert_eq!(parse(&"x".repeat(201)), Err(LineError));
        assert_eq!(parse(" \t"), Err(LineError));
        let from_a_peer = postcard::to_stdvec(&"x".repeat(201)).unwrap();
        assert!(postcard::from_bytes::<Line>(&from_a_peer).is_err());
    }
}
