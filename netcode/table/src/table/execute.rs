//! From ticks to turns.
//!
//! ggrs cannot take a player back, so the lockstep runs in epochs. A peer begins a new one whenever a
//! link opens or its log changes by any other way than a tick; the others follow the highest number
//! that they hear. Ticks start once every player is in the same epoch with the same head.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use parlor_rules::{Awaited, Hash, Rules, Seat, Ticks};

use super::messages::{Content, Parcel, Parcels};
use super::talk::MAX_INLINE_BYTES;
use super::{Effect, Table};
use crate::ledger::{Body, Due, Scrutiny, SignedMove, Turn};
use crate::lockstep::Lockstep;
use crate::wire::encoded_size;
use crate::{Absence, Offence, PeerId};

/// By how much a move's stated time may fall short of the tick on which it arrives.
const CLOCK_SLACK: Ticks = Ticks::from_seconds(2);

/// All that ends with an epoch.
pub(super) struct Epoch<A> {
    pub(super) number: u64,
    pub(super) lockstep: Option<Lockstep>,
    /// This peer's own parcels.
    pub(super) parcels: Parcels<A>,
    /// A tick that has ended, but waits for a large parcel or for the head to be kept.
    pub(super) stalled: Option<Vec<(PeerId, Hash)>>,
    /// This peer's seats whose move for the next turn is in the lockstep.
    pub(super) offered: BTreeSet<Seat>,
    /// The answers for the next turn that have been executed.
    pub(super) gathered: BTreeMap<Seat, SignedMove<A>>,
    /// Ticks since the last turn, or since the epoch began. Unlike the clock, the same on every peer.
    pub(super) ticks: Ticks,
    /// Set when there is an input that the others have not been told.
    pub(super) news: bool,
}

impl<A: serde::Serialize> Epoch<A> {
    pub(super) fn new(number: u64) -> Self {
        Self {
            number,
            lockstep: None,
            parcels: Parcels::new(),
            stalled: None,
            offered: BTreeSet::new(),
            gathered: BTreeMap::new(),
            ticks: Ticks::ZERO,
            news: false,
        }
    }

    pub(super) fn begin_turn(&mut self) {
        self.offered.clear();
        self.gathered.clear();
        self.ticks = Ticks::ZERO;
        if let Some(lockstep) = &mut self.lockstep {
            lockstep.turn_played();
        }
    }
}

/// How long the next turn has been waited for.
pub(super) struct Clock {
    elapsed: Ticks,
    pub(super) ticked_at: Duration,
    /// The last time that the wait was nobody's fault, or was already explained.
    pub(super) excused_at: Duration,
}

impl Clock {
    pub(super) fn new(now: Duration) -> Self {
        Self {
            elapsed: Ticks::ZERO,
            ticked_at: now,
            excused_at: now,
        }
    }

    pub(super) fn thinking_time(&self, awaited: Awaited) -> Ticks {
        thinking_time(self.elapsed, awaited)
    }
}

fn thinking_time(elapsed: Ticks, awaited: Awaited) -> Ticks {
    let took = elapsed.saturating_sub(awaited.playback);
    awaited.limit.map_or(took, |limit| took.min(limit))
}

impl<R: Rules> Table<R> {
    pub(super) fn next_epoch(&mut self) {
        self.epoch = Epoch::new(self.epoch.number.saturating_add(1));
    }

    fn may_tick(&self) -> bool {
        self.epoch.stalled.is_none() && self.log.winners().is_none() && !self.is_held()
    }

    pub(super) fn next_tick_at(&self) -> Option<Duration> {
        self.epoch
            .lockstep
            .as_ref()?
            .next_input_at()
            .filter(|_| self.may_tick())
    }

    /// Takes the lockstep one step further, if it can go.
    pub(super) fn tick(&mut self) -> bool {
        if self.may_tick() {
            self.start_lockstep();
            self.offer_input();
        }
        let Some(lockstep) = &mut self.epoch.lockstep else {
            return false;
        };
        let Some(tick) = self.epoch.stalled.take().or_else(|| lockstep.advance()) else {
            return false;
        };
        let Some(moves) = self.moves_of(&tick) else {
            self.epoch.stalled = Some(tick);
            return false;
        };
        self.clock.elapsed += Ticks(1);
        self.epoch.ticks += Ticks(1);
        self.clock.ticked_at = self.now;
        if self.head_is_kept() && matches!(self.log.due(), Due::Answers(_)) {
            self.clock.excused_at = self.now;
        }
        let epoch = self.epoch.number;
        for (sender, made) in moves {
            // A tick completes at most one turn: any later move in it names a hash that is then old.
            if let Some(turn) = self.gather(sender, made) {
                self.commit(turn)
                    .expect("every move of the turn was checked");
                break;
            }
            if self.epoch.number != epoch {
                break;
            }
        }
        true
    }

    fn start_lockstep(&mut self) {
        let (epoch, head) = (self.epoch.number, self.log.head());
        let level = |(_, neighbour): (PeerId, &super::Neighbour<_>)| {
            neighbour
                .status()
                .is_some_and(|status| status.epoch == epoch && status.head == head)
        };
        if self.epoch.lockstep.is_none() && self.plays() && self.players().all(level) {
            let round_trip = self.slowest_round_trip();
            let players = self.log.state().seating.players().into_iter().collect();
            self.epoch.lockstep = Some(Lockstep::new(self.now, self.me, players, round_trip));
            self.clock.ticked_at = self.now;
        }
    }

    fn offer_input(&mut self) {
        if self.epoch.lockstep.is_none() {
            return;
        }
        self.sign_what_is_due();
        let has_move = self.unsent().next().is_some();
        if !self
            .epoch
            .lockstep
            .as_ref()
            .is_some_and(|lockstep| lockstep.wants_input(self.now, has_move))
        {
            return;
        }
        let input = self.next_parcel().map(|parcel| {
            if encoded_size(&parcel) > MAX_INLINE_BYTES {
                self.write_to_players(&Content::Parcel(parcel.clone()));
            }
            self.epoch.parcels.insert(parcel)
        });
        if let Some(lockstep) = &mut self.epoch.lockstep {
            lockstep.offer(self.now, input);
            self.epoch.news = true;
        }
    }

    pub(super) fn parcel(&self, peer: PeerId, id: Hash) -> Option<&Parcel<R::Action>> {
        if peer == self.me {
            self.epoch.parcels.get(id)
        } else {
            self.neighbours.get(&peer)?.parcels.get(id)
        }
    }

    /// The tick's moves for the next turn, with their senders; `None` if they cannot be played yet.
    fn moves_of(&self, tick: &[(PeerId, Hash)]) -> Option<Vec<(PeerId, SignedMove<R::Action>)>> {
        let mut moves = Vec::new();
        for &(peer, id) in tick {
            let parcel = self.parcel(peer, id)?;
            if parcel.parent == self.log.head().hash {
                let sent = parcel.moves.iter().take(usize::from(Seat::MAX));
                moves.extend(sent.map(|made| (peer, made.clone())));
            }
        }
        (moves.is_empty() || self.head_is_kept()).then_some(moves)
    }

    /// Executes one move, and returns the turn if that completes it.
    fn gather(&mut self, sender: PeerId, made: SignedMove<R::Action>) -> Option<Turn<R::Action>> {
        let seat = made.seat;
        let is_due = self.log.due().includes(seat);
        if let Err(offence) = self.check_live(sender, &made) {
            self.refuse(
                sender,
                offence,
                is_due && self.log.state().seating.peer(seat) == Some(sender),
            );
            return None;
        }
        if !is_due {
            return Some(Turn::Moves(vec![made]));
        }
        let first = self
            .epoch
            .gathered
            .entry(seat)
            .or_insert_with(|| made.clone());
        if *first != made {
            self.accuse(sender, Offence::TwoFaced);
        }
        let complete = self.seats_owing().next().is_none();
        complete.then(|| Turn::Moves(self.epoch.gathered.values().cloned().collect()))
    }

    /// The seats that are due and whose move has not been executed.
    pub(super) fn seats_owing(&self) -> impl Iterator<Item = Seat> {
        let seats = self.log.state().seating.seats();
        seats.filter(|seat| {
            self.log.due().includes(*seat) && !self.epoch.gathered.contains_key(seat)
        })
    }

    fn check_live(&self, sender: PeerId, made: &SignedMove<R::Action>) -> Result<(), Offence> {
        if self.log.state().seating.peer(made.seat) != Some(sender) {
            return Err(Offence::Forgery);
        }
        let scrutiny = if sender == self.me {
            Scrutiny::Trusting
        } else {
            Scrutiny::Full
        };
        self.log.check_move(made, scrutiny)?;
        if let (Body::Act { took, .. }, Some(awaited)) =
            (&made.body, self.log.due().awaited(made.seat))
            && *took + CLOCK_SLACK < thinking_time(self.epoch.ticks, awaited)
        {
            return Err(Offence::FalseClock);
        }
        Ok(())
    }

    /// A refused move changes nothing. It holds play up only if play was waiting for it.
    fn refuse(&mut self, sender: PeerId, offence: Offence, was_due: bool) {
        if was_due {
            self.accuse(sender, offence);
        } else if let Some(name) = self.name(sender) {
            self.effects
                .push_back(Effect::Notice(name, Absence::Cheated(offence)));
        }
    }
}
