//! The `MESSAGE` lines that Yixin-Board acts on or shows.

use std::time::Duration;

use parlor_gomoku::{BoardSize, Line};

use super::coordinates::Coordinates;
use super::settings::{MAX_TABLE_BYTES, MAX_THREADS};

/// The ranges of its settings dialog. The table's size is a power of two of kibibytes.
pub(super) fn limits() -> [String; 2] {
    let exponent = (MAX_TABLE_BYTES / 1024).ilog2();
    [
        format!("MESSAGE INFO MAX_THREAD_NUM {MAX_THREADS}"),
        format!("MESSAGE INFO MAX_HASH_SIZE {exponent}"),
    ]
}

/// An iteration of a search: a mark on the board, and a line in the log.
pub(super) fn progress(line: &Line, size: BoardSize, elapsed: Duration) -> [String; 4] {
    let (depth, score, nodes, ms) = (line.depth, line.score, line.nodes, elapsed.as_millis());
    let (best, names) = (Coordinates::of(line.moves[0], size), names(line, size));
    [
        format!("MESSAGE REALTIME BEST {best}"),
        format!("MESSAGE REALTIME VAL {}", score.to_estimate()),
        format!("MESSAGE REALTIME PV {names}"),
        format!(
            "MESSAGE DEPTH {depth} EVALUATION {score} NODE {nodes} TIME {ms}MS BESTLINE {names}"
        ),
    ]
}

/// One of several best lines, by its `rank` from 1.
pub(super) fn ranked(rank: usize, line: &Line, size: BoardSize) -> String {
    let (depth, score, names) = (line.depth, line.score, names(line, size));
    format!("MESSAGE ({rank}) DEPTH {depth} EVALUATION {score} BESTLINE {names}")
}

/// The stone that is the opening's `number`th.
pub(super) fn swap2_stone(number: usize, Coordinates { x, y }: Coordinates) -> String {
    format!("MESSAGE SWAP2 MOVE{number} {x} {y}")
}

/// The choice of a colour after three or five `stones`.
pub(super) fn swap2_colour(stones: usize, takes_black: bool) -> String {
    let answer = if takes_black { "YES" } else { "NO" };
    format!("MESSAGE SWAP2 SWAP{} {answer}", stones / 2)
}

/// The moves as Yixin-Board's own board names them. It takes `x` for the row and `y` for the column.
fn names(line: &Line, size: BoardSize) -> String {
    let name = |&at| {
        let (x, y) = size.to_top_left(at);
        format!("{}{}", char::from(b'A' + y), size.width() - x)
    };
    line.moves.iter().map(name).collect::<Vec<_>>().join(" ")
}
