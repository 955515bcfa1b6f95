//! Real meshes, on real sockets. They announce themselves by mDNS on whatever network they are on.

mod links;
mod peer;
mod places;
mod refusals;
