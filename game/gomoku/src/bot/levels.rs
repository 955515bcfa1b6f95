//! How each level uses the engine. `benches/levels.rs` measures the steps between them.

use std::time::Duration;

use crate::GridEngine;
use crate::engine::Model;
use crate::second::BotLevel;

#[derive(Clone, Copy)]
pub(super) struct Strength {
    pub(super) model: Model,
    pub(super) nodes: u64,
    /// The most that a slow machine takes over them.
    pub(super) time: Duration,
    /// The most by which a position is misjudged, in units of [`Score`](crate::Score).
    pub(super) noise: u16,
}

/// From level 2 up.
const SEARCHING: [Strength; 7] = [
    Strength::new(Model::Linear, 70, 200, 320),
    Strength::new(Model::Linear, 400, 200, 120),
    Strength::new(Model::Linear, 1_600, 200, 75),
    Strength::new(Model::Linear, 7_000, 300, 45),
    Strength::new(Model::Network, 3_500, 300, 25),
    Strength::new(Model::Network, 25_000, 1_000, 10),
    Strength::new(Model::Network, 400_000, 2_000, GridEngine::DEFAULT_NOISE),
];

impl Strength {
    const fn new(model: Model, nodes: u64, millis: u64, noise: u16) -> Self {
        let time = Duration::from_millis(millis);
        Self {
            model,
            nodes,
            time,
            noise,
        }
    }

    /// `None` for the easy level, which does not search.
    pub(super) fn of(level: BotLevel) -> Option<Self> {
        let index = u8::from(level).checked_sub(2)?;
        Some(SEARCHING[usize::from(index)])
    }

    /// Room for every position that is visited.
    pub(super) fn table_bytes(self) -> usize {
        (32 * self.nodes as usize).next_power_of_two()
    }
}
