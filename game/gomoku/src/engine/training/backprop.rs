//! The network in floating point, and the gradient of its loss.

use std::ops::AddAssign;

use super::example::Example;
use crate::Colour;
use crate::engine::network::layout::{CHANNELS, HIDDEN, Part, WIDTH};
use crate::engine::network::{SightTable, turned_to};

/// The sum of a board's features is multiplied by this, so that the first layer's inputs are near 1.
pub(super) const INPUT_SCALE: f32 = 0.125;

/// How much more the value's loss counts than the policy's.
pub(super) const VALUE_SHARE: f32 = 4.0;

/// How badly the network predicts some examples, as sums of Kullback–Leibler divergences.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Loss {
    value: f64,
    policy: f64,
    examples: u32,
}

impl Loss {
    /// The mean losses of the value and the policy.
    pub(super) fn means(self) -> [f64; 2] {
        [self.value, self.policy].map(|sum| sum / f64::from(self.examples.max(1)))
    }
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.value += other.value;
        self.policy += other.policy;
        self.examples += other.examples;
    }
}

/// Finds gradients for the examples of one variant.
pub(super) struct Backprop {
    /// By sight and colour, where its rows of weights begin.
    starts: Vec<[Vec<usize>; 2]>,
    /// By sight, the sum of those rows and the gradient for it. Only a sight that the batch has met has
    /// them.
    rows: Vec<Row>,
    row_gradients: Vec<Row>,
    is_met: Vec<bool>,
    /// For each point of the example at hand.
    features: Vec<Row>,
    logits: Vec<f32>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; WIDTH]);

impl Backprop {
    pub(super) fn new(sights: &SightTable) -> Self {
        let starts = sights
            .ids()
            .map(|id| [Colour::Black, Colour::White].map(|it| sights.rows(id, it)));
        let starts: Vec<_> = starts.collect();
        Self {
            rows: vec![Row([0.0; WIDTH]); starts.len()],
            row_gradients: vec![Row([0.0; WIDTH]); starts.len()],
            is_met: vec![false; starts.len()],
            starts,
            features: Vec::new(),
            logits: Vec::new(),
        }
    }

    /// Adds the batch's gradient to `gradient`.
    #[inline(always)]
    pub(super) fn run(&mut self, weights: &[f32], batch: &[Example], gradient: &mut [f32]) -> Loss {
        self.is_met.fill(false);
        for sight in batch
            .iter()
            .flat_map(|example| example.points.as_flattened())
        {
            self.is_met[sight.index()] = true;
        }
        let met: Vec<_> = (0..self.is_met.len())
            .filter(|&sight| self.is_met[sight])
            .collect();
        for &sight in &met {
            (self.rows[sight].0, self.row_gradients[sight].0) = ([0.0; WIDTH], [0.0; WIDTH]);
            let (halves, _) = self.rows[sight].0.as_chunks_mut::<CHANNELS>();
            for (half, starts) in halves.iter_mut().zip(&self.starts[sight]) {
                for &start in starts {
                    add_scaled(half, row(weights, start), 1.0);
                }
            }
        }
        let mut loss = Loss::default();
        for example in batch {
            loss += self.learn(weights, example, gradient);
        }
        for &sight in &met {
            let (halves, _) = self.row_gradients[sight].0.as_chunks::<CHANNELS>();
            for (half, starts) in halves.iter().zip(&self.starts[sight]) {
                for &start in starts {
                    add_scaled(row_mut(gradient, start), half, 1.0);
                }
            }
        }
        loss
    }

    /// One pass forwards and one back. A name that starts with `d_` is the loss's derivative by the
    /// value of that name.
    #[inline(always)]
    fn learn(&mut self, weights: &[f32], example: &Example, gradient: &mut [f32]) -> Loss {
        let input = turned_to(example.mover, self.see(weights, example));
        let bias = |part: Part| [part.row(0)];
        let first = rectify(forward::<WIDTH, HIDDEN>(
            weights,
            Part::First,
            &example.biases,
            &input,
        ));
        let second = rectify(forward::<HIDDEN, HIDDEN>(
            weights,
            Part::Second,
            &bias(Part::SecondBias),
            &first,
        ));
        let [log_odds] = forward(weights, Part::Value, &bias(Part::ValueBias), &second);
        let wanted = turned_to(
            example.mover,
            forward(weights, Part::Policy, &bias(Part::PolicyBias), &second),
        );

        let (chance, target) = (1.0 / (1.0 + (-log_odds).exp()), example.chance);
        let loss = Loss {
            value: divergence(target, chance) + divergence(1.0 - target, 1.0 - chance),
            policy: self.rank(weights, example, &wanted),
            examples: 1,
        };

        let (d_logits, mut d_wanted) = (&self.logits, [0.0; WIDTH]);
        for ((features, nearness), &d_logit) in
            self.features.iter().zip(&example.moves).zip(d_logits)
        {
            add_scaled(&mut d_wanted, &features.0, d_logit);
            nearness
                .iter()
                .for_each(|&index| gradient[index as usize] += d_logit);
        }
        let d_wanted = turned_to(example.mover, d_wanted);
        let mut d_second = backward(
            weights,
            gradient,
            Part::Policy,
            &bias(Part::PolicyBias),
            &second,
            &d_wanted,
        );
        let d_log_odds = [(chance - target) * VALUE_SHARE];
        let by_value = backward(
            weights,
            gradient,
            Part::Value,
            &bias(Part::ValueBias),
            &second,
            &d_log_odds,
        );
        add_scaled(&mut d_second, &by_value, 1.0);
        let d_second = where_active(&second, d_second);
        let d_first = backward(
            weights,
            gradient,
            Part::Second,
            &bias(Part::SecondBias),
            &first,
            &d_second,
        );
        let d_first = where_active(&first, d_first);
        let d_input = backward(
            weights,
            gradient,
            Part::First,
            &example.biases,
            &input,
            &d_first,
        );
        let d_input = turned_to(example.mover, d_input);

        let mut d_threshold = [0.0; WIDTH];
        for (index, (sights, features)) in example.points.iter().zip(&self.features).enumerate() {
            let d_logit = d_logits.get(index).copied().unwrap_or(0.0);
            let mut d_sum = [0.0; WIDTH];
            for (lane, d_sum) in d_sum.iter_mut().enumerate() {
                let is_unclipped = (features.0[lane] > 0.0) & (features.0[lane] < 1.0);
                let d_feature = d_input[lane] * INPUT_SCALE + wanted[lane] * d_logit;
                *d_sum = if is_unclipped { d_feature } else { 0.0 };
            }
            add_scaled(&mut d_threshold, &d_sum, 1.0);
            for sight in sights {
                add_scaled(&mut self.row_gradients[sight.index()].0, &d_sum, 1.0);
            }
        }
        for half in d_threshold.as_chunks::<CHANNELS>().0 {
            add_scaled(row_mut(gradient, Part::Threshold.row(0)), half, 1.0);
        }
        loss
    }

    /// Works out each point's features, and returns their scaled sum.
    #[inline(always)]
    fn see(&mut self, weights: &[f32], example: &Example) -> [f32; WIDTH] {
        let threshold: &[f32; CHANNELS] = row(weights, Part::Threshold.row(0));
        let threshold: [f32; WIDTH] = std::array::from_fn(|lane| threshold[lane % CHANNELS]);
        let mut sums = [0.0; WIDTH];
        self.features.resize(example.points.len(), Row(sums));
        for (sights, features) in example.points.iter().zip(&mut self.features) {
            let mut sum = threshold;
            for sight in sights {
                add_scaled(&mut sum, &self.rows[sight.index()].0, 1.0);
            }
            for lane in &mut sum {
                *lane = lane.clamp(0.0, 1.0);
            }
            add_scaled(&mut sums, &sum, INPUT_SCALE);
            features.0 = sum;
        }
        sums
    }

    /// Returns the policy's loss, and leaves in `logits` its derivative by each move's logit.
    #[inline(always)]
    fn rank(&mut self, weights: &[f32], example: &Example, wanted: &[f32; WIDTH]) -> f64 {
        self.logits.clear();
        let Some(best) = example.best else { return 0.0 };
        for (features, &[last, own]) in self.features.iter().zip(&example.moves) {
            self.logits
                .push(dot(&features.0, wanted) + weights[last as usize] + weights[own as usize]);
        }
        let highest = self.logits.iter().copied().fold(f32::MIN, f32::max);
        self.logits
            .iter_mut()
            .for_each(|logit| *logit = (*logit - highest).max(-30.0).exp());
        let total: f32 = self.logits.iter().sum();
        self.logits.iter_mut().for_each(|odds| *odds /= total);
        let loss = divergence(1.0, self.logits[best]);
        self.logits[best] -= 1.0;
        loss
    }
}

/// One outcome's term of the Kullback–Leibler divergence.
fn divergence(target: f32, guess: f32) -> f64 {
    (target * (target.max(f32::EPSILON) / guess.max(f32::EPSILON)).ln()).into()
}

/// A layer's output. Its bias is the sum of the rows that begin at `biases`.
#[inline(always)]
fn forward<const IN: usize, const OUT: usize>(
    weights: &[f32],
    part: Part,
    biases: &[usize],
    input: &[f32; IN],
) -> [f32; OUT] {
    let mut output = [0.0; OUT];
    for (output, row) in output.iter_mut().zip(weights[part.range()].as_chunks().0) {
        *output = dot(row, input);
    }
    for &start in biases {
        add_scaled(&mut output, row(weights, start), 1.0);
    }
    output
}

/// Adds a layer's share to `gradient`, and returns the derivative by its input.
#[inline(always)]
fn backward<const IN: usize, const OUT: usize>(
    weights: &[f32],
    gradient: &mut [f32],
    part: Part,
    biases: &[usize],
    input: &[f32; IN],
    d_output: &[f32; OUT],
) -> [f32; IN] {
    let mut d_input = [0.0; IN];
    for (unit, &d_output) in d_output.iter().enumerate() {
        if d_output != 0.0 {
            add_scaled(&mut d_input, row(weights, part.row(unit)), d_output);
            add_scaled(row_mut(gradient, part.row(unit)), input, d_output);
        }
    }
    for &start in biases {
        add_scaled(row_mut(gradient, start), d_output, 1.0);
    }
    d_input
}

#[inline(always)]
fn rectify(units: [f32; HIDDEN]) -> [f32; HIDDEN] {
    where_active(&units, units)
}

/// `values`, with zero wherever the unit is not positive.
#[inline(always)]
fn where_active(units: &[f32; HIDDEN], mut values: [f32; HIDDEN]) -> [f32; HIDDEN] {
    for (value, &unit) in values.iter_mut().zip(units) {
        *value = if unit > 0.0 { *value } else { 0.0 };
    }
    values
}

#[inline(always)]
fn row<const N: usize>(numbers: &[f32], start: usize) -> &[f32; N] {
    numbers[start..].first_chunk().expect("rows are whole")
}

#[inline(always)]
fn row_mut<const N: usize>(numbers: &mut [f32], start: usize) -> &mut [f32; N] {
    numbers[start..].first_chunk_mut().expect("rows are whole")
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], row: &[f32; N], scale: f32) {
    for (sum, number) in sums.iter_mut().zip(*row) {
        *sum += scale * number;
    }
}

/// The compiler may not reorder a sum of floats, so it is spelt out in eight lanes.
#[inline(always)]
fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        for (lane, sum) in lanes.iter_mut().enumerate() {
            *sum += left[lane] * right[lane];
        }
    }
    lanes.iter().sum()
}
