//! Games in other programs' formats.

use parlor_gomoku::{Colour, Fault, Record, RecordError, View};

use super::{Gomoku, words};
use crate::game::Imported;
use crate::prelude::*;

/// In characters: two such names fit a line of the list of games.
const LONGEST_NAME: usize = 22;

/// The game on the screen, with its players' names.
pub(super) fn of(view: &View, party: &Party) -> Record {
    let name = |colour| {
        let seat = Seat::all(2).find(|&seat| view.colour_of(seat) == Some(colour))?;
        Some(party.name(seat).to_owned())
    };
    let mut record = Record::from(view);
    (record.black, record.white) = (name(Colour::Black), name(Colour::White));
    record
}

/// One of the games in a file.
pub(super) fn open(file: &[u8], index: usize) -> Result<Imported<Gomoku>, String> {
    let games = Record::read(file).map_err(|error| describe(&error))?;
    let record = games.get(index).ok_or_else(|| tr!("gomoku-file-empty"))?;
    let views = record.views();
    let outcome = views.last().and_then(|view| view.outcome);
    let left_out = |error| tr!("gomoku-file-forfeit", cause = describe(error));
    Ok(Imported {
        options: views[0].options,
        names: names(record).into(),
        winners: outcome.map(|outcome| outcome.winner.into_iter().collect()),
        views,
        notes: record.forfeit.iter().map(left_out).collect(),
        contents: games.iter().map(title).collect(),
    })
}

/// Black's and White's.
fn names(record: &Record) -> [String; 2] {
    let players = [
        (&record.black, Colour::Black),
        (&record.white, Colour::White),
    ];
    players.map(|(name, colour)| name.clone().unwrap_or_else(|| words::colour(colour)))
}

fn title(record: &Record) -> String {
    let short = |name: String| name.chars().take(LONGEST_NAME).collect::<String>();
    let ([black, white], moves) = (names(record).map(short), record.moves().len());
    tr!(
        "gomoku-file-game",
        black = black,
        white = white,
        moves = moves
    )
}

fn describe(error: &RecordError) -> String {
    let (place, fault) = match error {
        RecordError::TooLarge => return tr!("gomoku-file-large", most = Record::MAX_MB),
        RecordError::NoGame => return tr!("gomoku-file-empty"),
        RecordError::At { place, fault } => (place, fault),
    };
    let fault = match fault {
        Fault::Taken(point) => tr!("gomoku-file-taken", point = words::point(*point)),
        Fault::BoardSize(size) => tr!("gomoku-file-size", size = size),
        Fault::OffBoard(text) => tr!("gomoku-file-off-board", text = text),
        Fault::Unreadable(text) => tr!("gomoku-file-unreadable", text = text),
        Fault::CutShort => tr!("gomoku-file-cut-short"),
        Fault::LateSetup => tr!("gomoku-file-late-setup"),
        Fault::TooManyGames => tr!("gomoku-file-too-many"),
    };
    match place.move_number {
        Some(number) => tr!(
            "gomoku-file-move",
            line = place.line,
            number = number,
            fault = fault
        ),
        None => tr!("gomoku-file-line", line = place.line, fault = fault),
    }
}
