//! Whole matches on shuffled walls.

use std::ops::Range;

use parlor_mahjong::{Action, Mahjong, Minimum, Options, View};
use parlor_rules::{Bot, Generator, Hash, Level, Sandbox, Seat, Seed, Slot, Untimed};

/// More answers than any hand can take: four for each tile that is drawn or claimed, and a few more.
const MOST_ANSWERS_IN_A_HAND: u32 = 600;

/// Plays a match to its end, checking the table before every turn.
fn play(
    options: Options,
    seed: u64,
    mut choose: impl FnMut(&Sandbox<Mahjong>, &View) -> Action,
) -> Sandbox<Mahjong> {
    let mut table = Sandbox::new(&options, seed.into()).expect("the options are allowed");
    let mut answers = 0;
    loop {
        let awaited = table.awaited();
        assert_conserved(&table.view(Seat(0)), seed);
        if awaited.is_empty() {
            return table;
        }
        for seat in awaited {
            let action = choose(&table, &table.view(seat));
            assert_eq!(table.act(seat, action), Ok(()), "seed {seed}");
            answers += 1;
        }
        let most = u32::from(options.hands) * MOST_ANSWERS_IN_A_HAND;
        assert!(answers < most, "seed {seed} does not end");
    }
}

fn assert_conserved(view: &View, seed: u64) {
    let mut places = vec![0; 8 * usize::from(view.board.wall.stacks_per_side())];
    let mut count = |slot: Slot| places[usize::from(slot.0)] += 1;
    view.board.wall.standing().for_each(&mut count);
    for player in &view.board.players.0 {
        let melded = player.melds.iter().flat_map(|meld| &meld.pieces);
        let pieces = player.held.iter().chain(&player.flowers).chain(melded);
        let river = player.river.iter().filter(|d| d.claimed_by.is_none());
        pieces.for_each(|piece| count(piece.slot));
        river.for_each(|discard| count(discard.slot));
        assert!(matches!(
            player.held.len() + 3 * player.melds.len(),
            13 | 14
        ));
    }
    assert!(places.iter().all(|&places| places == 1), "seed {seed}");
    assert_eq!(view.scores.0.iter().sum::<i32>(), 0, "seed {seed}");
}

fn options(hands: u8, seed: u64) -> Options {
    Options {
        hands,
        flowers: seed.is_multiple_of(2),
        minimum: [Minimum::Eight, Minimum::Eight, Minimum::None][seed as usize % 3],
        ..Options::default()
    }
}

fn play_bots(seeds: Range<u64>, levels: [Level; 4]) {
    for seed in seeds {
        let mut generator = Generator::new(seed.into());
        let table = play(options(16, seed), seed, |_, view| {
            let level = levels[view.seat.map_or(0, Seat::index)];
            Mahjong::think(view, level, generator.bits().into(), &Untimed)
        });
        assert_eq!(table.view(Seat(0)).board.number, 16);
    }
}

#[test]
fn bots_conserve_tiles_and_points_and_end_every_hand() {
    play_bots(0..6, [Level::Easy, Level::Medium, Level::Hard, Level::Easy]);
}

#[test]
#[ignore = "takes half a minute"]
fn ten_thousand_bot_hands_conserve_tiles_and_points_and_end() {
    play_bots(
        0..625,
        [Level::Easy, Level::Medium, Level::Easy, Level::Easy],
    );
}

/// A random legal action that favours melds, flowers and wins, which are the rare ones.
fn eager(view: &View, generator: &mut Generator) -> Action {
    let plain = |action: &Action| matches!(action, Action::Discard(_) | Action::Pass);
    let choices = [(); 4].map(|()| generator.pick(&view.legal).expect("a legal action"));
    let choice = choices.into_iter().min_by_key(|action| plain(action));
    choice.expect("there are choices").clone()
}

/// Any action at all, mostly with the seat's own tiles.
fn wild(view: &View, generator: &mut Generator) -> Action {
    let held = view.own().map_or(&[][..], |own| &own.held);
    let [a, b, c] = [(); 3].map(|()| match generator.below(20) {
        0 => Slot(generator.below(200) as u16),
        _ => generator.pick(held).expect("a held tile").slot,
    });
    let actions = [
        Action::Flowers(vec![a]),
        Action::Flowers(vec![a, b]),
        Action::Discard(a),
        Action::AddedKong(a),
        Action::Pass,
        Action::Chow([a, b]),
        Action::Pung([a, b]),
        Action::Kong([a, b, c]),
        Action::Win(held.iter().map(|piece| piece.slot).collect()),
        Action::Win(vec![a]),
        Action::Ready { waive: false },
    ];
    generator.pick(&actions).expect("an action").clone()
}

#[test]
fn the_referee_accepts_just_what_the_view_offers() {
    for seed in 0..12 {
        let mut generator = Generator::new(Seed::from(seed));
        play(options(4, seed), seed, |table, view| {
            let seat = view.seat.unwrap();
            let accepts = |action: &Action| table.clone().act(seat, action.clone()).is_ok();
            assert!(view.legal.iter().all(accepts) && accepts(&table.time_out(seat)));

            // Copies of a tile are interchangeable, so compare faces and not slots.
            let faces = |action: &Action| {
                let mut tiles = Vec::from_iter(action.slots().iter().map(|&s| view.held_tile(s)));
                tiles.sort();
                (std::mem::discriminant(action), tiles)
            };
            for action in [(); 4].map(|()| wild(view, &mut generator)) {
                let offered = view.legal.iter().any(|a| faces(a) == faces(&action));
                assert!(offered || !accepts(&action), "seed {seed}: {action:?}");
            }
            eager(view, &mut generator)
        });
    }
}

/// Recordings hold these hashes, so a change here needs a new edition of the rules.
#[test]
fn a_seeded_match_keeps_its_hash() {
    let mut generator = Generator::new(Seed::from(1));
    let mut hash = Hash::default();
    let table = play(options(16, 2), 2, |table, view| {
        hash = Hash::of("turn", &(hash, table.game()));
        eager(view, &mut generator)
    });
    let scores = table.view(Seat(0)).scores.0;
    assert_eq!(
        (format!("{hash:.16}").as_str(), scores),
        ("3f91855d8f96b76a", [1, -44, 17, 26])
    );
}
