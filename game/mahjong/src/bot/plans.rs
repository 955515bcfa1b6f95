//! The patterns that a bot builds toward: each is worth 8 points, or nearly.

use std::sync::LazyLock;

use crate::tiles::TileSet;
use crate::{Hand, Meld, MeldKind, Tile};

/// The sets that may fill one place in a plan, by their lowest tiles.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) chows: TileSet,
    pub(super) pungs: TileSet,
}

impl Place {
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
pub(super) struct Plan {
    /// A knitted straight, which takes three places, or nothing.
    pub(super) knitted: TileSet,
    /// The strictest come first.
    places: [Place; 4],
    open_places: usize,
    pub(super) pair: TileSet,
}

impl Plan {
    /// Any four sets and a pair.
    pub(super) fn anything() -> Self {
        Self::within(TileSet::PLAYING)
    }

    fn within(tiles: TileSet) -> Self {
        Self::of([Place::within(tiles); 4], tiles)
    }

    fn of(places: [Place; 4], pair: TileSet) -> Self {
        Self {
            knitted: TileSet::EMPTY,
            places,
            open_places: 4,
            pair,
        }
    }

    /// These sets, and anything else.
    fn around(core: &[Place]) -> Self {
        let mut plan = Self::anything();
        plan.places[..core.len()].copy_from_slice(core);
        plan
    }

    /// The places that are still to be filled.
    pub(super) fn places(&self) -> &[Place] {
        &self.places[..self.open_places]
    }

    /// The open places that not just any set can fill.
    pub(super) fn telling_places(&self) -> impl Iterator<Item = Place> {
        let places = self.places().iter().copied();
        places.filter(|&place| place != Place::within(TileSet::PLAYING))
    }

    /// What is left of the plan beside the melds of `hand`, unless they rule it out.
    pub(super) fn after_melds(mut self, hand: &Hand) -> Option<Self> {
        for meld in hand.melds() {
            let filled = self.places().iter().position(|place| place.admits(meld))?;
            self.places.copy_within(filled + 1.., filled);
            self.open_places -= 1;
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

/// Every plan around three sets in these suits whose ranks rise by `step`, up to rank `highest`.
fn shifted(suits: &[[usize; 3]], step: usize, highest: usize, set: fn(Tile) -> Place) -> Vec<Plan> {
    let plans = suits.iter().flat_map(|suits| {
        (0..highest - 2 * step).map(move |first| {
            Plan::around(&[0, 1, 2].map(|n| set(Tile::at(9 * suits[n] + first + n * step))))
        })
    });
    plans.collect()
}

fn chows(suits: &[[usize; 3]], step: usize) -> Vec<Plan> {
    shifted(suits, step, 7, Place::chow)
}

fn pungs(suits: &[[usize; 3]], step: usize) -> Vec<Plan> {
    shifted(suits, step, 9, Place::pung_of)
}

/// What a beginner knows: flushes, All Pungs, the two straights and Mixed Triple Chow.
pub(super) static FAMILIAR: LazyLock<Vec<Plan>> = LazyLock::new(|| {
    let half_flushes = TileSet::SUITS.map(|suit| Plan::within(suit | TileSet::HONORS));
    let all_pungs = Plan::of([Place::pung_of(TileSet::PLAYING); 4], TileSet::PLAYING);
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
pub(super) static ALL: LazyLock<Vec<Plan>> = LazyLock::new(|| {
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
        Plan::around(&[Place::pung_of(TileSet::DRAGONS); 2]),
        Plan::around(&[Place::pung_of(TileSet::WINDS); 3]),
    ];
    let narrow = [
        TileSet::ranks(1, 4),
        TileSet::ranks(4, 6),
        TileSet::ranks(6, 9),
        TileSet::REVERSIBLE,
    ];
    let outside = Place {
        chows: TileSet::TERMINALS.chows_touched(),
        pungs: TileSet::ORPHANS,
    };
    let [characters, dots, bamboo] = TileSet::SUITS;
    let all_types = [0, 1, 2, 3, 4].map(|turns| {
        let mut types = [TileSet::DRAGONS, TileSet::WINDS, characters, dots, bamboo];
        types.rotate_left(turns);
        let [pair, sets @ ..] = types;
        Plan::of(sets.map(Place::within), pair)
    });
    let knitted = TileSet::KNITTED_STRAIGHTS.map(|knitted| Plan {
        knitted,
        open_places: 1,
        ..Plan::anything()
    });
    [
        &shifted_chows.concat()[..],
        &FAMILIAR,
        &all_types,
        &knitted,
        &narrow.map(Plan::within),
        &[Plan::of([outside; 4], TileSet::ORPHANS)],
        &honor_pungs,
        &related_pungs.concat(),
    ]
    .concat()
});
