//! One search on several threads, by a simple form of the method called ABDADA.
//!
//! Every thread runs the whole search, and they share the transposition table. After a position's first
//! move, a thread puts off any that another has [claimed](super::claims). When it comes back to that
//! move, the table usually has the answer.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use parlor_rules::Stopwatch;

use super::claims::Claims;
use super::packed_point::PackedPoint;
use super::position::Position;
use super::root::Finding;
use super::searcher::Searcher;
use super::{Budget, Inquiry};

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

/// Stops the helpers when it is dropped, so that a panic on the calling thread does not wait for them.
struct Dismissal<'a>(&'a Finished);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.0.store(true, Ordering::Relaxed);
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
        let (finished, claims) = (Finished::default(), (inquiry.threads > 1).then(Claims::new));
        let search = |budget, watch: &dyn Stopwatch, report: &mut dyn FnMut(_)| {
            let mut search = self.begin(budget, watch);
            search.claims = claims.as_ref();
            search.deepen(position, points, inquiry.max_depth, report)
        };
        let help = || search(Budget::nodes(u64::MAX), &finished, &mut |_| {});
        thread::scope(|scope| {
            let dismissal = Dismissal(&finished);
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, help).ok();
            let helpers: Vec<_> = (1..inquiry.threads).map_while(spawn).collect();
            let own = search(inquiry.budget, watch, report);
            drop(dismissal);
            let join = |helper: thread::ScopedJoinHandle<_>| {
                helper.join().unwrap_or_else(|panic| resume_unwind(panic))
            };
            let findings = own.into_iter().chain(helpers.into_iter().filter_map(join));
            findings.reduce(|first, second| self.merge(position, first, second))
        })
    }

    /// The more trustworthy of two threads' findings, with the nodes of both. One thread may have proven
    /// that the other's move loses, or have finished a move that the other had put off.
    fn merge(&self, position: &Position<P>, first: Finding<P>, second: Finding<P>) -> Finding<P> {
        let trust = |it: &Finding<P>| {
            let reply = self.table.get(position.key_after(it.point));
            let is_sound = reply.is_none_or(|reply| reply.win(0).is_none());
            let win = it.score.win_in().map(|_| it.score);
            (win, is_sound, it.scored_at, it.score)
        };
        let nodes = first.nodes + second.nodes;
        let better = if trust(&second) > trust(&first) {
            second
        } else {
            first
        };
        Finding { nodes, ..better }
    }
}
