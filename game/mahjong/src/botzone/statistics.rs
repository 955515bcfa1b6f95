//! The results of a duplicate match, and how far luck could have moved them.

use std::fmt;

/// What one engine did, summed over its seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The hands that it played: one for each of its seats in each hand of the match.
    pub hands: u64,
    /// What it gained or lost in all.
    pub points: i64,
    /// The hands that it won.
    pub wins: u64,
    /// Those of its wins that were self-drawn.
    pub self_draws: u64,
    /// The hands in which it gave the winning tile.
    pub deal_ins: u64,
    /// The hands that ended through its fault.
    pub forfeits: u64,
}

/// Both engines' records. It prints as a table.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    pub(super) records: [Record; 2],
    walls: u64,
    /// Engine A's points up to the end of the last wall, and the sum of each wall's square.
    sum: i128,
    sum_of_squares: i128,
}

impl Statistics {
    /// How many walls were played.
    pub fn walls(&self) -> u64 {
        self.walls
    }

    /// Engine A's record, and engine B's.
    pub fn records(&self) -> [Record; 2] {
        self.records
    }

    pub(super) fn close_wall(&mut self) {
        let gain = i128::from(self.records[0].points) - self.sum;
        self.walls += 1;
        self.sum += gain;
        self.sum_of_squares += gain * gain;
    }

    /// The standard error of either engine's total. The hands of one wall share their luck, so each
    /// wall is one sample, and there must be two.
    fn error_in_hundredths(&self) -> Option<i128> {
        let walls = i128::from(self.walls);
        let spread = walls * self.sum_of_squares - self.sum * self.sum;
        (walls > 1).then(|| (100 * 100 * spread / (walls - 1)).isqrt())
    }
}

/// `dividend / divisor`, rounded to one or more decimal places.
fn decimal(dividend: i128, divisor: i128, places: usize) -> String {
    let (unit, divisor) = (10_i128.pow(places as u32), divisor.max(1));
    let rounded = (2 * unit * dividend.abs() + divisor) / (2 * divisor);
    let sign = if dividend < 0 && rounded > 0 { "-" } else { "" };
    format!("{sign}{}.{:0places$}", rounded / unit, rounded % unit)
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = self.records;
        let (walls, hands) = (self.walls, (a.hands + b.hands) / 4);
        let drawn = hands - a.wins - b.wins - a.forfeits - b.forfeits;
        let plural = if walls == 1 { "" } else { "s" };
        writeln!(f, "{walls} wall{plural}, {hands} hands, {drawn} drawn")?;
        write!(
            f,
            "   points a hand    wins  deal-ins  self-draws  forfeits"
        )?;
        for (name, record) in [('A', a), ('B', b)] {
            let hands = i128::from(record.hands);
            let points = decimal(record.points.into(), hands, 2);
            let error = self.error_in_hundredths();
            let error = error.map_or("?".into(), |error| decimal(error, 100 * hands, 2));
            let [wins, deal_ins, self_draws] = [record.wins, record.deal_ins, record.self_draws]
                .map(|count| decimal(100 * i128::from(count), hands, 1));
            write!(
                f,
                "\n{name} {points:>7} ± {error:<5} {wins:>5}% {deal_ins:>8}% {self_draws:>10}% {:>9}",
                record.forfeits
            )?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_is_that_of_the_mean_of_the_walls() {
        // A gains 1, 2 and 6 a hand. Their mean is 3, their variance 7, and the root of 7/3 is 1.53.
        let mut statistics = Statistics::default();
        for gain in [12, 24, 72] {
            for (record, sign) in statistics.records.iter_mut().zip([1, -1]) {
                record.hands += 12;
                record.points += sign * gain;
            }
            statistics.records[0].wins += 4;
            statistics.records[0].self_draws += 1;
            statistics.records[1].deal_ins += 3;
            statistics.close_wall();
        }
        let expected = "\
3 walls, 18 hands, 6 drawn
   points a hand    wins  deal-ins  self-draws  forfeits
A    3.00 ± 1.53   33.3%      0.0%        8.3%         0
B   -3.00 ± 1.53    0.0%     25.0%        0.0%         0";
        assert_eq!(statistics.to_string(), expected);
    }
}
