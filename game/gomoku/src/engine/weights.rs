//! Everything that was fitted to self-play, as `weights.txt` holds it.

use super::linear::LinearWeights;
use super::network::NetworkWeights;

#[derive(Clone)]
pub(super) struct Weights {
    pub(super) linear: LinearWeights,
    /// A file may end before these, and the linear model then does all the work.
    pub(super) network: Option<NetworkWeights>,
}

impl Weights {
    pub(super) fn fitted() -> Self {
        Self::parse(include_str!("weights.txt")).expect("the trainer wrote every weight")
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        let words = lines.flat_map(str::split_whitespace);
        let numbers: Vec<i16> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let (linear, network) = numbers.split_first_chunk()?;
        Some(Self {
            linear: LinearWeights(*linear),
            network: match network {
                [] => None,
                _ => Some(NetworkWeights::new(network.to_vec())?),
            },
        })
    }
}
