//! When a peer gives its next input.

use std::time::Duration;

use parlor_rules::Ticks;

pub(crate) const TICK: Duration = Ticks(1).duration();

/// How late a tick may be without shifting those after it.
const LATENESS: Duration = Duration::from_millis(10);

/// How many ticks may be hurried for one turn. Clocks count ticks, so this bounds what a peer could
/// take from another's clock by pretending to have moves.
const HURRIED_PER_TURN: u8 = 12;

const MAX_INPUT_DELAY: usize = 8;

/// By how much a round trip may wander without a change of input delay.
const JITTER: Duration = Duration::from_millis(25);

/// Ticks come at a steady rate, but are brought forward while a move waits to be executed.
pub(super) struct Pace {
    due: Duration,
    may_hurry: u8,
}

impl Pace {
    pub(super) fn new(now: Duration) -> Self {
        Self {
            due: now,
            may_hurry: HURRIED_PER_TURN,
        }
    }

    pub(super) fn due(&self) -> Duration {
        self.due
    }

    pub(super) fn allows(&self, now: Duration, move_waiting: bool) -> bool {
        now >= self.due || (move_waiting && self.may_hurry > 0)
    }

    pub(super) fn tick(&mut self, now: Duration) {
        if now < self.due {
            self.may_hurry = self.may_hurry.saturating_sub(1);
        }
        self.due = (self.due.max(now.saturating_sub(LATENESS)) + TICK).min(now + TICK * 2);
    }

    pub(super) fn turn_played(&mut self) {
        self.may_hurry = HURRIED_PER_TURN;
    }
}

/// The fewest ticks ahead that an input must be sent for the rate to hold.
pub(super) fn input_delay(round_trip: Duration) -> usize {
    let ticks = (round_trip / 2 + LATENESS).as_millis() / TICK.as_millis();
    (ticks as usize).min(MAX_INPUT_DELAY)
}

/// Whether a delay that was chosen for the round trip `then` will still do.
pub(super) fn still_suits(then: Duration, now: Duration) -> bool {
    let near = input_delay(now.saturating_sub(JITTER))..=input_delay(now + JITTER);
    near.contains(&input_delay(then))
}
