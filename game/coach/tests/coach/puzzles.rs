use std::collections::BTreeSet;

use parlor_coach::gomoku::Starter;
use parlor_coach::{Coach, Goal, Notebook, NotebookError, Play, Puzzle, Setup};
use parlor_gomoku::second::Action::{Place, Resign};
use parlor_gomoku::{BoardSize, ReadOptions, Reader};
use parlor_player::games::{Action, AnyGame};
use parlor_rules::{Hash, Seat};

use crate::frozen::frozen_file;
use crate::proof;

const GAME: Hash = Hash([7; 32]);

#[test]
fn the_engine_proves_more_than_100_different_starters_and_plays_each_to_its_five() {
    assert!(BTreeSet::from_iter(Starter::all().map(|it| it.moves)).len() > 100);
    for starter in Starter::all() {
        let (stones, mover) = (starter.stones(), starter.mover());
        assert_eq!(
            proof::proven_length(&stones, mover),
            Some(starter.length),
            "{starter:?}"
        );
        assert!(
            proof::plays_out(&stones, mover, starter.length),
            "{starter:?}"
        );
        let setup = Setup::<AnyGame>::of_starter(starter);
        assert_eq!(setup.table.awaited(), [setup.seat]);
    }
}

#[test]
fn a_starter_takes_the_winning_move_and_fails_another_and_resigning_is_no_answer() {
    for starter in Starter::all().step_by(29) {
        let Setup {
            options,
            table,
            seat,
            ..
        } = Setup::<AnyGame>::of_starter(starter);
        let is_fault = |action| {
            let (view, action) = (table.view(seat), Action::Gomoku2(action));
            let play = Play::<AnyGame> {
                turn: 1,
                seat,
                view,
                action,
            };
            let review = Coach::of_play(&options, play)?.finish();
            Some(review.decisions()[0].verdict.is_fault())
        };
        let best = proof::lines(&starter.stones(), starter.mover(), 1)[0].moves[0];
        let corner = BoardSize::STANDARD.at(0, 0).unwrap();
        let verdicts = [Place(best), Place(corner), Resign].map(is_fault);
        assert_eq!(verdicts, [Some(false), Some(true), None], "{starter:?}");
    }
}

/// Black misses a five in a game, and then fails that puzzle and solves a starter.
fn used_notebook() -> Notebook {
    let sgf = b"(;GM[4]SZ[15]AB[hh][ih][jh][kh]AW[gh][aa][ab][ac][ad];B[oo];W[ae])";
    let mut reader = Reader::new(sgf, ReadOptions::default()).expect("it is a record");
    let record = reader.next().expect("it has a game").expect("it is sound");
    let review = Coach::of_record(&record.tree)
        .expect("the board fits")
        .finish();
    let mut notebook = Notebook::default();
    notebook.note_review(GAME, Seat(0), &review);
    let puzzles = notebook.puzzles("gomoku", [GAME]);
    notebook.note_try(&puzzles[0], false);
    notebook.note_try(&puzzles[1], true);
    notebook
}

#[test]
fn an_own_mistake_comes_first_and_comes_back_ever_later_until_it_is_solved() {
    let mut notebook = used_notebook();
    let puzzles = notebook.puzzles("gomoku", [GAME]);
    let mistake = Puzzle::Mistake {
        game: GAME,
        turn: 1,
        seat: Seat(0),
        goal: Goal::Win,
    };
    assert_eq!(puzzles[0], mistake);
    let (mut returns, mut count) = (Vec::new(), 0);
    while let Some(puzzle) = notebook.next(&puzzles) {
        count += 1;
        returns.extend((puzzle == mistake).then_some(count));
        notebook.note_try(&puzzle, puzzle != mistake || returns.len() == 3);
    }
    assert_eq!(returns, [3, 10, 20]);
    assert!(puzzles.iter().all(|it| notebook.is_solved(it)));
}

#[test]
fn the_only_puzzle_left_comes_back_at_once_and_goes_with_its_game() {
    let mut notebook = used_notebook();
    let puzzles = notebook.puzzles("pool", [GAME]);
    assert_eq!(
        (puzzles.len(), notebook.next(&puzzles)),
        (1, Some(puzzles[0]))
    );
    notebook.forget(GAME);
    assert_eq!(notebook.puzzles("pool", [GAME]), []);
    assert!(
        !String::from_utf8(notebook.to_json())
            .unwrap()
            .contains(&GAME.to_string())
    );
}

#[test]
fn a_notebook_is_read_back_and_so_is_the_first_formats() {
    let notebook = used_notebook();
    assert_eq!(Notebook::from_json(&notebook.to_json()), Ok(notebook));

    let first = Notebook::from_json(&frozen_file("coach.json")).unwrap();
    let puzzles = first.puzzles("pool", [GAME]);
    assert_eq!(first.accuracy(GAME), Some(78.2));
    let standings = puzzles.iter().map(|it| (it.goal(), first.is_solved(it)));
    assert_eq!(
        Vec::from_iter(standings),
        [(Goal::Win, true), (Goal::Improve, false)]
    );
}

#[test]
fn a_newer_notebook_is_told_from_a_damaged_one() {
    let read = |json: &str| Notebook::from_json(json.as_bytes()).err();
    assert_eq!(
        read(r#"{"format":2,"games":[]}"#),
        Some(NotebookError::Newer)
    );
    for damaged in [
        "",
        "[1]",
        r#"{"format":1,"games":[]}"#,
        r#"{"format":1,"ga"#,
    ] {
        assert_eq!(read(damaged), Some(NotebookError::Damaged), "{damaged}");
    }
}
