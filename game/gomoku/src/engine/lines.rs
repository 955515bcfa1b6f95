//! The board as its rows, columns and diagonals.

use super::window::Window;
use crate::{Point, Stone};

/// How a point's index changes with one step along each kind of line.
const STRIDES: [u8; 4] = [1, 15, 16, 14];

/// For each kind of line, each line's places, written as in a [`Window`].
#[derive(Clone)]
pub(super) struct Lines([[u32; 32]; 4]);

/// One of the lines through a point, seen from that point.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// The point is at twice [`Window::CENTRE`], so the window of any neighbour is a shift away.
    places: u64,
    point: Point,
    stride: u8,
}

/// Which line of `kind` a point is on, and its place in that line.
fn locate(point: Point, kind: usize) -> (usize, u32) {
    let (column, row) = (point.column(), point.row());
    let (line, place) = match kind {
        0 => (column, row),
        1 => (row, column),
        2 => (column + (Point::SIZE - 1) - row, column),
        _ => (column + row, column),
    };
    (line.into(), place.into())
}

impl Lines {
    pub(super) fn new() -> Self {
        let mut kinds = [[u32::MAX; 32]; 4];
        for point in Point::all() {
            for (kind, lines) in kinds.iter_mut().enumerate() {
                let (line, place) = locate(point, kind);
                lines[line] &= !(3 << (2 * place));
            }
        }
        Self(kinds)
    }

    pub(super) fn add(&mut self, stone: Stone) {
        for (kind, lines) in self.0.iter_mut().enumerate() {
            let (line, place) = locate(stone.point, kind);
            lines[line] |= 1 << (2 * place + stone.colour as u32);
        }
    }

    #[inline]
    pub(super) fn through(&self, point: Point, kind: usize) -> Line {
        let (line, place) = locate(point, kind);
        // Shifting the complement brings in places that are off the board.
        let free = u64::from(!self.0[kind][line]) << (4 * Window::CENTRE) >> (2 * place);
        Line {
            places: !free,
            point,
            stride: STRIDES[kind],
        }
    }
}

impl Line {
    /// The window around the line's own point.
    pub(super) fn window(self) -> Window {
        self.window_at(Window::CENTRE)
    }

    /// The window around another `place` of [`Line::window`].
    pub(super) fn window_at(self, place: u32) -> Window {
        Window((self.places >> (2 * place)) as u32)
    }

    /// The point at a `place` of [`Line::window`] that is on the board.
    pub(super) fn point_at(self, place: u32) -> Point {
        let offset = (place as u8)
            .wrapping_sub(Window::CENTRE as u8)
            .wrapping_mul(self.stride);
        Point::from_index(u8::from(self.point).wrapping_add(offset).into())
    }
}
