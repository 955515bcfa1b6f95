//! Why a table cannot be reached or opened.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use crate::Channel;

/// Everything that can go wrong, in terms that a player can act on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Error {
    /// The text looks like an invite, but its checksum is wrong.
    #[error("that invite is mistyped or cut short; copy it again")]
    MistypedInvite,
    /// The text is neither an invite nor an address.
    #[error("that is neither an invite nor an address such as 192.168.1.20:17275")]
    BadDestination,
    /// The rendezvous is not a URL that an invite can carry.
    #[error("a rendezvous is ws://HOST:PORT or wss://HOST, with no query, in 200 characters")]
    BadRendezvous,
    /// The invite given as a hint is not the saved table's.
    #[error("that invite is for another table than the saved one")]
    OtherTable,
    /// Another program listens on the port that was asked for.
    #[error("port {0} is in use; choose another, or 0 for any free one")]
    PortInUse(u16),
    /// The system will not listen there.
    #[error("cannot listen on {address}: {cause}")]
    CannotListen {
        /// The address that was asked for.
        address: SocketAddr,
        /// The system's words.
        cause: String,
    },
    /// Nothing answers at this address.
    #[error("nobody answers at {0}; check the address and the host's firewall")]
    Unreachable(String),
    /// Something other than a table answers at this address.
    #[error("what answers at {0} is not a Parlor table")]
    NotATable(String),
    /// The rendezvous at this URL does not answer.
    #[error("the rendezvous {0} does not answer")]
    RendezvousUnreachable(String),
    /// No peer of the invite's table was found.
    #[error("nobody from that table answers; it may have closed, or be behind a firewall")]
    TableNotFound,
    /// A peer answered, but no link to it came up.
    #[error("the table answered, but no connection to it could be made")]
    NoPath,
    /// The address is on another subnet, or is not a player's.
    #[error("an address is enough only for a player on your own network; ask for the invite")]
    InviteNeeded,
    /// The table admits only the keys that it has listed.
    #[error("that table is locked")]
    Locked,
    /// The table has all the links that it will keep.
    #[error("that table is full")]
    Full,
    /// An older running program has the same identity.
    #[error("you are at that table already, in another running copy of Parlor")]
    AlreadyHere,
    /// The table speaks a newer link protocol.
    #[error("you must update Parlor: the table speaks link protocol {theirs}, and you {ours}")]
    WeMustUpdate {
        /// This program's version.
        ours: u16,
        /// The table's version.
        theirs: u16,
    },
    /// The table speaks an older link protocol.
    #[error("the host must update Parlor: the table speaks link protocol {theirs}, and you {ours}")]
    TheyMustUpdate {
        /// This program's version.
        ours: u16,
        /// The table's version.
        theirs: u16,
    },
    /// A message was longer than its channel's limit, and was not sent.
    #[error("a message of {bytes} bytes is over the limit of {}", channel.limit())]
    TooLong {
        /// The channel it was meant for.
        channel: Channel,
        /// Its length.
        bytes: usize,
    },
    /// mDNS cannot be used, for the reason given in the system's words.
    #[error("cannot look for tables on the LAN: {0}")]
    Discovery(String),
    /// A page can neither take calls nor use mDNS.
    #[error("a browser can neither host a table nor look for one; open the host's link")]
    InBrowser,
    /// The system has no thread, socket or randomness to give.
    #[error("cannot start the network: {0}")]
    System(String),
}
