//! Three peers meet in a lobby and play, while the packets between them are changed.

#![no_main]

use std::collections::VecDeque;
use std::time::Duration;

use ed25519_dalek::SigningKey;
use libfuzzer_sys::arbitrary::{self, Arbitrary};
use parlor_fuzz::Splice;
use parlor_player::{AnyGame, Game};
use parlor_rules::{Bot, Level, Seed, Untimed};
use parlor_table::{Effect, Lobby, LobbyEffect, Packet, PeerId, Request, Secrets, Table};

/// The host, a guest and a watcher.
const PEERS: u8 = 3;

#[derive(Arbitrary, Debug)]
enum Step {
    /// So many packets arrive as they were sent, up to 31.
    Deliver(u8),
    Change(Splice),
    /// The next packet is changed, and then arrives again as it was sent.
    Add(Splice),
    Lose,
    Wait {
        centiseconds: u8,
    },
    Relink(u8),
    GoOn(u8),
    Leave(u8),
}

struct Peer {
    key: SigningKey,
    id: PeerId,
    lobby: Lobby<AnyGame>,
    table: Option<Table<AnyGame>>,
}

type Wire = VecDeque<(PeerId, Packet)>;

impl Peer {
    fn new(number: u8) -> Self {
        let key = SigningKey::from_bytes(&[number; 32]);
        let (id, name) = (PeerId::of(&key), "Peer".parse().expect("that is a name"));
        let lobby = match number {
            0 => Lobby::host(id, name, Game::Gomoku.default_options(), Some(2), [0; 32])
                .expect("the options are valid"),
            _ => Lobby::join(id, name, number == 2, [number; 32]),
        };
        Self {
            key,
            id,
            lobby,
            table: None,
        }
    }

    fn receive(&mut self, now: Duration, from: PeerId, bytes: &[u8]) {
        self.lobby.receive(from, bytes);
        if let Some(table) = &mut self.table {
            table.receive(now, from, bytes);
        }
    }

    fn relink(&mut self, other: PeerId) {
        self.lobby.link_down(other);
        if let Some(table) = &mut self.table {
            table.link_down(other);
        }
        self.lobby.link_up(other);
    }

    fn poll(&mut self, now: Duration, wire: &mut Wire) {
        self.lobby.poll(now, 0);
        while let Some(effect) = self.lobby.next_effect() {
            match (effect, &mut self.table) {
                (LobbyEffect::Send(packet), _) => wire.push_back((self.id, packet)),
                (LobbyEffect::Met(peer), Some(table)) => table.link_up(now, peer),
                (LobbyEffect::Planned(plan), None)
                    if plan.member(self.id).is_some_and(|me| !me.ready) =>
                {
                    self.lobby.request(Request::Ready(true));
                }
                (LobbyEffect::Begin(charter), slot) => {
                    let secrets = Secrets::new(self.id.0);
                    let table = slot.insert(Table::new(now, self.key.clone(), charter, secrets));
                    self.lobby.met().for_each(|peer| table.link_up(now, peer));
                }
                _ => {}
            }
        }
        let Some(table) = &mut self.table else { return };
        for prompt in table.prompts() {
            let view = table
                .view(Some(prompt.awaited.seat))
                .expect("the game has begun");
            let action = AnyGame::think(&view, Level::Easy, Seed::from(0), &Untimed);
            table
                .act(prompt.awaited.seat, prompt.moment, action)
                .expect("bots play legally");
        }
        table.poll(now);
        table.standing();
        while let Some(effect) = table.next_effect() {
            if let Effect::Send(packet) = effect {
                wire.push_back((self.id, packet));
            }
        }
    }
}

struct Room {
    peers: Vec<Peer>,
    wire: Wire,
    now: Duration,
}

impl Room {
    fn deliver(&mut self, change: Option<&Splice>) {
        let Some((from, mut packet)) = self.wire.pop_front() else {
            return;
        };
        if let Some(change) = change {
            change.apply(&mut packet.bytes);
        }
        if let Some(peer) = self.peers.iter_mut().find(|peer| peer.id == packet.to) {
            peer.receive(self.now, from, &packet.bytes);
            peer.poll(self.now, &mut self.wire);
        }
    }

    /// Replaces the link between one peer and the next.
    fn relink(&mut self, number: u8) {
        let ends = [0, 1].map(|next| usize::from((number % PEERS + next) % PEERS));
        let [one, other] = self.peers.get_disjoint_mut(ends).expect("they are two");
        one.relink(other.id);
        other.relink(one.id);
    }

    fn table(&mut self, number: u8) -> Option<&mut Table<AnyGame>> {
        self.peers[usize::from(number % PEERS)].table.as_mut()
    }

    fn take(&mut self, step: Step) {
        for peer in &mut self.peers {
            peer.poll(self.now, &mut self.wire);
        }
        match step {
            Step::Deliver(count) => (0..count % 32).for_each(|_| self.deliver(None)),
            Step::Change(change) => self.deliver(Some(&change)),
            Step::Add(change) => {
                if let Some(next) = self.wire.front().cloned() {
                    self.wire.push_front(next);
                    self.deliver(Some(&change));
                }
            }
            Step::Lose => _ = self.wire.pop_front(),
            Step::Wait { centiseconds } => {
                self.now += Duration::from_millis(10) * centiseconds.into()
            }
            Step::Relink(number) => self.relink(number),
            Step::GoOn(number) => _ = self.table(number).map(|table| table.go_on(true)),
            Step::Leave(number) => _ = self.table(number).map(Table::leave),
        }
    }
}

libfuzzer_sys::fuzz_target!(|steps: Vec<Step>| {
    let peers = (0..PEERS).map(Peer::new).collect();
    let mut room = Room {
        peers,
        wire: Wire::new(),
        now: Duration::ZERO,
    };
    (0..PEERS).for_each(|number| room.relink(number));
    steps.into_iter().for_each(|step| room.take(step));
});
