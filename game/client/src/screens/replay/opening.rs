//! Reads our recordings and other programs' records, away from the frame loop.

use std::path::{Path, PathBuf};

use bevy::window::FileDragAndDrop;
use parlor_player::{Game, Options, Replay, View};

use super::collection::Collection;
use crate::kit::post::Post;
use crate::party::{self, Sitter};
use crate::prelude::*;
use crate::screens::Problem;
use crate::session::Session;
use crate::{files, games, wording};

/// A game to be watched.
#[derive(Message)]
pub(super) struct Opened {
    pub(super) options: Options,
    pub(super) sitters: Vec<Sitter>,
    pub(super) views: Vec<View>,
    pub(super) winners: Option<Vec<Seat>>,
    pub(super) file: PathBuf,
    pub(super) collection: Collection,
}

/// Asks for a file, and opens it.
pub(crate) fn pick_and_open(post: &Post) {
    let imports = Game::ALL.into_iter().flat_map(games::imports).copied();
    let extensions: Vec<_> = ["parlor"].into_iter().chain(imports).collect();
    files::pick(post, tr!("replay-file-kind"), &extensions, open);
}

/// Checks a recording, and then shows it.
pub(crate) fn open(post: &Post, file: PathBuf) {
    open_game(post, file, 0);
}

pub(super) fn open_game(post: &Post, file: PathBuf, index: usize) {
    post.errand(move |post| match read(post, &file, index) {
        Ok(record) if record.views.is_empty() => post.send(Problem(tr!("replay-empty"))),
        Ok(record) => post.send(record),
        Err(problem) => post.send(Problem(problem)),
    });
}

fn read(post: &Post, file: &Path, index: usize) -> Result<Opened, String> {
    let has_extension = |known: &&str| {
        file.extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(known))
    };
    if let Some(game) = Game::ALL
        .into_iter()
        .find(|&game| games::imports(game).iter().any(has_extension))
    {
        let bytes = parlor_player::read_file(file).map_err(|error| wording::error(&error))?;
        let games::AnyImported {
            options,
            names,
            views,
            winners,
            notes,
            contents,
        } = games::import(game, &bytes, index).map_err(|cause| wording::file_error(file, cause))?;
        for note in notes {
            post.send(Toast::note(note));
        }
        let sitters = names.into_iter().map(Sitter::named).collect();
        return Ok(Opened {
            options,
            sitters,
            views,
            winners,
            file: file.to_owned(),
            collection: Collection::new(contents, index),
        });
    }
    post.send(Toast::note(tr!("replay-opening")));
    let Replay {
        charter,
        views,
        winners,
    } = Replay::open(file).map_err(|error| wording::error(&error))?;
    let seats = party::names(&charter.seats).into_iter().zip(&charter.seats);
    let sitters = seats
        .map(|(name, occupant)| Sitter {
            bot: occupant.bot,
            ..Sitter::named(name)
        })
        .collect();
    Ok(Opened {
        options: charter.options,
        sitters,
        views,
        winners,
        file: file.to_owned(),
        collection: default(),
    })
}

pub(super) fn open_dropped(
    mut drops: MessageReader<FileDragAndDrop>,
    session: Res<Session>,
    post: Res<Post>,
) {
    let files = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf),
        _ => None,
    });
    match files.last() {
        Some(_) if session.visit.is_some() => post.send(Toast::warning(tr!("replay-at-table"))),
        Some(file) => open(&post, file.clone()),
        None => {}
    }
}
