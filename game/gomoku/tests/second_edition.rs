//! The table's second edition: its boards, openings, passing, clocks and matches, and its bots.

mod common;

use std::collections::{BTreeMap, BTreeSet};

use common::{CancelAfter, FIRST, SECOND, at, bots_game};
use parlor_gomoku::second::{
    Action, BotLevel, Choice, Ending, Gomoku, OpeningRule, Options, Question, Refusal, View,
};
use parlor_gomoku::{
    Advice, BoardSize, Colour, NamedOpening, Offer, ReadOptions, Reader, Reason, TimeControl,
    Variant,
};
use parlor_rules::{
    Bot, Generator, Hash, Level, Rules, Sandbox, Seat, Seed, Step, Ticks, Untimed, Upgrade,
};

fn options(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    options.first = Some(FIRST);
    change(&mut options);
    options
}

/// A table at which each action is made by the seat whose turn it is.
#[derive(Clone)]
struct Table(Sandbox<Gomoku>);

impl Table {
    fn new(change: impl FnOnce(&mut Options)) -> Self {
        Self(Sandbox::new(&options(change), Seed::from(0)).expect("the options are valid"))
    }

    fn renju(opening: OpeningRule) -> Self {
        Self::new(|it| (it.variant, it.opening) = (Variant::Renju, opening))
    }

    fn view(&self) -> View {
        self.0.view(*self.0.awaited().first().unwrap_or(&FIRST))
    }

    fn asked(&self) -> (Seat, Question) {
        let prompt = self.view().prompt.expect("the match is not over");
        (prompt.seat, prompt.question)
    }

    fn answer(&mut self, action: Action) -> Result<(), Refusal> {
        self.0.act(self.asked().0, action)
    }

    fn point(&mut self, name: &str) -> Result<(), Refusal> {
        self.answer(
            self.view()
                .action_at(at(name))
                .expect("a point is asked for"),
        )
    }

    /// Each word is a point, a number to declare, `black`, `white`, `ten`, `pass` or `next`.
    #[track_caller]
    fn play(&mut self, words: &str) -> &mut Self {
        for word in words.split_whitespace() {
            let answered = match (word, word.parse()) {
                ("black", _) => self.answer(Action::Choose(Choice::Black)),
                ("white", _) => self.answer(Action::Choose(Choice::White)),
                ("ten", _) => self.answer(Action::Choose(Choice::ProposeTen)),
                ("pass", _) => self.answer(Action::Pass),
                ("next", _) => self.answer(Action::NextGame),
                (_, Ok(number)) => self.answer(Action::Declare(number)),
                _ => self.point(word),
            };
            assert_eq!(answered, Ok(()), "{word}");
        }
        self
    }

    fn ending(&self) -> Option<Ending> {
        Some(self.view().game.outcome?.ending)
    }

    fn limit(&self) -> Option<Ticks> {
        match self.0.game().step() {
            Step::Await(awaited) => awaited[0].limit,
            step => panic!("{step:?}"),
        }
    }

    fn assert_won_by(&self, winners: &[Seat]) {
        let winners = winners.to_vec();
        assert_eq!(self.0.game().step(), Step::Over { winners });
    }
}

const BLACK_WINS: &str = "a1 a2 b1 b2 c1 c2 d1 d2 e1";

#[test]
fn each_board_is_played_to_its_edge_and_no_further() {
    for (size, edge, beyond) in [(0, "o", "p1"), (1, "s", "t1"), (2, "t", "a21")] {
        let mut table = Table::new(|it| it.size = Options::SIZES[size]);
        assert_eq!(table.point(beyond), Err(Refusal::OffBoard(at(beyond))));
        table.play(&"_1 a1 _2 a2 _3 a3 _4 a4 _5".replace('_', edge));
        table.assert_won_by(&[FIRST]);
        assert_eq!(table.view().winning_line.len(), 5);
    }
}

#[test]
fn options_that_no_table_plays_are_refused() {
    let refusal = |change: fn(&mut Options)| Gomoku::seats(&options(change)).unwrap_err();
    assert_eq!(
        refusal(|it| it.size = BoardSize::LARGEST),
        Refusal::NoSuchBoard
    );
    assert_eq!(refusal(|it| it.games = 0), Refusal::MatchLength);
    assert_eq!(refusal(|it| it.games = 26), Refusal::MatchLength);
    assert_eq!(refusal(|it| it.first = Some(Seat(2))), Refusal::NoSuchSeat);
    assert_eq!(
        refusal(|it| it.move_limit = Some(Ticks(19))),
        Refusal::ClockTooShort
    );
    let opening = refusal(|it| it.opening = OpeningRule::Soosyrv8);
    assert_eq!(opening, Refusal::OpeningNeedsRenju);
    assert!(postcard::from_bytes::<BotLevel>(&[9]).is_err());
    assert!(postcard::from_bytes::<BoardSize>(&[0, 15]).is_err());
    assert!(postcard::from_bytes::<Action>(&[0, 255, 3]).is_err());
}

#[test]
fn in_caro_a_five_between_two_enemy_stones_does_not_win() {
    let mut table = Table::new(|it| it.variant = Variant::Caro);
    table.play("d8 c8 e8 i8 f8 a1 g8 a2 h8");
    assert_eq!(table.ending(), None);
    table.play("a3 o15 a4 o13 a5").assert_won_by(&[SECOND]);
}

#[test]
fn soosyrv_has_two_swaps_and_as_many_fifth_moves_as_white_declares() {
    let mut table = Table::renju(OpeningRule::Soosyrv8);
    assert_eq!(table.point("h9"), Err(Refusal::MustOpenAt(at("h8"))));
    assert_eq!(
        table.play("h8").point("h10"),
        Err(Refusal::OutsideSquare { side: 3 })
    );
    assert_eq!(
        table.play("h9").point("k8"),
        Err(Refusal::OutsideSquare { side: 5 })
    );
    assert_eq!(
        table.play("j10").asked(),
        (SECOND, Question::Choose { or: None })
    );
    assert_eq!(table.play("black").asked(), (FIRST, Question::OpeningMove));
    assert_eq!(table.play("a1").asked(), (FIRST, Question::Declare));
    for number in [0, 9] {
        assert_eq!(
            table.answer(Action::Declare(number)),
            Err(Refusal::NotAsked)
        );
    }
    assert_eq!(
        table.play("3").asked(),
        (SECOND, Question::Choose { or: None })
    );
    assert_eq!(
        table.play("white").asked(),
        (FIRST, Question::Propose { left: 3 })
    );
    assert_eq!(table.play("g8 o15 i8").asked(), (SECOND, Question::Select));
    assert_eq!(table.point("g7"), Err(Refusal::NotProposed(at("g7"))));
    assert_eq!(table.play("o15").asked(), (SECOND, Question::Move));

    let view = table.view();
    assert_eq!(view.game.colour_of(FIRST), Some(Colour::Black));
    assert_eq!(view.game.moves[4], Some(at("o15")));
    assert!(view.proposals.is_empty() && view.offers == [Offer::Draw]);
}

#[test]
fn a_lone_fifth_move_is_played_at_once() {
    let mut table = Table::renju(OpeningRule::Soosyrv8);
    table.play("h8 h9 j10 white g7 1 black i9");
    assert_eq!(table.asked(), (SECOND, Question::Move));
}

#[test]
fn taraguchi_offers_a_swap_after_each_of_five_moves_in_widening_squares() {
    let mut table = Table::renju(OpeningRule::Taraguchi10);
    let steps = [
        ("h8", "h9"),
        ("i9", "h10"),
        ("j6", "h11"),
        ("k11", "h12"),
        ("d4", "h13"),
    ];
    for (number, (within, beyond)) in (1..).zip(steps) {
        assert_eq!(table.asked(), (FIRST, Question::OpeningMove));
        assert!(table.point(beyond).is_err());
        let or = (number == 4).then_some(Choice::ProposeTen);
        assert_eq!(
            table.play(within).asked(),
            (SECOND, Question::Choose { or })
        );
        // It takes the colour that has just moved, so the first seat moves every time.
        table.play(["white", "black"][number % 2]);
    }
    assert_eq!(table.asked(), (FIRST, Question::Move));
    table.play("a1");
}

#[test]
fn ten_fifth_moves_may_lie_anywhere_and_end_the_swapping() {
    let mut table = Table::renju(OpeningRule::Taraguchi10);
    table.play("h8 white i9 black j6 white g9 ten a1 a2 a3 a4 a5 a6 a7 a8 a9");
    assert_eq!(table.asked(), (FIRST, Question::Propose { left: 1 }));
    assert_eq!(table.play("o15 a4").asked(), (SECOND, Question::Move));
}

#[test]
fn fifth_moves_that_make_the_same_position_count_once() {
    for (stones, proposed, same, different) in [
        // A mirror through the centre, one that passes beside it, and a half turn.
        ("h8 h9 h6 white h7", "g7", "i7", "g8"),
        ("h8 h9 i8 white i9", "g7", "j7", "i7"),
        ("h8 h9 i7 white i6", "g7", "j8", "j7"),
        // Four stones with no symmetry, where only the point itself is the same.
        ("h8 h9 j10 white g7", "g8", "g8", "i8"),
    ] {
        let mut table = Table::renju(OpeningRule::Soosyrv8);
        table.play(stones).play("3 black").play(proposed);
        assert_eq!(
            table.point(same),
            Err(Refusal::SameAs(at(proposed))),
            "{stones}"
        );
        assert!(!table.view().choices().contains(&at(same)));
        table.play(different);
    }
}

#[test]
fn every_way_to_place_three_stones_is_one_of_26_openings() {
    let size = BoardSize::STANDARD;
    let within = |reach| {
        size.intersections()
            .filter(move |it| it.distance(size.centre()) <= reach)
    };
    let mut ways = BTreeMap::<_, u32>::new();
    for second in within(1).filter(|&it| it != size.centre()) {
        for third in within(2).filter(|&it| it != size.centre() && it != second) {
            let opening = NamedOpening::of(size, [size.centre(), second, third]).unwrap();
            *ways.entry(opening.name()).or_default() += 1;
        }
    }
    assert_eq!((ways.len(), ways.values().sum()), (26, 8 * 23));

    let named = |moves: &str| {
        let opening = NamedOpening::of(size, moves.split(' ').map(at));
        opening.map(|it| format!("{it} {}", it.name()))
    };
    assert_eq!(named("h8 h9 i9 a1").unwrap(), "D4 Kagetsu");
    assert_eq!(named("h8 g7 g9").unwrap(), "I7 Hogetsu");
    assert_eq!(
        [named("h8 h9"), named("h8 h10 i9"), named("g8 h9 i9")],
        [None, None, None]
    );
}

#[test]
fn a_pass_gives_the_turn_away_and_two_in_a_row_draw() {
    assert_eq!(
        Table::new(|_| {}).play("h8 h9 h10").answer(Action::Pass),
        Err(Refusal::MayNotPass)
    );
    let mut table = Table::new(|it| it.passing = true);
    assert_eq!(
        table.play("h8 h9").answer(Action::Pass),
        Err(Refusal::MayNotPass)
    );
    table.play("h10 pass a1 a2 pass");
    assert_eq!(table.view().grid().get(at("a1")), Some(Colour::Black));

    table.0.act(FIRST, Action::Offer(Offer::Takeback)).unwrap();
    table.answer(Action::Accept).unwrap();
    assert_eq!(table.asked(), (FIRST, Question::Move));
    assert_eq!(table.play("pass pass").ending(), Some(Ending::Passes));
    table.assert_won_by(&[]);
}

#[test]
fn a_move_has_its_own_limit_which_an_offer_does_not_renew() {
    let seconds = Ticks::from_seconds;
    let mut table = Table::new(|it| {
        it.move_limit = Some(seconds(20));
        it.clock = Some(TimeControl {
            initial: seconds(30),
            increment: seconds(2),
        });
    });
    assert_eq!(table.limit(), Some(seconds(20)));
    table
        .0
        .act_after(FIRST, Action::Offer(Offer::Draw), seconds(15))
        .unwrap();
    table
        .0
        .act_after(SECOND, Action::Decline, seconds(9))
        .unwrap();
    assert_eq!(table.limit(), Some(seconds(5)));
    table
        .0
        .act_after(FIRST, Action::Place(at("h8")), seconds(1))
        .unwrap();
    assert_eq!(table.limit(), Some(seconds(20)));
    assert_eq!(table.play("h9").limit(), Some(seconds(16)));
    table.answer(table.0.time_out(FIRST)).unwrap();
    table.assert_won_by(&[SECOND]);
}

#[test]
fn in_a_match_the_seats_take_turns_to_open_until_one_cannot_be_caught() {
    let mut table = Table::new(|it| it.games = 4);
    assert_eq!(table.play(BLACK_WINS).asked(), (SECOND, Question::NextGame));
    assert_eq!(table.0.act(FIRST, Action::Resign), Err(Refusal::GameOver));
    assert_eq!(table.play("next").asked(), (SECOND, Question::Move));
    table.answer(Action::Offer(Offer::Draw)).unwrap();
    table.answer(Action::Accept).unwrap();
    table.play("next").play(BLACK_WINS).assert_won_by(&[FIRST]);
    assert_eq!(
        (table.view().half_points, table.view().earlier.len()),
        ([5, 1], 2)
    );

    let mut level = Table::new(|it| it.games = 2);
    level
        .play(BLACK_WINS)
        .play("next")
        .play(BLACK_WINS)
        .assert_won_by(&[]);

    let mut conceded = Table::new(|it| it.games = 5);
    conceded
        .play(BLACK_WINS)
        .0
        .act(FIRST, Action::Concede)
        .unwrap();
    conceded.assert_won_by(&[SECOND]);
}

#[test]
fn progress_rises_with_each_move_and_game_until_the_match_is_decided() {
    let mut table = Table::new(|it| it.games = 4);
    let steps = ["", "a1 a2 b1 b2 c1", "c2 d1 d2 e1", "next", "o15"];
    let rest = [BLACK_WINS, "next", BLACK_WINS];
    let percents =
        (steps.iter().chain(&rest)).map(|moves| Gomoku::percent_done(&table.play(moves).view()));
    // The first seat wins three games, and the fourth is not played.
    assert_eq!(Vec::from_iter(percents), [0, 5, 25, 25, 26, 50, 50, 100]);
}

#[test]
fn a_game_is_exported_with_its_names_passes_and_result_even_before_its_first_stone() {
    let mut table = Table::new(|it| (it.passing, it.size) = (true, Options::SIZES[2]));
    let tree = |table: &Table| table.view().to_trees(["Anna", "Ben"]).remove(0);
    let reopened = |text: String| {
        let mut games = Reader::new(text.as_bytes(), ReadOptions::default()).unwrap();
        games.next().unwrap().unwrap().tree
    };
    assert_eq!(reopened(tree(&table).to_sgf()), tree(&table));
    assert_eq!(reopened(tree(&table).to_psq().unwrap()).moves().count(), 0);

    table.play("t20 a1 b1 pass").answer(Action::Resign).unwrap();
    let sgf = tree(&table).to_sgf();
    assert!(
        sgf.contains("SZ[20]RU[Freestyle]PB[Anna]PW[Ben]RE[W+R]"),
        "{sgf}"
    );
    assert!(sgf.contains(";B[ta];W[at];B[bt];W[]"), "{sgf}");
}

/// Every opening rule on every board, with the rule sets that it may have taking turns.
fn all_kinds_of_game() -> impl Iterator<Item = Options> {
    let mut variants = Variant::all().collect::<Vec<_>>().into_iter().cycle();
    let kinds = OpeningRule::ALL
        .into_iter()
        .flat_map(|it| Options::SIZES.map(|size| (it, size)));
    kinds.map(move |(opening, size)| {
        let variant = if opening.needs_renju() {
            None
        } else {
            variants.next()
        };
        options(|it| {
            (it.opening, it.size, it.passing) = (opening, size, true);
            it.variant = variant.unwrap_or(Variant::Renju);
        })
    })
}

#[test]
fn every_level_finishes_every_kind_of_game_with_legal_moves() {
    for (number, mut options) in (0..).zip(all_kinds_of_game()) {
        for level in BotLevel::all().skip(number as usize % 3).step_by(3) {
            options.medium = level;
            let game = Sandbox::new(&options, Seed::from(number)).unwrap();
            let end = bots_game(game, [level, BotLevel::EASY], 1, Seed::from(number));
            assert_ne!(
                end.game.outcome.unwrap().ending,
                Ending::Resignation,
                "{options:?}"
            );
        }
    }
}

/// Plays actions chosen by a seed, legal or not, and returns the hash of every state on the way.
fn wander(options: Options, seed: Seed) -> Hash {
    let (mut table, mut chance) = (
        Table(Sandbox::new(&options, seed).expect("they are valid")),
        Generator::new(seed),
    );
    let points: Vec<_> = options.size.intersections().collect();
    let mut hash = Hash::of("test", table.0.game());
    while let Some(prompt) = table.view().prompt {
        let (view, anywhere) = (
            table.view(),
            *chance.pick(&points).expect("a board has points"),
        );
        if let Some(action) = view.action_at(anywhere) {
            let is_legal = table.clone().answer(action).is_ok();
            assert_eq!(is_legal, view.choices().contains(&anywhere), "{view:?}");
        }
        let rare = [
            Action::Resign,
            Action::Pass,
            Action::Offer(Offer::Takeback),
            Action::FlagFall,
        ];
        let choices = [
            Choice::Black,
            Choice::White,
            Choice::PlaceTwo,
            Choice::ProposeTen,
        ];
        let mut actions = vec![Action::Accept, Action::Decline, Action::NextGame];
        actions.extend(choices.map(Action::Choose));
        actions.push(Action::Declare(chance.below(10) as u8));
        actions.extend(rare.get(chance.below(8) as usize));
        let point = chance
            .pick(&view.choices())
            .and_then(|&at| view.action_at(at));
        actions.extend([point; 8].into_iter().flatten());
        let (action, took) = (
            *chance.pick(&actions).expect("there are some"),
            Ticks(chance.below(9)),
        );
        if table.0.act_after(prompt.seat, action, took).is_ok() {
            hash = Hash::of("test", &(hash, table.0.game()));
        }
    }
    hash
}

#[test]
fn the_view_offers_just_the_legal_points_and_the_hashes_never_change() {
    let matches = (0..).zip(all_kinds_of_game()).map(|(number, mut options)| {
        options.games = 3;
        options.medium = 4.try_into().unwrap();
        options.clock = Some(TimeControl {
            initial: Ticks::from_seconds(600),
            increment: Ticks(3),
        });
        wander(options, Seed::from(number))
    });
    let hash = Hash::of("test", &matches.collect::<Vec<_>>()).to_string();
    assert_eq!(
        hash,
        "5df364152ca508b187ed6eff825069fe42863f028b24da366afe4543d808b1ae"
    );
}

#[test]
fn a_game_that_edition_1_can_express_looks_the_same_in_both() {
    type First = parlor_gomoku::Gomoku;
    let downgraded =
        |change: fn(&mut Options)| <First as Upgrade<Gomoku>>::downgrade_options(options(change));
    assert_eq!(downgraded(|it| it.games = 2), None);
    assert_eq!(downgraded(|it| it.medium = BotLevel::HARD), None);
    let early = downgraded(|it| (it.variant, it.opening) = (Variant::Renju, OpeningRule::Swap2));

    let mut first = Sandbox::<First>::new(&early.unwrap(), Seed::from(0)).unwrap();
    let mut second = Table::renju(OpeningRule::Swap2);
    while let [seat] = first.awaited()[..] {
        let seed = Seed::from(second.view().game.moves.len() as u64);
        let action = First::think(
            &first.view(seat),
            Level::Medium,
            seed,
            &CancelAfter::checks(2),
        );
        first.act(seat, action).unwrap();
        second
            .answer(<First as Upgrade<Gomoku>>::upgrade_action(action))
            .unwrap();
        assert_eq!(
            <First as Upgrade<Gomoku>>::upgrade_view(first.view(seat)),
            second.0.view(seat)
        );
    }
}

#[test]
fn the_advice_says_what_its_move_does() {
    for (moves, reason) in [
        ("", Reason::Builds),
        ("h8 a1 i8 a2 j8 a3 k8 a4", Reason::MakesFive),
        ("h8 a1 i8 a2 j8 a3 o15 a4", Reason::BlocksFour),
        ("h8 a1 i8 a15 j8 o1", Reason::MakesOpenFour),
        ("a1 h8 a15 i8 o1 j8", Reason::BlocksThree),
    ] {
        let advice = Advice::on(&Table::new(|_| {}).play(moves).view());
        assert_eq!(advice.unwrap().reason, reason, "{moves}");
    }
}

#[test]
fn a_newcomer_who_follows_the_advice_beats_the_easy_bot_within_25_moves() {
    let mut reasons = BTreeSet::new();
    for seed in (0..20).map(Seed::from) {
        let mut table = Table::new(|_| {});
        while let Some(prompt) = table.view().prompt {
            let view = table.view();
            let action = match Advice::on(&view).filter(|_| prompt.seat == FIRST) {
                Some(advice) => {
                    reasons.insert(advice.reason);
                    Action::Place(advice.at)
                }
                None => Gomoku::think(
                    &view,
                    Level::Easy,
                    seed.derive("move", view.game.moves.len() as u64),
                    &Untimed,
                ),
            };
            table.answer(action).unwrap();
        }
        table.assert_won_by(&[FIRST]);
        assert!(
            table.view().game.moves.len() < 50,
            "{:?}",
            table.view().game
        );
    }
    assert!(reasons.is_superset(&[Reason::MakesThree, Reason::MakesTwoThreats].into()));
}
