//! What the players agree before a game or a match.

use std::ops::RangeInclusive;

use parlor_rules::{Level, Seat, Ticks};
use serde::{Deserialize, Serialize};

use super::action::Refusal;
use super::opening::OpeningRule;
use crate::{BoardSize, TimeControl, Variant};

pub(super) const SEATS: u8 = 2;

/// The terms of play. By default it is one untimed game of freestyle on 15×15.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Options {
    /// One of [`Options::SIZES`].
    pub size: BoardSize,
    /// What wins and what is forbidden.
    pub variant: Variant,
    /// How the first stones are placed, and the colours settled.
    pub opening: OpeningRule,
    /// Whether a player may pass. Two passes in a row draw the game.
    pub passing: bool,
    /// Who places the first stone of the first game; `None` leaves it to chance. The seats then take
    /// turns at that.
    pub first: Option<Seat>,
    /// Each seat's time for a game; `None` for no clocks.
    pub clock: Option<TimeControl>,
    /// The most that one move may take, whatever is left on the clock.
    pub move_limit: Option<Ticks>,
    /// The length of the match, within [`Options::GAMES`]. It ends early once it is decided.
    pub games: u8,
    /// How well a medium bot plays here.
    pub medium: BotLevel,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            size: BoardSize::STANDARD,
            variant: Variant::Freestyle,
            opening: OpeningRule::Free,
            passing: false,
            first: None,
            clock: None,
            move_limit: None,
            games: 1,
            medium: BotLevel::MEDIUM,
        }
    }
}

impl Options {
    /// The boards that a table has.
    pub const SIZES: [BoardSize; 3] = [
        BoardSize::STANDARD,
        BoardSize::square(19),
        BoardSize::square(20),
    ];
    /// How many games a match may have.
    pub const GAMES: RangeInclusive<u8> = 1..=25;

    /// How well a bot of this `level` plays here.
    pub fn bot_level(&self, level: Level) -> BotLevel {
        match level {
            Level::Easy => BotLevel::EASY,
            Level::Medium => self.medium,
            Level::Hard => BotLevel::HARD,
        }
    }

    /// How many lines from the centre the stone after `played` moves may lie, if that is limited.
    pub(super) fn reach(&self, played: usize) -> Option<u8> {
        let limited_moves = match self.opening {
            OpeningRule::Free => usize::from(self.variant == Variant::Renju),
            OpeningRule::Swap2 => 0,
            OpeningRule::Soosyrv8 => 3,
            OpeningRule::Taraguchi10 => 5,
        };
        (played < limited_moves).then_some(played as u8)
    }

    pub(super) fn check(&self) -> Result<(), Refusal> {
        let initial = self.clock.map(|clock| clock.initial);
        let mut times = initial.into_iter().chain(self.move_limit);
        if self.first.is_some_and(|seat| seat.0 >= SEATS) {
            Err(Refusal::NoSuchSeat)
        } else if times.any(|time| time < Ticks::from_seconds(1)) {
            Err(Refusal::ClockTooShort)
        } else if !Self::SIZES.contains(&self.size) {
            Err(Refusal::NoSuchBoard)
        } else if !Self::GAMES.contains(&self.games) {
            Err(Refusal::MatchLength)
        } else if self.opening.needs_renju() && self.variant != Variant::Renju {
            Err(Refusal::OpeningNeedsRenju)
        } else {
            Ok(())
        }
    }
}

/// One of the bot's eight levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct BotLevel(u8);

impl BotLevel {
    /// Level 1, the weakest.
    pub const EASY: Self = Self(1);
    /// What a medium bot plays at, unless [`Options::medium`] says otherwise.
    pub const MEDIUM: Self = Self(3);
    /// Level 8, the strongest.
    pub const HARD: Self = Self(8);

    /// Weakest first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (Self::EASY.0..=Self::HARD.0).map(Self)
    }
}

impl TryFrom<u8> for BotLevel {
    type Error = Refusal;

    fn try_from(number: u8) -> Result<Self, Refusal> {
        let level = Self::all().find(|level| level.0 == number);
        level.ok_or(Refusal::NoSuchLevel)
    }
}

impl From<BotLevel> for u8 {
    fn from(level: BotLevel) -> Self {
        level.0
    }
}

pub(super) fn other(seat: Seat) -> Seat {
    Seat(seat.0 ^ 1)
}
