//! The system's dialogs for opening and saving a file.

use std::fs;
use std::path::PathBuf;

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
    post.errand(move |post| match fs::read(&file) {
        Ok(bytes) => {
            let name = file
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            post.send(SaveFile { name, bytes });
        }
        Err(cause) => post.send(Toast::warning(crate::wording::file_error(&file, cause))),
    });
}

/// Asks for a file with one of these extensions, and waits for the answer.
pub(crate) fn pick(kind: &str, extensions: &[&str]) -> Option<PathBuf> {
    rfd::FileDialog::new()
        .add_filter(kind, extensions)
        .pick_file()
}

fn save_files(mut requests: ResMut<Messages<SaveFile>>, post: Res<Post>) {
    for SaveFile { name, bytes } in requests.drain() {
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
}
