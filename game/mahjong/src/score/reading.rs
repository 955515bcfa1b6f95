//! The ways to divide concealed tiles into sets and a pair.

use crate::Tile;
use crate::tiles::{TileSet, Tiles};

/// One division of the concealed tiles, the winning tile among them.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    /// The lowest tile of each chow.
    pub(super) chows: Tiles,
    pub(super) pungs: TileSet,
    pub(super) pair: Tile,
    /// The knitted straight that stands for three sets, or nothing.
    pub(super) knitted: TileSet,
}

impl Reading {
    /// Visits every division of `tiles`, which lie beside `knitted`. Chows come before pungs.
    pub(super) fn each(tiles: Tiles, knitted: TileSet, visit: &mut impl FnMut(&Self)) {
        for pair in tiles.at_least(2).iter() {
            let reading = Self {
                chows: Tiles::default(),
                pungs: TileSet::EMPTY,
                pair,
                knitted,
            };
            reading.extend(tiles.without(pair).without(pair), visit);
        }
    }

    fn extend(self, rest: Tiles, visit: &mut impl FnMut(&Self)) {
        let Some(lowest) = rest.kinds().first() else {
            return visit(&self);
        };
        if rest.kinds().chows().contains(lowest) {
            let chows = self.chows.with(lowest);
            Self { chows, ..self }.extend(rest.without(TileSet::run(lowest, 3)), visit);
        }
        // A chow and then a pung from one tile would repeat the pung and then the chow.
        if (rest.at_least(3) - self.chows.kinds()).contains(lowest) {
            let pungs = self.pungs | lowest.into();
            Self { pungs, ..self }.extend(rest.minus(Tiles::copies(lowest, 3)), visit);
        }
    }
}

/// The tiles that would make sets and a pair of `tiles`, going by shape: a fifth copy counts.
pub(super) fn waits(tiles: Tiles) -> TileSet {
    search(tiles, false, None)
}

/// Takes the lowest tile in every way: in a set, in the pair, or in the one group left unfinished.
fn search(rest: Tiles, paired: bool, unfinished: Option<TileSet>) -> TileSet {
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
