//! What a hand is worth, found by playing out the tiles that could come.
//!
//! The search follows each draw and claim that brings a target nearer, makes the discard, and scores the
//! hands that result. A position has a value for each round in which it might arise, so the search
//! knows that a claim saves time, that it costs concealment, and that rivals and the wall end the hand.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;

use super::reading::Reading;
use super::rounds::{Arrivals, Schedule, Step, Values, Wins};
use super::stakes::Stakes;
use super::targets::{Floor, Scorer, Target};
use crate::score::sets_in;
use crate::tiles::{TileCounts, TileSet};
use crate::{Hand, Meld, MeldKind, Tile};

/// Bounds the thinking time. A target costs the number of subsets of the tiles that it lacks.
const MOST_WORK: u32 = 1_600;
/// The share of chances to claim that are not lost to another in the same round.
const CLAIMS_MADE: f32 = 0.9;
/// A second discard is tried if the first keeps under this share of the weight, and the second keeps over
/// that share of the first's.
const NEARLY_ALL: f32 = 0.8;
const CLOSE_RIVAL: f32 = 0.6;
/// Roughly how much a target's weight grows when one of its tiles arrives.
const GAIN_BY_A_TILE: f32 = 8.0;
/// [`Step::overlap`] if every target is dropped, by the distance from a win. A hand that is far from one has
/// idle tiles to discard, and so gives up little for a new tile.
const OVERLAPS: [f32; 5] = [0.0, 0.12, 0.26, 0.42, 0.55];
/// Room for this many is made at the start.
const USUAL_POSITIONS: usize = 3_000;

/// A hand that could come about.
#[derive(Clone, Copy)]
struct Position {
    hand: Hand,
    /// Its concealed tiles, and those that it has melded since the real hand.
    tiles: TileCounts,
    unseen: TileCounts,
    /// How many tiles it has taken since the real hand.
    steps: u8,
    /// A sum of one random number for each change, so that their order does not matter.
    key: u64,
}

impl Position {
    fn taking(self, tile: Tile) -> Self {
        Self {
            hand: self.hand.holding(self.hand.concealed.with(tile)),
            tiles: self.tiles.with(tile),
            unseen: self.unseen.without(tile),
            steps: self.steps + 1,
            key: self.key.wrapping_add(scrambled(0, tile)),
        }
    }

    fn discarding(self, tile: Tile) -> Self {
        Self {
            hand: self.hand.holding(self.hand.concealed.without(tile)),
            tiles: self.tiles.without(tile),
            key: self.key.wrapping_add(scrambled(1, tile)),
            ..self
        }
    }

    fn melding(self, meld: Meld) -> Self {
        let concealed = self.hand.concealed.minus(meld.counted());
        Self {
            hand: Hand::unchecked(concealed, self.hand.melds().chain([meld])),
            key: (self.key).wrapping_add(scrambled(2 + meld.kind as u64, meld.lowest)),
            ..self
        }
    }
}

/// SplitMix64's number for one kind of change to one tile.
fn scrambled(change: u64, tile: Tile) -> u64 {
    let bits = (1 + 64 * change + tile.index() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// The keys of positions are random already.
#[derive(Default)]
struct Unhashed(u64);

impl Hasher for Unhashed {
    fn write(&mut self, _: &[u8]) {
        unreachable!("the keys are u64");
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// A target's tiles, and the chows and pungs that may be claimed toward it.
struct Shape {
    tiles: TileCounts,
    chows: TileSet,
    pungs: TileSet,
    floor: Floor,
}

/// A target that a position can still reach.
#[derive(Clone, Copy)]
struct Live {
    shape: u16,
    distance: u8,
    /// Whether the search still follows it past one tile that it does not need.
    may_wait: bool,
    weight: f32,
    lacking: TileSet,
    spare: TileSet,
}

/// A position's place in [`Lookahead::values`].
type Found = usize;
/// The place of all positions that reach no target.
const HOPELESS: Found = 0;

/// A search from one real hand.
pub(super) struct Lookahead<'a> {
    scorer: &'a Scorer,
    reading: &'a Reading,
    stakes: &'a Stakes,
    schedule: Schedule,
    start: Position,
    targets: &'a [Target],
    shapes: Vec<Shape>,
    /// Stacks, on which each position being searched has a range.
    live: Vec<Live>,
    draws: Vec<Step>,
    claims: Vec<Step>,
    values: Vec<Values>,
    known: HashMap<u64, Found, BuildHasherDefault<Unhashed>>,
}

impl<'a> Lookahead<'a> {
    /// Toward the heaviest of `targets`, which come first.
    pub(super) fn new(
        (scorer, reading, stakes): (&'a Scorer, &'a Reading, &'a Stakes),
        schedule: Schedule,
        hand: Hand,
        targets: &'a [Target],
    ) -> Self {
        let nearest = targets.iter().map(|it| it.distance).min().unwrap_or(0);
        let (mut shapes, mut live, mut work) = (Vec::new(), Vec::new(), 0);
        for target in targets {
            // Further off, following these would multiply the work, and the overlap stands in for them.
            let may_wait = target.distance == nearest && nearest == 2;
            work += 1 << target.distance;
            if work > MOST_WORK {
                break;
            }
            let sets = target.survives_claims.then(|| sets_in(target.tiles));
            let (chows, pungs) = sets.unwrap_or_default();
            live.push(Live {
                shape: shapes.len() as u16,
                distance: target.distance,
                may_wait,
                weight: target.weight,
                lacking: target.tiles.beyond(hand.concealed),
                spare: target.spare,
            });
            shapes.push(Shape {
                tiles: target.tiles,
                chows,
                pungs,
                floor: target.floor,
            });
        }
        Self {
            scorer,
            reading,
            stakes,
            schedule,
            start: Position {
                hand,
                tiles: hand.concealed,
                unseen: reading.unseen,
                steps: 0,
                key: 0,
            },
            targets,
            shapes,
            live,
            draws: Vec::new(),
            claims: Vec::new(),
            values: vec![Values::default()],
            known: HashMap::with_capacity_and_hasher(USUAL_POSITIONS, Default::default()),
        }
    }

    /// The value of the real hand, after `discard` if it has 14 tiles.
    pub(super) fn value(&mut self, discard: Option<Tile>) -> f32 {
        let all = 0..self.shapes.len();
        let found = match discard {
            Some(tile) => self.discard(self.start, all, tile),
            None => self.wait(self.start, all),
        };
        // The targets that were left out add something, though far less than their weight.
        let kept = |targets: &[Target]| -> f32 {
            let kept = targets
                .iter()
                .filter(|it| discard.is_none_or(|tile| it.spare.contains(tile)));
            kept.map(|target| target.weight).sum()
        };
        let (searched, left_out) = self.targets.split_at(self.shapes.len());
        let shortfall = 1.0 + kept(left_out) / kept(searched).max(f32::MIN_POSITIVE);
        self.values[found].at(0) * shortfall.min(16.0).sqrt().sqrt()
    }

    /// 13 tiles that wait for the next useful one.
    fn wait(&mut self, position: Position, live: Range<usize>) -> Found {
        let (mut winning, mut useful, mut nearest) = (TileSet::EMPTY, TileSet::EMPTY, u8::MAX);
        for target in &self.live[live.clone()] {
            nearest = nearest.min(target.distance);
            match target.distance {
                1 => winning |= target.lacking,
                _ => useful |= target.lacking,
            }
        }
        let (first_draw, first_claim) = (self.draws.len(), self.claims.len());
        let (mut drawn, mut discarded) = (Wins::default(), Wins::default());
        for tile in ((winning | useful) & position.unseen.kinds()).iter() {
            let copies = f32::from(position.unseen.count(tile));
            let supply = self.reading.supply[tile.index()];
            let [on_discard, on_draw] = match winning.contains(tile) {
                true => self.points(&position, live.clone(), tile),
                false => [None; 2],
            };
            if let Some(points) = on_draw {
                drawn.add(copies * supply.drawn, self.stakes.winning(points, None));
            } else if useful.contains(tile) {
                let (to, dropped) = self.draw(position, live.clone(), tile);
                self.draws.push(Step {
                    to,
                    chance: copies * supply.drawn,
                    overlap: dropped * OVERLAPS[usize::from(nearest.min(5) - 1)],
                });
            }
            if let Some(points) = on_discard {
                let worth = self.stakes.winning_on_discard(points);
                discarded.add(copies * supply.from_anyone, worth);
            } else if useful.contains(tile) {
                let [from_left, from_others] = self.claim(position, live.clone(), tile);
                let others = supply.from_anyone - supply.from_left;
                for (to, chance) in [(from_left, supply.from_left), (from_others, others)] {
                    if to != HOPELESS {
                        let (chance, overlap) = (copies * chance * CLAIMS_MADE, 0.0);
                        self.claims.push(Step {
                            to,
                            chance,
                            overlap,
                        });
                    }
                }
            }
        }
        let drawn = Arrivals {
            wins: drawn,
            steps: &self.draws[first_draw..],
        };
        let discarded = Arrivals {
            wins: discarded,
            steps: &self.claims[first_claim..],
        };
        let values = self.schedule.values(&self.values, drawn, discarded);
        self.draws.truncate(first_draw);
        self.claims.truncate(first_claim);
        self.values.push(values);
        self.values.len() - 1
    }

    /// The points of winning on `tile` by a discard and by a draw, where they are enough. Scoring is
    /// slow, so beyond the next tile it is skipped for a target that is sure to have enough.
    fn points(&self, position: &Position, live: Range<usize>, tile: Tile) -> [Option<u16>; 2] {
        let mut targets = self.live[live].iter();
        let completed = targets.find(|it| it.distance == 1 && it.lacking.contains(tile));
        let sure = completed.filter(|_| position.steps > 1).and_then(|target| {
            let has_claimed = position.hand.melds().count() > self.start.hand.melds().count();
            self.scorer
                .sure_points(self.shapes[usize::from(target.shape)].floor, has_claimed)
        });
        sure.unwrap_or_else(|| self.scorer.points(&position.hand, tile))
    }

    /// The position after drawing `tile`, and the share of the targets' weight that is dropped there.
    fn draw(&mut self, position: Position, live: Range<usize>, tile: Tile) -> (Found, f32) {
        let (next, first) = (position.taking(tile), self.live.len());
        let (mut dropped, mut total) = (0.0, f32::MIN_POSITIVE);
        for index in live {
            let target = self.live[index];
            total += target.weight;
            if target.lacking.contains(tile) {
                self.advance(target, &next);
            } else if target.may_wait && target.distance > 1 {
                self.live.push(Live {
                    may_wait: false,
                    spare: target.spare | tile.into(),
                    ..target
                });
            } else {
                dropped += target.weight;
            }
        }
        (self.best_discard(next, first, tile), dropped / total)
    }

    /// The best positions that claiming `tile` gives: from the left, and from the other two rivals.
    fn claim(&mut self, position: Position, live: Range<usize>, tile: Tile) -> [Found; 2] {
        let taken = position.taking(tile);
        let held = taken.hand.concealed;
        let chows = held.kinds().chows() & TileSet::from(tile).chows_touched();
        let mut meld = |kind, lowest| {
            let (mut next, first) = (None, self.live.len());
            for index in live.clone() {
                let target = self.live[index];
                let shape = &self.shapes[usize::from(target.shape)];
                let sets = if kind == MeldKind::Chow {
                    shape.chows
                } else {
                    shape.pungs
                };
                if target.lacking.contains(tile) && sets.contains(lowest) {
                    let next = next.get_or_insert_with(|| taken.melding(Meld { kind, lowest }));
                    self.advance(target, next);
                }
            }
            let found = next.map_or(HOPELESS, |next| self.best_discard(next, first, tile));
            (self.soonest(found, taken.steps), found)
        };
        let pung = match held.at_least(3).contains(tile) {
            true => meld(MeldKind::Pung, tile),
            false => (0.0, HOPELESS),
        };
        let chows = chows.iter().map(|lowest| meld(MeldKind::Chow, lowest));
        let best = chows.fold(pung, |best, chow| if chow.0 > best.0 { chow } else { best });
        [best.1, pung.1]
    }

    /// Stacks `target` for a position that has just got one of its tiles, unless that completed it.
    fn advance(&mut self, target: Live, next: &Position) {
        if target.distance > 1 {
            let tiles = self.shapes[usize::from(target.shape)].tiles;
            self.live.push(Live {
                distance: target.distance - 1,
                weight: target.weight * GAIN_BY_A_TILE,
                lacking: tiles.beyond(next.tiles),
                ..target
            });
        }
    }

    /// 14 tiles that keep the one just `taken`. Their targets are unstacked, from `first` on.
    ///
    /// The discard that keeps the most weight is tried, and another if it is a close rival.
    fn best_discard(&mut self, position: Position, first: usize, taken: Tile) -> Found {
        let live = first..self.live.len();
        let found = self.known.get(&position.key).copied().unwrap_or_else(|| {
            let (mut kept, mut spare, mut total) = ([0.0; Tile::KINDS], TileSet::EMPTY, 0.0);
            for target in &self.live[live.clone()] {
                target
                    .spare
                    .iter()
                    .for_each(|it| kept[it.index()] += target.weight);
                spare |= target.spare;
                total += target.weight;
            }
            let kept = |tile: Tile| -> f32 { kept[tile.index()] };
            let heaviest =
                |tiles: TileSet| tiles.iter().max_by(|&a, &b| kept(a).total_cmp(&kept(b)));
            let spare = (spare & position.hand.concealed.kinds()) - taken.into();
            let Some(best) = heaviest(spare) else {
                return HOPELESS;
            };
            let mut found = self.discard(position, live.clone(), best);
            if let Some(second) = heaviest(spare - best.into())
                && kept(best) < NEARLY_ALL * total
                && kept(second) > CLOSE_RIVAL * kept(best)
            {
                let other = self.discard(position, live, second);
                if self.soonest(other, position.steps) > self.soonest(found, position.steps) {
                    found = other;
                }
            }
            self.known.insert(position.key, found);
            found
        });
        self.live.truncate(first);
        found
    }

    fn discard(&mut self, position: Position, live: Range<usize>, tile: Tile) -> Found {
        let next = position.discarding(tile);
        if let Some(&found) = self.known.get(&next.key) {
            return found;
        }
        let first = self.live.len();
        for index in live {
            let target = self.live[index];
            if target.spare.contains(tile) {
                let spare = next
                    .tiles
                    .beyond(self.shapes[usize::from(target.shape)].tiles);
                self.live.push(Live { spare, ..target });
            }
        }
        let found = self.wait(next, first..self.live.len());
        self.live.truncate(first);
        self.known.insert(next.key, found);
        found
    }

    /// A position's value in the first round in which it can arise.
    fn soonest(&self, found: Found, steps: u8) -> f32 {
        self.values[found].at(steps)
    }
}
