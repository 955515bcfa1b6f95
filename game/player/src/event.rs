//! What a player reports. In a browser it is encoded, to cross from a worker.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use parlor_link::{Invite, Path};
use parlor_party::{
    Avatar, Charter, Member, MissingEditions, Overview, Person, Plan, Remark, SignedGame, TableId,
};
use parlor_peer::{Name, PeerId};
use parlor_rules::{GameList, Hash, Seat};
use parlor_table::{Absence, Moment, Scene, Standing};
use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::games::AnyGame;

/// What a [`Player`](crate::open::Player) reports, in order.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "most events are scenes")]
pub enum Event<G: GameList = AnyGame> {
    /// The table is on the network, or has a new invite.
    Entered {
        /// What a friend needs to join.
        invite: Invite,
        /// Where this peer listens.
        address: SocketAddr,
    },
    /// The invite is a party's, and something there has changed. The events of a table come only between
    /// [`Self::CameToTable`] and [`Self::LeftTable`].
    Party(Box<Overview<G::Options>>),
    /// Someone, perhaps this player, has said something to the whole party.
    SaidToParty {
        /// Who.
        by: Person,
        /// What.
        remark: Remark,
    },
    /// This player has gone to one of the party's tables, or has been taken there.
    CameToTable {
        /// Which.
        table: TableId,
        /// Whether it is a tournament's, and so plays only the one game that the draw has given it.
        is_drawn: bool,
    },
    /// This player is back in the party's room: as asked, as the tournament has it, or for this reason.
    LeftTable(Option<Error>),
    /// The person whom this player challenged will not play. The table is now open to anyone.
    Declined(Name),
    /// This player has lost at a table where the winner stays on, and has gone to the back of its queue.
    GaveWay,
    /// A recording that was asked for has been found and verified, or is not to be had.
    Recording {
        /// Which game's.
        game: SignedGame,
        /// Where it is in the data folder, unless nobody who is here has it.
        file: Option<PathBuf>,
        /// How many more have been asked for.
        left: usize,
    },
    /// These members of the lobby cannot be reached, and their places are kept. At first there are none.
    Away(Vec<PeerId>),
    /// The lobby changed. It lives on through a game, and arranges the next.
    Lobby {
        /// This peer.
        me: PeerId,
        /// The lobby.
        plan: Plan<G::Options>,
        /// What the leader cannot choose, because a member lacks it.
        missing: MissingEditions,
    },
    /// Someone at the table has come with this avatar, or has changed to it.
    Wears(PeerId, Avatar),
    /// The data folder is now another person's, so [`Profile::reopen`](crate::Profile::reopen) gives
    /// their key.
    Adopted {
        /// How many games were added to the history.
        new_games: usize,
    },
    /// A member has a new link, or its path or ping has changed by enough to matter.
    Linked {
        /// Who.
        to: Member,
        /// How.
        connection: Connection,
    },
    /// Someone at the table, perhaps this player, has said something.
    Said {
        /// Who.
        by: Member,
        /// What.
        remark: Remark,
    },
    /// A game has begun, or has been resumed.
    Started {
        /// What was agreed.
        charter: Charter<G::Options>,
        /// The first seat of a person at this peer. A watcher has none.
        seat: Option<Seat>,
    },
    /// The game changed. A player gets every change in order, except while it catches up.
    Scene(Scene<G::View>),
    /// Who is awaited, the clocks or the hold on play changed.
    Standing(Standing),
    /// Whether going on without a player would now end the game, so that its penalty can be waived only
    /// together with that vote. It is false until this says otherwise.
    MayWaivePenalty(bool),
    /// Someone, or a bot here, is preparing this move.
    Preview {
        /// Who.
        seat: Seat,
        /// The move as it stands. Nothing has checked it.
        action: G::Action,
    },
    /// The answer to [`GameCommand::Hint`](crate::open::GameCommand::Hint).
    Hint {
        /// The moment that it is for.
        moment: Moment,
        /// The bot's choice.
        action: G::Action,
    },
    /// The answer to [`Command::Think`](crate::open::Command::Think).
    Thought {
        /// The number that it was asked with.
        question: u64,
        /// What the bot would do.
        action: G::Action,
    },
    /// The rules do not allow the last move that was asked for. Nothing was sent.
    Refused(G::Refusal),
    /// Every player has stored this turn and has the same hash for it.
    Kept {
        /// Counted from 1.
        turn: u32,
        /// The hash of the game after it.
        hash: Hash,
    },
    /// This seat's time has run out, and the rules' own answer is given for it. After two in a row, a bot
    /// plays for the person here, as if they had stepped away.
    TimedOut(Seat),
    /// A player can no longer be heard.
    PeerLost(Name),
    /// A lost player is back.
    PeerBack(Name),
    /// Something to know about a peer, which does not hold play up.
    Notice {
        /// The peer.
        who: Name,
        /// What it did.
        what: Absence,
    },
    /// The peers disagree, and play has stopped.
    Desync {
        /// The first turn that differs.
        turn: u32,
        /// The file that says how.
        report: PathBuf,
    },
    /// The game is over.
    Finished {
        /// The last turn.
        turn: u32,
        /// The last hash.
        hash: Hash,
        /// Empty for a draw.
        winners: Vec<Seat>,
        /// The file that `parlor verify` checks.
        recording: PathBuf,
    },
    /// Something is wrong, such as a full disk, but the table stays open.
    Warning(Error),
    /// The table or party is closed: as asked, or for this reason.
    Closed(Option<Error>),
}

/// How good the link to another peer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Connection {
    /// The ping.
    pub round_trip: Duration,
    /// What carries it.
    pub path: Path,
}
