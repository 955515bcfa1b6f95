//! Makes the web build that this program serves, from the source that the program was built from.
//!
//! This is for Parlor's own window and command, and is outside the promise to programs.

use std::ffi::OsString;
use std::io;
use std::path::Path;

pub use parlor_link::web_folder as folder;

/// The checkout, or Cargo's copy of the repository, if it is still on this machine.
pub fn source() -> Option<&'static Path> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2)?;
    root.join("xtask").is_dir().then_some(root)
}

/// The arguments with which Cargo, run in [`source`], builds it.
pub fn cargo_arguments() -> io::Result<[OsString; 3]> {
    Ok(["xtask".into(), "web".into(), folder()?.into()])
}
