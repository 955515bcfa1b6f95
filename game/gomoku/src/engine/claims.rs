//! How the threads of one search share out its moves: each claims the position that it is at work on, and
//! the others take up another.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

/// A thread holds a few dozen claims at most, so two seldom fall in one slot.
const SLOTS: usize = 1 << 12;
const FREE: u64 = 0;

/// The keys of the claimed positions. A claim only orders the work, so a lost one does no harm.
pub(super) struct Claims(Vec<AtomicU64>);

/// A thread's claim to a position, until it is dropped. It may hold nothing.
#[derive(Default)]
pub(super) struct Claim<'a>(Option<&'a AtomicU64>);

impl Claims {
    pub(super) fn new() -> Self {
        Self((0..SLOTS).map(|_| AtomicU64::new(FREE)).collect())
    }

    /// `None` if another thread is searching the position.
    fn claim(&self, key: u64) -> Option<Claim<'_>> {
        let slot = &self.0[key as usize % SLOTS];
        match slot.compare_exchange(FREE, key, Ordering::Relaxed, Ordering::Relaxed) {
            Ok(_) => Some(Claim(Some(slot))),
            Err(held) => (held != key).then(Claim::default),
        }
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        if let Some(slot) = self.0 {
            slot.store(FREE, Ordering::Relaxed);
        }
    }
}

/// A move that is to be searched.
pub(super) struct Task<M> {
    pub(super) the_move: M,
    /// Of the position that it leads to.
    pub(super) key: u64,
    /// False for a move whose score the others are measured against, which every thread needs first.
    pub(super) can_wait: bool,
}

/// The order in which one thread searches a position's moves: those that another has claimed come last.
pub(super) struct Agenda<'a, M> {
    claims: Option<&'a Claims>,
    put_off: VecDeque<Task<M>>,
}

impl<'a, M> Agenda<'a, M> {
    /// With no `claims`, the moves keep their order.
    pub(super) fn new(claims: Option<&'a Claims>) -> Self {
        let put_off = VecDeque::new();
        Self { claims, put_off }
    }

    /// The first `fresh` move that need not be put off, or else the one that was put off longest ago.
    #[inline]
    pub(super) fn next(
        &mut self,
        mut fresh: impl Iterator<Item = Task<M>>,
    ) -> Option<(M, Claim<'a>)> {
        loop {
            let (task, can_wait) = match fresh.next() {
                Some(task @ Task { can_wait, .. }) => (task, can_wait),
                None => (self.put_off.pop_front()?, false),
            };
            match self.claims.map(|claims| claims.claim(task.key)) {
                Some(None) if can_wait => self.put_off.push_back(task),
                claim => return Some((task.the_move, claim.flatten().unwrap_or_default())),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::iter;

    use super::*;

    #[test]
    fn a_position_is_taken_only_while_its_own_claim_lasts() {
        let claims = Claims::new();
        let first = claims.claim(7);
        let in_same_slot = claims.claim(7 + SLOTS as u64);
        assert!(first.is_some() && in_same_slot.is_some());
        drop(in_same_slot);
        assert!(claims.claim(7).is_none());
        drop(first);
        assert!(claims.claim(7).is_some());
    }

    #[test]
    fn claimed_moves_come_last_unless_they_cannot_wait() {
        let claims = Claims::new();
        let _held = [1, 2, 4].map(|key| claims.claim(key));
        let order = |claims| {
            let mut agenda = Agenda::new(claims);
            let mut tasks = (1..=5).map(|key| Task {
                the_move: key,
                key,
                can_wait: key > 1,
            });
            Vec::from_iter(iter::from_fn(|| Some(agenda.next(&mut tasks)?.0)))
        };
        assert_eq!(order(Some(&claims)), [1, 3, 5, 2, 4]);
        assert_eq!(order(None), [1, 2, 3, 4, 5]);
    }
}
