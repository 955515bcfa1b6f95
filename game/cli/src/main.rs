//! The `parlor` command.

mod gomoku;
mod input;
mod mahjong;
mod pool;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Pool, mahjong and gomoku among friends, with no server and no account.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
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

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Pool(command) => command.run(),
        Command::Mahjong(command) => command.run(),
        Command::Gomoku(command) => command.run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("parlor: {error:#}");
            ExitCode::FAILURE
        }
    }
}
