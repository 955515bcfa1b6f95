//! A searched position, in the form that the network learns from.

use super::games::Lesson;
use crate::engine::network::layout::Part;
use crate::engine::network::{SightId, SightTable, layout};
use crate::engine::position::Position;
use crate::engine::{nearness, root};
use crate::{Colour, Point};

pub(super) struct Example {
    pub(super) mover: Colour,
    /// Where the rows begin that add up to the first layer's bias.
    pub(super) biases: Vec<usize>,
    /// The sights of the empty points: first those of the moves to choose from, then all others that
    /// have a stone in sight.
    pub(super) points: Vec<[SightId; 4]>,
    /// For each move to choose from, the indices of its two weights for nearness.
    pub(super) moves: Vec<[u32; 2]>,
    /// Which of them is the best, unless all lose.
    pub(super) best: Option<usize>,
    /// The mover's chance of winning.
    pub(super) chance: f32,
}

impl Example {
    pub(super) fn new(position: &Position<Point>, sights: &SightTable, lesson: Lesson) -> Self {
        let reach = position.lookup.shapes.reach();
        let see = |point| {
            [0, 1, 2, 3].map(|kind| {
                sights.id(
                    position
                        .lines()
                        .through(point, kind)
                        .pattern()
                        .cut_to(reach),
                    kind,
                )
            })
        };
        let choices = root::choices(position);
        let others = position.empty().without(choices.iter().copied().collect());
        let others = others
            .points()
            .map(see)
            .filter(|sights| sights.iter().any(|it| it.has_stones()));
        let nearness = |&point| {
            // A missing stone adds the same to every move, as it does in play.
            let distance =
                |age: usize| nearness::distance(position.recent()[age].unwrap_or(point), point);
            [0, 1].map(|age| (Part::Nearness.row(age) + distance(age)) as u32)
        };
        let mut points: Vec<_> = choices.iter().copied().map(see).chain(others).collect();
        points.shrink_to_fit();
        Self {
            mover: position.mover(),
            biases: layout::first_biases(position).collect(),
            points,
            moves: choices.iter().map(nearness).collect(),
            best: choices.iter().position(|&point| Some(point) == lesson.best),
            chance: lesson.chance as f32,
        }
    }
}
