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
pub(crate) use platform::{Folder, Thinking, unix_seconds};
pub use platform::{Player, read_file};
#[cfg(target_arch = "wasm32")]
pub use platform::{lend_file, load_storage};

/// Fresh randomness from the operating system.
pub(crate) fn entropy() -> [u8; 32] {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes
}
