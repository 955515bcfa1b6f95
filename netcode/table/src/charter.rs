//! What is agreed before a game begins.

use std::collections::BTreeSet;

use parlor_rules::{Hash, Level, Rules, Seat};
use serde::{Deserialize, Serialize};

use crate::{Name, PeerId};

/// A game's options and who sits where. Its hash names the game and begins the chain of turns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Charter<O> {
    /// Makes this game differ from every other, so that no signature carries over.
    pub nonce: [u8; 16],
    /// When the game began by its host's clock, in seconds since 1970. Only for display.
    pub began_unix_s: u64,
    /// The game and its options.
    pub options: O,
    /// One for each seat.
    pub seats: Vec<Occupant>,
}

/// Who plays a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Occupant {
    /// The peer that signs for the seat.
    pub peer: PeerId,
    /// The name of the person at that peer.
    pub name: Name,
    /// Set if a bot plays the seat on that peer.
    pub bot: Option<Level>,
}

impl<O: Serialize> Charter<O> {
    /// The game's name in signatures and files.
    pub fn id(&self) -> Hash {
        Hash::of("parlor charter", self)
    }

    /// Whether the rules accept these options, for this many seats.
    pub(crate) fn is_playable<R: Rules<Options = O>>(&self) -> bool {
        R::seats(&self.options).is_ok_and(|seats| usize::from(seats) == self.seats.len())
    }
}

/// Who plays each seat now.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Seating(pub(crate) Vec<Occupant>);

impl Seating {
    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.0.len() as u8)
    }

    pub(crate) fn peer(&self, seat: Seat) -> Option<PeerId> {
        Some(self.0.get(seat.index())?.peer)
    }

    pub(crate) fn seats_of(&self, peer: PeerId) -> impl Iterator<Item = Seat> {
        self.seats()
            .filter(move |&seat| self.peer(seat) == Some(peer))
    }

    /// The peers that hold a seat.
    pub(crate) fn players(&self) -> BTreeSet<PeerId> {
        self.0.iter().map(|occupant| occupant.peer).collect()
    }

    /// The peer whose bots take the seats of those `gone`: of the rest, the first with fewest seats.
    pub(crate) fn heir(&self, gone: &BTreeSet<PeerId>) -> Option<&Occupant> {
        let remaining = self.0.iter().filter(|seat| !gone.contains(&seat.peer));
        remaining.min_by_key(|seat| self.seats_of(seat.peer).count())
    }

    /// Gives the seats of those `gone` to their heir's bots, and says which seats those are.
    pub(crate) fn pass_on(&mut self, gone: &BTreeSet<PeerId>) -> Vec<Seat> {
        let heir = self.heir(gone).expect("someone remains").clone();
        let mut passed = Vec::new();
        for (seat, occupant) in self.seats().zip(&mut self.0) {
            if gone.contains(&occupant.peer) {
                let bot = Some(occupant.bot.unwrap_or_default());
                *occupant = Occupant {
                    bot,
                    ..heir.clone()
                };
                passed.push(seat);
            }
        }
        passed
    }
}
