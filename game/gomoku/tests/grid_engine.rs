//! The engine on other boards, under caro, and with several lines.

mod common;

use common::{Tactic, json_lines, sample};
use parlor_gomoku::{
    BoardSize, Budget, Colour, Engine, Grid, GridEngine, Inquiry, Line, Placement, ReadOptions,
    Reader, RuleSet, Variant,
};
use parlor_rules::{Seed, Untimed};

const TABLE_BYTES: usize = 1 << 20;

fn engine(size: BoardSize, variant: Variant) -> GridEngine {
    GridEngine::new(size, variant, TABLE_BYTES, Seed::from(0)).expect("the board is not too large")
}

fn best_lines(engine: &mut GridEngine, stones: &[Placement], count: u8, nodes: u64) -> Vec<Line> {
    let mut inquiry = Inquiry::new(Budget::nodes(nodes));
    inquiry.lines = count;
    engine.analyse(
        stones,
        Colour::after(stones.len()),
        inquiry,
        &Untimed,
        &mut |_| {},
    )
}

fn stones(moves: &str) -> Vec<Placement> {
    let games = Reader::new(moves.as_bytes(), ReadOptions::default()).expect("they are moves");
    let game = games.flatten().next().expect("they are moves");
    game.tree.moves().collect()
}

#[test]
fn on_the_standard_board_it_finds_what_the_table_engine_does() {
    for tactic in json_lines::<Tactic>(&sample("tactics.jsonl")) {
        let view = tactic.game().view();
        let mut table = Engine::new(RuleSet::Freestyle, TABLE_BYTES, Seed::from(0));
        let expected = table.analyse(
            &view.stones,
            view.next_colour(),
            Budget::nodes(3000),
            &Untimed,
        );
        let mut grid = engine(BoardSize::STANDARD, Variant::Freestyle);
        let line = &best_lines(&mut grid, &stones(&tactic.moves.join(" ")), 1, 3000)[0];
        assert_eq!(
            line.moves[0],
            expected.unwrap().point.into(),
            "{}",
            tactic.id
        );
    }
}

#[test]
fn under_every_variant_on_any_board_a_deep_search_beats_a_shallow_one_by_legal_moves() {
    for (variant, size) in
        Variant::all().flat_map(|it| ["20", "15", "19x12"].map(|size| (it, size)))
    {
        let size: BoardSize = size.parse().unwrap();
        let mut engines = [engine(size, variant), engine(size, variant)];
        let (mut grid, mut stones) = (Grid::new(size), Vec::new());
        let winner = loop {
            let colour = Colour::after(stones.len());
            let nodes = [8000, 1][colour as usize];
            let line = best_lines(&mut engines[colour as usize], &stones, 1, nodes).remove(0);
            let mut expected = grid.clone();
            for (played, &at) in (stones.len()..).zip(&line.moves) {
                let stone = Placement::new(Colour::after(played), at);
                assert_eq!(
                    (expected.get(at), expected.forbids(variant, stone)),
                    (None, None)
                );
                expected.extend([stone]);
            }
            let stone = Placement::new(colour, line.moves[0]);
            if grid.wins(variant, stone) {
                break colour;
            }
            grid.extend([stone]);
            stones.push(stone);
        };
        assert_eq!(winner, Colour::Black, "{variant} on {size}");
    }
}

#[test]
fn in_caro_a_four_that_is_open_at_both_ends_can_be_stopped() {
    // White has d8, and Black f8 to i8. Only j8 takes one five and encloses the other.
    let stones = stones("f8 d8 g8 a1 h8 a15 i8");
    let lines = |variant| best_lines(&mut engine(BoardSize::STANDARD, variant), &stones, 2, 2000);
    let [block] = lines(Variant::Caro).try_into().unwrap();
    assert_eq!(block.moves[0].to_string(), "j8");
    assert!(!block.score.to_string().contains('M'));
    assert_eq!(lines(Variant::Freestyle)[0].score.to_string(), "-M2");
}

#[test]
fn several_lines_begin_with_different_moves_and_the_best_comes_first() {
    let mut engine = engine(BoardSize::STANDARD, Variant::Renju);
    let lines = best_lines(&mut engine, &stones("h8 h9 i9 g7"), 4, 20_000);
    assert!(lines.is_sorted_by(|a, b| a.score >= b.score));
    let mut firsts: Vec<_> = lines.iter().map(|line| line.moves[0]).collect();
    firsts.sort();
    firsts.dedup();
    assert_eq!(firsts.len(), 4);
    assert!(lines[0].moves.len() > 1);
}

#[test]
fn several_threads_prove_the_wins_that_one_does_and_count_all_their_nodes() {
    let tactics: Vec<Tactic> = json_lines(&sample("tactics.jsonl"));
    let mut has_helped = false;
    for tactic in tactics.iter().filter(|tactic| tactic.win_in <= 13) {
        let stones = stones(&tactic.moves.join(" "));
        let mut inquiry = Inquiry::new(Budget::nodes(2_000_000));
        inquiry.threads = 3;
        let (mut engine, mut own_nodes) = (engine(BoardSize::STANDARD, Variant::Freestyle), 0);
        let mover = Colour::after(stones.len());
        let lines = engine.analyse(&stones, mover, inquiry, &Untimed, &mut |it| {
            own_nodes = it.nodes
        });
        let is_forced = lines[0].depth == 0;
        assert!(
            is_forced || lines[0].score.win_in().is_some(),
            "{}",
            tactic.id
        );
        has_helped |= lines[0].nodes > own_nodes;
    }
    assert!(has_helped);
}

#[test]
fn a_board_over_20_has_no_engine() {
    assert!(GridEngine::new(BoardSize::LARGEST, Variant::Caro, 1, Seed::from(0)).is_none());
}
