//! The protocol on a simulated network, in simulated time.

mod guards;
mod lan;
mod mishaps;
mod online;
mod relay;
