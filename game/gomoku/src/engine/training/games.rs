//! The engine's games against itself, and what they teach.

use parlor_rules::{Generator, Untimed};
use serde::{Deserialize, Serialize};

use crate::engine::lookup::LookupTables;
use crate::engine::packed_point::PackedPoint;
use crate::engine::position::Position;
use crate::engine::searcher::Searcher;
use crate::engine::tactics::Verdict;
use crate::engine::{Budget, Score, root};
use crate::{BoardSize, Colour, Point, Variant};

/// A game this long is a draw.
const MAX_STONES: usize = 130;
/// Only this many of the most promising moves are searched. Trying them all would take most of a
/// small budget.
const ROOT_MOVES: usize = 20;
/// One move in this many is picked at random from the most promising few, because a search also has
/// to evaluate positions that follow poor moves.
const MOVES_PER_RANDOM_MOVE: u32 = 8;
const RANDOM_MOVE_CHOICES: usize = 8;
/// Once a result is proven, the budget is divided by this. The proof is still in the table.
const PROVEN_SHARE: u64 = 4;
/// How much of a position's target comes from the positions after it: the λ of TD(λ).
const LAMBDA: f64 = 0.6;

/// A game that the engine played against itself on 15×15, with what each search found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SelfPlayGame {
    pub(super) variant: Variant,
    turns: Vec<Turn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Turn {
    played: Point,
    /// The best move and its [`Score`], unless the move was forced or part of the opening.
    found: Option<(Point, i32)>,
}

/// What a search showed about a position.
#[derive(Clone, Copy)]
pub(super) struct Lesson {
    /// `None` if every move loses.
    pub(super) best: Option<Point>,
    /// The mover's chance of winning.
    pub(super) chance: f64,
}

impl SelfPlayGame {
    /// Plays until the threats on the board decide the game.
    pub(super) fn play(engine: Searcher<Point>, nodes: u64, generator: &mut Generator) -> Self {
        let opening = opening(&engine, generator);
        let mut position = engine.position_after(&opening);
        let unsearched = |played| Turn {
            played,
            found: None,
        };
        let mut turns: Vec<_> = opening.into_iter().map(unsearched).collect();
        let mut is_proven = false;
        while turns.len() < MAX_STONES {
            let turn = match position.verdict() {
                Verdict::Wins { .. } | Verdict::Loses { .. } => break,
                Verdict::MustBlock(point) => unsearched(point),
                Verdict::Undecided => {
                    let nodes = nodes / if is_proven { PROVEN_SHARE } else { 1 };
                    let (ranked, best, score) = search(&engine, &position, nodes);
                    is_proven = score.is_proven();
                    let others = &ranked[..ranked.len().min(RANDOM_MOVE_CHOICES)];
                    let other = generator.pick(others).copied();
                    let other = other.filter(|_| generator.below(MOVES_PER_RANDOM_MOVE) == 0);
                    Turn {
                        played: other.unwrap_or(best),
                        found: Some((best, score.0)),
                    }
                }
            };
            position.play(turn.played);
            turns.push(turn);
        }
        let variant = position.lookup.variant;
        Self { variant, turns }
    }

    /// Each position that was searched, with its lesson. The tables must be those of the game's variant.
    pub(super) fn studies(
        &self,
        lookup: &'static LookupTables<Point>,
    ) -> impl Iterator<Item = (Position<Point>, Lesson)> {
        let mut position = Position::new(lookup, BoardSize::STANDARD, [], Colour::Black);
        self.lessons()
            .into_iter()
            .filter_map(move |(played, lesson)| {
                let study = lesson.map(|lesson| (position, lesson));
                position.play(played);
                study
            })
    }

    /// Each move, with the lesson of the position before it if that was searched.
    fn lessons(&self) -> Vec<(Point, Option<Lesson>)> {
        // The chance of the side to move in the position after the turn at hand.
        let mut later: Option<f64> = None;
        let mut lessons = Vec::new();
        for &Turn { played, found } in self.turns.iter().rev() {
            later = later.map(|chance| 1.0 - chance);
            let lesson = found.map(|(best, score)| {
                let own = chance(f64::from(score) / f64::from(Score::PER_LOG_ODDS));
                // What followed says nothing of a proven result, or of a move that was not played.
                let outcome = later.filter(|_| played == best && !Score(score).is_proven());
                Lesson {
                    best: (!Score(score).is_loss()).then_some(best),
                    chance: outcome.map_or(own, |outcome| own + LAMBDA * (outcome - own)),
                }
            });
            later = lesson.map(|lesson| lesson.chance).or(later);
            lessons.push((played, lesson));
        }
        lessons.reverse();
        lessons
    }
}

/// The most promising moves before any search, and the best of them with its score.
fn search(
    engine: &Searcher<Point>,
    position: &Position<Point>,
    nodes: u64,
) -> (Vec<Point>, Point, Score) {
    let mut search = engine.begin(Budget::nodes(nodes), &Untimed);
    let (_, moves) = search.survey(position, &root::choices(position));
    let ranked: Vec<_> = moves.iter().take(ROOT_MOVES).map(|it| it.point).collect();
    let finding = search.deepen(position, &ranked, u8::MAX, &mut |_| {});
    let finding = finding.expect("the board is not full");
    (ranked, finding.point, finding.score)
}

/// A few random stones close together, anywhere on the board, that `judge` finds not too uneven.
pub(super) fn opening(judge: &Searcher<Point>, generator: &mut Generator) -> Vec<Point> {
    const NODES: u64 = 300;
    const MOST_UNEVEN: i32 = 200;
    loop {
        let centre = Point::from_index(generator.below(Point::COUNT as u32) as usize);
        let reach = 2 + generator.below(3) as u8;
        let near = Point::all().filter(|&point| point.distance(centre) <= reach);
        let mut moves: Vec<_> = near.collect();
        generator.shuffle(&mut moves);
        moves.truncate(2 + generator.below(6) as usize);
        let (.., score) = search(judge, &judge.position_after(&moves), NODES);
        if score.0.abs() < MOST_UNEVEN {
            return moves;
        }
    }
}

/// Plays on from `opening` between `engines`, Black's first, until either proves a win or a loss.
/// Returns the winner, or `None` for a draw.
pub(super) fn winner(
    engines: [Searcher<Point>; 2],
    opening: &[Point],
    nodes: u64,
) -> Option<Colour> {
    let mut moves = opening.to_vec();
    while moves.len() < MAX_STONES {
        let mover = Colour::after(moves.len());
        let engine = &engines[mover as usize];
        let position = engine.position_after(&moves);
        if let Verdict::MustBlock(point) = position.verdict() {
            moves.push(point);
            continue;
        }
        let finding = engine.search(&position, Budget::nodes(nodes), &Untimed)?;
        if finding.score.is_proven() {
            return Some(if finding.score.is_loss() {
                !mover
            } else {
                mover
            });
        }
        moves.push(finding.point);
    }
    None
}

pub(super) fn chance(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}
