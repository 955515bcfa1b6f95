//! Shanten: how many tiles a hand must exchange before it waits.
//!
//! Each shape's distance is the fewest tiles that the hand lacks of any complete hand of that
//! shape. No complete hand has a fifth copy, so a wait for one is no wait.

use crate::tiles::{TileSet, Tiles};
use crate::{Hand, Tile};

/// No hand lacks more than this of its nearest shape.
const FURTHEST: u8 = 7;

impl Hand {
    /// How many tiles must be exchanged before the hand waits, over all shapes; 0 is waiting.
    pub fn shanten(&self) -> u8 {
        self.tiles_lacking().saturating_sub(1)
    }

    /// The tiles that would lower the shanten, or complete a waiting hand.
    pub fn useful_tiles(&self) -> Vec<Tile> {
        let lacking = self.tiles_lacking();
        let exhausted = self.concealed.plus(self.melded()).at_least(4);
        let candidates = (TileSet::PLAYING - exhausted).iter();
        candidates
            .filter(|&tile| self.holding(self.concealed.with(tile)).tiles_lacking() < lacking)
            .collect()
    }

    /// How far the nearest complete hand is.
    pub(crate) fn tiles_lacking(&self) -> u8 {
        let (held, melded) = (self.concealed, self.melded());
        let sets = 4 - self.melds().count() as u8;
        let mut least = lacking_for_sets(held, melded, sets);
        if sets == 4 {
            least = least.min(lacking_for_irregular_shapes(held));
        }
        if sets >= 3 {
            for knitted in TileSet::KNITTED_STRAIGHTS {
                let (lacking, rest) = ((knitted - held.kinds()).len(), held.without(knitted));
                if lacking + at_least_lacking(rest, sets - 3) < least
                    && !knitted.meets(melded.at_least(4))
                {
                    let beside = lacking_for_sets(rest, melded.with(knitted), sets - 3);
                    least = least.min(lacking + beside);
                }
            }
        }
        least
    }
}

fn lacking_for_irregular_shapes(held: Tiles) -> u8 {
    let pairs = held.at_least(2).len() + held.at_least(4).len();
    let singles = (held.odd() & TileSet::PLAYING).len();
    let seven_pairs = 2 * pairs + singles.min(7 - pairs);

    let orphan_pair = held.at_least(2).meets(TileSet::ORPHANS);
    let orphans = (held.kinds() & TileSet::ORPHANS).len() + u8::from(orphan_pair);

    let knitted = TileSet::KNITTED_STRAIGHTS.map(|k| (held.kinds() & (k | TileSet::HONORS)).len());
    14 - knitted.into_iter().fold(seven_pairs.max(orphans), u8::max)
}

/// A quick lower bound for a pair and at most one set, which are allowed to share tiles.
fn at_least_lacking(held: Tiles, sets: u8) -> u8 {
    let unpaired = held.at_least(2).is_empty();
    let for_set = if sets == 0 || !(held.at_least(3) | held.kinds().chows()).is_empty() {
        0
    } else if !unpaired || !held.kinds().chows_begun().is_empty() {
        1
    } else {
        2
    };
    u8::from(unpaired) + for_set
}

/// The part-built hands that can be reached, without a pair and with one.
///
/// Bit `8 * lacking + sets` stands for a hand of so many sets that lacks so many tiles. One
/// multiplication by a power of two therefore extends them all, and drops those too far away.
#[derive(Clone, Copy, Default)]
struct Reachable {
    unpaired: u64,
    paired: u64,
}

impl Reachable {
    const AT_MOST_FOUR_SETS: u64 = 0x1f1f_1f1f_1f1f_1f1f;
    const NO_SETS: u64 = 0x0101_0101_0101_0101;

    /// Passes one tile, of which chows use `in_chows` copies; it may also make a pung or the pair.
    #[inline(always)]
    fn pass(self, price: &Price, in_chows: usize) -> Self {
        let times = |hands: u64, copies: usize| match price.get(in_chows + copies) {
            Some(&factor) => hands.wrapping_mul(factor),
            None => 0,
        };
        Self {
            unpaired: times(self.unpaired, 0) | times(self.unpaired, 3) << 1,
            paired: times(self.paired, 0) | times(self.paired, 3) << 1 | times(self.unpaired, 2),
        }
    }

    #[inline(always)]
    fn include(&mut self, other: Self, new_sets: usize) {
        self.unpaired |= other.unpaired << new_sets & Self::AT_MOST_FOUR_SETS;
        self.paired |= other.paired << new_sets & Self::AT_MOST_FOUR_SETS;
    }
}

/// The factor for using 0 to 4 copies of a tile; zero where there are not so many.
type Price = [u64; 5];

/// Prices by the copies held, and then by the copies that are spoken for.
const PRICES: [[Price; 5]; 5] = {
    let mut prices = [[[0; 5]; 5]; 5];
    let mut index = 0_usize;
    while index < 125 {
        let (held, spoken_for, used) = (index / 25, index / 5 % 5, index % 5);
        if spoken_for + used <= 4 {
            prices[held][spoken_for][used] = 1 << (8 * used.saturating_sub(held));
        }
        index += 1;
    }
    prices
};

/// Hands by how many chows began two tiles back, and one tile back. Three alike are three pungs.
type ByOpenChows = [[Reachable; 3]; 3];

/// Passes a tile on which up to `NEW` chows may begin, after up to `OLD` and `RECENT` on the last two.
#[inline(always)]
fn advance<const OLD: usize, const RECENT: usize, const NEW: usize>(
    before: &ByOpenChows,
    price: &Price,
) -> ByOpenChows {
    let mut after = ByOpenChows::default();
    for (old, before) in before.iter().enumerate().take(OLD + 1) {
        for (recent, hands) in before.iter().enumerate().take(RECENT + 1) {
            for (new, after) in after[recent].iter_mut().enumerate().take(NEW + 1) {
                after.include(hands.pass(price, old + recent + new), new);
            }
        }
    }
    after
}

/// The distance to `sets` sets and a pair, which cannot use the `spoken_for` copies.
fn lacking_for_sets(held: Tiles, spoken_for: Tiles, sets: u8) -> u8 {
    let price = |index| {
        let tile = Tile::at(index);
        &PRICES[usize::from(held.count(tile))][usize::from(spoken_for.count(tile))]
    };
    let mut hands = ByOpenChows::default();
    hands[0][0].unpaired = 1;
    for one in [0, 9, 18] {
        hands = advance::<0, 0, 2>(&hands, price(one));
        hands = advance::<0, 2, 2>(&hands, price(one + 1));
        for index in one + 2..one + 7 {
            hands = advance::<2, 2, 2>(&hands, price(index));
        }
        hands = advance::<2, 2, 0>(&hands, price(one + 7));
        hands = advance::<2, 0, 0>(&hands, price(one + 8));
    }
    for honor in TileSet::HONORS.iter() {
        hands = advance::<0, 0, 0>(&hands, price(honor.index()));
    }
    let complete = hands[0][0].paired >> sets & Reachable::NO_SETS;
    (complete.trailing_zeros() as u8 / 8).min(FURTHEST)
}
