//! The places where peers meet, behind one interface.
//!
//! A place passes frames along its routes, and is trusted with nothing. It tells the inbox of the
//! routes that it finds and loses, of their frames, and when one closes.

mod dialler;
mod gate;
mod relay;
mod rendezvous;
mod server;
mod site;
mod websocket;

use std::net::TcpListener;
use std::time::Duration;

use super::Inbox;
use crate::protocol::Route;
use crate::{Error, Invite};
use dialler::Dialler;
use rendezvous::Rendezvous;
use server::Server;

pub(super) use dialler::{ask_for_invite, follow};
pub(super) use relay::RelayLine;
pub(super) use rendezvous::answers as rendezvous_answers;
pub(crate) use site::web_folder;

/// How long the last frames of a mesh have to reach their sockets.
const TIME_TO_FLUSH: Duration = Duration::from_millis(20);

trait Place {
    /// Whether `route` is one of this place's.
    fn has(&self, route: Route) -> bool;

    /// Never blocks, and loses the frame if the route has closed.
    fn send(&mut self, route: Route, frame: Vec<u8>);

    /// Lifts whatever limits a stranger is held to.
    fn trust(&mut self, _route: Route) {}

    /// Frees what the route holds, once its frames are sent.
    fn hang_up(&mut self, _route: Route) {}
}

/// All the places of one table.
pub(super) struct Places(Vec<Box<dyn Place>>);

impl Places {
    pub(super) fn open(
        listener: TcpListener,
        invite: &Invite,
        inbox: &Inbox,
    ) -> Result<Self, Error> {
        let mut places: Vec<Box<dyn Place>> = vec![
            Box::new(Server::open(listener, invite.table(), inbox.clone())?),
            Box::new(Dialler::new(invite.table(), inbox.clone())),
        ];
        if let Some(url) = invite.rendezvous() {
            let rendezvous = Rendezvous::open(url, &invite.room(), inbox.clone());
            places.push(Box::new(rendezvous));
        }
        Ok(Self(places))
    }

    fn at(&mut self, route: Route, act: impl FnOnce(&mut dyn Place)) {
        if let Some(place) = self.0.iter_mut().find(|place| place.has(route)) {
            act(place.as_mut());
        }
    }

    pub(super) fn send(&mut self, route: Route, frame: Vec<u8>) {
        self.at(route, |place| place.send(route, frame));
    }

    pub(super) fn trust(&mut self, route: Route) {
        self.at(route, |place| place.trust(route));
    }

    pub(super) fn hang_up(&mut self, route: Route) {
        self.at(route, |place| place.hang_up(route));
    }

    pub(super) async fn close(self) {
        tokio::time::sleep(TIME_TO_FLUSH).await;
    }
}
