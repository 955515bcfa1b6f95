//! Points as the engine holds them, and the arrays that go with each size of board.
//!
//! The search is compiled once for [`Point`] and once for [`WidePoint`], so the 15×15 board pays
//! nothing for the larger ones. A board that does not fill its layout lies at the bottom left.

use std::ops::{BitXorAssign, IndexMut, Shl};

use crate::point::Direction;
use crate::{BoardSize, Intersection, Point};

/// A point of a square layout, as its index: its column × [`PackedPoint::SIDE`] + its row.
pub(crate) trait PackedPoint: Copy + Ord + Send + Sync + 'static {
    const SIDE: u8;
    const COUNT: usize = Self::SIDE as usize * Self::SIDE as usize;
    /// Enough bits for every index, and for one value that is none.
    const INDEX_BITS: u32 = Self::COUNT.ilog2() + 1;

    /// A value for each point.
    type ByPoint<T: Copy + Send + Sync>: Copy
        + Send
        + Sync
        + AsMut<[T]>
        + IndexMut<usize, Output = T>;
    /// A bit for each point.
    type Words: Copy + Default + Send + Sync + AsRef<[u64]> + AsMut<[u64]>;
    /// Two bits for each point of a line.
    type Line: Copy + From<u8> + Into<u64> + Shl<u32, Output = Self::Line> + BitXorAssign;
    /// One for each diagonal.
    type Lines: Copy + Sync + IndexMut<usize, Output = Self::Line>;
    const NO_LINES: Self::Lines;

    fn filled<T: Copy + Send + Sync>(value: T) -> Self::ByPoint<T>;

    fn by_point<T: Copy + Default + Send + Sync>(
        mut value: impl FnMut(Self) -> T,
    ) -> Self::ByPoint<T> {
        let mut values = Self::filled(T::default());
        Self::all().for_each(|point| values[point.index()] = value(point));
        values
    }

    /// `index` must be below [`PackedPoint::COUNT`].
    fn from_index(index: usize) -> Self;

    fn index(self) -> usize;

    fn column(self) -> u8;

    fn row(self) -> u8;

    fn at(column: u8, row: u8) -> Option<Self> {
        let index = usize::from(column) * usize::from(Self::SIDE) + usize::from(row);
        (column < Self::SIDE && row < Self::SIDE).then(|| Self::from_index(index))
    }

    fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::from_index)
    }

    /// The points of a board that fits the layout, in order.
    fn on(size: BoardSize) -> impl Iterator<Item = Self> {
        size.intersections().map(Self::pack)
    }

    fn centre(size: BoardSize) -> Self {
        Self::pack(size.centre())
    }

    fn pack(at: Intersection) -> Self {
        Self::at(at.column(), at.row()).expect("the board fits the layout")
    }

    fn unpack(self) -> Intersection {
        let at = BoardSize::LARGEST.at(self.column(), self.row());
        at.expect("no layout is larger than the largest board")
    }

    /// The next point in `direction`, unless this one is at the edge of the layout.
    fn step(self, direction: Direction) -> Option<Self> {
        Self::at(
            self.column().checked_add_signed(direction.columns)?,
            self.row().checked_add_signed(direction.rows)?,
        )
    }

    /// How many steps away `other` is, diagonal ones included.
    fn distance(self, other: Self) -> u8 {
        let columns = self.column().abs_diff(other.column());
        columns.max(self.row().abs_diff(other.row()))
    }
}

impl PackedPoint for Point {
    const SIDE: u8 = Self::SIZE;

    /// Padded so that no index needs a bounds check.
    type ByPoint<T: Copy + Send + Sync> = [T; 256];
    type Words = [u64; 4];
    type Line = u32;
    type Lines = [u32; 32];
    const NO_LINES: Self::Lines = [0; 32];

    fn filled<T: Copy + Send + Sync>(value: T) -> [T; 256] {
        [value; 256]
    }

    fn from_index(index: usize) -> Self {
        Self::from_index(index)
    }

    fn index(self) -> usize {
        self.index()
    }

    fn column(self) -> u8 {
        self.column()
    }

    fn row(self) -> u8 {
        self.row()
    }
}

/// A point of a board of up to 20×20.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct WidePoint(u16);

impl PackedPoint for WidePoint {
    const SIDE: u8 = 20;

    type ByPoint<T: Copy + Send + Sync> = [T; 400];
    type Words = [u64; 7];
    type Line = u64;
    type Lines = [u64; 39];
    const NO_LINES: Self::Lines = [0; 39];

    fn filled<T: Copy + Send + Sync>(value: T) -> [T; 400] {
        [value; 400]
    }

    fn from_index(index: usize) -> Self {
        debug_assert!(index < Self::COUNT);
        Self(index as u16)
    }

    fn index(self) -> usize {
        self.0.into()
    }

    fn column(self) -> u8 {
        (self.0 / u16::from(Self::SIDE)) as u8
    }

    fn row(self) -> u8 {
        (self.0 % u16::from(Self::SIDE)) as u8
    }
}
