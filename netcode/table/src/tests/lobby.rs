//! Arranging a game.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use parlor_rules::{Level, Seat};

use super::showdown::{Options, Showdown};
use super::sim::{name, seconds};
use crate::{Charter, Lobby, LobbyEffect, PeerId, Place, Rejection, Request};

fn id(peer: usize) -> PeerId {
    PeerId([peer as u8; 32])
}

fn options(seats: u8) -> Options {
    Options {
        seats,
        remarks: 1,
        hands: 0,
        limit: None,
    }
}

/// Lobbies joined by perfect links. Peer 0 hosts.
#[derive(Default)]
struct Room {
    now: Duration,
    lobbies: BTreeMap<usize, Lobby<Showdown>>,
    games: BTreeMap<usize, Vec<Charter<Options>>>,
    rejected: BTreeMap<usize, Rejection>,
    turned_away: Vec<Rejection>,
}

impl Room {
    fn new(seats: u8, quorum: Option<u8>) -> Self {
        let mut room = Self::default();
        room.enter(
            0,
            Lobby::host(id(0), name(0), options(seats), quorum, [0; 32]).unwrap(),
        );
        room
    }

    fn join(&mut self, peer: usize, watch: bool) {
        self.enter(
            peer,
            Lobby::join(id(peer), name(peer), watch, [peer as u8; 32]),
        );
    }

    fn enter(&mut self, peer: usize, mut lobby: Lobby<Showdown>) {
        for (&other, theirs) in &mut self.lobbies {
            theirs.link_up(id(peer));
            lobby.link_up(id(other));
        }
        self.lobbies.insert(peer, lobby);
        self.settle();
    }

    fn leave(&mut self, peer: usize) {
        self.lobbies.remove(&peer);
        self.lobbies
            .values_mut()
            .for_each(|lobby| lobby.link_down(id(peer)));
        self.settle();
    }

    fn ask(&mut self, peer: usize, request: Request<Options>) {
        self.lobbies.get_mut(&peer).unwrap().request(request);
        self.settle();
    }

    fn settle(&mut self) {
        for peer in self.lobbies.keys().copied().collect::<Vec<_>>().repeat(5) {
            self.lobbies.get_mut(&peer).unwrap().poll(self.now, 0);
            while let Some(effect) = self.lobbies.get_mut(&peer).unwrap().next_effect() {
                match effect {
                    LobbyEffect::Send(packet) => {
                        if let Some(reader) = self.lobbies.get_mut(&usize::from(packet.to.0[0])) {
                            reader.receive(id(peer), &packet.bytes);
                        }
                    }
                    LobbyEffect::Begin(charter) => {
                        self.games.entry(peer).or_default().push(charter)
                    }
                    LobbyEffect::Rejected(why) => drop(self.rejected.insert(peer, why)),
                    LobbyEffect::TurnedAway(why) => self.turned_away.push(why),
                    LobbyEffect::Met(_) | LobbyEffect::Planned(_) => {}
                }
            }
        }
    }

    fn seats(&self, peer: usize) -> &[Place] {
        &self.lobbies[&peer].plan().unwrap().seats
    }
}

#[test]
fn a_game_begins_when_every_seat_is_filled_and_all_are_ready() {
    let mut room = Room::new(3, None);
    room.join(1, false);
    room.ask(0, Request::Ready(true));
    room.ask(1, Request::Sit(Seat(2)));
    room.ask(0, Request::Place(Seat(1), Place::Bot(Level::Hard)));
    assert!(room.games.is_empty());
    room.ask(1, Request::Ready(true));
    assert_eq!(room.games[&0], room.games[&1]);
    let seats: Vec<_> = room.games[&1][0]
        .seats
        .iter()
        .map(|seat| (seat.peer, seat.bot))
        .collect();
    assert_eq!(
        seats,
        [(id(0), None), (id(0), Some(Level::Hard)), (id(1), None)]
    );
}

#[test]
fn only_the_leader_changes_the_options_and_then_all_must_agree_anew() {
    let mut room = Room::new(2, None);
    room.join(1, false);
    room.ask(1, Request::Options(options(4)));
    room.ask(1, Request::Place(Seat(0), Place::Open));
    assert_eq!(room.seats(0), [Place::Person(id(0)), Place::Person(id(1))]);
    room.ask(1, Request::Ready(true));
    room.ask(
        0,
        Request::Options(Options {
            remarks: 9,
            ..options(2)
        }),
    );
    room.ask(0, Request::Ready(true));
    assert!(room.games.is_empty());
}

#[test]
fn bots_fill_the_table_once_the_quorum_sits() {
    let mut room = Room::new(4, Some(2));
    room.join(1, false);
    room.ask(1, Request::Ready(true));
    assert_eq!(
        room.games[&1][0]
            .seats
            .iter()
            .filter(|seat| seat.bot.is_some())
            .count(),
        2
    );
}

#[test]
fn a_full_table_takes_sixteen_watchers_and_no_more_players() {
    let mut room = Room::new(2, Some(2));
    room.join(1, false);
    room.join(2, false);
    room.leave(2);
    room.ask(1, Request::Ready(true));
    room.join(3, false);
    room.leave(3);
    (10..27).for_each(|watcher| room.join(watcher, true));
    assert_eq!(
        room.rejected,
        [
            (2, Rejection::Full),
            (3, Rejection::Full),
            (26, Rejection::Crowded)
        ]
        .into()
    );
    assert_eq!(room.games[&25], room.games[&0]);
}

#[test]
fn the_company_outlives_its_host_and_plays_again() {
    let mut room = Room::new(3, Some(3));
    for peer in [1, 2] {
        room.join(peer, false);
        room.ask(peer, Request::Ready(true));
    }
    room.leave(0);
    let charter = room.games[&0][0].clone();
    room.enter(0, Lobby::resume(id(0), name(0), charter, [9; 32]));
    assert_eq!(
        room.lobbies
            .values()
            .map(|lobby| lobby.plan().unwrap().leader)
            .collect::<BTreeSet<_>>(),
        [id(1)].into()
    );

    room.lobbies.values_mut().for_each(Lobby::game_over);
    (0..3).for_each(|peer| room.ask(peer, Request::Ready(true)));
    assert_eq!(room.games[&2].len(), 2);
    assert_ne!(room.games[&2][0].id(), room.games[&2][1].id());
    assert_eq!(room.games[&0].last(), room.games[&2].last());
}

#[test]
fn a_guest_whose_host_goes_before_the_game_is_told() {
    let mut room = Room::new(3, None);
    room.join(1, false);
    room.leave(0);
    room.now += seconds(7);
    room.settle();
    assert_eq!(room.rejected[&1], Rejection::HostLeft);
}

#[test]
fn the_handshake_names_the_one_who_must_update() {
    let hello = |protocol: u16, rules: u16| {
        postcard::to_stdvec(&(0_u8, protocol, vec![("showdown", rules)], "Peer 5", false)).unwrap()
    };
    for (protocol, rules, expected) in [
        (0, 1, Rejection::TheyMustUpdate(name(5))),
        (1, 0, Rejection::TheyMustUpdate(name(5))),
        (2, 1, Rejection::YouMustUpdate(name(5))),
        (1, 2, Rejection::YouMustUpdate(name(5))),
    ] {
        let mut room = Room::new(2, None);
        room.lobbies
            .insert(1, Lobby::join(id(1), name(1), false, [1; 32]));
        room.lobbies
            .values_mut()
            .for_each(|lobby| lobby.receive(id(5), &hello(protocol, rules)));
        room.settle();
        assert_eq!(
            (&room.rejected[&1], &room.turned_away[..]),
            (&expected, &[expected.clone()][..])
        );
        assert_eq!(room.seats(0)[1], Place::Open);
    }
}
