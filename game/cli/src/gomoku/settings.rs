//! What a manager sets by `INFO`.

use std::time::Duration;

use anyhow::{Context, Result};
use parlor_gomoku::{Budget, Inquiry, Variant};
use parlor_rules::excerpt;

use super::time_manager::TimeManager;

pub(super) const MAX_TABLE_BYTES: usize = 32 << 20;
pub(super) const MAX_THREADS: u8 = 32;

#[derive(Default)]
pub(super) struct Settings {
    pub(super) clock: TimeManager,
    /// Whether the manager speaks as Yixin-Board does.
    pub(super) is_yixin: bool,
    /// Whether to report each iteration of a search.
    pub(super) shows_detail: bool,
    rule: i64,
    max_memory_bytes: Option<usize>,
    table_kib: Option<usize>,
    max_nodes: Option<u64>,
    max_depth: Option<u8>,
    threads: u8,
}

impl Settings {
    pub(super) fn new(threads: u8) -> Self {
        Self {
            threads,
            ..Self::default()
        }
    }

    /// Applies an `INFO`. An unknown key is ignored.
    pub(super) fn note(&mut self, key: &str, value: &str) -> Result<()> {
        let number = || {
            let complaint = || format!("{key} needs a whole number, not \"{}\"", excerpt(value));
            value.parse::<i64>().ok().with_context(complaint)
        };
        match key {
            "timeout_turn" => self.clock.turn = millis(number()?),
            "timeout_match" => self.clock.set_game_limit(millis(number()?)),
            "time_left" => self.clock.left = millis(number()?),
            "rule" => self.rule = number()?,
            "max_memory" => self.max_memory_bytes = limit(number()?),
            "hash_size" => self.table_kib = limit(number()?),
            "max_node" => self.max_nodes = limit(number()?),
            "max_depth" => self.max_depth = limit(number()?),
            "thread_num" => self.threads = number()?.clamp(1, MAX_THREADS.into()) as u8,
            "show_detail" => self.shows_detail = number()? > 0,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn variant(&self) -> Result<Variant> {
        let rule = self.rule;
        // To Piskvork, 2 is a game that goes on after a five.
        if rule == 2 && self.is_yixin {
            return Ok(Variant::Renju);
        }
        let variant = rule.try_into().ok().and_then(Variant::from_gomocup);
        variant.with_context(|| format!("rule {rule} is not supported, only 0, 1, 4, 8 and 9"))
    }

    pub(super) fn table_bytes(&self) -> usize {
        let limits = [
            self.max_memory_bytes.map(|bytes| bytes / 4),
            self.table_kib.map(|kib| kib.saturating_mul(1024)),
        ];
        limits
            .into_iter()
            .flatten()
            .fold(MAX_TABLE_BYTES, usize::min)
    }

    /// The limits on the search for the next move.
    pub(super) fn inquiry(&self) -> Inquiry {
        let mut inquiry = Inquiry::new(Budget {
            time: self.clock.thinking_time(),
            nodes: self.max_nodes.unwrap_or(u64::MAX),
        });
        inquiry.max_depth = self.max_depth.unwrap_or(u8::MAX);
        inquiry.threads = self.threads;
        inquiry
    }
}

fn millis(number: i64) -> Duration {
    Duration::from_millis(number.try_into().unwrap_or(0))
}

/// Zero, a negative number and one too large to matter all mean no limit.
fn limit<T: TryFrom<i64>>(number: i64) -> Option<T> {
    number.try_into().ok().filter(|_| number > 0)
}
