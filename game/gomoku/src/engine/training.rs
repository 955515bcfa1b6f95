//! Fitting the engine's weights to its own games, and matches that show whether that helped.

#![allow(
    clippy::float_arithmetic,
    reason = "only rounded weights leave this module"
)]

mod backprop;
mod descent;
mod example;
mod games;
mod linear_policy;
mod linear_value;

use std::fmt;

use parlor_rules::{Generator, Seed};

use self::backprop::{Backprop, Loss};
use self::descent::{Course, Student};
use self::example::Example;
pub use self::games::SelfPlayGame;
use super::linear::WeightGroup;
use super::lookup::LookupTables;
use super::network::SightTable;
use super::network::layout::Part;
use super::searcher::Searcher;
use super::weights::Weights;
use crate::{BoardSize, Colour, Point, Variant};

/// The earlier name of [`WeightedEngine`].
pub use self::WeightedEngine as Player;

/// One game in this many is held out of the fit.
const GAMES_PER_HELD_OUT: usize = 25;
/// How many passes [`WeightedEngine::improve`] makes over its games.
const EPOCHS: u32 = 5;

/// How well the network predicted the games in one pass over them. Lower is better, and each pair is
/// for the value and then the policy.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Epoch {
    /// The mean losses on the games that it learns from.
    pub fitted: [f64; 2],
    /// The same on those that are held out.
    pub held_out: [f64; 2],
}

/// The engine with one set of weights, which print in the form of `weights.txt`.
#[derive(Clone, Copy)]
pub struct WeightedEngine(&'static LookupTables<Point>);

impl WeightedEngine {
    /// Reads the text of a `weights.txt`.
    pub fn parse(text: &str) -> Option<Self> {
        Some(Self::new(Variant::Freestyle, &Weights::parse(text)?))
    }

    /// Plays itself `games` times at `nodes` a move.
    pub fn self_play(
        self,
        variant: Variant,
        games: u32,
        nodes: u64,
        seed: Seed,
    ) -> Vec<SelfPlayGame> {
        let (player, generator) = (self.under(variant), &mut Generator::new(seed));
        (0..games)
            .map(|_| SelfPlayGame::play(player.engine(generator), nodes, generator))
            .collect()
    }

    /// Plays itself `games` times at `nodes` a move, and fits the model that played to what it found.
    #[must_use]
    pub fn improve(self, games: u32, nodes: u64, seed: Seed) -> Self {
        let games = self.self_play(Variant::Freestyle, games, nodes, seed);
        if self.0.network.is_some() {
            return self.learn(&games, EPOCHS, seed, &mut |_| {});
        }
        let (studies, mut weights) = (
            || games.iter().flat_map(|game| game.studies(self.0)),
            self.weights(),
        );
        linear_value::fit(studies(), &mut weights.linear);
        linear_policy::fit(studies(), &mut weights.linear);
        Self::new(Variant::Freestyle, &weights)
    }

    /// Its wins, losses and draws against `other` over `openings` played with both colours.
    pub fn play(self, other: Self, openings: u32, nodes: u64, seed: Seed) -> [u32; 3] {
        let generator = &mut Generator::new(seed);
        let mut tally = [0; 3];
        for _ in 0..openings {
            let opening = games::opening(&other.engine(generator), generator);
            for (players, own) in [
                ([self, other], Colour::Black),
                ([other, self], Colour::White),
            ] {
                let winner = games::winner(players.map(|it| it.engine(generator)), &opening, nodes);
                tally[winner.map_or(2, |winner| usize::from(winner != own))] += 1;
            }
        }
        tally
    }

    /// Fits its network, or a new one if it has none, to `games` in so many passes over them. Reports
    /// after each.
    #[must_use]
    pub fn learn(
        self,
        games: &[SelfPlayGame],
        epochs: u32,
        seed: Seed,
        report: &mut dyn FnMut(Epoch),
    ) -> Self {
        let generator = &mut Generator::new(seed);
        let courses = Variant::all().filter_map(|variant| self.course(variant, games));
        let mut courses: Vec<_> = courses.collect();
        let mut weights = self.weights();
        let mut student = Student::new(weights.network.as_ref(), generator);
        for epoch in 0..epochs {
            let fitted = student.study(&mut courses, epoch, epochs, generator);
            let mut held_out = Loss::default();
            for course in &mut courses {
                held_out += student.measure(&mut course.backprop, &course.held_out);
            }
            report(Epoch {
                fitted: fitted.means(),
                held_out: held_out.means(),
            });
        }
        weights.network = Some(student.rounded());
        Self::new(Variant::Freestyle, &weights)
    }

    fn course(self, variant: Variant, games: &[SelfPlayGame]) -> Option<Course> {
        let games: Vec<_> = games
            .iter()
            .filter(|game| game.variant == variant)
            .collect();
        let lookup = (!games.is_empty()).then(|| self.under(variant).0)?;
        let sights = SightTable::new(variant, &lookup.shapes);
        let (mut examples, mut held_out) = (Vec::new(), Vec::new());
        for (number, game) in (1..).zip(games) {
            let kept = if number % GAMES_PER_HELD_OUT == 0 {
                &mut held_out
            } else {
                &mut examples
            };
            kept.extend(
                game.studies(lookup)
                    .map(|(position, lesson)| Example::new(&position, &sights, lesson)),
            );
        }
        Some(Course {
            backprop: Backprop::new(&sights),
            examples,
            held_out,
        })
    }

    /// The tables are leaked, since every position refers to them for the life of the program.
    fn new(variant: Variant, weights: &Weights) -> Self {
        Self(Box::leak(Box::new(LookupTables::new(variant, weights))))
    }

    fn under(self, variant: Variant) -> Self {
        match variant == self.0.variant {
            true => self,
            false => Self::new(variant, &self.weights()),
        }
    }

    fn weights(self) -> Weights {
        Weights {
            linear: self.0.linear.weights.clone(),
            network: self.0.network.as_ref().map(|it| it.weights.clone()),
        }
    }

    fn engine(self, generator: &mut Generator) -> Searcher<Point> {
        Searcher::with_tables(
            self.0,
            BoardSize::STANDARD,
            1 << 17,
            Seed::from(generator.bits()),
        )
    }
}

impl fmt::Display for WeightedEngine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "# Fitted to self-play by examples/train.rs. linear/weights.rs and network/layout.rs explain each group."
        )?;
        for group in WeightGroup::ALL {
            writeln!(f, "# {group:?}")?;
            let mut weights = &self.0.linear.weights.0[group.start()..][..group.len()];
            for row in 1.. {
                let width = match group {
                    WeightGroup::Mover
                    | WeightGroup::Opponent
                    | WeightGroup::Attack
                    | WeightGroup::Defence => row,
                    WeightGroup::BestThreats | WeightGroup::NearLast | WeightGroup::NearOwn => {
                        group.len().isqrt()
                    }
                    WeightGroup::Counter => group.len(),
                };
                let Some(row) = weights.split_off(..width) else {
                    break;
                };
                row.iter().try_for_each(|weight| write!(f, "{weight:6}"))?;
                writeln!(f)?;
            }
        }
        if let Some(network) = &self.0.network {
            for part in Part::ALL {
                writeln!(f, "# {part:?}")?;
                for row in network.weights.all()[part.range()].chunks(part.size().1) {
                    writeln!(
                        f,
                        "{}",
                        Vec::from_iter(row.iter().map(i16::to_string)).join(" ")
                    )?;
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FITTED: &str = include_str!("weights.txt");

    /// As in the first release, whose weights had no network.
    fn linear_only() -> &'static str {
        FITTED.split_once("# OwnShape").unwrap().0
    }

    #[test]
    fn weights_print_as_they_were_read_and_part_of_a_network_is_refused() {
        for text in [FITTED, linear_only()] {
            assert_eq!(WeightedEngine::parse(text).unwrap().to_string(), text);
        }
        assert!(WeightedEngine::parse(FITTED.split_once("# Policy").unwrap().0).is_none());
    }

    #[test]
    fn the_network_beats_the_linear_model_under_every_variant() {
        let players = [FITTED, linear_only()].map(|it| WeightedEngine::parse(it).unwrap());
        for variant in Variant::all() {
            let [network, linear] = players.map(|it| it.under(variant));
            let [wins, losses, _] = network.play(linear, 10, 300, Seed::from(0));
            assert!(wins > 2 * losses, "{variant}: {wins} to {losses}");
        }
    }

    #[test]
    fn a_linear_model_learns_from_nothing() {
        let zeros = "0 ".repeat(WeightGroup::ALL.map(WeightGroup::len).iter().sum());
        let blank = WeightedEngine::parse(&zeros).unwrap();
        let [wins, losses, _] =
            blank
                .improve(40, 200, Seed::from(0))
                .play(blank, 10, 200, Seed::from(1));
        assert!(wins > 3 * losses, "{wins} to {losses}");
    }

    #[test]
    fn a_new_network_learns_to_predict_games_that_it_has_not_seen() {
        let linear = WeightedEngine::parse(linear_only()).unwrap();
        let variants = [Variant::Freestyle, Variant::Renju];
        let games = variants
            .map(|it| linear.self_play(it, 200, 100, Seed::from(0)))
            .concat();
        let mut epochs = Vec::new();
        let learnt = linear.learn(&games, 8, Seed::from(0), &mut |it| epochs.push(it.held_out));
        assert!(
            (0..2).all(|loss| epochs[7][loss] < 0.9 * epochs[0][loss]),
            "{epochs:?}"
        );
        assert!(learnt.to_string().starts_with(linear_only()));
    }
}
