//! Finds the gomoku puzzles that every player starts with, and writes `src/gomoku/starters.txt`.
//!
//! `cargo run -p parlor-coach --example starters` takes at most one from each of many games between bots.

#[path = "../tests/coach/games.rs"]
#[allow(dead_code, reason = "this plants no blunder")]
mod games;
#[path = "../tests/coach/proof.rs"]
mod proof;

use std::collections::BTreeMap;
use std::fs;

use parlor_gomoku::second::{Gomoku, Scoresheet};
use parlor_rules::Level;

/// How many puzzles are wanted of each length, in the winner's stones.
const WANTED: [(u8, usize); 4] = [(3, 40), (4, 40), (5, 25), (6, 15)];
/// A fuller board is hard to read on a phone.
const MOST_STONES: usize = 44;
/// The second best move is worth no more than this, on the engine's scale. So there is one to find.
const SECOND_BEST: i32 = 600;
/// The bots' level, of gomoku's eight.
const LEVEL: u8 = 2;

fn main() -> std::io::Result<()> {
    let (mut missing, mut found) = (BTreeMap::from(WANTED), Vec::new());
    for seed in 0.. {
        if missing.values().all(|&count| count == 0) {
            println!("{} puzzles from {seed} games", found.len());
            break;
        }
        let game = games::between::<Gomoku>(&games::gomoku_at(LEVEL), seed, &[Level::Medium; 2]);
        let winners = game
            .transcript
            .plays
            .iter()
            .filter(|it| game.winners == [it.seat]);
        let last_moves = winners.rev().skip(2).take(8).map(|it| &it.view.game);
        let is_wanted = |length| missing.get(&length).is_some_and(|&count| count > 0);
        let puzzles = last_moves.filter_map(|sheet| Some((length(sheet, is_wanted)?, sheet)));
        if let Some((length, sheet)) = puzzles.max_by_key(|&(length, _)| length) {
            let moves = Vec::from_iter(sheet.stones().iter().map(|it| it.at.to_string()));
            found.push((length, moves.len(), moves.join(" ")));
            missing.entry(length).and_modify(|count| *count -= 1);
        }
    }
    found.sort();
    let lines = found
        .iter()
        .map(|(length, _, moves)| format!("{length}: {moves}\n"));
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/src/gomoku/starters.txt");
    fs::write(file, String::from_iter(lines))
}

/// The length of the win in this position, if it makes a puzzle.
fn length(sheet: &Scoresheet, is_wanted: impl Fn(u8) -> bool) -> Option<u8> {
    let stones = Some(sheet.stones()).filter(|it| it.len() <= MOST_STONES)?;
    let mover = sheet.next_colour();
    let length = proof::proven_length(&stones, mover).filter(|&it| is_wanted(it))?;
    let second_best = proof::lines(&stones, mover, 2).get(1)?.score.to_estimate();
    (second_best <= SECOND_BEST && proof::plays_out(&stones, mover, length)).then_some(length)
}
