//! A small neural network from a list of facts to a few chances.

/// The units of the one hidden layer.
pub(super) const UNITS: usize = 24;

/// One fact that holds, as the index of its row of weights.
pub(super) type Fact = u16;
pub(super) type Row = [f32; UNITS];

/// The facts' rows are summed and rectified, and each output is the logistic of a product with that.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Network {
    pub(super) facts: Vec<Row>,
    pub(super) outputs: Vec<Row>,
}

impl Network {
    pub(super) fn hidden(&self, facts: &[Fact]) -> Row {
        let mut sums = [0.0; UNITS];
        for &fact in facts {
            for (sum, weight) in sums.iter_mut().zip(&self.facts[usize::from(fact)]) {
                *sum += weight;
            }
        }
        sums.map(|sum| sum.max(0.0))
    }

    pub(super) fn chance(&self, hidden: &Row, output: usize) -> f32 {
        let products = hidden.iter().zip(&self.outputs[output]).map(|(a, b)| a * b);
        1.0 / (1.0 + exp(-products.sum::<f32>()))
    }
}

/// Lists facts. Each question has a block of rows, one for each answer, so every list for one network
/// must ask the same questions in the same order.
#[derive(Default)]
pub(super) struct Facts {
    pub(super) holding: Vec<Fact>,
    /// How many rows the questions so far have taken.
    pub(super) rows: usize,
}

impl Facts {
    pub(super) fn clear(&mut self) {
        self.holding.clear();
        self.rows = 0;
    }

    /// A question with one answer out of `choices`. Larger answers count as the last.
    pub(super) fn one(&mut self, choices: usize, answer: impl Into<usize>) {
        self.each(choices, [answer.into()]);
    }

    /// A question with any number of answers.
    pub(super) fn each(&mut self, choices: usize, answers: impl IntoIterator<Item = usize>) {
        for answer in answers {
            self.holding
                .push((self.rows + answer.min(choices - 1)) as Fact);
        }
        self.rows += choices;
    }
}

/// Close to `f32::exp`, whose last bits differ between platforms.
pub(super) fn exp(power: f32) -> f32 {
    let small = power.clamp(-30.0, 30.0) / 256.0;
    (0..8).fold(1.0 + small + small * small / 2.0, |base, _| base * base)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_is_within_a_percent_of_the_real_one() {
        for power in (-12..=12_i8).map(f32::from) {
            assert!((exp(power) / power.exp() - 1.0).abs() < 0.01, "{power}");
        }
    }
}
