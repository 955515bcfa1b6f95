//! The winning hands that the hard bot works toward, each with a rough weight. The weights choose what
//! the lookahead examines, and their sum says how many ways a hand keeps open.

use super::reading::Reading;
use crate::bot::goals::{Goal, GoalFinder};
use crate::bot::patterns::{self, HandPattern};
use crate::score::Tally;
use crate::tiles::{TileCounts, TileSet};
use crate::{Fan, Hand, MeldKind, PlayerState, RuleBook, Tile, View, Win};

/// No target lacks more tiles than this.
const HORIZON: u8 = 8;
/// The most goals that are scored for one hand, which bounds the thinking time.
const MOST_GOALS: usize = 6_000;
/// Targets are sought one tile beyond the nearest, or two if no more goals than this were met on the way.
const FEW_GOALS: usize = 150;
/// A target's weight is as if each lacking tile had this many draws in which to come.
const DRAWS_FOR_A_TILE: f32 = 2.0;
/// How much more a claim is worth than a draw that is as likely, since it costs no turn.
const CLAIM_BONUS: f32 = 1.5;

/// A complete hand that may reach the minimum.
#[derive(Clone, Copy)]
pub(super) struct Target {
    /// Its tiles, but for the melds that are already laid.
    pub(super) tiles: TileCounts,
    /// The held tiles of which it leaves a copy over.
    pub(super) spare: TileSet,
    /// How many tiles it lacks.
    pub(super) distance: u8,
    /// Its most valuable fan.
    pub(super) chief: Fan,
    pub(super) floor: Floor,
    /// Whether it may still reach the minimum after a claim.
    pub(super) survives_claims: bool,
    pub(super) weight: f32,
}

/// The least that a target scores on a discard, however its tiles come.
#[derive(Clone, Copy)]
pub(super) struct Floor {
    points: u16,
    /// Whether Concealed Hand is added as long as nothing is claimed.
    is_concealed: bool,
}

/// Scores wins as this seat's table would.
pub(super) struct Scorer {
    win: Win,
    face_up: TileCounts,
    book: RuleBook,
    minimum: u16,
}

impl Scorer {
    pub(super) fn new(view: &View, own: &PlayerState) -> Self {
        Self {
            win: view.board.ordinary_win(own, own.wind.into()),
            face_up: view.board.face_up(),
            book: view.board.rule_book(),
            minimum: view.board.scoring.minimum().points(),
        }
    }

    fn tally(&self, waiting: &Hand, tile: Tile) -> Option<Tally> {
        let win = Win {
            tile,
            last_of_kind: self.face_up.at_least(3).contains(tile),
            ..self.win
        };
        waiting.tally(self.book, &win)
    }

    /// The points, with flowers, of winning on a discard of `tile` and of drawing it, where they are
    /// enough. To save a second scoring, a draw is not credited with the pung that it conceals.
    pub(super) fn points(&self, waiting: &Hand, tile: Tile) -> [Option<u16>; 2] {
        let Some(tally) = self.tally(waiting, tile) else {
            return [None; 2];
        };
        let points = tally.points(self.book);
        let both = match () {
            _ if tally.has(Fan::ChickenHand) && self.minimum == 0 => [0, 1],
            _ if tally.has(Fan::ChickenHand) => [points, 1],
            _ if tally.has(Fan::ConcealedHand) => [points, points + 2],
            _ if tally.has(Fan::MeldedHand) => [points, points - 4],
            _ => [points, points + 1],
        };
        self.if_enough(both)
    }

    /// Nearly the same without scoring, if the floor is enough by itself.
    pub(super) fn sure_points(&self, floor: Floor, has_claimed: bool) -> Option<[Option<u16>; 2]> {
        let both = match floor.is_concealed && !has_claimed {
            true => [floor.points + 2, floor.points + 4],
            false => [floor.points, floor.points + 1],
        };
        (both[0] >= self.minimum).then(|| self.if_enough(both))
    }

    fn if_enough(&self, points: [u16; 2]) -> [Option<u16>; 2] {
        points.map(|it| (it >= self.minimum).then_some(it + u16::from(self.win.flowers)))
    }
}

/// The targets of a hand of 13 tiles, or of 14 before its discard, the heaviest first.
pub(super) fn near(hand: &Hand, scorer: &Scorer, reading: &Reading) -> Vec<Target> {
    let patterns = patterns::ALL
        .iter()
        .copied()
        .chain([HandPattern::simple_chows()]);
    let patterns = Vec::from_iter(patterns.filter_map(|it| it.after_melds(hand)));
    let anything = HandPattern::anything().after_melds(hand);
    // Only near the hand are there few enough complete hands to try them all.
    let thorough_within = match hand.melds().count() {
        _ if scorer.minimum == 0 => HORIZON,
        0 | 1 => 3,
        _ => 4,
    };
    let mut finder = GoalFinder::new(hand.concealed, reading.unseen.kinds(), MOST_GOALS);
    let (mut targets, mut scored) = (Vec::<Target>::new(), 0);
    for distance in hand.tiles_lacking().max(1)..=HORIZON {
        let is_thorough = distance <= thorough_within;
        let needed = patterns
            .iter()
            .filter(|it| !is_thorough || !it.knitted.is_empty());
        for pattern in anything.iter().filter(|_| is_thorough).chain(needed) {
            finder.add_pattern(pattern, distance);
        }
        if hand.melds().next().is_none() {
            finder.add_seven_pairs(distance);
            finder.add_unpaired_shapes(distance);
        }
        let goals = finder.take();
        scored += goals.len();
        targets.extend(
            goals
                .iter()
                .filter_map(|it| weigh(hand, it, scorer, reading)),
        );
        let beyond_nearest = targets.first().map_or(0, |it| distance - it.distance);
        if beyond_nearest >= 2 || beyond_nearest == 1 && scored > FEW_GOALS {
            break;
        }
    }
    targets.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    targets
}

/// `None` if the goal cannot be reached, or could not win.
fn weigh(hand: &Hand, goal: &Goal, scorer: &Scorer, reading: &Reading) -> Option<Target> {
    let (lacking, distance) = (goal.lacking.kinds(), goal.lacking.len());
    let (mut by_drawing, mut claiming) = (1.0, 1.0);
    // The sums, over each choice of last tile, of how much sooner a discard brings it.
    let (mut ending_concealed, mut ending_melded) = (0.0, 0.0);
    for tile in lacking.iter() {
        let (supply, copies) = (reading.supply[tile.index()], reading.unseen.count(tile));
        for taken in 0..goal.lacking.count(tile) {
            let ways = f32::from(copies.checked_sub(taken + 1)? + 1) / f32::from(taken + 1);
            by_drawing *= DRAWS_FOR_A_TILE * supply.drawn * ways;
        }
        let speed = |claimable: f32| 1.0 + CLAIM_BONUS * claimable / supply.drawn;
        let for_meld = match () {
            _ if goal.by_pung.contains(tile) => speed(supply.from_anyone),
            _ if goal.by_chow.contains(tile) => speed(supply.from_left),
            _ => 1.0,
        };
        claiming *= for_meld;
        ending_concealed += speed(supply.from_anyone);
        ending_melded += speed(supply.from_anyone) / for_meld;
    }
    let tiles = hand.concealed.minus(goal.spare).plus(goal.lacking);
    let last = (lacking & scorer.face_up.at_least(3))
        .first()
        .or(lacking.first())?;
    let tally = scorer.tally(&hand.holding(tiles.without(last)), last)?;
    let points = Points::of(&tally, hand, goal, scorer);
    let ease = (points.concealed * ending_concealed).max(points.melded * claiming * ending_melded);
    // A win gains about 40 on a loss before its fan are counted.
    let prize = f32::from(40 + tally.points(scorer.book).min(48));
    (ease > 0.0).then_some(Target {
        tiles,
        spare: goal.spare.kinds(),
        distance,
        chief: tally.iter().next()?.0,
        floor: points.floor,
        survives_claims: points.melded > 0.0,
        weight: by_drawing * ease * prize / f32::from(lacking.len()),
    })
}

/// The share of a goal's endings that reach the minimum, judged from the fan of one of them.
struct Points {
    floor: Floor,
    /// If nothing more is claimed.
    concealed: f32,
    /// If the lacking tiles are claimed.
    melded: f32,
}

impl Points {
    /// The share of wins that are self-drawn, and the share that have a fan for the wait.
    const DRAWN: f32 = 0.2;
    const WAITED: f32 = 0.4;

    fn of(tally: &Tally, hand: &Hand, goal: &Goal, scorer: &Scorer) -> Self {
        let is_waiting = goal.lacking.len() == 1;
        let (mut sure, mut lasting, mut for_concealment) = (0, 0, 0);
        for (fan, times) in tally.iter() {
            let points = scorer.book.points(fan) * u16::from(times);
            match fan {
                Fan::EdgeWait | Fan::ClosedWait | Fan::SingleWait if !is_waiting => {}
                Fan::ConcealedHand => for_concealment += points,
                Fan::TwoConcealedPungs | Fan::ThreeConcealedPungs | Fan::FourConcealedPungs
                    if !goal.by_pung.is_empty() =>
                {
                    for_concealment += points;
                }
                Fan::EdgeWait
                | Fan::ClosedWait
                | Fan::SingleWait
                | Fan::LastTile
                | Fan::MeldedHand
                | Fan::ChickenHand
                | Fan::NineGates => lasting += points,
                _ => (sure, lasting) = (sure + points, lasting + points),
            }
        }
        let share = |points: u16, for_drawing: u16| match scorer.minimum.saturating_sub(points) {
            0 => 1.0,
            1 if !is_waiting => Self::WAITED + (1.0 - Self::WAITED) * Self::DRAWN,
            short if short <= for_drawing => Self::DRAWN,
            short if short == for_drawing + 1 && !is_waiting => Self::WAITED * Self::DRAWN,
            _ => 0.0,
        };
        let claims = (goal.by_chow | goal.by_pung)
            .len()
            .min(goal.lacking.len() - 1);
        let open = hand.melds().filter(|it| it.kind != MeldKind::ConcealedKong);
        let melded = match open.count() as u8 + claims {
            _ if claims == 0 => 0.0,
            // Claims can leave a Chicken Hand, or make a Melded Hand.
            _ if lasting == 0 => Self::WAITED.max(share(0, 1)),
            4.. => share(lasting, 1).max(Self::DRAWN * share(lasting + 6, 0)),
            _ => share(lasting, 1),
        };
        let is_concealed = tally.has(Fan::ConcealedHand);
        Self {
            floor: Floor {
                points: sure,
                is_concealed,
            },
            concealed: share(lasting + for_concealment, 1 + u16::from(is_concealed)),
            melded,
        }
    }
}
