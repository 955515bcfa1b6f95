//! What the people and bots at this peer can see.

use std::collections::BTreeSet;

use parlor_rules::{Awaited, Rules, Seat};

use super::Table;
use crate::table::attendance::Evidence;
use crate::table::outbox::Effect;
use crate::table::scene::{Prompt, Scene};
use crate::{Absence, Charter, Chore, Hold, Moment, Name, PeerId, SeatStanding, Standing};

impl<R: Rules> Table<R> {
    /// What was agreed before the game.
    pub fn charter(&self) -> &Charter<R::Options> {
        self.replica.log().charter()
    }

    /// What one of this peer's seats sees, or with `None` a watcher, once the game's seed is drawn.
    pub fn view(&self, seat: Option<Seat>) -> Option<R::View> {
        self.replica.view(seat)
    }

    /// The game as it stands, once its seed is drawn.
    pub fn scene(&self) -> Option<Scene<R::View>> {
        self.replica.scene()
    }

    /// This peer's seats that have yet to answer.
    pub fn prompts(&self) -> Vec<Prompt> {
        let seating = &self.replica.log().state().seating;
        let awaited = self.replica.awaited().into_iter();
        let prompt = |awaited: Awaited| Prompt {
            awaited,
            moment: self.moment(),
            bot: seating.0[awaited.seat.index()].bot,
        };
        (awaited.filter(|it| self.may_act(it.seat)).map(prompt)).collect()
    }

    /// Whether the game is over, and everyone still linked knows it. Until then they may need this peer.
    pub fn is_settled(&self) -> bool {
        let knows = |peer| {
            self.audience.has_finished(peer)
                || (self.peers.status(peer)).is_some_and(|it| it.kept >= self.replica.kept())
        };
        self.replica.is_finished() && (!self.replica.plays() || self.peers.linked().all(knows))
    }

    /// Whether no other player counts on this peer any more.
    pub fn has_left(&self) -> bool {
        let replica = &self.replica;
        !replica.plays()
            || replica.is_finished()
            || replica.others().is_empty()
            || self.is_removed()
    }

    /// Whether all the other players have gone on without this one.
    pub(super) fn is_removed(&self) -> bool {
        let parted = |&peer: &PeerId| self.attendance.fault(peer) == Some(&Absence::Parted);
        !self.replica.others().is_empty() && self.replica.others().iter().all(parted)
    }

    /// Whether going on without a player now would end the game, so that its penalty can be waived
    /// only together with that choice.
    pub fn may_waive_penalty(&self) -> bool {
        self.replica.may_waive_penalty()
    }

    /// Whether this peer was started with other secrets than those with which it has played, and so can
    /// neither read its pieces nor deal. The others are told, and may go on without it.
    pub fn has_lost_secrets(&self) -> bool {
        self.replica.has_lost_secrets()
    }

    /// Who sits where, who is awaited, and what holds play up.
    pub fn standing(&self) -> Standing {
        let (replica, awaited) = (&self.replica, self.replica.awaited());
        let seating = &replica.log().state().seating;
        let seats = seating.seats().zip(&seating.0).map(|(seat, occupant)| {
            let local = occupant.peer == replica.me();
            let answered = self.own_moves.has_acted(seat)
                || (replica.due().awaited(seat).is_some() && self.sequencer.has_gathered(seat));
            let awaited = awaited.iter().find(|it| it.seat == seat && !answered);
            let status = self.peers.status(occupant.peer);
            SeatStanding {
                occupant: occupant.clone(),
                local,
                away: occupant.bot.is_none() && status.map_or(local && self.away, |it| it.away),
                awaited: awaited.is_some(),
                // A watcher has no running clock.
                time_left: (awaited.filter(|_| replica.plays()))
                    .and_then(|&awaited| self.clock.time_left(awaited)),
            }
        });
        let watchers = (self.peers.linked()).filter(|peer| !replica.others().contains(peer));
        Standing {
            seats: seats.collect(),
            watchers: watchers.count() + usize::from(!replica.plays()),
            hold: self.hold(),
        }
    }

    fn hold(&self) -> Option<Hold> {
        let (replica, absent) = (&self.replica, self.attendance.absent());
        let names = |peers: BTreeSet<PeerId>| -> Vec<Name> {
            (peers.into_iter().filter_map(|peer| replica.name(peer))).collect()
        };
        let own_fault = |why| {
            Some(Hold::Absent {
                who: vec![(replica.name(replica.me())?, why)],
                may_go_on: false,
                votes: Vec::new(),
                voted: false,
            })
        };
        if replica.is_finished() {
            None
        } else if self.is_removed() {
            Some(Hold::Removed)
        } else if self.dispute.is_outvoted() {
            own_fault(Absence::Disagrees)
        } else if replica.has_lost_secrets() {
            own_fault(Absence::Overdue)
        } else if let Some(turn) = self.dispute.turn() {
            Some(Hold::Desync { turn })
        } else if !absent.is_empty() {
            // Nobody can go on together with a player that it misses, whatever that one has voted.
            let mut voters = &replica.players() - &self.attendance.absent_by(Evidence::Firm);
            voters.retain(|&peer| self.ballot.vote_of(replica, &self.peers, peer).is_some());
            Some(Hold::Absent {
                who: (absent.into_iter())
                    .filter_map(|(peer, why)| Some((replica.name(peer)?, why.clone())))
                    .collect(),
                may_go_on: replica.plays() && self.attendance.grace_is_over(),
                votes: names(voters),
                voted: self.ballot.is_chosen(),
            })
        } else if let Some(by) = self.pauses.paused_by() {
            let by = replica.name(by)?;
            Some(Hold::Paused { by })
        } else if let Some(following) = &self.following {
            let awaited = names(following.awaited(self.now, replica));
            let stalled = (!awaited.is_empty()).then_some(Chore::Meeting);
            let chore = stalled.or(replica.due().chore())?;
            Some(Hold::Busy { chore, awaited })
        } else {
            let stalled = self.attendance.is_stalled().then_some(Chore::Meeting);
            let chore = match self.sequencer.is_running() {
                true => replica.due().chore().or(stalled)?,
                false => Chore::Meeting,
            };
            let awaited = names(self.owing());
            Some(Hold::Busy { chore, awaited })
        }
    }

    pub(super) fn moment(&self) -> Moment {
        self.replica.log().state().moment
    }

    pub(super) fn may_act(&self, seat: Seat) -> bool {
        self.replica.holder(seat) == Some(self.replica.me())
            && !self.own_moves.has_acted(seat)
            && self.replica.secrets_fit()
    }

    pub(super) fn show_scene(&mut self) {
        if let Some(scene) = self.replica.scene() {
            self.outbox.push(Effect::Scene(scene));
        }
    }
}
