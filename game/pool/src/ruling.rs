//! What the referee says.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Ball, Choice, Group};

/// The referee's word on a turn. It prints as a sentence about the player who acted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ruling {
    /// A ball was legally potted, and the player shoots again.
    Potted,
    /// The same, and it settled the groups.
    TookGroup(Group),
    /// None of the player's balls was potted.
    Missed,
    /// Balls dropped, but not the called one in the called pocket.
    NotAsCalled,
    /// A safety was called.
    Safety,
    /// The break potted nothing and sent fewer than four balls to a rail.
    WeakBreak,
    /// The 8 dropped on a legal break.
    EightOnBreak,
    /// A foul that does not lose the rack.
    Foul(Foul),
    /// The 8 was legally potted.
    WonRack,
    /// The 8 left the table wrongly.
    LostRack(Loss),
    /// A question was answered.
    Chose(Choice),
    /// A stalemate was proposed.
    OfferedStalemate,
    /// The player gave up the match.
    Resigned,
}

/// Why a shot is a foul. Of several, the referee names the first in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Foul {
    /// The cue ball was potted.
    Scratch,
    /// This ball left the table.
    OffTable(Ball),
    /// The cue ball touched no ball.
    NoContact,
    /// The cue ball touched this ball first.
    WrongBallFirst(Ball),
    /// From behind the head string, the cue ball hit a ball there without first crossing it.
    BehindHeadString,
    /// After the contact, no ball was potted or reached a rail.
    NoRail,
    /// The shot clock ran out.
    OutOfTime,
}

/// How a player loses a rack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Loss {
    /// The 8 was potted while balls of the group remained.
    EightEarly,
    /// The 8 was potted in the same shot as the last ball of the group.
    EightWithLastBall,
    /// The 8 was potted on this foul.
    EightOnFoul(Foul),
    /// The 8 dropped into a pocket for which it was not called.
    EightNotAsCalled,
    /// The 8 was driven off the table.
    EightOffTable,
}

/// A choice that a player must make before play goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Question {
    /// The opponent's break was weak.
    WeakBreak,
    /// The opponent fouled on the break.
    FoulBreak,
    /// The player's own legal break potted the 8.
    EightOnBreak,
    /// The opponent potted the 8 on a foul break.
    EightOnFoulBreak,
    /// The opponent offers a stalemate.
    Stalemate,
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Potted => "Potted a ball and shoots again.",
            Self::TookGroup(group) => return write!(f, "Takes {group} and shoots again."),
            Self::Missed => "Potted no ball of their own.",
            Self::NotAsCalled => "The called ball did not drop in the called pocket.",
            Self::Safety => "Played a safety.",
            Self::WeakBreak => "Weak break: no ball dropped and fewer than four reached a rail.",
            Self::EightOnBreak => "Potted the 8 on the break.",
            Self::Foul(foul) => return write!(f, "Foul: {foul}."),
            Self::WonRack => "Potted the 8 and wins the rack.",
            Self::LostRack(loss) => return write!(f, "Loses the rack: {loss}."),
            Self::Chose(Choice::TakeTable) => "Takes the table as it lies.",
            Self::Chose(Choice::TakeBallInHand) => "Takes ball in hand behind the head string.",
            Self::Chose(Choice::Break) => "Chooses to break a new rack.",
            Self::Chose(Choice::HaveOpponentBreak) => "Has the opponent break again.",
            Self::Chose(Choice::AcceptStalemate) => "Agrees to a stalemate.",
            Self::Chose(Choice::DeclineStalemate) => "Declines the stalemate.",
            Self::OfferedStalemate => "Offers a stalemate.",
            Self::Resigned => "Resigns.",
        })
    }
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Scratch => "the cue ball was potted",
            Self::OffTable(ball) => return write!(f, "{ball} left the table"),
            Self::NoContact => "the cue ball touched no ball",
            Self::WrongBallFirst(ball) => return write!(f, "{ball} was hit first"),
            Self::BehindHeadString => "the cue ball hit a ball before crossing the head string",
            Self::NoRail => "no ball dropped or reached a rail after the contact",
            Self::OutOfTime => "the shot clock ran out",
        })
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::EightEarly => "the 8 was potted too early",
            Self::EightWithLastBall => "the 8 was potted with the last ball of the group",
            Self::EightOnFoul(foul) => return write!(f, "the 8 dropped on a foul, as {foul}"),
            Self::EightNotAsCalled => "the 8 dropped in a pocket that was not called",
            Self::EightOffTable => "the 8 left the table",
        })
    }
}
