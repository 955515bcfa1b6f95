//! Mahjong: each discard, call and pass, judged on what its seat could see and on nothing else.

mod judge;

use std::fmt;

use parlor_mahjong::{Claim, Fan, Tile, View};

pub use self::judge::forecast;
pub(crate) use self::judge::{TileJudge, winnings};

/// What the coach found about one decision.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// What the seat could see.
    pub view: View,
    /// What it did.
    pub played: Prospect,
    /// What was best.
    pub best: Prospect,
    /// Why.
    pub reason: Reason,
}

/// A choice, and what it leaves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prospect {
    /// The choice.
    pub choice: Choice,
    /// The chance of then winning the hand, from 0 to 100.
    pub win_percent: f64,
    /// The chance that it gives another player their winning tile, from 0 to 100.
    pub danger_percent: f64,
    /// After a discard or a pass, how many tiles the nearest hand that may win still lacks.
    pub distance: Option<u8>,
    /// After a discard or a pass, the chief fan of the likeliest such hand, unless it has only small ones.
    pub aim: Option<Fan>,
    /// The points that the seat can expect from this hand.
    pub points: f64,
}

/// What a seat can decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// To discard this tile.
    Discard(Tile),
    /// To let the tile on offer go.
    Pass,
    /// To call for the tile on offer, or to declare a kong or a win in its own turn.
    Call(Claim),
    /// To make its chow with these two tiles.
    ChowWith([Tile; 2]),
}

/// Why a decision got its verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It lost little or nothing.
    Sound,
    /// The seat could have won.
    MissedWin,
    /// Most was lost by the risk of giving away a winning tile.
    Dangerous,
    /// It left the hand further from a win.
    Further {
        /// The tiles that the hand then lacked.
        played: u8,
        /// Those that it would have lacked.
        best: u8,
    },
    /// It left fewer or less likely ways to win.
    Narrower,
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Discard(tile) => tile.fmt(f),
            Self::Pass => f.write_str("pass"),
            Self::Call(Claim::Chow) => f.write_str("chow"),
            Self::Call(Claim::Pung) => f.write_str("pung"),
            Self::Call(Claim::Kong) => f.write_str("kong"),
            Self::Call(Claim::Win) => f.write_str("win"),
            Self::ChowWith([one, other]) => write!(f, "chow with {one} {other}"),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (played, best) = (self.played, self.best);
        match self.reason {
            Reason::Sound if played == best => return write!(f, "The coach finds nothing better."),
            Reason::Sound => return write!(f, "It loses little against {}.", best.choice),
            Reason::MissedWin => {
                return write!(f, "The hand could have won {:.0} points.", best.points);
            }
            Reason::Dangerous => {
                let [played, best] = [played, best].map(|it| it.danger_percent);
                return write!(
                    f,
                    "It had a {played:.0}% risk of dealing in, against {best:.0}%."
                );
            }
            Reason::Further { played, best } => {
                write!(
                    f,
                    "It left the hand {played} tiles from a win, and not {best}."
                )?;
            }
            Reason::Narrower => write!(f, "It left fewer ways to win.")?,
        }
        let [from, to] = [best, played].map(|it| it.win_percent);
        write!(
            f,
            " The chance of winning the hand fell from {from:.0}% to {to:.0}%."
        )?;
        (best.aim).map_or(Ok(()), |fan| write!(f, " The fan to aim for was {fan}."))
    }
}
