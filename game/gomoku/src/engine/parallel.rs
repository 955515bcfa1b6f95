//! One search on several threads, by the method called Lazy SMP.
//!
//! Every thread searches the same position, and all that they share is the transposition table. They
//! soon drift apart, and from then on each finds there what the others have worked out.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use parlor_rules::Stopwatch;

use super::packed_point::PackedPoint;
use super::position::Position;
use super::root::Finding;
use super::searcher::Searcher;
use super::{Budget, Inquiry};

/// A deep search on 20×20 needs more than a thread gets by default.
const STACK_BYTES: usize = 16 << 20;

/// A helper thread's stopwatch, which only says whether the search is over.
#[derive(Default)]
struct Finished(AtomicBool);

impl Stopwatch for Finished {
    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl<P: PackedPoint> Searcher<P> {
    /// The best of `points`. The calling thread keeps the budget and reports its iterations. Helpers
    /// that cannot be started, as in a browser, are done without.
    pub(super) fn search_among(
        &self,
        position: &Position<P>,
        points: &[P],
        inquiry: Inquiry,
        watch: &dyn Stopwatch,
        report: &mut dyn FnMut(Finding<P>),
    ) -> Option<Finding<P>> {
        let finished = Finished::default();
        let help = || {
            let mut search = self.begin(Budget::nodes(u64::MAX), &finished);
            search.deepen(position, points, inquiry.max_depth, &mut |_| {})
        };
        thread::scope(|scope| {
            let spawn = |_| {
                thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, help)
                    .ok()
            };
            let helpers: Vec<_> = (1..inquiry.threads).map_while(spawn).collect();
            let own = (self.begin(inquiry.budget, watch)).deepen(
                position,
                points,
                inquiry.max_depth,
                report,
            );
            finished.0.store(true, Ordering::Relaxed);
            let join = |helper: thread::ScopedJoinHandle<_>| {
                helper.join().unwrap_or_else(|panic| resume_unwind(panic))
            };
            let helped = helpers.into_iter().filter_map(join);
            own.into_iter().chain(helped).reduce(merge)
        })
    }
}

/// The more trustworthy of two threads' findings, with the nodes of both.
fn merge<P>(first: Finding<P>, second: Finding<P>) -> Finding<P> {
    let nodes = first.nodes + second.nodes;
    let trust = |it: &Finding<P>| (it.score.win_in().map(|_| it.score), it.depth);
    let better = if trust(&second) > trust(&first) {
        second
    } else {
        first
    };
    Finding { nodes, ..better }
}
