//! Choosing a point with the mouse, a finger or the keys, and playing it.

use egui::Key;
use parlor_gomoku::{Action, Point, Question};

use super::Gomoku;
use super::layout::{Grid, Layout, shifted};
use super::scene::Current;
use crate::prelude::*;

const ARROWS: [(Key, i8, i8); 4] = [
    (Key::ArrowLeft, -1, 0),
    (Key::ArrowRight, 1, 0),
    (Key::ArrowUp, 0, 1),
    (Key::ArrowDown, 0, -1),
];

/// The stone that the player is about to place.
#[derive(Resource, Default)]
pub(super) struct Hand {
    pub(super) over: Option<Point>,
    /// Whether it was put there by a tap or a key, and waits there to be confirmed.
    pub(super) is_poised: bool,
}

impl Hand {
    /// A stone that waited for a second tap must not be played on a board that has changed.
    pub(super) fn let_go(&mut self) {
        self.over.take_if(|_| self.is_poised);
    }

    /// Follows the mouse or a finger, and names the point that it plays.
    fn follow_pointer(&mut self, grid: &Grid, stage: &Stage) -> Option<Point> {
        let pointer = stage.pointer();
        let place = pointer.interact_pointer_pos().or(pointer.hover_pos());
        let under = place.and_then(|place| grid.point_at(place));
        if stage.is_touch() {
            let again = pointer.clicked() && self.over == under;
            if pointer.clicked() || pointer.dragged() {
                (self.over, self.is_poised) = (under, true);
            }
            return under.filter(|_| again);
        }
        let moved = stage
            .ctx()
            .input(|input| input.pointer.delta() != egui::Vec2::ZERO);
        // A hand that slips while it clicks still means the point, unless it has left it.
        let played = pointer.clicked() || pointer.drag_stopped() && self.over == under;
        if (moved || !self.is_poised || played) && !pointer.dragged() {
            (self.over, self.is_poised) = (under, false);
        }
        under.filter(|_| played)
    }

    /// Follows the keys, and names the point that they play. They start from the `last` move.
    fn follow_keys(&mut self, last: Option<Point>, stage: &Stage) -> Option<Point> {
        let confirms = stage.pressed(Key::Enter) || stage.pressed(Key::Space);
        let arrow = ARROWS.into_iter().find(|&(key, ..)| stage.pressed(key));
        let from = self.over.or(last).unwrap_or(Point::CENTRE);
        let to = match arrow {
            Some((_, right, up)) => shifted(from, right, up).unwrap_or(from),
            None if confirms && self.over.is_none() => from,
            None => return self.over.filter(|_| confirms),
        };
        (self.over, self.is_poised) = (Some(to), true);
        None
    }
}

/// Whether the person at this screen is asked for a stone.
pub(super) fn may_place(table: &Table<Gomoku>, current: &Current) -> bool {
    let question = current.view.prompt.map(|prompt| prompt.question);
    table.my_turn()
        && matches!(
            question,
            Some(Question::Move | Question::OpeningStone { .. })
        )
}

pub(super) fn follow_player(
    mut table: Table<Gomoku>,
    mut hand: ResMut<Hand>,
    current: Res<Current>,
    stage: Res<Stage>,
) {
    if !may_place(&table, &current) {
        return;
    }
    let last = current.view.stones.last().map(|stone| stone.point);
    let pointed = hand.follow_pointer(&Layout::new(stage.rect()).grid, &stage);
    let played = pointed.or_else(|| hand.follow_keys(last, &stage));
    // A forbidden point goes to the rules, whose refusal gives the reason.
    if let Some(point) = played.filter(|&point| current.view.board()[point].is_none()) {
        table.act(Action::Place(point));
    }
}
