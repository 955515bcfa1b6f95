//! Fits the hard bot to its own games, and rewrites `src/bot/hard/weights.txt`.
//!
//! `cargo run -p parlor-mahjong --example fit_bot -- FILE N` adds N hands of self-play to FILE, and then
//! fits the weights further to all the hands in it. So a run that is stopped loses no hands.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};

use parlor_mahjong::training::{Game, Weights};

const WEIGHTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/bot/hard/weights.txt");
/// With fewer, the weights would be fitted to luck.
const FEWEST_HANDS: usize = 1_000;

fn main() -> Result<(), Box<dyn Error>> {
    let [path, count] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        return Err("usage: fit_bot FILE N".into());
    };
    let count: usize = count.parse().map_err(|_| "N must be a number of hands")?;
    let weights = Weights::parse(&fs::read_to_string(WEIGHTS)?);
    let weights = weights.ok_or("weights.txt has too many numbers or too few")?;

    let mut file = File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(path)?;
    let mut games = Vec::<Game>::new();
    for (index, line) in BufReader::new(&file).lines().enumerate() {
        let game = serde_json::from_str(&line?);
        games.push(game.map_err(|error| format!("{path}, hand {}: {error}", index + 1))?);
    }
    for seed in games.len()..games.len() + count {
        let game = Game::play(&weights, seed as u64);
        file.write_all((serde_json::to_string(&game)? + "\n").as_bytes())?;
        games.push(game);
    }
    if games.len() < FEWEST_HANDS {
        let found = games.len();
        return Err(format!("{path} has {found} hands, and a fit needs {FEWEST_HANDS}").into());
    }
    let fitted = weights.fitted_to(&games, |line| println!("{line}"));
    Ok(fs::write(WEIGHTS, fitted.to_string())?)
}
