//! A desync: the same turn, and different hashes.
//!
//! Play stops by itself, since the turn cannot be kept. The players swap their states and each writes
//! a report; then each re-simulates its log. If the hashes now agree play goes on, and if not the odd
//! peer is named.

use std::time::Duration;

use parlor_rules::Rules;

use super::messages::{Content, Dump};
use super::report::Report;
use super::{Effect, Table};
use crate::ledger::{Head, SignedMove};
use crate::{Absence, Offence};

/// How long each stage waits for the other players.
const PATIENCE: Duration = Duration::from_secs(4);

#[derive(Default)]
pub(super) struct Dispute {
    stage: Option<Stage>,
    /// The last turn disputed. None is disputed twice.
    turn: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// Nobody re-simulates before everyone has seen the disagreement.
    Gathering {
        until: Duration,
    },
    Resimulated {
        until: Duration,
    },
    /// All the others agree with each other, and not with this peer.
    Outvoted,
}

impl Dispute {
    pub(super) fn turn(&self) -> Option<u32> {
        self.stage.map(|_| self.turn)
    }

    pub(super) fn is_gathering(&self) -> bool {
        matches!(self.stage, Some(Stage::Gathering { .. }))
    }

    pub(super) fn is_lost(&self) -> bool {
        self.stage == Some(Stage::Outvoted)
    }
}

impl<R: Rules> Table<R> {
    pub(super) fn open_dispute(&mut self, turn: u32) {
        if turn == self.log.head().number && turn > self.kept.max(self.dispute.turn) && self.plays()
        {
            let stage = Some(Stage::Gathering {
                until: self.now + PATIENCE,
            });
            self.dispute = Dispute { stage, turn };
            self.write_to_players(&Content::Dump(Dump::of(&self.log)));
        }
    }

    /// The other players' states at this peer's last turn.
    fn dumps(&self) -> impl Iterator<Item = (crate::PeerId, &Dump)> {
        let dumps = self
            .players()
            .filter_map(|(peer, neighbour)| Some((peer, neighbour.dump.as_ref()?)));
        dumps.filter(|(_, dump)| dump.head.number == self.log.head().number)
    }

    pub(super) fn tend_dispute(&mut self) {
        let head = self.log.head();
        match self.dispute.stage {
            None if self.dumps().any(|(_, dump)| dump.head != head) => {
                self.open_dispute(head.number)
            }
            Some(_) if self.head_is_kept() || head.number > self.dispute.turn => {
                self.dispute.stage = None
            }
            Some(Stage::Gathering { until })
                if self.now >= until || self.dumps().count() == self.others.len() =>
            {
                let mut report = Report::new(&self.log, head.number);
                let mine = Dump::of(&self.log);
                for (peer, theirs) in self.dumps() {
                    report.compare(&mine, self.name(peer), theirs);
                }
                self.effects
                    .push_back(Effect::Desync(head.number, report.to_json()));
                self.resimulate();
                self.dispute.stage = Some(Stage::Resimulated {
                    until: self.now + PATIENCE,
                });
            }
            Some(Stage::Resimulated { until }) if self.now >= until => self.name_the_odd(head),
            _ => {}
        }
    }

    fn resimulate(&mut self) {
        let fresh = self.log.until(self.log.head().number);
        // A peer that cannot reproduce even its kept turns has nothing better than what it holds.
        if fresh.hash(self.kept) == self.log.hash(self.kept) {
            let changed = fresh.head() != self.log.head();
            let signed = self.drafts.take_signed();
            self.rewind(fresh);
            self.restore_signed(signed);
            if changed {
                self.store_head();
            }
        }
    }

    fn name_the_odd(&mut self, head: Head) {
        let heads = self
            .players()
            .filter_map(|(peer, neighbour)| Some((peer, neighbour.status()?.head)));
        let odd: Vec<_> = heads
            .filter(|&(_, theirs)| !self.log.contains(theirs))
            .collect();
        let unanimous =
            odd.len() == self.others.len() && odd.windows(2).all(|pair| pair[0].1 == pair[1].1);
        if unanimous && odd.len() > 1 && head.number == self.dispute.turn {
            self.dispute.stage = Some(Stage::Outvoted);
        } else {
            self.dispute.stage = None;
            for (peer, _) in odd {
                self.blame(peer, Absence::Disagrees);
            }
        }
    }

    /// The state in memory no longer has its own hash: reports how, and rebuilds it from the log.
    pub(super) fn repair(&mut self) {
        let turn = self.log.head().number + 1;
        let damaged = Dump::of(&self.log);
        self.resimulate();
        let mut report = Report::new(&self.log, turn);
        report.compare(&damaged, None, &Dump::of(&self.log));
        self.effects
            .push_back(Effect::Desync(turn, report.to_json()));
    }

    /// If `moves` are two that one seat signed for `turn`, names their author and tells the others.
    pub(super) fn expose(&mut self, turn: u32, moves: [SignedMove<R::Action>; 2]) {
        let [one, other] = &moves;
        let fault = Absence::Cheated(Offence::TwoFaced);
        if let Some(parent) = turn.checked_sub(1).and_then(|number| self.log.hash(number))
            && let Some(author) = self.log.state().seating.peer(one.seat)
            && (one.seat == other.seat && one != other)
            && (one.is_by(author, parent) && other.is_by(author, parent))
            && self.others.contains(&author)
            && self.neighbour(author).attendance.fault.as_ref() != Some(&fault)
        {
            let mut report = Report::new(&self.log, turn);
            report.two_faced(self.name(author), &moves);
            self.effects
                .push_back(Effect::Desync(turn, report.to_json()));
            self.neighbour(author).attendance.fault = Some(fault);
            self.write_to_players(&Content::TwoFaced {
                turn,
                moves: Box::new(moves),
            });
        }
    }
}
