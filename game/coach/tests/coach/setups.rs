use parlor_coach::{Coach, Error, Finding, Setup};
use parlor_gomoku::{ReadOptions, Reader};
use parlor_player::games::{AnyGame, View};
use parlor_rules::{Level, Rules, Seat, Step};

use crate::frozen::frozen;

#[test]
fn a_game_that_is_set_up_again_and_given_the_same_moves_goes_the_same_way() {
    for game in ["gomoku", "pool", "mahjong"] {
        let recording = frozen(game);
        let plays = recording.transcript().unwrap().plays;
        let halfway = plays[plays.len() / 2].turn;
        let rest = Vec::from_iter(plays.into_iter().filter(|it| it.turn >= halfway));
        let mut table = Setup::of_recording(&recording, halfway, rest[0].seat)
            .unwrap()
            .table;
        let mut changes = 0;
        for play in rest {
            let (view, seat) = (table.view(play.seat), play.seat);
            // Only the hand under way keeps its wall, and no clock runs.
            match (&view, &play.view) {
                (View::Mahjong(one), View::Mahjong(other)) => {
                    assert_eq!(
                        (&one.legal, &one.board.history),
                        (&other.legal, &other.board.history)
                    );
                    if one.board.result.is_some() {
                        break;
                    }
                }
                (one, other) => assert_eq!(one, other, "{game}, turn {}", play.turn),
            }
            let views = table.act_in_view_of(seat, seat, play.action).unwrap();
            assert!(views.last().is_none_or(|last| *last == table.view(seat)));
            changes += views.len();
        }
        assert!(changes > 0, "{game}");
        if let Step::Over { winners } = table.game().step() {
            assert_eq!(Some(&winners[..]), recording.winners(), "{game}");
        }
    }
}

#[test]
fn only_a_turn_that_a_seat_had_can_be_set_up() {
    let recording = frozen("gomoku");
    let plays = recording.transcript().unwrap().plays;
    let (turn, seat) = (plays[0].turn, plays[0].seat);
    let setup = Setup::of_recording(&recording, turn, seat).unwrap();
    let bots: Vec<Option<Level>> = recording.charter().seats.iter().map(|it| it.bot).collect();
    assert_eq!(setup.bots, bots);
    for (turn, seat) in [
        (0, seat),
        (1, seat),
        (turn, Seat(1 - seat.0)),
        (turn, Seat(9)),
        (u32::MAX, seat),
    ] {
        let setup = Setup::of_recording(&recording, turn, seat);
        assert_eq!(setup.err(), Some(Error::Unplayable), "turn {turn}");
    }
}

#[test]
fn a_record_is_set_up_unless_its_stones_cannot_have_been_played_in_turn() {
    let set_up = |sgf: &str| {
        let mut reader = Reader::new(sgf.as_bytes(), ReadOptions::default()).unwrap();
        let record = reader.next().unwrap().unwrap().tree;
        let review = Coach::of_record(&record).unwrap().finish();
        let Finding::Gomoku(finding) = &review.decisions()[0].finding else {
            panic!("that is not about gomoku");
        };
        let setup = Setup::<AnyGame>::of_finding(&review.decisions()[0].finding)?;
        let View::Gomoku2(view) = setup.table.view(setup.seat) else {
            panic!("that is not gomoku");
        };
        assert!(
            finding
                .stones
                .iter()
                .all(|it| view.game.stones().contains(it))
        );
        Ok(setup.table.awaited())
    };
    let stones = "AB[hh][ih][jh][kh]AW[aa][ac][ae]";
    assert_eq!(
        set_up(&format!("(;GM[4]SZ[15]{stones};W[gh])")),
        Ok(vec![Seat(1)])
    );
    assert_eq!(
        set_up(&format!("(;GM[4]SZ[15]{stones};B[gh])")),
        Err(Error::Unplayable)
    );
    assert_eq!(
        set_up(&format!("(;GM[4]SZ[13]{stones};W[gh])")),
        Err(Error::Unplayable)
    );
}
