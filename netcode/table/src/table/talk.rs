//! Links, and the datagrams that carry each peer's status and inputs.

use std::time::Duration;

use parlor_rules::Rules;

use super::execute::Epoch;
use super::messages::{Content, Datagram, Letter, Preview, Status, mark};
use super::{Effect, Table};
use crate::PeerId;
use crate::lockstep::TICK;
use crate::wire::{Message, encoded_size};

/// A larger parcel goes by the reliable channel.
pub(super) const MAX_INLINE_BYTES: usize = 700;
const MAX_PARCELS_PER_DATAGRAM: usize = 4;

/// Silence after which a datagram is sent again: just over a tick, while ticks are wanted.
const REPEAT: Duration = TICK.saturating_add(Duration::from_millis(5));
/// The same for watchers, and once the game is over.
const IDLE_REPEAT: Duration = Duration::from_millis(400);

/// An open link.
pub(super) struct Line {
    pub(super) status: Option<Status>,
    pub(super) round_trip: Duration,
    heard_serial: u64,
    /// When the last datagram went out, with its status and whether a move was waiting.
    said: Option<(Duration, Status, bool)>,
}

impl<R: Rules> Table<R> {
    /// A new link to `peer` has opened. Nothing from an earlier link may arrive after this.
    pub fn link_up(&mut self, now: Duration, peer: PeerId) {
        self.now = now;
        self.link_down(peer);
        let round_trip = Duration::ZERO;
        let line = Line {
            status: None,
            round_trip,
            heard_serial: 0,
            said: None,
        };
        self.neighbour(peer).line = Some(line);
        if self.others.contains(&peer) {
            // It may have restarted, and must not walk into a lockstep that is under way.
            self.next_epoch();
        }
    }

    /// The link to `peer` has closed.
    pub fn link_down(&mut self, peer: PeerId) {
        self.asking.take_if(|(asked, _)| *asked == peer);
        self.parting.forget_bequest();
        if self.others.contains(&peer) {
            let neighbour = self.neighbour(peer);
            neighbour.exchange = Default::default();
            if neighbour.line.take().is_some() {
                neighbour.attendance.hang_up();
            }
        } else {
            self.neighbours.remove(&peer);
        }
    }

    /// The link's round trip. The input delay follows the slowest.
    pub fn set_round_trip(&mut self, peer: PeerId, round_trip: Duration) {
        if let Some(line) = self.neighbours.get_mut(&peer).and_then(|n| n.line.as_mut()) {
            line.round_trip = round_trip;
        }
        let (now, slowest) = (self.now, self.slowest_round_trip());
        if (self.epoch.lockstep.as_ref()).is_some_and(|it| it.is_outgrown(now, slowest)) {
            self.next_epoch();
        }
    }

    pub(super) fn slowest_round_trip(&self) -> Duration {
        let lines = self.players().filter_map(|(_, it)| it.line.as_ref());
        lines.map(|line| line.round_trip).max().unwrap_or_default()
    }

    /// Takes a packet. Junk, and whatever is not meant for this game, is ignored.
    pub fn receive(&mut self, now: Duration, from: PeerId, bytes: &[u8]) {
        self.now = now;
        let game = mark(self.log.id());
        if self
            .neighbours
            .get(&from)
            .is_none_or(|neighbour| neighbour.line.is_none())
        {
            return;
        }
        if let Some(datagram) = Datagram::decode(bytes).filter(|datagram| datagram.game == game) {
            self.hear(from, datagram);
        } else if let Some(letter) = Letter::decode(bytes).filter(|letter| letter.game == game) {
            self.read(from, letter.content);
        }
    }

    fn hear(&mut self, from: PeerId, datagram: Datagram<R::Action>) {
        let Datagram {
            serial,
            status,
            inputs,
            parcels,
            preview,
            ..
        } = datagram;
        let Some(neighbour) = self.neighbours.get_mut(&from) else {
            return;
        };
        let Some(line) = neighbour
            .line
            .as_mut()
            .filter(|line| serial > line.heard_serial)
        else {
            return;
        };
        line.heard_serial = serial;
        let status = line.status.insert(status);
        neighbour.attendance.hear(self.now);
        if !self.others.contains(&from) {
            return self.notice_parted(from);
        }

        self.pause = self.pause.max(status.pause);
        if status.epoch > self.epoch.number {
            self.epoch = Epoch::new(status.epoch);
        }
        if status.epoch == self.epoch.number
            && let (Some(lockstep), Some(inputs)) = (&mut self.epoch.lockstep, inputs)
        {
            lockstep.receive(from, &inputs);
            for parcel in parcels.into_iter().take(MAX_PARCELS_PER_DATAGRAM) {
                neighbour.parcels.insert(parcel);
            }
        }
        if let Some(preview) = preview {
            self.show_preview(from, preview);
        }
    }

    fn show_preview(&mut self, from: PeerId, preview: Preview<R::Action>) {
        let state = self.log.state();
        if preview.moment == state.moment
            && state.seating.peer(preview.seat) == Some(from)
            && self
                .neighbour(from)
                .preview
                .replace(preview.clone())
                .as_ref()
                != Some(&preview)
        {
            self.effects
                .push_back(Effect::Preview(preview.seat, preview.action));
        }
    }

    fn read(&mut self, from: PeerId, content: Content<R::Action>) {
        match content {
            Content::Want { after } => self.neighbour(from).exchange.wanted_after = Some(after),
            _ if !self.others.contains(&from) => {}
            Content::Parcel(parcel) => drop(self.neighbour(from).parcels.insert(parcel)),
            Content::Turns { after, entries } => self.merge(from, after, entries),
            Content::Dump(dump) => self.neighbour(from).dump = Some(dump),
            Content::TwoFaced { turn, moves } => self.expose(turn, *moves),
            Content::Bequest(keys) => self.neighbour(from).bequest = keys,
        }
    }

    fn status(&self) -> Status {
        let head = self.log.head();
        Status {
            epoch: self.epoch.number,
            head,
            parent: mark(
                self.log
                    .hash(head.number.saturating_sub(1))
                    .unwrap_or_default(),
            ),
            kept: self.kept,
            unheard: self.unheard().collect(),
            pause: self.pause,
            away: self.away,
            leaving: self.parting.leaving,
            vote: self.parting.vote_after(head).cloned(),
        }
    }

    /// Sends a datagram to everyone who has news or a repeat coming, and says when the next is due.
    pub(super) fn talk(&mut self) -> Duration {
        let (now, status) = (self.now, self.status());
        let eager = self.unsent().next().is_some();
        let news = std::mem::take(&mut self.epoch.news);
        let ticking = self.plays() && !self.is_finished();
        let mut next = now + IDLE_REPEAT;
        let mut spoke = false;
        for peer in self.neighbours.keys().copied().collect::<Vec<_>>() {
            let in_lockstep = ticking && self.others.contains(&peer);
            let repeat = if in_lockstep || self.drafts.preview.is_some() {
                REPEAT
            } else {
                IDLE_REPEAT
            };
            let Some(line) = &mut self.neighbour(peer).line else {
                continue;
            };
            let due = line.said.as_ref().map_or(now, |(at, said, was_eager)| {
                let changed = *said != status || (in_lockstep && (news || eager != *was_eager));
                if changed { now } else { *at + repeat }
            });
            if due > now {
                next = next.min(due);
                continue;
            }
            next = next.min(now + repeat);
            line.said = Some((now, status.clone(), eager));
            self.datagrams_sent += 1;
            let datagram = self.datagram(peer, status.clone(), eager);
            self.effects.push_back(Effect::Send(datagram.packet(peer)));
            spoke = true;
        }
        self.drafts.preview.take_if(|(_, repeats)| {
            *repeats -= u8::from(spoke);
            *repeats == 0
        });
        next
    }

    fn datagram(&self, to: PeerId, status: Status, eager: bool) -> Datagram<R::Action> {
        let lockstep = self.epoch.lockstep.as_ref();
        let mut inputs = lockstep.and_then(|lockstep| lockstep.inputs_for(to, eager));
        let mut parcels = Vec::new();
        if let Some(inputs) = &mut inputs {
            // An input never travels without its small parcel.
            let fitting = inputs.inputs.iter().take_while(|input| {
                let parcel = input.and_then(|id| self.epoch.parcels.get(id));
                let room = parcels.len() < MAX_PARCELS_PER_DATAGRAM;
                parcels.extend(
                    parcel
                        .filter(|p| room && encoded_size(p) <= MAX_INLINE_BYTES)
                        .cloned(),
                );
                room
            });
            let fitting = fitting.count();
            inputs.inputs.truncate(fitting);
        }
        let preview = self
            .drafts
            .preview
            .as_ref()
            .map(|(preview, _)| preview.clone());
        Datagram {
            game: mark(self.log.id()),
            serial: self.datagrams_sent,
            status,
            inputs,
            parcels,
            preview,
        }
    }
}
