//! Runs a bot away from the player's loop: on a thread of its own, or in a browser in a worker.

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod page;

use std::sync::Arc;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use native::Thinking;
#[cfg(target_arch = "wasm32")]
pub(crate) use page::{Thinking, start_bots_worker};
use parlor_rules::{GameList, Level, Rules, Seed, Stopwatch};
use serde::{Deserialize, Serialize};

use crate::platform;

/// What is asked for a seat's answer before its bot is. With `None`, it leaves that one to the bot.
pub(crate) type Adviser<G> =
    Arc<dyn Fn(&<G as Rules>::View) -> Option<<G as Rules>::Action> + Send + Sync>;

/// One decision of a bot, which a thread or a worker can be given.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) struct Job<G: GameList> {
    view: G::View,
    level: Level,
    seed: Seed,
    /// Only a native player can have one.
    #[serde(skip)]
    adviser: Option<Adviser<G>>,
}

impl<G: GameList> Job<G> {
    pub(crate) fn new(view: G::View, level: Level, adviser: Option<Adviser<G>>) -> Self {
        Self {
            view,
            level,
            seed: Seed(platform::entropy()),
            adviser,
        }
    }

    fn run(&self, watch: &dyn Stopwatch) -> G::Action {
        let advice = self.adviser.as_ref().and_then(|ask| ask(&self.view));
        advice.unwrap_or_else(|| G::think(&self.view, self.level, self.seed, watch))
    }
}
