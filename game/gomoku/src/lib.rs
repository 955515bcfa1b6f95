//! Gomoku and renju: the rules, computer players and record files.
//!
//! [`Gomoku`] is a game being played at a table, and [`Record`] is a game read from a file. Both
//! put stones on a [`Board`], and a [`RuleSet`] decides what wins and what is forbidden.
//!
//! Those are all for the 15×15 board. A [`Reader`] opens other programs' files whole, as a
//! [`GameTree`] for each game: any [`BoardSize`] and [`Variant`], with variations and comments. A
//! [`GridEngine`] plays such games, and a table plays them in its [`second`] edition.

#![deny(clippy::float_arithmetic)]

mod action;
mod advice;
mod beginner;
mod board;
mod bot;
mod engine;
mod formats;
mod game;
mod grid;
mod named_opening;
mod options;
mod point;
mod read_error;
mod record;
mod renju;
mod rule_set;
pub mod second;
mod tree;
mod view;

pub use action::{Action, Offer, Refusal, Swap2Choice};
pub use advice::{Advice, Reason};
pub use board::{Board, Colour, Stone};
#[cfg(any(test, feature = "training"))]
pub use engine::training;
pub use engine::{Analysis, Budget, Engine, GridEngine, Inquiry, Line, Score};
pub use formats::{ReadGame, ReadOptions, Reader, TextEncoding, UnknownEncoding, Unwritable};
pub use game::Gomoku;
pub use grid::{BadBoardSize, BoardSize, Grid, Intersection, Placement};
pub use named_opening::NamedOpening;
pub use options::{Options, TimeControl};
pub use point::{NotAPoint, Point};
pub use read_error::{ReadError, ReadFault, ReadWarning};
pub use record::{FileLocation, Record, RecordError, RecordFault};
pub use renju::Forbidden;
pub use rule_set::{RuleSet, Variant};
pub use tree::{GameTree, Mark, Node};
pub use view::{Ending, Outcome, Prompt, Question, View};

// Earlier names, kept so that programs that use them still compile.
pub use self::{
    FileLocation as Place, RecordFault as Fault, Swap2Choice as Choice, TimeControl as Clock,
};
