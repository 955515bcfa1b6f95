use parlor_coach::{Bout, Ladder};
use parlor_player::games::{AnyGame, Options};
use parlor_rules::Level::{self, Easy, Hard, Medium};
use parlor_rules::Seat;

use crate::frozen::frozen;

/// A game in which a person in seat 0 meets these `others`.
fn bout(options: &Options, others: &[Option<Level>], winners: &[u8]) -> Option<Bout> {
    let mut charter = frozen("gomoku").charter().clone();
    let occupant = |&bot| parlor_table::Occupant {
        bot,
        ..charter.seats[0].clone()
    };
    charter.seats = [None].iter().chain(others).map(occupant).collect();
    charter.options = options.clone();
    Bout::of::<AnyGame>(
        &charter,
        Seat(0),
        &Vec::from_iter(winners.iter().map(|&it| Seat(it))),
    )
}

fn rating(
    options: &Options,
    others: &[Option<Level>],
    winners: impl IntoIterator<Item = u8>,
) -> Option<f64> {
    let bouts = winners
        .into_iter()
        .filter_map(|winner| bout(options, others, &[winner]));
    Bout::rating(&Vec::from_iter(bouts))
}

#[test]
fn a_player_who_holds_their_own_against_a_bot_is_rated_near_it_and_is_offered_it() {
    let level_6 = Options::Gomoku2(crate::games::gomoku_at(6));
    for (options, level, seats) in [
        (Options::Pool(Default::default()), Medium, 2),
        (Options::Pool(Default::default()), Hard, 2),
        (Options::Mahjong(Default::default()), Easy, 4),
        (Options::Gomoku(Default::default()), Medium, 2),
        (level_6.clone(), Medium, 2),
    ] {
        let others = vec![Some(level); usize::from(seats) - 1];
        let rating = rating(&options, &others, (0..60).map(|game| game % seats));
        let rung = Ladder::of::<AnyGame>(&options).unwrap().fitting(rating);
        assert!(
            (rung.rating - rating.unwrap()).abs() < 25.0,
            "{options:?}: {rating:?}"
        );
        let special = Some(level_6.clone()).filter(|it| *it == options);
        assert_eq!((rung.level, rung.options::<AnyGame>()), (level, special));
    }
}

#[test]
fn later_games_count_for_more_and_losing_to_the_hard_bot_earns_nothing() {
    let (pool, medium) = (Options::Pool(Default::default()), [Some(Medium)]);
    assert!(rating(&pool, &medium, [0, 0, 1, 1]) > rating(&pool, &medium, [1, 1, 0, 0]));
    assert!(rating(&pool, &[Some(Hard)], [1; 5]).unwrap() <= 800.0);
    // One win and the draw that is always counted are odds of 3 to 1.
    assert_eq!(rating(&pool, &[Some(Easy)], [0]), Some(991.0));
}

#[test]
fn games_with_people_or_in_teams_are_not_rated_and_a_newcomer_is_offered_the_easy_bot() {
    let pool = Options::Pool(Default::default());
    assert_eq!(rating(&pool, &[None], [0]), None);
    assert_eq!(bout(&pool, &[Some(Easy); 3], &[0, 2]), None);
    assert_eq!(
        Ladder::of::<AnyGame>(&pool).unwrap().fitting(None).level,
        Easy
    );
}
