//! A running count of a hand's fan.

use crate::{Fan, RuleBook};

/// For each rule book and fan, the fan that it excludes, as bits.
static EXCLUDED: [[u128; Fan::ALL.len()]; RuleBook::ALL.len()] = {
    const FAN: usize = Fan::ALL.len();
    let mut table = [[0; FAN]; RuleBook::ALL.len()];
    let mut index = 0;
    while index < table.len() * FAN * FAN {
        let (book, fan, lesser) = (index / FAN / FAN, index / FAN % FAN, index % FAN);
        if RuleBook::ALL[book].excludes(Fan::ALL[fan], Fan::ALL[lesser]) {
            table[book][fan] |= 1 << lesser;
        }
        index += 1;
    }
    table
};

/// How many times each fan counts.
#[derive(Clone, Copy)]
pub(crate) struct Tally {
    /// A bit for each fan that counts, so that the others need not be visited.
    present: u128,
    times: [u8; Fan::ALL.len()],
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            present: 0,
            times: [0; Fan::ALL.len()],
        }
    }
}

impl Tally {
    pub(super) fn add(&mut self, fan: Fan) {
        self.add_times(fan, 1);
    }

    pub(super) fn add_if(&mut self, earned: bool, fan: Fan) {
        self.add_times(fan, earned.into());
    }

    pub(super) fn add_times(&mut self, fan: Fan, times: u8) {
        self.present |= u128::from(times > 0) << fan as u32;
        self.times[fan as usize] += times;
    }

    pub(super) fn joined(mut self, other: &Self) -> Self {
        self.present |= other.present;
        for (times, more) in self.times.iter_mut().zip(other.times) {
            *times = times.wrapping_add(more);
        }
        self
    }

    /// Strikes out the excluded fan. A hand left with none is a Chicken Hand.
    pub(super) fn without_excluded(mut self, book: RuleBook) -> Self {
        let mut unvisited = self.present;
        while unvisited != 0 {
            self.present &= !EXCLUDED[book as usize][unvisited.trailing_zeros() as usize];
            unvisited &= (unvisited - 1) & self.present;
        }
        if book.implies_a_tile_hog(|fan| self.has(fan)) {
            self.remove_one(Fan::TileHog);
        }
        self.add_if(self.present == 0, Fan::ChickenHand);
        self
    }

    pub(crate) fn has(&self, fan: Fan) -> bool {
        self.present & 1 << fan as u32 != 0
    }

    fn remove_one(&mut self, fan: Fan) {
        self.times[fan as usize] -= 1;
        self.present &= !(u128::from(self.times[fan as usize] == 0) << fan as u32);
    }

    /// Each fan and how many times it counts, the most valuable first.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Fan, u8)> {
        let mut unvisited = self.present;
        std::iter::from_fn(move || {
            let fan = *Fan::ALL.get(unvisited.trailing_zeros() as usize)?;
            unvisited &= unvisited - 1;
            Some((fan, self.times[fan as usize]))
        })
    }

    pub(crate) fn points(&self, book: RuleBook) -> u16 {
        let fan = self.iter();
        fan.map(|(fan, times)| book.points(fan) * u16::from(times))
            .sum()
    }
}
