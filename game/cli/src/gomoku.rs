//! `parlor gomoku`.

mod brain;
mod coordinates;
mod describe;
mod flags;
mod outside_engine;
mod recording;
mod records;
mod referee;
mod request;
mod seat;
mod session;
mod settings;
mod show;
mod time_manager;
mod yixin;

pub(crate) use flags::GomokuFlags;
pub(crate) use records::parse as parse_records;
pub(crate) use seat::seated_engine;
pub(crate) use session::{engine, is_called_as_an_engine};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Plays at full strength over the Gomocup protocol, for Piskvork, Yixin-Board and tournaments
    Engine {
        /// How many threads search, unless the manager says otherwise
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=settings::MAX_THREADS.into()))]
        threads: u8,
    },
    /// Referees games between two Gomocup engines, and estimates the difference in Elo
    Match(referee::Arguments),
    /// Prints, converts or searches the games in a record, library, database or recording
    Show(show::Arguments),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Engine { threads } => engine(threads),
            Self::Match(arguments) => referee::run(&arguments),
            Self::Show(arguments) => show::run(&arguments),
        }
    }
}
