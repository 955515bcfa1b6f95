//! The first message on every link. Its encoding never changes, so that any two versions can tell
//! which of them must update.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use parlor_rules::Rules;
use serde::{Deserialize, Serialize};

use super::Rejection;
use crate::wire::{Message, PROTOCOL};
use crate::{Channel, Name};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Hello {
    protocol: u16,
    /// Every game and rules version that the peer can play. Later releases only add to it.
    editions: BTreeSet<(String, u16)>,
    pub(super) name: Name,
    pub(super) watch: bool,
}

impl Message for Hello {
    const TAG: u8 = 0;
    const CHANNEL: Channel = Channel::Reliable;
}

impl Hello {
    pub(super) fn new<R: Rules>(name: Name, watch: bool) -> Self {
        let editions = R::EDITIONS
            .iter()
            .map(|edition| (edition.game.to_owned(), edition.version));
        Self {
            protocol: PROTOCOL,
            editions: editions.collect(),
            name,
            watch,
        }
    }

    pub(super) fn agrees_with(&self, theirs: &Self) -> Result<(), Rejection> {
        let age = |hello: &Self| (hello.protocol, hello.editions.len(), hello.editions.clone());
        match age(self).cmp(&age(theirs)) {
            Ordering::Equal => Ok(()),
            Ordering::Less => Err(Rejection::YouMustUpdate(theirs.name.clone())),
            Ordering::Greater => Err(Rejection::TheyMustUpdate(theirs.name.clone())),
        }
    }
}
