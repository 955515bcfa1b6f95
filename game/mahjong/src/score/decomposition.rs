//! The ways to divide concealed tiles into sets and a pair.

use crate::Tile;
use crate::tiles::{TileCounts, TileSet};

/// One way to divide the concealed tiles, including the winning tile.
#[derive(Clone, Copy)]
pub(super) struct Decomposition {
    /// The lowest tile of each chow.
    pub(super) chows: TileCounts,
    pub(super) pungs: TileSet,
    pub(super) pair: Tile,
    /// The tiles of a knitted straight, which replaces three sets. Empty if there is none.
    pub(super) knitted: TileSet,
}

impl Decomposition {
    /// Visits every decomposition of `tiles`: chows before pungs, and knitted straights last.
    pub(super) fn each(tiles: TileCounts, visit: &mut impl FnMut(&Self)) {
        Self::each_beside(tiles, TileSet::EMPTY, visit);
        for knitted in TileSet::KNITTED_STRAIGHTS {
            if knitted.is_within(tiles.kinds()) {
                Self::each_beside(tiles.without(knitted), knitted, visit);
            }
        }
    }

    /// The same for `tiles` from which `knitted` has already been removed.
    fn each_beside(tiles: TileCounts, knitted: TileSet, visit: &mut impl FnMut(&Self)) {
        for pair in tiles.at_least(2).iter() {
            let decomposition = Self {
                chows: TileCounts::default(),
                pungs: TileSet::EMPTY,
                pair,
                knitted,
            };
            decomposition.extend(tiles.without(pair).without(pair), visit);
        }
    }

    fn extend(self, rest: TileCounts, visit: &mut impl FnMut(&Self)) {
        let Some(lowest) = rest.kinds().first() else {
            return visit(&self);
        };
        if rest.kinds().chows().contains(lowest) {
            let chows = self.chows.with(lowest);
            Self { chows, ..self }.extend(rest.without(TileSet::run(lowest, 3)), visit);
        }
        // Skip a pung of a tile that already starts a chow here. The same decomposition is found by
        // taking the pung first.
        if (rest.at_least(3) - self.chows.kinds()).contains(lowest) {
            let pungs = self.pungs | lowest.into();
            Self { pungs, ..self }.extend(rest.minus(TileCounts::copies(lowest, 3)), visit);
        }
    }
}

/// The tiles that would complete `tiles` as sets and a pair. Only the shape matters, so a tile is
/// included even if it would be a fifth copy.
pub(super) fn waits(tiles: TileCounts) -> TileSet {
    search(tiles, false, None)
}

/// Tries every use of the lowest tile: in a set, in the pair, or in the one incomplete group, whose
/// missing tile is the wait.
fn search(rest: TileCounts, paired: bool, unfinished: Option<TileSet>) -> TileSet {
    let Some(lowest) = rest.kinds().first() else {
        return unfinished.unwrap_or_default();
    };
    let mut waits = TileSet::EMPTY;
    let less_one = rest.without(lowest);
    let less_two = less_one.without(lowest);
    let twice = rest.at_least(2).contains(lowest);
    if rest.kinds().chows().contains(lowest) {
        waits |= search(rest.without(TileSet::run(lowest, 3)), paired, unfinished);
    }
    if rest.at_least(3).contains(lowest) {
        waits |= search(less_two.without(lowest), paired, unfinished);
    }
    if twice && !paired {
        waits |= search(less_two, true, unfinished);
    }
    if unfinished.is_some() {
        return waits;
    }
    if !paired {
        waits |= search(less_one, true, Some(lowest.into()));
    }
    if twice {
        waits |= search(less_two, paired, Some(lowest.into()));
    }
    for start in (TileSet::from(lowest).chows_touched() & rest.kinds().chows_begun()).iter() {
        let others = TileSet::run(start, 3) - lowest.into();
        for partner in (others & rest.kinds()).iter() {
            let wanted = others - partner.into();
            waits |= search(less_one.without(partner), paired, Some(wanted));
        }
    }
    waits
}
