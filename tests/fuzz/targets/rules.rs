//! Any options and actions that a modified client could sign, in any game.

#![no_main]

use libfuzzer_sys::arbitrary::{self, Arbitrary};
use parlor_fuzz::Splice;
use parlor_player::{AnyGame, Game};
use parlor_rules::{Bot, Level, Rules, Sandbox, Seat, Seed, Step, Ticks, Untimed};

#[derive(Arbitrary, Debug)]
struct Attempt {
    /// Any seat, and not the one awaited.
    interloper: Option<u8>,
    /// The awaited seat's bot chooses the action, and not its time-out.
    thought: bool,
    change: Option<Splice>,
    took: u32,
}

libfuzzer_sys::fuzz_target!(|input: (u8, Option<Splice>, Vec<Attempt>)| {
    let (seed, change, attempts) = input;
    let options = Game::ALL[usize::from(seed) % Game::ALL.len()].default_options();
    let options = change
        .and_then(|change| change.forge(&options))
        .unwrap_or(options);
    let seed = Seed::from(u64::from(seed));
    let (Ok(seats), Ok(mut table)) = (
        AnyGame::seats(&options),
        Sandbox::<AnyGame>::new(&options, seed),
    ) else {
        return;
    };
    for attempt in attempts {
        let Some(&awaited) = table.awaited().first() else {
            return;
        };
        let honest = match attempt.thought {
            true => AnyGame::think(&table.view(awaited), Level::Easy, seed, &Untimed),
            false => table.time_out(awaited),
        };
        let forged = attempt.change.and_then(|change| change.forge(&honest));
        let seat = attempt
            .interloper
            .map_or(awaited, |number| Seat(number % seats));
        // A seat with no clock cannot time out.
        let is_timed = matches!(table.game().step(), Step::Await(seats)
            if seats.iter().any(|it| it.seat == awaited && it.limit.is_some()));
        let must_pass = seat == awaited && forged.is_none() && (attempt.thought || is_timed);
        let played = table.act_after(seat, forged.unwrap_or(honest), Ticks(attempt.took));
        assert!(played.is_ok() || !must_pass, "{played:?}");
        table.view(seat);
    }
});
