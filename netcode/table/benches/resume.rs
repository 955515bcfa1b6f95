//! How long it takes to return to a game at the end of a 16-hand match, and of one ten times as long.

#![allow(
    clippy::unwrap_used,
    reason = "a benchmark that cannot run should stop"
)]

use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use ed25519_dalek::SigningKey;
use parlor_mahjong::{Action, Mahjong, Options, Refusal, View};
use parlor_rules::{Bot, Edition, Faces, Level, Move, Rules, Seat, Seed, Slot, Step, Untimed};
use parlor_table::{Charter, Effect, Occupant, PeerId, Recording, Secrets, Table};
use serde::Serialize;

const MATCH: Options = Options {
    hands: 16,
    ..Options::RELAXED
};
const SECRET: [u8; 32] = [7; 32];

/// So many matches of mahjong, one after another in one log.
#[derive(Clone, Serialize)]
struct Marathon {
    game: Mahjong,
    matches_left: u8,
}

impl Rules for Marathon {
    type Options = u8;
    type Action = Action;
    type View = View;
    type Refusal = Refusal;

    const EDITIONS: &'static [Edition] = Mahjong::EDITIONS;

    fn seats(_: &u8) -> Result<u8, Refusal> {
        Mahjong::seats(&MATCH)
    }

    fn pieces(_: &u8) -> u16 {
        Mahjong::pieces(&MATCH)
    }

    fn new(matches: &u8, seed: Seed) -> Self {
        Self {
            game: Mahjong::new(&MATCH, seed),
            matches_left: *matches,
        }
    }

    fn step(&self) -> Step {
        self.game.step()
    }

    fn opens(action: &Action) -> Vec<Slot> {
        Mahjong::opens(action)
    }

    fn check(&self, seat: Seat, action: &Action, opened: &Faces) -> Result<(), Refusal> {
        self.game.check(seat, action, opened)
    }

    fn play(&mut self, moves: &[Move<Action>], opened: &Faces) {
        self.game.play(moves, opened);
    }

    fn time_out(&self, seat: Seat, known: &Faces) -> Action {
        self.game.time_out(seat, known)
    }

    fn dealt(&mut self) {
        self.game.dealt();
    }

    fn revealed(&mut self, faces: &Faces) -> Vec<Seat> {
        let liars = self.game.revealed(faces);
        if matches!(self.game.step(), Step::Over { .. }) && self.matches_left > 1 {
            *self = Self::new(
                &(self.matches_left - 1),
                Seed::from(u64::from(self.matches_left)),
            );
        }
        liars
    }

    fn view(&self, seat: Option<Seat>, known: &Faces) -> View {
        self.game.view(seat, known)
    }
}

fn main() {
    if let [_, role, file] = &env::args().collect::<Vec<_>>()[..]
        && role == "resume"
    {
        return resume(file);
    }
    for matches in [1, 10] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, journal(matches)).unwrap();
        // In a process of its own, so that the peak of its memory is its own.
        assert!(
            Command::new(env::current_exe().unwrap())
                .arg("resume")
                .arg(file.path())
                .status()
                .unwrap()
                .success()
        );
    }
}

fn journal(matches: u8) -> Vec<u8> {
    let key = SigningKey::from_bytes(&SECRET);
    let occupant = Occupant {
        peer: PeerId::of(&key),
        name: "Bot".parse().unwrap(),
        bot: Some(Level::Easy),
    };
    let charter = Charter {
        nonce: [0; 16],
        began_unix_s: 0,
        options: matches,
        seats: vec![occupant; 4],
    };
    let mut table = Table::<Marathon>::new(Duration::ZERO, key, charter, Secrets::new(SECRET));
    let (mut journal, mut now) = (Vec::new(), Duration::ZERO);
    loop {
        now = table.poll(now);
        while let Some(effect) = table.next_effect() {
            match effect {
                Effect::Append(bytes) => journal.extend(bytes),
                Effect::Finished { .. } => return journal,
                _ => {}
            }
        }
        for prompt in table.prompts() {
            let view = table.view(Some(prompt.awaited.seat)).unwrap();
            let action = Mahjong::think(
                &view,
                Level::Easy,
                Seed::from(journal.len() as u64),
                &Untimed,
            );
            table
                .act(prompt.awaited.seat, prompt.moment, action)
                .unwrap();
        }
    }
}

fn resume(file: &str) {
    let start = Instant::now();
    let journal = Recording::<Marathon>::read(&fs::read(file).unwrap()).unwrap();
    let (turns, bytes) = (journal.hashes().count(), journal.sound_bytes());
    let table = Table::resume(
        Duration::ZERO,
        SigningKey::from_bytes(&SECRET),
        journal,
        Secrets::new(SECRET),
    )
    .unwrap();
    let took = start.elapsed();
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .unwrap()
        .trim();
    let hands = 16 * u32::from(table.charter().options);
    println!(
        "{hands} hands, {turns} turns, {} KB of journal: resumed in {took:.2?}, peak memory {peak}",
        bytes / 1000
    );
}
