//! What a player can be asked to do. In a browser it is encoded, to cross to a worker.

use std::net::SocketAddr;

use parlor_link::{Destination, Servers};
use parlor_party::{Announcement, Avatar, PartyRequest, Rejection, Remark, Request, TableId};
use parlor_peer::{Name, PeerId};
use parlor_rules::{GameList, Hash, Level, Seat};
use parlor_table::Moment;
use serde::{Deserialize, Serialize};

use crate::bundle::Bundle;
use crate::error::Error;
use crate::games::AnyGame;

/// What a person, or a script in their place, asks of their [`Player`](crate::open::Player).
///
/// Each group has one part of the player that handles all of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub enum Command<G: GameList = AnyGame> {
    /// Goes by this name at later tables, also after a restart.
    Rename(Name),
    /// Looks like this to others, from now on and after a restart.
    Wear(Avatar),
    /// Becomes the person in this bundle, and takes their history in. It is refused at a table.
    Adopt(Bundle),
    /// Goes to a table or a party. A player is at one at a time, so this first closes the one it was at.
    Enter(WayIn<G>),
    /// For the lobby of the table. With no table, it does nothing.
    Lobby(LobbyCommand<G>),
    /// For the game at the table. Until one has begun, it does nothing.
    Game(GameCommand<G>),
    /// For the party, once there is one. At a lone table, it does nothing.
    Party(PartyCommand<G>),
    /// Has a bot think about a game that has no table, where a table's bots think. It answers with
    /// [`Event::Thought`](crate::open::Event::Thought), unless it is first given another question.
    Think {
        /// Any number. It comes back with the answer.
        question: u64,
        /// What an awaited seat sees.
        view: Box<G::View>,
        /// How well the bot plays.
        level: Level,
    },
    /// Gives this peer's seats to another peer's bots for good, and then closes the table or party.
    Leave,
    /// Closes the table or party. An unfinished game or tournament is kept, to be resumed.
    Close,
}

/// The ways to get to a table.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub enum WayIn<G: GameList = AnyGame> {
    /// Opens a lobby with no network, with its seats filled.
    Local {
        /// The game.
        options: G::Options,
        /// The level of the bots in the other seats; with `None`, people share the screen.
        bots: Option<Level>,
    },
    /// Opens a lobby that others can join.
    Host {
        /// The game.
        options: G::Options,
        /// Starts once this many peers sit, the host included, with bots in the other seats.
        peers: Option<u8>,
        /// Where guests find it.
        network: Network,
    },
    /// Opens a party: a room of many tables, with this peer as its organiser.
    Party {
        /// The game that it is listed for.
        options: G::Options,
        /// Its first tournament, if it is to have one.
        announced: Option<Announcement<G::Options>>,
        /// Whether this peer is to be paired, and not only to serve and show.
        plays: bool,
        /// Where guests find it.
        network: Network,
    },
    /// Goes to someone's table or party.
    Join {
        /// An invite or an address.
        destination: Destination,
        /// Whether to watch and not take a seat.
        watch: bool,
        /// Where the other guests find this one.
        network: Network,
    },
    /// Returns to an unfinished game, or to a party. A [kept](crate::open::KeptParty) one needs its id.
    Resume {
        /// Its [`Summary::id`](crate::open::Summary::id); by default, the one played last.
        game: Option<Hash>,
        /// Somewhere to look for the others, besides where they were.
        hint: Option<Destination>,
        /// Overrides what the table had.
        network: Network,
    },
}

/// What can be done at a table between games as well as during one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub enum LobbyCommand<G: GameList = AnyGame> {
    /// Changes the plan. After a game, `Ready(true)` asks for a rematch.
    Request(Request<G::Options>),
    /// Makes the invite of a table on a LAN work from anywhere.
    /// [`Event::Entered`](crate::open::Event::Entered) has the new one.
    GoOnline(Servers),
    /// Says something to everyone at the table.
    Say(Remark),
}

/// What can be done at a party. A player is taken to its tournament's tables unasked.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub enum PartyCommand<G: GameList = AnyGame> {
    /// Asks something of the whole party.
    Request(PartyRequest<G::Options>),
    /// Opens a table, and sits at it.
    OpenTable {
        /// Its game.
        options: G::Options,
        /// Someone to ask to play there.
        challenge: Option<PeerId>,
    },
    /// Goes to a table.
    GoTo {
        /// Which.
        table: TableId,
        /// Whether to take no seat. A tournament's tables can only be watched.
        watch: bool,
    },
    /// Gives up any seat at this table for good, and goes back to the room. It does nothing if the
    /// tournament has taken the player to another table meanwhile.
    LeaveTable(TableId),
    /// Gets the recording of the game with this last hash from whoever has it, and verifies it. An
    /// [`Event::Recording`](crate::open::Event::Recording) follows, if its players have signed that hash.
    FetchRecording(Hash),
    /// The same for every game so far whose players have signed its result.
    FetchRecordings,
    /// The same for those, and for every later game as it ends.
    CollectRecordings,
}

/// What can be done in a game.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "")]
#[non_exhaustive]
pub enum GameCommand<G: GameList = AnyGame> {
    /// Makes a move, as soon as the table can take it.
    Act {
        /// For which of this peer's seats.
        seat: Seat,
        /// The moment of the scene on which it was chosen. A late answer is dropped.
        moment: Moment,
        /// The move.
        action: G::Action,
    },
    /// Shows the others a move that is still being prepared, such as the aim of a cue.
    Preview {
        /// For which of this peer's seats.
        seat: Seat,
        /// The move as it stands.
        action: G::Action,
    },
    /// Asks what the hard bot would do for the seat in the last scene, in a solo game.
    Hint,
    /// Pauses the game for everyone, or resumes it.
    Pause(bool),
    /// Lets a bot play this peer's seats, or takes them back.
    StepAway(bool),
    /// Votes to put bots in the seats of the absent, or withdraws that vote.
    GoOn(bool),
    /// Votes to put bots in the seats of only this one of the absent. That decides between two
    /// players who each say that the other is missing.
    GoOnWithout(PeerId),
    /// Says whether this peer's vote to go on also waives the absent's penalty, while
    /// [`Event::MayWaivePenalty`](crate::open::Event::MayWaivePenalty) says that it can. It takes all
    /// who remain.
    WaivePenalty(bool),
}

/// How a table is reached over the network.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Network {
    /// Where to listen. By default, Parlor's usual port or else any free one.
    pub listen: Option<SocketAddr>,
    /// A `matchbox_server` to meet at as well.
    pub rendezvous: Option<String>,
    /// Whether to meet through relays too, so that the invite works from anywhere.
    pub online: bool,
    /// What to use if the table is online.
    pub servers: Servers,
}

impl<G: GameList> WayIn<G> {
    /// How the table is reached, unless it is local.
    pub fn network_mut(&mut self) -> Option<&mut Network> {
        match self {
            Self::Local { .. } => None,
            Self::Host { network, .. }
            | Self::Party { network, .. }
            | Self::Join { network, .. }
            | Self::Resume { network, .. } => Some(network),
        }
    }

    /// The link to the host's own page, if this way in failed with `error` because the table has
    /// another version of Parlor.
    pub fn hosts_page(&self, error: &Error) -> Option<String> {
        use parlor_link::Error::{TheyMustUpdate, WeMustUpdate};
        let versions_differ = matches!(
            error,
            Error::Link(WeMustUpdate { .. } | TheyMustUpdate { .. })
                | Error::Rejected(Rejection::YouMustUpdate(_) | Rejection::TheyMustUpdate(_))
        );
        match self {
            Self::Join { destination, .. } if versions_differ => destination.hosts_page(),
            _ => None,
        }
    }
}

impl<G: GameList> From<WayIn<G>> for Command<G> {
    fn from(way_in: WayIn<G>) -> Self {
        Self::Enter(way_in)
    }
}

impl<G: GameList> From<LobbyCommand<G>> for Command<G> {
    fn from(command: LobbyCommand<G>) -> Self {
        Self::Lobby(command)
    }
}

impl<G: GameList> From<Request<G::Options>> for Command<G> {
    fn from(request: Request<G::Options>) -> Self {
        Self::Lobby(LobbyCommand::Request(request))
    }
}

impl<G: GameList> From<PartyCommand<G>> for Command<G> {
    fn from(command: PartyCommand<G>) -> Self {
        Self::Party(command)
    }
}

impl<G: GameList> From<PartyRequest<G::Options>> for Command<G> {
    fn from(request: PartyRequest<G::Options>) -> Self {
        Self::Party(PartyCommand::Request(request))
    }
}

impl<G: GameList> From<GameCommand<G>> for Command<G> {
    fn from(command: GameCommand<G>) -> Self {
        Self::Game(command)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_guest_with_another_version_is_offered_the_hosts_page() {
        let join: WayIn = WayIn::Join {
            destination: "10.0.0.2".parse().unwrap(),
            watch: false,
            network: Network::default(),
        };
        let page = Some("http://10.0.0.2:17275/".to_owned());
        let older = Rejection::TheyMustUpdate("Anna".parse().unwrap());
        let newer = parlor_link::Error::WeMustUpdate { ours: 1, theirs: 2 };
        assert_eq!(join.hosts_page(&older.into()), page);
        assert_eq!(join.hosts_page(&newer.into()), page);
        assert_eq!(join.hosts_page(&Rejection::Full.into()), None);
    }
}
