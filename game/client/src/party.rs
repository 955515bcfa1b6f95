//! Who is at the table, in the words that a screen shows.

use std::time::Duration;

use bevy::prelude::*;
use parlor_rules::{Level, Seat};

/// Who plays one seat.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sitter {
    /// Unlike that of any other seat.
    pub(crate) name: String,
    pub(crate) bot: Option<Level>,
    /// Whether a person at this screen owns the seat.
    pub(crate) here: bool,
    /// Whether its owner has left it to a bot for now.
    pub(crate) away: bool,
    /// Whether its answer is due in the latest scene, which the screen may not have reached.
    pub(crate) awaited: bool,
    /// What is left on its clock while it is awaited.
    pub(crate) time_left: Option<Duration>,
}

/// The people and bots of the game on the screen.
#[derive(Resource, Clone, Debug, Default)]
pub(crate) struct Party {
    /// One for each seat.
    pub(crate) sitters: Vec<Sitter>,
    /// Whether play stands still, for a pause or a missing player.
    pub(crate) held: bool,
    /// Whether the game is a recording.
    pub(crate) replay: bool,
    /// Whether one person plays with nobody but bots, and so may ask for hints.
    pub(crate) solo: bool,
}

impl Party {
    pub(crate) fn sitter(&self, seat: Seat) -> &Sitter {
        &self.sitters[seat.index()]
    }

    pub(crate) fn name(&self, seat: Seat) -> &str {
        &self.sitter(seat).name
    }

    /// Whether `seat` can be called "you": no other seat is played at this screen.
    pub(crate) fn is_you(&self, seat: Seat) -> bool {
        self.sitter(seat).here && self.sitters.iter().filter(|sitter| sitter.here).count() == 1
    }
}
