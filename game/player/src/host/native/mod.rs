//! The platform under an operating system: threads and a folder.

mod folder;
mod threads;

pub(crate) use folder::Folder;
pub use folder::read_file;
pub use threads::Player;
pub(crate) use threads::{Thinking, unix_seconds};
