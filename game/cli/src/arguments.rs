//! The command line's grammar. Scripts rely on these names, so they never change.

use std::net::SocketAddr;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand};
use parlor_player::{AnyGame, Game, Name, Network, Options};
use parlor_rules::{Level, Rules};

use crate::{gomoku, mahjong, pool};

/// Pool, mahjong and gomoku among friends, with no server and no account.
///
/// With no command, opens the window.
#[derive(Parser)]
#[command(name = "parlor", version, args_conflicts_with_subcommands = true)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) identity: Identity,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Go straight into a game against the computer
    Play {
        #[command(flatten)]
        choice: Choice,
        /// How well the computer plays
        #[arg(long, value_name = "LEVEL", value_parser = level(), ignore_case = true, default_value = "medium")]
        bot: Level,
        /// Share the screen with a friend instead
        #[arg(long, conflicts_with = "bot")]
        hot_seat: bool,
        #[command(flatten)]
        identity: Identity,
    },
    /// Open a table that friends can join
    Host {
        #[command(flatten)]
        choice: Choice,
        /// Start once N peers sit, this one included, with bots in the other seats
        #[arg(long, value_name = "N")]
        peers: Option<u8>,
        #[command(flatten)]
        peer: Peer,
    },
    /// Take a seat at a friend's table
    Join {
        /// An invite, or the HOST:PORT of anyone at the table
        #[arg(value_name = "INVITE", required = true)]
        destination: Vec<String>,
        /// Watch, and take no seat
        #[arg(long)]
        watch: bool,
        #[command(flatten)]
        peer: Peer,
    },
    /// Return to the unfinished game
    Resume {
        /// Where one of the others is now, if they have all moved
        #[arg(value_name = "HOST:PORT")]
        hint: Option<String>,
        #[command(flatten)]
        peer: Peer,
    },
    /// List the tables on this network
    Tables {
        /// Print a line of JSON for each
        #[arg(long)]
        json: bool,
    },
    /// Watch bots on this machine play a game over WebRTC, with their hashes side by side
    Demo {
        #[arg(value_parser = game(), ignore_case = true)]
        game: Game,
    },
    /// Re-simulate a recording, and check every signature, proof and hash
    Verify {
        /// A recording or a journal; - reads standard input
        file: PathBuf,
        /// Print the `turn` and `finished` events that its players printed
        #[arg(long)]
        json: bool,
    },
    /// Pool tools
    #[command(subcommand)]
    Pool(pool::Command),
    /// Mahjong tools
    #[command(subcommand)]
    Mahjong(mahjong::Command),
    /// Gomoku tools
    #[command(subcommand)]
    Gomoku(gomoku::Command),
}

/// Which game, and how long.
#[derive(Args)]
pub(crate) struct Choice {
    #[arg(value_parser = game(), ignore_case = true)]
    pub(crate) game: Game,
    /// The length of a mahjong match: 1, 4, 8 or 16
    #[arg(long, value_name = "N")]
    pub(crate) hands: Option<u8>,
}

#[derive(Args)]
pub(crate) struct Identity {
    /// What the others see you as; it is remembered
    #[arg(long)]
    pub(crate) name: Option<Name>,
    /// Where your key and games are kept
    #[arg(long, value_name = "DIR")]
    pub(crate) data_dir: Option<PathBuf>,
}

/// What `host`, `join` and `resume` have in common.
#[derive(Args)]
pub(crate) struct Peer {
    #[command(flatten)]
    pub(crate) identity: Identity,
    /// Where to listen; port 0 picks a free one
    #[arg(long, value_name = "ADDR:PORT")]
    listen: Option<SocketAddr>,
    /// Also meet at this matchbox_server (ws:// or wss://)
    #[arg(long, value_name = "URL")]
    rendezvous: Option<String>,
    /// Open no window: a bot plays this peer's seat
    #[arg(long)]
    pub(crate) headless: bool,
    /// How well that bot plays
    #[arg(long, value_name = "LEVEL", value_parser = level(), ignore_case = true, default_value = "medium")]
    pub(crate) bot: Level,
    /// Print a line of JSON for each event
    #[arg(long)]
    pub(crate) json: bool,
}

impl Peer {
    pub(crate) fn network(&self) -> Network {
        Network {
            listen: self.listen,
            rendezvous: self.rendezvous.clone(),
        }
    }
}

impl Choice {
    /// The options for this many peers. Exits with the usage if there are none.
    pub(crate) fn options(&self, peers: Option<u8>) -> Options {
        let mut options = self.game.default_options();
        match (&mut options, self.hands) {
            (Options::Mahjong(options), Some(hands)) => options.hands = hands,
            (_, Some(_)) => misused("--hands is only for mahjong"),
            (Options::Pool(options), _) if peers > Some(2) => {
                options.format = parlor_pool::Format::Doubles
            }
            _ => {}
        }
        match AnyGame::seats(&options) {
            Ok(seats) if peers.is_none_or(|peers| (1..=seats).contains(&peers)) => options,
            Ok(seats) => misused(format!(
                "--peers must be from 1 to {seats} for {}",
                self.game.name()
            )),
            Err(refusal) => misused(refusal),
        }
    }
}

pub(crate) fn misused(message: impl std::fmt::Display) -> ! {
    Arguments::command()
        .error(ErrorKind::ValueValidation, message)
        .exit()
}

fn game() -> impl TypedValueParser<Value = Game> {
    PossibleValuesParser::new(Game::ALL.map(Game::name)).try_map(|name| name.parse::<Game>())
}

fn level() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(["easy", "medium", "hard"]).map(|name| match &*name.to_lowercase() {
        "easy" => Level::Easy,
        "hard" => Level::Hard,
        _ => Level::Medium,
    })
}
