//! Games in other programs' formats.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use parlor_gomoku::{Colour, Fault, Record, RecordError, View};

use super::{Gomoku, words};
use crate::game::Imported;
use crate::prelude::*;
use crate::wording;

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

/// The first game in a file.
pub(super) fn open(file: &Path) -> Result<Imported<Gomoku>, String> {
    let (mut bytes, enough) = (Vec::new(), Record::MAX_MB as u64 * 1_000_000 + 1);
    let read = File::open(file).and_then(|file| file.take(enough).read_to_end(&mut bytes));
    read.map_err(|cause| wording::file_error(file, cause))?;
    let games =
        Record::read(&bytes).map_err(|error| wording::file_error(file, describe(&error)))?;
    let (record, views) = (&games[0], games[0].views());
    let players = [
        (&record.black, Colour::Black),
        (&record.white, Colour::White),
    ];
    let names = players.map(|(name, colour)| name.clone().unwrap_or_else(|| words::colour(colour)));
    let notes = [
        (games.len() > 1).then(|| tr!("gomoku-file-first", count = games.len())),
        (record.forfeit.as_ref()).map(|error| tr!("gomoku-file-forfeit", cause = describe(error))),
    ];
    Ok(Imported {
        options: views[0].options,
        names: names.into(),
        views,
        notes: notes.into_iter().flatten().collect(),
    })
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
