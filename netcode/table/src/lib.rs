//! Lockstep play of any game among peers, with no sockets.
//!
//! A [`Lobby`] arranges a [`Charter`]; a [`Table`] plays it, turn by signed turn; a [`Recording`]
//! is what remains. Both state machines take the time and packets as arguments and hand back
//! effects, so the same code runs over WebRTC and in a seeded simulator.

mod charter;
mod identity;
mod journal;
mod ledger;
mod lobby;
mod lockstep;
mod name;
mod recording;
mod secrets;
mod standing;
mod table;
#[cfg(test)]
mod tests;
mod wire;

pub use charter::{Charter, Occupant};
pub use identity::PeerId;
pub use journal::FileError;
pub use ledger::Moment;
pub use lobby::{
    Line, LineError, Lobby, LobbyEffect, Member, Place, Plan, Reaction, Rejection, Remark, Request,
    Score,
};
pub use name::{Name, NameError};
pub use recording::Recording;
pub use secrets::Secrets;
pub use standing::{Absence, Chore, Hold, Offence, SeatStanding, Standing};
pub use table::{Effect, Prompt, Scene, Table};
pub use wire::{Channel, Packet};
