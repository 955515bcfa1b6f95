//! Listing the complete hands that lie a given number of tiles away.

use super::plans::{Place, Plan};
use crate::Tile;
use crate::tiles::{TileSet, Tiles};

/// A complete hand, as its difference from the tiles held.
#[derive(Clone, Copy, Default)]
pub(super) struct Goal {
    /// The tiles still to get.
    pub(super) lacking: Tiles,
    /// The held tiles that it does not use.
    pub(super) spare: Tiles,
    /// Lacking tiles that could be claimed for a chow.
    pub(super) by_chow: TileSet,
    /// Lacking tiles that could be claimed for a pung.
    pub(super) by_pung: TileSet,
}

/// Collects the goals of one hand, up to a number that bounds the thinking time.
pub(super) struct Goals {
    start: Goal,
    obtainable: TileSet,
    room: usize,
    found: Vec<Goal>,
}

impl Goals {
    pub(super) fn new(held: Tiles, obtainable: TileSet, room: usize) -> Self {
        Self {
            start: Goal {
                spare: held,
                ..Goal::default()
            },
            obtainable,
            room,
            found: Vec::new(),
        }
    }

    /// The different goals that have been added since the last call.
    pub(super) fn take(&mut self) -> Vec<Goal> {
        let mut found = std::mem::take(&mut self.found);
        found.sort_by_key(|goal| (goal.lacking, goal.spare));
        found.dedup_by_key(|goal| (goal.lacking, goal.spare));
        found
    }

    /// Adds the hands of `plan` that lack exactly `distance` tiles.
    pub(super) fn add_plan(&mut self, plan: &Plan, distance: u8) {
        if let Some((goal, distance)) = self.using(self.start, plan.knitted, distance) {
            self.fill(goal, plan.places(), plan.pair, distance);
        }
    }

    /// Adds the hands that keep every pair held and pair `distance` of the other tiles.
    pub(super) fn add_seven_pairs(&mut self, distance: u8) {
        let held = self.start.spare;
        if held.at_least(2).len() + held.at_least(4).len() + distance == 7 {
            each_choice(held.odd() & self.obtainable, distance, &mut |paired| {
                self.add(paired.into(), (held.odd() - paired).into());
            });
        }
    }

    /// Adds Thirteen Orphans and the honors-and-knitted hands.
    pub(super) fn add_unpaired_shapes(&mut self, distance: u8) {
        let held = self.start.spare;
        for knitted in TileSet::KNITTED_STRAIGHTS {
            let wanted = knitted | TileSet::HONORS;
            if (wanted & held.kinds()).len() + distance == 14 {
                let absent = (wanted - held.kinds()) & self.obtainable;
                each_choice(absent, distance, &mut |lacking| {
                    self.add(lacking.into(), held.without(wanted));
                });
            }
        }
        if let Some((goal, distance)) = self.using(self.start, TileSet::ORPHANS, distance) {
            for pair in TileSet::ORPHANS.iter() {
                if let Some((goal, 0)) = self.using(goal, pair.into(), distance) {
                    self.add(goal.lacking, goal.spare);
                }
            }
        }
    }

    fn add(&mut self, lacking: Tiles, spare: Tiles) {
        self.found.push(Goal {
            lacking,
            spare,
            ..Goal::default()
        });
    }

    /// Puts one of each of `tiles` into the goal, and says how much of `distance` is then left.
    fn using(&self, mut goal: Goal, tiles: TileSet, distance: u8) -> Option<(Goal, u8)> {
        let absent = tiles - goal.spare.kinds();
        let distance = distance.checked_sub(absent.len())?;
        goal.lacking = goal.lacking.with(absent);
        goal.spare = goal.spare.without(tiles);
        absent
            .is_within(self.obtainable)
            .then_some((goal, distance))
    }

    fn using_alike(&self, goal: Goal, tile: Tile, copies: u8, distance: u8) -> Option<(Goal, u8)> {
        (0..copies).try_fold((goal, distance), |(goal, distance), _| {
            self.using(goal, tile.into(), distance)
        })
    }

    fn fill(&mut self, goal: Goal, places: &[Place], pair: TileSet, distance: u8) {
        if self.room == 0 {
            return;
        }
        let spare = goal.spare;
        let Some((&place, later)) = places.split_first() else {
            let pairs = match distance {
                0 => spare.at_least(2),
                1 => spare.kinds() - spare.at_least(2),
                2 => TileSet::PLAYING - spare.kinds(),
                _ => return,
            };
            for tile in (pairs & pair).iter() {
                if let Some((goal, _)) = self.using_alike(goal, tile, 2, distance) {
                    self.found.push(goal);
                    self.room = self.room.saturating_sub(1);
                }
            }
            return;
        };
        let (chows, pungs) = match distance {
            0 => (spare.kinds().chows(), spare.at_least(3)),
            1 => (spare.kinds().chows_begun(), spare.at_least(2)),
            2 => (spare.kinds().chows_touched(), spare.kinds()),
            _ => (TileSet::CHOW_STARTS, TileSet::PLAYING),
        };

        // Places that are alike are filled in order, so that no hand is found twice.
        let mut buffer = [Place::default(); 3];
        let next = &mut buffer[..later.len()];
        next.copy_from_slice(later);
        let alike = later.iter().take_while(|&&other| other == place).count();
        let mut untried = place;
        for lowest in (chows & place.chows).iter() {
            let run = TileSet::run(lowest, 3);
            if let Some((mut goal, distance)) = self.using(goal, run, distance) {
                goal.by_chow |= (run - spare.kinds()).iter().take(1).collect();
                next[..alike].fill(untried);
                self.fill(goal, next, pair, distance);
            }
            untried.chows = untried.chows - lowest.into();
        }
        untried.chows = TileSet::EMPTY;
        for tile in (pungs & place.pungs).iter() {
            untried.pungs = untried.pungs - tile.into();
            if let Some((mut goal, distance)) = self.using_alike(goal, tile, 3, distance) {
                goal.by_pung |= TileSet::from(tile) - spare.at_least(3);
                next[..alike].fill(untried);
                self.fill(goal, next, pair, distance);
            }
        }
    }
}

/// Visits every way to choose `count` of `tiles`.
fn each_choice(mut tiles: TileSet, count: u8, visit: &mut dyn FnMut(TileSet)) {
    if count == 0 {
        return visit(TileSet::EMPTY);
    }
    for tile in tiles.iter() {
        tiles = tiles - tile.into();
        each_choice(tiles, count - 1, &mut |rest| visit(rest | tile.into()));
    }
}
