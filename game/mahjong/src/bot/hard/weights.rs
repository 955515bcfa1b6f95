//! Everything that is fitted by self-play, and the text in which it is kept.

use std::fmt;
use std::sync::LazyLock;

use super::network::{Network, Row, UNITS};
use super::reading::Guess;
use super::tells::{PACE_FACTS, TILE_FACTS};
use super::terms::{Term, Terms};

/// The text has whole numbers of these parts of one.
const PARTS: f32 = 1000.0;

pub(super) static FITTED: LazyLock<Weights> = LazyLock::new(|| {
    Weights::parse(include_str!("weights.txt")).expect("the built-in weights fit the bot")
});

/// The hard bot's weights. They print in the form of `weights.txt`.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    pub(super) terms: Terms,
    /// Makes each [`Guess`] about a rival and a tile.
    pub(super) tiles: Network,
    /// Gives the chance that a rival wins in some round.
    pub(super) pace: Network,
}

impl Weights {
    /// Reads the numbers of a `weights.txt`. Its words are only for people.
    pub fn parse(text: &str) -> Option<Self> {
        let words = text.split_whitespace();
        let mut numbers = words.filter_map(|it| Some(f32::from(it.parse::<i16>().ok()?) / PARTS));
        let terms = Vec::from_iter(numbers.by_ref().take(Term::ALL.len()));
        let mut rows = |count| -> Option<Vec<Row>> {
            let row = |_| Vec::from_iter(numbers.by_ref().take(UNITS)).try_into().ok();
            (0..count).map(row).collect()
        };
        let mut network = |facts, outputs| {
            let (facts, outputs) = (rows(facts)?, rows(outputs)?);
            Some(Network { facts, outputs })
        };
        let weights = Self {
            terms: Terms(terms.try_into().ok()?),
            tiles: network(TILE_FACTS, Guess::COUNT)?,
            pace: network(PACE_FACTS, 1)?,
        };
        numbers.next().is_none().then_some(weights)
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = |weight: f32| (weight * PARTS).round() as i16;
        for (term, weight) in Term::ALL.iter().zip(self.terms.0) {
            writeln!(f, "{term:?} {}", whole(weight))?;
        }
        for (name, network) in [("tiles", &self.tiles), ("pace", &self.pace)] {
            writeln!(f, "{name}")?;
            for row in network.facts.iter().chain(&network.outputs) {
                writeln!(f, "{}", row.map(|it| whole(it).to_string()).join(" "))?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_print_as_they_were_read_and_a_number_more_or_less_is_refused() {
        let text = FITTED.to_string();
        assert_eq!(text, include_str!("weights.txt").replace('\r', ""));
        assert_eq!(Weights::parse(&format!("{text} 1")), None);
        assert_eq!(Weights::parse(text.rsplit_once(' ').unwrap().0), None);
    }
}
