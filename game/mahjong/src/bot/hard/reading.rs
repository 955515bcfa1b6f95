//! Reading the table: where the unseen tiles are likely to be, which are dangerous, and how long the
//! hand will last.

use parlor_rules::Seat;

use super::network::Facts;
use super::tells::{self, Tells};
use super::weights::Weights;
use crate::tiles::{TileCounts, TileSet};
use crate::{BySeat, PlayerState, Tile, View};

/// How many rounds of turns the bot looks ahead.
pub(super) const ROUNDS: usize = 16;

/// What [`Weights::tiles`] says of a rival and a tile. Each is a chance.
#[derive(Clone, Copy)]
pub(super) enum Guess {
    /// That the rival holds one particular unseen copy.
    Holds,
    /// That it discards that copy, in any one of its next few turns.
    Discards,
    /// That it would win on the tile.
    Wins,
    /// That it would claim the tile for a meld.
    Claims,
}

impl Guess {
    pub(super) const COUNT: usize = 4;
}

/// The chance in one round that one unseen copy of a tile comes this seat's way.
#[derive(Clone, Copy, Default)]
pub(super) struct Supply {
    pub(super) drawn: f32,
    pub(super) from_left: f32,
    /// As a discard of any rival, the one on the left included.
    pub(super) from_anyone: f32,
}

/// What one seat can infer from its view.
pub(super) struct Reading {
    pub(super) unseen: TileCounts,
    pub(super) supply: [Supply; Tile::KINDS],
    /// The chance that each seat would win on each tile.
    pub(super) danger: [BySeat<f32>; Tile::KINDS],
    /// The chance that each tile would be claimed for a meld.
    pub(super) claimed: [f32; Tile::KINDS],
    /// How many unseen pieces the rivals are expected to be waiting for.
    pub(super) threat: f32,
    /// For each round from now, the chance that a rival wins in it if the hand lasts so long.
    pub(super) ending: [f32; ROUNDS],
}

impl Reading {
    pub(super) fn new(view: &View, own: &PlayerState, weights: &Weights) -> Self {
        let mut reading = Self {
            unseen: view.unseen(),
            supply: [Supply::default(); Tile::KINDS],
            danger: [BySeat::default(); Tile::KINDS],
            claimed: [0.0; Tile::KINDS],
            threat: 0.0,
            ending: [0.0; ROUNDS],
        };
        let (mut facts, mut held) = (Facts::default(), [0.0; Tile::KINDS]);
        for seat in rivals(view) {
            let tells = Tells::new(view, own, seat, reading.unseen);
            for tile in TileSet::PLAYING.iter() {
                tells.about(tile, &mut facts);
                let hidden = weights.tiles.hidden(&facts.holding);
                let guess = |guess: Guess| weights.tiles.chance(&hidden, guess as usize);
                let (index, discards, wins) =
                    (tile.index(), guess(Guess::Discards), guess(Guess::Wins));
                held[index] += guess(Guess::Holds);
                reading.supply[index].from_anyone += discards;
                if tells.turns_after == 3 {
                    reading.supply[index].from_left = discards;
                }
                reading.danger[index][seat] = wins;
                reading.claimed[index] += guess(Guess::Claims);
                reading.threat += wins * f32::from(reading.unseen.count(tile));
            }
        }
        // Three separate guesses can add up to more than a certainty.
        let in_wall = held.map(|held| (1.0 - held).max(0.05));
        let wall: f32 = reading.unseen.iter().map(|it| in_wall[it.index()]).sum();
        for (supply, in_wall) in reading.supply.iter_mut().zip(in_wall) {
            supply.drawn = in_wall / wall.max(1.0);
        }
        for (ahead, ending) in reading.ending.iter_mut().enumerate() {
            tells::pace(view, reading.threat, ahead, &mut facts);
            *ending = weights.pace.chance(&weights.pace.hidden(&facts.holding), 0);
        }
        reading
    }

    /// The chance that some rival would win on `tile`.
    pub(super) fn danger_of(&self, tile: Tile) -> f32 {
        self.danger[tile.index()].0.iter().sum::<f32>().min(1.0)
    }
}

pub(super) fn rivals(view: &View) -> impl Iterator<Item = Seat> + Clone {
    let seats = view.board.players.iter().map(|(seat, _)| seat);
    seats.filter(|&seat| Some(seat) != view.seat)
}
