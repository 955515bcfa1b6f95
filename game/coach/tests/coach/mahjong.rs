use parlor_coach::mahjong::{Choice, Reason};
use parlor_coach::{Coach, Finding, Play, Review, Tally, Transcript, Verdict};
use parlor_mahjong::second::Mahjong;
use parlor_mahjong::{Action, Claim};
use parlor_rules::{Bot, Face, Generator, Level, Sandbox, Seat, Seed, Slot, Untimed};

use crate::games;

fn reason(finding: &Finding) -> (Reason, Choice) {
    let Finding::Mahjong(finding) = finding else {
        panic!("{finding:?} is not about mahjong");
    };
    (finding.reason, finding.best.choice)
}

/// The first rounds on `wall`, in which everyone passes and throws the tile that they have held longest.
/// Returns the review, and the slots that seat 0 held or saw.
fn opening(wall: &[Face]) -> (Review, Vec<Slot>) {
    let mut options = games::hands(1);
    options.base.flowers = false;
    let mut table = Sandbox::<Mahjong>::with_wall(&options, Seed::from(1), wall.to_vec())
        .expect("the options are allowed");
    let (mut plays, mut seen) = (Vec::new(), Vec::new());
    for turn in 1..=100 {
        let seat = table.awaited()[0];
        let view = table.view(seat);
        let action = view.base.legal[0].clone();
        table.act(seat, action.clone()).expect("it is legal");
        seen.extend(action.slots());
        let own = table.view(Seat(0)).base;
        seen.extend(own.board.players[Seat(0)].held.iter().map(|it| it.slot));
        plays.push(Play {
            turn,
            seat,
            view,
            action,
        });
    }
    (
        Coach::of_mahjong(Transcript { plays, end: None }).finish(),
        seen,
    )
}

#[test]
fn changing_the_hidden_tiles_changes_no_verdict() {
    let mut generator = Generator::new(Seed::from(2));
    let mut wall: Vec<_> = (0..136).map(Face).collect();
    generator.shuffle(&mut wall);
    let (review, seen) = opening(&wall);

    let hidden: Vec<_> = (0..136)
        .filter(|&slot| !seen.contains(&Slot(slot)))
        .collect();
    let mut faces: Vec<_> = hidden.iter().map(|&it| wall[usize::from(it)]).collect();
    generator.shuffle(&mut faces);
    for (slot, face) in hidden.into_iter().zip(faces) {
        wall[usize::from(slot)] = face;
    }
    let (other, _) = opening(&wall);

    let of = |review: &Review, seat| {
        let own = review.decisions().iter().filter(|it| it.seat == seat);
        own.cloned().collect::<Vec<_>>()
    };
    assert!(of(&review, Seat(0)).iter().any(|it| it.loss > 0.0));
    assert_eq!(of(&review, Seat(0)), of(&other, Seat(0)));
    assert_ne!(of(&review, Seat(1)), of(&other, Seat(1)));
}

#[test]
fn breaking_up_a_waiting_hand_is_a_moment_and_costs_skill_and_not_luck() {
    let planted = (0..)
        .find_map(|seed| games::mahjong_blunder(seed, Level::Hard))
        .unwrap();
    let scores = planted.game.transcript.end.as_ref().unwrap().base.scores;
    let review = Coach::of_mahjong(planted.game.transcript).finish();
    let [moment] = review.moments(planted.seat)[..] else {
        panic!("a hard bot makes no other mistake");
    };
    assert_eq!(moment.turn, planted.turn);
    assert!(matches!(
        reason(&moment.finding).0,
        Reason::Further { best: 1, .. }
    ));

    for seat in review.seats() {
        let Some(Tally::Score { skill, luck }) = review.tally(seat) else {
            panic!("{seat} has no score");
        };
        let share = if seat == planted.seat {
            -1.0
        } else {
            1.0 / 3.0
        };
        assert!((skill - share * moment.loss).abs() < 1e-6);
        assert!((skill + luck - f64::from(scores[seat])).abs() < 1e-6);
    }
}

#[test]
fn passing_a_winning_tile_is_a_blunder() {
    let mut missed = None;
    let game =
        games::play::<Mahjong>(
            &games::hands(1),
            3,
            |turn, _, view, seed| match Mahjong::think(view, Level::Medium, seed, &Untimed) {
                Action::Claim(Claim::Win) if missed.is_none() => {
                    missed = Some(turn);
                    Action::Pass
                }
                action => action,
            },
        );
    let review = Coach::of_mahjong(game.transcript).finish();
    let decision = review
        .decisions()
        .iter()
        .find(|it| Some(it.turn) == missed)
        .unwrap();
    assert_eq!(decision.verdict, Verdict::Blunder);
    assert_eq!(
        reason(&decision.finding),
        (Reason::MissedWin, Choice::Call(Claim::Win))
    );
}

#[test]
fn a_small_fan_is_never_given_as_the_one_to_aim_for() {
    let game = games::between::<Mahjong>(&games::hands(4), 1, &[Level::Medium; 4]);
    let review = Coach::of_mahjong(game.transcript).finish();
    let aims = review
        .decisions()
        .iter()
        .filter_map(|it| match &it.finding {
            Finding::Mahjong(finding) => finding.best.aim,
            _ => None,
        });
    let least = aims.map(|fan| fan.points()).min();
    assert!(least >= Some(4), "{least:?}");
}
