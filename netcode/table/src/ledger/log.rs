//! The chain of turns.

use parlor_rules::{Hash, Rules, Seat};
use serde::{Deserialize, Serialize};

use super::state::State;
use super::{Due, Outcome, Scrutiny, SignedMove, Turn};
use crate::{Charter, Offence};

/// A turn, and the hash of the game after it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry<A> {
    pub(crate) turn: Turn<A>,
    pub(crate) hash: Hash,
}

/// The end of a log. Turn 0 is the charter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Head {
    pub(crate) number: u32,
    pub(crate) hash: Hash,
}

/// A game's turns so far, and the state after the last.
pub(crate) struct Log<R: Rules> {
    charter: Charter<R::Options>,
    id: Hash,
    entries: Vec<Entry<R::Action>>,
    state: State<R>,
    due: Due,
}

impl<R: Rules> Log<R> {
    pub(crate) fn new(charter: Charter<R::Options>) -> Self {
        let state = State::new(&charter);
        Self {
            id: charter.id(),
            charter,
            entries: Vec::new(),
            due: state.due(),
            state,
        }
    }

    pub(crate) fn charter(&self) -> &Charter<R::Options> {
        &self.charter
    }

    pub(crate) fn id(&self) -> Hash {
        self.id
    }

    pub(crate) fn state(&self) -> &State<R> {
        &self.state
    }

    pub(crate) fn due(&self) -> &Due {
        &self.due
    }

    pub(crate) fn winners(&self) -> Option<&[Seat]> {
        match &self.due {
            Due::Nothing { winners } => Some(winners),
            _ => None,
        }
    }

    pub(crate) fn head(&self) -> Head {
        Head {
            number: self.entries.len() as u32,
            hash: self.entries.last().map_or(self.id, |entry| entry.hash),
        }
    }

    /// The entries that follow turn `number`.
    pub(crate) fn after(&self, number: u32) -> &[Entry<R::Action>] {
        self.entries.get(number as usize..).unwrap_or_default()
    }

    pub(crate) fn entry(&self, number: u32) -> Option<&Entry<R::Action>> {
        self.after(number.checked_sub(1)?).first()
    }

    pub(crate) fn hash(&self, number: u32) -> Option<Hash> {
        match number {
            0 => Some(self.id),
            _ => Some(self.entry(number)?.hash),
        }
    }

    pub(crate) fn contains(&self, head: Head) -> bool {
        self.hash(head.number) == Some(head.hash)
    }

    pub(crate) fn check_move(
        &self,
        made: &SignedMove<R::Action>,
        scrutiny: Scrutiny,
    ) -> Result<(), Offence> {
        self.state
            .check_move(&self.due, self.head().hash, made, scrutiny)
    }

    pub(crate) fn check(&self, turn: &Turn<R::Action>, scrutiny: Scrutiny) -> Result<(), Offence> {
        self.state
            .check_turn(&self.due, self.head().hash, turn, scrutiny)
    }

    /// Plays a turn that has been checked.
    pub(crate) fn push(&mut self, turn: Turn<R::Action>) -> Result<Outcome, Offence> {
        let parent = self.head().hash;
        let outcome = self.state.play(&self.due, parent, &turn)?;
        let hash = self.hash_state(parent, &turn);
        self.entries.push(Entry { turn, hash });
        self.due = self.state.due();
        Ok(outcome)
    }

    /// The log up to turn `number`, simulated afresh from the charter.
    pub(crate) fn until(&self, number: u32) -> Self {
        let mut log = Self::new(self.charter.clone());
        for entry in &self.entries[..number as usize] {
            let turn = entry.turn.clone();
            if log
                .check(&turn, Scrutiny::Trusting)
                .and_then(|()| log.push(turn))
                .is_err()
            {
                break;
            }
        }
        log
    }

    /// Whether the state in memory is still the one that was hashed.
    pub(crate) fn is_intact(&self) -> bool {
        self.entries.last().is_none_or(|last| {
            let parent = self.hash(self.head().number - 1).expect("it is in the log");
            self.hash_state(parent, &last.turn) == last.hash
        })
    }

    fn hash_state(&self, parent: Hash, turn: &Turn<R::Action>) -> Hash {
        Hash::of("parlor state", &(parent, turn.id(), &self.state))
    }

    #[cfg(test)]
    pub(crate) fn game_mut(&mut self) -> &mut R {
        self.state.game.as_mut().expect("the game has begun")
    }
}
