//! Puzzles and progress. The reviews are visited with the replays.

use super::take_tour;

#[test]
#[ignore = "needs Xvfb"]
fn progress_a_puzzle_and_its_answer_fit() {
    take_tour("", |tour| {
        tour.click("progress-puzzles: gomoku");
        tour.inspect("progress", "progress-solve");
        tour.click("progress-solve");
        tour.inspect("puzzle", "play a1");
        tour.click("play a1");
        tour.inspect("puzzle-failed", "puzzle-answer");
        tour.click("puzzle-answer");
        tour.inspect("puzzle-answer", "puzzle-failed");
    });
}
