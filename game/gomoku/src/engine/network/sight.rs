//! The network's input: what an empty point sees along one line.

use std::collections::HashMap;

use super::layout::{Part, Role, arms, pairs_of_arms};
use crate::engine::pattern::Pattern;
use crate::engine::shape::{Shape, ShapeTable};
use crate::{Colour, Variant};

/// The number of a [`Sight`] in its [`SightTable`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::engine) struct SightId(u16);

impl SightId {
    /// No stone in sight, which adds nothing to a point's features.
    pub(in crate::engine) const NOTHING: Self = Self(0);

    #[cfg(any(test, feature = "training"))]
    pub(in crate::engine) fn has_stones(self) -> bool {
        self.index() / 2 != 0
    }

    pub(in crate::engine) fn index(self) -> usize {
        self.0.into()
    }
}

/// All that the network is told of a [`Pattern`]. Each field has Black's view and then White's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Sight {
    shapes: [u8; 2],
    two_places: [u16; 2],
    three_places: [u16; 2],
}

/// Numbers the few thousand different sights, on straight lines and on diagonals.
pub(in crate::engine) struct SightTable {
    variant: Variant,
    /// By pattern, its index in `sights`. A [`SightId`] is twice that, plus one on a diagonal.
    indices: Box<[u16; Pattern::COUNT]>,
    sights: Vec<Option<Sight>>,
}

impl SightTable {
    pub(in crate::engine) fn new(variant: Variant, shapes: &ShapeTable) -> Self {
        let indices = vec![0; Pattern::COUNT].try_into();
        let mut table = Self {
            variant,
            indices: indices.expect("the length is that of the array"),
            sights: vec![None],
        };
        let mut known = HashMap::new();
        for pattern in Pattern::fullest_first(shapes.reach()).filter(|it| it.has_stones(4)) {
            let places =
                |reach| [Colour::Black, Colour::White].map(|it| places(pattern, it, reach));
            let sight = Sight {
                shapes: shapes.look_up(pattern).map(|shape| shape as u8),
                two_places: places(2),
                three_places: places(3),
            };
            table.indices[pattern.index()] = *known.entry(sight).or_insert_with(|| {
                table.sights.push(Some(sight));
                (table.sights.len() - 1) as u16
            });
        }
        table
    }

    /// The sight of a pattern, cut to the reach of the shapes, on a line of this `kind`.
    #[inline(always)]
    pub(in crate::engine) fn id(&self, pattern: Pattern, kind: usize) -> SightId {
        SightId(self.indices[pattern.index()] << 1 | (kind / 2) as u16)
    }

    pub(in crate::engine) fn ids(&self) -> impl Iterator<Item = SightId> + use<> {
        (0..2 * self.sights.len() as u16).map(SightId)
    }

    /// Where the rows of weights begin that add up to what a sight gives `colour`'s features.
    pub(in crate::engine) fn rows(&self, id: SightId, colour: Colour) -> Vec<usize> {
        let Some(sight) = self.sights[id.index() / 2] else {
            return Vec::new();
        };
        let [own, other] = [colour, !colour].map(|it| usize::from(sight.shapes[it as usize]));
        let [two, three] =
            [sight.two_places, sight.three_places].map(|it| usize::from(it[colour as usize]));
        let mut rows = vec![
            Part::BothShapes.row(own * Shape::COUNT + other),
            Part::TwoPlaces.row(id.index() % 2 * pairs_of_arms(2) + two),
            Part::ThreePlaces.row(three),
        ];
        for &role in Role::all_of(self.variant, colour) {
            rows.push(Part::OwnShape.row(role as usize * Shape::COUNT + own));
            rows.push(Part::OtherShape.row(role as usize * Shape::COUNT + other));
        }
        rows
    }
}

/// A number below [`pairs_of_arms`] for what `colour` sees up to `reach` on both sides.
fn places(pattern: Pattern, colour: Colour, reach: u32) -> u16 {
    let [below, above] = [-1, 1].map(|way: i32| {
        let mut number = 0;
        for distance in 1..=reach {
            let choice =
                match pattern.at(Pattern::CENTRE.wrapping_add_signed(way * distance as i32)) {
                    0b11 => break,
                    0b00 => 0,
                    stone => 1 + usize::from(stone != 1 << colour as u32),
                };
            number += 1 + choice * arms(reach - distance);
        }
        number
    });
    let (low, high) = (below.min(above), below.max(above));
    (high * (high + 1) / 2 + low) as u16
}
