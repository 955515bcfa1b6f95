//! A simulated table: real [`Table`]s, with the clock, the network and the disks made up.

mod auditor;
mod liar;
mod network;
mod person;

use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::time::Duration;

use ed25519_dalek::SigningKey;
use parlor_rules::{Bot, Generator, Hash, Level, Seat, Seed, Untimed};

use self::auditor::{Auditor, Disk, Sender};
pub(super) use self::network::Conditions;
use self::network::{Arrival, Network};
use self::person::Wait;
use super::showdown::MISCOUNTS;
use crate::{
    Absence, Charter, Effect, FileError, Hold, Name, Occupant, PeerId, Recording, Secrets, Table,
};

const LINK_CHECK: Duration = Duration::from_millis(100);

pub(super) const fn ms(millis: u32) -> Duration {
    Duration::from_millis(millis as u64)
}

pub(super) const fn seconds(seconds: u32) -> Duration {
    Duration::from_secs(seconds as u64)
}

pub(super) fn name(peer: usize) -> Name {
    format!("Peer {peer}").parse().unwrap()
}

pub(super) struct SimPeer<R: Bot> {
    pub(super) key: SigningKey,
    pub(super) table: Option<Table<R>>,
    pub(super) disk: Disk,
    /// Whether a bot answers for it.
    pub(super) plays_itself: bool,
    /// A dishonest peer is not held to the promises.
    pub(super) honest: bool,
    pub(super) miscounts: bool,
    /// It is killed in the middle of this write from now.
    pub(super) writes_left: Option<u32>,
    /// Sabotage: its disk takes writes only after the packets behind them have gone.
    pub(super) syncs_late: bool,
    pub(super) reports: Vec<(u32, String)>,
    pub(super) notices: Vec<(Name, Absence)>,
    pub(super) kept: u32,
    wake_at: Duration,
    answer_at: Option<Duration>,
    /// For how long its bot has thought in the whole game.
    thought: Duration,
    wait: Wait,
}

/// What can happen to a peer's files while it is not running.
#[derive(Clone, Copy, Debug)]
pub(super) enum Damage {
    /// The journal loses so many bytes from its end.
    Cut(usize),
    /// They become zeros.
    Zeroed(usize),
    JournalLost,
    /// The secrets go too.
    AllLost,
}

/// Changes a packet from one peer to another on its way.
pub(super) type Interceptor = Box<dyn FnMut(usize, usize, &mut Vec<u8>)>;

pub(super) struct Sim<R: Bot> {
    pub(super) now: Duration,
    pub(super) chance: Generator,
    pub(super) network: Network,
    pub(super) peers: Vec<SimPeer<R>>,
    pub(super) charter: Charter<R::Options>,
    pub(super) interceptor: Option<Interceptor>,
    /// The longest that a bot takes to answer.
    pub(super) thinking_ms: u32,
    /// How long the next honest bot to answer takes instead.
    pub(super) long_thought: Option<Duration>,
    pub(super) think: fn(&R::View, &mut Generator) -> R::Action,
    /// Whether people attend the honest peers: they end a pause, go on without the `suspect` when it
    /// is shown as absent, and fail the test if a wait gives them no cause and no choice.
    attended: bool,
    pub(super) suspect: Option<usize>,
    /// Whether nothing but the suspect is at fault any more.
    pub(super) is_calm: bool,
    ids: Vec<PeerId>,
    auditor: Auditor,
    links_checked_at: Duration,
}

impl<R: Bot> Sim<R> {
    /// A table whose seats go round `players` peers; any beyond the first of each are bots'.
    pub(super) fn new(options: R::Options, players: usize, seed: u64) -> Self {
        let seed = Seed::from(seed);
        let occupant = |seat: usize| Occupant {
            peer: PeerId::of(&Self::key(seat % players)),
            name: name(seat % players),
            bot: (seat >= players).then_some(Level::Easy),
        };
        let seats = (0..usize::from(R::seats(&options).unwrap()))
            .map(occupant)
            .collect();
        let mut sim = Self {
            now: Duration::ZERO,
            chance: Generator::new(seed.derive("peers", 0)),
            network: Network::new(Generator::new(seed.derive("network", 0))),
            peers: Vec::new(),
            charter: Charter {
                nonce: *seed.0.first_chunk().unwrap(),
                began_unix_s: 0,
                options,
                seats,
            },
            interceptor: None,
            thinking_ms: 100,
            long_thought: None,
            think: |view, chance| R::think(view, Level::Easy, Seed::from(chance.bits()), &Untimed),
            attended: false,
            suspect: None,
            is_calm: false,
            ids: Vec::new(),
            auditor: Auditor::default(),
            links_checked_at: Duration::ZERO,
        };
        for _ in 0..players {
            sim.add_peer();
        }
        sim
    }

    pub(super) fn key(peer: usize) -> SigningKey {
        static KEYS: LazyLock<Vec<SigningKey>> = LazyLock::new(|| {
            (1..=20)
                .map(|byte| SigningKey::from_bytes(&[byte; 32]))
                .collect()
        });
        KEYS[peer].clone()
    }

    /// Starts another peer, which watches unless it has a seat.
    pub(super) fn add_peer(&mut self) -> usize {
        let (index, key) = (self.peers.len(), Self::key(self.peers.len()));
        self.ids.push(PeerId::of(&key));
        self.peers.push(SimPeer {
            key,
            table: None,
            disk: Disk::default(),
            plays_itself: true,
            honest: true,
            miscounts: false,
            writes_left: None,
            syncs_late: false,
            reports: Vec::new(),
            notices: Vec::new(),
            kept: 0,
            wake_at: Duration::ZERO,
            answer_at: None,
            thought: Duration::ZERO,
            wait: Wait::default(),
        });
        self.restart(index);
        index
    }

    pub(super) fn id(&self, peer: usize) -> PeerId {
        self.ids[peer]
    }

    /// Leaves every answer to the test.
    pub(super) fn stop_bots(&mut self) {
        for peer in &mut self.peers {
            (peer.plays_itself, peer.answer_at) = (false, None);
        }
    }

    pub(super) fn table(&self, peer: usize) -> &Table<R> {
        self.peers[peer]
            .table
            .as_ref()
            .expect("the peer is running")
    }

    /// For giving a peer a command.
    pub(super) fn at(&mut self, peer: usize) -> &mut Table<R> {
        self.peers[peer].wake_at = self.now;
        self.peers[peer]
            .table
            .as_mut()
            .expect("the peer is running")
    }

    pub(super) fn running(&self) -> BTreeSet<usize> {
        (0..self.peers.len())
            .filter(|&peer| self.peers[peer].table.is_some())
            .collect()
    }

    pub(super) fn view(&self, peer: usize) -> R::View {
        self.table(peer).scene().expect("the game has begun").view
    }

    /// The last turn that anyone has kept.
    pub(super) fn kept(&self) -> u32 {
        self.auditor
            .kept
            .last_key_value()
            .map_or(0, |(turn, _)| *turn)
    }

    pub(super) fn have_finished(&self, peers: &[usize]) -> bool {
        (peers.iter()).all(|&peer| self.peers[peer].disk.recording.is_some())
    }

    /// Whether `peer` still has a seat, as `observer` sees it.
    pub(super) fn is_seated(&self, peer: usize, observer: usize) -> bool {
        let seating = &self.table(observer).log().state().seating;
        seating.seats_of(self.id(peer)).next().is_some()
    }

    /// Whom `peer` shows as absent, and why.
    pub(super) fn absent(&self, peer: usize) -> Vec<(Name, Absence)> {
        match self.table(peer).standing().hold {
            Some(Hold::Absent { who, .. }) => who,
            _ => Vec::new(),
        }
    }

    pub(super) fn act(&mut self, peer: usize, seat: Seat, action: R::Action) {
        let moment = self.table(peer).scene().unwrap().moment;
        self.at(peer).act(seat, moment, action).unwrap();
    }

    /// Has people attend the honest peers, who know that `liar` is the one to go on without.
    pub(super) fn attend_with(&mut self, liar: Option<usize>) {
        (self.attended, self.suspect, self.auditor.has_liar) = (true, liar, liar.is_some());
        if let Some(liar) = liar {
            self.peers[liar].honest = false;
        }
    }

    pub(super) fn block(&mut self, from: usize, to: usize) {
        self.network.block(self.now, (from, to));
    }

    pub(super) fn unplug(&mut self, peer: usize) {
        for other in 0..self.peers.len() {
            self.block(peer, other);
            self.block(other, peer);
        }
    }

    pub(super) fn mend_network(&mut self) {
        self.network.mend(self.now);
    }

    pub(super) fn kill(&mut self, peer: usize) {
        (self.peers[peer].table, self.peers[peer].writes_left) = (None, None);
        for other in 0..self.peers.len() {
            self.network.hang_up(self.now, peer, other);
        }
    }

    /// Kills a peer and damages its files. It is no longer held to what it had stored or signed.
    pub(super) fn damage(&mut self, index: usize, damage: Damage) {
        self.kill(index);
        self.auditor.forget_moves(self.ids[index]);
        let peer = &mut self.peers[index];
        peer.kept = 0;
        peer.disk.damage(damage);
    }

    /// Starts a peer from what is on its disk, as the player does.
    pub(super) fn restart(&mut self, index: usize) {
        self.kill(index);
        self.auditor.restarted(self.ids[index]);
        let fresh = Seed::from(self.chance.bits()).0;
        let peer = &mut self.peers[index];
        let secrets = peer
            .disk
            .secrets
            .as_ref()
            .map_or(Secrets::new(fresh), |file| Secrets::read(file).unwrap());
        let file = peer.disk.recording.as_ref().unwrap_or(&peer.disk.journal);
        let table = match Recording::read(file) {
            Ok(journal) => {
                if journal.winners().is_none() {
                    peer.disk.journal.truncate(journal.sound_bytes());
                }
                let table = Table::resume(self.now, peer.key.clone(), journal, secrets).unwrap();
                let own = self.auditor.kept.get(&peer.kept);
                assert!(
                    !peer.honest
                        || own.is_none_or(|hash| table.log().hash(peer.kept) == Some(*hash)),
                    "a kept turn was lost"
                );
                if self.auditor.has_liar {
                    peer.kept = table.own_status().kept;
                }
                table
            }
            Err(error) => {
                let is_past_preamble = matches!(error, FileError::Damaged(10..));
                assert!(!is_past_preamble, "a torn journal was refused: {error}");
                peer.disk.journal.clear();
                Table::new(self.now, peer.key.clone(), self.charter.clone(), secrets)
            }
        };
        (peer.table, peer.wake_at, peer.wait) = (Some(table), self.now, Wait::begin(self.now));
    }

    pub(super) fn run_for(&mut self, span: Duration) {
        let end = self.now + span;
        while self.now < end {
            self.step(end);
        }
    }

    /// Runs until `done`, and says how long that took.
    #[track_caller]
    pub(super) fn run_until(
        &mut self,
        limit: Duration,
        mut done: impl FnMut(&Self) -> bool,
    ) -> Duration {
        let start = self.now;
        while !done(self) {
            assert!(
                self.now < start + limit,
                "still waiting after {limit:?}:\n{}",
                self.describe()
            );
            self.step(start + limit);
        }
        self.now - start
    }

    #[track_caller]
    pub(super) fn run_to_turn(&mut self, turn: u32) {
        self.run_until(seconds(120), |sim| {
            sim.running()
                .iter()
                .all(|&peer| sim.peers[peer].kept >= turn)
        });
    }

    /// Plays to the end, and returns the recording, which every running peer must have alike.
    #[track_caller]
    pub(super) fn finish(&mut self) -> Vec<u8> {
        let unfinished = |peer: &SimPeer<R>| peer.table.is_some() && peer.disk.recording.is_none();
        self.run_until(seconds(300), |sim| !sim.peers.iter().any(unfinished));
        let recordings: BTreeSet<_> = self
            .running()
            .iter()
            .map(|&peer| self.peers[peer].disk.recording.clone())
            .collect();
        assert_eq!(recordings.len(), 1, "the recordings differ");
        recordings.into_iter().flatten().next().unwrap()
    }

    fn describe(&self) -> String {
        let line = |peer: usize| {
            let table = self.table(peer);
            format!(
                "peer {peer} is {:?}, shows {:?}\n    and says {:?}\n",
                self.ids[peer],
                table.standing().hold,
                table.own_status(),
            )
        };
        self.running().into_iter().map(line).collect()
    }

    /// Moves time on to the next thing that happens, but not past `end`.
    fn step(&mut self, end: Duration) {
        let awake = self
            .peers
            .iter()
            .filter(|peer| peer.table.is_some())
            .map(|peer| peer.wake_at);
        let next = awake
            .chain(self.network.next_arrival_at())
            .chain([self.links_checked_at + LINK_CHECK, end]);
        self.now = self.now.max(next.min().unwrap());
        if self.now >= self.links_checked_at + LINK_CHECK {
            self.links_checked_at = self.now;
            self.network.update_links(self.now, &self.running());
        }
        while let Some(((from, to), arrival)) = self.network.arrival(self.now) {
            let (now, sender, round_trip) = (
                self.now,
                self.ids[from],
                ms(self.network.conditions.round_trip_ms),
            );
            self.peers[to].wake_at = now;
            MISCOUNTS.set(self.peers[to].miscounts);
            match (&mut self.peers[to].table, arrival) {
                (None, _) => {}
                (Some(table), Arrival::Down) => table.link_down(sender),
                (Some(table), Arrival::Packet(bytes)) => table.receive(now, sender, &bytes),
                (Some(table), Arrival::Up) => {
                    table.link_up(now, sender);
                    table.set_round_trip(sender, round_trip);
                }
            }
        }
        for peer in 0..self.peers.len() {
            if self.peers[peer].wake_at <= self.now {
                self.poll(peer);
            }
        }
        MISCOUNTS.set(false);
    }

    fn poll(&mut self, index: usize) {
        if self.attended && self.peers[index].honest {
            self.attend(index);
        }
        let peer = &mut self.peers[index];
        let Some(table) = &mut peer.table else { return };
        MISCOUNTS.set(peer.miscounts);
        if peer.answer_at.take_if(|at| *at <= self.now).is_some() {
            for prompt in table.prompts() {
                let view = table.view(Some(prompt.awaited.seat)).unwrap();
                let think = || (self.think)(&view, &mut self.chance);
                let action = R::forced(&view).map_or_else(think, |(action, _)| action);
                table
                    .act(prompt.awaited.seat, prompt.moment, action)
                    .unwrap();
            }
        }
        peer.wake_at = table.poll(self.now);
        assert!(
            peer.wake_at > self.now,
            "a table asked to be polled again at once"
        );
        if peer.plays_itself && !table.prompts().is_empty() {
            let answer_at = peer.answer_at.get_or_insert_with(|| {
                let long = self
                    .long_thought
                    .take_if(|_| peer.honest)
                    .unwrap_or_default();
                let thought = long + ms(1 + self.chance.below(self.thinking_ms));
                peer.thought += thought;
                self.now + thought
            });
            peer.wake_at = peer.wake_at.min(*answer_at);
        }

        let mut effects: Vec<_> = std::iter::from_fn(|| table.next_effect()).collect();
        if peer.syncs_late {
            effects.sort_by_key(|effect| !matches!(effect, Effect::Send(_)));
        }
        for effect in effects {
            if self.peers[index].table.is_some() {
                self.carry_out(index, effect);
            }
        }
    }

    fn carry_out(&mut self, index: usize, effect: Effect<R>) {
        let peer = &mut self.peers[index];
        if matches!(
            effect,
            Effect::Append(_) | Effect::StoreSecrets(_) | Effect::Finished { .. }
        ) {
            if peer.writes_left == Some(0) {
                if let Effect::Append(bytes) = effect {
                    peer.disk
                        .journal
                        .extend(&bytes[..self.chance.below(bytes.len() as u32) as usize]);
                }
                return self.kill(index);
            }
            peer.writes_left = peer.writes_left.map(|left| left - 1);
        }
        match effect {
            Effect::Append(bytes) => peer.disk.append::<R>(&bytes),
            Effect::StoreSecrets(bytes) => peer.disk.secrets = Some(bytes.to_vec()),
            Effect::Finished { recording, .. } => peer.disk.recording = Some(recording),
            Effect::Desync(turn, report) => peer.reports.push((turn, report)),
            Effect::Notice(who, what) => peer.notices.push((who, what)),
            Effect::Kept(turn, hash) => self.audit_kept(index, turn, hash),
            Effect::Send(mut packet) => {
                let to = self.ids.iter().position(|id| *id == packet.to).unwrap();
                if self.peers[index].honest {
                    let (own, game) = (&self.peers[index].disk, self.table(index).log().id());
                    let sender = Sender {
                        id: self.ids[index],
                        disk: own,
                        thought: self.attended.then_some(self.peers[index].thought),
                    };
                    let disks = || players(&self.peers, &self.ids, index).map(|peer| &peer.disk);
                    self.auditor.sent::<R, _>(&packet, game, &sender, disks);
                }
                if let Some(intercept) = &mut self.interceptor {
                    intercept(index, to, &mut packet.bytes);
                }
                self.network
                    .send(self.now, (index, to), packet.channel, packet.bytes);
            }
            _ => {}
        }
    }

    fn audit_kept(&mut self, index: usize, turn: u32, hash: Hash) {
        (self.peers[index].kept, self.peers[index].wait) = (turn, Wait::begin(self.now));
        // No removal can follow the last turn, so it is kept without those who are gone or going.
        let log = self.table(index).log();
        let is_last = log.winners().is_some() && turn == log.head().number;
        let is_linked = |id| self.table(index).hears(id);
        let stays = |peer: &SimPeer<R>| {
            peer.table.as_ref().is_some_and(|it| !it.is_leaving())
                && is_linked(PeerId::of(&peer.key))
        };
        // A peer that restarts from a recording only repeats what it has said.
        if self.peers[index].honest && self.peers[index].disk.recording.is_none() {
            let bound = players(&self.peers, &self.ids, index).filter(|it| !is_last || stays(it));
            let disks: Vec<_> = bound.map(|peer| &peer.disk).collect();
            self.auditor.kept(self.ids[index], turn, hash, &disks);
        }
    }
}

/// The honest peers that `peer` is playing with.
fn players<'a, R: Bot>(
    peers: &'a [SimPeer<R>],
    ids: &'a [PeerId],
    peer: usize,
) -> impl Iterator<Item = &'a SimPeer<R>> {
    let seating = &peers[peer].table.as_ref().unwrap().log().state().seating;
    let playing = peers
        .iter()
        .zip(ids)
        .filter(|(peer, id)| peer.honest && seating.seats_of(**id).next().is_some());
    playing.map(|(peer, _)| peer)
}
