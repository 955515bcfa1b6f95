//! Whole matches between bots.

use parlor_mahjong::{Mahjong, Options};
use parlor_rules::{Bot, Level, Sandbox, Seat, Seed, Untimed};

#[test]
fn a_match_ends_with_scores_that_sum_to_zero() {
    let seed = Seed::from(1);
    let mut table = Sandbox::<Mahjong>::new(&Options::default(), seed).unwrap();
    while let Some(&seat) = table.awaited().first() {
        let action = Mahjong::think(&table.view(seat), Level::Easy, seed, &Untimed);
        table.act(seat, action).unwrap();
    }
    let view = table.view(Seat(0));
    assert_eq!((view.board.number, view.scores.0.iter().sum()), (16, 0));
}
