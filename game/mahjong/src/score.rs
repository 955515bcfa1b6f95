//! Scoring. A hand is divided into sets in every way that its tiles allow, and the highest score
//! counts.

mod decomposition;
mod sets;
mod tally;

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::tiles::{TileCounts, TileSet};
use crate::{Fan, Hand, MeldKind, RuleBook, Tile, Win};
use decomposition::Decomposition;
pub(crate) use tally::Tally;

/// The fan of a complete hand, by [`RuleBook::Chinese`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score(Vec<(Fan, u8)>);

impl Score {
    /// Each fan and how many times it counts, the most valuable first.
    pub fn fan(&self) -> &[(Fan, u8)] {
        &self.0
    }

    /// The total, flowers included.
    pub fn points(&self) -> u16 {
        self.total(RuleBook::Chinese, |_| true)
    }

    /// The total that counts toward the minimum.
    pub fn points_without_flowers(&self) -> u16 {
        self.total(RuleBook::Chinese, |fan| fan != Fan::FlowerTiles)
    }

    /// The same fan, at the values that `book` gives them.
    pub(crate) fn valued_by(mut self, book: RuleBook) -> BookScore {
        self.0.sort_by_key(|&(fan, _)| Reverse(book.points(fan)));
        BookScore { book, score: self }
    }

    fn total(&self, book: RuleBook, counted: impl Fn(Fan) -> bool) -> u16 {
        let fan = self.0.iter().filter(|&&(fan, _)| counted(fan));
        fan.map(|&(fan, times)| book.points(fan) * u16::from(times))
            .fold(0, u16::saturating_add)
    }
}

/// The fan of a complete hand, with the rule book that says what they are worth.
///
/// It is apart from [`Score`] because recordings hash that type's encoding, which has no room for
/// a book.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BookScore {
    book: RuleBook,
    score: Score,
}

impl BookScore {
    /// The book by which the hand was scored.
    pub fn book(&self) -> RuleBook {
        self.book
    }

    /// Each fan and how many times it counts, the most valuable first. [`RuleBook::points`] gives
    /// their values.
    pub fn fan(&self) -> &[(Fan, u8)] {
        self.score.fan()
    }

    /// The total, flowers included.
    pub fn points(&self) -> u16 {
        self.score.total(self.book, |_| true)
    }

    /// The total that counts toward the minimum.
    pub fn points_without_flowers(&self) -> u16 {
        self.score.total(self.book, |fan| fan != Fan::FlowerTiles)
    }

    /// The score at a table with no minimum, where Chicken Hand earns nothing.
    pub(crate) fn without_chicken_hand(mut self) -> Self {
        self.score.0.retain(|&(fan, _)| fan != Fan::ChickenHand);
        self
    }

    /// The fan alone, as a hand's result stores them.
    pub(crate) fn without_book(self) -> Score {
        self.score
    }
}

impl Hand {
    /// The score if `win` completes this hand. No minimum is applied.
    pub fn score(&self, win: &Win) -> Option<Score> {
        self.listed_fan(RuleBook::Chinese, win)
    }

    /// As [`Hand::score`], by either rule book.
    pub fn score_by(&self, book: RuleBook, win: &Win) -> Option<BookScore> {
        Some(self.listed_fan(book, win)?.valued_by(book))
    }

    fn listed_fan(&self, book: RuleBook, win: &Win) -> Option<Score> {
        let tally = self.tally(book, win)?;
        let flowers = (win.flowers > 0).then_some((Fan::FlowerTiles, win.flowers));
        let mut fan = Vec::with_capacity(12);
        fan.extend(tally.iter().chain(flowers));
        Some(Score(fan))
    }

    /// The fan of the best decomposition, without flowers.
    pub(crate) fn tally(&self, book: RuleBook, win: &Win) -> Option<Tally> {
        if self.concealed.at_least(4).contains(win.tile) {
            return None;
        }
        let tiles = self.concealed.with(win.tile);
        let mut common = None;
        let mut best: Option<(u16, Tally)> = None;
        let mut consider = |shape: Tally| {
            let common = common.get_or_insert_with(|| self.common_fan(win));
            let tally = shape.joined(common).without_excluded(book);
            let points = tally.points(book);
            if best.as_ref().is_none_or(|(most, _)| points > *most) {
                best = Some((points, tally));
            }
        };
        Decomposition::each(tiles, &mut |decomposition| {
            consider(sets::fan(self, win, decomposition));
        });
        if tiles.len() == 14
            && let Some(shape) = irregular_shape(tiles)
        {
            consider(shape);
        }
        best.map(|(_, tally)| tally)
    }

    /// The fan that do not depend on the decomposition.
    fn common_fan(&self, win: &Win) -> Tally {
        let melded = self.melded();
        let all = self.concealed.with(win.tile).plus(melded);
        let mut tally = fan_of_kinds(all.kinds());

        let kongs = self.melds().filter(|meld| meld.is_kong()).count() as u8;
        tally.add_times(Fan::TileHog, all.at_least(4).len().saturating_sub(kongs));

        let open = self.melds().filter(|m| m.kind != MeldKind::ConcealedKong);
        match (open.count(), win.self_drawn) {
            (0, true) => tally.add(Fan::FullyConcealedHand),
            (0, false) => tally.add(Fan::ConcealedHand),
            (4, false) => tally.add(Fan::MeldedHand),
            _ => {}
        }
        let (last_tile, kong) = if win.self_drawn {
            (Fan::LastTileDraw, Fan::OutWithReplacementTile)
        } else {
            (Fan::LastTileClaim, Fan::RobbingTheKong)
        };
        tally.add_if(win.last_tile, last_tile);
        tally.add_if(win.kong, kong);
        tally.add_if(win.self_drawn, Fan::SelfDrawn);
        let melded_thrice = melded.at_least(3).contains(win.tile);
        tally.add_if(win.last_of_kind || melded_thrice, Fan::LastTile);
        tally
    }
}

/// The chows, by their lowest tiles, and the pungs that are in any decomposition of `tiles`.
pub(crate) fn sets_in(tiles: TileCounts) -> (TileSet, TileSet) {
    let (mut chows, mut pungs) = (TileSet::EMPTY, TileSet::EMPTY);
    Decomposition::each(tiles, &mut |decomposition| {
        chows |= decomposition.chows.kinds();
        pungs |= decomposition.pungs;
    });
    (chows, pungs)
}

/// The fan that are earned by using only certain tiles.
const ONLY_THESE_TILES: [(TileSet, Fan); 12] = [
    (TileSet::GREEN, Fan::AllGreen),
    (TileSet::TERMINALS, Fan::AllTerminals),
    (TileSet::HONORS, Fan::AllHonors),
    (TileSet::ORPHANS, Fan::AllTerminalsAndHonors),
    (TileSet::ranks(7, 9), Fan::UpperTiles),
    (TileSet::ranks(4, 6), Fan::MiddleTiles),
    (TileSet::ranks(1, 3), Fan::LowerTiles),
    (TileSet::ranks(6, 9), Fan::UpperFour),
    (TileSet::ranks(1, 4), Fan::LowerFour),
    (TileSet::REVERSIBLE, Fan::ReversibleTiles),
    (TileSet::ranks(2, 8), Fan::AllSimples),
    (TileSet::SUITED, Fan::NoHonors),
];

fn fan_of_kinds(kinds: TileSet) -> Tally {
    let mut tally = Tally::default();
    for (allowed, fan) in ONLY_THESE_TILES {
        tally.add_if(kinds.is_within(allowed), fan);
    }
    let suits = TileSet::SUITS.iter().filter(|&&suit| kinds.meets(suit));
    match (
        suits.count(),
        kinds.meets(TileSet::WINDS),
        kinds.meets(TileSet::DRAGONS),
    ) {
        (1, false, false) => tally.add(Fan::FullFlush),
        (1, ..) => tally.add(Fan::HalfFlush),
        (2, ..) => tally.add(Fan::OneVoidedSuit),
        (3, true, true) => tally.add(Fan::AllTypes),
        _ => {}
    }
    tally
}

/// The fan for the shapes that have no sets: Seven Pairs, Thirteen Orphans, and the
/// honors-and-knitted hands. `None` if these 14 concealed tiles are none of them.
fn irregular_shape(tiles: TileCounts) -> Option<Tally> {
    let kinds = tiles.kinds();
    let mut tally = Tally::default();
    if tiles.odd().is_empty() {
        let starts_seven_in_a_row =
            |tile: Tile| TileSet::ranks(1, 3).contains(tile) && kinds == TileSet::run(tile, 7);
        tally.add(Fan::SevenPairs);
        tally.add_if(
            starts_seven_in_a_row(kinds.first()?),
            Fan::SevenShiftedPairs,
        );
    } else if kinds == TileSet::ORPHANS {
        tally.add(Fan::ThirteenOrphans);
    } else if tiles.at_least(2).is_empty() {
        let suited = kinds - TileSet::HONORS;
        let mut straights = TileSet::KNITTED_STRAIGHTS.into_iter();
        let knitted = straights.find(|&knitted| suited.is_within(knitted))?;
        let all_honors = TileSet::HONORS.is_within(kinds);
        tally.add(Fan::LesserHonorsAndKnittedTiles);
        tally.add_if(all_honors, Fan::GreaterHonorsAndKnittedTiles);
        tally.add_if(suited == knitted, Fan::KnittedStraight);
    } else {
        return None;
    }
    Some(tally)
}
