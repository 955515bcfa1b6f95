//! What a position is worth in each round of the hand, given what the next tile could make of it.
//!
//! A round is the three rivals' discards and then this seat's draw. All rounds are worked on at once,
//! in arrays that the compiler turns into vector instructions.

use std::array::from_fn;

use super::reading::{ROUNDS, Reading};

type ByRound = [f32; ROUNDS];

/// The worth that a seat expects from its own wins, at the start of each round and after the last.
#[derive(Clone, Copy, Default)]
pub(super) struct Values([f32; ROUNDS + 1]);

impl Values {
    pub(super) fn at(&self, round: u8) -> f32 {
        self.0[usize::from(round)]
    }
}

/// One way in which a tile can change a position.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// The place of the new position's values.
    pub(super) to: usize,
    /// In one round.
    pub(super) chance: f32,
    /// How much of the lesser of the two positions' values is added to the greater. It stands for the
    /// targets that the search drops at this step, though the hand could keep them.
    pub(super) overlap: f32,
}

/// The chance of winning in one way in a round, and that chance times what it is worth.
#[derive(Clone, Copy, Default)]
pub(super) struct Wins {
    chance: f32,
    worth: f32,
}

impl Wins {
    pub(super) fn add(&mut self, chance: f32, worth: f32) {
        self.chance += chance;
        self.worth += chance * worth;
    }
}

/// What can come by drawing, or else from discards.
#[derive(Clone, Copy)]
pub(super) struct Arrivals<'a> {
    pub(super) wins: Wins,
    pub(super) steps: &'a [Step],
}

impl Arrivals<'_> {
    /// For each round, the chance that the position is given up, and that chance times what comes
    /// instead. A tile is let go if it leads to less than the position has when it is `unchanged`.
    fn taken(self, found: &[Values], unchanged: &[f32]) -> (ByRound, ByRound) {
        let (mut chance, mut worth) = ([self.wins.chance; ROUNDS], [self.wins.worth; ROUNDS]);
        let unchanged = &unchanged[..ROUNDS];
        for step in self.steps {
            let (changed, overlapping) = (&found[step.to].0, step.chance * step.overlap);
            for round in 0..ROUNDS {
                let is_better = changed[round + 1] > unchanged[round];
                let taken = if is_better {
                    step.chance - overlapping
                } else {
                    0.0
                };
                chance[round] += taken;
                worth[round] += (taken + overlapping) * changed[round + 1];
            }
        }
        (chance, worth)
    }
}

/// When this seat's tiles can come.
pub(super) struct Schedule {
    /// The share of each round's three discards that are still to be made.
    discards: ByRound,
    /// 1 if the wall lasts until this seat's draw, and otherwise 0.
    draws: ByRound,
    /// The chance that no rival wins in one half of the round.
    half_survived: ByRound,
}

impl Schedule {
    /// From the moment when `turns_before` rivals have yet to play before this seat draws.
    pub(super) fn new(reading: &Reading, mut tiles_left: usize, turns_before: usize) -> Self {
        let mut turns_gone = 0;
        let rounds: [_; ROUNDS] = from_fn(|round| {
            let turns = tiles_left.min(if round == 0 { turns_before } else { 3 });
            let (draws, share) = ((tiles_left - turns).min(1), turns as f32 / 3.0);
            let ending = share * reading.ending[turns_gone / 3];
            tiles_left -= turns + draws;
            turns_gone += turns;
            (share, draws as f32, (1.0 - ending).sqrt())
        });
        Self {
            discards: rounds.map(|it| it.0),
            draws: rounds.map(|it| it.1),
            half_survived: rounds.map(|it| it.2),
        }
    }

    /// The values of a position, where `found` has those that its steps lead to.
    ///
    /// Which tiles to let go depends on the values themselves. So the first pass takes every tile, and
    /// each later one goes by the pass before. The more steps there are, the more passes that needs.
    pub(super) fn values(&self, found: &[Values], drawn: Arrivals, discarded: Arrivals) -> Values {
        let passes = match drawn.steps.len() + discarded.steps.len() {
            0 => 1,
            1..8 => 2,
            _ => 3,
        };
        let (mut values, mut passing) = (Values::default(), [0.0; ROUNDS]);
        for _ in 0..passes {
            let (draw_chance, draw_worth) = drawn.taken(found, &values.0[1..]);
            // A claim forgoes this round's draw, so it has more to beat.
            let (claim_chance, claim_worth) = discarded.taken(found, &passing);
            let (mut carried, mut gained) = ([0.0; ROUNDS], [0.0; ROUNDS]);
            for round in 0..ROUNDS {
                let (half, discards) = (self.half_survived[round], self.discards[round]);
                let to_draw = half * half * (1.0 - discards * claim_chance[round]);
                carried[round] = to_draw * (1.0 - self.draws[round] * draw_chance[round]);
                gained[round] = to_draw * self.draws[round] * draw_worth[round]
                    + half * discards * claim_worth[round];
            }
            for round in (0..ROUNDS).rev() {
                values.0[round] = gained[round] + carried[round] * values.0[round + 1];
            }
            for (round, passing) in passing.iter_mut().enumerate() {
                let next = values.0[round + 1];
                let by_drawing = draw_worth[round] - draw_chance[round] * next;
                *passing = self.half_survived[round] * (next + self.draws[round] * by_drawing);
            }
        }
        values
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two rounds, each with a draw, that rivals never end.
    fn two_rounds() -> Schedule {
        let two = from_fn(|round| f32::from(round < 2));
        Schedule {
            discards: two,
            draws: two,
            half_survived: [1.0; ROUNDS],
        }
    }

    fn arrivals(chance: f32, worth: f32, steps: &[Step]) -> Arrivals<'_> {
        let mut wins = Wins::default();
        wins.add(chance, worth);
        Arrivals { wins, steps }
    }

    #[test]
    fn a_wait_is_worth_the_chance_that_it_comes_in_the_rounds_left() {
        // Half win 40 on a discard, and half of the rest draw for 80.
        let values = two_rounds().values(&[], arrivals(0.5, 80.0, &[]), arrivals(0.5, 40.0, &[]));
        assert_eq!([0, 1, 2].map(|round| values.at(round)), [50.0, 40.0, 0.0]);
    }

    #[test]
    fn a_claim_is_made_only_if_it_beats_waiting() {
        let value_with = |claimed: f32| {
            let (to, chance, overlap) = (0, 0.5, 0.0);
            let mut after = Values::default();
            after.0[1] = claimed;
            let (drawn, claim) = (
                arrivals(0.5, 80.0, &[]),
                [Step {
                    to,
                    chance,
                    overlap,
                }],
            );
            two_rounds()
                .values(&[after], drawn, arrivals(0.0, 0.0, &claim))
                .at(0)
        };
        assert_eq!([10.0, 50.0, 100.0].map(value_with), [60.0, 60.0, 80.0]);
    }
}
