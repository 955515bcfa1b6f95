//! Lists what a seat can do, and works out each choice's terms.

use std::borrow::Borrow;

use super::lookahead::Lookahead;
use super::reading::{Reading, rivals};
use super::rounds::Schedule;
use super::stakes::Stakes;
use super::targets::{self, Scorer, Target};
use super::terms::{Term, Terms};
use super::weights::Weights;
use crate::bot::melding::{connections, hand_after};
use crate::tiles::TileSet;
use crate::{Action, Claim, Fan, Hand, MeldKind, Phase, PlayerState, Tile, View};

/// The rivals who play between a seat's discard and its next draw.
const WHOLE_ROUND: usize = 3;
/// A discard is searched if it is among the few that keep the most weight, and keeps this share of the most.
const MOST_DISCARDS_SEARCHED: usize = 6;
const LEAST_SHARE_SEARCHED: f32 = 0.3;
/// Any other's estimate is cut to this, so that it is not chosen on a guess.
const UNSEARCHED: f32 = 0.9;
/// Added to the value by which terms are scaled, so that they still guide a hopeless hand.
const LEAST_SCALE: f32 = 0.5;
/// A smaller fan, such as a closed wait, comes along the way: nobody builds a hand around it.
const LEAST_POINTS_AIMED_FOR: u16 = 4;

/// What is in store for the 13 tiles that a choice leaves.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    /// What their wins are expected to be worth.
    pub(super) value: f32,
    /// How many tiles the nearest target lacks.
    pub(super) distance: Option<u8>,
    /// The chief fan of the heaviest target.
    chief: Option<Fan>,
    /// The weight of all the targets, and of those with each kind of chief fan.
    breadth: f32,
    by_fan: Terms,
}

impl Outlook {
    /// With no value yet.
    fn toward<'a>(targets: impl Iterator<Item = &'a Target>) -> Self {
        let mut outlook = Self::default();
        for target in targets {
            outlook.chief.get_or_insert(target.chief);
            let distance = outlook.distance.get_or_insert(target.distance);
            *distance = target.distance.min(*distance);
            outlook.breadth += target.weight;
            if let Some(term) = Term::of_fan(target.chief) {
                outlook.by_fan[term] += target.weight;
            }
        }
        outlook
    }

    /// The fan that a player could be told to aim for.
    pub(super) fn aim(&self) -> Option<Fan> {
        self.chief
            .filter(|fan| fan.points() >= LEAST_POINTS_AIMED_FOR)
    }
}

/// A legal action, and what comes of it.
#[derive(Clone)]
pub(super) struct Choice {
    pub(super) action: Action,
    pub(super) outlook: Outlook,
    /// The tile that rivals are then offered: a discard, or a tile added to a kong.
    pub(super) offered: Option<Tile>,
    meld: Option<MeldKind>,
    pub(super) terms: Terms,
    /// What the choice is worth. Only the differences within one decision mean anything.
    pub(super) points: f32,
}

impl Choice {
    fn new(action: Action, outlook: Outlook, offered: Option<Tile>) -> Self {
        Self {
            action,
            outlook,
            offered,
            meld: None,
            terms: Terms::default(),
            points: 0.0,
        }
    }
}

/// The first of those that are worth the most.
pub(super) fn best<C: Borrow<Choice>>(choices: impl IntoIterator<Item = C>) -> Option<C> {
    let points = |choice: &C| choice.borrow().points;
    (choices.into_iter()).min_by(|one, other| points(other).total_cmp(&points(one)))
}

/// One seat at one moment.
pub(super) struct Chooser<'a> {
    view: &'a View,
    own: &'a PlayerState,
    weights: &'a Weights,
    hand: Hand,
    scorer: Scorer,
    pub(super) reading: Reading,
    pub(super) stakes: Stakes,
}

impl<'a> Chooser<'a> {
    pub(super) fn new(view: &'a View, weights: &'a Weights, stakes: Stakes) -> Option<Self> {
        let own = view.own()?;
        Some(Self {
            view,
            own,
            weights,
            hand: own.hand(),
            scorer: Scorer::new(view, own),
            reading: Reading::new(view, own, weights),
            stakes,
        })
    }

    /// Every choice but a win or a flower. Only one copy of each tile is listed as a discard.
    pub(super) fn choices(&self) -> Vec<Choice> {
        let mut choices = match self.view.board.phase {
            Phase::Turn { .. } => self.discards_from(&self.hand),
            _ => Vec::new(),
        };
        let others = self
            .view
            .legal
            .iter()
            .filter(|it| !matches!(it, Action::Discard(_)));
        choices.extend(others.filter_map(|action| self.choice(action)));
        self.rated(choices, &self.hand)
    }

    /// The discards alone.
    pub(super) fn discards(&self) -> Vec<Choice> {
        self.rated(self.discards_from(&self.hand), &self.hand)
    }

    /// One action by itself, with no terms. A discard is searched afresh, however poor it is.
    pub(super) fn choice(&self, action: &Action) -> Option<Choice> {
        let (hand, turns_before, offered) = match *action {
            Action::Discard(slot) => {
                let tile = self.view.held_tile(slot)?;
                let kept = self.hand.holding(self.hand.concealed.without(tile));
                (kept, WHOLE_ROUND, Some(tile))
            }
            Action::Pass => (self.hand, self.turns_before_draw()?, None),
            Action::Claim(claim) if claim != Claim::Win => {
                let backings = self.view.backings(claim).into_iter();
                let backings = backings.filter_map(|backing| self.choice(&backing));
                let choice = best(self.rated(backings.collect(), &self.hand))?;
                let action = action.clone();
                return Some(Choice { action, ..choice });
            }
            Action::Chow(_) | Action::Pung(_) => {
                let hand = hand_after(self.view, &self.hand, action)?;
                return Some(Choice {
                    action: action.clone(),
                    meld: hand.melds().last().map(|meld| meld.kind),
                    ..best(self.rated(self.discards_from(&hand), &hand))?
                });
            }
            Action::AddedKong(slot) => {
                let hand = hand_after(self.view, &self.hand, action)?;
                (hand, 0, self.view.held_tile(slot))
            }
            _ => (hand_after(self.view, &self.hand, action)?, 0, None),
        };
        let targets = targets::near(&hand, &self.scorer, &self.reading);
        let outlook = Outlook {
            value: self.lookahead(hand, &targets, turns_before).value(None),
            ..Outlook::toward(targets.iter())
        };
        let is_kong = !matches!(action, Action::Discard(_) | Action::Pass);
        Some(Choice {
            meld: is_kong.then_some(MeldKind::Kong),
            ..Choice::new(action.clone(), outlook, offered)
        })
    }

    /// How many rivals play before this seat draws, if the tile on offer is let go.
    fn turns_before_draw(&self) -> Option<usize> {
        let offer = self.view.board.phase.offer()?;
        let giver = self.view.board.players[offer.from].wind;
        let turns = self.own.wind.turns_after(giver) + u8::from(offer.added_to_kong);
        usize::from(turns).checked_sub(1)
    }

    /// The discards of a hand of 14 tiles. Those that keep the most weight are searched, and the rest
    /// are valued in proportion to theirs.
    fn discards_from(&self, hand: &Hand) -> Vec<Choice> {
        let targets = targets::near(hand, &self.scorer, &self.reading);
        let discard = |tile: Tile| {
            let piece = self.own.held.iter().rfind(|it| it.tile == Some(tile))?;
            let kept = targets.iter().filter(|target| target.spare.contains(tile));
            Some(Choice::new(
                Action::Discard(piece.slot),
                Outlook::toward(kept),
                Some(tile),
            ))
        };
        let mut discards = Vec::from_iter(hand.concealed.kinds().iter().filter_map(discard));
        discards.sort_by(|one, other| other.outlook.breadth.total_cmp(&one.outlook.breadth));
        let mut lookahead = self.lookahead(*hand, &targets, WHOLE_ROUND);
        let mut broadest = Outlook::default();
        for (
            rank,
            Choice {
                outlook, offered, ..
            },
        ) in discards.iter_mut().enumerate()
        {
            let share = outlook.breadth / broadest.breadth.max(f32::MIN_POSITIVE);
            outlook.value = match rank < MOST_DISCARDS_SEARCHED && share > LEAST_SHARE_SEARCHED {
                true => lookahead.value(*offered),
                false => broadest.value * share * UNSEARCHED,
            };
            if rank == 0 {
                broadest = *outlook;
            }
        }
        discards
    }

    fn lookahead<'b>(
        &'b self,
        hand: Hand,
        targets: &'b [Target],
        turns_before: usize,
    ) -> Lookahead<'b> {
        let schedule = Schedule::new(
            &self.reading,
            self.view.board.wall.tiles_left(),
            turns_before,
        );
        Lookahead::new(
            (&self.scorer, &self.reading, &self.stakes),
            schedule,
            hand,
            targets,
        )
    }

    /// Fills in the terms and points of the choices that `hand` has.
    fn rated(&self, mut choices: Vec<Choice>, hand: &Hand) -> Vec<Choice> {
        let outlooks = choices.iter().map(|choice| &choice.outlook);
        let Some(&top) = outlooks.max_by(|one, other| one.value.total_cmp(&other.value)) else {
            return choices;
        };
        let unmelded = choices.iter().filter(|choice| choice.meld.is_none());
        let breadth = unmelded.fold(f32::MIN_POSITIVE, |most, it| most.max(it.outlook.breadth));
        for choice in &mut choices {
            choice.terms = self.terms(choice, hand, &top, breadth);
            choice.points = choice.terms.weighted_sum(&self.weights.terms);
        }
        choices
    }

    /// `top` is the most valuable outlook on offer, and `breadth` the greatest without a new meld.
    fn terms(&self, choice: &Choice, hand: &Hand, top: &Outlook, breadth: f32) -> Terms {
        let (outlook, scale) = (&choice.outlook, top.value + LEAST_SCALE);
        let share = |weight: f32| weight / outlook.breadth.max(f32::MIN_POSITIVE);
        let mut terms = Terms(outlook.by_fan.0.map(|weight| scale * share(weight)));
        let mut set = |term: Term, number: f32| terms[term] = number;
        let (for_value, for_breadth, for_meld) = match top.distance {
            Some(..=2) => (Term::ValueNear, Term::BreadthNear, Term::MeldNear),
            Some(3) => (Term::ValueMiddle, Term::BreadthMiddle, Term::MeldFar),
            _ => (Term::ValueFar, Term::BreadthFar, Term::MeldFar),
        };
        set(for_value, outlook.value);
        let further = outlook
            .distance
            .zip(top.distance)
            .map(|(own, top)| f32::from(own) - f32::from(top));
        set(Term::Further, scale * further.unwrap_or(1.0));
        let (own, most) = (outlook.breadth.sqrt(), breadth.sqrt());
        if let Some(kind) = choice.meld {
            let is_first = hand.melds().all(|it| it.kind == MeldKind::ConcealedKong);
            let opens = is_first && self.view.board.phase.offer().is_some();
            set(for_meld, scale);
            set(Term::BreadthOfMeld, scale * (own - most) / (own + most));
            set(Term::FirstMeld, scale * f32::from(opens));
            set(Term::Pung, scale * f32::from(kind == MeldKind::Pung));
            set(Term::Kong, scale * f32::from(kind == MeldKind::Kong));
        } else if let Some(tile) = choice.offered {
            let joined = f32::from(connections(hand, tile)) / 10.0;
            set(for_breadth, scale * (own / most - 1.0));
            set(Term::Feeding, self.reading.claimed[tile.index()]);
            set(Term::Copies, self.reading.unseen.count(tile).into());
            set(Term::Middle, TileSet::ranks(3, 7).contains(tile).into());
            set(Term::Connections, scale * joined);
            set(Term::Honor, scale * f32::from(!tile.is_suited()));
        }
        if let Some(tile) = choice.offered {
            let danger = self.reading.danger[tile.index()];
            let costs = rivals(self.view).map(|it| danger[it] * self.stakes.dealing_in(it));
            set(Term::DealingIn, costs.sum());
            set(
                Term::ValueAtRisk,
                self.reading.danger_of(tile) * outlook.value,
            );
        }
        terms
    }
}
