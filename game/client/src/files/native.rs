//! The system's dialogs.

use std::fs;
use std::path::PathBuf;

use super::SaveFile;
use crate::kit::post::Post;
use crate::prelude::*;

/// Asks for a file with one of these extensions, and calls `then` if one is chosen.
pub(crate) fn pick(post: &Post, kind: String, extensions: &[&str], then: fn(&Post, PathBuf)) {
    let dialog = rfd::FileDialog::new().add_filter(kind, extensions);
    post.errand(move |post| {
        if let Some(file) = dialog.pick_file() {
            then(post, file);
        }
    });
}

pub(super) fn save(post: &Post, SaveFile { name, bytes }: SaveFile) {
    post.errand(move |post| {
        let Some(path) = rfd::FileDialog::new().set_file_name(name).save_file() else {
            return;
        };
        post.send(match fs::write(&path, bytes) {
            Ok(()) => Toast::note(tr!("file-saved", path = path.display().to_string())),
            Err(cause) => Toast::warning(crate::wording::file_error(&path, cause)),
        });
    });
}

/// Shows a page in the player's browser, and says whether there is one.
pub(crate) fn open_link(link: &str) -> bool {
    open::that_detached(link).is_ok()
}
