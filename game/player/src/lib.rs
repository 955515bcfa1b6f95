//! One participant: joins a table, drives its bots and keeps its files.
//!
//! The window and the headless command line drive the same [`Player`], by [`Command`]s in and
//! [`Event`]s out. It runs outside any frame loop, so a slow or hidden window holds nobody up.

mod api;
mod error;
mod games;
mod host;
mod library;
mod links;
mod participant;
mod pilot;
mod profile;
mod sitting;
mod visit;

pub use api::{Command, Connection, Event, Network, Scene};
pub use error::Error;
pub use games::{Action, AnyGame, Game, Options, Refusal, UnknownGame, View};
pub use host::{Player, read_file};
#[cfg(target_arch = "wasm32")]
pub use host::{lend_file, load_storage};
pub use library::{MAX_RECORDING_MB, Replay, Summary};
pub use parlor_link::{
    Advert, Browser, Destination, Error as LinkError, IceHost, Invite, Listing, Obstacle, Path,
    RelayFault, Servers, Site, Turn, Url,
};
#[cfg(not(target_arch = "wasm32"))]
pub use parlor_link::{Finding, Grade, examine};
pub use parlor_table::{
    Absence, Charter, Chore, FileError, Hold, Line, LineError, Member, Moment, Name, NameError,
    Occupant, Offence, PeerId, Place, Plan, Reaction, Rejection, Remark, Request, Score,
    SeatStanding, Standing,
};
pub use profile::Profile;

/// A finished recording, or the journal of a game so far.
pub type Recording = parlor_table::Recording<AnyGame>;
