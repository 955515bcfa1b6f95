//! Finds a table's peers and keeps a WebRTC link to each.
//!
//! A [`Mesh`] links everyone who holds a table's [`Invite`], addresses them by [`PeerId`], and
//! mends the links that break. A [`Browser`] lists the tables on the LAN. `docs/network.md`
//! describes the formats and limits.
//!
//! The `protocol` module makes every decision, and touches no socket or clock. `native` connects it
//! to the operating system's sockets, and `page` to a browser's.

// A browser neither answers invite requests nor announces a table, so that code is unused there.
#![cfg_attr(target_arch = "wasm32", allow(dead_code))]

mod address;
mod advert;
mod config;
mod contacts;
mod destination;
mod error;
mod event;
mod hyperlink;
mod ice_host;
mod invite;
#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod page;
mod protocol;
mod room;
mod servers;
mod signalling;
mod text;
mod url;
mod url_parser;

pub use advert::{Advert, Listing};
pub use config::{Config, Entry};
pub use contacts::Contacts;
pub use destination::Destination;
pub use error::{Error, Obstacle, RelayFault};
pub use event::{Event, Path};
pub use ice_host::IceHost;
pub use invite::{Invite, PartyTag};
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use native::web_folder;
#[cfg(not(target_arch = "wasm32"))]
pub use native::{Browser, Finding, Grade, Mesh, examine, lan_addresses};
#[cfg(target_arch = "wasm32")]
pub use page::{Browser, Mesh, hold_packets_until, serve_sockets, serve_sockets as lend_sockets};
pub use parlor_peer::{Channel, PeerId, PeerId as PeerKey};
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub use protocol::fuzzing::fuzz;
pub use servers::{Servers, Site, TurnServer, TurnServer as Turn};
pub use url::Url;
