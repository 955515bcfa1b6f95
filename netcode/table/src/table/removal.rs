//! Going on without a peer: by a turn that all who remain sign, on the same head.

use std::collections::BTreeSet;

use parlor_rules::Rules;

use super::messages::{Content, Vote};
use super::{Effect, Table};
use crate::identity::sign;
use crate::ledger::{Head, Scrutiny, Terms, Turn, party};
use crate::secrets::SeatKey;
use crate::{Absence, PeerId};

/// This peer's part in a change of players.
#[derive(Default)]
pub(super) struct Parting {
    /// Its person has chosen to go on without the absent.
    pub(super) chosen: bool,
    pub(super) leaving: bool,
    vote: Option<(Head, Vote)>,
    /// The head at which its keys were last sent to its heir.
    bequeathed: Option<Head>,
}

impl Parting {
    pub(super) fn is_under_way(&self) -> bool {
        self.leaving || self.vote.is_some()
    }

    pub(super) fn vote_after(&self, head: Head) -> Option<&Vote> {
        self.vote
            .as_ref()
            .filter(|(after, _)| *after == head)
            .map(|(_, vote)| vote)
    }

    pub(super) fn forget_bequest(&mut self) {
        self.bequeathed = None;
    }
}

impl<R: Rules> Table<R> {
    /// Chooses to go on without the absent, with bots in their seats. With `false`, withdraws that
    /// choice and lets any cheat off.
    pub fn go_on(&mut self, chosen: bool) {
        self.parting.chosen = chosen;
        if !chosen {
            self.forgive();
        }
    }

    /// Gives up this peer's seats for good, and hands over its keys so that the hand goes on. Keep
    /// polling until [`has_left`](Self::has_left), or for a few seconds.
    pub fn leave(&mut self) {
        self.parting.leaving = self.plays();
    }

    /// Whether no other player counts on this peer any more.
    pub fn has_left(&self) -> bool {
        let parted =
            |(_, n): (PeerId, &super::Neighbour<_>)| n.attendance.fault == Some(Absence::Parted);
        !self.plays() || self.is_finished() || self.players().all(parted)
    }

    /// Keeps this peer's vote up to date, and says whether that led to a turn.
    pub(super) fn tend_removal(&mut self) -> bool {
        if self.parting.leaving {
            self.bequeath();
            return false;
        }
        let head = self.log.head();
        let Some(terms) = self.acceptable_terms() else {
            self.parting.vote = None;
            return false;
        };
        if self.log.winners().is_some() {
            // No turn follows the last, so it is kept once all who remain have stored it.
            let stored = self.awaited_peers().is_subset(&terms.gone);
            if stored {
                self.keep_head();
            }
            return stored;
        }
        if self
            .parting
            .vote_after(head)
            .is_none_or(|vote| vote.terms != terms)
        {
            let signature = sign(&self.key, terms.statement(head.hash));
            self.parting.vote = Some((
                head,
                Vote {
                    terms: terms.clone(),
                    signature,
                },
            ));
        }

        let remaining = &self.log.state().seating.players() - &terms.gone;
        let votes = remaining
            .iter()
            .map(|&peer| self.vote_of(peer).filter(|vote| vote.terms == terms));
        let Some(signatures) = votes.map(|vote| Some(vote?.signature)).collect() else {
            return false;
        };
        let turn = Turn::Removal { terms, signatures };
        if self.log.check(&turn, Scrutiny::Full).is_err() {
            return false;
        }
        self.parting = Parting::default();
        self.next_epoch();
        self.commit(turn).is_ok()
    }

    /// A player's vote, if it is for the turn after this peer's head.
    pub(super) fn vote_of(&self, peer: PeerId) -> Option<&Vote> {
        let head = self.log.head();
        if peer == self.me {
            return self.parting.vote_after(head);
        }
        self.neighbours
            .get(&peer)?
            .status()
            .filter(|status| status.head == head)?
            .vote
            .as_ref()
    }

    /// The removal that this peer would sign now.
    fn acceptable_terms(&mut self) -> Option<Terms> {
        let absent = self.absent();
        if absent.is_empty() {
            self.parting.chosen = false;
            return None;
        }
        // Where two others cannot reach each other, this peer sides with the first to ask.
        let missed = self.missed();
        let asked = self
            .others
            .difference(&missed)
            .filter_map(|&peer| Some(&self.vote_of(peer)?.terms.gone));
        let fair = |gone: &&BTreeSet<PeerId>| {
            gone.is_superset(&missed) && gone.iter().all(|p| absent.contains_key(p))
        };
        let gone = asked.filter(fair).min().unwrap_or(&missed).clone();
        let all_left = gone.iter().all(|peer| absent[peer] == &Absence::Left);
        let chosen = self.parting.chosen && self.grace_is_over();
        if gone.is_empty() || !self.plays() || !(chosen || all_left) {
            return None;
        }

        let heir = self.log.state().seating.heir(&gone)?.peer;
        let amicable = if heir == self.me {
            all_left && self.inherit(&gone)
        } else {
            self.vote_of(heir)
                .is_some_and(|vote| vote.terms.gone == gone && vote.terms.amicable)
        };
        (chosen || amicable).then_some(Terms { gone, amicable })
    }

    fn bequeath(&mut self) {
        let head = self.log.head();
        if self.parting.bequeathed.replace(head) == Some(head) {
            return;
        }
        let state = self.log.state();
        if let (Some(wall), Some(heir)) = (&state.wall, state.seating.heir(&[self.me].into())) {
            let key = |seat| SeatKey {
                wall: wall.id.0,
                seat,
                key: self.keyring.secrets.key(wall.id, seat),
            };
            let keys = self.own_seats().map(key).collect();
            self.write(heir.peer, Content::Bequest(keys));
        }
    }

    /// Stores the true keys that those `gone` have sent, and says whether that is all of theirs.
    fn inherit(&mut self, gone: &BTreeSet<PeerId>) -> bool {
        let state = self.log.state();
        let Some(wall) = &state.wall else { return true };
        let mut complete = true;
        for &peer in gone {
            for seat in state.seating.seats_of(peer) {
                if self.keyring.key(wall, seat).is_some() {
                    continue;
                }
                let mut sent = self.neighbours[&peer]
                    .bequest
                    .iter()
                    .take(usize::from(parlor_rules::Seat::MAX));
                let is_true = |sent: &&SeatKey| {
                    (sent.wall, sent.seat) == (wall.id.0, seat)
                        && wall.deck.check_secret(party(seat), &sent.key).is_ok()
                };
                match sent.find(is_true) {
                    Some(key) => {
                        self.keyring.secrets.inherit(key.clone());
                        self.effects
                            .push_back(Effect::StoreSecrets(self.keyring.secrets.encode()));
                    }
                    None => complete = false,
                }
            }
        }
        complete
    }
}
