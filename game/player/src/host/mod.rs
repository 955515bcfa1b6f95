//! All that depends on the platform: files, clocks, randomness and threads.

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod page;

#[cfg(not(target_arch = "wasm32"))]
use native as platform;
#[cfg(target_arch = "wasm32")]
use page as platform;

pub(crate) use parlor_link::Mesh;
pub use platform::Player;
#[cfg(target_arch = "wasm32")]
pub use platform::load_storage;
pub(crate) use platform::{Folder, Thinking, read_recording, unix_seconds};

/// Fresh randomness from the operating system.
pub(crate) fn entropy() -> [u8; 32] {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}
