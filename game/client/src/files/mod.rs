//! Opening and saving the player's own files, by the system's dialogs or the browser's.

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod page;

use std::path::PathBuf;

#[cfg(not(target_arch = "wasm32"))]
use self::native as platform;
#[cfg(target_arch = "wasm32")]
use self::page as platform;
pub(crate) use self::platform::{open_link, pick};
use crate::kit::post::Post;
use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<SaveFile>().add_systems(Last, save_files);
}

/// Asks where to save these bytes, and saves them.
#[derive(Message)]
pub(crate) struct SaveFile {
    /// The name that the dialog suggests.
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
}

/// Offers to save a copy of one of our own files.
pub(crate) fn save_copy(post: &Post, file: PathBuf) {
    post.errand(move |post| match parlor_player::read_file(&file) {
        Ok(bytes) => {
            let name = file.file_name().unwrap_or_default();
            let name = name.to_string_lossy().into_owned();
            post.send(SaveFile { name, bytes });
        }
        Err(error) => post.send(Toast::warning(crate::wording::error(&error))),
    });
}

fn save_files(mut requests: ResMut<Messages<SaveFile>>, post: Res<Post>) {
    for file in requests.drain() {
        platform::save(&post, file);
    }
}
