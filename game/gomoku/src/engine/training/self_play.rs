//! The engine's games against itself.

use parlor_rules::{Generator, Untimed};

use super::{Player, SCORE_PER_LOG_ODDS, chance};
use crate::engine::knowledge::Knowledge;
use crate::engine::position::Position;
use crate::engine::tactics::Standing;
use crate::engine::{Budget, root};
use crate::{Colour, Point, Stone};

/// A game this long is a draw.
const MAX_STONES: usize = 130;
/// One move in so many is a random one of the most promising, as a search meets such positions.
const MOVES_PER_SLIP: u32 = 8;
/// How much of a position's target comes from the positions after it: the λ of TD(λ).
const HINDSIGHT: f64 = 0.6;

/// A position and what searching it showed.
pub(super) struct Lesson {
    moves: Vec<Point>,
    /// `None` if every move loses.
    pub(super) best: Option<Point>,
    /// The mover's chance of winning.
    pub(super) chance: f64,
}

impl Lesson {
    pub(super) fn position(&self, knowledge: &'static Knowledge) -> Position {
        position(knowledge, &self.moves)
    }
}

fn position(knowledge: &'static Knowledge, moves: &[Point]) -> Position {
    let stones: Vec<_> = Stone::alternating(moves).collect();
    Position::new(knowledge, &stones, Colour::after(moves.len()))
}

/// A few stones close together, anywhere on the board, that `judge` finds roughly even.
pub(super) fn opening(judge: Player, generator: &mut Generator) -> Vec<Point> {
    let mut engine = judge.engine(generator);
    loop {
        let centre = Point::from_index(generator.below(Point::COUNT as u32) as usize);
        let mut moves: Vec<_> = Point::all()
            .filter(|point| point.distance(centre) <= 3)
            .collect();
        generator.shuffle(&mut moves);
        moves.truncate(2 + generator.below(6) as usize);
        let analysis = engine.search(&position(judge.0, &moves), Budget::nodes(2000), &Untimed);
        if analysis.is_some_and(|analysis| analysis.score.0.abs() < 120) {
            return moves;
        }
    }
}

/// The result of a game between `players`, by colour, ended at the first proof.
pub(super) fn winner(
    players: [Player; 2],
    opening: &[Point],
    nodes: u64,
    generator: &mut Generator,
) -> Option<Colour> {
    let mut engines = players.map(|player| player.engine(generator));
    let mut moves = opening.to_vec();
    while moves.len() < MAX_STONES {
        let mover = Colour::after(moves.len());
        let engine = &mut engines[mover as usize];
        let position = position(engine.knowledge, &moves);
        if let Standing::MustBlock(point) = position.standing() {
            moves.push(point);
            continue;
        }
        let analysis = engine.search(&position, Budget::nodes(nodes), &Untimed)?;
        if analysis.score.is_proven() {
            return Some(if analysis.score.is_loss() {
                !mover
            } else {
                mover
            });
        }
        moves.push(analysis.point);
    }
    None
}

/// The open positions of one game.
pub(super) fn lessons(player: Player, nodes: u64, generator: &mut Generator) -> Vec<Lesson> {
    let mut moves = opening(player, generator);
    let mut engine = player.engine(generator);
    let mut position = position(player.0, &moves);
    let mut played = Vec::new();
    while moves.len() < MAX_STONES {
        let point = match position.standing() {
            Standing::Wins { .. } | Standing::Loses { .. } => break,
            Standing::MustBlock(point) => point,
            Standing::Open => {
                let analysis = engine.search(&position, Budget::nodes(nodes), &Untimed);
                let analysis = analysis.expect("the board is not full");
                let lesson = Lesson {
                    moves: moves.clone(),
                    best: (!analysis.score.is_loss()).then_some(analysis.point),
                    chance: chance(f64::from(analysis.score.0) / SCORE_PER_LOG_ODDS),
                };
                let mut slips = root::choices(&position);
                slips.truncate(6);
                let slips = generator
                    .pick(&slips)
                    .filter(|_| generator.below(MOVES_PER_SLIP) == 0);
                let point = slips.copied().unwrap_or(analysis.point);
                played.push((lesson, point == analysis.point));
                point
            }
        };
        moves.push(point);
        position.play(point);
    }
    for later in (1..played.len()).rev() {
        let (next_stones, next_chance) = (played[later].0.moves.len(), played[later].0.chance);
        if let (lesson, true) = &mut played[later - 1] {
            let same_mover = (next_stones - lesson.moves.len()).is_multiple_of(2);
            let outcome = if same_mover {
                next_chance
            } else {
                1.0 - next_chance
            };
            lesson.chance += HINDSIGHT * (outcome - lesson.chance);
        }
    }
    played.into_iter().map(|(lesson, _)| lesson).collect()
}
