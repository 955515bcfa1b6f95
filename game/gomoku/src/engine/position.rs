//! A position whose shapes and threats are updated incrementally with each stone.

use std::mem;

use super::crossing::{Crossing, Threat};
use super::lines::Bitboards;
use super::lookup::LookupTables;
use super::packed_point::PackedPoint;
use super::point_set::PointSet;
use super::shape::Shape;
use super::simd::vectorised;
use crate::{BoardSize, Colour};

/// Five points each way along four lines.
const MOST_NEIGHBOURS: usize = 40;

/// The search copies the position for each move (copy-make), so there is no undo.
#[derive(Clone, Copy)]
pub(super) struct Position<P: PackedPoint> {
    pub(super) lookup: &'static LookupTables<P>,
    mover: Colour,
    lines: Bitboards<P>,
    /// Indexed by point and then by colour.
    crossings: P::ByPoint<[Crossing; 2]>,
    /// The empty points, by colour and by the threat that a stone there would make.
    threats: [[PointSet<P>; Threat::COUNT]; 2],
    size: BoardSize,
    empty: PointSet<P>,
    near_stones: PointSet<P>,
    /// The last stone, then the one before it.
    recent: [Option<P>; 2],
    key: u64,
}

impl<P: PackedPoint> Position<P> {
    /// `stones` must be on different points.
    pub(super) fn new(
        lookup: &'static LookupTables<P>,
        size: BoardSize,
        stones: impl IntoIterator<Item = (Colour, P)>,
        mover: Colour,
    ) -> Self {
        let mut position = Self {
            lookup,
            mover,
            lines: Bitboards::new(size),
            crossings: P::filled([Crossing::DEAD; 2]),
            threats: Default::default(),
            size,
            empty: P::on(size).collect(),
            near_stones: PointSet::default(),
            recent: [None; 2],
            key: 0,
        };
        let shapes = &lookup.shapes;
        for point in P::on(size) {
            let mut crossings = [Crossing::DEAD; 2];
            for kind in 0..4 {
                let pattern = position.lines.through(point, kind).pattern();
                crossings = along(
                    crossings,
                    kind,
                    shapes.look_up(pattern.cut_to(shapes.reach())),
                );
            }
            position.crossings[point.index()] = crossings;
            position.move_threats(point, [Threat::Nothing; 2], lookup.threats(crossings));
        }
        for (colour, point) in stones {
            position.mover = colour;
            position.play(point);
        }
        position.mover = mover;
        position
    }

    /// Puts the mover's stone on an empty point.
    pub(super) fn play(&mut self, point: P) {
        vectorised!(self.lookup.instructions, self.add_stone(point));
    }

    #[inline(always)]
    fn add_stone(&mut self, point: P) {
        let (lookup, colour) = (self.lookup, self.mover);
        self.lines.add(colour, point);
        self.empty.remove(point);
        self.near_stones = self.near_stones | lookup.neighbours[point.index()];
        self.key ^= lookup.keys[point.index()][colour as usize];
        self.recent = [Some(point), self.recent[0]];
        self.mover = !colour;

        let taken = mem::replace(&mut self.crossings[point.index()], [Crossing::DEAD; 2]);
        self.move_threats(point, lookup.threats(taken), [Threat::Nothing; 2]);
        // Few neighbours' threats change, and which do cannot be predicted. So they are listed without
        // a branch: each is written down, and overwritten by the next unless it changed.
        let mut changes = [(point, [Threat::Nothing; 2], [Threat::Nothing; 2]); MOST_NEIGHBOURS];
        let mut count = 0;
        for neighbour in self.lines.neighbours(point, lookup.shapes.reach()) {
            let crossings = &mut self.crossings[neighbour.point.index()];
            let old = lookup.threats(*crossings);
            let shapes = lookup.shapes.look_up(neighbour.pattern);
            *crossings = along(*crossings, neighbour.kind, shapes);
            let new = lookup.threats(*crossings);
            changes[count] = (neighbour.point, old, new);
            count += usize::from((old[0] != new[0]) | (old[1] != new[1]));
        }
        for &(point, old, new) in &changes[..count] {
            self.move_threats(point, old, new);
        }
    }

    pub(super) fn after(&self, point: P) -> Self {
        let mut next = *self;
        next.play(point);
        next
    }

    pub(super) fn after_pass(&self) -> Self {
        Self {
            recent: [None, self.recent[0]],
            mover: !self.mover,
            ..*self
        }
    }

    /// Moves a point from each colour's `old` set of threats to its `new` one.
    #[inline(always)]
    fn move_threats(&mut self, point: P, old: [Threat; 2], new: [Threat; 2]) {
        for (colour, threats) in self.threats.iter_mut().enumerate() {
            threats[old[colour] as usize].toggle(point);
            threats[new[colour] as usize].toggle(point);
        }
    }

    pub(super) fn lines(&self) -> &Bitboards<P> {
        &self.lines
    }

    pub(super) fn mover(&self) -> Colour {
        self.mover
    }

    pub(super) fn centre(&self) -> P {
        P::centre(self.size)
    }

    pub(super) fn on_board(&self) -> PointSet<P> {
        P::on(self.size).collect()
    }

    pub(super) fn empty(&self) -> PointSet<P> {
        self.empty
    }

    pub(super) fn recent(&self) -> [Option<P>; 2] {
        self.recent
    }

    /// A hash of the stones and the mover.
    pub(super) fn key(&self) -> u64 {
        match self.mover {
            Colour::Black => self.key,
            Colour::White => !self.key,
        }
    }

    /// The key of [`Position::after`], at a fraction of its cost.
    pub(super) fn key_after(&self, point: P) -> u64 {
        !self.key() ^ self.lookup.keys[point.index()][self.mover as usize]
    }

    pub(super) fn crossing(&self, point: P, colour: Colour) -> Crossing {
        self.crossings[point.index()][colour as usize]
    }

    /// The threat that a stone of `colour` would make on `point`.
    pub(super) fn threat(&self, point: P, colour: Colour) -> Threat {
        self.lookup.threat(colour, self.crossing(point, colour))
    }

    /// The points where `colour` would make exactly this threat. Not valid for [`Threat::Nothing`].
    pub(super) fn threats(&self, colour: Colour, threat: Threat) -> PointSet<P> {
        self.threats[colour as usize][threat as usize]
    }

    /// The points where `colour` would make `least` or any stronger threat.
    pub(super) fn threats_from(&self, colour: Colour, least: Threat) -> PointSet<P> {
        let sets = self.threats[colour as usize][least as usize..].iter();
        sets.fold(PointSet::default(), |all, &set| all | set)
    }

    pub(super) fn best_threat(&self, colour: Colour) -> Threat {
        use Threat::*;
        let strongest_first = [
            Five,
            OpenFour,
            FourThree,
            FourAndMore,
            Four,
            DoubleThree,
            Three,
        ];
        let mut threats = strongest_first.into_iter();
        let best = threats.find(|&threat| !self.threats(colour, threat).is_empty());
        best.unwrap_or(Nothing)
    }

    /// The empty points that are near enough to a stone to be worth trying.
    pub(super) fn candidates(&self) -> PointSet<P> {
        self.empty & self.near_stones
    }

    /// Whether `colour` may play an empty point.
    pub(super) fn allows(&self, point: P, colour: Colour) -> bool {
        let judge = || self.lookup.variant.forbids(&self.lines, colour, point);
        let is_suspect =
            self.lookup.variant.restricts(colour) && self.crossing(point, colour).looks_forbidden();
        !is_suspect || judge().is_none()
    }

    /// The empty points on one line through `point`, each with the shape that `colour` would make
    /// on `point` once a stone of `added` lay there.
    pub(super) fn shapes_after(
        &self,
        point: P,
        kind: usize,
        colour: Colour,
        added: Colour,
    ) -> impl Iterator<Item = (P, Shape)> {
        let (line, shapes) = (self.lines.through(point, kind), &self.lookup.shapes);
        let pattern = line.pattern().cut_to(shapes.reach());
        // Only in caro does a stone just past the end of a five matter to the other colour.
        let reach = 4 + u32::from(self.lookup.variant.is_caro());
        pattern.empty_places(reach).map(move |place| {
            let shapes = shapes.look_up(pattern.with(place, added));
            (line.point_at(place), shapes[colour as usize])
        })
    }
}

/// Both colours' crossings, with new `shapes` on one `kind` of line.
#[inline(always)]
fn along(crossings: [Crossing; 2], kind: usize, shapes: [Shape; 2]) -> [Crossing; 2] {
    [0, 1].map(|colour| crossings[colour].with(kind, shapes[colour]))
}

#[cfg(test)]
mod tests {
    use parlor_rules::{Generator, Seed};

    use super::*;
    use crate::engine::lookup::Tabled;
    use crate::engine::packed_point::WidePoint;
    use crate::{Grid, Placement, Point, Variant};

    fn check_against_the_rules<P: Tabled>(size: &str, variant: Variant, generator: &mut Generator) {
        let size: BoardSize = size.parse().unwrap();
        let mut position = Position::new(LookupTables::of(variant), size, [], Colour::Black);
        let (mut grid, mut points) = (Grid::new(size), Vec::from_iter(P::on(size)));
        generator.shuffle(&mut points);
        for (count, &played) in (1..).zip(&points[..size.area() * 2 / 3]) {
            grid.set(played.unpack(), Some(position.mover()));
            let key = position.key_after(played);
            position.play(played);
            assert_eq!(position.key(), key);
            let stones = points[count..]
                .iter()
                .flat_map(|&at| [Colour::Black, Colour::White].map(|c| (at, c)));
            for (point, colour) in stones {
                let stone = Placement::new(colour, point.unpack());
                let fives = position.threats(colour, Threat::Five);
                assert_eq!(fives.contains(point), grid.wins(variant, stone));
                assert_eq!(
                    position.allows(point, colour),
                    grid.forbids(variant, stone).is_none()
                );
            }
        }
    }

    #[test]
    fn tables_agree_with_the_rules_on_every_five_and_forbidden_point() {
        let generator = &mut Generator::new(Seed::from(1));
        for variant in Variant::all() {
            for size in ["15", "15", "15", "15", "15", "15", "9x13"] {
                check_against_the_rules::<Point>(size, variant, generator);
            }
            for size in ["20", "19", "20x12"] {
                check_against_the_rules::<WidePoint>(size, variant, generator);
            }
        }
    }
}
