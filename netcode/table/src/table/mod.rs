//! One peer's part in one game.
//!
//! [`Table`] is a single state machine, and each module here is one of its duties: `author` signs this
//! peer's moves, `execute` plays the lockstep's ticks, `talk` reads and writes datagrams, `catch_up`
//! merges logs, `absence` notices who holds play up, `removal` goes on without them, `dispute` handles
//! a desync, and `show` tells the screen.

mod absence;
mod author;
mod catch_up;
mod dispute;
mod execute;
mod keyring;
pub(crate) mod messages;
mod removal;
mod report;
mod show;
mod talk;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use ed25519_dalek::SigningKey;
use parlor_rules::{Hash, Rules, Seat};
use zeroize::Zeroizing;

use self::absence::Attendance;
use self::author::Drafts;
use self::catch_up::Exchange;
use self::dispute::Dispute;
use self::execute::{Clock, Epoch};
use self::keyring::Keyring;
use self::messages::{Content, Dump, Letter, Parcels, Pause, Preview, Status, mark};
use self::removal::Parting;
pub use self::show::{Prompt, Scene};
use self::talk::Line;
use crate::journal::{Chain, Record};
use crate::ledger::{Log, Turn};
use crate::secrets::SeatKey;
use crate::wire::Message;
use crate::{
    Absence, Charter, FileError, Name, Offence, Packet, PeerId, Recording, Secrets, recording,
};

/// What a [`Table`] wants done.
///
/// Effects must be carried out in order, and one that stores must have reached the disk before the
/// next begins: that is what makes a sent hash a promise.
pub enum Effect<R: Rules> {
    /// Send this.
    Send(Packet),
    /// Add this to the game's journal.
    Append(Vec<u8>),
    /// Replace the game's secrets with these, readable by their owner alone.
    StoreSecrets(Zeroizing<Vec<u8>>),
    /// The game changed.
    Scene(Scene<R::View>),
    /// Another peer is preparing this move.
    Preview(Seat, R::Action),
    /// A move that was waiting for its turn is no longer allowed.
    Refused(R::Refusal),
    /// This peer answered for one of its seats, whose time had run out.
    TimedOut(Seat),
    /// Every player has stored this turn, with this hash.
    Kept(u32, Hash),
    /// A player can no longer be heard.
    Lost(Name),
    /// A lost player can be heard again.
    Back(Name),
    /// Something to know about a peer, which does not hold play up.
    Notice(Name, Absence),
    /// The peers disagree on this turn. Store the report, which is JSON.
    Desync(u32, String),
    /// The last turn is kept. Store the recording; the journal and the secrets may then go.
    Finished {
        /// The last turn.
        turn: u32,
        /// Its hash.
        hash: Hash,
        /// Empty for a draw.
        winners: Vec<Seat>,
        /// The file that [`Recording::read`] reads.
        recording: Vec<u8>,
    },
}

/// What this peer knows of another. Players are remembered while their link is down.
struct Neighbour<A> {
    line: Option<Line>,
    attendance: Attendance,
    exchange: Exchange,
    parcels: Parcels<A>,
    preview: Option<Preview<A>>,
    dump: Option<Dump>,
    bequest: Vec<SeatKey>,
}

impl<A: serde::Serialize> Neighbour<A> {
    fn new(now: Duration) -> Self {
        Self {
            line: None,
            attendance: Attendance::new(now),
            exchange: Exchange::default(),
            parcels: Parcels::new(),
            preview: None,
            dump: None,
            bequest: Vec::new(),
        }
    }

    fn status(&self) -> Option<&Status> {
        self.line.as_ref()?.status.as_ref()
    }
}

/// One peer's part in one game, as a player or a watcher.
///
/// Times are spans since any fixed origin. After handing in packets or commands, call
/// [`poll`](Self::poll) and carry out the effects.
pub struct Table<R: Rules> {
    key: SigningKey,
    me: PeerId,
    now: Duration,
    log: Log<R>,
    /// The last turn that every player is known to have stored.
    kept: u32,
    journal: Chain,
    keyring: Keyring,
    /// The players besides this peer.
    others: BTreeSet<PeerId>,
    neighbours: BTreeMap<PeerId, Neighbour<R::Action>>,
    epoch: Epoch<R::Action>,
    clock: Clock,
    drafts: Drafts<R::Action>,
    pause: Pause,
    away: bool,
    parting: Parting,
    dispute: Dispute,
    /// The peer that has been asked for turns, and when.
    asking: Option<(PeerId, Duration)>,
    datagrams_sent: u64,
    effects: VecDeque<Effect<R>>,
}

impl<R: Rules> Table<R> {
    /// Begins the game that a lobby agreed on. A peer with no seat in it watches.
    pub fn new(
        now: Duration,
        key: SigningKey,
        charter: Charter<R::Options>,
        secrets: Secrets,
    ) -> Self {
        let (opening, journal) = recording::opening::<R>(&charter, false);
        let stored = [
            Effect::StoreSecrets(secrets.encode()),
            Effect::Append(opening),
        ];
        let mut table = Self::at(now, key, Log::new(charter), journal, secrets);
        if table.plays() {
            table.effects.extend(stored);
        }
        table
    }

    /// Returns to a game from this peer's own journal, which must be cut to its sound bytes.
    pub fn resume(
        now: Duration,
        key: SigningKey,
        journal: Recording<R>,
        secrets: Secrets,
    ) -> Result<Self, FileError> {
        let mut table = Self::at(now, key, journal.log()?, journal.chain, secrets);
        // A move is signed only once its parent is kept; a removal can follow a turn that is not.
        let last_moves = table
            .log
            .after(0)
            .iter()
            .rposition(|entry| matches!(entry.turn, Turn::Moves(_)));
        table.kept = last_moves.unwrap_or(0) as u32;
        table.restore_signed(journal.signed);
        table.show_scene();
        Ok(table)
    }

    fn at(now: Duration, key: SigningKey, log: Log<R>, journal: Chain, secrets: Secrets) -> Self {
        let mut table = Self {
            me: PeerId::of(&key),
            key,
            now,
            log,
            kept: 0,
            journal,
            keyring: Keyring::new(secrets),
            others: BTreeSet::new(),
            neighbours: BTreeMap::new(),
            epoch: Epoch::new(0),
            clock: Clock::new(now),
            drafts: Drafts::new(),
            pause: Pause::default(),
            away: false,
            parting: Parting::default(),
            dispute: Dispute::default(),
            asking: None,
            datagrams_sent: 0,
            effects: VecDeque::new(),
        };
        table.begin_turn();
        table
    }

    /// What was agreed before the game.
    pub fn charter(&self) -> &Charter<R::Options> {
        self.log.charter()
    }

    /// The next thing to do.
    pub fn next_effect(&mut self) -> Option<Effect<R>> {
        self.effects.pop_front()
    }

    /// Does all that can be done by `now`, and says when to call again if nothing arrives.
    pub fn poll(&mut self, now: Duration) -> Duration {
        self.now = now;
        loop {
            self.tend_dispute();
            self.keep();
            self.take_attendance();
            if !(self.tend_removal() || self.tick()) {
                break;
            }
        }
        self.fetch();
        self.serve();
        let next_word = self.talk();
        self.next_tick_at()
            .map_or(next_word, |tick| tick.min(next_word))
    }

    /// Pauses the game for everyone, or resumes it.
    pub fn pause(&mut self, paused: bool) {
        let serial = self.pause.serial.saturating_add(1);
        if self.plays() {
            self.pause = Pause {
                serial,
                by: paused.then_some(self.me),
            };
        }
    }

    /// Tells the others whether a bot stands in for the people here.
    pub fn set_away(&mut self, away: bool) {
        self.away = away;
    }

    /// Whether the game is over, and everyone still linked knows it. Until then they may need this peer.
    pub fn is_settled(&self) -> bool {
        let mut linked = self
            .neighbours
            .values()
            .filter(|neighbour| neighbour.line.is_some());
        self.is_finished() && linked.all(|n| n.status().is_some_and(|s| s.kept >= self.kept))
    }

    fn is_finished(&self) -> bool {
        self.head_is_kept() && self.log.winners().is_some()
    }

    fn head_is_kept(&self) -> bool {
        self.kept == self.log.head().number
    }

    fn plays(&self) -> bool {
        self.own_seats().next().is_some()
    }

    fn own_seats(&self) -> impl Iterator<Item = Seat> {
        self.log.state().seating.seats_of(self.me)
    }

    /// The other players, and what is known of each.
    fn players(&self) -> impl Iterator<Item = (PeerId, &Neighbour<R::Action>)> {
        self.others
            .iter()
            .map(|peer| (*peer, &self.neighbours[peer]))
    }

    fn neighbour(&mut self, peer: PeerId) -> &mut Neighbour<R::Action> {
        self.neighbours
            .entry(peer)
            .or_insert_with(|| Neighbour::new(self.now))
    }

    /// The name under which `peer` began the game, if it played.
    fn name(&self, peer: PeerId) -> Option<Name> {
        let mut seats = self.charter().seats.iter();
        seats
            .find(|seat| seat.peer == peer)
            .map(|seat| seat.name.clone())
    }

    fn write(&mut self, to: PeerId, content: Content<R::Action>) {
        let letter = Letter {
            game: mark(self.log.id()),
            content,
        };
        self.effects.push_back(Effect::Send(letter.packet(to)));
    }

    fn write_to_players(&mut self, content: &Content<R::Action>) {
        for peer in self.others.clone() {
            self.write(peer, content.clone());
        }
    }

    fn append(&mut self, record: &Record<R::Action>) {
        if self.plays() {
            self.effects
                .push_back(Effect::Append(self.journal.frame(record)));
        }
    }

    /// Plays and stores a turn that has been checked.
    fn commit(&mut self, turn: Turn<R::Action>) -> Result<(), Offence> {
        let before = self.log.state().moment;
        self.drafts.fulfil(&turn);
        let outcome = self.log.push(turn)?;
        self.store_head();
        for seat in outcome.liars {
            if let Some(liar) = self.log.state().seating.peer(seat) {
                self.accuse(liar, Offence::Lied);
            }
        }
        if self.log.state().moment != before {
            self.show_scene();
        }
        Ok(())
    }

    fn store_head(&mut self) {
        let number = self.log.head().number;
        if let Some(entry) = self.log.entry(number).cloned() {
            self.append(&Record::Turn { number, entry });
        }
        self.begin_turn();
    }

    /// Forgets all that belonged to the previous head.
    fn begin_turn(&mut self) {
        self.others = self.log.state().seating.players();
        self.others.remove(&self.me);
        for peer in self.others.clone() {
            self.neighbour(peer);
        }
        let seats = self.own_seats().collect();
        self.keyring.look(self.log.state().wall.as_ref(), &seats);
        self.drafts.begin_turn();
        self.epoch.begin_turn();
        self.clock = Clock::new(self.now);
    }

    /// Counts the head as kept once every player has acknowledged it.
    fn keep(&mut self) {
        let head = self.log.head();
        let statuses = || self.players().map(|(_, neighbour)| neighbour.status());
        let by_all =
            statuses().all(|status| status.is_some_and(|status| status.acknowledges(head)));
        // No secret hangs on the last turn, so one player's word will do: the rest may have gone home.
        let by_word = self.log.winners().is_some()
            && statuses()
                .flatten()
                .any(|status| status.head == head && status.kept == head.number);
        if self.plays() && (by_all || by_word) && !self.dispute.is_gathering() {
            self.keep_head();
        }
    }

    fn keep_head(&mut self) {
        if self.head_is_kept() {
            return;
        }
        let head = self.log.head();
        let newly = (self.kept + 1..).zip(self.log.after(self.kept));
        self.effects
            .extend(newly.map(|(turn, entry)| Effect::Kept(turn, entry.hash)));
        self.kept = head.number;
        if let Some(winners) = self.log.winners() {
            self.effects.push_back(Effect::Finished {
                turn: head.number,
                hash: head.hash,
                winners: winners.to_vec(),
                recording: recording::encode(&self.log, winners.to_vec()),
            });
        }
    }

    #[cfg(test)]
    pub(crate) fn is_leaving(&self) -> bool {
        self.parting.leaving
    }

    #[cfg(test)]
    pub(crate) fn log(&self) -> &Log<R> {
        &self.log
    }

    #[cfg(test)]
    pub(crate) fn log_mut(&mut self) -> &mut Log<R> {
        &mut self.log
    }
}
