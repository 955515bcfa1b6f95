//! What the table shows about a rival, put as facts for a network.
//!
//! No fact says whether a discard was the tile just drawn, since Botzone's protocol does not tell.

use parlor_rules::Seat;

use super::network::Facts;
use crate::bot::patterns;
use crate::tiles::{TileCounts, TileSet};
use crate::{Hand, HandEvent, MeldKind, Minimum, PlayerState, Tile, View};

/// How many rows [`Tells::about`] and [`pace`] use.
pub(super) const TILE_FACTS: usize = 293;
pub(super) const PACE_FACTS: usize = 141;

/// The discards that count as a rival's latest.
const RECENT: usize = 3;

/// One rival, as one seat sees it.
pub(super) struct Tells<'a> {
    view: &'a View,
    rival: &'a PlayerState,
    /// 1 if the rival plays next, and 3 if it is on the left.
    pub(super) turns_after: u8,
    unseen: TileCounts,
    melds: Hand,
    fit: [u8; Tile::KINDS],
    /// How many discards the rival has made since it last let each tile go by.
    passed: [Option<u8>; Tile::KINDS],
}

impl<'a> Tells<'a> {
    pub(super) fn new(view: &'a View, own: &PlayerState, seat: Seat, unseen: TileCounts) -> Self {
        let rival = &view.board.players[seat];
        let (mut passed, mut discards) = ([None; Tile::KINDS], 0);
        for event in view.board.history.iter().rev() {
            if let HandEvent::Discarded { seat: by, tile, .. } = *event {
                passed[tile.index()].get_or_insert(discards);
                discards += u8::from(by == seat);
            }
        }
        let melds = rival.hand();
        Self {
            view,
            rival,
            turns_after: rival.wind.turns_after(own.wind),
            unseen,
            melds,
            fit: fit_with_melds(&melds),
            passed,
        }
    }

    /// Replaces `facts` with those that bear on this rival and `tile`.
    pub(super) fn about(&self, tile: Tile, facts: &mut Facts) {
        facts.clear();
        self.progress(facts);
        self.copies(tile, facts);
        self.discards(tile, facts);
        self.melds(tile, facts);
        debug_assert_eq!(facts.rows, TILE_FACTS);
    }

    fn progress(&self, facts: &mut Facts) {
        let river = &self.rival.river;
        let latest = river.iter().rev().take(RECENT);
        let middles = latest.filter(|it| TileSet::ranks(3, 7).contains(it.tile));
        let honors = river.iter().filter(|it| !it.tile.is_suited());
        facts.one(1, 0_u8);
        facts.one(2, self.view.options.minimum == Minimum::None);
        facts.one(3, self.turns_after - 1);
        facts.one(18, river.len());
        facts.one(5, self.rival.melds.len());
        facts.one(RECENT + 1, middles.count());
        facts.one(6, honors.count());
    }

    fn copies(&self, tile: Tile, facts: &mut Facts) {
        let scoring_winds = [self.rival.wind, self.view.board.round].map(Tile::from);
        let class = match tile.rank() {
            rank if tile.is_suited() => rank.min(10 - rank) - 1,
            _ if TileSet::DRAGONS.contains(tile) => 5,
            _ if scoring_winds.contains(&tile) => 6,
            _ => 7,
        };
        facts.one(8, class);
        facts.one(10, 5 * u8::from(tile.is_suited()) + self.unseen.count(tile));
        facts.each(5, self.passed[tile.index()].map(usize::from));
        let neighbours = (suit_of(tile) - tile.into()).iter().filter_map(|other| {
            let place = offset(tile, other, 3).filter(|place| (1..=5).contains(place))?;
            Some(5 * (place - 1) + usize::from(self.unseen.count(other)))
        });
        facts.each(25, neighbours);
    }

    fn discards(&self, tile: Tile, facts: &mut Facts) {
        let river = self.rival.river.iter().rev().map(|discard| discard.tile);
        let related = river.clone().enumerate().filter_map(|(age, other)| {
            let relation = match offset(tile, other, 4) {
                _ if other == tile => 4,
                Some(place) if suit_of(tile).contains(other) => place,
                Some(place) => 9 + place,
                None if !tile.is_suited() && !other.is_suited() => 18,
                None => return None,
            };
            Some(19 * usize::from(age < RECENT) + relation)
        });
        facts.each(38, related);
        facts.one(7, river.filter(|&it| suit_of(tile).contains(it)).count());
    }

    fn melds(&self, tile: Tile, facts: &mut Facts) {
        let related = self.melds.melds().map(|meld| {
            let is_chow = meld.kind == MeldKind::Chow;
            let middle = Tile::at(meld.lowest.index() + usize::from(is_chow));
            let same_suit = usize::from(suit_of(tile).contains(middle));
            let relation = match offset(tile, middle, 8) {
                Some(place) => 17 * same_suit + place,
                None if tile.is_suited() => 34,
                None if middle.is_suited() => 35,
                None => 36 + same_suit,
            };
            38 * usize::from(is_chow) + relation
        });
        facts.each(76, related);
        let (melded, count) = (self.melds.melded().kinds(), self.melds.melds().count());
        let suits = TileSet::SUITS.iter().filter(|&&suit| melded.meets(suit));
        let (suits, in_suit) = (suits.count(), usize::from(melded.meets(suit_of(tile))));
        let is_suited = usize::from(tile.is_suited());
        facts.one(80, 16 * count + 4 * suits + 2 * is_suited + in_suit);
        facts.one(5, (self.fit[tile.index()] / 2 + 1).ilog2() as usize);
    }
}

/// Replaces `facts` with those that bear on whether a rival wins in the round that is so many `ahead`.
/// `threat` is the number of unseen pieces that rivals are expected to be waiting for.
pub(super) fn pace(view: &View, threat: f32, ahead: usize, facts: &mut Facts) {
    let players = view.board.players.iter();
    let discards: usize = players.clone().map(|(_, it)| it.river.len()).sum();
    let rivals = players.filter(|&(seat, _)| Some(seat) != view.seat);
    let melds: usize = rivals.map(|(_, rival)| rival.melds.len()).sum();
    let soon = ahead.min(5);
    facts.clear();
    facts.one(1, 0_u8);
    facts.one(2, view.options.minimum == Minimum::None);
    facts.one(18, discards / 4 + ahead);
    facts.one(72, 12 * soon + ((4.0 * threat.sqrt()) as usize).min(11));
    facts.one(48, 8 * soon + melds.min(7));
    debug_assert_eq!(facts.rows, PACE_FACTS);
}

/// The tile's suit, or the winds, or the dragons.
fn suit_of(tile: Tile) -> TileSet {
    match TileSet::SUITS.get(tile.index() / 9) {
        Some(&suit) => suit,
        None if TileSet::WINDS.contains(tile) => TileSet::WINDS,
        None => TileSet::DRAGONS,
    }
}

/// How many ranks `other` lies from `tile` toward the middle of a suit, held within `reach` and then
/// counted from 0. So 1 and 9 share what is learned. `None` unless both are suited.
fn offset(tile: Tile, other: Tile, reach: i8) -> Option<usize> {
    let rise = other.rank() as i8 - tile.rank() as i8;
    let inward = if tile.rank() > 5 { -rise } else { rise };
    (tile.is_suited() && other.is_suited()).then(|| (inward.clamp(-reach, reach) + reach) as usize)
}

/// How much each tile is wanted by the patterns of which two sets are among these melds.
fn fit_with_melds(melds: &Hand) -> [u8; Tile::KINDS] {
    const SHARED_BY_A_PATTERNS_TILES: u8 = 60;
    let mut fit = [0_u8; Tile::KINDS];
    if melds.melds().count() < 2 {
        return fit;
    }
    for pattern in patterns::ALL.iter() {
        if let Some(rest) = pattern.after_melds(melds)
            && rest.constrained_sets().count() + 2 <= pattern.constrained_sets().count()
        {
            let wanted = rest.constrained_sets().map(|set| set.tiles());
            let wanted = wanted.fold(TileSet::EMPTY, |all, tiles| all | tiles);
            for tile in wanted.iter() {
                let fit = &mut fit[tile.index()];
                *fit = fit.saturating_add(SHARED_BY_A_PATTERNS_TILES / wanted.len());
            }
        }
    }
    fit
}
