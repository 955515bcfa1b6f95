//! Merging logs: how a peer that is behind, or has just come, gets the turns that it lacks.

use std::time::Duration;

use parlor_rules::Rules;

use super::messages::{Content, Status};
use super::{Effect, Table};
use crate::ledger::{Entry, Head, Log, Scrutiny, Turn};
use crate::wire::encoded_size;
use crate::{Absence, Offence, PeerId};

/// How long the lockstep is given to bring a turn that another player already has.
const LOCKSTEP_PATIENCE: Duration = Duration::from_secs(1);
/// How long an answer is waited for before another player is asked.
const ANSWER_PATIENCE: Duration = Duration::from_secs(3);

/// A batch ends with the turn that takes it past this size. Checking one takes about a third of a
/// second, which is as long as a peer should go without speaking.
const BATCH_BYTES: usize = 200_000;
/// So that nobody slows a player down by asking.
const SERVED_BYTES_PER_MS: usize = 2_000;
/// A longer batch is history, and only its end is shown.
const MAX_TURNS_SHOWN: usize = 12;

/// The trade in turns with one peer.
#[derive(Default)]
pub(super) struct Exchange {
    pub(super) wanted_after: Option<u32>,
    serve_at: Duration,
    asked_at: Option<Duration>,
    /// Both logs as they stood when it was last asked. Asking again would bring the same answer.
    answered: Option<Question>,
    question: Option<Question>,
}

#[derive(Clone, Copy, PartialEq)]
struct Question {
    mine: Head,
    theirs: Head,
    they_kept: u32,
}

impl<R: Rules> Table<R> {
    /// Asks one player at a time for the turns that it has and this peer has not.
    pub(super) fn fetch(&mut self) {
        if self
            .asking
            .is_some_and(|(_, at)| self.now < at + ANSWER_PATIENCE)
            || self.is_finished()
        {
            return;
        }
        let mine = self.log.head();
        let sources = self.players().filter_map(|(peer, neighbour)| {
            let status = neighbour
                .status()
                .filter(|status| self.lacks_turns_of(status))?;
            let question = Question {
                mine,
                theirs: status.head,
                they_kept: status.kept,
            };
            let worthwhile = neighbour.exchange.answered != Some(question)
                && !neighbour.attendance.is_estranged();
            worthwhile.then_some((neighbour.exchange.asked_at, peer, question))
        });
        let Some((_, peer, question)) = sources.min_by_key(|&(asked_at, peer, _)| (asked_at, peer))
        else {
            return;
        };
        let now = self.now;
        self.asking = Some((peer, now));
        let exchange = &mut self.neighbour(peer).exchange;
        (exchange.asked_at, exchange.question) = (Some(now), Some(question));
        let after = self.kept.min(question.theirs.number.saturating_sub(1));
        self.write(peer, Content::Want { after });
    }

    fn lacks_turns_of(&self, status: &Status) -> bool {
        let head = self.log.head();
        if !self.plays() {
            return status.kept > head.number;
        }
        let on_its_way = status.is_one_past(head)
            && self.epoch.lockstep.is_some()
            && self.now < self.clock.ticked_at + LOCKSTEP_PATIENCE;
        !self.log.contains(status.head) && !on_its_way
    }

    /// Answers those who asked. Whoever holds no seat gets only kept turns.
    pub(super) fn serve(&mut self) {
        let now = self.now;
        let due = self
            .neighbours
            .iter_mut()
            .filter(|(_, n)| now >= n.exchange.serve_at);
        let wants: Vec<_> = due
            .filter_map(|(&peer, n)| Some((peer, n.exchange.wanted_after.take()?)))
            .collect();
        for (peer, after) in wants {
            let last = if self.others.contains(&peer) {
                self.log.head().number
            } else {
                self.kept
            };
            let number = after.min(last);
            let mut bytes = 0;
            let batch = self.log.after(number)[..(last - number) as usize]
                .iter()
                .take_while(|entry| {
                    let room = bytes < BATCH_BYTES;
                    bytes += encoded_size(entry);
                    room
                });
            let entries = batch.cloned().collect();
            let after = Head {
                number,
                hash: self.log.hash(number).expect("it is in the log"),
            };
            self.write(peer, Content::Turns { after, entries });
            self.neighbour(peer).exchange.serve_at =
                now + Duration::from_millis((bytes / SERVED_BYTES_PER_MS) as u64);
        }
    }

    /// Takes an answer: adopts whatever validly extends the log, and looks into whatever contradicts it.
    pub(super) fn merge(&mut self, from: PeerId, after: Head, entries: Vec<Entry<R::Action>>) {
        let exchange = &mut self.neighbour(from).exchange;
        let Some(question) = exchange.question.take() else {
            return;
        };
        exchange.answered = Some(question);
        self.asking.take_if(|(asked, _)| *asked == from);
        if !self.log.contains(after) {
            return self.blame(from, Absence::Disagrees);
        }

        let is_history = entries.len() > MAX_TURNS_SHOWN;
        let shown = self.effects.len();
        for (number, entry) in (after.number + 1..).zip(entries) {
            let agrees = match self.log.entry(number) {
                None => self.adopt(from, entry),
                Some(mine) if mine.turn != entry.turn => self.choose_between(from, number, entry),
                Some(mine) if mine.hash == entry.hash => true,
                Some(_) => {
                    self.open_dispute(number);
                    false
                }
            };
            if !agrees {
                break;
            }
        }
        if is_history {
            let effects = self.effects.split_off(shown).into_iter();
            self.effects
                .extend(effects.filter(|effect| !matches!(effect, Effect::Scene(_))));
            self.show_scene();
        }
    }

    fn adopt(&mut self, from: PeerId, Entry { turn, hash }: Entry<R::Action>) -> bool {
        if self.log.check(&turn, Scrutiny::Full).is_err() {
            self.accuse(from, Offence::ForgedLog);
            return false;
        }
        if self.is_own_removal(&self.log, &turn) {
            self.part_from(&turn);
            return false;
        }
        self.next_epoch();
        if self.commit(turn).is_err() {
            self.accuse(from, Offence::ForgedLog);
            return false;
        }
        let head = self.log.head();
        match (head.hash == hash, self.plays()) {
            (true, true) => {}
            (true, false) => self.keep_head(),
            (false, true) => self.open_dispute(head.number),
            (false, false) => {
                self.rewind(self.log.until(self.kept));
                self.blame(from, Absence::Disagrees);
            }
        }
        head.hash == hash
    }

    /// Another player has a different turn `number`. Says whether this peer now has it too.
    fn choose_between(&mut self, from: PeerId, number: u32, rival: Entry<R::Action>) -> bool {
        let before = self.log.until(number - 1);
        let Some(mine) = self.log.entry(number).map(|entry| entry.turn.clone()) else {
            return false;
        };
        if before.check(&rival.turn, Scrutiny::Full).is_err() {
            self.accuse(from, Offence::ForgedLog);
            return false;
        }
        if self.is_own_removal(&before, &rival.turn) {
            self.part_from(&rival.turn);
            return false;
        }
        for (one, other) in mine.moves().iter().zip(rival.turn.moves()) {
            self.expose(number, [one.clone(), other.clone()]);
        }
        if number <= self.kept || !rival.turn.precedes(&mine) {
            return false;
        }
        self.rewind(before);
        self.adopt(from, rival)
    }

    fn is_own_removal(&self, log: &Log<R>, turn: &Turn<R::Action>) -> bool {
        let plays = log.state().seating.seats_of(self.me).next().is_some();
        plays && matches!(turn, Turn::Removal { terms, .. } if terms.gone.contains(&self.me))
    }

    /// Those who signed `removal` are another table now.
    fn part_from(&mut self, removal: &Turn<R::Action>) {
        if let Turn::Removal { terms, .. } = removal {
            for signer in &self.others - &terms.gone {
                self.blame(signer, Absence::Parted);
            }
        }
    }

    pub(super) fn rewind(&mut self, log: Log<R>) {
        self.log = log;
        self.keyring.look(None, &Default::default());
        self.next_epoch();
        self.begin_turn();
        self.show_scene();
    }

    /// Says so, once, when a former player turns up with kept turns of its own.
    pub(super) fn notice_parted(&mut self, peer: PeerId) {
        let status = self
            .neighbours
            .get(&peer)
            .and_then(super::Neighbour::status);
        let went_on = status.is_some_and(|s| s.kept == s.head.number && !self.log.contains(s.head));
        if went_on
            && self.plays()
            && let Some(name) = self.name(peer)
            && self
                .neighbour(peer)
                .attendance
                .fault
                .replace(Absence::Parted)
                .is_none()
        {
            self.effects
                .push_back(Effect::Notice(name, Absence::Parted));
        }
    }
}
