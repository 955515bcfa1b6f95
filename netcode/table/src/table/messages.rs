//! What the peers of one game say to each other.

use std::collections::VecDeque;

use ed25519_dalek::Signature;
use parlor_rules::{Data, Hash, Seat};
use serde::{Deserialize, Serialize};

use crate::ledger::{Entry, Head, SignedMove, Terms};
use crate::lockstep::Inputs;
use crate::secrets::SeatKey;
use crate::wire::Message;
use crate::{Channel, Moment, PeerId};

/// The start of a hash: enough to tell honest peers' games and turns apart.
pub(crate) type Mark = [u8; 8];

pub(crate) fn mark(hash: Hash) -> Mark {
    *hash.0.first_chunk().expect("a hash is longer than a mark")
}

/// Where a peer stands. It is repeated in every datagram, so none of it needs acknowledging.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Status {
    pub(crate) epoch: u64,
    /// The last turn that it has stored. This is its acknowledgement of that turn.
    pub(crate) head: Head,
    pub(crate) parent: Mark,
    pub(crate) kept: u32,
    /// The players that it cannot hear.
    pub(crate) unheard: Vec<PeerId>,
    pub(crate) pause: Pause,
    pub(crate) away: bool,
    pub(crate) leaving: bool,
    pub(crate) vote: Option<Vote>,
}

impl Status {
    /// Whether the peer has stored `head`, and at most one turn more.
    pub(crate) fn acknowledges(&self, head: Head) -> bool {
        self.head == head || self.is_one_past(head)
    }

    pub(crate) fn is_one_past(&self, head: Head) -> bool {
        self.head.number == head.number + 1 && self.parent == mark(head.hash)
    }
}

/// Whether play is paused. The greatest value that any player holds is the table's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Pause {
    pub(crate) serial: u32,
    pub(crate) by: Option<PeerId>,
}

/// A peer's signature for a removal that would follow the head in its status.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Vote {
    pub(crate) terms: Terms,
    pub(crate) signature: Signature,
}

/// The moves that one peer makes on one tick, for the turn after `parent`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Parcel<A> {
    pub(crate) parent: Hash,
    pub(crate) moves: Vec<SignedMove<A>>,
}

/// One peer's latest parcels, by the hashes that name them in its inputs.
pub(crate) struct Parcels<A>(VecDeque<(Hash, Parcel<A>)>);

impl<A: Serialize> Parcels<A> {
    /// A peer sends at most one for each seat and turn, and is never two turns ahead.
    const KEPT: usize = 16;

    pub(crate) fn new() -> Self {
        Self(VecDeque::new())
    }

    pub(crate) fn insert(&mut self, parcel: Parcel<A>) -> Hash {
        let id = Hash::of("parlor parcel", &parcel);
        if self.get(id).is_none() {
            self.0.truncate(Self::KEPT - 1);
            self.0.push_front((id, parcel));
        }
        id
    }

    pub(crate) fn get(&self, id: Hash) -> Option<&Parcel<A>> {
        self.0
            .iter()
            .find(|(held, _)| *held == id)
            .map(|(_, parcel)| parcel)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Datagram<A> {
    pub(crate) game: Mark,
    /// Rises with each datagram, so that an overtaken one can be dropped.
    pub(crate) serial: u64,
    pub(crate) status: Status,
    pub(crate) inputs: Option<Inputs>,
    /// The small parcels that `inputs` name.
    pub(crate) parcels: Vec<Parcel<A>>,
    pub(crate) preview: Option<Preview<A>>,
}

impl<A: Data> Message for Datagram<A> {
    const TAG: u8 = 2;
    const CHANNEL: Channel = Channel::Unreliable;
}

/// A move that is still being prepared. It is neither checked nor hashed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Preview<A> {
    pub(crate) moment: Moment,
    pub(crate) seat: Seat,
    pub(crate) action: A,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Letter<A> {
    pub(crate) game: Mark,
    pub(crate) content: Content<A>,
}

impl<A: Data> Message for Letter<A> {
    const TAG: u8 = 3;
    const CHANNEL: Channel = Channel::Reliable;
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Content<A> {
    /// A parcel too large for a datagram.
    Parcel(Parcel<A>),
    /// Asks for the turns that follow this one.
    Want {
        after: u32,
    },
    Turns {
        after: Head,
        entries: Vec<Entry<A>>,
    },
    /// The sender's state at a turn that is in dispute.
    Dump(Dump),
    /// Two different moves that one seat signed for this turn.
    TwoFaced {
        turn: u32,
        moves: Box<[SignedMove<A>; 2]>,
    },
    /// From a peer that leaves, to its heir alone.
    Bequest(Vec<SeatKey>),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Dump {
    pub(crate) head: Head,
    pub(crate) program: String,
    /// The shared state, which holds no secret.
    pub(crate) json: String,
}
