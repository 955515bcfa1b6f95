//! How likely a discard is to give another player the hand, judged by what lies in the open.

use parlor_rules::Seat;

use super::plans;
use crate::tiles::{TileSet, Tiles};
use crate::{Event, Player, Tile, View};

/// For each tile, the chance in ten thousand that discarding it deals in.
pub(super) fn dangers(view: &View) -> [u64; Tile::KINDS] {
    let seen = view.seen();
    let mut dangers = [0; Tile::KINDS];
    for (seat, rival) in view.board.players.iter() {
        if Some(seat) == view.seat {
            continue;
        }
        let (fit, safe) = (fit_with_melds(rival), let_pass_by(view, seat));
        let discarded: TileSet = rival.river.iter().map(|discard| discard.tile).collect();
        let mut suspicion = [0; Tile::KINDS];
        for tile in (TileSet::PLAYING - safe).iter() {
            let doubt = if discarded.contains(tile) { 4 } else { 1 };
            suspicion[tile.index()] = fit[tile.index()] * ways_to_wait(tile, seen) / doubt;
        }
        // A waiting hand waits on about one and a half tiles.
        let (all, waiting) = (suspicion.iter().sum::<u64>().max(1), percent_waiting(rival));
        for (danger, suspicion) in dangers.iter_mut().zip(suspicion) {
            *danger += 150 * waiting * suspicion / all;
        }
    }
    dangers
}

fn percent_waiting(rival: &Player) -> u64 {
    let progress = 4 * rival.river.len() + 14 * rival.melds.len();
    (progress as u64).saturating_sub(24).min(80)
}

/// Roughly how many shapes could be waiting on `tile`, given the tiles that no rival can hold.
fn ways_to_wait(tile: Tile, seen: Tiles) -> u64 {
    let alike = u64::from(4 - seen.count(tile)).min(2);
    let partners = (TileSet::PLAYING - seen.at_least(4)) | tile.into();
    let chows = partners.chows() & TileSet::from(tile).chows_touched();
    alike + 2 * u64::from(chows.len())
}

/// How well each tile carries on the plans of which a rival has melded two telling sets.
fn fit_with_melds(rival: &Player) -> [u64; Tile::KINDS] {
    const ANY_TILE: u64 = 4;
    const SHARED_BY_A_PLANS_TILES: u64 = 150;
    let hand = rival.hand();
    let mut fit = [ANY_TILE; Tile::KINDS];
    for plan in plans::ALL.iter() {
        if let Some(rest) = plan.after_melds(&hand)
            && rest.telling_places().count() + 2 <= plan.telling_places().count()
        {
            let wanted: TileSet = rest
                .telling_places()
                .flat_map(|p| p.tiles().iter())
                .collect();
            for tile in wanted.iter() {
                fit[tile.index()] += SHARED_BY_A_PLANS_TILES / u64::from(wanted.len());
            }
        }
    }
    fit
}

/// The tiles that have been discarded since `rival` last changed its hand, and so do not win it.
fn let_pass_by(view: &View, rival: Seat) -> TileSet {
    let mut passed = TileSet::EMPTY;
    let mut drawn = None;
    for event in &view.board.history {
        match *event {
            Event::Drew { seat, slot, .. } if seat == rival => drawn = Some(slot),
            Event::Discarded { seat, slot, tile } => {
                if seat == rival && drawn != Some(slot) {
                    passed = TileSet::EMPTY;
                }
                passed |= tile.into();
            }
            _ => {}
        }
    }
    passed
}
