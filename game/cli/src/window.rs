//! The way to the window, in a build that has one.

use anyhow::Result;
use parlor_player::{Command, Event, Profile};

pub(crate) fn run(
    _: Profile,
    _: Vec<Command>,
    _: impl FnMut(&Event) + Send + 'static,
) -> Result<()> {
    anyhow::bail!("this build has no window; try `parlor demo pool`, or add --headless")
}
