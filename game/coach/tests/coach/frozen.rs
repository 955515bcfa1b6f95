//! The frozen recordings.

use std::fs;
use std::path::Path;

use parlor_player::games::AnyGame;
use parlor_table::Recording;

pub(crate) fn frozen_file(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/frozen");
    fs::read(folder.join(name)).expect("the file is there")
}

pub(crate) fn frozen(game: &str) -> Recording<AnyGame> {
    Recording::read(&frozen_file(&format!("{game}.parlor"))).expect("it is a recording")
}
