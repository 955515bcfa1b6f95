//! The next game, while it is being arranged.

use std::collections::BTreeSet;

use parlor_rules::{Level, Rules, Seat};
use serde::{Deserialize, Serialize};

use crate::{Name, Occupant, PeerId};

/// The lobby as everyone sees it. The game starts once no seat is open and all who sit are ready.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan<O> {
    /// Who arranges the game, and runs its bots.
    pub leader: PeerId,
    /// The game and its options.
    pub options: O,
    /// One for each seat.
    pub seats: Vec<Place>,
    /// Everyone present, in order of arrival. Whoever has no seat will watch.
    pub members: Vec<Member>,
}

/// A seat in a [`Plan`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    /// The next to arrive takes it.
    Open,
    /// Someone at this peer. A peer with several seats plays hot-seat.
    Person(PeerId),
    /// A bot on the leader's peer.
    Bot(Level),
}

/// Someone in the lobby.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    /// Their key.
    pub peer: PeerId,
    /// Their name.
    pub name: Name,
    /// Whether they agree to the plan as it stands.
    pub ready: bool,
}

/// A change to the [`Plan`]. One that its sender may not make is ignored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Request<O> {
    /// The leader picks another game or other options. Everyone must agree anew.
    Options(O),
    /// The leader opens a seat, or gives it to a bot or to a member.
    Place(Seat, Place),
    /// Anyone moves to a seat that no person has.
    Sit(Seat),
    /// Anyone agrees to play, or takes that back.
    Ready(bool),
}

impl<O> Plan<O> {
    /// The member with this key.
    pub fn member(&self, peer: PeerId) -> Option<&Member> {
        self.members.iter().find(|member| member.peer == peer)
    }

    /// The peers at which a person sits.
    pub fn seated(&self) -> BTreeSet<PeerId> {
        let people = self.seats.iter().filter_map(|place| match place {
            Place::Person(peer) => Some(*peer),
            Place::Open | Place::Bot(_) => None,
        });
        people.collect()
    }

    /// Whether a plan from a peer is one that a lobby could have made.
    pub(super) fn is_sound<R: Rules<Options = O>>(&self) -> bool {
        let mut named = self.seated().into_iter().chain([self.leader]);
        R::seats(&self.options).is_ok_and(|seats| usize::from(seats) == self.seats.len())
            && self.members.len() <= super::MAX_MEMBERS
            && named.all(|peer| self.member(peer).is_some())
    }

    /// Gives a newcomer an open seat or else a bot's, if there is one.
    pub(super) fn seat(&mut self, peer: PeerId) -> bool {
        let open = self.seats.iter().position(|place| *place == Place::Open);
        let bot = || {
            self.seats
                .iter()
                .position(|place| matches!(place, Place::Bot(_)))
        };
        let seat = open.or_else(bot);
        seat.map(|seat| self.seats[seat] = Place::Person(peer))
            .is_some()
    }

    pub(super) fn unseat(&mut self, peer: PeerId) {
        for place in &mut self.seats {
            if *place == Place::Person(peer) {
                *place = Place::Open;
            }
        }
    }

    pub(super) fn unready(&mut self) {
        for member in &mut self.members {
            member.ready = false;
        }
    }

    pub(super) fn grant<R: Rules<Options = O>>(&mut self, from: PeerId, request: Request<O>) {
        let leads = from == self.leader;
        match request {
            Request::Options(options) if leads => {
                if let Ok(count) = R::seats(&options) {
                    self.options = options;
                    self.resize(count, R::pieces(&self.options) > 0);
                    self.unready();
                }
            }
            Request::Place(seat, place) if leads && seat.index() < self.seats.len() => {
                if let Place::Person(peer) = place {
                    if self.member(peer).is_none() {
                        return;
                    }
                    if R::pieces(&self.options) > 0 {
                        self.unseat(peer);
                    }
                }
                self.seats[seat.index()] = place;
            }
            Request::Sit(seat) => {
                if let Some(&vacated @ (Place::Open | Place::Bot(_))) = self.seats.get(seat.index())
                {
                    if let Some(old) = self.seats.iter_mut().find(|p| **p == Place::Person(from)) {
                        *old = vacated;
                    }
                    self.seats[seat.index()] = Place::Person(from);
                }
            }
            Request::Ready(ready) => {
                if let Some(member) = self.members.iter_mut().find(|m| m.peer == from) {
                    member.ready = ready;
                }
            }
            Request::Options(_) | Request::Place(..) => {}
        }
    }

    /// Fits the seats to another game. People who share a screen cannot have `hidden` pieces.
    fn resize(&mut self, count: u8, hidden: bool) {
        let mut seen = BTreeSet::new();
        for place in &mut self.seats {
            if matches!(*place, Place::Person(peer) if !seen.insert(peer) && hidden) {
                *place = Place::Open;
            }
        }
        self.seats.resize(usize::from(count), Place::Open);
        let seated = self.seated();
        for peer in seen.difference(&seated) {
            self.seat(*peer);
        }
    }

    /// Who plays each seat, once none is open.
    pub(super) fn occupants(&self) -> Option<Vec<Occupant>> {
        let occupant = |place: &Place| {
            let (peer, bot) = match *place {
                Place::Open => return None,
                Place::Person(peer) => (peer, None),
                Place::Bot(level) => (self.leader, Some(level)),
            };
            let name = self.member(peer)?.name.clone();
            Some(Occupant { peer, name, bot })
        };
        self.seats.iter().map(occupant).collect()
    }

    pub(super) fn all_ready(&self) -> bool {
        let mut needed = self.seated().into_iter().chain([self.leader]);
        needed.all(|peer| self.member(peer).is_some_and(|member| member.ready))
    }
}
