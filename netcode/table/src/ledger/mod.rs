//! What all peers agree on: the turns, and the state that follows from them.

mod log;
mod state;
mod turn;
mod wall;

pub(crate) use log::{Entry, Head, Log};
pub use state::Moment;
pub(crate) use state::{Due, Outcome, Scrutiny, commitment};
pub(crate) use turn::{Body, SignedMove, Terms, Turn};
pub(crate) use wall::{Wall, party};
