//! Bots play whole games.

use parlor_pool::{Format, Options, Pool, Rulebook};
use parlor_rules::{Bot, Level, Sandbox, Seed, Untimed};

#[test]
fn bots_play_legal_games_to_the_end() {
    let rulebooks = [
        Rulebook::Casual,
        Rulebook::CasualCallingEight,
        Rulebook::Wpa,
    ];
    for (number, rulebook) in (0..).zip(rulebooks) {
        let options = Options {
            rulebook,
            format: Format::Doubles,
            ..Options::default()
        };
        let mut game = Sandbox::<Pool>::new(&options, Seed::from(number)).unwrap();
        for turn in 0.. {
            let Some(&seat) = game.awaited().first() else {
                break;
            };
            assert!(turn < 200, "{rulebook:?} does not end");
            let level = Level::ALL[seat.index() % 3];
            let action = Pool::think(&game.view(seat), level, Seed::from(turn), &Untimed);
            game.act(seat, action).unwrap();
        }
    }
}
