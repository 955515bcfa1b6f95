//! Bytes between peers: a tag that says who reads them, then postcard.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::PeerId;

/// Rises whenever any message but the hello changes.
pub(crate) const PROTOCOL: u16 = 1;

/// How a packet must travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// In order, and lost only with the link.
    Reliable,
    /// May be lost, doubled or reordered.
    Unreliable,
}

/// Bytes for one peer. The link must prove who sent them, and keep them private.
#[derive(Clone, Debug)]
pub struct Packet {
    /// The peer.
    pub to: PeerId,
    /// The way.
    pub channel: Channel,
    /// The contents.
    pub bytes: Vec<u8>,
}

/// A kind of message.
pub(crate) trait Message: Serialize + DeserializeOwned {
    const TAG: u8;
    const CHANNEL: Channel;

    fn packet(&self, to: PeerId) -> Packet {
        let bytes = postcard::to_extend(self, vec![Self::TAG]).expect("messages encode");
        Packet {
            to,
            channel: Self::CHANNEL,
            bytes,
        }
    }

    /// `None` for a message of another kind, and for junk.
    fn decode(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes.strip_prefix(&[Self::TAG])?).ok()
    }
}

pub(crate) fn encoded_size(value: &impl Serialize) -> usize {
    postcard::serialize_with_flavor(value, postcard::ser_flavors::Size::default())
        .expect("messages encode")
}
