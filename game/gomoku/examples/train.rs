//! Fits the engine's weights to self-play, and plays one set of weights against another.
//! docs/gomoku-engines.md says how the steps go together.

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;
use std::{env, fs};

use parlor_gomoku::Variant;
use parlor_gomoku::training::{SelfPlayGame, WeightedEngine};
use parlor_rules::Seed;

const USAGE: &str = "expected one of
  train play WEIGHTS freestyle|renju GAMES NODES SEED > GAMES_FILE
  train learn WEIGHTS EPOCHS GAMES_FILE... > NEW_WEIGHTS
  train fit WEIGHTS GAMES NODES SEED > NEW_WEIGHTS
  train match WEIGHTS OTHER_WEIGHTS OPENINGS NODES";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn read(path: &str) -> Result<Vec<u8>> {
    Ok(fs::read(path).map_err(|error| format!("{path}: {error}"))?)
}

fn player(path: &str) -> Result<WeightedEngine> {
    let player = WeightedEngine::parse(&String::from_utf8_lossy(&read(path)?));
    Ok(player.ok_or_else(|| format!("{path} is not a file of weights"))?)
}

fn games(path: &str) -> Result<Vec<SelfPlayGame>> {
    Ok(postcard::from_bytes(&read(path)?).map_err(|_| format!("{path} is not a file of games"))?)
}

fn seed(number: &str) -> Result<Seed> {
    Ok(Seed::from(number.parse::<u64>()?))
}

fn run(arguments: &[&str]) -> Result<()> {
    match *arguments {
        ["play", weights, rule, count, nodes, number] => {
            let variant = Variant::all()
                .find(|it| it.to_string() == rule)
                .ok_or(USAGE)?;
            let games =
                player(weights)?.self_play(variant, count.parse()?, nodes.parse()?, seed(number)?);
            io::stdout().write_all(&postcard::to_stdvec(&games)?)?;
        }
        ["learn", weights, epochs, ref files @ ..] if !files.is_empty() => {
            let games: Vec<_> = files
                .iter()
                .map(|path| games(path))
                .collect::<Result<_>>()?;
            let report = &mut |epoch| eprintln!("{epoch:.4?}");
            print!(
                "{}",
                player(weights)?.learn(&games.concat(), epochs.parse()?, Seed::from(0), report)
            );
        }
        ["fit", weights, count, nodes, number] => {
            print!(
                "{}",
                player(weights)?.improve(count.parse()?, nodes.parse()?, seed(number)?)
            );
        }
        ["match", first, second, openings, nodes] => {
            let (first, second) = (player(first)?, player(second)?);
            let [wins, losses, draws] =
                first.play(second, openings.parse()?, nodes.parse()?, Seed::from(0));
            println!("{wins} won, {losses} lost, {draws} drawn");
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args().skip(1).collect();
    match run(&Vec::from_iter(arguments.iter().map(String::as_str))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
