//! Who leads the lobby, and what the leader does.

use std::time::Duration;

use parlor_rules::{Level, Rules};

use super::{
    Lobby, LobbyEffect, MAX_MEMBERS, MAX_WATCHERS, Member, Note, Place, Plan, Rejection, Request,
};
use crate::PeerId;
use crate::wire::Message;

/// How long a guest waits for a host that has gone before the first game.
const HOST_PATIENCE: Duration = Duration::from_secs(6);

impl<R: Rules> Lobby<R> {
    pub(super) fn grant(&mut self, from: PeerId, request: Request<R::Options>) {
        if let Some(plan) = self
            .plan
            .as_mut()
            .filter(|plan| plan.member(from).is_some())
        {
            let before = plan.clone();
            let playing = self.playing.as_ref().map(|game| &game.seats[..]);
            plan.grant::<R>(from, request, playing.unwrap_or_default());
            self.plan_changed |= *plan != before;
        }
    }

    pub(super) fn follow_leader(&mut self, now: Duration) {
        let Some(plan) = &mut self.plan else { return };
        let present = |peer: PeerId| peer == self.me || self.met.contains_key(&peer);
        if present(plan.leader) {
            self.leader_lost_at = None;
        } else if self.begun.is_empty() {
            if now >= *self.leader_lost_at.get_or_insert(now) + HOST_PATIENCE {
                self.effects
                    .push_back(LobbyEffect::Rejected(Rejection::HostLeft));
            }
        } else {
            let mut members = plan.members.iter().map(|member| member.peer);
            if members.find(|&peer| present(peer) && self.regulars.contains(&peer)) == Some(self.me)
            {
                plan.leader = self.me;
                self.term = self.term.saturating_add(1);
                self.plan_changed = true;
            }
        }
    }

    /// Drops the members who have gone, and admits or turns away those who have come.
    pub(super) fn take_attendance(&mut self, plan: &mut Plan<R::Options>) {
        for (peer, _) in self.met.extract_if(.., |&peer, _| !plan.admits(peer)) {
            let packet = Note::<R::Options>::ShutOut.packet(peer);
            self.effects.push_back(LobbyEffect::Send(packet));
        }
        let members: Vec<PeerId> = plan.members.iter().map(|member| member.peer).collect();
        for peer in members {
            if peer != self.me && !self.met.contains_key(&peer) {
                plan.dismiss(peer);
                self.plan_changed = true;
            }
        }
        for (&peer, (hello, waiting)) in &mut self.met {
            if !std::mem::take(waiting) {
                continue;
            }
            self.plan_changed = true;
            if plan.member(peer).is_some() {
                continue;
            }
            let plays = self
                .playing
                .as_ref()
                .map(|game| game.seats.iter().any(|seat| seat.peer == peer));
            let admitted = plan.members.len() < MAX_MEMBERS
                && match plays {
                    _ if hello.watch => plan.members.len() - plan.seated().len() < MAX_WATCHERS,
                    Some(false) => false,
                    // A player belongs here even if the next game has no seat for it.
                    Some(true) => {
                        plan.seat(peer);
                        true
                    }
                    None => plan.seat(peer),
                };
            if admitted {
                plan.members.push(Member {
                    peer,
                    name: hello.name.clone(),
                    ready: false,
                });
            } else {
                self.effects
                    .push_back(LobbyEffect::Send(Note::<R::Options>::Full.packet(peer)));
            }
        }
    }

    pub(super) fn fill_at_quorum(&mut self, plan: &mut Plan<R::Options>) {
        if self
            .quorum
            .take_if(|quorum| plan.seated().len() >= usize::from(*quorum))
            .is_some()
        {
            for place in plan.seats.iter_mut().filter(|place| **place == Place::Open) {
                *place = Place::Bot(Level::default());
            }
            plan.grant::<R>(self.me, Request::Ready(true), &[]);
            self.plan_changed = true;
        }
    }

    pub(super) fn tell_members(&mut self, plan: &Plan<R::Options>, note: &Note<R::Options>) {
        for member in &plan.members {
            if member.peer != self.me {
                self.send(member.peer, note);
            }
        }
    }
}
