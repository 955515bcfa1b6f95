//! Sets and multisets of tiles as bit masks, on which scoring, shanten and the bots all run.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::Tile;

/// A set of kinds of tile, with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TileSet(u64);

impl TileSet {
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const SUITS: [Self; 3] = [
        Self::named("123456789m"),
        Self::named("123456789p"),
        Self::named("123456789s"),
    ];
    pub(crate) const SUITED: Self = Self::ranks(1, 9);
    pub(crate) const WINDS: Self = Self::named("1234z");
    pub(crate) const DRAGONS: Self = Self::named("567z");
    pub(crate) const HONORS: Self = Self::named("1234567z");
    pub(crate) const TERMINALS: Self = Self::named("19m19p19s");
    pub(crate) const ORPHANS: Self = Self(Self::TERMINALS.0 | Self::HONORS.0);
    /// All but the flowers.
    pub(crate) const PLAYING: Self = Self(Self::SUITED.0 | Self::HONORS.0);
    /// The tiles on which a chow can start.
    pub(crate) const CHOW_STARTS: Self = Self::ranks(1, 7);
    pub(crate) const EVEN: Self = Self::named("2468m2468p2468s");
    pub(crate) const GREEN: Self = Self::named("23468s6z");
    pub(crate) const REVERSIBLE: Self = Self::named("1234589p245689s5z");
    pub(crate) const KNITTED_STRAIGHTS: [Self; 6] = [
        Self::named("147m258p369s"),
        Self::named("147m369p258s"),
        Self::named("258m147p369s"),
        Self::named("258m369p147s"),
        Self::named("369m147p258s"),
        Self::named("369m258p147s"),
    ];

    /// A constant, written like `19m567z`.
    pub(crate) const fn named(text: &str) -> Self {
        let (mut text, mut letter, mut bits) = (text.as_bytes(), ' ', 0);
        while let [rest @ .., last] = text {
            if last.is_ascii_digit() {
                let tile = Tile::written(*last - b'0', letter).expect("constants name real tiles");
                bits |= 1 << tile.index();
            } else {
                letter = *last as char;
            }
            text = rest;
        }
        Self(bits)
    }

    /// These ranks of all three suits.
    pub(crate) const fn ranks(lowest: u32, highest: u32) -> Self {
        let suit = (1 << highest) - (1 << (lowest - 1));
        Self(suit | suit << 9 | suit << 18)
    }

    /// `length` tiles in a row.
    pub(crate) const fn run(lowest: Tile, length: u32) -> Self {
        Self(((1 << length) - 1) << lowest.index())
    }

    /// Each tile moved `ranks` down. The caller masks off what crosses into another suit.
    pub(crate) const fn lowered(self, ranks: u32) -> Self {
        Self(self.0 >> ranks)
    }

    pub(crate) fn contains(self, tile: Tile) -> bool {
        self.0 >> tile.index() & 1 == 1
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub(crate) fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    pub(crate) fn first(self) -> Option<Tile> {
        (!self.is_empty()).then(|| Tile::at(self.0.trailing_zeros() as usize))
    }

    pub(crate) fn iter(mut self) -> impl Iterator<Item = Tile> + Clone {
        std::iter::from_fn(move || {
            let tile = self.first()?;
            self.0 &= self.0 - 1;
            Some(tile)
        })
    }

    /// The lowest tiles of the chows that lie wholly within this set.
    pub(crate) fn chows(self) -> Self {
        self & self.lowered(1) & self.lowered(2) & Self::CHOW_STARTS
    }

    /// The lowest tiles of the chows that have at least one tile in this set.
    pub(crate) fn chows_touched(self) -> Self {
        (self | self.lowered(1) | self.lowered(2)) & Self::CHOW_STARTS
    }

    /// The lowest tiles of the chows that have at least two tiles in this set.
    pub(crate) fn chows_begun(self) -> Self {
        let (second, third) = (self.lowered(1), self.lowered(2));
        (self & (second | third) | second & third) & Self::CHOW_STARTS
    }
}

impl From<Tile> for TileSet {
    fn from(tile: Tile) -> Self {
        Self::run(tile, 1)
    }
}

impl FromIterator<Tile> for TileSet {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        let sets = tiles.into_iter().map(Self::from);
        sets.fold(Self::EMPTY, BitOr::bitor)
    }
}

impl BitAnd for TileSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for TileSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for TileSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Sub for TileSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// A multiset with up to four copies of each tile. It is stored as four sets: the tiles present at
/// least once, twice, three times and four times.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TileCounts([TileSet; 4]);

impl TileCounts {
    /// From one to four copies of a tile.
    pub(crate) fn copies(tile: Tile, count: usize) -> Self {
        Self(std::array::from_fn(|copy| {
            TileSet(u64::from(copy < count) << tile.index())
        }))
    }

    /// The tiles that are present.
    pub(crate) fn kinds(self) -> TileSet {
        self.0[0]
    }

    /// The tiles with `copies` or more, from 1 to 4.
    pub(crate) fn at_least(self, copies: usize) -> TileSet {
        self.0[copies - 1]
    }

    /// The tiles with one copy or three.
    pub(crate) fn odd(self) -> TileSet {
        let [one, two, three, four] = self.0;
        (one - two) | (three - four)
    }

    pub(crate) fn count(self, tile: Tile) -> u8 {
        self.0.iter().map(|set| u8::from(set.contains(tile))).sum()
    }

    pub(crate) fn len(self) -> u8 {
        self.0.iter().map(|set| set.len()).sum()
    }

    /// One more of each of these. A fifth copy is dropped.
    pub(crate) fn with(self, added: impl Into<TileSet>) -> Self {
        let ([one, two, three, four], added) = (self.0, added.into());
        Self([
            one | added,
            two | one & added,
            three | two & added,
            four | three & added,
        ])
    }

    /// One fewer of each of these that is present.
    pub(crate) fn without(self, removed: impl Into<TileSet>) -> Self {
        let ([one, two, three, four], removed) = (self.0, removed.into());
        Self([
            (one - removed) | two,
            (two - removed) | three,
            (three - removed) | four,
            four - removed,
        ])
    }

    /// Both together. Fifth copies are dropped.
    pub(crate) fn plus(self, other: Self) -> Self {
        other.0.into_iter().fold(self, Self::with)
    }

    /// Removes `other`'s tiles, ignoring any that are not present.
    pub(crate) fn minus(self, other: Self) -> Self {
        other.0.into_iter().fold(self, Self::without)
    }

    /// The tiles of which this has more copies than `other`.
    pub(crate) fn beyond(self, other: Self) -> TileSet {
        let layers = self.0.into_iter().zip(other.0);
        layers.fold(TileSet::EMPTY, |more, (own, other)| more | (own - other))
    }

    /// Every copy, in order.
    pub(crate) fn iter(self) -> impl Iterator<Item = Tile> {
        let kinds = self.kinds().iter();
        kinds.flat_map(move |tile| std::iter::repeat_n(tile, self.count(tile).into()))
    }
}

impl From<TileSet> for TileCounts {
    fn from(set: TileSet) -> Self {
        Self::default().with(set)
    }
}

impl FromIterator<Tile> for TileCounts {
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> Self {
        tiles.into_iter().fold(Self::default(), Self::with)
    }
}
