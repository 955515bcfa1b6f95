//! The hands that PyMahjongGB has scored and measured, for tests and benchmarks.

#![allow(dead_code, reason = "each test or benchmark uses a part")]

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use parlor_mahjong::{Hand, Meld, MeldKind, Tile, Win, Wind, parse_tiles};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// The lines of a file in the project's own sample.
pub(crate) fn sample<T: DeserializeOwned>(name: &str) -> Vec<T> {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data");
    lines(&data.join(name))
}

/// The lines of a file in the full set.
pub(crate) fn full<T: DeserializeOwned>(name: &str) -> Vec<T> {
    let folder = std::env::var_os("PARLOR_REFERENCE").expect("PARLOR_REFERENCE names a folder");
    lines(&PathBuf::from(folder).join("mahjong").join(name))
}

fn lines<T: DeserializeOwned>(path: &Path) -> Vec<T> {
    let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    assert!(!text.is_empty(), "{path:?} is empty");
    let parse = |line| serde_json::from_str(line).expect("the line is well formed");
    text.lines().map(parse).collect()
}

fn tiles(text: &str) -> Vec<Tile> {
    parse_tiles(text).expect("the tiles exist")
}

pub(crate) fn wind(letter: char) -> Wind {
    Wind::ALL["ESWN".find(letter).expect("the wind exists")]
}

#[derive(Deserialize)]
struct TypedMeld {
    kind: MeldKind,
    tiles: String,
}

#[derive(Deserialize)]
pub(crate) struct ScoredHand {
    pub(crate) id: String,
    concealed: String,
    melds: Vec<TypedMeld>,
    win: String,
    self_drawn: bool,
    last_of_kind: bool,
    kong: bool,
    last_tile: bool,
    seat: char,
    round: char,
    flowers: u8,
    pub(crate) fan: Option<BTreeMap<String, u8>>,
    pub(crate) points: u16,
}

impl ScoredHand {
    pub(crate) fn parse(&self) -> (Hand, Win) {
        let meld = |meld: &TypedMeld| Meld::new(meld.kind, &tiles(&meld.tiles)).expect("a meld");
        let melds: Vec<Meld> = self.melds.iter().map(meld).collect();
        let win = Win {
            tile: tiles(&self.win)[0],
            self_drawn: self.self_drawn,
            last_of_kind: self.last_of_kind,
            kong: self.kong,
            last_tile: self.last_tile,
            seat: wind(self.seat),
            round: wind(self.round),
            flowers: self.flowers,
        };
        let hand = Hand::new(&tiles(&self.concealed), &melds).expect("a hand");
        (hand, win)
    }
}

#[derive(Deserialize)]
pub(crate) struct ShantenHand {
    pub(crate) concealed: String,
    pub(crate) shanten: u8,
}

impl ShantenHand {
    pub(crate) fn parse(&self) -> Hand {
        Hand::new(&tiles(&self.concealed), &[]).expect("a hand")
    }
}
