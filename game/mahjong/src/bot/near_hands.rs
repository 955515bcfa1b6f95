//! The winning hands nearest to a player's own, as a help for those who are learning the fan.

use std::cmp::Reverse;

use parlor_rules::Level;

use super::goals::Goal;
use super::prospects::Evaluator;
use crate::{Fan, Hand, Minimum, Tile, View};

/// A hand that reaches the minimum on a discard, whichever of its needed tiles comes last.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NearHand {
    /// Its most valuable fan.
    pub fan: Fan,
    /// The least that it scores, flowers apart.
    pub points: u16,
    /// Whether it falls short if a chow or pung is claimed on the way.
    pub forbids_claims: bool,
    /// The held tiles that it uses. It uses every meld too.
    pub kept: Vec<Tile>,
    /// The tiles that it still needs. None has been seen to run out.
    pub needed: Vec<Tile>,
}

impl View {
    /// The likeliest hand for each chief fan within reach, the nearest first. It is empty unless the
    /// table has a minimum and allows suggestions.
    ///
    /// This takes a few milliseconds: ask when the hand changes, not once a frame.
    pub fn near_hands(&self) -> Vec<NearHand> {
        let is_allowed = self.options.suggestions && self.options.minimum == Minimum::Eight;
        let Some(own) = self.own().filter(|own| is_allowed && !own.held.is_empty()) else {
            return Vec::new();
        };
        let (hand, evaluator) = (own.hand(), Evaluator::new(self, own, Level::Hard));
        let mut found = Vec::new();
        evaluator.search(&hand, |goal, distance| {
            let weighed = evaluator.weigh(&hand, goal, distance).and_then(|weight| {
                let near = NearHand::of(&evaluator, &hand, goal)?;
                Some(((distance, Reverse(weight)), near))
            });
            weighed.map(|it| found.push(it)).is_some()
        });
        found.sort_by_key(|&(rank, _)| rank);
        let mut nearest = Vec::<NearHand>::new();
        for (_, near) in found {
            if nearest.iter().all(|better| better.fan != near.fan) {
                nearest.push(near);
            }
        }
        nearest
    }
}

impl NearHand {
    fn of(evaluator: &Evaluator, hand: &Hand, goal: &Goal) -> Option<Self> {
        let minimum = Minimum::Eight.points();
        let kept = hand.concealed.minus(goal.spare);
        let complete = kept.plus(goal.lacking);
        let endings =
            goal.lacking.kinds().iter().map(|last| {
                evaluator.goal_points(&hand.holding(complete.without(last)), last, goal)
            });
        let endings: Vec<_> = endings.collect::<Option<_>>()?;
        let worst = endings.iter().min_by_key(|it| it.concealed)?;
        // Neither the last tile nor one for a pair can be claimed for a meld.
        let may_claim = goal.lacking.len() > 1 && !(goal.by_chow | goal.by_pung).is_empty();
        let melded = endings.iter().map(|it| it.melded).min()?;
        (worst.concealed >= minimum).then(|| Self {
            fan: worst.chief,
            points: match may_claim && melded >= minimum {
                true => melded,
                false => worst.concealed,
            },
            forbids_claims: may_claim && melded < minimum,
            kept: kept.iter().collect(),
            needed: goal.lacking.iter().collect(),
        })
    }
}
