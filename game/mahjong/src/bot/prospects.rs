//! How promising a hand is: the winning hands near it, each weighed by how easily it is reached.

use parlor_rules::Level;

use super::goals::{Goal, Goals};
use super::plans::{self, Plan};
use crate::tiles::{TileSet, Tiles};
use crate::{Fan, Hand, Player, Tile, View, Win};

/// No goal that lacks more tiles than this is considered.
const HORIZON: u8 = 8;

// Found by letting bots play each other. The speeds are relative to drawing a tile oneself.
const DRAWS_FORESEEN: Weight = 12;
const ODDS_AGAINST_A_TILE: Weight = 800;
const SPEED_BY_CHOW: Weight = 3;
const SPEED_BY_PUNG: Weight = 6;
const SPEED_OF_WIN_ON_SUIT: Weight = 4;
const SPEED_OF_WIN_ON_HONOR: Weight = 6;

/// Proportional to the chance of reaching a goal, times what it pays.
pub(super) type Weight = u128;

/// What a level of bot looks at.
struct Sight {
    plans: &'static [Plan],
    /// How far beyond the nearest winning hand it looks.
    slack: u8,
    /// Up to this distance it tries every hand, and so finds 8 points made of small fan.
    thorough_within: u8,
    /// The most goals that it weighs.
    room: usize,
}

impl Sight {
    fn of(level: Level) -> Self {
        let (plans, slack, thorough_within, room) = match level {
            Level::Easy => (&plans::FAMILIAR, 0, 1, 100),
            Level::Medium => (&plans::ALL, 0, 2, 1_000),
            Level::Hard => (&plans::ALL, 1, 3, 10_000),
        };
        Self {
            plans,
            slack,
            thorough_within,
            room,
        }
    }
}

/// The weighed goals of one hand. Weights compare only within one decision.
pub(super) struct Prospects {
    /// The weight of all the goals.
    pub(super) total: Weight,
    /// The weight of the goals that survive each discard.
    pub(super) without: [Weight; Tile::KINDS],
    /// For each discard, the weight and chief fan of the likeliest goal that survives it.
    pub(super) aims: [Option<(Weight, Fan)>; Tile::KINDS],
    /// How many tiles the nearest winning hand lacks.
    pub(super) distance: Option<u8>,
}

/// Weighs hands for one seat at one moment.
pub(super) struct Appraiser {
    level: Level,
    sight: Sight,
    unseen: Tiles,
    face_up: Tiles,
    win: Win,
    minimum: u16,
    /// By distance, the weight of drawing so many particular pieces.
    likelihood: [Weight; HORIZON as usize + 1],
}

impl Appraiser {
    pub(super) fn new(view: &View, own: &Player, level: Level) -> Self {
        // A beginner does not count the tiles on the table.
        let (seen, face_up) = match (level, own.hand()) {
            (Level::Easy, hand) => (hand.concealed.plus(hand.melded()), Tiles::default()),
            _ => (view.seen(), view.board.face_up()),
        };
        let full_set = (0..4).fold(Tiles::default(), |set, _| set.with(TileSet::PLAYING));
        let draws = DRAWS_FORESEEN.min(view.board.wall.tiles_left() as Weight / 4 + 2);
        Self {
            level,
            sight: Sight::of(level),
            unseen: full_set.minus(seen),
            face_up,
            win: view.board.ordinary_win(own, own.wind.into()),
            minimum: view.board.minimum.points(),
            likelihood: std::array::from_fn(|distance| {
                let orders = (0..distance as Weight).map(|n| draws.saturating_sub(n).max(1));
                let scale = ODDS_AGAINST_A_TILE.pow(u32::from(HORIZON) - distance as u32);
                orders.product::<Weight>() * scale
            }),
        }
    }

    /// The prospects of a hand of 13 tiles, or of 14 before its discard.
    pub(super) fn prospects(&self, hand: &Hand) -> Prospects {
        let plans = self.sight.plans.iter();
        let plans: Vec<Plan> = plans.filter_map(|plan| plan.after_melds(hand)).collect();
        let anything = Plan::anything().after_melds(hand);
        let mut goals = Goals::new(hand.concealed, self.unseen.kinds(), self.sight.room);
        let mut prospects = Prospects {
            total: 0,
            without: [0; Tile::KINDS],
            aims: [None; Tile::KINDS],
            distance: None,
        };
        for distance in hand.tiles_lacking().max(1)..=HORIZON {
            if distance <= self.sight.thorough_within || self.minimum == 0 {
                anything.iter().for_each(|p| goals.add_plan(p, distance));
                let knitted = plans.iter().filter(|plan| !plan.knitted.is_empty());
                knitted.for_each(|plan| goals.add_plan(plan, distance));
            } else {
                plans.iter().for_each(|plan| goals.add_plan(plan, distance));
            }
            if hand.melds().next().is_none() {
                goals.add_seven_pairs(distance);
                if self.level != Level::Easy {
                    goals.add_unpaired_shapes(distance);
                }
            }
            for goal in goals.take() {
                if let Some(aim) = self.weigh(hand, &goal, distance) {
                    prospects.include(&goal, aim, distance);
                }
            }
            if prospects.distance.map(|nearest| nearest + self.sight.slack) == Some(distance) {
                break;
            }
        }
        prospects
    }

    /// The weight and chief fan of a goal, unless it cannot be reached or cannot win.
    fn weigh(&self, hand: &Hand, goal: &Goal, distance: u8) -> Option<(Weight, Fan)> {
        let lacking = goal.lacking.kinds();
        let ways = lacking.iter().map(|tile| {
            let (unseen, needed) = (self.unseen.count(tile), goal.lacking.count(tile));
            (0..needed).fold(1, |ways, taken| {
                ways * u64::from(unseen.saturating_sub(taken)) / u64::from(taken + 1)
            })
        });
        let ways = Some(ways.product::<u64>()).filter(|&ways| ways > 0)?;

        // Which tile comes last decides the wait, so near goals are scored for each.
        let complete = hand.concealed.minus(goal.spare).plus(goal.lacking);
        let mut worth = None;
        let mut pace = 0;
        for last in lacking.iter() {
            if worth.is_none() || distance <= 3 {
                worth = self.worth(&hand.holding(complete.without(last)), last, goal);
            }
            pace += self.pace(worth?, goal, last);
        }
        let worth = worth.filter(|_| pace > 0)?;
        let prize = 24 + Weight::from(worth.concealed.min(24));
        let chance = self.likelihood[usize::from(distance)] * Weight::from(ways) * pace;
        let weight = chance * prize / Weight::from(lacking.len());
        Some((weight, worth.chief))
    }

    fn worth(&self, waiting: &Hand, tile: Tile, goal: &Goal) -> Option<Worth> {
        let tally = waiting.tally(&Win {
            tile,
            last_of_kind: self.face_up.at_least(3).contains(tile),
            ..self.win
        })?;
        let pungs_claimed = !(goal.by_pung - tile.into()).is_empty();
        let mut worth = Worth {
            chief: tally.iter().next()?.0,
            concealed: 0,
            melded: 0,
            for_drawing: 1,
        };
        for (fan, times) in tally.iter() {
            let points = fan.points() * u16::from(times);
            worth.concealed += points;
            match fan {
                Fan::ConcealedHand => worth.for_drawing = 2,
                Fan::TwoConcealedPungs | Fan::ThreeConcealedPungs | Fan::FourConcealedPungs
                    if pungs_claimed => {}
                _ => worth.melded += points,
            }
        }
        Some(worth)
    }

    /// How much faster than by drawing a goal is reached, by the claims that its points allow.
    fn pace(&self, worth: Worth, goal: &Goal, last: Tile) -> Weight {
        let by_pung = goal.by_pung - last.into();
        let by_chow = goal.by_chow - by_pung - last.into();
        let claiming =
            SPEED_BY_CHOW.pow(by_chow.len().into()) * SPEED_BY_PUNG.pow(by_pung.len().into());
        let on_discard = if last.is_suited() {
            SPEED_OF_WIN_ON_SUIT
        } else {
            SPEED_OF_WIN_ON_HONOR
        };
        let finish = |points, for_drawing| match points {
            _ if points >= self.minimum => on_discard,
            _ if points + for_drawing >= self.minimum => 1,
            _ => 0,
        };
        (claiming * finish(worth.melded, 1)).max(finish(worth.concealed, worth.for_drawing))
    }
}

/// A goal's points when won on a discard.
#[derive(Clone, Copy)]
struct Worth {
    chief: Fan,
    /// If nothing more is claimed.
    concealed: u16,
    /// If lacking tiles are claimed.
    melded: u16,
    /// What drawing the last tile adds, if nothing more is claimed.
    for_drawing: u16,
}

impl Prospects {
    fn include(&mut self, goal: &Goal, (weight, fan): (Weight, Fan), distance: u8) {
        self.distance.get_or_insert(distance);
        self.total += weight;
        for tile in goal.spare.kinds().iter() {
            self.without[tile.index()] += weight;
            let aim = &mut self.aims[tile.index()];
            *aim = (*aim).max(Some((weight, fan)));
        }
    }

    /// The weight that is left after the best discard.
    pub(super) fn after_discard(&self) -> Weight {
        self.without.into_iter().fold(0, Weight::max)
    }
}
