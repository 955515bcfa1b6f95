//! The positions that the threads of one search are at work on, so that each can take up another.

use std::sync::atomic::{AtomicU64, Ordering};

/// A thread holds a few dozen claims at most, so two seldom fall in one slot.
const SLOTS: usize = 1 << 12;
const FREE: u64 = 0;

/// The keys of the claimed positions. A claim only orders the work, so a lost one does no harm.
pub(super) struct Claims(Vec<AtomicU64>);

/// Another thread is searching the position.
pub(super) struct Taken;

/// A thread's claim to a position, until it is dropped. It holds nothing if its slot had another's.
#[derive(Default)]
pub(super) struct Claim<'a>(Option<&'a AtomicU64>);

impl Claims {
    pub(super) fn new() -> Self {
        Self((0..SLOTS).map(|_| AtomicU64::new(FREE)).collect())
    }

    pub(super) fn claim(&self, key: u64) -> Result<Claim<'_>, Taken> {
        let slot = &self.0[key as usize % SLOTS];
        match slot.compare_exchange(FREE, key, Ordering::Relaxed, Ordering::Relaxed) {
            Ok(_) => Ok(Claim(Some(slot))),
            Err(held) if held == key => Err(Taken),
            Err(_) => Ok(Claim::default()),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_taken_only_while_its_own_claim_lasts() {
        let claims = Claims::new();
        let first = claims.claim(7);
        let in_same_slot = claims.claim(7 + SLOTS as u64);
        assert!(first.is_ok() && in_same_slot.is_ok());
        drop(in_same_slot);
        assert!(claims.claim(7).is_err());
        drop(first);
        assert!(claims.claim(7).is_ok());
    }
}
