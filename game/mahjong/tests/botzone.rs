//! The bots as Botzone engines, and duplicate between engines.

use std::cell::RefCell;
use std::collections::BTreeSet;

use parlor_mahjong::botzone::{
    Duplicate, Engine, Interpreter, ProtocolError, Session, Side, Transcript,
};
use parlor_mahjong::{Mahjong, Options, Wind};
use parlor_rules::{Generator, Level, Sandbox, Seat, Seed};

/// The hard bot's last response to these lines, which are separated by commas.
fn answer(lines: &str) -> Result<String, ProtocolError> {
    let (mut session, mut last) = (Session::new(Level::Hard), None);
    for line in lines.split(',') {
        last = session.hear(line)?.or(last);
    }
    session.finish()?;
    Ok(last.expect("a response was due"))
}

/// South's first two requests, with the 13 tiles that it is dealt.
fn south(tiles: &str) -> String {
    format!("0 1 0,1 0 0 0 0 {tiles}")
}

const STRAIGHT: &str = "W1 W3 B4 B5 B6 T7 T8 T9 W6 W7 F1 F1 B9";

struct Scripted<F>(F);

impl<F: FnMut(&Transcript) -> Result<String, String>> Engine for Scripted<F> {
    fn respond(&mut self, transcript: &Transcript) -> Result<String, String> {
        self.0(transcript)
    }
}

/// Throws whatever it draws.
fn idle(transcript: &Transcript) -> Result<String, String> {
    let drawn = transcript.latest().strip_prefix("2 ");
    Ok(drawn.map_or("PASS".into(), |tile| format!("PLAY {tile}")))
}

#[test]
fn a_chow_names_its_middle_tile_and_carries_its_discard() {
    let lines = south(STRAIGHT) + ",3 0 DRAW,3 0 PLAY W2";
    assert_eq!(answer(&lines).unwrap(), "CHI W2 B9");
}

#[test]
fn a_claim_that_was_overruled_leaves_the_hand_as_it_was() {
    let hand = "W1 W3 B4 B5 B6 T7 T8 T9 W6 W7 W8 F1 F2";
    assert_eq!(
        answer(&(south(hand) + ",3 0 DRAW,3 0 PLAY W2")).unwrap()[..6],
        *"CHI W2"
    );
    let lines = south(hand) + ",3 0 DRAW,3 0 PLAY W2,3 3 PENG J1,3 0 DRAW,3 0 PLAY J2,2 F1";
    let lines = lines + ",3 1 PLAY F2,3 2 DRAW,3 2 PLAY W2";
    assert_eq!(answer(&lines).unwrap(), "HU");
}

#[test]
fn an_added_kong_is_robbed_by_a_hand_that_is_otherwise_too_small() {
    let hand = "W2 W3 B2 B3 B4 T5 T5 T5 W6 W7 W8 F2 F2";
    let discarded = south(hand) + ",3 0 DRAW,3 0 PLAY W4";
    assert_ne!(answer(&discarded).unwrap(), "HU");
    let added = ",3 3 PENG J1,3 0 DRAW,3 0 PLAY J2,2 J3,3 1 PLAY J3,3 2 DRAW,3 2 PLAY J3,\
                 3 3 DRAW,3 3 BUGANG W4";
    assert_eq!(answer(&(discarded + added)).unwrap(), "HU");
}

#[test]
fn a_restarted_engine_recalls_its_concealed_kong_from_its_own_response() {
    let lines = "5,0 0 0,PASS,1 0 0 0 0 W2 W2 W2 B2 B3 B4 T5 T6 T7 W6 W7 F2 F2,PASS,\
                 2 W2,GANG W2,3 0 GANG,PASS,2 W8,,";
    assert_eq!(answer(lines).unwrap(), "HU");
}

/// North holds a complete hand of a few points from its `nth` draw, and everybody else throws tiles
/// that it cannot use. `flowers` is the deal's four counts and their tiles.
fn response_to_winning_draw(nth: usize, (counts, flowers): (&str, &str)) -> String {
    let names = |letter, count| (1..=count).map(move |digit| format!("{letter}{digit}"));
    let spare = names('B', 9).chain(names('T', 9)).chain(names('F', 4));
    let spare: Vec<String> = spare.chain(names('J', 3)).collect();
    let spare = spare.iter().flat_map(|tile| [tile; 4]);
    let hand = "W2 W3 W6 W7 W8 W9 W9 B2 B3 B4 T5 T5 T5";
    let mut held: Vec<&str> = hand.split(' ').collect();
    let mut spare = spare.filter(|tile| {
        let place = held.iter().position(|own| own == tile);
        place.map(|place| held.remove(place)).is_none()
    });
    let mut lines = format!("0 3 0,1 {counts} {hand} {flowers}");
    for turn in 0..4 * nth - 1 {
        let (seat, tile) = (turn % 4, spare.next().expect("there are enough tiles"));
        lines += &match seat {
            3 => format!(",2 {tile},3 3 PLAY {tile}"),
            _ => format!(",3 {seat} DRAW,3 {seat} PLAY {tile}"),
        };
    }
    answer(&(lines + ",2 W4")).expect("the requests are possible")
}

#[test]
fn a_draw_is_the_last_when_the_next_seats_wall_is_empty() {
    let without_flowers = ("0 0 0 0", "");
    assert_ne!(response_to_winning_draw(20, without_flowers), "HU");
    assert_eq!(response_to_winning_draw(21, without_flowers), "HU");
}

#[test]
fn flowers_mean_one_wall_of_144_tiles() {
    let four_flowers = ("1 0 3 0", "H1 H2 H3 H4");
    assert_ne!(response_to_winning_draw(21, four_flowers), "HU");
    assert_eq!(response_to_winning_draw(22, four_flowers), "HU");

    let lines = south(STRAIGHT) + ",3 0 BUHUA H2,3 0 DRAW,3 0 PLAY W2";
    assert_eq!(answer(&lines).unwrap(), "CHI W2 B9");
}

#[test]
fn input_that_cannot_be_is_refused_with_its_cause() {
    let dealt = south(STRAIGHT);
    for (lines, cause) in [
        (r#"{"requests":["0 0 0"]}"#.into(), "JSON protocol"),
        ("1,hello\x1b".into(), r#""hello\u{1b}" is not a request"#),
        ("2,0 0 0,pass".into(), r#""pass" is not a response"#),
        ("2,0 0 0,PASS".into(), "the input ends before"),
        ("2 W1".into(), "a hand begins with"),
        ("0 0 0,2 W1".into(), "cannot be done now"),
        (south(&["W1"; 13].join(" ")), "a fifth copy"),
        (format!("{dealt},2 W1"), "not your turn"),
        (format!("{dealt},3 0 PLAY W1"), "cannot be done now"),
        (format!("{dealt},3 0 DRAW,3 0 PLAY F1,3 2 GANG"), "a fifth"),
        (
            format!("{dealt},3 0 DRAW,3 0 PLAY W1,3 2 CHI W2 J1"),
            "next player",
        ),
        (
            format!("{dealt},3 0 DRAW,3 0 PLAY J1,2 J2,3 1 PLAY J3"),
            "not in your",
        ),
    ] {
        let error = answer(&lines).unwrap_err().to_string();
        assert!(error.contains(cause), "{lines}: {error}");
    }
}

/// Makes every pung and kong that it can, until the walls run low.
#[derive(Default)]
struct Glutton {
    seat: String,
    held: Vec<String>,
    pungs: Vec<String>,
    offered: String,
    turn: usize,
}

impl Glutton {
    fn copies(&self, tile: &str) -> usize {
        self.held.iter().filter(|held| *held == tile).count()
    }

    fn give_up(&mut self, tile: &str, copies: usize) {
        for _ in 0..copies {
            let place = self.held.iter().position(|held| held == tile);
            self.held.remove(place.expect("the tile is held"));
        }
    }

    fn loneliest(&self, except: &str) -> Option<&String> {
        let others = self.held.iter().filter(|tile| *tile != except);
        others.min_by_key(|tile| self.copies(tile))
    }

    fn after_drawing(&mut self, tile: &str, hungry: bool) -> String {
        self.held.push(tile.into());
        if hungry && self.pungs.iter().any(|pung| pung == tile) {
            format!("BUGANG {tile}")
        } else if hungry && self.copies(tile) == 4 {
            self.offered = tile.into();
            format!("GANG {tile}")
        } else {
            format!("PLAY {}", self.loneliest("").expect("it holds tiles"))
        }
    }
}

impl Engine for Glutton {
    fn respond(&mut self, transcript: &Transcript) -> Result<String, String> {
        self.turn += 1;
        let (hungry, offered) = (self.turn < 100, self.offered.clone());
        match Vec::from_iter(transcript.latest().split(' '))[..] {
            ["0", seat, _] => self.seat = seat.into(),
            ["1", _, _, _, _, ref tiles @ ..] => {
                self.held.extend(tiles.iter().map(|&it| it.into()))
            }
            ["2", tile] => return Ok(self.after_drawing(tile, hungry)),
            ["3", seat, "GANG"] if seat == self.seat => self.held.retain(|tile| *tile != offered),
            ["3", seat, deed, tile] if seat == self.seat => {
                if deed == "PENG" {
                    self.give_up(&offered, 2);
                    self.pungs.push(offered);
                }
                self.give_up(tile, 1);
            }
            ["3", _, "PLAY" | "CHI" | "PENG", .., tile] if hungry => {
                self.offered = tile.into();
                match (self.copies(tile), self.loneliest(tile)) {
                    (3, _) => return Ok("GANG".into()),
                    (2, Some(discard)) => return Ok(format!("PENG {discard}")),
                    _ => {}
                }
            }
            _ => {}
        }
        Ok("PASS".into())
    }
}

/// Every seat's last transcript in each hand of a match between easy bots and gluttons.
fn transcripts(walls: usize) -> Vec<String> {
    let (mut duplicate, all) = (Duplicate::new(Seed::from(1)), RefCell::new(Vec::new()));
    for _ in 0..walls * Duplicate::HANDS_A_WALL {
        let forfeit = duplicate.play_hand(|side| {
            let mut engine: Box<dyn Engine> = match side {
                Side::A => Box::new(Session::new(Level::Easy)),
                Side::B => Box::new(Glutton::default()),
            };
            let (own, all) = (all.borrow().len(), &all);
            all.borrow_mut().push(String::new());
            Scripted(move |transcript: &Transcript| {
                all.borrow_mut()[own] = transcript.to_string();
                engine.respond(transcript)
            })
        });
        assert_eq!(forfeit, None);
    }
    all.into_inner()
}

#[test]
fn engines_and_referee_agree_on_every_kind_of_move() {
    let transcripts = transcripts(10);
    let lines = transcripts.iter().flat_map(|text| text.lines());
    let responses = lines.filter(|line| line.starts_with(char::is_alphabetic));
    let kinds = responses.map(|line| {
        line.split_once(' ')
            .map_or((line, false), |it| (it.0, true))
    });
    let with_tiles = ["BUGANG", "CHI", "GANG", "PENG", "PLAY"].map(|word| (word, true));
    let expected = with_tiles
        .into_iter()
        .chain([("GANG", false), ("PASS", false)]);
    assert_eq!(BTreeSet::from_iter(kinds), BTreeSet::from_iter(expected));
}

#[test]
fn an_engine_that_is_restarted_answers_as_one_that_keeps_running() {
    let mut duplicate = Duplicate::new(Seed::from(2));
    let forfeit = duplicate.play_hand(|_| {
        let mut running = Session::new(Level::Medium);
        Scripted(move |transcript: &Transcript| {
            let (mut restarted, input) = (Session::new(Level::Medium), transcript.to_string());
            let responses = input
                .lines()
                .filter_map(|line| restarted.hear(line).unwrap());
            let (responses, response) = (Vec::from_iter(responses), running.respond(transcript)?);
            assert_eq!(responses, [response.as_str()], "{input}");
            Ok(response)
        })
    });
    assert_eq!(forfeit, None);
}

#[test]
fn garbled_requests_are_refused_or_answered() {
    let transcripts = transcripts(1);
    let mut generator = Generator::new(Seed::from(3));
    let mut refused = 0;
    for _ in 0..200 {
        let mut pick = || Vec::from_iter(generator.pick(&transcripts).unwrap().lines());
        let (mut lines, other) = (pick(), pick());
        let place = generator.below(lines.len() as u32 / 2) as usize * 2 + 1;
        lines[place] = other[generator.below(other.len() as u32 / 2) as usize * 2 + 1];
        let mut session = Session::new(Level::Easy);
        refused += usize::from(lines.iter().any(|line| session.hear(line).is_err()));
    }
    assert!((100..200).contains(&refused), "{refused}");
}

#[test]
fn each_seat_draws_its_own_21_tiles_whoever_sits_there() {
    let (mut duplicate, draws) = (Duplicate::new(Seed::from(4)), RefCell::new(Vec::new()));
    for _ in 0..Duplicate::HANDS_A_WALL {
        duplicate.play_hand(|_| {
            Scripted(|transcript: &Transcript| {
                let drawn = transcript.latest().strip_prefix("2 ");
                draws.borrow_mut().extend(drawn.map(String::from));
                idle(transcript)
            })
        });
    }
    let draws = draws.into_inner();
    assert_eq!(draws, [&draws[..4 * 21]; 6].concat());
    let heading = "1 wall, 6 hands, 6 drawn";
    assert!(duplicate.statistics().to_string().starts_with(heading));
}

#[test]
fn an_engine_that_plays_alone_has_each_wind_once_on_a_wall() {
    let (mut duplicate, mut winds) = (Duplicate::alone(Seed::from(4)), BTreeSet::new());
    for hand in 0..duplicate.hands_a_wall() {
        duplicate.play_hand_by_views(|side, view| {
            if side == Side::A {
                winds.insert((hand, view.own().unwrap().wind));
            }
            view.legal[0].clone()
        });
    }
    assert!(winds.into_iter().eq(Wind::ALL.into_iter().enumerate()));
    assert_eq!(duplicate.statistics().records().map(|it| it.hands), [4, 12]);
    let heading = "1 wall, 4 hands, 4 drawn";
    assert!(duplicate.statistics().to_string().starts_with(heading));
}

#[test]
fn an_engine_gains_nothing_on_itself_and_beats_one_that_does_nothing() {
    let against = |b_plays: bool| {
        let mut duplicate = Duplicate::new(Seed::from(5));
        for _ in 0..2 * Duplicate::HANDS_A_WALL {
            duplicate.play_hand(|side| {
                let mut bot = Session::new(Level::Medium);
                Scripted(move |transcript: &Transcript| match side {
                    Side::B if !b_plays => idle(transcript),
                    _ => bot.respond(transcript),
                })
            });
        }
        duplicate.statistics().records()
    };
    let [a, b] = against(true);
    assert_eq!((a, a.points, a.hands), (b, 0, 24));
    let [a, b] = against(false);
    assert!(a.points > 0 && a.wins > 6, "{a:?}");
    assert_eq!((b.points, b.wins), (-a.points, 0));
    assert_eq!(a.wins, a.self_draws + a.deal_ins + b.deal_ins);
}

#[test]
fn a_fault_forfeits_the_hand_and_is_explained() {
    for (asked, response, cause) in [
        ("0", Err("ended"), r#"was sent "0 1 0" and ended"#),
        (
            "0",
            Ok("\x1b[2J"),
            r#""\u{1b}[2J", which is not a response"#,
        ),
        ("1", Ok("HU"), "where only PASS is allowed"),
        ("2", Ok("PASS"), r#"with "PASS", which is not a legal move"#),
        ("2", Ok("HU"), r#"with "HU", which is not a legal move"#),
        ("2", Ok("BUGANG W1"), "not a legal move"),
        ("3 0 PLAY", Ok("GANG"), "not a legal move"),
        ("3 0 PLAY", Ok("CHI W1 W1"), "not a legal move"),
        ("3 0 PLAY", Ok("PLAY W1"), "not a legal move"),
    ] {
        let mut duplicate = Duplicate::new(Seed::from(6));
        let mut play = || {
            duplicate.play_hand(|side| {
                Scripted(move |transcript: &Transcript| match side {
                    Side::B if transcript.latest().starts_with(asked) => {
                        response.map(String::from).map_err(String::from)
                    }
                    _ => idle(transcript),
                })
            })
        };
        let forfeits = [(); Duplicate::HANDS_A_WALL].map(|()| play());
        let first = forfeits[0].as_ref().unwrap().to_string();
        assert!(
            first.starts_with("wall 1: engine B, sitting South, "),
            "{first}"
        );
        assert!(first.contains(cause), "{first}");
        let [a, b] = duplicate.statistics().records();
        assert_eq!(
            (a.points, b.points, a.forfeits, b.forfeits),
            (120, -120, 0, 6)
        );
    }
}

#[test]
fn an_engine_can_play_a_seat_of_an_ordinary_table() {
    let options = Options {
        hands: 1,
        flowers: false,
        ..Options::default()
    };
    let mut table = Sandbox::<Mahjong>::new(&options, Seed::from(7)).unwrap();
    let mut engines = [(); 4].map(|()| Interpreter::new(Session::new(Level::Medium)));
    while let Some(&seat) = table.awaited().first() {
        let view = table.view(seat);
        let action = engines[seat.index()].action(&view).unwrap();
        assert!(view.legal.contains(&action));
        table.act(seat, action).unwrap();
    }
    assert_ne!(table.view(Seat(0)).scores.0, [0; 4]);
}
