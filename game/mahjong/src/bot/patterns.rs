//! The patterns that a bot builds toward: each is worth 8 points, or nearly.

use std::sync::LazyLock;

use crate::tiles::TileSet;
use crate::{Hand, Meld, MeldKind, Tile};

/// The options for one of a pattern's four sets: the chows and pungs allowed, each by its lowest
/// tile.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct SetOptions {
    pub(super) chows: TileSet,
    pub(super) pungs: TileSet,
}

impl SetOptions {
    fn within(tiles: TileSet) -> Self {
        Self {
            chows: tiles.chows(),
            pungs: tiles,
        }
    }

    fn chow(lowest: Tile) -> Self {
        Self {
            chows: lowest.into(),
            pungs: TileSet::EMPTY,
        }
    }

    fn pung_of(pungs: impl Into<TileSet>) -> Self {
        Self {
            chows: TileSet::EMPTY,
            pungs: pungs.into(),
        }
    }

    /// Every tile that could be part of the set.
    pub(super) fn tiles(self) -> TileSet {
        let chows = self.chows.iter().map(|lowest| TileSet::run(lowest, 3));
        chows.fold(self.pungs, |tiles, chow| tiles | chow)
    }

    fn admits(self, meld: Meld) -> bool {
        match meld.kind {
            MeldKind::Chow => self.chows.contains(meld.lowest),
            _ => self.pungs.contains(meld.lowest),
        }
    }
}

/// A family of complete hands.
#[derive(Clone, Copy)]
pub(super) struct HandPattern {
    /// The tiles of a knitted straight, which replaces three sets. Empty if the pattern has none.
    pub(super) knitted: TileSet,
    /// The options for each set, the most restrictive first.
    sets: [SetOptions; 4],
    sets_left: usize,
    pub(super) pair: TileSet,
}

impl HandPattern {
    /// Any four sets and a pair.
    pub(super) fn anything() -> Self {
        Self::within(TileSet::PLAYING)
    }

    /// All Chows with All Simples, which reaches 8 if it stays concealed and has a little more.
    pub(super) fn simple_chows() -> Self {
        let simples = TileSet::ranks(2, 8);
        let chows = SetOptions {
            chows: simples.chows(),
            pungs: TileSet::EMPTY,
        };
        Self::of([chows; 4], simples)
    }

    fn within(tiles: TileSet) -> Self {
        Self::of([SetOptions::within(tiles); 4], tiles)
    }

    fn of(sets: [SetOptions; 4], pair: TileSet) -> Self {
        Self {
            knitted: TileSet::EMPTY,
            sets,
            sets_left: 4,
            pair,
        }
    }

    /// The pattern that needs the `core` sets, and allows anything for the rest.
    fn around(core: &[SetOptions]) -> Self {
        let mut pattern = Self::anything();
        pattern.sets[..core.len()].copy_from_slice(core);
        pattern
    }

    /// The sets that are still to be made.
    pub(super) fn sets(&self) -> &[SetOptions] {
        &self.sets[..self.sets_left]
    }

    /// The remaining sets that have some restriction on them.
    pub(super) fn constrained_sets(&self) -> impl Iterator<Item = SetOptions> {
        let sets = self.sets().iter().copied();
        sets.filter(|&set_options| set_options != SetOptions::within(TileSet::PLAYING))
    }

    /// What remains of the pattern once the melds of `hand` are fitted into it. `None` if they do
    /// not fit.
    pub(super) fn after_melds(mut self, hand: &Hand) -> Option<Self> {
        for meld in hand.melds() {
            let filled = self
                .sets()
                .iter()
                .position(|set_options| set_options.admits(meld))?;
            self.sets.copy_within(filled + 1.., filled);
            self.sets_left -= 1;
        }
        Some(self)
    }
}

const ONE_SUIT: [[usize; 3]; 3] = [[0, 0, 0], [1, 1, 1], [2, 2, 2]];
const THREE_SUITS: [[usize; 3]; 6] = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
];

/// Every pattern built on three sets in these suits whose ranks rise by `step`, up to rank
/// `highest`.
fn shifted(
    suits: &[[usize; 3]],
    step: usize,
    highest: usize,
    set: fn(Tile) -> SetOptions,
) -> Vec<HandPattern> {
    let patterns = suits.iter().flat_map(|suits| {
        (0..highest - 2 * step).map(move |first| {
            HandPattern::around(&[0, 1, 2].map(|n| set(Tile::at(9 * suits[n] + first + n * step))))
        })
    });
    patterns.collect()
}

fn chows(suits: &[[usize; 3]], step: usize) -> Vec<HandPattern> {
    shifted(suits, step, 7, SetOptions::chow)
}

fn pungs(suits: &[[usize; 3]], step: usize) -> Vec<HandPattern> {
    shifted(suits, step, 9, SetOptions::pung_of)
}

/// What a beginner knows: flushes, All Pungs, the two straights and Mixed Triple Chow.
pub(super) static FAMILIAR: LazyLock<Vec<HandPattern>> = LazyLock::new(|| {
    let half_flushes = TileSet::SUITS.map(|suit| HandPattern::within(suit | TileSet::HONORS));
    let all_pungs = HandPattern::of([SetOptions::pung_of(TileSet::PLAYING); 4], TileSet::PLAYING);
    let straights = [chows(&ONE_SUIT, 3), chows(&THREE_SUITS, 3)].concat();
    let mixed_triple_chows = chows(&THREE_SUITS[..1], 0);
    [
        &straights[..],
        &mixed_triple_chows,
        &half_flushes,
        &[all_pungs],
    ]
    .concat()
});

/// All the patterns that come up with any frequency.
pub(super) static ALL: LazyLock<Vec<HandPattern>> = LazyLock::new(|| {
    let shifted_chows = [
        chows(&THREE_SUITS, 1),
        chows(&ONE_SUIT, 1),
        chows(&ONE_SUIT, 2),
    ];
    let related_pungs = [
        pungs(&THREE_SUITS[..1], 0),
        pungs(&THREE_SUITS, 1),
        pungs(&ONE_SUIT, 1),
    ];
    let honor_pungs = [
        HandPattern::around(&[SetOptions::pung_of(TileSet::DRAGONS); 2]),
        HandPattern::around(&[SetOptions::pung_of(TileSet::WINDS); 3]),
    ];
    let narrow = [
        TileSet::ranks(1, 4),
        TileSet::ranks(4, 6),
        TileSet::ranks(6, 9),
        TileSet::REVERSIBLE,
    ];
    let outside = SetOptions {
        chows: TileSet::TERMINALS.chows_touched(),
        pungs: TileSet::ORPHANS,
    };
    let [characters, dots, bamboo] = TileSet::SUITS;
    let all_types = [0, 1, 2, 3, 4].map(|turns| {
        let mut types = [TileSet::DRAGONS, TileSet::WINDS, characters, dots, bamboo];
        types.rotate_left(turns);
        let [pair, sets @ ..] = types;
        HandPattern::of(sets.map(SetOptions::within), pair)
    });
    let knitted = TileSet::KNITTED_STRAIGHTS.map(|knitted| HandPattern {
        knitted,
        sets_left: 1,
        ..HandPattern::anything()
    });
    [
        &shifted_chows.concat()[..],
        &FAMILIAR,
        &all_types,
        &knitted,
        &narrow.map(HandPattern::within),
        &[HandPattern::of([outside; 4], TileSet::ORPHANS)],
        &honor_pungs,
        &related_pungs.concat(),
    ]
    .concat()
});
