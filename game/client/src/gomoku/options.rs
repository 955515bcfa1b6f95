//! The lobby's form for a game.

use parlor_gomoku::{Clock, Options, RuleSet};
use parlor_rules::Ticks;

use super::words;
use crate::prelude::*;
use crate::widgets::choose;

/// The usual clocks, as minutes at the start and seconds for each move.
const CLOCKS: [(u32, u32); 3] = [(3, 2), (5, 3), (10, 5)];

pub(super) fn edit(ui: &mut Ui, options: &mut Options) {
    let rule_sets = RuleSet::ALL.map(|rule_set| (rule_set, words::rule_set(rule_set)));
    choose(
        ui,
        &tr!("gomoku-option-rules"),
        &mut options.rule_set,
        rule_sets,
    );
    let summary = match options.rule_set {
        RuleSet::Freestyle => tr!("gomoku-freestyle-summary"),
        RuleSet::ExactlyFive => tr!("gomoku-exactly-five-summary"),
        RuleSet::Renju => tr!("gomoku-renju-summary"),
    };
    widgets::caption(ui, &summary);
    widgets::toggle(ui, &tr!("gomoku-option-swap2"), &mut options.swap2);

    let first = if options.swap2 {
        tr!("gomoku-option-opener")
    } else {
        tr!("gomoku-option-black")
    };
    let seats = Seat::all(2).map(|seat| (Some(seat), tr!("gomoku-seat", number = seat.0 + 1)));
    choose(
        ui,
        &first,
        &mut options.black,
        seats.chain([(None, tr!("gomoku-by-lot"))]),
    );

    let clocks = CLOCKS.map(|(minutes, seconds)| Clock {
        initial: Ticks::from_seconds(60 * minutes),
        increment: Ticks::from_seconds(seconds),
    });
    let clocks = clocks.map(|clock| (Some(clock), describe_clock(clock)));
    let untimed = [(None, tr!("gomoku-clock-off"))];
    choose(
        ui,
        &tr!("gomoku-option-clock"),
        &mut options.clock,
        untimed.into_iter().chain(clocks),
    );
}

pub(super) fn describe(options: &Options) -> String {
    let mut parts = vec![words::rule_set(options.rule_set)];
    parts.extend(options.swap2.then(|| tr!("gomoku-swap2")));
    parts.extend(options.clock.map(describe_clock));
    parts.join(" · ")
}

fn describe_clock(clock: Clock) -> String {
    let [initial, increment] =
        [clock.initial, clock.increment].map(|time| time.duration().as_secs());
    tr!("gomoku-clock", minutes = initial / 60, seconds = increment)
}
