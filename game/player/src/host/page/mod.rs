//! The platform in a browser: the page's event loop, Web Workers and IndexedDB.

mod storage;
mod tasks;

pub(crate) use storage::{Folder, read_recording};
pub use storage::load_storage;
pub use tasks::Player;
pub(crate) use tasks::{Thinking, unix_seconds};
