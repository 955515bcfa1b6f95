//! Gomoku's openings, its first game and its analysis board.

use std::fs;

use super::{GUEST_NAMES, Tour, take_tour};

fn place(tour: &mut Tour, colour: &str, point: &str) {
    tour.click(&format!("play {point}"));
    tour.wait(&format!("{colour} {point}"));
}

#[test]
#[ignore = "needs Xvfb"]
fn each_step_of_a_renju_opening_fits() {
    let playing = "play gomoku --hot-seat --name NAME --opening soosyrv-8 --black 0 --games 3";
    take_tour(playing, |tour| {
        for (colour, point) in [("black", "h8"), ("white", "h9"), ("black", "i9")] {
            place(tour, colour, point);
        }
        tour.inspect("gomoku-choice", "gomoku-take-black");
        tour.click("gomoku-take-black");
        place(tour, "white", "g7");
        tour.inspect("gomoku-declare", "8");
        tour.click_all(&["2", "gomoku-take-black", "play j8", "play j10"]);
        tour.inspect("gomoku-select", "proposed j10");
        tour.click("proposed j8");
        tour.inspect("gomoku-pass", "gomoku-pass");
        tour.look_into_menu("gomoku-export", "gomoku-export", "gomoku-save-sgf");
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_offer_of_a_draw_fits() {
    take_tour("play gomoku --hot-seat --name NAME --black 0", |tour| {
        place(tour, "black", "h8");
        place(tour, "white", "h9");
        tour.click("gomoku-offer-draw");
        tour.inspect("gomoku-offer", "gomoku-decline");
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_first_game_fits() {
    take_tour("", |tour| {
        tour.click_all(&["lesson-open: gomoku", "gomoku-guide"]);
        tour.inspect("gomoku-guide", "gomoku-coach-aim");
        for played in 0..10 {
            if played == 4 {
                tour.inspect("gomoku-guide-block", "gomoku-coach-block-three");
            }
            tour.wait("play *");
            tour.click("hint");
        }
        tour.inspect("gomoku-guide-won", "guide-won");
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_coach_and_a_toast_fit_in_a_game_against_the_computer() {
    take_tour("play gomoku --black 0 --name NAME", |tour| {
        tour.inspect("gomoku-coach", "hint");
        tour.inspect_after("gomoku-toast", |tour| {
            tour.click("gomoku-hint");
            tour.window.settle();
        });
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_analysis_board_and_its_dialogs_fit() {
    let [black, white, ..] = GUEST_NAMES;
    let game = format!("(;GM[4]PB[{black}]PW[{white}];B[hh](;W[ig]C[Indirect.];B[aa])(;W[hg]))");
    take_tour("", |tour| {
        let collection = tour.window.folder().join("club.sgf");
        fs::write(&collection, game.repeat(3)).expect("the folder is ours");
        tour.window.will_choose(&collection);
        tour.click_all(&["history-title", "history-open", "gomoku-forward"]);
        tour.click_all(&["variation i9", "gomoku-best-lines"]);
        tour.inspect("analysis", "line 3");
        tour.click("gomoku-best-lines");
        tour.look_into("gomoku-game-of", "gomoku-search-player");
        tour.look_into("gomoku-comment", "gomoku-done");
        tour.look_into("gomoku-delete", "gomoku-delete-all");
        tour.click("gomoku-file");
        tour.inspect("gomoku-file", "gomoku-paste");
        tour.look_into("gomoku-paste", "gomoku-paste-hint");
        tour.click_all(&["play a1", "gomoku-study-close"]);
        tour.inspect("gomoku-unsaved", "gomoku-discard");
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn the_progress_of_a_long_file_fits() {
    // No machine reads so many in the slices of a few frames. The last game has the file refused.
    const GAMES: usize = 200_000;
    let games = "(;GM[4];B[hh];W[ig];B[gg];W[ii])".repeat(GAMES) + "(;GM[4];B[hh];W[hh])";
    take_tour("", |tour| {
        let file = format!("{}.sgf", GUEST_NAMES[3]);
        let file = tour.window.folder().join(file);
        fs::write(&file, &games).expect("the folder is ours");
        tour.window.will_choose(&file);
        tour.click("history-title");
        let [open, dismiss] = ["history-open", "problem-dismiss"].map(|it| tour.name(it));
        tour.inspect_in_passing("gomoku-reading", "gomoku-cancel", |window| {
            window.click_all(&[&open, &dismiss]);
        });
    });
}
