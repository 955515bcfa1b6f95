//! The transports that carry signalling frames, behind one interface.
//!
//! A transport passes frames along its routes, and need not be trustworthy. It tells the driver's
//! inbox which routes it finds and loses, what frames arrive, and when a route closes.

mod dialler;
mod limiter;
mod relay;
mod rendezvous;
mod server;
mod web_build;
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
pub(super) use relay::RelayConnection;
pub(super) use rendezvous::answers as rendezvous_answers;
pub(crate) use web_build::has_web_build;
pub use web_build::web_folder;
pub(super) use websocket::has_untrusted_certificate;

/// How long the last frames of a mesh have to reach their sockets.
const TIME_TO_FLUSH: Duration = Duration::from_millis(20);

trait Transport {
    /// Whether `route` belongs to this transport.
    fn has(&self, route: Route) -> bool;

    /// Never blocks, and loses the frame if the route has closed.
    fn send(&mut self, route: Route, frame: Vec<u8>);

    /// Lifts the limits that apply to a client until it has authenticated.
    fn trust(&mut self, _route: Route) {}

    /// Frees what the route holds, once its frames are sent.
    fn hang_up(&mut self, _route: Route) {}
}

/// All the transports of one table.
pub(super) struct Transports(Vec<Box<dyn Transport>>);

impl Transports {
    pub(super) fn open(
        listener: TcpListener,
        invite: &Invite,
        inbox: &Inbox,
    ) -> Result<Self, Error> {
        let mut transports: Vec<Box<dyn Transport>> = vec![
            Box::new(Server::open(listener, invite.table(), inbox.clone())?),
            Box::new(Dialler::new(invite.table(), inbox.clone())),
        ];
        if let Some(url) = invite.rendezvous() {
            let rendezvous = Rendezvous::open(url, &invite.room(), inbox.clone());
            transports.push(Box::new(rendezvous));
        }
        Ok(Self(transports))
    }

    fn at(&mut self, route: Route, act: impl FnOnce(&mut dyn Transport)) {
        if let Some(transport) = self.0.iter_mut().find(|transport| transport.has(route)) {
            act(transport.as_mut());
        }
    }

    pub(super) fn send(&mut self, route: Route, frame: Vec<u8>) {
        self.at(route, |transport| transport.send(route, frame));
    }

    pub(super) fn trust(&mut self, route: Route) {
        self.at(route, |transport| transport.trust(route));
    }

    pub(super) fn hang_up(&mut self, route: Route) {
        self.at(route, |transport| transport.hang_up(route));
    }

    pub(super) async fn close(self) {
        tokio::time::sleep(TIME_TO_FLUSH).await;
    }
}
