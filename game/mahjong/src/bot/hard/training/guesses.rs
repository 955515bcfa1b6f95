//! Teaches the networks, by showing them what a seat saw and then what was true.

use parlor_rules::{Generator, Seat};

use super::descent::{Descent, Observed};
use super::self_play::Game;
use crate::bot::hard::network::Facts;
use crate::bot::hard::reading::{Guess, ROUNDS, Reading, rivals};
use crate::bot::hard::tells::{self, Tells};
use crate::bot::hard::weights::Weights;
use crate::tiles::{TileCounts, TileSet};
use crate::{Action, HandEvent, Outcome, Tile, View};

/// Each pass over the games looks at one rival of each seat that discards.
const PASSES: usize = 3;
/// The rate at which a rival discards a tile is measured over this many of its turns.
const TURNS_WATCHED: usize = 5;

pub(super) fn fit_tiles(weights: &mut Weights, games: &[Game], report: &mut impl FnMut(String)) {
    let mut descent = Descent::<{ Guess::COUNT }>::new(weights.tiles.clone());
    let (mut dice, mut facts) = (Generator::new(1.into()), Facts::default());
    for pass in 0..PASSES {
        for (index, game) in games.iter().enumerate() {
            let progress = (pass * games.len() + index) as f32 / (PASSES * games.len()) as f32;
            let mut moments = Vec::new();
            let end = game.replay(|table, view, action| {
                if let Action::Discard(slot) = *action
                    && let Some(rival) = rivals(view).nth(dice.below(3) as usize)
                {
                    moments.push((view.clone(), view.held_tile(slot), rival, table.view(rival)));
                }
            });
            let Some(end) = end else { continue };
            for (view, discard, rival, truth) in moments {
                let Some(own) = view.own() else { continue };
                let later = &end.board.history[view.board.history.len()..];
                let (truth, unseen) = (Truth::new(&truth, rival, later), view.unseen());
                let tells = Tells::new(&view, own, rival, unseen);
                for tile in TileSet::PLAYING.iter() {
                    tells.about(tile, &mut facts);
                    let observed = truth.about(tile, unseen.count(tile), discard == Some(tile));
                    descent.learn(&facts.holding, observed, progress);
                }
            }
        }
        let [holds, discards, wins, claims] = descent.percent_explained();
        report(format!(
            "of the uncertainty about a rival, pass {} explains: holding a tile {holds:.1}%, \
             discarding it {discards:.1}%, winning on it {wins:.1}%, claiming it {claims:.1}%",
            pass + 1
        ));
    }
    weights.tiles = descent.finish();
}

/// What a rival held as a seat discarded, and what it went on to do.
struct Truth {
    held: TileCounts,
    waits: TileSet,
    discards: Vec<Tile>,
    claimed: bool,
}

impl Truth {
    /// `later` begins with that discard.
    fn new(view: &View, rival: Seat, later: &[HandEvent]) -> Self {
        let minimum = view.options.minimum.points();
        let waits = view
            .waits()
            .into_iter()
            .filter(|it| it.on_discard >= minimum);
        let discards = later.iter().filter_map(|event| match *event {
            HandEvent::Discarded { seat, tile, .. } if seat == rival => Some(tile),
            _ => None,
        });
        let mut answers = later.iter().skip(1);
        let answer = answers.find(|event| !matches!(event, HandEvent::Called { .. }));
        Self {
            held: view.board.players[rival].hand().concealed,
            waits: waits.map(|wait| wait.tile).collect(),
            discards: discards.take(TURNS_WATCHED).collect(),
            claimed: matches!(answer, Some(&HandEvent::Melded { seat, .. }) if seat == rival),
        }
    }

    /// In the order of [`Guess`]. Only the tile that was discarded shows whether it would be claimed.
    fn about(&self, tile: Tile, unseen: u8, was_discarded: bool) -> [Observed; Guess::COUNT] {
        let thrown = self.discards.iter().filter(|&&it| it == tile).count() as f32;
        let holds = Observed {
            times: self.held.count(tile).into(),
            out_of: unseen.into(),
        };
        let discards = Observed {
            times: thrown.min(unseen.into()),
            out_of: f32::from(unseen) * self.discards.len() as f32,
        };
        let claims = was_discarded.then(|| Observed::once(self.claimed));
        let wins = Observed::once(self.waits.contains(tile));
        [holds, discards, wins, claims.unwrap_or_default()]
    }
}

pub(super) fn fit_pace(weights: &mut Weights, games: &[Game], report: &mut impl FnMut(String)) {
    let mut descent = Descent::<1>::new(weights.pace.clone());
    let mut facts = Facts::default();
    for (index, game) in games.iter().enumerate() {
        let mut moments = Vec::new();
        let end = game.replay(|_, view, action| {
            if let (Action::Discard(_), Some(own)) = (action, view.own()) {
                moments.push((view.clone(), Reading::new(view, own, weights).threat));
            }
        });
        let Some(end) = end else { continue };
        let winner = match end.board.result.as_ref().map(|result| &result.outcome) {
            Some(&Outcome::Won { winner, .. }) => Some(winner),
            _ => None,
        };
        for (view, threat) in moments {
            // A round runs from one of the seat's discards to its next.
            let later = &end.board.history[view.board.history.len()..];
            let is_own = |it: &&_| matches!(it, &&HandEvent::Discarded { seat, .. } if Some(seat) == view.seat);
            let rounds = later.iter().filter(is_own).count();
            for ahead in 0..rounds.min(ROUNDS) {
                let is_lost = ahead + 1 == rounds && winner.is_some() && winner != view.seat;
                tells::pace(&view, threat, ahead, &mut facts);
                let progress = index as f32 / games.len() as f32;
                descent.learn(&facts.holding, [Observed::once(is_lost)], progress);
            }
        }
    }
    let [explained] = descent.percent_explained();
    report(format!(
        "of the uncertainty about when a rival wins, it explains {explained:.1}%"
    ));
    weights.pace = descent.finish();
}
