//! How promising a hand is: the winning hands near it, each weighed by how easily it is reached.

use parlor_rules::Level;

use super::goals::{Goal, GoalFinder};
use super::patterns::{self, HandPattern};
use crate::tiles::{TileCounts, TileSet};
use crate::{Fan, Hand, PlayerState, RuleBook, Tile, View, Win};

/// No goal that lacks more tiles than this is considered.
const HORIZON: u8 = 8;

// These constants were tuned by self-play. A speed says how much sooner a tile is obtained in that
// way than by drawing it.
const DRAWS_FORESEEN: Weight = 12;
const ODDS_AGAINST_A_TILE: Weight = 800;
const SPEED_BY_CHOW: Weight = 3;
const SPEED_BY_PUNG: Weight = 6;
const SPEED_OF_WIN_ON_SUIT: Weight = 4;
const SPEED_OF_WIN_ON_HONOR: Weight = 6;

/// Proportional to the chance of reaching a goal, times what it pays.
pub(super) type Weight = u128;

/// How widely a level searches. The hard bot has its own search, so that level serves only the helps.
struct SearchLimits {
    patterns: &'static [HandPattern],
    /// How many tiles beyond the nearest winning hand it looks.
    slack: u8,
    /// Up to this distance it tries every complete hand, not just the patterns, and so finds hands
    /// that reach 8 points with several small fan.
    thorough_within: u8,
    /// The most goals that it weighs.
    max_goals: usize,
}

impl SearchLimits {
    fn of(level: Level) -> Self {
        let (patterns, slack, thorough_within, max_goals) = match level {
            Level::Easy => (&patterns::FAMILIAR, 0, 1, 100),
            Level::Medium => (&patterns::ALL, 0, 2, 1_000),
            Level::Hard => (&patterns::ALL, 1, 3, 10_000),
        };
        Self {
            patterns,
            slack,
            thorough_within,
            max_goals,
        }
    }
}

/// The goals of one hand, summed by weight. Weights are comparable only within one decision.
pub(super) struct Prospects {
    /// The weight of all the goals.
    pub(super) total: Weight,
    /// The weight of the goals that survive each discard.
    pub(super) without: [Weight; Tile::KINDS],
    /// How many tiles the nearest winning hand lacks.
    pub(super) distance: Option<u8>,
}

/// Weighs hands for one seat at one moment.
pub(super) struct Evaluator {
    level: Level,
    limits: SearchLimits,
    unseen: TileCounts,
    face_up: TileCounts,
    win: Win,
    book: RuleBook,
    minimum: u16,
    /// Indexed by distance: the relative chance of drawing that many particular pieces.
    likelihood: [Weight; HORIZON as usize + 1],
}

impl Evaluator {
    pub(super) fn new(view: &View, own: &PlayerState, level: Level) -> Self {
        // A beginner does not count the tiles on the table.
        let (seen, face_up) = match (level, own.hand()) {
            (Level::Easy, hand) => (hand.concealed.plus(hand.melded()), TileCounts::default()),
            _ => (view.seen(), view.board.face_up()),
        };
        let full_set = (0..4).fold(TileCounts::default(), |set, _| set.with(TileSet::PLAYING));
        let draws = DRAWS_FORESEEN.min(view.board.wall.tiles_left() as Weight / 4 + 2);
        Self {
            level,
            limits: SearchLimits::of(level),
            unseen: full_set.minus(seen),
            face_up,
            win: view.board.ordinary_win(own, own.wind.into()),
            book: view.board.rule_book(),
            minimum: view.board.scoring.minimum().points(),
            likelihood: std::array::from_fn(|distance| {
                let orders = (0..distance as Weight).map(|n| draws.saturating_sub(n).max(1));
                let scale = ODDS_AGAINST_A_TILE.pow(u32::from(HORIZON) - distance as u32);
                orders.product::<Weight>() * scale
            }),
        }
    }

    /// The prospects of a hand of 13 tiles, or of 14 before its discard.
    pub(super) fn prospects(&self, hand: &Hand) -> Prospects {
        let mut prospects = Prospects {
            total: 0,
            without: [0; Tile::KINDS],
            distance: None,
        };
        self.search(hand, |goal, distance| {
            let weight = self.weigh(hand, goal, distance);
            weight
                .map(|weight| prospects.include(goal, weight, distance))
                .is_some()
        });
        prospects
    }

    /// Offers each goal with its distance, the nearest first. The search ends a little beyond the
    /// first goal that is accepted.
    pub(super) fn search(&self, hand: &Hand, mut accept: impl FnMut(&Goal, u8) -> bool) {
        let patterns = self.limits.patterns.iter();
        let patterns: Vec<HandPattern> = patterns
            .filter_map(|pattern| pattern.after_melds(hand))
            .collect();
        let anything = HandPattern::anything().after_melds(hand);
        let mut goals = GoalFinder::new(hand.concealed, self.unseen.kinds(), self.limits.max_goals);
        let mut farthest = HORIZON;
        for distance in hand.tiles_lacking().max(1)..=HORIZON {
            if distance <= self.limits.thorough_within || self.minimum == 0 {
                anything.iter().for_each(|p| goals.add_pattern(p, distance));
                let knitted = patterns
                    .iter()
                    .filter(|pattern| !pattern.knitted.is_empty());
                knitted.for_each(|pattern| goals.add_pattern(pattern, distance));
            } else {
                patterns
                    .iter()
                    .for_each(|pattern| goals.add_pattern(pattern, distance));
            }
            if hand.melds().next().is_none() {
                goals.add_seven_pairs(distance);
                if self.level != Level::Easy {
                    goals.add_unpaired_shapes(distance);
                }
            }
            for goal in goals.take() {
                if accept(&goal, distance) {
                    farthest = farthest.min(distance + self.limits.slack);
                }
            }
            if distance == farthest {
                break;
            }
        }
    }

    /// The weight of a goal, unless it cannot be reached or cannot win.
    pub(super) fn weigh(&self, hand: &Hand, goal: &Goal, distance: u8) -> Option<Weight> {
        let lacking = goal.lacking.kinds();
        let ways = lacking.iter().map(|tile| {
            let (unseen, needed) = (self.unseen.count(tile), goal.lacking.count(tile));
            (0..needed).fold(1, |ways, taken| {
                ways * u64::from(unseen.saturating_sub(taken)) / u64::from(taken + 1)
            })
        });
        let ways = Some(ways.product::<u64>()).filter(|&ways| ways > 0)?;

        // The last tile decides the wait and so the points. A near goal is therefore scored for
        // each possible last tile, and a far one only once.
        let complete = hand.concealed.minus(goal.spare).plus(goal.lacking);
        let mut goal_points = None;
        let mut speed_up = 0;
        for last in lacking.iter() {
            if goal_points.is_none() || distance <= 3 {
                goal_points = self.goal_points(&hand.holding(complete.without(last)), last, goal);
            }
            speed_up += self.speed_up(goal_points?, goal, last);
        }
        let goal_points = goal_points.filter(|_| speed_up > 0)?;
        let prize = 24 + Weight::from(goal_points.concealed.min(24));
        let chance = self.likelihood[usize::from(distance)] * Weight::from(ways) * speed_up;
        Some(chance * prize / Weight::from(lacking.len()))
    }

    pub(super) fn goal_points(
        &self,
        waiting: &Hand,
        tile: Tile,
        goal: &Goal,
    ) -> Option<GoalPoints> {
        let tally = waiting.tally(
            self.book,
            &Win {
                tile,
                last_of_kind: self.face_up.at_least(3).contains(tile),
                ..self.win
            },
        )?;
        let pungs_claimed = !(goal.by_pung - tile.into()).is_empty();
        let mut goal_points = GoalPoints {
            chief: tally.iter().next()?.0,
            concealed: 0,
            melded: 0,
            for_drawing: 1,
        };
        for (fan, times) in tally.iter() {
            let points = self.book.points(fan) * u16::from(times);
            goal_points.concealed += points;
            match fan {
                Fan::ConcealedHand => goal_points.for_drawing = 2,
                Fan::TwoConcealedPungs | Fan::ThreeConcealedPungs | Fan::FourConcealedPungs
                    if pungs_claimed => {}
                _ => goal_points.melded += points,
            }
        }
        Some(goal_points)
    }

    /// How many times faster a goal is reached by claiming tiles than by drawing them all. Only
    /// claims that leave the hand enough points count. It is 0 if the goal cannot reach the
    /// minimum.
    fn speed_up(&self, goal_points: GoalPoints, goal: &Goal, last: Tile) -> Weight {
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
        (claiming * finish(goal_points.melded, 1))
            .max(finish(goal_points.concealed, goal_points.for_drawing))
    }
}

/// A goal's points when won on a discard.
#[derive(Clone, Copy)]
pub(super) struct GoalPoints {
    pub(super) chief: Fan,
    /// The points if nothing more is claimed.
    pub(super) concealed: u16,
    /// The points if the lacking tiles are claimed.
    pub(super) melded: u16,
    /// What drawing the last tile adds, if nothing more is claimed.
    for_drawing: u16,
}

impl Prospects {
    fn include(&mut self, goal: &Goal, weight: Weight, distance: u8) {
        self.distance.get_or_insert(distance);
        self.total += weight;
        for tile in goal.spare.kinds().iter() {
            self.without[tile.index()] += weight;
        }
    }

    /// The weight that is left after the best discard.
    pub(super) fn after_discard(&self) -> Weight {
        self.without.into_iter().fold(0, Weight::max)
    }
}
