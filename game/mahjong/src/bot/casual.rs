//! The easy and medium bots, which keep the tiles that the likeliest goals need and never defend.

use std::cmp::Reverse;

use parlor_rules::{Generator, Level, Seed, Slot};

use super::melding::{connections, hand_after};
use super::prospects::{Evaluator, Prospects, Weight};
use crate::{Action, Claim, Hand, Phase, Tile, View};

/// The bot's action, where it has a choice and cannot win.
pub(super) fn action(view: &View, level: Level, seed: Seed) -> Option<Action> {
    let bot = Decision::new(view, level)?;
    match view.board.phase {
        Phase::Turn { .. } => bot.turn(seed),
        Phase::Claims(_) => bot.call(),
        Phase::Backing { claim, .. } => Some(bot.best_backing(claim)?.1),
        _ => None,
    }
}

/// What a bot needs to make one decision.
struct Decision<'a> {
    view: &'a View,
    level: Level,
    hand: Hand,
    evaluator: Evaluator,
}

impl<'a> Decision<'a> {
    fn new(view: &'a View, level: Level) -> Option<Self> {
        let own = view.own()?;
        Some(Self {
            view,
            level,
            hand: own.hand(),
            evaluator: Evaluator::new(view, own, level),
        })
    }

    fn turn(&self, seed: Seed) -> Option<Action> {
        let prospects = self.evaluator.prospects(&self.hand);
        let harmless = |kong: &&Action| {
            hand_after(self.view, &self.hand, kong)
                .is_some_and(|hand| self.weight_after_meld(&hand) > prospects.after_discard())
        };
        if let Some(kong) = self.view.legal.iter().find(harmless) {
            return Some(kong.clone());
        }
        let discards = self.discards(&prospects);
        // Until their hands are nearly ready, these players throw any of their worst few tiles.
        let worst_few = match self.level {
            _ if prospects.distance == Some(1) => 1,
            Level::Easy => 4,
            _ => 2,
        };
        let shortlist = &discards[..discards.len().min(worst_few)];
        let &(slot, _) = Generator::new(seed).pick(shortlist)?;
        Some(Action::Discard(slot))
    }

    /// The held tiles, from the best discard to the worst.
    fn discards(&self, prospects: &Prospects) -> Vec<(Slot, Tile)> {
        let (best, chance) = (prospects.after_discard(), self.chance_to_win(prospects));
        let chance_after =
            |tile: Tile| prospects.without[tile.index()] * Weight::from(chance) / best.max(1);
        let held = self.view.own().into_iter().flat_map(|own| &own.held);
        let mut discards: Vec<_> = held.filter_map(|p| Some((p.slot, p.tile?))).collect();
        discards.sort_by_cached_key(|&(_, tile)| {
            (Reverse(chance_after(tile)), connections(&self.hand, tile))
        });
        discards
    }

    /// A rough chance in ten thousand of winning this hand. Discards that leave the same are equals.
    fn chance_to_win(&self, prospects: &Prospects) -> u64 {
        let distance = prospects.distance.map_or(8, u64::from);
        let draws = self.view.board.wall.tiles_left() as u64 / 4;
        let time_to_spare = (draws + 2).saturating_sub(2 * distance).min(8);
        1 + 1_200 * time_to_spare / (distance + 1)
    }

    fn call(&self) -> Option<Action> {
        let calls = self.view.legal.iter().filter_map(|action| match *action {
            Action::Claim(claim) => Some((self.best_backing(claim)?.0, claim)),
            _ => None,
        });
        let (weight, claim) = calls.max()?;
        let passing = self.evaluator.prospects(&self.hand).total;
        // A hand that passes keeps many goals, but they exclude each other, so their sum overstates
        // its chances. Halve it.
        (weight > passing / 2).then_some(Action::Claim(claim))
    }

    fn best_backing(&self, claim: Claim) -> Option<(Weight, Action)> {
        let backings = self.view.backings(claim).into_iter();
        backings
            .filter_map(|backing| {
                let hand = hand_after(self.view, &self.hand, &backing)?;
                Some((self.weight_after_meld(&hand), backing))
            })
            .max_by_key(|&(weight, _)| weight)
    }

    /// The weight of a hand that has just melded, and must now discard or draw a replacement.
    fn weight_after_meld(&self, hand: &Hand) -> Weight {
        let prospects = self.evaluator.prospects(hand);
        if hand.concealed.len() % 3 == 2 {
            prospects.after_discard()
        } else {
            // The replacement is an extra draw.
            prospects.total + prospects.total / 4
        }
    }
}
