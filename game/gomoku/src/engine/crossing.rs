//! The four shapes that meet at a point, and the threat that they add up to.

use super::shape::Shape;

/// What a stone of one colour would make on each of the four lines through a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Crossing(pub(super) u16);

/// The class of a move, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Threat {
    Nothing,
    Three,
    DoubleThree,
    Four,
    /// A four that also builds a two or a closed three, and so may lead on to another.
    FourAndMore,
    FourThree,
    /// An open four or two fours: five on the next move.
    OpenFour,
    Five,
}

impl Threat {
    pub(super) const COUNT: usize = Self::Five as usize + 1;
}

impl Crossing {
    /// Dead on every line, as a taken point is.
    pub(super) const DEAD: Self = Self(0);

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn along(self, line: usize) -> Shape {
        Shape::from_bits(self.index() >> (4 * line))
    }

    pub(super) fn with(self, line: usize, shape: Shape) -> Self {
        Self(self.0 & !(15 << (4 * line)) | (shape as u16) << (4 * line))
    }

    pub(super) fn shapes(self) -> [Shape; 4] {
        [0, 1, 2, 3].map(|line| self.along(line))
    }

    /// The crossing of the same shapes with the least index: the best is on the first line.
    pub(super) fn sorted(self) -> Self {
        let mut shapes = self.shapes();
        shapes.sort_unstable();
        Self(
            shapes
                .into_iter()
                .fold(0, |code, shape| code << 4 | shape as u16),
        )
    }

    /// Whether renju may forbid this to Black. Only a double three can turn out to be allowed.
    pub(super) fn looks_forbidden(self) -> bool {
        let fours = self.at_least(Shape::Four);
        let threes = self.at_least(Shape::Three) - fours;
        let foul = fours >= 2 || threes >= 2 || self.shapes().contains(&Shape::Foul);
        foul && self.at_least(Shape::Five) == 0
    }

    /// A `restricted` colour gains nothing from a second three or four.
    pub(super) fn threat(self, restricted: bool) -> Threat {
        let shapes @ [best, second, ..] = self.sorted().shapes();
        match best {
            Shape::Five => Threat::Five,
            _ if restricted && (second >= Shape::Four || shapes.contains(&Shape::Foul)) => {
                Threat::Nothing
            }
            Shape::OpenFour => Threat::OpenFour,
            Shape::Four if second == Shape::Four => Threat::OpenFour,
            Shape::Four if second >= Shape::Three => Threat::FourThree,
            Shape::Four if second >= Shape::Two => Threat::FourAndMore,
            Shape::Four => Threat::Four,
            _ if second >= Shape::Three && !restricted => Threat::DoubleThree,
            Shape::Three | Shape::WideThree => Threat::Three,
            _ => Threat::Nothing,
        }
    }

    fn at_least(self, least: Shape) -> usize {
        self.shapes()
            .iter()
            .filter(|&&shape| shape >= least)
            .count()
    }
}
