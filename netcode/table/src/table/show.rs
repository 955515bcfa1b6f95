//! What the table tells the people and bots at this peer.

use parlor_rules::{Awaited, Level, Rules, Seat, Step, Ticks};

use super::{Effect, Table};
use serde::{Deserialize, Serialize};

use crate::{Chore, Hold, Moment, Name, PeerId, SeatStanding, Standing};

/// The game as this peer's screen should show it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene<V> {
    /// Counts the changes to the game.
    pub moment: Moment,
    /// Whose view it is: the person here who is awaited, or else the first. A watcher has none.
    pub seat: Option<Seat>,
    /// What that seat sees.
    pub view: V,
}

/// One of this peer's seats that has yet to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prompt {
    /// The seat and its clock.
    pub awaited: Awaited,
    /// Pass this to [`Table::act`].
    pub moment: Moment,
    /// Set if the seat is a bot's.
    pub bot: Option<Level>,
}

impl<R: Rules> Table<R> {
    /// What one of this peer's seats sees, or with `None` a watcher, once the game's seed is drawn.
    pub fn view(&self, seat: Option<Seat>) -> Option<R::View> {
        Some(
            self.log
                .state()
                .game
                .as_ref()?
                .view(seat, self.keyring.known(seat)),
        )
    }

    /// The game as it stands, once its seed is drawn.
    pub fn scene(&self) -> Option<Scene<R::View>> {
        let state = self.log.state();
        let people = || {
            self.own_seats()
                .filter(|seat| state.seating.0[seat.index()].bot.is_none())
        };
        let seat = people()
            .find(|&seat| self.log.due().awaited(seat).is_some())
            .or_else(|| people().next());
        Some(Scene {
            moment: state.moment,
            seat,
            view: self.view(seat)?,
        })
    }

    pub(super) fn show_scene(&mut self) {
        self.effects.extend(self.scene().map(Effect::Scene));
    }

    /// The seats that the game awaits. They can make up their minds while a wall is shuffled.
    fn awaited(&self) -> Vec<Awaited> {
        match self.log.state().game.as_ref().map(R::step) {
            Some(Step::Await(awaited)) => awaited,
            _ => Vec::new(),
        }
    }

    /// This peer's seats that have yet to answer.
    pub fn prompts(&self) -> Vec<Prompt> {
        let state = self.log.state();
        let prompt = |awaited: Awaited| {
            let occupant = state.seating.0.get(awaited.seat.index())?;
            let open = occupant.peer == self.me && !self.drafts.has_acted(awaited.seat);
            open.then_some(Prompt {
                awaited,
                moment: state.moment,
                bot: occupant.bot,
            })
        };
        self.awaited().into_iter().filter_map(prompt).collect()
    }

    /// Who sits where, who is awaited, and what holds play up.
    pub fn standing(&self) -> Standing {
        let awaited = self.awaited();
        let seating = &self.log.state().seating;
        let seats = seating.seats().zip(&seating.0).map(|(seat, occupant)| {
            let local = occupant.peer == self.me;
            let answered = self.drafts.has_acted(seat)
                || (self.log.due().awaited(seat).is_some()
                    && self.epoch.gathered.contains_key(&seat));
            let awaited = awaited
                .iter()
                .find(|awaited| awaited.seat == seat && !answered);
            let status = self
                .neighbours
                .get(&occupant.peer)
                .and_then(super::Neighbour::status);
            SeatStanding {
                occupant: occupant.clone(),
                local,
                away: occupant.bot.is_none()
                    && status.map_or(local && self.away, |status| status.away),
                awaited: awaited.is_some(),
                time_left: awaited.and_then(|&awaited| self.time_left(awaited)),
            }
        });
        let linked = self
            .neighbours
            .iter()
            .filter(|(_, neighbour)| neighbour.line.is_some());
        Standing {
            seats: seats.collect(),
            watchers: linked
                .filter(|(peer, _)| !self.others.contains(peer))
                .count()
                + usize::from(!self.plays()),
            hold: self.hold(),
        }
    }

    /// A watcher has no ticks, and so no running clock.
    fn time_left(&self, awaited: Awaited) -> Option<Ticks> {
        let left = awaited
            .limit
            .filter(|_| self.plays())?
            .saturating_sub(self.clock.thinking_time(awaited));
        Some(Ticks::from_seconds(left.0.div_ceil(Ticks::PER_SECOND)))
    }

    fn names(&self, peers: impl IntoIterator<Item = PeerId>) -> Vec<Name> {
        peers
            .into_iter()
            .filter_map(|peer| self.name(peer))
            .collect()
    }

    fn hold(&self) -> Option<Hold> {
        let absent = self.absent();
        if self.is_finished() {
            None
        } else if self.plays() && !self.others.is_empty() && self.has_left() {
            Some(Hold::Removed)
        } else if self.dispute.is_lost() {
            let who = vec![(self.name(self.me)?, crate::Absence::Disagrees)];
            Some(Hold::Absent {
                who,
                may_go_on: false,
                votes: Vec::new(),
                voted: false,
            })
        } else if let Some(turn) = self.dispute.turn() {
            Some(Hold::Desync { turn })
        } else if !absent.is_empty() {
            let players = self.log.state().seating.players().into_iter();
            Some(Hold::Absent {
                votes: self.names(players.filter(|&peer| self.vote_of(peer).is_some())),
                who: absent
                    .into_iter()
                    .filter_map(|(peer, why)| Some((self.name(peer)?, why.clone())))
                    .collect(),
                may_go_on: self.grace_is_over(),
                voted: self.parting.chosen,
            })
        } else if let Some(by) = self.pause.by {
            Some(Hold::Paused {
                by: self.name(by).or_else(|| self.name(self.me))?,
            })
        } else if !self.plays() {
            self.log.due().chore().map(|chore| Hold::Busy {
                chore,
                awaited: Vec::new(),
            })
        } else {
            let meeting =
                (self.epoch.lockstep.is_none() || self.is_stalled()).then_some(Chore::Meeting);
            let chore = meeting.or(self.log.due().chore())?;
            Some(Hold::Busy {
                chore,
                awaited: self.names(self.awaited_peers()),
            })
        }
    }
}
