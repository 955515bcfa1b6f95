//! Who holds play up, and why.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use parlor_rules::{Rules, Ticks};

use super::{Effect, Table};
use crate::{Absence, Offence, PeerId};

/// A player not heard for this long is missing.
const SILENCE: Duration = Duration::from_secs(2);
/// A player that owes anything for this long is missing too: it is never answered for.
const OVERDUE: Ticks = Ticks::from_seconds(10);
/// How long a missing player is waited for before the rest may go on without it.
const GRACE: Duration = Duration::from_secs(15);
/// Ticks that have stopped for this long are waiting for someone's input.
const STALL: Duration = Duration::from_secs(1);

/// Whether one peer is there.
pub(super) struct Attendance {
    heard_at: Option<Duration>,
    /// A cause that outlasts the link.
    pub(super) fault: Option<Absence>,
    absent: Option<(Absence, Duration)>,
    /// Only another player cannot reach it.
    hearsay: bool,
    announced_lost: bool,
}

impl Attendance {
    /// A player is given the time to say something before it is missed.
    pub(super) fn new(now: Duration) -> Self {
        Self {
            heard_at: Some(now),
            fault: None,
            absent: None,
            hearsay: false,
            announced_lost: false,
        }
    }

    pub(super) fn hear(&mut self, now: Duration) {
        self.heard_at = Some(now);
    }

    pub(super) fn hang_up(&mut self) {
        self.heard_at = None;
    }

    fn is_heard(&self, now: Duration) -> bool {
        self.heard_at.is_some_and(|at| now < at + SILENCE)
    }

    /// Whether its log is of no more interest.
    pub(super) fn is_estranged(&self) -> bool {
        matches!(
            self.fault,
            Some(Absence::Parted | Absence::Cheated(Offence::ForgedLog))
        )
    }
}

impl<R: Rules> Table<R> {
    pub(super) fn unheard(&self) -> impl Iterator<Item = PeerId> {
        let unheard = self
            .players()
            .filter(|(_, n)| !n.attendance.is_heard(self.now));
        unheard.map(|(peer, _)| peer)
    }

    /// Whether this peer gives no inputs, which stops the ticks and the clocks for everyone.
    pub(super) fn is_held(&self) -> bool {
        let unfit = |(_, neighbour): (PeerId, &super::Neighbour<_>)| {
            neighbour
                .attendance
                .fault
                .as_ref()
                .is_some_and(|fault| *fault != Absence::Overdue)
        };
        self.pause.by.is_some()
            || self.parting.is_under_way()
            || self.dispute.turn().is_some()
            || self.players().any(unfit)
    }

    pub(super) fn blame(&mut self, peer: PeerId, fault: Absence) {
        if self.others.contains(&peer) {
            let held = &mut self.neighbour(peer).attendance.fault;
            if fault == Absence::Parted
                || !matches!(held, Some(Absence::Cheated(_) | Absence::Parted))
            {
                *held = Some(fault);
            }
        }
    }

    /// Names a cheat, unless it is this peer's own memory that has gone wrong.
    pub(super) fn accuse(&mut self, peer: PeerId, offence: Offence) {
        if self.log.is_intact() {
            self.blame(peer, Absence::Cheated(offence));
        } else {
            self.repair();
        }
    }

    pub(super) fn forgive(&mut self) {
        for neighbour in self.neighbours.values_mut() {
            neighbour
                .attendance
                .fault
                .take_if(|fault| matches!(fault, Absence::Cheated(_)));
        }
    }

    /// The absent players, and why each is.
    pub(super) fn absent(&self) -> BTreeMap<PeerId, &Absence> {
        let absent = self
            .players()
            .filter_map(|(peer, n)| Some((peer, &n.attendance.absent.as_ref()?.0)));
        absent.collect()
    }

    /// Those of the absent that this peer has missed itself.
    pub(super) fn missed(&self) -> BTreeSet<PeerId> {
        let missed = self
            .players()
            .filter(|(_, n)| n.attendance.absent.is_some() && !n.attendance.hearsay);
        missed.map(|(peer, _)| peer).collect()
    }

    pub(super) fn grace_is_over(&self) -> bool {
        let mut absent = self
            .players()
            .filter_map(|(_, n)| n.attendance.absent.as_ref());
        self.plays()
            && absent.all(|(why, since)| {
                !matches!(why, Absence::Unreachable | Absence::Overdue)
                    || self.now >= *since + GRACE
            })
    }

    pub(super) fn take_attendance(&mut self) {
        let (now, me, head) = (self.now, self.me, self.log.head());
        let (finished, plays) = (self.is_finished(), self.plays());
        let reachable = |neighbour: &super::Neighbour<_>| {
            let hears_me = !plays
                || neighbour
                    .status()
                    .is_none_or(|status| !status.unheard.contains(&me));
            finished || (neighbour.attendance.is_heard(now) && hears_me)
        };
        let witnesses = self
            .players()
            .filter(|(_, n)| !finished && reachable(n))
            .filter_map(|(_, n)| n.status());
        let reported: BTreeSet<PeerId> = witnesses
            .flat_map(|status| &status.unheard)
            .copied()
            .collect();
        if self.is_held() || !reported.is_empty() || !self.players().all(|(_, n)| reachable(n)) {
            self.clock.excused_at = now;
        }
        // A vote holds play up, which must not acquit the player that it is about.
        let voting = self.parting.is_under_way()
            || self.players().any(|(_, n)| {
                n.attendance.fault.is_none() && n.status().is_some_and(|s| s.vote.is_some())
            });
        let overdue = self.overdue();

        for peer in self.others.clone() {
            let name = self.name(peer);
            let neighbour = self.neighbour(peer);
            let (reachable, status) = (reachable(neighbour), neighbour.status().cloned());
            let attendance = &mut neighbour.attendance;
            attendance.fault.take_if(|fault| match fault {
                _ if finished => true,
                Absence::Overdue => !voting,
                Absence::Left => status.as_ref().is_some_and(|status| !status.leaving),
                Absence::Disagrees => status
                    .as_ref()
                    .is_some_and(|status| status.acknowledges(head)),
                _ => false,
            });
            if !finished && attendance.fault.is_none() {
                if status.is_some_and(|status| status.leaving) {
                    attendance.fault = Some(Absence::Left);
                } else if overdue.contains(&peer) {
                    attendance.fault = Some(Absence::Overdue);
                }
            }
            let cut_off = !reachable || reported.contains(&peer);
            let why = attendance
                .fault
                .clone()
                .or(cut_off.then_some(Absence::Unreachable));
            let since = attendance.absent.as_ref().map_or(now, |(_, since)| *since);
            attendance.hearsay = reachable && attendance.fault.is_none();
            attendance.absent = why.map(|why| (why, since));

            let lost = !reachable && attendance.fault != Some(Absence::Left);
            if std::mem::replace(&mut attendance.announced_lost, lost) != lost && !finished {
                self.effects
                    .extend(name.map(if lost { Effect::Lost } else { Effect::Back }));
            }
        }
    }

    fn overdue(&self) -> BTreeSet<PeerId> {
        if !self.plays() {
            return BTreeSet::new();
        }
        if self.now >= self.clock.excused_at + OVERDUE.duration() {
            return self.awaited_peers();
        }
        let past_limit = self.seats_owing().filter(|&seat| {
            let awaited = self.log.due().awaited(seat);
            let deadline =
                awaited.and_then(|awaited| Some(awaited.playback + awaited.limit? + OVERDUE));
            deadline.is_some_and(|deadline| self.epoch.ticks >= deadline)
        });
        past_limit
            .filter_map(|seat| self.log.state().seating.peer(seat))
            .collect()
    }

    /// The players from whom the very next thing must come.
    pub(super) fn awaited_peers(&self) -> BTreeSet<PeerId> {
        let head = self.log.head();
        let lagging = |level: &dyn Fn(&super::Status) -> bool| {
            let lagging = self
                .players()
                .filter(|(_, n)| !n.status().is_some_and(level));
            lagging.map(|(peer, _)| peer).collect()
        };
        match (&self.epoch.lockstep, &self.epoch.stalled) {
            _ if !self.head_is_kept() => lagging(&|status| status.acknowledges(head)),
            (None, _) => {
                lagging(&|status| status.head == head && status.epoch == self.epoch.number)
            }
            (_, Some(tick)) => {
                let undelivered = tick
                    .iter()
                    .filter(|&&(peer, id)| self.parcel(peer, id).is_none());
                undelivered.map(|&(peer, _)| peer).collect()
            }
            (Some(lockstep), _) if self.is_stalled() => lockstep.late().collect(),
            _ => self
                .seats_owing()
                .filter_map(|seat| self.log.state().seating.peer(seat))
                .collect(),
        }
    }

    pub(super) fn is_stalled(&self) -> bool {
        self.now >= self.clock.ticked_at + STALL
    }
}
