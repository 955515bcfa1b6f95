//! All that depends on the platform: files, clocks, randomness and threads.

mod folder;
mod threads;

pub(crate) use folder::{Folder, read_recording};
pub(crate) use parlor_link::Mesh;
pub use threads::Player;
pub(crate) use threads::{Thinking, unix_seconds};

/// Fresh randomness from the operating system.
pub(crate) fn entropy() -> [u8; 32] {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}
