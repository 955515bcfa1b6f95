//! Gomoku and renju on a 15×15 board: the rules, computer players and record files.
//!
//! [`Gomoku`] is the game that a table plays and [`Record`] one that a file holds. Both stand on
//! [`Board`], which a [`RuleSet`] judges.

#![deny(clippy::float_arithmetic)]

mod action;
mod beginner;
mod board;
mod bot;
mod engine;
mod game;
mod options;
mod point;
mod record;
mod renju;
mod rule_set;
mod view;

pub use action::{Action, Choice, Offer, Refusal};
pub use board::{Board, Colour, Stone};
#[cfg(feature = "training")]
pub use engine::training;
pub use engine::{Analysis, Budget, Engine, Score};
pub use game::Gomoku;
pub use options::{Clock, Options};
pub use point::{NotAPoint, Point};
pub use record::{Fault, Place, Record, RecordError};
pub use renju::Forbidden;
pub use rule_set::RuleSet;
pub use view::{Ending, Outcome, Prompt, Question, View};
