//! The board as bitboards: one integer for each row, column and diagonal.

use super::packed_point::PackedPoint;
use super::pattern::Pattern;
use crate::board::Surface;
use crate::point::Direction;
use crate::{BoardSize, Colour};

/// Indexed by the kind of line (column, row or either diagonal) and then by the line. Each place on
/// a line takes two bits, the complement of those in a [`Pattern`]. So the zeros that a shift
/// brings in mean "off the board".
#[derive(Clone, Copy)]
pub(super) struct Bitboards<P: PackedPoint>([P::Lines; 4]);

/// One of the lines through a point, shifted so that the point is at a fixed place.
#[derive(Clone, Copy)]
pub(super) struct LineView<P> {
    /// The point is at place `2 * Pattern::CENTRE`, so one right shift gives the pattern around any
    /// of its neighbours.
    places: u64,
    point: P,
    /// How a point's index changes with one step along the line.
    stride: u8,
}

/// An empty point whose surroundings on one line have changed.
pub(super) struct Neighbour<P> {
    pub(super) point: P,
    pub(super) kind: usize,
    pub(super) pattern: Pattern,
}

/// Which line of `kind` a point is on, and its place in that line.
fn locate<P: PackedPoint>(point: P, kind: usize) -> (usize, u32) {
    let (column, row) = (point.column(), point.row());
    let (line, place) = match kind {
        0 => (column, row),
        1 => (row, column),
        2 => (column + (P::SIDE - 1) - row, column),
        _ => (column + row, column),
    };
    (line.into(), place.into())
}

impl<P: PackedPoint> Bitboards<P> {
    pub(super) fn new(size: BoardSize) -> Self {
        let mut boards = Self([P::NO_LINES; 4]);
        P::on(size).for_each(|point| boards.toggle(point, 0b11));
        boards
    }

    /// `point` must be empty.
    pub(super) fn add(&mut self, colour: Colour, point: P) {
        self.toggle(point, 1 << colour as u8);
    }

    #[inline]
    pub(super) fn through(&self, point: P, kind: usize) -> LineView<P> {
        let (line, place) = locate(point, kind);
        let bits: u64 = self.0[kind][line].into();
        LineView {
            places: !(bits << (4 * Pattern::CENTRE) >> (2 * place)),
            point,
            stride: [1, P::SIDE, P::SIDE + 1, P::SIDE - 1][kind],
        }
    }

    /// The empty points in line with `point` and up to `reach` from it. Each comes with the kind of
    /// that line, and its own pattern along it, cut to `reach`.
    #[inline(always)]
    pub(super) fn neighbours(&self, point: P, reach: u32) -> impl Iterator<Item = Neighbour<P>> {
        let line = |kind| self.through(point, kind);
        let lines = [line(0), line(1), line(2), line(3)];
        // One loop over all four lines has only one end to mispredict. A place takes two bits, so two
        // lines interleave in each half of the mask.
        let empty = |kind: usize| u64::from(lines[kind].pattern().empty_mask(reach));
        let mut empty = empty(0) | empty(1) << 1 | empty(2) << 32 | empty(3) << 33;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let bit = empty.trailing_zeros();
                empty &= empty.checked_sub(1)?;
                let (kind, place) = ((bit & 1 | bit >> 4 & 2) as usize, bit % 32 / 2);
                Some(Neighbour {
                    point: lines[kind].point_at(place),
                    kind,
                    pattern: lines[kind].pattern_at(place).cut_to(reach),
                })
            },
        )
    }

    #[inline]
    fn toggle(&mut self, point: P, bits: u8) {
        for (kind, lines) in self.0.iter_mut().enumerate() {
            let (line, place) = locate(point, kind);
            lines[line] ^= P::Line::from(bits) << (2 * place);
        }
    }

    fn bits(&self, point: P) -> u64 {
        let column: u64 = self.0[0][point.column().into()].into();
        column >> (2 * point.row()) & 0b11
    }
}

impl<P: PackedPoint> Surface for Bitboards<P> {
    type Point = P;

    fn colour_at(&self, point: P) -> Option<Colour> {
        match self.bits(point) {
            0b10 => Some(Colour::Black),
            0b01 => Some(Colour::White),
            _ => None,
        }
    }

    fn step(&self, point: P, direction: Direction) -> Option<P> {
        point.step(direction).filter(|&next| self.bits(next) != 0)
    }

    fn with(&self, colour: Colour, point: P) -> Self {
        let mut boards = *self;
        boards.add(colour, point);
        boards
    }
}

impl<P: PackedPoint> LineView<P> {
    /// The pattern around the line's own point.
    pub(super) fn pattern(self) -> Pattern {
        self.pattern_at(Pattern::CENTRE)
    }

    /// The pattern around another `place` of [`LineView::pattern`].
    pub(super) fn pattern_at(self, place: u32) -> Pattern {
        Pattern((self.places >> (2 * place)) as u32)
    }

    /// The point at `place` in [`LineView::pattern`]. The place must be on the board.
    pub(super) fn point_at(self, place: u32) -> P {
        let steps = (place as usize).wrapping_sub(Pattern::CENTRE as usize);
        let offset = steps.wrapping_mul(self.stride.into());
        P::from_index(self.point.index().wrapping_add(offset))
    }
}
