//! Hands between four hard bots, which sometimes try a choice that they think slightly worse.

use parlor_rules::{Bot, Generator, Level, Sandbox, Seat, Seed, Untimed};
use serde::{Deserialize, Serialize};

use crate::bot::hard::choices::{self, Choice, Chooser};
use crate::bot::hard::network::exp;
use crate::bot::hard::stakes::Stakes;
use crate::bot::hard::terms::{Term, Terms};
use crate::bot::hard::weights::Weights;
use crate::{Action, BySeat, Mahjong, Minimum, Options, View};

/// A choice is e times less likely to be tried for each such step below the best: so many points, and
/// this share of the hand's value.
const STEP_POINTS: f32 = 0.05;
const STEP_SHARE: f32 = 0.02;

/// One hand, with enough to play it again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Game {
    seed: u64,
    /// Each action, as its place among the legal ones.
    actions: Vec<u8>,
    pub(super) trials: Vec<Trial>,
    pub(super) payments: BySeat<i32>,
}

/// One decision.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Trial {
    pub(super) seat: Seat,
    /// The best choice's value and distance.
    pub(super) value: f32,
    pub(super) distance: Option<u8>,
    pub(super) threat: f32,
    /// The terms of the choice that was made, less their mean over the choices by their chances. Only
    /// the dice decide this, so whatever it predicts, it causes.
    pub(super) surprise: Terms,
}

impl Game {
    /// The hand that `seed` deals. Half have flowers, and one in sixteen has no minimum.
    pub fn play(weights: &Weights, seed: u64) -> Self {
        let (mut table, mut dice) = (
            table(seed),
            Generator::new(Seed::from(seed).derive("dice", 0)),
        );
        let (mut actions, mut trials) = (Vec::new(), Vec::new());
        while let Some(&seat) = table.awaited().first() {
            let view = table.view(seat);
            let action = match trial(&view, weights, &mut dice) {
                Some((action, trial)) => {
                    trials.push(trial);
                    action
                }
                None => Mahjong::think(&view, Level::Easy, Seed::from(seed), &Untimed),
            };
            let place = view.legal.iter().position(|legal| *legal == action);
            actions.push(place.expect("bots play legally") as u8);
            table.act(seat, action).expect("the action is legal");
        }
        Self {
            seed,
            actions,
            trials,
            payments: table.view(Seat(0)).scores,
        }
    }

    pub(super) fn has_minimum(&self) -> bool {
        options(self.seed).minimum == Minimum::Eight
    }

    /// Plays the hand again, and shows `visit` the table before each action. Returns its end, or `None`
    /// if the actions do not fit the deal.
    pub(super) fn replay(
        &self,
        mut visit: impl FnMut(&Sandbox<Mahjong>, &View, &Action),
    ) -> Option<View> {
        let mut table = table(self.seed);
        for &place in &self.actions {
            let seat = *table.awaited().first()?;
            let view = table.view(seat);
            let action = view.legal.get(usize::from(place))?;
            visit(&table, &view, action);
            table.act(seat, action.clone()).ok()?;
        }
        Some(table.view(Seat(0)))
    }
}

fn options(seed: u64) -> Options {
    Options {
        hands: 1,
        flowers: seed.is_multiple_of(2),
        minimum: if seed % 32 < 2 {
            Minimum::None
        } else {
            Minimum::Eight
        },
        ..Options::default()
    }
}

fn table(seed: u64) -> Sandbox<Mahjong> {
    Sandbox::new(&options(seed), Seed::from(seed)).expect("the options are allowed")
}

/// `None` if there is nothing to weigh, so that any level would do the same.
fn trial(view: &View, weights: &Weights, dice: &mut Generator) -> Option<(Action, Trial)> {
    if view.legal.len() < 2
        || view
            .winning_action()
            .or(view.flower_replacement())
            .is_some()
    {
        return None;
    }
    let seat = view.seat?;
    let chooser = Chooser::new(view, weights, Stakes::of_hand(view, seat))?;
    let choices = chooser.choices();
    let best = choices::best(&choices)?;
    let step = STEP_POINTS + STEP_SHARE * best.outlook.value;
    let odds = |choice: &Choice| exp((choice.points - best.points) / step);
    let total: f32 = choices.iter().map(odds).sum();
    let mut throw = total * dice.below(1 << 20) as f32 / (1 << 20) as f32;
    let made = choices.iter().find(|choice| {
        throw -= odds(choice);
        throw < 0.0
    });
    let made = made.unwrap_or(best);
    let mean = |term: Term| {
        choices
            .iter()
            .map(|it| odds(it) * it.terms[term])
            .sum::<f32>()
            / total
    };
    let trial = Trial {
        seat,
        value: best.outlook.value,
        distance: best.outlook.distance,
        threat: chooser.reading.threat,
        surprise: Terms(Term::ALL.map(|term| made.terms[term] - mean(term))),
    };
    Some((made.action.clone(), trial))
}
