//! Who is at the table, in the words that a screen shows.

use std::time::Duration;

use bevy::prelude::*;
use parlor_player::{Hold, Occupant, PeerId, Standing};
use parlor_rules::{Level, Seat, Ticks};

use crate::kit::text::tr;
use crate::wording;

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
    /// What is left on its clock, which runs only while it is awaited.
    pub(crate) time_left: Option<Duration>,
}

impl Sitter {
    /// A person who is neither here nor awaited, as in a replay.
    pub(crate) fn named(name: String) -> Self {
        Self {
            name,
            bot: None,
            here: false,
            away: false,
            awaited: false,
            time_left: None,
        }
    }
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
    /// The party at the start of a game, as the peer `me` sees it.
    pub(crate) fn live(occupants: &[Occupant], me: PeerId) -> Self {
        let sitter = |(occupant, name): (&Occupant, String)| Sitter {
            bot: occupant.bot,
            here: occupant.peer == me && occupant.bot.is_none(),
            ..Sitter::named(name)
        };
        let sitters: Vec<_> = occupants.iter().zip(names(occupants)).map(sitter).collect();
        let alone = occupants.iter().all(|occupant| occupant.peer == me);
        let solo = alone && sitters.iter().filter(|sitter| sitter.here).count() == 1;
        Self {
            sitters,
            solo,
            ..default()
        }
    }

    /// The party as it stands now.
    pub(crate) fn standing(standing: &Standing, me: PeerId) -> Self {
        let occupants: Vec<_> = standing
            .seats
            .iter()
            .map(|seat| seat.occupant.clone())
            .collect();
        let held = !matches!(standing.hold, None | Some(Hold::Busy { .. }));
        let mut party = Self {
            held,
            ..Self::live(&occupants, me)
        };
        for (sitter, seat) in party.sitters.iter_mut().zip(&standing.seats) {
            sitter.away = seat.away;
            sitter.awaited = seat.awaited;
            sitter.time_left = seat.time_left.map(Ticks::duration);
        }
        party
    }

    pub(crate) fn sitter(&self, seat: Seat) -> &Sitter {
        &self.sitters[seat.index()]
    }

    pub(crate) fn name(&self, seat: Seat) -> &str {
        &self.sitter(seat).name
    }

    /// Whether the player has a seat, and so a say.
    pub(crate) fn is_seated(&self) -> bool {
        self.sitters.iter().any(|sitter| sitter.here)
    }

    /// Whether `seat` can be called "you": no other seat is played at this screen.
    pub(crate) fn is_you(&self, seat: Seat) -> bool {
        self.sitter(seat).here && self.sitters.iter().filter(|sitter| sitter.here).count() == 1
    }
}

/// What to call each seat. Whoever shares a person's screen is a guest, and namesakes are numbered.
pub(crate) fn names(occupants: &[Occupant]) -> Vec<String> {
    let plain = |(seat, occupant): (usize, &Occupant)| match occupant.bot {
        Some(level) => wording::bot(level),
        None if occupants[..seat].contains(occupant) => tr!("seat-guest"),
        None => occupant.name.to_string(),
    };
    let names: Vec<String> = occupants.iter().enumerate().map(plain).collect();
    let count = |among: &[String], name| among.iter().filter(|other| *other == name).count();
    let numbered = names
        .iter()
        .enumerate()
        .map(|(seat, name)| match count(&names, name) {
            1 => name.clone(),
            _ => tr!(
                "seat-namesake",
                name = name,
                number = count(&names[..=seat], name)
            ),
        });
    numbered.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_seats_have_the_same_name() {
        let at_annas = |bot| Occupant {
            peer: PeerId([1; 32]),
            name: "Anna".parse().unwrap(),
            bot,
        };
        let easy = Some(Level::Easy);
        let names = names(&[None, easy, None, easy].map(at_annas));
        assert_eq!(names, ["Anna", "Easy bot 1", "Guest", "Easy bot 2"]);
    }
}
