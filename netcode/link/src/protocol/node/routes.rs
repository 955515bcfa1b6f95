//! Frames in and out of routes, and the conversations that they make up.

use std::net::SocketAddr;
use std::time::Duration;

use tracing::debug;

use super::Node;
use crate::contacts::MAX_ADDRESSES;
use crate::protocol::conversation::{Conversation, Partner};
use crate::protocol::crypto::TUNNELLED;
use crate::protocol::session::Packet;
use crate::protocol::signal::{End, Introduction, Letter, Refusal, Signal, Unreadable};
use crate::protocol::{Effect, MAX_FRAME, Route};

/// How long a conversation outlasts its last use, for the sake of the slower end.
pub(super) const AFTERWORD: Duration = Duration::from_secs(3);
const MAX_CONVERSATIONS: usize = 512;

impl Node {
    pub(super) fn partners(&self) -> impl Iterator<Item = &Partner> {
        let conversations = self.conversations.values();
        conversations.filter_map(|conversation| conversation.partner.as_ref())
    }

    pub(super) fn partner(&mut self, route: Route) -> Option<&mut Partner> {
        self.conversations.get_mut(&route)?.partner.as_mut()
    }

    pub(super) fn knock(&mut self, route: Route) {
        if let Some(conversation) = self.begin_conversation(route) {
            let knock = conversation.knock();
            self.post(route, &knock);
        }
    }

    pub(super) fn say(&mut self, route: Route, signal: Signal) {
        let conversation = self.conversations.get_mut(&route);
        if let Some(letter) = conversation.and_then(|conversation| conversation.say(signal)) {
            self.post(route, &letter);
        }
    }

    fn post(&mut self, route: Route, letter: &Letter) {
        let frame = self.envelopes.close(letter);
        self.send_frame(route, frame);
    }

    pub(super) fn send_frame(&mut self, route: Route, frame: Vec<u8>) {
        match route {
            Route::Via { player, peer: to } => {
                self.pass_through(player, &Packet::PassOn { to, frame: &frame });
            }
            Route::Relayed(to) => {
                if let Some(relays) = &mut self.relays {
                    relays.send(self.now, to, frame);
                    self.review_soon();
                }
            }
            _ => self.effects.push_back(Effect::Frame(route, frame)),
        }
    }

    pub(super) fn receive_frame(&mut self, route: Route, frame: &[u8]) {
        if frame.first() == Some(&TUNNELLED) {
            return self.receive_tunnelled(route, frame);
        }
        if self.is_leaving() || frame.len() > MAX_FRAME {
            return;
        }
        match self.envelopes.open(frame) {
            Ok(Letter::Knock { from }) => self.answer_knock(route, from),
            Ok(Letter::Signal {
                from,
                to,
                number,
                signal,
            }) => {
                let conversation = self.conversations.get_mut(&route);
                if conversation.is_some_and(|it| it.takes(from, to, number)) {
                    self.receive_signal(route, from, signal);
                }
            }
            Err(Unreadable::OtherVersion(error)) => {
                // Our knock tells them our version in turn.
                if !self.conversations.contains_key(&route) {
                    self.knock(route);
                }
                self.turned_away(error);
            }
            Err(Unreadable::Junk) if route.is_direct() => self.hang_up(route),
            Err(Unreadable::Junk) => debug!(?route, "ignoring junk"),
        }
    }

    fn begin_conversation(&mut self, route: Route) -> Option<&mut Conversation> {
        if self.conversations.len() >= MAX_CONVERSATIONS {
            return None;
        }
        if let (Route::Relayed(run), Some(relays)) = (route, &mut self.relays) {
            relays.start_afresh(run);
        }
        let secret = self.envelopes.entropy.bytes();
        let conversation = Conversation::new(self.now, self.key, self.run, secret);
        self.review_by(conversation.expires);
        self.conversations.insert(route, conversation);
        self.conversations.get_mut(&route)
    }

    fn answer_knock(&mut self, route: Route, from: End) {
        let greeted = self.conversations.get(&route).map(Conversation::greeted);
        let our_echo = (from.key, from.run) == (self.key, self.run);
        if our_echo || greeted == Some(Some(from)) || self.is_needed(route) {
            return;
        }
        // Unless the knocks have crossed, this is a new conversation and needs a new challenge.
        if greeted == Some(None) || self.begin_conversation(route).is_some() {
            self.greet(route, from);
        }
    }

    fn greet(&mut self, route: Route, to: End) {
        let mut addresses = self.machine.addresses();
        addresses.truncate(MAX_ADDRESSES);
        let introduction = Introduction {
            watcher: self.watcher,
            joining: self.is_joining(),
            addresses,
        };
        if let Some(conversation) = self.conversations.get_mut(&route)
            && conversation.greeted() != Some(to)
        {
            let hello = conversation.greet(to, introduction);
            self.post(route, &hello);
        }
    }

    fn receive_signal(&mut self, route: Route, from: End, signal: Signal) {
        match (self.partner(route), signal) {
            (None, Signal::Hello(introduction)) => self.meet(route, from, introduction),
            (Some(partner), Signal::Call(call)) => partner.calling = Some(call),
            (Some(_), Signal::Accept(call)) => self.call_accepted(route, call),
            (Some(_), Signal::Refuse(refusal)) => self.refused(route, from, refusal),
            (Some(_), Signal::Lend { turn, own }) => return self.borrow_turn(from.key, turn, own),
            (Some(_), Signal::Negotiate { call, step }) => {
                return self.pass_negotiation_in(route, call, step);
            }
            (None, _) | (Some(_), Signal::Hello(_)) => return,
        }
        self.review_soon();
    }

    /// The other end has proven who it is.
    fn meet(&mut self, route: Route, end: End, mut introduction: Introduction) {
        self.greet(route, end);
        self.leads.answered(route, end.key, introduction.watcher);

        let addresses = &mut introduction.addresses;
        addresses.retain(can_be_dialled);
        // A forwarded port is not among the addresses that a peer knows of.
        if let Route::Address(dialled) = route
            && !addresses.contains(&dialled)
        {
            addresses.insert(0, dialled);
        }
        addresses.truncate(MAX_ADDRESSES);

        if let Some(conversation) = self.conversations.get_mut(&route) {
            conversation.expires = self.now + AFTERWORD;
            conversation.partner = Some(Partner {
                end,
                introduction,
                since: self.now,
                calling: None,
                webrtc_failed: false,
                refused: false,
            });
        }
        self.settle_identity(end);
    }

    fn refused(&mut self, route: Route, by: End, refusal: Refusal) {
        if let Some(partner) = self.partner(route) {
            partner.refused = true;
        }
        for id in self.links_where(|link| link.route == route && link.is_connecting()) {
            self.remove_link(id);
        }
        // Not just anyone with the invite may send a player away.
        let credible = (self.is_joining() || self.contacts.knows(by.key))
            && !self.links.values().any(|link| link.is_up());
        let is_final = match refusal {
            Refusal::AlreadyHere => true,
            Refusal::Locked => !self.is_joining(),
            Refusal::Full => false,
        };
        if is_final && credible {
            self.fail(refusal.into());
        } else {
            self.turned_away(refusal.into());
        }
    }

    /// Ends the conversation on `route`, and any link that cannot do without it.
    pub(super) fn hang_up(&mut self, route: Route) {
        self.conversations.remove(&route);
        self.leads.back_off(self.now, route);
        for id in self.links_where(|link| link.needs(route)) {
            self.remove_link(id);
        }
        if !matches!(route, Route::Via { .. } | Route::Relayed(_)) {
            self.effects.push_back(Effect::HangUp(route));
        }
        self.review_soon();
    }

    fn is_needed(&self, route: Route) -> bool {
        self.links.values().any(|link| link.needs(route))
    }

    pub(super) fn expire_at(&mut self, route: Route, time: Duration) {
        if let Some(conversation) = self.conversations.get_mut(&route) {
            conversation.expires = time;
            self.review_by(time);
        }
    }

    pub(super) fn review_conversations(&mut self) {
        let conversations = self.conversations.iter();
        let expiries: Vec<_> = conversations.map(|(&at, it)| (at, it.expires)).collect();
        for (route, expires) in expiries {
            if !self.is_open(route) || (expires <= self.now && !self.is_needed(route)) {
                self.hang_up(route);
            } else if expires > self.now {
                self.review_by(expires);
            }
        }
    }

    /// A go-between does not close a route; it only stops listing the peer.
    fn is_open(&self, route: Route) -> bool {
        let Route::Via { player, peer } = route else {
            return true;
        };
        let link = self.link_to(player);
        link.is_some_and(|(_, link)| link.neighbours.iter().any(|it| it.key == peer))
    }
}

fn can_be_dialled(address: &SocketAddr) -> bool {
    address.port() != 0 && !address.ip().is_unspecified() && !address.ip().is_multicast()
}
