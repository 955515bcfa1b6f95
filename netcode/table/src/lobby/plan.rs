//! The next game, while it is being arranged.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use parlor_rules::{Level, Rules, Seat};
use serde::{Deserialize, Serialize};

use crate::{Name, Occupant, PeerId};

/// Past this many, the scores of those who have gone are forgotten.
const MAX_SCORES: usize = 64;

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
    /// How the evening has gone for those who have played. It waits for one who drops out.
    pub scores: BTreeMap<PeerId, Score>,
    /// While the table is locked, the only peers that may come to it.
    pub admitted: Option<BTreeSet<PeerId>>,
}

/// One person's games at this table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// How many they have finished.
    pub played: u16,
    /// How many of those they won.
    pub won: u16,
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
#[non_exhaustive]
pub enum Request<O> {
    /// The leader picks another game or other options. Everyone must agree anew.
    Options(O),
    /// The leader opens a seat, or gives it to a bot or to a member.
    Place(Seat, Place),
    /// Anyone moves to a seat that no person has.
    Sit(Seat),
    /// Anyone agrees to play, or takes that back.
    Ready(bool),
    /// The leader seats those who have none: in open seats, then bots', then the seats of those
    /// who have played at least as much.
    Rotate,
    /// The leader keeps out all but those who belong to the table now, or opens it again.
    Lock(bool),
    /// The leader sends away a member who is not in a game. They still hold the invite, so this
    /// also locks the table.
    Remove(PeerId),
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

    /// How the evening has gone for `peer`.
    pub fn score_of(&self, peer: PeerId) -> Score {
        self.scores.get(&peer).copied().unwrap_or_default()
    }

    pub(super) fn admits(&self, peer: PeerId) -> bool {
        self.admitted
            .as_ref()
            .is_none_or(|keys| keys.contains(&peer))
    }

    /// Whether a plan from a peer is one that a lobby could have made.
    pub(super) fn is_sound<R: Rules<Options = O>>(&self) -> bool {
        let mut named = self.seated().into_iter().chain([self.leader]);
        R::seats(&self.options).is_ok_and(|seats| usize::from(seats) == self.seats.len())
            && self.members.len() <= super::MAX_MEMBERS
            && self.scores.len() <= MAX_SCORES
            && self.admitted.iter().flatten().count() <= super::MAX_MEMBERS + MAX_SCORES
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

    pub(super) fn dismiss(&mut self, peer: PeerId) {
        self.unseat(peer);
        self.members.retain(|member| member.peer != peer);
    }

    /// Those who are in the game or have played tonight belong, even while their link is down.
    fn lock(&mut self, playing: &[Occupant]) -> &mut BTreeSet<PeerId> {
        let members = self.members.iter().map(|member| member.peer);
        let players = playing.iter().map(|seat| seat.peer);
        let belonging = members.chain(players).chain(self.scores.keys().copied());
        self.admitted.get_or_insert_with(|| belonging.collect())
    }

    /// Counts a game for each peer at which a person played it.
    pub(super) fn score(&mut self, seats: &[Occupant], winners: &[Seat]) {
        let mut players = BTreeMap::<PeerId, bool>::new();
        for (seat, occupant) in (0..).map(Seat).zip(seats) {
            if occupant.bot.is_none() {
                *players.entry(occupant.peer).or_default() |= winners.contains(&seat);
            }
        }
        for (peer, won) in players {
            let score = self.scores.entry(peer).or_default();
            score.played = score.played.saturating_add(1);
            score.won = score.won.saturating_add(won.into());
        }
        if self.scores.len() > MAX_SCORES {
            let members = &self.members;
            (self.scores).retain(|&peer, _| members.iter().any(|member| member.peer == peer));
        }
    }

    /// Of two who have played as often, the one who has won more stays on.
    fn rotate(&mut self) {
        let mut seated = self.seated();
        let members = self.members.iter().map(|member| member.peer);
        let mut waiting: Vec<PeerId> = members.filter(|peer| !seated.contains(peer)).collect();
        waiting.sort_by_key(|&peer| self.score_of(peer).played);
        for peer in waiting {
            if self.seat(peer) {
                continue;
            }
            let due_a_rest = |&sitter: &PeerId| {
                let Score { played, won } = self.score_of(sitter);
                (played, Reverse(won))
            };
            let played = self.score_of(peer).played;
            let sitters = seated.iter().copied();
            let sitters = sitters.filter(|&sitter| self.score_of(sitter).played >= played);
            if let Some(sitter) = sitters.max_by_key(due_a_rest) {
                seated.remove(&sitter);
                self.unseat(sitter);
                self.seat(peer);
            }
        }
    }

    pub(super) fn unready(&mut self) {
        for member in &mut self.members {
            member.ready = false;
        }
    }

    /// `playing` has the seats of the game that is under way, if one is.
    pub(super) fn grant<R: Rules<Options = O>>(
        &mut self,
        from: PeerId,
        request: Request<O>,
        playing: &[Occupant],
    ) {
        let leads = from == self.leader;
        let may_go = |peer| peer != from && playing.iter().all(|seat| seat.peer != peer);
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
            Request::Rotate if leads => {
                self.rotate();
                self.unready();
            }
            Request::Lock(true) if leads => {
                self.lock(playing);
            }
            Request::Lock(false) if leads => self.admitted = None,
            Request::Remove(peer) if leads && may_go(peer) => {
                self.lock(playing).remove(&peer);
                self.scores.remove(&peer);
                self.dismiss(peer);
            }
            _ => {}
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
