//! This peer's copy of the game: the log, how much of it is kept, its journal, and its secrets.

use std::collections::BTreeSet;

use ed25519_dalek::{Signature, SigningKey};
use parlor_rules::{Awaited, Faces, Hash, Rules, Seat, Step, Ticks};

use super::keyring::Keyring;
use super::messages::{ShortHash, short_hash};
use super::outbox::{Effect, Outbox};
use super::scene::Scene;
use crate::journal::{Format, JournalEnd, Record};
use crate::ledger::{Due, Head, Log, MoveBody, SignedMove, Turn};
use crate::secrets::SeatKey;
use crate::{Name, Offence, PeerId, Secrets, crypto, recording};

pub(super) struct Replica<R: Rules> {
    key: SigningKey,
    me: PeerId,
    log: Log<R>,
    /// The last turn that every player is known to have stored.
    kept: u32,
    /// The last turn that this peer would still know to be kept after a restart.
    kept_for_good: u32,
    journal: JournalEnd,
    keyring: Keyring,
    /// The players besides this peer.
    others: BTreeSet<PeerId>,
    /// Whether the secrets are those with which this peer's seats have played so far.
    secrets_fit: bool,
}

impl<R: Rules> Replica<R> {
    pub(super) fn new(
        key: SigningKey,
        log: Log<R>,
        kept: u32,
        journal: JournalEnd,
        secrets: Secrets,
    ) -> Self {
        let mut replica = Self {
            me: PeerId::of(&key),
            key,
            log,
            kept,
            kept_for_good: kept,
            journal,
            keyring: Keyring::new(secrets),
            others: BTreeSet::new(),
            secrets_fit: true,
        };
        replica.follow_log();
        replica
    }

    pub(super) fn me(&self) -> PeerId {
        self.me
    }

    pub(super) fn log(&self) -> &Log<R> {
        &self.log
    }

    pub(super) fn keyring(&self) -> &Keyring {
        &self.keyring
    }

    pub(super) fn head(&self) -> Head {
        self.log.head()
    }

    pub(super) fn due(&self) -> &Due {
        self.log.due()
    }

    pub(super) fn kept(&self) -> u32 {
        self.kept
    }

    pub(super) fn kept_for_good(&self) -> Head {
        let number = self.kept_for_good;
        let hash = self.log.hash(number).expect("it is in the log");
        Head { number, hash }
    }

    pub(super) fn head_is_kept(&self) -> bool {
        self.kept == self.head().number
    }

    /// Whether the head is the game's last turn, kept or not.
    pub(super) fn is_at_end(&self) -> bool {
        self.log.winners().is_some()
    }

    pub(super) fn is_finished(&self) -> bool {
        self.is_at_end() && self.head_is_kept()
    }

    pub(super) fn secrets_fit(&self) -> bool {
        self.secrets_fit
    }

    /// Until the head is kept, this peer may still be fetching turns whose secrets no longer matter.
    pub(super) fn has_lost_secrets(&self) -> bool {
        !self.secrets_fit && self.head_is_kept()
    }

    /// Whether a removal now would end the game, and the journal could hold one that waives its penalty.
    pub(super) fn may_waive_penalty(&self) -> bool {
        self.plays()
            && self.journal.format >= Format::WAIVERS
            && self.log.state().ends_if_abandoned()
    }

    /// The players besides this peer.
    pub(super) fn others(&self) -> &BTreeSet<PeerId> {
        &self.others
    }

    /// All the players, with this peer if it is one.
    pub(super) fn players(&self) -> BTreeSet<PeerId> {
        self.log.state().seating.players()
    }

    /// Whether this peer holds a seat. If not, it watches.
    pub(super) fn plays(&self) -> bool {
        self.own_seats().next().is_some()
    }

    pub(super) fn own_seats(&self) -> impl Iterator<Item = Seat> {
        self.log.state().seating.seats_of(self.me)
    }

    /// The peer that signs for `seat`.
    pub(super) fn holder(&self, seat: Seat) -> Option<PeerId> {
        self.log.state().seating.peer(seat)
    }

    /// The name under which `peer` began the game, if it played.
    pub(super) fn name(&self, peer: PeerId) -> Option<Name> {
        let mut seats = self.log.charter().seats.iter();
        seats
            .find(|seat| seat.peer == peer)
            .map(|seat| seat.name.clone())
    }

    /// The seats that the rules await. Unlike [`Self::due`], this looks past a shuffle, so that
    /// people can choose their moves during it.
    pub(super) fn awaited(&self) -> Vec<Awaited> {
        match self.log.state().game.as_ref().map(R::step) {
            Some(Step::Await(awaited)) => awaited,
            _ => Vec::new(),
        }
    }

    pub(super) fn view(&self, seat: Option<Seat>) -> Option<R::View> {
        let game = self.log.state().game.as_ref()?;
        Some(game.view(seat, self.keyring.known(seat)))
    }

    pub(super) fn scene(&self) -> Option<Scene<R::View>> {
        let state = self.log.state();
        let people = || {
            self.own_seats()
                .filter(|seat| state.seating.0[seat.index()].bot.is_none())
        };
        let seat = people()
            .find(|&seat| self.due().awaited(seat).is_some())
            .or_else(|| people().next());
        Some(Scene {
            moment: state.moment,
            seat,
            view: self.view(seat)?,
        })
    }

    pub(super) fn sign(&self, statement: Hash) -> Signature {
        crypto::sign(&self.key, statement)
    }

    /// Authenticates a reading of the seat's clock for the next turn, to this peer alone.
    pub(super) fn clock_mac(&self, seat: Seat, took: Ticks) -> ShortHash {
        let key = blake3::derive_key("parlor-table 2 clock reading", self.key.as_bytes());
        let reading = Hash::of("parlor clock", &(self.head().hash, seat, took));
        short_hash(Hash(blake3::keyed_hash(&key, &reading.0).into()))
    }

    /// Whether every action in `turn` is the one that the rules give when a seat's time runs out.
    pub(super) fn is_default_answer(&self, turn: &Turn<R::Action>) -> bool {
        let (Some(game), Turn::Moves(moves)) = (&self.log.state().game, turn) else {
            return false;
        };
        // With hidden pieces, the default depends on faces that only the seat's own peer knows.
        self.log.state().wall.is_none()
            && moves.iter().all(|made| {
                matches!(&made.body, MoveBody::Act { action, .. }
                    if *action == game.time_out(made.seat, &Faces::new()))
            })
    }

    /// Signs a move for the next turn.
    pub(super) fn sign_move(&self, seat: Seat, body: MoveBody<R::Action>) -> SignedMove<R::Action> {
        SignedMove::new(&self.key, self.head().hash, seat, body)
    }

    /// Plays a turn that has been checked, which must then be stored. Returns the seats that it proved
    /// to have lied.
    pub(super) fn play(&mut self, turn: Turn<R::Action>) -> Result<Vec<Seat>, Offence> {
        let disclosure = self.log.push(turn)?;
        self.follow_log();
        Ok(disclosure.liars)
    }

    /// Replaces the log with one that has the same kept turns.
    pub(super) fn replace_log(&mut self, log: Log<R>) {
        self.log = log;
        self.keyring.forget_faces();
        self.follow_log();
    }

    pub(super) fn store_head(&mut self, outbox: &mut Outbox<R>) {
        let number = self.head().number;
        if let Some(entry) = self.log.entry(number).cloned() {
            self.append(&Record::Turn { number, entry }, outbox);
        }
    }

    /// Stores one of this peer's moves for the next turn.
    pub(super) fn store_move(&mut self, made: SignedMove<R::Action>, outbox: &mut Outbox<R>) {
        let parent = self.head().hash;
        self.append(&Record::Signed { parent, made }, outbox);
        self.kept_for_good = self.kept;
    }

    /// Has the journal show which turn is the last to be kept: by storing it a second time if it is the
    /// head, and otherwise by storing a move that was played on top of it. A removal has no move, so the
    /// turn before one is shown only once the removal is kept.
    pub(super) fn mark_kept(&mut self, outbox: &mut Outbox<R>) {
        if self.kept_for_good == self.kept {
            return;
        }
        match self.log.entry(self.kept + 1).map(|next| next.turn.moves()) {
            None => self.store_head(outbox),
            Some([made, ..]) => {
                let parent = self.log.hash(self.kept).expect("it is in the log");
                let made = made.clone();
                self.append(&Record::Signed { parent, made }, outbox);
            }
            Some([]) => return,
        }
        self.kept_for_good = self.kept;
    }

    /// Stores the key of a seat that this peer takes over.
    pub(super) fn store_key(&mut self, key: SeatKey, outbox: &mut Outbox<R>) {
        outbox.push(Effect::StoreSecrets(self.keyring.inherit(key)));
    }

    /// Counts every turn so far as kept. If the last ends the game, writes the recording.
    pub(super) fn keep_head(&mut self, outbox: &mut Outbox<R>) {
        if self.head_is_kept() {
            return;
        }
        for (turn, entry) in (self.kept + 1..).zip(self.log.after(self.kept)) {
            outbox.push(Effect::Kept(turn, entry.hash));
        }
        let head = self.head();
        self.kept = head.number;
        if let Some(winners) = self.log.winners() {
            outbox.push(Effect::Finished {
                turn: head.number,
                hash: head.hash,
                winners: winners.to_vec(),
                recording: recording::encode(&self.log, winners.to_vec()),
            });
            self.kept_for_good = self.kept;
        }
    }

    /// A watcher has no journal.
    fn append(&mut self, record: &Record<R::Action>, outbox: &mut Outbox<R>) {
        if self.plays() {
            outbox.push(Effect::Append(self.journal.checksum.frame(record)));
        }
    }

    /// Brings up to date what is derived from the log.
    fn follow_log(&mut self) {
        self.others = self.players();
        self.others.remove(&self.me);
        let seats = self.own_seats().collect();
        self.keyring.look(self.log.state().wall.as_ref(), &seats);
        self.secrets_fit = seats.iter().all(|&seat| self.keyring.fits(&self.log, seat));
    }

    #[cfg(test)]
    pub(super) fn forget_kept_after(&mut self, number: u32) {
        self.kept = self.kept.min(number);
        self.kept_for_good = self.kept_for_good.min(number);
    }

    #[cfg(test)]
    pub(super) fn log_mut(&mut self) -> &mut Log<R> {
        &mut self.log
    }
}
