//! What every level of bot needs to know about its own tiles.

use crate::tiles::{TileCounts, TileSet};
use crate::{Action, Hand, Meld, MeldKind, Tile, View};

/// `hand` after an action that melds. The new meld is its last.
pub(super) fn hand_after(view: &View, hand: &Hand, action: &Action) -> Option<Hand> {
    let kind = match action {
        Action::Chow(_) => MeldKind::Chow,
        Action::Pung(_) => MeldKind::Pung,
        Action::Kong(_) | Action::AddedKong(_) => MeldKind::Kong,
        Action::ConcealedKong(_) => MeldKind::ConcealedKong,
        _ => return None,
    };
    let slots = action.slots().iter();
    let used: TileCounts = slots.filter_map(|&slot| view.held_tile(slot)).collect();
    let offered = view.board.phase.offer().map(|offer| offer.tile);
    let lowest = used.iter().chain(offered).min()?;
    let promoted = |meld: &Meld| {
        matches!(action, Action::AddedKong(_))
            && (meld.kind, meld.lowest) == (MeldKind::Pung, lowest)
    };
    let melds = hand.melds().filter(|meld| !promoted(meld));
    let melds = melds.chain([Meld { kind, lowest }]);
    Some(Hand::unchecked(hand.concealed.minus(used), melds))
}

/// How well a tile connects with the rest of the hand.
pub(super) fn connections(hand: &Hand, tile: Tile) -> u8 {
    let chows = TileSet::from(tile).chows_touched();
    let begun = chows & hand.concealed.kinds().chows_begun();
    3 * hand.concealed.count(tile) + 2 * begun.len() + chows.len()
}
