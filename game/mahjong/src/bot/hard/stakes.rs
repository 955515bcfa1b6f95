//! What each end of the hand is worth to a seat. That is its points, until the last hands of a match,
//! when finishing first counts too.

use parlor_rules::Seat;

use super::network::exp;
use super::reading::rivals;
use crate::{BySeat, View, payments};

/// The standings count in this many hands at the end of a match.
const LATE_HANDS: u8 = 3;
/// What winning the match is worth then.
const POINTS_FOR_FIRST: f32 = 150.0;
/// A lead of this many points multiplies the odds of finishing first by e, with one hand to come.
const SWING_OF_A_HAND: f32 = 21.0;
/// A rival's win is taken to score one of these, and is self-drawn this often.
const USUAL_POINTS: [u16; 4] = [8, 10, 13, 20];
const SELF_DRAWN: f32 = 0.3;

/// Worths are in points, and are measured from that of an ordinary win by a rival.
pub(super) struct Stakes {
    seat: Seat,
    rivals: Vec<Seat>,
    /// Late in a match: the totals, and how far the hands after this one could move them.
    standings: Option<(BySeat<i32>, f32)>,
    losing: f32,
}

impl Stakes {
    /// The stakes of the match as it stands.
    pub(super) fn of_match(view: &View, seat: Seat) -> Self {
        let to_come = view.options.hands.saturating_sub(view.board.number);
        let swing = (SWING_OF_A_HAND * f32::from(to_come).sqrt()).max(0.5);
        let is_late = to_come < LATE_HANDS && view.board.number > 1;
        Self::new(view, seat, is_late.then_some((view.scores, swing)))
    }

    /// The stakes of the hand by itself.
    pub(super) fn of_hand(view: &View, seat: Seat) -> Self {
        Self::new(view, seat, None)
    }

    fn new(view: &View, seat: Seat, standings: Option<(BySeat<i32>, f32)>) -> Self {
        let mut stakes = Self {
            seat,
            rivals: rivals(view).collect(),
            standings,
            losing: 0.0,
        };
        stakes.losing = mean(stakes.rivals.iter().map(|&winner| {
            let others = stakes.rivals.iter().copied().filter(|&it| it != winner);
            let givers = others.chain([seat]);
            let on_discard = mean(givers.map(|from| stakes.usual_win(winner, Some(from))));
            SELF_DRAWN * stakes.usual_win(winner, None) + (1.0 - SELF_DRAWN) * on_discard
        }));
        stakes
    }

    /// What it is worth to win for so many points, on the discard of `from` or else by drawing.
    pub(super) fn winning(&self, points: u16, from: Option<Seat>) -> f32 {
        self.worth(payments(self.seat, from, points)) - self.losing
    }

    /// The same on a discard, whoever makes it.
    pub(super) fn winning_on_discard(&self, points: u16) -> f32 {
        match self.standings {
            None => self.winning(points, Some(self.rivals[0])),
            Some(_) => mean(self.rivals.iter().map(|&it| self.winning(points, Some(it)))),
        }
    }

    /// What it costs to give `winner` its tile. It is never a gain: the bot throws no hand.
    pub(super) fn dealing_in(&self, winner: Seat) -> f32 {
        (self.losing - self.usual_win(winner, Some(self.seat))).max(0.0)
    }

    fn usual_win(&self, winner: Seat, from: Option<Seat>) -> f32 {
        let wins = USUAL_POINTS.into_iter();
        mean(wins.map(|points| self.worth(payments(winner, from, points))))
    }

    fn worth(&self, payments: BySeat<i32>) -> f32 {
        let first = self.standings.map_or(0.0, |(scores, swing)| {
            let total = |seat| scores[seat].saturating_add(payments[seat]) as f32;
            let odds = |&rival: &Seat| exp((total(rival) - total(self.seat)) / swing);
            1.0 / (1.0 + self.rivals.iter().map(odds).sum::<f32>())
        });
        payments[self.seat] as f32 + POINTS_FOR_FIRST * first
    }
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
    sum / count
}
