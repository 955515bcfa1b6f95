//! Fits the network to examples, by gradient descent with AdamW.

use parlor_rules::Generator;

use super::backprop::{Backprop, INPUT_SCALE, Loss};
use super::example::Example;
use crate::engine::network::NetworkWeights;
use crate::engine::network::layout::{FACTOR_UNIT, Part, UNIT};
use crate::engine::simd::{Instructions, vectorised};

/// How many examples make a step.
const BATCH: usize = 512;
/// The highest rate of learning.
const RATE: f32 = 0.01;
/// How strongly every weight is drawn towards zero.
const DECAY: f32 = 0.03;
/// Added to the size that a gradient is divided by. It is large, so that a weight that few examples use
/// takes small steps.
const EPSILON: f32 = 0.5;
/// The share of the steps over which the rate of learning rises. It then falls to nothing.
const WARM_UP: f32 = 0.03;
/// How slowly the running means of the gradient and of its square change.
const MEMORY: [f32; 2] = [0.9, 0.995];

/// The examples of one variant.
pub(super) struct Course {
    pub(super) backprop: Backprop,
    pub(super) examples: Vec<Example>,
    /// Examples that are only used to see how well the network has learnt.
    pub(super) held_out: Vec<Example>,
}

/// The network's weights in floating point, with what AdamW remembers of each.
pub(super) struct Student {
    weights: Vec<f32>,
    means: Vec<f32>,
    mean_squares: Vec<f32>,
    gradient: Vec<f32>,
    steps: i32,
}

impl Student {
    /// Starts from `weights`, or else from small random ones.
    pub(super) fn new(weights: Option<&NetworkWeights>, generator: &mut Generator) -> Self {
        let mut weight = |part, index: usize| match weights {
            Some(weights) => f32::from(weights.all()[index]) / unit(part),
            None => spread(part) * (generator.below(2001) as f32 / 1000.0 - 1.0),
        };
        Self {
            weights: each_weight()
                .map(|(part, index)| weight(part, index))
                .collect(),
            means: vec![0.0; Part::WEIGHTS],
            mean_squares: vec![0.0; Part::WEIGHTS],
            gradient: vec![0.0; Part::WEIGHTS],
            steps: 0,
        }
    }

    pub(super) fn rounded(&self) -> NetworkWeights {
        let rounded =
            each_weight().map(|(part, index)| (self.weights[index] * unit(part)).round() as i16);
        NetworkWeights::new(rounded.collect()).expect("every weight is there")
    }

    /// Goes through all the examples once, as pass `epoch` of `epochs`, counted from 0.
    pub(super) fn study(
        &mut self,
        courses: &mut [Course],
        epoch: u32,
        epochs: u32,
        generator: &mut Generator,
    ) -> Loss {
        let mut batches = Vec::new();
        for (index, course) in courses.iter_mut().enumerate() {
            generator.shuffle(&mut course.examples);
            batches.extend(
                (0..course.examples.len())
                    .step_by(BATCH)
                    .map(|start| (index, start)),
            );
        }
        generator.shuffle(&mut batches);
        let mut loss = Loss::default();
        for (done, &(index, start)) in batches.iter().enumerate() {
            let Course {
                backprop, examples, ..
            } = &mut courses[index];
            loss += self.measure(
                backprop,
                &examples[start..examples.len().min(start + BATCH)],
            );
            let progress =
                (epoch as f32 + (done as f32 + 0.5) / batches.len() as f32) / epochs as f32;
            self.step(RATE * (progress / WARM_UP).min(1.0 - progress));
        }
        loss
    }

    /// The examples' loss. Their gradient is kept for the next step.
    pub(super) fn measure(&mut self, backprop: &mut Backprop, examples: &[Example]) -> Loss {
        self.gradient.fill(0.0);
        vectorised!(
            Instructions::new(),
            backprop.run(&self.weights, examples, &mut self.gradient)
        )
    }

    fn step(&mut self, rate: f32) {
        self.steps += 1;
        // Both means start at zero, and are scaled up to make good what that takes from them.
        let [mean_scale, square_scale] = MEMORY.map(|memory| 1.0 / (1.0 - memory.powi(self.steps)));
        let moments = self.means.iter_mut().zip(&mut self.mean_squares);
        for ((weight, &gradient), (mean, square)) in
            self.weights.iter_mut().zip(&self.gradient).zip(moments)
        {
            // Without this, the means of an unused weight would sink to subnormal numbers, which are slow.
            let gradient = gradient + 1e-12;
            *mean += (1.0 - MEMORY[0]) * (gradient - *mean);
            *square += (1.0 - MEMORY[1]) * (gradient * gradient - *square);
            *weight -= rate
                * (*mean * mean_scale / ((*square * square_scale).sqrt() + EPSILON)
                    + DECAY * *weight);
        }
        self.weights[Part::Threshold.range()]
            .iter_mut()
            .for_each(|it| *it = it.min(0.0));
    }
}

fn each_weight() -> impl Iterator<Item = (Part, usize)> {
    Part::ALL
        .into_iter()
        .flat_map(|part| part.range().map(move |index| (part, index)))
}

/// The integer that a weight of 1 is stored as.
fn unit(part: Part) -> f32 {
    match part {
        Part::First => FACTOR_UNIT as f32 * INPUT_SCALE,
        Part::Second | Part::Value | Part::Policy => FACTOR_UNIT as f32,
        _ => UNIT as f32,
    }
}

/// How far from zero a weight may start.
fn spread(part: Part) -> f32 {
    match part {
        Part::OwnShape | Part::OtherShape => 0.1,
        Part::First | Part::Second | Part::Value | Part::PolicyBias => 0.2,
        Part::Policy => 0.05,
        _ => 0.0,
    }
}

#[cfg(test)]
mod tests {
    use std::slice;

    use parlor_rules::Seed;

    use super::*;
    use crate::engine::evaluator::{Evaluator, Model};
    use crate::engine::lookup::LookupTables;
    use crate::engine::network::SightTable;
    use crate::engine::position::Position;
    use crate::engine::root;
    use crate::engine::training::backprop::VALUE_SHARE;
    use crate::engine::training::games::{Lesson, chance};
    use crate::{BoardSize, Colour, Point, Score, Variant};

    /// The fitted network, an example whose lesson is what the engine's own copy says, and that copy's loss
    /// for its policy.
    fn fitted() -> (Student, Backprop, Example, f64) {
        let lookup = LookupTables::<Point>::of(Variant::Renju);
        let moves = "h8 i9 j7 i7 i8 g8 j8"
            .split(' ')
            .map(|it| it.parse().unwrap());
        let stones = (0..).map(Colour::after).zip(moves);
        let position = Position::new(lookup, BoardSize::STANDARD, stones, Colour::White);
        let mut evaluator = Evaluator::new(lookup, Model::Network);
        let score = evaluator.evaluate(&position, 0);
        let points = root::choices(&position).into_iter().collect();
        let ranked: Vec<_> = evaluator.ranking(&position, 0, false, points).collect();
        let odds = ranked
            .iter()
            .map(|&(_, shortfall)| (-f64::from(shortfall) / 64.0).exp());
        let lesson = Lesson {
            best: Some(ranked[0].0),
            chance: chance(f64::from(score.0) / f64::from(Score::PER_LOG_ODDS)),
        };
        let (sights, network) = (
            SightTable::new(Variant::Renju, &lookup.shapes),
            lookup.network.as_ref(),
        );
        let student = Student::new(
            network.map(|it| &it.weights),
            &mut Generator::new(Seed::from(0)),
        );
        (
            student,
            Backprop::new(&sights),
            Example::new(&position, &sights, lesson),
            odds.sum::<f64>().ln(),
        )
    }

    #[test]
    fn the_network_in_floats_agrees_with_the_one_in_integers() {
        let (mut student, mut backprop, example, expected) = fitted();
        let [value, policy] = student.measure(&mut backprop, &[example]).means();
        assert!(value.abs() < 1e-3, "{value}");
        assert!(
            (policy - expected).abs() < 0.03,
            "{policy} is not {expected}"
        );
    }

    #[test]
    fn each_parts_gradient_predicts_how_the_loss_changes() {
        let (mut student, mut backprop, mut example, _) = fitted();
        example.chance = if example.chance < 0.5 { 0.9 } else { 0.1 };
        let mut loss = |student: &mut Student| {
            let [value, policy] = student
                .measure(&mut backprop, slice::from_ref(&example))
                .means();
            f64::from(VALUE_SHARE) * value + policy
        };
        for part in Part::ALL {
            let (before, weights) = (loss(&mut student), student.weights.clone());
            // A step along the part's gradient that should add this much.
            let gain = 0.002;
            let square: f32 = student.gradient[part.range()]
                .iter()
                .map(|it| it * it)
                .sum();
            for index in part.range() {
                student.weights[index] += gain * student.gradient[index] / square;
            }
            let share = (loss(&mut student) - before) / f64::from(gain);
            assert!(
                (0.8..1.25).contains(&share),
                "{part:?} gained {share} of that"
            );
            student.weights = weights;
        }
    }
}
