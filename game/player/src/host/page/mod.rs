//! The platform in a browser: the page's event loop, Web Workers and IndexedDB.

mod storage;
mod tasks;

pub use storage::load_storage;
pub(crate) use storage::{Folder, read_recording};
pub use tasks::Player;
pub(crate) use tasks::{Thinking, unix_seconds};
