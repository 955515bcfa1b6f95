//! Arranging a game.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use parlor_rules::{Level, Seat};

use super::showdown::{Options, Showdown};
use super::sim::{name, seconds};
use crate::{
    Charter, Lobby, LobbyEffect, PeerId, Place, Reaction, Rejection, Remark, Request, Score,
};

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
    /// For each listener, the speakers in order.
    heard: BTreeMap<usize, Vec<PeerId>>,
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

    fn end_game(&mut self, winners: &[Seat]) {
        for lobby in self.lobbies.values_mut() {
            lobby.game_over(Some(winners));
        }
        self.settle();
    }

    fn greet(&mut self, peer: usize) {
        let lobby = self.lobbies.get_mut(&peer).unwrap();
        lobby.say(Remark::Reaction(Reaction::Hello));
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
                    LobbyEffect::Said(by, _) => self.heard.entry(peer).or_default().push(by.peer),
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

    room.end_game(&[]);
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

#[test]
fn the_evening_is_scored_and_the_winner_stays_on_when_a_watcher_rotates_in() {
    let mut room = Room::new(2, None);
    room.join(1, false);
    room.join(2, true);
    (0..2).for_each(|peer| room.ask(peer, Request::Ready(true)));
    room.end_game(&[Seat(1)]);

    room.ask(2, Request::Rotate);
    assert_eq!(room.seats(2), [0, 1].map(id).map(Place::Person));
    room.ask(0, Request::Rotate);
    assert_eq!(room.seats(2), [2, 1].map(id).map(Place::Person));
    (0..3).for_each(|peer| room.ask(peer, Request::Ready(true)));
    assert_eq!(room.games[&2].len(), 2);
    room.end_game(&[Seat(1)]);

    room.ask(0, Request::Rotate);
    assert_eq!(room.seats(2), [2, 0].map(id).map(Place::Person));
    room.leave(0);
    let plan = room.lobbies[&2].plan().unwrap();
    let scores = [(1, 0), (2, 2), (1, 0)].map(|(played, won)| Score { played, won });
    assert_eq!([0, 1, 2].map(|peer| plan.score_of(id(peer))), scores);
}

#[test]
fn everyone_hears_a_remark_once_even_watchers_with_no_link_to_each_other() {
    let mut room = Room::new(2, None);
    room.join(1, false);
    for (watcher, other) in [(2, 3), (3, 2)] {
        room.join(watcher, true);
        room.lobbies.get_mut(&watcher).unwrap().link_down(id(other));
    }
    room.lobbies.get_mut(&2).unwrap().link_down(id(3));
    (0..4).for_each(|peer| room.greet(peer));
    for peer in 0..4 {
        assert_eq!(room.heard[&peer], [0, 1, 2, 3].map(id), "at {peer}");
    }
}

#[test]
fn nobody_can_speak_for_another_or_flood_the_table() {
    let mut room = Room::new(3, None);
    room.join(1, false);
    room.join(2, false);
    let hello_by = |peer| (4_u8, id(peer), Remark::Reaction(Reaction::Hello));
    let mut deliver = |from, by| {
        let bytes = postcard::to_stdvec(&hello_by(by)).unwrap();
        room.lobbies.get_mut(&2).unwrap().receive(id(from), &bytes);
    };
    for (from, by) in [(0, 1), (0, 2), (1, 0), (9, 9)] {
        deliver(from, by);
    }
    (0..100).for_each(|_| deliver(1, 1));
    room.settle();
    assert_eq!(room.heard[&2], [id(1); 8]);

    room.now += seconds(1);
    room.settle();
    room.greet(1);
    assert_eq!(room.heard[&2].len(), 9);
}

#[test]
fn only_the_host_removes_a_guest_and_the_table_is_then_locked_to_its_own() {
    let mut room = Room::new(3, None);
    room.join(1, false);
    room.join(2, false);
    room.ask(1, Request::Remove(id(2)));
    room.ask(1, Request::Lock(true));
    assert_eq!(room.lobbies[&1].plan().unwrap().admitted, None);

    room.ask(0, Request::Remove(id(2)));
    assert_eq!(room.rejected.remove(&2), Some(Rejection::ShutOut));
    assert_eq!(room.seats(1)[2], Place::Open);
    [1, 2].into_iter().for_each(|peer| room.leave(peer));
    (1..=3).for_each(|peer| room.join(peer, false));
    assert!(room.rejected.keys().eq(&[2, 3]));

    [2, 3].into_iter().for_each(|peer| room.leave(peer));
    room.ask(0, Request::Lock(false));
    room.join(3, false);
    assert_eq!(room.seats(1), [0, 1, 3].map(id).map(Place::Person));
}

#[test]
fn a_player_is_neither_removed_from_a_game_nor_locked_out_while_away() {
    let mut room = Room::new(2, Some(2));
    room.join(1, false);
    room.ask(1, Request::Ready(true));
    room.ask(0, Request::Remove(id(1)));
    room.leave(1);
    room.ask(0, Request::Lock(true));
    room.join(1, false);
    assert_eq!(room.rejected, BTreeMap::new());
    assert_eq!(room.seats(1), [0, 1].map(id).map(Place::Person));
}

#[test]
fn a_ready_that_arrives_after_the_start_asks_for_no_rematch() {
    let mut room = Room::new(2, None);
    room.join(1, false);
    for peer in [0, 1, 0, 1] {
        room.ask(peer, Request::Ready(true));
    }
    room.end_game(&[Seat(0)]);
    assert_eq!(room.games[&1].len(), 1);
}
