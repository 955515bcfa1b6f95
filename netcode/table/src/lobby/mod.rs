//! The company at a table, which outlives a game and arranges the next.
//!
//! One member leads: it holds the [`Plan`], and the others send it requests. Once a game has begun the
//! lobby has no say in it, and if the leader goes the next member takes over.

mod chat;
mod hello;
mod lead;
mod plan;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use parlor_rules::{Data, Hash, Rules, Seat};
use serde::{Deserialize, Serialize};

use self::chat::{Floor, Said};
pub use self::chat::{Line, LineError, Reaction, Remark};
use self::hello::Hello;
pub use self::plan::{Member, Place, Plan, Request, Score};
use crate::wire::Message;
use crate::{Channel, Charter, Name, Packet, PeerId};

const MAX_WATCHERS: usize = 16;
const MAX_MEMBERS: usize = Seat::MAX as usize + MAX_WATCHERS;

/// Why two peers cannot share a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Rejection {
    /// Every seat is taken, or the game has begun.
    #[error("the table is full; you can join it to watch")]
    Full,
    /// The table has all the watchers that it takes.
    #[error("the table already has {MAX_WATCHERS} watchers")]
    Crowded,
    /// The host went before the first game.
    #[error("the host has left the table")]
    HostLeft,
    /// The leader has sent this peer away, or locked the table before it sat down.
    #[error("the host has locked the table without you")]
    ShutOut,
    /// This peer's version is the older.
    #[error("{0} has a newer version of Parlor: you must update")]
    YouMustUpdate(Name),
    /// The named peer's version is the older.
    #[error("{0} has an older version of Parlor and must update")]
    TheyMustUpdate(Name),
}

/// What a [`Lobby`] wants done, in order.
#[derive(Debug)]
pub enum LobbyEffect<O> {
    /// Send this.
    Send(Packet),
    /// This linked peer speaks our protocol: tell the table.
    Met(PeerId),
    /// Show this.
    Planned(Plan<O>),
    /// Play or watch this game, and call [`Lobby::game_over`] at its end.
    Begin(Charter<O>),
    /// A member, perhaps this one, has said this.
    Said(Member, Remark),
    /// This peer cannot stay.
    Rejected(Rejection),
    /// Another peer cannot stay.
    TurnedAway(Rejection),
}

#[derive(Serialize, Deserialize)]
enum Note<O> {
    Plan { term: u32, plan: Plan<O> },
    Request(Request<O>),
    Game(Charter<O>),
    Full,
    ShutOut,
}

impl<O: Data> Message for Note<O> {
    const TAG: u8 = 1;
    const CHANNEL: Channel = Channel::Reliable;
}

/// One peer's part in the lobby.
pub struct Lobby<R: Rules> {
    me: PeerId,
    hello: Hello,
    /// The linked peers that speak our protocol, and whether each still waits to be admitted.
    met: BTreeMap<PeerId, (Hello, bool)>,
    plan: Option<Plan<R::Options>>,
    /// Rises with each change of leader. When two leaders meet, the later term leads.
    term: u32,
    /// Whoever has had a seat here. Nobody else can take the lead or announce a game.
    regulars: BTreeSet<PeerId>,
    leader_lost_at: Option<Duration>,
    quorum: Option<u8>,
    playing: Option<Charter<R::Options>>,
    begun: BTreeSet<Hash>,
    entropy: [u8; 32],
    plan_changed: bool,
    floor: Floor,
    /// The time of the last poll.
    now: Duration,
    effects: VecDeque<LobbyEffect<R::Options>>,
}

impl<R: Rules> Lobby<R> {
    /// A guest, who waits to hear from the leader. `entropy` is fresh randomness.
    pub fn join(me: PeerId, name: Name, watch: bool, entropy: [u8; 32]) -> Self {
        Self {
            me,
            hello: Hello::new::<R>(name, watch),
            met: BTreeMap::new(),
            plan: None,
            term: 0,
            regulars: BTreeSet::new(),
            leader_lost_at: None,
            quorum: None,
            playing: None,
            begun: BTreeSet::new(),
            entropy,
            plan_changed: false,
            floor: Floor::default(),
            now: Duration::ZERO,
            effects: VecDeque::new(),
        }
    }

    /// The first to sit down. With a `quorum`, bots fill the table once that many peers sit.
    pub fn host(
        me: PeerId,
        name: Name,
        options: R::Options,
        quorum: Option<u8>,
        entropy: [u8; 32],
    ) -> Result<Self, R::Refusal> {
        let mut seats = vec![Place::Open; usize::from(R::seats(&options)?)];
        seats[0] = Place::Person(me);
        let mut lobby = Self {
            term: 1,
            quorum,
            ..Self::join(me, name, false, entropy)
        };
        lobby.lead(options, seats);
        Ok(lobby)
    }

    /// A player who returns to a game, and leads until it meets someone with a better claim.
    pub fn resume(me: PeerId, name: Name, charter: Charter<R::Options>, entropy: [u8; 32]) -> Self {
        let seats = charter.seats.iter().map(|seat| match seat.bot {
            Some(level) => Place::Bot(level),
            None if seat.peer == me => Place::Person(me),
            None => Place::Open,
        });
        let mut lobby = Self::join(me, name, false, entropy);
        lobby.lead(charter.options.clone(), seats.collect());
        lobby.begin(charter);
        lobby
    }

    fn lead(&mut self, options: R::Options, seats: Vec<Place>) {
        let members = vec![Member {
            peer: self.me,
            name: self.hello.name.clone(),
            ready: false,
        }];
        self.plan = Some(Plan {
            leader: self.me,
            options,
            seats,
            members,
            scores: BTreeMap::new(),
            admitted: None,
        });
        self.plan_changed = true;
    }

    /// The lobby as it stands, once this peer has been admitted.
    pub fn plan(&self) -> Option<&Plan<R::Options>> {
        self.plan.as_ref()
    }

    /// The linked peers that speak our protocol.
    pub fn met(&self) -> impl Iterator<Item = PeerId> {
        self.met.keys().copied()
    }

    /// The next thing to do.
    pub fn next_effect(&mut self) -> Option<LobbyEffect<R::Options>> {
        self.effects.pop_front()
    }

    /// A new link to `peer` has opened.
    pub fn link_up(&mut self, peer: PeerId) {
        self.send(peer, &self.hello.clone());
    }

    /// The link to `peer` has closed.
    pub fn link_down(&mut self, peer: PeerId) {
        self.met.remove(&peer);
    }

    /// Asks for a change to the plan.
    pub fn request(&mut self, request: Request<R::Options>) {
        match self.plan.as_ref().map(|plan| plan.leader) {
            Some(leader) if leader == self.me => self.grant(self.me, request),
            Some(leader) => self.send(leader, &Note::Request(request)),
            None => {}
        }
    }

    /// Says something to the company.
    pub fn say(&mut self, remark: Remark) {
        let by = self.me;
        self.hear(by, Said { by, remark });
    }

    fn hear(&mut self, from: PeerId, said: Said) {
        let Some(plan) = &self.plan else { return };
        let is_passed_on =
            from == plan.leader && said.by != self.me && !self.met.contains_key(&said.by);
        let Some(speaker) = plan.member(said.by).cloned() else {
            return;
        };
        if !(said.by == from || is_passed_on) || !self.floor.grants(self.now, said.by) {
            return;
        }
        if from == self.me || plan.leader == self.me {
            let members = plan.members.iter().map(|member| member.peer);
            let listeners = members.filter(|&peer| peer != from && self.met.contains_key(&peer));
            let packets = listeners.map(|peer| LobbyEffect::Send(said.packet(peer)));
            self.effects.extend(packets);
        }
        self.effects
            .push_back(LobbyEffect::Said(speaker, said.remark));
    }

    /// The game that [`LobbyEffect::Begin`] began has ended, so another may. It counts towards
    /// the evening's scores if it had `winners`, of which a draw has none.
    pub fn game_over(&mut self, winners: Option<&[Seat]>) {
        let plan = self.plan.as_mut().filter(|plan| plan.leader == self.me);
        if let (Some(charter), Some(plan)) = (self.playing.take(), plan) {
            if let Some(winners) = winners {
                plan.score(&charter.seats, winners);
            }
            // A word that crossed with the start was meant for this game, not for another.
            plan.unready();
            self.plan_changed = true;
        }
    }

    /// Takes a packet. Those not meant for the lobby are ignored.
    pub fn receive(&mut self, from: PeerId, bytes: &[u8]) {
        if let Some(hello) = Hello::decode(bytes) {
            return self.greet(from, hello);
        }
        if let Some(said) = Said::decode(bytes).filter(|_| self.met.contains_key(&from)) {
            return self.hear(from, said);
        }
        let Some(note) = Note::decode(bytes).filter(|_| self.met.contains_key(&from)) else {
            return;
        };
        let leader = self.plan.as_ref().map(|plan| plan.leader);
        let trusted = leader.is_none_or(|leader| leader == from) || self.regulars.contains(&from);
        let leads = |term: u32| {
            trusted
                && leader.is_none_or(|leader| leader == from || (term, from) > (self.term, leader))
        };
        match note {
            Note::Plan { term, plan }
                if leads(term) && plan.leader == from && plan.is_sound::<R>() =>
            {
                (self.term, self.plan, self.plan_changed) = (term, Some(plan), true);
            }
            Note::Request(request) if leader == Some(self.me) => self.grant(from, request),
            Note::Game(charter)
                if trusted && self.playing.is_none() && charter.is_playable::<R>() =>
            {
                let seated = charter.seats.iter().any(|seat| seat.peer == self.me);
                if !seated && !self.hello.watch && self.plan.is_none() {
                    self.effects
                        .push_back(LobbyEffect::Rejected(Rejection::Full));
                } else if !self.begun.contains(&charter.id()) {
                    self.begin(charter);
                }
            }
            Note::Full if self.plan.is_none() && (self.hello.watch || self.playing.is_none()) => {
                let why = if self.hello.watch {
                    Rejection::Crowded
                } else {
                    Rejection::Full
                };
                self.effects.push_back(LobbyEffect::Rejected(why));
            }
            Note::ShutOut if leader.is_none_or(|leader| leader == from) && !self.is_in_game() => {
                (self.effects).push_back(LobbyEffect::Rejected(Rejection::ShutOut));
            }
            _ => {}
        }
    }

    fn is_in_game(&self) -> bool {
        let mut seats = self.playing.iter().flat_map(|game| &game.seats);
        seats.any(|seat| seat.peer == self.me)
    }

    fn greet(&mut self, peer: PeerId, hello: Hello) {
        if self.met.contains_key(&peer) {
            return;
        }
        if let Err(why) = self.hello.agrees_with(&hello) {
            let settled = self.plan.is_some() || self.playing.is_some();
            let effect = if settled {
                LobbyEffect::TurnedAway
            } else {
                LobbyEffect::Rejected
            };
            return self.effects.push_back(effect(why));
        }
        self.met.insert(peer, (hello, true));
        self.effects.push_back(LobbyEffect::Met(peer));
        if let Some(charter) = self.playing.clone() {
            self.send(peer, &Note::Game(charter));
        }
    }

    /// Brings the lobby up to date. Call it after anything else, and about once a second.
    pub fn poll(&mut self, now: Duration, unix_s: u64) {
        self.now = now;
        self.follow_leader(now);
        let Some(mut plan) = self.plan.take() else {
            return;
        };
        let leads = plan.leader == self.me;
        if leads {
            self.take_attendance(&mut plan);
            self.fill_at_quorum(&mut plan);
        }
        let seats = plan
            .occupants()
            .filter(|_| leads && self.playing.is_none() && plan.all_ready());
        if seats.is_some() {
            plan.unready();
            self.plan_changed = true;
        }
        if std::mem::take(&mut self.plan_changed) {
            self.regulars.extend(plan.seated());
            // After a broken link, this peer asks for what it had.
            self.hello.watch = !plan.seated().contains(&self.me);
            if leads {
                let note = Note::Plan {
                    term: self.term,
                    plan: plan.clone(),
                };
                self.tell_members(&plan, &note);
            }
            self.effects.push_back(LobbyEffect::Planned(plan.clone()));
        }
        if let Some(seats) = seats {
            let nonce = Hash::of("parlor nonce", &(self.entropy, self.begun.len() as u64)).0;
            let charter = Charter {
                nonce: *nonce.first_chunk().expect("a hash is longer than a nonce"),
                began_unix_s: unix_s,
                options: plan.options.clone(),
                seats,
            };
            self.tell_members(&plan, &Note::Game(charter.clone()));
            self.begin(charter);
        }
        self.plan = Some(plan);
    }

    fn begin(&mut self, charter: Charter<R::Options>) {
        self.begun.insert(charter.id());
        self.regulars
            .extend(charter.seats.iter().map(|seat| seat.peer));
        self.playing = Some(charter.clone());
        self.effects.push_back(LobbyEffect::Begin(charter));
    }

    fn send(&mut self, to: PeerId, message: &impl Message) {
        self.effects
            .push_back(LobbyEffect::Send(message.packet(to)));
    }
}
