//! How much thought a move may take.

use std::time::Duration;

use parlor_rules::Stopwatch;

/// A search ends when either runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// The reading of the stopwatch at which to stop.
    pub time: Duration,
    /// How many positions to visit.
    pub nodes: u64,
}

impl Budget {
    /// Until the stopwatch reads `time`.
    pub const fn time(time: Duration) -> Self {
        let nodes = u64::MAX;
        Self { time, nodes }
    }

    /// So many positions, however long they take.
    pub const fn nodes(nodes: u64) -> Self {
        let time = Duration::MAX;
        Self { time, nodes }
    }
}

/// Counts a search's nodes against its budget.
pub(super) struct Meter<'a> {
    budget: Budget,
    watch: &'a dyn Stopwatch,
    nodes: u64,
    /// The node at which the part of the search that is now running must stop.
    allowance: u64,
    stopped: bool,
}

impl<'a> Meter<'a> {
    /// Well under a millisecond's work.
    const NODES_BETWEEN_LOOKS: u64 = 512;

    pub(super) fn new(budget: Budget, watch: &'a dyn Stopwatch) -> Self {
        Self {
            budget,
            watch,
            nodes: 0,
            allowance: budget.nodes,
            stopped: false,
        }
    }

    pub(super) fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes.is_multiple_of(Self::NODES_BETWEEN_LOOKS) {
            self.stopped |= self.watch.cancelled() || self.watch.elapsed() >= self.budget.time;
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Once this holds, whatever a search returns means nothing.
    pub(super) fn is_spent(&self) -> bool {
        self.stopped || self.nodes >= self.allowance
    }

    /// Lets what follows use at most `nodes` more of the budget, or with `None` all that is left.
    pub(super) fn allow(&mut self, nodes: Option<u64>) {
        let limit = nodes.map_or(u64::MAX, |nodes| self.nodes + nodes);
        self.allowance = limit.min(self.budget.nodes);
    }
}
