//! Fits a network by stochastic gradient descent on the likelihood of what happened.

use parlor_rules::Generator;

use crate::bot::hard::network::{Fact, Network, UNITS};

/// The step at the start. It falls evenly to nothing.
const FIRST_STEP: f32 = 0.007;
/// How many examples are shuffled together, so that those of one hand do not come in a row.
const BATCH: usize = 200_000;

/// What happened: the event of one output came so many times out of so many.
#[derive(Clone, Copy, Default)]
pub(super) struct Observed {
    pub(super) times: f32,
    pub(super) out_of: f32,
}

impl Observed {
    pub(super) fn once(happened: bool) -> Self {
        Self {
            times: happened.into(),
            out_of: 1.0,
        }
    }
}

pub(super) struct Descent<const OUTPUTS: usize> {
    network: Network,
    waiting: Vec<(Vec<Fact>, [Observed; OUTPUTS])>,
    dice: Generator,
    /// For each output since the last report: the totals, and the log loss before each step.
    seen: [(f64, f64, f64); OUTPUTS],
}

impl<const OUTPUTS: usize> Descent<OUTPUTS> {
    pub(super) fn new(network: Network) -> Self {
        Self {
            network,
            waiting: Vec::new(),
            dice: Generator::new(0.into()),
            seen: [Default::default(); OUTPUTS],
        }
    }

    /// `progress` runs from 0 to 1 over the whole fit.
    pub(super) fn learn(&mut self, facts: &[Fact], observed: [Observed; OUTPUTS], progress: f32) {
        self.waiting.push((facts.to_vec(), observed));
        if self.waiting.len() == BATCH {
            self.flush(FIRST_STEP * (1.0 - progress));
        }
    }

    /// For each output, the percentage by which the log loss since the last call is below that of
    /// always guessing the mean.
    pub(super) fn percent_explained(&mut self) -> [f64; OUTPUTS] {
        let seen = std::mem::replace(&mut self.seen, [Default::default(); OUTPUTS]);
        seen.map(|(times, out_of, loss)| {
            100.0 * (1.0 - loss / log_loss(times, out_of, times / out_of))
        })
    }

    pub(super) fn finish(mut self) -> Network {
        self.flush(FIRST_STEP / 50.0);
        self.network
    }

    fn flush(&mut self, step: f32) {
        let mut waiting = std::mem::take(&mut self.waiting);
        self.dice.shuffle(&mut waiting);
        for (facts, observed) in waiting {
            self.step(&facts, observed, step);
        }
    }

    fn step(&mut self, facts: &[Fact], observed: [Observed; OUTPUTS], step: f32) {
        let (hidden, mut change) = (self.network.hidden(facts), [0.0; UNITS]);
        for (output, Observed { times, out_of }) in observed.into_iter().enumerate() {
            let chance = self.network.chance(&hidden, output);
            let seen = &mut self.seen[output];
            seen.0 += f64::from(times);
            seen.1 += f64::from(out_of);
            seen.2 += log_loss(times.into(), out_of.into(), chance.into());
            let push = step * (times - out_of * chance);
            let weights = self.network.outputs[output].iter_mut();
            for ((weight, change), unit) in weights.zip(&mut change).zip(hidden) {
                *change += push * *weight * f32::from(unit > 0.0);
                // Every example moves an output's weights, and only a few move any one fact's.
                *weight += push * unit / 4.0;
            }
        }
        for &fact in facts {
            for (weight, change) in self.network.facts[usize::from(fact)].iter_mut().zip(change) {
                *weight += change;
            }
        }
    }
}

fn log_loss(times: f64, out_of: f64, chance: f64) -> f64 {
    let chance = chance.clamp(1e-9, 1.0 - 1e-9);
    -times * chance.ln() - (out_of - times) * (1.0 - chance).ln()
}
