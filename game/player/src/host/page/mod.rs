//! The platform in a browser.
//!
//! The page only draws. The player runs in a Web Worker, where a shuffle freezes nothing and a hidden
//! tab's timers keep time, and its bots think in a second one. The player's writes and packets both
//! leave through the page, in order, so nothing is sent before it is stored.

mod player;
mod storage;
mod thinking;
mod workers;

pub use player::Player;
pub(crate) use storage::Folder;
pub use storage::{lend_file, load_storage, read_file};
pub(crate) use thinking::Thinking;
pub(crate) use workers::unix_seconds;
