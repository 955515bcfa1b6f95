//! This peer's own moves, from a person's wish to a signed parcel.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use parlor_rules::{Faces, Rules, Seat, Step, Ticks};

use super::messages::{Parcel, Preview};
use super::{Effect, Table};
use crate::Moment;
use crate::journal::Record;
use crate::ledger::{Body, Due, Scrutiny, SignedMove, Turn};

/// In how many datagrams a preview travels, in case one is lost.
const PREVIEW_REPEATS: u8 = 3;

/// Moves on their way into a turn.
pub(super) struct Drafts<A> {
    /// Actions asked for. Each stays until it is played or becomes illegal, so that one overtaken
    /// by another seat's interjection is signed again and not lost.
    wished: BTreeMap<Seat, A>,
    /// What has been signed for the next turn. A seat never signs anything else for that turn.
    signed: BTreeMap<Seat, SignedMove<A>>,
    pub(super) preview: Option<(Preview<A>, u8)>,
    /// Stands in for a modified client: changes or withholds what is about to be signed.
    #[cfg(test)]
    tamper: Option<crate::tests::Tamper<A>>,
}

impl<A: serde::Serialize> Drafts<A> {
    pub(super) fn new() -> Self {
        Self {
            wished: BTreeMap::new(),
            signed: BTreeMap::new(),
            preview: None,
            #[cfg(test)]
            tamper: None,
        }
    }

    pub(super) fn begin_turn(&mut self) {
        self.signed.clear();
    }

    pub(super) fn take_signed(&mut self) -> Vec<SignedMove<A>> {
        std::mem::take(&mut self.signed).into_values().collect()
    }

    /// Drops the wishes that `turn` grants, or whose hand it voids.
    pub(super) fn fulfil(&mut self, turn: &Turn<A>) {
        if matches!(turn, Turn::Removal { terms, .. } if !terms.amicable) {
            self.wished.clear();
        }
        for made in turn
            .moves()
            .iter()
            .filter(|made| matches!(made.body, Body::Act { .. }))
        {
            self.wished.remove(&made.seat);
        }
    }

    pub(super) fn has_acted(&self, seat: Seat) -> bool {
        let signed = self.signed.get(&seat);
        self.wished.contains_key(&seat)
            || signed.is_some_and(|made| matches!(made.body, Body::Act { .. }))
    }
}

impl<R: Rules> Table<R> {
    /// Makes a move for one of this peer's seats, as soon as the table can take it.
    ///
    /// An answer chosen at an earlier `moment`, and a second one for the same, are dropped.
    pub fn act(&mut self, seat: Seat, moment: Moment, action: R::Action) -> Result<(), R::Refusal> {
        let state = self.log.state();
        let Some(Step::Await(awaited)) = state.game.as_ref().map(R::step) else {
            return Ok(());
        };
        let late = moment != state.moment && awaited.iter().any(|awaited| awaited.seat == seat);
        if !late && state.seating.peer(seat) == Some(self.me) && !self.drafts.has_acted(seat) {
            self.allows(seat, &action)?;
            self.drafts.wished.insert(seat, action);
        }
        Ok(())
    }

    /// Shows the others a move that one of this peer's seats is preparing.
    pub fn preview(&mut self, seat: Seat, action: R::Action) {
        let preview = Preview {
            moment: self.log.state().moment,
            seat,
            action,
        };
        self.drafts.preview = Some((preview, PREVIEW_REPEATS));
    }

    fn allows(&self, seat: Seat, action: &R::Action) -> Result<(), R::Refusal> {
        let known = self.keyring.known(Some(seat));
        let slots = R::opens(action).into_iter();
        let opened: Faces = slots
            .filter_map(|slot| Some((slot, *known.get(&slot)?)))
            .collect();
        self.log
            .state()
            .game
            .as_ref()
            .map_or(Ok(()), |game| game.check(seat, action, &opened))
    }

    /// Takes up again those of `signed` that are for the next turn.
    pub(super) fn restore_signed(&mut self, signed: Vec<SignedMove<R::Action>>) {
        for made in signed {
            if made.is_by(self.me, self.log.head().hash) {
                self.drafts.signed.insert(made.seat, made);
            }
        }
    }

    /// Signs whatever this peer owes or wishes. Only a kept turn is built on, so no share or key is
    /// ever released on the strength of one that could still be replaced.
    pub(super) fn sign_what_is_due(&mut self) {
        if !self.head_is_kept() {
            return;
        }
        for seat in self.own_seats().collect::<Vec<_>>() {
            if self.drafts.signed.contains_key(&seat) {
                continue;
            }
            let body = match self.log.due() {
                Due::Answers(_) => self.answer(seat),
                due if due.includes(seat) => self.keyring.contribute(&self.log, seat),
                _ => None,
            };
            if let Some(body) = body {
                self.sign(seat, body);
            }
        }
    }

    fn answer(&mut self, seat: Seat) -> Option<Body<R::Action>> {
        let awaited = self.log.due().awaited(seat);
        let took = awaited.map_or(Ticks::ZERO, |awaited| self.clock.thinking_time(awaited));
        if awaited.is_some_and(|awaited| awaited.limit == Some(took))
            && let Entry::Vacant(wish) = self.drafts.wished.entry(seat)
        {
            let game = self.log.state().game.as_ref()?;
            wish.insert(game.time_out(seat, self.keyring.known(Some(seat))));
            self.effects.push_back(Effect::TimedOut(seat));
        }
        let action = self.drafts.wished.get(&seat)?.clone();
        let wall = self.log.state().wall.as_ref();
        let openings = match self.allows(seat, &action) {
            Ok(()) => self.keyring.shares(wall, seat, &R::opens(&action)),
            Err(refusal) => {
                self.effects.push_back(Effect::Refused(refusal));
                None
            }
        };
        if openings.is_none() {
            self.drafts.wished.remove(&seat);
        }
        Some(Body::Act {
            action,
            took,
            openings: openings?,
        })
    }

    fn sign(&mut self, seat: Seat, body: Body<R::Action>) {
        #[cfg(test)]
        if let Some(tamper) = &mut self.drafts.tamper {
            let body = tamper(self.log.state().wall.as_ref(), seat, body);
            return body.into_iter().for_each(|body| self.forge(seat, body));
        }
        let parent = self.log.head().hash;
        let made = SignedMove::new(&self.key, parent, seat, body);
        if self.log.check_move(&made, Scrutiny::Trusting).is_err() {
            self.drafts.wished.remove(&seat);
            return;
        }
        // A chore comes out the same after a restart. A choice might not, so it is stored first.
        if matches!(made.body, Body::Act { .. }) {
            self.append(&Record::Signed {
                parent,
                made: made.clone(),
            });
        }
        self.drafts.signed.insert(seat, made);
    }

    /// The signed moves that this epoch's lockstep has not been given yet.
    pub(super) fn unsent(&self) -> impl Iterator<Item = &SignedMove<R::Action>> {
        self.drafts
            .signed
            .values()
            .filter(|made| !self.epoch.offered.contains(&made.seat))
    }

    pub(super) fn next_parcel(&mut self) -> Option<Parcel<R::Action>> {
        let moves: Vec<_> = self.unsent().cloned().collect();
        self.epoch
            .offered
            .extend(moves.iter().map(|made| made.seat));
        (!moves.is_empty()).then(|| Parcel {
            parent: self.log.head().hash,
            moves,
        })
    }

    #[cfg(test)]
    pub(crate) fn tamper(&mut self, tamper: crate::tests::Tamper<R::Action>) {
        self.drafts.tamper = Some(tamper);
    }

    /// Signs `body` unchecked, as a modified client could.
    #[cfg(test)]
    pub(crate) fn forge(&mut self, seat: Seat, body: Body<R::Action>) {
        let made = SignedMove::new(&self.key, self.log.head().hash, seat, body);
        self.epoch.offered.remove(&seat);
        self.drafts.signed.insert(seat, made);
    }
}
